"""Keeps a pinch from shooting a ball out, and gives an elastic one its speed back afterwards.

Between two obstacles that close on it, a ball would have to move ever faster to keep out of the way. Instead
it gets no more speed than a clean hit would give, and if that is too slow it is squeezed.
"""

from cython import NULL, address, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs, sqrt

from carom._kernel.contacts.handover import unload_contacts
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.forces.refits import refit
from carom._kernel.geometry.paths import surface_velocity
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.balls import HUDDLED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import CROWD_SURFACES
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_at,
    contact_of,
    first_pair,
    is_pressed_hard,
    is_solid_pair,
    next_pair,
    obstacle_of,
    present_tick,
    restraints_of,
    traits_of,
)
from carom._kernel.model.tolerances import DEPENETRATED, PINCH_SPEED, PINCH_TIME, PLAY
from carom._kernel.penetration.depenetration import set_depenetrating
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, along, at_most, length, scale, square, sub


def pinch_speed(state: State, ball: Ball) -> double:
    """The most that the obstacles round it may give the ball. INFINITY unless it is pinched."""
    first: Obstacle = NULL
    is_between: bint = traits_of(state, ball).squeezer != NONE
    any_moved: bint = False
    fastest = 0.0
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and is_solid_pair(state, pair) and _is_tight(state, pair):
            obstacle = obstacle_of(state, pair)
            is_between |= first != NULL and obstacle != first
            any_moved |= obstacle.kinematic
            first = obstacle
            speed = length(surface_velocity(obstacle, ball.position, state.now)) + fabs(
                obstacle.spec.surface_speed
            )
            fastest = max(fastest, PINCH_SPEED * speed + obstacle.spec.kick)
        pair = next_pair(state, ball, pair)
    return fastest if is_between and any_moved else INFINITY


def _is_tight(state: State, pair: Pair) -> bint:
    return pair.contact != NONE or manifold_of(state, pair).gap < PLAY * ball_at(state, pair.ball).radius


def may_be_pinched(state: State, ball: Ball) -> bint:
    """A quick test, of a ball that is held."""
    return state.has_kinematic and (ball.contacts > 1 or traits_of(state, ball).squeezer != NONE)


def limit_pinched_velocity(state: State, ball: Ball, before: Vec) -> void:
    """After an impulse."""
    if square(ball.velocity) > square(before):
        ball.velocity = at_most(ball.velocity, max(length(before), pinch_speed(state, ball)))


def limit_pinched_path(state: State, ball: Ball) -> void:
    """After the Hold stage. Forces that have no effect are not kept, or they would build up."""
    own = (
        length(ball.velocity) + length(ball.pull) * state.substep + DEPENETRATED * ball.radius / state.substep
    )
    end = along(ball.velocity, ball.acceleration, state.substep)
    limit = max(own, pinch_speed(state, ball)) if length(end) > own else INFINITY
    if length(end) > limit:
        ball.acceleration = scale(sub(at_most(end, limit), ball.velocity), 1 / state.substep)
        ball.spin_rate = 0
        unload_contacts(state, ball)
        if pinch_speed(state, ball) == 0:
            _leave_to_drift(state, ball)


def _leave_to_drift(state: State, ball: Ball) -> void:
    """What pinched it has stopped. The springs may give it no speed, so they would never get it out."""
    pair = first_pair(state, ball)
    while pair:
        if pair.contact != NONE:
            set_depenetrating(state, contact_of(state, pair), True)
        pair = next_pair(state, ball, pair)


def limit_pinched_crowd(state: State) -> void:
    """In a crowd step: while an obstacle presses hard, no ball may outrun it and all the others."""
    limit = _pressing_speed(state)
    if limit < 0:
        return
    limit = squared(PINCH_SPEED * limit)
    for index in range(state.crowd.count):
        limit = max(limit, square(state.members.at[state.crowd.at[index]].velocity))
    for index in range(state.crowd.count):
        body = state.bodies.at + state.crowd.at[index]
        if square(body.velocity) > limit:
            own = length(state.members.at[state.crowd.at[index]].pull) * state.stride.span
            if length(body.velocity) > sqrt(limit) + own:
                body.velocity = at_most(body.velocity, sqrt(limit) + own)
                state.stale_bodies = True


def _pressing_speed(state: State) -> double:
    """The speed of the fastest surface that is pressing on a huddle or deep into a throng, or -1."""
    fastest = -1.0
    for index in range(state.bin_start[CROWD_SURFACES], state.bin_end[CROWD_SURFACES]):
        contact = contact_at(state, index)
        is_huddled: bint = ball_at(state, contact.ball).crowded == HUDDLED
        if contact.force > 0 if is_huddled else is_pressed_hard(contact):
            obstacle = obstacle_of(state, state.pairs.at + contact.pair)
            if obstacle.moving or (state.squeezed and obstacle.kinematic):
                velocity = surface_velocity(obstacle, state.centers.at[contact.ball], state.now)
                fastest = max(fastest, length(velocity))
    return fastest


def note_entry(state: State, ball: Ball, velocity: Vec) -> void:
    """A moving obstacle is pushing the ball, which may be the start of a pinch."""
    open_annex(state, address(state.restraints))
    traits = traits_of(state, ball)
    restraints = restraints_of(state, ball)
    if (
        present_tick(state) - restraints.driven_tick
    ) * state.tick_length > PINCH_TIME and traits.squeezer == NONE:
        restraints.entry = velocity
    restraints.driven_tick = present_tick(state)


def restore_entry(state: State, ball: Ball) -> void:
    """The ball has room again. If it is elastic, it has lost nothing."""
    open_annex(state, address(state.restraints))
    traits = traits_of(state, ball)
    restraints = restraints_of(state, ball)
    restraints.driven_tick = present_tick(state)
    if traits.spec.elasticity == 1 and square(restraints.entry) > square(ball.velocity):
        ball.velocity = restraints.entry
        state.stale_bodies = True
        refit(state, ball)
