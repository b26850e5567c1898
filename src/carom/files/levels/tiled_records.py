"""Reads checked values from records, the dicts of Tiled's JSON format. XML gives numbers as text."""

import contextlib
from typing import Any, TypeAlias

from carom._core import checks
from carom._core.checks import shown
from carom.vec import Vec2

Record: TypeAlias = dict[str, Any]


def as_number(value: Any) -> Any:
    """The number that a text spells. Anything else is left for a check to refuse."""
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            return float(value)
    return value


def number(record: Record, key: str, default: float | None = 0, check: checks.Range = checks.finite) -> float:
    """With no default, it must be there."""
    return check(key, as_number(record[key] if default is None else record.get(key, default)))


def pair(record: Record, x: str = "x", y: str = "y") -> Vec2:
    return Vec2(number(record, x), number(record, y))


def text(record: Record, key: str, default: str = "") -> str:
    value = record.get(key, default)
    if not isinstance(value, str):
        raise ValueError(f"{key} must be text, got {shown(value)}")
    return value


def part(record: Record, key: str) -> Record:
    value = record.get(key, {})
    if not isinstance(value, dict):
        raise ValueError(f"{key} must be a JSON object, got {shown(value)}")
    return value


def parts(record: Record, key: str) -> list[Record]:
    values = record.get(key, [])
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise ValueError(f"{key} must be a list of JSON objects, got {shown(values)}")
    return values


def place_of(what: str, record: Record) -> str:
    """How an error says which it is, such as "object 12 'door'"."""
    words = [what, str(record.get("id", ""))[:20], shown(record["name"]) if record.get("name") else ""]
    return " ".join(filter(None, words))
