"""Annexes: lists with a record for each ball, which are not filled until some ball needs one.

They hold nearly half of a ball's data, and balls in plain flight need none of it. An annex ends with a blank
record. While it is shut that is its only one, and stands for every ball's. So whatever writes anything but a
blank's own values must first open the annex. Its room is always reserved, so that cannot fail.
"""

from cython import address, bint, cast, declare, p_char, p_void, size_t, void
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.model.balls import Restraints, Ties
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.lists import AnyList
from carom._kernel.model.state import ANNEXES, State, annex_at
from carom._kernel.model.tolerances import NEVER
from carom._kernel.model.workspaces import AnyRecord


def open_annex(state: State, any_list: p_void) -> void:
    annex = cast(AnyList, any_list)
    while annex.count <= state.balls.count:
        memcpy(record_in(annex, annex.count), record_in(annex, annex.count - 1), annex.size)
        annex.count += 1


def is_open(any_list: p_void) -> bint:
    return cast(AnyList, any_list).count > 1


def record_in(annex: AnyList, index: Index) -> p_char:
    return annex.at + cast(size_t, index) * annex.size


def clear_annexes(state: State, slot: Index) -> void:
    """For a ball that is being added."""
    for number in range(ANNEXES):
        annex = annex_at(state, number)
        if is_open(annex):
            open_annex(state, annex)
            write_blank(state, annex, record_in(annex, slot))
        elif annex.count == 0:
            write_blank(state, annex, annex.at)
            annex.count = 1


def write_blank(state: State, annex: p_void, record: p_void) -> void:
    memset(record, 0, cast(AnyList, annex).size)
    if annex == address(state.restraints):
        cast(Restraints, record).driven_tick = -NEVER // 2
        cast(Restraints, record).anchor.x = INFINITY
    if annex == address(state.ties):
        cast(Ties, record).first_link = NONE
        cast(Ties, record).relink = INFINITY


def swap_annexes(state: State, slot: Index, other_slot: Index) -> void:
    for number in range(ANNEXES):
        annex = annex_at(state, number)
        if is_open(annex):
            spare = declare(AnyRecord)
            memcpy(address(spare), record_in(annex, slot), annex.size)
            memcpy(record_in(annex, slot), record_in(annex, other_slot), annex.size)
            memcpy(record_in(annex, other_slot), address(spare), annex.size)
