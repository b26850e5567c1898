"""A run is one piece that stands for many segments of a finely drawn curve, which are nearly in line.

A ball that lies on such a curve is near dozens of segments. With runs it has a pair or two, and one contact.
Nothing is approximated: every distance and time is that of one of the segments, the run's members.
"""

import cython
from cython import cast, double
from cython.cimports.libc.math import INFINITY, fabs, sqrt

from carom._kernel.geometry.paths import point_on
from carom._kernel.geometry.pieces import (
    nearest_on_segment,
    path_extent,
    segment,
    segment_crossing,
    square_distance,
)
from carom._kernel.model.geometry import Nearest, Path, Piece, PieceData, Probe, members_of
from carom._kernel.model.tolerances import LONGEST_RUN, RANGE_SLACK, RUN_TURN, SHORTEST_RUN
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, cross, dot, is_zero, positive_part, sub, unrotate


def run_length(segments: Piece, count: cython.int) -> cython.int:
    """How many of these, from the first, make one piece."""
    left = right = 0.0
    members: cython.int = 1
    while members < min(count, LONGEST_RUN) and dot(segments.axis, segments[members].axis) > 0:
        turn = cross(segments.axis, segments[members].axis)
        left, right = max(left, turn), min(right, turn)
        if left - right > RUN_TURN:
            break
        members += 1
    return members if members >= SHORTEST_RUN else 1


def run_of(members: Piece, count: cython.int) -> PieceData:
    """It has yet to be given its offset."""
    run = segment(members.a, members[count - 1].b)
    run.members = count
    for index in range(count):
        run.bulge = max(run.bulge, fabs(cross(run.axis, sub(members[index].a, run.a))))
    return run


def nearest_on_run(run: Piece, point: Vec) -> Nearest:
    """Only its two ends count as corners."""
    member = _nearest_member(run, point)
    nearest = nearest_on_segment(member, point)
    if nearest.corner:
        nearest.corner = is_zero(sub(nearest.point, run.a)) or is_zero(sub(nearest.point, run.b))
        nearest.curvature *= nearest.corner
    return nearest


def _nearest_member(run: Piece, point: Vec) -> Piece:
    """Look both ways from the one that the point is over, for as far as a nearer one could be."""
    offset = unrotate(sub(point, run.a), run.axis)
    height = squared(positive_part(fabs(offset.y) - run.bulge))
    members = members_of(run)
    best = start = _member_at(run, offset.x)
    least = square_distance(members + start, point)
    index = start + 1
    while index < run.members and squared(_start_of_member(run, index) - offset.x) + height < least:
        if square_distance(members + index, point) < least:
            best, least = index, square_distance(members + index, point)
        index += 1
    index = start - 1
    while index >= 0 and squared(_start_of_member(run, index + 1) - offset.x) + height < least:
        if square_distance(members + index, point) < least:
            best, least = index, square_distance(members + index, point)
        index -= 1
    return members + best


def _member_at(run: Piece, progress: double) -> cython.int:
    """The one that is so far along the run. They are usually of like lengths."""
    index = cast(cython.int, min(max(0.0, progress / run.length * run.members), run.members - 1))
    while index > 0 and _start_of_member(run, index) > progress:
        index -= 1
    while index + 1 < run.members and _start_of_member(run, index + 1) <= progress:
        index += 1
    return index


def _start_of_member(run: Piece, index: cython.int) -> double:
    return dot(sub(members_of(run)[index].a, run.a), run.axis)


def run_crossing(run: Piece, path: Path, probe: Probe) -> double:
    """The earliest of its members'. A good guess at which that is leaves few others to try."""
    reach = probe.reach * (1 + 2 * RANGE_SLACK) + 4 * probe.graze
    box = path_extent(run, path, probe.horizon)
    if max(-box.high.x, box.low.x - run.length, -box.high.y - run.bulge, box.low.y - run.bulge) > reach:
        return INFINITY
    time = INFINITY
    guess = segment_crossing(run, path, probe) if probe.sign > 0 else INFINITY
    if guess < INFINITY:
        time = segment_crossing(_nearest_member(run, point_on(path, guess)), path, probe)
        box = path_extent(run, path, min(time, probe.horizon))
    height = positive_part(max(-box.high.y, box.low.y) - run.bulge)
    sideways = sqrt(positive_part(reach * reach - height * height))
    for index in range(_member_at(run, box.low.x - sideways), _member_at(run, box.high.x + sideways) + 1):
        time = min(time, segment_crossing(members_of(run) + index, path, probe))
    return time
