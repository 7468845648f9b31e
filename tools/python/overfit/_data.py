"""Data sets, from files and from memory."""

import importlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal

from . import _core
from ._errors import InputError
from ._numbers import flag, word
from ._reading import chosen, layout_options, read_table, refuse_reading, told
from ._running import Job, Progress, noted, warned, words
from ._tables import Table, as_source, as_table, labelled_table

DECIMAL_MARKS = {"point": ".", "comma": ","}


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
    mark = chosen("decimal", decimal, DECIMAL_MARKS)
    if isinstance(table, Table):
        table = replace(table, decimal=mark or ".")
        table = table.without_word_for_missing() if exact_labels else table
    options: dict[str, Any] = {
        "missing": chosen("missing", missing, {"drop": "drop"}),
        "exact_labels": flag("exact_labels", exact_labels),
        "decimal": mark,
        **layout_options(table, header, ids, separator, skip),
    }
    columns = {"label": None if label is None else [word(label)], "features": words(features)}
    if columns["features"] == []:
        raise InputError("--features: the list is empty")
    core, notes = read_table(_core.read_data, table, options, columns, progress)
    # After the text "1.234,5", the reader would take the float 1.234 for 1234.
    if isinstance(table, Table) and mark is None and "; decimal commas;" in notes[0]:
        if table.has_decimal_points():
            raise InputError(
                f"{table.title}: there is text with decimal commas among the numbers; give "
                "--decimal comma"
            )
    data = Data(core, told(notes))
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


def as_data(source: Any, y: Any, reading: dict[str, Any], progress: Progress) -> Data:
    if not isinstance(source, Data):
        return read_data(source, y, progress=progress, **reading)
    refuse_reading(reading if y is None else {"y": y}, "a data set")
    return source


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
