"""Adds, finds and removes pairs of neighbours. Each pair is in a linked list of each of its balls."""

from cython import NULL, address, cast, void

from carom._kernel.broadphase.layers import can_balls_meet
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.memory import append, reserve
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, first_pair, index_of, next_pair
from carom._kernel.model.workspaces import BallPairs


def add_pair(state: State, slot: Index, other: Index, piece: Index) -> Pair:
    """NULL if there is no memory for it."""
    index = state.vacant_pair
    if index != NONE:
        state.vacant_pair = state.pairs.at[index].next_of_ball
    else:
        index = append(state, address(state.pairs))
    return NULL if index == NONE else _link(state, index, slot, other, piece)


def add_pairs(state: State, ball_pairs: BallPairs, count: Index) -> void:
    """Of balls, but for those that pass through each other."""
    if not reserve(state, address(state.pairs), state.pairs.count + cast(Int64, count)):
        return
    index = state.pairs.count
    for number in range(count):
        found = ball_pairs[number]
        if not (state.rules.count | state.link_count) or can_balls_meet(state, found.ball, found.other):
            _link(state, index, found.ball, found.other, NONE)
            index += 1
    state.pairs.count = index


def _link(state: State, index: Index, slot: Index, other: Index, piece: Index) -> Pair:
    pair = state.pairs.at + index
    proxies = state.proxies.at
    pair.ball = slot
    pair.other = other
    pair.piece = piece
    pair.contact = NONE
    pair.next_of_ball = proxies[slot].first_pair
    proxies[slot].first_pair = index
    pair.next_of_other = NONE
    if other >= 0:
        pair.next_of_other = proxies[other].first_pair
        proxies[other].first_pair = index
    return pair


def remove_pair(state: State, pair: Pair) -> void:
    _unlink(state, ball_at(state, pair.ball), pair)
    if pair.other >= 0:
        _unlink(state, ball_at(state, pair.other), pair)
    pair.ball = pair.other = NONE
    pair.next_of_ball = state.vacant_pair
    state.vacant_pair = index_of(state, pair)


def _unlink(state: State, ball: Ball, pair: Pair) -> void:
    link = address(state.proxies.at[ball.slot].first_pair)
    while link[0] != index_of(state, pair):
        earlier = state.pairs.at + link[0]
        link = address(earlier.next_of_ball) if earlier.ball == ball.slot else address(earlier.next_of_other)
    link[0] = pair.next_of_ball if pair.ball == ball.slot else pair.next_of_other


def find_pair(state: State, ball: Ball, other: Index, piece: Index) -> Pair:
    pair = first_pair(state, ball)
    while pair:
        if (pair.other == other and pair.piece == piece) or pair.ball == other:
            break
        pair = next_pair(state, ball, pair)
    return pair


def clear_pairs(state: State) -> void:
    state.pairs.count = 0
    state.vacant_pair = NONE
    for slot in range(state.balls.count):
        state.proxies.at[slot].first_pair = NONE


def drop_idle_pairs(state: State, first_part: Index, count: Index) -> void:
    """Those with these parts that have no contact. The parts are getting new shapes."""
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        if first_part <= ~pair.other < first_part + count and pair.ball != NONE and pair.contact == NONE:
            remove_pair(state, pair)
