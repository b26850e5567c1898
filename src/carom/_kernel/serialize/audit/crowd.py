"""The audit of the crowd: its pace, its list, and its members."""

from cython import address, bint
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import INFINITY

from carom._kernel.model.balls import ALONE, AWAKE, THRONGED, Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.state import State, ball_at, tick_end
from carom._kernel.model.tolerances import (
    BOBBING_TIME,
    LEAST_PACE,
    LONGEST_LOOKAHEAD,
    MOST_PACE,
    NEVER,
    SANE,
    SHORTEST_LOOKAHEAD,
)
from carom._kernel.serialize.audit.ranges import are_sane, is_index


def is_crowd_sound(state: State) -> bint:
    listed: Index = 0
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        is_listed: bint = listed < state.crowd.count and state.crowd.at[listed] == slot
        if not state.stale_crowd and is_listed != (ball.crowded != ALONE):
            return False
        if ball.crowded and not _is_member_sound(state, ball):
            return False
        listed += is_listed
    return listed == state.crowd.count and _is_pace_sound(state)


def _is_member_sound(state: State, ball: Ball) -> bint:
    if not state.balls.count + 1 == state.members.count == state.bodies.count == state.centers.count:
        return False
    member = state.members.at + ball.slot
    body = state.bodies.at + ball.slot
    center = state.centers.at + ball.slot
    if ball.status != AWAKE or ball.crowded > THRONGED or not is_index(member.idle, NEVER):
        return False
    if not are_sane(member, address(member.idle), -SANE):
        return False
    if state.stale_bodies:
        return True
    return (
        are_sane(body, body + 1, -SANE)
        and are_sane(center, center + 1, -SANE)
        and body.radius == ball.radius
        and body.give[0] == body.give[1] == ball.inverse_mass
        and body.give[2] == -ball.inverse_spin * ball.radius
        and body.give[3] == 0
    )


def _is_pace_sound(state: State) -> bint:
    is_due_in_time: bint = state.flying and state.now <= state.next_crowd_step <= tick_end(state)
    return (
        LEAST_PACE <= state.least_pace <= state.pace <= MOST_PACE
        and (is_due_in_time or state.next_crowd_step == INFINITY)
        and are_sane(address(state.stride), address(state.stride) + 1, 0)
        and 0.25 * state.substep / MOST_PACE <= state.stride.span <= state.tick_length
        and 0 <= state.needed_pace <= MOST_PACE
        and 0 <= state.bobbing <= BOBBING_TIME
        and SHORTEST_LOOKAHEAD * state.substep <= state.lookahead <= LONGEST_LOOKAHEAD * state.tick_length
        and 0 < state.most_leeway <= SANE
        and is_index(state.sinking, INT_MAX)
    )
