"""Refuses, before it begins, a step that is past one of the limits in edits/limits.py."""

import cython
from cython import double, void

from carom._kernel.binding.handles import HandleTable
from carom._kernel.edits.limits import (
    is_endless,
    pushed_too_hard,
    smallest_ball,
    too_far_for,
    too_fast,
    too_tangled,
    turning_too_fast,
)
from carom._kernel.model.state import State, ball_thing
from carom._kernel.model.tolerances import FARTHEST, FASTEST, FASTEST_TURN, HARDEST_PUSH


@cython.cfunc
def check_limits(state: State, duration: double, table: HandleTable) -> void:
    """Raises ValueError, with a message that names the culprit."""
    if is_endless(state, duration):
        raise ValueError(f"dt={duration:g} is too many ticks of {state.tick_length:g} s; use a longer tick")
    thing = too_tangled(state)
    if thing:
        raise ValueError(
            f"the links that hold {table._thing(thing.handle)!r} make too many loops to solve; the limit is"
            " about that of a square net of 100 x 100 balls"
        )
    ball = smallest_ball(state)
    thing = pushed_too_hard(state, ball)
    if thing:
        raise ValueError(
            f"the acceleration of {table._thing(thing.handle)!r} is over {HARDEST_PUSH:g} radii a tick"
            " squared, which would press a ball through obstacles; lower it, or shorten the tick"
        )
    if not ball:
        return
    thing = too_far_for(state, ball, duration)
    if thing:
        raise ValueError(
            f"{table._thing(thing.handle)!r} reaches, or would in this step, more than {FARTHEST:g} times"
            f" the radius of {table._thing(ball_thing(state, ball).handle)!r} from the origin, where"
            " rounding would let the ball through; make the ball larger, or keep nearer the origin"
        )
    thing = too_fast(state, ball)
    if thing:
        raise ValueError(
            f"the speed or kick of {table._thing(thing.handle)!r} is over {FASTEST:g} radii a tick,"
            " at which rounding would let a ball through obstacles"
        )
    thing = turning_too_fast(state)
    if thing:
        raise ValueError(
            f"{table._thing(thing.handle)!r} turns more than {FASTEST_TURN:g} radians in a tick;"
            " lower its angular_velocity"
        )
