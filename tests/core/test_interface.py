"""The public interface, as a new user meets it."""

import copy
import dataclasses
import math
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pygame
import pytest

import carom
from carom import Arc, Ball, Block, Bounds, Chain, Peg, Polygon, Radial, Terrain, Vec2, Wall, World, Zone

BALL_OPTIONS = {
    "velocity": ((0, 0), (3, 4)),
    "mass": (1, 2.5),
    "elasticity": (0.8, 0.25),
    "friction": (0, 0.5),
    "angle": (0, 7),
    "angular_velocity": (0, -2),
    "inertia": (0.4, math.inf),
    "rolling_resistance": (0, 0.1),
    "acceleration": ((0, 0), (1, 2)),
    "gravity_scale": (1, -0.5),
    "linear_drag": (0, 0.3),
    "quadratic_drag": (0, 0.01),
    "deceleration": (0, 9),
    "roll": ((0, 0), (5, 6)),
    "lifetime": (None, 3),
    "breaks_after": (None, 2),
    "layer": ("default", "red"),
    "ignores": ((), ("blue",)),
    "name": (None, "cue"),
    "color": (None, (1, 2, 3)),
}
OBSTACLE_OPTIONS = {
    "elasticity": (None, 0),
    "friction": (None, 0),
    "kick": (0, 50),
    "sensor": (False, True),
    "captures": (False, True),
    **{name: BALL_OPTIONS[name] for name in ("breaks_after", "layer", "ignores", "name", "color")},
}
MOTION = {name: BALL_OPTIONS[name] for name in ("velocity", "angular_velocity")}
# Each kind, its arguments, and its options' defaults and other values.
KINDS = [
    (Ball, ((1, 2), 3), BALL_OPTIONS),
    (Wall, ((0, 0), (9, 0)), OBSTACLE_OPTIONS | MOTION | {"thickness": (0, 2), "one_way": (None, (0, 1))}),
    (Chain, ([(0, 0), (9, 0), (9, 9)],), OBSTACLE_OPTIONS | MOTION | {"thickness": (0, 2)}),
    (Bounds, ((0, 0, 8, 6),), OBSTACLE_OPTIONS | MOTION | {"pivot": ((4, 3), (1, 1))}),
    (Block, ((0, 0, 8, 6),), OBSTACLE_OPTIONS | MOTION | {"pivot": ((4, 3), (1, 1))}),
    (Polygon, ([(0, 0), (8, 0), (8, 6)],), OBSTACLE_OPTIONS | MOTION | {"pivot": ((4, 3), (1, 1))}),
    (Peg, ((1, 2), 3), OBSTACLE_OPTIONS | MOTION | {"pivot": ((1, 2), (1, 1))}),
    (Arc, ((1, 2), 3, 0, 1), OBSTACLE_OPTIONS | MOTION | {"pivot": ((1, 2), (1, 1)), "thickness": (0, 2)}),
    (Terrain, ([[1, 0], [1, 1]],), OBSTACLE_OPTIONS),
    (Radial, ((1, 2), 3), {"falloff": (1, 2), "core": (0, 5)}),
    (Zone, ((0, 0, 8, 6),), {name: BALL_OPTIONS[name] for name in ("acceleration", "linear_drag", "name")}),
]
each_kind = pytest.mark.parametrize(
    ("kind", "given", "options"), KINDS, ids=[row[0].__name__ for row in KINDS]
)


def world_of(*things, **options):
    world = World(**options)
    for thing in things:
        world.add(thing)
    return world


# ---- Conventions


def test_importing_loads_neither_pygame_nor_pillow():
    code = "import sys, carom; carom.Terrain([[1]]); assert not {'pygame', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_thrown_ball_bounces_and_settles_in_a_box():
    ball = Ball((100, 100), radius=12, velocity=(300, 0), deceleration=100)
    world = world_of(Bounds((0, 0, 800, 600)), ball, gravity=(0, 980))
    assert world.run_until_rest().hits
    assert world.at_rest
    assert ball.position.y == pytest.approx(588, abs=0.1)


@pytest.mark.parametrize(
    "pair", [[3, 4], pygame.Vector2(3, 4), np.array([3, 4]), np.float32([3, 4]), (np.uint8(3), Fraction(4))]
)
def test_any_pair_is_a_vector(pair):
    world = World(gravity=pair)
    ball = world.add(Ball(pair, np.float32(1), velocity=pair))
    (twin,) = world.add_balls([pair], 1, velocity=pair)
    for vector in (world.gravity, ball.position, ball.velocity, twin.velocity, Wall(pair, (0, 0)).a):
        assert (type(vector), type(vector.x), vector) == (Vec2, float, (3, 4))
    assert Vec2(1, 1) + pair == (4, 5)
    assert Vec2(-300, 1).dot(pair) == -896


@pytest.mark.parametrize("rect", [[1, 2, 3, 4], pygame.Rect(1, 2, 3, 4), np.array([1, 2, 3, 4])])
def test_any_four_numbers_are_a_rect(rect):
    assert Block(rect).points == Bounds(rect).points == Zone(rect).points == ((1, 2), (4, 2), (4, 6), (1, 6))


def test_vectors_do_arithmetic():
    a = Vec2(3, 4)
    assert (a + a, a - (1, 1), (1, 1) - a, -a) == ((6, 8), (2, 3), (-2, -3), (-3, -4))
    assert 2 * a == a * 2 == a / 0.5 == (6, 8)
    assert (a.length, a.dot((1, 2)), a.cross((1, 2)), a.normalized()) == (5, 11, 2, (0.6, 0.8))
    assert a.rotated(math.pi / 2) == pytest.approx((-4, 3))
    assert Vec2.from_polar(5, a.angle) == pytest.approx(a)
    assert pygame.Vector2(a) == pygame.Vector2(3, 4)
    assert (np.float64(2) * a).length == 10
    assert (np.ones((3, 2)) - a).tolist() == [[-2, -3]] * 3
    with pytest.raises(AttributeError):
        a.x = 1


@pytest.mark.parametrize(("own", "expected"), [(None, 0.5), (0, 0), (1, 1)])
def test_an_obstacles_elasticity_overrides_the_balls(own, expected):
    ball = Ball((0, 0), 5, velocity=(100, 0), elasticity=0.5)
    world_of(ball, Wall((50, -9), (50, 9), elasticity=own)).step(1)
    assert ball.velocity.x == pytest.approx(-100 * expected)


def test_drag_from_a_factor_loses_that_much_each_frame():
    ball = Ball((0, 0), 5, velocity=(100, 0), linear_drag=carom.drag_from_factor(0.99, fps=60))
    world_of(ball).step(1)
    assert ball.speed == pytest.approx(100 * 0.99**60, rel=1e-4)


# ---- Things


@each_kind
def test_options_are_attributes_in_a_world_and_out_of_one(kind, given, options):
    for name, (default, other) in options.items():
        assert getattr(kind(*given, **{name: other}), name) == other
        thing = kind(*given)
        assert getattr(thing, name) == default
        world = world_of(thing)
        assert getattr(thing, name) == default
        setattr(thing, name, other)
        assert getattr(thing, name) == other
        world.remove(thing)
        assert getattr(thing, name) == other
        setattr(thing, name, default)
        assert getattr(world.add(thing), name) == default


@each_kind
def test_a_subclass_carries_its_own_attributes(kind, given, options):
    class Mine(kind):
        def __init__(self, score):
            self.score = score
            super().__init__(*given, name="mine")

    world = World()
    thing = world.add(Mine(7))
    thing.sprite = "picture"
    world.step(0.1)
    assert world[thing.id] is thing
    assert vars(thing) == {"score": 7, "sprite": "picture"}
    assert repr(thing).startswith("Mine(")


def test_a_ball_can_be_a_pygame_sprite_or_a_dataclass():
    class Sprite(Ball, pygame.sprite.Sprite):
        def __init__(self, group):
            Ball.__init__(self, (0, 0), 5, velocity=(100, 0))
            pygame.sprite.Sprite.__init__(self, group)

    @dataclasses.dataclass
    class Fruit(Ball):
        level: int

        def __post_init__(self):
            super().__init__((50, 0), 5)

    sprite, fruit = Sprite(pygame.sprite.Group()), Fruit(1)
    world = world_of(sprite, fruit)
    assert world.within((50, 0)) == [fruit]
    assert world.step(1, until=fruit).hits[0].partner(sprite) is fruit


@each_kind
def test_a_thing_knows_its_world(kind, given, options):
    world, thing = World(), kind(*given)
    assert (thing.world, thing in world) == (None, False)
    assert world.add(thing) is thing
    assert (thing.world, thing in world) == (world, True)
    assert [*world.balls, *world.obstacles, *world.fields] == [thing]
    world.remove(thing)
    world.remove(thing)
    assert (thing.world, thing in world, list(world)) == (None, False, [])
    with pytest.raises(KeyError):
        world[thing.id]


def test_adding_again_keeps_the_state_and_resets_the_counts():
    ball, wall = Ball((0, 0), 5, velocity=(100, 0), elasticity=1), Wall((55, -9), (55, 9))
    world = world_of(ball, wall)
    world.step(0.755)
    world.remove(ball)
    world.remove(wall)
    world.step(1)
    assert (ball.position.x, ball.age, ball.hit_count, wall.hit_count) == pytest.approx((24.5, 0.755, 1, 1))
    other = world_of(wall, ball)
    assert (ball.age, ball.hit_count, wall.hit_count) == (0, 0, 0)
    other.step(1)
    assert (ball.position.x, ball.age) == pytest.approx((-75.5, 1))


def test_an_expired_ball_can_live_again():
    ball, world = Ball((0, 0), 5, velocity=(100, 0), lifetime=0.5), World()
    for life in (1, 2):
        world.add(ball)
        (removed,) = world.step(1)
        assert (removed.time, ball.position.x) == pytest.approx((life - 0.5, life * 50))


def test_an_impulse_off_centre_spins_a_ball():
    ball = World().add(Ball((10, 10), 5, mass=2))
    ball.apply_impulse((0, 8), point=(15, 10))
    assert (*ball.velocity, ball.angular_velocity) == pytest.approx((0, 4, 2))
    assert ball.kinetic_energy == pytest.approx(16 + 40)


def test_geometry_is_where_the_obstacle_is_now():
    wall, peg = Wall((0, 0), (10, 0), pivot=(0, 0)), Peg((10, 0), 2, pivot=(0, 0))
    world = world_of(wall, peg)
    for shape in (wall, peg):
        shape.move_to((5, 5), 2.5 * math.pi, duration=1)
    world.step(0.5)
    assert (*wall.position, wall.angle) == pytest.approx((2.5, 2.5, 1.25 * math.pi))
    world.step(2)
    assert (*wall.a, *wall.b, *peg.center) == pytest.approx((5, 5, 5, 15, 5, 15))
    assert (wall.velocity, wall.angular_velocity) == ((0, 0), 0)


def test_a_terrains_mask_is_its_own_and_read_only():
    mask = np.eye(3, dtype=bool)
    terrain = Terrain(mask, origin=(10, 20), scale=2)
    mask[:] = False
    assert terrain.mask.tolist() == np.eye(3).tolist()
    assert (terrain.mask.flags.writeable, terrain.image) == (False, None)
    points = [(10, 20), (11.9, 21.9), (12, 21), (9.9, 20), (16, 26), (-1e40, 1e40)]
    assert [terrain.is_solid(point) for point in points] == [True, True, False, False, False, False]


def test_fields_push_as_they_say():
    pushed, blown = Ball((100, 0), 1), Ball((0, 5000), 1)
    world_of(pushed, Radial((0, 0), 50, falloff=0)).step(1)
    world_of(blown, Zone([(-99, 4900), (99, 4900), (0, 5100)], acceleration=(20, 0))).step(1)
    assert (*pushed.velocity, *blown.velocity) == pytest.approx((50, 0, 20, 0))


# ---- The world


def test_balls_can_be_removed_while_looping_over_them():
    world = World()
    balls = world.add_balls([(10 * index, 0) for index in range(6)], 1)
    for ball in world.balls:
        if ball.id % 2:
            world.remove(ball)
    newcomer = world.add(Ball((99, 0), 2))
    assert list(world.balls) == [*balls[::2], newcomer]
    assert (world.positions[:, 0].tolist(), world.radii.tolist()) == ([0, 20, 40, 99], [1, 1, 1, 2])
    assert (balls[1].position, newcomer.id) == ((10, 0), 6)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_add_balls_takes_one_value_or_one_each(count):
    positions = np.arange(2 * count).reshape(-1, 2) * 99
    for name, (default, other) in BALL_OPTIONS.items():
        each = [other, default, other, default][:count]
        assert [getattr(ball, name) for ball in World().add_balls(positions, 1, **{name: each})] == each
        assert {getattr(ball, name) for ball in World().add_balls(positions, 1, **{name: other})} == {other}


def test_add_balls_takes_arrays_generators_and_nothing():
    world = World()
    assert len(world.add_balls([], 1)) == len(world.add_balls(np.empty((0, 2)), [], velocity=[])) == 0
    assert world.positions.shape == (0, 2)
    colors = np.uint8([(1, 2, 3), (4, 5, 6)])
    first, second = world.add_balls(
        ((x, 0) for x in (0, 9)), np.array([1, 2]), color=colors, mass=range(1, 3)
    )
    assert (second.position, second.radius, second.color, second.mass) == ((9, 0), 2, (4, 5, 6), 2)
    world.remove(first)
    first.radius = 7
    assert (world.add(first).radius, second.radius) == (7, 2)


def test_the_arrays_are_read_only_copies_that_can_be_assigned():
    world = World()
    balls = world.add_balls([(0, 0), (50, 0)], 1)
    before = world.positions
    for array in (before, world.velocities, world.radii):
        assert (array.dtype, array.flags.writeable) == (np.float64, False)
    world.positions = world.positions + 1
    world.velocities = np.array([[1, 3], [2, 4]]).T
    world.radii = [2, 3]
    world.step(1)
    assert (*balls[1].position, balls[1].radius) == pytest.approx((54, 5, 3))
    assert before.tolist() == [[0, 0], [50, 0]]


def test_energy_counts_height_from_the_origin():
    world = world_of(Ball((7, -10), 1, mass=2, velocity=(3, 4)), gravity=(0, 10))
    world.step(0.777)
    assert world.energy == pytest.approx(25 + 200)


def test_a_blast_fades_with_distance():
    world = World()
    world.add_balls([(25, 0), (0, -50), (200, 0)], 1, mass=[1, 2, 1])
    world.explode((0, 0), 100, 40)
    assert world.velocities.tolist() == [[30, 0], [0, -10], [0, 0]]


# ---- Events


def eventful_world():
    return world_of(
        Ball((0, 0), 5, velocity=(100, 0), elasticity=0.5, mass=2, lifetime=1.2),
        Peg((31, 0), 5, sensor=True),
        Block((105, -9, 9, 18), breaks_after=1),
    )


def test_events_are_a_sequence_in_time_order_with_views():
    world = eventful_world()
    assert list(world.step(0)) == []
    events = world.step(2)
    assert [event.time for event in events] == pytest.approx([0.21, 0.41, 1, 1, 1.2])
    views = events.enters, events.leaves, events.hits, events.removals, events.squeezes
    assert [event for view in views for event in view] == list(events)
    assert (events[-1], list(events[1:3]), events.remaining) == (events[4], [events[1], events[2]], 0)
    assert events[2] in events.hits
    with pytest.raises(AttributeError):
        events[0].time = 0


def test_events_work_in_match():
    world = eventful_world()
    ball, sensor, brick = world
    seen = []
    for event in world.step(2):
        match event:
            case carom.Hit(other=Block(), speed=speed):
                seen.append(speed)
            case carom.Enter(_, _, where) | carom.Leave(sensor=where):
                seen.append(where)
            case carom.Removed(thing=thing, reason=reason, by=by):
                seen.append((thing, reason, by))
    assert seen == [sensor, sensor, 100, (brick, "broken", ball), (ball, "expired", None)]


def test_a_step_can_stop_at_a_hit():
    world = eventful_world()
    ball, sensor, brick = world
    events = world.step(2, until=[brick])
    (hit,) = events.hits
    assert (world.time, events.remaining) == pytest.approx((1, 1))
    assert (*hit.position, *hit.point, *hit.normal, hit.impulse) == pytest.approx(
        (100, 0, 105, 0, -1, 0, 300)
    )
    assert (hit.partner(ball), hit.partner(brick)) == (brick, ball)
    assert (hit.involves(brick), hit.involves(sensor)) == (True, False)


def test_events_outlive_their_step_and_their_things():
    world = eventful_world()
    ball, _, brick = world
    events = world.step(2)
    world.add_balls([(0, 0), (1, 1)], 5)
    world.step(1)
    assert (events.hits[0].ball, events.hits[0].other) == (ball, brick)


def test_until_passes_over_a_removed_thing_but_refuses_one_never_added():
    world = World()
    ball = world.add(Ball((0, 0), 1))
    for stranger in (Ball((0, 0), 1), copy.copy(ball)):
        with pytest.raises(ValueError, match="has not been added"):
            world.step(1, until=[ball, stranger])
    world.remove(ball)
    assert (world.step(1, until=ball).remaining, world.time) == (0, 1)


def test_a_position_kept_in_a_list_moves_by_a_vector():
    position = [1, 2]
    position += Vec2(8, 9)
    assert position == (9, 11)


def test_an_interrupted_add_balls_adds_none(monkeypatch):
    def register_one(world, ball):
        register(world, ball)
        raise KeyboardInterrupt

    world, register = World(), World._register
    ball = world.add(Ball((0, 0), 1, velocity=(10, 0)))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(World, "_register", register_one)
        world.add_balls([(5, 0), (8, 0)], 1)
    assert world.balls == (ball,)
    assert not world.step(2)
    assert world.add(Ball((50, 50), 1)).id == 1


def test_a_pickle_uses_the_cores_of_the_machine_that_opens_it(monkeypatch):
    monkeypatch.setattr("carom._core.settings._CORES", 64)
    pickled = pickle.dumps(World(threads=32))
    monkeypatch.setattr("carom._core.settings._CORES", 2)
    world = pickle.loads(pickled)
    assert (world.threads, world._most_threads) == (32, 2)
