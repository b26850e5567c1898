"""Draws what a scene has only for show, such as hulls and trails. None of it is physics."""

import math
import random
from typing import cast

import numpy as np
import pygame

from carom import Ball, Hit, Peg, Vec2, World
from carom.draw import Trail
from ..shell import Canvas, theme
from ..shell.theme import Rgb
from .tools import SIZE

# Where the world's origin is on the stage.
CORNER = Vec2(300, 14)


def color_of(ball: Ball) -> Rgb:
    return cast(Rgb, tuple(pygame.Color(ball.color or theme.AMBER))[:3])


class Decoration:
    """A scene with nothing added."""

    backdrop: Rgb = (21, 26, 38)

    def __init__(self, world: World) -> None:
        self._world = world

    def update(self, dt: float, hits: list[Hit]) -> None:
        """Follow the world, which has advanced by `dt`."""

    def forget(self) -> None:
        """The world has jumped in time."""

    def draw_under(self, canvas: Canvas) -> None:
        """Before the world is drawn."""

    def draw_over(self, canvas: Canvas) -> None:
        """After it."""


class Comets(Decoration):
    """A trail behind each of the scene's own balls."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._trails = [Trail(ball, seconds=0.16) for ball in world.balls]

    def update(self, dt: float, hits: list[Hit]) -> None:
        for trail in self._trails:
            trail.update(dt)

    def forget(self) -> None:
        for trail in self._trails:
            trail.clear()

    def draw_under(self, canvas: Canvas) -> None:
        camera = canvas.camera(CORNER)
        for trail in self._trails:
            trail.draw(canvas.surface, camera)


class Galton(Decoration):
    """The normal curve that has the mean, the spread and the area of the heap in the bins."""

    _BINS = 400
    # The share of a bin that its balls cover.
    _PACKING = 0.74

    def draw_over(self, canvas: Canvas) -> None:
        positions = self._world.positions
        is_binned = positions[:, 1] > self._BINS + 20
        if is_binned.sum() < 60:
            return
        x, area = positions[is_binned, 0], math.pi * (self._world.radii[is_binned] ** 2).sum() / self._PACKING
        # Rounded, so that one picture lasts for many frames.
        mean, spread, area = round(x.mean() / 2) * 2, max(round(x.std() / 2) * 2, 10), round(area, -3)

        def paint(clear: Canvas) -> None:
            scores = np.linspace(-4, 4, 65)
            heights = area / (spread * math.sqrt(math.tau)) * np.exp(-(scores**2) / 2)
            points = np.column_stack([mean + spread * scores, SIZE.y - 2 - heights]) + CORNER
            clear.line(points.tolist(), theme.TEXT, 2.5, 0.9)

        rect = (CORNER.x, CORNER.y + self._BINS - 40, SIZE.x, SIZE.y - self._BINS + 40)
        canvas.layer(("bell", mean, spread, area), rect, paint)


class Ships(Decoration):
    """Each ball named "ship" is the shield round one. It flares when it is hit."""

    backdrop = (7, 9, 20)

    # In radii, nose first.
    _WINGS = ((0.3, 0), (-0.42, 0.6), (-0.58, 0.56), (-0.36, 0), (-0.58, -0.56), (-0.42, -0.6))
    _HULL = ((0.74, 0), (0.2, 0.18), (-0.48, 0.17), (-0.48, -0.17), (0.2, -0.18))
    _FLARE_SECONDS = 0.45

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._ships = [ball for ball in world.balls if ball.name == "ship"]
        self._planets = [thing for thing in world.obstacles if isinstance(thing, Peg)]
        self._headings: dict[Ball, float] = {}
        self._flares: dict[object, float] = {}
        vary = random.Random(0).uniform
        self._stars = [(CORNER + Vec2(vary(0, SIZE.x), vary(0, SIZE.y)), vary(0, 1) ** 2) for _ in range(90)]

    def update(self, dt: float, hits: list[Hit]) -> None:
        for ship in self._ships:
            course = ship.velocity.angle
            off_course = math.remainder(self._headings.get(ship, course) - course, math.tau)
            self._headings[ship] = course + off_course * math.exp(-6 * dt)
            self._flares[ship] = max(self._flares.get(ship, 0) - dt / self._FLARE_SECONDS, 0)
        for hit in hits:
            for thing in (hit.ball, hit.other):
                if thing in self._flares:
                    self._flares[thing] = max(self._flares[thing], min(0.3 + hit.speed / 250, 1))

    def forget(self) -> None:
        self._headings.clear()
        self._flares.clear()

    def draw_under(self, canvas: Canvas) -> None:
        for star, brightness in self._stars:
            canvas.disc(star, 0.8 + brightness, theme.TEXT, 0.25 + 0.6 * brightness)

    def draw_over(self, canvas: Canvas) -> None:
        for planet in self._planets:
            if planet in self._world:
                self._draw_planet(canvas, CORNER + planet.center, planet.radius)
        for ship in self._ships:
            if ship in self._world:
                self._draw_ship(canvas, ship)

    def _draw_planet(self, canvas: Canvas, center: Vec2, radius: float) -> None:
        def paint(clear: Canvas) -> None:
            clear.disc(center, radius + 6, theme.SKY, 0.3, blur=30)
            # Ever smaller and brighter discs, toward the sun.
            for step in range(48):
                share = step / 48
                color = theme.mix((14, 22, 64), (124, 200, 255), share**0.8)
                clear.disc(
                    center - Vec2(0.42, 0.48) * radius * share, radius * (1 - share), color, blur=1 + step / 8
                )
            clear.disc(center, radius + 1, theme.SKY, 0.5, width=2, blur=2)

        reach = radius + 24
        canvas.layer("planet", (center.x - reach, center.y - reach, 2 * reach, 2 * reach), paint)

    def _draw_ship(self, canvas: Canvas, ship: Ball) -> None:
        center, radius, color = CORNER + ship.position, ship.radius, color_of(ship)
        ahead = Vec2.from_polar(radius, self._headings.get(ship, ship.velocity.angle))
        aside = ahead.rotated(math.pi / 2)
        flicker = 0.75 + 0.25 * math.sin(40 * self._world.time + ship.id)
        canvas.disc(center - ahead * 0.58, radius * 0.17, theme.AMBER, flicker, blur=radius * 0.25)
        for outline, ink in ((self._WINGS, color), (self._HULL, theme.TEXT)):
            canvas.polygon([center + ahead * x + aside * y for x, y in outline], ink)
        canvas.disc(center + ahead * 0.18, radius * 0.1, (30, 50, 90))
        flare = self._flares.get(ship, 0)
        canvas.disc(center, radius, color, 0.55 + 0.45 * flare, width=1.5)
        canvas.disc(center, radius + 3, theme.mix(color, theme.TEXT, 0.4), flare, width=9, blur=8)


BY_SCENE: dict[str, type[Decoration]] = {
    "hexagon": Comets,
    "galton": Galton,
    "ships": Ships,
}
