# Making a C function into a method of any class, of the kind that Python calls quickest. All of this is in
# the stable ABI.

from cpython.object cimport PyObject, PyTypeObject

cdef extern from "Python.h":
    const int METH_FASTCALL
    ctypedef PyObject* (*PyCFunction)(PyObject*, PyObject*) noexcept
    ctypedef struct PyMethodDef:
        const char* ml_name
        PyCFunction ml_meth
        int ml_flags
    object PyDescr_NewMethod(PyTypeObject* kind, PyMethodDef* definition)
    int PyObject_GenericSetAttr(object owner, object name, object value) except -1

ctypedef PyObject** Arguments
ctypedef object (*FastMethod)(object, Arguments, Py_ssize_t)


cdef inline object method_of_any_class(PyMethodDef* definition, const char* name, FastMethod function):
    """The definition and the name must outlive the method."""
    definition.ml_name = name
    definition.ml_meth = <PyCFunction><void*>function
    definition.ml_flags = METH_FASTCALL
    return PyDescr_NewMethod(<PyTypeObject*>object, definition)
