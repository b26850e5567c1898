"""The recordings that `carom.draw` paints with pygame: a film's frames, and a picture of the paths."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from carom._view.camera import project
from carom._view.links import links_of
from carom._view.looks import color_of
from carom._view.outlines import Window
from carom._view.primitives import Stroke
from carom._view.tables import beds_of
from carom.ball import Ball
from carom.draw import Trail
from carom.draw._antialias import fill
from carom.draw._balls import draw_balls
from carom.draw._links import draw_links
from carom.draw._scenery import draw_scenery
from carom.events import Events
from carom.recording._framing import FEW_BALLS, View, ball_radii
from carom.recording._playback import Playback, film_times, sample_times
from carom.vec import Vec2
from carom.world import World

# More paths would only be a blot, so in a crowd this many stand for the rest.
_MOST_PATHS = 150
# A path is drawn each time that it has gained this many points, so that a long run takes no more memory.
_STRETCH = 256


def film_frames(playback: Playback, fps: float, view: View) -> Iterator[bytes]:
    world, surface, before = playback.world, pygame.Surface(view.size), 0.0
    radii = ball_radii(world, view.camera) / view.camera.scale
    followed = zip(world.balls, radii.tolist(), strict=True) if len(radii) <= FEW_BALLS else ()
    trails = [Trail(ball, radius=radius, seconds=0.35) for ball, radius in followed]
    for time, events in playback.through(film_times(playback.seconds, fps)):
        surface.fill(view.background)
        # Trails pass under the scenery, but a table would hide them.
        if is_on_table := bool(beds_of(world)):
            draw_scenery(surface, world, view.camera)
        for trail in trails:
            trail.update(time - before, events=events)
            trail.draw(surface, view.camera)
        before = time
        _draw(surface, world, view, with_scenery=not is_on_table)
        yield pixels_of(surface)


def pixels_of(surface: pygame.Surface) -> bytes:
    """The surface's pixels, in the form that `write_film` takes."""
    return pygame.image.tobytes(surface, "RGBX")


def write_paths(draft: Path, playback: Playback, fps: float, view: View) -> None:
    """Draws the start faintly, then the paths, then the end. A crowd gets a faint end under its paths."""
    world = playback.world
    paths, surface = _Paths(world, view), _faint(world, view, 0.28)
    start_on_table = _faint_balls(world, view) if beds_of(world) else None
    for _, events in playback.through(sample_times(playback.seconds, fps)):
        paths.extend(events)
    if paths.is_everyone:
        if start_on_table is not None:
            # A table would hide the start and the paths, so it goes under them.
            draw_scenery(surface, world, view.camera)
            surface.blit(start_on_table, (0, 0))
        paths.draw(surface)
        _draw(surface, world, view, with_scenery=start_on_table is None)
    else:
        surface = _faint(world, view, 0.5)
        paths.draw(surface)
    save_png(draft, surface)


def save_png(draft: Path, surface: pygame.Surface) -> None:
    Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB")).save(draft, "PNG")


class _Paths:
    """The balls' paths, which are drawn on a clear layer as the run goes."""

    def __init__(self, world: World, view: View) -> None:
        count = len(world.balls)
        self.view, self.layer = view, pygame.Surface(view.size, pygame.SRCALPHA)
        self.is_everyone = count <= _MOST_PATHS
        self.opacity, self.width = (0.85, 1.7) if count <= FEW_BALLS else (0.7, 1.0)
        chosen = np.linspace(0, count - 1, min(count, _MOST_PATHS)).round().astype(int).tolist()
        self.balls = [world.balls[index] for index in chosen]
        self.points = {ball.id: [ball.position] for ball in self.balls}

    def extend(self, events: Events) -> None:
        # A path goes right into each bounce, except in a crowd, which has too many.
        for hit in events.hits if self.is_everyone else ():
            self._line_to(hit.ball, hit.position)
            if isinstance(hit.other, Ball):
                self._line_to(hit.other, hit.point - hit.normal * hit.other.radius)
        for ball in self.balls:
            self._line_to(ball, ball.position)

    def draw(self, surface: pygame.Surface) -> None:
        for ball in self.balls:
            self._draw_stretch(ball)
        self.layer.set_alpha(round(255 * self.opacity))
        surface.blit(self.layer, (0, 0))

    def _line_to(self, ball: Ball, point: Vec2) -> None:
        points = self.points[ball.id]
        if point != points[-1]:
            points.append(point)
        if len(points) == _STRETCH:
            self._draw_stretch(ball)

    def _draw_stretch(self, ball: Ball) -> None:
        points = self.points[ball.id]
        if len(points) > 1:
            line = Stroke(project(self.view.camera, points), self.width, color_of(ball))
            self.layer.blits(fill(line, Window(0, 0, *self.view.size)), False)
        del points[:-1]


def _faint(world: World, view: View, opacity: float) -> pygame.Surface:
    surface, veil = pygame.Surface(view.size), pygame.Surface(view.size, pygame.SRCALPHA)
    surface.fill(view.background)
    _draw(surface, world, view)
    veil.fill((*view.background[:3], round(255 * (1 - opacity))))
    surface.blit(veil, (0, 0))
    return surface


def _faint_balls(world: World, view: View) -> pygame.Surface:
    layer = pygame.Surface(view.size, pygame.SRCALPHA)
    _draw(layer, world, view, with_scenery=False)
    layer.set_alpha(100)
    return layer


def _draw(surface: pygame.Surface, world: World, view: View, with_scenery: bool = True) -> None:
    if with_scenery:
        draw_scenery(surface, world, view.camera)
    draw_links(surface, world, links_of(world), view.camera)
    draw_balls(surface, world, view.camera, ball_radii(world, view.camera))
