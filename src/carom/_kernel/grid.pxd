from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Ball, Big, State
from carom._kernel.vectors cimport Vec

cdef void fill_grid(State state) noexcept nogil
cdef Index row_step(State state) noexcept nogil
cdef void enter_grid(State state, Ball ball) noexcept nogil
cdef void leave_grid(State state, Ball ball) noexcept nogil
cdef unsigned int new_mark(State state) noexcept nogil
cdef bint leashes_meet(Ball ball, Ball other) noexcept nogil
cdef void find_leashes(State state, Ball ball, int first_level) noexcept nogil

cdef void _choose_levels(State state) noexcept nogil
cdef Big _coordinate(double value, double cell_size) noexcept nogil
cdef Index _cell_of(State state, Big column, Big row, int level) noexcept nogil
cdef Index _link(State state, Index slot, Vec home, int level) noexcept nogil
cdef void _search_level(State state, Ball ball, int level) noexcept nogil
cdef void _consider(State state, Ball ball, Index slot, int level) noexcept nogil
