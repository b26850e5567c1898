"""The audit of the annexes. The crowd's records are left to crowd.py."""

from cython import address, bint, declare
from cython.cimports.libc.math import isnan
from cython.cimports.libc.string import memcmp

from carom._kernel.model.annexes import is_open, record_in, write_blank
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.lists import AnyList
from carom._kernel.model.state import (
    ANNEXES,
    State,
    annex_at,
    ball_at,
    fit_of,
    present_tick,
    restraints_of,
    ties_of,
)
from carom._kernel.model.tolerances import NEVER, SANE
from carom._kernel.model.workspaces import AnyRecord
from carom._kernel.serialize.audit.ranges import are_sane, is_index_or_none


def are_annexes_sound(state: State) -> bint:
    for number in range(ANNEXES):
        annex = annex_at(state, number)
        if annex.count != (state.balls.count + 1 if is_open(annex) else min(state.balls.count, 1)):
            return False
        if annex.count and not _ends_blank(state, annex):
            return False
    for slot in range(state.balls.count):
        if not _are_records_sound(state, ball_at(state, slot)):
            return False
    return is_open(address(state.restraints)) or not (state.contact_count or state.link_count)


def _ends_blank(state: State, annex: AnyList) -> bint:
    """This also finds a write to an annex that had not been opened."""
    blank = declare(AnyRecord)
    write_blank(state, annex, address(blank))
    return memcmp(record_in(annex, annex.count - 1), address(blank), annex.size) == 0


def _are_records_sound(state: State, ball: Ball) -> bint:
    fit = fit_of(state, ball)
    restraints = restraints_of(state, ball)
    ties = ties_of(state, ball)
    is_braced: bint = ball.braced and ball.status != GONE
    return (
        are_sane(fit, address(fit.has_bias), -SANE)
        and (not is_braced or is_index_or_none(restraints.brace, state.obstacle_count))
        and -NEVER < restraints.driven_tick <= present_tick(state)
        and are_sane(address(restraints.entry), address(restraints.anchor), -SANE)
        and not isnan(ties.relink)
        and are_sane(address(ties.tug), address(ties.held_until), -SANE)
    )
