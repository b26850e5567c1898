from carom._kernel.state cimport Ball, Obstacle, Part, State
from carom._kernel.vectors cimport Vec

cdef bint encloses(State state, Obstacle obstacle, Vec point) noexcept nogil
cdef Obstacle solid_at(State state, Ball ball, Vec point) noexcept nogil
cdef bint is_barrier(State state, Obstacle obstacle, Ball ball) noexcept nogil

cdef bint _in_polygon(Part part, Vec point) noexcept nogil
cdef bint _in_terrain(State state, Obstacle terrain, Vec point) noexcept nogil
cdef bint _in_pixel(Part tile, double pixel, Vec point) noexcept nogil
cdef Vec _nearer_contour(Part tile, Vec point, Vec nearest) noexcept nogil
