"""Passes a held ball from one piece of a curve to the next, at the instant that it reaches their joint.

The force that keeps it on one arc is wrong for the next. Left for part of a substep, it makes a hop.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.contacts.handover import begin_contact, replan
from carom._kernel.contacts.manifolds import blocks_from, manifold_of
from carom._kernel.contacts.solver import end_contact, hold_contact
from carom._kernel.events.budgets import must_hold, spend_hit
from carom._kernel.geometry.crossings import line_crossing
from carom._kernel.geometry.paths import graze_of, point_on, to_built
from carom._kernel.geometry.pieces import beyond_end
from carom._kernel.model.geometry import Path, Piece, probe_for
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_held,
    next_pair,
    obstacle_of,
    piece_of,
)
from carom._kernel.model.tolerances import HOP, SEAM, SMOOTH
from carom._kernel.support.vectors import add, cross, dot, is_zero, length, square, sub


def time_to_joint(state: State, pair: Pair, path: Path, horizon: double) -> double:
    """For a held pair, and a path as its obstacle sees it. INFINITY if it will not be passed on by then."""
    ball = ball_at(state, pair.ball)
    piece = piece_of(state, pair)
    probe = probe_for(ball.radius, graze_of(ball, ball.radius), horizon)
    first = INFINITY
    for side in range(2 if _is_gliding(state, pair) else 0):
        end = piece.b if side else piece.a
        beyond = beyond_end(piece, 2.0 * side - 1)
        room = dot(sub(end, path.position), beyond)
        rate, acceleration = -dot(path.velocity, beyond), -dot(path.acceleration, beyond)
        time = line_crossing(room, rate, acceleration, probe)
        # The line across its end also cuts the far side of a long arc.
        is_near: bint = time < first and length(sub(point_on(path, time), end)) < 2 * _reach_from(state, pair)
        onward = _joined_at(state, pair, side) if is_near else NULL
        if onward:
            # A little past, so that the ball is then plainly on the next piece.
            room += (_kink(piece, side, piece_of(state, onward)) + SEAM * SMOOTH) * _reach_from(state, pair)
            first = min(first, line_crossing(room, rate, acceleration, probe))
    return first


def is_next_in_line(state: State, pair: Pair) -> bint:
    """Whether the ball should come to this piece by being passed on, so that touching it is no impact."""
    for side in range(2):
        neighbour = _joined_at(state, pair, side)
        if neighbour and is_held(state, neighbour) and _is_gliding(state, neighbour):
            return True
    return False


def pass_joint(state: State, pair: Pair) -> void:
    """The ball has been caught up."""
    ball = ball_at(state, pair.ball)
    piece = piece_of(state, pair)
    center = to_built(obstacle_of(state, pair), ball.position, state.now)
    onward = _joined_at(state, pair, square(sub(center, piece.b)) < square(sub(center, piece.a)))
    spend_hit(state, ball, length(ball.velocity), 0, False)
    end_contact(state, contact_of(state, pair))
    if onward:
        manifold = manifold_of(state, onward)
        contact = begin_contact(state, onward, manifold) if manifold.gap < HOP * ball.radius else NULL
        if contact and blocks_from(state, onward, manifold):
            hold_contact(state, contact)
        elif contact:
            end_contact(state, contact)
    replan(state, ball)


def _is_gliding(state: State, pair: Pair) -> bint:
    """A ball that hardly moves could be passed to and fro for ever. It feels no seam anyway."""
    ball = ball_at(state, pair.ball)
    if ball.crowded or contact_of(state, pair).depenetrating or must_hold(state, pair):
        return False
    manifold = manifold_of(state, pair)
    return fabs(cross(manifold.normal, manifold.velocity)) * state.substep > SEAM * ball.radius


def _reach_from(state: State, pair: Pair) -> double:
    return ball_at(state, pair.ball).radius + obstacle_of(state, pair).spec.padding


def _joined_at(state: State, pair: Pair, side: bint) -> Pair:
    """The neighbour that goes on smoothly from that end, unless either is too tight to roll in. Or NULL."""
    ball = ball_at(state, pair.ball)
    piece = piece_of(state, pair)
    end = piece.b if side else piece.a
    neighbour = first_pair(state, ball) if not 0 < piece.radius <= _reach_from(state, pair) else NULL
    while neighbour:
        if neighbour != pair and neighbour.other == pair.other:
            other = piece_of(state, neighbour)
            meets: bint = is_zero(sub(other.a, end)) or is_zero(sub(other.b, end))
            is_wide: bint = not 0 < other.radius <= _reach_from(state, pair)
            if meets and is_wide and _kink(piece, side, other) < SMOOTH:
                return neighbour
        neighbour = next_pair(state, ball, neighbour)
    return NULL


def _kink(piece: Piece, side: bint, other: Piece) -> double:
    """About the angle by which the other piece turns off from that end."""
    back = beyond_end(other, -1 if is_zero(sub(other.a, piece.b if side else piece.a)) else 1)
    return length(add(back, beyond_end(piece, 2.0 * side - 1)))
