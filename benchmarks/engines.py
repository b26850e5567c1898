"""Puts carom, pymunk and Box2D behind one interface, in pixels, so that a scene is written once for all.

Each engine keeps its defaults, apart from what the `Setting` says. The peers' balls escape through thin
walls, so they get thick ones with the same inner faces.
"""

import math
from abc import ABC, abstractmethod
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import pyb2d3
import pymunk
from numpy.typing import NDArray

import carom
from benchmarks.scenes import DT, RADIUS, Point, Scene, Setting

PIXELS_A_METRE = 30.0
DRUM_SIDES = 12
_ANY = pymunk.ShapeFilter()
_BULLETS = pymunk.ShapeFilter(group=1)

Rect = tuple[float, float, float, float]
Body = Any
"""An engine's own object for a ball or an obstacle."""


class Crowd(NamedTuple):
    """A row for each ball."""

    positions: NDArray[np.float64]
    velocities: NDArray[np.float64]
    radii: NDArray[np.float64]
    masses: NDArray[np.float64]


class Engine(ABC):
    """An empty world, which is made from a `Setting`."""

    name: str

    @classmethod
    def of(cls, scene: Scene, *, sleep: bool = False, **options: Any) -> Self:
        """A world with one of the steady scenes in it."""
        engine = cls(scene.setting(sleep=sleep), **options)
        if scene.drum_spin:
            radius = scene.size[0] / 2
            engine.add_drum((radius, radius), radius, scene.drum_spin, wall=200)
        else:
            engine.add_box(scene.size, wall=50)
        for center in scene.pegs:
            engine.add_peg(center, RADIUS)
        engine.add_balls(scene)
        return engine

    def add_balls(self, scene: Scene) -> None:
        rows = np.column_stack([scene.positions, scene.velocities, scene.each_radius]).tolist()
        for x, y, velocity_x, velocity_y, radius in rows:
            self.add_ball((x, y), radius, (velocity_x, velocity_y))

    @abstractmethod
    def add_ball(self, position: Point, radius: float, velocity: Point = (0, 0), mass: float = 1) -> Body: ...

    @abstractmethod
    def add_box(self, size: Point, *, moves: bool = False, wall: float = 100) -> Body:
        """It has a corner at the origin. `wall` is how thick the peers make it."""

    @abstractmethod
    def add_drum(self, center: Point, radius: float, spin: float, *, wall: float = 150) -> Body:
        """A regular polygon that turns about its centre. The radius and the wall are taken at a corner."""

    @abstractmethod
    def add_peg(self, center: Point, radius: float, *, moves: bool = False) -> Body: ...

    @abstractmethod
    def add_block(self, rect: Rect) -> Body: ...

    @abstractmethod
    def add_bar(self, center: Point, half_length: float, spin: float) -> Body:
        """It is 8 thick, and turns about its centre."""

    @abstractmethod
    def add_line(self, points: list[Point]) -> Body: ...

    @abstractmethod
    def add_bullet(self, position: Point, radius: float, velocity: Point) -> Body:
        """A ball that passes through the other bullets."""

    @abstractmethod
    def remove(self, body: Body) -> None:
        """A ball or a block."""

    @abstractmethod
    def cast(self, origin: Point, direction: Point, distance: float) -> object:
        """The first thing along a ray."""

    @abstractmethod
    def near(self, center: Point, radius: float) -> object:
        """The things that touch a disc. Box2D only tests boxes, which is less work."""

    @abstractmethod
    def position_of(self, ball: Body) -> Point: ...

    @abstractmethod
    def set_velocity(self, body: Body, velocity: Point) -> None:
        """Of a ball, or of an obstacle that moves."""

    @abstractmethod
    def step(self) -> object: ...

    @abstractmethod
    def state(self) -> Crowd: ...


class Carom(Engine):
    def __init__(self, setting: Setting, *, threads: int = 1) -> None:
        self.name = "carom" if threads == 1 else f"carom, {threads} threads"
        self.world = carom.World(gravity=setting.gravity, sleep=setting.sleep, threads=threads)
        self._material = {"elasticity": setting.elasticity, "friction": setting.friction}

    def add_balls(self, scene: Scene) -> None:
        self.world.add_balls(scene.positions, scene.radii, velocity=scene.velocities, **self._material)

    def add_ball(self, position: Point, radius: float, velocity: Point = (0, 0), mass: float = 1) -> Body:
        return self.world.add(carom.Ball(position, radius, velocity=velocity, mass=mass, **self._material))

    def add_box(self, size: Point, *, moves: bool = False, wall: float = 100) -> Body:
        return self.world.add(carom.Bounds((0, 0, *size)))

    def add_drum(self, center: Point, radius: float, spin: float, *, wall: float = 150) -> Body:
        corners = np.add(_drum_corners(radius), center)
        return self.world.add(carom.Chain(corners, closed=True, angular_velocity=spin, pivot=center))

    def add_peg(self, center: Point, radius: float, *, moves: bool = False) -> Body:
        return self.world.add(carom.Peg(center, radius))

    def add_block(self, rect: Rect) -> Body:
        return self.world.add(carom.Block(rect))

    def add_bar(self, center: Point, half_length: float, spin: float) -> Body:
        x, y = center
        return self.world.add(
            carom.Wall((x - half_length, y), (x + half_length, y), thickness=8, angular_velocity=spin)
        )

    def add_line(self, points: list[Point]) -> Body:
        return self.world.add(carom.Chain(points))

    def add_bullet(self, position: Point, radius: float, velocity: Point) -> Body:
        return self.world.add(
            carom.Ball(
                position, radius, velocity=velocity, layer="bullet", ignores="bullet", **self._material
            )
        )

    def remove(self, body: Body) -> None:
        self.world.remove(body)

    def cast(self, origin: Point, direction: Point, distance: float) -> object:
        return self.world.cast(origin, direction, distance)

    def near(self, center: Point, radius: float) -> object:
        return self.world.within(center, radius)

    def position_of(self, ball: Body) -> Point:
        return ball.position

    def set_velocity(self, body: Body, velocity: Point) -> None:
        body.velocity = velocity

    def step(self) -> carom.Events:
        return self.world.step(DT)

    def state(self) -> Crowd:
        masses = np.array([ball.mass for ball in self.world.balls])
        return Crowd(self.world.positions, self.world.velocities, self.world.radii, masses)


class _Peer(Engine):
    """An engine whose obstacles are convex polygons and circles, fixed to bodies."""

    def __init__(self) -> None:
        # By each body's `id()`, with its radius and mass.
        self._balls: dict[int, tuple[Body, float, float]] = {}

    def add_ball(self, position: Point, radius: float, velocity: Point = (0, 0), mass: float = 1) -> Body:
        body = self._make_ball(position, radius, velocity, mass, is_bullet=False)
        self._balls[id(body)] = body, radius, mass
        return body

    def add_bullet(self, position: Point, radius: float, velocity: Point) -> Body:
        body = self._make_ball(position, radius, velocity, 1, is_bullet=True)
        self._balls[id(body)] = body, radius, 1
        return body

    @property
    def bodies(self) -> list[Body]:
        return [body for body, _, _ in self._balls.values()]

    def add_box(self, size: Point, *, moves: bool = False, wall: float = 100) -> Body:
        width, height = size
        body = self._make_obstacle((0, 0), moves)
        for y in (-wall, height):
            self._attach_polygon(body, _rect_corners((-wall, y, width + 2 * wall, wall)))
        for x in (-wall, width):
            self._attach_polygon(body, _rect_corners((x, 0, wall, height)))
        return body

    def add_drum(self, center: Point, radius: float, spin: float, *, wall: float = 150) -> Body:
        body = self._make_obstacle(center, moves=True)
        body.angular_velocity = spin
        inner, outer = _drum_corners(radius), _drum_corners(radius + wall)
        for side in range(DRUM_SIDES):
            self._attach_polygon(body, [inner[side - 1], outer[side - 1], outer[side], inner[side]])
        return body

    def add_peg(self, center: Point, radius: float, *, moves: bool = False) -> Body:
        body = self._make_obstacle(center, moves)
        self._attach_circle(body, radius)
        return body

    def add_block(self, rect: Rect) -> Body:
        body = self._make_obstacle((0, 0), moves=False)
        self._attach_polygon(body, _rect_corners(rect))
        return body

    def state(self) -> Crowd:
        motion = np.reshape([(*self.position_of(b), *self._velocity_of(b)) for b in self.bodies], (-1, 4))
        sizes = np.reshape([ball[1:] for ball in self._balls.values()], (-1, 2))
        return Crowd(motion[:, :2], motion[:, 2:], *sizes.T)

    @abstractmethod
    def _make_ball(
        self, position: Point, radius: float, velocity: Point, mass: float, *, is_bullet: bool
    ) -> Body: ...

    @abstractmethod
    def _make_obstacle(self, position: Point, moves: bool) -> Body: ...

    @abstractmethod
    def _attach_polygon(self, obstacle: Body, corners: list[Point]) -> None: ...

    @abstractmethod
    def _attach_circle(self, obstacle: Body, radius: float) -> None: ...

    @abstractmethod
    def _velocity_of(self, ball: Body) -> Point: ...


class Pymunk(_Peer):
    name = "pymunk, tree"

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.space = pymunk.Space()
        self.space.gravity = setting.gravity
        # pymunk multiplies the two shapes' values.
        self._material = math.sqrt(setting.elasticity), math.sqrt(setting.friction)

    def position_of(self, ball: Body) -> Point:
        return ball.position

    def set_velocity(self, body: Body, velocity: Point) -> None:
        body.velocity = velocity

    def step(self) -> None:
        self.space.step(DT)

    def add_block(self, rect: Rect) -> Body:
        shape = pymunk.Poly(self.space.static_body, _rect_corners(rect))
        self._add_shape(shape)
        return shape

    def add_bar(self, center: Point, half_length: float, spin: float) -> Body:
        body = self._make_obstacle(center, moves=True)
        body.angular_velocity = spin
        self._add_shape(pymunk.Segment(body, (-half_length, 0), (half_length, 0), 4))
        return body

    def add_line(self, points: list[Point]) -> Body:
        for a, b in pairwise(points):
            self._add_shape(pymunk.Segment(self.space.static_body, a, b, 1))

    def remove(self, body: Body) -> None:
        if self._balls.pop(id(body), None):
            self.space.remove(*body.shapes)
        self.space.remove(body)

    def cast(self, origin: Point, direction: Point, distance: float) -> object:
        end = origin[0] + direction[0] * distance, origin[1] + direction[1] * distance
        return self.space.segment_query_first(origin, end, 0, _ANY)

    def near(self, center: Point, radius: float) -> object:
        return self.space.point_query(center, radius, _ANY)

    def _make_ball(
        self, position: Point, radius: float, velocity: Point, mass: float, *, is_bullet: bool
    ) -> Body:
        body = pymunk.Body(mass, 0.4 * mass * radius**2)
        body.position, body.velocity = position, velocity
        self.space.add(body)
        shape = pymunk.Circle(body, radius)
        if is_bullet:
            shape.filter = _BULLETS
        self._add_shape(shape)
        return body

    def _make_obstacle(self, position: Point, moves: bool) -> Body:
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC if moves else pymunk.Body.STATIC)
        body.position = position
        self.space.add(body)
        return body

    def _attach_polygon(self, obstacle: Body, corners: list[Point]) -> None:
        self._add_shape(pymunk.Poly(obstacle, corners))

    def _attach_circle(self, obstacle: Body, radius: float) -> None:
        self._add_shape(pymunk.Circle(obstacle, radius))

    def _add_shape(self, shape: pymunk.Shape) -> None:
        shape.elasticity, shape.friction = self._material
        self.space.add(shape)

    def _velocity_of(self, ball: Body) -> Point:
        return ball.velocity


class HashedPymunk(Pymunk):
    name = "pymunk, hash"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.space.use_spatial_hash(setting.hash_cell, setting.hash_cells)


class Box2D(_Peer):
    name = "Box2D"

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.world = pyb2d3.World(gravity=_metres(setting.gravity))
        self._material = pyb2d3.surface_material(restitution=setting.elasticity, friction=setting.friction)
        self._sleep = setting.sleep

    def __del__(self) -> None:
        self.world.destroy()

    def position_of(self, ball: Body) -> Point:
        return _pixels(ball.position)

    def set_velocity(self, body: Body, velocity: Point) -> None:
        body.linear_velocity = _metres(velocity)

    def step(self) -> None:
        self.world.step(DT, 4)

    def add_bar(self, center: Point, half_length: float, spin: float) -> Body:
        body = self._make_obstacle(center, moves=True)
        body.angular_velocity = spin
        self._attach_polygon(body, _rect_corners((-half_length, -4, 2 * half_length, 8)))
        return body

    def add_line(self, points: list[Point]) -> Body:
        body = self._make_obstacle((0, 0), moves=False)
        for a, b in pairwise(points):
            segment = pyb2d3.segment(point1=_metres(a), point2=_metres(b))
            body.create_shape(pyb2d3.shape_def(material=self._material), segment)

    def remove(self, body: Body) -> None:
        self._balls.pop(id(body), None)
        body.destroy()

    def cast(self, origin: Point, direction: Point, distance: float) -> object:
        metres = distance / PIXELS_A_METRE
        return self.world.cast_ray_closest(_metres(origin), (direction[0] * metres, direction[1] * metres))

    def near(self, center: Point, radius: float) -> object:
        x, y = center
        box = pyb2d3.aabb(
            lower_bound=_metres((x - radius, y - radius)), upper_bound=_metres((x + radius, y + radius))
        )
        found = []
        self.world.overlap_aabb(box, callback=lambda shape: found.append(shape) or True)
        return found

    def _make_ball(
        self, position: Point, radius: float, velocity: Point, mass: float, *, is_bullet: bool
    ) -> Body:
        body = self.world.create_dynamic_body(
            position=_metres(position), linear_velocity=_metres(velocity), enable_sleep=self._sleep
        )
        radius /= PIXELS_A_METRE
        shape = pyb2d3.shape_def(density=mass / (math.pi * radius**2), material=self._material)
        if is_bullet:
            shape.filter = pyb2d3.make_filter(category_bits=2, mask_bits=1)
        body.create_shape(shape, pyb2d3.circle(radius=radius))
        return body

    def _make_obstacle(self, position: Point, moves: bool) -> Body:
        create = self.world.create_kinematic_body if moves else self.world.create_static_body
        return create(position=_metres(position))

    def _attach_polygon(self, obstacle: Body, corners: list[Point]) -> None:
        polygon = pyb2d3.polygon(points=np.divide(corners, PIXELS_A_METRE))
        obstacle.create_shape(pyb2d3.shape_def(material=self._material), polygon)

    def _attach_circle(self, obstacle: Body, radius: float) -> None:
        circle = pyb2d3.circle(radius=radius / PIXELS_A_METRE)
        obstacle.create_shape(pyb2d3.shape_def(material=self._material), circle)

    def _velocity_of(self, ball: Body) -> Point:
        return _pixels(ball.linear_velocity)


PEERS = (HashedPymunk, Pymunk, Box2D)


def _metres(pixels: Point) -> Point:
    return pixels[0] / PIXELS_A_METRE, pixels[1] / PIXELS_A_METRE


def _pixels(metres: Point) -> Point:
    return metres[0] * PIXELS_A_METRE, metres[1] * PIXELS_A_METRE


def _rect_corners(rect: Rect) -> list[Point]:
    x, y, width, height = rect
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _drum_corners(radius: float) -> list[Point]:
    angles = (side * math.tau / DRUM_SIDES for side in range(DRUM_SIDES))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
