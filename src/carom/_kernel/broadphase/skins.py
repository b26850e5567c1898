"""Verlet skins. A ball's list of neighbours stays valid until its centre leaves its skin.

A skin is a disc, of radius `ball.skin` about `ball.skin_center`. Two balls are neighbours if they could touch
while both centres stay in their skins. A larger skin lasts longer, but brings more neighbours to test.
"""

import cython
from cython import address, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.geometry.crossings import circle_crossing
from carom._kernel.geometry.paths import (
    graze_of,
    has_leeway_in_skin,
    path_of,
    start_of,
    stays_in_skin,
    travel,
)
from carom._kernel.model.balls import AWAKE, GOES_ON, GONE, Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.geometry import Path, all_round, probe_for
from carom._kernel.model.memory import push_index
from carom._kernel.model.state import State, awake_ball, ball_at, is_leaping, traits_of
from carom._kernel.model.tolerances import (
    BALL_CHUNK,
    BUSY_TICKS,
    ESCAPE_SHARE,
    FREE_PATHS,
    HIT_MEMORY,
    LEAST_SKIN,
    LEEWAY,
    MOST_SKIN,
    NEARLY_STRAIGHT,
    REFITTED_TICKS,
    SAMPLE,
    SHARED_SKIN,
    SHORTEST_LOOKAHEAD,
    SKIN_MARGIN,
)
from carom._kernel.model.workspaces import entries_of
from carom._kernel.support.vectors import along, length, scale, square, sub, vec
from carom._kernel.threads.pool import parallel_for


def invalidate_skin(state: State, ball: Ball) -> void:
    """Between substeps: the ball has been added, moved or resized, and needs a new skin before it flies."""
    state.invalid_skins += ball.skin > 0 or state.proxies.at[ball.slot].cell == NONE
    ball.skin = 0
    if not state.proxies.at[ball.slot].unplaced:
        state.proxies.at[ball.slot].unplaced = True
        push_index(state, address(state.unplaced), ball.slot)


def narrow_skin(state: State, ball: Ball) -> void:
    """A ball that has landed would keep the skin of its flight, and all those pairs, while it rolls."""
    needed = max(state.shared_travel, LEAST_SKIN * ball.radius, 16 * graze_of(ball, ball.radius))
    if ball.skin > 2 * needed and ball.skin > 2 * length(travel(ball.velocity, ball.pull, state.tick_length)):
        invalidate_skin(state, ball)


def forget_unplaced(state: State) -> void:
    for index in range(state.unplaced.count):
        state.proxies.at[state.unplaced.at[index]].unplaced = False
    state.unplaced.count = 0


def escape_time(ball: Ball, path: Path, horizon: double) -> double:
    """When the path leaves the skin, or a little before: a nearly straight one is taken as straight."""
    path.position = sub(path.position, ball.skin_center)
    skin = ball.skin
    sag = 0.5 * length(path.acceleration) * horizon * horizon
    if sag < NEARLY_STRAIGHT * skin:
        skin -= sag
        path.acceleration = vec(0, 0)
        if square(path.position) >= skin * skin:
            return 0
    probe = probe_for(INFINITY, 0, horizon)
    probe.sign = -1
    return circle_crossing(path, skin, all_round(), probe)


def many_will_escape(state: State) -> bint:
    """In a large world, a sample tells."""
    stride = state.awake.count // (SAMPLE if state.now == 0 else SAMPLE // 4) | 1
    allowance = (state.balls.count + state.contact_count // 4) // ESCAPE_SHARE
    for sample in range(state.awake.count // stride):
        allowance -= stride if _will_escape(state, awake_ball(state, sample * stride)) else 0
        if allowance < 0:
            return True
    return False


def _will_escape(state: State, ball: Ball) -> bint:
    """In the rest of this tick, or for a fast crowd, until its next horizon."""
    path = path_of(ball, state.now)
    if ball.crowded:
        return not has_leeway_in_skin(ball, path, min(state.tick_length - state.now, state.lookahead))
    if ball.contacts:
        path.acceleration = vec(0, 0)
    return ball.status == AWAKE and not stays_in_skin(ball, path, _time_ahead(state, ball))


def _time_ahead(state: State, ball: Ball) -> double:
    """For how long its skin should last: to the horizon, or in a leap as far as any skin could."""
    if not is_leaping(state):
        return min(state.leap_end - state.now, SKIN_MARGIN * gas_lookahead(state))
    traits = traits_of(state, ball)
    end = state.leap_end if traits.ending == GOES_ON else ball.refit
    if ball.refit < state.leap_end:
        # Each new fit forecasts all of its pairs again, so it had better have few.
        end = min(end, max(ball.refit, state.now + REFITTED_TICKS * state.tick_length))
    # A fit that has run out has its `refit` at minus infinity, until forces are next applied.
    return min(max(end - state.now, 0.0), 2 * traits.most_skin * ball.radius / length(ball.velocity))


def fit_skin(state: State, ball: Ball, path: Path) -> void:
    """Centre it on the middle of the path ahead, as far as its size allows."""
    least = LEAST_SKIN * ball.radius
    if ball.crowded:
        ahead = scale(path.velocity, SKIN_MARGIN * state.lookahead)
    else:
        ahead = travel(path.velocity, path.acceleration, _time_ahead(state, ball))
        least = max(state.shared_travel, least)
    state.proxies.at[ball.slot].near_faces = False
    distance = length(ahead)
    wanted = max(0.6 * distance, least) + (LEEWAY * ball.radius if ball.crowded else 0.0)
    if wanted > MOST_SKIN * ball.radius:
        wanted = min(wanted, traits_of(state, ball).most_skin * ball.radius)
    ball.skin = max(wanted, 16 * graze_of(ball, ball.radius))
    ball.skin_center = along(
        path.position, ahead, 0.5 if 0.6 * distance <= wanted else 0.8 * wanted / distance
    )


def fit_all_skins(state: State) -> void:
    """And enter them in the scratch entries, which has room."""
    state.shared_travel = SHARED_SKIN * _mean_travel(state) * hit_share(state)
    # A small world has too few hits in one tick to judge by.
    ticks: Int64 = state.tick - state.recent_tick
    if ticks > HIT_MEMORY:
        kept: Int64 = HIT_MEMORY // 2
        state.recent_hits = state.recent_hits * kept // ticks
        state.recent_tick = state.tick - kept
    state.invalid_skins = 0
    parallel_for(state, _fit_skins, 0, state.balls.count, BALL_CHUNK)


def _fit_skins(state: State, first: Index, end: Index) -> void:
    for slot in range(first, end):
        ball = ball_at(state, slot)
        entry = entries_of(state) + slot
        entry.ball = slot
        entry.reach = 0
        entry.place = 0
        if ball.status != GONE:
            fit_skin(state, ball, start_of(ball))
            entry.skin_center = ball.skin_center
            entry.reach = ball.radius + ball.skin
        state.proxies.at[slot].first_pair = NONE


def hit_share(state: State) -> double:
    """From 0 where balls seldom meet to 1 where they often do. Room to be hit in pays only there."""
    ticks: double = max(state.tick - state.recent_tick, 1)
    return min(BUSY_TICKS * state.recent_hits / ticks / max(state.balls.count, 1), 1.0)


def gas_lookahead(state: State) -> double:
    """A share of the time that a ball has lately gone between hits by other balls."""
    ticks: double = max(state.tick - state.recent_tick, 1)
    free_time = ticks * state.tick_length * state.balls.count / (2 * state.recent_hits + 1)
    return max(FREE_PATHS * free_time, SHORTEST_LOOKAHEAD * state.substep)


def _mean_travel(state: State) -> double:
    """Until the horizon, over a sample. The very fastest count for no more than their skins allow."""
    total = 0.0
    count: cython.int = 0
    stride = state.balls.count // SAMPLE | 1
    span = state.leap_end if is_leaping(state) else min(state.leap_end, gas_lookahead(state))
    for sample in range((state.balls.count + stride - 1) // stride):
        ball = ball_at(state, sample * stride)
        if ball.status != GONE:
            total += min(length(ball.velocity) * span, MOST_SKIN * ball.radius)
            count += 1
    return total / max(count, 1)
