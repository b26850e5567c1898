from carom._kernel.geometry cimport Nearest, Path, Piece, PieceData, Probe, Sector
from carom._kernel.vectors cimport Box, Vec

cdef PieceData segment(Vec a, Vec b) noexcept nogil
cdef PieceData arc(Vec center, double radius, double start, double sweep) noexcept nogil
cdef Box piece_box(Piece piece) noexcept nogil
cdef Nearest nearest_on(Piece piece, Vec point) noexcept nogil
cdef double piece_crossing(Piece piece, Path path, Probe probe) noexcept nogil

cdef Nearest _nearest_on_arc(Piece piece, Vec point) noexcept nogil
cdef Nearest _nearest_corner(Vec corner, Vec point) noexcept nogil
cdef Box _extent(Piece piece, Path path, double horizon) noexcept nogil
cdef double _face_crossing(Piece piece, Vec normal, Path path, Probe probe) noexcept nogil
cdef Sector _end_sector(Piece piece, double end, double side) noexcept nogil
cdef double _corner_crossing(Vec corner, Sector sector, Path path, Probe probe) noexcept nogil
cdef double _arc_crossing(Piece piece, Path path, Probe probe) noexcept nogil
