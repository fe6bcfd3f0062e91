"""The package installs with no compiler on each platform and Python that it claims."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = [
    each.rpartition(" ")[2]
    for each in tomllib.loads(PROJECT.read_text())["project"]["classifiers"]
    if each.startswith("Programming Language :: Python :: 3.")
]
PLATFORMS = ["x86_64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-apple-darwin", "windows"]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_dependency_has_a_wheel(platform, python, tmp_path):
    # Read from pyproject.toml, the dynamic version would have uv build the package first.
    project = tomllib.loads(PROJECT.read_text())["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    done = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary", ":all:",
         "--python-platform", platform, "--python-version", python, "--no-python-downloads"],
        input="\n".join(project["dependencies"] + extras), capture_output=True, text=True,
        cwd=tmp_path, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    assert "numba==" in done.stdout
