"""The same output from a Dask cluster of local processes, all on the loopback address."""

import os
import random
import signal
import socket
from pathlib import Path

import pytest

import docsim_xml
from docsim_xml.api.corpus import study_of
from docsim_xml.measures.scorer import Wanted
from docsim_xml.scoring import workers

distributed = pytest.importorskip("distributed")
JS = {"unit": "p", "transform": "words", "measure": "Js"}


@pytest.fixture(scope="module")
def cluster():
    # With no host, Dask would probe an outside address to learn its own.
    with distributed.LocalCluster(
        host="127.0.0.1", dashboard_address=None, n_workers=2, threads_per_worker=1,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    ) as local:  # fmt: skip
        yield local


@pytest.fixture
def corpus(write):
    chance, words = random.Random(3), [f"w{number}" for number in range(12)]

    def book():
        paragraphs = (chance.sample(words, chance.randint(1, 6)) for _ in range(60))
        return "<text>" + "".join(f"<p>{' '.join(each)}</p>" for each in paragraphs) + "</text>"

    return write({f"{number}.xml": book() for number in range(8)} | {"torn.xml": "<text><p>"})


@pytest.mark.parametrize("job", [("--min", 0.5), ("--top", 3, "--across-files")])
def test_the_files_are_identical(cli, cluster, corpus, job):
    command = ("pairs", "corpus", *job, *(f"--{key}={value}" for key, value in JS.items()))
    here = cli(*command, "-o", "here.csv")
    there = cli(*command, "-o", "there.csv", "--scheduler", cluster.scheduler_address)
    assert (there.status, there.err) == (0, here.err)
    assert Path("there.csv").read_bytes() == Path("here.csv").read_bytes()
    assert {"FileReader", "select"} <= {
        name.partition("(")[0] for name in cluster.scheduler.task_prefixes
    }


def test_losing_a_worker_midway_changes_nothing(cluster, corpus, monkeypatch):
    monkeypatch.setattr(workers, "ROWS_A_TASK", 20)
    found = iter(docsim_xml.pairs(corpus, top=5, scheduler=cluster.scheduler_address, **JS))
    first = next(found)
    busiest = max(cluster.scheduler.workers.values(), key=lambda worker: worker.nbytes)
    os.kill(busiest.pid, signal.SIGTERM)
    assert [first, *found] == list(docsim_xml.pairs(corpus, top=5, **JS))
    assert busiest.address not in cluster.scheduler.workers


def test_a_task_hands_back_the_rows_that_it_had_no_room_for(corpus, monkeypatch):
    monkeypatch.setattr(workers, "PAIRS_A_TASK", 1000)
    monkeypatch.setattr("docsim_xml.measures.scorer.BLOCK_CELLS", 2000)
    study = study_of(corpus, None, JS, "")
    everyone = study.distinct.firsts
    found, rest = workers._select((study.scorer, everyone, Wanted()), everyone)
    done = sorted({row for links in found for row in links.a.tolist()})
    assert 0 < len(done) < 10
    assert done + rest.tolist() == everyone.tolist()


def test_a_scheduler_that_does_not_answer_is_named(cli, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        outcome = cli("pairs", "testbed:articles", "--scheduler", address)
    assert outcome.status == 1
    assert f"Cannot reach a Dask scheduler at {address}" in outcome.err
