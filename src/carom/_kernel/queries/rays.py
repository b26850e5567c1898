"""Finds the first thing that a ray, or a moving disc, meets.

It looks at nearer boxes first, and passes over any that lie beyond the best that it has found.
"""

import cython
from cython import NULL, address, bint, cast, declare, double, p_double, uint, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.broadphase.grid import search_level, take_all
from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.obstacle_index import add_pieces_of, nearest_in_world, tile_index, tiles_under
from carom._kernel.broadphase.obstacle_trees import tree_for
from carom._kernel.broadphase.solids import encloses
from carom._kernel.geometry.crossings import circle_crossing
from carom._kernel.geometry.paths import path_of, point_on, to_built, turn_at
from carom._kernel.geometry.pieces import face_one_way, piece_box, piece_crossing
from carom._kernel.model.basics import NONE, Index, Thing
from carom._kernel.model.geometry import (
    FORK,
    Branch,
    Path,
    PerChild,
    Piece,
    Probe,
    all_round,
    members_of,
    probe_for,
)
from carom._kernel.model.lists import Tree
from carom._kernel.model.obstacles import Obstacle, Part, is_one_way
from carom._kernel.model.pairs import Tiles
from carom._kernel.model.state import State, as_ball, ball_at, ball_thing, obstacle_at, obstacle_thing
from carom._kernel.model.tolerances import CLEAR, GRAZE, OVERLAP, ROUNDING, SANE
from carom._kernel.model.workspaces import Ray, RayData
from carom._kernel.queries.answers import add_answer, is_wanted
from carom._kernel.queries.ball_search import begin_search
from carom._kernel.support.lanes import (
    WIDTH,
    Lanes,
    all_lanes,
    bits_below,
    first_bits,
    greater,
    lanes_at,
    lesser,
    store_lanes,
)
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import (
    Box,
    Vec,
    along,
    box_around,
    clamp,
    cross,
    girth,
    is_zero,
    join,
    length,
    middle,
    overlap,
    stretch,
    sub,
    unit,
    unrotate,
    vec,
    widen,
)


def cast_ray(
    state: State, origin: Vec, direction: Vec, distance: double, radius: double, sensors: bint
) -> void:
    """It leaves one answer, or none."""
    data = declare(RayData)
    ray = address(data)
    _aim_ray(ray, origin, direction, distance)
    ray.radius = radius
    ray.sensors = sensors
    _cast_at_obstacles(state, ray)
    _cast_at_balls(state, ray)
    if ray.thing:
        _answer_ray(state, ray)


def is_sheltered(state: State, ball: Thing, center: Vec, origin: Vec) -> bint:
    """Whether a barrier lies between the origin and the ball's centre."""
    data = declare(RayData)
    offset = sub(center, origin)
    if is_zero(offset):
        return False
    _aim_ray(address(data), origin, unit(offset), length(offset))
    data.sheltered = ball
    _cast_at_obstacles(state, address(data))
    return data.thing != NULL


def _aim_ray(ray: Ray, origin: Vec, direction: Vec, distance: double) -> void:
    ray.path.position = origin
    ray.path.velocity = direction
    ray.path.acceleration = vec(0, 0)
    ray.per_step = _inverse(direction)
    ray.distance = ray.travelled = distance
    ray.radius = 0
    ray.rounding = ROUNDING * (fabs(origin.x) + fabs(origin.y))
    ray.sensors = False
    ray.thing = ray.sheltered = NULL


def _cast_at_obstacles(state: State, ray: Ray) -> void:
    for roams in range(2):
        if tree_for(state, roams).count:
            _cast_below(state, ray, tree_for(state, roams), 0)


def _answer_ray(state: State, ray: Ray) -> void:
    end = point_on(ray.path, ray.travelled)
    ball = as_ball(state, ray.thing)
    if ball:
        center = path_of(ball, state.now).position
        normal = unit(along(sub(ray.path.position, center), ray.path.velocity, ray.travelled))
        add_answer(state, ray.thing, along(center, normal, ball.radius), normal, ray.travelled)
        return
    obstacle = cast(Obstacle, ray.thing)
    # A thin ray ends on the piece, where the side is lost in rounding, so look from just before.
    back = 0.0
    if ray.radius + obstacle.spec.padding == 0:
        back = CLEAR * (GRAZE * girth(piece_box(ray.piece)) + ray.rounding + ROUNDING * ray.travelled)
    normal = nearest_in_world(state, obstacle, ray.piece, along(end, ray.path.velocity, -back)).normal
    add_answer(state, ray.thing, along(end, normal, -ray.radius), normal, ray.travelled)


def _is_first(ray: Ray, thing: Thing, time: double) -> bint:
    """Of two that it meets at once, the older counts."""
    if time == INFINITY or not ray.thing:
        return time < INFINITY
    return time < ray.travelled or (time == ray.travelled and thing.id < ray.thing.id)


def _ray_probe(ray: Path, reach: double, size: double, distance: double) -> Probe:
    """It misses what the ray starts clearly inside. It looks a little too far, to count a bare touch."""
    graze = GRAZE * size + ROUNDING * (fabs(ray.position.x) + fabs(ray.position.y))
    probe = probe_for(reach, graze, distance + CLEAR * graze)
    probe.depth = max(OVERLAP * reach, 4 * graze) if reach > 0 else 0
    return probe


def _inverse(direction: Vec) -> Vec:
    """Finite, since infinity times 0 is no number."""
    return vec(clamp(1 / direction.x, -SANE, SANE), clamp(1 / direction.y, -SANE, SANE))


def _entry_time(origin: Vec, per_step: Vec, box: Box, margin: double) -> double:
    """When a line comes within that margin of a box, or INFINITY if it does not from time 0 on."""
    x1 = (box.low.x - margin - origin.x) * per_step.x
    x2 = (box.high.x + margin - origin.x) * per_step.x
    y1 = (box.low.y - margin - origin.y) * per_step.y
    y2 = (box.high.y + margin - origin.y) * per_step.y
    entry = max(min(x1, x2), min(y1, y2))
    return entry if max(entry, 0.0) <= min(max(x1, x2), max(y1, y2)) else INFINITY


def _reaches_at(ray: Ray, box: Box) -> double:
    """The margin covers the bare touches that a probe counts."""
    slack = 2 * CLEAR * (GRAZE * (girth(box) + ray.radius) + ray.rounding)
    return _entry_time(ray.path.position, ray.per_step, box, ray.radius + slack)


def _is_in_time(ray: Ray, time: double) -> bint:
    return time < INFINITY and time <= ray.travelled


# ---- Balls


def _cast_at_balls(state: State, ray: Ray) -> void:
    has_grid = begin_search(state)
    _cast_at_found(state, ray)
    for number in range(state.level_count if has_grid else 0):
        if state.levels[number].count and not _walk_level(state, ray, number):
            take_all(state)
            _cast_at_found(state, ray)
            return


def _walk_level(state: State, ray: Ray, number: cython.int) -> bint:
    """A few cells at a time. False if it would be quicker to look at every ball."""
    stride = 2 * state.levels[number].size
    margin = ray.radius + CLEAR * (GRAZE * stride + ray.rounding)
    for step in range(state.balls.count // 16):
        if step * stride > ray.travelled:
            return True
        start = point_on(ray.path, step * stride)
        box = stretch(box_around(start, 0), point_on(ray.path, min((step + 1) * stride, ray.travelled)))
        if not search_level(state, widen(box, margin), number, 0):
            return False
        _cast_at_found(state, ray)
    return False


def _cast_at_found(state: State, ray: Ray) -> void:
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        path = ray.path
        path.position = sub(path.position, path_of(ball, state.now).position)
        if fabs(cross(path.position, path.velocity)) < ray.radius + ball.radius:
            probe = _ray_probe(ray.path, ray.radius + ball.radius, ball.radius, ray.distance)
            probe.horizon = min(probe.horizon, length(path.position) + probe.reach)
            time = _cut_short(ray, circle_crossing(path, probe.reach, all_round(), probe))
            thing = ball_thing(state, ball)
            if _is_first(ray, thing, time) and is_wanted(state, thing, ray.sensors):
                ray.thing, ray.travelled = thing, time
    state.found_balls.count = 0


def _cut_short(ray: Ray, time: double) -> double:
    return min(time, ray.distance) if time < INFINITY else INFINITY


# ---- Obstacles


def _cast_below(state: State, ray: Ray, tree: Tree, index: Index) -> void:
    branch = tree.at + index
    times = declare(PerChild)
    places: uint = 0
    for group in range(FORK // WIDTH):
        places |= _reaches_children(ray, branch, group * WIDTH, times + group * WIDTH) << group * WIDTH
    places &= (1 << branch.count) - 1
    while places:
        first = lowest_bit(places)
        others = places & (places - 1)
        while others:
            first = lowest_bit(others) if times[lowest_bit(others)] < times[first] else first
            others &= others - 1
        if times[first] > ray.travelled:
            return
        places ^= 1 << first
        if branch.children[first] >= 0:
            _cast_below(state, ray, tree, branch.children[first])
        else:
            _cast_at_obstacle(state, ray, obstacle_at(state, ~branch.children[first]))


def _reaches_children(ray: Ray, branch: Branch, first: cython.int, times: p_double) -> uint:
    """`_reaches_at` for several at once. Returns a bit for each that it does reach."""
    origin = ray.path.position
    x1: Lanes = lanes_at(branch.low_x + first) - origin.x
    x2: Lanes = lanes_at(branch.high_x + first) - origin.x
    y1: Lanes = lanes_at(branch.low_y + first) - origin.y
    y2: Lanes = lanes_at(branch.high_y + first) - origin.y
    margin: Lanes = ((x2 - x1 + y2 - y1 + ray.radius) * GRAZE + ray.rounding) * (2 * CLEAR) + ray.radius
    x1, x2 = (x1 - margin) * ray.per_step.x, (x2 + margin) * ray.per_step.x
    y1, y2 = (y1 - margin) * ray.per_step.y, (y2 + margin) * ray.per_step.y
    entry: Lanes = greater(greater(lesser(x1, x2), lesser(y1, y2)), all_lanes(0))
    store_lanes(times, entry)
    return bits_below(lesser(greater(x1, x2), greater(y1, y2)), entry) ^ first_bits(WIDTH)


def _cast_at_obstacle(state: State, ray: Ray, obstacle: Obstacle) -> void:
    if not is_wanted(state, obstacle_thing(obstacle), ray.sensors):
        return
    if ray.sheltered and not can_meet(state, ray.sheltered, obstacle_thing(obstacle)):
        return
    before = ray[0]
    if obstacle.spec.pixel:
        _cast_at_tiles(state, ray, obstacle, tiles_under(state, obstacle, obstacle.box))
    else:
        _cast_at_part(state, ray, obstacle, state.parts.at + obstacle.first_part)
    if ray.thing != before.thing and _starts_inside(state, ray, obstacle):
        ray[0] = before


def _cast_at_tiles(state: State, ray: Ray, terrain: Obstacle, tiles: Tiles) -> void:
    """Halve them again and again, with the nearer half first."""
    first = state.parts.at + tile_index(terrain, tiles.row, tiles.column)
    last = state.parts.at + tile_index(terrain, tiles.end_row - 1, tiles.end_column - 1)
    if not _is_in_time(ray, _reaches_at(ray, join(first.box, last.box))):
        return
    if first == last:
        _cast_at_part(state, ray, terrain, first)
        return
    low = high = tiles
    if tiles.end_row - tiles.row > tiles.end_column - tiles.column:
        low.end_row = high.row = (tiles.row + tiles.end_row) // 2
        rising = ray.path.velocity.y
    else:
        low.end_column = high.column = (tiles.column + tiles.end_column) // 2
        rising = ray.path.velocity.x
    _cast_at_tiles(state, ray, terrain, low if rising > 0 else high)
    _cast_at_tiles(state, ray, terrain, high if rising > 0 else low)


def _cast_at_part(state: State, ray: Ray, obstacle: Obstacle, part: Part) -> void:
    path = ray.path
    per_step = ray.per_step
    if obstacle.kinematic:
        path.position = to_built(obstacle, path.position, state.now)
        path.velocity = unrotate(path.velocity, turn_at(obstacle, state.now))
        per_step = _inverse(path.velocity)
    reach = ray.radius + obstacle.spec.padding
    size = length(sub(part.box.high, part.box.low)) + reach
    probe = _ray_probe(path, reach, size, ray.distance)
    probe.horizon = min(probe.horizon, length(sub(path.position, middle(part.box))) + 2 * size)
    margin = reach + 2 * CLEAR * probe.graze
    node: Index = 0
    while node < 2 * part.count - 1:
        if not _is_in_time(ray, _entry_time(path.position, per_step, part.nodes[node].box, margin)):
            node = part.nodes[node].skip
            continue
        if part.nodes[node].item != NONE:
            piece = part.pieces + part.nodes[node].item
            if is_one_way(obstacle):
                time = piece_crossing(piece, path, face_one_way(obstacle, piece, probe))
            else:
                time = min(piece_crossing(piece, path, probe), _end_on_time(piece, path, probe))
            time = _cut_short(ray, time)
            if _is_first(ray, obstacle_thing(obstacle), time):
                ray.thing, ray.piece, ray.travelled = obstacle_thing(obstacle), piece, time
        node += 1


def _end_on_time(piece: Piece, ray: Path, probe: Probe) -> double:
    """A thin ray that runs along a thin segment crosses neither face, but meets the nearer end."""
    if probe.reach > 0 or piece.radius > 0:
        return INFINITY
    first = INFINITY
    for index in range(max(piece.members, 1)):
        a = unrotate(sub(members_of(piece)[index].a, ray.position), ray.velocity)
        b = unrotate(sub(members_of(piece)[index].b, ray.position), ray.velocity)
        if max(fabs(a.y), fabs(b.y)) <= probe.graze < min(a.x, b.x) <= probe.horizon:
            first = min(first, a.x, b.x)
    return first


def _starts_inside(state: State, ray: Ray, obstacle: Obstacle) -> bint:
    """A solid is skipped whole. Terrain is the whole level, so there it takes the centre to be inside."""
    origin = ray.path.position
    if not (obstacle.spec.solid and overlap(obstacle.box, box_around(origin, ray.radius))):
        return False
    state.nearby.count = 0
    if ray.radius > 0 and not obstacle.spec.pixel:
        add_pieces_of(state, obstacle, origin, ray.radius * (1 - OVERLAP), 0)
    return state.nearby.count > 0 or encloses(state, obstacle, origin)
