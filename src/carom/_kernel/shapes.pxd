from carom._kernel.geometry cimport Piece
from carom._kernel.state cimport Part

cdef void point_at_shape(Part part, char* shape, size_t size) noexcept nogil

cdef size_t _shape_size(int count) noexcept nogil
cdef bint _add_tree(Piece pieces, int count) noexcept nogil
