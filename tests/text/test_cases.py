"""Small inputs with their right words, from the file of cases that lies beside the corpora."""

import csv
import shlex
import tomllib
from collections import Counter

import pytest
from conftest import SHARED
from samples import tei, zipped

FILE = SHARED.parent / "cases" / "readings.toml"
TABLE = tomllib.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else {"cases": {}}


@pytest.mark.parametrize("name", TABLE["cases"])
def test_a_case_is_read_rightly(name, cli, write):
    case = TABLE["cases"][name]

    def found(content):
        file = f"case.{case.get('suffix', 'xml')}"
        path = write({file: content}) / file
        choice = ["--recipe", case["recipe"]] if "recipe" in case else ["--transform", "words"]
        options = shlex.split(case.get("options", "").replace("'", "\\'"))
        status, _, err = cli("features", path, *choice, *options, "-o", "words.csv")
        assert status == 0, err
        with open("words.csv", encoding="utf-8-sig", newline="") as stream:
            return Counter({row["feature"]: int(row["count"]) for row in csv.DictReader(stream)})

    if "parts" in case:
        words = found(zipped(case["parts"]))
    elif "document" in case:
        words = found(case["document"].encode(case.get("encoding", "utf-8")))
    else:
        words = found(tei(case["body"], TABLE["witnesses"]))
    if "never" in case:
        assert words
        assert words.keys().isdisjoint(case["never"].split())
    elif "same_as" in case:
        assert words == found(tei(case["same_as"]))
    else:
        assert words == Counter(case["words"].split())
