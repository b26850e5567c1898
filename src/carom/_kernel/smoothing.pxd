cdef struct Edge:  # one side of a solid pixel that faces air
    double x, y  # its middle
    int dx, dy  # its direction; the air is toward (dy, -dx)
    bint is_pinch  # at its end, two solid pixels touch only by their corners
    bint is_corner  # at its end, the outline has a square corner
    double shift_x, shift_y  # from its middle to the smooth outline
    double tilt  # the sine of its angle to the smooth outline
    double unsettled  # the share of the shift that no fit has given yet
    double leeway  # how far a segment of any length may pass from the shifted point
    double votes, vote_x, vote_y, vote_tilt  # weighted sums over the fits of one width

cdef struct Curve:  # the circle or line where level + gradient . p + bend |p|^2 is 0; positive in the air
    double x, y  # the origin of p
    double level, gradient_x, gradient_y, bend

cdef void smooth(Edge* edges, int last) noexcept nogil

cdef void mark_corners(Edge* edges, int first, int last) noexcept nogil
cdef int side_length(Edge* edge, int step) noexcept nogil
cdef bint is_aligned(Edge* edge, Edge* other) noexcept nogil
cdef int run_length(Edge* edge, int step, int limit) noexcept nogil
cdef void blend_fits(Edge* edges, int last, int reach, int spread) noexcept nogil
cdef void vote_beside_corners(Edge* edges, int last) noexcept nogil
cdef void vote_from_corner(Edge* edges, int last, int start, int step) noexcept nogil
cdef bint has_unsettled(Edge* edges, int first, int last) noexcept nogil
cdef bint spans_corner(Edge* middle, int reach) noexcept nogil
cdef void settle(Edge* edge) noexcept nogil
cdef double taper(int offset, int reach) noexcept nogil
cdef bint fit(Edge* middle, int reach, bint may_bend, Curve* curve) noexcept nogil
cdef double height_above(Curve* curve, double x, double y) noexcept nogil
cdef bint parts_pixels(Curve* curve, Edge* middle, int reach, double slack) noexcept nogil
cdef void vote(Curve* curve, Edge* edge, double weight) noexcept nogil
cdef void straighten_end(Edge* edges, int last, int end) noexcept nogil
cdef void snap_flat(Edge* edge) noexcept nogil
cdef bint is_near_brink(Edge* edge, int step) noexcept nogil
