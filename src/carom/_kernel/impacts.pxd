from carom._kernel.state cimport Ball, Pair, State, Touch
from carom._kernel.vectors cimport Vec

cdef void resolve_impact(State state, Pair pair) noexcept nogil
cdef void join_event(State state, Ball ball) noexcept nogil
cdef bint is_on_surface(State state, Pair pair, Touch touch) noexcept nogil
cdef void report_touch(State state, Pair pair, Vec normal, double speed, double impulse) noexcept nogil

cdef void _charge(State state, Pair pair, Touch touch, double speed, double elasticity) noexcept nogil
cdef bint _continues_contact(State state, Pair pair, Touch touch, double speed) noexcept nogil
cdef double _bounce(State state, Pair pair, Touch touch, double impulse) noexcept nogil
cdef void _after_impulse(State state, Pair pair, double impulse) noexcept nogil
cdef bint _is_lasting(State state, Pair pair, Touch touch, double speed, double rebound) noexcept nogil
cdef bint _cannot_press(State state, Pair pair) noexcept nogil
