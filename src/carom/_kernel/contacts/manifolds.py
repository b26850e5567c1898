"""The narrow phase: measures a pair's manifold, which is its normal, gap and relative motion at present.

It also combines the two sides' masses, elasticities and frictions.
"""

from cython import bint, declare, double, void
from cython.cimports.libc.math import M_PI, fabs, sqrt

from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.events.one_way import blocks_at
from carom._kernel.geometry.paths import path_between, path_of, pivot_at, spin_at, surface_velocity
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.geometry import Nearest, Path
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_solid_pair,
    next_pair,
    normal_of,
    obstacle_of,
    partner,
    piece_of,
    set_normal,
    traits_of,
)
from carom._kernel.model.tolerances import CORE, FIRM_DEPTH, GRAZE, HOP, SANE, SEAM
from carom._kernel.support.powers import squared
from carom._kernel.support.trigonometry import cos_sin
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    cross,
    dot,
    is_zero,
    length,
    negative_part,
    perp,
    scale,
    sub,
    unit,
    vec,
)


def manifold_of(state: State, pair: Pair) -> Manifold:
    ball = ball_at(state, pair.ball)
    if pair.other >= 0:
        return _measure_balls(state, ball, ball_at(state, pair.other))
    return measure_piece(state, pair, path_of(ball, state.now), spin_at(ball, state.now))


def _measure_balls(state: State, ball: Ball, other: Ball) -> Manifold:
    manifold = declare(Manifold)
    path = path_between(path_of(ball, state.now), path_of(other, state.now))
    distance = length(path.position)
    manifold.radius = min(ball.radius, other.radius)
    manifold.gap = distance - ball.radius - other.radius
    manifold.curvature = 1 / max(distance, GRAZE * manifold.radius)
    manifold.normal = (
        scale(path.position, 1 / distance) if distance > 0 else _parting(ball, other, path.velocity)
    )
    manifold.velocity = path.velocity
    manifold.frame = scale(other.acceleration, -1)
    manifold.spin = spin_at(ball, state.now)
    rims = manifold.spin * ball.radius + spin_at(other, state.now) * other.radius
    manifold.slip = cross(manifold.normal, manifold.velocity) - rims
    manifold.belt = 0
    manifold.seam = False
    return manifold


def _parting(ball: Ball, other: Ball, velocity: Vec) -> Vec:
    """A normal for two balls on one spot: the way they are going, or else as if they lay on a spiral."""
    if not is_zero(velocity):
        return unit(velocity)
    return unit(sub(_on_spiral(ball.slot), _on_spiral(other.slot)))


def _on_spiral(slot: Index) -> Vec:
    golden_angle = M_PI * (3 - sqrt(5))
    return scale(cos_sin(golden_angle * slot), sqrt(slot))


def measure_piece(state: State, pair: Pair, path: Path, spin: double) -> Manifold:
    """For a ball with this motion."""
    ball = ball_at(state, pair.ball)
    manifold = declare(Manifold)
    obstacle = obstacle_of(state, pair)
    nearest = nearest_in_world(state, obstacle, piece_of(state, pair), path.position)
    manifold.radius = ball.radius
    manifold.normal = nearest.normal
    manifold.curvature = nearest.curvature
    manifold.gap = nearest.distance - obstacle.spec.padding - ball.radius
    manifold.seam = False
    if obstacle.kinematic and pair.contact != NONE and _has_passed(state, ball, pair, nearest.normal):
        manifold.normal = scale(nearest.normal, -1)
        manifold.curvature = 0
        manifold.gap -= 2 * nearest.distance
    elif not _is_open_face(obstacle, nearest) and state.proxies.at[ball.slot].near_faces:
        manifold = _smooth_seam(state, ball, path.position, nearest.point, pair, manifold)
    manifold.velocity = path.velocity
    manifold.frame = vec(0, 0)
    manifold.spin = spin
    if obstacle.moving:
        turning = obstacle.spec.angular_velocity
        arm = sub(path.position, pivot_at(obstacle, state.now))
        manifold.velocity = sub(path.velocity, surface_velocity(obstacle, path.position, state.now))
        manifold.frame = along(scale(arm, turning * turning), perp(manifold.velocity), -2 * turning)
        manifold.spin -= turning
    manifold.belt = obstacle.spec.surface_speed
    manifold.slip = cross(manifold.normal, manifold.velocity) - manifold.belt - manifold.spin * ball.radius
    return manifold


def _has_passed(state: State, ball: Ball, pair: Pair, normal: Vec) -> bint:
    """Whether an obstacle that is crushing the ball has gone past its centre."""
    return traits_of(state, ball).squeezer != NONE and dot(normal, normal_of(contact_of(state, pair))) < 0


def _is_open_face(obstacle: Obstacle, nearest: Nearest) -> bint:
    """No corner, nor the far side of a solid, which a sunk ball reaches from within."""
    return not (nearest.corner or (nearest.behind and obstacle.spec.solid))


def _smooth_seam(
    state: State, ball: Ball, center: Vec, corner: Vec, pair: Pair, manifold: Manifold
) -> Manifold:
    """A corner that lies flush with a face which the ball is touching counts as part of that face."""
    padding = obstacle_of(state, pair).spec.padding
    neighbour = first_pair(state, ball)
    while neighbour:
        if neighbour.other < 0 and neighbour != pair and is_solid_pair(state, neighbour):
            obstacle = obstacle_of(state, neighbour)
            face = nearest_in_world(state, obstacle, piece_of(state, neighbour), center)
            gap = face.distance - obstacle.spec.padding - ball.radius
            step = dot(sub(corner, face.point), face.normal) + padding - obstacle.spec.padding
            flush: bint = fabs(step) <= SEAM * ball.radius and fabs(gap) <= CORE * ball.radius
            touching: bint = _is_open_face(obstacle, face) and gap < HOP * ball.radius
            if flush and touching and blocks_at(state, neighbour, face.normal, gap):
                manifold.normal = face.normal
                manifold.curvature = face.curvature
                manifold.gap = gap
                manifold.seam = True
                break
            # A sunk ball covers corners and faces behind the nearest piece, which would wedge it.
            is_sunk: bint = gap < min(manifold.gap, -HOP * ball.radius) and not obstacle.moving
            if is_sunk and step <= SEAM * ball.radius and obstacle == obstacle_of(state, pair):
                manifold.normal = face.normal
                manifold.curvature = face.curvature
                manifold.gap = gap
                manifold.seam = True
        neighbour = next_pair(state, ball, neighbour)
    return manifold


def is_overlap(manifold: Manifold) -> bint:
    """Whether it is deeper than a load would make it. A spring would give back energy that it never took."""
    return manifold.gap < -FIRM_DEPTH * manifold.radius


def pressing(ball: Ball, manifold: Manifold) -> double:
    """Minus the gap's second derivative, on the present paths."""
    across = cross(manifold.normal, manifold.velocity)
    return (
        -dot(add(ball.acceleration, manifold.frame), manifold.normal) - manifold.curvature * across * across
    )


def handover_speed(state: State, pair: Pair, manifold: Manifold) -> double:
    """The fastest rebound whose hop would be both brief and low. It is 0 when nothing presses."""
    ball = ball_at(state, pair.ball)
    push = pressing(ball, manifold)
    if pair.contact != NONE:
        push += contact_of(state, pair).force / contact_of(state, pair).mass
    if manifold.seam or (pair.other < 0 and ball.contacts):
        # Something beside it may be bearing the ball already.
        turning = negative_part(manifold.curvature) * squared(cross(manifold.normal, manifold.velocity))
        push = max(push, -dot(ball.pull, manifold.normal) - turning)
    return hop_speed(state, push, manifold.radius)


def hop_speed(state: State, push: double, radius: double) -> double:
    """The same for any acceleration that presses."""
    return min(0.5 * push * state.tick_length, sqrt(2 * push * HOP * radius)) if push > 0 else 0.0


def normal_mass(ball: Ball, other: Ball) -> double:
    return 1 / (ball.inverse_mass + other.inverse_mass) if other else 1 / ball.inverse_mass


def tangent_mass(ball: Ball, other: Ball) -> double:
    give = ball.inverse_mass + ball.inverse_spin * ball.radius
    if other:
        give += other.inverse_mass + other.inverse_spin * other.radius
    return 1 / give


def elasticity_of(state: State, pair: Pair) -> double:
    own = state.traits.at[pair.ball].spec.elasticity
    if pair.other >= 0:
        return min(own, state.traits.at[pair.other].spec.elasticity)
    override = obstacle_of(state, pair).spec.elasticity
    return own if override < 0 else override


def friction_of(state: State, pair: Pair) -> double:
    own = state.traits.at[pair.ball].spec.friction
    if pair.other >= 0:
        return min(own, state.traits.at[pair.other].spec.friction)
    override = obstacle_of(state, pair).spec.friction
    return own if override < 0 else override


def describe_contact(state: State, pair: Pair, manifold: Manifold) -> void:
    """Bring a contact's geometry and materials up to date."""
    ball = ball_at(state, pair.ball)
    contact = contact_of(state, pair)
    set_normal(contact, manifold.normal)
    contact.gap = manifold.gap
    contact.shore = SANE
    contact.radius = manifold.radius
    contact.mass = normal_mass(ball, partner(state, ball, pair))
    contact.tangent_mass = tangent_mass(ball, partner(state, ball, pair))
    contact.friction = friction_of(state, pair)


def blocks_from(state: State, pair: Pair, manifold: Manifold) -> bint:
    """False if the pair's piece is a one-way wall that the ball is behind, or part way through."""
    return blocks_at(state, pair, manifold.normal, manifold.gap)
