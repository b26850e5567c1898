"""The list of lasting contacts, kept in bins.

No ball is twice in one colour's bin, so the order within it cannot change a result. Contacts with obstacles
come after the colours, which gives fixed geometry the last word. Sleeping contacts come last, out of the way.
"""

import cython
from cython import NULL, address, bint, cast, declare, sizeof, void
from cython.cimports.carom._kernel.geometry import NONE, Index
from cython.cimports.carom._kernel.memory import reserve
from cython.cimports.carom._kernel.state import (
    AGAINST_OBSTACLES,
    BINS,
    COLOURS,
    SLEEPING,
    Contact,
    ContactData,
    Pair,
    State,
    ball_at,
    index_of,
)
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memset


def awake_contacts(state: State) -> cython.int:
    return state.bin_end[AGAINST_OBSTACLES]


def add_contact(state: State, pair: Pair) -> Contact:
    """A contact with no force, which has yet to be given its normal and materials. NULL if out of memory."""
    if not reserve(state, address(state.contacts), state.contacts.count + 1):
        return NULL
    contact = declare(ContactData)
    memset(address(contact), 0, sizeof(ContactData))
    contact.ball = pair.ball
    contact.other = pair.other
    contact.pair = index_of(state, pair)
    contact.since = state.now
    contact.renewal = INFINITY
    _count(state, address(contact), 1)
    return _insert(state, contact, False)


def remove_contact(state: State, contact: Contact) -> void:
    _count(state, contact, -1)
    state.easing -= contact.easing
    # Its force may still be in a path.
    state.forces_vary = True
    state.pairs.at[contact.pair].contact = NONE
    _extract(state, contact)


def shelve_contact(state: State, contact: Contact, asleep: bint) -> void:
    """Move it to the sleeping bin, or back."""
    if (contact.bin == SLEEPING) != asleep:
        moved = contact[0]
        moved.since = state.now
        _extract(state, contact)
        _insert(state, moved, asleep)


def clear_contacts(state: State) -> void:
    state.contacts.count = state.easing = 0
    state.forces_vary = True
    memset(state.bin_end, 0, sizeof(state.bin_end))
    for slot in range(state.balls.count):
        ball_at(state, slot).contacts = 0
        ball_at(state, slot).colours = 0


def _count(state: State, contact: Contact, change: cython.int) -> void:
    ball_at(state, contact.ball).contacts += change
    if contact.other >= 0:
        ball_at(state, contact.other).contacts += change


def _choose_bin(state: State, contact: Contact) -> cython.int:
    if contact.other < 0:
        return AGAINST_OBSTACLES
    taken: cython.int = ball_at(state, contact.ball).colours | ball_at(state, contact.other).colours
    colour: cython.int = 0
    while colour < COLOURS and taken & (1 << colour):
        colour += 1
    return colour


def _toggle_colour(state: State, contact: Contact) -> void:
    if contact.bin < COLOURS:
        ball_at(state, contact.ball).colours ^= 1 << contact.bin
        ball_at(state, contact.other).colours ^= 1 << contact.bin


def _insert(state: State, contact: ContactData, asleep: bint) -> Contact:
    """Open a place at the bin's end, by moving the first contact of each later bin to its end."""
    contact.bin = SLEEPING if asleep else _choose_bin(state, address(contact))
    _toggle_colour(state, address(contact))
    later_bin: cython.int = BINS - 1
    while later_bin > contact.bin:
        _move(state, state.bin_end[later_bin - 1], state.bin_end[later_bin])
        state.bin_end[later_bin] += 1
        later_bin -= 1
    index = state.bin_end[contact.bin]
    state.bin_end[contact.bin] += 1
    state.contacts.count += 1
    state.contacts.at[index] = contact
    state.pairs.at[contact.pair].contact = index
    return state.contacts.at + index


def _extract(state: State, contact: Contact) -> void:
    """Close the hole, by moving the last contact of this bin and of each later one into it."""
    _toggle_colour(state, contact)
    hole = cast(Index, contact - state.contacts.at)
    own_bin: cython.int = contact.bin
    for later_bin in range(own_bin, BINS):
        state.bin_end[later_bin] -= 1
        _move(state, state.bin_end[later_bin], hole)
        hole = state.bin_end[later_bin]
    state.contacts.count -= 1


def _move(state: State, source: Index, target: Index) -> void:
    if source != target:
        state.contacts.at[target] = state.contacts.at[source]
        state.pairs.at[state.contacts.at[target].pair].contact = target
