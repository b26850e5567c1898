"""Times a large picture as a level: loading it, blowing holes in it, and bouncing balls on it."""

import itertools
import math
import statistics
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import autogeometry

import carom
from benchmarks.scenes import DT, RADIUS
from benchmarks.timing import duration, in_turns, ratio, verdict

CAVE = Path(__file__).parents[2] / "shared" / "data" / "maps" / "hedgewars_Cave.png"
GRAVITY = 980
SPEED = 400


def loading() -> None:
    """Both start from the decoded pixels, and sample each of them once."""
    if (mask := _cave("loading")) is None:
        return
    rows = mask.astype(float).tolist()
    height, width = mask.shape

    def trace() -> object:
        box = pymunk.BB(0, 0, width - 1, height - 1)
        return autogeometry.march_soft(box, width, height, 0.5, lambda at: rows[round(at[1])][round(at[0])])

    ours, from_file, theirs = in_turns(
        [lambda: _ready(carom.Terrain(mask)), lambda: _ready(carom.Terrain.from_image(CAVE)), trace], rounds=1
    )
    print(f"Cave: {duration(ours)} from a mask and {duration(from_file)} from its file")
    print(f"  pymunk traces the mask in {duration(theirs)}")
    verdict("from the file, it takes {:.3f} of pymunk's time", ratio(from_file, theirs), at_most=0.1)


def craters() -> None:
    """The same craters along the same ground, each followed by a step so that no work is put off."""
    if (mask := _cave("craters")) is None:
        return
    left, top = max(
        itertools.product(range(0, mask.shape[1], 512), range(0, mask.shape[0], 512)),
        key=lambda corner: len(_surface(_piece(mask, *corner))),
    )
    piece = _piece(mask, left, top)
    centers = _crater_sites(carom.Terrain(piece, origin=(left, top)), 45)
    terrains = carom.Terrain(mask), carom.Terrain(piece, origin=(left, top))
    whole, part = in_turns([_blaster(terrain, centers) for terrain in terrains], rounds=15, calls=3)
    print(f"a crater and a step: {duration(whole)} on Cave, {duration(part)} on 512 x 512 of it")
    verdict("it costs {:.2f} times as much on the whole map", ratio(whole, part), at_most=1.5)


def zooming() -> None:
    """Every frame has a new zoom, and so paints all that is in view."""
    import pygame

    from carom.draw import Camera, draw_world

    if _cave("zooming") is None:
        return
    world, surface = carom.World(), pygame.Surface((1280, 720))
    middle = world.add(carom.Terrain.from_image(CAVE)).position
    nudges = itertools.count()

    def frame(scale: float) -> None:
        scale *= 1 + next(nudges) / 1e5
        draw_world(surface, world, Camera(scale, carom.Vec2(640, 360) - middle * scale))

    (first,) = in_turns([lambda: frame(0.1)], rounds=1)
    scales = 0.15, 0.3, 0.45, 0.55, 0.9, 1.1, 2, 8
    times = in_turns([lambda scale=scale: frame(scale) for scale in scales], rounds=15)
    print(f"zooming over Cave at 1280 x 720, after {duration(first)} for the first view of all of it")
    for scale, taken in zip(scales, times, strict=True):
        print(f"  scale {scale:<6}{duration(taken):>10}")
    verdict("the slowest takes {:.2f} of a frame", max(map(statistics.median, times)) / DT, at_most=1)


def bouncing() -> None:
    """Perfectly elastic balls keep flying. Others gather in the hollows, where they hit far more often."""
    if (mask := _cave("bouncing")) is not None:
        _race(mask, elasticity=1)
        _race(mask, elasticity=0.9)


def _race(mask: NDArray[np.bool_], *, elasticity: float) -> None:
    world = carom.World(gravity=(0, GRAVITY), sleep=False, threads=1)
    terrain = world.add(carom.Terrain(mask))
    world.add(carom.Bounds((0, 0, *terrain.size)))
    random = np.random.default_rng(1)
    while len(world.balls) < 1000:
        point = random.uniform(0, terrain.size)
        if not world.within(point, 2 * RADIUS):
            velocity = carom.Vec2.from_polar(SPEED, random.uniform(0, math.tau))
            world.add(carom.Ball(point, RADIUS, velocity=velocity, elasticity=elasticity))
    spaces = {
        "pymunk, hash": _space_like(world, hashed=True),
        "pymunk, tree": _space_like(world, hashed=False),
    }
    steps = [lambda engine=engine: engine.step(DT) for engine in (world, *spaces.values())]
    # Shown for its quality. The target is against the two that take one step a frame.
    tuned = spaces["pymunk, 8 steps"] = _space_like(world, hashed=True)
    steps.append(lambda: [tuned.step(DT / 8) for _ in range(8)])
    in_turns(steps, rounds=1, calls=60)
    times = in_turns(steps, rounds=11, calls=20)

    ends = [world.positions, *([body.position for body in space.bodies] for space in spaces.values())]
    title = f"Cave, e = {elasticity}"
    print(f"{title:<18}{'a step':>10}{'/ carom':>9}{'escaped':>9}")
    for name, taken, positions in zip(["carom", *spaces], times, ends, strict=True):
        escaped = sum(_has_escaped(terrain, position) for position in positions)
        print(f"  {name:<16}{duration(taken):>10}{ratio(taken, times[0]):>9.2f}{escaped:>9}")
    lead = min(ratio(taken, times[0]) for taken in times[1:3])
    verdict("{:.2f} times as fast as pymunk", lead, at_least=1)


def _cave(benchmark: str) -> NDArray[np.bool_] | None:
    if not CAVE.exists():
        print(f"terrain {benchmark}: skipped, because there is no {CAVE}\n")
        return None
    return carom.Terrain.from_image(CAVE).mask


def _ready(terrain: carom.Terrain) -> carom.World:
    """A ball and a step make the world index the terrain."""
    world = carom.World(sleep=False)
    world.add(terrain)
    world.add(carom.Ball((-100, -100), RADIUS))
    world.step(DT)
    return world


def _piece(mask: NDArray[np.bool_], left: int, top: int) -> NDArray[np.bool_]:
    return mask[top : top + 512, left : left + 512]


def _surface(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The x and y of each floor and ceiling pixel."""
    return np.argwhere(mask[1:] != mask[:-1])[:, ::-1]


def _crater_sites(terrain: carom.Terrain, count: int) -> list[carom.Vec2]:
    """Each is on the surface that the earlier ones leave, and clear of the picture's edges."""
    random = np.random.default_rng(1)
    sites = []
    for _ in range(count):
        sites.append(terrain.origin + (random.choice(_surface(terrain.mask[40:-40, 40:-40])) + 40).tolist())
        terrain.carve(sites[-1], 30)
    return sites


def _blaster(terrain: carom.Terrain, centers: list[carom.Vec2]) -> Callable[[], None]:
    world = _ready(terrain)
    remaining = iter(centers)

    def blast() -> None:
        terrain.carve(next(remaining), 30)
        world.step(DT)

    return blast


def _space_like(world: carom.World, *, hashed: bool) -> pymunk.Space:
    """With carom's own contour, and thick walls round it."""
    terrain = world.obstacles[0]
    space = pymunk.Space()
    space.gravity = world.gravity
    tiles = itertools.product(*map(range, terrain._bitmap.tile_shape))
    contour = np.concatenate([terrain._bitmap.segments(*tile) for tile in tiles]).tolist()
    shapes = [pymunk.Segment(space.static_body, row[:2], row[2:], 0) for row in contour]
    right, bottom = (side + 50 for side in terrain.size)
    corners = [(-50, -50), (right, -50), (right, bottom), (-50, bottom), (-50, -50)]
    shapes += [pymunk.Segment(space.static_body, a, b, 50) for a, b in itertools.pairwise(corners)]
    if hashed:
        space.use_spatial_hash(4 * RADIUS, 10 * len(shapes))
    for ball in world.balls:
        body = pymunk.Body(1, 0.4 * RADIUS**2)
        body.position, body.velocity = ball.position, ball.velocity
        space.add(body)
        shapes.append(pymunk.Circle(body, RADIUS))
    for shape in shapes:
        # pymunk multiplies the two shapes' values.
        shape.elasticity = math.sqrt(world.balls[0].elasticity)
    space.add(*shapes)
    return space


def _has_escaped(terrain: carom.Terrain, position: tuple[float, float]) -> bool:
    (x, y), (width, height) = position, terrain.size
    return terrain.is_solid(position) or not (0 < x < width and 0 < y < height)
