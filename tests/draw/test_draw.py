import gc
import math
import os
import subprocess
import sys
import weakref

import numpy as np
import pygame
import pytest
from support.drawing import cover, drawn, world_of

from carom import Arc, Ball, Block, Bounds, Chain, Peg, Polygon, Radial, Vec2, Wall, World, Zone
from carom.draw import Camera, draw_world

os.environ["SDL_VIDEODRIVER"] = "dummy"


def test_a_ball_has_its_colour_and_leaves_the_rest_alone():
    pixels = drawn(world_of(Ball((50, 120), 20, color=(200, 30, 90))), background=(1, 2, 3))
    assert tuple(pixels[50, 120]) == (200, 30, 90)
    assert tuple(pixels[72, 120]) == tuple(pixels[68, 138]) == (1, 2, 3)


@pytest.mark.parametrize("color", ["red", "#ff0000", "#f00", (255.0, 0, 0), pygame.Color("red")])
def test_colours_can_be_given_in_any_form(color):
    assert tuple(drawn(world_of(Ball((50, 50), 20, color=color)))[50, 50]) == (255, 0, 0)


def test_an_unknown_colour_is_named():
    with pytest.raises(ValueError, match="blurple"):
        drawn(world_of(Ball((50, 50), 20, color="blurple")))


def test_later_balls_are_on_top_whatever_their_size():
    world = world_of(
        Ball((20, 20), 9, color="red"), Ball((0, 0), 999, color="blue"), Ball((90, 90), 9, color="red")
    )
    pixels = drawn(world)
    assert (tuple(pixels[20, 20]), tuple(pixels[90, 90])) == ((0, 0, 255), (255, 0, 0))


@pytest.mark.parametrize("flip_y", [False, True])
def test_a_mark_shows_a_balls_angle(flip_y):
    camera = Camera(offset=(100, 100), flip_y=flip_y)
    plain = cover(Ball((0, 0), 40), camera)
    marked = np.argwhere(plain - cover(Ball((0, 0), 40, angle=math.pi / 2), camera) > 0.1)
    assert marked.mean(axis=0) == pytest.approx(camera.to_screen((0, 24)), abs=1)


@pytest.mark.parametrize(
    ("make", "area"),
    [
        (lambda: Block((20.3, 30.6, 150, 120)), 150 * 120),
        (lambda: Polygon([(10, 10), (190, 10), (100, 100), (190, 190), (10, 190)]), 180 * 180 - 180 * 45),
        (lambda: Peg((100, 100), 70), math.pi * 70**2),
        (lambda: Wall((40, 40), (130, 160), thickness=20), 150 * 20 + math.pi * 100),
        (lambda: Chain([(20, 20), (120, 20), (120, 120)], thickness=20), 4000 - 100 + 1.25 * math.pi * 100),
        (lambda: Arc((100, 100), 60, 1, 4, thickness=10), 180 * 10 + math.pi * 25),
        (lambda: Arc((100, 100), 60, thickness=10), math.tau * 60 * 10),
        (lambda: Bounds((20, 20, 100, 100)), 400 * 2),
    ],
)
def test_a_shape_covers_its_true_area(make, area):
    assert cover(make()).sum() == pytest.approx(area, rel=0.01)


def test_edges_are_smooth():
    assert cover(Block((20.25, 20, 50, 50)))[19:22, 40] == pytest.approx([0, 0.75, 1], abs=0.01)


def test_an_obstacle_is_drawn_as_it_is_now():
    wall = Wall((40, 100), (160, 100), thickness=6, angular_velocity=math.pi / 2)
    assert cover(wall)[[50, 100], [100, 50]].tolist() == [1, 0]
    wall.world.step(1)
    assert cover(wall)[[50, 100, 108], [100, 50, 50]].tolist() == [0, 1, 0]
    wall.thickness = 20
    assert cover(wall)[108, 50] == 1


def test_a_flipped_arc_is_the_mirror_image():
    arc = Arc((100, 100), 60, 0, 2, thickness=10)
    assert cover(arc, Camera(offset=(0, 200), flip_y=True))[:, ::-1] == pytest.approx(cover(arc), abs=0.02)


@pytest.mark.parametrize("pan", [30, 190, 700])
def test_panning_shows_what_a_fresh_drawing_would(pan):
    old, new = (Wall((-900, 20), (900, 150), thickness=9) for _ in range(2))
    cover(old)
    assert cover(old, Camera(offset=(pan, 5))) == pytest.approx(cover(new, Camera(offset=(pan, 5))), abs=0.01)


def test_sensors_are_see_through_and_captors_are_dark():
    solid, sensor, captor = (
        drawn(world_of(Peg((100, 100), 40, color="red", **options)), background="white")[100, 100]
        for options in ({}, {"sensor": True}, {"captures": True})
    )
    assert tuple(solid) == (255, 0, 0)
    assert 150 < sensor[1] < 255
    assert captor.max() < 80


@pytest.mark.parametrize(("way", "angle", "is_below"), [(1, 0, True), (-1, 0, False), (1, math.pi, False)])
def test_a_one_way_wall_has_arrows_on_the_side_that_balls_leave(way, angle, is_below):
    wall = Wall((20, 100), (180, 100), one_way=(0, way))
    wall.angle = angle
    pixels = cover(wall)
    assert (pixels[:, 103:].any(), pixels[:, :97].any()) == (is_below, not is_below)


def test_fields_show_and_follow_their_changes():
    zone, radial = Zone((0, 0, 80, 80)), Radial((150, 150), 5)
    world = world_of(zone, radial)
    before = drawn(world)
    assert (before[40, 40].any(), before[150, 150].any(), before[150, 40].any()) == (True, True, False)
    zone.acceleration, radial.strength = (0, -9), -5
    changed = drawn(world) != before
    assert changed[:80, :80].any()
    assert changed[110:, 110:].any()


@pytest.mark.parametrize("scale", [1e3, 1e6, 1e9])
def test_a_circles_edge_stays_in_place_at_any_zoom(scale):
    camera = Camera(scale, (100 - 50 * scale * math.cos(1), 100 - 50 * scale * math.sin(1)))
    for thing in (Peg((0, 0), 50), Ball((0, 0), 50)):
        assert cover(thing, camera).mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("scale", [1e-40, 1e-3, 1e4, 1e12, 1e40])
@pytest.mark.parametrize("options", [{}, {"sensor": True}])
def test_any_zoom_can_be_drawn(scale, options):
    world = world_of(
        Ball((0, 0), 1, angle=1),
        Arc((3, 0), 3, thickness=1, **options),
        Wall((-5, -5), (5, 5), thickness=1, one_way=(0, 1), **options),
        Peg((0, 2), 2, **options),
        Zone((-9, -9, 18, 18), acceleration=(1, 0)),
        Radial((0, 0), 1, core=2),
    )
    assert drawn(world, Camera(scale, (100, 100)))[100, 100].any()


def test_far_things_draw_nothing_and_a_long_wall_still_crosses_the_screen():
    assert not drawn(world_of(Ball((1e30, 0), 5), Peg((0, -1e12), 9), Radial((1e20, 0), 1))).any()
    assert cover(Wall((-1e12, 100), (1e12, 100), thickness=10)).sum() == pytest.approx(2000, rel=0.01)


def test_a_ball_smaller_than_a_pixel_still_shows():
    assert 1 < cover(Ball((50, 50), 1e-6)).sum() < 4


def test_drawing_keeps_no_world_alive():
    world = world_of(Peg((50, 50), 9))
    drawn(world)
    peg = weakref.ref(world.obstacles[0])
    del world
    gc.collect()
    assert peg() is None


def test_the_camera_maps_there_and_back():
    camera = Camera(100, (10, 600), flip_y=True)
    assert camera.to_screen((1, 2)) == (110, 400)
    assert camera.to_world(pygame.Vector2(110, 400)) == (1, 2)


def test_fit_centres_the_world_and_fills_the_tighter_side():
    world = world_of(Arc((0, 0), 2, 0, math.pi), Ball((5, 1), 1))
    camera = Camera.fit(world, (400, 400), margin=0, flip_y=True)
    assert camera.to_screen((-2, 0)) == pytest.approx((0, 250))
    assert camera.to_screen((6, 2)) == pytest.approx((400, 150))


def test_fit_copes_with_an_empty_or_a_flat_world():
    assert Camera.fit(World(), (200, 100)).to_screen((0, 0)) == (100, 50)
    assert Camera.fit(world_of(Wall((0, 0), (10, 0))), (200, 100), margin=0).scale == 20


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Camera(0), "scale"),
        (lambda: Camera(offset=(math.nan, 0)), "offset"),
        (lambda: Camera(flip_y="yes"), "flip_y"),
        (lambda: Camera().to_world(5), "point"),
        (lambda: Camera.fit(World(), (0, 100)), "size"),
        (lambda: Camera.fit(None, (100, 100)), "world"),
        (lambda: draw_world(World(), pygame.Surface((9, 9))), "surface"),
        (lambda: draw_world(pygame.Surface((9, 9)), World(), 2), "camera"),
    ],
)
def test_bad_input_is_named(call, name):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must"):
        call()


def test_only_drawing_needs_pygame_and_it_says_how_to_get_it():
    code = "import sys; sys.modules['pygame'] = None\n"
    code += "import carom.games.the_break.rules; print(1); import carom.draw"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "1\n"
    assert result.stderr.endswith("pip install pygame-ce\n")


@pytest.mark.parametrize("pivot", [None, (30, 0)])
def test_a_fitted_view_has_room_for_a_spinning_obstacle(pivot):
    corners = [Vec2.from_polar(100, turn * math.tau / 6) for turn in range(6)]
    hexagon = Chain(corners, closed=True, angular_velocity=1, pivot=pivot)
    world = world_of(hexagon)
    camera = Camera.fit(world, (400, 200), margin=0)
    heights = []
    for _ in range(200):
        world.step(math.tau / 200)
        heights += [camera.to_screen(point).y for point in hexagon.points]
    assert 0 <= round(min(heights), 6) < 1
    assert 199 < round(max(heights), 6) <= 200
