"""Turns arrays, frames and lists into files, so that one reader checks every input."""

import csv
import importlib
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ._errors import InputError
from ._numbers import word

Path: TypeAlias = str | bytes | os.PathLike[str]


@dataclass
class Source:
    """A path, or a name and the bytes of a file with the layout that they have."""

    name: bytes
    content: bytes | None = None
    layout: dict[str, object] = field(default_factory=dict)


def is_path(source: object) -> bool:
    return isinstance(source, (str, bytes, os.PathLike))


def path_bytes(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError(f"{path!r} is not a path: it has a NUL byte")
    return name


def is_pandas(source: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, (pandas.DataFrame, pandas.Series))


def index_ids(source: Any) -> list[str] | None:
    """The index of a frame, unless it only counts the rows from 0."""
    if not is_pandas(source) or list(source.index) == list(range(len(source))):
        return None
    return [str(label) for label in source.index]


def _array(source: Any) -> Any:
    numpy = importlib.import_module("numpy")
    if hasattr(source, "toarray"):
        source = source.toarray()
    if isinstance(source, numpy.ma.MaskedArray):
        return source.astype(object).filled(float("nan"))
    return numpy.asarray(source)


def _is_array(source: object) -> bool:
    return (hasattr(source, "__array__") or hasattr(source, "toarray")) and not is_pandas(source)


def _cell(value: Any) -> str:
    # The reader would skip a row or a column of empty cells, where it refuses missing ones.
    if type(value) is int and 0 <= value <= 1:
        return "01"[value]
    return "NaN" if value is None else word(value).strip() or "NaN"


def _cells(values: Any) -> list[str]:
    if is_pandas(values):
        values = values.to_numpy()
    if getattr(getattr(values, "dtype", None), "kind", "O") in "biu":
        values = values.tolist()
    return [_cell(value) for value in values]


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping, set))


def _named_rows(source: Any) -> tuple[list[str] | None, list[list[str]]]:
    if is_pandas(source) and source.ndim == 1:
        source = source.to_frame("a1" if source.name is None else source.name)
    if is_pandas(source) or isinstance(source, Mapping):
        names = [str(name) for name, _ in source.items()]
        columns = [_cells(column) for _, column in source.items()]
        for name, column in zip(names, columns):
            if len(column) != len(columns[0]):
                raise InputError(f"column {name!r} has {len(column)} cells, not {len(columns[0])}")
        return names, [list(row) for row in zip(*columns)]
    if _is_array(source):
        source = _array(source)
    if not _is_sequence(source) or getattr(source, "ndim", 1) not in (1, 2):
        raise InputError(f"this {type(source).__name__} is not a table of one or two dimensions")
    return None, [_cells(row) if _is_sequence(row) else [_cell(row)] for row in source]


def _text(
    name: str, names: list[str] | None, ids: list[str] | None, rows: list[list[str]]
) -> Source:
    if not rows or not all(rows):
        raise InputError(f"{name}: has no {'rows' if not rows else 'cells in a row'}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{name}: row {number} has {len(row)} cells, not {len(rows[0])}")
        if len(row) == 1 and len(row[0]) > 1 and row[0].isdigit():
            row[0] += ".0"  # In a file, a row "10" is two bits.
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    if names is not None:
        writer.writerow(names if ids is None else ["", *names])
    writer.writerows(rows if ids is None else ([id, *row] for id, row in zip(ids, rows)))
    layout: dict[str, object] = {
        "separator": ",",
        "skip": 0,
        "header": "no" if names is None else "yes",
        "ids": "no" if ids is None else "yes",
    }
    return Source(name.encode(), out.getvalue().encode("utf-8", "surrogateescape"), layout)


def _title(source: object) -> str:
    return "the frame" if is_pandas(source) else "the array" if _is_array(source) else "the table"


def as_source(source: Any, *, as_text: bool = False, with_ids: bool = True) -> Source:
    if is_path(source):
        return Source(path_bytes(source))
    if _is_array(source) and not as_text:
        array = _array(source)
        if array.dtype.kind in "biu" or array.dtype.name in ("float32", "float64"):
            out = io.BytesIO()
            importlib.import_module("numpy").save(out, array)
            return Source(b"the array", out.getvalue())
    names, rows = _named_rows(source)
    ids = index_ids(source) if with_ids else None
    table = _text(_title(source), names, ids, rows)
    if with_ids and ids is None and names and names[0]:
        del table.layout["ids"]  # As in a file, the first column may hold them.
    return table


def labelled_source(features: Any, labels: Sequence[Any]) -> tuple[Source, str]:
    """X with y as one more column, and the name of that column."""
    if is_path(features):
        raise InputError("y goes with a table in memory; name a file's column with --label")
    names, rows = _named_rows(features)
    classes = _named_rows(labels)[1]
    if len(classes) != len(rows) or any(len(row) != 1 for row in classes):
        raise InputError(f"y must hold one label for each of the {len(rows)} rows of X")
    if names is None:
        names = [f"x{number + 1}" for number in range(len(rows[0]) if rows else 0)]
    label = "y"
    while label in names:
        label += "_"
    rows = [row + class_ for row, class_ in zip(rows, classes)]
    return _text("X and y", [*names, label], index_ids(features), rows), label
