"""Draws one of each kind of thing with `draw_world`, for the manual's page on drawing."""

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFont
from sheet import INK, PAPER, WIDTH

import carom
from carom.draw import Camera, draw_world

COLUMNS, CELL = 4, (WIDTH // 4, 140)
# Twice the pixels, to stay sharp on a dense screen.
ZOOM = 2


def draw_looks() -> Image.Image:
    y, x = np.indices((70, 140))
    balls = [carom.Ball((x, y), 14) for x, y in ((140, 105), (150, 70), (150, 85))]
    things = {
        "Ball, with friction": carom.Ball((95, 85), 30, friction=0.5, color="tomato"),
        "Block": carom.Block((35, 60, 120, 50)),
        "sensor": carom.Block((35, 60, 120, 50), sensor=True),
        "captures": carom.Peg((95, 85), 32, captures=True),
        "one_way": carom.Wall((30, 90), (160, 90), one_way=(0, -1)),
        "Zone": carom.Zone((35, 45, 120, 75), acceleration=(100, 0)),
        "Radial": carom.Radial((95, 82), -1000, core=38),
        "Terrain": carom.Terrain(y > 28 + 18 * np.cos(x / 16), origin=(25, 50)),
        "surface_speed": carom.Block((35, 70, 120, 34), surface_speed=100),
        "Rod": carom.Rod(balls[0], (45, 55)),
        "Rope": carom.Rope(balls[1], (40, 55), 170),
        "Spring": carom.Spring(balls[2], (35, 85), stiffness=1),
    }
    corners = [
        carom.Vec2(CELL[0] * (n % COLUMNS), CELL[1] * (n // COLUMNS)) * ZOOM for n in range(len(things))
    ]
    surface = pygame.Surface((WIDTH * ZOOM, len(things) // COLUMNS * CELL[1] * ZOOM))
    surface.fill(PAPER)
    for corner, thing in zip(corners, things.values(), strict=True):
        world = carom.World(gravity=(0, 1))
        if isinstance(thing, carom.Link):
            world.add(thing.a)
        world.add(thing)
        draw_world(surface, world, Camera(ZOOM, corner))
    picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(15 * ZOOM)
    for corner, label in zip(corners, things, strict=True):
        pen.text(corner + carom.Vec2(CELL[0] / 2, 22) * ZOOM, label, INK, font, "mm")
    return picture
