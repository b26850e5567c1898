"""Saves and reads the attributes that a user has put on a thing or a world, in its `__dict__` or its slots.

Nothing here calls a user's property, `__getattr__` or `__setattr__`.
"""

import functools
import inspect
from collections.abc import Mapping
from types import MemberDescriptorType
from typing import Any

from carom._core.checks import shown
from carom.files._reading import errors_in
from carom.files.saved.classes import own_base
from carom.files.saved.values import decoded, encoded
from carom.thing import one_or_several
from carom.world import World


def checked_names(attributes: Any) -> tuple[str, ...]:
    names = one_or_several("attributes", attributes)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"attributes must hold the names of attributes, got {shown(attributes)}")
    return names


def check_is_free(kind: type, name: str) -> None:
    if _is_taken(kind, name):
        raise ValueError(f"the attribute {shown(name)} of a {kind.__name__} is carom's or Python's own")


def describe_attributes(owner: Any, names: tuple[str, ...]) -> dict[str, Any]:
    """Those of the names that it has, with their values as JSON."""
    described = {}
    for name in names:
        try:
            for value in _stored(owner, name):
                described[name] = encoded(value)
        except (TypeError, ValueError) as error:
            raise ValueError(f"the attribute {name!r} of {_called(owner)}: {error}") from None
    return described


def read_attributes(owner: Any, described: Mapping[str, Any]) -> None:
    kind: type = type(owner)
    for name, written in described.items():
        check_is_free(kind, name)
        with errors_in(f"the attribute {shown(name)}"):
            value = decoded(written)
        if isinstance(slot := _declared(kind, name), MemberDescriptorType):
            slot.__set__(owner, value)
        else:
            vars(owner)[name] = value


def _stored(owner: Any, name: str) -> list[Any]:
    """The value, or nothing."""
    kind: type = type(owner)
    if _is_taken(kind, name):
        return []
    declared = _declared(kind, name)
    if isinstance(declared, MemberDescriptorType):
        try:
            return [declared.__get__(owner)]
        except AttributeError:  # It has not been set.
            return []
    if name in vars(owner):
        return [vars(owner)[name]]
    if inspect.isdatadescriptor(declared) and declared is not _declared(own_base(kind), name):
        raise ValueError("it is a property; name the attribute in which the property keeps its value")
    return []


@functools.lru_cache(maxsize=1024)
def _declared(kind: type, name: str) -> Any:
    return next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)


def _is_taken(kind: type, name: str) -> bool:
    return name.startswith("__") or name in _private_names(own_base(kind))


@functools.cache
def _private_names(base: type) -> frozenset[str]:
    annotated = [name for kind in base.__mro__ for name in inspect.get_annotations(kind)]
    names = [*dir(World() if base is World else base), *annotated]
    return frozenset(name for name in names if name.startswith("_"))


def _called(owner: Any) -> str:
    if isinstance(owner, World):
        return "the world"
    kind: type = type(owner)
    name = "" if owner._name is None else f" {shown(owner._name)}"
    return f"the {kind.__name__}{name} with id {owner._id}"
