# The records of shots: a batch for `simulate`, and one launch for `aim`. Neither is part of a world.

from carom._kernel.model.basics cimport Flag, Index, Int64, Moment
from carom._kernel.model.state cimport State
from carom._kernel.support.vectors cimport Vec

cdef enum:
    SETTINGS = 4        # the most options that a shot sets

# One option of the ball that is shot.
cdef struct Setting:
    Index offset        # in its spec
    int width
    int step            # from one shot's numbers to the next: 0 if they all have the same
    double* values

# One thread's share in a batch.
cdef struct VolleyData:
    State start         # which is only read
    State state         # this thread's own
    Index ball          # a handle
    Setting settings[SETTINGS]
    int setting_count
    double max_time
    Int64 count         # of shots
    Int64* taken        # how many the threads have begun between them
    Int64 shot          # the one that is under way, or NONE
    Moment target
    Index* handles      # of the ball in each column
    Index* columns      # by their handles' numbers
    Index width
    Vec* positions      # the outcomes, like the rest
    Vec* velocities
    double* times
    Flag* removed
    Int64* removed_by
    int* hit_counts
    Int64* first_hit

ctypedef VolleyData* Volley

# A launch. Only its last leg counts: the part after the wanted number of bounces.
cdef struct FlightData:
    Index ball, target  # handles. `target` is NONE for a point
    Vec point
    Vec down            # the ball's own gravity, if only a hit can lift it. Otherwise zero
    Int64 bounces
    bint is_ghost
    Int64 hits
    unsigned long long route  # a digest of the ids of what it has hit
    Int64 met_at_hit    # the hits that it had had when it met the target, or NONE
    double miss, time   # its least distance, signed by the side that it passed on, and when that was
    double last_time    # of its latest pass
    double slack        # the least distance over time

ctypedef FlightData* Flight
