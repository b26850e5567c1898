"""Checks `draw_world`'s `sprites`, and finds the one that each thing wears."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import pygame

from carom._core.checks import shown
from carom.ball import Ball
from carom.links import Link
from carom.obstacle import Obstacle
from carom.terrain import Terrain
from carom.thing import Thing

# The keys are `Any`, since a dict of things alone is not a mapping of things, names and classes to a checker.
SpriteMap: TypeAlias = Mapping[Any, pygame.Surface]


class Wardrobe:
    """A thing's own sprite comes first, then its name's, and then that of its nearest class."""

    def __init__(self, sprites: SpriteMap) -> None:
        if not isinstance(sprites, Mapping):
            raise TypeError(
                f"sprites must be a dict from things, names or classes to surfaces, got {shown(sprites)}"
            )
        # By `id`, because a user's subclass may compare equal by value, or not be hashable.
        self._by_id: dict[int, pygame.Surface] = {}
        self._by_label: dict[str | type | None, pygame.Surface] = {}
        self._by_kind: dict[type, pygame.Surface | None] = {}
        for key, sprite in sprites.items():
            _check(key, sprite)
            if isinstance(key, Thing):
                self._by_id[id(key)] = sprite
            else:
                self._by_label[key] = sprite

    def sprite_of(self, thing: Thing) -> pygame.Surface | None:
        kind = type(thing)
        if kind not in self._by_kind:
            bases = kind.__mro__ if _can_wear(kind) else ()
            self._by_kind[kind] = next(filter(None, map(self._by_label.get, bases)), None)
        return self._by_id.get(id(thing)) or self._by_label.get(thing._name) or self._by_kind[kind]

    def check_names(self, things: list[Thing]) -> None:
        for thing in things:
            if thing._name in self._by_label and not _can_wear(type(thing)):
                raise ValueError(f"sprites names {thing!r}, but terrain and fields take no sprite")


def _check(key: object, sprite: object) -> None:
    if not isinstance(key, str) and not _can_wear(key if isinstance(key, type) else type(key)):
        raise TypeError(
            "a key of sprites must be a ball, a link, an obstacle other than terrain, or the name or class of"
            f" one, got {shown(key)}"
        )
    if not isinstance(sprite, pygame.Surface):
        raise TypeError(f"sprites[{shown(key)}] must be a pygame.Surface, got {shown(sprite)}")
    if 0 in sprite.get_size():
        raise ValueError(f"sprites[{shown(key)}] must have some pixels, but its size is {sprite.get_size()}")


def _can_wear(kind: type) -> bool:
    return issubclass(kind, (Ball, Obstacle, Link)) and not issubclass(kind, Terrain)


def shape_of(sprite: pygame.Surface) -> float:
    width, height = sprite.get_size()
    return width / height
