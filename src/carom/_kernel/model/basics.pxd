# The small types that all of the kernel's records are built from.

ctypedef int Index
ctypedef long long Int64
ctypedef unsigned char Flag
ctypedef const void* Anything

cdef enum:
    NONE = -1

# A time, as whole ticks and some seconds more.
cdef struct Moment:
    Int64 tick
    double offset

# Who a thing is, and whom it passes through.
cdef struct Identity:
    Int64 id
    Int64 layer, tag    # the codes by which others can ignore it
    Index handle        # its name outside the kernel
    Flag ignoring       # it has rules of its own
    Flag group          # of a ball: see broadphase/groups.py
    Flag watched        # an event that involves it ends the step
    Flag is_field
ctypedef Identity* Thing

# A handle is a thing's kind and its number among those of that kind, in one small integer.
cdef enum Kind:
    BALL
    OBSTACLE            # or a zone
    LINK
    RADIAL
    KINDS               # how many there are

cdef inline Index handle_for(Kind kind, Index number) noexcept nogil:
    return number * <Index>KINDS + <Index>kind

cdef inline Kind kind_of(unsigned int handle) noexcept nogil:
    return <Kind>(handle % <unsigned int>KINDS)

cdef inline Index number_of(unsigned int handle) noexcept nogil:
    return handle // <unsigned int>KINDS
