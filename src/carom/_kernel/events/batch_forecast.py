"""Forecasts the events of all the balls at once, at the start of a substep.

A cheap test, in vector instructions and on several threads, rules out most pairs and balls. The few
candidates that are left get an exact forecast, and are scheduled in order.
"""

from cython import NULL, address, bint, cast, declare, double, sizeof, uint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.crowd.courses import review_ball, review_pair
from carom._kernel.events.forecasts import (
    expect_meeting,
    forecast_own,
    forecast_piece,
    meeting_time,
    reforecast,
)
from carom._kernel.events.queue import sort_forecasts
from carom._kernel.geometry.paths import clearance_of, path_between, start_of, stays_in_skin
from carom._kernel.model.balls import AWAKE, GONE
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.geometry import Path
from carom._kernel.model.memory import reserve, reserve_scratch
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, awake_ball, ball_at, has_crowd, is_linked
from carom._kernel.model.tolerances import AWAKE_SHARE, BALL_CHUNK, LEEWAY, PAIR_CHUNK, STREAMED_BALLS
from carom._kernel.model.workspaces import SIFT, Candidate, Sieve, SieveData, candidates_of
from carom._kernel.support.hardware import prefetch
from carom._kernel.support.rows import Row, mix_rows, set_row, to_columns
from carom._kernel.support.vectors import vec
from carom._kernel.threads.pool import parallel_for


def forecast_substep(state: State, is_fresh: bint) -> void:
    """Unless the horizon is fresh, the crowd keeps its courses and the free balls their forecasts."""
    # Sleepers have events of their own only if something can come to them, or they can expire.
    few_awake: bint = state.awake.count * AWAKE_SHARE < state.balls.count and not (
        state.movers.count or state.expiring
    )
    if few_awake or not is_fresh:
        for index in range(state.awake.count):
            ball = awake_ball(state, index)
            if ball.crowded:
                if is_fresh:
                    review_ball(state, ball)
            elif ball.status == AWAKE and (ball.rerouted or ball.contacts or is_fresh):
                reforecast(state, ball, NULL)
    elif reserve_candidates(state):
        _forecast_pairs(state)
        _forecast_balls(state)
        sort_forecasts(state)


def reserve_candidates(state: State) -> bint:
    count: Int64 = max(state.pairs.count, state.balls.count)
    return reserve_scratch(state, count, sizeof(Candidate)) and reserve(
        state, address(state.tallies), count // BALL_CHUNK + 1
    )


def _forecast_pairs(state: State) -> void:
    parallel_for(state, _sift_pairs, 0, state.pairs.count, PAIR_CHUNK)
    for chunk in range((state.pairs.count + PAIR_CHUNK - 1) // PAIR_CHUNK):
        for index in range(state.tallies.at[chunk]):
            candidate = candidates_of(state)[chunk * PAIR_CHUNK + index]
            pair = state.pairs.at + candidate.item
            if _involves_crowd(state, pair):
                review_pair(state, pair)
            elif pair.other >= 0:
                expect_meeting(state, pair, candidate.time)
            else:
                forecast_piece(state, ball_at(state, pair.ball), pair, INFINITY)


def _involves_crowd(state: State, pair: Pair) -> bint:
    return ball_at(state, pair.ball).crowded or (pair.other >= 0 and ball_at(state, pair.other).crowded)


def _sift_pairs(state: State, first: Index, end: Index) -> void:
    """Keep those between balls that will meet, with their times, and all those with pieces."""
    sieve = declare(SieveData)
    candidates = candidates_of(state) + first
    horizon = state.horizon - state.now
    count: Index = 0
    start = first
    while start < end:
        lanes = min(end - start, SIFT)
        if state.balls.count > STREAMED_BALLS:
            for index in range(start + lanes, min(start + lanes + SIFT, state.pairs.count)):
                prefetch(state.balls.at + max(state.pairs.at[index].other, 0), 1)
        _gather_pairs(state, address(sieve), state.pairs.at + start, lanes)
        for lane in range(lanes):
            reach = sieve.reach[lane] * sieve.spread[lane]
            sieve.clearance[lane] = clearance_of(_path_in(address(sieve), lane), reach, horizon)
        for lane in range(lanes):
            candidates[count].item = start + lane
            count += sieve.clearance[lane] <= 0
        start += lanes
    kept: Index = 0
    for index in range(count):
        item = candidates[index].item
        candidates[kept].item = item
        candidates[kept].time = _time_for(state, state.pairs.at + item)
        kept += candidates[kept].time < INFINITY
    state.tallies.at[first // PAIR_CHUNK] = kept


def _gather_pairs(state: State, sieve: Sieve, pairs: Pair, count: Index) -> void:
    """A pair that is vacant, or with a piece, is taken as a ball with itself, which no test rules out."""
    balls = state.balls.at
    # With a crowd, a pair may need a contact before it touches. One that has a contact is the crowd's affair.
    spreads = declare(Row)
    set_row(spreads, 1 + LEEWAY * has_crowd(state), 0, 0, 0)
    differences = declare(Row)
    set_row(differences, -1, -1, -1, -1)
    with_radii = declare(Row)
    set_row(with_radii, -1, -1, -1, 1)
    for lane in range(count):
        pair = pairs + lane
        slot: uint = max(pair.ball, 0)
        ball = balls + slot
        other = balls + (cast(uint, pair.other) if pair.other >= 0 else slot)
        # Looked up, since compilers make a choice between doubles into a branch.
        sieve.spread[lane] = spreads[pair.contact != NONE]
        mix_rows(sieve.motions + 4 * lane, address(ball.position.x), address(other.position.x), differences)
        mix_rows(
            sieve.pulls + 4 * lane, address(ball.acceleration.x), address(other.acceleration.x), with_radii
        )
    to_columns(sieve.x, SIFT, sieve.motions, count)
    to_columns(sieve.acceleration_x, SIFT, sieve.pulls, count)


def _path_in(sieve: Sieve, lane: Index) -> Path:
    path = declare(Path)
    path.position = vec(sieve.x[lane], sieve.y[lane])
    path.velocity = vec(sieve.velocity_x[lane], sieve.velocity_y[lane])
    path.acceleration = vec(sieve.acceleration_x[lane], sieve.acceleration_y[lane])
    return path


def _time_for(state: State, pair: Pair) -> double:
    if pair.ball == NONE:
        return INFINITY
    if pair.other < 0 or (has_crowd(state) and _involves_crowd(state, pair)):
        return 0
    return meeting_time(
        state, pair, path_between(start_of(ball_at(state, pair.ball)), start_of(ball_at(state, pair.other)))
    )


def _forecast_balls(state: State) -> void:
    if state.expiring:
        for slot in range(state.balls.count):
            if ball_at(state, slot).status != GONE and not ball_at(state, slot).crowded:
                forecast_own(state, ball_at(state, slot), start_of(ball_at(state, slot)))
        return
    parallel_for(state, _sift_balls, 0, state.awake.count, BALL_CHUNK)
    for chunk in range((state.awake.count + BALL_CHUNK - 1) // BALL_CHUNK):
        for index in range(state.tallies.at[chunk]):
            ball = ball_at(state, candidates_of(state)[chunk * BALL_CHUNK + index].item)
            forecast_own(state, ball, start_of(ball))


def _sift_balls(state: State, first: Index, end: Index) -> void:
    """Keep those that may leave their skins, need refitting or have links."""
    candidates = candidates_of(state) + first
    now = state.now
    horizon = state.horizon - now
    count: Index = 0
    for index in range(first, end):
        ball = awake_ball(state, index)
        if ball.crowded:
            continue
        ball.rerouted = False
        if (
            (ball.varying and ball.refit >= now)
            or is_linked(state, ball)
            or not stays_in_skin(ball, start_of(ball), horizon)
        ):
            candidates[count].item = ball.slot
            count += 1
    state.tallies.at[first // BALL_CHUNK] = count
