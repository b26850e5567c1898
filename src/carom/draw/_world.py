"""`draw_world`, which draws the scenery and then the balls."""

import pygame

from carom._core.checks import shown
from carom._view.camera import Camera, checked_camera, snapped
from carom._view.links import links_of
from carom.draw._balls import draw_balls
from carom.draw._links import draw_links
from carom.draw._scenery import draw_scenery
from carom.world import World, check_world


def draw_world(surface: pygame.Surface, world: World, camera: Camera | None = None) -> None:
    """Draw the fields, the obstacles and then the balls, on top of what is on the surface.

    With no camera, the world's units are pixels.
    """
    camera = snapped(checked_view(surface, camera))
    check_world(world)
    draw_scenery(surface, world, camera)
    draw_links(surface, world, links_of(world), camera)
    draw_balls(surface, world, camera, world.radii * camera.scale)


def checked_view(surface: object, camera: object) -> Camera:
    """Checks both, and returns the camera to draw with."""
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame.Surface, got {shown(surface)}")
    return checked_camera(camera) or Camera()
