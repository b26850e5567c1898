# The records of obstacles, fields, and the rules about what passes through what.

from carom._kernel.model.basics cimport Flag, Identity, Index, Int64, Moment
from carom._kernel.model.geometry cimport Node, Piece
from carom._kernel.support.vectors cimport Box, Vec

cdef enum:
    TILE_MARGIN = 2     # pixels by which a tile's contour may stick out, and its box does
    ALL_LAYERS = -3     # the code by which a ghost ignores every ball and obstacle
    SHELF = 64          # obstacles that lie together, and that copies of a world share or copy together

# What an obstacle is to the balls.
cdef enum Role:
    VACANT              # nothing: it has been removed
    BARRIER             # they bounce off it
    SENSOR
    ZONE

# What users set and read, as one row of doubles. A zone is an obstacle too.
cdef struct ObstacleSpec:
    double padding               # how far the surface is from the pieces
    double pixel, columns        # of terrain: a pixel's side, and the tiles in a row
    double solid                 # the pieces enclose it
    Vec one_way                  # as built; zero if it blocks every way
    double elasticity, friction  # negative leaves it to the ball
    double surface_speed, kick, breaks_after, hit_count, sensor, captures
    Vec velocity
    double angular_velocity, angle
    Vec position
    Vec pivot                    # as built
    double zone
    Vec acceleration             # a zone's, like the next two
    double linear_drag, deceleration

cdef struct ObstacleData:
    Identity identity
    Index first_part    # its parts lie together; a terrain's are its tiles, row by row
    int part_count
    Flag role
    Flag kinematic      # it has left the pose in which it was built
    Flag roams          # it has been moved or resized in this world, and so is in `roaming_tree`
    Flag moving
    Flag has_goal       # a `move_to` is under way
    Flag yields         # and waits rather than squeeze a ball: see penetration/yielding.py
    Flag jammed         # it has pressed a ball to its core, and waits for a substep at least
    Flag curved         # it has several pieces, and some are arcs
    Flag round          # a whole circle about its pivot, whose outline turning does not change
    ObstacleSpec spec   # its pose is the one at `time`
    double time
    Vec turn            # the cosine and sine of its angle
    Moment arrival      # when a `move_to` ends, at the goal below
    Vec goal
    double goal_angle
    double time_left    # of its move, while it waits; else 0
    Box box             # its leaf in a tree, which holds its surface for the rest of the tick
ctypedef ObstacleData* Obstacle
ctypedef ObstacleSpec* ObstacleValues

# An obstacle's push on a row of balls.
cdef struct Push:
    Obstacle obstacle
    Vec velocity
    bint closing_only   # a row that is merely tight does not count

# Pieces with a tree over them: a whole obstacle, or one tile of terrain. Python owns their memory.
cdef struct PartData:
    Int64 id                   # its obstacle's
    Index obstacle             # NONE once Python has forgotten it
    int count
    int side                   # of a tile, in pixels; else 0
    Piece pieces
    Node nodes
    char* pixels               # a tile's, row by row
    Box box                    # as built
    unsigned long long digest  # of its shape, or 0 until a checksum needs it
ctypedef PartData* Part

# As accelerations. A world without cloth has no sliding friction.
cdef struct ClothSpec:
    double sliding, rolling, spin_decay

cdef struct RadialSpec:
    Vec center
    double strength, falloff, core, reach

cdef struct RadialData:
    Identity identity
    bint present
    RadialSpec spec

ctypedef RadialData* Radial
ctypedef RadialSpec* RadialValues

# The thing with this id passes through things that have this layer or tag. The code is NONE once it has left.
cdef struct Rule:
    Int64 id, code

# A ball is in a sensor or a zone. One between two balls is in the lists of both.
cdef struct Visit:
    Index handle, next

# Something that a ball would meet if it were pushed: the way to it, and how far the ball could go that way.
cdef struct Blocker:
    Vec onward
    double room

cdef enum:
    BLOCKERS = 8

ctypedef Blocker Blockers[BLOCKERS]


cdef inline bint is_one_way(Obstacle obstacle) noexcept nogil:
    return obstacle.spec.one_way.x != 0 or obstacle.spec.one_way.y != 0
