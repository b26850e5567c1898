"""Finds the contacts that the crowd is about to need, and the balls that must be forecast exactly.

Each of the crowd's balls has a course, which is a straight line, and may stray from it by a small leeway. Two
get a contact, with no force yet, if their courses bring them near before the horizon. A ball that strays gets
a new course. One that is near anything which the crowd's law does not cover, such as a free ball or a sensor,
is watched: its events are forecast exactly after every crowd step.
"""

from cython import bint, declare, double, void

from carom._kernel.broadphase.neighbours import renew_skin
from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.clock import may_expire
from carom._kernel.contacts.bins import add_contact
from carom._kernel.contacts.manifolds import (
    blocks_from,
    describe_contact,
    elasticity_of,
    is_overlap,
    manifold_of,
)
from carom._kernel.crowd.membership import offer_to_throng
from carom._kernel.geometry.paths import (
    has_leeway_in_skin,
    path_between,
    path_of,
    stays_outside,
    surface_velocity,
    turning_drift,
)
from carom._kernel.links.ropes import expects_relink
from carom._kernel.model.balls import THRONGED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import course_at
from carom._kernel.model.geometry import Path, Piece, is_straight
from carom._kernel.model.obstacles import BARRIER, VACANT, Obstacle, is_one_way
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    first_pair,
    is_sensing_pair,
    next_pair,
    obstacle_of,
    piece_of,
    role_of,
)
from carom._kernel.model.tolerances import CORE, HOP, LEEWAY, MOST_STOPS, SANE
from carom._kernel.penetration.depenetration import are_flying_apart, set_depenetrating
from carom._kernel.penetration.squeezes import is_passing_through
from carom._kernel.support.vectors import along, clamp, dot, length, positive_part, square, sub, vec


def set_course(state: State, ball: Ball) -> bint:
    """Returns whether the ball will stay in its skin while it keeps to that course."""
    member = state.members.at + ball.slot
    path = path_of(ball, state.now)
    member.heading = path.velocity
    member.leeway = min(LEEWAY * ball.radius, state.most_leeway)
    member.origin = along(path.position, path.velocity, -state.now)
    if (state.expiring and may_expire(state, ball)) or expects_relink(state, ball):
        ball.watched = True
    return has_leeway_in_skin(ball, path, state.horizon - state.now)


def review_ball(state: State, ball: Ball) -> void:
    """Its path has changed."""
    ball.watched = False
    if not set_course(state, ball):
        # A new skin would bring back any pair that has just been forgotten to end a jam.
        if ball.stops < MOST_STOPS:
            renew_skin(state, ball)
        ball.watched |= not set_course(state, ball)
    pair = first_pair(state, ball)
    while pair:
        review_pair(state, pair)
        pair = next_pair(state, ball, pair)


def review_pair(state: State, pair: Pair) -> void:
    """At least one of its balls is in the crowd."""
    if pair.contact != NONE:
        return
    ball = ball_at(state, pair.ball)
    if pair.other < 0:
        _review_piece(state, ball, pair)
        return
    other = ball_at(state, pair.other)
    path = path_between(_expected_path(state, ball), _expected_path(state, other))
    if stays_outside(path, _reach_of(state, ball) + _reach_of(state, other), state.horizon - state.now):
        return
    if is_sensing_pair(state, pair):
        ball.watched = other.watched = True
        return
    if ball.crowded + other.crowded == THRONGED and ball.crowded != other.crowded:
        offer_to_throng(state, other if ball.crowded else ball, path.velocity, min(ball.radius, other.radius))
    # A drift must not cost an elastic pair its exact bounce.
    is_exact: bint = (ball.drifting or other.drifting) and elasticity_of(state, pair) == 1
    if is_exact or not (ball.crowded and other.crowded):
        ball.watched = other.watched = True
    elif not are_flying_apart(ball, other, path):
        _expect_contact(state, pair)
    elif min(ball.crowded, other.crowded) < THRONGED and _are_near_cores(ball, other, path):
        # A blow has parted them, but their loads can bring them straight back.
        ball.watched = other.watched = True


def _are_near_cores(ball: Ball, other: Ball, path: Path) -> bint:
    """So near that they could pass them without straying from their courses."""
    radius = min(ball.radius, other.radius)
    room = length(path.position) - ball.radius - other.radius + CORE * radius
    return -HOP * radius < room < LEEWAY * (ball.radius + other.radius)


def _reach_of(state: State, ball: Ball) -> double:
    """How far from its expected path its surface can be. A free ball is given as much warning."""
    return ball.radius + (state.members.at[ball.slot].leeway if ball.crowded else LEEWAY * ball.radius)


def _expected_path(state: State, ball: Ball) -> Path:
    if not ball.crowded:
        return path_of(ball, state.now)
    path = declare(Path)
    path.position = course_at(state.members.at + ball.slot, state.now)
    path.velocity = state.members.at[ball.slot].heading
    path.acceleration = vec(0, 0)
    return path


def _review_piece(state: State, ball: Ball, pair: Pair) -> void:
    if role_of(state, pair) == VACANT:
        return
    obstacle = obstacle_of(state, pair)
    if obstacle.role != BARRIER:
        ball.watched = True
    elif _may_reach(state, ball, obstacle, piece_of(state, pair)):
        is_plain: bint = obstacle.spec.kick == 0 and not is_passing_through(state, ball, obstacle)
        if is_plain and (not is_one_way(obstacle) or blocks_from(state, pair, manifold_of(state, pair))):
            _expect_contact(state, pair)
        else:
            ball.watched = True


def _may_reach(state: State, ball: Ball, obstacle: Obstacle, piece: Piece) -> bint:
    path = _expected_path(state, ball)
    reach = _reach_of(state, ball) + obstacle.spec.padding
    duration = state.horizon - state.now
    if piece.length + piece.radius == 0 and not obstacle.kinematic:
        offset = sub(path.position, piece.a)
        time = clamp(-dot(offset, path.velocity) / (square(path.velocity) + 1 / SANE), 0, duration)
        return square(along(offset, path.velocity, time)) < reach * reach
    nearest = nearest_in_world(state, obstacle, piece, path.position)
    velocity = sub(path.velocity, surface_velocity(obstacle, path.position, state.now))
    # A straight piece that does not turn is wholly behind its tangent.
    is_flat: bint = is_straight(piece) and obstacle.spec.angular_velocity == 0
    closing = -dot(velocity, nearest.normal) if is_flat else length(velocity)
    reach += positive_part(closing) * duration + turning_drift(obstacle, path.velocity, duration)
    return nearest.distance < reach


def _expect_contact(state: State, pair: Pair) -> void:
    manifold = manifold_of(state, pair)
    contact = add_contact(state, pair)
    if contact:
        describe_contact(state, pair, manifold)
        if is_overlap(manifold):
            set_depenetrating(state, contact, True)
