"""The family of few columns that overfits most."""

from fractions import Fraction

from . import _core
from ._matrix import Matrix
from ._numbers import Number
from ._records import Result, result
from ._running import Progress, run
from ._tables import Path


class Extremal(Result):
    """The result of `extremal`. `value` is the witness's R: unless `exact`, only a lower bound.

    `columns` is the witness, with a digit for each object, and no family passes `at_most`.
    """

    objects: int
    train: int
    classifiers: int
    eps: Fraction
    value: Fraction
    status: str
    at_most: Fraction
    exact: bool
    columns: list[str]

    @property
    def matrix(self) -> Matrix:
        """The witness, for `analyze` and the like."""
        return Matrix(_core.ErrorMatrix.from_columns(self.columns))


def extremal(
    *,
    objects: int,
    classifiers: int,
    eps: Number,
    train: Number | None = None,
    max_work: Number | None = None,
    local_search: bool = False,
    seed: int | None = None,
    witness: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Extremal:
    """The largest pessimistic R of any family of at most `classifiers` columns, with a witness.

    >>> extremal(objects=8, classifiers=3, train=4, eps=0.5).value
    Fraction(47, 70)

    Args:
        max_work: Refuse a full search estimated at more time of one core. Default: "1000s".
        local_search, seed: Do not refuse, but climb for up to 10 s of one core, and give the best
            family found as a lower bound.
        witness: Write the family to this file too.
        force: Replace that file even if overfit did not write it.
    """
    return result(Extremal, run("extremal", locals()))
