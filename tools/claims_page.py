#!/usr/bin/env python3
"""Prints the page of claims from the catalogue, as `overfit verify` reports it."""

import argparse
import difflib
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

Claim = dict[str, Any]

PAGE = Path(__file__).resolve().parents[1] / "docs" / "claims.md"
SYMBOLS = {"<=": "≤", ">=": "≥", "!=": "≠", "~": "≈", r"\|": r"\|", r"\*": r"\*"}
LETTERS = {"delta": "δ", "eps": "ε", "eta": "η", "rho": "ρ", "sigma": "σ", "l": "ℓ"}


def verify(program: str, *arguments: str) -> list[Claim]:
    command = [program, "verify", *arguments, "--format", "json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["claims"]


def typeset(text: str) -> str:
    for pattern, symbol in SYMBOLS.items():
        text = re.sub(pattern, symbol, text)
    text = re.sub(r"[A-Za-z]+", lambda word: LETTERS.get(word[0], word[0]), text)
    return re.sub(r" ([-+/]) ", r"\1", text).replace(" = ", "=")


def verdict(claim: Claim) -> str:
    return "refuted" if not claim["expected"] else "proved" if claim["proof"] else "checked"


def statement(claim: Claim) -> str:
    conditions = f" ({claim['conditions']})" if claim["conditions"] else ""
    return typeset(claim["statement"] + conditions)


def evidence(claim: Claim) -> str:
    return typeset(claim["counterexample"]["text"] if claim["counterexample"] else claim["range"])


def table(headings: list[str], rows: list[list[str]]) -> str:
    head, *body = ("| " + " | ".join(row) + " |" for row in [headings, *rows])
    return "\n".join([head, "|---" * len(headings) + "|", *body])


def full_page(program: str) -> list[str]:
    rows = [
        [f"`{claim['name']}`", verdict(claim), statement(claim), claim["source"], evidence(claim)]
        for claim in verify(program, "--objects", "4")
    ]
    headings = ["Claim", "Verdict", "Statement", "Source", "Range, or counterexample"]
    return ["# All claims", table(headings, rows)]


def short_page(program: str) -> list[str]:
    claims = verify(program, "--list")
    names = {
        word: [claim["name"] for claim in claims if verdict(claim) == word]
        for word in ("proved", "checked", "refuted")
    }
    rows = [
        [f"`{claim['name']}`", statement(claim), evidence(claim)]
        for claim in verify(program, *names["refuted"])
    ]
    listed = {word: ", ".join(f"`{name}`" for name in names[word]) for word in names}
    paragraphs = [
        "# The claims",
        "`tools/docs claims` writes this page from the catalogue. `overfit verify NAME` "
        "[checks](verify.md) a claim, and prints its statement, conditions and source.",
        f"**[Proved](proofs.md) for all sizes:** {listed['proved']}.",
        f"**Checked on a finite range:** {listed['checked']}.",
        "**Refuted**, each with the smallest counterexample on its grid. A column is a digit for "
        "each object, with 1 for an error. A claim `NAME_printed` is as it stands in its source.",
    ]
    wrapped = [textwrap.fill(paragraph, 100) for paragraph in paragraphs]
    return [*wrapped, table(["Claim", "False statement", "Counterexample"], rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of overfit")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--full", action="store_true", help="a row for every claim")
    mode.add_argument("--check", action="store_true", help="compare with docs/claims.md instead")
    options = parser.parse_args()
    page = "\n\n".join((full_page if options.full else short_page)(options.program)) + "\n"
    if not options.check:
        sys.stdout.buffer.write(page.encode())
    elif (committed := PAGE.read_text(encoding="utf-8")) != page:
        changes = difflib.unified_diff(committed.splitlines(True), page.splitlines(True))
        sys.exit("".join(changes) + "docs/claims.md is out of date: run tools/docs claims")


if __name__ == "__main__":
    main()
