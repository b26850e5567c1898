"""Radial fields: their push at a point, and their mean along a stretch of a ball's flight.

The mean is a discrete gradient, which does just the work that the ball loses in potential. So an orbit keeps
its energy, however the lengths of its fits vary.

Let the ball go from p to q, measured from the field's centre, and let g be the mean strength over the
distances from |p| to |q|. The true work is g (|q| - |p|). Since (q + p)·(q - p) = |q|² - |p|², the constant
acceleration g (q + p) / (|q| + |p|) does the same work. It points along p + q, so it keeps the angular
momentum too.
"""

from cython import address, bint, double
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.layers import can_meet
from carom._kernel.geometry.paths import travel
from carom._kernel.model.balls import Ball
from carom._kernel.model.obstacles import Radial
from carom._kernel.model.state import State, ball_thing
from carom._kernel.model.tolerances import CHORD_ERROR, CHORD_ROUNDS, FIELD_CORE, HUGE
from carom._kernel.support.powers import power, squared
from carom._kernel.support.vectors import Vec, add, along, clamp, length, square, sub, unit


def core_of(field: Radial, ball: Ball) -> double:
    return max(field.spec.core, FIELD_CORE * ball.radius)


def is_felt(state: State, field: Radial, ball: Ball) -> bint:
    return field.present and can_meet(state, ball_thing(state, ball), address(field.identity))


def push_at(state: State, ball: Ball, steady: Vec, point: Vec) -> Vec:
    """The steady acceleration, and that of every field."""
    push = steady
    for index in range(state.radials.count):
        field = state.radials.at + index
        offset = sub(point, field.spec.center)
        if length(offset) <= field.spec.reach and is_felt(state, field, ball):
            push = along(push, unit(offset), _strength_at(field, max(length(offset), core_of(field, ball))))
    return push


def mean_push(state: State, ball: Ball, steady: Vec, push: Vec, duration: double) -> Vec:
    """Over that much free flight, from a place where it is `push`.

    The mean depends on where the flight ends, and that on the mean, so each is found from the other in turn.
    """
    last_change = INFINITY
    for _ in range(CHORD_ROUNDS if state.radial_count else 0):
        chord = travel(ball.velocity, push, duration)
        mean = _mean_along(state, ball, steady, chord)
        change = square(sub(mean, push))
        if not change < last_change:
            # The field changes too quickly for even the shortest fit, and more rounds would only diverge.
            break
        push = mean
        last_change = change
        if change * squared(0.5 * duration * duration) <= squared(CHORD_ERROR) * square(chord):
            break
    return push


def _mean_along(state: State, ball: Ball, steady: Vec, chord: Vec) -> Vec:
    mean = steady
    for index in range(state.radials.count):
        field = state.radials.at + index
        start = sub(ball.position, field.spec.center)
        end = add(start, chord)
        near = min(length(start), length(end))
        far = max(length(start), length(end))
        reach = field.spec.reach
        if far > 0 and near <= reach and is_felt(state, field, ball):
            strength = _mean_strength(field, core_of(field, ball), near, min(far, reach))
            if far > reach:
                strength *= (reach - near) / (far - near)
            mean = along(mean, add(start, end), strength / (near + far))
    return mean


def _mean_strength(field: Radial, core: double, near: double, far: double) -> double:
    """Over the distances from `near` to `far`. Within the core it is constant."""
    if near >= core:
        return _mean_outside(field, near, far)
    inner = _strength_at(field, core)
    if far <= core:
        return inner
    return inner + (_mean_outside(field, core, far) - inner) * (far - core) / (far - near)


def _mean_outside(field: Radial, near: double, far: double) -> double:
    """With falloff f, the mean of (1 + x)^-f for x within ±h is a series, from the binomial's even terms:

    1 + f (f + 1) h² / 3! + f (f + 1) (f + 2) (f + 3) h⁴ / 5! + ...

    A fit keeps h under 1/40, where the next term is a few parts in 1e10. Falloff 2 has a closed form.
    """
    falloff = field.spec.falloff
    if falloff == 2:
        return clamp(field.spec.strength / (near * far), -HUGE, HUGE)
    spread = squared((far - near) / (far + near))
    series = 1 + falloff * (falloff + 1) / 6 * spread * (1 + (falloff + 2) * (falloff + 3) / 20 * spread)
    return _strength_at(field, 0.5 * (near + far)) * series


def _strength_at(field: Radial, distance: double) -> double:
    return clamp(field.spec.strength / power(distance, field.spec.falloff), -HUGE, HUGE)
