"""Exact numbers, enclosures and estimates, on their way in and out."""

import math
import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias, cast

from . import _core
from ._errors import warn

Number: TypeAlias = int | float | str | Fraction | Decimal
Eps: TypeAlias = Number | Iterable[Number]

# Python refuses to print an int of over 4,300 digits, which is a little over this many bits.
PRINTABLE_BITS = 14_000


@dataclass(frozen=True)
class Enclosure:
    """An interval that certainly holds a real number. `decimal` is its middle, to 20 digits."""

    lower: Decimal
    upper: Decimal
    decimal: Decimal

    def __float__(self) -> float:
        return float(self.decimal)

    def __str__(self) -> str:
        if self.upper - self.lower <= abs(self.decimal).scaleb(-17):
            return f"{self.decimal:g}"
        lower = Context(12, ROUND_FLOOR, MIN_EMIN, MAX_EMAX).plus(self.lower)
        return f"{lower:g} to {Context(12, ROUND_CEILING, MIN_EMIN, MAX_EMAX).plus(self.upper):g}"


@dataclass(frozen=True)
class Estimate:
    """A sampled value. [lower, upper] holds the truth with probability at least `confidence`."""

    lower: Decimal
    upper: Decimal
    decimal: Decimal
    confidence: Fraction

    def __float__(self) -> float:
        return float(self.decimal)

    def __str__(self) -> str:
        return f"~{self.decimal:.4g}"


Quantity: TypeAlias = Fraction | Enclosure | Estimate | None


class LongInt(int):
    """An int that prints at any length."""

    def __repr__(self) -> str:
        return _core.to_digits(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class LongFraction(Fraction):
    """A Fraction that prints at any length."""

    def __repr__(self) -> str:
        return f"Fraction({_core.to_digits(self.numerator)}, {_core.to_digits(self.denominator)})"

    def __str__(self) -> str:
        return word(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Fraction, (self.numerator, self.denominator)


@numbers.Rational.register
@dataclass
class _Coprime:
    """Fraction copies the parts of a Rational as they are, which spares a quadratic gcd."""

    numerator: int
    denominator: int


def printable(number: int) -> int:
    return number if number.bit_length() <= PRINTABLE_BITS else LongInt(number)


def reduced(numerator: int, denominator: int) -> Fraction:
    """The fraction of two coprime numbers."""
    if max(numerator.bit_length(), denominator.bit_length()) <= PRINTABLE_BITS:
        return Fraction(numerator, denominator)
    return LongFraction(cast(Fraction, _Coprime(numerator, denominator)))


def enclosure(lower: str, upper: str, decimal: str) -> Enclosure:
    return Enclosure(Decimal(lower), Decimal(upper), Decimal(decimal))


def quantity_from_json(value: dict[str, str]) -> Quantity:
    if value["kind"] == "exact":
        numerator, _, denominator = value["value"].partition("/")
        return reduced(_core.from_digits(numerator), _core.from_digits(denominator or "1"))
    ends = enclosure(value["lower"], value["upper"], value["decimal"])
    if value["kind"] == "enclosure":
        return ends
    return Estimate(ends.lower, ends.upper, ends.decimal, _core.parse_rational(value["confidence"]))


def word(value: Any) -> str:
    """A value as the user would type it. A float, NumPy's too, is its shortest decimal."""
    if isinstance(value, float):
        return float.__repr__(value)  # NumPy's print options can shorten its str.
    if isinstance(value, bool) or not isinstance(value, numbers.Rational):
        return str(value)
    numerator = _core.to_digits(int(value.numerator))
    if value.denominator == 1:
        return numerator
    return f"{numerator}/{_core.to_digits(int(value.denominator))}"


def _shows_rounding(value: Any) -> bool:
    if not isinstance(value, numbers.Real) or isinstance(value, numbers.Rational):
        return False
    trusted = {2: 3, 4: 6}.get(getattr(value, "itemsize", 8), 14)
    digits = word(value).partition("e")[0].replace(".", "").strip("-0")
    return math.isfinite(value) and len(digits) > trusted


def typed(*values: Any) -> list[str]:
    """The words for arguments, with one warning if a float among them was computed."""
    # R is a step function of eps, so 0.30000000000000004 can be a whole step from 0.3.
    for value in filter(_shows_rounding, values):
        advice = "round it, or give a Fraction, if that is not what you mean"
        warn(f"{word(value)} is read digit for digit: {advice}")
        break
    return [word(value) for value in values]


def scalars(values: Any) -> list[Any]:
    """The items of a sequence. A Series would widen a float32, and so change its decimal."""
    dtype = getattr(values, "dtype", None)
    if hasattr(values, "iloc") and dtype is not None:
        values = values.to_numpy() if type(dtype).__module__.startswith("numpy") else values.array
    if hasattr(values, "categories"):
        kinds = scalars(values.categories.array)
        return [None if code < 0 else kinds[code] for code in values.codes.tolist()]
    if getattr(dtype, "kind", "O") in "biu" or str(dtype) == "float64":
        return list(values.tolist())
    return list(values)


def joined(values: Any) -> str:
    """One number or several, as a list with commas."""
    is_list = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    return ",".join(typed(*(scalars(values) if is_list else [values])))


def brief(value: object) -> str:
    """For a person: a short fraction in full, and a long number to six digits."""
    if isinstance(value, (int, Fraction)) and not isinstance(value, bool):
        is_short = max(abs(value.numerator), value.denominator) < 10**16
        return str(value) if is_short else _core.to_decimal(Fraction(value), 6)
    if isinstance(value, Enclosure):
        return f"{value.decimal:.6g}"
    if isinstance(value, Estimate):
        return f"{value} ({value.lower:.4g} to {value.upper:.4g})"
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value[:12]))}{', ...' if len(value) > 12 else ''}]"
    return "-" if value is None else str(value)
