"""Pairs each ball with the pieces of obstacles that it could touch without leaving its skin.

Where there are fewer pieces than balls, each piece looks for balls. Otherwise each ball looks for pieces.
"""

from cython import bint, void

from carom._kernel.broadphase.grid import find_skins, new_mark
from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.obstacle_index import comes_within, find_pieces, swept_piece_box
from carom._kernel.broadphase.pairs import add_pair, find_pair, remove_pair
from carom._kernel.broadphase.search import find_sorted_skins
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.obstacles import VACANT, Part
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    obstacle_at,
    obstacle_of,
    obstacle_thing,
    role_of,
)
from carom._kernel.support.vectors import length, middle, sub


def pair_all_with_pieces(state: State) -> void:
    """No ball has any such pair yet."""
    if _has_few_pieces(state, False):
        _pair_obstacles(state, False)
        return
    for slot in range(state.balls.count):
        if ball_at(state, slot).status != GONE:
            pair_with_pieces(state, ball_at(state, slot), False)


def renew_mover_pairs(state: State) -> bint:
    """For the obstacles that have left their first pose. False if all pairs had better be renewed."""
    if not _has_few_pieces(state, True):
        return False
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        is_idle: bint = pair.other < 0 and pair.ball != NONE and pair.contact == NONE
        if is_idle and role_of(state, pair) != VACANT and obstacle_of(state, pair).kinematic:
            remove_pair(state, pair)
    _pair_obstacles(state, True)
    return True


def pair_with_pieces(state: State, ball: Ball, has_some: bint) -> void:
    find_pieces(state, ball.skin_center, ball.radius + ball.skin, state.tick_length - state.now)
    for index in range(state.nearby.count):
        name = state.nearby.at[index]
        _pair(state, ball, name.part, name.piece, has_some)


def _has_few_pieces(state: State, only_kinematic: bint) -> bint:
    pieces: Int64 = 0
    for index in range(state.parts.count):
        if _counts(state, state.parts.at + index, only_kinematic):
            pieces += state.parts.at[index].count
        if max(pieces, 0 if only_kinematic else index) > state.balls.count:
            return False
    return True


def _counts(state: State, part: Part, only_kinematic: bint) -> bint:
    return part.obstacle != NONE and (obstacle_at(state, part.obstacle).kinematic or not only_kinematic)


def _pair_obstacles(state: State, only_kinematic: bint) -> void:
    for part in range(state.parts.count):
        if _counts(state, state.parts.at + part, only_kinematic):
            for piece in range(state.parts.at[part].count):
                _pair_piece(state, part, piece, only_kinematic)


def _pair_piece(state: State, part: Index, number: Index, has_some: bint) -> void:
    """Unless the balls have some pairs with pieces already, their skins have just been sorted."""
    obstacle = obstacle_at(state, state.parts.at[part].obstacle)
    piece = state.parts.at[part].pieces + number
    box = swept_piece_box(state, obstacle, piece)
    is_peg: bint = piece.length + piece.radius == 0 and not (obstacle.kinematic or has_some)
    if has_some:
        new_mark(state)
        find_skins(state, box, 0)
    else:
        find_sorted_skins(state, box, obstacle.spec.padding if is_peg else length(sub(box.high, middle(box))))
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        if is_peg or comes_within(state, obstacle, piece, ball.skin_center, ball.radius + ball.skin):
            _pair(state, ball, part, number, has_some and ball.contacts)


def _pair(state: State, ball: Ball, part: Index, piece: Index, may_exist: bint) -> void:
    shape = state.parts.at[part].pieces + piece
    state.proxies.at[ball.slot].near_faces |= shape.length + shape.radius > 0
    if may_exist and find_pair(state, ball, ~part, piece):
        return
    obstacle = obstacle_at(state, state.parts.at[part].obstacle)
    if not state.rules.count or can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle)):
        add_pair(state, ball.slot, ~part, piece)
