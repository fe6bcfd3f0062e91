"""A large corpus is read in forked processes, which only a process of one thread may start."""

import subprocess
import sys
from pathlib import Path

import pytest

from docsim_xml.threads import thread_count

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or thread_count() < 2, reason="forks on Linux with several cores"
)
FORKING = """
import os, docsim_xml.read.corpus as corpus, docsim_xml.read.files as files
corpus._FORKING_BYTES, parent, read = 0, os.getpid(), files.read_bytes
def in_a_child(path):
    assert os.getpid() != parent
    if "fatal" in path:
        os.kill(os.getpid(), 9)
    return read(path)
files.read_bytes = in_a_child
import docsim_xml.__main__
"""
FILES = {f"{n}.xml": f"<lg><l>a {'b ' * n}</l><l>c{n}</l></lg>" for n in range(9)} | {"x.xml": "<"}


def forked(*arguments):
    command = [sys.executable, "-c", FORKING, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("command", ["matrix", "features"])
def test_the_result_is_the_same(cli, write, command):
    arguments = (command, write(FILES), "--transform", "words", "--unit", "l", "-o")
    assert forked(*arguments, "forked.csv").stderr == cli(*arguments, "threaded.csv").err
    assert Path("forked.csv").read_bytes() == Path("threaded.csv").read_bytes()


def test_a_mistake_found_in_a_child_is_reported(write):
    done = forked("features", write(FILES), "--unit", "//l[")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_the_death_of_a_child_is_an_error_and_no_hang(write):
    done = forked("features", write(FILES | {"fatal.xml": "<p/>"}))
    assert (done.returncode, "Reading was cut short" in done.stderr) == (1, True)
