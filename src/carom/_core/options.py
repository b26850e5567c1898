"""Descriptors that declare a thing's options, such as `mass = Number(checks.positive, 1)`.

A thing's options are stored in a row of floats, which the kernel holds while the thing is in a world. The
class's `_layout` gives each name its place in the row. Constructors, `add_balls`, scene files, saved worlds
and the reference all work from these declarations.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, get_args, overload

import numpy as np

from carom._core import checks
from carom._core.checks import Booleans, Floats
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from carom.thing import Thing

Got = TypeVar("Got")
Given = TypeVar("Given")

NO_DEFAULT = inspect.Parameter.empty


class Option(Generic[Got, Given]):
    """An attribute that is checked when it is set, and is stored as `width` numbers from `offset`."""

    width = 1

    def __init__(self, check: checks.Range, default: Any = NO_DEFAULT) -> None:
        self.check = check
        self.default = default

    def declare(self, owner: type[Thing], name: str) -> None:
        """Python calls this for an option that is assigned in a class's body."""
        self.name = name
        self.offset = owner._layout[name]
        self.place = slice(self.offset, self.offset + self.width)
        owner._declared_options = owner._declared_options | {name: self}

    __set_name__ = declare

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        """Check a value, and return the numbers to store. An error calls the value `name`."""
        return (self.check(name, value),)

    def encode_each(self, name: str, values: Any) -> Floats:
        """Check many values, and return a row of numbers for each."""
        rows = [self.encode(f"{name}[{index}]", value) for index, value in enumerate(values)]
        return np.array(rows).reshape(-1, self.width)

    def allows(self, numbers: Floats) -> Booleans:
        """Which of these stored numbers are valid."""
        return self.check.allows(numbers)

    def read(self, thing: Thing) -> Got:
        raise NotImplementedError

    @overload
    def __get__(self, thing: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, thing: Thing, owner: type | None = None) -> Got: ...
    def __get__(self, thing: Thing | None, owner: type | None = None) -> Self | Got:
        return self if thing is None else self.read(thing)

    def __set__(self, thing: Thing, value: Given) -> None:
        thing._write(self.offset, self.encode(self.name, value))


class Number(Option[float, float]):
    def encode_each(self, name: str, values: Any) -> Floats:
        return checks.column(name, values, self.check).reshape(-1, 1)

    def read(self, thing: Thing) -> float:
        return thing._read(self.offset)


class Vector(Option[Vec2, Numbers]):
    width = 2

    def __init__(self, default: Any = NO_DEFAULT) -> None:
        super().__init__(checks.Range("a pair of finite numbers"), default)

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        return tuple(checks.vector(name, value))

    def encode_each(self, name: str, values: Any) -> Floats:
        return checks.vectors(name, values)

    def read(self, thing: Thing) -> Vec2:
        return thing._read_vector(self.offset)


class Direction(Option["Vec2 | None", "Numbers | None"]):
    """Any vector but (0, 0), which stands for the default, None."""

    width = 2

    def __init__(self) -> None:
        super().__init__(checks.Range("a pair of finite numbers"), None)

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        if value is None:
            return 0.0, 0.0
        checks.direction(name, value)
        return tuple(checks.vector(name, value))

    def read(self, thing: Thing) -> Vec2 | None:
        direction = thing._read_vector(self.offset)
        return None if direction == (0, 0) else direction


class Optional(Option[Got | None, Got | None]):
    """A number or None. The default is None, which is stored as the number `absent`."""

    def __init__(self, kind: type[Got], check: checks.Range, *, absent: float) -> None:
        super().__init__(check, None)
        self.kind: Any = kind
        self.absent = absent

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        return (self.absent if value is None else self.check(name, value),)

    def allows(self, numbers: Floats) -> Booleans:
        return np.equal(numbers, self.absent) | super().allows(numbers)

    def read(self, thing: Thing) -> Got | None:
        number = thing._read(self.offset)
        return None if number == self.absent else self.kind(number)


class Flag(Option[bool, bool]):
    def __init__(self, default: bool) -> None:
        super().__init__(checks.Range("True or False", 0, 1, whole=True), default)

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        return (float(checks.flag(name, value)),)

    def read(self, thing: Thing) -> bool:
        return bool(thing._read(self.offset))


class Overridable(Generic[Got]):
    """A read-only property that gives way to an attribute of the same name, which a program may have set."""

    def __init__(self, getter: Callable[[Any], Got]) -> None:
        self._getter = getter
        self.__doc__ = getter.__doc__

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> Got: ...
    def __get__(self, instance: object, owner: type | None = None) -> Self | Got:
        return self if instance is None else self._getter(instance)


@functools.cache
def arguments_of(maker: Callable[..., Any]) -> Mapping[str, bool]:
    """The names of a constructor's arguments, each with whether it must be given."""
    arguments: dict[str, bool] = {}
    for name, parameter in inspect.signature(maker, eval_str=True).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            (keywords,) = get_args(parameter.annotation)  # The TypedDict in `**options: Unpack[...]`.
            arguments |= dict.fromkeys(keywords.__annotations__, False)
        else:
            arguments[name] = parameter.default is NO_DEFAULT
    return arguments


def call_with_saved(maker: Callable[..., Got], saved: Mapping[str, Any]) -> Got:
    """Call a constructor with its arguments from a saved record. A missing one keeps its default."""
    return maker(**{key: saved[key] for key, needed in arguments_of(maker).items() if needed or key in saved})
