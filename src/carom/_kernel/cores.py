"""The hard core of a held pair, which stops what the spring cannot: a heavy ball on a light one, say."""

from cython import bint, double, void
from cython.cimports.carom._kernel.contacts import remove_contact
from cython.cimports.carom._kernel.forecasts import reforecast
from cython.cimports.carom._kernel.impacts import join_event
from cython.cimports.carom._kernel.pairs import remove_pair
from cython.cimports.carom._kernel.squeezes import squeeze
from cython.cimports.carom._kernel.state import (
    Ball,
    Pair,
    State,
    Touch,
    ball_at,
    contact_of,
    obstacle_of,
    partner,
    slot_of,
    traits_of,
)
from cython.cimports.carom._kernel.tolerances import CORE_STOPS
from cython.cimports.carom._kernel.touches import measure, normal_mass, pressing
from cython.cimports.carom._kernel.vectors import Vec, along, clamp, dot, sub, vec
from cython.cimports.libc.math import INFINITY


def stop_at_core(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    join_event(state, ball)
    if other:
        join_event(state, other)
        _stop_balls(ball, other, measure(state, pair).normal)
        _count_stop(other)
    else:
        _stop_at_piece(state, ball, pair, measure(state, pair))
    _count_stop(ball)
    reforecast(state, ball, other)


def _stop_balls(ball: Ball, other: Ball, normal: Vec) -> void:
    """Give both the same speed and acceleration along the normal."""
    ball.braced = other.braced = ball.braced or other.braced
    speeds = _shared(ball, other, dot(ball.velocity, normal), dot(other.velocity, normal))
    ball.velocity = along(ball.velocity, normal, speeds.x)
    other.velocity = along(other.velocity, normal, speeds.y)
    rates = _shared(ball, other, dot(ball.acceleration, normal), dot(other.acceleration, normal))
    ball.acceleration = along(ball.acceleration, normal, rates.x)
    other.acceleration = along(other.acceleration, normal, rates.y)


def _shared(ball: Ball, other: Ball, own: double, others: double) -> Vec:
    """The changes that end an approach. Free balls keep their momentum; braced ones are only ever slowed."""
    if own >= others:
        return vec(0, 0)
    if ball.braced:
        common = clamp(0, own, others)
    else:
        common = own + (others - own) * ball.inverse_mass * normal_mass(ball, other)
    return vec(common - own, common - others)


def _stop_at_piece(state: State, ball: Ball, pair: Pair, touch: Touch) -> void:
    obstacle = obstacle_of(state, pair)
    advancing: bint = dot(sub(ball.velocity, touch.velocity), touch.normal) > 0
    if obstacle.moving and ((ball.braced and advancing) or ball.stops >= CORE_STOPS):
        squeeze(state, ball, obstacle)
        if traits_of(state, ball).squeezer == slot_of(state, obstacle):
            return
        # A second mover gives way too, until the substep ends.
        remove_contact(state, contact_of(state, pair))
        remove_pair(state, pair)
        ball.struck = state.edited = state.stale_neighbours = True
        return
    ball.braced = ball.braced or not advancing
    ball.velocity = along(ball.velocity, touch.normal, max(-dot(touch.velocity, touch.normal), 0.0))
    # A little more than balances a curve, so that the same stop is not due again at once.
    ball.acceleration = along(
        ball.acceleration,
        touch.normal,
        max(pressing(ball, touch), 0.0) * (1.1 if touch.bend < 0 or obstacle.moving else 1.0),
    )


def _count_stop(ball: Ball) -> void:
    """Stops can chase each other round a jam without end. Stopping its balls dead always ends that."""
    ball.stops = min(ball.stops + 1, 2 * CORE_STOPS)
    if ball.stops >= CORE_STOPS:
        ball.braced = True
    if ball.stops >= 2 * CORE_STOPS:
        ball.velocity = ball.acceleration = vec(0, 0)
        ball.refit = -INFINITY if ball.varying else INFINITY
