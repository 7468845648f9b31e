"""Error matrices, from files and from memory."""

import functools
import importlib
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar

from . import _core
from ._errors import InputError
from ._parts import BoundParts
from ._records import ROWS_SHOWN, html_table
from ._request import Ready
from ._running import Progress, run


class Matrix(Ready, BoundParts):
    """Which classifiers (columns) err on which objects (rows). The columns are distinct.

    `notes` says what was read, assumed and merged.
    """

    def __init__(self, core: _core.ErrorMatrix, notes: Iterable[str] = ()) -> None:
        self._core = core
        self.notes = list(notes)

    @property
    def objects(self) -> int:
        """L, the number of rows."""
        return self._core.objects()

    @property
    def classifiers(self) -> int:
        """D, the number of distinct columns."""
        return self._core.classifiers()

    @property
    def names(self) -> list[str]:
        """Equal columns were merged under the first one's name."""
        return [self._core.name(column) for column in range(self.classifiers)]

    @property
    def ids(self) -> list[str]:
        """One for each object, or none at all."""
        return self._core.ids()

    @property
    def errors(self) -> list[int]:
        """m for each column: the number of objects on which it errs."""
        return list(self._errors)

    @functools.cached_property
    def _errors(self) -> tuple[int, ...]:
        return tuple(map(self._core.errors, range(self.classifiers)))

    @property
    def column_map(self) -> list[int]:
        """For each column that was given, the index of the distinct one that stands for it."""
        return self._core.column_map()

    def to_list(self) -> list[list[int]]:
        """A row of 0 and 1 for each object."""
        cells, width = self._core.cells(), self.classifiers
        return [list(cells[start:start + width]) for start in range(0, len(cells), width)]

    def to_numpy(self) -> Any:
        """An array of 0 and 1, objects by classifiers."""
        cells = importlib.import_module("numpy").frombuffer(self._core.cells(), dtype="int8")
        return cells.reshape(self.objects, self.classifiers).copy()

    def to_frame(self) -> Any:
        """A pandas frame with the names and the ids."""
        pandas = importlib.import_module("pandas")
        return pandas.DataFrame(self.to_numpy(), index=self.ids or None, columns=self.names)

    def write(self) -> str:
        """The text of a matrix file."""
        return self._core.csv()

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self.write(), "notes": self.notes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._core = _core.ErrorMatrix(state["text"].encode())
        self.notes = state["notes"]

    def __copy__(self: "Same") -> "Same":
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, notes=list(self.notes))
        return twin

    def __deepcopy__(self: "Same", memo: dict[int, Any]) -> "Same":
        return self.__copy__()

    def __repr__(self) -> str:
        size = f"{self.objects} objects, {self.classifiers} classifiers"
        return f"<{type(self).__name__}: {size}>"

    def _repr_html_(self) -> str:
        shown = range(min(self.classifiers, ROWS_SHOWN))
        about = [["objects", self.objects], ["classifiers", self.classifiers]]
        return html_table(["", ""], about + [["note", note] for note in self.notes]) + html_table(
            ["name", *map(self._core.name, shown)], [["errors", *map(self._core.errors, shown)]]
        )


Same = TypeVar("Same", bound=Matrix)


def ten_points() -> Matrix:
    """The lecture's example: the 92 linear classifiers on ten points of the plane."""
    return Matrix(_core.ten_points())


def read_matrix(
    source: Any,
    *,
    transpose: bool = False,
    correct: bool = False,
    long: str | Sequence[str] | None = None,
    predictions: str | int | None = None,
    missing: Literal["drop", "error"] | None = None,
    header: bool | None = None,
    ids: bool | None = None,
    separator: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str | int] | None = None,
    drop: str | Sequence[str | int] | None = None,
    labels: Any = None,
    per_file: str | Sequence[str] | None = None,
    as_is: bool = False,
    progress: Progress = None,
    **options: Any,
) -> Matrix:
    """Reads a row for each object and a column for each classifier, with 1 for an error.

    Args:
        source: A path, a NumPy array, a frame, a list of rows, or a dict of named columns.
        transpose: There is a row for each classifier.
        correct: 1 means right, and 0 an error.
        long: The names (item, system, value) of a table with a record for each answer.
        predictions: The column of true classes. The others hold predicted classes.
        missing: Leave out the object of a missing cell, or count an error. Default: refuse.
        header, ids, separator, skip: The layout of a file. Default: found from the file.
            In a frame, `ids` is about the first column, and never about the index.
        encoding: Such as "cp1251", for a file that is not in UTF-8 or UTF-16.
        columns, drop: Read only these classifiers, or all but these.
        labels: The true classes, as a path or a sequence. The table holds predicted classes.
        per_file: The names (item, value). `source` is a list of paths, one for each classifier.
        as_is: Read the table as it stands. Otherwise a sign that it is misread is a refusal.
        options: The command line's other options for a matrix, under the same names.
    """
    if source is None:
        raise InputError("None is not a path or a table; the built-in example is ten_points()")
    answer = run("matrix", locals())
    return Matrix(answer.output.value(), answer.input_notes)
