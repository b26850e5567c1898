"""Deals with a ball's losing a contact that bore it, when the other side is removed or moved away.

A pile's springs would give back what they hold as speed, and a stack whose floor had gone would fly apart. So
an island that has lost much of its support is unloaded at once, and its overlaps are left to drift out.
"""

from cython import bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.grid import new_mark
from carom._kernel.clock import split_tick
from carom._kernel.contacts.bins import remove_contact
from carom._kernel.contacts.handover import unload_contacts
from carom._kernel.contacts.sleep import collect_island
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import Contact
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    next_pair,
    restraints_of,
)
from carom._kernel.model.tolerances import LOST_SUPPORT
from carom._kernel.penetration.depenetration import set_depenetrating


def lose_contact(state: State, contact: Contact) -> void:
    _note_loss(state, contact.ball, contact.force)
    if contact.other >= 0:
        _note_loss(state, contact.other, contact.force)
    remove_contact(state, contact)


def _note_loss(state: State, slot: Index, force: double) -> void:
    if force > 0:
        restraints = restraints_of(state, ball_at(state, slot))
        restraints.lost_load += force
        # It may be about to fall, however still it has been.
        restraints.anchor.x = INFINITY
        state.support_lost = True


def unload_unsupported(state: State) -> void:
    """Before a crowd step."""
    state.support_lost = False
    new_mark(state)
    for index in range(state.crowd.count):
        ball = ball_at(state, state.crowd.at[index])
        if restraints_of(state, ball).lost_load > 0:
            collect_island(state, ball)
            if _has_lost_support(state):
                _unload_island(state)


def _has_lost_support(state: State) -> bint:
    lost = kept = 0.0
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        lost += restraints_of(state, ball).lost_load
        restraints_of(state, ball).lost_load = 0
        pair = first_pair(state, ball)
        while pair:
            if pair.other < 0 and pair.contact != NONE:
                kept += contact_of(state, pair).force
            pair = next_pair(state, ball, pair)
    return lost > LOST_SUPPORT * (lost + kept)


def _unload_island(state: State) -> void:
    state.stale_bodies = True
    # Drifts begin with a substep.
    split_tick(state)
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        unload_contacts(state, ball)
        pair = first_pair(state, ball)
        while pair:
            if pair.contact != NONE:
                set_depenetrating(state, contact_of(state, pair), True)
            pair = next_pair(state, ball, pair)
