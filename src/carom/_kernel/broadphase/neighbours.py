"""Keeps the list of neighbouring pairs complete as the balls move.

Leaving its skin is an event, at which a ball gets a new skin and new neighbours. When many balls are about to
leave theirs, all the skins and pairs are made again together, which is quicker.
"""

import cython
from cython import NULL, bint, cast, p_int, sizeof, uint, void
from cython.cimports.libc.string import memset

from carom._kernel.broadphase.grid import enter_grid, find_skins, leave_grid, new_mark
from carom._kernel.broadphase.groups import regroup_if_due
from carom._kernel.broadphase.layers import can_balls_meet
from carom._kernel.broadphase.obstacle_trees import refresh_mover_boxes
from carom._kernel.broadphase.pairs import add_pair, clear_pairs, find_pair, remove_pair
from carom._kernel.broadphase.piece_pairs import (
    find_pieces_near,
    pair_all_with_pieces,
    pair_with_pieces,
    renew_mover_pairs,
)
from carom._kernel.broadphase.reordering import note_disorder, reorder_if_due
from carom._kernel.broadphase.search import pair_balls
from carom._kernel.broadphase.skins import fit_all_skins, fit_skin, forget_unplaced, many_will_escape
from carom._kernel.broadphase.sorting import sort_skins
from carom._kernel.contacts.bins import clear_bins
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.events.budgets import spend_renewal
from carom._kernel.events.queue import forget_forecasts
from carom._kernel.geometry.paths import path_of
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.contacts import LANES, Contact
from carom._kernel.model.memory import reserve_scratch
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_at,
    first_pair,
    group_of,
    index_of,
    next_pair,
    normal_of,
    partner,
    set_normal,
    traits_of,
)
from carom._kernel.model.tolerances import ESCAPE_SHARE, FEW_NEIGHBOURS, MANY_PIECES, MOST_SKIN
from carom._kernel.model.workspaces import HINTS, Entry
from carom._kernel.support.vectors import box_around, scale, square, sub


def refresh_neighbours(state: State) -> void:
    refresh_mover_boxes(state)
    list_awake(state)
    is_hurried: bint = state.crowd.count or state.lookahead < state.tick_length
    may_renew: bint = state.now == 0 or (is_hurried and state.horizon <= state.now)
    if state.invalid_skins > state.balls.count // ESCAPE_SHARE or (may_renew and many_will_escape(state)):
        state.stale_neighbours = True
    if state.unplaced.count and not state.stale_neighbours:
        _renew_invalid_skins(state)
    if state.stale_mover_pairs and not state.stale_neighbours:
        forget_forecasts(state)
        state.stale_neighbours = not renew_mover_pairs(state)
    if state.stale_neighbours:
        _renew_all(state)
    state.stale_mover_pairs = False
    state.stale_neighbours = state.failed


def _renew_invalid_skins(state: State) -> void:
    forget_forecasts(state)
    for index in range(state.unplaced.count):
        ball = ball_at(state, state.unplaced.at[index])
        if ball.status != GONE:
            renew_skin(state, ball)
    forget_unplaced(state)


def _renew_all(state: State) -> void:
    if not reserve_scratch(state, state.balls.count, sizeof(Entry)):
        return
    forget_forecasts(state)
    _detach_contacts(state, state.contacts.count * LANES)
    forget_unplaced(state)
    state.pairs.count = state.cells.count = 0
    state.vacant_pair = NONE
    reordered = reorder_if_due(state)
    regroup_if_due(state)
    fit_all_skins(state)
    if sort_skins(state):
        pair_balls(state)
        pair_all_with_pieces(state)
    hints = _hint_at_pairs(state)
    if not state.failed:
        _attach_contacts(state, hints)
        note_disorder(state, reordered)
    if state.failed:
        # Keep the contacts, at least. There was room for their pairs before.
        clear_pairs(state)
        state.cells.count = 0
        _attach_contacts(state, NULL)
    if state.contacts.count and state.contact_count == 0:
        clear_bins(state)


def _detach_contacts(state: State, end: Index) -> void:
    """A contact's piece is known only to its pair, so keep it in the contact while there are no pairs."""
    for index in range(end):
        contact = contact_at(state, index)
        contact.pair = (
            state.pairs.at[contact.pair].piece if contact.ball != NONE and contact.other < 0 else NONE
        )


def _attach_contacts(state: State, hints: p_int) -> void:
    """All of them, or for lack of memory none."""
    for index in range(state.contacts.count * LANES):
        contact = contact_at(state, index)
        if contact.ball == NONE:
            continue
        pair = _pair_for(state, contact, hints)
        if not pair:
            _detach_contacts(state, index)
            return
        if contact.other >= 0 and pair.ball != contact.ball:
            set_normal(contact, scale(normal_of(contact), -1))
            contact.spin_brake = -contact.spin_brake
            contact.ball, contact.other = contact.other, contact.ball
        pair.contact = index
        contact.pair = index_of(state, pair)


def _hint_at_pairs(state: State) -> p_int:
    """A hash table of the pairs of balls, in which a clash loses one. NULL if it is not worth making."""
    count = HINTS * cast(Int64, state.balls.count)
    if state.contact_count * HINTS < state.pairs.count or state.failed:
        return NULL
    if not reserve_scratch(state, count, sizeof(Index)):
        return NULL
    hints = cast(p_int, state.scratch.at)
    memset(hints, 0, count * sizeof(Index))
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        if pair.other >= 0:
            hints[_hint_for(pair.ball, pair.other)] = index
    return hints


def _hint_for(slot: Index, other: Index) -> Int64:
    return HINTS * cast(Int64, min(slot, other)) + max(slot, other) % cast(uint, HINTS)


def _pair_for(state: State, contact: Contact, hints: p_int) -> Pair:
    """Walking the ball's list takes several times as long as a hint that is right."""
    if hints != NULL and contact.other >= 0 and state.pairs.count:
        pair = state.pairs.at + hints[_hint_for(contact.ball, contact.other)]
        same_sum: bint = pair.ball + pair.other == contact.ball + contact.other
        if same_sum and min(pair.ball, pair.other) == min(contact.ball, contact.other):
            return pair
    pair = find_pair(state, ball_at(state, contact.ball), contact.other, contact.pair)
    return pair if pair else add_pair(state, contact.ball, contact.other, contact.pair)


def renew_skin(state: State, ball: Ball) -> void:
    """Give one ball a new skin, wider if it has been alone and narrower if it has had a crowd."""
    traits = traits_of(state, ball)
    grows: bint = _count_pairs(state, ball) <= FEW_NEIGHBOURS or not spend_renewal(state, ball)
    traits.most_skin = max(ball.skin / ball.radius * (2 if grows else 0.5), MOST_SKIN)
    leave_grid(state, ball)
    fit_skin(state, ball, path_of(ball, state.now))
    find_pieces_near(state, ball)
    while state.nearby.count > MANY_PIECES and _may_shrink(state, ball):
        # A wide skin has reached the ground, and the ball could come to roll there with all those pairs.
        traits.most_skin = max(0.25 * min(ball.skin / ball.radius, traits.most_skin), MOST_SKIN)
        fit_skin(state, ball, path_of(ball, state.now))
        find_pieces_near(state, ball)
    enter_grid(state, ball)
    mark = new_mark(state)
    state.proxies.at[ball.slot].mark = mark
    pair = first_pair(state, ball)
    while pair:
        following = next_pair(state, ball, pair)
        other = partner(state, ball, pair)
        if pair.contact == NONE and not (other and _skins_meet(ball, other)):
            remove_pair(state, pair)
        elif other:
            state.proxies.at[other.slot].mark = mark
        pair = following
    pair_with_pieces(state, ball, ball.contacts > 0)
    _pair_with_balls(state, ball)


def _may_shrink(state: State, ball: Ball) -> bint:
    is_wide: bint = min(ball.skin / ball.radius, traits_of(state, ball).most_skin) > MOST_SKIN
    return is_wide and spend_renewal(state, ball)


def _pair_with_balls(state: State, ball: Ball) -> void:
    """Those that are marked are its neighbours already."""
    blind_to = state.groups[group_of(state, ball.slot)].blind_to
    find_skins(state, box_around(ball.skin_center, ball.radius + ball.skin), blind_to)
    for index in range(state.found_balls.count):
        other = ball_at(state, state.found_balls.at[index])
        if _skins_meet(ball, other) and can_balls_meet(state, ball.slot, other.slot):
            add_pair(state, ball.slot, other.slot, NONE)


def _skins_meet(ball: Ball, other: Ball) -> bint:
    reach = ball.radius + ball.skin + other.radius + other.skin
    return square(sub(ball.skin_center, other.skin_center)) <= reach * reach


def _count_pairs(state: State, ball: Ball) -> cython.int:
    count: cython.int = 0
    pair = first_pair(state, ball)
    while pair:
        count += 1
        pair = next_pair(state, ball, pair)
    return count
