"""Model families: sets of columns so regular that their probability of overfitting has a formula.

A model has a name from `kinds()`, a number of objects, and whole parameters as keywords.
"""

from fractions import Fraction
from typing import Literal

from . import _core
from ._analysis import Chosen
from ._matrix import Matrix
from ._numbers import Eps, Number, joined, whole
from ._records import Record, Result, result
from ._running import Job, Progress

__all__ = ["ClosedForm", "closed_form", "kinds", "matrix"]


class ClosedForm(Result):
    """The result of `closed_form`, under the names that an Analysis uses.

    Past 2^53, `classifiers` is None, and only `classifiers_in_full` holds D.
    """

    _tables = ("curve", "chosen")

    model: str
    parameters: Record
    objects: int
    train: int
    classifiers: int | None
    classifiers_in_full: int
    rule: str
    partitions: int
    curve: list[Record]
    ccv: Fraction | None
    mean_overfitting: Fraction | None
    chosen: list[Chosen]


def kinds() -> list[Record]:
    """Each model's `name`, `summary` and `parameters`, with an `example` for 20 objects."""
    return [
        Record(name=name, summary=summary, parameters=parameters, example=example)
        for name, summary, parameters, example in _core.model_kinds()
    ]


def matrix(
    name: str,
    *,
    objects: int,
    max_classifiers: int | None = None,
    progress: Progress = None,
    **parameters: int,
) -> Matrix:
    """The error matrix of a model. It is refused past `max_classifiers` columns."""
    job = Job(progress, objects=objects, max_classifiers=max_classifiers)
    return Matrix(job.run(_core.model_matrix, name, _checked(parameters)))


def closed_form(
    name: str,
    *,
    objects: int,
    train: int | None = None,
    eps: Eps | None = None,
    rule: str | None = None,
    only: Literal["overfitting"] | None = None,
    max_work: Number | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **parameters: int,
) -> ClosedForm:
    """A model's exact results by formula, without its matrix. The options are as in `analyze`."""
    job = Job(
        progress,
        objects=objects,
        train=train,
        eps=joined(eps),
        rule=rule,
        only=only,
        max_work=max_work,
        threads=threads,
    )
    return result(ClosedForm, job.run(_core.closed_form, name, _checked(parameters)))


def _checked(parameters: dict[str, int]) -> dict[str, int]:
    return {name.replace("_", "-"): whole(name, value) for name, value in parameters.items()}
