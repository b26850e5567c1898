"""Stores the lasting contacts, in bins by graph colour.

No ball is twice in one colour's bin, so the order within it cannot change a result. Contacts with obstacles
come after the colours, which gives fixed geometry the last word. Sleeping contacts come last, out of the way.
"""

import cython
from cython import NULL, address, bint, cast, double, p_double, sizeof, void
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memmove, memset

from carom._kernel.crowd.bodies import push_bodies
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.contacts import (
    AGAINST_OBSTACLES,
    BINS,
    COLOURS,
    CROWD_SURFACES,
    LANES,
    SLEEPING,
    UNCOLOURED,
    Contact,
    ContactData,
)
from carom._kernel.model.memory import reserve
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    bin_size,
    contact_at,
    contact_in,
    contact_of,
    index_of,
    lane_of,
)
from carom._kernel.model.tolerances import SANE


def add_contact(state: State, pair: Pair) -> Contact:
    """A contact with no force, which has yet to be given its normal and materials. NULL if out of memory."""
    contact = _open_lane(state, _choose_bin(state, pair.ball, pair.other))
    if not contact:
        return NULL
    open_annex(state, address(state.restraints))
    number = contact.bin
    for row in range(_rows()):
        cast(p_double, contact)[row * LANES] = 0
    contact.bin = number
    contact.ball = pair.ball
    contact.other = pair.other
    contact.pair = index_of(state, pair)
    contact.since = state.now
    contact.renewal = INFINITY
    contact.shore = SANE
    pair.contact = state.bin_end[number] - 1
    _count(state, contact, 1)
    _toggle_colour(state, contact)
    return contact


def remove_contact(state: State, contact: Contact) -> void:
    _count(state, contact, -1)
    state.depenetrating -= contact.depenetrating != 0
    # Its force may still be in a path, or in a body.
    state.forces_vary |= contact.bin >= AGAINST_OBSTACLES
    if contact.bin < AGAINST_OBSTACLES and contact.force != 0:
        push_bodies(state, contact, -state.stride.span)
    pair = state.pairs.at + contact.pair
    _close_lane(state, contact)
    pair.contact = NONE


def rebin_contact(state: State, pair: Pair, asleep: bint) -> void:
    """Move the pair's contact to the bin that now suits it. With no memory for that, it is let go."""
    if pair.other >= 0 and (contact_of(state, pair).bin == SLEEPING) == asleep:
        return
    moved = _open_lane(state, SLEEPING if asleep else _choose_bin(state, pair.ball, pair.other))
    contact = contact_of(state, pair)
    if not moved:
        remove_contact(state, contact)
        return
    number = moved.bin
    copy_contact(moved, contact)
    moved.bin = number
    moved.since = state.now
    moved.loose = moved.idle = 0
    moved.shore = SANE
    _close_lane(state, contact)
    _toggle_colour(state, moved)
    pair.contact = state.bin_end[number] - 1


def clear_bins(state: State) -> void:
    """They are empty. Give up their blocks, so that no pass goes over them."""
    state.contacts.count = 0
    state.forces_vary = True
    memset(state.bin_start, 0, sizeof(state.bin_start))
    memset(state.bin_end, 0, sizeof(state.bin_end))


def _count(state: State, contact: Contact, change: cython.int) -> void:
    state.contact_count += change
    ball_at(state, contact.ball).contacts += change
    if contact.other >= 0:
        ball_at(state, contact.other).contacts += change


def _choose_bin(state: State, slot: Index, other: Index) -> cython.int:
    if other < 0:
        return CROWD_SURFACES if ball_at(state, slot).crowded else AGAINST_OBSTACLES
    taken: cython.int = ball_at(state, slot).colours | ball_at(state, other).colours
    colour: cython.int = 0
    while colour < COLOURS and taken & (1 << colour):
        colour += 1
    return colour


def _toggle_colour(state: State, contact: Contact) -> void:
    if contact.bin < COLOURS:
        ball_at(state, contact.ball).colours ^= 1 << contact.bin
        ball_at(state, contact.other).colours ^= 1 << contact.bin


def bin_limit(state: State, number: cython.int) -> Index:
    """Where its vacant lanes end."""
    return state.bin_start[number + 1] if number + 1 < BINS else state.contacts.count * LANES


def _open_lane(state: State, number: cython.int) -> Contact:
    """At the end of a bin. Contacts in later bins may move. NULL if there is no memory."""
    if state.bin_end[number] == bin_limit(state, number) and not _widen_bin(state, number):
        return NULL
    contact = contact_at(state, state.bin_end[number])
    contact.bin = number
    state.bin_end[number] += 1
    state.churn += 1
    return contact


def _widen_bin(state: State, number: cython.int) -> bint:
    """It is full. Shift the later ones along, by enough blocks that this is seldom needed."""
    # Shifting a heap's contacts is slow, and every colour will fill.
    spare = min(bin_size(state, UNCOLOURED), state.balls.count)
    extra = (bin_size(state, number) + spare) // (2 * LANES) + 1
    if not reserve(state, address(state.contacts), state.contacts.count + cast(Int64, extra)):
        return False
    first = state.bin_end[number] // LANES
    blocks = state.contacts.at + first
    memmove(blocks + extra, blocks, (state.contacts.count - first) * sizeof(ContactData))
    vacate_blocks(blocks, extra)
    state.contacts.count += extra
    for later_bin in range(number + 1, BINS):
        state.bin_start[later_bin] += extra * LANES
        state.bin_end[later_bin] += extra * LANES
        for index in range(state.bin_start[later_bin], state.bin_end[later_bin]):
            state.pairs.at[contact_at(state, index).pair].contact = index
    return True


def vacate_blocks(blocks: Contact, count: Index) -> void:
    memset(blocks, 0, count * sizeof(ContactData))
    for index in range(count * LANES):
        contact_in(blocks, index).ball = NONE


def _close_lane(state: State, contact: Contact) -> void:
    """The last one in its bin takes its place."""
    _toggle_colour(state, contact)
    index = state.pairs.at[contact.pair].contact
    state.bin_end[contact.bin] -= 1
    last = contact_at(state, state.bin_end[contact.bin])
    if last != contact:
        copy_contact(contact, last)
        state.pairs.at[contact.pair].contact = index
    last.ball = NONE
    last.idle = last.touch = last.hit_speed = last.depenetrating = 0
    state.churn += 1


def copy_contact(target: Contact, source: Contact) -> void:
    for row in range(_rows()):
        memcpy(lane_of(target, row * LANES), lane_of(source, row * LANES), sizeof(double))


def _rows() -> Index:
    return sizeof(ContactData) // (LANES * sizeof(double))
