"""Seeded worlds with some of everything in a closed box, and seeded edits to them."""

import math
import random

import numpy as np

import carom
from carom import Vec2

SIDE = 400


def random_world(seed, *, driven):
    """Without `driven`, nothing in it can add energy."""
    rng = random.Random(seed)
    world = carom.World(gravity=rng.choice([(0, 0), (0, 980), (300, -500)]), sleep=rng.random() < 0.8)
    world.add(carom.Bounds((0, 0, SIDE, SIDE)))
    for _ in range(rng.randrange(7)):
        world.add(random_obstacle(rng, driven))
    if driven and rng.random() < 0.3:
        world.add(carom.Radial(spot(rng), rng.uniform(-5e4, 5e4), core=rng.choice([0, 20])))
    if rng.random() < 0.3:
        push = Vec2.from_polar(2000 * driven, rng.uniform(0, 7))
        world.add(
            carom.Zone(
                (*spot(rng), 150, 100), acceleration=push, linear_drag=3, deceleration=rng.choice([0, 99])
            )
        )
    speed = rng.choice([0, 100, 1000, 20000])
    for _ in range(rng.choice([3, 20, 60])):
        ball = random_ball(rng, speed)
        if driven or not world.within(ball.position, ball.radius):
            world.add(ball)
    return world


def spot(rng):
    return Vec2(rng.uniform(25, SIDE - 25), rng.uniform(25, SIDE - 25))


def random_ball(rng, speed):
    return carom.Ball(
        spot(rng),
        rng.choice([2, 8, 8, 20]),
        velocity=Vec2.from_polar(speed * rng.random(), rng.uniform(0, 7)),
        mass=rng.choice([1, 1, 1, 10, 1000]),
        elasticity=rng.choice([0, 0.3, 0.8, 1]),
        friction=rng.choice([0, 0.3, 1]),
        rolling_resistance=rng.choice([0, 0, 0.05]),
        linear_drag=rng.choice([0, 0, 0, 1, 50]),
        quadratic_drag=rng.choice([0, 0, 0, 0.01]),
        deceleration=rng.choice([0, 0, 0, 200]),
        lifetime=rng.choice([None] * 9 + [0.7]),
    )


def random_obstacle(rng, driven):
    options = rng.choice([{}] * 5 + [{"sensor": True}, {"captures": True}, {"breaks_after": 3}])
    center = spot(rng)
    if rng.random() < 0.1:
        return carom.Terrain(np.add.outer(np.arange(60), np.arange(80)) % 50 < 20, origin=center, **options)
    if driven and rng.random() < 0.5:
        options = options | {
            "angular_velocity": rng.choice([0, 1, -20]),
            "velocity": rng.choice([(0, 0), (90, 40)]),
        }
    around = [center + Vec2.from_polar(rng.uniform(15, 90), i * math.tau / 5) for i in range(5)]
    return rng.choice(
        [
            lambda: carom.Wall(center, spot(rng), thickness=rng.choice([0, 9]), **options),
            lambda: carom.Wall(center, spot(rng), one_way=(0.1, -1), **options),
            lambda: carom.Chain(around, **options),
            lambda: carom.Polygon(around, **options),
            lambda: carom.Block((*center, 70, 30), **options),
            lambda: carom.Peg(center, rng.uniform(1, 40), **options),
            lambda: carom.Arc(center, rng.uniform(10, 90), 0, rng.choice([2, 5, math.tau]), **options),
        ]
    )()


def random_edit(world, rng):
    obstacles = world.obstacles[1:]
    action = rng.randrange(9)
    if action == 0 or not world.balls:
        world.add(random_ball(rng, 500))
    elif action == 1:
        world.remove(rng.choice(world.balls))
    elif action == 2:
        rng.choice(world.balls).position = spot(rng)
    elif action == 3:
        rng.choice(world.balls).apply_impulse(Vec2.from_polar(900, rng.uniform(0, 7)))
    elif action == 4:
        ball = rng.choice(world.balls)
        ball.radius = rng.uniform(ball.radius / 2, min(ball.radius * 1.1, 20))
    elif action == 5 or not obstacles:
        world.add(random_obstacle(rng, driven=True))
    elif action == 6:
        world.remove(rng.choice(obstacles))
    elif isinstance(obstacle := rng.choice(obstacles), carom.Terrain):
        rng.choice([obstacle.carve, obstacle.fill])(obstacle.origin + Vec2(rng.uniform(0, 80), 30), 15)
    else:
        obstacle.move_to(spot(rng), rng.uniform(-3, 3), duration=rng.choice([0, 0.02, 0.5]))
