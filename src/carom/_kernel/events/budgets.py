"""Limits how many events one ball may have in a tick, so that every step returns.

A lossy ball that is caught between others would bounce infinitely often in a finite time, which is called
inelastic collapse. Once its budget is spent, its impacts become lasting contacts instead.
"""

from cython import bint, double, void

from carom._kernel.model.balls import Ball, Traits
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, present_tick, traits_of
from carom._kernel.model.tolerances import (
    ALL_HITS,
    CHATTER,
    DRIVEN_HITS,
    ELASTIC_HITS,
    HUGE,
    LOSSY_HITS,
    MOST_RENEWALS,
    PLAY,
    RATTLING,
)


def open_budget(state: State, ball: Ball) -> Traits:
    """The ball's traits, with their counts cleared if they were for an earlier tick."""
    traits = traits_of(state, ball)
    if traits.budget_tick != present_tick(state):
        traits.budget_tick = present_tick(state)
        traits.strain = traits.rattle = 0
        traits.crossings = traits.renewals = traits.relinks = traits.searched = 0
        traits.last_hit = -HUGE
    return traits


def spend_hit(state: State, ball: Ball, speed: double, elasticity: double, is_costly: bint) -> void:
    """A costly hit is one that does harm if it is repeated, such as a moving obstacle's, which adds speed."""
    traits = open_budget(state, ball)
    distance = max(speed, 0.0) * (state.now - traits.last_hit) / ball.radius
    traits.last_hit = state.now
    if is_costly and distance < PLAY:
        traits.strain += 1 / DRIVEN_HITS
    elif distance < CHATTER:
        traits.strain += 1 / ELASTIC_HITS if elasticity == 1 and speed > 0 else 1 / LOSSY_HITS
    else:
        traits.strain += 1 / ALL_HITS


def is_rattling(state: State, ball: Ball) -> bint:
    """Whether it has had several lossy hits from balls in this tick. Asking starts that count again."""
    traits = open_budget(state, ball)
    rattles: bint = traits.rattle >= RATTLING
    traits.rattle *= not rattles
    return rattles


def spend_renewal(state: State, ball: Ball) -> bint:
    """False once the ball has had so many in this tick that they must grow, whatever is near it."""
    traits = open_budget(state, ball)
    traits.renewals += traits.renewals < MOST_RENEWALS
    return traits.renewals < MOST_RENEWALS


def must_hold(state: State, pair: Pair) -> bint:
    """Whether the pair may not bounce: a ball has spent its budget, or both sides are part of a squeeze."""
    if _is_spent(state, pair.ball) or (pair.other >= 0 and _is_spent(state, pair.other)):
        return True
    if not state.squeezed or state.traits.at[pair.ball].squeezer == NONE:
        return False
    return pair.other < 0 or state.traits.at[pair.other].squeezer != NONE


def _is_spent(state: State, slot: Index) -> bint:
    return state.traits.at[slot].strain >= 1 and state.traits.at[slot].budget_tick == present_tick(state)
