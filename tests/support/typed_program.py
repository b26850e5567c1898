"""A user's program with every part of the interface. test_typing.py runs it, and checks it with mypy."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import assert_never, assert_type

import numpy as np
import pygame

import carom
from carom import Ball, Obstacle, Vec2, World
from carom.billiards import Table, rack, strike
from carom.draw import Camera, Trail, draw_path, draw_world, show
from carom.scenes import SCENES


class Brick(carom.Block):
    points_for_it: int = 10


def vectors() -> None:
    vector = (2 * Vec2(3, 4) - (1, 1) + pygame.Vector2(1, 0)) / 2 * 3 + np.array([0.0, 1.0])
    assert_type(-vector.normalized().rotated(1) + Vec2.from_polar(1, 0), Vec2)
    assert_type((1, 2) - vector, Vec2)
    assert_type(vector.length + vector.angle + vector.dot([1, 0]) + vector.cross((0, 1)), float)
    pygame.draw.circle(pygame.Surface((9, 9)), "red", vector, 1)


def balls(world: World) -> Ball:
    ball = world.add(
        Ball(
            pygame.Vector2(100, 100), radius=12, velocity=[300, 0], mass=2, elasticity=0.5, friction=0.1,
            angle=0, angular_velocity=1, inertia=math.inf, rolling_resistance=0.1, acceleration=np.zeros(2),
            gravity_scale=1, linear_drag=carom.drag_from_factor(0.99, fps=60), quadratic_drag=0,
            deceleration=0, roll=(0, 0), lifetime=None, breaks_after=None, layer="shots", ignores="shots",
            name="shot", color=pygame.Color("red"), sensor=False, speed_limit=5000, magnus=0, spin_drag=0.1,
        )
    )  # fmt: skip
    assert_type(ball.lifetime, float | None)
    ball.position = (110, 100)
    ball.velocity += (1, 0)
    ball.radius *= 1.1
    ball.lifetime, ball.breaks_after, ball.color = 99, None, (255, 0, 0)
    ball.apply_impulse((1, 0), point=ball.position)
    assert_type(ball.position, Vec2)
    assert_type(ball.age + ball.speed + ball.kinetic_energy, float)
    assert_type((ball.id, ball.hit_count, ball.at_rest, ball.world), tuple[int, int, bool, World | None])
    for contact in ball.contacts:
        assert_type((contact.other, contact.point, contact.normal), tuple[Ball | Obstacle, Vec2, Vec2])
        assert_type(contact.force, float)
    crowd = world.add_balls(np.array([(300, 50), (350, 50)]), [5, 6], velocity=(0, 1), color="blue")
    ball.ignores = [crowd[0], "ghosts"]
    return ball


def scenery(world: World) -> None:
    world.add(carom.Bounds(pygame.Rect(0, 0, 800, 600), elasticity=None, friction=0.2))
    wall = world.add(carom.Wall((0, 300), (50, 320), thickness=2, one_way=(0, -1), pivot=(0, 300)))
    wall.move_to(angle=-0.5, duration=0.1)
    chain = world.add(carom.Chain([(500, 0), (510, 20), (520, 0)], closed=True, sensor=True))
    polygon = world.add(carom.Polygon(np.array([(600, 9), (620, 9), (610, 30)]), captures=True))
    peg = world.add(carom.Peg((400, 300), 10, kick=50, velocity=(1, 0), ignores=[wall]))
    arc = world.add(carom.Arc((700, 100), 40, 0, math.pi, thickness=2, angular_velocity=1))
    arc.position, arc.angle, arc.elasticity = (700, 110), 1, None
    assert_type((wall.a, chain.points[0], polygon.pivot, peg.center), tuple[Vec2, Vec2, Vec2, Vec2])
    assert_type(world.add(Brick((200, 400, 40, 20), breaks_after=1)).points_for_it, int)
    world.add(carom.Radial((400, 300), -10, falloff=2, core=5)).strength *= 2
    world.add(carom.Zone((0, 0, 50, 50), acceleration=(1, 0), linear_drag=1)).deceleration = 1
    world.add(carom.Zone([(0, 0), (9, 0), (0, 9)], layer="fans", ignores="shots"))
    assert_type(world.add(carom.Radial((0, 0), 1, reach=9)).reach, float | None)
    curve = world.add(carom.Curve([(600, 400), (650, 450), (700, 400)], angle=0.1, surface_speed=5))
    curve.move_to((650, 430), duration=0.1, yielding=True)
    assert_type((curve.one_way, carom.Curve.from_svg("M 0 0 H 9").closed), tuple[Vec2 | None, bool])

    ground = world.add(carom.Terrain(np.ones((20, 400), bool), origin=(0, 560), scale=2))
    changed = pygame.Rect(ground.carve((100, 560), 10, to=(120, 560))).union(ground.fill((9, 560), 5))
    assert_type(ground.is_solid(changed.center) and bool(ground.mask[0, 0]), bool)
    picture = pygame.Surface((20, 20))
    picture.fill("white", (0, 0, 20, 5))
    image = carom.Terrain.from_image(picture, background="white", friction=1).image
    assert image is not None and image.size == (20, 20)


def links(world: World) -> None:
    hook = world.add(carom.Peg((500, 100), 5, sensor=True))
    upper, lower = world.add_balls([(500, 150), (500, 200)], 5)
    rod = world.add(carom.Rod(upper, hook.at((500, 100)), breaks_above=1e9))
    rope = world.add(carom.Rope(lower, upper, 60, elasticity=0.5))
    spring = world.add(carom.Spring(lower, (500, 250), stiffness=10, damping=1))
    rope.length, spring.stiffness = 55, 20
    world.step(0.1, until=rope)
    assert_type((rod.a, rod.ends, rod.length), tuple[Ball, tuple[Vec2, Vec2], float | None])
    assert_type(rod.tension + rope.elasticity + spring.damping, float)
    assert_type(world.links, tuple[carom.Link, ...])


def time_of(event: carom.Event) -> float:
    match event:
        case carom.Hit(ball=ball, other=other, speed=speed):
            assert event.involves(ball) and event.partner(ball) is other
            assert_type(event.position + event.point + event.normal * event.impulse * speed, Vec2)
        case carom.Enter(sensor=sensor) | carom.Leave(sensor=sensor):
            assert_type(sensor, Obstacle | Ball)
        case carom.Removed(thing=thing, reason=reason, by=by):
            assert thing.world is None and (reason == "expired") == (by is None)
        case carom.Squeezed(ball=ball):
            assert_type(ball, Ball)
        case _:
            assert_never(event)
    return event.time


def stepping(world: World, ball: Ball) -> None:
    events = world.step(1, until=ball)
    assert sorted(events, key=time_of) == list(events)
    hits: carom.EventView[carom.Hit] = world.step(events.remaining, until=[ball, *world.obstacles]).hits
    assert all(hit.speed >= 0 for hit in hits[:3])
    events = world.run_until_rest(max_time=0.1)
    assert len([*events.hits, *events.enters, *events.leaves, *events.removals, *events.squeezes]) == len(
        events
    )
    world.gravity, world.air_velocity = (0, 900), [1, 0]
    world.positions, world.velocities, world.radii = world.positions + 1, world.velocities * 0, world.radii
    assert_type((world.time + world.energy, world.at_rest, ball in world), tuple[float, bool, bool])
    assert world[ball.id] is ball and world.fields
    assert_type(world.explode((0, 0), 100, impulse=5, blocked=True), list[Ball])
    assert_type(world.within(ball.position, 5, ignores=ball, sensors=True), list[Ball | Obstacle])
    if met := world.cast((400, 10), (0, 1), 1000, radius=1, ignores="shots"):
        assert_type((met.thing, met.point + met.normal * met.distance), tuple[Ball | Obstacle, Vec2])
    snapshot = world.snapshot()
    world.remove(ball)
    world.restore(snapshot)
    assert pickle.loads(pickle.dumps(world)).time == world.copy().time


def looking_ahead(world: World, ball: Ball) -> carom.Path:
    def trial(future: World, seconds: float) -> int:
        return len(future.step(seconds))

    with ThreadPoolExecutor(1) as executor:
        assert_type(carom.rollouts(world, trial, [0.1], executor=executor, progress=False), list[int])
    assert_type(world.aim(ball, (200, 200), speed=500, bounces=0, max_time=0.2), list[Vec2])
    world.aim(ball, world.obstacles[0], angle=1, max_time=0.1)
    path = world.predict(ball, 1, max_hits=2, interval=0.1)
    assert len(path.times) == len(path.points) > len(path.events.hits)
    assert_type(path.of(world.balls[1]).end, Vec2)
    return path


def pool() -> None:
    World(cloth=carom.Cloth(sliding=0.2, rolling=0.01, spin_decay=10.9, gravity=9.81))
    table = Table.nine_foot()
    world = table.world()
    cue_ball, *_ = [world.add(ball) for ball in rack(table, game="nine_ball", seed=1)]
    strike(cue_ball, 2, table.foot_spot - cue_ball.position, side=0.1, height=0.4)
    world.step(0.1, until=[*table.pockets, *table.cushions])
    assert_type((cue_ball.number, table.head_string), tuple[int, float])


def drawing(world: World, path: carom.Path) -> None:
    surface = pygame.Surface((80, 60))
    camera = Camera.fit(world, surface.get_size())
    camera.scale, camera.offset, camera.flip_y = camera.scale * 2, (0, 1), False
    assert_type(camera.to_world(camera.to_screen((1, 2))), Vec2)
    draw_world(surface, world, camera)
    draw_path(surface, path, camera)
    trail = Trail(world.balls[0])
    trail.update(0.1)
    trail.draw(surface, camera)
    show(world, seconds=0)
    carom.record(world, "run.csv", 0.1)
    carom.record_frames(lambda dt: surface, Path("frame.png"), 0)


def main() -> None:
    world = World(gravity=(0, 980), air_velocity=(0, 0), tick=1 / 60, substeps=None, sleep=True, threads=1)
    vectors()
    scenery(world)
    links(world)
    ball = balls(world)
    stepping(world, ball)
    drawing(world, looking_ahead(world, ball))
    pool()
    SCENES["break"].build(0).save(Path("break.carom"))
    assert_type(carom.load("break.carom"), World)
