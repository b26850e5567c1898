# The law of one contact in a crowd, for one crowd step of length h.
#
# A force f changes the pair's speed of parting by f h / m, where m is their reduced mass. So the force that
# would just stop them is the last step's, less m/h times the speed at which they would part under it.
# docs/architecture.md derives the rest.
#
# It is written for `Lanes`, and so solves the contact that it is given and the next few in its block.

from carom._kernel.model.contacts cimport BOUNCED, TOUCHING, Contact, Solved, Strides
from carom._kernel.model.state cimport normal_of
from carom._kernel.model.tolerances cimport BLOW, FIRMNESS, FIRM_DEPTH, SPRING_BACK, SPRINGING, STIFFEST
from carom._kernel.support.lanes cimport (
    Lanes, all_lanes, bits_below, greater, if_below, lanes_at, lesser, put_lanes
)
from carom._kernel.support.vectors cimport Vec, rotate, vec

cdef inline Lanes allowed_speed(Lanes gap, double per_span, double rate) noexcept nogil:
    """How fast a pair may close: across a gap within the step, or out of an overlap at `rate`."""
    return greater(gap * per_span, gap * rate)

cdef inline Lanes crowd_force(Contact contact, Lanes gap, Lanes parting, Strides stride) noexcept nogil:
    """A soft spring, which damps a pile, and behind it a firm stop for heavy loads. Neither can pull."""
    cdef Lanes zero = all_lanes(0)
    cdef Lanes per_speed = lanes_at(&contact.mass) * stride.per_span
    cdef Lanes still = lanes_at(&contact.force) - per_speed * parting
    cdef Lanes soft = (still - per_speed * allowed_speed(gap, stride.per_span, stride.rate)) * FIRMNESS
    cdef Lanes give = gap + lanes_at(&contact.radius) * FIRM_DEPTH
    # Overlap from an edit is left to a drift, so there is no spring, and the stop is wherever the pair is.
    cdef Lanes drifting = lanes_at(&contact.depenetrating)
    give = if_below(zero, drifting, greater(gap, zero), give)
    soft = if_below(zero, drifting, zero, greater(soft, zero))
    cdef Lanes firm = still - per_speed * allowed_speed(give, stride.per_span, stride.firm_rate)
    # The force builds up from step to step. With no limit it could hold, and give back, more than it took.
    cdef Lanes depth = lanes_at(&contact.radius) * FIRM_DEPTH - gap
    cdef Lanes stiffest = (still + per_speed * depth * (STIFFEST * stride.per_span)) * FIRMNESS
    # It loses some as the pair springs apart, or a struck pile would rebound as one elastic body.
    cdef Lanes springing = lanes_at(&contact.radius) * (SPRINGING * stride.per_span)
    cdef Lanes kept = if_below(springing, parting, all_lanes(SPRING_BACK), all_lanes(1))
    return greater(lesser(firm, stiffest) * kept, soft)

cdef inline Solved solve_contacts(
    Contact contact, int count, Lanes gap, Lanes parting, Lanes slip, double most, Strides stride
) noexcept nogil:
    """Set the forces of `count` contacts, from their speeds of parting and of slipping at the step's end."""
    cdef Solved solved
    cdef Lanes zero = all_lanes(0)
    cdef Lanes old = lanes_at(&contact.force)
    cdef Lanes touch = lanes_at(&contact.touch)
    cdef Lanes radius = lanes_at(&contact.radius)
    cdef Lanes mass = lanes_at(&contact.mass)
    cdef Lanes closing = parting * -stride.span

    # A blow is a fast approach that dwarfs the load. It gets no force, but a bounce in the step whose start is
    # nearest to it. A pair that has just bounced and still approaches is being pressed.
    cdef Lanes least = greater(mass * radius * stride.slowest_bounce, old * (BLOW * stride.span * stride.span))
    cdef Lanes blow = if_below(touch, all_lanes(BOUNCED), mass * closing, zero)
    cdef Lanes force = lesser(crowd_force(contact, gap, parting, stride), all_lanes(most))
    solved.force = if_below(least, blow, old, force)

    cdef Lanes limit = lanes_at(&contact.friction) * solved.force
    cdef Lanes grip = lanes_at(&contact.tangent_mass) * slip * stride.per_span
    cdef Lanes sticking = lanes_at(&contact.tangent_force) - grip
    solved.tangent_force = lesser(greater(sticking, -limit), limit)

    solved.bounces = bits_below(least, blow) & bits_below(gap + gap, closing)
    solved.begins = bits_below(zero, solved.force) & bits_below(touch, all_lanes(TOUCHING))
    put_lanes(&contact.gap, gap, count)
    put_lanes(&contact.force, solved.force, count)
    put_lanes(&contact.tangent_force, solved.tangent_force, count)
    put_lanes(&contact.touch, lesser(touch, all_lanes(TOUCHING)), count)
    return solved

cdef inline Vec force_of(Contact contact) noexcept nogil:
    """On its first ball, in the world's axes."""
    return rotate(vec(contact.force, contact.tangent_force), normal_of(contact))


cdef inline Vec surface_force(Contact contact) noexcept nogil:
    """The same for a contact with an obstacle, which may also brake the ball."""
    return rotate(vec(contact.force, contact.tangent_force + contact.brake), normal_of(contact))
