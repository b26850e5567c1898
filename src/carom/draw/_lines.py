"""Paints thin segments by the thousand, with smooth edges and any opacity.

Each segment is walked a pixel at a time along the axis that it follows best, and a few pixels across that are
inked by their distance from its line. The cost follows the segments' total length, and not their number.
"""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view.colors import Rgba

# In pixels of length. This much is worked out at a time, which bounds the memory and stays in the cache.
_BATCH = 1 << 12


def packed(color: Rgba) -> int:
    """A colour as `draw_segments` takes it. Of two such numbers, the more opaque is the greater."""
    red, green, blue, alpha = color
    return alpha << 24 | red << 16 | green << 8 | blue


def draw_segments(
    surface: pygame.Surface, starts: Floats, ends: Floats, width: float, inks: NDArray[np.uint32]
) -> None:
    """The points are in pixels, as a row of x and a row of y.

    Where segments overlap the most opaque shows, so joints are no darker.
    """
    # The most pixels in a row or a column that a segment can touch, which is when it is diagonal.
    span = math.ceil((width + 1) * math.sqrt(2))
    starts, ends, seen = _clipped(starts, ends, -span, np.add(surface.get_size(), span)[:, None])
    if not len(seen):
        return
    corner = np.floor(np.minimum(starts, ends).min(axis=1)) - span
    across, down = (np.maximum(starts, ends).max(axis=1) - corner + span + 1).astype(int).tolist()
    layer = np.zeros(across * down, "<u4")
    starts, ends, inks = starts - corner[:, None], ends - corner[:, None], inks[seen]
    walked = (np.abs(ends - starts).max(axis=0) + 2).cumsum()
    cuts = walked.searchsorted(np.arange(_BATCH, walked[-1], _BATCH))
    for batch in map(slice, [0, *cuts], [*cuts, None]):
        np.maximum.at(layer, *_pixels(starts[:, batch], ends[:, batch], inks[batch], width, span, across))
    surface.blit(pygame.image.frombuffer(layer.data, (across, down), "BGRA"), corner.tolist())


def _clipped(
    starts: Floats, ends: Floats, low: float, high: Floats
) -> tuple[Floats, Floats, NDArray[np.intp]]:
    """The parts within a box, and which segments those are of."""
    if min(starts.min(), ends.min()) >= low and (np.maximum(starts, ends) <= high).all():
        return starts, ends, np.arange(starts.shape[1])
    steps = ends - starts
    steps[np.abs(steps) < 1e-9] = 1e-9
    one, other = (low - starts) / steps, (high - starts) / steps
    enters = np.minimum(one, other).max(axis=0, initial=0)
    leaves = np.maximum(one, other).min(axis=0, initial=1)
    (seen,) = (enters < leaves).nonzero()
    # Rounding can leave the cut end of a very long segment outside.
    first, last = ((starts + steps * share).take(seen, 1).clip(low, high) for share in (enters, leaves))
    return first, last, seen


def _pixels(
    starts: Floats, ends: Floats, inks: NDArray[np.uint32], width: float, span: int, across: int
) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """The places in the layer that the segments touch, and their colours there."""
    is_steep = np.abs(ends[1] - starts[1]) > np.abs(ends[0] - starts[0])
    # u is along the axis that is walked, and v is across it.
    (u0, v0), (u1, v1) = (np.where(is_steep, points[::-1], points) for points in (starts, ends))
    slopes = (v1 - v0) / np.where(u1 == u0, 1, u1 - u0)
    firsts = np.floor(np.minimum(u0, u1))
    counts = (np.maximum(u0, u1) - firsts).astype(np.intp) + 1

    def each(values: NDArray[np.generic], kind: type) -> NDArray[np.float32]:
        return values.astype(kind).repeat(counts)

    ranks = np.arange(counts.sum(), dtype=np.float32) - each(counts.cumsum() - counts, np.float32)
    middles = each(v0 + (firsts + 0.5 - u0) * slopes, np.float32) + ranks * each(slopes, np.float32)
    lowest = np.rint(middles - span / 2)
    rows = np.arange(span, dtype=np.float32)[:, None]
    distances = np.abs(lowest + 0.5 - middles + rows) * each(1 / np.hypot(1, slopes), np.float32)
    alphas = (np.float32(width / 2 + 0.5) - distances).clip(0, 1) * each(inks >> 24, np.float32)
    colors = alphas.astype(np.uint32) << 24 | (inks & 0xFFFFFF).repeat(counts)

    u_strides, v_strides = (np.where(is_steep, *pair).repeat(counts) for pair in ((across, 1), (1, across)))
    bases = (each(firsts, np.float32) + ranks).astype(np.intp) * u_strides + lowest.astype(
        np.intp
    ) * v_strides
    return (bases + rows.astype(np.intp) * v_strides).ravel(), colors.ravel()
