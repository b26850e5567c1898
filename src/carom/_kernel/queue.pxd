from carom._kernel.geometry cimport Index
from carom._kernel.state cimport Ball, Big, Due, Expected, Forecast, Pair, State

cdef void schedule(State state, double time, Due due, Ball ball, Pair pair) noexcept nogil
cdef void forget_forecasts(State state) noexcept nogil
cdef bint is_current(State state, Forecast event) noexcept nogil
cdef Forecast pop_forecast(State state) noexcept nogil

cdef void _push(State state, Forecast event) noexcept nogil
cdef void _rise(State state, Index hole, Forecast event) noexcept nogil
cdef bint _precedes(State state, Expected event, Expected rival) noexcept nogil
cdef bint _wins_tie(State state, Expected event, Expected rival) noexcept nogil
cdef Big _id_of(State state, Expected event, bint lower) noexcept nogil
cdef bint _make_room(State state) noexcept nogil
