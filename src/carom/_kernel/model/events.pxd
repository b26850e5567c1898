# The records of events: those that are forecast, and those that have happened.

from carom._kernel.model.basics cimport Index, Int64
from carom._kernel.support.vectors cimport Vec

# What a forecast expects. At one instant they are taken in this order.
cdef enum ForecastKind:
    RELINK              # a ball's links must be solved again, or one of its ropes goes taut
    IMPACT
    CORE_STOP           # a held pair reaches its hard core
    CAPTURE             # a ball's centre enters a sensor that captures
    BORDER              # a ball enters or leaves a sensor, a sensor ball or a zone
    EXPIRY              # a ball's lifetime ends
    REFITTING           # a ball's acceleration must be fitted again
    RENEWAL             # a contact's normal has turned so far that it must be solved again
    JOINT               # a held ball reaches the next piece of a curve
    ESCAPE              # a ball leaves its skin
    RECHECK             # a forecast against a turning obstacle was cut short, and goes on from here

cdef struct Forecast:
    double time
    Index ball, other, pair
    unsigned int stamp, other_stamp
    int kind
ctypedef Forecast* Expected

# What users are told. events.py reads the same layout.
cdef enum EventKind:
    HIT
    ENTER
    LEAVE
    SQUEEZED
    EXPIRED
    BROKEN
    CAPTURED

# What a ball has already met. files/saved/relations.py has the same order.
cdef enum Relation:
    TOUCHES
    IS_IN
    IS_SQUEEZED_BY
    IS_BURIED
    IS_AT_REST

# An event in the journal, or an answer to a query. Things are named by their handles.
cdef struct Record:
    int kind
    Index thing, other
    int padding         # zeroed on the way out
    Int64 thing_id, other_id
    double time
    Vec position, point, normal
    double speed, impulse
ctypedef Record* Recorded
