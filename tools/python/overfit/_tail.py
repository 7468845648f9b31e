"""One classifier: the hypergeometric law of its training errors."""

import copy
import functools
from fractions import Fraction
from typing import Any, Literal

from ._figures import Figure, by_name
from ._numbers import Number
from ._records import Record, result
from ._running import run

# Up to here a tail takes less time than starting a thread.
FEW_OBJECTS = 1000
PLAIN_TYPES = {int, Fraction, float, str, type(None)}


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
        event = {name: self[name] for name in ("objects", "train", "errors", "at", "side")}
        event["coverage"] = "0.99" if coverage is None else coverage
        return by_name(run("tail", event).output.value().figures())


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
    arguments = dict(locals())
    is_small = isinstance(objects, int) and objects <= FEW_OBJECTS
    if is_small and PLAIN_TYPES.issuperset(map(type, arguments.values())):
        return copy.copy(_remembered_tail(objects, train, errors, at, eps, side))
    return result(Tail, run("tail", dict(arguments, progress=False), here=is_small))


@functools.lru_cache(maxsize=2**14, typed=True)
def _remembered_tail(objects: int, train: int, errors: int, at: Any, eps: Any, side: str) -> Tail:
    """A conjecture asks for the same few thousand tails on every family of a search."""
    return result(Tail, run("tail", dict(locals(), progress=False), here=True))
