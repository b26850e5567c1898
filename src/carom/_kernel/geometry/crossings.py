"""Solves for the first time at which a parabola crosses a line or a circle.

Impact times come from here, except that two balls with equal accelerations use `straight_entry` in paths.pxd.

Against a line the gap is a quadratic in time. Against a circle the path is p(t) = p + v t + a t²/2, and the
distance turns round where p(t) . p'(t) = 0, which is a cubic. Between two such turns the gap only rises or
only falls, so it has at most one root, and Newton's method in that bracket cannot miss it.

The first stretch that falls by more than a graze, or ends deeper than `probe.sunk`, gives the answer: where
it passes zero, or its start if that is already below zero. With no such stretch the answer is INFINITY.
"""

import cython
from cython import bint, declare, double, p_double
from cython.cimports.libc.math import INFINITY, copysign, fabs, sqrt

from carom._kernel.geometry.paths import point_on
from carom._kernel.model.geometry import Path, Probe, Sector, in_sector
from carom._kernel.model.tolerances import NEWTON_STEPS, RANGE_SLACK, ROUNDING
from carom._kernel.support.vectors import along, clamp, cross, dot, is_zero, length, square


def line_crossing(gap: double, rate: double, acceleration: double, probe: Probe) -> double:
    """The crossing of gap + rate * t + acceleration * t**2 / 2."""
    start = 0.0
    end = probe.horizon
    if rate >= 0:
        if acceleration >= 0:
            return INFINITY
        start = -rate / acceleration
    elif acceleration > 0:
        end = min(end, -rate / acceleration)
    top = gap + (rate + 0.5 * acceleration * start) * start
    bottom = gap + (rate + 0.5 * acceleration * end) * end
    if start >= end or not _falls(top, bottom, probe):
        return INFINITY
    if top <= 0:
        return start
    # Of the root's two forms, take the one that does not cancel.
    root = sqrt(max(rate * rate - 2 * acceleration * gap, 0.0))
    return min(2 * gap / (root - rate) if rate < 0 else -(rate + root) / acceleration, end)


def circle_crossing(path: Path, radius: double, sector: Sector, probe: Probe) -> double:
    """The crossing of probe.sign * (distance from the origin - radius), within the sector."""
    turns = declare(double[5])
    if radius == 0:
        return INFINITY
    count = _turning_times(path, probe.horizon, turns)
    top = probe.sign * (length(path.position) - radius)
    for index in range(1, count):
        bottom = probe.sign * (length(point_on(path, turns[index])) - radius)
        if _falls(top, bottom, probe):
            time = turns[index - 1]
            if top > 0:
                time = _time_at_radius(path, radius, time, turns[index], probe.sign)
            offset = point_on(path, time)
            if in_sector(sector, offset, RANGE_SLACK) and probe.sign * dot(offset, probe.way) >= 0:
                return time
        top = bottom
    return INFINITY


def _falls(top: double, bottom: double, probe: Probe) -> bint:
    return top > -probe.depth and bottom < min(top, max(min(top, 0.0) - probe.graze, -probe.sunk))


def _turning_times(path: Path, horizon: double, turns: p_double) -> cython.int:
    """Fill `turns` with 0, the times at which the distance turns round, and the horizon."""
    bends = declare(double[4])
    turns[0] = 0
    count: cython.int = 1
    if is_zero(path.acceleration):
        nearest = -dot(path.position, path.velocity) / square(path.velocity)
        if 0 < nearest < horizon:
            turns[count] = nearest
            count += 1
    else:
        before = _outward(path, 0)
        for index in range(1, _bending_times(path, horizon, bends)):
            after = _outward(path, bends[index])
            if (before < 0) != (after < 0):
                turns[count] = _solve(path, -1, bends[index - 1], bends[index], before >= 0)
                count += 1
            before = after
    turns[count] = horizon
    return count + 1


def turning_time(path: Path, start: double, end: double) -> double:
    """When the distance stops falling, which it does between those times."""
    return _solve(path, -1, start, end, False)


def _bending_times(path: Path, horizon: double, bends: p_double) -> cython.int:
    """Likewise for `_outward`, a cubic. It turns round at the roots of a quadratic."""
    a = 1.5 * square(path.acceleration)
    b = 3 * dot(path.velocity, path.acceleration)
    c = square(path.velocity) + dot(path.position, path.acceleration)
    bends[0] = 0
    count: cython.int = 1
    discriminant = b * b - 4 * a * c
    if discriminant > 0:
        half = -0.5 * (b + copysign(sqrt(discriminant), b))
        for index in range(2):
            root = min(half / a, c / half) if index == 0 else max(half / a, c / half)
            if 0 < root < horizon:
                bends[count] = root
                count += 1
    bends[count] = horizon
    return count + 1


def _outward(path: Path, time: double) -> double:
    """Half the rate of change of the squared distance."""
    return dot(point_on(path, time), along(path.velocity, path.acceleration, time))


def _time_at_radius(path: Path, radius: double, start: double, end: double, sign: double) -> double:
    if not is_zero(path.acceleration):
        return _solve(path, radius, start, end, sign > 0)
    speed_squared = square(path.velocity)
    closing = -dot(path.position, path.velocity)
    miss = cross(path.position, path.velocity)
    root = sqrt(max(speed_squared * radius * radius - miss * miss, 0.0))
    excess = square(path.position) - radius * radius
    if sign > 0:
        return clamp(excess / (closing + root), start, end)
    return clamp((closing + root) / speed_squared if closing > 0 else excess / (closing - root), start, end)


def _solve(path: Path, radius: double, low: double, high: double, falling: bint) -> double:
    """When the distance is `radius`, or, for a negative one, when it turns round: Newton's, in a bracket."""
    time = 0.5 * (low + high)
    for _ in range(NEWTON_STEPS):
        point = point_on(path, time)
        velocity = along(path.velocity, path.acceleration, time)
        if radius < 0:
            value = dot(point, velocity)
            slope = square(velocity) + dot(point, path.acceleration)
        else:
            distance = length(point)
            value = distance - radius
            slope = dot(point, velocity) / distance
        if (value > 0) == falling:
            low = time
        else:
            high = time
        guess = time - value / slope
        if guess == time or fabs(value) <= ROUNDING * radius:
            break
        if not low < guess < high:
            guess = 0.5 * (low + high)
        if high - low <= ROUNDING * high:
            break
        time = guess
    return time
