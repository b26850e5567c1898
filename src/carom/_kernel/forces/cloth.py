"""A pool ball's spin about level axes, and the friction that this brings to an impact.

That spin is kept as `roll`: the velocity at which it would roll the ball. The ball slips on the cloth while
its roll differs from its velocity.
"""

from cython import NULL, address, double, void
from cython.cimports.libc.math import sqrt

from carom._kernel.contacts.manifolds import tangent_mass
from carom._kernel.geometry.paths import apply_impulse
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.state import State, traits_of
from carom._kernel.model.tolerances import NOSE
from carom._kernel.support.powers import exp_minus_one
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    clamp,
    cross,
    dot,
    length,
    perp,
    rotate,
    scale,
    unit,
    unrotate,
    vec,
)


def roll_at(state: State, ball: Ball) -> Vec:
    traits = traits_of(state, ball)
    if ball.status == GONE:
        return traits.spec.roll
    return along(traits.spec.roll, traits.roll_rate, state.now - traits.roll_time)


def set_roll(state: State, ball: Ball, roll: Vec, rate: Vec) -> void:
    traits = traits_of(state, ball)
    traits.spec.roll = roll
    traits.roll_rate = rate
    traits.roll_time = state.now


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
    _add_roll(state, ball, scale(normal, rub.y))
    _add_roll(state, other, scale(normal, rub.y))


def rub_cushion(state: State, ball: Ball, manifold: Manifold, impulse: double, friction: double) -> Vec:
    """Like `rub_balls`, for an obstacle. The ball has rebounded since the manifold was measured."""
    rebound = dot(manifold.velocity, manifold.normal) + impulse * ball.inverse_mass
    rub = cushion_rub(state, ball, manifold, tangent_mass(ball, NULL), rebound, friction * impulse)
    apply_cushion_rub(state, ball, manifold.normal, rub)
    return rub


def cushion_rub(
    state: State, ball: Ball, manifold: Manifold, mass: double, rebound: double, limit: double
) -> Vec:
    """The impulse of friction at an obstacle's nose, which meets the ball above its centre."""
    level = sqrt(1 - NOSE * NOSE)
    roll = unrotate(roll_at(state, ball), manifold.normal)
    across = cross(manifold.normal, manifold.velocity) - manifold.belt
    across = across + NOSE * roll.y - level * manifold.spin * ball.radius
    # The rebound is the elasticity's alone, so friction up the nose may take from the roll but never add.
    upward = clamp(roll.x + NOSE * rebound, min(roll.x, 0.0), max(roll.x, 0.0))
    return _opposing(vec(across, upward), mass, limit)


def apply_cushion_rub(state: State, ball: Ball, normal: Vec, rub: Vec) -> void:
    apply_impulse(ball, NULL, scale(perp(normal), rub.x), sqrt(1 - NOSE * NOSE) * rub.x)
    _add_roll(state, ball, rotate(vec(rub.y, NOSE * rub.x), normal))


def _fade(state: State, ball: Ball, slip: double) -> double:
    """Pool balls grip each other less the faster they slip."""
    spec = address(traits_of(state, ball).spec)
    return 1 + spec.friction_loss * exp_minus_one(-spec.friction_fade * slip)


def _opposing(slip: Vec, mass: double, limit: double) -> Vec:
    return scale(unit(slip), -min(mass * length(slip), limit))


def _add_roll(state: State, ball: Ball, impulse: Vec) -> void:
    roll = along(roll_at(state, ball), impulse, ball.inverse_spin * ball.radius)
    set_roll(state, ball, roll, traits_of(state, ball).roll_rate)
