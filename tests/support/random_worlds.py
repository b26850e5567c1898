"""Builds random worlds with some of everything in a closed box, at any scale, and makes random edits."""

import math
import random

import numpy as np

import carom
from carom import Vec2

SIDE = 400
LAYERS = ["default"] * 6 + ["ghost"]


class Maker:
    """Makes random things for one box. Lengths are written for a box of `SIDE`, and scaled by `unit`."""

    def __init__(self, rng, corner, unit):
        self.rng, self.corner, self.unit = rng, corner, unit

    @classmethod
    def anywhere(cls, rng):
        unit = rng.choice([1, 1, 1e-6, 0.003, 7e4])
        return cls(rng, Vec2.from_polar(unit * rng.choice([0, 500, 1e6]), rng.uniform(0, 7)), unit)

    def length(self, *choices):
        """One of these lengths, speeds or accelerations."""
        return self.unit * self.rng.choice(choices)

    def vector(self, *lengths):
        return Vec2.from_polar(self.length(*lengths), self.rng.uniform(0, math.tau))

    def at(self, x, y):
        return self.corner + Vec2(x, y) * self.unit

    def spot(self):
        return self.at(self.rng.uniform(25, SIDE - 25), self.rng.uniform(25, SIDE - 25))

    def box(self, side=SIDE):
        """A world whose first obstacle is its box."""
        rng = self.rng
        world = carom.World(sleep=rng.random() < 0.8)
        if rng.random() < 0.15:
            world.cloth = carom.Cloth(gravity=self.length(980))
        else:
            world.gravity = Vec2(*rng.choice([(0, 0), (0, 980), (300, -500)])) * self.unit
        world.add(carom.Bounds((*self.corner, self.length(side), self.length(side))))
        return world

    def ball(self, speed, position=None, radius=None, **options):
        rng = self.rng
        chosen = {
            "velocity": self.vector(speed * rng.random()),
            "mass": rng.choice([1, 1, 1, 10, 100]),
            "elasticity": rng.choice([0, 0.3, 0.8, 1]),
            "friction": rng.choice([0, 0.3, 1]),
            "angular_velocity": rng.choice([0, 0, 0, -30]),
            "inertia": rng.choice([0.4, 0.4, 0.5, 1]),
            "rolling_resistance": rng.choice([0, 0, 0.05]),
            "linear_drag": rng.choice([0, 0, 0, 1, 50]),
            "quadratic_drag": rng.choice([0, 0, 0, 0.01]) / self.unit,
            "deceleration": self.length(0, 0, 0, 200),
            "lifetime": rng.choice([None] * 9 + [0.2]),
            "breaks_after": rng.choice([None] * 19 + [4]),
            "layer": rng.choice(LAYERS),
            "ignores": rng.choice([()] * 9 + ["ghost"]),
        }
        return carom.Ball(position or self.spot(), radius or self.length(2, 8, 8, 20), **chosen | options)

    def obstacle(self, driven):
        rng, center = self.rng, self.spot()
        options = dict(rng.choice([{}] * 5 + [{"sensor": True}, {"captures": True}, {"breaks_after": 3}]))
        options |= {"layer": rng.choice(LAYERS), "friction": rng.choice([None, None, 0.5])}
        if rng.random() < 0.1:
            stripes = np.add.outer(np.arange(60), np.arange(80)) % 50 < rng.choice([1, 20])
            return carom.Terrain(stripes, origin=center, scale=self.unit, **options)
        if driven and rng.random() < 0.5:
            options |= {"angular_velocity": rng.choice([0, 1, -20]), "velocity": self.vector(0, 100)}
        elif driven and rng.random() < 0.1:
            options |= {"kick": self.length(200)}
        around = [
            center + Vec2.from_polar(self.length(rng.uniform(15, 90)), i * math.tau / 5) for i in range(5)
        ]
        return rng.choice(
            [
                lambda: carom.Wall(center, self.spot(), thickness=self.length(0, 9), **options),
                lambda: carom.Wall(*self._across(), **options),
                lambda: carom.Wall(center, self.spot(), one_way=(0.1, -1), **options),
                lambda: carom.Chain(around, closed=rng.random() < 0.6, **options),
                lambda: carom.Polygon(around, **options),
                lambda: carom.Block((*center, self.length(70), self.length(30)), **options),
                lambda: carom.Peg(center, self.length(rng.uniform(1, 40)), **options),
                lambda: carom.Arc(
                    center, self.length(rng.uniform(10, 90)), 0, rng.choice([2, 5, math.tau]), **options
                ),
            ]
        )()

    def _across(self):
        return self.at(-1, self.rng.uniform(0, SIDE)), self.at(SIDE + 1, self.rng.uniform(0, SIDE))

    def zone(self, driven):
        return carom.Zone(
            (*self.spot(), self.length(150), self.length(100)),
            acceleration=self.vector(2000 * driven),
            linear_drag=3,
            deceleration=self.length(0, 99),
        )

    def radial(self):
        area = self.unit * self.unit
        return carom.Radial(self.spot(), self.rng.uniform(-5e4, 5e4) * area, core=self.length(0, 20))


def add_if_clear(world, ball):
    if not world.within(ball.position, ball.radius):
        world.add(ball)


def random_world(seed, *, driven):
    """Without `driven`, nothing in it can add energy."""
    rng = random.Random(seed)
    make = Maker.anywhere(rng)
    world = make.box()
    for _ in range(rng.randrange(7)):
        world.add(make.obstacle(driven))
    if driven and rng.random() < 0.3:
        world.add(make.radial())
    if driven and rng.random() < 0.2:
        world.air_velocity = make.vector(300)
    if rng.random() < 0.3:
        world.add(make.zone(driven))
    speed = rng.choice([0, 100, 1000, 20000])
    for _ in range(rng.choice([3, 8, 20, 20, 60])):
        if driven:
            world.add(make.ball(speed))
        else:
            add_if_clear(world, make.ball(speed))
    return world


def random_edit(world, rng):
    """Change one thing in a world that `random_world` made."""
    box, *obstacles = world.obstacles
    make = Maker(rng, box.points[0], (box.points[2] - box.points[0]).x / SIDE)
    action = rng.randrange(12)
    if world.links and rng.random() < 0.3:
        _edit_link(world, rng.choice(world.links), make)
    elif action == 0 or not world.balls:
        world.add(make.ball(500))
    elif action < 7:
        _edit_ball(world, rng.choice(world.balls), make)
    elif action == 7:
        world.explode(make.spot(), make.length(150), make.length(2000))
    elif action == 8 or not obstacles:
        world.add(make.obstacle(driven=True))
    elif action == 9:
        world.remove(rng.choice([*obstacles, *world.fields]))
    elif isinstance(obstacle := rng.choice(obstacles), carom.Terrain):
        center = obstacle.origin + Vec2(rng.uniform(0, 80), 30) * make.unit
        rng.choice([obstacle.carve, obstacle.fill])(center, make.length(15))
    else:
        obstacle.move_to(make.spot(), rng.uniform(-3, 3), duration=rng.choice([0, 0.02, 0.5]))


def _edit_link(world, link, make):
    if make.rng.random() < 0.3:
        world.remove(link)
    else:
        link.length = make.rng.choice([None, 0.9 * link.length, make.length(0, 50)])


def _edit_ball(world, ball, make):
    rng = make.rng
    action = rng.randrange(6)
    if action == 0:
        world.remove(ball)
    elif action == 1:
        ball.position = make.spot()
    elif action == 2:
        ball.apply_impulse(make.vector(900), ball.position + make.vector(0, 1))
    elif action == 3:
        ball.radius = rng.uniform(ball.radius / 2, min(ball.radius * 1.1, make.length(20)))
    elif action == 4:
        ball.acceleration = make.vector(0, 1500)
    else:
        option = rng.choice(["mass", "elasticity", "friction", "linear_drag", "layer", "ignores", "sensor"])
        setattr(ball, option, getattr(make.ball(0), option))
