"""Bounces the pairs that a crowd step has found to be striking, and reports its hits."""

from cython import bint, double, void

from carom._kernel.contacts.manifolds import elasticity_of, manifold_of
from carom._kernel.contacts.sleep import wake
from carom._kernel.crowd.bodies import shift_motion
from carom._kernel.events.budgets import must_hold
from carom._kernel.events.impacts import bounce, is_on_surface, report_and_break
from carom._kernel.geometry.paths import catch_up
from carom._kernel.links.ropes import forecast_links
from carom._kernel.links.ties import ask_to_relink
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import BOUNCED, TOUCHING, Contact
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, contact_of, is_linked, normal_of, obstacle_of, partner
from carom._kernel.model.tolerances import SANE
from carom._kernel.support.vectors import clamp, dot, scale


def note_touch(state: State, contact: Contact, bounces: bint, approach: double) -> void:
    """The pair bounces or starts to press. Threads call this, so it changes nothing else."""
    if bounces:
        approach = _bounce_in_crowd(state, state.pairs.at + contact.pair, approach)
    contact.touch = BOUNCED if bounces else TOUCHING
    contact.hit_speed = max(approach, 1 / SANE)


def _bounce_in_crowd(state: State, pair: Pair, approach: double) -> double:
    """An ordinary impact, at the step's start. It is at most at the present speed, so adds no energy."""
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    manifold = manifold_of(state, pair)
    speed = clamp(-dot(manifold.velocity, manifold.normal), 0, approach)
    elasticity = 0.0 if state.squeezed and must_hold(state, pair) else elasticity_of(state, pair)
    _add_own_motion(state, ball, -1)
    if other:
        _add_own_motion(state, other, -1)
    bounce(state, pair, manifold, contact_of(state, pair).mass * (1 + elasticity) * speed)
    _add_own_motion(state, ball, 1)
    if other:
        _add_own_motion(state, other, 1)
        state.members.at[ball.slot].idle = state.members.at[other.slot].idle = 0
    return speed


def _add_own_motion(state: State, ball: Ball, sign: double) -> void:
    catch_up(ball, state.now)
    shift_motion(state, ball.slot, scale(ball.velocity, sign), sign * ball.spin * ball.radius)


def report_crowd_hits(state: State) -> void:
    """They were listed first, since a hit that breaks something moves other contacts."""
    for index in range(state.touched.count):
        pair = state.pairs.at + state.touched.at[index]
        if pair.contact != NONE:
            report_crowd_hit(state, pair, contact_of(state, pair))
    state.touched.count = 0


def report_crowd_hit(state: State, pair: Pair, contact: Contact) -> void:
    speed = contact.hit_speed
    contact.hit_speed = 0
    is_from_outside = _is_from_outside(state, pair)
    for side in range(2 if pair.other >= 0 else 1):
        ball = ball_at(state, pair.other if side else pair.ball)
        if is_from_outside:
            wake(state, ball)
        if is_linked(state, ball):
            ask_to_relink(state, ball)
            forecast_links(state, ball)
    impulse = contact.force * state.stride.span
    if contact.touch == BOUNCED:
        impulse = contact.mass * (1 + elasticity_of(state, pair)) * speed
    elif pair.other < 0 and is_on_surface(state, pair, normal_of(contact)):
        return
    report_and_break(state, pair, normal_of(contact), speed, impulse)


def _is_from_outside(state: State, pair: Pair) -> bint:
    """An island that is at rest, but not asleep, stays in the crowd. Its own hits do not disturb it."""
    if pair.other < 0:
        return obstacle_of(state, pair).moving
    return ball_at(state, pair.ball).resting != ball_at(state, pair.other).resting
