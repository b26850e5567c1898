"""Keeps each obstacle in a tree of boxes, and finds those that are near a place.

One tree holds the obstacles that have never moved, and copies of a world share it. The rest roam in another.
A mover's box has room for a few ticks' travel, and is changed only when the mover outgrows it.
"""

import cython
from cython import address, bint, cast, double, p_int, sizeof, void
from cython.cimports.libc.math import fabs
from cython.cimports.libc.stdlib import qsort

from carom._kernel.geometry.paths import from_built, pivot_at, turn_at
from carom._kernel.geometry.rtrees import find_items, put_item, room_for_item, take_item
from carom._kernel.model.basics import Anything, Index
from carom._kernel.model.geometry import FORK
from carom._kernel.model.lists import Tree
from carom._kernel.model.memory import claim
from carom._kernel.model.obstacles import VACANT, Obstacle
from carom._kernel.model.state import State, obstacle_at, slot_of
from carom._kernel.model.tolerances import ROAMING_TICKS, ROUNDING
from carom._kernel.support.vectors import (
    Box,
    add,
    box_around,
    contains,
    farthest_in,
    is_zero,
    join,
    length,
    middle,
    scale,
    stretch,
    sub,
    vec,
    widen,
)


def box_of(state: State, obstacle: Obstacle) -> Box:
    """Round its pieces, as built."""
    first = state.parts.at + obstacle.first_part
    return join(first.box, first[obstacle.part_count - 1].box)


def tree_for(state: State, roams: bint) -> Tree:
    return address(state.roaming_tree) if roams else address(state.fixed_tree)


def claim_tree(state: State, roams: bint) -> bint:
    """After this, an obstacle can be put in that tree or taken out."""
    return claim(state, tree_for(state, roams), room_for_item(tree_for(state, roams)))


def enter_tree(state: State, obstacle: Obstacle) -> void:
    travel = length(obstacle.spec.velocity) * state.tick_length
    obstacle.box = widen(swept_box(state, obstacle), ROAMING_TICKS * travel)
    put_item(tree_for(state, obstacle.roams), slot_of(obstacle), obstacle.box)
    pose = join(box_around(obstacle.spec.pivot, 0), box_around(obstacle.spec.position, 0))
    state.farthest = max(state.farthest, farthest_in(join(join(obstacle.box, box_of(state, obstacle)), pose)))


def leave_tree(state: State, obstacle: Obstacle) -> void:
    take_item(tree_for(state, obstacle.roams), slot_of(obstacle), obstacle.box)


def let_roam(state: State, obstacle: Obstacle) -> void:
    """It has been placed, resized or set moving."""
    leave_tree(state, obstacle)
    obstacle.roams = True
    enter_tree(state, obstacle)


def refresh_mover_boxes(state: State) -> void:
    for index in range(state.movers.count if state.stale_mover_boxes else 0):
        obstacle = obstacle_at(state, state.movers.at[index])
        # One that only turns was given a box for any angle.
        if not (is_zero(obstacle.spec.velocity) or contains(obstacle.box, swept_box(state, obstacle))):
            if not claim_tree(state, True):
                return
            let_roam(state, obstacle)
    state.stale_mover_boxes = False


def swept_box(state: State, obstacle: Obstacle) -> Box:
    """A box that holds its surface for the rest of the tick."""
    box = widen(box_of(state, obstacle), obstacle.spec.padding)
    if not obstacle.kinematic:
        return box
    if obstacle.spec.angular_velocity == 0:
        box = placed_box(obstacle, box, state.now)
    else:
        reach = length(sub(box.high, middle(box))) + length(sub(middle(box), obstacle.spec.pivot))
        box = box_around(pivot_at(obstacle, state.now), reach)
    move = scale(obstacle.spec.velocity, state.tick_length - state.now)
    box = stretch(stretch(box, add(box.low, move)), add(box.high, move))
    return widen(box, 8 * ROUNDING * (farthest_in(box) + farthest_in(box_around(obstacle.spec.pivot, 0))))


def placed_box(obstacle: Obstacle, box: Box, time: double) -> Box:
    """Round one that was given as built."""
    turn = turn_at(obstacle, time)
    half = sub(box.high, middle(box))
    center = from_built(obstacle, middle(box), time)
    extent = vec(fabs(turn.x) * half.x + fabs(turn.y) * half.y, fabs(turn.y) * half.x + fabs(turn.x) * half.y)
    box.low = sub(center, extent)
    box.high = add(center, extent)
    return box


def find_obstacles(state: State, box: Box) -> void:
    """Fill `state.found` with those whose boxes overlap this one.

    They are sorted by slot, so that no history depends on how the trees have grown.
    """
    found = state.found.at
    count = find_items(address(state.fixed_tree), box, found)
    count += find_items(address(state.roaming_tree), box, found + count)
    if count > FORK:
        qsort(found, count, sizeof(Index), _compare_slots)
    kept: Index = 0
    for index in range(count):
        slot = found[index]
        # One that a step has removed stays in its tree until Python forgets it.
        if obstacle_at(state, slot).role != VACANT:
            at = kept
            while at > 0 and found[at - 1] > slot:
                found[at] = found[at - 1]
                at -= 1
            found[at] = slot
            kept += 1
    state.found.count = kept


def _compare_slots(first: Anything, second: Anything) -> cython.int:
    return cast(p_int, first)[0] - cast(p_int, second)[0]
