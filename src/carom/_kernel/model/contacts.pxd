# The records of the contact solver.

from carom._kernel.model.basics cimport Index, Int64
from carom._kernel.support.lanes cimport Lanes
from carom._kernel.support.rows cimport Row
from carom._kernel.support.vectors cimport Vec, along

cdef enum:
    COLOURS = 16
    # Contacts lie in bins: one for each colour, and then these.
    UNCOLOURED = 16
    CROWD_SURFACES = 17     # between the crowd's balls and obstacles
    AGAINST_OBSTACLES = 18  # between lone balls and obstacles
    SLEEPING = 19
    BINS = 20
    LANES = 32          # the contacts in a block

# How near a contact is to acting. Only the crowd has contacts that are not touching.
cdef enum:
    APART = 0
    TOUCHING = 1
    BOUNCED = 2             # in the last crowd step

ctypedef Index BinEnds[BINS]

# The same field of the block's other contacts.
cdef struct Others:
    double lanes[LANES - 1]

# A block of contacts is interleaved: all of their gaps, then all of their radii, and so on. A loop over a block
# then takes vector instructions, and yet reads like any other. A `Contact` points into the block's first row,
# and each of its fields is a row further on. So use `contact_at` and `copy_contact`, never `+` or `=`.
cdef struct ContactData:
    Index ball, other     # `ball` is NONE in a vacant lane
    Others _0
    Index pair, bin
    Others _1
    double normal_x       # from `other` toward `ball`
    Others _2
    double normal_y
    Others _3
    double gap
    Others _4
    double radius         # the smaller one
    Others _5
    double mass           # the reduced mass, along the normal
    Others _6
    double tangent_mass
    Others _7
    double friction
    Others _8
    double force          # along the normal
    Others _9
    double tangent_force  # along the tangent
    Others _10
    double since          # when these were solved
    Others _11
    double loose          # 1 if knocked apart: a free pair until the substep ends
    Others _12
    double depenetrating  # 1 if its overlap came from an edit
    Others _13
    double idle           # substeps without load
    Others _14
    double renewal        # when to solve it again, if before the substep ends
    Others _15
    double brake          # rolling resistance, like the next
    Others _16
    double spin_brake
    Others _17
    double touch            # APART, TOUCHING or BOUNCED
    Others _18
    double hit_speed        # of a hit in this crowd step that has yet to be reported, else 0
    Others _19
    double shore            # see crowd/surfaces.py
    Others _20
ctypedef ContactData* Contact

# What the solver needs of a ball, as two rows in one cache line.
cdef struct BodyData:
    Vec velocity
    double rim, radius  # `rim` is its spin times its radius
    Row give            # the change in that row for a unit impulse along x, y and the tangent
ctypedef BodyData* Body

# What the crowd solver keeps about a ball from one step to the next.
cdef struct MemberData:
    Vec velocity            # at the start of the coming step. Its body has that at the end
    double rim
    Vec pull                # the part of the change between the two that is not from contacts, as a rate
    double rim_pull
    Vec origin, heading     # its course: where that was at the tick's start, and its velocity
    double leeway           # how far it may stray from that
    Int64 idle              # ticks since another ball last pressed or hit it
ctypedef MemberData* Member

# What the crowd's law finds for a few contacts at once.
cdef struct Solved:
    Lanes force, tangent_force
    unsigned int bounces, begins  # a bit for each that bounces, and for each that starts to press

# The constants of one crowd step.
cdef struct Stride:
    double span, per_span
    double rate             # the share of an overlap that the spring pushes out in a second
    double firm_rate        # the same for the firm stop
    double slowest_bounce   # in radii a step

ctypedef Stride* Strides

# The constants of the contact spring, for one span.
cdef struct Spring:
    double span, per_span
    double rate         # the share of an overlap that is pushed out in a second
    double firmness     # the share of a rigid contact's force that it keeps

# How a pair lies and moves at present.
cdef struct Manifold:
    Vec normal          # from the other toward the ball
    double gap, curvature
    Vec velocity        # the ball's, as the other sees it
    Vec frame           # add this to the ball's acceleration to see it likewise
    double spin         # the ball's, as an obstacle sees it
    double belt         # an obstacle's `surface_speed`
    double slip         # between the two surfaces, along perp(normal)
    double radius       # the smaller one: the pair's unit of length
    bint seam
ctypedef Manifold* Measured

cdef inline Vec course_at(Member member, double time) noexcept nogil:
    return along(member.origin, member.heading, time)
