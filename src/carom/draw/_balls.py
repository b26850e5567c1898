"""Draws the balls from the world's arrays. No Python code runs for each ball unless its colour is new."""

import functools
from operator import attrgetter

import numpy as np
import pygame
from numpy.typing import NDArray

from carom import thing
from carom._core.checks import Floats
from carom._view.balls import BALL_COLOR, MARK_RADIUS, SENSOR_OPACITY, are_marked, mark_centers
from carom._view.camera import Camera, project, turn
from carom._view.colors import faded, rgba
from carom._view.faces import is_object_ball, number_on
from carom._view.looks import color_of
from carom.ball import Ball
from carom.billiards import PoolBall
from carom.draw._discs import MARK, SHADED, Discs, ink_of
from carom.draw._faces import draw_face
from carom.draw._kept import Kept
from carom.thing import Color
from carom.world import World


class _Crowd:
    """The colours and sprites of one world's balls."""

    def __init__(self) -> None:
        self.bodies, self.marks = Discs(SHADED), Discs(MARK)
        self.has_had_pool_balls = False
        self._roster: object = None
        self._recolorings = -1
        self._sensor_ids: list[int] | None = None
        self._ids = self._inks = np.empty(0, np.int64)

    def inks(self, world: World) -> NDArray[np.int64]:
        """Only new balls' colours are looked at, unless some colour may have changed."""
        # This object is replaced whenever `world.balls` is, but does not keep the world alive.
        roster = world._ball_handles()
        is_known = self._recolorings == thing.recolorings
        if Ball.sensor.has_been_switched:
            sensor_ids = [world.balls[index]._id for index in _sensors(world, roster).tolist()]
            is_known = is_known and sensor_ids == self._sensor_ids
            self._sensor_ids = sensor_ids
        if is_known and roster is self._roster:
            return self._inks
        # Ids ascend, so the new balls are the last.
        ids = np.fromiter(world._balls, np.int64, len(roster))
        old = ids.searchsorted(self._ids[-1], "right") if is_known and len(self._ids) else 0
        balls = world.balls[old:]
        kinds = {type(ball) for ball in balls}
        self.has_had_pool_balls |= any(issubclass(kind, PoolBall) for kind in kinds)
        # A subclass that has a `color` of its own gives no notice of a change, so it is read every time.
        is_plain = all(kind.color is Ball.color for kind in kinds)
        colors = map(attrgetter("_color" if is_plain else "color"), balls)
        new = np.fromiter(map(_ink, colors), np.int64, len(balls))
        sensors = _sensors(world, roster[old:])
        colors = map(attrgetter("color"), [balls[index] for index in sensors])
        new[sensors] = [_ink(color, SENSOR_OPACITY) for color in colors]
        self._inks = np.concatenate([self._inks[self._ids.searchsorted(ids[:old])], new])
        self._ids, self._roster, self._recolorings = ids, roster, thing.recolorings if is_plain else -1
        return self._inks


_crowds = Kept(_Crowd)


def draw_balls(
    surface: pygame.Surface,
    world: World,
    camera: Camera,
    radii: Floats,
    wanted: NDArray[np.bool_] | bool = True,
) -> None:
    """The radii are in pixels."""
    crowd = _crowds[world]
    inks, centers = crowd.inks(world), project(camera, world.positions)
    crowd.bodies.draw(surface, centers, radii, inks, wanted)
    if crowd.has_had_pool_balls:
        numbers = np.array([*map(number_on, world.balls)], int) * wanted
        for index in np.flatnonzero(numbers).tolist():
            opacity = color_of(world.balls[index])[3] / 255
            x, y = centers[index].tolist()
            draw_face(surface, numbers.item(index), x, y, radii.item(index), opacity)
        wanted = ~np.array([*map(is_object_ball, world.balls)], bool) & wanted
    if (marked := are_marked(world, radii)).any():
        dots = mark_centers(centers, radii, world.angles * turn(camera))
        crowd.marks.draw(surface, dots, MARK_RADIUS * radii, inks, marked & wanted)


def _sensors(world: World, handles: NDArray[np.intc]) -> NDArray[np.intp]:
    """Which of those balls are sensors."""
    flags = np.empty((len(handles), 1))
    world._engine.read_balls(handles, Ball.sensor.offset, flags)
    return np.flatnonzero(flags)


@functools.lru_cache(maxsize=1 << 15)
def _ink(color: Color, opacity: float = 1) -> int:
    return ink_of(faded(rgba(color, BALL_COLOR), opacity))
