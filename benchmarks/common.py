"""What the benchmarks share. Only ratios from one run mean anything on another machine."""

import csv
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

CORPORA = Path(os.environ.get("DOCSIM_CORPORA", Path(__file__).parents[2] / "shared" / "corpora"))
SCRATCH = Path(tempfile.gettempdir()) / "docsim-xml-benchmarks"
SCRATCH.mkdir(exist_ok=True)
sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for the tests' measuring tools
DOCSIM = [sys.executable, "-m", "docsim_xml"]
BARE_PARSE = """
import sys, pathlib, lxml.etree
for path in pathlib.Path(sys.argv[1]).rglob("*.xml"):
    lxml.etree.parse(path)
"""


def corpus(name):
    """The folder of a real corpus, unpacked if need be."""
    name, _, part = name.partition("/")
    if (CORPORA / name).is_dir():
        return CORPORA / name / part
    if not (CORPORA / f"{name}.tar.xz").exists():
        sys.exit(f"No corpus {name} in {CORPORA}. Set DOCSIM_CORPORA; see docs/benchmarks.md.")
    if not (SCRATCH / name).exists():
        with tarfile.open(CORPORA / f"{name}.tar.xz") as archive:
            archive.extractall(SCRATCH, filter="data")
    return SCRATCH / name / part


def labels_of(name):
    """The label of each document of a real corpus, by its name."""
    with open(corpus(name) / "labels.csv", encoding="utf-8") as stream:
        return {row[0].removesuffix(".xml"): row[1] for row in list(csv.reader(stream))[1:]}


def script(source, *arguments):
    """The command line that runs some Python in a fresh process."""
    return [sys.executable, "-c", source, *arguments]


def run(command, *, weighed=True):
    """Run a command line in the scratch folder; return its seconds and peak megabytes."""
    start, peak = time.perf_counter(), 0
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            list(map(str, command)), cwd=SCRATCH, stdout=subprocess.DEVNULL, stderr=errors
        ) as process,
    ):
        while weighed and process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            time.sleep(0.005)
        if process.wait() > ("diff" in command):  # diff exits with 1 when texts differ.
            errors.seek(0)
            sys.exit(errors.read().decode()[-2000:])
    return time.perf_counter() - start, peak


def _megabytes(pid):
    """What a process and its children hold, with shared pages counted once (Linux)."""
    try:
        own = re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:  # It has just ended.
        return 0
    return (int(own[1]) / 1024 if own else 0) + sum(map(_megabytes, children))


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
                seconds, _ = run(runner, weighed=False)
            best[name] = min(best[name], seconds)
    return best


def report(job, value, target, *, at_most=False, detail=""):
    """Print a row of a Markdown table: the job, what was measured, the target, met or missed."""
    met = value <= target if at_most else value >= target
    bound = f"{'≤' if at_most else '≥'} {target:g}"
    print(
        f"| {job} | {detail} | {value:,.2f} | {bound} | {'met' if met else 'MISSED'} |", flush=True
    )


def report_cost(job, command, baseline, target, repeats=3):
    """Race two command lines, and report how many times the baseline's time the first takes."""
    ours, theirs = race({"ours": command, "baseline": baseline}, repeats).values()
    report(job, ours / theirs, target, at_most=True, detail=f"{ours:.2f} s against {theirs:.2f} s")
