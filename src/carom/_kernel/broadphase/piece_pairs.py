"""Pairs each ball with the pieces of obstacles that it could touch without leaving its skin.

Where there are fewer pieces than balls, each piece looks for balls. Otherwise each ball looks for pieces.
"""

from cython import bint, void

from carom._kernel.broadphase.grid import find_skins, new_mark
from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.obstacle_index import add_pieces_of, comes_within, swept_piece_box
from carom._kernel.broadphase.obstacle_trees import find_obstacles
from carom._kernel.broadphase.pairs import add_pair, find_pair, remove_pair
from carom._kernel.broadphase.search import find_sorted_skins
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.obstacles import VACANT
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    obstacle_at,
    obstacle_of,
    obstacle_thing,
    role_of,
    role_of_part,
    tick_end,
    traits_of,
)
from carom._kernel.model.tolerances import FEW_BALLS, MANY_PIECES, MOST_SKIN
from carom._kernel.support.vectors import box_around, length, middle, sub


def pair_all_with_pieces(state: State) -> void:
    """No ball has any such pair yet."""
    if _has_few_pieces(state):
        for part in range(state.parts.count):
            if role_of_part(state, part) != VACANT:
                _pair_part(state, part, False)
        return
    # In the order of their places, each search finds much of the tree still in the cache.
    for entry in range(state.levels[state.level_count - 1].end_entry):
        ball = ball_at(state, state.owners.at[entry])
        find_pieces_near(state, ball)
        pair_with_pieces(state, ball, False)
        if state.nearby.count > MANY_PIECES:
            traits_of(state, ball).most_skin = MOST_SKIN


def renew_mover_pairs(state: State) -> bint:
    """False if all pairs had better be renewed."""
    pieces: Int64 = 0
    for index in range(state.movers.count):
        pieces += state.parts.at[obstacle_at(state, state.movers.at[index]).first_part].count
    if pieces > max(state.balls.count, FEW_BALLS):
        return False
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        is_idle: bint = pair.other < 0 and pair.ball != NONE and pair.contact == NONE
        if is_idle and role_of(state, pair) != VACANT and obstacle_of(state, pair).moving:
            remove_pair(state, pair)
    for index in range(state.movers.count):
        _pair_part(state, obstacle_at(state, state.movers.at[index]).first_part, True)
    return True


def find_pieces_near(state: State, ball: Ball) -> void:
    """Fill `state.nearby` with those that it could touch without leaving its skin."""
    reach = ball.radius + ball.skin
    state.nearby.count = 0
    find_obstacles(state, box_around(ball.skin_center, reach))
    for index in range(state.found.count):
        obstacle = obstacle_at(state, state.found.at[index])
        if can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle)):
            add_pieces_of(state, obstacle, ball.skin_center, reach, tick_end(state) - state.now)


def pair_with_pieces(state: State, ball: Ball, has_some: bint) -> void:
    """Those in `state.nearby`."""
    for index in range(state.nearby.count):
        name = state.nearby.at[index]
        _pair(state, ball, name.part, name.piece, has_some)


def _has_few_pieces(state: State) -> bint:
    if state.parts.count > state.balls.count:
        return False
    pieces: Int64 = 0
    for part in range(state.parts.count):
        pieces += state.parts.at[part].count if role_of_part(state, part) != VACANT else 0
    return pieces <= state.balls.count


def _pair_part(state: State, part: Index, has_some: bint) -> void:
    for piece in range(state.parts.at[part].count):
        _pair_piece(state, part, piece, has_some)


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
        is_near: bint = is_peg or comes_within(
            state, obstacle, piece, ball.skin_center, ball.radius + ball.skin
        )
        if is_near and can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle)):
            _pair(state, ball, part, number, has_some and ball.contacts)


def _pair(state: State, ball: Ball, part: Index, piece: Index, may_exist: bint) -> void:
    shape = state.parts.at[part].pieces + piece
    state.proxies.at[ball.slot].near_faces |= shape.length + shape.radius > 0
    if not (may_exist and find_pair(state, ball, ~part, piece)):
        add_pair(state, ball.slot, ~part, piece)
