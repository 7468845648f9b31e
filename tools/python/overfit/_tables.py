"""Turns arrays, frames and lists into typed columns, which the library judges as it does a file."""

import importlib.util
import io
import os
import re
import sys
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core
from ._errors import InputError
from ._numbers import as_meant, is_from, is_rational, scalars, unwrapped, word

Path: TypeAlias = str | bytes | os.PathLike[str]

# None is missing, and bytes are text.
Cell: TypeAlias = None | bool | int | float | Fraction | bytes

PLAIN_TYPES = {type(None), bool, int, float}
# As Arrow and polars name them.
ARRAY_TYPES = re.compile("bool|boolean|u?int(8|16|32|64)|float|double|float(32|64)", re.IGNORECASE)


@dataclass
class _Table:
    """A part is a list of cells, which is one column, or a plain array of any number of them."""

    title: str
    parts: list[Any]
    names: list[str] | None = None
    index: list[str] | None = None
    index_name: str = ""

    def shape(self) -> tuple[int, int]:
        widths = (1 if isinstance(part, list) else part.shape[1] for part in self.parts)
        return len(self.parts[0]) if self.parts else 0, sum(widths)

    def frame(self) -> _core.Frame:
        names, index = ([*map(_encoded, texts or ())] for texts in (self.names, self.index))
        return _core.Frame(self.title, self.parts, names, index, _encoded(self.index_name))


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
    unfit = isinstance(value, (str, bytes, bytearray, Mapping, Set, io.IOBase))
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
    if stored := _stored_index(source):
        keys = zip(*(scalars(source[name]) for name in stored))
        return _ids([key if len(key) > 1 else key[0] for key in keys])
    return _ids(keys_of(source)) if is_pandas(source) else None


def _stored_index(source: Any) -> list[str]:
    """The columns in which an Arrow table keeps the index of the pandas frame that it came from."""
    about = getattr(getattr(source, "schema", None), "pandas_metadata", None)
    if not isinstance(about, dict):
        return []
    return [name for name in about["index_columns"] if name in source.column_names]


def _named_columns(source: Any) -> list[tuple[Any, Any]] | None:
    """The names and the columns of any library's frame, or None if this is no such thing."""
    if is_pandas(source) or isinstance(source, Mapping):
        return list(source.items())
    if hasattr(source, "collect"):
        raise InputError(f"this {type(source).__name__} is not computed yet: call its collect()")
    if is_from(source, "pyarrow") and hasattr(source, "column_names"):
        pairs, index = zip(source.column_names, source.columns), _stored_index(source)
        return [(name, column) for name, column in pairs if name not in index]
    if is_from(source, "polars") and hasattr(source, "name"):
        return [(source.name or "a1", source)]
    names = getattr(source, "column_names", None) or getattr(source, "columns", None)
    names = names if is_sequence(names) or isinstance(names, Mapping) else None
    if names is None and getattr(source, "ndim", 0) == 1:
        names = getattr(source.dtype, "names", None)
    return None if names is None else [(name, source[name]) for name in names]


def check_same_index(features: Any, labels: Any) -> None:
    """pandas pairs rows by index and scikit-learn by position, so the two must agree."""
    if is_pandas(features) and is_pandas(labels) and not features.index.equals(labels.index):
        raise InputError(
            "X and y have different indexes; give y.loc[X.index] to pair them by index, or "
            "y.to_numpy() to pair them by position"
        )


def _name(key: Any) -> str:
    return word(key) if isinstance(key, bytes) else str(key)


def _ids(keys: list[Any] | None) -> list[str] | None:
    ids = [*map(_name, keys or ())]
    return None if all(id == str(number) for number, id in enumerate(ids)) else ids


def _is_array(source: object) -> bool:
    """NumPy would take a frame or one of its columns too, but drop the names and round."""
    if is_pandas(source) or is_from(source, "pyarrow") or is_from(source, "polars"):
        return False
    return hasattr(source, "__array__") or hasattr(source, "toarray")


def as_array(source: Any) -> Any:
    numpy = importlib.import_module("numpy")
    if isinstance(source, numpy.ma.MaskedArray):
        return source
    return numpy.asarray(source.toarray() if hasattr(source, "toarray") else source)


def _encoded(text: str) -> bytes:
    if "\0" in text:
        raise InputError(f"{text!r} has a NUL character")
    return text.encode("utf-8", "surrogateescape")


def _cell(value: Any) -> Cell:
    if type(value) in PLAIN_TYPES:
        return value  # type: ignore[no-any-return]
    if hasattr(value, "as_py"):
        return _cell(*scalars(value))
    if isinstance(value, (bytes, bytearray)):
        value = word(value)
    if isinstance(value, str):
        return _encoded(str.strip(value))
    if type(value).__name__ in ("NAType", "MaskedConstant"):
        return None
    if is_sequence(value) or isinstance(value, (Mapping, Set)):
        raise InputError(f"a cell holds a {type(value).__name__}, and not one value")
    if value != value:
        return None
    if is_rational(value):
        return Fraction(int(value.numerator), int(value.denominator))
    text = word(value)
    if not hasattr(value, "as_integer_ratio"):
        return _encoded(text)
    # A float of another width, or a Decimal, is the decimal that it prints as.
    same = Decimal(repr(float(text))) == Decimal(text)
    return float(text) if same else _core.parse_rational(text)


def _cells(values: Any) -> list[Cell]:
    items = values_of(values)
    return items if set(map(type, items)) <= PLAIN_TYPES else [*map(_cell, items)]


def _plain(array: Any) -> Any:
    """An array on two axes and in a type of the library's, or None if its cells need a look."""
    if not type(getattr(array, "dtype", None)).__module__.startswith("numpy"):
        return None
    array = as_array(array)
    if hasattr(array, "mask") or array.ndim not in (1, 2) or not array.size:
        return None
    kind = array.dtype.name
    if array.dtype.kind in "iu" and int(array.max()) < 2**63:
        kind = "uint8" if array.min() >= 0 and array.max() < 256 else "int64"
    if kind not in ("bool", "uint8", "int64", "float32", "float64"):
        return None
    return array.astype(kind, copy=False).reshape(len(array), -1)


def _is_full_of_numbers(values: Any) -> bool:
    """A column of Arrow or polars that NumPy can hold as it is, with no look at each cell."""
    if is_from(values, "pyarrow"):
        gaps, kind = values.null_count, values.type
    elif is_from(values, "polars"):
        gaps, kind = values.null_count(), values.dtype
    else:
        return False
    return not gaps and bool(ARRAY_TYPES.fullmatch(str(kind)))


def _column(values: Any) -> Any:
    values = unwrapped(values)
    if _is_full_of_numbers(values) and importlib.util.find_spec("numpy"):
        values = as_array(values)
    plain = _plain(values) if getattr(values, "ndim", 0) == 1 else None
    return _cells(values) if plain is None else plain


def _aligned(lines: list[Any], what: str) -> tuple[list[str] | None, list[Any]]:
    """Columns or rows, and their common keys. Dicts and Series meet by key, as in pandas."""
    keys = [keys_of(line) for line in lines]
    known = [own for own in keys if own is not None]
    if all(own == known[0] for own in known):
        return _ids(known[0] if known else None), lines
    if len(known) < len(lines) or any(len(set(own)) < len(own) for own in known):
        raise InputError(f"the {what} have different indexes, and cannot be paired by them")
    order = list(dict.fromkeys(key for own in known for key in own))
    keyed = (dict(zip(own, values_of(line))) for own, line in zip(known, lines))
    return _ids(order), [[line.get(key) for key in order] for line in keyed]


def _from_columns(source: Any, columns: list[tuple[Any, Any]]) -> _Table:
    names, given = [_name(name) for name, _ in columns], [column for _, column in columns]
    for name, column in zip(names, given):
        if not is_sequence(column) and not isinstance(column, Mapping):
            raise InputError(f"column {name!r} is a {type(column).__name__}, and not a sequence")
    if is_pandas(source) or _stored_index(source):
        index = index_ids(source)
    else:
        index, given = _aligned(given, "columns")
    title = "the table" if isinstance(source, Mapping) else "the frame"
    corner = _name(source.index.name or "") if is_pandas(source) else ""
    return _Table(title, [*map(_column, given)], names, index, corner)


def _from_rows(title: str, source: Any) -> _Table:
    lines = [row if is_sequence(row) or isinstance(row, Mapping) else [row] for row in source]
    names, lines = _aligned(lines, "rows")
    rows = [*map(_cells, lines)]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{title}: row {number} has {len(row)} cells, not {len(rows[0])}")
    return _Table(title, [*map(list, zip(*rows))], names)


def _table(source: Any) -> _Table:
    if is_pandas(source) and source.ndim == 1:
        source = source.to_frame("a1" if source.name is None else source.name)
    if (columns := _named_columns(source)) is not None:
        return _from_columns(source, columns)
    title = "the array" if _is_array(source) else "the table"
    if _is_array(source):
        source = as_array(source)
        if (plain := _plain(source)) is not None:
            return _Table(title, [plain])
    if not is_sequence(source) or getattr(source, "ndim", 1) > 2:
        raise InputError(f"this {type(source).__name__} is not a table of one or two dimensions")
    return _from_rows(title, scalars(source) if is_from(source, "pyarrow") else source)


def as_source(source: Any) -> bytes | _core.Frame:
    """A path, or a table in memory."""
    if is_path(source):
        return path_bytes(source)
    if _is_array(source) and getattr(source, "dtype", None) == bool:
        source = as_array(source).astype("uint8")  # As in a .npy file, its classes are 0 and 1.
    table = _table(source)
    # The line "1,0" of a file would pass for one number with a decimal comma.
    if table.names is None and len(table.parts) == 1 and isinstance(table.parts[0], list):
        if any(isinstance(cell, bytes) and b"," in cell for cell in table.parts[0]):
            raise InputError(f"{table.title}: a row is a line of text; split it into cells")
    return table.frame()


def labelled_table(features: Any, labels: Any) -> tuple[_core.Frame, str]:
    """X with y as one more column, and the name of that column. Read it with ids=False."""
    if is_path(features):
        raise InputError("y goes with a table in memory; name a file's column with label=")
    table, classes = _table(features), _table(labels)
    rows, width = table.shape()
    if classes.shape() != (rows, 1):
        raise InputError(f"y must hold one label for each of the {rows} rows of X")
    check_same_index(features, labels)
    names = table.names or [f"x{number + 1}" for number in range(width)]
    label = "y"
    while label in map(str.strip, names):
        label += "_"
    whole = _Table("X and y", table.parts + classes.parts, [*names, label], table.index)
    return whole.frame(), label


def prior_frame(prior: Any) -> _core.Frame:
    """Masses in order, or by the keys of a dict or the index of a Series."""
    if not (is_sequence(prior) or isinstance(prior, Mapping)) or getattr(prior, "ndim", 1) > 1:
        raise InputError(f"prior: this {type(prior).__name__} is not a list or a dict of masses")
    values, names = [*map(as_meant, values_of(prior))], [*map(_name, keys_of(prior) or ())]
    # With no heading, one key and its mass would pass for a row of two masses.
    return _Table("the prior", [_cells(values)], ["mass"], names).frame()
