"""The main loop, which moves a world through time.

Time is divided into ticks, and ticks into substeps. Each substep has four stages: Forces, Hold, Fly and
Relax. `begin_substep` does the first two, `fly_until` the third and `end_substep` the last. Balls that press
on each other are the crowd, whose short steps are events of the Fly stage. While no ball is held, a
substep can be a leap of many ticks.

The sequence of substeps never depends on the time that the caller asks for. A step that ends in the middle of
one only pauses it, which is why the frame rate cannot change a result.
"""

from cython import address, bint, declare, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.advance import advance_balls, end_tick
from carom._kernel.broadphase.neighbours import refresh_neighbours
from carom._kernel.broadphase.obstacle_trees import refresh_mover_boxes
from carom._kernel.broadphase.reordering import order_contacts
from carom._kernel.clock import cut_leap, drop_rounding, next_edge, set_time, time_of
from carom._kernel.contacts.sleep import is_frozen, is_world_at_rest, list_awake
from carom._kernel.contacts.solver import hold_contacts, relax_contacts
from carom._kernel.crowd.membership import thin_crowd
from carom._kernel.crowd.pace import survey_crowd
from carom._kernel.crowd.stepping import begin_crowd, end_crowd, is_crowd_due, step_crowd
from carom._kernel.events.batch_forecast import forecast_substep
from carom._kernel.events.dispatch import resolve_event
from carom._kernel.events.horizon import forecasts_hold, needs_substeps, plan_horizon
from carom._kernel.events.movers import advance_movers
from carom._kernel.events.queue import forget_forecasts, is_due, take_forecast
from carom._kernel.forces.fitting import apply_forces
from carom._kernel.leaps import cut_leap_at_rest, land_in_tick, plan_leap
from carom._kernel.links.holding import hold_links
from carom._kernel.model.basics import Int64, Moment
from carom._kernel.model.contacts import AGAINST_OBSTACLES
from carom._kernel.model.events import Forecast
from carom._kernel.model.state import (
    ARRIVED,
    STOPPED,
    UNFINISHED,
    Outcome,
    State,
    ball_at,
    bin_size,
    is_leaping,
    tick_end,
)
from carom._kernel.model.tolerances import WORK_BETWEEN_SIGNALS
from carom._kernel.penetration.after_edits import review_changes
from carom._kernel.penetration.burials import lift_buried, review_burials
from carom._kernel.penetration.yielding import review_yielders


def run(state: State, target: Moment, until_rest: bint) -> Outcome:
    """Go on toward the target. It returns UNFINISHED now and then, so that the caller can look for Ctrl-C."""
    work: Int64 = 0
    while not state.failed:
        if not state.flying:
            if state.now == 0 and state.tick < target.tick and is_frozen(state) and not until_rest:
                state.tick = target.tick
            if time_of(state, target) <= state.now:
                return ARRIVED
            if state.halted or (
                until_rest and state.now == 0 and not state.edited and is_world_at_rest(state)
            ):
                return STOPPED
            if work > WORK_BETWEEN_SIGNALS:
                return UNFINISHED
            begin_substep(state)
            work += state.balls.count + state.pairs.count + 16
            if state.settled_pairs or work > WORK_BETWEEN_SIGNALS:
                return UNFINISHED
        pause = time_of(state, target)
        work += fly_until(state, pause)
        if (is_due(state, min(pause, state.end)) or is_crowd_due(state, pause)) and not state.failed:
            return STOPPED if state.halted else UNFINISHED
        if state.halted and state.now < min(pause, state.end):
            return STOPPED
        if pause < state.end and not state.failed:
            set_time(state, max(pause, state.now))
            return ARRIVED
        if not state.failed:
            set_time(state, state.end)
            end_substep(state)
    return STOPPED


def end_run(state: State, target: Moment) -> double:
    """Returns the time that was not used."""
    unused = time_of(state, target) - state.now
    state.asked = target
    if unused != 0:
        drop_rounding(state)
    return max(unused, 0.0)


def begin_substep(state: State) -> void:
    """Fit the forces, find the neighbours, hold the contacts and the links, and forecast the events."""
    plan_leap(state)
    tight = review_yielders(state) if state.yielders else INFINITY
    refresh_mover_boxes(state)
    if state.buried and not state.failed:
        review_burials(state)
    overlaps_linger = review_changes(state)
    if state.settled_pairs:
        cut_leap(state)
        return
    if state.buried:
        lift_buried(state)
    list_awake(state)
    survey_crowd(state)
    if not forecasts_hold(state):
        forget_forecasts(state)
        thin_crowd(state)
    apply_forces(state)
    refresh_neighbours(state)
    if state.failed:
        cut_leap(state)
        return
    order_contacts(state)
    is_fresh: bint = state.horizon <= state.now
    if is_fresh:
        plan_horizon(state)
        state.horizon = min(state.horizon, tight)
    state.end = min(next_edge(state) if needs_substeps(state) else INFINITY, state.horizon)
    hold_contacts(state)
    state.edited = overlaps_linger
    if state.link_count:
        hold_links(state)
    begin_crowd(state, is_fresh)
    state.flying = True
    state.events_taken += 1
    forecast_substep(state, is_fresh)
    state.unchecked = False


def fly_until(state: State, pause: double) -> Int64:
    """Take events in time order, up to the pause or the substep's end. Returns a measure of the work done."""
    work: Int64 = 0
    event = declare(Forecast)
    while not (state.halted or state.failed or work > WORK_BETWEEN_SIGNALS):
        if take_forecast(state, min(pause, state.end, state.next_crowd_step), address(event)):
            set_time(state, event.time)
            state.events_taken += 1
            work += 16 * resolve_event(state, event)
            if is_leaping(state):
                cut_leap_at_rest(state, ball_at(state, event.ball))
        elif is_crowd_due(state, pause):
            set_time(state, state.next_crowd_step)
            state.events_taken += 1
            step_crowd(state)
            work += state.contact_count
        else:
            break
    return work


def end_substep(state: State) -> void:
    """Bring everything up to the present, and relax the contacts."""
    state.flying = False
    if state.passed and state.now == state.passed * state.tick_length:
        # An edit has come just as a tick of a leap ends.
        state.passed -= 1
    end_crowd(state)
    had_contacts: bint = bin_size(state, AGAINST_OBSTACLES) > 0
    advance_balls(state)
    if had_contacts:
        relax_contacts(state)
    advance_movers(state)
    if state.now == tick_end(state):
        end_tick(state, had_contacts)
    elif state.leap_end > state.tick_length:
        land_in_tick(state)


def interrupt(state: State) -> void:
    """End the substep that a step has paused in, before an edit."""
    if state.flying:
        end_substep(state)
    # Or the rounding in the sum of the steps so far would get into lifetimes and moves.
    drop_rounding(state)
    state.calm_tick = state.tick + 1
    state.settled_pairs = 0
    # However far off, it may open a way out.
    state.edited |= state.buried > 0
    forget_forecasts(state)
