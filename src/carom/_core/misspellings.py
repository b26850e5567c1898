"""Warns when a program sets an attribute that is nearly an option, such as `ball.elasticty`.

Things and worlds accept attributes of the user's own, so such a slip would otherwise do nothing, in silence.
The kernel's `__setattr__` looks each name up in one set, and comes here only for those that are not in it.
"""

import functools
import sys
import warnings
from types import FrameType
from typing import TYPE_CHECKING, Any

from carom._kernel import watching_setattr

# A program may make names up as it runs.
_MOST_FAMILIAR = 10_000
# Shorter options are one letter away from too many words. The second is for a letter that is changed.
_SHORTEST, _SHORTEST_CHANGED = 5, 7
# Words that are a slip away from an option, and that a program may well mean.
_WORDS = {
    *("angel", "angels", "anglers", "camping", "capture", "captured", "clot", "dumping", "each", "enter"),
    *("fiction", "fraction", "ignored", "lawyer", "plasticity", "positron", "positrons", "seep", "thread"),
    *("threats", "treads"),
}
_BRITISH = {"colour": "color"}

_familiar: set[str] = set()
_options: set[str] = set()
_judged: set[tuple[str, str]] = set()


class SpellChecked:
    """The base class of things and worlds."""

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        later = cls.__mro__[cls.__mro__.index(SpellChecked) + 1 : -1]
        if any("__setattr__" in vars(base) for base in later):
            # The compiled one would pass over that of a user's mixin.
            SpellChecked.__setattr__ = _set_through_mixins  # type: ignore[assignment]
        if _is_ours(cls):
            _options.update(_options_of(cls))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("carom.") and not kind.__module__.startswith("carom.games")


def _options_of(kind: type) -> list[str]:
    """What carom lets a user set."""
    return [
        name
        for base in filter(_is_ours, kind.__mro__)
        for name, member in vars(base).items()
        if name[0] != "_" and getattr(member, "fset", getattr(member, "__set__", None))
    ]


def _notice(owner: object, name: Any, depth: int = 1) -> None:
    """`depth` is how many frames up the assignment is."""
    if not isinstance(name, str):
        return
    if name.startswith("_") or name in _options or not (meant := _near_options(name)):
        if len(_familiar) < _MOST_FAMILIAR:
            _familiar.add(name)
        return
    kind = type(owner)
    if (kind.__qualname__, name) in _judged:
        return
    _judged.add((kind.__qualname__, name))
    option = next((option for option in _options_of(kind) if option in meant), None)
    if option and not _is_own(owner, name, sys._getframe(depth)):
        warnings.warn(
            f"{kind.__name__} has no option {name!r}; did you mean {option!r}? "
            "It is kept as an attribute of your own, which carom does not read",
            stacklevel=depth + 1,
        )


def _is_own(owner: object, name: str, assigner: FrameType) -> bool:
    """Whether a subclass declares it or sets it in a method, or a saved world has brought it."""
    is_declared = any(
        name in vars(base) or name in vars(base).get("__annotations__", ()) for base in type(owner).__mro__
    )
    return is_declared or name in vars(owner) or assigner.f_locals.get("self") is owner


@functools.lru_cache(maxsize=1024)
def _near_options(name: str) -> list[str]:
    return [option for option in _options if _is_slip(_BRITISH.get(name, name), option)]


def _is_slip(name: str, option: str) -> bool:
    """Whether they differ only in capitals and underscores, or by one letter, or by two that are swapped."""
    is_longer = name != option and (name.startswith(option) or name.endswith(option))
    if name in _WORDS or is_longer or not name[-1:].isalpha():
        return False  # Such as `colors`, `position0`, `angle_` and `dvelocity`.
    written, wanted = (word.lower().replace("_", "") for word in (name, option))
    if written == wanted:
        return True
    if len(wanted) < _SHORTEST:
        return False
    while written and wanted and written[0] == wanted[0]:
        written, wanted = written[1:], wanted[1:]
    return (
        written == wanted[1:]
        or written[1:] == wanted
        or written == wanted[1::-1] + wanted[2:]
        or (len(option) >= _SHORTEST_CHANGED and written[1:] == wanted[1:])
    )


def _set_through_mixins(owner: SpellChecked, name: str, value: Any) -> None:
    if name not in _familiar:
        _notice(owner, name, 2)
    super(SpellChecked, owner).__setattr__(name, value)


checking_setattr = watching_setattr(_familiar, _notice)
# A type checker would take a `__setattr__` to mean that any name is right.
if not TYPE_CHECKING:
    SpellChecked.__setattr__ = checking_setattr
