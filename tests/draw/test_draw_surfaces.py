"""Curves and regions, and the marks for one-way faces, belts, reaches and sensor balls."""

import math

import numpy as np
import pytest
from support.drawing import cover, drawn, inked, world_of

from carom import Arc, Ball, Block, Bounds, Curve, Peg, Polygon, Radial, Vec2, Wall, World
from carom.curves import Region
from carom.draw import Camera

CAMERAS = [Camera(), Camera(1, (0, 200), flip_y=True)]
SQUARE = [(50, 50), (150, 50), (150, 150), (50, 150)]


def circle(x, y, radius, way=1):
    return [(x - radius, y, x + radius, y, way), (x + radius, y, x - radius, y, way)]


def upright(pixels, camera):
    return pixels[:, ::-1] if camera.flip_y else pixels


def test_a_curve_through_points_on_a_circle_is_a_ring():
    points = [Vec2.from_polar(70, angle) + Vec2(100, 100) for angle in (0, 1, 3, 5)]
    assert cover(Curve(points, closed=True, thickness=8)) == pytest.approx(
        cover(Arc((100, 100), 70, thickness=8)), abs=0.15
    )


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("angle", [0, 0.7])
def test_a_region_has_its_holes_and_parts_and_no_line_between_them(camera, angle):
    discs = [(80, 100, 60, 1), (70, 90, 30, -1), (70, 90, 10, 1), (165, 70, 15, 1)]
    region = Region([edge for disc in discs for edge in circle(*disc)], pivot=(100, 100), angle=angle)
    x, y = np.indices((200, 200)) + 0.5
    wanted = np.zeros((200, 200))
    for *center, radius, way in discs:
        middle = (Vec2(*center) - (100, 100)).rotated(angle) + Vec2(100, 100)
        wanted += way * (radius + 0.5 - np.hypot(x - middle.x, y - middle.y)).clip(0, 1)
    pixels = upright(cover(region, camera), camera)
    assert np.abs(pixels - wanted).max() < 0.1
    assert np.mean(np.abs(pixels - wanted)[wanted % 1 == 0] > 0.01) < 0.003


def test_a_fitted_view_holds_every_part_of_a_region_and_a_curves_bulge():
    region = Region(circle(0, 0, 10) + circle(80, 0, 10))
    half_circle = Curve([(-50, 0), (-30, 40), (50, 0)])
    for thing, size in ((region, (100, 20)), (half_circle, (300, 50))):
        assert Camera.fit(world_of(thing), size, margin=0).scale == pytest.approx(1, rel=1e-3)


def test_a_region_that_is_a_sensor_has_dots_round_each_loop_only():
    points = inked(world_of(Region(circle(100, 100, 80) + circle(100, 100, 30, -1), sensor=True)))
    assert set(np.round(np.hypot(*(points - 100).T) / 10)) == {3, 8}


def test_a_thick_sensor_has_dots_on_both_sides():
    x, y = inked(world_of(Wall((20, 100), (180, 100), thickness=40, sensor=True))).T
    assert set(np.round(y[abs(x - 100) < 50] / 10)) == {8, 12}


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize(
    ("make", "rows"),
    [
        (lambda **options: Polygon(SQUARE, **options), {43}),
        (lambda **options: Polygon(SQUARE[::-1], **options), {43}),
        (lambda **options: Block((50, 50, 100, 100), angle=math.pi, **options), {157}),
        (lambda **options: Bounds((50, 50, 100, 100), **options), {42, 142}),
        (lambda **options: Curve([(50, 100), (100, 100), (150, 100)], thickness=40, **options), {73}),
    ],
)
def test_arrowheads_stand_on_the_faces_that_block(make, rows, camera):
    marks = upright(cover(make(one_way=(0, -3)), camera) - cover(make(), camera), camera)
    for row in rows:
        assert (marks[:, row - 5 : row + 5] > 0.5).sum() > 20
        marks[:, row - 5 : row + 5] = 0
    assert not marks.any()


def test_a_round_one_way_solid_has_arrowheads_on_one_half():
    marks = cover(Peg((100, 100), 60, one_way=(1, 0))) - cover(Peg((100, 100), 60))
    x, y = (np.argwhere(marks > 0.5) - 100).T
    assert x.min() > -5 and y.min() < -50 and y.max() > 50


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("speed", [80, -80])
def test_a_belts_teeth_taper_the_way_that_it_carries_a_ball(camera, speed):
    world = World(gravity=(0, 900))
    world.add(Block((20, 100, 160, 50), surface_speed=speed, friction=1))
    above = upright(drawn(world, camera), camera)[40:160, 90:100, 0].sum(axis=1)
    ball = world.add(Ball((100, 95), 5, friction=1))
    world.step(0.2)
    # A tooth rises at once and falls slowly, so the skew of the changes says which way it points.
    assert np.sign((np.diff(above) ** 3).sum()) == np.sign(ball.velocity.x) != 0


def test_setting_an_option_changes_the_picture():
    block, radial = Block((20, 20, 60, 40)), Radial((100, 130), 1)
    world = world_of(block, radial)
    for thing, name, value in (
        (block, "one_way", (1, 0)),
        (block, "surface_speed", 1),
        (radial, "reach", 60),
    ):
        before = drawn(world)
        setattr(thing, name, value)
        assert (drawn(world) != before).any()


def test_a_field_ends_at_its_reach():
    world = world_of(Radial((100, 100), -1, core=500, reach=70))
    assert np.hypot(*(np.argwhere(drawn(world).any(axis=2)) - 99.5).T).max() == pytest.approx(71, abs=1)
    assert Camera.fit(world, (140, 140), margin=0).scale == 1


def test_a_ball_is_see_through_while_it_is_a_sensor():
    plain, coin = Ball((50, 50), 20, color="red"), Ball((150, 50), 20, color="red", sensor=True)
    world = world_of(plain, coin)

    def shows_through():
        return (drawn(world, background="blue")[[50, 150], 50, 2] > 50).tolist()

    before = world.snapshot()
    assert shows_through() == [False, True]
    plain.sensor, coin.sensor = True, False
    assert shows_through() == [True, False]
    world.restore(before)
    assert shows_through() == [False, True]


@pytest.mark.parametrize(
    ("kind", "arguments", "names"),
    [
        (Block, [(50, 50, 90, 90)], ["one_way", "surface_speed"]),
        (Ball, [(99, 99), 30], ["sensor"]),
        (Radial, [(99, 99), 1], ["reach"]),
    ],
)
def test_a_subclass_may_use_an_options_name_for_something_else(kind, arguments, names):
    own = type("Own", (kind,), dict.fromkeys(names, "mine"))
    assert (drawn(world_of(own(*arguments))) == drawn(world_of(kind(*arguments)))).all()
