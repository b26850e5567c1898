"""Notices balls passing into and out of those that are sensors."""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.layers import can_balls_meet
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.visits import begin_visit, end_visit, is_visiting
from carom._kernel.geometry.crossings import circle_crossing
from carom._kernel.geometry.paths import graze_of
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.geometry import Path, all_round, probe_for
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_named,
    ball_thing,
    first_pair,
    is_ball,
    next_pair,
    other_thing,
    partner,
    traits_of,
)
from carom._kernel.support.vectors import length, sub


def passing_time(state: State, pair: Pair, path: Path, end: double) -> double:
    """When the two begin or cease to overlap. `path` is either's, as the other sees it."""
    ball = ball_at(state, pair.ball)
    other = ball_at(state, pair.other)
    probe = probe_for(INFINITY, graze_of(ball, min(ball.radius, other.radius)), end - state.now)
    probe.sign = -1 if is_visiting(state, ball, ball_thing(state, other).handle) else 1
    time = circle_crossing(path, ball.radius + other.radius, all_round(), probe)
    return min(state.now + time, end) if time < INFINITY else INFINITY


def pass_ball(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    handle = other_thing(state, pair).handle
    if is_visiting(state, ball, handle):
        end_visit(state, ball, handle)
    else:
        begin_visit(state, ball, handle)
    reforecast(state, ball, NULL)


def review_passes(state: State, ball: Ball) -> void:
    """Between substeps: end and begin those that an edit has."""
    own = ball_thing(state, ball)
    visit = traits_of(state, ball).first_visit
    while visit != NONE:
        handle = state.visits.at[visit].handle
        visit = state.visits.at[visit].next
        if is_ball(handle) and not _is_passing(state, ball, ball_named(state, handle), 4):
            end_visit(state, ball, handle)
    pair = first_pair(state, ball)
    while pair:
        other = partner(state, ball, pair)
        if other and _is_passing(state, ball, other, -2) and not is_visiting(state, other, own.handle):
            begin_visit(state, other, own.handle)
        pair = next_pair(state, ball, pair)


def _is_passing(state: State, ball: Ball, other: Ball, grazes: double) -> bint:
    """With a margin of so many grazes."""
    if traits_of(state, ball).spec.sensor + traits_of(state, other).spec.sensor == 0:
        return False
    reach = ball.radius + other.radius + grazes * graze_of(ball, min(ball.radius, other.radius))
    return length(sub(ball.position, other.position)) < reach and can_balls_meet(state, ball.slot, other.slot)
