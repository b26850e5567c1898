"""A pool ball's spin about level axes, and the friction that this brings to an impact of two balls.

That spin is kept as `roll`: the velocity at which it would roll the ball. The ball slips on the cloth while
its roll differs from its velocity.
"""

from cython import address, double, void

from carom._kernel.contacts.manifolds import tangent_mass
from carom._kernel.geometry.paths import apply_impulse
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.state import State, fit_of, traits_of
from carom._kernel.support.powers import exp_minus_one
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    dot,
    length,
    perp,
    scale,
    unit,
    vec,
)


def roll_at(state: State, ball: Ball) -> Vec:
    traits = traits_of(state, ball)
    if ball.status == GONE:
        return traits.spec.roll
    fit = fit_of(state, ball)
    return along(traits.spec.roll, fit.roll_rate, state.now - fit.roll_time)


def set_roll(state: State, ball: Ball, roll: Vec, rate: Vec) -> void:
    traits_of(state, ball).spec.roll = roll
    if ball.varying:
        fit_of(state, ball).roll_rate = rate
        fit_of(state, ball).roll_time = state.now


def rub_balls(
    state: State, ball: Ball, other: Ball, manifold: Manifold, impulse: double, friction: double
) -> Vec:
    """Apply the friction of an impact between two balls, and return its impulse."""
    rub = throw_between(state, ball, other, manifold, tangent_mass(ball, other), impulse, friction)
    apply_throw(state, ball, other, manifold.normal, rub)
    return rub


def throw_between(
    state: State, ball: Ball, other: Ball, manifold: Manifold, mass: double, impulse: double, friction: double
) -> Vec:
    """The impulse of friction across the contact and up it, which opposes the slip in those directions."""
    slip = vec(manifold.slip, dot(add(roll_at(state, ball), roll_at(state, other)), manifold.normal))
    friction *= min(_fade(state, ball, length(slip)), _fade(state, other, length(slip)))
    return _opposing(slip, mass, friction * impulse)


def apply_throw(state: State, ball: Ball, other: Ball, normal: Vec, rub: Vec) -> void:
    """The table takes any upward push."""
    apply_impulse(ball, other, scale(perp(normal), rub.x), rub.x)
    add_roll(state, ball, scale(normal, rub.y))
    add_roll(state, other, scale(normal, rub.y))


def _fade(state: State, ball: Ball, slip: double) -> double:
    """Pool balls grip each other less the faster they slip."""
    spec = address(traits_of(state, ball).spec)
    return 1 + spec.friction_loss * exp_minus_one(-spec.friction_fade * slip)


def _opposing(slip: Vec, mass: double, limit: double) -> Vec:
    return scale(unit(slip), -min(mass * length(slip), limit))


def add_roll(state: State, ball: Ball, impulse: Vec) -> void:
    roll = along(roll_at(state, ball), impulse, ball.inverse_spin * ball.radius)
    set_roll(state, ball, roll, fit_of(state, ball).roll_rate)
