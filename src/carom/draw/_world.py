"""`draw_world`, which draws the scenery, the links and then the balls."""

import numpy as np
import pygame

from carom._core.checks import flag, shown
from carom._view.camera import Camera, checked_camera, snapped
from carom._view.links import links_of
from carom._view.looks import scenery
from carom._view.outlines import Window
from carom._view.plates import ball_plate, link_plates
from carom.draw._balls import draw_balls
from carom.draw._links import draw_links
from carom.draw._poses import sprite_stamp
from carom.draw._scenery import draw_scenery
from carom.draw._sprites import SpriteMap, Wardrobe, shape_of
from carom.world import World, check_world


def draw_world(
    surface: pygame.Surface,
    world: World,
    camera: Camera | None = None,
    *,
    sprites: SpriteMap | None = None,
    table: bool = True,
) -> None:
    """Draw the fields, the obstacles, the links and then the balls, on top of what is on the surface.

    With no camera, the world's units are pixels. `sprites` maps a thing, a name or a class to a surface,
    which is drawn in place of the thing's own look, scaled to it and turned with it. A pool, snooker or
    carom table gets its rails, cloth and markings first, unless `table` is False.
    """
    camera = snapped(checked_view(surface, camera))
    check_world(world)
    table = flag("table", table)
    if sprites is None:
        draw_scenery(surface, world, camera, None, table)
        draw_links(surface, world, links_of(world), camera)
        draw_balls(surface, world, camera, world.radii * camera.scale)
        return
    wardrobe = Wardrobe(sprites)
    wardrobe.check_names(scenery(world))
    draw_scenery(surface, world, camera, wardrobe, table)
    _draw_dressed_links(surface, world, camera, wardrobe)
    _draw_dressed_balls(surface, world, camera, wardrobe)


def checked_view(surface: object, camera: object) -> Camera:
    """Checks both, and returns the camera to draw with."""
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame.Surface, got {shown(surface)}")
    return checked_camera(camera) or Camera()


def _draw_dressed_links(surface: pygame.Surface, world: World, camera: Camera, wardrobe: Wardrobe) -> None:
    pairs = [(link, wardrobe.sprite_of(link)) for link in links_of(world)]
    draw_links(surface, world, [link for link, sprite in pairs if sprite is None], camera)
    if sprites := [sprite for _, sprite in pairs if sprite]:
        links = [link for link, sprite in pairs if sprite]
        rows = zip(sprites, link_plates(world, links, [*map(shape_of, sprites)], camera.scale), strict=True)
        worn = ((sprite, plate) for sprite, plates in rows for plate in plates)
        surface.blits(sprite_stamp(worn, camera, Window(0, 0, *surface.get_size())), False)


def _draw_dressed_balls(surface: pygame.Surface, world: World, camera: Camera, wardrobe: Wardrobe) -> None:
    sprites, radii = [*map(wardrobe.sprite_of, world.balls)], world.radii
    is_plain = np.array([sprite is None for sprite in sprites], bool)
    draw_balls(surface, world, camera, radii * camera.scale, is_plain)
    rows = np.column_stack([world.positions, radii, world.angles])[~is_plain].tolist()
    worn = (
        (sprite, ball_plate(x, y, radius, angle, shape_of(sprite)))
        for sprite, (x, y, radius, angle) in zip(filter(None, sprites), rows, strict=True)
    )
    surface.blits(sprite_stamp(worn, camera, Window(0, 0, *surface.get_size())), False)
