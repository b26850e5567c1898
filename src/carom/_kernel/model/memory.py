"""Allocates a state and grows its lists. A list never shrinks, so a steady step allocates nothing.

Several states can share a list's memory. The count of them lies just before its first item.
"""

import cython
from cython import (
    NULL,
    address,
    bint,
    cast,
    declare,
    double,
    p_char,
    p_int,
    p_longlong,
    p_void,
    size_t,
    sizeof,
    void,
)
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.model.balls import BallData, FitData, RestraintsData, TiesData, TraitsData
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.contacts import BodyData, ContactData, MemberData
from carom._kernel.model.events import Forecast, Record
from carom._kernel.model.geometry import BranchData
from carom._kernel.model.impacts import ImpactData
from carom._kernel.model.links import BondData, FactorData, KnotData, LinkData
from carom._kernel.model.lists import AnyList, List
from carom._kernel.model.obstacles import PartData, RadialData, Rule, Visit
from carom._kernel.model.pairs import PairData, PieceName, Proxy
from carom._kernel.model.state import ANNEXES, State, StateData, annex_at
from carom._kernel.model.tolerances import LEAST_PACE
from carom._kernel.support.atomics import atomic_add, atomic_load, atomic_store
from carom._kernel.support.hardware import CACHE_LINE, prefer_huge_pages
from carom._kernel.support.vectors import Vec

_allocations = declare(Int64, 0)
_first_refused = declare(Int64, 0)
_last_refused = declare(Int64, -1)


def refuse_allocations(first: int, last: int) -> int:
    """For tests: make these fail, counting from 0 now. Returns the count since the last call."""
    asked = atomic_load(address(_allocations))
    atomic_store(address(_allocations), 0)
    atomic_store(address(_first_refused), first)
    atomic_store(address(_last_refused), last)
    return asked


def allocate(size: size_t) -> p_void:
    """All of the engine's memory comes from here."""
    number = atomic_load(address(_allocations))
    atomic_add(address(_allocations), 1)
    return NULL if _first_refused <= number <= _last_refused else malloc(size)


def new_state() -> State:
    """An empty world, or NULL."""
    state = cast(State, allocate(sizeof(StateData)))
    if not state:
        return NULL
    memset(state, 0, sizeof(StateData))
    state.balls.size = sizeof(BallData)
    state.traits.size = sizeof(TraitsData)
    state.proxies.size = sizeof(Proxy)
    state.fits.size = sizeof(FitData)
    state.restraints.size = sizeof(RestraintsData)
    state.ties.size = sizeof(TiesData)
    state.members.size = sizeof(MemberData)
    state.shelves.size = sizeof(List)
    state.parts.size = sizeof(PartData)
    state.fixed_tree.size = state.roaming_tree.size = sizeof(BranchData)
    state.skipped.size = sizeof(Int64)
    state.radials.size = sizeof(RadialData)
    state.links.size = sizeof(LinkData)
    state.knots.size = sizeof(KnotData)
    state.bonds.size = sizeof(BondData)
    state.factors.size = sizeof(FactorData)
    state.rules.size = sizeof(Rule)
    state.visits.size = sizeof(Visit)
    state.pairs.size = sizeof(PairData)
    state.contacts.size = state.spare_contacts.size = sizeof(ContactData)
    state.centers.size = state.moves.size = sizeof(Vec)
    state.bodies.size = sizeof(BodyData)
    state.queue.size = state.agenda.size = sizeof(Forecast)
    state.journal.size = state.answers.size = sizeof(Record)
    state.scratch.size = CACHE_LINE
    state.xs.size = state.ys.size = state.reaches.size = sizeof(double)
    state.nearby.size = sizeof(PieceName)
    state.impacts.size = sizeof(ImpactData)
    for index in range(list_count(state)):
        items = list_at(state, index)
        if items.size == 0:
            items.size = sizeof(Index)
    state.vacant_pair = state.vacant_visit = NONE
    state.next_crowd_step = INFINITY
    state.pace = state.least_pace = LEAST_PACE
    return state


def free_state(state: State) -> void:
    for index in range(state.shelves.count):
        _release(cast(AnyList, state.shelves.at + index))
    for index in range(list_count(state)):
        _release(list_at(state, index))
    free(state)


def list_count(state: State) -> cython.int:
    return cast(cython.int, cast(AnyList, address(state.gravity)) - cast(AnyList, state))


def list_at(state: State, index: Index) -> AnyList:
    return cast(AnyList, state) + index


def reserve(state: State, any_list: p_void, count: Int64) -> bint:
    """Make room for `count` items in all. On failure the list is unchanged and `state.failed` is set."""
    items = cast(AnyList, any_list)
    return count <= items.capacity or _reallocate(
        state, items, max(count, items.capacity + items.capacity // 2)
    )


def claim(state: State, any_list: p_void, count: Int64) -> bint:
    """Like `reserve`, for a list that may be shared. Afterwards it is this state's alone, to write to."""
    items = cast(AnyList, any_list)
    if count <= items.capacity and is_shared(items):
        return _reallocate(state, items, items.capacity)
    return reserve(state, items, count)


def share(any_list: p_void, any_source: p_void) -> void:
    """Let go of the list's items, and hold the source's in their place."""
    items = cast(AnyList, any_list)
    source = cast(AnyList, any_source)
    if items.at != source.at:
        if source.at:
            atomic_add(_holders(source), 1)
        _release(items)
    items[0] = source[0]


def is_shared(any_list: p_void) -> bint:
    items = cast(AnyList, any_list)
    return items.at != NULL and atomic_load(_holders(items)) > 1


def _holders(items: AnyList) -> p_longlong:
    return cast(p_longlong, items.at) - 1


def _reallocate(state: State, items: AnyList, capacity: Int64) -> bint:
    capacity = max(capacity, 4)
    block: p_char = NULL
    # In a browser, sizes have only 32 bits.
    if capacity < INT_MAX // 2 and capacity * items.size < PY_SSIZE_T_MAX:
        block = cast(p_char, allocate(cast(size_t, capacity) * items.size + 2 * CACHE_LINE))
    if not block:
        state.failed = True
        return False
    # The count has a cache line to itself, since other threads change it.
    shift = 2 * CACHE_LINE - cast(size_t, block) % CACHE_LINE
    prefer_huge_pages(block, cast(size_t, capacity) * items.size)
    if items.count:
        memcpy(block + shift, items.at, cast(size_t, items.count) * items.size)
    _release(items)
    items.at = block + shift
    items.shift = shift
    items.capacity = capacity
    _holders(items)[0] = 1
    return True


def reserve_scratch(state: State, count: Int64, size: size_t) -> bint:
    """For that many items of that size. What it held is lost."""
    return reserve(state, address(state.scratch), count * size // CACHE_LINE + 1)


def keep_room_for_balls(state: State, count: Int64) -> bint:
    """In the lists that take an item for each ball, at times when no failure could be undone."""
    for number in range(ANNEXES):
        if not reserve(state, annex_at(state, number), count + 1):
            return False
    return (
        reserve(state, address(state.vacant_balls), count)
        and reserve(state, address(state.awake), count)
        and reserve(state, address(state.found_balls), count)
        and reserve(state, address(state.crowd), count)
        and reserve(state, address(state.unplaced), count)
    )


def keep_room_for_obstacles(state: State, count: Int64) -> bint:
    """Likewise."""
    return (
        reserve(state, address(state.vacant_obstacles), count)
        and reserve(state, address(state.movers), count)
        and reserve(state, address(state.found), count)
    )


def give_back(any_list: p_void) -> void:
    """Empty the list, and free its memory."""
    items = cast(AnyList, any_list)
    _release(items)
    items.at = NULL
    items.count = items.capacity = 0


def append(state: State, any_list: p_void) -> Index:
    """The index of a new item at the end, not yet filled in, or NONE."""
    items = cast(AnyList, any_list)
    if not reserve(state, items, items.count + 1):
        return NONE
    items.count += 1
    return items.count - 1


def push_index(state: State, any_list: p_void, value: Index) -> void:
    index = append(state, any_list)
    if index != NONE:
        cast(p_int, cast(AnyList, any_list).at)[index] = value


def _release(items: AnyList) -> void:
    if items.at and (not is_shared(items) or atomic_add(_holders(items), -1) == 1):
        free(items.at - items.shift)
