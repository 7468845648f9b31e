"""Exact numbers, enclosures and estimates, on their way in and out."""

import importlib
import math
import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias, cast

from . import _core

Number: TypeAlias = int | float | str | Fraction | Decimal
Eps: TypeAlias = Number | Iterable[Number]

# Python refuses to print an int of over 4,300 digits, which is a little over this many bits.
PRINTABLE_BITS = 14_000

# By its bytes: a float that shows more digits was computed, and not typed.
TRUSTED_DIGITS = {2: 3, 4: 6, 8: 14}

# NumPy's names for the types of Arrow and of polars.
NARROW_FLOATS = dict(halffloat="float16", float="float32", Float16="float16", Float32="float32")


@dataclass(frozen=True)
class _Interval:
    lower: Decimal
    upper: Decimal
    decimal: Decimal | None

    def __float__(self) -> float:
        return math.nan if self.decimal is None else float(self.decimal)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(vars(self).values())

    def _ends(self, digits: int) -> str:
        lower = Context(digits, ROUND_FLOOR, MIN_EMIN, MAX_EMAX).plus(self.lower)
        upper = Context(digits, ROUND_CEILING, MIN_EMIN, MAX_EMAX).plus(self.upper)
        return f"{lower:g} to {upper:g}"


@dataclass(frozen=True)
class Enclosure(_Interval):
    """An interval from `lower` to `upper` that certainly holds a real number.

    `decimal` and `float()` give its middle. If its ends differ by more than 1%, no one number
    stands for it: `decimal` is None, and `float()` is NaN. For a guarantee they give the upper end.
    """

    def __str__(self) -> str:
        return self._text(17, 12)

    def _text(self, digits: int, end_digits: int) -> str:
        """One number, if the ends agree to so many digits."""
        rounded = Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX).plus
        if self.decimal is None or rounded(self.lower) != rounded(self.upper):
            return self._ends(end_digits)
        return f"{rounded(self.decimal):g}"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only pickles of version 1 come here. They hold the middle even of a wide enclosure."""
        ends = state["lower"], state["upper"]
        # Scaled first, since a fraction could not hold every exponent.
        size = max(end.copy_abs() for end in ends) or Decimal(1)
        is_wide = _core.is_wide(*(Fraction(Context(Emin=-99).divide(end, size)) for end in ends))
        vars(self).update(state, decimal=None if is_wide else state["decimal"])


@dataclass(frozen=True)
class Estimate(_Interval):
    """A sampled value. [lower, upper] holds the truth with probability at least `confidence`.

    `decimal` and `float()` give the sample's own value. If that is known to be wrong, since it lies
    outside the interval, they give None and NaN.
    """

    confidence: Fraction

    def __str__(self) -> str:
        value = "" if self.decimal is None else f"{self.decimal:.4g} "
        return f"~{value}({self._ends(4)})"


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


def enclosure(lower: str, upper: str, decimal: str | None) -> Enclosure:
    return Enclosure(Decimal(lower), Decimal(upper), None if decimal is None else Decimal(decimal))


def quantity_from_json(value: dict[str, str]) -> Quantity:
    if value["kind"] == "exact":
        numerator, _, denominator = value["value"].partition("/")
        return reduced(_core.from_digits(numerator), _core.from_digits(denominator or "1"))
    ends = enclosure(value["lower"], value["upper"], value["decimal"])
    if value["kind"] == "enclosure":
        return ends
    return Estimate(ends.lower, ends.upper, ends.decimal, _core.parse_rational(value["confidence"]))


def is_rational(value: object) -> bool:
    """NumPy counts a span of time among the integers."""
    return isinstance(value, numbers.Rational) and type(value).__name__ != "timedelta64"


def word(value: Any) -> str:
    """A value as the user would type it. A float, NumPy's too, is its shortest decimal."""
    if isinstance(value, float):
        return float.__repr__(value)  # NumPy's print options can shorten its str.
    if isinstance(value, (bytes, bytearray)):
        return value.decode("utf-8", "surrogateescape")
    if isinstance(value, bool) or not is_rational(value):
        return str(value)
    numerator = _core.to_digits(int(value.numerator))
    if value.denominator == 1:
        return numerator
    return f"{numerator}/{_core.to_digits(int(value.denominator))}"


def as_meant(value: Any) -> Any:
    """The plain fraction that a computed float has missed by rounding, or else the value itself.

    R is a step function of eps, so 0.1 + 0.2, read digit for digit, can be a whole step from 0.3.
    """
    if not isinstance(value, numbers.Real) or isinstance(value, numbers.Rational):
        return value
    trusted = TRUSTED_DIGITS.get(getattr(value, "itemsize", 8), TRUSTED_DIGITS[8])
    digits = word(value).partition("e")[0].replace(".", "").strip("-0")
    if not math.isfinite(value) or len(digits) <= trusted:
        return value
    exact = Fraction(float(value))
    # Fractions with such denominators lie a hundred times as far apart as the rounding reaches.
    plain = exact.limit_denominator(10 ** (trusted // 2 - 1))
    is_near = abs(plain - exact) * 10**trusted <= max(Fraction(1), abs(exact))
    return plain if is_near and plain != 0 else value


def typed(value: Any) -> str:
    """The word for an argument."""
    return word(as_meant(value))


def is_from(value: object, package: str) -> bool:
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)


def unwrapped(values: Any) -> Any:
    """The Arrow array inside a column of pandas, or else the values themselves."""
    if hasattr(getattr(values, "dtype", None), "pyarrow_dtype"):
        return getattr(values, "array", values).__arrow_array__()
    return values


def scalars(values: Any) -> list[Any]:
    """The items of a sequence, with each float in its own width: a wider one has other digits."""
    values = unwrapped(values)
    dtype = getattr(values, "dtype", None)
    if is_from(values, "pyarrow") and hasattr(values, "type"):
        items = [values.as_py()] if hasattr(values, "as_py") else values.to_pylist()
        return _narrowed(items, getattr(values.type, "value_type", values.type))
    if is_from(values, "polars") and dtype is not None:
        return _narrowed(values.to_list(), dtype)
    if hasattr(values, "iloc") and dtype is not None:
        values = values.to_numpy() if type(dtype).__module__.startswith("numpy") else values.array
    if hasattr(values, "categories"):
        kinds = scalars(values.categories.array)
        return [None if code < 0 else kinds[code] for code in values.codes.tolist()]
    if getattr(dtype, "kind", "O") in "biu" or str(dtype) == "float64":
        return list(values.tolist())
    return list(values)


def _narrowed(items: list[Any], dtype: object) -> list[Any]:
    """Arrow and polars give every float as one of 64 bits."""
    if str(dtype) not in NARROW_FLOATS:
        return items
    narrow = getattr(importlib.import_module("numpy"), NARROW_FLOATS[str(dtype)])
    return [narrow(item) if isinstance(item, float) else item for item in items]


def joined(values: Any) -> str:
    """One number or several, as a list with commas."""
    is_list = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    return ",".join(map(typed, scalars(values) if is_list else [values]))


def brief(value: object) -> str:
    """For a person: a short fraction in full, and a long number to six digits."""
    if isinstance(value, (int, Fraction)) and not isinstance(value, bool):
        is_short = max(abs(value.numerator), value.denominator) < 10**16
        return str(value) if is_short else _core.to_decimal(Fraction(value), 6)
    if isinstance(value, Enclosure):
        return value._text(6, 6)
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value[:12]))}{', ...' if len(value) > 12 else ''}]"
    return "-" if value is None else str(value)
