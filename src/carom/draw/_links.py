"""Draws the links. They move in every frame, so nothing of them is kept but their colours."""

import functools
from collections.abc import Sequence
from operator import attrgetter

import numpy as np
import pygame

from carom._view.camera import Camera, project
from carom._view.colors import Rgba, rgba
from carom._view.links import PIN_RADIUS, lines_of
from carom._view.looks import default_color
from carom.draw._discs import flat_disc
from carom.draw._lines import draw_segments, packed
from carom.links import Link
from carom.thing import Color
from carom.world import World


def draw_links(surface: pygame.Surface, world: World, links: Sequence[Link], camera: Camera) -> None:
    if not links:
        return
    lines = lines_of(world, links, camera.scale)
    points, lasts = project(camera, lines.points), lines.counts.cumsum() - 1
    colors = [*map(_color, map(type, links), map(attrgetter("color"), links))]
    inks = np.array([ink for _, ink in colors], np.uint32).repeat(lines.counts)
    # The width of the segment that begins at each point. None begins at the end of a line.
    widths = lines.widths.repeat(lines.counts)
    widths[lasts] = 0
    for width in np.unique(lines.widths).tolist():
        (firsts,) = (widths == width).nonzero()
        draw_segments(surface, points.T.take(firsts, 1), points.T.take(firsts + 1, 1), width, inks[firsts])
    pins = points[lasts]
    is_seen = ((pins > -PIN_RADIUS) & (pins - PIN_RADIUS < surface.get_size())).all(axis=1)
    (seen,) = (lines.is_pinned & is_seen).nonzero()
    places = zip(seen.tolist(), pins[seen].tolist(), strict=True)
    surface.blits([flat_disc(x, y, PIN_RADIUS, colors[link][0]) for link, (x, y) in places], False)


@functools.lru_cache(maxsize=1 << 12)
def _color(kind: type, color: Color) -> tuple[Rgba, int]:
    channels = rgba(color, default_color(kind))
    return channels, packed(channels)
