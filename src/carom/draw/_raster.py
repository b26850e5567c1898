"""Fills polygons with smooth edges and any opacity, which pygame cannot do.

Each piece of the outline adds its height to the pixels on its right, so a running sum along a row is the
area that is covered. Only tiles that the outline touches are worked out, laid side by side in one strip:
the cost follows a shape's perimeter, not its area.
"""

from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from carom._checks import Floats
from carom.draw import _outlines
from carom.draw._colors import Rgba
from carom.draw._outlines import Window

# Arguments for `Surface.blits`: a picture, where it goes, and which part of it.
Stamp: TypeAlias = list[tuple[pygame.Surface, tuple[int, int], tuple[int, int, int, int]]]

_TILE = 16


def fill(outline: Floats, color: Rgba, window: Window) -> Stamp:
    """The polygon's part in the window. Wherever the outline winds round at all counts as inside."""
    if (outline.max(axis=0) <= window[:2]).any() or (outline.min(axis=0) >= window[2:]).any():
        return []
    path = _outlines.clamped(_outlines.closed(outline), window) - window[:2]
    path = _outlines.cut(path, [_pixel_crossings(path[:, 0]), _pixel_crossings(path[:, 1])])
    across = (window.right - window.left) // _TILE + 2
    tiles, coverage = _cover(path, across)

    strip = pygame.Surface(coverage.T.shape, pygame.SRCALPHA)
    strip.fill(color)
    pygame.surfarray.pixels_alpha(strip)[:] = (coverage * color[3] + 0.5).astype(np.uint8).T

    # Neighbouring tiles go in one blit. The gap from one run to the next is all inside or all outside.
    firsts = np.append(0, (np.diff(tiles) > 1).nonzero()[0] + 1)
    ends = np.append(firsts[1:], len(tiles))
    xs = (tiles[firsts] % across * _TILE + window.left).tolist()
    ys = (tiles[firsts] // across * _TILE + window.top).tolist()
    widths = ((ends - firsts) * _TILE).tolist()
    stamp: Stamp = [
        (strip, (x, y), (start, 0, width, _TILE))
        for x, y, start, width in zip(xs, ys, (firsts * _TILE).tolist(), widths, strict=True)
    ]
    inside = (coverage[0, ends[:-1] * _TILE - 1] > 0.5).nonzero()[0].tolist()
    gaps = [(xs[run] + widths[run], ys[run], xs[run + 1] - xs[run] - widths[run]) for run in inside]
    if gaps:
        flat = pygame.Surface((max(width for _, _, width in gaps), _TILE), pygame.SRCALPHA)
        flat.fill(color)
        stamp += [(flat, (x, y), (0, 0, width, _TILE)) for x, y, width in gaps]
    return stamp


def moved(stamp: Stamp, right: int, down: int) -> Stamp:
    return [(picture, (x + right, y + down), part) for picture, (x, y), part in stamp]


def _pixel_crossings(values: Floats) -> Floats:
    """The places along a path at which one of its coordinates is a whole number."""
    starts, ends = values[:-1], values[1:]
    firsts = np.floor(np.minimum(starts, ends)) + 1
    edge, rank = _outlines.spread(np.maximum(np.ceil(np.maximum(starts, ends)) - firsts, 0).astype(np.intp))
    places: Floats = edge + (firsts[edge] + rank - starts[edge]) / (ends - starts)[edge]
    return places


def _cover(path: Floats, across: int) -> tuple[NDArray[np.intp], Floats]:
    """The numbers of the tiles that a path touches, and their strip. No edge may cross a pixel's border."""
    middles = (path[:-1] + path[1:]) / 2
    heights = np.diff(path[:, 1])
    columns, rows = middles.astype(np.intp).T
    # The share of its own pixel that lies left of an edge is made up in the next one.
    late = heights * (middles[:, 0] - columns)
    columns, rows = np.append(columns, columns + 1), np.append(rows, rows)
    tiles, slots = np.unique(rows // _TILE * across + columns // _TILE, return_inverse=True)
    width = len(tiles) * _TILE
    cells = rows % _TILE * width + slots * _TILE + columns % _TILE
    changes = np.bincount(cells, np.append(heights - late, late), _TILE * width)
    # A closed path sums to zero along each row of the screen, so the sum can run on into the next.
    coverage = changes.cumsum(dtype=float).reshape(_TILE, width)
    return tiles, np.minimum(np.abs(coverage, out=coverage), 1, out=coverage)
