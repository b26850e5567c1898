"""Turns Tiled's custom properties into the options of things, and the settings of a world."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from carom._core import checks
from carom._core.checks import shown
from carom._core.options import Direction, Flag, Vector, arguments_of
from carom.ball import Ball
from carom.cloth import Cloth
from carom.files.levels.tiled_records import Record, as_number, parts, text
from carom.files.scene.colors import scene_color
from carom.shapes import Wall
from carom.vec import Vec2
from carom.world import World

# The values are as they were written. Each is checked only if a thing takes it.
Properties: TypeAlias = dict[str, Any]
_Reader: TypeAlias = Callable[[str, Any], Any]


def properties_of(record: Record) -> Properties:
    """Those that mean something to carom. A blank one is not set."""
    found = {}
    for written in parts(record, "properties"):
        name = re.sub("[- ]", "_", text(written, "name").strip().lower())
        value = written.get("value", "")
        if written.get("type") == "color" and isinstance(value, str) and len(value) == 9:
            value = f"#{value[3:]}{value[1:3]}"  # Tiled puts the alpha first.
        if (name in _OPTIONS or name in _SETTINGS or name in _SWITCHES) and value != "":
            found[name] = value
    return found


def named_properties(record: Record) -> Properties:
    """Those of a tile or an object. Its name is its own, or else that property, or else its class."""
    kind = text(record, "type") or text(record, "class")
    found: Properties = {"name": kind} if kind else {}
    if kind.lower() == "ball":
        found["ball"] = True
    found |= properties_of(record)
    return found | {"name": text(record, "name")} if record.get("name") else found


def switch(properties: Properties, name: str, default: bool = False) -> bool:
    return _flag(name, properties.get(name, default))


def options_for(kind: type, properties: Properties) -> dict[str, Any]:
    wanted = arguments_of(kind).keys() & _OPTIONS.keys()
    return {name: _OPTIONS[name](name, value) for name, value in properties.items() if name in wanted}


def world_for(properties: Properties) -> World:
    return World(**{key: read(key, properties[key]) for key, read in _SETTINGS.items() if key in properties})


def vector(name: str, value: Any) -> Vec2:
    """From text such as "0, 980", or from a class of x and y. Tiled leaves out a member that is still 0."""
    numbers = value
    if isinstance(value, dict) and value.keys() <= {"x", "y"}:
        numbers = [value.get("x", 0), value.get("y", 0)]
    elif isinstance(value, str):
        numbers = value.strip("()[] ").split("," if "," in value else None, 2)
    try:
        return checks.vector(name, [as_number(number) for number in numbers])
    except (TypeError, ValueError):
        raise ValueError(f'{name} must be two numbers, such as "0, -1", got {shown(value)}') from None


def direction(name: str, value: Any) -> Vec2 | None:
    """A ticked box means up, as for a platform that a ball jumps through."""
    if value is None or value is False or value == "false":
        return None
    return Vec2(0, -1) if value is True or value == "true" else vector(name, value)


def _number(name: str, value: Any) -> Any:
    number = as_number(value)
    return int(number) if isinstance(number, float) and number.is_integer() and abs(number) < 1e9 else number


def _flag(name: str, value: Any) -> bool:
    words = {"true": True, "false": False}
    is_text = isinstance(value, str)
    return checks.flag(name, words.get(value.strip().lower(), _number(name, value)) if is_text else value)


def _word(name: str, value: Any) -> str:
    return text({name: str(value) if type(value) is int else value}, name)


def _words(name: str, value: Any) -> tuple[str, ...]:
    words = _word(name, value).split(",")
    if len(words) > _MOST_IGNORED:
        raise ValueError(f"{name} must list at most {_MOST_IGNORED} layers, got {len(words):,}")
    return tuple(filter(None, map(str.strip, words)))


_MOST_IGNORED = 32
_BY_DECLARATION: dict[type, _Reader] = {Vector: vector, Direction: direction, Flag: _flag}
_OPTIONS: dict[str, _Reader] = {
    name: _BY_DECLARATION.get(type(option), _number)
    for kind in (Ball, Wall)
    for name, option in kind._declared_options.items()
    if name in arguments_of(kind) and name != "position"
} | {"pivot": vector, "layer": _word, "ignores": _words, "name": _word, "color": scene_color}
_SETTINGS: dict[str, _Reader] = {
    "gravity": vector,
    "air_velocity": vector,
    "cloth": lambda name, value: Cloth() if _flag(name, value) else None,
    "tick": _number,
    "substeps": _number,
    "sleep": _flag,
    "threads": _number,
}
# These say what to make.
_SWITCHES = ("ball", "solid", "smooth")
