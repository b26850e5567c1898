"""The audit of lasting contacts and their bins."""

import cython
from cython import address, bint
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.contacts.bins import bin_limit
from carom._kernel.model.balls import ALONE, ASLEEP, AWAKE, Status
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import (
    AGAINST_OBSTACLES,
    BINS,
    COLOURS,
    CROWD_SURFACES,
    LANES,
    SLEEPING,
    Contact,
)
from carom._kernel.model.obstacles import BARRIER
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_at,
    contact_of,
    first_pair,
    next_pair,
    normal_of,
    role_of,
)
from carom._kernel.model.tolerances import RANGE_SLACK, SANE
from carom._kernel.serialize.audit.ranges import is_index
from carom._kernel.support.vectors import square


def are_contacts_sound(state: State) -> bint:
    if not _are_bins_sound(state):
        return False
    count: Index = 0
    depenetrating: Index = 0
    for number in range(BINS):
        for index in range(state.bin_start[number], bin_limit(state, number)):
            contact = contact_at(state, index)
            if index >= state.bin_end[number]:
                if contact.ball != NONE or contact.depenetrating != 0:
                    return False
                continue
            if not (contact.bin == number and _is_attached(state, index) and _has_sound_forces(contact)):
                return False
            count += 1
            depenetrating += contact.depenetrating != 0
    if count != state.contact_count or depenetrating != state.depenetrating:
        return False
    for index in range(state.pairs.count):
        count -= state.pairs.at[index].contact != NONE
    return count == 0 and _are_tallies_sound(state)


def _are_bins_sound(state: State) -> bint:
    for number in range(BINS):
        start = state.bin_start[number]
        if start % LANES or not start <= state.bin_end[number] <= bin_limit(state, number):
            return False
    return state.bin_start[0] == 0


def _is_attached(state: State, index: Index) -> bint:
    contact = contact_at(state, index)
    if not is_index(contact.pair, state.pairs.count):
        return False
    pair = state.pairs.at + contact.pair
    if pair.contact != index or pair.ball != contact.ball or pair.other != contact.other:
        return False
    status: Status = ASLEEP if contact.bin == SLEEPING else AWAKE
    if ball_at(state, pair.ball).status != status:
        return False
    crowded: bint = ball_at(state, pair.ball).crowded != ALONE
    if pair.other < 0:
        suited: cython.int = CROWD_SURFACES if crowded else AGAINST_OBSTACLES
        return (status == ASLEEP or contact.bin == suited) and role_of(state, pair) == BARRIER
    other = ball_at(state, pair.other)
    is_in_crowd: bint = crowded and other.crowded != ALONE and contact.bin < CROWD_SURFACES
    return other.status == status and (status == ASLEEP or is_in_crowd)


def _has_sound_forces(contact: Contact) -> bint:
    number = address(contact.normal_x)
    while number <= address(contact.shore):
        if not (fabs(number[0]) <= SANE or (number == address(contact.renewal) and number[0] == INFINITY)):
            return False
        number += LANES
    return (
        square(normal_of(contact)) <= 1 + RANGE_SLACK
        and min(contact.radius, contact.mass, contact.tangent_mass) >= 1 / SANE
        and (contact.loose == 0 or contact.loose == 1)
        and (contact.other < 0 or contact.renewal == INFINITY)
    )


def _are_tallies_sound(state: State) -> bint:
    """Each ball's count of contacts, and its colours, none of which it has twice."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        count: cython.int = 0
        colours: cython.int = 0
        pair = first_pair(state, ball)
        while pair:
            if pair.contact != NONE:
                colour: cython.int = (1 << contact_of(state, pair).bin) & ((1 << COLOURS) - 1)
                if colours & colour:
                    return False
                colours |= colour
                count += 1
            pair = next_pair(state, ball, pair)
        if count != ball.contacts or colours != ball.colours:
            return False
    return True
