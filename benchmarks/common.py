"""What the benchmarks share. Only ratios from one run mean anything on another machine."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

CORPORA = Path(os.environ.get("DOCSIM_CORPORA", Path(__file__).parents[2] / "shared" / "corpora"))
SCRATCH = Path(tempfile.gettempdir()) / "docsim-xml-benchmarks"
SCRATCH.mkdir(exist_ok=True)
DOCSIM = [sys.executable, "-m", "docsim_xml"]
BARE_PARSE = """
import sys, pathlib, lxml.etree
for path in pathlib.Path(sys.argv[1]).rglob("*.xml"):
    lxml.etree.parse(path)
"""


def corpus(name):
    """The folder of a real corpus, unpacked if need be."""
    if (CORPORA / name).is_dir():
        return CORPORA / name
    if not (CORPORA / f"{name}.tar.xz").exists():
        sys.exit(f"No corpus {name} in {CORPORA}. Set DOCSIM_CORPORA; see docs/benchmarks.md.")
    if not (SCRATCH / name).exists():
        with tarfile.open(CORPORA / f"{name}.tar.xz") as archive:
            archive.extractall(SCRATCH, filter="data")
    return SCRATCH / name


def script(source, *arguments):
    """The command line that runs some Python in a fresh process."""
    return [sys.executable, "-c", source, *arguments]


def run(command):
    """Run a command line in the scratch folder; return its seconds and peak megabytes."""
    # A small go-between, since a child's peak memory starts from that of its parent.
    meter = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(done.stderr[-2000:] if done.returncode else 0)
"""
    line = [str(part) for part in script(meter, *command)]
    printed = subprocess.run(
        line, cwd=SCRATCH, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    seconds, megabytes = map(float, printed.split())
    return seconds, megabytes


def race(runners, repeats=3):
    """The best seconds of each callable or command line, taking turns."""
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(repeats):
        for name, runner in runners.items():
            if callable(runner):
                start = time.perf_counter()
                runner()
                seconds = time.perf_counter() - start
            else:
                seconds, _ = run(runner)
            best[name] = min(best[name], seconds)
    return best


def report(job, value, target, *, at_most=False, detail=""):
    """Print a row of a Markdown table: the job, what was measured, the target, met or missed."""
    met = value <= target if at_most else value >= target
    bound = f"{'≤' if at_most else '≥'} {target:g}"
    print(
        f"| {job} | {detail} | {value:,.2f} | {bound} | {'met' if met else 'MISSED'} |", flush=True
    )
