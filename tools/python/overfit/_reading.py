"""Hands a file or a table to one of the library's readers."""

from collections.abc import Callable
from typing import Any, TypeVar

from . import _core
from ._errors import InputError
from ._numbers import option_name
from ._running import Job, Progress, noted, warned
from ._tables import Source, Table

T = TypeVar("T")

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "blank": " ", "bar": "|", "colon": ":"}
YES_OR_NO = {"yes": "yes", "no": "no"}


def read_table(
    reader: Callable[..., T],
    table: Source | Table,
    options: dict[str, Any],
    columns: dict[str, list[str] | None],
    progress: Progress,
) -> tuple[T, list[str]]:
    """What was read, and the notes on it. `columns` are the options that pick columns."""

    def read(file: Source, changes: dict[str, Any]) -> tuple[T, list[str]]:
        job = Job(progress, **(file.layout | options | changes))
        return job.run_quietly(reader, file.name, file.content), job.notes

    if isinstance(table, Source):
        return read(table, columns)
    # The columns alone settle what is read and what is refused. The index can only add ids.
    core, notes = read(table.source(), columns)
    if table.index is None or "header on line 1; no ids" not in notes[0]:
        return core, notes
    moved = {key: [*map(table.after_index, names)] for key, names in columns.items() if names}
    core, named = read(table.source(with_index=True), moved | {"ids": "yes"})
    if options.get("transpose"):
        return core, [named[0].replace("ids in column 1", "ids from the index", 1), *named[1:]]
    summary = notes[0].replace("no ids", "ids from the index", 1)
    return core, [summary, *dict.fromkeys(notes[1:] + named[1:])]


def told(notes: list[str]) -> list[str]:
    """A reader's first note says what it read, and each other one is a doubt."""
    return [noted(notes[0]), *map(warned, notes[1:])]


def refuse_reading(reading: dict[str, Any], what: str) -> None:
    for keyword in reading:
        raise TypeError(f"unexpected keyword argument {keyword!r} for {what} that is already read")


def chosen(keyword: str, value: object, choices: dict[str, str]) -> str | None:
    if value is None:
        return None
    name = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    if name in choices or name in choices.values():
        return choices.get(name, name)
    raise InputError(
        f"{option_name(keyword)}: {_core.quote(name)} is not one of {', '.join(choices)}"
    )


def layout_options(
    table: Source | Table,
    header: bool | None,
    ids: bool | None,
    separator: str | None,
    skip: int | None,
) -> dict[str, object]:
    given = {
        "header": chosen("header", header, YES_OR_NO),
        "ids": chosen("ids", ids, YES_OR_NO),
        "separator": chosen("separator", separator, SEPARATORS),
        "skip": skip,
    }
    if isinstance(table, Table):
        if separator is not None or skip:
            raise InputError(f"{table.title}: --separator and --skip are for a file")
        if table.names is not None and given["header"] == "no":
            raise InputError(f"{table.title}: has column names, so --header no does not apply")
    return {name: value for name, value in given.items() if value is not None}
