"""Data sets, from files and from memory."""

import importlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal

from . import _core
from ._request import Ready
from ._running import Progress, run


class Data(Ready):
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
        self._core = _core.DataSet(*(state[key] for key in ("features", "points", "labels", "ids")))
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
    encoding: str | None = None,
    columns: str | Sequence[str | int] | None = None,
    drop: str | Sequence[str | int] | None = None,
    labels: Any = None,
    digits: int | None = None,
    as_is: bool = False,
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
        digits: Round each feature to this many significant digits.
        header, ids, separator, skip, encoding, columns, drop, labels, as_is: As in `read_matrix`.
    """
    answer = run("data", locals())
    return Data(answer.output.value(), answer.input_notes)
