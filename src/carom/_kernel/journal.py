"""What happened in this step, for the user."""

from cython import address, double, sizeof, void
from cython.cimports.carom._kernel.clock import world_time
from cython.cimports.carom._kernel.geometry import NONE, Index
from cython.cimports.carom._kernel.memory import append
from cython.cimports.carom._kernel.state import (
    HIT,
    Ball,
    Happening,
    Record,
    State,
    ball_at,
    ball_handle,
    identity_of,
    obstacle_at,
    traits_of,
)
from cython.cimports.carom._kernel.vectors import Vec, along, scale
from cython.cimports.libc.string import memset


def report(state: State, happening: Happening, thing: Index, other: Index) -> Index:
    """Record an event between two handles, of which `other` may be NONE. Returns its index, or NONE."""
    if identity_of(state, thing).watched or (other != NONE and identity_of(state, other).watched):
        state.halted = True
    index = append(state, address(state.journal))
    if index != NONE:
        record = state.journal.at + index
        memset(record, 0, sizeof(Record))
        record.happening = happening
        record.thing = thing
        record.other = other
        record.time = world_time(state)
    return index


def report_hit(state: State, ball: Ball, other: Index, normal: Vec, speed: double, impulse: double) -> void:
    """`other` is a handle, and `normal` points from it toward the ball."""
    traits = traits_of(state, ball)
    traits.spec.hit_count += 1
    if other & 1:
        obstacle_at(state, other >> 1).spec.hit_count += 1
    else:
        second = ball_at(state, other >> 1)
        traits_of(state, second).spec.hit_count += 1
        if identity_of(state, other).id < traits.identity.id:
            other = ball_handle(ball)
            ball = second
            normal = scale(normal, -1)
    index = report(state, HIT, ball_handle(ball), other)
    if index != NONE:
        record = state.journal.at + index
        record.position = ball.position
        record.point = along(ball.position, normal, -ball.radius)
        record.normal = normal
        record.speed = speed
        record.impulse = impulse
