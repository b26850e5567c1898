"""Finds what a rope can be tied to, and the ropes that the eraser touches."""

from itertools import pairwise

from carom import Ball, Link, Obstacle, Vec2, World

_PIECES = 16


def thing_at(world: World, point: Vec2, reach: float, but: object = None) -> Ball | Obstacle | None:
    """The nearest ball within reach, or else an obstacle under the point."""
    balls = (thing for thing in world.within(point, reach) if isinstance(thing, Ball) and thing is not but)
    obstacles = (thing for thing in world.within(point, reach / 2) if isinstance(thing, Obstacle))
    return next(balls, None) or next(obstacles, None)


def ropes_near(world: World, point: Vec2, reach: float) -> list[Link]:
    return [rope for rope in world.links if _is_near(rope, world.gravity, point, reach)]


def _is_near(rope: Link, gravity: Vec2, point: Vec2, reach: float) -> bool:
    (a, b), length = rope.ends, rope.length or 0
    # However it hangs, it stays in the ellipse that has its ends for foci.
    if (point - a).length + (point - b).length > length + 2 * reach:
        return False
    line = _hanging(a, b, length, gravity)
    return any(_distance(point, start, end) <= reach for start, end in pairwise(line))


def _hanging(a: Vec2, b: Vec2, length: float, gravity: Vec2) -> list[Vec2]:
    """The parabola of that length, as `draw_world` shows it. Its sag is found by halving."""
    chord = b - a
    down = (gravity if any(gravity) else Vec2(-chord.y, chord.x)).normalized()
    shares = [piece / _PIECES for piece in range(_PIECES + 1)]
    sag = step = length / 4
    for _ in range(8):
        line = [a + chord * share + down * (4 * sag * share * (1 - share)) for share in shares]
        step /= 2
        sag += step if sum((end - start).length for start, end in pairwise(line)) < length else -step
    return line


def _distance(point: Vec2, start: Vec2, end: Vec2) -> float:
    way = (end - start).normalized()
    along = min(max((point - start).dot(way), 0), (end - start).length)
    return (start + way * along - point).length
