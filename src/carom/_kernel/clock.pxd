from carom._kernel.state cimport Ball, Moment, State

cdef double edge_time(State state, double edge) noexcept nogil
cdef double next_edge(State state) noexcept nogil
cdef Moment present(State state) noexcept nogil
cdef Moment later(State state, Moment moment, double duration) noexcept nogil
cdef double time_of(State state, Moment moment) noexcept nogil
cdef double world_time(State state) noexcept nogil
cdef void split_tick(State state) noexcept nogil
cdef double age_of(State state, Ball ball) noexcept nogil
