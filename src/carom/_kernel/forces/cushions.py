"""How a ball on cloth leaves an obstacle that has friction, which is taken to be a cushion.

This is Stronge's compliant impact (Impact Mechanics, chapter 5), as in pooltool. The nose meets the ball
above its centre, and is a spring both along the normal and across it. Friction loads the second spring, which
can then give back more than it takes to stop the slip. That is why a cushion strips a ball of its roll.

The ball has had a plain bounce when these are called, and they add the difference.
"""

import cython
from cython import NULL, double, void
from cython.cimports.libc.math import M_PI, sqrt

from carom._kernel.forces.cloth import add_roll, roll_at
from carom._kernel.geometry.paths import apply_impulse
from carom._kernel.model.balls import Ball
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import CUSHION_STEPS, NOSE, SHEAR_FREQUENCY
from carom._kernel.support.powers import squared
from carom._kernel.support.trigonometry import cos_sin
from carom._kernel.support.vectors import Vec, clamp, cross, length, rotate, scale, unit, unrotate, vec


def cushion_rub(
    state: State,
    ball: Ball,
    manifold: Manifold,
    mass: double,
    approach: double,
    rebound: double,
    limit: double,
) -> Vec:
    """The impulse of friction along the nose and up it. `limit` is Coulomb's, for the plain bounce."""
    level = sqrt(1 - NOSE * NOSE)
    roll = unrotate(roll_at(state, ball), manifold.normal)
    across = cross(manifold.normal, manifold.velocity) - manifold.belt
    slip = vec(across + NOSE * roll.y - level * manifold.spin * ball.radius, roll.x - NOSE * approach)
    elasticity = rebound / approach if rebound < approach else 1.0
    before = length(slip)
    return scale(unit(slip), mass * (_slip_after(before, level * limit / mass, elasticity) - before))


def _slip_after(slip: double, grip: double, elasticity: double) -> double:
    """`grip` is the most by which friction could change it.

    The normal force is half of a sine wave. Time is that wave's phase, except that the way out is quicker.
    """
    angle = 0.5 * M_PI / CUSHION_STEPS
    phase, turn = cos_sin(0.5 * angle), cos_sin(angle)
    peak = grip / (1 + elasticity)
    left = slip
    shear = last = 0.0
    step: cython.int
    for step in range(2 * CUSHION_STEPS):
        duration = angle if step < CUSHION_STEPS else elasticity * angle
        shear += 0.5 * squared(SHEAR_FREQUENCY) * (last + duration) * left
        shear = clamp(shear, -peak * phase.y, peak * phase.y)
        left -= shear * duration
        phase, last = rotate(phase, turn), duration
    return left


def apply_cushion_rub(
    state: State, ball: Ball, normal: Vec, rub: Vec, approach: double, rebound: double
) -> void:
    """The table takes whatever is upward or downward, so a high nose gives less of a rebound."""
    outward = NOSE * rub.y - NOSE * NOSE * (approach + rebound) / ball.inverse_mass
    outward = max(outward, -rebound / ball.inverse_mass)
    apply_impulse(ball, NULL, rotate(vec(outward, rub.x), normal), sqrt(1 - NOSE * NOSE) * rub.x)
    add_roll(state, ball, rotate(vec(rub.y, NOSE * rub.x), normal))
