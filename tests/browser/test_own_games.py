"""`carom web` on a user's own game."""

import contextlib
import shutil
import subprocess
import wave

import numpy as np
import pytest
from PIL import Image, ImageChops
from support import EXAMPLE_GAMES, ROOT
from support.scripts import blocks_of

from carom.cli import main
from tools.web.browser import hosting

START = "import asyncio, sys, pygame\nfrom carom.draw import next_frame\npygame.init()\n"
START += "screen = pygame.display.set_mode((400, 300))\n"
GAME = """
import asyncio, io, pathlib, pygame, pygame.freetype
from carom.draw import next_frame
from parts.words import TITLE

pygame.init()
screen = pygame.display.set_mode((400, 300), pygame.SCALED, vsync=1)
pygame.display.set_caption(TITLE)
files = [f"art/héro {number}.{kind}" for number, kind in enumerate(("png", "jpg", "webp"))]
files[1] = files[1].replace("/", "\\\\")
files.append(io.BytesIO((pathlib.Path(__file__).parent / files[0]).read_bytes()))
pictures = [pygame.image.load(file).convert_alpha() for file in files]
label = pygame.font.SysFont("arial", 20).render("Hello", True, "white")
label, _ = pygame.freetype.Font(None, 20).render("Hello", "white")
with open(pygame.system.get_pref_path("me", "game") + "tally", "a+") as file:
    file.write("/")
    tally = file.tell()
best = pathlib.Path("best.txt")
visits = int(best.read_text()) + 1
best.write_text(str(visits))
pygame.time.set_timer(pygame.USEREVENT, 50)
seen, typed, x = set(), "", 0

async def main():
    global typed, x, mouse
    while True:
        for event in pygame.event.get():
            seen.add(pygame.event.event_name(event.type))
            if event.type == pygame.TEXTINPUT:
                typed += event.text
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                return
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
                pygame.display.toggle_fullscreen()
        x += pygame.key.get_pressed()[pygame.K_RIGHT]
        mouse = pygame.mouse.get_pos(), pygame.mouse.get_pressed()
        screen.fill("navy")
        for place, picture in enumerate(pictures):
            screen.blit(picture, (50 * place, 0))
        pygame.display.update()
        await next_frame()

if __name__ == "__main__":
    asyncio.run(main())
    pygame.quit()
    raise SystemExit
"""


@pytest.fixture
def publish(tmp_path):
    """Takes a script's path or its text, and returns the address of its site."""
    with contextlib.ExitStack() as stack:

        def publish(script):
            if isinstance(script, str):
                (tmp_path / "game.py").write_text(script, encoding="utf-8")
            path = tmp_path / "game.py" if isinstance(script, str) else script
            assert main(["web", str(path), "--out", str(tmp_path / "site")]) == 0
            return stack.enter_context(hosting(tmp_path / "site")).address

        yield publish


def script_has(visitor, expression):
    return visitor.python(f"import sys\neval({expression!r}, vars(sys.modules['__main__']))")


def test_pictures_input_timers_and_saves(visitor, publish, tmp_path):
    for folder in ("art", "parts"):
        (tmp_path / folder).mkdir()
    for number, kind in enumerate(("png", "jpg", "webp")):
        Image.new("RGB", (40, 40), (200, 100, 20)).save(tmp_path / f"art/héro {number}.{kind}")
    (tmp_path / "parts/words.py").write_text("TITLE = '<i>Mine</i> & more'")
    (tmp_path / "best.txt").write_text("0")
    address, visitor.width = publish(GAME), 400
    visitor.open(address)
    assert visitor.js("document.title") == "<i>Mine</i> & more"
    assert visitor.color_at((200, 200)) == (0, 0, 128)
    for place in range(4):
        assert visitor.color_at((20 + 50 * place, 20)) == pytest.approx((200, 100, 20), abs=4)
    visitor.mouse_down((300.5, 120.5))
    assert script_has(visitor, "mouse") == [[300, 120], [True, False, False]]
    visitor.move((900, 200.5))
    assert script_has(visitor, "mouse[0][1]") == 200
    visitor.mouse_up((900, 200))
    visitor.wheel((100, 100), 1)
    visitor.press("h")
    visitor.press("ShiftLeft", "I")
    visitor.press("ArrowRight")
    visitor.drop(tmp_path / "best.txt")
    x = script_has(visitor, "x")
    visitor.frames(10)
    assert script_has(visitor, "[typed, x, visits, mouse[1][0]]") == ["hI", x, 1, False]
    assert x > 0
    assert {"MouseWheel", "UserEvent", "KeyUp", "DropFile"} <= set(script_has(visitor, "list(seen)"))
    for is_full in (True, False):
        visitor.press("Tab")
        visitor.wait_until(lambda is_full=is_full: visitor.js("!!document.fullscreenElement") == is_full)
    visitor.press("Escape")
    assert ("The game has ended" in visitor.cover, visitor.color_at((200, 200))) == (True, (0, 0, 128))
    visitor.open(address)
    assert script_has(visitor, "[visits, tally]") == [2, 2]


@pytest.mark.parametrize("kind", ["wav", "ogg", "mp3", "flac"])
def test_sounds_and_music(visitor, publish, tmp_path, kind):
    with wave.open(str(tmp_path / "beep.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((16384 * np.sin(np.arange(22050) / 8)).astype("<i2").tobytes())
    if kind != "wav":
        if not shutil.which("ffmpeg"):
            pytest.skip("needs ffmpeg")
        subprocess.run(["ffmpeg", "-v", "error", "-i", "beep.wav", f"beep.{kind}"], cwd=tmp_path, check=True)
    loop = f"""
async def main():
    while True:
        for event in pygame.event.get():
            if event.type == pygame.MOUSEBUTTONDOWN:
                pygame.mixer.Sound("beep.{kind}").play().set_volume(0.25)
            if event.type == pygame.KEYDOWN:
                pygame.mixer.stop()
                pygame.mixer.music.load("beep.{kind}")
                pygame.mixer.music.play()
        pygame.display.flip()
        await next_frame()
asyncio.run(main())
"""
    visitor.open(publish(START + loop))
    visitor.click((600, 300))
    visitor.wait_until(lambda: visitor.js("loudest") == pytest.approx(0.125, rel=0.2))
    visitor.press("m")
    visitor.wait_until(lambda: visitor.js("loudest") == pytest.approx(0.5, rel=0.2))


def test_a_resizable_window_follows_the_page(visitor, publish):
    loop = """
screen, sizes = pygame.display.set_mode((400, 300), pygame.RESIZABLE), []
async def main():
    while True:
        sizes.extend(event.size for event in pygame.event.get(pygame.VIDEORESIZE))
        pygame.display.flip()
        await asyncio.sleep(0)
asyncio.run(main())
"""
    visitor.open(publish(START + loop))
    visitor.resize(700, 544)
    visitor.wait_until(
        lambda: script_has(visitor, "[screen.get_size(), sizes]") == [[700, 500], [[1280, 720], [700, 500]]]
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise ValueError('<b>bad</b>')", ["ValueError: <b>bad</b>", 'game.py", line 8']),
        ("open('gone.txt')", ["gone.txt", "whole folder"]),
        ("import pymunk", ["No module named 'pymunk'", "has only pygame"]),
        ("asyncio.create_task(asyncio.to_thread(pygame.event.wait)); await asyncio.sleep(9)", ["freeze"]),
        ("while True: getattr(pygame.display, 'flip')()", ["freeze", "next_frame", 'game.py", line 8']),
        ("while True: pass", ["freeze", "next_frame", 'game.py", line 8']),
        ("pygame.event.wait()", ["freeze", 'game.py", line 8']),
    ],
)
def test_a_game_that_goes_wrong_says_where(visitor, publish, body, words):
    game = f"async def main():\n    pygame.display.flip()\n    await asyncio.sleep(0.5)\n    {body}\n"
    visitor.driver.get(publish(START + game + "asyncio.run(main())"))
    visitor.wait_until(lambda: visitor.js("isOver"), 90)
    assert [word for word in words if word not in visitor.cover] == []


def test_a_fade_that_waits_is_seen_and_goes_on(visitor, publish):
    game = """
async def main():
    await next_frame()
    for shade in range(100):
        screen.fill((shade, 0, 0))
        pygame.display.flip()
        pygame.time.delay(30)
asyncio.run(main())
"""
    visitor.open(publish(START + game))
    assert visitor.js("frameCount") < 90
    visitor.wait_until(lambda: visitor.js("isOver"))
    assert ("has ended" in visitor.cover, visitor.color_at((640, 300))) == (True, (99, 0, 0))


def test_the_title_and_the_files_name_stay_text(visitor, publish, tmp_path):
    name = "<img src=x onerror=window.hacked=1> <!--<script> $title '\".py"
    (tmp_path / name).write_text("1 / 0")
    visitor.driver.get(publish(tmp_path / name))
    assert visitor.js("document.title") == name.removesuffix(".py")
    visitor.wait_until(lambda: visitor.js("isOver"), 60)
    assert (name in visitor.cover, visitor.js("document.images.length")) == (True, 0)


# What starts each one, and an expression that is then true.
RECIPES = {
    "air_hockey": ("click", "you.center != (240, 630)"),
    "asteroids": ("ArrowLeft", "wave == 1 and world.time > 1"),
    "breakout": ("click", "bricks < 72"),
    "cut_the_rope": ("swipe", "len(world.links) == 1"),
    "growing_ball": ("ArrowLeft", "ring.angular_velocity < 0 and ball.hit_count"),
    "lockstep": (
        "ArrowLeft",
        "people and peers[0].rollbacks and peers[0].checked[0] and not peers[0].desync",
    ),
    "merge": ("click", "world.balls"),
    "mini_golf": ("click", "strokes == 1 and ball.position != TEE"),
    "pinball": ("Space", "balls_left == 2 and ball.position.y < 300"),
    "platformer": ("Space", "ball.position.y < 480"),
    "shot_search": ("", "len(scores) > 50"),
    "three_cushion": ("", "paths and max(shots)[0]"),
    "artillery.py": ("click", "shell is not None and shell.ignores == (rival,)"),
    "first.py": ("", "world.time > 3"),
}


@pytest.mark.parametrize("name", [*(path.stem for path in EXAMPLE_GAMES), "artillery.py", "first.py"])
def test_each_recipe_and_the_tutorial_play(visitor, publish, name):
    tutorial = "".join(block.text for block in blocks_of(ROOT / "docs/tutorial.md") if block.title == name)
    visitor.open(publish(tutorial or ROOT / f"examples/{name}.py"))
    before, (start, outcome) = visitor.look(), RECIPES[name]
    if start == "click":
        visitor.click((640, 300))
    elif start == "swipe":
        visitor.drag((237, 356), (379, 356))
    elif start:
        visitor.press(start)
    visitor.wait_until(lambda: script_has(visitor, f"bool({outcome})"), 60)
    visitor.frames()
    assert visitor.cover == ""
    assert ImageChops.difference(before, visitor.look()).getbbox()


LEVELS = """
import carom

def outcome(name):
    world = carom.load(name)
    world.gravity = (0, 500)
    world.add(carom.Curve.from_svg("M0 60 Q40 120 90 70 a30 20 10 0 0 60 0", thickness=2))
    world.add(carom.Ball((20, 0), radius=5))
    world.step(2)
    return f"{world.checksum()} {[(thing.name, thing.color) for thing in world]}"

outcomes = " ".join(outcome(name) for name in ("levels/hill.svg", "platformer.tmx"))
"""


def test_levels_and_svg_curves_are_the_same_as_on_the_desktop(visitor, publish, tmp_path, monkeypatch):
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/hill.svg").write_text(
        '<svg><path id="hill" d="M0 100C50 200 150 200 300 90V300H0z" fill="green" stroke="red"/></svg>'
    )
    shutil.copy(ROOT / "examples/platformer.tmx", tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(LEVELS, desktop := {})
    loop = "async def main():\n    while True:\n        pygame.display.flip()\n        await next_frame()\n"
    visitor.open(publish(f"{START}{LEVELS}{loop}asyncio.run(main())\n"))
    assert script_has(visitor, "outcomes") == desktop["outcomes"]
