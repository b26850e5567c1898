"""Each game, with a mouse and a keyboard."""

import math

import numpy as np
import pytest
from PIL import Image, ImageDraw

from carom.games import GAMES
from carom.games.pool import panel
from carom.games.pool.layout import on_stage
from carom.games.pool.strokes import TABLE
from carom.games.shell import theme


def test_the_launcher_opens_each_game_and_the_address_follows(visitor, host):
    visitor.play(host)
    assert visitor.color_at((30, 362)) == theme.AMBER
    for place, name in enumerate(GAMES):
        visitor.click((220 + 418 * (place % 3), 200 + 290 * (place // 3)))
        visitor.until(f"game.title == {name.capitalize()!r}")
        assert visitor.js("[document.title, location.search]") == [
            f"{name.capitalize()} - carom",
            f"?game={name}",
        ]
        visitor.press("Escape")
        visitor.until("game.title == 'Games'")
    visitor.press("Escape")
    assert (visitor.cover, visitor.js("location.search")) == ("", "")


def test_break_is_silent_until_a_click_and_then_heard(visitor, host):
    visitor.play(host, "?game=break&seed=3")
    visitor.until("game.table.hit_count > 5")
    assert visitor.js("[audio.state, loudest]") == ["suspended", 0]
    visitor.click((400, 300))
    visitor.wait_until(lambda: visitor.js("loudest") > 0.05)
    visitor.press("x")
    assert visitor.python("len({ball.radius for ball in game.table.world.balls})") > 1


def test_pool_takes_the_wheel_fine_aim_and_a_break(visitor, host):
    visitor.play(host, "?game=pool&seed=1")
    visitor.click(visitor.spot("Two players"))
    apex = on_stage(TABLE.foot_spot)
    visitor.move(apex)
    power = visitor.python("game.player.stroke.power")
    visitor.wheel(apex, -2)
    assert visitor.python("game.player.stroke.power") == pytest.approx(power - 0.04)
    visitor.key("keyDown", "ShiftLeft")
    visitor.move((apex.x, apex.y + 100))
    visitor.key("keyUp", "ShiftLeft")
    assert 0.005 < visitor.python("game.player.stroke.angle") < 0.02
    visitor.drag(apex, apex - (100, 0), apex - (300, 0))
    stroke = visitor.python("game.match.turns[0].stroke")
    assert stroke[:2] == [pytest.approx(0, abs=0.005), 10]
    visitor.key("keyDown", "f")
    visitor.until("game.match.is_ready")
    assert np.ptp(visitor.python("game.match.world.positions.tolist()"), axis=0).min() > 0.6


def test_pools_cue_is_raised_by_the_mouse_and_lowered_by_a_key(visitor, host):
    visitor.play(host, "?game=pool&seed=1")
    visitor.click(visitor.spot("Practice"))
    visitor.drag(panel.PIVOT - (70, 0), panel.PIVOT - (50, 50))
    assert visitor.python("game.player.stroke.elevation") == pytest.approx(np.pi / 4)
    visitor.key("keyDown", "q")
    visitor.until("game.player.stroke.elevation == 0")


def test_gorillas_takes_a_typed_throw(visitor, host):
    visitor.play(host, "?game=gorillas&seed=1")
    visitor.press("2")
    for key in ("5", "9", "Backspace", "0", "Enter", "6", "5", "Enter"):
        visitor.press(key)
    assert visitor.python("game.match.aims[0]") == [50, 65]
    visitor.until("game.match.player == 1 or any(game.match.scores)")


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_tank_opens_a_picture_by_drop_and_by_button(visitor, host, tmp_path, suffix):
    def level(name, ground):
        picture = Image.new("RGB", (640, 280), "skyblue")
        ImageDraw.Draw(picture).rectangle((0, 280 * (1 - ground), 640, 280), "sienna")
        picture.save(tmp_path / name)
        return tmp_path / name

    visitor.play(host, "?game=tank")
    visitor.click(visitor.spot("Free play"))
    visitor.drop(level(f"a b höhle.{suffix}", 0.2))
    visitor.until("game.hint.startswith('Playing on a b höhle')")
    assert visitor.python("game.arena.level.terrain.mask.mean()") == pytest.approx(0.2, abs=0.02)
    visitor.js(
        "chooser.addEventListener('click', (event) => { window.isAsked = true; event.preventDefault(); })"
    )
    visitor.click(visitor.tool("Open"))
    assert visitor.js("isAsked")
    visitor.driver.find_element("id", "chooser").send_keys(str(level(f"hill.{suffix}", 0.4)))
    visitor.until("game.hint.startswith('Playing on hill')")
    assert visitor.python("game.arena.level.terrain.mask.mean()") == pytest.approx(0.4, abs=0.02)


def test_tank_fires_digs_saves_and_survives_a_bad_file(visitor, host, tmp_path):
    visitor.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    visitor.play(host, "?game=tank")
    visitor.click(visitor.spot("Free play"))
    visitor.click((700, 200))
    visitor.until("game.arena.shots")
    visitor.drag((500, 120), (560, 120), button="right")
    for number, modifier in enumerate(("ControlLeft", "MetaLeft"), 1):
        visitor.press(modifier, "s")
        visitor.wait_until((tmp_path / f"tank-level-{number}.png").exists)
    with Image.open(tmp_path / "tank-level-1.png") as saved:
        assert [saved.getpixel((530, y))[3] for y in (60, 20)] == [255, 0]
    (tmp_path / "notes.png").write_text("no picture")
    visitor.drop(tmp_path / "notes.png")
    visitor.until("'notes.png' in game.hint and 'Reading' not in game.hint")
    assert visitor.cover == ""


def test_windballs_best_score_is_there_on_the_next_visit(visitor, host):
    visitor.play(host, "?game=windball&seed=1")
    visitor.click(visitor.spot("Hoop challenge"))
    visitor.key("keyDown", "ArrowRight")
    visitor.until("game.court.ball.position.x > 400")
    visitor.key("keyUp", "ArrowRight")
    visitor.python("game.court.score = 7\ngame.court.update(70)\ngame._finish()\nNone")
    visitor.frames(30)
    visitor.play(host, "?game=windball")
    assert visitor.python("game.best") >= 7


def test_the_sandbox_pours_rewinds_and_takes_shift_tab(visitor, host):
    visitor.play(host, "?game=sandbox&seed=1")
    visitor.click(visitor.spot("Hexagon"))
    count = visitor.python("len(game.play.world.balls)")
    visitor.mouse_down((780, 300))
    visitor.until(f"len(game.play.world.balls) > {count + 20}")
    visitor.mouse_up((780, 300))
    visitor.key("keyDown", "ArrowLeft")
    visitor.until(f"len(game.play.world.balls) <= {count}")
    visitor.key("keyUp", "ArrowLeft")
    visitor.press("ShiftLeft", "Tab")
    assert visitor.python("game.play.scene") == "pit"


def test_a_hidden_tab_pauses_and_leaves_nothing_held(visitor, host):
    visitor.play(host, "?game=sandbox&seed=1")
    visitor.click(visitor.spot("Hexagon"))
    visitor.key("keyDown", "ShiftLeft")
    visitor.key("keyDown", "q")
    visitor.mouse_down((780, 300))
    assert visitor.python("import pygame\n[len(game.held), pygame.mouse.get_pressed()[0]]") == [2, True]
    visitor.js(
        "document.addEventListener('visibilitychange', () => (window.times ??= [])"
        ".push([pyodide.runPython('game.play.world.time', {globals: probe}), audio.state]))"
    )
    visitor.leave_tab(3)
    visitor.frames()
    (left, _), (returned, sound) = visitor.js("times")
    assert (returned - left < 0.3, sound) == (True, "suspended")
    assert visitor.python("game.play.world.time") - left < 1.5
    held = (
        "[len(game.held), any(pygame.key.get_pressed()[k] for k in (113, pygame.K_LSHIFT)), game.play.in_use]"
    )
    assert visitor.python(held) == [0, False, None]
    assert visitor.python("pygame.mouse.get_pressed()") == [False] * 3


@pytest.mark.parametrize(("width", "height", "density"), [(900, 700, 1), (1004, 540, 2), (1000, 500, 1.25)])
def test_the_picture_has_the_screens_own_pixels_at_any_size(visitor, host, width, height, density):
    visitor.play(host, "?game=gorillas")
    visitor.resize(width, height, density)
    fitted = min(width - 44, height * 16 / 9) if width / height > 16 / 9 else width
    visitor.wait_until(lambda: math.isclose(visitor.js("canvas.width"), fitted * density, abs_tol=1))
    assert visitor.js("canvas.getBoundingClientRect().width") == pytest.approx(fitted, abs=1.5)
    visitor.click(visitor.spot("Watch"))
    assert visitor.python("[game.menu, game.match.computers]") == [None, [0, 1]]


def test_full_screen_and_back(visitor, host):
    visitor.play(host, "?game=break")
    visitor.click(visitor.tool("Full screen"))
    visitor.wait_until(lambda: visitor.js("!!document.fullscreenElement && !tools.offsetWidth"))
    visitor.press("p")
    assert visitor.python("session.paused")
    visitor.js("document.exitFullscreen()")
    visitor.wait_until(lambda: visitor.js("tools.offsetWidth && canvas.width == 1280"))


def test_the_browser_keeps_its_own_keys(visitor, host):
    visitor.play(host, "?game=break")
    visitor.js("addEventListener('keydown', (event) => (window.seen ??= {})[event.code] = event, true)")
    for keys in (["F5"], ["ControlLeft", "l"], ["ControlLeft", "s"], ["ArrowDown"]):
        visitor.press(*keys)
    taken = visitor.js("['F5', 'KeyL', 'KeyS', 'ArrowDown'].map((code) => seen[code].defaultPrevented)")
    assert taken == [False, False, True, True]
