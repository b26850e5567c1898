"""The games, played by a finger: it cannot hover, and it is not steady."""

import contextlib
import math

import pygame
import pytest
from support.playing import playing
from support.pool_tables import BALL_SPOT, CUE_SPOT, laid_out

from carom import Vec2
from carom.games.launcher import Launcher
from carom.games.pool import panel
from carom.games.pool.layout import on_stage
from carom.games.pool.screen import Pool
from carom.games.pool.strokes import TABLE
from carom.games.windball.screen import Windball

APEX = on_stage(TABLE.foot_spot)


@contextlib.contextmanager
def touching(kind, choice):
    with playing(kind, seed=1) as player:
        player.touch = True
        player.choose(choice)
        yield player


def aim_at(point, game):
    return pytest.approx((point - on_stage(game.match.cue_ball.position)).angle, abs=0.005)


def test_a_tap_aims_and_a_pull_from_anywhere_keeps_that_aim():
    with touching(Pool, "Practice") as player:
        for point in (APEX + Vec2(0, 100), APEX - Vec2(0, 30)):
            player.click(point)
            assert player.game.player.stroke.angle == aim_at(point, player.game)
        aim = player.game.player.stroke.angle
        player.drag((700, 550), (690, 553), (600, 570), (400, 570))
        assert player.game.match.turns[0].stroke[:2] == (aim, 10)


def test_one_touch_can_aim_and_shoot():
    with touching(Pool, "Practice") as player:
        aim = aim_at(APEX + Vec2(0, 50), player.game)
        player.drag(APEX + Vec2(0, 50), APEX + Vec2(-124, 40))
        assert player.game.match.turns[0].stroke.angle == aim
        assert player.game.match.turns[0].stroke.power == pytest.approx(0.5, abs=0.03)


def test_a_sideways_slide_turns_the_cue_finely_and_plays_no_shot():
    with touching(Pool, "Practice") as player:
        player.drag(APEX, APEX + Vec2(-5, 20), APEX + Vec2(-15, 100))
        plain = (APEX + Vec2(-15, 100) - on_stage(player.game.match.cue_ball.position)).angle
        assert plain / 6 < player.game.player.stroke.angle < plain / 3
        assert player.game.match.turns == []


def test_a_finger_raises_the_cue_and_keeps_its_aim():
    with touching(Pool, "Practice") as player:
        player.click(APEX + Vec2(0, 100))
        aim = player.game.player.stroke.angle
        player.drag(panel.PIVOT - (70, 0), panel.PIVOT - (50, 50))
        player.drag((700, 550), (600, 530), (400, 490))
        stroke = player.game.match.turns[0].stroke
        assert (stroke.angle, stroke.elevation) == (aim, pytest.approx(math.pi / 4))


def test_sliding_forward_again_cancels_a_pull():
    with touching(Pool, "Practice") as player:
        player.drag(APEX, APEX - Vec2(150, 0), APEX - Vec2(20, 0))
        assert player.game.match.turns == []


def test_holding_a_pocket_calls_it_in_place_of_another():
    with touching(Pool, "Two players") as player:
        match = player.game.match
        laid_out({0: CUE_SPOT, 8: BALL_SPOT, 9: (0.3, 1)}, match)
        first, second = (on_stage(pocket.center) for pocket in TABLE.pockets[:2])
        player.click(first)
        player.click(second)
        assert match.called == 0
        player.mouse_down(second)
        player.wait(1)
        player.mouse_up(second)
        assert (match.called, match.turns) == (1, [])


def test_a_finger_blows_only_while_it_is_down():
    with touching(Windball, "Hoop challenge") as player:
        player.choose("Free play")
        assert player.game.court.gust == (0, 0)
        player.mouse_down((500, 300))
        assert player.game.court.gust.x > 0
        player.mouse_up((500, 300))
        assert player.game.court.gust == (0, 0)


def test_with_nothing_to_quit_to_esc_does_nothing():
    with playing(Launcher) as player:
        player.session.escape = ""
        player.press(pygame.K_ESCAPE)
        assert not player.session.ended
