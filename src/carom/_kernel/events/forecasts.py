"""Forecasts the next events of one ball: its impacts with its neighbours, and those that it has alone.

This runs again for a ball whenever an event changes its path.
"""

import cython
from cython import NULL, address, bint, cast, declare, double, p_double, uint, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.broadphase.skins import escape_time
from carom._kernel.clock import later, may_expire, time_of
from carom._kernel.contacts.handover import is_merged
from carom._kernel.contacts.joints import is_next_in_line, time_to_joint
from carom._kernel.crowd.bodies import follow_ball
from carom._kernel.crowd.courses import review_ball, review_pair
from carom._kernel.events.one_way import one_way_probe
from carom._kernel.events.queue import schedule
from carom._kernel.events.sensor_balls import passing_time
from carom._kernel.events.visits import is_visiting
from carom._kernel.geometry.crossings import circle_crossing
from carom._kernel.geometry.paths import (
    clearance_of,
    graze_of,
    path_after,
    path_between,
    path_of,
    seen_from,
    stays_in_skin,
    stays_outside,
    straight_entry,
)
from carom._kernel.geometry.pieces import face_one_way, stays_off
from carom._kernel.geometry.time_of_impact import time_of_impact
from carom._kernel.links.ropes import forecast_links
from carom._kernel.model.balls import ASLEEP, AWAKE, BURIED, GOES_ON, GONE, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.events import (
    BORDER,
    CAPTURE,
    CORE_STOP,
    ESCAPE,
    EXPIRY,
    IMPACT,
    JOINT,
    RECHECK,
    REFITTING,
    RENEWAL,
    ForecastKind,
)
from carom._kernel.model.geometry import Path, Probe, all_round, probe_for
from carom._kernel.model.obstacles import BARRIER, VACANT, ZONE, is_one_way
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    has_crowd,
    is_held,
    is_linked,
    is_sensing_pair,
    is_solid_pair,
    is_touching,
    next_pair,
    obstacle_of,
    partner,
    piece_of,
    present_tick,
    role_of,
    traits_of,
)
from carom._kernel.model.tolerances import CORE, GROUND_KEPT, LAST_GROUND, OVERLAP, ZONE_CROSSINGS
from carom._kernel.model.workspaces import Gathered, GatheredData
from carom._kernel.penetration.squeezes import is_passing_through
from carom._kernel.support.rows import Row, lowest_bit, negative_bits, transpose
from carom._kernel.support.vectors import dot, is_zero, square, vec


def _last_time(state: State, ball: Ball) -> double:
    """Until when the ball's path holds, if nothing strikes it."""
    if ball.crowded:
        return min(state.next_crowd_step, state.end)
    if ball.contacts and ball.status == AWAKE:
        return state.end
    return ball.refit if state.now <= ball.refit < state.horizon and ball.status == AWAKE else state.horizon


def _forecast(state: State, ball: Ball) -> void:
    if ball.crowded:
        follow_ball(state, ball)
        review_ball(state, ball)
    sees_crowd: bint = has_crowd(state) and not ball.crowded
    horizon = _last_time(state, ball) - state.now
    own = path_of(ball, state.now)
    in_skin = forecast_own(state, ball, own)
    gathered = declare(GatheredData)
    pair = first_pair(state, ball)
    while pair:
        for lane in range(4):
            gathered.balls[lane] = cast(p_double, ball)
            gathered.core[lane] = 0
        count: cython.int = 0
        while pair and count < 4:
            if pair.other < 0:
                forecast_piece(state, ball, pair, in_skin)
            else:
                if sees_crowd and partner(state, ball, pair).crowded:
                    review_pair(state, pair)
                gathered.pairs[count] = pair
                gathered.balls[count] = cast(p_double, partner(state, ball, pair))
                gathered.core[count] = CORE * is_held(state, pair)
                count += 1
            pair = next_pair(state, ball, pair)
        near = _sift_neighbours(address(gathered), ball, own, state.now, horizon)
        near &= (1 << count) - 1
        while near:
            lane = lowest_bit(near)
            near &= near - 1
            time = meeting_time(
                state,
                gathered.pairs[lane],
                path_between(own, path_of(cast(Ball, gathered.balls[lane]), state.now)),
            )
            if time < INFINITY:
                expect_meeting(state, gathered.pairs[lane], time)


def _sift_neighbours(gathered: Gathered, ball: Ball, own: Path, now: double, horizon: double) -> uint:
    """A bit for each that the ball may meet."""
    transpose(gathered.x, 4, gathered.balls, 0)
    transpose(gathered.acceleration_x, 4, gathered.balls, 4)
    radius = ball.radius
    clearances = declare(Row)
    other = declare(Path)
    for lane in range(4):
        other.position = vec(gathered.x[lane], gathered.y[lane])
        other.velocity = vec(gathered.velocity_x[lane], gathered.velocity_y[lane])
        other.acceleration = vec(gathered.acceleration_x[lane], gathered.acceleration_y[lane])
        reach = radius + gathered.radius[lane] - gathered.core[lane] * min(radius, gathered.radius[lane])
        clearances[lane] = 0 - clearance_of(
            path_between(own, path_after(other, now - gathered.time[lane])), reach, horizon
        )
    return ~negative_bits(clearances)


def reforecast(state: State, ball: Ball, other: Ball) -> void:
    """Forget what was expected for one ball or two, and look again at those that are still in the world."""
    ball.stamp += 1
    if other:
        other.stamp += 1
    if ball.status != GONE:
        _forecast(state, ball)
    if other and other.status != GONE:
        _forecast(state, other)


def forecast_own(state: State, ball: Ball, path: Path) -> double:
    """Returns the time until it leaves its skin, or INFINITY."""
    horizon = _last_time(state, ball) - state.now
    in_skin = INFINITY
    ball.rerouted = False
    if ball.status == AWAKE and not stays_in_skin(ball, path, horizon):
        in_skin = escape_time(ball, path, horizon)
        schedule(state, state.now + in_skin, ESCAPE, ball, NULL)
    if ball.varying and ball.status == AWAKE and _needs_refitting(state, ball):
        schedule(state, ball.refit, REFITTING, ball, NULL)
    if is_linked(state, ball):
        forecast_links(state, ball)
    if state.expiring and may_expire(state, ball):
        expires = later(state, traits_of(state, ball).born, traits_of(state, ball).spec.lifetime)
        schedule(state, max(time_of(state, expires), state.now), EXPIRY, ball, NULL)
    return in_skin


def _needs_refitting(state: State, ball: Ball) -> bint:
    """Every fit ends with the tick or leap, which takes no event unless friction's phase ends there too."""
    if ball.refit < state.now:
        return False
    return ball.refit < state.leap_end or traits_of(state, ball).ending != GOES_ON


def expect_meeting(state: State, pair: Pair, time: double) -> void:
    kind: ForecastKind = (
        BORDER if is_sensing_pair(state, pair) else CORE_STOP if is_held(state, pair) else IMPACT
    )
    schedule(state, time, kind, ball_at(state, pair.ball), pair)


def meeting_time(state: State, pair: Pair, path: Path) -> double:
    """When two balls will strike, or held ones reach their core. `path` is either's, as the other sees it."""
    ball = ball_at(state, pair.ball)
    other = ball_at(state, pair.other)
    if not is_solid_pair(state, pair):
        if BURIED in (ball.status, other.status):
            return INFINITY
        return passing_time(state, pair, path, min(_last_time(state, ball), _last_time(state, other)))
    radius = min(ball.radius, other.radius)
    reach = ball.radius + other.radius
    end = state.horizon
    if ball.contacts | other.contacts | ball.crowded | other.crowded | ball.varying | other.varying:
        end = min(_last_time(state, ball), _last_time(state, other))
    if is_held(state, pair):
        reach -= CORE * radius
        if stays_outside(path, reach, end - state.now) or is_merged(contact_of(state, pair)):
            return INFINITY
    if is_zero(path.acceleration) and dot(path.position, path.velocity) >= 0:
        return INFINITY
    probe = probe_for(INFINITY, graze_of(ball, radius), end - state.now)
    if not is_held(state, pair):
        probe.sunk = _plain_overlap(radius, probe)
    if is_zero(path.acceleration) and square(path.position) > reach * reach:
        time = straight_entry(path, reach, probe)
    else:
        time = circle_crossing(path, reach, all_round(), probe)
    return min(state.now + time, end) if time < INFINITY else INFINITY


def _plain_overlap(radius: double, probe: Probe) -> double:
    """One that neither rounding nor a roughly typed position explains."""
    return OVERLAP * radius + 2 * probe.graze


def forecast_piece(state: State, ball: Ball, pair: Pair, in_skin: double) -> void:
    """Leaving its skin will bring a new forecast, so a piece that it stays off until then needs none now."""
    role = role_of(state, pair)
    if role == VACANT or ball.status == BURIED:
        return
    obstacle = obstacle_of(state, pair)
    if ball.status == ASLEEP and not obstacle.moving:
        return
    reach = ball.radius + obstacle.spec.padding
    probe = probe_for(reach, graze_of(ball, ball.radius), _last_time(state, ball) - state.now)
    piece = piece_of(state, pair)
    is_plain: bint = not obstacle.kinematic and pair.contact == NONE and piece.radius == 0
    if is_plain and stays_off(piece, path_of(ball, state.now), probe, min(in_skin, probe.horizon)):
        return
    if role == BARRIER:
        _forecast_barrier(state, ball, pair, probe)
    else:
        _forecast_border(state, ball, pair, probe)


def _forecast_barrier(state: State, ball: Ball, pair: Pair, probe: Probe) -> void:
    obstacle = obstacle_of(state, pair)
    if is_passing_through(state, ball, obstacle):
        return
    if is_one_way(obstacle):
        probe = face_one_way(obstacle, piece_of(state, pair), probe)
    if not is_held(state, pair):
        if obstacle.curved and ball.contacts and is_next_in_line(state, pair):
            # It will be passed on before it sinks so far, unless it has left the curve and comes back.
            probe.reach -= CORE * ball.radius
        if is_one_way(obstacle):
            probe = one_way_probe(state, pair, probe)
        probe.sunk = _plain_overlap(ball.radius, probe)
        _expect(state, ball, pair, probe, IMPACT)
        return
    contact = contact_of(state, pair)
    if contact.renewal < INFINITY:
        schedule(state, max(contact.renewal, state.now), RENEWAL, ball, pair)
    if obstacle.curved:
        time = time_to_joint(
            state, pair, seen_from(obstacle, path_of(ball, state.now), state.now), probe.horizon
        )
        schedule(state, state.now + time, JOINT, ball, pair)
    probe.reach -= CORE * ball.radius
    if contact.depenetrating and not obstacle.moving and _may_give_ground(state, ball, pair):
        # Drifting out along a curve nears its next corners, and a stop at one would end the drift.
        kept = GROUND_KEPT * (ball.radius + obstacle.spec.padding + contact.gap)
        probe.reach = min(probe.reach, max(kept, LAST_GROUND * ball.radius))
    probe.depth = probe.reach
    _expect(state, ball, pair, probe, CORE_STOP)


def _may_give_ground(state: State, ball: Ball, pair: Pair) -> bint:
    """At a corner, or if nothing else is pushing. A crowd or a link would force a face that gave."""
    piece = piece_of(state, pair)
    center = path_of(ball, state.now).position
    is_peg: bint = piece.length == 0 and piece.radius == 0
    if not is_peg and nearest_in_world(state, obstacle_of(state, pair), piece, center).corner:
        return True
    if is_linked(state, ball):
        return False
    neighbour = first_pair(state, ball)
    while neighbour:
        if is_touching(state, neighbour) and _can_push(state, neighbour):
            return False
        neighbour = next_pair(state, ball, neighbour)
    return True


def _can_push(state: State, pair: Pair) -> bint:
    return pair.other >= 0 or (role_of(state, pair) == BARRIER and obstacle_of(state, pair).moving)


def _forecast_border(state: State, ball: Ball, pair: Pair, probe: Probe) -> void:
    obstacle = obstacle_of(state, pair)
    inside = is_visiting(state, ball, obstacle.identity.handle)
    centre_probe = probe_for(obstacle.spec.padding, probe.graze, probe.horizon)
    if obstacle.role == ZONE:
        centre_probe.side = -1 if inside else 1
        if traits_of(state, ball).crossings <= ZONE_CROSSINGS or traits_of(
            state, ball
        ).budget_tick != present_tick(state):
            _expect(state, ball, pair, centre_probe, BORDER)
        return
    if inside:
        # Only from clearly within, or a ball that is still on another piece would leave this one for ever.
        probe.sign = -1
        probe.depth = -probe.graze
    _expect(state, ball, pair, probe, BORDER)
    if obstacle.spec.captures:
        _expect(state, ball, pair, centre_probe, CAPTURE)


def _expect(state: State, ball: Ball, pair: Pair, probe: Probe, kind: ForecastKind) -> void:
    time = time_of_impact(state, ball, obstacle_of(state, pair), piece_of(state, pair), probe)
    if time < INFINITY:
        schedule(
            state,
            min(state.now + fabs(time), _last_time(state, ball)),
            kind if time >= 0 else RECHECK,
            ball,
            pair,
        )
