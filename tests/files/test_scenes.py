"""The built-in scenes do what their names promise."""

import math
import subprocess
import sys

import numpy as np
import pytest

from carom.scenes import SCENES


def test_listing_the_scenes_reads_no_file_and_loads_no_pygame():
    code = "import sys, carom.scenes; print([m for m in ('pygame', 'PIL', 'tomllib') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("name", ["pit", "hexagon", "rings", "galton", "ships"])
def test_a_seed_repeats_a_scene_and_another_varies_it(name):
    def start(seed):
        world = SCENES[name].build(seed)
        return np.hstack([world.positions, world.velocities])

    assert np.array_equal(start(3), start(3))
    assert not np.array_equal(start(3), start(4))


@pytest.mark.parametrize("name", SCENES)
def test_no_ball_starts_on_top_of_anything(name):
    world = SCENES[name].build(1)
    for ball in world.balls:
        # Touching is allowed, as in a tight rack.
        assert world.within(ball.position, ball.radius * (1 - 1e-9)) == [ball]


def test_the_hexagon_keeps_its_balls():
    world = SCENES["hexagon"].build(0)
    world.step(20)
    assert np.hypot(*(world.positions - (480, 300)).T).max() < 285


def test_balls_start_in_the_innermost_ring_and_get_out_of_them_all():
    world = SCENES["rings"].build(0)
    assert np.hypot(*(world.positions - (480, 280)).T).max() < 80
    world.step(40)
    assert np.mean(np.hypot(*(world.positions - (480, 280)).T) > 248) > 0.25


def test_the_galton_board_makes_a_bell_curve():
    world = SCENES["galton"].build(0)
    world.step(36)
    x, y = world.positions.T
    assert y.min() > 400, "every ball reaches a bin"
    assert abs(x.mean() - 480) < 16
    # A normal curve has 68% within one deviation and 95% within two. A flat heap has 58% and 100%.
    scores = abs(x - x.mean()) / x.std()
    assert np.mean(scores < 1) == pytest.approx(0.68, abs=0.06)
    assert np.mean(scores < 2) == pytest.approx(0.95, abs=0.035)


def test_the_cradle_passes_the_swing_to_the_far_ball_and_back():
    world = SCENES["cradle"].build(0)
    hanging = np.array([(480 + 72.1 * place, 420) for place in range(-2, 3)])
    # A pendulum's period, with the first terms for a wide swing.
    angle = math.acos(180 / 300)
    period = math.tau * math.sqrt(300 / 1800) * (1 + angle**2 / 16 + 11 * angle**4 / 3072)
    for swing in range(6):
        clicks = world.step(period / 2).hits
        expected = hanging.copy()
        expected[0 if swing % 2 else -1] += (-240 if swing % 2 else 240, -120)
        assert world.positions == pytest.approx(expected, abs=3)
        assert sum(click.speed > 100 for click in clicks) == 4


def test_ships_bump_and_stay_in_space():
    world = SCENES["ships"].build(0)
    hits = world.step(20).hits
    assert any(hit.ball.name == hit.other.name == "ship" for hit in hits)
    assert ((world.positions > 0) & (world.positions < (960, 600))).all()
