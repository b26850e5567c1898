"""Draws a world on a small surface, and reads the pixels back."""

import numpy as np
import pygame

from carom import World
from carom.draw import draw_world


def world_of(*things):
    world = World()
    for thing in things:
        world.add(thing)
    return world


def drawn(world, camera=None, background="black", sprites=None):
    """Indexed by x, y and channel."""
    surface = pygame.Surface((200, 200))
    surface.fill(background)
    draw_world(surface, world, camera, sprites=sprites)
    return pygame.surfarray.array3d(surface).astype(int)


def cover(thing, camera=None):
    """How much of each pixel a white thing covers."""
    thing.color = "white"
    return drawn(thing.world or world_of(thing), camera)[..., 0] / 255


def inked(world, camera=None):
    """The middles of the pixels that are at least half bright."""
    return np.argwhere(drawn(world, camera).max(axis=2) > 127) + 0.5
