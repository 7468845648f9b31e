"""The error matrix of a family of classifiers on a data set.

Each function takes a Data, or the arguments of `read_data`, and these options:

    positive: The class that stands against all others. Needed if there are more than two.
    max_errors: Keep only the columns with at most this many errors. This changes results.
    max_classifiers: Refuse a family past this size.
    threads, progress: As in `analyze`.
"""

from collections.abc import Callable
from typing import Any

from . import _core
from ._data import as_data, positive_class
from ._matrix import Matrix
from ._numbers import flag
from ._running import Job

__all__ = ["Family", "conjunction", "linear", "stump", "threshold"]


class Family(Matrix):
    """A matrix that knows the classifier behind each column."""

    def __init__(self, core: _core.ErrorMatrix, notes: list[str], described: _core.Written) -> None:
        super().__init__(core, notes)
        self._describe: Callable[[], str] = lambda: described.write("csv")

    def describe(self) -> str:
        """CSV with each column's exact weights or conditions, as `--describe` writes it."""
        return self._describe()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"description": self.describe()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        description: str = state["description"]
        self._describe = lambda: description


def linear(data: Any, y: Any = None, *, intercept: bool = True, **options: Any) -> Family:
    """Every hyperplane that passes through no object. See `overfit.family` for the options."""
    return _build("linear", data, y, options, no_intercept=not flag("intercept", intercept))


def threshold(data: Any, y: Any = None, **options: Any) -> Family:
    """Positive above the cut, for every cut of one feature. See `overfit.family`."""
    return _build("threshold", data, y, options)


def stump(data: Any, y: Any = None, **options: Any) -> Family:
    """One cut on any feature, in either direction. See `overfit.family` for the options."""
    return _build("stump", data, y, options)


def conjunction(data: Any, y: Any = None, *, rank: int = 2, **options: Any) -> Family:
    """Positive where all of up to `rank` cuts hold. See `overfit.family` for the options."""
    return _build("conjunction", data, y, options, rank=rank)


def _build(kind: str, data: Any, y: Any, options: dict[str, Any], **own: object) -> Family:
    progress = options.pop("progress", None)
    asked = options.pop("positive", None)
    for name in ("max_errors", "max_classifiers", "threads"):
        own[name] = options.pop(name, None)
    job = Job(progress, **own)
    points = as_data(data, y, options, progress)
    positive, notes = positive_class(points, asked, options, kind)
    matrix, described = job.run(_core.family, kind, points._core, positive)
    return Family(matrix, notes, described)
