"""Copies Python objects slot by slot. Copying a large level is mostly this."""

from array import array

import cython

from carom._kernel.binding.slots import blank_instance, copy_slot, offset_of_slot


@cython.final
@cython.cclass
class SlotCopier:
    """For one class."""

    _kind: type
    _offsets: cython.longlong[::1]

    def __cinit__(self, kind: type, slots: tuple) -> None:
        self._kind = kind
        self._offsets = array(
            "q", [offset_of_slot(slot.__objclass__, slot.__name__.encode()) for slot in slots]
        )

    def copy(self, original: object) -> object:
        """With the same slots and attributes. Neither `__new__` nor `__init__` is called."""
        if type(original) is not self._kind:
            raise TypeError(f"this copies only a {self._kind.__name__}")
        copied = blank_instance(self._kind)
        for index in range(self._offsets.shape[0]):
            copy_slot(copied, original, self._offsets[index])
        attributes = original.__dict__
        if attributes:
            copied.__dict__.update(attributes)
        return copied
