"""Tables and their balls, as `draw_world` and the recordings paint them."""

import numpy as np
import pygame
import pytest
from PIL import Image
from support import FIXTURES
from support.drawing import drawn, world_of
from support.pool_tables import usual_rack
from support.saved_samples import hall

import carom
from carom import Vec2
from carom.billiards import PoolBall, Table, strike
from carom.draw import Camera, _scenery, draw_world

TABLES = Table.nine_foot(), Table.seven_foot(), Table.snooker(), Table.carom()
BACKGROUND = (255, 0, 255)


def looking_at(point, scale=1000, flip_y=False):
    camera = Camera(scale, flip_y=flip_y)
    camera.offset = Vec2(100, 100) - camera.to_screen(point)
    return camera


def color_at(world, point, **view):
    return tuple(drawn(world, looking_at(point, **view), BACKGROUND)[100, 100].tolist())


def is_cloth(color):
    return max(color[1:]) > 2 * color[0] and max(color) > 100


@pytest.mark.parametrize("view", [{}, {"flip_y": True}, {"scale": 300}, {"scale": 1e6}])
@pytest.mark.parametrize("table", TABLES, ids=repr)
def test_a_table_has_cloth_cushions_rails_and_dark_pockets(table, view):
    world = table.world()
    cloth, cushion, rail, floor = (color_at(world, (0.4, y), **view) for y in (0.2, -0.025, -0.075, -0.2))
    assert is_cloth(cloth) and is_cloth(cushion) and sum(cushion) < sum(cloth)
    assert rail[0] > rail[1] > rail[2] and floor == BACKGROUND
    assert all(max(color_at(world, pocket.center, **view)) < 30 for pocket in table.pockets)
    assert sum(color_at(world, table.foot_spot, **view)) > sum(cloth) + 150


def test_the_markings_are_where_the_rules_put_them():
    pool, snooker = Table.nine_foot().world(), Table.snooker().world()
    marks = [(pool, (0.635, 0.2)), (pool, (2.54 / 8, -0.1)), (pool, (-0.1, 0.635))]
    marks += [(snooker, (0.737, 0.2)), (snooker, (0.737 - 0.292, 0.889)), (snooker, (3.245, 0.889))]
    for world, (x, y) in marks:
        assert sum(color_at(world, (x, y))) > sum(color_at(world, (x + 0.02, y + 0.02))) + 100
    assert color_at(snooker, (0.737 + 0.292, 0.889)) == color_at(snooker, (1.2, 0.5)), "the D is half a ring"


@pytest.mark.parametrize("table", TABLES, ids=repr)
def test_a_loaded_table_looks_the_same_and_a_fitted_camera_shows_all_of_it(table, tmp_path):
    world = table.world()
    for ball in usual_rack(table, seed=1):
        world.add(ball)
    world.save(tmp_path / "table.carom")
    loaded = carom.load(tmp_path / "table.carom")
    for camera in (looking_at(table.foot_spot, 500), Camera.fit(world, (200, 200))):
        picture = drawn(world, camera, BACKGROUND)
        assert (drawn(loaded, camera, BACKGROUND) == picture).all()
    assert (picture[:7] == BACKGROUND).all() and (picture[9, 100] != BACKGROUND).any()


@pytest.mark.parametrize("name", ["nine_foot", "short_table"])
def test_a_table_from_the_first_release_is_drawn(name):
    assert is_cloth(color_at(carom.load(FIXTURES / f"version1_{name}.carom"), (0.3, 0.3)))


def test_the_cloth_follows_its_cushions_and_goes_if_one_does():
    world = hall()
    assert is_cloth(color_at(world, (2, 4))) and color_at(world, (2, 2.5)) == BACKGROUND
    for cushion in world.obstacles[-4:]:
        cushion.pivot = (0, 0)
        cushion.angle = np.pi / 2
    assert is_cloth(color_at(world, (-1, 5.5))) and color_at(world, (2, 4)) == BACKGROUND
    world.remove(world.obstacles[-1])
    assert color_at(world, (-1, 5.5)) == BACKGROUND and is_cloth(color_at(world, (0.3, 0.3)))


def test_a_program_can_paint_its_own_cloth():
    surface = pygame.Surface((200, 200))
    surface.fill(BACKGROUND)
    draw_world(surface, Table.nine_foot().world(), looking_at((0.4, 0)), table=False)
    assert surface.get_at((100, 150))[:3] == BACKGROUND and is_cloth(surface.get_at((100, 80))[:3])


def test_drawing_with_and_without_the_table_paints_it_only_once(monkeypatch):
    surface, world, camera = pygame.Surface((200, 200)), Table.snooker().world(), looking_at((0, 0))
    draw_world(surface, world, camera)
    monkeypatch.setattr(_scenery, "look_of", None)
    for table in (False, True):
        draw_world(surface, world, camera, table=table)


@pytest.mark.parametrize("radius", [8, 40, 170])
def test_every_pool_ball_looks_different_and_upright(radius):
    camera, flipped = (looking_at((0, 0), radius / 0.028575, flip_y) for flip_y in (False, True))
    worlds = [world_of(PoolBall((0, 0), number)) for number in range(16)]
    for world in worlds:
        world.balls[0].color = "red"
    assert len({drawn(world, camera).tobytes() for world in worlds}) == 16
    assert (drawn(worlds[7], camera) == drawn(worlds[7], flipped)).all()


def test_a_stripe_is_white_at_its_poles():
    solid, stripe = (color_at(world_of(PoolBall((0, 0), n)), (0, -0.024), scale=200) for n in (2, 10))
    assert solid[0] < 120 and stripe[0] > 200


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_a_recording_shows_a_balls_path_on_the_cloth(tmp_path, suffix):
    world = Table.carom().world()
    strike(world.add(PoolBall((0.5, 0.3), 2, table=Table.carom())), 3, (1, 0), height=0.4)
    carom.record(world, tmp_path / f"shot.{suffix}", 0.6, size=(640, 360))
    with Image.open(tmp_path / f"shot.{suffix}") as image:
        image.seek(getattr(image, "n_frames", 1) - 1)
        pixels = np.array(image.convert("RGB"), int)
    camera = Camera.fit(world, (640, 360))
    (x, y), (_, below) = (map(round, camera.to_screen((1.9, down))) for down in (0.3, 0.5))
    assert (
        is_cloth(pixels[below, x].tolist()) and pixels[y - 1 : y + 2, x, 0].max() > pixels[below, x, 0] + 20
    )
