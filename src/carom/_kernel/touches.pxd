from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Ball, Pair, State, Touch
from carom._kernel.vectors cimport Vec

cdef Touch measure(State state, Pair pair) noexcept nogil
cdef double pressing(Ball ball, Touch touch) noexcept nogil
cdef double handover_speed(State state, Pair pair, Touch touch) noexcept nogil
cdef double normal_mass(Ball ball, Ball other) noexcept nogil
cdef double tangent_mass(Ball ball, Ball other) noexcept nogil
cdef double elasticity_of(State state, Pair pair) noexcept nogil
cdef double friction_of(State state, Pair pair) noexcept nogil
cdef void describe_contact(State state, Pair pair, Touch touch) noexcept nogil
cdef bint blocks_from(State state, Pair pair, Touch touch) noexcept nogil

cdef Touch _measure_balls(State state, Ball ball, Ball other) noexcept nogil
cdef Vec _parting(Ball ball, Ball other, Vec velocity) noexcept nogil
cdef Vec _on_spiral(Index slot) noexcept nogil
cdef Touch _measure_piece(State state, Ball ball, Pair pair) noexcept nogil
cdef bint _has_passed(State state, Ball ball, Pair pair, Vec normal) noexcept nogil
cdef Touch _smooth_seam(State state, Ball ball, Vec center, Vec corner, Pair pair, Touch touch) noexcept nogil
