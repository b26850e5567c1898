"""Solves the contacts between the crowd's balls and obstacles. They come last, and so prevail.

Most of them are only expected, and need no solving. A fixed piece that is straight lies wholly behind its
tangent, so the ball cannot touch it while its centre is beyond some `shore` along the contact's last normal.
"""

from cython import address, bint, declare, double, void
from cython.cimports.libc.math import fabs

from carom._kernel.contacts.manifolds import blocks_from, measure_piece
from carom._kernel.contacts.solver import unload
from carom._kernel.crowd.bodies import push_body, twist_bodies
from carom._kernel.crowd.hits import note_touch
from carom._kernel.crowd.law import solve_contacts, surface_force
from carom._kernel.events.movers import set_pose
from carom._kernel.geometry.paths import angle_at, pivot_at
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import APART, CROWD_SURFACES, UNCOLOURED, Contact, Manifold, Measured
from carom._kernel.model.geometry import Path, is_straight, right_of
from carom._kernel.model.obstacles import Obstacle, is_one_way
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_at,
    normal_of,
    obstacle_of,
    piece_of,
    set_normal,
    traits_of,
)
from carom._kernel.model.tolerances import MOST_TURN, SANE
from carom._kernel.penetration.crushers import most_force
from carom._kernel.support.lanes import Lanes, all_lanes
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    clamp,
    cross,
    dot,
    length,
    positive_part,
    rotate,
    scale,
    sub,
    unit,
    unrotate,
    vec,
)


def solve_surface_contacts(state: State) -> void:
    for index in range(state.bin_start[CROWD_SURFACES], state.bin_end[CROWD_SURFACES]):
        contact = contact_at(state, index)
        gap = dot(state.centers.at[contact.ball], normal_of(contact)) - contact.shore
        opening = dot(state.bodies.at[contact.ball].velocity, normal_of(contact)) * state.stride.span
        if min(gap, gap + opening) > 0:
            contact.gap = gap
        else:
            _solve_surface(state, contact)


def forget_shores(state: State) -> void:
    """An edit may have moved their pieces."""
    for index in range(state.bin_start[CROWD_SURFACES], state.bin_end[CROWD_SURFACES]):
        contact_at(state, index).shore = SANE


def _solve_surface(state: State, contact: Contact) -> void:
    pair = state.pairs.at + contact.pair
    obstacle = obstacle_of(state, pair)
    span = state.stride.span
    body = state.bodies.at + pair.ball
    if obstacle.spec.angular_velocity != 0 and obstacle.time != state.now:
        # So that its cosine and sine are found once for all its contacts.
        set_pose(state, obstacle, pivot_at(obstacle, state.now), angle_at(obstacle, state.now))
    manifold = declare(Manifold)
    if obstacle.kinematic or not _measure_plainly(state, pair, obstacle, address(manifold)):
        manifold = _measure_body(state, pair)
    if is_one_way(obstacle) and not blocks_from(state, pair, manifold):
        _let_go(state, contact)
        return
    if manifold.curvature < 0:
        manifold.normal = _normal_midway(obstacle, manifold, span)
    motion = unrotate(manifold.velocity, manifold.normal)
    is_fixed: bint = not (obstacle.kinematic or manifold.seam or is_one_way(obstacle))
    is_plain: bint = is_fixed and manifold.curvature >= 0 and not piece_of(state, pair).members
    nearing = positive_part(-motion.x) if is_plain else length(motion)
    old_force = surface_force(contact)
    old_twist = contact.tangent_force
    set_normal(contact, manifold.normal)
    contact.shore = SANE
    if contact.touch == APART and manifold.gap > nearing * span:
        contact.gap = manifold.gap
        if is_plain and piece_of(state, pair).radius == 0:
            contact.shore = dot(state.centers.at[pair.ball], manifold.normal) - manifold.gap
        return
    # Its last force is to act along the new normal. In a tight hollow that is far from the old one.
    turn = scale(unrotate(sub(surface_force(contact), old_force), manifold.normal), span * body.give[0])
    motion = add(motion, turn)
    parting = motion.x + 0.5 * max(manifold.curvature * fabs(motion.y) * span, -MOST_TURN) * fabs(motion.y)
    most = most_force(state, ball_at(state, pair.ball), obstacle)
    slip: Lanes = all_lanes(manifold.slip + turn.y)
    solved = solve_contacts(
        contact, 1, all_lanes(manifold.gap), all_lanes(parting), slip, most, address(state.stride)
    )
    body.velocity = along(body.velocity, sub(surface_force(contact), old_force), span * body.give[0])
    body.rim += (contact.tangent_force - old_twist) * span * body.give[2]
    if state.rolling_resists:
        _resist_rolling_over(state, contact, _measure_body(state, pair))
    if (solved.bounces | solved.begins) & 1:
        note_touch(state, contact, solved.bounces & 1, -parting)


def _normal_midway(obstacle: Obstacle, manifold: Manifold, span: double) -> Vec:
    """In a hollow. A force along the normal of the step's start would lean forward, and speed the ball up."""
    rate = obstacle.spec.angular_velocity + manifold.curvature * cross(manifold.normal, manifold.velocity)
    return rotate(unit(vec(1, 0.5 * clamp(rate * span, -MOST_TURN, MOST_TURN))), manifold.normal)


def _measure_plainly(state: State, pair: Pair, obstacle: Obstacle, manifold: Measured) -> bint:
    """The same as below, in half the time, for a fixed face or peg. False if it is anything else."""
    piece = piece_of(state, pair)
    body = state.bodies.at + pair.ball
    offset = sub(state.centers.at[pair.ball], piece.a)
    if not is_straight(piece):
        return False
    if piece.length > 0:
        height = dot(offset, right_of(piece))
        if not 0 <= dot(offset, piece.axis) <= piece.length or (height < 0 and obstacle.spec.solid):
            return False
        manifold.normal = scale(right_of(piece), 1.0 if height >= 0 else -1.0)
        manifold.curvature = 0
        distance = fabs(height)
    else:
        distance = length(offset)
        if state.proxies.at[pair.ball].near_faces or distance == 0:
            return False
        manifold.normal = vec(offset.x / distance, offset.y / distance)
        manifold.curvature = 1 / distance
    manifold.gap = distance - obstacle.spec.padding - body.radius
    manifold.velocity = body.velocity
    manifold.slip = cross(manifold.normal, body.velocity) - obstacle.spec.surface_speed - body.rim
    manifold.seam = False
    return True


def _measure_body(state: State, pair: Pair) -> Manifold:
    """Where the ball is at the step's start, and how it moves at the end."""
    body = state.bodies.at + pair.ball
    path = declare(Path)
    path.position = state.centers.at[pair.ball]
    path.velocity = body.velocity
    path.acceleration = vec(0, 0)
    manifold = measure_piece(state, pair, path, body.rim / body.radius)
    manifold.velocity = along(manifold.velocity, manifold.frame, state.stride.span)
    manifold.slip += cross(manifold.normal, manifold.frame) * state.stride.span
    return manifold


def _let_go(state: State, contact: Contact) -> void:
    """The ball is behind a one-way wall. The contact is removed later, since that would move others."""
    push_body(state, contact, -state.stride.span)
    unload(contact)
    contact.gap = SANE
    ball_at(state, contact.ball).rerouted = True


def _resist_rolling_over(state: State, contact: Contact, manifold: Manifold) -> void:
    """Brake the centre and the spin, in the ratio that keeps a rolling ball rolling."""
    ball = ball_at(state, contact.ball)
    spec = address(traits_of(state, ball).spec)
    limit = spec.rolling_resistance * contact.force
    motion = vec(cross(manifold.normal, manifold.velocity) - manifold.belt, manifold.spin * ball.radius)
    needed = scale(motion, contact.mass * state.stride.per_span)
    push_body(state, contact, -state.stride.span)
    contact.brake = clamp(contact.brake - needed.x, -limit, limit)
    if ball.inverse_spin > 0:
        contact.spin_brake = spec.inertia * clamp(contact.spin_brake / spec.inertia - needed.y, -limit, limit)
    push_body(state, contact, state.stride.span)


def resist_rolling(state: State) -> void:
    """Between balls, it is a torque against the difference of their spins."""
    for index in range(state.bin_end[UNCOLOURED]):
        contact = contact_at(state, index)
        if contact.ball != NONE and (contact.force > 0 or contact.spin_brake != 0):
            _resist_rolling_between(state, contact)


def _resist_rolling_between(state: State, contact: Contact) -> void:
    body = state.bodies.at + contact.ball
    other = state.bodies.at + contact.other
    give = -body.give[2] / squared(body.radius) - other.give[2] / squared(other.radius)
    if give == 0:
        return
    spec = address(state.traits.at[contact.ball].spec)
    resistance = min(spec.rolling_resistance, state.traits.at[contact.other].spec.rolling_resistance)
    # On a far larger ball this slows a rolling one as an obstacle would.
    arm = body.radius * other.radius / (body.radius + other.radius) * (1 + min(spec.inertia, 1.0))
    limit = resistance * contact.force * arm
    turning = body.rim / body.radius - other.rim / other.radius
    torque = clamp(contact.spin_brake - turning * state.stride.per_span / give, -limit, limit)
    twist_bodies(body, other, (torque - contact.spin_brake) * state.stride.span)
    contact.spin_brake = torque
