"""Checks the keys of a scene's table against a constructor's arguments, and suggests corrections."""

import difflib
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any

from carom._core.checks import shown
from carom._core.options import arguments_of

# Other names that people try for a key. Going by spelling alone, "restitution" would suggest "position".
_ALSO_CALLED = {
    "position": ("center", "centre", "x", "y"),
    "center": ("position", "x", "y"),
    "velocity": ("speed", "vx", "vy"),
    "elasticity": ("restitution", "bounce", "bounciness"),
    "air_velocity": ("wind",),
    "a": ("start", "from"),
    "b": ("end", "to"),
    "area": ("rect", "points"),
    "image": ("path", "file", "source"),
    "scatter": ("count",),
    "d": ("path", "svg"),
    "at": ("anchor", "point"),
    "length": ("distance", "rest_length", "max_length"),
    "stiffness": ("k", "strength"),
    "speed_limit": ("max_speed", "max_velocity"),
    "reach": ("range", "radius"),
    "rod": ("link", "joint", "pin", "stick"),
    "curve": ("spline", "path", "bezier"),
    "block": ("box", "rect", "rectangle"),
    "peg": ("circle",),
    "rack": ("game",),
    "kind": ("type", "name"),
    "carom": ("three_cushion", "billiards"),
    "nine_foot": ("pool",),
    "wall": ("line", "segment", "floor"),
}


def plain_word(written: str) -> str:
    """In small letters, with _ between its parts."""
    return written.strip().lower().replace("-", "_").replace(" ", "_")


def plain_keys(table: Any) -> dict[str, Any]:
    """The table with each key as a plain word."""
    if not isinstance(table, dict):
        raise ValueError(f"it must be a table of keys and values, got {shown(table)}")
    plain = {}
    for written, value in table.items():
        key = plain_word(written)
        if key in plain:
            raise ValueError(f"the key {shown(key)} is there twice")
        plain[key] = value
    return plain


def check_keys(values: Mapping[str, Any], keys: Mapping[str, bool]) -> None:
    for key in values:
        if key not in keys:
            raise ValueError(f"there is no key {shown(key)}; {suggestion(key, keys)}")
    for key, is_required in keys.items():
        if is_required and key not in values:
            raise ValueError(f"the key {key!r} is missing")


def made_from(maker: Callable[..., Any], table: Any) -> Any:
    values = plain_keys(table)
    check_keys(values, arguments_of(maker))
    return maker(**values)


def folded(name: str) -> str:
    """The same for names that differ only in capitals, or in how their accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def nearest(word: str, choices: Collection[str], cutoff: float = 0.65) -> str | None:
    word = word[:100]
    close = difflib.get_close_matches(word, choices, 1, cutoff)
    longer = [choice for choice in choices if len(word) > 1 and choice.startswith(word)]
    return next(iter(close or longer), None)


def suggestion(word: str, choices: Collection[str]) -> str:
    meant = (choice for choice in choices if word in _ALSO_CALLED.get(choice, ()))
    near = next(meant, None) or nearest(word, choices)
    return f"did you mean {near!r}?" if near else f"choose from {', '.join(choices)}"
