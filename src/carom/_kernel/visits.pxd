from carom._kernel.state cimport Ball, Obstacle, State

cdef bint is_visiting(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef void begin_visit(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef void end_visit(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef void end_all_visits(State state, Ball ball) noexcept nogil

cdef int* _link_to(State state, Ball ball, Obstacle obstacle) noexcept nogil
