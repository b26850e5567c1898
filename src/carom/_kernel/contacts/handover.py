"""The hand-over between events and the solver, in both directions.

A pair whose bounce would be too small to see becomes a lasting contact, and is said to be held. A held pair
that a hit knocks apart is loose: it flies and bounces freely until the substep ends.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import fabs

from carom._kernel.clock import split_tick
from carom._kernel.contacts.bins import add_contact
from carom._kernel.contacts.manifolds import describe_contact, handover_speed, manifold_of
from carom._kernel.contacts.solver import cancel_renewal, hold_contact, unload
from carom._kernel.crowd.membership import join_crowd
from carom._kernel.events.budgets import must_hold
from carom._kernel.events.forecasts import reforecast
from carom._kernel.forces.fitting import brake_held, fit_free, fit_held
from carom._kernel.geometry.paths import catch_up, graze_of
from carom._kernel.model.balls import HUDDLED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import TOUCHING, Contact, Manifold
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, contact_of, first_pair, is_held, next_pair, obstacle_of
from carom._kernel.model.tolerances import CORE, HOP, LEAST_BLOW
from carom._kernel.support.vectors import dot


def begin_contact(state: State, pair: Pair, manifold: Manifold) -> Contact:
    """The pair's contact, which is made if there is none. NULL if there is no memory for it."""
    if pair.other >= 0:
        join_crowd(state, ball_at(state, pair.ball), HUDDLED)
        join_crowd(state, ball_at(state, pair.other), HUDDLED)
    if pair.contact == NONE and not add_contact(state, pair):
        return NULL
    describe_contact(state, pair, manifold)
    contact_of(state, pair).touch = TOUCHING
    if state.flying and not ball_at(state, pair.ball).crowded:
        split_tick(state)
    return contact_of(state, pair)


def hand_over(state: State, pair: Pair) -> void:
    """Hold a pair from now on, in mid-substep."""
    ball = ball_at(state, pair.ball)
    if pair.other < 0 and ball.varying and not is_supported(state, ball):
        fit_held(state, ball)
        brake_held(state, ball)
    contact = begin_contact(state, pair, manifold_of(state, pair))
    if contact and not ball.crowded:
        contact.loose = False
        contact.idle = 0
        hold_contact(state, contact)


def is_supported(state: State, ball: Ball) -> bint:
    """Whether contact forces are bending its path."""
    if ball.crowded:
        return True
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        if is_held(state, pair) and contact_of(state, pair).force > 0:
            return True
        pair = next_pair(state, ball, pair)
    return False


def replan(state: State, ball: Ball) -> void:
    """The ball's velocity or its contacts have changed. With no support left it flies free again.

    One that is still supported keeps its forces for the rest of the substep: taking one out would leave the
    others unbalanced, and in a pile they are many times its weight.
    """
    if is_supported(state, ball):
        return
    fit_free(state, ball, False)
    unload_contacts(state, ball)


def unload_contacts(state: State, ball: Ball) -> void:
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        if pair.contact != NONE:
            unload(contact_of(state, pair))
        pair = next_pair(state, ball, pair)


def is_knocked_loose(state: State, pair: Pair, manifold: Manifold, change: double) -> bint:
    """Whether a held pair is parting or closing too fast to stay held, after a change of speed this large."""
    ball = ball_at(state, pair.ball)
    speed = min(fabs(dot(manifold.velocity, manifold.normal)), change)
    if speed * state.tick_length <= LEAST_BLOW * graze_of(ball, manifold.radius) or must_hold(state, pair):
        return False
    return speed > handover_speed(state, pair, manifold)


def is_merged(contact: Contact) -> bint:
    """Balls born far inside each other have no side to keep, or to strike, until they have drifted apart."""
    return contact.depenetrating and contact.other >= 0 and contact.gap < -(CORE + HOP) * contact.radius


def loosen_contacts(state: State, ball: Ball, change: double, spared: Pair) -> void:
    """After an impact that has changed the ball's velocity by `change`."""
    pair = first_pair(state, ball) if ball.contacts and not ball.crowded else NULL
    while pair:
        if pair != spared and is_held(state, pair):
            manifold = manifold_of(state, pair)
            contact = contact_of(state, pair)
            if is_knocked_loose(state, pair, manifold, change):
                contact.loose = True
                cancel_renewal(state, contact)
            elif manifold.curvature < 0 or obstacle_of(state, pair).spec.angular_velocity != 0:
                # The force that kept it on the curve was for its old speed.
                contact.renewal = state.now
        pair = next_pair(state, ball, pair)


def release_partner(state: State, ball: Ball) -> void:
    """A ball has lost a contact in mid-substep. If that was its last support, it falls."""
    if ball and not is_supported(state, ball):
        catch_up(ball, state.now)
        replan(state, ball)
        reforecast(state, ball, NULL)
