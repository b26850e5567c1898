"""Geometry in pixels: turns curves and thick lines into polygons, clips them, and spaces points over them."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats

# In pixels: how far a chord may stray from its curve.
_FLATNESS = 0.05
# The cosine under which an edge faces neither toward a direction nor away from it.
_SIDEWAYS = 1e-6


class Window(NamedTuple):
    """The part of the screen's plane in which a drawing has to be right."""

    left: int
    top: int
    right: int
    bottom: int

    def grown(self, margin: int) -> "Window":
        return Window(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def arc(center: Floats, radius: float, start: float, end: float, window: Window) -> Floats:
    """Points along a circle. A huge one is followed closely only where it passes through the window."""
    chords = math.ceil(abs(end - start) / max(_chord_angle(radius), 0.03))
    angles = np.linspace(start, end, chords + 1)
    # Forty halvings exhaust an angle's precision.
    for _ in range(40):
        points = center + radius * _directions(angles)
        bulges = (radius * np.diff(angles) ** 2 / 8)[:, None]
        low, high = np.minimum(points[:-1], points[1:]) - bulges, np.maximum(points[:-1], points[1:]) + bulges
        coarse = ((bulges > _FLATNESS) & (high >= window[:2]) & (low <= window[2:])).all(axis=1)
        split = np.flatnonzero(coarse)
        if not len(split) or len(angles) > 2000:
            break
        angles = np.insert(angles, split + 1, (angles[split] + angles[split + 1]) / 2)
    return points


def stroke(points: Floats, width: float) -> Floats:
    """The outline of a line with round joins and ends. It may cross itself, but leaves no holes."""
    points = points[np.append(True, np.diff(points, axis=0).any(axis=1))]
    if len(points) == 1:
        return arc(points[0], width / 2, 0, math.tau, Window(0, 0, 0, 0))
    # Go along the line and back, half its width to one side, with an arc round each corner.
    walk = np.concatenate([points, points[-2::-1]])
    steps = np.diff(walk, axis=0)
    leaving = np.arctan2(steps[:, 1], steps[:, 0])
    arriving = np.roll(leaving, 1)
    turns = (leaving - arriving + math.pi) % math.tau - math.pi
    turns[np.abs(turns) > math.pi - 1e-9] = math.pi
    chords = np.maximum(np.ceil(np.abs(turns) / max(_chord_angle(width / 2), 0.005)), 1).astype(np.intp)
    corner, rank = spread(chords + 1)
    angles = arriving[corner] + turns[corner] * rank / chords[corner] - math.pi / 2
    outline: Floats = walk[corner] + width / 2 * _directions(angles)
    return outline


def closed(points: Floats) -> Floats:
    return np.concatenate([points, points[:1]])


def joined(loops: list[Floats]) -> Floats:
    """One polygon round the same area as the closed loops. It goes from each to the next, and back again."""
    return np.concatenate([*loops, *(loop[:1] for loop in loops[-2::-1])])


def area(loop: Floats) -> float:
    """It is positive if the closed loop turns from +x toward +y."""
    x, y = (loop - loop[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def clamped(path: Floats, window: Window) -> Floats:
    """The same path within the window. What lay outside it runs along its border instead."""
    if (path.min(axis=0) >= window[:2]).all() and (path.max(axis=0) <= window[2:]).all():
        return path
    cuts = []
    for side, border in enumerate(window):
        past = path[:, side % 2] - border
        (edges,) = ((past[:-1] < 0) != (past[1:] < 0)).nonzero()
        cuts.append(edges + past[edges] / (past[edges] - past[edges + 1]))
    return np.clip(cut(path, cuts), window[:2], window[2:])


def cut(path: Floats, places: list[Floats]) -> Floats:
    """The path with a corner added at each place. The place 2.5 is half-way from corner 2 to corner 3."""
    corners = np.arange(len(path), dtype=float)
    return _interpolated(path, corners, np.sort(np.concatenate([corners, *places])))


def spaced(path: Floats, gap: float) -> Floats:
    """Points at even steps of about `gap` along a path, half a step in from each end."""
    distances = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    count = max(1, round(distances[-1] / gap))
    return _interpolated(path, distances, (np.arange(count) + 0.5) * distances[-1] / count)


def on_faces(path: Floats, gap: float, toward: Floats | None) -> tuple[Floats, Floats]:
    """Points at even steps of about `gap` on a path's edges, and the normals there.

    A normal points out of a loop that turns from +x toward +y. Edges that do not face `toward` are left out.
    """
    steps = np.diff(path, axis=0)
    lengths, normals = np.hypot(*steps.T), steps[:, ::-1] * (1, -1)
    if toward is not None:
        lengths[normals @ toward <= _SIDEWAYS * lengths] = 0
    reached = lengths.cumsum()
    count = max(1, round(reached[-1] / gap)) if reached[-1] else 0
    wanted = (np.arange(count) + 0.5) * reached[-1] / max(count, 1)
    edges = reached.searchsorted(wanted)
    points = path[edges + 1] - steps[edges] * ((reached[edges] - wanted) / lengths[edges])[:, None]
    return points, normals[edges] / lengths[edges, None]


def lattice(polygon: Floats, gap: float, window: Window) -> Floats:
    """The points of a square grid that lie inside a polygon."""
    path = clamped(closed(polygon), window)
    middle, half = (path.min(axis=0) + path.max(axis=0)) / 2, np.ptp(path, axis=0) / 2
    counts = np.maximum(2 * half // gap, 1).astype(int)
    lines = [middle[axis] + gap * (np.arange(count) - (count - 1) / 2) for axis, count in enumerate(counts)]
    points = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
    inside = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in itertools.pairwise(path):
        if y0 != y1:
            level = (y0 > points[:, 1]) != (y1 > points[:, 1])
            inside ^= level & (points[:, 0] < x0 + (points[:, 1] - y0) / (y1 - y0) * (x1 - x0))
    return points[inside]


def spread(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each item's group and its rank there: the counts [2, 1] give [0, 0, 1] and [0, 1, 0]."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts)[groups]


def _interpolated(path: Floats, known: Floats, wanted: Floats) -> Floats:
    return np.column_stack([np.interp(wanted, known, path[:, axis]) for axis in (0, 1)])


def _chord_angle(radius: float) -> float:
    return min(math.sqrt(8 * _FLATNESS / max(radius, 1e-9)), 0.5)


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])
