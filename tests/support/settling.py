"""Checks what a world does once nothing drives it: it moves as it says, clears its overlaps, and rests."""

import bisect
import itertools
import math

import numpy as np

import carom
from carom import Vec2

# In radii. See docs/limits.md.
SUNK, CORE = 0.15, 0.55
# In radii a second: the fastest that balls drift out of each other.
DRIFT = 4
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


def calm(world):
    """Stop all that could drive it, and give every ball drag, so that it must come to rest."""
    for thing in world.fields:
        world.remove(thing)
    world.air_velocity = (0, 0)
    for obstacle in world.obstacles:
        obstacle.kick = obstacle.surface_speed = 0
        if not isinstance(obstacle, carom.Terrain):
            obstacle.move_to(obstacle.position, obstacle.angle, duration=0)
            obstacle.velocity, obstacle.angular_velocity = (0, 0), 0
    for link in world.links:
        if isinstance(link, carom.Spring):
            # A strong damper creeps for minutes.
            link.damping = min(link.damping, 1)
    for ball in world.balls:
        ball.acceleration = (0, 0)
        ball.linear_drag = ball.spin_drag = 3
        ball.elasticity = min(ball.elasticity, 0.8)


def check_velocities(world, seconds=0.25, samples=101):
    """Each ball goes where the velocities that it reports would take it, but for drifts out of overlap."""
    if any(_is_sunk(world, ball) for ball in world.balls):
        return
    balls, start = world.balls, world.positions
    # One that is nearly out of an overlap has the rest of it to drift.
    slacks = [SUNK if _blockers(world, ball, ball.position, 0.9 * ball.radius) else 0.1 for ball in balls]
    walls = [_wall_normals(ball) for ball in balls]
    reports, jostled = [world.velocities], _jostled(world)
    # Even steps could keep time with a ball that chatters, and always find it going the same way.
    steps = seconds / samples * (0.5 + np.arange(samples) * GOLDEN_RATIO % 1)
    for step in steps:
        if world.step(step).removals:
            return
        reports.append(world.velocities)
    reports = np.array(reports).T
    errors = np.hypot(*((world.positions - start).T - (reports[..., 1:] + reports[..., :-1]) @ steps / 2))
    # A change of velocity may come anywhere between two samples.
    doubts = np.hypot(*np.diff(reports)) @ steps
    jostled |= _jostled(world)
    doubts += [_way_out_of_wedge(*each, seconds) for each in zip(balls, start, walls, strict=True)]
    for ball, error, doubt, slack in zip(balls, errors, doubts, slacks, strict=True):
        doubt += ((ball in jostled) * DRIFT * seconds + slack) * ball.radius
        assert error <= doubt, f"ball {ball.id} is {error / ball.radius:.2f} radii astray"


def _is_sunk(world, ball):
    """A crushed ball keeps its side of a wall that has passed right through it."""
    is_crushed = any(
        each.other not in world.within(each.point, 0.5 * ball.radius)
        for each in ball.contacts
        if isinstance(each.other, carom.Obstacle)
    )
    return is_crushed or _blockers(world, ball, ball.position, (1 - SUNK) * ball.radius)


def _way_out_of_wedge(ball, start, normals, seconds):
    """How far it may have drifted from between walls. In a narrow wedge that is far more than its depth."""
    move = ball.position - start
    leaves = len(normals) > 1 and all(move.dot(normal) > -0.01 * ball.radius for normal in normals)
    return min(move.length, DRIFT * seconds * ball.radius) * leaves


def _wall_normals(ball):
    return [each.normal for each in ball.contacts if isinstance(each.other, carom.Obstacle)]


def _jostled(world):
    return {ball for ball in world.balls if any(isinstance(each.other, carom.Ball) for each in ball.contacts)}


def check_rest(world, seconds=120):
    """A ball may still be creeping down a very gentle slope, or spinning itself out on cloth."""
    world.run_until_rest(seconds)
    restless = [ball for ball in world.balls if not ball.at_rest]
    energy, starts = _energy_of(world, restless), [(ball.position, ball.roll) for ball in restless]
    if world.step(10 * bool(restless)).removals:
        # A ball that leaves takes its potential energy along, so the two energies cannot be compared.
        check_rest(world, seconds)
        return
    runs_down = any(
        ball.position.distance_to(start) > 0.01 * ball.radius or ball.roll.length < roll.length - ball.radius
        for ball, (start, roll) in zip(restless, starts, strict=True)
    )
    assert world.at_rest or (runs_down and _energy_of(world, restless) < energy), (
        f"ball {restless[0].id} never rests"
    )


def _energy_of(world, balls):
    return sum(ball.kinetic_energy - ball.mass * world.gravity.dot(ball.position) for ball in balls)


def check_clear(world):
    """No ball that has room is left inside anything. A load, or a wedge's grip, can hold one at its core."""
    for ball in world.balls:
        contacts = ball.contacts
        is_loaded = len(contacts) > 1 or any(isinstance(each.other, carom.Ball) for each in contacts)
        size = (1 - (CORE if is_loaded and any(each.force for each in contacts) else SUNK)) * ball.radius
        is_stuck = _blockers(world, ball, ball.position, size) and _has_room(world, ball)
        assert not is_stuck, f"ball {ball.id} stays inside something"


def _is_linked(world, ball):
    return any(ball in (link.a, link.b) for link in world.links)


def _blockers(world, ball, center, radius):
    """One-way walls are left out, since a ball may rest part way through one."""
    return [
        other
        for other in world.within(center, radius, ignores=(ball, *ball.ignores))
        if ball.layer not in other.ignores
        and not (isinstance(other, carom.Obstacle) and (other.one_way or other.captures))
        and not (isinstance(other, carom.Ball) and (ball.sensor or other.radius < ball.radius))
    ]


def _has_room(world, ball):
    """Whether it would fit a short way off, and be less deep in things at every step of the way."""
    # No way leads into a wall that it touches. A crushed ball keeps its side of one that is past its centre.
    sides = _wall_normals(ball)
    for turn in range(0 if _is_linked(world, ball) else 16):
        way = Vec2.from_polar(ball.radius, turn * math.tau / 16)
        if any(way.dot(side) < 0 for side in sides):
            continue
        places = [ball.position + way * step for step in (0, 0.03, 0.1, 0.3, 0.6, 1, 1.5)]
        sizes = [_clearance(world, ball, place) for place in places]
        widens = all(before < after or after == 1 for before, after in itertools.pairwise(sizes))
        if widens and sizes[-1] == 1 and not world.cast(ball.position, way, 1.5 * ball.radius, ignores=ball):
            return True
    return False


def _clearance(world, ball, center):
    """The share of its radius that would fit there, to a 256th."""

    def is_blocked(size):
        return bool(world.within(center, ball.radius * size / 256, ignores=ball))

    return bisect.bisect(range(1, 257), False, key=is_blocked) / 256
