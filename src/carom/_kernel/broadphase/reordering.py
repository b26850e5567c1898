"""Reorders balls and contacts in memory, so that neighbours in the world share cache lines.

Reordering costs about as much as a tick. So each time that all neighbours are found, the share of them that
lie far apart in memory is added up, and the balls are moved once that has cost as much.
"""

import cython
from cython import NULL, address, bint, cast, declare, double, sizeof, void
from cython.cimports.libc.math import INFINITY, fabs, floor, sqrt
from cython.cimports.libc.stdlib import qsort
from cython.cimports.libc.string import memcpy

from carom._kernel.contacts.bins import copy_contact, vacate_blocks
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.model.annexes import swap_annexes
from carom._kernel.model.balls import GONE, Ball, Traits
from carom._kernel.model.basics import NONE, Anything, Index, number_of
from carom._kernel.model.contacts import BINS, LANES, BinEnds
from carom._kernel.model.memory import reserve
from carom._kernel.model.pairs import Level
from carom._kernel.model.state import (
    State,
    awake_contacts,
    ball_at,
    bin_size,
    contact_at,
    contact_in,
    contact_of,
    first_pair,
    is_heaped,
    next_pair,
)
from carom._kernel.model.tolerances import CHURN, DISORDER, NEVER, REORDERED_BALLS, SAMPLE
from carom._kernel.model.workspaces import Entered, Entry, entries_of
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import vec


def note_disorder(state: State, reordered: bint) -> void:
    """All pairs have just been made."""
    if state.balls.count < REORDERED_BALLS:
        return
    state.per_row = _fullest_level(state).per_size
    near = 4 * sqrt(state.balls.count)
    stride = state.pairs.count // SAMPLE | 1
    samples = state.pairs.count // stride
    far: double = 0
    for sample in range(samples):
        pair = state.pairs.at + sample * stride
        far += pair.other >= 0 and fabs(cast(double, pair.ball - pair.other)) > near
    far /= max(samples, 1)
    # Some are far apart in any order, in a world of long rows.
    state.least_disorder = far if reordered else min(far, state.least_disorder)
    state.disorder += squared(far - state.least_disorder)


def reorder_if_due(state: State) -> bint:
    """Sort the balls into rows. There must be no pairs, and the grid must be filled again afterwards."""
    if state.disorder < DISORDER:
        return False
    state.disorder = 0
    entries = entries_of(state)
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        entries[slot].ball = slot
        entries[slot].skin_center = vec(
            ball.position.x, INFINITY if ball.status == GONE else floor(ball.position.y * state.per_row)
        )
    qsort(entries, state.balls.count, sizeof(Entry), _compare)
    new_slots = state.found_balls.at
    for slot in range(state.balls.count):
        new_slots[entries[slot].ball] = slot
    for index in range(state.contacts.count * LANES):
        contact = contact_at(state, index)
        if contact.ball != NONE:
            contact.ball = new_slots[contact.ball]
            contact.other = new_slots[contact.other] if contact.other >= 0 else contact.other
    for slot in range(state.balls.count):
        if entries[slot].ball != slot:
            _move_cycle(state, slot)
    state.churn = NEVER
    state.stale_awake = True
    list_awake(state)
    state.stale_crowd = state.stale_bodies = True
    return True


def _fullest_level(state: State) -> Level:
    fullest: Level = state.levels
    for number in range(state.level_count):
        if state.levels[number].count > fullest.count:
            fullest = state.levels + number
    return fullest


def _compare(first: Anything, second: Anything) -> cython.int:
    """No two are equal, so the order does not depend on the C library."""
    entry = cast(Entered, first)
    other = cast(Entered, second)
    if entry.skin_center.y != other.skin_center.y:
        return -1 if entry.skin_center.y < other.skin_center.y else 1
    if entry.skin_center.x != other.skin_center.x:
        return -1 if entry.skin_center.x < other.skin_center.x else 1
    return entry.ball - other.ball


def _move_cycle(state: State, start: Index) -> void:
    """Each slot takes the ball that its entry names, until the first one's turn comes round."""
    ball = state.balls.at[start]
    traits = state.traits.at[start]
    slot = start
    while entries_of(state)[slot].ball != start:
        source = entries_of(state)[slot].ball
        _place(state, slot, state.balls.at + source, state.traits.at + source)
        swap_annexes(state, slot, source)
        slot = source
    _place(state, slot, address(ball), address(traits))


def _place(state: State, slot: Index, ball: Ball, traits: Traits) -> void:
    state.balls.at[slot] = ball[0]
    state.balls.at[slot].slot = slot
    state.traits.at[slot] = traits[0]
    state.slots.at[number_of(traits.identity.handle)] = slot
    entries_of(state)[slot].ball = slot


def order_contacts(state: State) -> void:
    """Once enough have come and gone, put each bin in the order of its balls, with a little room to spare."""
    is_mixed: bint = awake_contacts(state) >= REORDERED_BALLS and state.churn >= CHURN * state.contact_count
    if is_heaped(state) or not is_mixed:
        return
    ends = declare(BinEnds)
    blocks: Index = 0
    for number in range(BINS):
        ends[number] = blocks * LANES
        blocks += (bin_size(state, number) * 9 // 8 + LANES - 1) // LANES
    if not reserve(state, address(state.spare_contacts), blocks):
        return
    ordered = state.spare_contacts
    vacate_blocks(ordered.at, blocks)
    memcpy(state.bin_start, ends, sizeof(state.bin_start))
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        pair = first_pair(state, ball) if ball.contacts else NULL
        while pair:
            if pair.ball == slot and pair.contact != NONE:
                contact = contact_of(state, pair)
                pair.contact = ends[contact.bin]
                ends[contact.bin] += 1
                copy_contact(contact_in(ordered.at, pair.contact), contact)
            pair = next_pair(state, ball, pair)
    memcpy(state.bin_end, ends, sizeof(state.bin_end))
    ordered.count = blocks
    state.spare_contacts = state.contacts
    state.spare_contacts.count = state.churn = 0
    state.contacts = ordered
