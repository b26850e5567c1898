"""Measures how a flight misses its target, from the places where it is paused."""

from cython import address, bint, declare, double, void
from cython.cimports.libc.math import INFINITY, copysign, fabs, sqrt

from carom._kernel.broadphase.obstacle_trees import tree_for
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.edits.balls import read_motion
from carom._kernel.edits.obstacles import read_obstacle
from carom._kernel.events.journal import keep_room_for_events
from carom._kernel.events.removals import remove_ball
from carom._kernel.geometry.crossings import turning_time
from carom._kernel.geometry.paths import path_after, path_between
from carom._kernel.model.balls import ASLEEP, Ball, BallSpec
from carom._kernel.model.basics import BALL, NONE, Index, kind_of
from carom._kernel.model.events import CAPTURED, ENTER, HIT, Recorded
from carom._kernel.model.geometry import Path, child_box
from carom._kernel.model.shots import Flight
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    ball_named,
    is_ball,
    is_in_world,
    is_linked,
    obstacle_named,
    traits_of,
)
from carom._kernel.model.tolerances import AIM_STRIDE, SHORTEST_STRIDE
from carom._kernel.serialize.digests import GOLDEN_WORD
from carom._kernel.support.vectors import (
    Vec,
    cross,
    dot,
    is_zero,
    length,
    perp,
    positive_part,
    scale,
    unit,
    vec,
    widen,
)


def begin_flight(flight: Flight) -> void:
    flight.hits = flight.route = 0
    flight.met_at_hit = NONE
    flight.miss = flight.time = flight.last_time = flight.slack = INFINITY


def read_journal(state: State, flight: Flight) -> void:
    for index in range(state.journal.count):
        record = state.journal.at + index
        if record.thing != flight.ball and record.other != flight.ball:
            continue
        if flight.met_at_hit == NONE and flight.target != NONE and _meets_target(state, flight, record):
            flight.met_at_hit = flight.hits
        if record.kind == HIT:
            flight.hits += 1
            flight.route = (flight.route + record.thing_id + record.other_id + 1) * GOLDEN_WORD
    state.journal.count = 0


def _meets_target(state: State, flight: Flight, record: Recorded) -> bint:
    if record.kind == HIT or (record.kind == ENTER and is_ball(flight.target)):
        return record.thing == flight.target or record.other == flight.target
    if record.other != flight.target:
        return False
    # To graze a pocket is not to sink the ball.
    return record.kind == CAPTURED or (
        record.kind == ENTER and not obstacle_named(state, flight.target).spec.captures
    )


def remove_bystanders(state: State, flight: Flight) -> void:
    """Other balls are slow to step while awake, and matter to a ghost only by moving its target."""
    if flight.target != NONE and kind_of(flight.target) == BALL:
        return
    ghost = ball_named(state, flight.ball)
    list_awake(state)
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if ball != ghost and not is_linked(state, ball) and keep_room_for_events(state, state.visits.count):
            remove_ball(state, ball)


def is_flight_over(state: State, flight: Flight) -> bint:
    if flight.hits > flight.bounces or flight.met_at_hit != NONE or not is_in_world(state, flight.ball):
        return True
    return flight.target != NONE and not is_in_world(state, flight.target)


def from_target(state: State, flight: Flight) -> Path:
    """The ball's position and velocity, less the target's."""
    target = declare(Path)
    target.position = flight.point
    target.velocity = target.acceleration = vec(0, 0)
    if flight.target != NONE and kind_of(flight.target) == BALL:
        target = _motion_of(state, flight.target)
    elif flight.target != NONE:
        spec = read_obstacle(state, obstacle_named(state, flight.target))
        target.position, target.velocity = spec.position, spec.velocity
    return path_between(_motion_of(state, flight.ball), target)


def _motion_of(state: State, handle: Index) -> Path:
    spec = declare(BallSpec)
    read_motion(state, ball_named(state, handle), address(spec))
    path = declare(Path)
    path.position, path.velocity, path.acceleration = spec.position, spec.velocity, vec(0, 0)
    return path


def note_pass(flight: Flight, offset: Vec, heading: Vec, time: double) -> void:
    """The ball is nearest for a while, or at an end of its leg. Dead ahead is positive, despite rounding."""
    distance = length(offset)
    if distance < fabs(flight.miss):
        flight.miss = -distance if cross(heading, offset) < -1e-6 * distance * length(heading) else distance
        flight.time = time
    flight.last_time = time
    if time > 0:
        flight.slack = min(flight.slack, distance / time)


def note_nearest(flight: Flight, path: Path, start: double, duration: double) -> void:
    """If the parabola stops nearing the target within that duration."""
    end = path_after(path, duration)
    if dot(path.position, path.velocity) < 0 <= dot(end.position, end.velocity):
        time = turning_time(path, 0, duration)
        path = path_after(path, time)
        note_pass(flight, path.position, path.velocity, start + time)


def has_gone_past(state: State, flight: Flight, path: Path, time_left: double) -> bint:
    """Whether only a hit could bring it nearer: it is falling away below the target, or has overshot it."""
    ball = ball_named(state, flight.ball)
    reach = 0.0
    may_follow: bint = False
    if flight.target != NONE and kind_of(flight.target) == BALL:
        target = ball_named(state, flight.target)
        if not (target.status == ASLEEP or target.contacts):
            return False
        reach = ball.radius + target.radius
        may_follow = not _is_alone(state)
    elif flight.target != NONE and (obstacle_named(state, flight.target).moving or not flight.is_ghost):
        return False
    if (
        ball.contacts
        or _may_turn_back(state, ball)
        or is_zero(flight.down)
        or not dot(path.position, path.velocity) > 0
    ):
        return False
    down = unit(flight.down)
    if dot(path.position, down) > reach and dot(path.velocity, down) > 0:
        return True
    outward = scale(perp(down), copysign(1, cross(down, path.position)))
    blown_back = positive_part(-dot(state.air_velocity, outward)) * time_left
    beyond = dot(path.position, outward) - blown_back
    speed = dot(path.velocity, outward)
    if may_follow or not (speed > 0 and beyond > max(fabs(flight.miss), reach)):
        return False
    # A lob with that much less speed would come down on the target.
    flight.slack = min(flight.slack, speed)
    return True


def has_fallen_out(state: State, flight: Flight) -> bint:
    """Whether it is falling away below every obstacle, and no other ball can follow it."""
    ball = ball_named(state, flight.ball)
    if not (dot(ball.velocity, flight.down) > 0 and _is_alone(state)) or _may_turn_back(state, ball):
        return False
    bottom = -INFINITY
    for roams in range(2):
        tree = tree_for(state, roams)
        for place in range(tree.at[0].count if tree.count else 0):
            box = widen(child_box(tree.at, place), ball.radius)
            corner = vec(
                box.high.x if flight.down.x > 0 else box.low.x, box.high.y if flight.down.y > 0 else box.low.y
            )
            bottom = max(bottom, dot(corner, flight.down))
    for slot in range(state.balls.count):
        other = ball_at(state, slot)
        if other.status == ASLEEP:
            bottom = max(
                bottom, dot(other.position, flight.down) + (other.radius + ball.radius) * length(flight.down)
            )
    return dot(ball.position, flight.down) > bottom


def _may_turn_back(state: State, ball: Ball) -> bint:
    return is_linked(state, ball) or traits_of(state, ball).spec.magnus != 0


def _is_alone(state: State) -> bint:
    """Whether nothing moves but one ball."""
    list_awake(state)
    return state.awake.count == 1 and not state.movers.count


def next_stride(path: Path, last: double) -> double:
    """In which the ball covers only part of its distance from the target, so that no pass is skipped."""
    distance = AIM_STRIDE * length(path.position)
    speed = length(path.velocity)
    mean_speed = 0.5 * (speed + sqrt(speed * speed + 2 * length(path.acceleration) * distance))
    return max(min(4 * last, distance / mean_speed if mean_speed > 0 else INFINITY), SHORTEST_STRIDE)
