from carom._kernel.geometry cimport Path, Piece, Probe
from carom._kernel.state cimport Ball, Obstacle, State

cdef double sweep(State state, Ball ball, Obstacle obstacle, Piece piece, Probe probe) noexcept nogil

cdef double _sweep_turning(State state, Ball ball, Obstacle obstacle, Piece piece, Probe probe) noexcept nogil
cdef double _most_jerk(Obstacle obstacle, Path path, double now, double horizon) noexcept nogil
