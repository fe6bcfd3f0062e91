import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHIPPED = ("docsim_xml", "transforms", "testbeds")


def test_the_wheel_holds_everything_and_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    expected = {
        f"docsim_xml/{path.relative_to(source).as_posix().removeprefix('docsim_xml/')}"
        for folder in SHIPPED
        for path in (source / folder).rglob("*.*")
    }
    build = "import setuptools.build_meta as backend; backend.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
        wheel.extractall(site)
    main_job = "import docsim_xml.testbeds as t; print(t.__file__); import docsim_xml.__main__"
    done = subprocess.run(
        [sys.executable, "-c", main_job, "cluster", "testbed:poems"],
        cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True, text=True,
    )  # fmt: skip
    assert done.stdout.startswith(str(site))
    assert (tmp_path / "similarity-map.svg").stat().st_size > 1000
