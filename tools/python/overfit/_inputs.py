"""Error matrices and data sets, from files and from memory."""

import importlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal, TypeVar

from . import _core
from ._errors import InputError
from ._numbers import flag, option_name, word
from ._records import ROWS_SHOWN, Record, html_table
from ._running import Job, Progress, noted, warned, words
from ._tables import Source, Table, as_source, as_table, is_path, labelled_table, path_bytes

T = TypeVar("T")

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

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self.write(), "notes": self.notes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        job = Job(False, separator=",", header="yes")
        self._core = job.run_quietly(_core.read_matrix, b"a pickle", state["text"].encode())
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

    def __getstate__(self) -> dict[str, Any]:
        names = ("features", "points", "labels", "ids", "notes")
        return {name: getattr(self, name) for name in names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rows = [[*point, label] for point, label in zip(state["points"], state["labels"])]
        table = replace(as_table(rows), names=[*state["features"], "label"], index=state["ids"])
        file = table.source(with_index=True)
        job = Job(False, exact_labels=True)
        job.set(**file.layout)
        self._core = job.run_quietly(_core.read_data, file.name, file.content)
        self.notes = state["notes"]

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
            In a frame, `ids` is about the first column, and never about the index.
    """
    table = as_source(source, as_text=long is not None or predictions is not None)
    if isinstance(table, Table) and long is not None:
        table = replace(table.without_word_for_missing(), index=None)
    elif isinstance(table, Table):
        table = replace(table, holds_bits=predictions is None)
    options: dict[str, Any] = {
        "transpose": flag("transpose", transpose),
        "correct": flag("correct", correct),
        "long": words(long),
        "missing": _choice("missing", missing, {"drop": "drop", "error": "error"}),
        **_layout(table, header, ids, separator, skip),
    }
    columns = {"predictions": None if predictions is None else [word(predictions)]}
    core, notes = _read(_core.read_matrix, table, options, columns, progress)
    return Matrix(core, _told(notes))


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
        decimal: The mark in a file's numbers, or in a table's text: "point" or "comma".
        header, ids, separator, skip: As in `read_matrix`.
    """
    if y is None:
        table = as_source(source)
    elif label is None:
        table, label = labelled_table(source, y)
    else:
        raise InputError("give one of y and --label")
    mark = _choice("decimal", decimal, DECIMAL_MARKS)
    if isinstance(table, Table):
        table = replace(table, decimal=mark or ".")
        table = table.without_word_for_missing() if exact_labels else table
    options: dict[str, Any] = {
        "missing": _choice("missing", missing, {"drop": "drop"}),
        "exact_labels": flag("exact_labels", exact_labels),
        "decimal": mark,
        **_layout(table, header, ids, separator, skip),
    }
    columns = {"label": None if label is None else [word(label)], "features": words(features)}
    if columns["features"] == []:
        raise InputError("--features: the list is empty")
    core, notes = _read(_core.read_data, table, options, columns, progress)
    # After the text "1.234,5", the reader would take the float 1.234 for 1234.
    if isinstance(table, Table) and mark is None and "; decimal commas;" in notes[0]:
        if table.has_decimal_points():
            raise InputError(
                f"{table.title}: there is text with decimal commas among the numbers; give "
                "--decimal comma"
            )
    data = Data(core, _told(notes))
    names = words(classes)
    choice = Job(
        progress,
        classes=None if names is None else [class_name(data, name) for name in names],
        objects=objects,
        seed=seed,
        unbalanced=flag("unbalanced", unbalanced),
    )
    if names is None and objects is None and seed is None and not unbalanced:
        return data
    kept = choice.run(_core.kept_objects, data._core)
    note = noted(f"kept {kept.objects()} of the {data.objects} objects")
    return Data(kept, [*data.notes, note])


def _read(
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


def _told(notes: list[str]) -> list[str]:
    """A reader's first note says what it read, and each other one is a doubt."""
    return [noted(notes[0]), *map(warned, notes[1:])]


def is_saved_result(source: Any) -> bool:
    if not is_path(source) or not os.path.isfile(source) or not os.access(source, os.R_OK):
        return False
    with open(source, "rb") as file:
        return _core.starts_like_result(file.read(4096))


def as_matrix(source: Any, reading: dict[str, Any], progress: Progress) -> Matrix:
    if is_saved_result(source):
        refuse_reading(reading, "a result")
        return Matrix(_core.saved_matrix(path_bytes(source)))
    if isinstance(source, Record):
        source = getattr(source, "matrix", source)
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
    data: Data, positive: object, reading: dict[str, Any], kind: str
) -> tuple[str, list[str]]:
    """The class that stands against the others in a family of this kind, and the notes so far."""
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
    # The other families are the same for either class.
    is_guess = kind in ("threshold", "conjunction") and not asked and not any(sound)
    note = f"took {_core.quote(name)} for the positive class; --positive names another"
    return name, [*data.notes, warned(note) if is_guess else noted(note)]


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
    table: Source | Table,
    header: bool | None,
    ids: bool | None,
    separator: str | None,
    skip: int | None,
) -> dict[str, object]:
    given = {
        "header": _choice("header", header, YES_OR_NO),
        "ids": _choice("ids", ids, YES_OR_NO),
        "separator": _choice("separator", separator, SEPARATORS),
        "skip": skip,
    }
    if isinstance(table, Table):
        if separator is not None or skip:
            raise InputError(f"{table.title}: --separator and --skip are for a file")
        if table.names is not None and given["header"] == "no":
            raise InputError(f"{table.title}: has column names, so --header no does not apply")
    return {name: value for name, value in given.items() if value is not None}
