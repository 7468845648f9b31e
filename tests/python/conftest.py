import json
import os
import subprocess
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import overfit

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """The command line, which the package must agree with."""

    def run(self, words):
        path = os.environ.get("OVERFIT_PROGRAM", ROOT / "build" / "overfit")
        return subprocess.run([path, *words.split()], capture_output=True, text=True)

    def output(self, words):
        done = self.run(words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def agrees(self, result, words):
        printed = json.loads(self.output(words + " --format json"))
        del printed["format"]
        assert_same(result, printed)

    def refuses_alike(self, call, words):
        with pytest.raises(ValueError) as raised:
            call()
        assert "--" not in str(raised.value)
        expected = f"overfit: {with_flags(raised.value.note)}"
        assert self.run(words).stderr.splitlines()[-1] == expected


def with_flags(note):
    """A note as the command line words it."""
    text = str(note)
    for keyword in sorted(note.fields.values(), key=len, reverse=True):
        text = text.replace(keyword, as_flag(keyword))
    return text


def as_flag(keyword):
    name, _, value = keyword.partition("=")
    if name in ("header", "ids"):
        value = {"True": "yes", "False": "no"}.get(value, value)
    words = ["--" + name.replace("_", "-"), value.strip("'").replace("True", "")]
    return " ".join(words).strip()


def assert_same(value, printed):
    if isinstance(value, overfit.Record):
        assert sorted(value) == sorted(printed)
        for key in printed:
            assert_same(value[key], printed[key])
    elif isinstance(printed, list):
        for pair in zip(value, printed, strict=True):
            assert_same(*pair)
    elif isinstance(printed, dict) and printed["kind"] == "exact":
        assert isinstance(value, (int, Fraction)) and value == Fraction(printed["value"])
    elif isinstance(printed, dict):
        assert type(value).__name__.lower() == printed["kind"]
        for end in ("lower", "upper", "decimal"):
            assert getattr(value, end) == (printed[end] and Decimal(printed[end]))
    elif isinstance(value, int) and isinstance(printed, str):
        assert value == int(printed)
    elif isinstance(value, overfit.Note):
        assert with_flags(value).endswith(printed)
    else:
        assert value == printed


@pytest.fixture
def program():
    return Program()


@pytest.fixture(autouse=True)
def at_the_top_of_the_tree(monkeypatch):
    monkeypatch.chdir(ROOT)
