"""Balls and cushions on open cloth, for the tests of pool physics."""

import math

from carom import Ball, Cloth, Vec2, Wall, World

RADIUS = 0.028575
SLIDING = 0.2 * 9.81
ROLLING = 0.01 * 9.81
# In joules: that of a pool ball at a third of a millimetre a second. Lasting contact is a stiff spring,
# which gives back up to this much as it unloads.
SPRING_ENERGY = 1e-8


def on_cloth(*things):
    world = World(cloth=Cloth())
    for thing in things:
        world.add(thing)
    return world


def smooth_ball(position=(0, 0), elasticity=1, **options):
    return Ball(position, RADIUS, elasticity=elasticity, **options)


def cushion(a=(-50, 0), b=(50, 0)):
    return Wall(a, b, elasticity=0.85, friction=0.2)


def touching_at(degrees):
    """Where a ball lies that one at the origin, going along +x, is about to cut by this angle."""
    return Vec2.from_polar(2 * RADIUS + 1e-12, math.radians(degrees))


def heading(ball):
    return math.degrees(ball.velocity.angle)


def run_losing_energy(world, dt=0.01):
    """To rest, and returns the hits."""
    hits = []
    while not world.at_rest:
        before = world.energy
        hits += world.step(dt).hits
        assert world.energy <= before + SPRING_ENERGY
        assert world.time < 60
    return hits
