from carom._kernel.state cimport Ball, Obstacle, Pair, Push, State, Touch
from carom._kernel.vectors cimport Vec

cdef void check_squeeze(State state, Pair pair, Touch touch) noexcept nogil
cdef void squeeze(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef bint is_pushing(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef void review_squeezes(State state) noexcept nogil
cdef void end_squeeze(State state, Ball ball) noexcept nogil

cdef bint _is_blocked(State state, Ball ball, Vec direction, double room, Push push, int depth) noexcept nogil
cdef bint _blocks(
    State state, Ball ball, Pair pair, Vec direction, double room, Push push, int depth
) noexcept nogil
cdef void _review_ball(State state, Ball ball) noexcept nogil
cdef bint _has_gone_by(State state, Ball ball, Pair pair, Touch touch) noexcept nogil
