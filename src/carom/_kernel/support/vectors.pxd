# Vectors in the plane, and boxes.

from libc.math cimport fabs, sqrt

cdef struct Vec:
    double x, y
ctypedef Vec* VecAt

cdef struct Box:
    Vec low, high

cdef inline Vec vec(double x, double y) noexcept nogil:
    cdef Vec result
    result.x = x
    result.y = y
    return result

cdef inline Vec add(Vec a, Vec b) noexcept nogil:
    return vec(a.x + b.x, a.y + b.y)

cdef inline Vec sub(Vec a, Vec b) noexcept nogil:
    return vec(a.x - b.x, a.y - b.y)

cdef inline Vec scale(Vec a, double factor) noexcept nogil:
    return vec(a.x * factor, a.y * factor)

cdef inline Vec along(Vec start, Vec direction, double amount) noexcept nogil:
    return vec(start.x + direction.x * amount, start.y + direction.y * amount)

cdef inline double dot(Vec a, Vec b) noexcept nogil:
    return a.x * b.x + a.y * b.y

cdef inline double cross(Vec a, Vec b) noexcept nogil:
    return a.x * b.y - a.y * b.x

cdef inline double square(Vec a) noexcept nogil:
    return dot(a, a)

cdef inline double length(Vec a) noexcept nogil:
    return sqrt(square(a))

cdef inline bint is_zero(Vec a) noexcept nogil:
    """Or so short that its length is, which is what callers go on to divide by."""
    return square(a) == 0

cdef inline Vec unit(Vec a) noexcept nogil:
    """The zero vector stays zero."""
    cdef double size = length(a)
    return vec(a.x / size, a.y / size) if size > 0 else vec(0, 0)

cdef inline Vec shorten(Vec a, double amount) noexcept nogil:
    """By that much, but not past zero."""
    cdef double size = length(a)
    return scale(a, 1 - amount / size) if size > amount else vec(0, 0)

cdef inline Vec at_most(Vec a, double limit) noexcept nogil:
    """Cut to that length."""
    cdef double size = length(a)
    return scale(a, limit / size) if size > limit else a


cdef inline Vec perp(Vec a) noexcept nogil:
    """A quarter turn from +x toward +y."""
    return vec(-a.y, a.x)

cdef inline Vec rotate(Vec a, Vec turn) noexcept nogil:
    """`turn` is the cosine and the sine of the angle."""
    return vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x)

cdef inline Vec unrotate(Vec a, Vec turn) noexcept nogil:
    return rotate(a, vec(turn.x, -turn.y))

# Exact, for a finite value. Compilers turn max(value, 0) into a branch, which hot loops would mispredict.
cdef inline double positive_part(double value) noexcept nogil:
    return 0.5 * (value + fabs(value))

cdef inline double negative_part(double value) noexcept nogil:
    return 0.5 * (value - fabs(value))

cdef inline double clamp(double value, double low, double high) noexcept nogil:
    return min(max(value, low), high)

cdef inline Box box_around(Vec center, double reach) noexcept nogil:
    cdef Box result
    result.low = vec(center.x - reach, center.y - reach)
    result.high = vec(center.x + reach, center.y + reach)
    return result

cdef inline Box join(Box a, Box b) noexcept nogil:
    a.low = vec(min(a.low.x, b.low.x), min(a.low.y, b.low.y))
    a.high = vec(max(a.high.x, b.high.x), max(a.high.y, b.high.y))
    return a

cdef inline Box stretch(Box box, Vec point) noexcept nogil:
    box.low = vec(min(box.low.x, point.x), min(box.low.y, point.y))
    box.high = vec(max(box.high.x, point.x), max(box.high.y, point.y))
    return box

cdef inline Box widen(Box box, double margin) noexcept nogil:
    return join(box_around(box.low, margin), box_around(box.high, margin))

cdef inline Vec middle(Box box) noexcept nogil:
    return scale(add(box.low, box.high), 0.5)

cdef inline bint overlap(Box a, Box b) noexcept nogil:
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) & (b.low.y <= a.high.y)


cdef inline bint contains(Box a, Box b) noexcept nogil:
    return a.low.x <= b.low.x and b.high.x <= a.high.x and a.low.y <= b.low.y and b.high.y <= a.high.y

cdef inline double girth(Box box) noexcept nogil:
    """Its width and height together."""
    return box.high.x - box.low.x + (box.high.y - box.low.y)

cdef inline double farthest_in(Box box) noexcept nogil:
    """Its largest coordinate, of either sign."""
    return max(-box.low.x, -box.low.y, box.high.x, box.high.y)
