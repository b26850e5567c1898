"""Builds the worlds that the saved fixtures were made from, and reads and alters saved worlds."""

import copy
import hashlib
import inspect
import json
import math
import zipfile

import numpy as np
from PIL import Image

import carom
from carom.billiards import PoolBall, Table
from carom.curves import Region
from carom.obstacle import Anchor

RARE_OPTIONS = {
    **{"angle": 1, "angular_velocity": 2, "acceleration": (3, 4), "roll": (5, 6), "friction": 0.7},
    **{"rolling_resistance": 0.08, "linear_drag": 0.9, "quadratic_drag": 0.01, "deceleration": 11},
}


def museum():
    """As tests/fixtures/version1.carom was made. All that moves here has a closed form."""
    world = carom.World(gravity=(0, 100), air_velocity=(3, 0), tick=0.02, substeps=5, sleep=False, threads=2)
    world.remove(world.add(carom.Ball((0, 0), 1)))
    world.add(carom.Bounds((-500, -500, 2000, 2000), name="box", elasticity=0.5))
    wall = world.add(
        carom.Wall((0, 400), (50, 400), thickness=4, one_way=(0, -1), layer="gates", color="red")
    )
    world.add(carom.Chain([(100, 400), (150, 420), (200, 400)], closed=True, sensor=True))
    world.add(carom.Polygon([(300, 400), (340, 400), (320, 440)], velocity=(8, 0), friction=0.25))
    paddle = world.add(carom.Block((400, 400, 60, 10), pivot=(400, 405), name="paddle"))
    world.add(carom.Peg((600, 0), 10, breaks_after=3, kick=2, name="peg"))
    world.add(carom.Arc((700, 400), 40, 0.1, 4.3, thickness=2, angular_velocity=2))
    picture = Image.new("RGBA", (70, 20))
    picture.paste((200, 100, 50, 255), (0, 10, 70, 20))
    world.add(carom.Terrain.from_image(picture, origin=(0, 600), scale=2, name="hill")).carve((70, 620), 8)
    world.add(carom.Radial((900, 900), 0, falloff=2, core=5))
    world.add(carom.Zone((800, 800, 50, 60), acceleration=(0, -9), linear_drag=1, deceleration=2))
    world.add(carom.Ball((570, 0), 5, velocity=(100, 0), gravity_scale=0, elasticity=1, name="bouncer"))
    world.step(0.25)
    shell = carom.Ball((0, 0), 2, velocity=(40, 0), mass=3, inertia=math.inf, lifetime=1, breaks_after=2)
    shell.name, shell.color, shell.layer, shell.ignores = "obús", (1, 2, 3), "shells", ("shells", wall)
    world.add(shell)
    world.add(PoolBall((-100, 0), 11))
    table = Table.nine_foot()
    world.add(table.cushions[0]).position = (1200, 1200)
    world.add(table.pockets[1]).position = (1300, 1200)
    paddle.move_to((400, 505), 1, duration=1)
    world.step(0.25)
    world.remove(world.add(carom.Ball((0, 0), 1)))
    return world


def lived_in():
    """As tests/fixtures/version1_lived_in.carom was made: each relation, and what the museum leaves out."""
    world = carom.World(gravity=(0, 500), cloth=carom.Cloth(0.3, 0.02, 9, 10))
    floor = world.add(carom.Wall((0, 100), (900, 100), name="floor"))
    world.add(carom.Block((0, 0, 100, 100), sensor=True, name="porch", color="#123", ignores="ghosts"))
    world.add(carom.Zone([(0, 0), (200, 0), (200, 100), (0, 100)], deceleration=1, name="mud", color="tan"))
    world.add(carom.Radial((5000, 0), -3, name="moon", color=(1, 2, 3, 4)))
    world.add(carom.Block((290, 0, 40, 70), velocity=(0, 10), name="press"))
    world.add(carom.Polygon([(500, -900), (800, -900), (650, -600)], name="rock"))
    world.add(carom.Chain([(0, 300), (9, 300), (9, 309)], thickness=3, captures=True))
    world.add(carom.Bounds((0, 400, 50, 50), thickness=6))
    world.add(carom.Terrain([[0, 1, 1], [1, 0, 1]], origin=(0, 500), friction=0.5))
    world.add(carom.Arc((0, 700), 20))
    world.add_balls([(50, 90), (50, 70)], 10, elasticity=0, breaks_after=[3, 2], name=["under", "over"])
    world.add(carom.Ball((310, 90), 10, elasticity=0, name="crushed"))
    world.step(1.5)
    world.add(PoolBall((650, -800), 3)).name = "mole"
    world.step(0.01)
    world.add(carom.Ball((20, 20), 2, ignores=floor, name="newcomer", **RARE_OPTIONS))
    return world


def hall():
    """As tests/fixtures/version1_hall.carom was made: a snooker table and a carom table, each with a ball."""
    world, beside = Table.snooker().world(), Table.carom()
    for cushion in beside.cushions:
        world.add(copy.copy(cushion)).position += carom.Vec2(0, 3)
    world.add(PoolBall((1, 1), 6, table=Table.snooker()))
    world.add(PoolBall((1, 4), 2, table=beside))
    return world


class Player(carom.Ball):
    __slots__ = ("lives",)

    def __init__(self, position):
        super().__init__(position, 5, name="player")
        self.lives, self.bag = 3, {"keys": ["red"], "home": carom.Vec2(1.0, 2.5), "cell": (4, None)}


def _hang_things(world):
    def ball(name, x, y, **options):
        return world.add(carom.Ball((x, y), 5, name=name, **options))

    world.add(carom.Rod(ball("bob", 60, 80), (0, 0), name="rod", color="tan"))
    world.add(carom.Rope(ball("hanging", 200, 100, mass=2), (200, 0), breaks_above=5000, name="taut"))
    world.add(carom.Rope(ball("dropped", 300, 0), (300, 0), 125, elasticity=0.5, name="slack"))
    pair = ball("left", 400, 0, gravity_scale=0), ball("right", 460, 0, gravity_scale=0)
    world.add(carom.Spring(*pair, 40, stiffness=8, name="spring"))
    load = ball("load", 610, 100)  # It is older than what it hangs from.
    crane = world.add(carom.Block((580, -10, 40, 20), velocity=(5, 0), angular_velocity=0.1, name="crane"))
    world.add(carom.Rope(load, crane.at((610, 0)), name="hoist"))
    world.add(carom.Spring(ball("buoy", 560, 50), crane.at((590, 0)), stiffness=30, damping=2))
    twins = ball("upper", 700, 50), ball("lower", 730, 90)
    world.add(carom.Rod(twins[0], (700, 0)))
    world.add(carom.Rope(*twins))


def workshop():
    """As tests/fixtures/version1_workshop.carom was made: links, curves and the newer options."""
    world = carom.World(gravity=(0, 1000))
    _hang_things(world)
    world.add(carom.Curve([(0, 300), (100, 400), (200, 300)], thickness=4, name="bowl"))
    world.add(carom.Ball((100 - 93 * 0.6, 300 + 93 * 0.8), 5, name="skater"))
    world.add(carom.Curve([(300, 300), (350, 320), (310, 380)], closed=True, one_way=(0, -1), angle=0.3))
    disc = [(500, 300, 400, 300, 1), (400, 300, 500, 300, 1)]
    world.add(Region(disc, name="region"))
    world.add(carom.Block((600, 400, 900, 20), surface_speed=40, friction=1, name="belt"))
    world.add(carom.Ball((700, 395), 5, inertia=math.inf, name="parcel"))

    floating = {"gravity_scale": 0}
    world.add(carom.Ball((0, 600), 20, sensor=True, name="coin", **floating))
    world.add(Player((-30, 600))).velocity = (50, 0)
    world.balls[-1].gravity_scale = 0
    world.add(carom.Ball((2000, 0), 5, speed_limit=100, name="feather"))
    spinning = {"velocity": (50, 0), "angular_velocity": 4, "magnus": 0.25, "spin_drag": 0.5}
    world.add(carom.Ball((3000, 0), 5, name="spinner", **spinning, **floating))

    world.add(carom.Wall((300, 550), (300, 650)))
    world.add(carom.Ball((295, 600), 5, name="puck", elasticity=0, **floating))
    world.add(carom.Peg((270, 600), 10, name="mallet")).move_to((290, 600), duration=0.1, yielding=True)

    shielded = world.add(carom.Ball((4000, 20), 5, name="shielded", **floating))
    world.add(carom.Ball((4000, -20), 5, name="deaf", ignores="magnets", **floating))
    world.add(carom.Ball((4020, 0), 5, name="pushed", **floating))
    world.add(carom.Radial((4000, 0), 10, falloff=0, reach=200, layer="magnets", ignores=shielded))
    world.add(carom.Zone((3990, -90, 20, 180), acceleration=(0, 50), ignores="default", layer="fans"))
    world.add(carom.Radial((-900, 0), 5, reach=1))
    world.level = 2
    world.step(0.25)
    return world


def named(world, name):
    return next(thing for thing in world if thing.name == name)


def facts(world):
    """All that can be read of a world, but for the solver's knowledge of contact and rest."""
    settings = {name: getattr(world, name) for name in ("time", *inspect.signature(carom.World).parameters)}
    return [settings, *map(_facts_of, world)]


def _facts_of(thing):
    found = {"kind": type(thing), **vars(thing)}
    for name in dir(type(thing)):
        if name.startswith("_") or name in ("world", "contacts", "at_rest"):
            continue
        value = getattr(thing, name)
        if name == "ignores":
            found[name] = [item if isinstance(item, str) else item.id for item in value]
        elif isinstance(value, carom.Ball):
            found[name] = value.id
        elif isinstance(value, Anchor):
            found[name] = (value.obstacle.id, value.position)
        elif isinstance(value, np.ndarray | Image.Image):
            found[name] = value.tobytes()
        elif not callable(value):
            found[name] = value
    return found


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_members(path, members, *, seal=True):
    """With `seal`, the digests are made right again, as by a tool that writes the format."""
    if seal:
        digests = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
        del digests["manifest.json"]
        manifest = json.loads(members["manifest.json"]) | {"sha256": digests}
        members = members | {"manifest.json": json.dumps(manifest).encode()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def as_from_another_build(path):
    members = members_of(path)
    return write_members(path, members | {"solver/key": b"0" * 64, "solver/state": b"laid out otherwise"})
