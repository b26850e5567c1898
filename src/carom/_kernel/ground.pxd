from carom._kernel.state cimport Ball, Ending, State
from carom._kernel.vectors cimport Vec

cdef void brake_free(State state, Ball ball, double deceleration, double duration) noexcept nogil
cdef void end_phase(State state, Ball ball) noexcept nogil
cdef void brake_on_ground(State state, Ball ball, double deceleration) noexcept nogil

cdef void _expect_end(State state, Ball ball, Ending ending, double duration) noexcept nogil
cdef void _slow_down(State state, Ball ball, double deceleration, double duration) noexcept nogil
cdef void _brake_on_cloth(State state, Ball ball, double deceleration, double duration) noexcept nogil
cdef Vec _sliding_friction(State state, Ball ball, Vec slip, double leverage, double duration) noexcept nogil
cdef Vec _against(Vec needed, double limit) noexcept nogil
