"""Names a user's subclasses in a saved world, and gives a loaded world's things those classes again.

A name in a file is only ever compared with those of the classes that the user passes. Nothing is imported.
"""

import functools
from collections.abc import Collection, Mapping
from typing import Any

from carom._core.checks import shown
from carom._core.copies import all_slots
from carom.files.kinds import KINDS, name_of_kind
from carom.thing import Thing, one_or_several
from carom.world import World


def checked_classes(classes: Any) -> list[type]:
    by_name: dict[str, type] = {}
    for kind in one_or_several("classes", classes):
        if not (isinstance(kind, type) and issubclass(kind, Thing | World)):
            raise TypeError(f"classes must hold subclasses of carom's things or of World, got {shown(kind)}")
        if by_name.setdefault(_full_name(kind), kind) is not kind:
            raise ValueError(f"classes has two classes that are both called {_full_name(kind)}")
    return list(by_name.values())


@functools.lru_cache(maxsize=256)
def own_base(kind: type) -> type:
    """The nearest of carom's own classes."""
    return World if issubclass(kind, World) else KINDS[name_of_kind(kind)].cls


@functools.lru_cache(maxsize=256)
def lineage_of(kind: type) -> tuple[str, ...]:
    """The full names of the user's classes from this one up to carom's own."""
    base = own_base(kind)
    return tuple(_full_name(each) for each in kind.__mro__ if issubclass(each, base) and each is not base)


def match_names(names: Collection[str], classes: list[type]) -> dict[str, type]:
    """The class that each of a file's names stands for, if any.

    A class that the file does not have by its full name goes by its bare one, since it may have moved to
    another module, or be in a script that is now imported.
    """
    matches = {_full_name(kind): kind for kind in classes if _full_name(kind) in names}
    moved = [kind for kind in classes if _full_name(kind) not in names]
    for name in sorted(set(names) - set(matches)):
        for kind in moved:
            if kind.__name__ == name.rpartition(".")[2]:
                if name in matches or kind in matches.values():
                    raise ValueError(f"several classes are called {kind.__name__}, and their modules differ")
                matches[name] = kind
    return matches


def blank_of(kind: type, plain: Thing | World) -> Any:
    """An empty object of the user's class, to take the place of one of carom's own."""
    if own_base(kind) is not type(plain):
        saved, given = type(plain).__name__, own_base(kind).__name__
        raise ValueError(f"its {kind.__name__} is a kind of {saved}, but the one in classes is a {given}")
    return object.__new__(kind)


def recast(world: World, things: Collection[Thing], blanks: Mapping[int, Any]) -> World:
    """Move the world and its things into their blanks, which are keyed by `id()`. No user's code runs."""

    def replacement(plain: Any) -> Any:
        return blanks.get(id(plain), plain)

    for thing in things:
        thing._world = replacement(thing._world)
        thing._replace_references(replacement)
    world._engine = world._engine.copy({id(thing): replacement(thing) for thing in things})
    world._balls = {key: replacement(ball) for key, ball in world._balls.items()}
    world._others = {key: replacement(thing) for key, thing in world._others.items()}
    world._ball_list = world._scenery = None
    for plain in (world, *things):
        if id(plain) in blanks:
            _fill(blanks[id(plain)], plain)
    recast_world: World = replacement(world)
    return recast_world


def _fill(blank: Any, plain: Any) -> None:
    kind: type = type(plain)
    for name in (slot.__name__ for slot in all_slots(kind)):
        if hasattr(plain, name):
            object.__setattr__(blank, name, getattr(plain, name))
    vars(blank).update(vars(plain))


def _full_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"
