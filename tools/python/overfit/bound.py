"""The classical bounds, and the sample sizes that they need.

A penalty bounds the overfitting of all classifiers at once, with probability at least 1 - eta. Give
`train` for the penalty at that size, or `eps` for the least size with a penalty of at most eps.
Each result has the keys of `overfit bound NAME --format json`.

>>> round(float(finite(train=1000, count=92, eta=0.05).penalty), 3)
0.089
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from . import _core
from ._errors import InputError
from ._numbers import Number, brief, exact, flag, printable, whole, word
from ._records import Record
from ._running import Job, Progress, noted

__all__ = ["capacity", "finite", "iid", "inversion", "occam", "sauer", "serfling"]


def finite(
    *, count: int, eta: Number, train: int | None = None, eps: Number | None = None
) -> Record:
    """The VC `penalty` for `count` distinct classifiers and l = k."""
    count, level = _count(count), exact("eta", eta)
    size = _size(train, eps, lambda most: _core.finite_train_size(most, count, level))
    penalty = _core.finite_penalty(size["train"], count, level)
    return Record(count=count, eta=level, **size, penalty=penalty)


def capacity(
    *, capacity: int, eta: Number, train: int | None = None, eps: Number | None = None
) -> Record:
    """The VC `penalty` for a capacity h and l = k."""
    h, level = whole("capacity", capacity), exact("eta", eta)
    size = _size(train, eps, lambda most: _core.capacity_train_size(most, h, level))
    penalty = _core.capacity_penalty(size["train"], h, level)
    return Record(capacity=h, eta=level, **size, penalty=penalty)


def sauer(*, objects: int, capacity: int | None = None, count: int | None = None) -> Record:
    """The most error vectors at a capacity, `sauer`, and its `factorial` and `exponential` bounds.

    With `count`, the capacity is the least that allows that many.
    """
    if (capacity is None) == (count is None):
        raise InputError(
            "give one of --capacity, for the bound, and --count, for the least capacity"
        )
    objects = whole("objects", objects)
    asked = {} if count is None else {"count": _count(count)}
    h = _core.least_capacity(objects, asked["count"]) if asked else whole("capacity", capacity)

    def where_it_applies(bound: Callable[[int, int], object]) -> object:
        try:
            return bound(objects, h)
        except InputError as condition:
            noted(str(condition))
            return None

    return Record(
        objects=objects,
        **asked,
        capacity=h,
        sauer=printable(_core.sauer_sum(objects, h)),
        factorial=where_it_applies(_core.sauer_factorial),
        exponential=where_it_applies(_core.sauer_exponential),
    )


def serfling(
    *,
    train: int | None = None,
    eps: Number | None = None,
    eta: Number | None = None,
    control: int | None = None,
    count: int = 1,
) -> Record:
    """For any l and k. Two of `train`, `eps` and `eta` give the third.

    Without `eta`, the fields `serfling` and `hoeffding` bound the probability of overfitting.
    """
    count = _count(count)
    if sum(value is not None for value in (train, eps, eta)) != 2:
        raise InputError("give two of --train, --eps and --eta, to get the third")
    k = None if control is None else whole("control", control)
    if eta is None:
        if count < 1:
            raise InputError(f"the number of classifiers is {count}; it must be at least 1")
        train, gap = whole("train", train), exact("eps", eps)
        k = train if k is None else k
        tight, loose = _core.serfling_and_hoeffding(_core.split_with_control(train, k), count, gap)
        return Record(count=count, train=train, control=k, eps=gap, serfling=tight, hoeffding=loose)
    level = exact("eta", eta)
    size = _size(train, eps, lambda most: _core.serfling_train_size(most, count, level, k))
    k = size["train"] if k is None else k
    penalty = _core.serfling_penalty(_core.split_with_control(size["train"], k), count, level)
    return Record(count=count, eta=level, **size, control=k, penalty=penalty)


def occam(
    *,
    prior: Number,
    eta: Number,
    train: int | None = None,
    eps: Number | None = None,
    control: int | None = None,
    train_errors: int | None = None,
    train_error_rate: Number | None = None,
    progress: Progress = None,
) -> Record:
    """Occam's razor for a classifier of mass `prior`: the `penalty`, for l = k.

    Given the training errors or their rate, it is also exact for any l and k: `control_errors` is
    the most errors in control, and `exact_penalty` the overfitting that they make.
    """
    mass, level = exact("prior", prior), exact("eta", eta)
    is_exact = train_errors is not None or train_error_rate is not None

    def least_size(most: Fraction) -> int:
        if not is_exact:
            return _core.occam_train_size(most, mass, level)
        rate = _rate_for_size(train_errors, train_error_rate)
        job = Job(progress, control=control)
        return job.run(_core.exact_occam_train_size, most, rate, mass, level)

    size = _size(train, eps, least_size)
    train = int(size["train"])
    k = train if control is None else whole("control", control)
    if not is_exact and k != train:
        raise InputError(
            f"without --train-errors, Occam's bound needs l = k, but the training size is {train} "
            f"and the control size {k}"
        )
    fields: dict[str, object] = {"prior": mass, "eta": level, **size}
    if is_exact:
        split = _core.split_with_control(train, k)
        seen = _train_errors(train, train_errors, train_error_rate)
        most = _core.occam_control_errors(split, seen, mass, level)
        fields |= {"control": k, "train_errors": seen, "control_errors": most}
        fields["exact_penalty"] = split.overfitting(seen + most, seen)
    return Record(**fields, penalty=_core.occam_penalty(train, mass, level) if k == train else None)


def iid(
    *,
    capacity: int,
    eta: Number,
    train: int | None = None,
    eps: Number | None = None,
    excess_risk: bool = False,
) -> Record:
    """For independent objects: the `penalty` on the true risk, and the `excess_risk` of ERM.

    With `excess_risk`, that is what `eps` limits.
    """
    h, level = whole("capacity", capacity), exact("eta", eta)
    if flag("excess_risk", excess_risk) and eps is None:
        raise InputError("--excess-risk says what --eps limits, so it needs --eps")

    def least_size(most: Fraction) -> int:
        return _core.iid_train_size(most / 2 if excess_risk and most > 0 else most, h, level)

    size = _size(train, eps, least_size)
    return Record(
        capacity=h,
        eta=level,
        **size,
        penalty=_core.iid_penalty(size["train"], h, level),
        excess_risk=_core.iid_excess_risk(size["train"], h, level),
    )


def inversion(
    *,
    capacity: int,
    eta: Number,
    train: int | None = None,
    eps: Number | None = None,
    train_errors: int | None = None,
    train_error_rate: Number | None = None,
    ghost: int | None = None,
    progress: Progress = None,
) -> Record:
    """For independent objects: the true `risk`, by hypergeometric tail inversion.

    `ghost` is the size of the ghost sample; by default, the best up to 15 times `train`.
    """
    h, level = whole("capacity", capacity), exact("eta", eta)
    job = Job(progress, ghost=ghost)

    def least_size(most: Fraction) -> int:
        if train_error_rate is None:
            raise InputError("--eps needs --train-error-rate")
        rate = _rate_for_size(train_errors, train_error_rate)
        return job.run(_core.tail_inversion_train_size, most, rate, h, level)

    size = _size(train, eps, least_size)
    seen = _train_errors(size["train"], train_errors, train_error_rate)
    ghost, marked, risk = job.run(_core.tail_inversion, size["train"], seen, h, level)
    return Record(
        capacity=h, eta=level, **size, train_errors=seen, ghost=ghost, marked=marked, risk=risk,
        penalty=risk - Fraction(seen, size["train"]),
    )


def _count(count: object) -> int:
    number = exact("count", count)
    if number.denominator != 1:
        raise InputError(f"--count: {_core.quote(word(count))} is not a whole number")
    return printable(number.numerator)


def _size(
    train: int | None, eps: Number | None, least_size: Callable[[Fraction], int]
) -> dict[str, Any]:
    if (train is None) == (eps is None):
        raise InputError(
            "give one of --train, for the bound, and --eps, for the size that it needs"
        )
    if eps is None:
        return {"train": whole("train", train)}
    most = exact("eps", eps)
    return {"eps": most, "train": least_size(most)}


def _rate_for_size(errors: int | None, rate: Number | None) -> Fraction:
    if errors is not None:
        raise InputError("--train-errors needs --train; with --eps give --train-error-rate")
    return exact("train_error_rate", rate)


def _train_errors(train: int, errors: int | None, rate: Number | None) -> int:
    if (errors is None) == (rate is None):
        raise InputError("give one of --train-errors and --train-error-rate")
    if rate is None:
        return whole("train_errors", errors)
    share = exact("train_error_rate", rate)
    if not 0 <= share <= 1:
        raise InputError(f"the training error rate is {brief(share)}; it must be from 0 to 1")
    return math.floor(share * train)
