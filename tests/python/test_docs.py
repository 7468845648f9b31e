"""Runs the examples in the docs and in the docstrings."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import overfit

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```pycon" in page.read_text()
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    # An empty line ends an example's output, where Markdown has a fence.
    text = re.sub("^```.*$", "", page.read_text(), flags=re.M)
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried > 0 and failed == 0


def test_docstrings():
    names = [module.name for module in pkgutil.iter_modules(overfit.__path__, "overfit.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["overfit", *names]]
    assert results[0].attempted > 0
    assert sum(result.failed for result in results) == 0


def test_every_public_name_is_documented():
    assert [name for name in overfit.__all__ if not getattr(overfit, name).__doc__] == []
