from carom._kernel.state cimport Ball, State, Touch
from carom._kernel.vectors cimport Vec

cdef Vec roll_at(State state, Ball ball) noexcept nogil
cdef void set_roll(State state, Ball ball, Vec roll, Vec rate) noexcept nogil
cdef Vec rub_balls(
    State state, Ball ball, Ball other, Touch touch, double impulse, double friction
) noexcept nogil
cdef Vec rub_cushion(State state, Ball ball, Touch touch, double impulse, double friction) noexcept nogil

cdef double _fade(State state, Ball ball, double slip) noexcept nogil
cdef Vec _opposing(Vec slip, double mass, double limit) noexcept nogil
cdef void _add_roll(State state, Ball ball, Vec impulse) noexcept nogil
