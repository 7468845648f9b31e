"""The results of learning on a small matrix, as functions of l and k."""

from fractions import Fraction
from typing import Any, Literal

from ._errors import InputError
from ._numbers import Number
from ._records import Record, Result, result
from ._running import Progress, run


class FormulaValues(Record):
    """The fields of `Formulas` at one l and k, with a Fraction for each formula."""

    _tables = ("chosen", "outcomes")

    train: int
    control: int
    ccv: Fraction
    mean_overfitting: Fraction
    chosen: list[Record]
    outcomes: list[Record]


class Formulas(Result):
    """The result of `formula`. Each formula is a string in l and k that `sympy.sympify` reads.

    They hold for l, k >= 1 with l + k >= `least_objects`. In `chosen` and `outcomes` the formula is
    the field `probability`.
    """

    _tables = ("chosen", "outcomes")

    classifiers: int
    rule: str
    least_objects: int
    ccv: str
    mean_overfitting: str
    chosen: list[Record]
    outcomes: list[Record]

    def evaluate(self, *, train: int, control: int) -> FormulaValues:
        """The exact values at l = `train` and k = `control`."""
        for name, size in (("train", train), ("control", control)):
            if not hasattr(size, "__index__") or isinstance(size, bool):
                raise InputError(f"{name}=: {size!r} is not a whole number")
        values = iter(self._output.value().values(int(train), int(control)))
        return FormulaValues(
            train=train,
            control=control,
            ccv=next(values),
            mean_overfitting=next(values),
            chosen=[Record(**dict(row, probability=next(values))) for row in self.chosen],
            outcomes=[Record(**dict(row, probability=next(values))) for row in self.outcomes],
        )


def formula(
    matrix: Any = None,
    *,
    rule: Literal["pessimistic", "optimistic", "first", "random"] | None = None,
    max_work: Number | None = None,
    max_memory: Number | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Formulas:
    """CCV, E delta, q(a) and the law of the outcomes, as reduced fractions of polynomials.

    They are for the objects on which some column errs, at most 64, among any number of others on
    which none does. The arguments are as in `analyze`.

    >>> formulas = formula([[1], [1], [1]])
    >>> formulas.ccv, formulas.evaluate(train=400, control=600).ccv
    ('3/(l + k)', Fraction(3, 1000))
    """
    return result(Formulas, run("formula", locals()))
