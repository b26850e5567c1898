"""Histories that are the same, bit for bit, on every platform. It needs only carom: no pytest and no threads.

Run as a script, it prints the present digests, and fails if one is not the pinned one. Nothing here may use
`math.sin`, `**` or the like, since those differ between platforms.
"""

import functools
import hashlib
import math
import random
import sys

import numpy as np

import carom
from carom import Ball, Vec2, billiards
from carom.scenes import SCENES

# Any change to the kernel's arithmetic, or to a scene, changes these. Paste in what the script prints.
# The first half of each is of the motion. The second is of the checksums, which a new option changes too.
PINNED = {
    "breaks": "229a6c237e18-2ed3da5b876f",
    "spin": "dd62fd2eefdc-39009873a2fc",
    "drag": "3a5916f35ced-28f205dcc2c2",
    "fields": "b59226cd9a36-c2ffe4039642",
    "turning": "640e738df543-ed7fa2131f54",
    "terrain": "7e6a820ac616-05881ae8734e",
    "crush": "2ff966fc6d83-16c140a9511f",
    "aim": "2c10e6a83505-e3b0c44298fc",
    "linked": "9e5f5182056e-5fb843af2745",
    "scene break": "1a1c5148cfd1-5521aa4b1784",
    "scene pit": "fde378088561-652422efa4a4",
    "scene hexagon": "7cd0a3554514-a6818cffce6b",
    "scene rings": "a468b75ff58f-929f45131aec",
    "scene galton": "77f683a2e6e6-62b1053ad1ed",
    "scene cradle": "e8a2778405d3-f183c90deeb8",
    "scene ships": "be36c636e010-dd4e183a290d",
    "gas": "fa45c60d968f-3f1b2e02fd3a",
    "pile": "d36c8f2f4bd6-fcb692fb8ab8",
    "mixture": "0f72d18db32c-b984609e0cc3",
}


class Log:
    """A digest of all that it is shown."""

    def __init__(self):
        self._hash = hashlib.sha256()
        self._checksums = hashlib.sha256()

    def note(self, *arrays):
        for numbers in arrays:
            self._hash.update(np.asarray(numbers, "<f8").tobytes())

    def step(self, world, seconds, steps=1):
        """The numbers that users read are noted as well as the checksum, so that it is no judge of itself."""
        for _ in range(steps):
            events = world.step(seconds / steps)
            self.note(len(events), world.positions, world.velocities, world.angles, world.energy)
            self.note([event.time for event in events[:20]])
            self.note([(*hit.point, *hit.normal, hit.speed, hit.impulse) for hit in events.hits[:20]])
            self._checksums.update(world.checksum().encode())

    def digest(self):
        return f"{self._hash.hexdigest()[:12]}-{self._checksums.hexdigest()[:12]}"


# ---- Small worlds


def racked(game, seed, packing="snug", length=2.54):
    table = billiards.Table(length)
    world = table.world()
    return world, [world.add(ball) for ball in billiards.rack(table, game, seed, packing=packing)]


def breaks(log):
    for seed in range(24):
        game, packing = ("eight_ball", "nine_ball")[seed % 2], ("tight", "snug", "loose")[seed % 3]
        world, (cue, apex, *_) = racked(game, seed, packing, 2.54 - seed % 4 / 4)
        billiards.strike(cue, 6 + seed / 4, (apex.position - cue.position).rotated(seed / 4000))
        log.step(world, 8, 4)


def spin(log):
    """Shots with side, draw and follow, one after another on one table."""
    rng = random.Random(1)
    world, (cue, *_) = racked("eight_ball", 1)
    for _ in range(20):
        if cue not in world:
            cue = world.add(billiards.PoolBall((0.6, 0.6)))
        side, height = Vec2.from_polar(0.5, rng.uniform(0, math.tau))
        direction = rng.choice(world.balls).position - cue.position + Vec2(0.01, 0.01)
        billiards.strike(cue, rng.uniform(1, 6), direction, side=side, height=height)
        log.step(world, 6, 3)


def court(seed, count, gravity=(0, 980), **options):
    """A box with balls that fly every way."""
    rng = random.Random(seed)
    world = carom.World(gravity=gravity)
    world.add(carom.Bounds((0, 0, 800, 600)))
    for index in range(count):
        velocity = Vec2.from_polar(rng.uniform(50, 900), rng.uniform(0, math.tau))
        spot = (40 + index % 20 * 37, 30 + index // 20 * 37)
        world.add(Ball(spot, rng.uniform(4, 12), velocity=velocity, **{"friction": 0.3} | options))
    return world


def drag(log):
    world = court(2, 40)
    world.air_velocity = Vec2.from_polar(300, -0.4)
    for index, ball in enumerate(world.balls):
        ball.linear_drag = carom.drag_from_factor(1 - index % 5 * index / 200)
        ball.quadratic_drag = index % 3 / 300
        ball.deceleration = index % 4 * 40
    log.step(world, 3, 10)
    world.explode((400, 610), 300, 1500)
    world.balls[0].apply_impulse((300, -900), world.balls[0].position + Vec2(1, 2))
    log.step(world, 2, 10)
    log.note([(ball.speed, ball.kinetic_energy, ball.velocity.angle) for ball in world.balls])


def fields(log):
    world = court(3, 30, gravity=(0, 0))
    for index, (strength, falloff) in enumerate([(-4e6, 2), (3e4, 1), (-0.4, -1), (-2e5, 1.37), (9, -0.6)]):
        world.add(carom.Radial((150 + 120 * index, 200 + 50 * index), strength, falloff=falloff, core=25))
    world.add(carom.Zone((0, 450, 800, 150), acceleration=(50, -900), linear_drag=2.5))
    world.add(carom.Zone([(100, 100), (300, 150), (150, 400)], deceleration=150))
    log.step(world, 5, 20)


def turning(log):
    """One has turned for so long that its angle is huge."""
    world = court(4, 40)
    star = [Vec2(600, 400) + Vec2.from_polar(40 + 50 * (i % 2), i * math.tau / 10) for i in range(10)]
    world.add(carom.Polygon(star, angular_velocity=-2.3))
    world.add(carom.Arc((220, 400), 130, 0.7, 5.1, thickness=6, angular_velocity=1.7))
    world.add(carom.Peg((400, 200), 30, pivot=(420, 220), angular_velocity=5, kick=100)).angle = 1e9
    flipper = world.add(carom.Wall((380, 560), (480, 560), thickness=10, pivot=(380, 560)))
    for turn in range(10):
        flipper.move_to(angle=-0.9 * (turn % 2), duration=0.13)
        log.step(world, 0.41)
        log.note(flipper.b, world.obstacles[1].points)


def terrain(log):
    rng = random.Random(5)
    world = court(5, 40, elasticity=0.4, rolling_resistance=0.02)
    heights = [260 + Vec2.from_polar(50, x / 40).y + Vec2.from_polar(9, x / 7).x for x in range(533)]
    ground = world.add(carom.Terrain(np.arange(400)[:, None] > heights, scale=1.5))
    for turn in range(16):
        log.step(world, 0.26)
        hit = world.cast((rng.uniform(50, 750), 5), Vec2.from_polar(1, rng.uniform(1.2, 1.9)), radius=2)
        end = hit.point + Vec2.from_polar(rng.uniform(0, 90), rng.uniform(0, math.tau))
        paint = ground.fill if turn % 4 == 3 else ground.carve
        log.note(hit.distance, paint(hit.point, rng.uniform(8, 40), to=end if turn % 2 else None))
        log.note([thing.id for thing in world.within(end, 80)])
    log.note(np.packbits(ground.mask))


def crush(log):
    """Balls that are born on one spot, that ignore things, that expire, and that a wall squeezes."""
    world = court(6, 20)
    piston = world.add(carom.Wall((700, 0), (700, 600), thickness=20))
    world.add(carom.Peg((300, 580), 30, captures=True))
    world.add_balls([(500, 500)] * 30, 9, elasticity=0.2)
    log.step(world, 0.5, 7)
    world.add(Ball((100, 300), 15, ignores=[piston, "ghost"], lifetime=1.234))
    world.add(Ball((100, 400), 15, layer="ghost", breaks_after=5))
    piston.move_to((785, 300), duration=0.77)
    log.step(world, 2.5, 11)


def aim(log):
    world = court(7, 0)
    world.air_velocity = (-120, 0)
    peg = world.add(carom.Peg((620, 330), 25))
    shot = Ball((100, 500), 8, quadratic_drag=0.0004)
    for target, options in [
        ((600, 450), {"speed": 1000}),
        ((600, 450), {"angle": -0.9}),
        (peg, {"speed": 1100}),
        (peg, {"speed": 1300, "bounces": 1}),
    ]:
        launches = world.aim(shot, target, max_time=2.5, **options)
        shot.velocity = launches[0]
        log.note(launches, world.predict(shot, 2).points)


def linked(log):
    """Chains, a spring, a curve, a belt and a mallet, among balls with every option."""
    world = court(8, 30, magnus=0.01, spin_drag=0.5, speed_limit=800)
    world.add(carom.Curve([(0, 350), (150, 520), (330, 560), (450, 500)], thickness=4))
    world.add(carom.Block((500, 540, 280, 20), angle=-0.1, surface_speed=-200, friction=1))
    world.add(carom.Peg((400, 380), 40, one_way=(0, -1)))
    world.add(carom.Radial((650, 300), -1500, falloff=0, reach=120))
    hub = world.add(carom.Peg((200, 150), 10, angular_velocity=3))
    for kind, end, y in ((carom.Rod, hub.at((230, 150)), 150), (carom.Rope, (230, 220), 220)):
        for index in range(8):
            ball = world.add(Ball((250 + 20 * index, y), 6, mass=1 + 20 * (index == 7)))
            world.add(kind(ball, end, breaks_above=4e5))
            end = ball
    world.add(
        carom.Spring(world.add(Ball((600, 200), 15, sensor=True)), (600, 120), stiffness=30, damping=0.2)
    )
    world.add(carom.Peg((700, 450), 25)).move_to((790, 590), duration=2, yielding=True)
    log.step(world, 2, 7)
    world.links[8].length = 5
    log.step(world, 2, 5)
    log.note([link.tension for link in world.links])


def scene(name, log):
    for seed in (0, 1):
        log.step(SCENES[name].build(seed), 3, 6)


# ---- Worlds that are large enough for threads and tidying


def lattice(rng, count, columns, spacing, jitter):
    """In a shuffled order, so that neighbours start far apart in memory."""
    places = list(range(count))
    rng.shuffle(places)
    rows, columns = np.divmod(places, columns)
    return (np.column_stack([columns, rows]) + 0.5) * spacing + vectors(rng, count, jitter)


def vectors(rng, count, size):
    return np.array([(2 * rng.random() - 1) * size for _ in range(2 * count)]).reshape(-1, 2)


def gas(threads=1):
    rng = random.Random(1)
    world = carom.World(threads=threads)
    world.add(carom.Bounds((0, 0, 1400, 1400)))
    world.add_balls(lattice(rng, 4900, 70, 20, 4), 5, velocity=vectors(rng, 4900, 250), elasticity=1)
    return world


def pile(threads=1):
    rng = random.Random(2)
    world = carom.World(gravity=(0, -980), threads=threads)
    world.add(carom.Bounds((0, 0, 2100, 400)))
    world.add_balls(lattice(rng, 3400, 200, 10.5, 0.2), 5, elasticity=0.2, friction=0.3)
    return world


def mixture(threads=1):
    """Radii from 1 to 30, pegs, a sliding wall, a sensor, lifetimes, and one ball that is far away."""
    rng = random.Random(3)
    world = carom.World(gravity=(0, -600), threads=threads)
    world.add(carom.Bounds((0, -300, 1000, 1500)))
    world.add(carom.Wall((100, -200), (300, -200), thickness=10, velocity=(200, 0)))
    world.add(carom.Block((400, -100, 200, 50), sensor=True))
    for x in range(20, 1000, 60):
        world.add(carom.Peg((x, -30), 8))
    radii = [rng.choice([1, 2, 3, 5, 7]) for _ in range(3600)]
    lifetimes = [rng.choice([None] * 9 + [0.9]) for _ in radii]
    world.add_balls(lattice(rng, 3600, 60, 16, 0.5), radii, elasticity=0.4, friction=0.2, lifetime=lifetimes)
    world.add_balls([(70 * column + 40, 1020) for column in range(13)], 30, mass=5, elasticity=0.4)
    world.add(carom.Ball((1e7, 1e7), 5))
    return world


LARGE = {"gas": gas, "pile": pile, "mixture": mixture}


def large_history(world):
    """Of 1.5 s, with edits on the way and pauses in mid-tick."""
    log = Log()
    for frame in range(75):
        log.step(world, 0.02)
        if frame % 10 == 5:
            ball = world.balls[frame]
            world.remove(ball)
            world.add(Ball(ball.position, ball.radius, velocity=(50, 20)))
    return log.digest()


SMALL = {play.__name__: play for play in (breaks, spin, drag, fields, turning, terrain, crush, aim, linked)}
SMALL |= {f"scene {name}": functools.partial(scene, name) for name in SCENES}
NAMES = [*SMALL, *LARGE]


def history(name: str) -> str:
    if name in LARGE:
        return large_history(LARGE[name]())
    log = Log()
    SMALL[name](log)
    return log.digest()


def main():
    changed = []
    for name in NAMES:
        digest = history(name)
        print(f'    "{name}": "{digest}",', flush=True)
        if digest != PINNED.get(name):
            changed.append(name)
    if changed:
        sys.exit(f"These are not the pinned histories: {', '.join(changed)}")


if __name__ == "__main__":
    main()
