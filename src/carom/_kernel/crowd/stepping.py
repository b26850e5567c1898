"""Moves the crowd by short steps, several in each substep, in place of the impacts among its balls.

A crowd step is an event of the Fly stage. It makes one pass over the crowd's contacts, starting from their
last forces, and gives each ball a parabola until the next step.
"""

from cython import NULL, address, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.contacts.support import unload_unsupported
from carom._kernel.crowd.batches import solve_ball_contacts
from carom._kernel.crowd.bodies import load_bodies, refit_bodies, store_bodies, stretch_bodies
from carom._kernel.crowd.courses import review_ball, set_course
from carom._kernel.crowd.guards import guard_contacts
from carom._kernel.crowd.hits import report_crowd_hits
from carom._kernel.crowd.membership import list_crowd
from carom._kernel.crowd.pace import adapt_pace, plan_stride
from carom._kernel.crowd.surfaces import forget_shores, resist_rolling, solve_surface_contacts
from carom._kernel.events.batch_forecast import reserve_candidates
from carom._kernel.events.forecasts import reforecast
from carom._kernel.links.trims import trim_links
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.memory import reserve
from carom._kernel.model.state import State, ball_at
from carom._kernel.model.tolerances import BALL_CHUNK, CLOCK_SNAP
from carom._kernel.model.workspaces import candidates_of
from carom._kernel.penetration.pinches import limit_pinched_crowd
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import square, vec
from carom._kernel.threads.pool import parallel_for


def begin_crowd(state: State, is_fresh: bint) -> void:
    """At a substep's start. Its first step is due at once. A fresh horizon calls for new courses."""
    list_crowd(state)
    state.next_crowd_step = state.now if state.crowd.count else INFINITY
    if is_fresh:
        forget_shores(state)
        parallel_for(state, _set_courses, 0, state.crowd.count, BALL_CHUNK)


def end_crowd(state: State) -> void:
    """At a substep's end. A step that is cut short does not end where the bodies expect it to."""
    state.stale_bodies |= state.next_crowd_step != state.now
    state.next_crowd_step = INFINITY


def _set_courses(state: State, first: Index, end: Index) -> void:
    for index in range(first, end):
        ball = ball_at(state, state.crowd.at[index])
        ball.acceleration = vec(0, 0)
        ball.watched = False
        ball.rerouted = not set_course(state, ball)


def is_crowd_due(state: State, time: double) -> bint:
    return state.next_crowd_step <= time and state.next_crowd_step < state.end


def step_crowd(state: State) -> void:
    list_crowd(state)
    state.next_crowd_step = INFINITY
    count = state.crowd.count
    if count == 0 or not _reserve_workspace(state):
        return
    if state.support_lost:
        unload_unsupported(state)
    last_span = state.stride.span
    steps = plan_stride(state)
    state.next_crowd_step = state.now
    if state.stale_bodies:
        load_bodies(state)
    elif state.stride.span != last_span:
        stretch_bodies(state, state.stride.span / last_span)
    if state.forces_vary:
        parallel_for(state, refit_bodies, 0, count, BALL_CHUNK)
    state.next_crowd_step = state.now + state.stride.span if steps > 1 else state.end
    state.stale_bodies = state.now + state.stride.span * (1 - CLOCK_SNAP) > state.end
    trim_links(state)
    solve_ball_contacts(state)
    if state.rolling_resists:
        resist_rolling(state)
    solve_surface_contacts(state)
    if state.movers.count or state.squeezed:
        limit_pinched_crowd(state)
    parallel_for(state, store_bodies, 0, count, BALL_CHUNK)
    guard_contacts(state)
    adapt_pace(state)
    report_crowd_hits(state)
    for chunk in range((count + BALL_CHUNK - 1) // BALL_CHUNK):
        for index in range(state.tallies.at[chunk]):
            _follow_up(state, ball_at(state, candidates_of(state)[chunk * BALL_CHUNK + index].item))


def _reserve_workspace(state: State) -> bint:
    return (
        reserve_candidates(state)
        and reserve(state, address(state.moves), state.balls.count + 1)
        and reserve(state, address(state.suspects), state.contacts.count)
    )


def _follow_up(state: State, ball: Ball) -> void:
    """A ball that has only strayed needs no exact forecast, if its new course shows nothing new."""
    swerve = square(ball.acceleration) * squared(0.5 * state.stride.span * state.stride.span)
    is_smooth: bint = swerve < squared(state.members.at[ball.slot].leeway)
    if ball.crowded and is_smooth and not (ball.watched or ball.rerouted):
        contacts = ball.contacts
        review_ball(state, ball)
        if ball.contacts == contacts and not ball.watched:
            return
    reforecast(state, ball, NULL)
