"""How links look: a rod is straight, a slack rope sags, and a spring is a zigzag.

A net has thousands and they all move, so their lines are worked out together, as arrays.
"""

import functools
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view.colors import Rgba
from carom._view.outlines import spread
from carom.ball import Ball
from carom.links import Link, Rod, Rope, Spring
from carom.vec import Vec2
from carom.world import World

LINK_COLORS: dict[type, Rgba] = {Rope: (200, 164, 112, 255), Spring: (96, 190, 200, 255)}
# In pixels: the widths of the lines, and the radius of the dot on an end that is not a ball.
_ROD_WIDTH, _WIDTH, PIN_RADIUS = 3.0, 2.0, 3.5
_MOST_ROPE_PIECES, _FEWEST_BENDS, _MOST_BENDS = 40, 6, 24
# Of a rope's length. The solver leaves a taut rope a little slack, which is not worth showing.
_TAUT = 1e-4
# The part of a spring, at each end, that is straight.
_LEAD = 0.12


class Lines(NamedTuple):
    """A line for each link, from its `a` to its `b`, in the world's units.

    `points` holds them all, one after another. The other arrays have an item for each link.
    """

    points: Floats
    counts: NDArray[np.intp]
    widths: Floats
    is_pinned: NDArray[np.bool_]


def links_of(world: World) -> tuple[Link, ...]:
    # A subclass may have `links` of its own.
    return world._sorted_scenery()[2]


def lines_of(world: World, links: Sequence[Link], scale: float, *, is_steady: bool = False) -> Lines:
    """A line has enough points to look smooth at that scale. A steady one keeps their number as it moves."""
    starts, ends, is_pinned = ends_of(world, links)
    handles = [link._handle for link in links]
    lengths = np.fromiter(map(world._engine.read, handles, repeat(Link.length.offset)), float, len(links))
    forms = np.array([link._form for link in links])
    chords = ends - starts
    across = _across(chords)
    pieces, swings = np.ones(len(links), np.intp), np.zeros_like(chords)

    ropes = forms == Rope._form
    slack = ropes & (np.hypot(*chords.T) < (1 - _TAUT) * lengths)
    bent = ropes if is_steady else slack
    # A chord strays from a curve by the square of its length.
    pieces[bent] = 2 * np.ceil(0.6 * np.sqrt(lengths[bent] * scale)).clip(1, _MOST_ROPE_PIECES // 2)
    if slack.any():
        # With no gravity, as on a table seen from above, it bows to one side.
        down = np.array([world.gravity.normalized()]) if any(world.gravity) else across[slack]
        swings[slack] = down * _sags(chords[slack], lengths[slack], down)

    springs = forms == Spring._form
    if springs.any():
        radii = _read(world, [links[index]._a for index in springs.nonzero()[0]], Ball.radius.offset, 1)[:, 0]
        sizes = np.maximum(lengths[springs], 4 * radii)
        heights = np.minimum(0.6 * radii, sizes / 12)
        pieces[springs] = 3 + 2 * np.rint(sizes / heights / 3).clip(_FEWEST_BENDS // 2, _MOST_BENDS // 2)
        swings[springs] = across[springs] * heights[:, None]

    link, rank = spread(pieces + 1)
    along, aside = _profiles()[:, springs[link].astype(np.intp), pieces[link], rank]
    origins, spans, reaches = (each.T.repeat(pieces + 1, axis=1) for each in (starts, chords, swings))
    points = (origins + along * spans + aside * reaches).T
    return Lines(points, pieces + 1, np.where(forms == Rod._form, _ROD_WIDTH, _WIDTH), is_pinned)


def ends_of(world: World, links: Sequence[Link]) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Where each link's `a` is, where its `b` is, and whether that is something other than a ball."""
    is_pinned = np.array([not isinstance(link._b, Ball) for link in links], bool)
    starts = _read(world, [link._a for link in links], Ball.position.offset, 2)
    ends = np.empty_like(starts)
    balls = [link._b for link in links if isinstance(link._b, Ball)]
    ends[~is_pinned] = _read(world, balls, Ball.position.offset, 2)
    pins = [links[index]._b for index in is_pinned.nonzero()[0].tolist()]
    places = [pin if isinstance(pin, Vec2) else pin.position for pin in pins]
    ends[is_pinned] = np.fromiter(chain.from_iterable(places), float).reshape(-1, 2)
    return starts, ends, is_pinned


def _read(world: World, balls: list[Ball], offset: int, width: int) -> Floats:
    values = np.empty((len(balls), width))
    world._engine.read_balls(np.array([ball._handle for ball in balls], np.intc), offset, values)
    return values


def _across(chords: Floats) -> Floats:
    angles = np.arctan2(chords[:, 1], chords[:, 0])
    return np.column_stack([-np.sin(angles), np.cos(angles)])


def _sags(chords: Floats, lengths: Floats, down: Floats) -> Floats:
    """How far the middle of each parabola hangs below that of its chord, for it to have that length.

    Its velocity is chord + sag * slope * down, where the slope falls from 4 to -4, and its length is the mean
    of the speed. That is convex in the sag, so Newton's method closes in from above.
    """
    slopes = np.linspace(3.75, -3.75, 16)[:, None]
    # Measured in lengths, with y down.
    x = (chords[:, 0] * down[:, 1] - chords[:, 1] * down[:, 0]) / lengths
    y = (chords * down).sum(axis=1) / lengths
    sags = np.full_like(x, 0.5)
    for _ in range(7):
        falls = y + sags * slopes
        speeds = np.sqrt(falls * falls + (x * x + 1e-30))
        sags -= (speeds.sum(axis=0) - len(slopes)) / (falls / speeds * slopes).sum(axis=0)
    return (sags * lengths)[:, None]


@functools.cache
def _profiles() -> Floats:
    """How far along its chord a point is, and how far aside, as parts of the whole.

    After that choice, it is indexed by whether the link is a spring, its number of pieces, and the point.
    """
    table = np.zeros((2, 2, _MOST_ROPE_PIECES + 1, _MOST_ROPE_PIECES + 1))
    for pieces in range(1, _MOST_ROPE_PIECES + 1):
        along = np.linspace(0, 1, pieces + 1)
        table[:, 0, pieces, : pieces + 1] = along, 4 * along * (1 - along)
    for bends in range(_FEWEST_BENDS, _MOST_BENDS + 1):
        tips = _LEAD + (1 - 2 * _LEAD) * (np.arange(bends) + 0.5) / bends
        table[0, 1, bends + 3, : bends + 4] = 0, _LEAD, *tips, 1 - _LEAD, 1
        table[1, 1, bends + 3, 2 : bends + 2] = (-1) ** np.arange(bends)
    return table
