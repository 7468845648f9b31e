"""Structural risk minimisation, and L2 regularisation as Occam's razor."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from . import _core
from ._data import as_data, positive_class
from ._errors import InputError
from ._figures import Figure, by_name
from ._matrix import as_matrix
from ._numbers import Enclosure, Eps, Estimate, Number, flag, joined
from ._records import Record, Result, result
from ._running import Job, Progress, warned
from ._tables import is_path

COUNTING = (
    "engine",
    "samples",
    "seed",
    "confidence",
    "max_work",
    "max_memory",
    "threads",
    "checkpoint",
    "checkpoint_interval",
)


class Level(Record):
    """Pessimistic ERM within one level, and the probability that SRM picks that level."""

    level: int
    name: str
    classifiers: int
    capacity: int
    capacity_is_exact: bool
    train_error: Fraction | Estimate
    penalty: Enclosure
    ccv: Fraction | Estimate
    picked: Fraction | Estimate


class Selection(Result):
    """The result of `select`. Levels count from 1, and `ccv` is that of SRM itself."""

    _tables = ("levels",)
    _core: _core.Selection

    objects: int
    train: int
    eta: Fraction
    penalty: str
    partitions: int
    samples: int | None
    seed: int | None
    ccv: Fraction | Estimate
    most_picked_level: int
    best_level: int
    levels: list[Level]

    def figures(self) -> dict[str, Figure]:
        """The curves of `overfit select --figures`, by name."""
        return by_name(_core.selection_figures(self._core))


class Regularisation(Result):
    """The result of `gaussian`: `results` has a row for each sigma, `columns` the weights."""

    _tables = ("results", "columns")

    objects: int
    train: int
    classifiers: int
    radius: int
    dimension: int
    samples: int | None
    seed: int | None
    unpenalised_ccv: Fraction | Estimate | None
    notes: list[str]
    columns: list[Record]
    results: list[Record]


def select(
    data: Any = None,
    y: Any = None,
    *,
    family: Literal["linear", "conjunction"] = "linear",
    levels: int | None = None,
    matrices: Iterable[Any] | Mapping[str, Any] | None = None,
    penalty: Literal["capacity", "finite", "serfling"] | None = None,
    train: int | None = None,
    eta: Number | None = None,
    positive: object = None,
    intercept: bool = True,
    max_classifiers: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Selection:
    """Structural risk minimisation over nested families, beside the exact CCV of each.

    Args:
        data, y: A Data, or the arguments of `read_data`.
        family: Level h has the first h features, or the conjunctions of rank h.
        levels: How many. Default: one for each of `features`, or else up to 3.
        matrices: In place of data: nested error matrices, the smallest first. A dict names them.
        penalty: "capacity" (default) and "finite" need l = k.
        eta: The probability that the bound may fail. Default: 0.05.
        options: The engine, its limits and its threads, as in `analyze`; and the reader's options.
    """
    if (data is None) == (matrices is None):
        raise InputError("give DATA or --matrices")
    if matrices is not None and (y is not None or positive is not None or family != "linear"):
        raise InputError("y, --positive and --family cannot go with --matrices")
    if family not in ("linear", "conjunction"):
        raise InputError(f"--family: {_core.quote(str(family))} is not one of linear, conjunction")
    job = _counting_job(
        options,
        progress,
        family=family,
        levels=levels,
        penalty=penalty,
        train=train,
        eta=eta,
        no_intercept=not flag("intercept", intercept),
        max_classifiers=max_classifiers,
    )
    if matrices is not None:
        named = [(name, as_matrix(one, options, progress)._core) for name, one in _named(matrices)]
        core = job.run(_core.select_from_matrices, named)
    else:
        points = as_data(data, y, options, progress)
        if levels is None:
            were_named = options.get("features") is not None
            job.set(levels=_usual_levels(family, len(points.features), were_named))
        label = positive_class(points, positive, options, family)[0]
        core = job.run(_core.select_from_data, points._core, label)
    selection = result(Selection, core.written())
    selection._core = core
    return selection


def gaussian(
    data: Any,
    y: Any = None,
    *,
    sigma: Eps,
    radius: int | None = None,
    eta: Number | None = None,
    positive: object = None,
    intercept: bool = True,
    progress: Progress = None,
    **options: Any,
) -> Regularisation:
    """Penalised ERM under a Gaussian prior on linear classifiers with whole weights.

    Args:
        sigma: The prior's widths, in steps of the grid.
        radius: The weights run from -radius to radius. Default: 20.
        data, y, eta, options: As in `select`.
    """
    job = _counting_job(
        options,
        progress,
        sigma=joined(sigma),
        radius=radius,
        eta=eta,
        no_intercept=not flag("intercept", intercept),
    )
    points = as_data(data, y, options, progress)
    label = positive_class(points, positive, options, "linear")[0]
    return result(Regularisation, job.run(_core.gaussian, points._core, label))


def _counting_job(options: dict[str, Any], progress: Progress, **own: object) -> Job:
    """Takes the options of the count, and leaves the reader's. One seed serves both."""
    counting = {name: options.pop(name, None) for name in COUNTING}
    if options.get("objects") is not None:
        options["seed"] = counting["seed"]
        if counting["engine"] != "sample":
            counting["seed"] = None
    return Job(progress, **own, **counting)


def _named(matrices: Iterable[Any] | Mapping[str, Any]) -> list[tuple[str, Any]]:
    if isinstance(matrices, str):
        matrices = matrices.split(",")
    if isinstance(matrices, Mapping):
        return [(str(name), matrix) for name, matrix in matrices.items()]
    return [
        (os.fsdecode(matrix) if is_path(matrix) else f"A{number}", matrix)
        for number, matrix in enumerate(matrices, 1)
    ]


def _usual_levels(family: str, features: int, features_were_named: bool) -> int:
    if family == "conjunction":
        return min(3, 2 * features)
    if features_were_named or features <= 3:
        return features
    warned(f"took the first 3 of {features} features; --levels takes more")
    return 3
