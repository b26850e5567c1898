"""Turns the value of a user's attribute into JSON and back, so that it returns equal and of the same type.

JSON has no tuples. So each JSON object here has one key, which says what it stands for: `{"tuple": [1, 2]}`,
`{"Vec2": [1, 2]}` or `{"dict": {"a": 1}}`. Lists and single values are written as they are.
"""

import math
from collections import Counter
from typing import Any

import numpy as np

from carom._core.checks import shown
from carom.thing import Thing
from carom.vec import Vec2

_MOST_DEPTH = 100
_MOST_ITEMS = 10_000_000
# Python can be set to refuse to read a number of over 640 digits.
_TOO_LARGE = 10**600
_CONTAINERS = (list, tuple, Vec2, dict)


def encoded(value: Any) -> Any:
    """Raises a `TypeError` or a `ValueError` if the value would not come back as it is."""
    if type(value) in _CONTAINERS:
        _check_size(value)
    return _encoded(value)


def decoded(written: Any, depth: int = 0) -> Any:
    if type(written) not in _CONTAINERS:
        return _single(written)
    if depth == _MOST_DEPTH:
        raise ValueError(f"it is nested over {_MOST_DEPTH} deep")
    match list(written.items()) if type(written) is dict else [("list", written)]:
        case [("list" | "tuple" as kind, list(items))]:
            return (list if kind == "list" else tuple)([decoded(item, depth + 1) for item in items])
        case [("Vec2", [x, y])]:
            return Vec2(decoded(x, depth + 1), decoded(y, depth + 1))
        case [("dict", dict(items))]:
            return {key: decoded(item, depth + 1) for key, item in items.items()}
    raise ValueError(f"{shown(written)} stands for no value")


def _encoded(value: Any) -> Any:
    kind = type(value)
    if kind not in _CONTAINERS:
        return _single(value)
    if kind is dict:
        for key in value:
            if type(key) is not str:
                raise TypeError(f"it has the key {shown(key)}, and JSON's keys are strings")
        return {"dict": {key: _encoded(item) for key, item in value.items()}}
    items = [_encoded(item) for item in value]
    return items if kind is list else {kind.__name__: items}


def _single(value: Any) -> Any:
    if isinstance(value, np.number | np.bool_ | np.str_):
        value = value.item()
    kind = type(value)
    if kind is float and not math.isfinite(value):
        raise ValueError(f"JSON cannot hold the number {value}")
    if kind is int and abs(value) >= _TOO_LARGE:
        raise ValueError("it has a number of over 600 digits")
    if value is not None and kind not in (bool, int, float, str):
        advice = (
            "keep its id" if isinstance(value, Thing) else "use numbers, strings, lists, tuples and dicts"
        )
        raise TypeError(f"JSON cannot hold a value of type {kind.__name__}; {advice}")
    return value


def _check_size(value: Any) -> None:
    """Goes a level at a time, since a few lists that each hold the next one twice can stand for billions."""
    level, repeats = {id(value): value}, Counter([id(value)])
    items = 0
    for _ in range(_MOST_DEPTH):
        below, repeats_below = {}, Counter[int]()
        for key, container in level.items():
            items += repeats[key] * len(container)
            for item in container.values() if type(container) is dict else container:
                if type(item) in _CONTAINERS:
                    below[id(item)] = item
                    repeats_below[id(item)] += repeats[key]
        if items > _MOST_ITEMS:
            raise ValueError(f"it holds itself, or has over {_MOST_ITEMS:,} items")
        if not below:
            return
        level, repeats = below, repeats_below
    raise ValueError(f"it holds itself, or is nested over {_MOST_DEPTH} deep")
