"""Pieces are the segments, arcs, points and runs that obstacles are made of.

This finds a piece's box, its nearest point to a ball, and when a path first comes within reach of it.
"""

from cython import address, bint, declare, double, sizeof
from cython.cimports.libc.math import INFINITY, M_PI, copysign, fabs, sqrt
from cython.cimports.libc.string import memset

from carom._kernel.geometry.crossings import circle_crossing, line_crossing
from carom._kernel.geometry.paths import point_on, stays_outside
from carom._kernel.geometry.runs import nearest_on_run, run_crossing
from carom._kernel.model.geometry import (
    Nearest,
    Path,
    Piece,
    PieceData,
    Probe,
    Sector,
    all_round,
    in_sector,
    is_straight,
    members_of,
    outward_at,
    right_of,
    sector_of,
)
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.tolerances import ALONG, GRAZE, RANGE_SLACK
from carom._kernel.support.powers import squared
from carom._kernel.support.trigonometry import cos_sin
from carom._kernel.support.vectors import (
    Box,
    Vec,
    add,
    along,
    box_around,
    cross,
    dot,
    is_zero,
    join,
    length,
    negative_part,
    perp,
    positive_part,
    scale,
    square,
    stretch,
    sub,
    unit,
    unrotate,
    vec,
)


def segment(a: Vec, b: Vec) -> PieceData:
    piece = declare(PieceData)
    memset(address(piece), 0, sizeof(PieceData))
    piece.a = a
    piece.b = b
    piece.length = length(sub(b, a))
    piece.axis = unit(sub(b, a)) if piece.length > 0 else vec(1, 0)
    return piece


def arc(center: Vec, radius: double, start: double, span: double) -> PieceData:
    end = start + span
    piece = segment(center, center)
    piece.a = along(center, cos_sin(start), radius)
    piece.b = along(center, cos_sin(end), radius)
    piece.axis = cos_sin(start + span / 2)
    piece.center = center
    piece.radius = radius
    piece.cosine = cos_sin(span / 2).x if span < 2 * M_PI else -2
    return piece


def bulging_arc(a: Vec, b: Vec, bulge: double) -> PieceData:
    """From a to b. `bulge` is the tangent of a quarter of its turn, which is positive from +x toward +y."""
    piece = segment(a, b) if bulge > 0 else segment(b, a)
    size = fabs(bulge)
    piece.axis = right_of(address(piece))
    piece.radius = 0.25 * piece.length * (1 / size + size)
    piece.center = along(scale(add(a, b), 0.5), piece.axis, -0.25 * piece.length * (1 / size - size))
    piece.cosine = (1 - size * size) / (1 + size * size)
    piece.hollow = bulge < 0
    piece.length = 0
    return piece


def piece_box(piece: Piece) -> Box:
    box = join(box_around(piece.a, 0), box_around(piece.b, 0))
    for index in range(piece.members):
        box = stretch(box, members_of(piece)[index].a)
    direction = vec(1, 0)
    for _ in range(4):
        if piece.radius > 0 and in_sector(sector_of(piece.axis, piece.cosine), direction, RANGE_SLACK):
            box = join(box, box_around(along(piece.center, direction, piece.radius), 0))
        direction = perp(direction)
    return box


def nearest_on(piece: Piece, point: Vec) -> Nearest:
    if piece.radius > 0:
        return _nearest_on_arc(piece, point)
    return nearest_on_run(piece, point) if piece.members else nearest_on_segment(piece, point)


def is_within(piece: Piece, point: Vec, reach: double) -> bint:
    """A segment, by far the commonest piece, needs no square root."""
    if piece.radius == 0 and square_distance(piece, point) > squared(reach + piece.bulge):
        return False
    return is_straight(piece) or nearest_on(piece, point).distance <= reach


def square_distance(piece: Piece, point: Vec) -> double:
    """From a segment."""
    offset = unrotate(sub(point, piece.a), piece.axis)
    offset.x = negative_part(offset.x) + positive_part(offset.x - piece.length)
    return square(offset)


def nearest_on_segment(piece: Piece, point: Vec) -> Nearest:
    offset = sub(point, piece.a)
    progress = dot(offset, piece.axis)
    if progress < 0 or piece.length == 0:
        return _nearest_corner(piece.a, point)
    if progress > piece.length:
        return _nearest_corner(piece.b, point)
    nearest = declare(Nearest)
    height = dot(offset, right_of(piece))
    nearest.point = along(piece.a, piece.axis, progress)
    nearest.normal = scale(right_of(piece), 1.0 if height >= 0 else -1.0)
    nearest.distance = fabs(height)
    nearest.curvature = 0
    nearest.corner = False
    nearest.behind = height < 0
    return nearest


def _nearest_on_arc(piece: Piece, point: Vec) -> Nearest:
    offset = sub(point, piece.center)
    if not in_sector(sector_of(piece.axis, piece.cosine), offset, 0):
        return _nearest_corner(piece.a if cross(piece.axis, offset) < 0 else piece.b, point)
    nearest = declare(Nearest)
    distance = length(offset)
    outward = unit(offset) if distance > 0 else piece.axis
    side = 1.0 if distance > piece.radius else -1.0
    nearest.point = along(piece.center, outward, piece.radius)
    nearest.normal = scale(outward, side)
    nearest.distance = fabs(distance - piece.radius)
    nearest.curvature = side / max(distance, GRAZE * piece.radius)
    nearest.corner = False
    nearest.behind = (side > 0) == (piece.hollow != 0)
    return nearest


def _nearest_corner(corner: Vec, point: Vec) -> Nearest:
    nearest = declare(Nearest)
    offset = sub(point, corner)
    nearest.point = corner
    nearest.distance = distance = length(offset)
    nearest.curvature = 1 / distance if distance > 0 else 0
    nearest.normal = vec(offset.x / distance, offset.y / distance) if distance > 0 else vec(0, -1)
    nearest.corner = True
    nearest.behind = False
    return nearest


def piece_crossing(piece: Piece, path: Path, probe: Probe) -> double:
    """When the path crosses the outline that lies `probe.reach` from the piece, or INFINITY."""
    if piece.radius > 0:
        return _arc_crossing(piece, path, probe)
    if piece.length == 0:
        return _corner_crossing(piece.a, all_round(), path, probe)
    return run_crossing(piece, path, probe) if piece.members else segment_crossing(piece, path, probe)


def segment_crossing(piece: Piece, path: Path, probe: Probe) -> double:
    box = path_extent(piece, path, probe.horizon)
    slack = _slack_of(probe)
    if _is_off(piece, box, probe):
        return INFINITY
    time = INFINITY
    if probe.side >= 0 and box.low.y <= 2 * slack:
        time = _face_crossing(piece, right_of(piece), path, probe)
    if probe.side <= 0 and box.high.y >= -2 * slack:
        time = min(time, _face_crossing(piece, scale(right_of(piece), -1), path, probe))
    if box.low.x <= slack:
        sector = _end_sector(scale(piece.axis, -1), scale(right_of(piece), probe.side), probe.bare_a)
        time = min(time, _corner_crossing(piece.a, sector, path, probe))
    if box.high.x >= piece.length - slack:
        sector = _end_sector(piece.axis, scale(right_of(piece), probe.side), probe.bare_b)
        time = min(time, _corner_crossing(piece.b, sector, path, probe))
    return time


def stays_off(piece: Piece, path: Path, probe: Probe, duration: double) -> bint:
    """A quick test, which most paths pass: it keeps out of the rectangle round the piece's outline."""
    probe.reach += piece.bulge
    return _is_off(piece, path_extent(piece, path, duration), probe)


def _is_off(piece: Piece, box: Box, probe: Probe) -> bint:
    return max(-box.high.x, box.low.x - piece.length, -box.high.y, box.low.y) > probe.reach + _slack_of(probe)


def _slack_of(probe: Probe) -> double:
    return 2 * RANGE_SLACK * probe.reach + 2 * probe.graze


def path_extent(piece: Piece, path: Path, horizon: double) -> Box:
    """A box round the path, with x along the segment from its first end, and y to its left."""
    start = unrotate(sub(path.position, piece.a), piece.axis)
    run = unrotate(scale(path.velocity, horizon), piece.axis)
    sag = unrotate(scale(path.acceleration, 0.5 * horizon * horizon), piece.axis)
    box = declare(Box)
    box.low = add(
        start, vec(negative_part(run.x) + negative_part(sag.x), negative_part(run.y) + negative_part(sag.y))
    )
    box.high = add(
        start, vec(positive_part(run.x) + positive_part(sag.x), positive_part(run.y) + positive_part(sag.y))
    )
    return box


def _face_crossing(piece: Piece, normal: Vec, path: Path, probe: Probe) -> double:
    gap = probe.sign * (dot(sub(path.position, piece.a), normal) - probe.reach)
    rate = probe.sign * dot(path.velocity, normal)
    time = line_crossing(gap, rate, probe.sign * dot(path.acceleration, normal), probe)
    if time == INFINITY:
        return time
    progress = dot(sub(point_on(path, time), piece.a), piece.axis)
    slack = RANGE_SLACK * probe.reach + probe.graze
    return time if -slack <= progress <= piece.length + slack else INFINITY


def _end_sector(beyond: Vec, front: Vec, sine: double) -> Sector:
    """The half circle beyond an end. If only its `front` counts, as much of it as is within that angle."""
    if is_zero(front):
        return sector_of(beyond, 0)
    halfway = unit(along(scale(front, 1 + sqrt(1 - sine * sine)), beyond, sine))
    return sector_of(halfway, dot(halfway, front))


def beyond_end(piece: Piece, end: double) -> Vec:
    """The direction along the piece and out past an end: -1 for its first, and 1 for its second."""
    if piece.radius == 0:
        return scale(piece.axis, end)
    return perp(unit(sub(piece.b, piece.center) if end > 0 else sub(piece.center, piece.a)))


def front_at(piece: Piece, point: Vec, way: Vec, solid: bint) -> Vec:
    """The normal there of the face of a one-way piece that blocks, or zero if neither does."""
    if piece.length + piece.radius == 0:
        return way
    outward = outward_at(piece, point)
    facing = dot(outward, way)
    return outward if facing > ALONG else scale(outward, -1) if facing < -ALONG and not solid else vec(0, 0)


def way_of(obstacle: Obstacle) -> Vec:
    """The unit vector, as built, along which balls pass through it."""
    way = obstacle.spec.one_way
    size = fabs(way.x) + fabs(way.y)
    return unit(vec(way.x / size, way.y / size))


def face_one_way(obstacle: Obstacle, piece: Piece, probe: Probe) -> Probe:
    """Narrow the search to where a one-way piece blocks. If it blocks nowhere, its horizon is 0."""
    if piece.length == 0:
        probe.way = way_of(obstacle)
        probe.side = obstacle.spec.solid
    else:
        facing = dot(front_at(piece, piece.a, way_of(obstacle), obstacle.spec.solid != 0), right_of(piece))
        probe.side = copysign(1, facing)
        probe.horizon *= facing != 0
    return probe


def _corner_crossing(corner: Vec, sector: Sector, path: Path, probe: Probe) -> double:
    path.position = sub(path.position, corner)
    if stays_outside(path, probe.reach, probe.horizon):
        return INFINITY
    return circle_crossing(path, probe.reach, sector, probe)


def _arc_crossing(piece: Piece, path: Path, probe: Probe) -> double:
    time = INFINITY
    if piece.cosine >= -1:
        time = min(_arc_end_crossing(piece, -1, path, probe), _arc_end_crossing(piece, 1, path, probe))
    sector = sector_of(piece.axis, piece.cosine)
    path.position = sub(path.position, piece.center)
    if probe.side == 0 or not piece.hollow:
        time = min(time, circle_crossing(path, piece.radius + probe.reach, sector, probe))
    # A ball that is sunk in a curve can slide into a bend tighter than itself. A small ring lets it go.
    if (probe.side == 0 or piece.hollow) and (piece.radius > probe.reach or piece.cosine > 0):
        probe.sign = -probe.sign
        time = min(time, circle_crossing(path, piece.radius - probe.reach, sector, probe))
    return time


def _arc_end_crossing(piece: Piece, end: double, path: Path, probe: Probe) -> double:
    corner = piece.b if end > 0 else piece.a
    front = vec(0, 0)
    if not is_zero(probe.way):
        front = front_at(piece, corner, probe.way, probe.side != 0)
        if is_zero(front):
            return INFINITY
        probe.way = vec(0, 0)
    sector = _end_sector(beyond_end(piece, end), front, probe.bare_b if end > 0 else probe.bare_a)
    return _corner_crossing(corner, sector, path, probe)
