"""The base classes of everything that can be added to a world.

`Thing` has an id, a name, a colour and options. `Body` adds a handle, the number by which the kernel knows
it. `Layered` adds a layer and `ignores`, and `Collider` is a ball or an obstacle. A kind of thing overrides
the private methods of `Thing` to say how it enters the kernel, and how it is copied and saved.
"""

from __future__ import annotations

import functools
import hashlib
import os
from array import array
from collections.abc import Callable, Iterable, Mapping
from inspect import getattr_static
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import numpy as np

from carom._core import checks
from carom._core.checks import shown
from carom._core.copies import shallow_copy
from carom._core.misspellings import SpellChecked, checking_setattr
from carom._core.options import NO_DEFAULT, Number, Option, Vector, arguments_of, call_with_saved
from carom._kernel import RowFiller
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from carom.world import World

Color: TypeAlias = "str | Numbers | None"
Ignores: TypeAlias = "str | Thing | Iterable[str | Thing]"

# Counts the changes of colour in all worlds. Drawing reads the colours again only when this has changed.
recolorings = 0


class Thing(SpellChecked):
    """Anything that can be added to a world. Subclass it or give it attributes of your own as you like."""

    # carom's own attributes are slots, so `__dict__` holds the user's alone.
    __slots__ = ("__dict__", "__weakref__", "_color", "_id", "_name", "_row", "_world")
    # Where each option is in the row, and the row's length.
    _layout: ClassVar[dict[str, int]]
    _width: ClassVar[int] = 0
    _declared_options: ClassVar[dict[str, Option[Any, Any]]] = {}

    def __init__(self, *, name: str | None = None, color: Color = None) -> None:
        cls: type = type(self)
        self._row = _default_row(cls)[:]
        self._world: World | None = None
        self._id = -1
        self._name = None if name is None else checked_name("name", name)
        self._color = None if color is None else checked_color("color", color)

    @property
    def id(self) -> int:
        """Unique in its world, and given when it is added. It is -1 until then."""
        return self._id

    @property
    def world(self) -> World | None:
        """The world that it is in, or None."""
        return self._world

    @property
    def name(self) -> str | None:
        """A string by which you can recognise it."""
        return self._name

    @name.setter
    def name(self, name: str | None) -> None:
        if type(name) is not str:
            checked_name("name", name)
        self._note_change()
        self._name = name

    @property
    def color(self) -> Color:
        """How `carom.draw` paints it: a name, a hex string, or red, green and blue from 0 to 255."""
        return self._color

    @color.setter
    def color(self, color: Color) -> None:
        if type(color) is not str:
            color = checked_color("color", color)
        self._note_change()
        self._color = color
        note_recoloring()

    def __repr__(self) -> str:
        name = "" if self._name is None else f", name={self._name!r}"
        return f"{type(self).__name__}({self._repr_arguments()}{name})"

    def __copy__(self) -> Self:
        """A thing like this one as it is now, but in no world. Whatever ignores it ignores the copy too."""
        copied = shallow_copy(self)
        copied._world = None
        copied._id = -1
        return copied

    def _repr_arguments(self) -> str:
        return ""

    def _refers_to(self, other: Thing) -> bool:
        """Whether a user who names this thing means `other`. A table's pocket also means its copies."""
        return other is self

    # ---- Options

    def _apply_options(self, arguments: dict[str, Any]) -> None:
        """Set the declared options from a constructor's `locals()`. The row already holds the defaults."""
        kind: type = type(self)
        for name in _row_filler(kind).fill(self._row, arguments):
            setattr(self, name, arguments[name])

    def _read(self, offset: int) -> float:
        return self._row[offset]

    def _read_vector(self, offset: int) -> Vec2:
        return Vec2(self._row[offset], self._row[offset + 1])

    def _write(self, offset: int, numbers: tuple[float, ...]) -> None:
        self._row[offset : offset + len(numbers)] = array("d", numbers)

    # ---- Entering and leaving a world

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        """If this raises, it must have changed nothing."""
        raise TypeError(f"add a ball, an obstacle, a link or a field, not a bare {type(self).__name__}")

    def _remove_from_kernel(self, world: World) -> None:
        """Called by `World.remove`, but not when a step removes the thing."""

    def _keep_last_state(self, world: World) -> None:
        """Called once the kernel has removed the thing, for any reason."""

    # ---- Copies and saved worlds

    def _note_change(self) -> None:
        """Call this before setting any slot, so that the world's snapshots can put it back."""
        if self._world is not None:
            self._world._keepers.keep(self._id, self)

    def _replace_references(self, replacement: Callable[[Any], Any]) -> None:
        """Replace each thing that this one refers to. A copied world uses this to point at its own things."""

    def _to_saved(self) -> dict[str, Any]:
        """What a saved world must keep besides the declared options, name, colour, layer and `ignores`.

        The values are JSON, or other things. A key that is a suffix, such as ".png", holds a file's bytes.
        """
        return {}

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """Make the thing again, from its declared options and what `_to_saved` returned.

        A file from an older release lacks the newer keys. A `KeyError` refuses the file, and names the key.
        """
        maker: type = cls
        thing: Self = call_with_saved(maker, saved)
        for name, option in cls._declared_options.items():
            if name not in arguments_of(maker) and (name in saved or option.default is NO_DEFAULT):
                option.__set__(thing, saved[name])
        return thing

    def _resume_saved(self, saved: Mapping[str, Any]) -> None:
        """Once it is back in a world, restore what only the kernel can hold."""


@functools.lru_cache(maxsize=256)
def _default_row(kind: type[Thing]) -> array[float]:
    row = array("d", bytes(8 * kind._width))
    for name, option in kind._declared_options.items():
        if option.default is not NO_DEFAULT:
            row[option.place] = array("d", option.encode(name, option.default))
    return row


@functools.lru_cache(maxsize=256)
def _row_filler(kind: type[Thing]) -> RowFiller:
    """It gives no room to an option that a subclass has its own way of setting, which is then left over."""
    is_plain = kind.__setattr__ is checking_setattr and kind._write in (Thing._write, Body._write)
    options = kind._declared_options
    slots = [
        (
            option.offset,
            option.width
            * (is_plain and type(option) in (Number, Vector) and getattr_static(kind, name, None) is option),
            option.check.low,
            option.check.high,
        )
        for name, option in options.items()
    ]
    return RowFiller(
        list(options), [option.default for option in options.values()], np.array(slots, float).reshape(-1, 4)
    )


class Body(Thing):
    """A thing that the kernel knows by a handle. While it is in a world, the kernel holds its row."""

    __slots__ = ("_handle", "_ignores", "_layer", "_tag")

    def __init__(
        self, *, layer: str = "default", ignores: Ignores = (), name: str | None = None, color: Color = None
    ) -> None:
        super().__init__(name=name, color=color)
        self._handle = -1
        self._tag = 0
        self._layer = layer if type(layer) is str else checked_layer("layer", layer)
        self._ignores = () if type(ignores) is tuple and not ignores else checked_ignores("ignores", ignores)

    def __copy__(self) -> Self:
        copied = super().__copy__()
        copied._row = array("d", map(self._read, range(self._width)))
        return copied

    def _read(self, offset: int) -> float:
        world = self._world
        return self._row[offset] if world is None else world._engine.read(self._handle, offset)

    def _read_vector(self, offset: int) -> Vec2:
        world = self._world
        if world is None:
            return super()._read_vector(offset)
        return tuple.__new__(Vec2, world._engine.read_pair(self._handle, offset))

    def _write(self, offset: int, numbers: tuple[float, ...]) -> None:
        if self._world is None:
            Thing._write(self, offset, numbers)
        else:
            self._world._engine.write(self._handle, offset, numbers)

    def _kernel_shapes(self) -> list[tuple[Any, ...]]:
        """Its geometry, in the form that the kernel takes."""
        return []

    def _kernel_identity(self) -> tuple[int, list[tuple[Any, ...]]]:
        """What the kernel's `identify` must say of it."""
        return self._id, self._kernel_shapes()

    def _remove_from_kernel(self, world: World) -> None:
        world._engine.remove(self._handle)

    def _keep_last_state(self, world: World) -> None:
        self._row = array("d", world._engine.forget(self._handle))


class Layered(Body):
    """A ball, an obstacle or a field: something that can be ignored."""

    __slots__ = ()

    @property
    def layer(self) -> str:
        """A name by which other things can ignore it."""
        return self._layer

    @layer.setter
    def layer(self, layer: str) -> None:
        self._set_layers(checked_layer("layer", layer), self._ignores)

    @property
    def ignores(self) -> tuple[str | Thing, ...]:
        """The layers and things that it passes through. Set it to one of them, or to several."""
        return self._ignores

    @ignores.setter
    def ignores(self, ignores: Ignores) -> None:
        self._set_layers(self._layer, checked_ignores("ignores", ignores))

    def _code_for(self, layer: str) -> int:
        return layer_code(layer)

    def _set_layers(self, layer: str, ignores: tuple[str | Thing, ...]) -> None:
        # Compare codes and not things, because a user's subclass may compare equal by value.
        if self._world is not None and (layer, codes_of(ignores)) != (self._layer, codes_of(self._ignores)):
            self._world._engine.set_layers(self._handle, self._code_for(layer), codes_of(ignores), False)
        self._note_change()
        self._layer = layer
        self._ignores = ignores

    def _replace_references(self, replacement: Callable[[Any], Any]) -> None:
        if ignores := self._ignores:
            self._ignores = tuple(item if isinstance(item, str) else replacement(item) for item in ignores)


class Collider(Layered):
    """A ball or an obstacle: something that can be hit."""

    __slots__ = ()

    @property
    def hit_count(self) -> int:
        """Its hits since it was added."""
        return int(self._read(self._layout["hit_count"]))


def note_recoloring() -> None:
    global recolorings
    recolorings += 1


def send_ignores(body: Layered, world: World) -> None:
    """Tell the kernel whom a newly added thing ignores, and by what tag others ignore it."""
    if body._tag:
        world._engine.set_tag(body._handle, body._tag)
    if body._ignores:
        world._engine.set_layers(body._handle, body._code_for(body._layer), codes_of(body._ignores), True)


@functools.lru_cache(maxsize=1024)
def layer_code(layer: str) -> int:
    """The kernel knows what is ignored by 62-bit codes, which mean the same in every world and process.

    A layer's code is an odd hash of its name. One thing's code, called its tag, is random and even.
    """
    return _code(hashlib.blake2b(layer.encode(errors="surrogatepass"), digest_size=8).digest())


def _code(eight_bytes: bytes) -> int:
    return int.from_bytes(eight_bytes) >> 2 | 1


def codes_of(ignores: tuple[str | Thing, ...]) -> list[int]:
    return [_tag_of(item) if isinstance(item, Body) else layer_code(str(item)) for item in ignores]


def new_tag() -> int:
    return _code(os.urandom(8)) + 1


def _tag_of(body: Body) -> int:
    if not body._tag:
        tag = new_tag()
        if body._world is not None:
            body._world._engine.set_tag(body._handle, tag)
        body._note_change()
        body._tag = tag
    return body._tag


def checked_name(argument: str, name: Any) -> str | None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f"{argument} must be a string or None, got {shown(name)}")
    return name


def checked_layer(argument: str, layer: Any) -> str:
    if not isinstance(layer, str):
        raise TypeError(f"{argument} must be a string, got {shown(layer)}")
    return layer


def checked_color(argument: str, color: Any) -> Color:
    if color is None or isinstance(color, str):
        return color
    wanted = "a name, a hex string, or three or four numbers from 0 to 255"
    channels = checks.row_of(argument, color, 4 if checks.length_of(color) == 4 else 3, wanted)
    if not all(0 <= channel <= 255 for channel in channels):
        raise ValueError(f"{argument} must be {wanted}, got {shown(color)}")
    return tuple(color.tolist() if isinstance(color, np.ndarray) else color)


def one_or_several(name: str, given: Any) -> tuple[Any, ...]:
    if type(given) is tuple:
        return given
    is_one = isinstance(given, str | Thing) or not isinstance(given, Iterable)
    return (given,) if is_one else tuple(checks.bounded(name, given))


def checked_ignores(argument: str, ignores: Any) -> tuple[str | Thing, ...]:
    items = one_or_several(argument, ignores)
    for item in items:
        if not isinstance(item, str | Layered):
            raise TypeError(
                f"{argument} must hold layer names, balls, obstacles or fields, got {shown(item)}"
            )
    return items
