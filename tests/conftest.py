import os
import re
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

import pytest

from docsim_xml.cli.main import run

NAMED = os.environ.get("DOCSIM_CORPORA")
SHARED = Path(NAMED or Path(__file__).parents[2] / "shared" / "corpora").resolve()


def pytest_configure():
    # The workers fill the cores, and BLAS's threads would spin while they wait for each other.
    for library in ("OPENBLAS", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if NAMED and not SHARED.is_dir():
        raise pytest.UsageError(f"DOCSIM_CORPORA names {SHARED}, which is no folder.")


def pytest_make_parametrize_id(val, argname):
    """Bytes may hold a time stamp, which would differ between workers; Windows limits an id's size."""
    if isinstance(val, bytes) or (isinstance(val, str) and len(val) > 200):
        return argname
    return None


def pytest_terminal_summary(terminalreporter):
    if not SHARED.is_dir():
        terminalreporter.write_line(
            f"The tests on real corpora were skipped: there is no {SHARED}. "
            "Set DOCSIM_CORPORA to their folder."
        )


@pytest.fixture(scope="session", autouse=True)
def own_record_of_outputs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("state")
        patch.setenv("XDG_STATE_HOME", str(folder))
        if sys.platform != "linux":
            patch.setattr("docsim_xml.output.ownership.user_state_path", lambda *_, **__: folder)
        yield


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, with an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    """Writes {relative path: text or bytes} below a folder, and returns the folder."""

    def call(files, folder="corpus"):
        for name, content in files.items():
            if os.name == "nt" and re.search(r'[<>:"|?*\\\0-\x1f]', name):
                pytest.skip(f"Windows has no file called {name!r}")
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return call


@pytest.fixture
def link():
    """Makes a symbolic link, or skips the test where that takes a privilege, as on Windows."""

    def call(path, target):
        try:
            path.symlink_to(target, target_is_directory=target.is_dir())
        except OSError as error:
            if os.name != "nt":
                raise
            pytest.skip(f"cannot make a symbolic link: {error}")

    return call


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """Gives the folder of a real corpus, or skips the test."""
    unpacked = tmp_path_factory.mktemp("corpora")

    def call(name):
        if (SHARED / name).is_dir():
            return SHARED / name
        if not (SHARED / f"{name}.tar.xz").exists():
            pytest.skip(f"the corpus {name} is not in {SHARED}")
        if not (unpacked / name).exists():
            with tarfile.open(SHARED / f"{name}.tar.xz") as archive:
                archive.extractall(unpacked, filter="data")
        return unpacked / name

    return call
