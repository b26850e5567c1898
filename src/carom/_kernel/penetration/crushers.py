"""Limits the force of an obstacle that is crushing a ball, so that it gives way. squeezes.py finds those."""

from cython import bint, double
from cython.cimports.libc.math import INFINITY

from carom._kernel.geometry.paths import surface_velocity
from carom._kernel.model.balls import Ball
from carom._kernel.model.contacts import Contact
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.state import State, ball_at, obstacle_of, pair_at, slot_of, traits_of
from carom._kernel.model.tolerances import DEPENETRATION_SPEED, GIVING_WAY
from carom._kernel.support.vectors import length


def most_force(state: State, ball: Ball, obstacle: Obstacle) -> double:
    """A crusher pushes just hard enough to carry the ball."""
    if not state.squeezed or traits_of(state, ball).squeezer != slot_of(obstacle):
        return INFINITY
    speed = length(surface_velocity(obstacle, ball.position, state.now)) + DEPENETRATION_SPEED * ball.radius
    return (2 * length(ball.pull) + speed / state.tick_length) / ball.inverse_mass


def is_giving_way(state: State, contact: Contact) -> bint:
    """Whether its load is more than a crusher will bear. A drift would only lift a ball that slides back."""
    if contact.other >= 0 or not state.squeezed:
        return False
    obstacle = obstacle_of(state, pair_at(state, contact.pair))
    return contact.force > GIVING_WAY * most_force(state, ball_at(state, contact.ball), obstacle)
