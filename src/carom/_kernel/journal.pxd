from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Ball, Happening, State
from carom._kernel.vectors cimport Vec

cdef Index report(State state, Happening happening, Index thing, Index other) noexcept nogil
cdef void report_hit(
    State state, Ball ball, Index other, Vec normal, double speed, double impulse
) noexcept nogil
