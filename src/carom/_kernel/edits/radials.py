"""Adding, changing and removing radial fields between steps."""

import cython
from cython import address, cast, double, p_double, sizeof, void
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.broadphase.layers import retire_rules
from carom._kernel.edits.balls import differs, refit_all
from carom._kernel.forces.refits import note_fits
from carom._kernel.model.basics import RADIAL, Index, Int64, handle_for
from carom._kernel.model.obstacles import Radial, RadialData, RadialValues
from carom._kernel.model.state import State
from carom._kernel.step import interrupt


def add_radial(state: State, spec: RadialValues, thing_id: Int64, layer: Int64) -> Radial:
    """In the first vacant place. There is room for one more."""
    interrupt(state)
    note_fits(state)
    number: Index = 0
    while number < state.radials.count and state.radials.at[number].present:
        number += 1
    state.radials.count = max(state.radials.count, number + 1)
    state.radial_count += 1
    field = state.radials.at + number
    memset(field, 0, sizeof(RadialData))
    field.identity.handle = handle_for(RADIAL, number)
    field.identity.id = thing_id
    field.identity.layer = layer
    field.identity.is_field = field.present = True
    field.spec = spec[0]
    refit_all(state)
    return field


def write_radial(state: State, field: Radial, offset: Index, values: p_double, count: cython.int) -> void:
    """Set some of the numbers of its spec. Writing what is there already does nothing."""
    numbers = cast(p_double, address(field.spec)) + offset
    if differs(numbers, values, count):
        interrupt(state)
        note_fits(state)
        memcpy(numbers, values, count * sizeof(double))
        refit_all(state)


def remove_radial(state: State, field: Radial) -> void:
    note_fits(state)
    field.present = False
    state.radial_count -= 1
    retire_rules(state, address(field.identity))
    refit_all(state)
