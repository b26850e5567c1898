"""The sandbox in its window, with posted input."""

import itertools

import numpy as np
import pygame
import pytest
from support.playing import playing

from carom import Ball, Curve, Peg, Rope, Vec2, Wall, World
from carom.draw import Camera, draw_world
from carom.games.sandbox import tools
from carom.games.sandbox.decoration import CORNER
from carom.games.sandbox.ropes import ropes_near
from carom.games.sandbox.rules import TITLES
from carom.games.sandbox.screen import Sandbox


def at(x, y):
    return CORNER + Vec2(x, y)


@pytest.fixture
def player():
    with playing(Sandbox) as player:
        player.choose("Hexagon")
        yield player


def test_building_pouring_and_erasing(player):
    world = player.game.play.world
    player.press(pygame.K_2)
    player.drag(at(20, 300), at(150, 320))
    player.choose("3  Peg")
    player.click(at(850, 100))
    assert [type(thing) for thing in world.obstacles[1:]] == [Wall, Peg]
    assert player.color_at(at(850, 100)) == world.obstacles[-1].color
    player.click(at(850, 100), pygame.BUTTON_RIGHT)
    assert len(world.obstacles) == 2

    player.press(pygame.K_1)
    player.post(pygame.MOUSEWHEEL, x=0, y=4)
    player.mouse_down(at(480, 200))
    player.wait(0.3)
    player.post(pygame.WINDOWFOCUSLOST)
    count = len(world.balls)
    player.wait(0.3)
    assert len(world.balls) == count > 20
    assert world.balls[-1].radius in (7, 8)
    player.press(pygame.K_c)
    assert not world.balls


def test_the_arrows_scrub_and_time_runs_on_from_there(player):
    play = player.game.play
    player.wait(3)
    player.key_down(pygame.K_LEFT)
    player.wait(1)
    player.key_up(pygame.K_LEFT)
    player.wait(0.5)
    assert play.time == pytest.approx(3 - 2 + 0.5, abs=0.1)


@pytest.mark.parametrize("stop", [pygame.K_SPACE, pygame.K_p])
def test_the_timeline_rewinds_a_stopped_game(player, stop):
    world, timeline = player.game.play.world, player.game.sliders[-1]
    player.wait(1)
    player.press(stop)
    left, y = timeline.at
    player.drag((left + timeline.width, y), (left - 100, y))
    player.wait(0.3)
    assert world.time == 0


def test_tab_goes_through_the_scenes_and_each_survives_being_erased(player):
    seen = set()
    player.post(pygame.MOUSEWHEEL, x=0, y=99)
    for _ in TITLES:
        player.press(pygame.K_TAB)
        seen.add(player.game.play.scene)
        player.drag(at(5, 300), at(950, 300), at(480, 100), at(480, 590), button=pygame.BUTTON_RIGHT)
        player.wait(0.2)
    assert seen == set(TITLES)


def test_sound_follows_the_strength_of_a_hit():
    def loudest(speed):
        game = Sandbox(0, False, balls=0)
        game.play.world.add_balls([(100, 100), (130, 100)], 12, velocity=[(speed, 0), (0, 0)])
        game.update(0.1)
        return max(strength for _, strength in game.sounds)

    assert 0 < loudest(100) < loudest(300) < loudest(600) <= 1


def test_the_demo_starts_at_once_and_a_key_takes_it_over():
    with playing(Sandbox, demo=True) as player:
        play = player.game.play
        count = len(play.world.balls)
        player.wait(0.5)
        assert player.game.menu is None
        assert len(play.world.balls) > count
        player.press(pygame.K_7)
        player.wait(1.5)
        assert (play.tool, play.in_use) == (tools.GRAB, None)


@pytest.mark.parametrize("touch", [False, True])
def test_a_rope_and_a_curve_are_drawn_cut_and_brought_back(player, touch):
    player.touch = touch
    world = player.game.play.world
    player.choose("9  Rope")
    player.drag(at(60, 40), at(60, 200))
    (rope,) = world.links
    player.press(pygame.K_0)
    player.drag(at(800, 400), at(830, 480), at(900, 520))
    assert type(world.obstacles[-1]) is Curve
    player.wait(0.5)
    player.choose("8  Erase")
    player.drag(at(20, 100), at(110, 100))
    player.click(at(830, 480))
    assert (world.links, len(world.obstacles)) == ((), 1)
    timeline = player.game.sliders[-1]
    right, y = timeline.at[0] + timeline.width, timeline.at[1]
    player.drag((right, y), (right - timeline.width * 0.35 / 20, y))
    assert (world.links, len(world.obstacles)) == ((rope,), 2)


@pytest.mark.parametrize("gravity", [(0, 900), (0, 0)])
@pytest.mark.parametrize("end", [(260, 100), (130, 190), (20, 60)])
def test_the_eraser_finds_a_slack_rope_just_where_it_is_drawn(gravity, end):
    world, surface = World(gravity=gravity), pygame.Surface((500, 500))
    world.add(Rope(world.add(Ball((100, 100), 1)), end, 260))
    draw_world(surface, world, Camera(offset=(100, 100)))
    inked = np.argwhere(pygame.surfarray.array3d(surface).any(axis=2)) - 99.5
    for point in itertools.product(range(-60, 340, 15), repeat=2):
        distance = np.hypot(*(inked - point).T).min()
        if abs(distance - 18) > 5:
            assert bool(ropes_near(world, Vec2(*point), 20)) == (distance < 18)
