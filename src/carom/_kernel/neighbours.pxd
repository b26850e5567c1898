from carom._kernel.geometry cimport Index, Path
from carom._kernel.state cimport Ball, State

cdef void refresh_neighbours(State state) noexcept nogil
cdef bint keeps_to_leash(Ball ball, Path path, double duration) noexcept nogil
cdef double escape_time(Ball ball, Path path, double horizon) noexcept nogil
cdef void renew_leash(State state, Ball ball) noexcept nogil

cdef bint _many_will_stray(State state) noexcept nogil
cdef void _tie_leash(State state, Ball ball, double duration) noexcept nogil
cdef void _renew_all(State state) noexcept nogil
cdef void _tie_all_leashes(State state) noexcept nogil
cdef double _struck_share(State state) noexcept nogil
cdef double _mean_travel(State state) noexcept nogil
cdef void _pair_within_levels(State state) noexcept nogil
cdef int _gather(State state, Index index, Index first, Index end_cell, int count) noexcept nogil
cdef void _pair_across_levels(State state) noexcept nogil
cdef void _pair_all_with_pieces(State state) noexcept nogil
cdef void _pair_balls(State state, Index slot, Index other) noexcept nogil
cdef void _pair_with_balls(State state, Ball ball, int first_level) noexcept nogil
cdef void _pair_with_pieces(State state, Ball ball, bint has_some) noexcept nogil
cdef void _attach_contacts(State state) noexcept nogil
cdef int _count_pairs(State state, Ball ball) noexcept nogil
