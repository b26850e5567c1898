"""Rods, ropes and springs on a surface, in a fitted view and in recordings."""

import math

import numpy as np
import pygame
import pytest
from PIL import Image
from support.drawing import drawn, inked

import carom
from carom import Ball, Block, Peg, Rod, Rope, Spring, Vec2, World
from carom.draw import Camera, _scenery

CLEAR = (0, 0, 0, 0)


def linked(kind, a, b, *args, radius=10, gravity=(0, 100), color="white", **options):
    """The ball cannot be seen."""
    world = World(gravity=gravity)
    world.add(kind(world.add(Ball(a, radius, color=CLEAR, mass=1)), b, *args, color=color, **options))
    return world


@pytest.mark.parametrize("angle", np.linspace(0, math.tau, 13))
@pytest.mark.parametrize(("kind", "width"), [(Rod, 3), (Rope, 2)])
def test_a_taut_link_is_a_straight_line_of_one_width_at_any_angle(kind, width, angle):
    way = Vec2.from_polar(1, angle + 0.2)
    # Both ends are out of sight.
    cover = drawn(linked(kind, way * 900 + (100, 100), way * -900 + (100, 100)))[..., 0] / 255
    assert cover.sum() == pytest.approx(width * 200 / max(map(abs, way)), rel=0.03)
    assert np.abs((np.argwhere(cover) + 0.5 - 100) @ (-way.y, way.x)).max() < width / 2 + 0.51


@pytest.mark.parametrize(("gravity", "flip_y", "way"), [(9, False, 1), (-9, False, -1), (-9, True, 1)])
def test_a_slack_rope_is_the_parabola_of_its_length(gravity, flip_y, way):
    # The length of y = x^2 from -1 to 1, which sags by half of its span.
    length = 60 * (math.sqrt(5) + math.asinh(2) / 2)
    world = linked(Rope, (-60, 0), (60, 0), length, gravity=(0, gravity))
    x, y = (inked(world, Camera(1, (100, 100), flip_y)) - 100).T
    middle = abs(x) < 50
    assert y[middle] * way == pytest.approx(60 - x[middle] ** 2 / 60, abs=3)
    assert (y * way).max() == pytest.approx(60.5, abs=1)


@pytest.mark.parametrize("end", [(100, 100), (100, 60), (100, 140), (140, 100)])
@pytest.mark.parametrize("gravity", [(0, 0), (0, 9)])
def test_a_slack_rope_shows_its_length_however_its_ends_lie(end, gravity):
    points = inked(linked(Rope, (100, 100), end, 120, gravity=gravity))
    farthest = (np.hypot(*(points - 100).T) + np.hypot(*(points - end).T)).max()
    assert 110 < farthest < 124


def test_a_spring_keeps_its_zigzags_as_it_stretches():
    world, counts = linked(Spring, (20, 100), (120, 100), stiffness=1), []
    for x in (20, 60, -50):
        world.balls[0].position = x, 100
        pixels = drawn(world, Camera(offset=(60, 0)))[..., 0]
        tips = pixels[:, 105] > 100
        counts.append((tips[1:] & ~tips[:-1]).sum())
        assert not pixels[:, 110:].any()
    assert counts[0] == counts[1] == counts[2] >= 3


def test_a_see_through_rope_is_no_darker_at_its_joints():
    pixels = drawn(linked(Rope, (20, 20), (380, 20), 450, color=(255, 255, 255, 100)))
    assert pixels.max() == pytest.approx(100, abs=2)


def test_links_lie_over_obstacles_and_under_balls_and_each_has_its_colour():
    world = World()
    left, right = world.add_balls([(20, 50), (180, 50)], 10, color="blue")
    world.add(Rod(left, right, color="red"))
    world.add(Rope(left, (20, 190), color="green"))
    world.add(Block((0, 0, 200, 200), color="white"))
    pixels = drawn(world)
    assert [tuple(pixels[at]) for at in ((100, 50), (20, 120), (20, 50))] == [
        (255, 0, 0),
        (0, 255, 0),
        (0, 0, 255),
    ]


def test_a_link_follows_an_anchor_and_goes_with_its_obstacle():
    world = World()
    wheel = world.add(Peg((100, 100), 5, color=CLEAR))
    world.add(Rod(world.add(Ball((100, 100), 5, color=CLEAR)), wheel.at((160, 100)), color="white"))
    wheel.angle = math.pi / 2
    assert inked(world).max(axis=0) == pytest.approx((103, 163), abs=1)
    world.remove(wheel)
    assert not drawn(world).any()


def test_moving_links_do_not_repaint_the_scenery(monkeypatch):
    world = linked(Rope, (20, 20), (100, 20))
    world.add(Block((0, 180, 200, 20)))
    before = drawn(world)
    monkeypatch.setattr(_scenery, "look_of", None)
    world.step(0.5)
    assert (drawn(world) != before).any()


def test_a_world_with_links_of_its_own_is_drawn():
    world = linked(Rod, (20, 20), (100, 20))
    world.links = ["a level", "the next"]
    assert drawn(world)[60, 20].all()


@pytest.mark.parametrize("scale", [1e-40, 1e-3, 1e4, 1e12, 1e40])
@pytest.mark.parametrize("sprites", [None, {carom.Link: pygame.Surface((8, 4))}])
def test_links_can_be_drawn_at_any_zoom(scale, sprites):
    world = linked(Rope, (3, 1), (0, 0), 9, radius=1)
    world.add(Spring(world.balls[0], (0, 0), 0, stiffness=1))
    world.add(Rod(world.balls[0], (3, 1), 0))
    pixels = drawn(
        world, Camera(scale, (100 - 1.5 * scale, 100 - 0.5 * scale)), background="red", sprites=sprites
    )
    # The middle of the spring is in sight, unless rounding has lost it.
    assert (pixels[98:102, 98:102] != (255, 0, 0)).any() or scale > 1e15


def test_a_fitted_view_holds_a_ropes_pin_and_its_sag():
    world = linked(Rope, (-60, 0), (60, 0), 400, radius=0.1)
    points = inked(world, Camera.fit(world, (200, 200), margin=0.1))
    assert (points[:, 1].min(), points[:, 1].max()) == pytest.approx((17, 180), abs=1.5)


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_a_recording_follows_a_ball_that_swings_below_the_scenery(tmp_path, suffix):
    world = linked(Rope, (100, 0), (0, 0), 200, gravity=(0, 900), color="red")
    world.balls[0].color = "blue"
    world.add(Block((-120, -20, 240, 10)))
    carom.record(world, tmp_path / f"run{suffix}", 0.8, size=(200, 200))
    with Image.open(tmp_path / f"run{suffix}") as picture:
        picture.seek(getattr(picture, "n_frames", 1) - 1)
        red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    assert (red - green > 150).sum() > 100
    assert (blue - green > 150).sum() > 100
    assert not (blue - green > 150)[-2:].any()
