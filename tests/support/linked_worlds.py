"""Random worlds with links, curves, belts, sensor balls and the like. Each function takes a `Maker`."""

import math

import carom
from carom import Vec2
from support.random_worlds import add_if_clear


def _link(make, a, b, *, slack):
    """With no `slack` it starts with no energy of its own."""
    rng = make.rng
    kind = rng.choice([carom.Rod, carom.Rope, carom.Rope, carom.Spring])
    options = {"breaks_above": rng.choice([None] * 5 + [make.length(3000, 1e5)])}
    if kind is carom.Spring:
        options |= {"stiffness": rng.choice([0, 30, 1e4, 1e9]), "damping": rng.choice([0, 1, 1e4])}
    elif kind is carom.Rope:
        options |= {"elasticity": rng.choice([0, 0, 0.5, 1])}
    return kind(a, b, make.length(0, 10, 60, 300) if slack else None, **options)


def _chain(make, world, speed):
    rng, place, step = make.rng, make.spot(), make.vector(6, 12, 30)
    last = rng.choice([place, None])
    for _ in range(rng.choice([1, 3, 12])):
        place += step
        step = step.rotated(rng.uniform(-0.5, 0.5))
        ball = make.ball(speed, place, make.length(2, 2.9))
        if not 10 < min((place - make.corner) / make.unit) <= max((place - make.corner) / make.unit) < 390:
            return
        add_if_clear(world, ball)
        if ball in world:
            if last is not None:
                world.add(_link(make, ball, last, slack=False))
            last = ball


def _curve(make, **options):
    center, count = make.spot(), make.rng.choice([3, 5, 9])
    points = [
        center + Vec2.from_polar(make.length(make.rng.uniform(30, 120)), i * math.tau / count)
        for i in range(count)
    ]
    return carom.Curve(points, closed=make.rng.random() < 0.5, thickness=make.length(0, 0, 6), **options)


def hanging(make):
    """Chains and loose balls among fixed curves. Nothing drives it."""
    rng, world = make.rng, make.box()
    for _ in range(rng.randrange(4)):
        world.add(rng.choice([_curve, lambda make: make.obstacle(driven=False)])(make))
    speed = rng.choice([0, 100, 1000, 5000])
    for _ in range(rng.choice([1, 3])):
        _chain(make, world, speed)
    for _ in range(rng.choice([0, 5, 50])):
        add_if_clear(world, make.ball(speed, sensor=rng.random() < 0.1, spin_drag=rng.choice([0, 0, 3])))
    return world


def unlinked(make):
    """Curves, belts and moving obstacles, and balls that start clear of them."""
    rng, world = make.rng, make.box()
    for _ in range(rng.randrange(6)):
        obstacle = world.add(make.obstacle(driven=True) if rng.random() < 0.7 else _curve(make))
        obstacle.surface_speed = make.length(0, 300)
        if isinstance(obstacle, carom.Terrain):
            # Its outline is only traced to a part of a pixel, and not alike in a mirror.
            world.remove(obstacle)
    for _ in range(rng.choice([1, 2, 8])):
        options = {"sensor": rng.random() < 0.1, "magnus": rng.choice([0, 0, 0.05])}
        add_if_clear(world, make.ball(1000, **options))
    return world


def tangled(make):
    """Links that contradict each other and hold on to moving things, and every other option."""
    rng, world = make.rng, make.box()
    for _ in range(rng.randrange(5)):
        obstacle = world.add(
            make.obstacle(driven=True) if rng.random() < 0.6 else _curve(make, angle=rng.choice([0, 1]))
        )
        obstacle.surface_speed = make.length(0, 300)
        if not isinstance(obstacle, carom.Terrain) and rng.random() < 0.3:
            obstacle.one_way = make.vector(1)
        if not isinstance(obstacle, carom.Terrain) and rng.random() < 0.3:
            obstacle.move_to(make.spot(), rng.choice([0, 2]), duration=rng.choice([0.02, 0.3]), yielding=True)
    if rng.random() < 0.3:
        field = world.add(rng.choice([make.radial(), make.zone(True)]))
        field.ignores = "ghost"
        if isinstance(field, carom.Radial):
            field.reach = make.length(100)
    for _ in range(rng.choice([2, 8, 45])):
        options = {
            "sensor": rng.random() < 0.15,
            "magnus": rng.choice([0, 0, 0.05]),
            "spin_drag": rng.choice([0, 2]),
        }
        world.add(
            make.ball(
                rng.choice([0, 1000]), speed_limit=rng.choice([None, None, make.length(300)]), **options
            )
        )
    for _ in range(rng.choice([0, 1, 5, 20])):
        a, b = rng.sample(world.balls, 2)
        b = rng.choice([b, b, make.spot(), rng.choice(world.obstacles).at(make.spot())])
        world.add(_link(make, a, b, slack=rng.random() < 0.3))
    return world
