"""Pool, Gorillas, Windball and the sandbox, by touch alone on a phone."""

import math

import pytest

from carom import Vec2
from carom.games.pool import panel
from carom.games.pool.layout import on_stage
from carom.games.pool.strokes import TABLE
from carom.games.windball.picture import CORNER, ZOOM


@pytest.fixture(params=[(844, 390), (390, 844)], ids=["sideways", "upright"])
def phone(visitor, request):
    visitor.resize(*request.param, 3, phone=True)
    return visitor


def test_pool_from_the_launcher_and_back(phone, host):
    phone.play(host, "?seed=1")
    phone.tap((640, 200))
    phone.until("game.title == 'Pool'")
    phone.tap(phone.spot("Practice"))
    apex = on_stage(TABLE.foot_spot)
    phone.tap(apex)
    assert phone.python("[game.player.stroke.angle, game.match.turns]") == [pytest.approx(0, abs=0.01), []]
    phone.tap(panel.BALL + Vec2(0, 24))
    phone.swipe((600, 500), (500, 500), (300, 500))
    angle, speed, (_, height), _ = phone.python("game.match.turns[0].stroke")
    assert (angle, speed, height < -0.3) == (pytest.approx(0, abs=0.01), 10, True)
    phone.tap(phone.tool("Pause"))
    assert phone.python("session.paused")
    phone.tap(phone.tool("Back"))
    phone.until("game.title == 'Games'")


def test_nine_ball_with_a_raised_cue(phone, host):
    phone.play(host, "?game=pool&seed=1")
    phone.tap(phone.spot("Switch to nine-ball"))
    phone.tap(phone.spot("Play the computer: Shark"))
    phone.tap(on_stage(TABLE.foot_spot))
    phone.tap(panel.BALL + Vec2(26, 0))
    phone.swipe(panel.PIVOT - (70, 0), panel.PIVOT - (60, 30), panel.PIVOT - (50, 50))
    assert phone.python("game.player.stroke.elevation") == pytest.approx(math.pi / 4, abs=0.04)
    # It sets off along the table, and bends to the player's right.
    assert phone.python("game.guide.approach[4].y") > TABLE.width / 2 + 0.02
    phone.swipe((600, 500), (550, 500), (480, 500))
    assert phone.python("game.match.turns[0].stroke.elevation") == pytest.approx(math.pi / 4, abs=0.04)
    phone.until("len(game.match.turns) > 1")
    assert phone.python("game.match.turns[1].shot.first_hit") == 1


def test_gorillas(phone, host):
    phone.play(host, "?game=gorillas&seed=1")
    phone.tap(phone.spot("Play the computer"))
    phone.swipe((400, 400), (450, 350), (500, 300))
    assert phone.python("game.match.aims[0]") == pytest.approx([45, 71], abs=2)
    phone.until("game.match.player == 1 or any(game.match.scores)")
    phone.wait_until(lambda: phone.js("loudest") > 0.05)


def test_windball(phone, host):
    phone.play(host, "?game=windball&seed=1")
    phone.tap(phone.spot("Free play"))
    assert phone.python("game.court.gust") == [0, 0]
    start = phone.python("game.court.ball.position")
    phone.touch("touchStart", (CORNER.x + start[0] * ZOOM - 80, CORNER.y + 540))
    phone.until(f"game.court.ball.position.x > {start[0] + 50}")
    phone.touch("touchEnd")
    assert phone.python("game.court.gust") == [0, 0]
    assert phone.js("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_sandboxs_rope_and_curve(phone, host):
    phone.play(host, "?game=sandbox&seed=1")
    phone.tap(phone.spot("Cradle"))
    phone.tap(phone.spot("9  Rope"))
    phone.swipe((360, 40), (400, 40), (440, 40))
    phone.until("len(game.play.world.links) == 6")
    phone.tap(phone.spot("0  Curve"))
    phone.swipe((1100, 480), (1150, 540), (1230, 560))
    phone.until("type(game.play.world.obstacles[-1]).__name__ == 'Curve'")
