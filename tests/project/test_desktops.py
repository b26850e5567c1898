"""What real desktops do to a program: no console, another ffmpeg, Windows's errors, and being told to end."""

import errno
import io
import json
import os
import shutil
import signal
import subprocess
import sys

import pygame
import pytest

import carom
from carom import Ball, World
from carom.cli import main
from carom.web._output import write_folder

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs shell scripts and signals")
needs_ffmpeg = pytest.mark.skipif(
    not (shutil.which("ffmpeg") and shutil.which("ffprobe")), reason="needs ffmpeg"
)

WRITERS = {
    "out.carom": lambda name: world().save(name),
    "out.csv": lambda name: carom.record(world(), name, 0.1),
    "out.gif": lambda name: carom.record_frames(lambda dt: pygame.Surface((16, 16)), name, 0.1),
}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def world():
    made = World()
    made.add(Ball((20, 30), 8, velocity=(100, 0)))
    return made


def failing(*arguments):
    def fail(*_):
        raise OSError(*arguments)

    return fail


# ---- Printing


@pytest.mark.parametrize("progress", [None, True])
def test_progress_needs_no_console(monkeypatch, progress):
    monkeypatch.setattr("carom.recording._playback._PATIENCE", 0)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    carom.record(world(), "out.csv", 1, progress=progress)
    assert os.listdir() == ["out.csv"]
    assert carom.rollouts(world(), lambda twin, item: item + 1, [1, 2], progress=True) == [2, 3]


@pytest.mark.parametrize(
    ("words", "status"), [("list", 0), ("--help", 0), ("nonsense", 2), ("run cradle --seconds 1 -o a.csv", 0)]
)
def test_the_command_needs_no_console(monkeypatch, words, status):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(words.split()) == status
    assert sys.stdout is sys.stderr is None


def test_with_no_stderr_nothing_spoils_the_json(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["run", "cradle", "--seconds", "1", "--json", "-o", "a.csv"]) == 0
    assert json.loads(capsys.readouterr().out)["time"] == pytest.approx(1)


def test_a_console_of_ascii_gets_a_bar_and_any_name(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stderr", console)
    carom.record(world(), "out.csv", 1, progress=True)
    assert main(["run", "cradle", "--seconds", "1", "-o", "\u7403.csv"]) == 0
    assert b"Recording" in console.buffer.getvalue()
    assert b"\\u7403.csv" in console.buffer.getvalue()


def test_a_reader_that_has_gone_on_windows_ends_the_command_quietly(monkeypatch):
    with open("pipe", "w") as pipe:
        pipe.write = failing(errno.EINVAL, "Invalid argument")
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["list"]) == 1


# ---- ffmpeg


@pytest.fixture
def stand_in(tmp_path_factory, monkeypatch):
    """Installs an ffmpeg that lists these encoders, and runs a script when it is asked to encode."""

    def install(encoders, script):
        program = tmp_path_factory.mktemp("bin") / "ffmpeg"
        lines = "".join(f"echo ' V....D {name}  An encoder (codec h264)';" for name in encoders)
        lines += "echo ' V.S... mpeg4  MPEG-4 part 2';"
        program.write_text(f'#!/bin/sh\ncase "$*" in *-encoders*) {lines} exit;; esac\n{script}\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(program.parent))

    return install


@needs_ffmpeg
def test_a_video_is_h264_with_its_colours_labelled():
    carom.record(world(), "out.mp4", 0.2)
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", "out.mp4"]
    (stream,) = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)["streams"]
    keys = "codec_name", "pix_fmt", "color_space", "color_primaries", "color_transfer", "nb_frames"
    assert [stream.get(key) for key in keys] == ["h264", "yuv420p", "bt709", "bt709", "iec61966-2-1", "12"]


@needs_posix
@pytest.mark.parametrize(
    ("encoders", "chosen"),
    [
        (["libopenh264", "libx264"], "libx264"),
        (["h264_nvenc", "h264_mf"], "h264_mf"),
        (["h264_qsv"], "h264_qsv"),
    ],
)
def test_the_best_encoder_is_asked_for_by_name(stand_in, encoders, chosen):
    stand_in(encoders, 'echo "$*" >&2; exit 1')
    with pytest.raises(RuntimeError, match=f"-c:v {chosen} ") as error:
        carom.record(world(), "out.mp4", 0.1)
    assert ("-crf" in str(error.value)) == (chosen == "libx264")
    assert ".carom-" not in str(error.value)


@needs_posix
def test_an_ffmpeg_with_no_h264_is_refused_before_any_work(stand_in, monkeypatch):
    stand_in([], "")
    monkeypatch.delattr(World, "step")
    with pytest.raises(RuntimeError, match=r"has no H\.264 encoder"):
        carom.record(world(), "out.mp4", 1)


@needs_posix
def test_an_ffmpeg_that_dies_on_windows_is_quoted(stand_in, monkeypatch):
    class WindowsPipe(io.BytesIO):
        write = flush = failing(errno.EINVAL, "Invalid argument")

    class Process(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            if "-encoders" not in command:
                self.stdin.close()
                self.stdin = WindowsPipe()

    stand_in(["libx264"], "echo 'No space left' >&2; exit 1")
    monkeypatch.setattr(subprocess, "Popen", Process)
    with pytest.raises(RuntimeError, match="No space left"):
        carom.record(world(), "out.mp4", 1)
    assert os.listdir() == []


@needs_ffmpeg
def test_an_error_in_a_users_frame_is_not_blamed_on_ffmpeg():
    def frame(dt):
        if dt:
            raise BrokenPipeError("the game's own")
        return pygame.Surface((16, 16))

    with pytest.raises(BrokenPipeError, match="the game's own"):
        carom.record_frames(frame, "out.mp4", 1)


# ---- Replacing a file


@pytest.fixture
def _files_are_open(monkeypatch):
    def replace(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(target))

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.usefixtures("_files_are_open")
@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_is_open_on_windows_is_named_and_kept(tmp_path, name):
    (tmp_path / name).write_text("old")
    with pytest.raises(PermissionError, match=f"cannot write {name}: .*has it open") as error:
        WRITERS[name](name)
    assert ".carom-" not in str(error.value)
    assert (os.listdir(), (tmp_path / name).read_text()) == ([name], "old")


@pytest.mark.usefixtures("_files_are_open")
def test_the_commands_name_a_file_that_is_open(tmp_path, capsys):
    assert main(["run", "cradle", "--seconds", "1", "-o", "end.carom"]) == 1
    assert capsys.readouterr().err.startswith("carom: cannot write end.carom: Access is denied")
    with pytest.raises(PermissionError, match=r"cannot write .*site.\.carom-site: "):
        write_folder(tmp_path / "site", {"index.html": b""})


@needs_posix
@pytest.mark.parametrize(
    "call",
    [
        "carom.World().save('out')",
        "write_folder(pathlib.Path(), {'out': b'new'})",
        "carom.record_frames(lambda dt: carom.World().save('out'), 'film.png', 1)",
    ],
)
def test_sigterm_while_writing_leaves_no_draft(tmp_path, call):
    for name in ("out", ".carom-site"):
        (tmp_path / name).write_text("out")
    code = "import carom, os, pathlib, signal; from carom.web._output import write_folder\n"
    code += f"os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)\n{call}"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "out": "out",
        ".carom-site": "out",
    }
