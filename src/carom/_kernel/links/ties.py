"""Keeps each ball's list of links, and says where a link's ends are."""

import cython
from cython import NULL, address, bint, declare, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.clock import split_tick
from carom._kernel.contacts.handover import replan
from carom._kernel.contacts.manifolds import normal_mass
from carom._kernel.contacts.sleep import wake
from carom._kernel.events.budgets import open_budget
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import join_event
from carom._kernel.forces.fitting import set_tug
from carom._kernel.geometry.paths import from_built, path_between, path_of, pivot_at, surface_velocity
from carom._kernel.model.balls import AWAKE, BURIED, EDITED, Ball
from carom._kernel.model.basics import NONE, number_of
from carom._kernel.model.geometry import Path
from carom._kernel.model.links import ROD, Link, form_of
from carom._kernel.model.memory import push_index
from carom._kernel.model.state import (
    State,
    ball_named,
    ball_thing,
    far_ball,
    first_link,
    is_ball,
    is_linked,
    link_at,
    look_again,
    next_link,
    obstacle_named,
    restraints_of,
    ties_of,
)
from carom._kernel.model.tolerances import OVERLAP, RELINKS
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, add, along, scale, sub, vec


def attach_link(state: State, link: Link) -> void:
    state.link_count += 1
    for side in range(1 + is_ball(link.other)):
        ties = ties_of(state, end_ball(state, link, side))
        (address(link.next_of_other) if side else address(link.next_of_ball))[0] = ties.first_link
        ties.first_link = number_of(link.identity.handle)


def detach_link(state: State, link: Link) -> void:
    """Its ends keep their tugs. `state.vacant_links` always has room."""
    for side in range(1 + is_ball(link.other)):
        ball = end_ball(state, link, side)
        pointer = address(ties_of(state, ball).first_link)
        while link_at(state, pointer[0]) != link:
            earlier = link_at(state, pointer[0])
            is_first: bint = earlier.ball == ball_thing(state, ball).handle
            pointer = address(earlier.next_of_ball) if is_first else address(earlier.next_of_other)
        pointer[0] = link.next_of_other if side else link.next_of_ball
    if form_of(link) == ROD and is_ball(link.other):
        # Its two balls can meet from now on.
        look_again(state, ball_named(state, link.ball), EDITED)
        state.stale_neighbours = True
    link.ball = NONE
    state.link_count -= 1
    push_index(state, address(state.vacant_links), link.identity.handle)


def remove_link(state: State, link: Link) -> void:
    ball = ball_named(state, link.ball)
    other = far_ball(state, ball, link)
    wake(state, ball)
    detach_link(state, link)
    for side in range(2 if other else 1):
        let_loose(state, other if side else ball)
        if state.flying:
            reforecast(state, other if side else ball, NULL)


def let_loose(state: State, ball: Ball) -> void:
    """It has lost a link. It must be forecast again."""
    join_event(state, ball)
    restraints_of(state, ball).anchor.x = INFINITY
    ties_of(state, ball).relink = state.now
    if not is_linked(state, ball):
        change_tug(state, ball, vec(0, 0))
        if ball.status == AWAKE:
            replan(state, ball)
    if state.flying:
        split_tick(state)


def change_tug(state: State, ball: Ball, tug: Vec) -> void:
    change = set_tug(state, ball, tug)
    ties_of(state, ball).tug_rate = vec(0, 0)
    if ball.status == BURIED:
        ball.acceleration = vec(0, 0)
    if ball.crowded:
        state.members.at[ball.slot].pull = add(state.members.at[ball.slot].pull, change)
        body = state.bodies.at + ball.slot
        body.velocity = along(body.velocity, change, state.stride.span)


def missed_tug(state: State, ball: Ball) -> Vec:
    """A constant tug gives the right velocity only at its span's end. This is what is missing part way."""
    ties = ties_of(state, ball)
    lateness = 0.5 * (state.now + ties.tug_since) - ties.tug_middle
    return scale(ties.tug_rate, (state.now - ties.tug_since) * lateness)


def settle_tug(state: State, ball: Ball) -> void:
    """Before an event or an edit cuts the span short. Otherwise each would slow a swing a little."""
    ball.velocity = add(ball.velocity, missed_tug(state, ball))
    ties_of(state, ball).tug_since = state.now


def may_relink(state: State, ball: Ball) -> bint:
    return open_budget(state, ball).relinks < RELINKS


def ask_to_relink(state: State, ball: Ball) -> void:
    """Its web is to be solved again at this instant, once the ball has been forecast."""
    if state.flying:
        split_tick(state)
    if may_relink(state, ball):
        ties_of(state, ball).relink = state.now
        ties_of(state, ball).has_tug = False


def wake_linked(state: State, ball: Ball) -> void:
    """The ball has not been part of their island."""
    link = first_link(state, ball)
    while link:
        if far_ball(state, ball, link):
            wake(state, far_ball(state, ball, link))
        link = next_link(state, ball, link)


def end_ball(state: State, link: Link, side: cython.int) -> Ball:
    """At its first end or its second. NULL if that is an anchor."""
    handle = link.other if side else link.ball
    return ball_named(state, handle) if is_ball(handle) else NULL


def link_radius(state: State, link: Link) -> double:
    """The smaller of its balls'."""
    return min(end_ball(state, link, 0).radius, end_ball(state, link, is_ball(link.other)).radius)


def anchor_at(state: State, link: Link, time: double) -> Vec:
    if link.other == NONE:
        return link.spec.anchor
    return from_built(obstacle_named(state, link.other), link.spec.anchor, time)


def link_path(state: State, link: Link) -> Path:
    """That of its first end, as its second sees it."""
    far = declare(Path)
    if is_ball(link.other):
        far = path_of(ball_named(state, link.other), state.now)
    else:
        far.position = anchor_at(state, link, state.now)
        far.velocity = far.acceleration = vec(0, 0)
        if link.other != NONE:
            obstacle = obstacle_named(state, link.other)
            far.velocity = surface_velocity(obstacle, far.position, state.now)
            inward = sub(pivot_at(obstacle, state.now), far.position)
            far.acceleration = scale(inward, squared(obstacle.spec.angular_velocity))
    return path_between(path_of(ball_named(state, link.ball), state.now), far)


def own_velocity(state: State, ball: Ball) -> Vec:
    """Without any drift. The ball has been caught up."""
    return sub(ball.velocity, restraints_of(state, ball).drift) if ball.drifting else ball.velocity


def link_velocity(state: State, link: Link) -> Vec:
    """Likewise for `link_path`."""
    velocity = link_path(state, link).velocity
    for side in range(1 + is_ball(link.other)):
        ball = end_ball(state, link, side)
        if ball.drifting:
            velocity = along(velocity, restraints_of(state, ball).drift, 1 if side else -1)
    return velocity


def link_mass(state: State, link: Link) -> double:
    """The reduced mass of its ends."""
    return normal_mass(end_ball(state, link, 0), end_ball(state, link, 1))


def is_point(state: State, link: Link) -> bint:
    """A rod or a rope of no length has no direction. It is a pin, and holds along both axes."""
    return link.spec.length <= OVERLAP * link_radius(state, link)
