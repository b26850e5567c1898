from carom._kernel.geometry cimport Path, Probe, Sector

cdef double line_crossing(double gap, double rate, double acceleration, Probe probe) noexcept nogil
cdef double circle_crossing(Path path, double radius, Sector sector, Probe probe) noexcept nogil

cdef bint _falls(double top, double bottom, Probe probe) noexcept nogil
cdef int _turning_times(Path path, double horizon, double* turns) noexcept nogil
cdef int _bending_times(Path path, double horizon, double* bends) noexcept nogil
cdef double _outward(Path path, double time) noexcept nogil
cdef double _time_at_radius(Path path, double radius, double start, double end, double sign) noexcept nogil
cdef double _solve(Path path, double radius, double low, double high, bint falling) noexcept nogil
