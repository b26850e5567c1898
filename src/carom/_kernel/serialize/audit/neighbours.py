"""The audit of the grid and the pairs. A walk along a list stops after as many steps as there should be."""

from cython import bint, sizeof
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memset

from carom._kernel.model.balls import GONE
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.obstacles import VACANT
from carom._kernel.model.pairs import GROUPS, LEVELS, Pair
from carom._kernel.model.state import State, ball_at, first_pair, next_pair, partner, role_of
from carom._kernel.model.tolerances import SANE
from carom._kernel.serialize.audit.ranges import blank_notes, is_first_sight, is_index, is_index_or_none


def is_grid_sound(state: State) -> bint:
    if not (is_index(state.level_count, LEVELS + 1) and _are_groups_sound(state)):
        return False
    for number in range(max(state.level_count, 1)):
        if not 0 <= state.levels[number].per_size <= SANE:
            return False
    for slot in range(state.proxies.count):
        if state.proxies.at[slot].mark > state.mark:
            return False
    if not _are_unplaced_sound(state):
        return False
    size = state.cells.count
    if size == 0:
        # It will be made before it is read.
        return state.stale_neighbours and not state.flying
    return size & (size - 1) == 0 and _are_levels_sound(state) and _are_cells_sound(state)


def _are_unplaced_sound(state: State) -> bint:
    notes = blank_notes(state, state.balls.count)
    if not notes:
        return False
    for index in range(state.unplaced.count):
        slot = state.unplaced.at[index]
        if not (is_index(slot, state.balls.count) and is_first_sight(notes, slot, 0)):
            return False
    for slot in range(state.balls.count):
        if state.proxies.at[slot].unplaced != (notes[slot] != NONE):
            return False
    return not (state.flying and state.unplaced.count)


def _are_groups_sound(state: State) -> bint:
    if not (is_index(state.last_group, GROUPS) and is_index(state.layer_count, GROUPS + 1)):
        return False
    for slot in range(state.balls.count):
        if ball_at(state, slot).status != GONE and state.traits.at[slot].identity.group > state.last_group:
            return False
    return state.groups[0].blind_to == 0


def _are_levels_sound(state: State) -> bint:
    counts = blank_notes(state, LEVELS)
    if not counts:
        return False
    memset(counts, 0, LEVELS * sizeof(Index))
    for slot in range(state.proxies.count):
        proxy = state.proxies.at + slot
        if proxy.cell != NONE:
            if ball_at(state, slot).status == GONE or not is_index(proxy.level, state.level_count):
                return False
            counts[proxy.level] += 1
    for number in range(state.level_count):
        level = state.levels + number
        if level.count != counts[number] or not level.size >= (INFINITY if number == LEVELS - 1 else 0):
            return False
    return state.level_count > 0 and 1 / SANE <= state.least_reach <= SANE


def _are_cells_sound(state: State) -> bint:
    left: Index = 0
    for number in range(state.level_count):
        left += state.levels[number].count
    for cell in range(state.cells.count):
        slot = state.cells.at[cell]
        previous: Index = NONE
        while slot != NONE:
            if left == 0 or not is_index(slot, state.proxies.count) or state.proxies.at[slot].cell != cell:
                return False
            if previous != NONE and state.proxies.at[slot].previous != previous:
                return False
            left -= 1
            previous = slot
            slot = state.proxies.at[slot].next
    return left == 0


def are_pairs_sound(state: State) -> bint:
    vacant: Index = 0
    sides: Int64 = 0
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        if not _is_pair_sound(state, pair):
            return False
        vacant += pair.ball == NONE
        sides += (pair.ball >= 0) + (pair.other >= 0)
    return _are_vacant_pairs_sound(state, vacant) and _are_lists_sound(state, sides) and _are_distinct(state)


def _is_pair_sound(state: State, pair: Pair) -> bint:
    if not (
        is_index_or_none(pair.next_of_ball, state.pairs.count)
        and is_index_or_none(pair.next_of_other, state.pairs.count)
    ):
        return False
    if pair.ball == NONE:
        return pair.other == NONE and pair.contact == NONE
    if not _is_present(state, pair.ball):
        return False
    if pair.other >= 0:
        return pair.other != pair.ball and _is_present(state, pair.other) and pair.piece == NONE
    if ~pair.other >= state.parts.count or pair.piece < 0:
        return False
    return role_of(state, pair) == VACANT or pair.piece < state.parts.at[~pair.other].count


def _is_present(state: State, slot: Index) -> bint:
    return is_index(slot, state.balls.count) and ball_at(state, slot).status != GONE


def _are_vacant_pairs_sound(state: State, left: Index) -> bint:
    index = state.vacant_pair
    while left and is_index(index, state.pairs.count) and state.pairs.at[index].ball == NONE:
        index = state.pairs.at[index].next_of_ball
        left -= 1
    return left == 0 and index == NONE


def _are_lists_sound(state: State, left: Int64) -> bint:
    for slot in range(state.balls.count):
        if not is_index_or_none(state.proxies.at[slot].first_pair, state.pairs.count):
            return False
        pair = first_pair(state, ball_at(state, slot))
        while pair:
            if left == 0 or (pair.ball != slot and pair.other != slot):
                return False
            left -= 1
            pair = next_pair(state, ball_at(state, slot), pair)
    return left == 0


def _are_distinct(state: State) -> bint:
    """No ball has the same neighbour twice. Each ball and piece has a note; a part's leads to its pieces'."""
    count: Int64 = state.parts.count + state.balls.count
    for index in range(state.parts.count):
        count += state.parts.at[index].count
    notes = blank_notes(state, count)
    if not notes:
        return False
    for index in range(state.parts.count):
        count -= state.parts.at[index].count
        notes[index] = count
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        pair = first_pair(state, ball)
        while pair:
            if pair.other >= 0:
                if not is_first_sight(notes, state.parts.count + partner(state, ball, pair).slot, slot):
                    return False
            elif role_of(state, pair) != VACANT and not is_first_sight(
                notes, notes[~pair.other] + pair.piece, slot
            ):
                return False
            pair = next_pair(state, ball, pair)
    return True
