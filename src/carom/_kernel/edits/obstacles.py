"""Adding, reading and changing obstacles between steps."""

import cython
from cython import NULL, address, bint, cast, declare, double, p_double, sizeof, void
from cython.cimports.libc.math import fabs
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.broadphase.obstacle_index import find_pieces, nearby_obstacle
from carom._kernel.broadphase.obstacle_trees import (
    box_of,
    claim_tree,
    enter_tree,
    leave_tree,
    let_roam,
    tree_for,
)
from carom._kernel.broadphase.pairs import drop_idle_pairs, find_pair, remove_pair
from carom._kernel.broadphase.skins import invalidate_skin
from carom._kernel.broadphase.solids import encloses
from carom._kernel.clock import later, present, time_of
from carom._kernel.contacts.sleep import disturb
from carom._kernel.contacts.support import lose_contact
from carom._kernel.edits.balls import differs
from carom._kernel.events.movers import disturb_riders, make_kinematic, set_motion, set_pose
from carom._kernel.events.removals import release_obstacle
from carom._kernel.forces.fitting import fit_free
from carom._kernel.geometry.paths import angle_at, pivot_at, to_built
from carom._kernel.geometry.pieces import nearest_on
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.basics import NONE, OBSTACLE, Index, Int64, handle_for
from carom._kernel.model.memory import claim, keep_room_for_obstacles
from carom._kernel.model.obstacles import (
    BARRIER,
    SENSOR,
    ZONE,
    Obstacle,
    ObstacleData,
    ObstacleSpec,
    ObstacleValues,
    Part,
    PartData,
    Role,
)
from carom._kernel.model.pairs import Pair
from carom._kernel.model.scenery import claim_new_slot, claim_obstacle, take_slot
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    next_pair,
    normal_of,
    obstacle_at,
    slot_of,
)
from carom._kernel.model.tolerances import CLOCK_SNAP, HOP, OVERLAP
from carom._kernel.step import interrupt
from carom._kernel.support.vectors import (
    Box,
    Vec,
    along,
    box_around,
    dot,
    is_zero,
    length,
    overlap,
    scale,
    sub,
    vec,
)


def reserve_obstacle(state: State, spec: ObstacleValues, parts: Int64) -> bint:
    """After this, adding one with so many parts cannot fail."""
    return (
        claim_new_slot(state)
        and keep_room_for_obstacles(state, state.obstacle_count + 1)
        and claim(state, address(state.parts), state.parts.count + parts)
        and claim_tree(state, spec.angular_velocity != 0 or not is_zero(spec.velocity))
    )


def begin_obstacle(state: State, spec: ObstacleValues, thing_id: Int64, layer: Int64) -> Obstacle:
    """It has no parts yet. When it has them all, call `finish_obstacle`."""
    interrupt(state)
    slot = take_slot(state)
    obstacle = obstacle_at(state, slot)
    memset(obstacle, 0, sizeof(ObstacleData))
    obstacle.identity.handle = handle_for(OBSTACLE, slot)
    obstacle.identity.id = thing_id
    obstacle.identity.layer = layer
    obstacle.identity.is_field = spec.zone != 0
    obstacle.spec = spec[0]
    obstacle.spec.hit_count = 0
    obstacle.role = _role_for(spec)
    obstacle.time = state.now
    if spec.angle != 0 or not is_zero(sub(spec.position, spec.pivot)):
        make_kinematic(state, obstacle)
    set_motion(state, obstacle, spec.velocity, spec.angular_velocity)
    obstacle.roams = obstacle.moving
    state.sensors += obstacle.role != BARRIER
    _note_strength(state, obstacle)
    return obstacle


def add_parts(state: State, obstacle: Obstacle, count: cython.int) -> void:
    """In the first run of vacant parts that is long enough, which may go on past the end."""
    first = state.vacant_part
    for index in range(state.vacant_part, state.parts.count):
        if state.parts.at[index].obstacle != NONE:
            first = index + 1
        elif index + 1 - first == count:
            break
    obstacle.first_part = first
    obstacle.part_count = count
    if first < state.parts.count:
        drop_idle_pairs(state, first, count)
        state.vacant_parts -= min(count, state.parts.count - first)
    state.parts.count = max(state.parts.count, first + count)
    memset(state.parts.at + first, 0, count * sizeof(PartData))
    for index in range(first, first + count):
        state.parts.at[index].id = obstacle.identity.id
        state.parts.at[index].obstacle = slot_of(obstacle)
    if state.vacant_parts == 0:
        state.vacant_part = state.parts.count
    while state.vacant_part < state.parts.count and state.parts.at[state.vacant_part].obstacle != NONE:
        state.vacant_part += 1


def finish_obstacle(state: State, obstacle: Obstacle) -> void:
    """Its parts have their shapes."""
    part = state.parts.at + obstacle.first_part
    if part.count == 1 and not obstacle.spec.pixel:
        piece = part.pieces
        is_circle: bint = piece.cosine < -1 if piece.radius > 0 else piece.length == 0
        obstacle.round = is_circle and is_zero(
            sub(piece.center if piece.radius > 0 else piece.a, obstacle.spec.pivot)
        )
    for index in range(part.count if part.count > 1 and not obstacle.spec.pixel else 0):
        obstacle.curved |= part.pieces[index].radius > 0
    enter_tree(state, obstacle)
    disturb_around(state, obstacle)


def claim_to_clear(state: State, obstacle: Obstacle) -> bint:
    return claim(state, address(state.parts), 0) and claim(state, tree_for(state, obstacle.roams), 0)


def clear_obstacle(state: State, obstacle: Obstacle) -> void:
    """Free the parts and the leaf of one that has been removed. When that is done changes no history."""
    leave_tree(state, obstacle)
    for part in range(obstacle.first_part, obstacle.first_part + obstacle.part_count):
        state.parts.at[part].obstacle = NONE
    state.vacant_part = min(state.vacant_part, obstacle.first_part)
    state.vacant_parts += obstacle.part_count


def _role_for(spec: ObstacleValues) -> Role:
    if spec.zone:
        return ZONE
    return SENSOR if spec.sensor or spec.captures else BARRIER


def _note_strength(state: State, obstacle: Obstacle) -> void:
    state.hardest_kick = max(state.hardest_kick, obstacle.spec.kick)
    state.strongest_zone = max(state.strongest_zone, length(obstacle.spec.acceleration))
    state.unchecked = True


def read_obstacle(state: State, obstacle: Obstacle) -> ObstacleSpec:
    spec = obstacle.spec
    if obstacle.moving:
        spec.position = pivot_at(obstacle, state.now)
        spec.angle = angle_at(obstacle, state.now)
    return spec


def claim_to_move(state: State, slot: Index) -> bint:
    """After this, placing, moving or resizing the obstacle cannot fail."""
    obstacle = claim_obstacle(state, slot)
    return obstacle != NULL and claim_tree(state, True) and claim_tree(state, obstacle.roams)


def claim_to_write(state: State, slot: Index, offset: Index) -> bint:
    spec = declare(ObstacleSpec)
    if _is_motion(offset) or cast(p_double, address(spec)) + offset == address(spec.padding):
        return claim_to_move(state, slot)
    return claim_obstacle(state, slot) != NULL


def write_obstacle(
    state: State, obstacle: Obstacle, offset: Index, values: p_double, count: cython.int
) -> void:
    """Set some of the numbers of its spec. Writing what is there already does nothing."""
    spec = read_obstacle(state, obstacle)
    ends_wait: bint = obstacle.time_left > 0 and cast(p_double, address(spec)) + offset == address(
        spec.velocity.x
    )
    if not (ends_wait or differs(cast(p_double, address(spec)) + offset, values, count)):
        return
    interrupt(state)
    old = obstacle.spec
    spec = old
    moves: bint = _is_motion(offset)
    if moves and obstacle.has_goal:
        spec.velocity = vec(0, 0)
        spec.angular_velocity = 0
    memcpy(cast(p_double, address(spec)) + offset, values, count * sizeof(double))
    is_placed: bint = not is_zero(sub(spec.position, old.position)) or spec.angle != old.angle
    disturb_riders(state, obstacle, moves and not is_placed)
    if _role_for(address(spec)) != obstacle.role:
        release_obstacle(state, obstacle, obstacle.role)
        state.sensors += 1 if obstacle.role == BARRIER else -1
        obstacle.role = _role_for(address(spec))
    obstacle.spec = spec
    if is_placed:
        make_kinematic(state, obstacle)
    if moves:
        set_motion(state, obstacle, spec.velocity, spec.angular_velocity)
    _note_strength(state, obstacle)
    if moves or spec.padding != old.padding:
        let_roam(state, obstacle)
    # So that the next step looks at every ball that is in the zone.
    state.edited |= not is_zero(sub(spec.acceleration, old.acceleration))
    if is_placed or not moves:
        disturb_around(state, obstacle)


def _is_motion(offset: Index) -> bint:
    """Whether that number of the spec is part of the pose or the velocities."""
    spec = declare(ObstacleSpec)
    number = cast(p_double, address(spec)) + offset
    return address(spec.velocity.x) <= number <= address(spec.position.y)


def move_obstacle_to(
    state: State, obstacle: Obstacle, position: Vec, angle: double, duration: double, yields: bint
) -> void:
    spec = read_obstacle(state, obstacle)
    if not obstacle.moving and angle == spec.angle and is_zero(sub(position, spec.position)):
        return
    interrupt(state)
    arrival = later(state, present(state), duration)
    # The time that the clock will really take, which may be a rounding more or less.
    duration = time_of(state, arrival) - state.now
    is_placed: bint = duration <= CLOCK_SNAP * state.tick_length
    disturb_riders(state, obstacle, not is_placed)
    if is_placed:
        set_motion(state, obstacle, vec(0, 0), 0)
        set_pose(state, obstacle, position, angle)
        make_kinematic(state, obstacle)
        let_roam(state, obstacle)
        disturb_around(state, obstacle)
        return
    set_motion(
        state, obstacle, scale(sub(position, spec.position), 1 / duration), (angle - spec.angle) / duration
    )
    let_roam(state, obstacle)
    obstacle.has_goal = obstacle.moving
    obstacle.yields = yields and obstacle.moving
    state.yielders += obstacle.yields
    obstacle.arrival = arrival
    obstacle.goal = position
    obstacle.goal_angle = angle


def disturb_around(state: State, obstacle: Obstacle) -> void:
    """Have the balls near it find their neighbours again, and those that it may overlap be looked at."""
    box = box_of(state, obstacle)
    state.unchecked = True
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status == GONE:
            continue
        if overlap(obstacle.box, box_around(ball.skin_center, ball.radius + ball.skin)):
            invalidate_skin(state, ball)
        reach = ball.radius * (1 + HOP) + obstacle.spec.padding
        if overlap(box, box_around(to_built(obstacle, ball.position, state.now), reach)):
            disturb(state, ball)


def disturb_touching(state: State, terrain: Obstacle, box: Box) -> void:
    """Likewise for the balls that a changed tile, in this box, may now overlap or bury."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        is_near: bint = ball.status != GONE and overlap(box, box_around(ball.position, ball.radius))
        if is_near and (not ball.resting or _has_ground_changed(state, ball, terrain)):
            disturb(state, ball)


def _has_ground_changed(state: State, ball: Ball, terrain: Obstacle) -> bint:
    """A resting ball that has kept its contacts sleeps on, unless something new is in its way."""
    find_pieces(state, ball.position, ball.radius * (1 - OVERLAP))
    for index in range(state.nearby.count):
        if nearby_obstacle(state, index) == terrain:
            return True
    return encloses(state, terrain, ball.position)


def reattach_contacts(state: State, part_index: Index) -> void:
    """A tile has new pieces. Each contact with it goes on with the nearest one, if that is as near."""
    part = state.parts.at + part_index
    state.stale_neighbours = True
    drop_idle_pairs(state, part_index, 1)
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        # In the order in which `find_pair` looks, so that of two on one piece the second sees the first.
        pair = first_pair(state, ball) if ball.contacts else NULL
        while pair:
            following = next_pair(state, ball, pair)
            if pair.other == ~part_index and not _reattach(state, ball, pair, part):
                disturb(state, ball)
                lose_contact(state, contact_of(state, pair))
                remove_pair(state, pair)
                fit_free(state, ball, False)
            pair = following


def _reattach(state: State, ball: Ball, pair: Pair, part: Part) -> bint:
    contact = contact_of(state, pair)
    point = along(ball.position, normal_of(contact), -ball.radius - contact.gap)
    # A moving ball can be well past the end of the piece that bears it, on the next one in line.
    overrun = OVERLAP * ball.radius + 2 * length(ball.velocity) * state.tick_length
    for piece in range(part.count):
        offset = sub(nearest_on(part.pieces + piece, point).point, point)
        if length(offset) <= overrun and fabs(dot(offset, normal_of(contact))) <= OVERLAP * ball.radius:
            pair.piece = piece
            twin = find_pair(state, ball, pair.other, piece)
            if twin == pair or twin.contact == NONE:
                return True
    return False
