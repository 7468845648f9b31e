"""One classifier: the hypergeometric law of its training errors."""

import math
from fractions import Fraction
from typing import Literal

from . import _core
from ._errors import InputError
from ._figures import Figure, by_name
from ._numbers import Number, exact, whole
from ._records import Record
from ._running import Job

SIDES = {"lower": _core.lower_tail, "upper": _core.upper_tail, "point": _core.mass}

# Up to here a tail takes less time than starting a thread.
FEW_OBJECTS = 1000


class Tail(Record):
    """The result of `tail`."""

    objects: int
    train: int
    errors: int
    at: Fraction
    side: str
    probability: Fraction

    def figures(self, coverage: Number | None = None) -> dict[str, Figure]:
        """The law of s with this event marked, "mass", and the "band" in which s concentrates.

        The band holds at least `coverage` of the law at each m. Default: 0.99.
        """
        s = _whole_threshold(self.at, self.side, self.train)
        job = Job(
            marked_from={"lower": None, "upper": s + 1, "point": s}[self.side],
            marked_to=None if self.side == "upper" else s,
            coverage=coverage,
        )
        split = _core.Split(self.objects, self.train)
        return by_name(job.run(_core.tail_figures, split, self.errors))


def _whole_threshold(z: Fraction, side: str, train: int) -> int:
    """Past either end of 0..l all thresholds are alike, and s never equals a fraction."""
    return -1 if side == "point" and z.denominator != 1 else min(max(math.floor(z), -1), train + 1)


def tail(
    *,
    objects: int,
    train: int,
    errors: int,
    at: Number | None = None,
    eps: Number | None = None,
    side: Literal["lower", "upper", "point"] = "lower",
) -> Tail:
    """The exact law of s, the training errors of a classifier that has `errors` in all.

    >>> tail(objects=10, train=5, errors=4, eps=0.4).probability
    Fraction(11, 42)

    Args:
        at: The threshold z.
        eps: In its place: z = l (m - eps k) / L, so that s <= z means overfitting by eps.
        side: P[s <= z], P[s > z] or P[s = z].
    """
    objects, train = whole("objects", objects), whole("train", train)
    errors = whole("errors", errors)
    split = _core.Split(objects, train)
    if side not in SIDES:
        raise InputError(f"--side: {_core.quote(str(side))} is not one of {', '.join(SIDES)}")
    if (at is None) == (eps is None):
        raise InputError("give one of --at and --eps")
    asked = {} if eps is None else {"eps": exact("eps", eps)}
    z = train * (errors - asked["eps"] * (objects - train)) / objects if asked else exact("at", at)
    s = _whole_threshold(z, side, train)
    if objects <= FEW_OBJECTS:
        probability = SIDES[side](split, errors, s)
    else:
        probability = Job(False).run(lambda _: SIDES[side](split, errors, s))
    return Tail(
        objects=objects, train=train, errors=errors, **asked, at=z, side=side,
        probability=probability,
    )
