"""The audit of links, and of each ball's list of them."""

from cython import address, bint

from carom._kernel.model.basics import LINK, NONE, OBSTACLE, Index, Int64, handle_for, kind_of, number_of
from carom._kernel.model.links import Link
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    is_ball,
    is_in_world,
    link_at,
    link_named,
    next_link,
    ties_of,
)
from carom._kernel.serialize.audit.ranges import (
    blank_notes,
    is_first_sight,
    is_identity_sound,
    is_index,
    is_index_or_none,
)


def are_links_sound(state: State) -> bint:
    count: Index = 0
    ends: Int64 = 0
    for number in range(state.links.count):
        link = state.links.at + number
        if link.identity.handle != handle_for(LINK, number):
            return False
        if link.ball != NONE:
            if not _is_link_sound(state, link):
                return False
            count += 1
            ends += 1 + is_ball(link.other)
    is_counted: bint = count == state.link_count and count + state.vacant_links.count == state.links.count
    return is_counted and _are_vacant_links_sound(state) and _are_link_lists_sound(state, ends)


def _is_link_sound(state: State, link: Link) -> bint:
    if link.other != NONE:
        is_end: bint = link.other >= 0 and kind_of(link.other) <= OBSTACLE and link.other != link.ball
        if not (is_end and is_in_world(state, link.other)):
            return False
    return (
        link.ball >= 0
        and is_ball(link.ball)
        and is_in_world(state, link.ball)
        and is_identity_sound(state, address(link.identity))
        and is_index_or_none(link.next_of_ball, state.links.count)
        and is_index_or_none(link.next_of_other, state.links.count)
    )


def _are_vacant_links_sound(state: State) -> bint:
    notes = blank_notes(state, state.links.count)
    if not notes:
        return False
    for index in range(state.vacant_links.count):
        handle = state.vacant_links.at[index]
        if not (kind_of(handle) == LINK and is_index(number_of(handle), state.links.count)):
            return False
        if link_named(state, handle).ball != NONE or not is_first_sight(notes, number_of(handle), 0):
            return False
    return True


def _are_link_lists_sound(state: State, left: Int64) -> bint:
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if not is_index_or_none(ties_of(state, ball).first_link, state.links.count):
            return False
        handle = ball_thing(state, ball).handle
        link = link_at(state, ties_of(state, ball).first_link)
        while link:
            if left == 0 or link.ball == NONE or handle not in (link.ball, link.other):
                return False
            left -= 1
            link = next_link(state, ball, link)
    return left == 0
