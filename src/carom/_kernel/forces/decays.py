"""The means of decaying quantities, and two options that take motion away: spin drag and a speed limit."""

from cython import NULL, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.geometry.paths import surface_velocity
from carom._kernel.model.balls import Ball
from carom._kernel.model.state import (
    State,
    contact_of,
    first_pair,
    fit_of,
    is_touching,
    next_pair,
    normal_of,
    obstacle_of,
    traits_of,
)
from carom._kernel.model.tolerances import ROUNDING, TERMINAL
from carom._kernel.support.powers import exp_minus_one
from carom._kernel.support.trigonometry import cos_sin, exact_length
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    at_most,
    dot,
    perp,
    scale,
    square,
    sub,
    unrotate,
    vec,
)
from carom._kernel.support.wide import factorial_series


def mean_decay(exponent: double) -> double:
    """The mean of exp(-x) from 0 to `exponent`. It is why any amount of drag is stable."""
    if exponent < 0.03:
        # Nearly every ball with drag asks this in every tick. The next term is 2e-18.
        return 1 - exponent * factorial_series(-exponent, 2, 8, 1)
    return -exp_minus_one(-exponent) / exponent


def mean_spiral(exponent: double, angle: double) -> Vec:
    """The same for a unit vector that turns by `angle`: (exp(z) - 1) / z, for z = -exponent + i angle."""
    z = vec(-exponent, angle)
    if square(z) < ROUNDING:
        return along(vec(1, 0), z, 0.5)
    half = cos_sin(0.5 * angle)
    turn_less_one = scale(perp(half), 2 * half.y)
    change = along(turn_less_one, add(turn_less_one, vec(1, 0)), exp_minus_one(-exponent))
    return scale(unrotate(change, z), 1 / square(z))


def drag_spin(state: State, ball: Ball, duration: double) -> void:
    """Add the mean rate at which its spin decays over that time. The last trace goes at once."""
    traits = traits_of(state, ball)
    fit = fit_of(state, ball)
    rate = traits.spec.spin_drag
    fit.spin_fade = 0
    if rate == 0:
        return
    if fabs(ball.spin) < TERMINAL * rate:
        ball.spin = 0
    fit.spin_fade = -ball.spin * rate * mean_decay(rate * duration)
    ball.spin_rate += fit.spin_fade


def limit_speed(state: State, ball: Ball) -> void:
    limit = traits_of(state, ball).spec.speed_limit
    if limit < INFINITY:
        ball.velocity = no_faster(ball.velocity, limit)


def no_faster(velocity: Vec, limit: double) -> Vec:
    """Not even by rounding, however its length is worked out."""
    return at_most(velocity, limit * (1 - ROUNDING)) if exact_length(velocity) > limit else velocity


def within_limit(state: State, ball: Ball, acceleration: Vec, duration: double) -> Vec:
    """As much of it as leaves the ball within its speed limit after that time, and so all the way there."""
    limit = traits_of(state, ball).spec.speed_limit
    if limit == INFINITY or duration == 0:
        return acceleration
    limit = max(limit, _shoving_speed(state, ball))
    end = along(ball.velocity, acceleration, duration)
    if exact_length(end) <= limit:
        return acceleration
    return scale(sub(no_faster(end, limit), ball.velocity), 1 / duration)


def _shoving_speed(state: State, ball: Ball) -> double:
    """That of the fastest obstacle that is coming at it. To brake below that would press it in."""
    fastest = 0.0
    pair = first_pair(state, ball) if ball.contacts and state.movers.count else NULL
    while pair:
        if pair.other < 0 and is_touching(state, pair):
            velocity = surface_velocity(obstacle_of(state, pair), ball.position, state.now)
            fastest = max(fastest, dot(velocity, normal_of(contact_of(state, pair))))
        pair = next_pair(state, ball, pair)
    return fastest
