"""Finds the balls that are squeezed: a moving obstacle is pushing them against something that will not give.

The solver then limits that obstacle's force, so that it passes through the ball and no ball is pressed
through a wall.
"""

import cython
from cython import NULL, bint, declare, double, void

from carom._kernel.broadphase.grid import new_mark
from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.broadphase.solids import encloses
from carom._kernel.contacts.bins import remove_contact
from carom._kernel.contacts.manifolds import blocks_from, manifold_of
from carom._kernel.events.journal import report
from carom._kernel.geometry.paths import surface_velocity
from carom._kernel.model.balls import ASLEEP, AWAKE, EDITED, THRONGED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import AGAINST_OBSTACLES, APART, CROWD_SURFACES, Contact, Manifold
from carom._kernel.model.events import SQUEEZED
from carom._kernel.model.obstacles import Obstacle, Push
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    contact_at,
    contact_of,
    first_pair,
    is_solid_pair,
    is_touching,
    look_again,
    next_pair,
    obstacle_of,
    pair_at,
    partner,
    piece_of,
    slot_of,
    traits_of,
)
from carom._kernel.model.tolerances import FIRM_DEPTH, FORGET_SIDE, HOP, LONGEST_CHAIN, OPPOSED, OVERLAP, PLAY
from carom._kernel.penetration.pinches import note_entry, restore_entry
from carom._kernel.support.vectors import Vec, dot, scale, sub, vec


def check_squeeze(state: State, pair: Pair, manifold: Manifold) -> void:
    """Follow an obstacle's push through the ball and any beyond it, looking for something that stops it."""
    ball = ball_at(state, pair.ball)
    obstacle = obstacle_of(state, pair)
    already: bint = traits_of(state, ball).squeezer == slot_of(obstacle)
    if obstacle.yields and not already:
        return
    push = declare(Push)
    push.obstacle = obstacle
    push.velocity = surface_velocity(obstacle, ball.position, state.now)
    # A squeeze lasts while there is no room, unless the obstacle has stopped and presses no more.
    push.closing_only = not (already and (obstacle.moving or manifold.gap < -HOP * ball.radius))
    room = (2 if already else 1) * PLAY * ball.radius - manifold.gap
    if already and manifold.gap < -PLAY * ball.radius:
        squeeze(state, ball, obstacle)
    new_mark(state)
    _is_blocked(state, ball, manifold.normal, room, push, 0)


def _is_blocked(
    state: State, ball: Ball, direction: Vec, room: double, push: Push, depth: cython.int
) -> bint:
    """Whether the ball has less than `room` in that direction. If so, it is squeezed."""
    state.proxies.at[ball.slot].mark = state.mark
    pair = first_pair(state, ball) if depth < LONGEST_CHAIN else NULL
    while pair:
        if is_solid_pair(state, pair) and _blocks(state, ball, pair, direction, room, push, depth):
            squeeze(state, ball, push.obstacle)
            return True
        pair = next_pair(state, ball, pair)
    return False


def _blocks(
    state: State, ball: Ball, pair: Pair, direction: Vec, room: double, push: Push, depth: cython.int
) -> bint:
    other = partner(state, ball, pair)
    if (
        state.proxies.at[other.slot].mark == state.mark
        if other
        else obstacle_of(state, pair) == push.obstacle
    ):
        return False
    manifold = manifold_of(state, pair)
    onward = scale(manifold.normal, -1 if pair.ball == ball.slot else 1)
    if dot(onward, direction) < OPPOSED:
        return False
    if other:
        reachable: bint = manifold.gap < room + max(dot(push.velocity, onward), 0.0) * state.tick_length
        return reachable and _is_blocked(state, other, direction, room - manifold.gap, push, depth + 1)
    if not blocks_from(state, pair, manifold):
        return False
    closing = dot(
        sub(push.velocity, surface_velocity(obstacle_of(state, pair), ball.position, state.now)), onward
    )
    if push.closing_only and closing * state.tick_length <= OVERLAP * ball.radius * HOP:
        return False
    return manifold.gap < room + max(closing, 0.0) * state.tick_length


def squeeze(state: State, ball: Ball, obstacle: Obstacle) -> void:
    traits = traits_of(state, ball)
    traits.pinched = True
    # Unless the obstacle has hit this very ball, what speed it has came through others.
    note_entry(state, ball, vec(0, 0))
    if traits.squeezer == NONE:
        traits.squeezer = slot_of(obstacle)
        state.squeezed += 1
        report(state, SQUEEZED, ball_thing(state, ball), NULL)


def is_pushing(state: State, ball: Ball, obstacle: Obstacle) -> bint:
    """Whether the obstacle is in contact with the ball."""
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and is_touching(state, pair) and obstacle_of(state, pair) == obstacle:
            return True
        pair = next_pair(state, ball, pair)
    return False


def is_passing_through(state: State, ball: Ball, obstacle: Obstacle) -> bint:
    """Whether the obstacle is crushing the ball, and so gives way to it."""
    is_squeezer: bint = state.squeezed and traits_of(state, ball).squeezer == slot_of(obstacle)
    return is_squeezer and is_pushing(state, ball, obstacle)


def review_squeezes(state: State) -> void:
    """Before each substep: find those that have begun, and end those that have room again."""
    if state.squeezed:
        for slot in range(state.balls.count):
            state.traits.at[slot].pinched = ball_at(state, slot).status == ASLEEP
        for slot in range(state.balls.count):
            if ball_at(state, slot).status == AWAKE and state.traits.at[slot].squeezer != NONE:
                _review_squeezed(state, ball_at(state, slot))
    if state.movers.count:
        for index in range(state.bin_start[CROWD_SURFACES], state.bin_end[AGAINST_OBSTACLES]):
            contact = contact_at(state, index)
            if contact.ball != NONE and _may_be_squeezing(state, contact):
                check_squeeze(
                    state, pair_at(state, contact.pair), manifold_of(state, pair_at(state, contact.pair))
                )
    if state.squeezed:
        for slot in range(state.balls.count):
            if state.traits.at[slot].squeezer != NONE and not state.traits.at[slot].pinched:
                restore_entry(state, ball_at(state, slot))
                end_squeeze(state, ball_at(state, slot))


def _may_be_squeezing(state: State, contact: Contact) -> bint:
    """A throng has so many rows of balls to follow that only a push which is already deep is followed."""
    is_deep: bint = (
        ball_at(state, contact.ball).crowded != THRONGED or contact.gap < -FIRM_DEPTH * contact.radius
    )
    return is_deep and contact.touch > APART and obstacle_of(state, pair_at(state, contact.pair)).moving


def _review_squeezed(state: State, ball: Ball) -> void:
    squeezer = traits_of(state, ball).squeezer
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and state.parts.at[~pair.other].obstacle == squeezer:
            manifold = manifold_of(state, pair)
            if _has_gone_by(state, ball, pair, manifold):
                remove_contact(state, contact_of(state, pair))
            elif pair.contact != NONE or manifold.gap > -HOP * ball.radius:
                check_squeeze(state, pair, manifold)
        pair = next_pair(state, ball, pair)


def _has_gone_by(state: State, ball: Ball, pair: Pair, manifold: Manifold) -> bint:
    """Whether the piece is far past the ball's centre, or the ball has slipped off its end."""
    obstacle = obstacle_of(state, pair)
    piece = piece_of(state, pair)
    if pair.contact == NONE or manifold.gap > -ball.radius - obstacle.spec.padding:
        return False
    is_off_end: bint = (
        piece.length + piece.radius > 0 and nearest_in_world(state, obstacle, piece, ball.position).corner
    )
    is_far: bint = manifold.gap <= -FORGET_SIDE * ball.radius - 2 * obstacle.spec.padding
    return (is_off_end or is_far) and not encloses(state, obstacle, ball.position)


def end_squeeze(state: State, ball: Ball) -> void:
    traits = traits_of(state, ball)
    if traits.squeezer != NONE:
        traits.squeezer = NONE
        state.squeezed -= 1
        # It may be left overlapping things that it was allowed to pass through.
        look_again(state, ball, EDITED)
