from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Ball, Big, Happening, Obstacle, State

cdef void remove_ball(State state, Ball ball) noexcept nogil
cdef void drop_pairs(State state, Ball ball) noexcept nogil
cdef void remove_obstacle(State state, Obstacle obstacle) noexcept nogil
cdef void release_obstacle(State state, Obstacle obstacle) noexcept nogil
cdef bint drop_contacts(State state, Ball ball, Big obstacle_id) noexcept nogil
cdef void break_if_due(State state, Index handle, Index by) noexcept nogil
cdef void retire_ball(State state, Ball ball, Happening reason, Index by) noexcept nogil

cdef void _lose_support(State state, Ball ball) noexcept nogil
