"""The journal: the record of hits, removals and other events that a step returns to the user."""

from cython import NULL, address, bint, cast, double, void

from carom._kernel.clock import world_time
from carom._kernel.model.balls import Ball, Traits
from carom._kernel.model.basics import BALL, LINK, NONE, OBSTACLE, Index, Int64, Thing, kind_of
from carom._kernel.model.events import HIT, EventKind, Recorded
from carom._kernel.model.memory import reserve
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.scenery import claim_thing
from carom._kernel.model.state import State, as_ball, ball_thing
from carom._kernel.model.tolerances import SPARE_RECORDS
from carom._kernel.support.vectors import Vec, along, scale, vec


def keep_room_for_events(state: State, count: Int64) -> bint:
    """And some to spare: whatever is happening when the journal cannot grow must still be told."""
    return reserve(state, address(state.journal), state.journal.count + count + SPARE_RECORDS)


def report(state: State, kind: EventKind, thing: Thing, other: Thing) -> Recorded:
    """Record an event between two things, of which `other` may be NULL. NULL if there is no memory for it."""
    if thing.watched or (other != NULL and other.watched):
        state.halted = True
    if state.journal.count + SPARE_RECORDS >= state.journal.capacity:
        keep_room_for_events(state, 1)
        if state.journal.count == state.journal.capacity:
            return NULL
    record = state.journal.at + state.journal.count
    state.journal.count += 1
    record.position = record.point = record.normal = vec(0, 0)
    record.speed = record.impulse = 0
    record.kind = kind
    record.thing = thing.handle
    record.other = other.handle if other else NONE
    record.thing_id = thing.id
    record.other_id = other.id if other else NONE
    record.time = world_time(state)
    return record


def report_hit(state: State, ball: Ball, handle: Index, normal: Vec, speed: double, impulse: double) -> void:
    """`normal` points from the other thing toward the ball. Counting the hit can move obstacles in memory."""
    other = claim_thing(state, handle)
    if not other:
        return
    own = ball_thing(state, ball)
    cast(Traits, own).spec.hit_count += 1
    if kind_of(other.handle) == OBSTACLE:
        cast(Obstacle, other).spec.hit_count += 1
    elif kind_of(other.handle) == BALL:
        cast(Traits, other).spec.hit_count += 1
        if other.id < own.id:
            own, other = other, own
            ball = as_ball(state, own)
            normal = scale(normal, -1)
    record = report(state, HIT, own, other)
    if record:
        record.position = ball.position
        record.point = along(ball.position, normal, 0 if kind_of(handle) == LINK else -ball.radius)
        record.normal = normal
        record.speed = speed
        record.impulse = impulse
