"""One scene in each engine, with sleep off and otherwise at its defaults."""

import math
from typing import Protocol

import numpy as np
import pyb2d3
import pymunk
from numpy.typing import NDArray

import carom
from benchmarks.scenes import DT, RADIUS, Scene

# The peers' balls escape through thin walls, so they get thick ones with the same inner faces.
WALL = 50.0
PIXELS_A_METRE = 30.0


class Engine(Protocol):
    name: str

    def step(self) -> object: ...
    def state(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Positions and velocities, in pixels."""


class Carom:
    name = "carom"

    def __init__(self, scene: Scene) -> None:
        self.world = carom.World(gravity=(0, -scene.gravity), sleep=False, threads=1)
        self.world.add(carom.Bounds((0, 0, *scene.size)))
        self.world.add_balls(
            scene.positions,
            RADIUS,
            velocity=scene.velocities,
            elasticity=scene.elasticity,
            friction=scene.friction,
        )

    def step(self) -> object:
        return self.world.step(DT)

    def state(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return self.world.positions, self.world.velocities


class Pymunk:
    def __init__(self, scene: Scene, *, spatial_hash: bool) -> None:
        self.name = "pymunk, hash" if spatial_hash else "pymunk, tree"
        self.scene = scene
        self.space = pymunk.Space()
        self.space.gravity = (0, -scene.gravity)
        if spatial_hash:
            self.space.use_spatial_hash(4 * RADIUS, 10 * len(scene.positions))
        for corners in _wall_corners(scene):
            self.add_shape(pymunk.Poly(self.space.static_body, corners))
        self.bodies = []
        for position, velocity in zip(scene.positions.tolist(), scene.velocities.tolist(), strict=True):
            body = pymunk.Body(1, 0.4 * RADIUS**2)
            body.position, body.velocity = position, velocity
            self.space.add(body)
            self.add_shape(pymunk.Circle(body, RADIUS))
            self.bodies.append(body)

    def add_shape(self, shape: pymunk.Shape) -> None:
        # pymunk multiplies the two shapes' values.
        shape.elasticity = math.sqrt(self.scene.elasticity)
        shape.friction = math.sqrt(self.scene.friction)
        self.space.add(shape)

    def step(self) -> object:
        return self.space.step(DT)

    def state(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return np.array([body.position for body in self.bodies]), np.array(
            [body.velocity for body in self.bodies]
        )


class Box2D:
    name = "Box2D"

    def __init__(self, scene: Scene) -> None:
        self.world = pyb2d3.World(gravity=(0, -scene.gravity / PIXELS_A_METRE))
        radius = RADIUS / PIXELS_A_METRE
        material = pyb2d3.surface_material(restitution=scene.elasticity, friction=scene.friction)
        shape = pyb2d3.shape_def(density=1 / (math.pi * radius**2), material=material)
        ground = self.world.create_static_body(position=(0, 0))
        for corners in _wall_corners(scene):
            low, high = np.min(corners, axis=0) / PIXELS_A_METRE, np.max(corners, axis=0) / PIXELS_A_METRE
            ground.create_shape(shape, pyb2d3.box(*(high - low) / 2, center=tuple((low + high) / 2)))
        self.bodies = []
        for position, velocity in zip(
            scene.positions / PIXELS_A_METRE, scene.velocities / PIXELS_A_METRE, strict=True
        ):
            body = self.world.create_dynamic_body(
                position=tuple(position), linear_velocity=tuple(velocity), enable_sleep=False
            )
            body.create_shape(shape, pyb2d3.circle(radius=radius))
            self.bodies.append(body)

    def step(self) -> object:
        return self.world.step(DT, 4)

    def state(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        rows = np.array([(*body.position, *body.linear_velocity) for body in self.bodies]) * PIXELS_A_METRE
        return rows[:, :2], rows[:, 2:]

    def __del__(self) -> None:
        self.world.destroy()


def peers(scene: Scene) -> list[Engine]:
    return [Pymunk(scene, spatial_hash=True), Pymunk(scene, spatial_hash=False), Box2D(scene)]


def _wall_corners(scene: Scene) -> list[list[tuple[float, float]]]:
    width, height = scene.size
    rects = [
        (-WALL, -WALL, width + WALL, 0),
        (-WALL, height, width + WALL, height + WALL),
        (-WALL, 0, 0, height),
        (width, 0, width + WALL, height),
    ]
    return [[(left, low), (right, low), (right, high), (left, high)] for left, low, right, high in rects]
