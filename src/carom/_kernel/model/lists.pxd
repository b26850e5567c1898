# Growable arrays. Cython has no generics, so there is a struct for each type of item. They differ only in the
# type of `at`, so memory.py can treat them alike.

from carom._kernel.model.balls cimport BallData, FitData, RestraintsData, TiesData, TraitsData
from carom._kernel.model.basics cimport Index, Int64
from carom._kernel.model.contacts cimport BodyData, ContactData, MemberData
from carom._kernel.model.events cimport Forecast, Record
from carom._kernel.model.geometry cimport BranchData
from carom._kernel.model.impacts cimport ImpactData
from carom._kernel.model.links cimport BondData, FactorData, KnotData, LinkData
from carom._kernel.model.obstacles cimport ObstacleData, PartData, RadialData, Rule, Visit
from carom._kernel.model.pairs cimport PairData, PieceName, Proxy
from carom._kernel.support.vectors cimport Vec

cdef struct List:
    char* at
    int count, capacity, size, shift
ctypedef List* AnyList
cdef struct Indices:
    Index* at
    int count, capacity, size, shift
cdef struct Balls:
    BallData* at
    int count, capacity, size, shift
cdef struct TraitsList:
    TraitsData* at
    int count, capacity, size, shift
cdef struct Fits:
    FitData* at
    int count, capacity, size, shift
cdef struct RestraintsList:
    RestraintsData* at
    int count, capacity, size, shift
cdef struct TiesList:
    TiesData* at
    int count, capacity, size, shift
cdef struct Obstacles:
    ObstacleData* at
    int count, capacity, size, shift
cdef struct Shelves:
    Obstacles* at
    int count, capacity, size, shift
cdef struct Parts:
    PartData* at
    int count, capacity, size, shift
cdef struct Branches:
    BranchData* at
    int count, capacity, size, shift
ctypedef Branches* Tree
cdef struct Radials:
    RadialData* at
    int count, capacity, size, shift
cdef struct Links:
    LinkData* at
    int count, capacity, size, shift
cdef struct Knots:
    KnotData* at
    int count, capacity, size, shift
cdef struct Bonds:
    BondData* at
    int count, capacity, size, shift
cdef struct Factors:
    FactorData* at
    int count, capacity, size, shift
cdef struct Rules:
    Rule* at
    int count, capacity, size, shift
cdef struct Visits:
    Visit* at
    int count, capacity, size, shift
cdef struct Pairs:
    PairData* at
    int count, capacity, size, shift
cdef struct PieceNames:
    PieceName* at
    int count, capacity, size, shift
cdef struct Lines:
    char* at
    int count, capacity, size, shift
cdef struct Numbers:
    double* at
    int count, capacity, size, shift
cdef struct Proxies:
    Proxy* at
    int count, capacity, size, shift
cdef struct Contacts:
    ContactData* at
    int count, capacity, size, shift
cdef struct Bodies:
    BodyData* at
    int count, capacity, size, shift
cdef struct Members:
    MemberData* at
    int count, capacity, size, shift
cdef struct Points:
    Vec* at
    int count, capacity, size, shift
cdef struct Forecasts:
    Forecast* at
    int count, capacity, size, shift
cdef struct Impacts:
    ImpactData* at
    int count, capacity, size, shift
cdef struct Records:
    Record* at
    int count, capacity, size, shift
cdef struct Codes:
    Int64* at
    int count, capacity, size, shift
