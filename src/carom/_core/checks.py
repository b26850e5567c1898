"""Turns what users pass into plain numbers, or raises an error that names the argument and the value."""

import contextlib
import itertools
import math
import numbers
import reprlib
from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom.vec import Vec2

# The kernel takes fourth powers of lengths, and these keep them within a double's range.
LARGEST = 1e50
SMALLEST = 1e-50
_LIMITS = f" (sizes are limited to {SMALLEST} to {LARGEST})"

# docs/limits.md states these. Reading more would take minutes, or all of the memory.
MOST_ITEMS = 20_000_000
MOST_YIELDED = 5_000_000
MOST_POINTS = 2_000_000
MOST_ROWS = 500_000_000

Floats = NDArray[np.float64]
Booleans = NDArray[np.bool_]
Rect = tuple[float, float, float, float]


def shown(value: object) -> str:
    """A value as an error message quotes it."""
    if isinstance(value, np.generic | np.ndarray) and value.size < 99:
        value = value.tolist()
    return reprlib.repr(value)


def is_number(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.shape == () and value.dtype.kind in "iuf"
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


@dataclass(frozen=True, slots=True)
class Range:
    """A check of one number. Call it with the argument's name and value."""

    wanted: str
    low: float = -LARGEST
    high: float = LARGEST
    whole: bool = False

    def __call__(self, name: str, value: Any) -> float:
        if type(value) is float and self.low <= value <= self.high and not self.whole:
            return value
        if type(value) is not float and type(value) is not int and not is_number(value):
            raise TypeError(f"{name} must be {self.wanted}, got {shown(value)}")
        number = float(value) if isinstance(value, float | np.floating) or abs(value) < 1e300 else math.nan
        if not self.low <= number <= self.high or (self.whole and number % 1):
            too_far = LARGEST < abs(number) < math.inf or 0 < number < SMALLEST
            limits = _LIMITS if too_far else ""
            raise ValueError(f"{name} must be {self.wanted}, got {shown(value)}{limits}")
        return number

    def allows(self, numbers: Floats) -> Booleans:
        """Which numbers of an array are in the range."""
        is_within = (self.low <= numbers) & (numbers <= self.high)
        if not self.whole:
            return is_within
        # Rounding a signalling NaN would print a warning.
        return is_within & np.equal(numbers, np.floor(np.where(is_within, numbers, 0)))


finite = Range("a finite number")
positive = Range("a positive number", SMALLEST)
positive_or_inf = Range("a positive number or inf", SMALLEST, math.inf)
not_negative = Range("a finite number, 0 or more", 0)
not_negative_or_inf = Range("a number, 0 or more", 0, math.inf)
fraction = Range("a number from 0 to 1", 0, 1)
count = Range("a whole number, 1 or more", 1, whole=True)
whole = Range("a whole number", whole=True)
tally = Range("a whole number, 0 or more", 0, whole=True)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_) and not (type(value) is int and value in (0, 1)):
        raise TypeError(f"{name} must be True or False, got {shown(value)}")
    return bool(value)


def seed(value: Any) -> int | None:
    if value is not None and not isinstance(value, numbers.Integral):
        raise TypeError(f"seed must be an int or None, got {shown(value)}")
    return None if value is None else int(value)


def length_of(value: Any) -> int | None:
    """How many items a sequence has, or None if it is not one. Text does not count."""
    if isinstance(value, str | bytes | dict) or not hasattr(value, "__getitem__"):
        return None
    try:
        return len(value)
    except TypeError:
        return None


def row_of(name: str, value: Any, size: int, wanted: str) -> list[float]:
    if type(value) is tuple and len(value) == size:
        plain = [float(item) for item in value if type(item) in (float, int) and abs(item) <= LARGEST]
        if len(plain) == size:
            return plain
    length = length_of(value)
    try:
        if length is None:
            raise TypeError
        if length != size:
            raise ValueError
        return [finite(name, value[index]) for index in range(size)]
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        limits = _LIMITS if str(error).endswith(_LIMITS) else ""
        raise kind(f"{name} must be {wanted}, got {shown(value)}{limits}") from None


def vector(name: str, value: Any) -> Vec2:
    if type(value) in (tuple, Vec2) and len(value) == 2:
        x, y = value
        if type(x) in (float, int) and type(y) in (float, int) and abs(x) <= LARGEST and abs(y) <= LARGEST:
            return tuple.__new__(Vec2, (float(x), float(y)))
    return Vec2(*row_of(name, value, 2, "a pair of finite numbers"))


def direction(name: str, value: Any) -> Vec2:
    """The unit vector along any vector but (0, 0)."""
    result = vector(name, value)
    if result == (0, 0):
        raise ValueError(f"{name} must point somewhere, got {shown(value)}")
    return result.normalized()


def rect(name: str, value: Any) -> Rect:
    x, y, width, height = row_of(name, value, 4, "four finite numbers (x, y, width, height)")
    if width < SMALLEST or height < SMALLEST:
        raise ValueError(f"{name} must have a positive width and height, got {shown(value)}")
    return x, y, width, height


def bounded(name: str, values: Any, most: int = MOST_ITEMS) -> Any:
    """An iterable that is not too long. One that has no length, and may have no end, is read into a list."""
    if not isinstance(values, Sized):
        most = min(most, MOST_YIELDED)
        values = list(itertools.islice(values, most + 1))
    if len(values) > most:
        raise ValueError(f"{name} has over {most:,} items, which is the limit")
    return values


def check_rows(name: str, count: int, balls: int) -> None:
    """For a result that has a row for every ball, that many times over."""
    if count * balls > MOST_ROWS:
        raise ValueError(f"{count:,} {name} times {balls:,} balls is over the limit of {MOST_ROWS:,}")


def listed(name: str, values: Any, wanted: str, most: int = MOST_ITEMS) -> Any:
    """The values as a sequence. A generator is read into a list."""
    if length_of(values) is not None:
        return bounded(name, values, most)
    is_iterable = hasattr(values, "__iter__")
    if not is_iterable or isinstance(values, str | bytes | dict | set | frozenset | np.ndarray):
        raise TypeError(f"{name} must be {wanted}, got {shown(values)}")
    return list(bounded(name, values, most))


def vectors(name: str, values: Any) -> Floats:
    """Any number of vectors, as a new n x 2 array."""
    values = listed(name, values, "a sequence of pairs of numbers")
    if _is_numeric(values) and values.shape[1:] == (2,):
        return _all_allowed(name, values, finite, vector)
    return np.array([vector(f"{name}[{index}]", value) for index, value in enumerate(values)]).reshape(-1, 2)


def points(name: str, values: Any) -> list[Vec2]:
    """Those of a shape, as a list."""
    values = listed(name, values, "a sequence of pairs of numbers", MOST_POINTS)
    if type(values) is list:
        with contextlib.suppress(TypeError, ValueError):
            return [vector(name, value) for value in values]
    return [Vec2(x, y) for x, y in vectors(name, values).tolist()]


def column(name: str, values: Any, check: Range) -> Floats:
    """Any number of numbers, as a new array."""
    values = listed(name, values, "a sequence of numbers")
    if _is_numeric(values) and values.ndim == 1:
        return _all_allowed(name, values, check, check)
    return np.array([check(f"{name}[{index}]", value) for index, value in enumerate(values)], dtype=float)


def _all_allowed(name: str, values: Any, allowed: Range, check: Callable[[str, Any], object]) -> Floats:
    """A copy of an array. `check` words the error for the first row that is out of range."""
    numbers = np.array(values, dtype=float, order="C")
    if not (is_allowed := allowed.allows(numbers)).all():
        row = np.nonzero(~is_allowed)[0][0]
        check(f"{name}[{row}]", numbers[row])
    return numbers


def _is_numeric(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind in "iuf"
