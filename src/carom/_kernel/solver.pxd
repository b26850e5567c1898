from carom._kernel.state cimport Ball, Contact, Obstacle, Spring, State, Touch
from carom._kernel.vectors cimport Vec

cdef void warm_start(State state) noexcept nogil
cdef void hold_contacts(State state) noexcept nogil
cdef void hold_contact(State state, Contact contact) noexcept nogil
cdef void renew_contact(State state, Contact contact) noexcept nogil
cdef void cancel_renewal(State state, Contact contact) noexcept nogil
cdef void unload(Contact contact) noexcept nogil
cdef void relax_contacts(State state) noexcept nogil

cdef double _hold_all_balls(State state) noexcept nogil
cdef bint _has_ended(State state, Contact contact) noexcept nogil
cdef Spring _spring(double substep, double span) noexcept nogil
cdef void _apply_forces(Contact contact, Ball ball, Ball other, double sign) noexcept nogil
cdef double _normal_force(Contact contact, double parting, double borne, Spring spring) noexcept nogil
cdef double _hold_balls(Ball balls, Contact contact, Spring spring) noexcept nogil
cdef double _set_forces(Contact contact, Ball ball, Ball other, double force, double grip) noexcept nogil
cdef double _hold_piece(State state, Contact contact) noexcept nogil
cdef double _span(State state, Obstacle obstacle, Touch touch) noexcept nogil
cdef double _sagitta(double bend, double distance) noexcept nogil
cdef double _most_force(State state, Ball ball, Obstacle obstacle) noexcept nogil
cdef void _hold_rolling(State state, Contact contact, Touch touch, double span) noexcept nogil
cdef void _turn_balls(Ball balls, Contact contact, double now) noexcept nogil
cdef void _turn(Contact contact, Ball ball, Ball other, Vec normal, double now) noexcept nogil
cdef void _relax_balls(Ball balls, Contact contact, double now, double per_substep) noexcept nogil
cdef void _relax_piece(State state, Contact contact) noexcept nogil
cdef void _relax(
    Contact contact, Ball ball, Ball other, Vec motion, double elapsed, double per_substep, double most
) noexcept nogil
