# Making an object and filling its `__slots__` without running its Python. All of this is in the stable ABI.

from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.string cimport strcmp

cdef extern from "Python.h":
    const int Py_tp_members
    void* PyType_GetSlot(PyTypeObject* kind, int which)
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)

cdef extern from "structmember.h":
    const int T_OBJECT_EX
    ctypedef struct PyMemberDef:
        const char* name
        int type
        Py_ssize_t offset

cdef inline Py_ssize_t offset_of_slot(type kind, bytes name) except -1:
    """Where an instance keeps one of the class's own slots, in bytes from its start."""
    cdef PyMemberDef* member = <PyMemberDef*>PyType_GetSlot(<PyTypeObject*>kind, Py_tp_members)
    while member and member.name:
        if member.type == T_OBJECT_EX and strcmp(member.name, name) == 0:
            return member.offset
        member += 1
    raise TypeError(f"{kind.__name__} has no slot called {name.decode()}")

cdef inline object blank_instance(type kind):
    """Its slots are empty, and neither `__new__` nor `__init__` has run."""
    return PyType_GenericAlloc(<PyTypeObject*>kind, 0)

cdef inline void fill_slot(object instance, Py_ssize_t offset, object value) noexcept:
    """The offset must be one from the instance's class."""
    cdef PyObject** slot = <PyObject**>(<char*><PyObject*>instance + offset)
    cdef PyObject* old = slot[0]
    Py_INCREF(value)
    slot[0] = <PyObject*>value
    Py_XDECREF(old)


cdef inline void copy_slot(object instance, object original, Py_ssize_t offset) noexcept:
    """An empty slot stays empty."""
    cdef PyObject* value = (<PyObject**>(<char*><PyObject*>original + offset))[0]
    if value:
        fill_slot(instance, offset, <object>value)
