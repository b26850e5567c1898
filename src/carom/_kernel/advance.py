"""Brings the balls up to date at the end of a substep, and restarts their clocks at the end of a tick."""

from cython import bint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.contacts.sleep import judge_rest, list_awake
from carom._kernel.events.queue import forget_forecasts
from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.geometry.paths import catch_up
from carom._kernel.links.ties import settle_tug
from carom._kernel.model.balls import BURIED, Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.contacts import AGAINST_OBSTACLES
from carom._kernel.model.state import (
    State,
    awake_ball,
    bin_size,
    fit_of,
    is_linked,
    obstacle_at,
    tick_end,
    ties_of,
)
from carom._kernel.model.tolerances import BALL_CHUNK, RELOAD_TICKS
from carom._kernel.penetration.depenetration import end_drift
from carom._kernel.support.vectors import vec
from carom._kernel.threads.pool import parallel_for


def advance_balls(state: State) -> void:
    """Move every awake ball along its path to the present, which is the end of a substep."""
    list_awake(state)
    parallel_for(state, _advance_some, 0, state.awake.count, BALL_CHUNK)


def _advance_some(state: State, first: Index, end: Index) -> void:
    ends_tick: bint = state.now == tick_end(state) and bin_size(state, AGAINST_OBSTACLES) == 0
    for index in range(first, end):
        ball = awake_ball(state, index)
        catch_up(ball, state.now)
        if ball.drifting:
            end_drift(state, ball)
        if is_linked(state, ball):
            settle_tug(state, ball)
            ties_of(state, ball).tug_rate = vec(0, 0)
        ball.rerouted |= ball.contacts > 0 and not ball.crowded
        if ball.status == BURIED:
            ball.velocity = vec(0, 0)
        if ends_tick:
            _start_next_tick(state, ball)


def end_tick(state: State, had_contacts: bint) -> void:
    """Times count from the start of the tick, so they all go back to 0. Then islands may go to sleep."""
    forget_forecasts(state)
    # Without contacts `advance_balls` did this, which saves a pass. Relax needs the old times.
    if had_contacts:
        list_awake(state)
        parallel_for(state, _restart_clocks, 0, state.awake.count, BALL_CHUNK)
    state.tick += state.passed + 1
    state.now = state.end = state.passed = 0
    state.leap_end = state.tick_length
    # Or rounding would build up in the sums of forces that they carry.
    state.stale_bodies |= state.tick % RELOAD_TICKS == 0
    for index in range(state.movers.count):
        obstacle_at(state, state.movers.at[index]).time = 0
        # What a moving obstacle can reach was worked out for one tick.
        state.stale_mover_boxes = state.stale_mover_pairs = True
    judge_rest(state)


def _restart_clocks(state: State, first: Index, end: Index) -> void:
    for index in range(first, end):
        _start_next_tick(state, awake_ball(state, index))


def _start_next_tick(state: State, ball: Ball) -> void:
    ball.time = 0
    if ball.varying:
        ball.refit = -INFINITY
        if state.sensors:
            fit_of(state, ball).afloat = vec(0, 0)
        if state.cloth.sliding:
            set_roll(state, ball, roll_at(state, ball), vec(0, 0))
            fit_of(state, ball).roll_time = 0
