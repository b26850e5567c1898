"""The audit of balls, their handles and their visits."""

from cython import address, bint, cast, p_int
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import fabs, isnan

from carom._kernel.events.visits import is_visiting
from carom._kernel.model.balls import ASLEEP, AWAKE, BURIED, GONE, Ball, Traits
from carom._kernel.model.basics import (
    BALL,
    KINDS,
    NONE,
    OBSTACLE,
    Index,
    Int64,
    handle_for,
    kind_of,
    number_of,
)
from carom._kernel.model.obstacles import SENSOR
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_named,
    ball_thing,
    is_ball,
    is_in_world,
    obstacle_named,
    present_tick,
    traits_of,
)
from carom._kernel.model.tolerances import LONGEST_LEAP, MOST_SKIN, NEVER, SANE
from carom._kernel.serialize.audit.ranges import (
    are_sane,
    blank_notes,
    is_first_sight,
    is_identity_sound,
    is_index,
    is_index_or_none,
    is_moment_sane,
)


def are_balls_sound(state: State) -> bint:
    count = state.balls.count
    if not count == state.traits.count == state.proxies.count == state.slots.count:
        return False
    buried: Index = 0
    expiring: Index = 0
    squeezed: Index = 0
    for slot in range(count):
        ball = ball_at(state, slot)
        if ball.slot != slot or not (_is_named(state, ball) and _has_sound_status(state, ball)):
            return False
        traits = traits_of(state, ball)
        if not (_has_sound_path(state, ball) and _has_sound_traits(state, traits)):
            return False
        buried += ball.status == BURIED
        expiring += ball.status != GONE and traits.last_tick != NEVER
        squeezed += traits.squeezer != NONE
    counted: bint = buried == state.buried and expiring == state.expiring and squeezed == state.squeezed
    return counted and _are_vacant_balls_sound(state) and _is_awake_list_sound(state)


def _is_named(state: State, ball: Ball) -> bint:
    """By a handle that leads back to it, so no two share one."""
    thing = ball_thing(state, ball)
    return (
        kind_of(thing.handle) == BALL
        and is_index(number_of(thing.handle), state.slots.count)
        and state.slots.at[number_of(thing.handle)] == ball.slot
        and (ball.status == GONE or is_identity_sound(state, thing))
    )


def _has_sound_status(state: State, ball: Ball) -> bint:
    traits = traits_of(state, ball)
    if ball.status == GONE:
        return not ball.edited and traits.squeezer == NONE and traits.first_visit == NONE
    return (
        ball.status <= BURIED
        and (ball.resting or ball.status != ASLEEP)
        and is_index_or_none(traits.squeezer, state.obstacle_count)
    )


def _has_sound_path(state: State, ball: Ball) -> bint:
    return (
        are_sane(ball, address(ball.slot), -SANE)
        and are_sane(address(ball.pull), address(ball.refit), -SANE)
        and not isnan(ball.refit)
        and 0 <= ball.time <= LONGEST_LEAP * state.tick_length
        and min(ball.radius, ball.inverse_mass) >= 1 / SANE
        and min(ball.inverse_spin, ball.skin) >= 0
    )


def _has_sound_traits(state: State, traits: Traits) -> bint:
    return (
        traits.budget_tick <= present_tick(state)
        and 0 <= traits.strain <= SANE
        and fabs(traits.last_hit) <= SANE
        and is_index(traits.crossings, INT_MAX // 2)
        and traits.most_skin >= MOST_SKIN
        and 0 <= traits.rattle <= SANE
        and is_moment_sane(traits.born)
    )


def _are_vacant_balls_sound(state: State) -> bint:
    notes = blank_notes(state, state.slots.count)
    if not notes:
        return False
    for index in range(state.vacant_balls.count):
        handle = state.vacant_balls.at[index]
        if kind_of(handle) != BALL or not (
            is_index(number_of(handle), state.slots.count) and is_first_sight(notes, number_of(handle), 0)
        ):
            return False
    for index in range(state.slots.count):
        if (notes[index] != NONE) != (ball_named(state, handle_for(BALL, index)).status == GONE):
            return False
    return True


def _is_awake_list_sound(state: State) -> bint:
    listed: Index = 0
    for slot in range(state.balls.count):
        is_listed: bint = listed < state.awake.count and state.awake.at[listed] == slot
        status = ball_at(state, slot).status
        if not state.stale_awake and is_listed != (status in (AWAKE, BURIED)):
            return False
        listed += is_listed
    return listed == state.awake.count


def are_visits_sound(state: State) -> bint:
    """Each is in just one list: a ball's, or that of the vacant ones."""
    notes = blank_notes(
        state, state.visits.count + KINDS * cast(Int64, max(state.obstacle_count, state.balls.count))
    )
    if not notes:
        return False
    for slot in range(NONE, state.balls.count):
        index = state.vacant_visit if slot == NONE else state.traits.at[slot].first_visit
        while index != NONE:
            if not (is_index(index, state.visits.count) and is_first_sight(notes, index, 0)):
                return False
            if slot != NONE and not _may_visit(state, slot, index, notes + state.visits.count):
                return False
            index = state.visits.at[index].next
    for slot in range(state.balls.count):
        index = state.traits.at[slot].first_visit
        while index != NONE:
            handle = state.visits.at[index].handle
            if is_ball(handle) and not is_visiting(
                state, ball_named(state, handle), state.traits.at[slot].identity.handle
            ):
                return False
            index = state.visits.at[index].next
    return True


def _may_visit(state: State, slot: Index, visit: Index, notes: p_int) -> bint:
    handle = state.visits.at[visit].handle
    if not (handle >= 0 and kind_of(handle) <= OBSTACLE and is_in_world(state, handle)):
        return False
    if (
        ball_named(state, handle).slot == slot
        if is_ball(handle)
        else obstacle_named(state, handle).role < SENSOR
    ):
        return False
    return is_first_sight(notes, handle, slot)
