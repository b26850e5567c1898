"""Shares a level between the copies of a world, so that a copy costs by its balls.

The parts and the tree of fixed obstacles are shared whole. Obstacles change more often, if only in their
counts of hits, so they are shared a shelf at a time. Whatever writes to any of these must claim it first.
"""

from cython import NULL, address, bint, sizeof, void
from cython.cimports.libc.string import memset

from carom._kernel.model.basics import NONE, OBSTACLE, Index, Thing, kind_of, number_of
from carom._kernel.model.lists import List
from carom._kernel.model.memory import append, claim, give_back, share
from carom._kernel.model.obstacles import SHELF, Obstacle, ObstacleData
from carom._kernel.model.state import State, obstacle_at, thing_named


def share_scenery(state: State, source: State) -> void:
    """`state.shelves` has room for the source's."""
    shelves = address(state.shelves)
    for index in range(source.shelves.count, shelves.count):
        give_back(shelves.at + index)
    for index in range(source.shelves.count):
        if index >= shelves.count:
            shelves.at[index].at = NULL
        share(shelves.at + index, source.shelves.at + index)
    shelves.count = source.shelves.count
    share(address(state.parts), address(source.parts))
    share(address(state.fixed_tree), address(source.fixed_tree))
    if source.movers.count and not source.shares_movers:
        source.shares_movers = True


def claim_obstacle(state: State, slot: Index) -> Obstacle:
    """It, to write to, or NULL if there is no memory. Older pointers to its shelf are no longer good."""
    return obstacle_at(state, slot) if claim(state, state.shelves.at + slot // SHELF, 0) else NULL


def claim_thing(state: State, handle: Index) -> Thing:
    """Likewise for a thing of any kind."""
    if kind_of(handle) == OBSTACLE and not claim_obstacle(state, number_of(handle)):
        return NULL
    return thing_named(state, handle)


def claim_movers(state: State) -> bint:
    """Before a step or an edit, either of which writes their poses."""
    for index in range(state.movers.count if state.shares_movers else 0):
        if not claim_obstacle(state, state.movers.at[index]):
            return False
    state.shares_movers = False
    return True


def claim_new_slot(state: State) -> bint:
    """After this, `take_slot` cannot fail. The last shelf may be left empty."""
    slot = _next_slot(state)
    if slot // SHELF == state.shelves.count:
        if append(state, address(state.shelves)) == NONE:
            return False
        memset(state.shelves.at + slot // SHELF, 0, sizeof(List))
        state.shelves.at[slot // SHELF].size = sizeof(ObstacleData)
    return claim(state, state.shelves.at + slot // SHELF, slot % SHELF + 1)


def take_slot(state: State) -> Index:
    slot = _next_slot(state)
    if state.vacant_obstacles.count:
        state.vacant_obstacles.count -= 1
    else:
        state.obstacle_count += 1
        state.shelves.at[slot // SHELF].count += 1
    return slot


def _next_slot(state: State) -> Index:
    vacant = state.vacant_obstacles
    return vacant.at[vacant.count - 1] if vacant.count else state.obstacle_count
