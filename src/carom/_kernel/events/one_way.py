"""Joins the pieces of one-way obstacles that are laid end to end, so that a ball meets them as one wall.

A one-way piece blocks with its front face, and with a quarter circle round each end. A ball that is part way
through one piece could strike the quarter circle of the next. So where another carries on from an end, only
as much of that circle is kept as the bend between the two faces leaves bare.
"""

from cython import NULL, bint, double
from cython.cimports.libc.math import fabs

from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.geometry.paths import from_built, path_of, surface_velocity, to_built, turn_at
from carom._kernel.geometry.pieces import beyond_end, front_at, nearest_on, way_of
from carom._kernel.model.basics import NONE
from carom._kernel.model.geometry import Probe
from carom._kernel.model.obstacles import BARRIER, is_one_way
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, first_pair, next_pair, obstacle_of, piece_of, role_of
from carom._kernel.model.tolerances import ONE_WAY_DEPTH, SEAM
from carom._kernel.support.vectors import Vec, along, cross, dot, length, rotate, sub


def one_way_probe(state: State, pair: Pair, probe: Probe) -> Probe:
    """Narrow the search for an impact to where the pair's one-way wall blocks."""
    probe.bare_a = _bare_part(state, pair, -1)
    probe.bare_b = _bare_part(state, pair, 1)
    if not _is_borne_in_line(state, pair):
        probe.depth = ONE_WAY_DEPTH * ball_at(state, pair.ball).radius
    return probe


def blocks_at(state: State, pair: Pair, normal: Vec, gap: double) -> bint:
    """False if the piece is a one-way wall, and the ball is behind it, part way through, or over the next."""
    if not is_one_way(obstacle_of(state, pair)):
        return True
    if dot(normal, _front_of(state, pair, path_of(ball_at(state, pair.ball), state.now).position)) <= 0:
        return False
    if pair.contact != NONE:
        return True
    is_clear: bint = gap > -ONE_WAY_DEPTH * ball_at(state, pair.ball).radius or _is_borne_in_line(state, pair)
    return is_clear and not _is_past_joint(state, pair)


def _front_of(state: State, pair: Pair, point: Vec) -> Vec:
    """The normal of the face that blocks, where the piece is nearest to the point. Zero if neither does."""
    obstacle = obstacle_of(state, pair)
    piece = piece_of(state, pair)
    place = nearest_on(piece, to_built(obstacle, point, state.now)).point if piece.radius > 0 else piece.a
    front = front_at(piece, place, way_of(obstacle), obstacle.spec.solid != 0)
    return rotate(front, turn_at(obstacle, state.now))


def _bare_part(state: State, pair: Pair, end: double) -> double:
    """How far round an end the wall blocks, as the sine of the angle from its front. It is 1 at a real end.

    `end` is -1 for the piece's first end, and 1 for its second.
    """
    ball = ball_at(state, pair.ball)
    sine = 1.0
    neighbour = first_pair(state, ball)
    while neighbour:
        if neighbour != pair and _is_one_way(state, neighbour):
            sine = min(sine, _left_bare_by(state, pair, end, neighbour))
        neighbour = next_pair(state, ball, neighbour)
    return sine


def _is_one_way(state: State, pair: Pair) -> bint:
    return pair.other < 0 and role_of(state, pair) == BARRIER and is_one_way(obstacle_of(state, pair))


def _end_of(state: State, pair: Pair, end: double) -> Vec:
    piece = piece_of(state, pair)
    return from_built(obstacle_of(state, pair), piece.b if end > 0 else piece.a, state.now)


def _beyond(state: State, pair: Pair, end: double) -> Vec:
    """The direction along the wall and out past that end."""
    return rotate(beyond_end(piece_of(state, pair), end), turn_at(obstacle_of(state, pair), state.now))


def _left_bare_by(state: State, pair: Pair, end: double, neighbour: Pair) -> double:
    wall = obstacle_of(state, pair)
    other = obstacle_of(state, neighbour)
    radius = ball_at(state, pair.ball).radius
    front = _front_of(state, pair, _end_of(state, pair, end))
    other_front = _front_of(state, neighbour, _end_of(state, pair, end))
    beyond = _beyond(state, pair, end)
    # Walls of unequal thickness join if their faces do.
    joint = along(_end_of(state, pair, end), front, wall.spec.padding - other.spec.padding)
    crack = nearest_in_world(state, other, piece_of(state, neighbour), joint).distance
    if crack > SEAM * radius or dot(front, other_front) <= 0:
        return 1
    onward = max(
        dot(sub(_end_of(state, neighbour, -1), joint), beyond),
        dot(sub(_end_of(state, neighbour, 1), joint), beyond),
    )
    if onward <= SEAM * radius:
        return 1
    parting = length(sub(surface_velocity(wall, joint, state.now), surface_velocity(other, joint, state.now)))
    parting += radius * fabs(wall.spec.angular_velocity - other.spec.angular_velocity)
    if parting * state.tick_length > SEAM * radius:
        return 1
    # Enough is kept to span the crack, or a ball could drop down it.
    crack += parting * state.tick_length
    return max(dot(other_front, beyond), 0.0) + crack / (radius + wall.spec.padding)


def _is_past_joint(state: State, pair: Pair) -> bint:
    """Whether the ball's centre is beyond one of the wall's ends, where another wall has taken over."""
    center = path_of(ball_at(state, pair.ball), state.now).position
    is_corner = nearest_in_world(state, obstacle_of(state, pair), piece_of(state, pair), center).corner
    for side in range(2 if is_corner else 0):
        end = 2.0 * side - 1
        offset = sub(center, _end_of(state, pair, end))
        past = dot(offset, _beyond(state, pair, end))
        if past > 0:
            return past > _bare_part(state, pair, end) * length(offset)
    return False


def _is_borne_in_line(state: State, pair: Pair) -> bint:
    """Whether the ball is in contact with this one-way wall, or with another whose face is in line with it.

    Such a ball is on the blocking side, however far its load has pressed it in.
    """
    if pair.contact != NONE:
        return True
    ball = ball_at(state, pair.ball)
    neighbour = first_pair(state, ball) if ball.contacts else NULL
    while neighbour:
        if (
            neighbour.contact != NONE
            and _is_one_way(state, neighbour)
            and _are_in_line(state, pair, neighbour)
        ):
            return True
        neighbour = next_pair(state, ball, neighbour)
    return False


def _are_in_line(state: State, pair: Pair, neighbour: Pair) -> bint:
    center = path_of(ball_at(state, pair.ball), state.now).position
    place = nearest_in_world(state, obstacle_of(state, pair), piece_of(state, pair), center).point
    front = _front_of(state, pair, place)
    other_front = _front_of(state, neighbour, place)
    face = nearest_in_world(state, obstacle_of(state, neighbour), piece_of(state, neighbour), place)
    step = dot(sub(place, face.point), front)
    step += obstacle_of(state, pair).spec.padding - obstacle_of(state, neighbour).spec.padding
    parallel: bint = dot(front, other_front) > 0 and fabs(cross(front, other_front)) <= SEAM
    return parallel and fabs(step) <= SEAM * ball_at(state, pair.ball).radius
