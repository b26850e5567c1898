"""Copies a state, or packs it into bytes. Either is a few memory copies, since a state is all flat lists."""

import cython
from cython import NULL, address, bint, cast, declare, p_char, p_void, size_t, sizeof, void
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.broadphase.obstacle_trees import claim_tree, tree_for
from carom._kernel.geometry.rtrees import put_item
from carom._kernel.model.basics import Index
from carom._kernel.model.lists import AnyList, List
from carom._kernel.model.memory import (
    keep_room_for_balls,
    keep_room_for_obstacles,
    list_at,
    list_count,
    reserve,
)
from carom._kernel.model.obstacles import VACANT, ObstacleData, PartData
from carom._kernel.model.scenery import claim_new_slot, share_scenery, take_slot
from carom._kernel.model.state import State, StateData, obstacle_at
from carom._kernel.support.hardware import map_pages


def make_room_for(state: State, source: State) -> bint:
    """After this, `copy_state` cannot fail."""
    for index in range(_list_number(state, address(state.roaming_tree)), _lasting_lists(state)):
        if not reserve(state, list_at(state, index), list_at(source, index).count):
            return False
    return (
        reserve(state, address(state.shelves), source.shelves.count)
        and keep_room_for_balls(state, source.balls.count)
        and keep_room_for_obstacles(state, source.obstacle_count)
        and reserve(state, address(state.vacant_links), source.links.count)
    )


def copy_state(state: State, source: State) -> void:
    share_scenery(state, source)
    _copy_lists(state, source, _list_number(state, address(state.roaming_tree)))


def _copy_lists(state: State, source: State, first: Index) -> void:
    for index in range(first, _lasting_lists(state)):
        items = list_at(state, index)
        items.count = list_at(source, index).count
        if items.count:
            map_pages(items.at, _bytes_in(items))
            memcpy(items.at, list_at(source, index).at, _bytes_in(items))
    state.journal.count = 0
    _copy_settings(state, source)


def _copy_settings(state: State, source: State) -> void:
    """Everything after the lists."""
    lists = list_count(state) * sizeof(List)
    memcpy(address(state.gravity), address(source.gravity), sizeof(StateData) - lists)


def _bytes_in(items: AnyList) -> size_t:
    return cast(size_t, items.count) * items.size


def _list_number(state: State, items: p_void) -> cython.int:
    return cast(cython.int, cast(AnyList, items) - cast(AnyList, state))


def _lasting_lists(state: State) -> cython.int:
    """Those before the journal. It is emptied after every call, and the rest are scratch."""
    return _list_number(state, address(state.journal))


def _is_packed(state: State, index: Index) -> bint:
    """As it lies. The obstacles and their parts come after the rest, and the trees are grown again."""
    return _list_number(state, address(state.balls)) <= index < _lasting_lists(state)


def packed_size(state: State) -> size_t:
    size = (
        sizeof(StateData) + state.obstacle_count * sizeof(ObstacleData) + state.parts.count * sizeof(PartData)
    )
    for index in range(list_count(state)):
        size += _bytes_in(list_at(state, index)) if _is_packed(state, index) else 0
    return size


def pack_state(state: State, packed: p_char) -> void:
    """The state itself, and then each list's items. There is no address in it, nor leftover memory."""
    header = declare(StateData)
    memcpy(address(header), state, sizeof(StateData))
    header.threads = header.shares_movers = 0
    place = packed + sizeof(StateData)
    for index in range(list_count(state)):
        items = list_at(address(header), index)
        items.count *= _is_packed(state, index)
        if items.count:
            memcpy(place, items.at, _bytes_in(items))
        place += _bytes_in(items)
        items.at = NULL
        items.capacity = items.shift = 0
    memcpy(packed, address(header), sizeof(StateData))
    _pack_scenery(state, place)


def _pack_scenery(state: State, place: p_char) -> void:
    """The parts go without their shapes."""
    for slot in range(state.obstacle_count):
        memcpy(place, obstacle_at(state, slot), sizeof(ObstacleData))
        place += sizeof(ObstacleData)
    bare = declare(PartData)
    memset(address(bare), 0, sizeof(PartData))
    for index in range(state.parts.count):
        bare.id = state.parts.at[index].id
        bare.obstacle = state.parts.at[index].obstacle
        memcpy(place + index * sizeof(PartData), address(bare), sizeof(PartData))


def unpack_state(state: State, packed: p_char, size: size_t) -> bint:
    """Into a new state. False if the bytes do not fit this build, or memory ran out.

    What they hold has yet to be audited, and then needs `grow_trees`.
    """
    source = declare(StateData)
    if size < sizeof(StateData):
        return False
    memcpy(address(source), packed, sizeof(StateData))
    used = sizeof(StateData)
    for index in range(list_count(state)):
        items = list_at(address(source), index)
        if items.size != list_at(state, index).size or items.count < 0 or items.at:
            return False
        if items.count and (
            not _is_packed(state, index) or cast(size_t, items.count) > (size - used) // items.size
        ):
            return False
        items.at = packed + used
        used += _bytes_in(items)
    if not (
        _unpack_scenery(state, source.obstacle_count, packed + used, size - used)
        and make_room_for(state, address(source))
    ):
        return False
    _copy_lists(state, address(source), _list_number(state, address(state.balls)))
    return True


def _unpack_scenery(state: State, obstacles: Index, place: p_char, size: size_t) -> bint:
    if obstacles < 0 or cast(size_t, obstacles) > size // sizeof(ObstacleData):
        return False
    for _ in range(obstacles):
        if not claim_new_slot(state):
            return False
        memcpy(obstacle_at(state, take_slot(state)), place, sizeof(ObstacleData))
        place += sizeof(ObstacleData)
        size -= sizeof(ObstacleData)
    if size % sizeof(PartData) or not reserve(state, address(state.parts), size // sizeof(PartData)):
        return False
    state.parts.count = size // sizeof(PartData)
    if size:
        memcpy(state.parts.at, place, size)
    return True


def grow_trees(state: State) -> bint:
    for slot in range(state.obstacle_count):
        obstacle = obstacle_at(state, slot)
        if obstacle.role != VACANT:
            if not claim_tree(state, obstacle.roams):
                return False
            put_item(tree_for(state, obstacle.roams), slot, obstacle.box)
    return True
