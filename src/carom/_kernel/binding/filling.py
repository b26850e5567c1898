"""Fills a new thing's row from its constructor's arguments, which in Python takes longer than a small step.

It takes only plain numbers that are in range. All else is left to the options in _core/options.py, which
know what else to accept and how to word an error.
"""

import cython
from cython import address, bint, cast, double, p_double

from carom._kernel.binding.plain_values import doubles_in, plain_number, plain_vector
from carom._kernel.model.basics import Index


@cython.final
@cython.cclass
class RowFiller:
    """For one kind of thing."""

    _names: list
    _defaults: list
    _slots: double[:, ::1]

    def __cinit__(self, names: list, defaults: list, slots: double[:, ::1]) -> None:
        """Each option's row of `slots` is its offset, its width, and its least and greatest values."""
        self._names, self._defaults, self._slots = names, defaults, slots

    def fill(self, row: object, arguments: dict) -> list:
        """Returns the names of the arguments that it has left."""
        numbers = doubles_in(row)
        left = []
        for index in range(len(self._names)):
            value = arguments.get(self._names[index], self._defaults[index])
            if value is not self._defaults[index] and not _store(
                numbers + cast(Index, self._slots[index, 0]), value, address(self._slots[index, 1])
            ):
                left.append(self._names[index])
        return left


@cython.cfunc
def _store(place: p_double, value: object, rule: p_double) -> bint:
    width, low, high = rule[0], rule[1], rule[2]
    if width == 1 and low <= plain_number(value) <= high:
        place[0] = plain_number(value)
        return True
    vector = plain_vector(value)
    if width == 2 and low <= vector.x <= high and low <= vector.y <= high:
        place[0], place[1] = vector.x, vector.y
        return True
    return False
