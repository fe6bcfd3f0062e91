"""The docstrings are whole, their examples hold, and the reference is made from them."""

import doctest
import importlib
import inspect
import pkgutil
import re
import runpy
from pathlib import Path
from typing import Unpack, get_origin

import pytest

import docsim_xml
import docsim_xml.api

ROOT = Path(__file__).parents[2]
PUBLIC = [getattr(docsim_xml, name) for name in docsim_xml.__all__]
SCRIPT = runpy.run_path(str(ROOT / "scripts" / "reference"))


def test_the_reference_is_current():
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert page == SCRIPT["reference"](), "Run scripts/reference."


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)))
def test_a_docstring_has_each_parameter_its_result_and_an_example(function):
    docstring, signature = inspect.getdoc(function), inspect.signature(function, eval_str=True)
    section = re.search(r"^Parameters\n-+\n(.*?)\n\n", docstring, re.S | re.M)[1]
    heads = " ".join(re.findall(r"^(\S.*?)(?: : .*)?$", section, re.M))
    assert set(signature.parameters) <= set(re.findall(r"\w+", heads))
    assert re.search(rf"Returns\n-+\n{signature.return_annotation.__name__}\b", docstring)
    assert signature.return_annotation in PUBLIC
    assert ">>>" in docstring
    if options := signature.parameters.get("options"):
        assert get_origin(options.annotation) is Unpack


@pytest.mark.parametrize(
    "module", [each.name for each in pkgutil.iter_modules(docsim_xml.api.__path__)]
)
def test_the_examples_hold(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(importlib.import_module(f"docsim_xml.api.{module}")).failed == 0
