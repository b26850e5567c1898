"""Brings a thing's pairs and contacts up to date when its layer, or what it ignores, has changed."""

from cython import NULL, cast, void

from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.pairs import remove_pair
from carom._kernel.broadphase.skins import invalidate_skin
from carom._kernel.contacts.sleep import disturb
from carom._kernel.contacts.support import lose_contact
from carom._kernel.edits.balls import refit_all
from carom._kernel.edits.obstacles import disturb_around
from carom._kernel.forces.refits import refit
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import BALL, NONE, OBSTACLE, Thing, kind_of
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.state import (
    State,
    as_ball,
    ball_at,
    ball_thing,
    contact_of,
    first_pair,
    is_solid_pair,
    next_pair,
    other_thing,
)


def review_layers(state: State, thing: Thing) -> void:
    if kind_of(thing.handle) == OBSTACLE:
        state.stale_neighbours = state.edited = True
        for slot in range(state.balls.count):
            _end_ignored_contacts(state, ball_at(state, slot))
        disturb_around(state, cast(Obstacle, thing))
    elif kind_of(thing.handle) == BALL:
        review_neighbours(state, as_ball(state, thing))
        if state.radial_count:
            refit(state, as_ball(state, thing))
    else:
        refit_all(state)


def review_neighbours(state: State, ball: Ball) -> void:
    """It alone finds its neighbours again, so that the cost does not grow with the world."""
    disturb(state, ball)
    _end_ignored_contacts(state, ball)
    pair = first_pair(state, ball)
    while pair:
        following = next_pair(state, ball, pair)
        if pair.contact == NONE:
            remove_pair(state, pair)
        pair = following
    invalidate_skin(state, ball)


def _end_ignored_contacts(state: State, ball: Ball) -> void:
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        one = ball_at(state, pair.ball)
        if pair.contact != NONE and not (
            is_solid_pair(state, pair) and can_meet(state, ball_thing(state, one), other_thing(state, pair))
        ):
            disturb(state, one)
            if pair.other >= 0:
                disturb(state, ball_at(state, pair.other))
            lose_contact(state, contact_of(state, pair))
        pair = next_pair(state, ball, pair)
