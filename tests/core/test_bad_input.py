"""A bad value is refused at the call that gave it, by name, and changes nothing."""

import itertools
import math

import numpy as np
import pygame
import pytest

import carom
from carom import Arc, Ball, Block, Bounds, Chain, Peg, Polygon, Radial, Terrain, Wall, World, Zone

NAN, INF = math.nan, math.inf
NUMBER = [NAN, INF, -INF, 10**400, "1", [1, 2], 1j, np.float32(NAN)]
NOT_NEGATIVE = [*NUMBER, -1]
POSITIVE = [*NOT_NEGATIVE, 0, None]
COUNT = [*NOT_NEGATIVE, 0, 1.5]
VECTOR = [(NAN, 0), (0, INF), (1,), (1, 2, 3), 5, "12", ("1", "2"), (None, 1), {1, 2}, np.ones((2, 2))]
RECT = [(0, 0, 0, 5), (0, 0, 5, -5), (0, 0, NAN, 5), (INF, 0, 5, 5), (0, 0, 5), "rect", None]
POINTS = [[], [(0, 0)], [(1, 1)] * 3, [(0, 0), (9, 0), (NAN, 9)], [(0, 0, 0)] * 3, [1, 2, 3], "abc", None]
FLAG = ["no", None, 2, NAN]
LABELS = {"name": [5], "color": [5, (1, 2), (0, 0, 256), (NAN, 0, 0)]}
LAYERS = {"layer": [5, None], "ignores": [5, [5], [None]], "breaks_after": COUNT}
MOTION = {"velocity": VECTOR, "angular_velocity": NUMBER}

BALL = LABELS | LAYERS | MOTION
BALL |= dict.fromkeys(["position", "acceleration", "roll"], VECTOR)
BALL |= dict.fromkeys(["radius", "mass"], POSITIVE) | dict.fromkeys(["angle", "gravity_scale"], NUMBER)
BALL |= dict.fromkeys(
    ["friction", "rolling_resistance", "linear_drag", "quadratic_drag", "deceleration"], NOT_NEGATIVE
)
BALL |= {"elasticity": [*NOT_NEGATIVE, 1.1], "inertia": [NAN, 0, -1, None], "lifetime": [NAN, -1, "1"]}
OBSTACLE = LABELS | LAYERS | MOTION | {"pivot": VECTOR, "sensor": FLAG, "captures": FLAG}
OBSTACLE |= {"elasticity": [*NOT_NEGATIVE, 1.1], "friction": NOT_NEGATIVE, "kick": NOT_NEGATIVE}
WALL = OBSTACLE | {"thickness": NOT_NEGATIVE, "one_way": [*VECTOR, (0, 0), (1, 0)]}
RADIAL = LABELS | {"center": VECTOR, "strength": NUMBER, "falloff": NUMBER, "core": NOT_NEGATIVE}
ZONE = LABELS | {"acceleration": VECTOR, "linear_drag": NOT_NEGATIVE, "deceleration": NOT_NEGATIVE}
WORLD = {"gravity": VECTOR, "air_velocity": VECTOR, "cloth": [1], "sleep": FLAG, "threads": COUNT}
MASKS = [[], [1, 0], [[]], [[1], [1, 0]], np.ones((2, 2, 3)), [[NAN]], [["a"]], "level.png", None]
DISC = {"center": VECTOR, "radius": NOT_NEGATIVE}


def busy_world():
    world = World(gravity=(0, 980))
    world.add(Ball((0, -10), 10, velocity=(30, 0), friction=0.3))
    world.add(Wall((-99, 0), (99, 0)))
    world.add(Radial((0, -50), 100))
    world.add(Zone((-20, -20, 40, 40), linear_drag=1))
    world.add(Terrain(np.ones((9, 9)), origin=(50, -9)))
    world.step(0.105)
    return world


def future(world):
    world.step(0.3)
    return world.time, world.positions.tolist(), [thing.id for thing in world]


def refuses(name, call, /, *arguments, **options):
    with pytest.raises((ValueError, TypeError), match=name):
        call(*arguments, **options)


def refuses_each(call, good, bad):
    for name, values in bad.items():
        for value in values:
            refuses(rf"\b{name}\b", call, **good | {name: value})


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        (Ball, {"position": (0, 0), "radius": 1}, BALL),
        (Wall, {"a": (0, 0), "b": (9, 0)}, WALL | {"a": VECTOR, "b": [*VECTOR, (0, 0)]}),
        (Chain, {"points": [(0, 0), (9, 0)]}, OBSTACLE | {"points": POINTS, "closed": FLAG}),
        (
            Polygon,
            {"points": np.eye(3, 2)},
            {"points": [*POINTS, [(0, 0), (9, 0)], [(0, 0), (1, 1), (2, 2)]]},
        ),
        (Bounds, {"rect": (0, 0, 9, 9)}, OBSTACLE | {"rect": RECT}),
        (Block, {"rect": (0, 0, 9, 9)}, OBSTACLE | {"rect": RECT}),
        (Peg, {"center": (0, 0), "radius": 1}, OBSTACLE | {"center": VECTOR, "radius": POSITIVE}),
        (Arc, {"center": (0, 0), "radius": 1}, {"radius": POSITIVE, "start": NUMBER, "end": [*NUMBER, 0]}),
        (Terrain, {"mask": [[1]]}, OBSTACLE | {"mask": MASKS, "origin": VECTOR, "scale": POSITIVE}),
        (Radial, {"center": (0, 0), "strength": 1}, RADIAL),
        (Zone, {"area": (0, 0, 9, 9)}, ZONE | {"area": RECT + POINTS}),
        (World, {}, WORLD | {"tick": POSITIVE, "substeps": COUNT}),
        (carom.drag_from_factor, {"factor": 0.9}, {"factor": [*POSITIVE, 1.1], "fps": POSITIVE}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_constructor_names_its_bad_argument(kind, good, bad):
    refuses_each(kind, good, bad)
    refuses("elasticty", kind, **good, elasticty=1)


@pytest.mark.parametrize(
    ("pick", "bad"),
    [
        (lambda world: world[0], BALL),
        (lambda world: world[1], WALL | {"position": VECTOR, "angle": NUMBER}),
        (lambda world: world[2], RADIAL),
        (lambda world: world[3], ZONE),
        (lambda world: world[4], {name: [(1, 0)] for name in ("velocity", "position", "pivot")}),
        (lambda world: world[4], {name: [1] for name in ("angular_velocity", "angle")}),
        (lambda world: world, WORLD),
    ],
)
def test_a_bad_assignment_changes_nothing(pick, bad):
    world = busy_world()
    thing = pick(world)
    for name, values in bad.items():
        before = getattr(thing, name)
        for value in values:
            refuses(name, setattr, thing, name, value)
            assert getattr(thing, name) == before
    assert future(world) == future(busy_world())


@pytest.mark.parametrize(
    ("pick", "good", "bad"),
    [
        (lambda world: world.step, {"dt": 1}, {"dt": [*NOT_NEGATIVE, None], "until": [5, "a", [5]]}),
        (lambda world: world.run_until_rest, {}, {"max_time": [NAN, -1, "1", None]}),
        (lambda world: world.add, {}, {"thing": [None, Ball, [Ball((0, 0), 1)]]}),
        (lambda world: world.remove, {}, {"thing": [None, 0]}),
        (lambda world: world.within, {"center": (0, 0)}, DISC | {"ignores": [5], "sensors": FLAG}),
        (
            lambda world: world.cast,
            {"origin": (0, 0), "direction": (1, 0)},
            {"origin": VECTOR, "direction": [*VECTOR, (0, 0)], "distance": [NAN, -1], "radius": NOT_NEGATIVE},
        ),
        (
            lambda world: world.explode,
            {"center": (0, 0), "radius": 99, "impulse": 9},
            {"center": VECTOR, "radius": POSITIVE, "impulse": NUMBER},
        ),
        (lambda world: world[0].apply_impulse, {"impulse": (9, 0)}, {"impulse": VECTOR, "point": VECTOR}),
        (
            lambda world: world[1].move_to,
            {"position": (9, 9), "duration": 1},
            {"position": VECTOR, "angle": NUMBER, "duration": NOT_NEGATIVE},
        ),
        (lambda world: world[4].carve, {"center": (55, -5), "radius": 3}, DISC),
        (lambda world: world[4].fill, {"center": (55, -5), "radius": 3}, DISC),
        (lambda world: world[4].is_solid, {}, {"point": VECTOR}),
        (
            lambda world: world.add_balls,
            {"positions": [(0, -40), (0, -60), (0, -80)], "radius": 5},
            {
                "positions": [(0, 0), [(0, 0), (NAN, 0)], np.ones((3, 3)), np.full((3, 2), INF), None],
                "radius": [*POSITIVE, [1, 1, 0], np.array([1, NAN, 1]), np.ones((3, 1))],
                "velocity": [(NAN, 0), [(0, 0)], [(0, 0), (0, 0), (0, INF)], (1, 2, 3), 5],
                "lifetime": [[1, None, -1]],
                "breaks_after": [[1, 2, 2.5]],
                "color": [["red"], ["red", "red", 5], (1, 2)],
                "layer": [["a", "b", 5]],
                "ignores": [5, ["a", 5]],
                "velocty": [(0, 0)],
            },
        ),
    ],
)
def test_a_bad_call_changes_nothing(pick, good, bad):
    world = busy_world()
    refuses_each(pick(world), good, bad)
    assert future(world) == future(busy_world())


def test_a_bad_array_changes_nothing():
    world = busy_world()
    for value in ([], [(0, 0), (0, 0)], [(NAN, 0)], np.ones((1, 3)), (1, 2), None):
        refuses("positions", setattr, world, "positions", value)
        refuses("velocities", setattr, world, "velocities", value)
    for value in ([], [1, 1], [0], [NAN], np.array([-1]), None):
        refuses("radii", setattr, world, "radii", value)
    assert future(world) == future(busy_world())


def test_a_thing_is_in_one_world_at_a_time():
    world, other = busy_world(), World()
    for thing in world:
        refuses("already in this world", world.add, thing)
        refuses("another world", other.add, thing)
        refuses("another world", other.remove, thing)
    assert list(other) == []
    assert future(world) == future(busy_world())


def test_a_picture_given_as_a_mask_is_sent_to_from_image():
    for picture in ("level.png", pygame.Mask((4, 4)), pygame.Surface((4, 4))):
        refuses("from_image", Terrain, picture)


def test_an_error_quotes_the_value():
    refuses("^radius must be a positive number, got -5$", Ball, (0, 0), -5)
    refuses(r"^radius\[1\] must be a positive number, got -5", World().add_balls, [(0, 0), (9, 9)], [1, -5])


@pytest.mark.parametrize(
    ("thing", "names"),
    [
        (Ball((0, 0), 1), "id world age hit_count speed kinetic_energy at_rest contacts"),
        (Wall((0, 0), (1, 1)), "a b"),
        (Block((0, 0, 1, 1)), "points rect"),
        (Peg((0, 0), 1), "center radius"),
        (Zone((0, 0, 1, 1)), "area points"),
        (Terrain([[1]]), "mask image origin scale"),
        (World(), "time at_rest energy balls obstacles fields"),
    ],
)
def test_what_is_read_only_cannot_be_set(thing, names):
    for name in names.split():
        with pytest.raises(AttributeError):
            setattr(thing, name, getattr(thing, name))


def _many(*shape):
    return np.broadcast_to(1.0, shape)


@pytest.mark.parametrize(
    "call",
    [
        lambda world, ball: carom.Curve(_many(10**9, 2)),
        lambda world, ball: carom.Polygon(_many(3 * 10**6, 2)),
        lambda world, ball: carom.Chain(itertools.repeat((0, 0))),
        lambda world, ball: carom.Zone(itertools.repeat((0, 0))),
        lambda world, ball: carom.Ball((0, 0), 1, ignores=itertools.repeat("ghosts")),
        lambda world, ball: world.add_balls(_many(10**8, 2), 1),
        lambda world, ball: world.step(1, until=itertools.repeat(ball)),
        lambda world, ball: world.trace(range(10**9)),
        lambda world, ball: world.trace(_many(10**6)),
        lambda world, ball: world.aim(ball, (9, 9), duration=1e9),
        lambda world, ball: carom.simulate(world, ball, velocity=_many(10**9, 2)),
        lambda world, ball: carom.simulate(world, ball, velocity=_many(10**6, 2)),
        lambda world, ball: carom.rollouts(world, print, itertools.repeat(0)),
    ],
)
def test_too_many_are_refused_before_they_are_used(call):
    world = carom.World()
    balls = world.add_balls([(3 * index, 0) for index in range(1000)], 1)
    before = world.checksum()
    with pytest.raises(ValueError, match="limit"):
        call(world, balls[0])
    assert world.checksum() == before
