"""Gathers a round, which is all the impacts that are due at one instant, and sorts it into groups.

A group is the impacts that are joined by the balls that they share. The round takes in the whole world, and
not just one group: two waves that run down the sides of a rack must stay in step, to meet again at once.
"""

from cython import NULL, address, bint, cast, declare, double, sizeof, void
from cython.cimports.libc.math import fabs

from carom._kernel.contacts.manifolds import elasticity_of, manifold_of, normal_mass
from carom._kernel.events.budgets import must_hold
from carom._kernel.events.queue import schedule, take_forecast
from carom._kernel.geometry.paths import graze_of
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import TOUCHING
from carom._kernel.model.events import IMPACT, Forecast, ForecastKind
from carom._kernel.model.impacts import Impact, ImpactData, Struck, StruckData
from carom._kernel.model.memory import append, reserve_scratch
from carom._kernel.model.state import State, ball_at, obstacle_of, other_thing, pair_at, partner
from carom._kernel.model.tolerances import IMPACTS_SOLVED, INSTANT, SAME_NORMAL
from carom._kernel.model.workspaces import BYSTANDERS, Bystanders
from carom._kernel.support.vectors import cross, dot


def end_of_instant(state: State) -> double:
    return state.now + INSTANT * state.tick_length


def gather_round(state: State, first: Forecast) -> bint:
    """Fill `state.impacts` from the queue. False, with nothing changed, if `first` is to be taken alone."""
    impact = declare(ImpactData)
    if not _measure_impact(state, first, address(impact)):
        return False
    leader = impact
    bystanders = declare(Bystanders)
    count: Index = 0
    event = declare(Forecast)
    while count < BYSTANDERS and take_forecast(state, end_of_instant(state), address(event)):
        # One pair is forecast twice when both of its balls are.
        if event.kind == IMPACT and event.pair == first.pair:
            continue
        if event.kind == IMPACT and _measure_impact(state, event, address(impact)):
            first = event
            if state.impacts.count == 0:
                _add_impact(state, address(leader))
            _add_impact(state, address(impact))
        else:
            bystanders[count] = event
            count += 1
    for index in range(count):
        _put_back(state, bystanders[index])
    return state.impacts.count > 0


def _measure_impact(state: State, event: Forecast, impact: Impact) -> bint:
    """False unless the pair touches, approaches, and is free to bounce."""
    pair = pair_at(state, event.pair)
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    if _is_crowded(ball) or (other and _is_crowded(other)) or must_hold(state, pair):
        return False
    impact.manifold = manifold_of(state, pair)
    impact.speed = -dot(impact.manifold.velocity, impact.manifold.normal)
    graze = graze_of(ball, impact.manifold.radius)
    if impact.manifold.gap > TOUCHING * graze or impact.speed * state.tick_length <= graze:
        return False
    impact.event = event
    impact.other_handle = other_thing(state, pair).handle
    impact.mass = normal_mass(ball, other)
    impact.wanted = (1 + elasticity_of(state, pair)) * impact.speed
    if not other:
        impact.wanted += obstacle_of(state, pair).spec.kick
    return True


def _is_crowded(ball: Ball) -> bint:
    return ball.crowded or ball.drifting


def _add_impact(state: State, impact: Impact) -> void:
    index = append(state, address(state.impacts))
    if index != NONE:
        state.impacts.at[index] = impact[0]


def _put_back(state: State, event: Forecast) -> void:
    kind = cast(ForecastKind, event.kind)
    schedule(state, event.time, kind, ball_at(state, event.ball), pair_at(state, event.pair))


def group_round(state: State) -> bint:
    """Link the impacts of each group, leaving out duplicates. False if there is no memory."""
    if not reserve_scratch(state, state.balls.count, sizeof(StruckData)):
        return False
    for index in range(state.impacts.count):
        impact = state.impacts.at + index
        impact.ball = _clear_struck(state, impact.event.ball)
        impact.other = _clear_struck(state, impact.event.other) if impact.event.other >= 0 else NULL
        impact.duplicate = impact.leads = False
    for index in range(state.impacts.count):
        impact = state.impacts.at + index
        if impact.other:
            _root_of(state, impact.ball).parent = _root_of(state, impact.other).parent
        else:
            _note_piece(state, index)
    for index in range(state.impacts.count - 1, -1, -1):
        if not state.impacts.at[index].duplicate:
            _join_group(state, index)
    return True


def _struck_at(state: State, slot: Index) -> Struck:
    return cast(Struck, state.scratch.at) + slot


def _clear_struck(state: State, slot: Index) -> Struck:
    struck = _struck_at(state, slot)
    struck.inverse_mass = ball_at(state, slot).inverse_mass
    struck.parent = slot
    struck.group = struck.last_piece = NONE
    struck.impacts = 0
    return struck


def _root_of(state: State, struck: Struck) -> Struck:
    """The find of union-find. It halves the path as it goes."""
    while _struck_at(state, struck.parent) != struck:
        struck.parent = _struck_at(state, struck.parent).parent
        struck = _struck_at(state, struck.parent)
    return struck


def _note_piece(state: State, index: Index) -> void:
    """Pieces that meet a ball along one normal, as at a seam, are one surface. The bounciest is kept."""
    impact = state.impacts.at + index
    impact.earlier_piece = earlier = impact.ball.last_piece
    impact.ball.last_piece = index
    normal = impact.manifold.normal
    while earlier != NONE:
        rival = state.impacts.at + earlier
        earlier = rival.earlier_piece
        alike: bint = (
            dot(normal, rival.manifold.normal) > 0
            and fabs(cross(normal, rival.manifold.normal)) < SAME_NORMAL
        )
        if alike and not rival.duplicate:
            spare = rival if impact.wanted > (1 + IMPACTS_SOLVED) * rival.wanted else impact
            spare.duplicate = True
            # It goes stale when the ball bounces, but is needed if the other piece breaks first.
            _put_back(state, spare.event)
            return


def _join_group(state: State, index: Index) -> void:
    """At its front."""
    impact = state.impacts.at + index
    root = _root_of(state, impact.ball)
    impact.next = NULL if root.group == NONE else state.impacts.at + root.group
    if impact.next:
        impact.next.leads = False
    impact.leads = True
    root.group = index
    impact.ball.impacts += 1
    impact.first_of_ball = impact.ball.impacts == 1
    impact.first_of_other = impact.other != NULL and impact.other.impacts == 0
    if impact.other:
        impact.other.impacts += 1
