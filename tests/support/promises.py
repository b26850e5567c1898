"""Checks the promises of docs/promises.md on any world whose first obstacle is a closed box."""

import gc
import math
import pickle
import sys

import numpy as np

import carom
from support import settling
from support.random_worlds import random_edit

# Events for each ball and tick. docs/limits.md allows 8,192 elastic hits with no travel between them.
CHATTER = 10_000


class Watch:
    """Steps a world, and checks it after each step. A `passive` one has no drive, and starts with no overlap.

    Its energy is held to its start, and not to its lowest so far: `energy` leaves out what the springs of
    lasting contact store, so it dips as a pile lands and comes part of the way back (docs/limits.md).
    """

    def __init__(self, world, *, passive=False):
        self.world, self.passive = world, passive
        self.visits, self.squeezed, self.movers = set(), set(), set()
        self.energy = _energy(world)
        # Links are solved for a stretch of time, and not at an instant.
        self.slack = 1e-6 if world.links else 1e-9
        self.rods = [{link.a, link.b} for link in world.links if isinstance(link, carom.Rod)]
        self.sides = _sides(world)

    def step(self, dt):
        world = self.world
        self.movers |= set(filter(_is_moving, world.obstacles))
        allowance = _allowance(world, dt)
        taken = world._engine.events_taken()
        events = world.step(dt)
        taken = world._engine.events_taken() - taken
        assert taken <= max(allowance, _allowance(world, dt)), (
            f"{taken} events in {dt / world.tick:.1f} ticks"
        )
        _check_events(world, events, self.visits)
        _check_finite(world)
        self.squeezed |= {event.ball for event in events.squeezes}
        before, self.sides = self.sides, _sides(world)
        _check_sides(before, self.sides, self.squeezed, self.movers)
        _check_support(world)
        if self.passive:
            _check_links(world)
            _check_cores(world, self.rods)
            energy = _energy(world)
            assert energy <= self.energy * (1 + self.slack), f"energy rose from {self.energy} to {energy}"

    def note_edit(self):
        _check_events(self.world, self.world.step(0), self.visits)
        self.sides = _sides(self.world)

    def settle(self):
        settling.calm(self.world)
        self.note_edit()
        self.step(3)
        settling.check_velocities(self.world)
        settling.check_rest(self.world)
        settling.check_clear(self.world)


def check_run(world, rng, *, seconds, steps, edits=False, passive=False):
    """Step it in random slices. Returns its watch."""
    watch = Watch(world, passive=passive)
    for _ in range(steps):
        watch.step(rng.uniform(0, 2 * seconds / steps))
        if edits and rng.random() < 0.4:
            random_edit(world, rng)
            watch.note_edit()
    return watch


def check_copies(world, rng, *, ticks):
    """A copy, a pickle or a restored snapshot, stepped in slices, does what the world does in one step."""
    duration = (math.floor(world.time / world.tick) + 1 + ticks) * world.tick - world.time
    way = rng.choice(["copy", "pickle", "snapshot"])
    if way == "snapshot":
        twin, snapshot = world, world.snapshot()
    else:
        twin = world.copy() if way == "copy" else pickle.loads(pickle.dumps(world))
    whole = _history(world, [duration])
    if way == "snapshot":
        world.restore(snapshot)
    twin.threads = 1
    cuts = sorted(rng.uniform(0, duration) for _ in range(rng.randrange(5)))
    assert _history(twin, np.diff([0, *cuts, duration])) == whole, f"a sliced {way} went another way"


def check_memory(balls):
    """Memory stays flat while this many balls, and some obstacles, are added and removed in every way."""
    world = carom.World(gravity=(0, 980))
    world.add(carom.Bounds((0, 0, 400, 400)))
    world.add(carom.Peg((380, 400), 40, captures=True))
    world.add(carom.Block((100, 200, 200, 50), sensor=True))
    uses = []
    for _ in range(2):
        for _ in range(balls // 20):
            brick = world.add(carom.Block((150, 300, 50, 20), breaks_after=2))
            places = [(20 + 40 * column, 200) for column in range(10)]
            first, *_ = world.add_balls(places, 5, velocity=(90, 900), lifetime=0.4, ignores="ghost")
            world.step(1 / 60)
            world.remove(first)
            world.remove(brick)
        gc.collect()
        uses.append((len(pickle.dumps(world)), sys.getallocatedblocks(), _peak_memory()))
    for name, halfway, end in zip(("the world's size", "Python's heap", "the process"), *uses, strict=True):
        assert end <= 1.1 * halfway, f"{name} grew from {halfway} to {end}"


def _peak_memory():
    if sys.platform == "win32":
        return 1
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _history(world, slices):
    event_count = sum(len(world.step(dt)) for dt in slices)
    return event_count, world.positions.tobytes(), world.velocities.tobytes(), world.angles.tobytes()


def _check_events(world, events, visits):
    for event in events if len(events.enters) + len(events.leaves) else ():
        if isinstance(event, carom.Enter | carom.Leave):
            visit = frozenset((event.ball, event.sensor))
            assert (visit in visits) == isinstance(event, carom.Leave), f"unpaired {event}"
            visits ^= {visit}
    assert all(ball in world and sensor in world for ball, sensor in visits), "gone without a Leave"


def _check_finite(world):
    for numbers in (world.positions, world.velocities, world.angles, world.energy):
        assert np.isfinite(numbers).all(), "a number is not finite"


def _allowance(world, dt):
    """The events that are explained by its balls' chatter, and by how far they and the obstacles go."""
    if not world.balls:
        return 1000 * (dt / world.tick + 1)
    size = (world.obstacles[0].points[2] - world.obstacles[0].points[0]).length
    sweep = max(each.velocity.length + abs(each.angular_velocity) * size for each in world.obstacles)
    travel = ((np.hypot(*world.velocities.T) + sweep) / world.radii).sum() * dt
    return CHATTER * len(world.balls) * (dt / world.tick + 1) + 10 * travel


def _check_links(world):
    for link in world.links:
        error = link.ends[0].distance_to(link.ends[1]) - link.length
        error = {carom.Rod: abs(error), carom.Rope: error, carom.Spring: 0}[type(link)]
        assert error <= 0.02 * link.length + 0.5 * link.a.radius, (
            f"link {link.id} is {error / link.length:.1%} off"
        )


def _check_support(world):
    """A ball that is at rest under gravity is joined to something fixed, by a row of touches and links."""
    if world.gravity == (0, 0) or world.fields or world.air_velocity != (0, 0):
        return
    resting = {ball for ball in world.balls if ball.at_rest}
    beside = {ball: set(world.within(ball.position, 1.05 * ball.radius)) for ball in resting}
    for link in world.links:
        beside.get(link.a, set()).add(link.b)
        beside.get(link.b, set()).add(link.a)
    hanging = {ball for ball in resting if (world.gravity + ball.acceleration).length > ball.deceleration}
    while held := {ball for ball in hanging if not beside[ball] <= hanging}:
        hanging -= held
    assert not hanging, f"ball {min(ball.id for ball in hanging)} hangs in the air"


def _energy(world):
    """Measured from the box's lowest corner, so that removing a ball cannot add any."""
    lowest = max(world.gravity.dot(corner) for corner in world.obstacles[0].points)
    return sum(
        ball.kinetic_energy + ball.mass * (lowest - world.gravity.dot(ball.position)) for ball in world.balls
    )


def _ignores(thing, other):
    return other.layer in thing.ignores


def _check_cores(world, rods):
    """No ball is further into another than half of the smaller radius, give or take a twentieth."""
    positions, radii, balls = world.positions, world.radii, world.balls
    points = positions[:, 0] + 1j * positions[:, 1]
    depths = (np.add.outer(radii, radii) - abs(points[:, None] - points)) / np.minimum.outer(radii, radii)
    for first, second in np.argwhere(np.triu(depths > 0.55, 1)):
        ball, other = balls[first], balls[second]
        assert (
            _ignores(ball, other)
            or _ignores(other, ball)
            or ball.sensor
            or other.sensor
            or {ball, other} in rods
        ), f"ball {ball.id} is {depths[first, second]:.2f} radii into ball {other.id}"


def _sides(world):
    """For each barrier that divides the box in two, the balls inside it and those outside."""
    balls, positions = np.array(world.balls, dtype=object), world.positions
    sides = {}
    for obstacle in world.obstacles:
        if not (obstacle.sensor or obstacle.captures or obstacle.one_way):
            inside = _inside(obstacle, positions, world.obstacles[0])
            if inside is not None:
                # A ball that is put over a ring smaller than itself is on neither side of it.
                fits = world.radii < (obstacle.radius if isinstance(obstacle, carom.Arc) else math.inf)
                sides[obstacle] = set(balls[inside & fits]), set(balls[~inside])
                if isinstance(obstacle, carom.Curve):
                    # Its points only follow it closely, so they cannot tell the side of a ball born on it.
                    unsure = {
                        ball for ball in balls if obstacle in world.within(ball.position, ball.radius / 20)
                    }
                    sides[obstacle] = tuple(side - unsure for side in sides[obstacle])
    return sides


def _is_moving(obstacle):
    is_waiting = obstacle.world._engine.move_of(obstacle._handle) is not None
    return obstacle.velocity != (0, 0) or obstacle.angular_velocity != 0 or is_waiting


def _is_solid(obstacle):
    return isinstance(obstacle, carom.Polygon | carom.Peg | carom.Terrain) and not hasattr(
        obstacle, "outline"
    )


def _inside(obstacle, positions, box):
    """Which centres are inside it, or to one side of a wall right across the box. None if it has no sides."""
    # Terrain that is a closed line says so with an obstacle of the same shape.
    obstacle = getattr(obstacle, "outline", obstacle)
    if isinstance(obstacle, carom.Terrain):
        return np.array([obstacle in box.world.within(center) for center in positions], dtype=bool)
    if isinstance(obstacle, carom.Peg) or (
        isinstance(obstacle, carom.Arc) and obstacle.end - obstacle.start > math.tau - 1e-9
    ):
        return np.hypot(*(positions - obstacle.center).T) < obstacle.radius
    if isinstance(obstacle, carom.Wall):
        ends = np.array([obstacle.a, obstacle.b])
        low, high = box.points[0], box.points[2]
        if _is_moving(obstacle) or not ((ends.min(0) < low) & (ends.max(0) > high)).any():
            return None
        return (positions - obstacle.a) @ (obstacle.b - obstacle.a).rotated(math.pi / 2) > 0
    if isinstance(obstacle, carom.Polygon) or getattr(obstacle, "closed", False):
        points = (
            obstacle._placed(obstacle._built_strands()[0])
            if isinstance(obstacle, carom.Curve)
            else obstacle.points
        )
        corners = np.array(points) @ (1, 1j) - (positions @ (1, 1j))[:, None]
        return abs(np.angle(np.roll(corners, 1, axis=1) * corners.conj()).sum(axis=1)) > math.pi
    return None


def _check_sides(before, after, squeezed, movers):
    # A ball that an edit has left inside a solid is pushed out, and may pass through others on its way.
    buried = set().union(*(inside for obstacle, (inside, _) in before.items() if _is_solid(obstacle)))
    for obstacle in before.keys() & after.keys():
        (was_inside, was_outside), (inside, outside) = before[obstacle], after[obstacle]
        crossed = (was_inside & outside) | (was_outside & inside)
        # A moving obstacle gives way to a ball that it has squeezed.
        if obstacle in movers:
            crossed -= squeezed | buried
        if _is_solid(obstacle):
            crossed -= buried
        for ball in crossed:
            assert _ignores(ball, obstacle), f"ball {ball.id} crossed {type(obstacle).__name__} {obstacle.id}"
