"""Lifts out a ball that is buried, which means that its centre is inside a solid.

It takes the shortest way that crosses no wall, and touches nothing until it is out.
"""

from cython import NULL, bint, declare, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.obstacle_index import (
    find_pieces,
    nearby_obstacle,
    nearby_piece,
    nearest_in_world,
)
from carom._kernel.broadphase.skins import invalidate_skin
from carom._kernel.broadphase.solids import is_barrier, solid_at
from carom._kernel.contacts.sleep import disturb
from carom._kernel.events.journal import report_hit
from carom._kernel.events.removals import break_if_due, drop_pairs
from carom._kernel.forces.fitting import classify_forces
from carom._kernel.geometry.paths import graze_of, to_built, turn_at
from carom._kernel.geometry.pieces import piece_crossing
from carom._kernel.links.ties import wake_linked
from carom._kernel.model.balls import ALONE, AWAKE, BURIED, Ball
from carom._kernel.model.geometry import Path, outward_at, probe_for
from carom._kernel.model.obstacles import VACANT, Obstacle
from carom._kernel.model.state import State, ball_at, obstacle_named, slot_of, traits_of
from carom._kernel.model.tolerances import CORE, DEPENETRATION_SPEED, DETOUR, HOP, SURFACING_RATE
from carom._kernel.penetration.pinches import note_entry, restore_entry
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    is_zero,
    length,
    rotate,
    scale,
    sub,
    unit,
    unrotate,
    vec,
)


def check_burial(state: State, ball: Ball) -> void:
    solid = solid_at(state, ball, ball.position)
    if solid and traits_of(state, ball).squeezer == slot_of(solid):
        return
    if solid and ball.status != BURIED:
        _bury(state, ball, solid)
    elif not solid and ball.status == BURIED:
        ball.status = AWAKE
        state.buried -= 1
        # Its skin was not watched while it touched nothing.
        invalidate_skin(state, ball)
        classify_forces(state, ball)
        disturb(state, ball)
        wake_linked(state, ball)
        restore_entry(state, ball)


def begin_burial(state: State, ball: Ball) -> void:
    note_entry(state, ball, ball.velocity)
    drop_pairs(state, ball)
    ball.status = BURIED
    ball.crowded = ALONE
    state.stale_awake = state.stale_crowd = True
    state.buried += 1
    traits_of(state, ball).surfacing = True


def _bury(state: State, ball: Ball, solid: Obstacle) -> void:
    begin_burial(state, ball)
    way = _way_out(state, ball)
    handle = solid.identity.handle
    report_hit(state, ball, handle, unit(way) if not is_zero(way) else vec(0, -1), 0, 0)
    break_if_due(state, ball, handle)
    if obstacle_named(state, handle).role == VACANT and ball.status == BURIED:
        check_burial(state, ball)


def review_burials(state: State) -> void:
    for slot in range(state.balls.count):
        if ball_at(state, slot).status == BURIED:
            check_burial(state, ball_at(state, slot))


def lift_buried(state: State) -> void:
    """Set each buried ball's path for this substep."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status == BURIED:
            way = _way_out(state, ball)
            speed = DEPENETRATION_SPEED * ball.radius + SURFACING_RATE * length(way)
            ball.velocity = scale(unit(way), min(speed, length(way) / state.substep))
            ball.acceleration = vec(0, 0)
            ball.spin_rate = 0
            # With no way out, it stays until an edit makes one. But the solid may just have been broken.
            ball.resting = is_zero(way) and solid_at(state, ball, ball.position) != NULL


def _way_out(state: State, ball: Ball) -> Vec:
    """The shortest move to where the ball has room, or failing that to any crack. Zero if there is none."""
    way = _search_way_out(state, ball, length(ball.position) + 2 * state.farthest, False)
    if is_zero(way):
        return way
    better = _search_way_out(state, ball, DETOUR * (length(way) + ball.radius), True)
    return way if is_zero(better) else better


def _search_way_out(state: State, ball: Ball, farthest: double, needs_room: bint) -> Vec:
    """In ever wider circles."""
    reach = 2 * ball.radius
    while True:
        way = _way_out_within(state, ball, reach, needs_room)
        if not is_zero(way) or reach > farthest:
            return way
        reach *= 2


def _way_out_within(state: State, ball: Ball, reach: double, needs_room: bint) -> Vec:
    best = vec(0, 0)
    shortest = reach
    find_pieces(state, ball.position, reach + 2 * ball.radius)
    for index in range(state.nearby.count):
        obstacle = nearby_obstacle(state, index)
        if not (obstacle.spec.solid and is_barrier(state, obstacle, ball)):
            continue
        nearest = nearest_in_world(state, obstacle, nearby_piece(state, index), ball.position)
        if nearest.distance >= shortest:
            continue
        # A centre that is right on the outline has no direction to it, and leaves by the outward normal.
        outward = outward_at(nearby_piece(state, index), to_built(obstacle, nearest.point, state.now))
        outward = rotate(outward, turn_at(obstacle, state.now))
        way = along(sub(nearest.point, ball.position), outward, HOP * ball.radius)
        if solid_at(state, ball, add(ball.position, way)) or _crosses_wall(state, ball, way):
            continue
        if not needs_room or _has_room(state, ball, along(way, outward, ball.radius)):
            best = way
            shortest = nearest.distance
    return best


def _has_room(state: State, ball: Ball, way: Vec) -> bint:
    """Whether, after that move, none of the barriers in `state.nearby` would be past its core."""
    center = add(ball.position, way)
    for index in range(state.nearby.count):
        obstacle = nearby_obstacle(state, index)
        if is_barrier(state, obstacle, ball):
            distance = nearest_in_world(state, obstacle, nearby_piece(state, index), center).distance
            if distance - obstacle.spec.padding < (1 - CORE) * ball.radius:
                return False
    return not (solid_at(state, ball, center) or _crosses_wall(state, ball, way))


def _crosses_wall(state: State, ball: Ball, way: Vec) -> bint:
    """Whether that move would take the centre through one of the thin barriers in `state.nearby`."""
    path = declare(Path)
    path.acceleration = vec(0, 0)
    for index in range(state.nearby.count):
        obstacle = nearby_obstacle(state, index)
        if not obstacle.spec.solid and is_barrier(state, obstacle, ball):
            path.position = to_built(obstacle, ball.position, state.now)
            path.velocity = unrotate(way, turn_at(obstacle, state.now))
            probe = probe_for(HOP * ball.radius, graze_of(ball, ball.radius), 1)
            if piece_crossing(nearby_piece(state, index), path, probe) < INFINITY:
                return True
    return False
