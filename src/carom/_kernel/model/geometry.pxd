# The plain records of geometry: what obstacles are made of, and what is measured against them.

from libc.math cimport INFINITY

from carom._kernel.model.basics cimport NONE, Index
from carom._kernel.support.vectors cimport Box, Vec, dot, length, overlap, scale, sub, unit, vec

# A parabola: where something is at time 0, and how it goes on.
cdef struct Path:
    Vec position, velocity, acceleration

# The directions within some angle of `axis`. A cosine below -1 takes in all of them.
cdef struct Sector:
    Vec axis
    double cosine

# A segment, an arc, a point or a run (see geometry/runs.py), in its obstacle's coordinates as built.
cdef struct PieceData:
    Vec a, b            # the ends
    Vec axis            # from a toward b; for an arc, from the centre toward its middle
    Vec center          # an arc's
    double length       # a segment's, else 0
    double radius       # an arc's, else 0
    double cosine       # of half an arc's angle
    double bulge        # how far a run strays from the segment between its ends, which the above describe
    short members       # a run's segments, else 0
    short hollow        # of an arc in a solid's outline: 1 if the solid lies outside its circle
    int offset          # in bytes, from a run to the first of them
ctypedef PieceData* Piece

# The point of a piece that is nearest to some other point.
cdef struct Nearest:
    Vec point
    Vec normal          # from the piece toward that other point
    double distance
    double curvature    # curvature of a path that keeps this distance: positive round the outside
    bint corner         # it is one of the ends
    bint behind         # that other point is on the side of a face where a solid would be

# What to look for along a path: the first time it comes within `reach` of something.
cdef struct Probe:
    double reach
    double depth        # a path that starts less deep than this, and goes deeper, crosses at once
    double graze        # a dip shallower than this does not count
    double sunk         # but any counts that ends deeper than this, or many would add up to a way through
    double horizon      # the last time that counts
    double sign         # 1 to look for the way in, -1 for the way out
    double side         # 1 for a piece's right or outward side alone, -1 for the other, 0 for both
    Vec way             # of an arc or a point: only what faces this way counts, unless it is zero
    float bare_a, bare_b  # with one side: the sine of the angle from it that counts round each end

# A tree of boxes, in depth-first order.
cdef struct NodeData:
    Box box
    Index item          # NONE for a branch
    Index skip          # the next node that is not below this one
ctypedef NodeData* Node

cdef enum:
    FORK = 16           # the most children that a branch has

# A node of a tree that can be edited: see geometry/rtrees.py.
cdef struct BranchData:
    double low_x[FORK]  # the children's boxes lie in columns, to be tested several at a time
    double low_y[FORK]
    double high_x[FORK]
    double high_y[FORK]
    Index children[FORK]  # a branch, or ~item
    int count, height
    Index vacant        # at the root, the first vacant branch; in a vacant one, the next

ctypedef BranchData* Branch
ctypedef double PerChild[FORK]

cdef inline Index next_leaf(Node nodes, Index node, Index count, Box box) noexcept nogil:
    """The first leaf from `node` on that overlaps the box, or `count`."""
    while node < count:
        if not overlap(nodes[node].box, box):
            node = nodes[node].skip
        elif nodes[node].item == NONE:
            node += 1
        else:
            break
    return node

cdef inline Sector sector_of(Vec axis, double cosine) noexcept nogil:
    cdef Sector sector
    sector.axis = axis
    sector.cosine = cosine
    return sector

cdef inline Sector all_round() noexcept nogil:
    return sector_of(vec(1, 0), -2)

cdef inline bint in_sector(Sector sector, Vec offset, double slack) noexcept nogil:
    return sector.cosine < -1 or dot(offset, sector.axis) >= (sector.cosine - slack) * length(offset)

cdef inline Probe probe_for(double reach, double graze, double horizon) noexcept nogil:
    """Looks for the way in, from any side, for as long as the centre has not crossed."""
    cdef Probe probe
    probe.reach = reach
    probe.depth = max(reach, 4 * graze)
    probe.graze = graze
    probe.sunk = INFINITY
    probe.horizon = horizon
    probe.sign = 1
    probe.side = 0
    probe.way = vec(0, 0)
    probe.bare_a = probe.bare_b = 1
    return probe

cdef inline Box child_box(Branch branch, int place) noexcept nogil:
    cdef Box box
    box.low = vec(branch.low_x[place], branch.low_y[place])
    box.high = vec(branch.high_x[place], branch.high_y[place])
    return box

cdef inline void set_child(Branch branch, int place, Index child, Box box) noexcept nogil:
    branch.children[place] = child
    branch.low_x[place], branch.low_y[place] = box.low.x, box.low.y
    branch.high_x[place], branch.high_y[place] = box.high.x, box.high.y

cdef inline Piece members_of(Piece run) noexcept nogil:
    """Of any other piece, it is the piece itself."""
    return <Piece>(<char*>run + run.offset)

cdef inline bint is_straight(Piece piece) noexcept nogil:
    """Then it lies wholly behind any tangent."""
    return piece.radius == 0 and piece.members == 0

cdef inline Vec right_of(Piece piece) noexcept nogil:
    """A segment's normal. On a solid, it points outward."""
    return vec(piece.axis.y, -piece.axis.x)


cdef inline Vec outward_at(Piece piece, Vec point) noexcept nogil:
    """The same for any piece, where it is nearest to the point."""
    if piece.radius == 0:
        return right_of(piece)
    return scale(unit(sub(point, piece.center)), -1 if piece.hollow else 1)
