# The records of a ball.

from carom._kernel.model.basics cimport Flag, Identity, Index, Int64, Moment
from carom._kernel.support.vectors cimport Vec

cdef enum Status:
    GONE                # its slot is vacant
    AWAKE
    ASLEEP
    BURIED              # its centre is in a solid: it touches nothing until it is out

# Whether the crowd solver moves a ball.
cdef enum Standing:
    ALONE
    HUDDLED                 # it is in lasting contact with a few balls
    THRONGED                # it is one of many, and stays in the crowd when it is hit

# Why all that a ball touches is to be looked at before the next substep. These add up.
cdef enum:
    EDITED = 1
    LINGERING = 2           # it overlaps another ball, with no contact, and that has been reported
    STILL_LINGERING = 4     # scratch, like the next
    FLYING_OUT = 8          # it is leaving another ball faster than a drift would


# What a ball is drifting out of. An obstacle counts only if the ball is deeper in it than BRACED_DEPTH.
cdef enum:
    OUT_OF_BALLS = 1
    OUT_OF_OBSTACLE = 2


# What ground friction does to a ball when its present fit ends.
cdef enum Ending:
    GOES_ON
    STOPS
    GRIPS               # sliding turns to rolling
    SPIN_DIES

# A ball's options, with those that an impact needs first. Each is a double or a Vec, named as in ball.py.
cdef struct BallOptions:
    double elasticity, friction, breaks_after, hit_count
    double friction_loss, friction_fade  # on cloth: the share of friction that fast slip loses, and 1 / speed
    Vec acceleration, roll
    double mass, inertia, rolling_resistance
    double gravity_scale, linear_drag, quadratic_drag, deceleration, lifetime
    double sensor, speed_limit, magnus, spin_drag

# What users set and read. All are doubles, so that Python can pass them as one row.
cdef struct BallSpec:
    Vec position, velocity
    double radius, angle, angular_velocity
    BallOptions options
    double age

# What every substep needs, in three cache lines. The path is the parabola from the ball's last change.
cdef struct BallData:
    Vec position, velocity, acceleration
    double time, radius

    double spin, spin_rate, angle
    double inverse_mass
    double inverse_spin     # change of spin for a unit impulse at the rim
    Index slot
    unsigned int stamp      # changes with the path, which marks older forecasts as stale
    int contacts
    unsigned short colours  # a bit for each colour that its contacts have
    Flag rerouted           # its path has changed since it was last forecast
    Flag status, resting
    Flag varying            # its forces depend on where it is or how it moves
    Flag edited             # see below
    Flag braced             # stopped in this substep by an obstacle, directly or through other balls
    Flag drifting           # its velocity includes a drift out of overlap
    Flag stops              # core stops in this substep
    Flag crowded            # see `Standing`
    Flag watched            # in the crowd, it is forecast exactly after every step of this substep

    Vec pull                # its acceleration without contact forces
    Vec carry               # what rounding has dropped from the position
    Vec skin_center         # its neighbours hold while its centre is within `skin` of this
    double skin             # 0 until it is fitted
    double refit            # when `pull` must be fitted again
ctypedef BallData* Ball
ctypedef BallSpec* BallValues

# The rest of a ball, which is needed less often. What an impact reads comes first.
cdef struct TraitsData:
    Identity identity
    Int64 budget_tick   # the tick for which `strain` and the shorts below count
    double strain       # the share of its hit budget that is spent
    double last_hit
    double rattle           # what its hits with balls in that tick have lost
    short crossings, renewals, relinks
    Flag searched           # in that tick, it was found to be in no throng
    Index squeezer      # the obstacle that is crushing it, or NONE
    BallOptions spec
    Index first_visit
    Flag ending         # what friction does to it at `refit`
    Flag rolls          # on cloth, without slipping
    Flag surfacing      # its burial was reported as a hit, so its coming out will not be
    Flag pinched        # scratch: it still has no room
    double most_skin    # the largest that its skin may be, in radii
    Moment born         # once it has gone, the offset is its last age
    Int64 last_tick     # in which its lifetime ends, or NEVER
ctypedef TraitsData* Traits

# The next three are in annexes: see annexes.py.

# What a ball needs if its forces vary.
cdef struct FitData:
    Vec roll_rate       # on cloth, `spec.roll` changes at this rate from the time below
    double roll_time
    Vec afloat          # the normal of a zone's border that it rides on, else zero
    double spin_fade    # the part of its `spin_rate` that comes of spin drag
    Vec bias            # scratch, like the next: see forces/refits.py
    bint has_bias
ctypedef FitData* Fit

# What it needs once a contact or a link has held it, or a moving obstacle has hit it.
cdef struct RestraintsData:
    Index brace         # the obstacle that it is braced by, or NONE for the world at large
    int island_size     # the size of its island when rest was last judged
    Int64 driven_tick   # the last in which a moving obstacle hit it
    Vec entry           # an elastic ball's velocity before it was pinched or buried
    double last_stop
    double lost_load    # the force of the contacts that it has lost since the last crowd step
    Vec drift
    Vec anchor          # where it was when rest was last judged
    double anchor_angle
    Vec mooring         # a place that it has kept close to, and the time for which it has
    double moored
ctypedef RestraintsData* Restraints

# What it needs in a world that has links.
cdef struct TiesData:
    Index first_link
    Index knot          # scratch, like the next
    bint has_tug        # its links have been solved for this substep
    double relink       # when they must be solved again
    Vec tug             # the acceleration that its links give it
    Vec tug_rate        # how fast that would change, were it not held constant: see `settle_tug`
    double tug_since, tug_middle
    Vec tick_start      # where it was then, if it is linked
    Int64 held_until    # the tick until which its links do not drift it from where it was put
ctypedef TiesData* Ties

# What a ball's contacts do to it.
cdef enum Footing:
    UNLOADED
    SLIPPERY
    GRIPPED             # they act on its spin
    CARRIED             # one is with a moving obstacle

# The sum of a ball's own forces and those of the zones that it is in.
cdef struct Medium:
    Vec steady
    double linear_drag, quadratic_drag, deceleration
    double swerve       # the rate at which its spin turns its path
