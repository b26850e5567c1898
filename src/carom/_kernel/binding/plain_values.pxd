# Reading Python's plainest values without a call to Python. Anything else reads as NaN, which is in no range.

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport NAN

from carom._kernel.support.vectors cimport Vec, vec

cdef extern from "Python.h":
    long PyLong_AsLongAndOverflow(object number, int* overflow)


cdef inline double plain_number(object value):
    """A float, which may be numpy's, or a small int."""
    cdef int overflow = 0
    cdef long whole
    if isinstance(value, float):
        return value
    if type(value) is not int:
        return NAN
    whole = PyLong_AsLongAndOverflow(value, &overflow)
    return NAN if overflow else <double>whole


cdef inline Vec plain_vector(object value):
    """A tuple of two such numbers."""
    if not isinstance(value, tuple) or len(<tuple>value) != 2:
        return vec(NAN, NAN)
    return vec(plain_number((<tuple>value)[0]), plain_number((<tuple>value)[1]))


cdef inline double* doubles_in(object row) except NULL:
    """The memory of an array, which the caller keeps alive. A typed memoryview takes ten times as long."""
    cdef Py_buffer view
    PyObject_GetBuffer(row, &view, PyBUF_WRITABLE)
    cdef double* numbers = <double*>view.buf
    PyBuffer_Release(&view)
    return numbers
