from carom._kernel.state cimport Ball, Pair, State, Touch

cdef void settle_edits(State state) noexcept nogil

cdef void _settle_pairs(State state, Ball ball) noexcept nogil
cdef void _settle_pair(State state, Pair pair) noexcept nogil
cdef bint _is_in_the_way(State state, Pair pair, Touch touch) noexcept nogil
cdef void _review_contact(State state, Pair pair, Touch touch) noexcept nogil
cdef void _begin_by_overlap(State state, Pair pair, Touch touch) noexcept nogil
