import gc
import weakref

import numpy as np
import pygame
import pytest
from PIL import Image

from carom import Terrain, World
from carom._view.primitives import Picture
from carom.draw import Camera, draw_world


def drawn(world, camera=None):
    """Indexed by row, column and channel."""
    surface = pygame.Surface((300, 200))
    draw_world(surface, world, camera)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def hills(**options):
    x, y = np.meshgrid(np.arange(400), np.arange(300))
    world = World()
    return world, world.add(Terrain(y > 120 + 40 * np.sin(x / 30), **options))


def test_with_no_camera_it_covers_just_its_solid_pixels():
    world, terrain = hills()
    assert (drawn(world).any(axis=2) == terrain.mask[:200, :300]).all()


@pytest.mark.parametrize("flip_y", [False, True])
@pytest.mark.parametrize("scale", [0.5, 0.77, 3.1, 41.3, 1e6])
def test_it_lies_under_the_physics_at_any_zoom(scale, flip_y):
    world, terrain = hills(origin=(-31.3, 17.9), scale=2)
    camera = Camera(scale, flip_y=flip_y)
    corner = terrain.origin + np.array([190, 123]) * 2
    camera.offset = np.round((150, 100) - camera.to_screen(corner))
    is_drawn = drawn(world, camera).any(axis=2)
    assert 0 < is_drawn.mean() < 1
    for y in range(0, 200, 3):
        for x in range(0, 300, 7):
            assert is_drawn[y, x] == terrain.is_solid(camera.to_world((x + 0.5, y + 0.5)))


@pytest.mark.parametrize("scale", [0.11, 0.25, 0.6])
def test_zoomed_out_it_keeps_its_area_and_place(scale):
    world = World()
    terrain = world.add(Terrain(np.zeros((300, 400)), color="white"))
    terrain.fill((210, 140), 100)
    cover = drawn(world, Camera(scale))[..., 0] / 255
    rows, columns = np.indices(cover.shape) + 0.5
    assert cover.sum() == pytest.approx(np.pi * (100 * scale) ** 2, rel=0.02)
    middle = np.average(columns, weights=cover), np.average(rows, weights=cover)
    assert middle == pytest.approx((210 * scale, 140 * scale), abs=0.2)


@pytest.mark.parametrize("scale", [1e-12, 1e-3, 1e12, 1e30])
def test_any_zoom_can_be_drawn(scale):
    world, terrain = hills(origin=(0, -200))
    drawn(world, Camera(scale))
    terrain.carve((0, 0), 5)
    assert not drawn(world, Camera(scale)).any()


def test_a_picture_keeps_its_colours_and_new_ground_takes_the_terrains():
    image = Image.new("RGBA", (300, 200))
    image.paste((10, 200, 30, 200), (0, 100, 300, 200))
    world = World()
    terrain = world.add(Terrain.from_image(image, color=(90, 60, 30)))
    terrain.fill((150, 100), 20)
    pixels = drawn(world)
    assert [tuple(pixels[y, 150]) for y in (70, 90, 110)] == [(0, 0, 0), (90, 60, 30), (10, 200, 30)]


@pytest.mark.parametrize(
    "camera", [Camera(), Camera(0.2), Camera(0.37, (5, 150), flip_y=True), Camera(2.3, (-99, -200))]
)
def test_it_follows_edits_and_a_restore(camera):
    world, terrain = hills()
    before, snapshot = drawn(world, camera), world.snapshot()
    for edit, center in [(terrain.carve, (128, 128)), (terrain.fill, (64, 120)), (terrain.carve, (90, 140))]:
        edit(center, 25)
        assert (drawn(world, camera) == drawn(world.copy(), camera)).all()
        assert (drawn(world, camera) != before).any()
    world.restore(snapshot)
    assert (drawn(world, camera) == before).all()


def test_only_what_an_edit_touches_is_painted_again(monkeypatch):
    world, terrain = hills()
    drawn(world)
    painted, paint = [], Picture.crop
    monkeypatch.setattr(Picture, "crop", lambda *given: painted.append(given[1:]) or paint(*given))
    terrain.carve((160, 160), 10)
    drawn(world)
    drawn(world, Camera(offset=(-20, -9)))
    assert painted == [(0, 0, 256, 256)]


def test_zooming_reads_no_pixel_of_the_terrain_again(monkeypatch):
    world, _ = hills()
    drawn(world, Camera(0.2))
    monkeypatch.delattr(Picture, "crop")
    for scale in (0.1, 0.3, 0.6, 1, 1.5):
        assert drawn(world, Camera(scale)).any()


@pytest.mark.parametrize("scale", [0.07, 0.3, 0.55, 0.9])
def test_zoomed_out_no_thin_line_is_lost_and_no_edge_is_darkened(scale):
    for row in range(100, 116):
        world = World()
        world.add(Terrain(np.indices((200, 300))[0] == row, color="white"))
        assert drawn(world, Camera(scale))[:, 5].any()
        surface = pygame.Surface((300, 200))
        surface.fill("white")
        draw_world(surface, world, Camera(scale))
        assert pygame.surfarray.array3d(surface).min() >= 254


def test_a_terrain_too_large_to_keep_is_drawn_the_same(monkeypatch):
    world = World()
    world.add(Terrain(np.indices((900, 1300)).sum(axis=0) % 90 < 40))
    expected = drawn(world.copy(), Camera(0.2))
    monkeypatch.setattr("carom.draw._mipmaps._MOST_BLOCKS", 1)
    assert (drawn(world, Camera(0.2)) == expected).all()


def test_a_sensor_is_see_through():
    world, terrain = hills(color="white")
    assert drawn(world).max() == 255
    terrain.sensor = True
    assert 0 < drawn(world).max() < 128


def test_fit_shows_the_whole_bitmap():
    world, _ = hills(origin=(100, 50), scale=2)
    camera = Camera.fit(world, (400, 300), margin=0)
    assert (camera.to_screen((100, 50)), camera.to_screen((900, 650))) == ((0, 0), (400, 300))


def test_drawing_keeps_no_terrain_alive():
    world, terrain = hills()
    drawn(world)
    reference = weakref.ref(terrain)
    del world, terrain
    gc.collect()
    assert reference() is None


def test_panning_and_editing_show_what_a_fresh_drawing_would():
    world, terrain = hills()
    for x in (0, -40, -40, -150, -390, 30):
        camera = Camera(2, (x, -150))
        assert (drawn(world, camera) == drawn(world.copy(), camera)).all()
        terrain.carve((60 - x / 2, 130), 12)
        assert (drawn(world, camera) == drawn(world.copy(), camera)).all()
