"""Pool in the window's real loop, with posted events."""

import contextlib
import math

import pygame
import pytest
from support.playing import playing
from support.pool_tables import BALL_SPOT, CUE_SPOT, laid_out, nine_ball, places

from carom import Vec2
from carom.games.pool import commentary, panel
from carom.games.pool.guide import Guide
from carom.games.pool.layout import on_stage
from carom.games.pool.rules import EIGHT_BALL, NINE_BALL, Ending, Foul
from carom.games.pool.screen import Pool
from carom.games.pool.strokes import TABLE
from carom.games.shell import Session

OTHERS = {8: (2.2, 1), 9: (0.3, 1)}
BALL = on_stage(BALL_SPOT)


@contextlib.contextmanager
def at_table(balls=None, mode="Two players"):
    with playing(Pool, seed=1) as player:
        player.choose(mode)
        if balls:
            laid_out(balls, player.game.match)
        yield player


def pot_upward(player):
    player.drag(BALL, BALL + Vec2(0, 80))


def settle(player):
    player.wait_until(lambda: not player.game.match.is_rolling, frame=0.25)


def test_pulling_back_breaks_with_sound_and_undo_racks_again():
    with at_table() as player:
        match, apex = player.game.match, on_stage(TABLE.foot_spot)
        racked = places(match)
        player.drag(apex, apex - (300, 40))
        assert match.turns[0].stroke.angle == pytest.approx(0)
        assert match.turns[0].stroke.speed == 10
        strengths = [strength for _, strength in player.session.update(0.25)]
        assert min(strengths) < max(strengths) == 1
        settle(player)
        assert places(match) != racked
        player.choose("Undo (U)")
        assert places(match) == racked


def test_a_click_a_cancelled_pull_or_a_lost_window_plays_no_shot():
    with at_table() as player:
        player.click((800, 300))
        assert "pull back" in player.game.hint
        for kind, details in (
            (pygame.MOUSEBUTTONDOWN, {"pos": (0, 0), "button": pygame.BUTTON_RIGHT}),
            (pygame.WINDOWFOCUSLOST, {}),
        ):
            player.mouse_down((800, 300))
            player.move((700, 300))
            player.post(kind, **details)
            player.mouse_up((700, 300))
        player.press(pygame.K_u, pygame.K_v)
        assert not player.game.match.turns


def test_fine_aim_turns_far_less_and_survives_the_key_being_let_go():
    with at_table() as player:
        start = on_stage(TABLE.foot_spot)
        player.move(start)
        player.key_down(pygame.K_LSHIFT)
        player.move(start + Vec2(0, 50))
        player.key_up(pygame.K_LSHIFT)
        player.move(start + Vec2(2, 52))
        assert 0 < player.game.player.stroke.angle < math.atan(50 / 500) / 10


def test_tip_is_picked_on_the_picture_and_stops_at_half_a_radius():
    with at_table() as player:
        player.drag(panel.BALL, (panel.BALL.x, 600))
        assert player.game.player.stroke.tip == pytest.approx((0, -0.5))
        assert not player.game.match.turns


def test_guide_is_worked_out_only_when_the_aim_changes(monkeypatch):
    with at_table() as player:
        calls, real = [], Guide.of
        monkeypatch.setattr(Guide, "of", lambda *given: calls.append(given) or real(*given))
        player.move((800, 300))
        player.wait(0.5)
        assert len(calls) == 1
        player.press(pygame.K_g)
        assert player.game.guide is None


def test_ball_in_hand_follows_the_mouse_and_refuses_to_sit_on_a_ball():
    with at_table({0: CUE_SPOT, 1: BALL_SPOT, **OTHERS}) as player:
        match, below = player.game.match, on_stage(Vec2(1.27, 1))
        player.drag(below, below - (0, 60))
        settle(player)
        assert match.standing.foul is Foul.SCRATCH
        player.click(BALL)
        assert "on top" in player.game.hint
        player.click(on_stage(Vec2(2, 0.4)))
        assert match.cue_ball.position == pytest.approx((2, 0.4))


def test_calling_and_potting_the_eight_ends_the_game():
    with at_table({0: CUE_SPOT, 8: BALL_SPOT, 9: (0.3, 1)}) as player:
        match = player.game.match
        player.drag(on_stage(CUE_SPOT), on_stage(CUE_SPOT) + Vec2(0, 50))
        player.press(pygame.K_SPACE)
        assert not match.turns
        assert "pocket" in player.game.hint
        player.click(on_stage(TABLE.pockets[1].center))
        player.key_down(pygame.K_s)
        player.wait(0.4)
        player.key_up(pygame.K_s)
        pot_upward(player)
        player.wait_until(lambda: player.game.menu, frame=0.25)
        assert (match.standing.ending, player.game.menu.title) == (Ending.EIGHT_POTTED, "Player 1 wins")
        player.choose("Replay the last shot")
        assert match.is_replay
        player.press(pygame.K_SPACE)
        player.wait_until(lambda: player.game.menu, frame=0.25)
        player.choose("Play again")
        assert (len(places(player.game.match)), player.game.match.standing.player) == (16, 1)


def test_computer_answers_and_undo_goes_back_past_its_shot():
    with at_table({0: CUE_SPOT, 1: BALL_SPOT, **OTHERS}, "Play the computer: Shark") as player:
        match = player.game.match
        before = places(match)
        player.drag((900, 356), (870, 356))
        player.wait_until(lambda: len(match.turns) == 2, frame=0.25)
        player.press(pygame.K_u)
        assert (places(match), match.standing.player, match.turns) == (before, 0, [])


def test_a_ball_flashes_when_it_is_hit():
    with at_table({0: CUE_SPOT, 2: BALL_SPOT, **OTHERS}) as player:
        match = player.game.match
        blue = match.world.balls[1]
        halo = Vec2(13, 0)
        player.move(BALL)
        before = sum(player.color_at(BALL + halo))
        pot_upward(player)
        player.wait_until(lambda: blue.hit_count, frame=1 / 60)
        assert sum(player.color_at(on_stage(blue.position) + halo)) > before + 60


def test_demo_breaks_within_a_second_and_repeats_at_any_frame_rate():
    games = []
    for frame in (1 / 60, 1 / 10):
        session = Session(Pool, seed=2, demo=True)
        match = session.game.match
        for _ in range(round(1 / frame)):
            session.update(frame)
        assert match.turns
        while session.game.match is match:
            session.update(frame)
        games.append([turn.stroke for turn in match.turns])
    assert games[0] == games[1]


def test_the_aim_outlasts_a_trip_to_the_tip_until_a_click_frees_it():
    with at_table({0: CUE_SPOT, 1: BALL_SPOT, **OTHERS}) as player:
        person, elsewhere = player.game.player, Vec2(900, 300)
        player.move(BALL)
        player.wait(0.5)
        aimed = person.stroke.angle
        player.move(elsewhere)
        swung = person.stroke.angle
        player.click(panel.BALL + Vec2(0, 20))
        player.move(elsewhere)
        assert person.stroke.tip.y < 0
        assert person.stroke.angle == aimed != swung
        player.click(elsewhere)
        assert person.stroke.angle == swung


def test_the_cue_is_raised_on_the_picture_as_far_as_80_degrees_and_is_level_for_the_next_shot():
    with at_table(mode="Practice") as player:
        for offset, degrees in (((50, 50), 45), ((60, -200), 0), ((70, 2), 0), ((-30, 300), 80)):
            player.drag(panel.PIVOT - (60, 20), panel.PIVOT - offset)
            assert math.degrees(player.game.player.stroke.elevation) == pytest.approx(degrees, abs=1)
        player.press(pygame.K_SPACE)
        settle(player)
        assert player.game.player.stroke.elevation == 0
        player.press(pygame.K_u)
        assert player.game.player.stroke.elevation == math.radians(80)


def test_keys_raise_lower_and_level_the_cue():
    with at_table() as player:
        slopes = []
        for key, seconds in ((pygame.K_e, 1), (pygame.K_q, 0.5), (pygame.K_x, 0.1), (pygame.K_q, 1)):
            player.key_down(key)
            player.wait(seconds)
            player.key_up(key)
            slopes.append(math.degrees(player.game.player.stroke.elevation))
        assert slopes == pytest.approx([40, 20, 0, 0], abs=1)


def test_a_raised_cue_is_drawn_shorter():
    with at_table({0: (2, 0.6), 1: BALL_SPOT, **OTHERS}) as player:
        ball = on_stage(Vec2(2, 0.6))

        def is_cloth(back):
            red, green, _ = player.color_at(ball - (back, 0))
            return green > 2 * red

        player.press(pygame.K_g)
        assert (is_cloth(150), is_cloth(280)) == (False, False)
        player.click(panel.PIVOT - Vec2.from_polar(70, math.radians(60)))
        assert (is_cloth(150), is_cloth(280)) == (False, True)


@contextlib.contextmanager
def at_nine_ball(balls, **standing):
    with playing(Pool, seed=1) as player:
        player.press(pygame.K_6, pygame.K_4)
        nine_ball(balls, player.game.match, **standing)
        yield player


def test_a_combination_wins_nine_ball_which_is_then_played_again():
    with at_nine_ball({0: (1.27, 0.8), 4: (1.27, 0.5), 9: BALL_SPOT}) as player:
        player.drag(BALL, BALL + Vec2(0, 100))
        player.wait_until(lambda: player.game.menu, frame=0.25)
        assert (player.game.menu.title, *player.game.menu.lines) == (
            "Player 1 wins",
            "Player 1 potted the 9.",
        )
        player.choose("Play again")
        assert (len(places(player.game.match)), player.game.match.standing.player) == (10, 1)
        player.press(pygame.K_r)
        assert player.game.menu.title == "Nine-ball"


def test_a_player_on_two_fouls_is_warned_and_loses_on_the_third():
    with at_nine_ball({0: CUE_SPOT, 9: BALL_SPOT, 2: (0.3, 1)}, fouls=(0, 2)) as player:
        game = player.game
        pot_upward(player)
        settle(player)
        assert commentary.news(game.match, ["A", "B"]).endswith("hit first. The 9 is spotted")
        assert game.hint.startswith("Player 2 is on two fouls")
        player.click((800, 200))
        assert "third foul" in commentary.prompt(game.match, game.player, ["A", "B"])
        player.drag((900, 200), (880, 200))
        player.wait_until(lambda: game.menu, frame=0.25)
        assert game.menu.title == "Player 1 wins"
        assert game.menu.lines == ["Player 2 fouled three times in a row: no ball was hit."]


def test_looking_at_the_other_games_menu_loses_nothing():
    with at_table() as player:
        match = player.game.match
        player.press(pygame.K_SPACE, pygame.K_n, pygame.K_7)
        assert player.game.menu.title == "Nine-ball"
        player.press(pygame.K_6)
        assert (player.game.match, player.game.menu) == (match, None)


def test_demo_plays_both_games_by_turns():
    with playing(Pool, seed=2, demo=True) as player:
        assert player.game.match.standing.rules is EIGHT_BALL
        player.press(pygame.K_n)
        match = player.game.match
        assert match.standing.rules is NINE_BALL
        player.wait_until(lambda: player.game.match is not match, seconds=600, frame=1)
        assert match.standing.ending
        assert player.game.match.standing.rules is EIGHT_BALL
