"""The `__setattr__` of things and worlds, which reports unfamiliar names. See _core/misspellings.py.

One written in Python would take several times as long. An extension type's own would be a little quicker, but
Python would then refuse `object.__setattr__`, which users' subclasses call.
"""

import cython
from cython import address, cast

from carom._kernel.binding.methods import Arguments, PyMethodDef, PyObject_GenericSetAttr, method_of_any_class

_setattr_definition = cython.declare(PyMethodDef)
_familiar_names = cython.declare(set)
_report_name = cython.declare(object)


def watching_setattr(familiar: set, report: object) -> object:
    """It calls `report(owner, name)` before it sets a name that is not in the set. There is only one."""
    global _familiar_names, _report_name
    _familiar_names, _report_name = familiar, report
    return method_of_any_class(address(_setattr_definition), b"__setattr__", _set_and_report)


@cython.cfunc
def _set_and_report(owner: object, arguments: Arguments, count: cython.Py_ssize_t) -> object:
    if count != 2:
        raise TypeError(f"__setattr__ takes a name and a value, got {count} arguments")
    name = cast(object, arguments[0])
    if name not in _familiar_names:
        _report_name(owner, name)
    PyObject_GenericSetAttr(owner, name, cast(object, arguments[1]))
    return None
