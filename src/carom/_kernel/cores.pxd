from carom._kernel.state cimport Ball, Pair, State, Touch
from carom._kernel.vectors cimport Vec

cdef void stop_at_core(State state, Pair pair) noexcept nogil

cdef void _stop_balls(Ball ball, Ball other, Vec normal) noexcept nogil
cdef Vec _shared(Ball ball, Ball other, double own, double others) noexcept nogil
cdef void _stop_at_piece(State state, Ball ball, Pair pair, Touch touch) noexcept nogil
cdef void _count_stop(Ball ball) noexcept nogil
