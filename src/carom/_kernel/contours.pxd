from carom._kernel.smoothing cimport Edge

cdef struct Side:  # a solid pixel of the window, and the direction of travel along one of its sides
    int column, row
    int dx, dy

cdef struct Point:
    double x, y
    double leeway  # how far a segment of any length may pass from it
    double pixel_x, pixel_y  # where it was before smoothing
    bint is_kept  # it must be the end of a segment

cdef struct Tracer:
    const unsigned char* pixels  # the window: the tile and its margin
    int width  # of the window
    double left, top  # the window's place in the mask
    unsigned char* visited  # for each pixel, a bit for each side
    Edge* edges  # the path being traced
    Point* points  # the same, smoothed
    double* segments  # the result
    int segment_count

cdef void trace_tile(Tracer* tracer) noexcept nogil
cdef bint row_meets_air(Tracer* tracer, int row) noexcept nogil
cdef unsigned char meets_air(Tracer* tracer, Py_ssize_t column, Py_ssize_t row) noexcept nogil
cdef void trace_pixel(Tracer* tracer, int column, int row) noexcept nogil
cdef void trace_path(Tracer* tracer, Side side) noexcept nogil
cdef bint is_solid(Tracer* tracer, int column, int row) noexcept nogil
cdef bint is_in_tile(Tracer* tracer, Side side) noexcept nogil
cdef bint is_same(Side side, Side other) noexcept nogil
cdef int side_bit(Side side) noexcept nogil
cdef Side neighbour(Tracer* tracer, Side side, int step) noexcept nogil
cdef Side path_start(Tracer* tracer, Side side) noexcept nogil
cdef void record(Tracer* tracer, Side side, Edge* edge) noexcept nogil
cdef void record_beyond(Tracer* tracer, Side side, Edge* edge, int step) noexcept nogil
cdef int list_points(Edge* edges, int last, Point* points) noexcept nogil
cdef bint has_room_for_corner(Edge* edge) noexcept nogil
cdef Point corner_after(Edge* edge) noexcept nogil
cdef void keep_flat_ends(Point* points, int count) noexcept nogil
cdef void add_polyline(Tracer* tracer, Point* points, int count) noexcept nogil
cdef void add_simplified(Tracer* tracer, Point* start, Point* end) noexcept nogil
cdef Point* split_point(Point* start, Point* end) noexcept nogil
cdef void add_segment(Tracer* tracer, Point* start, Point* end) noexcept nogil
