"""Plays a scene turned, moved, rescaled and stepped in different ways.

A test builds its scene, and reads its results, in the scene's own plain coordinates.
"""

import math
import random
from dataclasses import dataclass

import carom
from carom import Vec2

VECTORS = ("velocity", "acceleration", "one_way", "gravity", "air_velocity")
LENGTHS = (
    "thickness",
    "kick",
    "deceleration",
    "core",
    "reach",
    "surface_speed",
    "speed_limit",
    "breaks_above",
)


@dataclass(frozen=True)
class Pose:
    name: str
    angle: float = 0
    offset: tuple = (0, 0)
    scale: float = 1
    dt: float | str = 1 / 60


POSES = [
    Pose("plain"),
    Pose("turned-one-step", angle=0.7, dt="whole"),
    Pose("far-144hz", angle=math.pi, offset=(1e6, -3e5), dt=1 / 144),
    Pose("metres-random", angle=-2.1, offset=(-37.5, 12.25), scale=0.0028575, dt="random"),
    Pose("huge-7hz", angle=4.0, offset=(-2e5, -9e5), scale=40, dt=1 / 7),
]


class Stage:
    def __init__(self, pose):
        self.pose = pose
        self.random = random.Random(1)

    # ---- Into the world

    def vector(self, vector):
        return Vec2(*vector).rotated(self.pose.angle) * self.pose.scale

    def point(self, point):
        return self.vector(point) + self.pose.offset

    def options(self, options):
        placed = dict(options)
        for name, value in options.items():
            if name in VECTORS:
                placed[name] = self.vector(value)
            elif name in LENGTHS:
                placed[name] = value * self.pose.scale
            elif name == "quadratic_drag":
                placed[name] = value / self.pose.scale
            elif name == "pivot":
                placed[name] = self.point(value)
        return placed

    def begin(self, **options):
        self.world = carom.World(**self.options(options))
        return self.world

    def ball(self, position, radius, elasticity=1, **options):
        options = self.options(options)
        return self.world.add(
            carom.Ball(self.point(position), radius * self.pose.scale, elasticity=elasticity, **options)
        )

    def wall(self, a, b, **options):
        return self.world.add(carom.Wall(self.point(a), self.point(b), **self.options(options)))

    def floor(self, **options):
        return self.wall((-5000, 0), (5000, 0), **options)

    def chain(self, points, **options):
        return self.world.add(carom.Chain(map(self.point, points), **self.options(options)))

    def polygon(self, points, **options):
        return self.world.add(carom.Polygon(map(self.point, points), **self.options(options)))

    def box(self, x, y, width, height, **options):
        return self.chain(corners(x, y, width, height), closed=True, **options)

    def block(self, x, y, width, height, **options):
        return self.polygon(corners(x, y, width, height), **options)

    def peg(self, center, radius, **options):
        return self.world.add(
            carom.Peg(self.point(center), radius * self.pose.scale, **self.options(options))
        )

    def arc(self, center, radius, start=0, end=math.tau, **options):
        angles = start + self.pose.angle, end + self.pose.angle
        return self.world.add(
            carom.Arc(self.point(center), radius * self.pose.scale, *angles, **self.options(options))
        )

    def zone(self, x, y, width, height, **options):
        return self.world.add(
            carom.Zone(map(self.point, corners(x, y, width, height)), **self.options(options))
        )

    def radial(self, center, strength, falloff, **options):
        strength *= self.pose.scale ** (1 + falloff)
        return self.world.add(
            carom.Radial(self.point(center), strength, falloff=falloff, **self.options(options))
        )

    def curve(self, points, **options):
        return self.world.add(carom.Curve(map(self.point, points), **self.options(options)))

    def link(self, kind, a, b, length=None, **options):
        end = self.point(b) if isinstance(b, tuple) else b
        return self.world.add(kind(a, end, length and length * self.pose.scale, **self.options(options)))

    def move(self, obstacle, position, **options):
        obstacle.move_to(self.point(position), **options)

    # ---- Time

    def run_to(self, time):
        """Every event up to that time."""
        events = []
        while (left := time - self.world.time) > 1e-10:
            dt = {"whole": left, "random": self.random.uniform(0, 0.05)}.get(self.pose.dt, self.pose.dt)
            events += self.world.step(min(dt, left))
        return events

    def hits_to(self, time):
        return [event for event in self.run_to(time) if isinstance(event, carom.Hit)]

    def watch(self, end, interval=0.013):
        """Pauses often, and off the tick's edges, on the way to that time."""
        while self.world.time < end - 1e-9:
            self.run_to(min(self.world.time + interval, end))
            yield self.world.time

    # ---- Back out

    def plain_vector(self, vector):
        return vector.rotated(-self.pose.angle) / self.pose.scale

    def plain_point(self, point):
        return self.plain_vector(point - self.pose.offset)

    def direction(self, normal):
        return normal.rotated(-self.pose.angle)

    def position(self, thing):
        return self.plain_point(thing.position)

    def velocity(self, thing):
        return self.plain_vector(thing.velocity)

    def tension(self, link):
        return link.tension / self.pose.scale

    def kinetic_energy(self):
        return sum(ball.kinetic_energy for ball in self.world.balls) / self.pose.scale**2

    def energy(self):
        """With gravity's potential, which is zero at the scene's own origin."""
        gravity = self.plain_vector(self.world.gravity)
        return self.kinetic_energy() - sum(
            ball.mass * gravity.dot(self.position(ball)) for ball in self.world.balls
        )


def corners(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
