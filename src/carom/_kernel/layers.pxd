from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Big, State

cdef bint can_meet(State state, Index handle, Index rival_handle) noexcept nogil
cdef void forget_rules(State state, Index handle) noexcept nogil
cdef void add_rule(State state, Index handle, Big code) noexcept nogil

cdef bint _ignores(State state, Index handle, Index rival_handle) noexcept nogil
cdef Index _first_rule(State state, Big thing_id) noexcept nogil
cdef void _shift_rules(State state, Index source, Index target) noexcept nogil
