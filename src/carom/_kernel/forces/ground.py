"""Friction with the ground of a top-down world: plain deceleration, and sliding and rolling on cloth.

A free ball goes through phases: sliding, rolling and rest. Each has a constant acceleration, and its end is
an event. That makes a pool shot a few exact parabolas.
"""

from cython import bint, double, void
from cython.cimports.libc.math import copysign, fabs

from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.model.balls import GRIPS, SPIN_DIES, STOPS, Ball, Ending
from carom._kernel.model.state import State, traits_of
from carom._kernel.model.tolerances import NO_SLIP, SHORTEST_FIT
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    clamp,
    dot,
    is_zero,
    length,
    scale,
    shorten,
    square,
    sub,
    unit,
    vec,
)


def brake_free(state: State, ball: Ball, deceleration: double, duration: double) -> void:
    """Add friction to `ball.pull` for that long, or until the phase ends."""
    if state.cloth.sliding:
        _brake_on_cloth(state, ball, deceleration, duration)
    elif deceleration > 0:
        _slow_down(state, ball, deceleration, duration)


def end_phase(state: State, ball: Ball) -> void:
    """Make exact what the fit that has just ended was heading for."""
    ending = traits_of(state, ball).ending
    if ending == STOPS:
        ball.velocity = vec(0, 0)
    if ending == SPIN_DIES:
        ball.spin = 0
    elif ending == GRIPS or (ending == STOPS and traits_of(state, ball).rolls):
        set_roll(state, ball, ball.velocity, vec(0, 0))


def _expect_end(state: State, ball: Ball, ending: Ending, duration: double) -> void:
    if state.now + duration <= ball.refit:
        ball.refit = state.now + duration
        traits_of(state, ball).ending = ending


def _slow_down(state: State, ball: Ball, deceleration: double, duration: double) -> void:
    if is_zero(ball.velocity):
        ball.pull = shorten(ball.pull, deceleration)
        return
    speed = length(ball.velocity)
    slowing = deceleration - dot(ball.pull, ball.velocity) / speed
    if speed <= slowing * duration:
        ball.pull = scale(ball.velocity, -slowing / speed)
        _expect_end(state, ball, STOPS, speed / slowing)
    else:
        ball.pull = along(ball.pull, unit(along(ball.velocity, ball.pull, 0.5 * duration)), -deceleration)


def _brake_on_cloth(state: State, ball: Ball, deceleration: double, duration: double) -> void:
    traits = traits_of(state, ball)
    # The change of roll for a unit change of velocity, when friction at the cloth makes both.
    leverage = 1 / traits.spec.inertia
    grip = state.cloth.sliding * (1 + leverage)
    roll = roll_at(state, ball)
    if (
        deceleration > 0
        and is_zero(ball.velocity)
        and length(roll) < (grip + length(ball.pull)) * SHORTEST_FIT * state.tick_length
    ):
        # Stopping leaves some roll, and gripping some speed, so the two would alternate ever faster.
        roll = vec(0, 0)
    slip = sub(ball.velocity, roll)
    grips: bint = square(ball.pull) <= squared(grip)
    traits.rolls = grips and square(slip) <= NO_SLIP * NO_SLIP * square(roll)
    if traits.rolls:
        ball.pull = scale(ball.pull, leverage / (1 + leverage))
        if leverage > 0:
            _slow_down(state, ball, state.cloth.rolling + deceleration, duration)
        set_roll(state, ball, ball.velocity, ball.pull)
    else:
        if deceleration > 0:
            _slow_down(state, ball, deceleration, duration)
        friction = _sliding_friction(state, ball, slip, leverage, duration)
        ball.pull = add(ball.pull, friction)
        set_roll(state, ball, roll, scale(friction, -leverage))
    if ball.spin != 0 and leverage > 0 and state.cloth.spin_decay > 0:
        ball.spin_rate = -copysign(state.cloth.spin_decay, ball.spin)
        _expect_end(state, ball, SPIN_DIES, fabs(ball.spin) / state.cloth.spin_decay)


def _sliding_friction(state: State, ball: Ball, slip: Vec, leverage: double, duration: double) -> Vec:
    speed = length(slip)
    slowing = state.cloth.sliding * (1 + leverage) - dot(ball.pull, unit(slip))
    if 0 < speed <= slowing * duration:
        _expect_end(state, ball, GRIPS, speed / slowing)
        return scale(along(ball.pull, slip, slowing / speed), -1 / (1 + leverage))
    return scale(unit(along(slip, ball.pull, 0.5 * duration)), -state.cloth.sliding)


def brake_on_ground(state: State, ball: Ball, deceleration: double) -> void:
    """For a held ball: as much friction as would stop it in this substep, up to the limit."""
    per_substep = 1 / state.substep
    if not state.cloth.sliding:
        ball.acceleration = add(
            ball.acceleration, _against(along(ball.acceleration, ball.velocity, per_substep), deceleration)
        )
        return
    leverage = 1 / traits_of(state, ball).spec.inertia
    roll = roll_at(state, ball)
    needed = scale(along(ball.acceleration, sub(ball.velocity, roll), per_substep), 1 / (1 + leverage))
    friction = _against(needed, state.cloth.sliding)
    ball.acceleration = add(ball.acceleration, friction)
    roll_rate = scale(friction, -leverage)
    if leverage > 0:
        rolls: bint = length(needed) <= state.cloth.sliding
        limit = deceleration + (state.cloth.rolling if rolls else 0.0)
        brake = _against(along(ball.acceleration, ball.velocity, per_substep), limit)
        ball.acceleration = add(ball.acceleration, brake)
        roll_rate = add(roll_rate, brake) if rolls else roll_rate
        decay = state.cloth.spin_decay
        ball.spin_rate -= clamp(ball.spin_rate + ball.spin * per_substep, -decay, decay)
    set_roll(state, ball, roll, roll_rate)


def _against(needed: Vec, limit: double) -> Vec:
    return sub(shorten(needed, limit), needed)
