# The records of the broad phase: pairs of neighbours, and the grid that finds them.

from carom._kernel.model.basics cimport Flag, Index, Int64
from carom._kernel.support.vectors cimport Box

cdef enum:
    LEVELS = 48         # the most sizes of cell in the grid
    GROUPS = 64         # the most groups of balls, and the most layers that they tell apart

# A set of groups, or of the layers in `state.layers`.
ctypedef unsigned long long Bits

# The balls that have one layer, and ignore the same layers.
cdef struct Group:
    Bits layer, ignored
    Bits blind_to       # the groups whose balls they never meet

# A ball and something near it: another ball, or, when `other` is negative, a piece of the part ~other.
cdef struct PairData:
    Index ball, other, piece, contact
    Index next_of_ball, next_of_other
ctypedef PairData* Pair

# Some rows and columns of tiles. The ends are not among them.
cdef struct Tiles:
    Index row, end_row, column, end_column

cdef struct PieceName:
    Index part, piece

# The skins of like size, and how they were last sorted: by cell, row after row.
cdef struct LevelData:
    double size, per_size      # of a cell
    Bits groups                # those that have had a skin in it since the sorting
    int count                  # now, like the three above. The rest is as of the sorting
    Index first_entry, end_entry
    Index first_place, places  # its part of `starts`. A power of two, round which the rows wrap
    bint dense                 # none does wrap
    Int64 step                 # from one row to the next
    Int64 first_row, last_row, first_column, last_column
    Box extent                 # of the skins' centres
ctypedef LevelData* Level

# A ball's place in the grid and among the pairs. It is small, so that a large world's all stay in the cache.
cdef struct Proxy:
    Index cell          # NONE until it has a skin
    Index next, previous  # in its cell. The first there has no `previous`, whatever this says
    Index first_pair
    unsigned int mark
    short level
    Flag unplaced       # it is in `state.unplaced`
    Flag near_faces     # a segment or an arc is among its neighbours, and so there may be seams
