"""The tests of one index or number that the rest of the audit is made of."""

from cython import NULL, bint, cast, double, p_double, p_int, p_void, sizeof
from cython.cimports.libc.math import fabs
from cython.cimports.libc.string import memset

from carom._kernel.model.basics import NONE, Index, Int64, Moment, Thing
from carom._kernel.model.memory import reserve_scratch
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import NEVER, SANE


def is_index(index: Int64, count: Int64) -> bint:
    return 0 <= index < count


def is_index_or_none(index: Index, count: Index) -> bint:
    return NONE <= index < count


def are_sane(first: p_void, end: p_void, least: double) -> bint:
    """Of the doubles from one field of a struct up to another."""
    for index in range(cast(p_double, end) - cast(p_double, first)):
        if not least <= cast(p_double, first)[index] <= SANE:
            return False
    return True


def is_moment_sane(moment: Moment) -> bint:
    return -NEVER < moment.tick <= NEVER and fabs(moment.offset) <= SANE


def is_identity_sound(state: State, thing: Thing) -> bint:
    return is_index(thing.id, NEVER) and not thing.watched and (state.rules.count > 0 or not thing.ignoring)


def blank_notes(state: State, count: Int64) -> p_int:
    """That many scratch indices, all NONE. NULL if there is no memory."""
    if not reserve_scratch(state, count, sizeof(Index)):
        return NULL
    memset(state.scratch.at, NONE, count * sizeof(Index))
    return cast(p_int, state.scratch.at)


def is_first_sight(notes: p_int, index: Int64, viewer: Index) -> bint:
    """Note that the item has been seen from there. False if it had been already."""
    is_new: bint = notes[index] != viewer
    notes[index] = viewer
    return is_new
