"""Error matrices and data sets, from files and from memory."""

import importlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal

from . import _core
from ._errors import InputError
from ._numbers import option_name, word
from ._records import ROWS_SHOWN, html_table
from ._running import Job, Progress, noted, words
from ._tables import Source, as_source, labelled_source

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "blank": " ", "bar": "|", "colon": ":"}
DECIMAL_MARKS = {"point": ".", "comma": ","}
YES_OR_NO = {"yes": "yes", "no": "no"}


class Matrix:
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
        return [self._core.errors(column) for column in range(self.classifiers)]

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

    def __reduce__(self) -> tuple[Any, ...]:
        return _matrix_from_text, (self.write(), self.notes)

    def __repr__(self) -> str:
        size = f"{self.objects} objects, {self.classifiers} classifiers"
        return f"<{type(self).__name__}: {size}>"

    def _repr_html_(self) -> str:
        shown = range(min(self.classifiers, ROWS_SHOWN))
        about = [["objects", self.objects], ["classifiers", self.classifiers]]
        return html_table(["", ""], about + [["note", note] for note in self.notes]) + html_table(
            ["name", *map(self._core.name, shown)], [["errors", *map(self._core.errors, shown)]]
        )


def _matrix_from_text(text: str, notes: list[str]) -> Matrix:
    return Matrix(Job(False).run(_core.read_matrix, b"a pickle", text.encode()), notes)


class Data:
    """Labelled points with exact coordinates. `notes` says what was read and assumed."""

    def __init__(self, core: _core.DataSet, notes: Iterable[str] = ()) -> None:
        self._core = core
        self.notes = list(notes)

    @property
    def objects(self) -> int:
        """L, the number of points."""
        return self._core.objects()

    @property
    def features(self) -> list[str]:
        """The names of the coordinates."""
        return self._core.features()

    @property
    def points(self) -> list[list[Fraction]]:
        """points[object][feature]."""
        return self._core.points()

    @property
    def labels(self) -> list[str]:
        """The class of each object."""
        return self._core.labels()

    @property
    def classes(self) -> list[str]:
        """The distinct labels, in the order of their first appearance."""
        return self._core.classes()

    @property
    def ids(self) -> list[str]:
        """One for each object, or none at all."""
        return self._core.ids()

    def to_frame(self) -> Any:
        """A pandas frame of the exact features, and then the column "label"."""
        rows = [[*point, label] for point, label in zip(self.points, self.labels)]
        return importlib.import_module("pandas").DataFrame(
            rows, index=self.ids or None, columns=[*self.features, "label"]
        )

    def __repr__(self) -> str:
        return f"<Data: {self.objects} objects, {len(self.features)} features>"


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
    progress: Progress = None,
) -> Matrix:
    """Reads a row for each object and a column for each classifier, with 1 for an error.

    Args:
        source: A path, a NumPy array, a pandas frame, a list of rows, or a dict of named columns.
        transpose: There is a row for each classifier.
        correct: 1 means right, and 0 an error.
        long: The names (item, system, value) of a table with a record for each answer.
        predictions: The column of true classes. The others hold predicted classes.
        missing: Leave out the object of a missing cell, or count an error. Default: refuse.
        header, ids, separator, skip: The layout of a file. Default: found from the file.
    """
    table = as_source(
        source, as_text=long is not None or predictions is not None, with_ids=long is None
    )
    job = Job(
        progress,
        transpose=bool(transpose),
        correct=bool(correct),
        long=words(long),
        predictions=predictions,
        missing=_choice("missing", missing, {"drop": "drop", "error": "error"}),
        **_layout(table, header, ids, separator, skip),
    )
    return Matrix(job.run(_core.read_matrix, table.name, table.content), job.notes)


def read_data(
    source: Any,
    y: Any = None,
    *,
    label: str | int | None = None,
    features: str | Sequence[str | int] | None = None,
    classes: str | Sequence[object] | None = None,
    objects: int | None = None,
    seed: int | None = None,
    unbalanced: bool = False,
    missing: Literal["drop"] | None = None,
    exact_labels: bool = False,
    decimal: str | None = None,
    header: bool | None = None,
    ids: bool | None = None,
    separator: str | None = None,
    skip: int | None = None,
    progress: Progress = None,
) -> Data:
    """Reads labelled points. A float is the shortest decimal that rounds to it: 0.1 is 1/10.

    Args:
        source: A path, or a table in memory as for `read_matrix`.
        y: The labels, if `source` holds only the features.
        label: The column of classes, by name or by position from 1. Default: the last.
        features: Likewise. Default: all other columns.
        classes: Keep only the objects of these classes.
        objects: Keep this many: the first of each class, in equal numbers unless `unbalanced`,
            and at random if there is a `seed`.
        missing: Leave out each object that has a missing cell. Default: refuse.
        exact_labels: Take each label as it is written, so that 1 and 1.0 are two classes.
        decimal, header, ids, separator, skip: The layout of a file.
    """
    if y is None:
        table = as_source(source)
    elif label is None:
        table, label = labelled_source(source, y)
    else:
        raise InputError("give one of y and --label")
    job = Job(
        progress,
        label=label,
        features=words(features),
        missing=_choice("missing", missing, {"drop": "drop"}),
        exact_labels=bool(exact_labels),
        decimal="." if table.layout else _choice("decimal", decimal, DECIMAL_MARKS),
        **_layout(table, header, ids, separator, skip),
    )
    data = Data(job.run(_core.read_data, table.name, table.content), job.notes)
    names = words(classes)
    choice = Job(
        progress,
        classes=None if names is None else [class_name(data, name) for name in names],
        objects=objects,
        seed=seed,
        unbalanced=bool(unbalanced),
    )
    if names is None and objects is None and seed is None and not unbalanced:
        return data
    kept = choice.run(_core.kept_objects, data._core)
    note = noted(f"kept {kept.objects()} of the {data.objects} objects")
    return Data(kept, [*data.notes, note])


def as_matrix(source: Any, reading: dict[str, Any], progress: Progress) -> Matrix:
    if source is not None and not isinstance(source, Matrix):
        return read_matrix(source, progress=progress, **reading)
    refuse_reading(reading, "a matrix")
    return ten_points() if source is None else source


def as_data(source: Any, y: Any, reading: dict[str, Any], progress: Progress) -> Data:
    if not isinstance(source, Data):
        return read_data(source, y, progress=progress, **reading)
    refuse_reading(reading if y is None else {"y": y}, "a data set")
    return source


def refuse_reading(reading: dict[str, Any], what: str) -> None:
    for keyword in reading:
        raise TypeError(f"unexpected keyword argument {keyword!r} for {what} that is already read")


def class_name(data: Data, label: object) -> str:
    """The reader writes the labels 1.0 and +1 as 1."""
    name = word(label)
    plain = _core.plain_label(name)
    return plain if name not in data.classes and plain in data.classes else name


def positive_class(
    data: Data, positive: object, reading: dict[str, Any]
) -> tuple[str, list[str]]:
    """The class that stands against the others, and the notes so far."""
    if positive is not None:
        return class_name(data, positive), data.notes
    asked = words(reading.get("classes"))
    classes = [class_name(data, name) for name in asked] if asked else data.classes
    if len(classes) > 2:
        listed = ", ".join(map(_core.quote, classes[:6])) + (", ..." if len(classes) > 6 else "")
        raise InputError(
            f"there are {len(classes)} classes ({listed}): name one with --positive, or two with "
            "--classes"
        )
    sound = [name.lower() in ("1", "+1", "1.0", "+", "true", "yes", "positive") for name in classes]
    name = classes[-1] if not asked and sound[-1] and not sound[0] else classes[0]
    return name, [*data.notes, noted(f"took {_core.quote(name)} for the positive class")]


def _choice(keyword: str, value: object, choices: dict[str, str]) -> str | None:
    if value is None:
        return None
    name = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    if name in choices or name in choices.values():
        return choices.get(name, name)
    raise InputError(
        f"{option_name(keyword)}: {_core.quote(name)} is not one of {', '.join(choices)}"
    )


def _layout(
    table: Source, header: bool | None, ids: bool | None, separator: str | None, skip: int | None
) -> dict[str, object]:
    given = {
        "header": _choice("header", header, YES_OR_NO),
        "ids": _choice("ids", ids, YES_OR_NO),
        "separator": _choice("separator", separator, SEPARATORS),
        "skip": skip,
    }
    return table.layout | {name: value for name, value in given.items() if value is not None}
