"""Solves a web in three stages: at the start of each substep, and again when it is struck or jerked.

1. Impulses stop its links from stretching: impulses.py.
2. Constant forces bring each link to the end of the span at the length that it has now: tugs.py.
3. A drift, which never becomes speed, mends any length that is wrong, as a winch does: mending.py.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY, ceil, fabs, floor, sqrt

from carom._kernel.clock import split_tick
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.crowd.bodies import follow_ball
from carom._kernel.events.budgets import open_budget
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import join_own_event
from carom._kernel.events.removals import break_if_due
from carom._kernel.links.impulses import stop_stretching
from carom._kernel.links.laws import (
    is_rigid,
)
from carom._kernel.links.mending import mend_lengths
from carom._kernel.links.ropes import slacken_rope, tighten_rope, time_to_jerk
from carom._kernel.links.ties import link_mass, link_velocity, may_relink
from carom._kernel.links.tugs import pull_web, release_web
from carom._kernel.links.webs import gather_loaded_web, knot_ball, link_of, web_mass
from carom._kernel.model.balls import AWAKE, Ball
from carom._kernel.model.basics import LINK, handle_for
from carom._kernel.model.links import ROPE, SPRING, Bond
from carom._kernel.model.state import (
    State,
    awake_ball,
    is_linked,
    ties_of,
)
from carom._kernel.model.tolerances import (
    LINK_TURN,
    PAST_JERK,
    SHORTEST_TUG,
    TUGGED,
    UNWATCHED_SPANS,
)
from carom._kernel.support.vectors import (
    cross,
    is_zero,
    length,
    square,
)


def hold_links(state: State) -> void:
    """At a substep's start, once the contacts have been held."""
    for index in range(state.awake.count):
        ties_of(state, awake_ball(state, index)).has_tug = False
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if ball.status == AWAKE and is_linked(state, ball) and not ties_of(state, ball).has_tug:
            split_tick(state)
            if gather_loaded_web(state, ball):
                _hold_web(state)
            _conclude_web(state)
    list_awake(state)


def relink(state: State, ball: Ball) -> void:
    """In mid-substep. Only a link that turns fast may do this without end."""
    ties = ties_of(state, ball)
    is_counted: bint = not (ties.has_tug and ties.relink <= state.now)
    ties.relink = INFINITY
    is_gathered = gather_loaded_web(state, ball)
    for index in range(state.knots.count):
        join_own_event(state, knot_ball(state, index))
        budget = open_budget(state, knot_ball(state, index))
        budget.relinks += is_counted and may_relink(state, knot_ball(state, index))
    if is_gathered:
        _hold_web(state)
    _conclude_web(state)


def _hold_web(state: State) -> void:
    mass = web_mass(state)
    grip = 1.0
    _for_ropes(state, True)
    if _any_acts(state):
        grip = stop_stretching(state, mass)
    _for_ropes(state, False)
    span = _span_of_web(state)
    if _any_acts(state):
        pull_web(state, mass, span, grip)
        if _span_of_web(state) < 0.7 * span:
            # A load has come on it that the last tugs did not show.
            span = _span_of_web(state)
            pull_web(state, mass, span, grip)
    else:
        release_web(state)
    again = state.now + span if 1.5 * span < state.end - state.now else INFINITY
    for index in range(state.knots.count):
        ties_of(state, knot_ball(state, index)).relink = again
    # An event ends a drift. It goes on, unless the web is being dragged where it can hardly follow.
    if grip == 1 or not state.flying:
        mend_lengths(state, mass)


def _for_ropes(state: State, is_before: bint) -> void:
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if link and bond.form == ROPE:
            if is_before:
                tighten_rope(state, bond, link)
            else:
                slacken_rope(state, bond, link)


def _is_acting(state: State, bond: Bond) -> bint:
    return is_rigid(state, bond) or (link_of(state, bond) and bond.form == SPRING)


def _any_acts(state: State) -> bint:
    for index in range(state.bonds.count):
        if _is_acting(state, state.bonds.at + index):
            return True
    return False


def _span_of_web(state: State) -> double:
    """The rest of the substep, or an equal part of that if it turns fast, tugs hard or is often struck."""
    rate = 0.0
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if _is_acting(state, bond) and not is_zero(bond.arm):
            rate = max(rate, fabs(cross(bond.arm, link_velocity(state, link))) / square(bond.arm) / LINK_TURN)
            if knot_ball(state, bond.knot).crowded:
                # How fast its tension would swing it from side to side.
                rate = max(rate, sqrt(fabs(link.spec.tension) / (link_mass(state, link) * length(bond.arm))))
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        if not may_relink(state, ball):
            rate = max(rate, UNWATCHED_SPANS / state.substep)
        if ball.crowded or ball.contacts:
            rate = max(rate, sqrt(0.5 * length(ties_of(state, ball).tug) / (TUGGED * ball.radius)))
    left = state.end - state.now
    shortest = SHORTEST_TUG * state.substep
    parts = max(min(ceil(left * rate), floor(left / shortest)), 1.0)
    return max(min(left / parts, _time_for_springs(state)), shortest)


def _time_for_springs(state: State) -> double:
    """A spring pulls as at the middle of its span, and would gain energy if jerks kept cutting that short."""
    has_spring: bint = False
    for index in range(state.bonds.count):
        has_spring |= link_of(state, state.bonds.at + index) != NULL and state.bonds.at[index].form == SPRING
    time = INFINITY
    for index in range(state.bonds.count if has_spring else 0):
        link = link_of(state, state.bonds.at + index)
        if link and link.spec.elasticity > 0:
            time = min(time, time_to_jerk(state, link))
    return PAST_JERK * time


def _conclude_web(state: State) -> void:
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        ties_of(state, ball).has_tug = ball.rerouted = True
        if state.now == 0:
            ties_of(state, ball).tick_start = ball.position
        if ball.crowded:
            follow_ball(state, ball)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if bond.speed > 0:
            break_if_due(state, knot_ball(state, bond.knot), handle_for(LINK, bond.link))
    for index in range(state.knots.count if state.flying else 0):
        reforecast(state, knot_ball(state, index), NULL)
