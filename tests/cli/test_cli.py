"""The `carom` command: what each subcommand prints and writes, and how it reports bad input."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence
from support import ROOT

import carom
from carom.cli import main
from carom.games import GAMES
from carom.games.shell import Canvas, Session
from carom.scenes import SCENES

WITHOUT_PYGAME = "import sys; sys.modules['pygame'] = None; from carom.cli import main; sys.exit(main())"


@pytest.fixture(autouse=True)
def headless(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=60)


def test_run_prints_only_json_and_needs_no_pygame():
    result = python("-c", WITHOUT_PYGAME, "run", "break", "--seconds", "2.5", "--seed", "4", "--json")
    report, world = json.loads(result.stdout), SCENES["break"].build(4)
    assert (report["time"], report["hits"]) == (2.5, len(world.step(2.5).hits))
    assert [ball["position"] for ball in report["balls"]] == world.positions.tolist()
    assert [ball["velocity"] for ball in report["balls"]] == world.velocities.tolist()


def test_play_without_pygame_says_how_to_get_it():
    result = python("-c", WITHOUT_PYGAME, "play")
    assert result.returncode == 1
    assert result.stderr == "carom: the games need pygame; install it with: pip install pygame-ce\n"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [("run break", "hits"), ("list", "break"), ("--version", f"carom {carom.__version__}"), ("", "usage")],
)
def test_plain_commands_answer(line, wanted, capsys):
    assert main(line.split()) == 0
    assert wanted in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        *((f"run break --seconds {bad}", "--seconds") for bad in ("-1", "nan", "inf", "1e12", "soon")),
        ("run break --seed 1.5", "--seed"),
        ("run brake", "did you mean 'break'?"),
        ("play Break", "did you mean 'break'?"),
        ("play zzz", "choose from break"),
        ("paly", "did you mean 'play'?"),
        ("run", "SCENE"),
        ("run missing.toml", "cannot read missing.toml"),
        ("run break --out out.avi", "--out must name a .png, .gif, .mp4, .html, .csv or .carom file"),
        ("run break --out missing/out.csv --json", "cannot write"),
        ("run break --out missing/out.carom --seconds 86400", "cannot write"),
        ("run break --out out.gif --fps 60", "fps"),
        ("run break --out out.gif --size big", "--size"),
        ("run break --out out.gif --size 0x0", "size"),
        ("run break --size 64x64", "--out"),
        ("play break", "--record"),
        ("play pool --level a.png", "tank"),
        ("play --level a.png", "tank"),
        ("play tank --level missing.png --seconds 1", "missing.png"),
        ("play tank --level missing.png --record out.gif", "missing.png"),
        ("play --record out.html", ".gif, .mp4 or .png"),
        ("play break --record missing/out.gif", "cannot write"),
        ("play --record out.gif --seconds 0", "--seconds"),
        ("play --record out.gif --seconds 9999", "--seconds"),
    ],
)
def test_a_bad_request_gets_one_line_and_leaves_nothing(line, wanted, capsys):
    assert main(line.split()) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), os.listdir()) == ("", 1, [])
    assert wanted in err


def test_a_recording_shows_the_game_at_true_speed(tmp_path, capsys):
    assert main(["play", "break", "--seed", "1", "--record", "out.gif", "--seconds", "1.2"]) == 0
    assert str(tmp_path.resolve() / "out.gif") in capsys.readouterr().out
    with Image.open("out.gif") as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        last = np.asarray(gif.convert("RGB"), int)
    assert sum(durations) == 1200
    session, canvas = Session(GAMES["break"].load(), 1, True), Canvas(pygame.Surface(last.shape[1::-1]))
    for duration in durations[:-1]:
        session.update(duration / 1000)
    session.draw(canvas)
    errors = np.abs(last - pygame.surfarray.array3d(canvas.surface).swapaxes(0, 1))
    assert (errors > 60).mean() < 1e-4


def test_an_interrupted_recording_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "out.gif").write_text("old")
    monkeypatch.setattr(Session, "update", interrupt)
    assert main(["play", "break", "--record", "out.gif"]) == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.fixture
def no_screen(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("elsewhere there is always a screen")
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))


@pytest.mark.parametrize(("words", "name"), [("break --demo", "carom-break.gif"), ("", "carom-launcher.gif")])
def test_with_no_screen_a_demo_or_the_launcher_is_recorded(words, name, tmp_path, no_screen):
    result = python("-m", "carom", "play", *words.split(), "--seconds", "0.1")
    assert result.returncode == 0
    assert result.stdout.startswith("There is no screen")
    assert result.stdout.endswith(f"{tmp_path.resolve() / name}\n")
    assert os.listdir() == [name]


def test_with_no_screen_show_is_refused_before_any_work(no_screen):
    result = python("-m", "carom", "run", "break", "--show", "--out", "out.csv")
    assert (result.returncode, result.stdout, os.listdir()) == (1, "", [])
    assert result.stderr.startswith("carom: there is no screen")


def test_a_demo_with_no_end_on_the_dummy_driver_is_recorded(monkeypatch):
    monkeypatch.setattr("carom.cli._play._RECORD_SECONDS", 0.1)
    assert main(["play", "break", "--demo"]) == 0
    assert os.listdir() == ["carom-break.gif"]


def test_the_dummy_driver_runs_the_real_loop_for_the_seconds_given():
    started = time.perf_counter()
    assert main(["play", "break", "--demo", "--seconds", "0.3"]) == 0
    assert time.perf_counter() - started >= 0.3
    assert os.listdir() == []


@pytest.mark.parametrize("name", ["out.PNG", "out.mp4"])
def test_a_game_records_to_a_picture_and_a_video(name, tmp_path):
    if name.endswith("mp4") and not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    assert main(["play", "break", "--record", name, "--seconds", "0.1"]) == 0
    assert (tmp_path / name).read_bytes()[:8].endswith((b"PNG\r\n\x1a\n", b"ftyp"))


@pytest.fixture
def drop(tmp_path):
    scene = '[world]\ngravity = [0, 10]\n[[ball]]\nposition = [0, 0]\nradius = 1\nname = "stone"\n'
    (tmp_path / "drop.toml").write_text(scene)


@pytest.mark.parametrize("suffix", [".png", ".gif", ".html", ".csv", ".carom"])
def test_json_is_the_end_of_the_run_whatever_is_written(suffix, drop, capsys):
    assert main(["run", "drop.toml", "--seconds", "0.3", "--json", "--out", f"out{suffix}"]) == 0
    out, err = capsys.readouterr()
    report = json.loads(out)
    (ball,) = report["balls"]
    assert (report["time"], ball["name"]) == (pytest.approx(0.3), "stone")
    assert ball["position"] == pytest.approx([0, 10 * 0.3**2 / 2])
    assert f"out{suffix}" in err


def test_a_saved_run_goes_on_where_it_ended(drop, capsys):
    assert main(["run", "drop.toml", "--seconds", "1", "--out", "later.carom"]) == 0
    capsys.readouterr()
    assert main(["run", "later.carom", "--seconds", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["balls"][0]["position"] == pytest.approx([0, 10 * 3**2 / 2])


def test_show_plays_the_same_run_and_leaves_the_json_alone(drop):
    result = python("-m", "carom", "run", "drop.toml", "--seconds", "0.1", "--show", "--json")
    assert (result.returncode, json.loads(result.stdout)["time"]) == (0, 0.1)


def test_only_the_painted_formats_need_pygame(drop):
    both = "[main(['run', 'drop.toml', '--out', out]) for out in ('a.html', 'a.csv', 'a.gif')][-1]"
    result = python("-c", WITHOUT_PYGAME.replace("main()", both))
    assert (result.returncode, sorted(os.listdir())) == (1, ["a.csv", "a.html", "drop.toml"])
    assert "pip install pygame-ce" in result.stderr and result.stderr.count("\n") == 1


def test_a_mistake_in_a_scene_file_gets_one_line(drop, tmp_path, capsys):
    (tmp_path / "typo.toml").write_text("[[ball]]\nposition = [0, 0]\nradios = 1\n")
    assert (main(["run", "typo.toml"]), main(["run", "drop"])) == (2, 2)
    typo, bare = capsys.readouterr().err.splitlines()
    assert "typo.toml" in typo and "radius" in typo
    assert "did you mean 'drop.toml'?" in bare


@pytest.mark.parametrize("line", ["run level.toml --out", "play tank --level level.png --record"])
def test_a_drawn_level_is_not_written_over(line, tmp_path, capsys):
    greys = np.full((360, 640), 65535, np.uint16)
    greys[300:] = 9000
    Image.fromarray(greys).save("level.png")
    (tmp_path / "level.toml").write_text('[[terrain]]\nimage = "level.png"\n')
    before = (tmp_path / "level.png").read_bytes()
    assert main([*line.split(), "level.png"]) == 2
    assert "would write over" in capsys.readouterr().err
    assert (tmp_path / "level.png").read_bytes() == before
    for _ in range(2):
        assert main([*line.split(), "other.png", "--seconds", "0.1"]) == 0


def test_a_scene_that_cannot_be_stepped_gets_one_line(tmp_path, capsys):
    ball = "[ball]\nposition = [0, 0]\nradius = 1\n"
    (tmp_path / "vast.toml").write_text(ball + "[wall]\na = [-1e20, 9]\nb = [1e20, 9]")
    assert main(["run", "vast.toml"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("carom: vast.toml: ")


def test_a_doubt_about_a_scene_is_one_line_and_the_run_goes_on(tmp_path, capsys):
    (tmp_path / "ramp.toml").write_text("[block]\nrect = [0, 0, 9, 1]\nangle = 45")
    assert main(["run", "ramp.toml", "-o", "ramp.csv"]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("carom: warning: ramp.toml") and "radians" in line


def test_list_names_everything_and_where_to_copy_scenes_from(capsys):
    assert main(["list"]) == 0
    out = capsys.readouterr().out
    assert all(f"  {name} " in out for name in (*GAMES, *SCENES))
    folder, files = Path(out.rsplit(" from ", 1)[1].strip()), re.findall(r"\((\w+\.toml)\)", out)
    assert files and all((folder / file).is_file() for file in files)


def test_run_shows_and_records_a_drawing_with_its_black_made_visible(capsys, monkeypatch):
    Path("level.svg").write_text('<svg><circle r="50"/><circle cx="200" r="50" fill="red"/><text/></svg>')
    shown = []
    monkeypatch.setattr(pygame.display, "flip", lambda: shown.append(pygame.display.get_surface().copy()))
    assert main(["run", "level.svg", "--show", "--seconds", "0.05", "--out", "a.png"]) == 0
    assert capsys.readouterr().err.startswith("carom: warning: level.svg: <text>: text is skipped")
    with Image.open("a.png") as picture:
        for pixels in (
            np.asarray(picture.convert("RGB")),
            pygame.surfarray.array3d(shown[-1]).swapaxes(0, 1),
        ):
            middle = pixels[len(pixels) // 2]
            assert middle[len(middle) // 5].min() > 100
            assert tuple(middle[-len(middle) // 5]) == (255, 0, 0)
    assert main(["run", "level.svg", "--out", "a.carom"]) == 0
    assert carom.load("a.carom").obstacles[0].color == "#000000"


def test_run_shows_and_records_a_tiled_map():
    level = str(ROOT / "examples/platformer.tmx")
    assert main(["run", level, "--show", "--seconds", "0.05", "--out", "a.png"]) == 0
    with Image.open("a.png") as picture:
        assert len(picture.convert("RGB").getcolors(1 << 24)) > 3
