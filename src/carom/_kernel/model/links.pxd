# The records of links: rods, ropes and springs. links/__init__.py says how they are solved.

from carom._kernel.model.basics cimport Flag, Identity, Index
from carom._kernel.support.vectors cimport Vec

# links.py has the same order.
cdef enum Form:
    ROD
    ROPE
    SPRING

# What users set and read, as one row of doubles.
cdef struct LinkSpec:
    double form
    double length       # negative until it has been measured
    double elasticity, stiffness, damping, breaks_above
    Vec anchor          # its second end, if that is no ball: in the world, or on an obstacle as built
    double tension
    double strain       # more tension, which comes of a length that cannot be mended
    double taut         # of a rope: it is held at its length, and does not fly free

ctypedef LinkSpec* LinkValues

cdef struct LinkData:
    Identity identity
    Index ball          # a handle, or NONE if its place is vacant
    Index other         # the handle of a ball or an obstacle, or NONE for a fixed point
    Index next_of_ball, next_of_other
    double paid_out     # of a taut rope: the slack that it has been given, and has yet to take up
    LinkSpec spec

ctypedef LinkData* Link


cdef inline Form form_of(Link link) noexcept nogil:
    return <Form><int>link.spec.form


# The rest are temporary, and no part of a world.

# A matrix of two rows.
cdef struct Block:
    Vec x, y

# A ball of the web that is being solved.
cdef struct KnotData:
    Index slot
    double mass
    Vec motion          # what it would do with no links: its velocity, or its move over the span
    Vec change          # what they add to that
    Vec step            # of the solver: first the force that is unbalanced, and then the move that it makes
    Index first_bond    # of those that join it to earlier knots
    Block pivot         # the rest is for the factors
    Block row
    Index parent, visited, pending
    Index first_entry, entries

ctypedef KnotData* Knot

# One direction in which a link, or a contact, restrains the web.
# Its pull is `base` + `stiffness` times its stretch, and has the unit of a mass times a knot's motion.
cdef struct BondData:
    Index link          # NONE for a contact
    Index pair          # a contact's
    Index knot, other   # `other` is NONE for a fixed end
    Index next          # of the later of its two knots
    Vec arm             # from its other end to its first. It is zero if its direction is fixed
    Vec direction       # in which its first end stretches it
    Vec frame           # add this to its knots' motion to get that of its first end, as the other sees it
    double gap          # by how much it can stretch before it is at its length
    double size         # a length by which to judge what is small
    double base, stiffness, pull
    double sway         # its stiffness across that direction, which comes of its pull
    double speed        # of a rope that is going taut with a jerk, else 0
    Flag form           # its link's, but ROD for a pin or for a spring that is too stiff to swing
    Flag one_sided      # it can only pull
    Flag acts

ctypedef BondData* Bond

# One block below the diagonal of the factors.
cdef struct FactorData:
    Index row
    Block block

ctypedef FactorData* Factor
