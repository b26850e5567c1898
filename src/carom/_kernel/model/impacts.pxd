# The temporary records of impacts that happen at the same instant. None of them is part of a world.

from carom._kernel.model.basics cimport Index
from carom._kernel.model.contacts cimport Manifold
from carom._kernel.model.events cimport Forecast
from carom._kernel.support.vectors cimport Vec

# A ball that has an impact in the round. There is room for one of these for each slot, in `state.scratch`.
cdef struct StruckData:
    Vec change          # of its velocity, by a trial set of impulses
    double inverse_mass
    Index parent        # a slot that is nearer the root of its group
    Index group         # at a root: the group's first impact
    Index last_piece    # its latest impact with a piece
    int impacts         # how many it has
ctypedef StruckData* Struck

# A pair that touches and approaches.
cdef struct ImpactData:
    Forecast event
    Index other_handle  # kept, since the pair may go when something breaks
    Struck ball, other  # `other` is NULL for a piece
    ImpactData* next    # in its group
    Index earlier_piece # the same ball's impact with another piece
    bint duplicate      # another piece stands for it
    bint leads          # it is the first of its group
    bint first_of_ball, first_of_other
    bint continues      # the pair was in contact already
    bint lasting        # it is handed over
    Manifold manifold
    double speed        # of approach
    double wanted       # the change in that speed which its elasticity and its kick ask for
    double mass         # the reduced mass
    double impulse      # along the normal
    double shortfall    # how much of `wanted` the impulses so far leave
    double trial        # the direction in which the solver is changing `impulse`
    double response     # the change of speed that all the trial impulses make here
    double rebound      # the speed of parting before friction, against a cushion
    Vec rub             # the impulse of friction: along the tangent and, on cloth, upward
ctypedef ImpactData* Impact
