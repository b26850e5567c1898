"""Resolves impacts that happen at the same instant, by Generalized Reflections.

A round takes the pairs that touch and approach, and only those, and finds their impulses together. The pairs
that this sets approaching are forecast for the same instant, and make the next round. So a blow runs down
Newton's cradle one ball at a time, and yet a ball that strikes two others sends them off alike.
"""

from cython import NULL, bint, cast, double, void
from cython.cimports.libc.math import fabs

from carom._kernel.contacts.handover import hand_over
from carom._kernel.contacts.manifolds import elasticity_of, friction_of, manifold_of
from carom._kernel.events.budgets import must_hold
from carom._kernel.events.complementarity import solve_impulses
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import (
    after_impulse,
    continues_contact,
    is_lasting,
    join_event,
    resolve_impact,
    spend_budgets,
)
from carom._kernel.events.journal import keep_room_for_events, report_hit
from carom._kernel.events.queue import is_current, is_due
from carom._kernel.events.removals import break_if_due
from carom._kernel.events.rounds import end_of_instant, gather_round, group_round
from carom._kernel.forces.cloth import apply_throw, throw_between
from carom._kernel.forces.cushions import apply_cushion_rub, cushion_rub
from carom._kernel.geometry.paths import apply_impulse
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Index, Int64
from carom._kernel.model.events import Forecast
from carom._kernel.model.impacts import Impact
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, obstacle_of, pair_at
from carom._kernel.support.vectors import Vec, clamp, dot, is_zero, length, perp, positive_part, scale, vec


def resolve_round(state: State, event: Forecast) -> Index:
    """Resolve an impact, and all others that are due at its instant. Returns how many there were."""
    if not (is_due(state, end_of_instant(state)) and gather_round(state, event)):
        resolve_impact(state, pair_at(state, event.pair))
        return 1
    count = state.impacts.count
    # Each can make a hit and break two things.
    if not state.failed and keep_room_for_events(state, 3 * cast(Int64, count)) and group_round(state):
        for index in range(count):
            if state.impacts.at[index].leads:
                _resolve_group(state, state.impacts.at + index)
    state.impacts.count = 0
    return count


def _resolve_group(state: State, group: Impact) -> void:
    if group.next and _prepare_group(state, group) and solve_impulses(group, _is_driven(state, group)):
        _bounce_group(state, group)
        _judge_group(state, group)
        _conclude_group(state, group)
        return
    impact = group
    while impact:
        if is_current(state, impact.event):
            resolve_impact(state, _pair_of(state, impact))
        impact = impact.next


def _pair_of(state: State, impact: Impact) -> Pair:
    """The pairs can move in memory whenever a ball is forecast."""
    return pair_at(state, impact.event.pair)


def _ball_of(state: State, impact: Impact) -> Ball:
    return ball_at(state, impact.event.ball)


def _other_of(state: State, impact: Impact) -> Ball:
    return ball_at(state, impact.event.other) if impact.other else NULL


def _prepare_group(state: State, impact: Impact) -> bint:
    """Bring its balls to the present. False if a piece has broken, or a ball is squeezed or has no budget."""
    while impact:
        if not is_current(state, impact.event):
            return False
        join_event(state, _ball_of(state, impact))
        if impact.other:
            join_event(state, _other_of(state, impact))
        spend_budgets(
            state,
            _pair_of(state, impact),
            impact.manifold,
            impact.speed,
            elasticity_of(state, _pair_of(state, impact)),
        )
        if must_hold(state, _pair_of(state, impact)):
            return False
        impact.continues = continues_contact(state, _pair_of(state, impact), impact.manifold, impact.speed)
        impact = impact.next
    return True


def _is_driven(state: State, impact: Impact) -> bint:
    while impact:
        if not impact.other:
            obstacle = obstacle_of(state, _pair_of(state, impact))
            if obstacle.moving or obstacle.spec.kick > 0:
                return True
        impact = impact.next
    return False


def _bounce_group(state: State, group: Impact) -> void:
    impact = group
    while impact:
        push = scale(impact.manifold.normal, impact.impulse)
        apply_impulse(_ball_of(state, impact), _other_of(state, impact), push, 0)
        impact = impact.next
    # Every slip is measured before any is changed, so that the order of the pairs does not matter.
    impact = group
    while impact:
        impact.rub = _rub_of(state, impact)
        impact = impact.next
    impact = group
    while impact:
        _apply_rub(state, impact)
        impact = impact.next


def _rub_of(state: State, impact: Impact) -> Vec:
    """The impulse of friction, against the slip that the bounce has left.

    A ball with n impacts is taken as n balls, each with one impact and an nth of the mass. Friction takes
    energy from each of those, and giving them all their mean velocity again can only take more.
    """
    friction = friction_of(state, _pair_of(state, impact))
    if friction * impact.impulse == 0:
        return vec(0, 0)
    ball = _ball_of(state, impact)
    other = _other_of(state, impact)
    give = impact.ball.impacts * _rim_give(ball) + (impact.other.impacts * _rim_give(other) if other else 0.0)
    manifold = manifold_of(state, _pair_of(state, impact))
    limit = friction * impact.impulse
    if not state.cloth.sliding:
        return vec(clamp(-manifold.slip / give, -limit, limit), 0)
    if other:
        return throw_between(state, ball, other, manifold, 1 / give, impact.impulse, friction)
    impact.rebound = positive_part(dot(manifold.velocity, manifold.normal))
    return cushion_rub(state, ball, manifold, 1 / give, impact.speed, impact.rebound, limit)


def _rim_give(ball: Ball) -> double:
    """The change in its surface's speed for a unit impulse along the tangent."""
    return ball.inverse_mass + ball.inverse_spin * ball.radius


def _apply_rub(state: State, impact: Impact) -> void:
    if is_zero(impact.rub):
        return
    ball = _ball_of(state, impact)
    other = _other_of(state, impact)
    if not state.cloth.sliding:
        apply_impulse(ball, other, scale(perp(impact.manifold.normal), impact.rub.x), impact.rub.x)
    elif other:
        apply_throw(state, ball, other, impact.manifold.normal, impact.rub)
    else:
        apply_cushion_rub(state, ball, impact.manifold.normal, impact.rub, impact.speed, impact.rebound)


def _judge_group(state: State, group: Impact) -> void:
    """Find which pairs become lasting contacts, before the force of any such contact bends a path."""
    impact = group
    while impact:
        if impact.impulse > 0:
            after_impulse(state, _pair_of(state, impact), impact.impulse + length(impact.rub))
        impact = impact.next
    impact = group
    while impact:
        manifold = manifold_of(state, _pair_of(state, impact))
        rebound = fabs(dot(manifold.velocity, manifold.normal))
        impact.lasting = impact.impulse > 0 and is_lasting(
            state, _pair_of(state, impact), manifold, impact.speed, rebound
        )
        impact = impact.next


def _conclude_group(state: State, group: Impact) -> void:
    """Every hit is told before anything breaks. A pair that the others have parted has no impulse, or hit."""
    impact = group
    while impact:
        if impact.lasting:
            hand_over(state, _pair_of(state, impact))
        if _is_hit(impact):
            normal = impact.manifold.normal
            report_hit(
                state, _ball_of(state, impact), impact.other_handle, normal, impact.speed, impact.impulse
            )
        impact = impact.next
    impact = group
    while impact:
        if _is_hit(impact):
            break_if_due(state, _ball_of(state, impact), impact.other_handle)
        impact = impact.next
    impact = group
    while impact:
        if impact.first_of_ball:
            reforecast(state, _ball_of(state, impact), NULL)
        if impact.first_of_other:
            reforecast(state, _other_of(state, impact), NULL)
        impact = impact.next


def _is_hit(impact: Impact) -> bint:
    return impact.impulse > 0 and not (impact.lasting and impact.continues)
