"""Turns arrays, frames and lists into files, so that one reader checks every input."""

import csv
import importlib
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from ._errors import InputError
from ._numbers import scalars, word

Path: TypeAlias = str | bytes | os.PathLike[str]

# None is a missing cell.
Cell: TypeAlias = str | None

PLAIN_TYPES = {bool, int, float}


class _Pointed(str):
    """A number whose point is a decimal point, whatever the mark of the text around it."""


@dataclass
class Source:
    """A path, or a name and the bytes of a file with the layout that they have."""

    name: bytes
    content: bytes | None = None
    layout: dict[str, object] = field(default_factory=dict)


@dataclass
class Table:
    """Cells from memory. The `index` names the rows, and is not one of the columns."""

    title: str
    names: list[str] | None
    rows: list[list[Cell]]
    index: list[str] | None = None
    # As in a file, the reader may find ids in the first column.
    may_hold_ids: bool = False
    # Every cell but an id is 0 or 1.
    holds_bits: bool = False
    index_name: str = ""
    decimal: str = "."
    missing: str = "NaN"

    def __post_init__(self) -> None:
        if not self.rows or not all(self.rows):
            raise InputError(f"{self.title}: has no {'cells in a row' if self.rows else 'rows'}")
        width = len(self.rows[0])
        for number, row in enumerate(self.rows, 1):
            if len(row) != width:
                raise InputError(f"{self.title}: row {number} has {len(row)} cells, not {width}")

    def without_word_for_missing(self) -> "Table":
        """For where "NaN" would be a name. The reader would skip a row or column of empty cells."""
        return replace(self, missing="  ")

    def has_decimal_points(self) -> bool:
        return any(isinstance(cell, _Pointed) for row in self.rows for cell in row)

    def source(self, *, with_index: bool = False) -> Source:
        index = self.index if with_index else None
        out = io.StringIO()
        writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
        if self.names is not None:
            # The reader warns of a matrix whose rows are called "model".
            corner = self.index_name if self.holds_bits else ""
            writer.writerow([corner, *self.names] if index else self.names)
        rows = map(self._texts, self.rows)
        writer.writerows(([id, *row] for id, row in zip(index, rows)) if index else rows)
        layout: dict[str, object] = {"separator": ",", "skip": 0}
        layout["header"] = "no" if self.names is None else "yes"
        if index or not self.may_hold_ids:
            layout["ids"] = "yes" if index else "no"
        content = out.getvalue().encode("utf-8", "surrogateescape")
        return Source(self.title.encode(), content, layout)

    def _texts(self, row: list[Cell]) -> list[str]:
        texts = [self.missing if cell is None else cell for cell in row]
        if self.holds_bits and len(texts) <= 2 and len(texts[-1]) > 1 and texts[-1].isdigit():
            texts[-1] += ".0"  # In a file, a row "10" is two bits.
        if self.decimal == ".":
            return texts
        return [t.replace(".", self.decimal) if isinstance(t, _Pointed) else t for t in texts]

    def after_index(self, column: str) -> str:
        """A column's name or position, for the file that starts with the index."""
        names = {name.strip() for name in self.names or ()}
        if column in names or not (column.isascii() and column.isdigit()):
            return column
        position = str(int(column) + 1)
        while position in names:
            position = "0" + position  # A name would win over the position.
        return position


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


def is_sequence(value: object) -> bool:
    """Holds values in an order. A dict would give its keys, and an open file its lines."""
    unfit = isinstance(value, (str, bytes, Mapping, Set, io.IOBase))
    return isinstance(value, Iterable) and not unfit and getattr(value, "ndim", 1) > 0


def keys_of(source: Any) -> list[Any] | None:
    """The index of a frame or a Series, or the keys of a dict."""
    if is_pandas(source):
        return list(source.index)
    return list(source) if isinstance(source, Mapping) else None


def values_of(source: Any) -> list[Any]:
    return list(source.values()) if isinstance(source, Mapping) else scalars(source)


def index_ids(source: Any) -> list[str] | None:
    """The index of a frame, unless it only counts the rows from 0."""
    return _ids(keys_of(source)) if is_pandas(source) else None


def check_same_index(features: Any, labels: Any) -> None:
    """pandas pairs rows by index and scikit-learn by position, so the two must agree."""
    if is_pandas(features) and is_pandas(labels) and not features.index.equals(labels.index):
        raise InputError(
            "X and y have different indexes; give y.loc[X.index] to pair them by index, or "
            "y.to_numpy() to pair them by position"
        )


def _ids(keys: list[Any] | None) -> list[str] | None:
    ids = [str(key) for key in keys or ()]
    return None if all(id == str(number) for number, id in enumerate(ids)) else ids


def _is_array(source: object) -> bool:
    return (hasattr(source, "__array__") or hasattr(source, "toarray")) and not is_pandas(source)


def _array(source: Any) -> Any:
    numpy = importlib.import_module("numpy")
    if isinstance(source, numpy.ma.MaskedArray):
        return source
    return numpy.asarray(source.toarray() if hasattr(source, "toarray") else source)


def _cell(value: Any) -> Cell:
    if type(value) in PLAIN_TYPES:
        if value != value:
            return None
        return _Pointed(repr(value)) if type(value) is float else word(value)
    if isinstance(value, str):
        return str.strip(value) or None
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return None
    if is_sequence(value) or isinstance(value, (Mapping, Set)):
        raise InputError(f"a cell holds a {type(value).__name__}, and not one value")
    if value != value:
        return None
    text = word(value)
    return _Pointed(text) if "." in text and hasattr(value, "as_integer_ratio") else text


def _cells(values: Any) -> list[Cell]:
    items = values_of(values)
    kinds = set(map(type, items))
    # Nearly all cells of a large table are 0 or 1, and of one type.
    if len(kinds) == 1 and kinds <= PLAIN_TYPES and set(items) <= {0, 1}:
        (kind,) = kinds
        return list(map({0: _cell(kind(0)), 1: _cell(kind(1))}.get, items))
    return [_cell(value) for value in items]


def _aligned(lines: list[Any], what: str) -> tuple[list[str] | None, list[list[Cell]]]:
    """Columns or rows, and their common keys. Dicts and Series meet by key, as in pandas."""
    cells = [_cells(line) for line in lines]
    keys = [keys_of(line) for line in lines]
    known = [own for own in keys if own is not None]
    if all(own == known[0] for own in known):
        return _ids(known[0] if known else None), cells
    if len(known) < len(lines) or any(len(set(own)) < len(own) for own in known):
        raise InputError(f"the {what} have different indexes, and cannot be paired by them")
    order = list(dict.fromkeys(key for own in known for key in own))
    keyed = (dict(zip(own, line)) for own, line in zip(known, cells))
    return _ids(order), [[line.get(key) for key in order] for line in keyed]


def _from_columns(title: str, source: Any) -> Table:
    names, given = [str(name) for name, _ in source.items()], [line for _, line in source.items()]
    for name, column in zip(names, given):
        if not is_sequence(column) and not isinstance(column, Mapping):
            raise InputError(f"column {name!r} is a {type(column).__name__}, and not a sequence")
    if is_pandas(source):
        index, columns = index_ids(source), [_cells(column) for column in given]
    else:
        index, columns = _aligned(given, "columns")
    for name, column in zip(names, columns):
        if len(column) != len(columns[0]):
            raise InputError(f"column {name!r} has {len(column)} cells, not {len(columns[0])}")
    rows = [list(row) for row in zip(*columns)]
    return Table(title, names, rows, index, may_hold_ids=bool(names and names[0]))


def as_table(source: Any) -> Table:
    if is_pandas(source):
        if source.ndim == 1:
            source = source.to_frame("a1" if source.name is None else source.name)
        return replace(_from_columns("the frame", source), index_name=str(source.index.name))
    title = "the array" if _is_array(source) else "the table"
    if _is_array(source):
        source = _array(source)
        if source.dtype.names and source.ndim == 1:
            source = {name: source[name] for name in source.dtype.names}
    if isinstance(source, Mapping):
        return _from_columns(title, source)
    if not is_sequence(source) or getattr(source, "ndim", 1) > 2:
        raise InputError(f"this {type(source).__name__} is not a table of one or two dimensions")
    lines = [row if is_sequence(row) or isinstance(row, Mapping) else [row] for row in source]
    names, rows = _aligned(lines, "rows")
    return Table(title, names, rows, may_hold_ids=bool(names and names[0]))


def as_source(source: Any, *, as_text: bool = False) -> Source | Table:
    if is_path(source):
        return Source(path_bytes(source))
    if _is_array(source) and not as_text:
        array = _array(source)
        is_plain = array.dtype.kind in "biu" or array.dtype.name in ("float32", "float64")
        if is_plain and not hasattr(array, "mask"):
            out = io.BytesIO()
            importlib.import_module("numpy").save(out, array)
            return Source(b"the array", out.getvalue())
    table = as_table(source)
    # The line "1,0" of a file would pass for one number with a decimal comma.
    if table.names is None and len(table.rows[0]) == 1:
        if any("," in (row[0] or "") for row in table.rows):
            raise InputError(f"{table.title}: a row is a line of text; split it into cells")
    return table


def labelled_table(features: Any, labels: Sequence[Any]) -> tuple[Table, str]:
    """X with y as one more column, and the name of that column."""
    if is_path(features):
        raise InputError("y goes with a table in memory; name a file's column with --label")
    table, classes = as_table(features), as_table(labels).rows
    if len(classes) != len(table.rows) or len(classes[0]) != 1:
        raise InputError(f"y must hold one label for each of the {len(table.rows)} rows of X")
    check_same_index(features, labels)
    names = table.names or [f"x{number + 1}" for number in range(len(table.rows[0]))]
    label = "y"
    while label in map(str.strip, names):
        label += "_"
    rows = [row + class_ for row, class_ in zip(table.rows, classes)]
    return Table("X and y", [*names, label], rows, table.index), label
