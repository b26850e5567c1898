from carom._kernel.state cimport Obstacle, State
from carom._kernel.vectors cimport Vec

cdef void set_pose(State state, Obstacle obstacle, Vec position, double angle) noexcept nogil
cdef void start_roving(State state, Obstacle obstacle) noexcept nogil
cdef void set_motion(State state, Obstacle obstacle, Vec velocity, double spin) noexcept nogil
cdef void stop_obstacle(State state, Obstacle obstacle) noexcept nogil
cdef double first_arrival(State state) noexcept nogil
cdef void advance_movers(State state) noexcept nogil
cdef void disturb_riders(State state, Obstacle obstacle) noexcept nogil
