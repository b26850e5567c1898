"""Runs the manual: every code block in the README and docs/, the docstrings' examples, and the site's build.

- A page's blocks run in order, in one empty folder that holds a `level.png`.
- Its Python blocks are one script, run as `__main__`, so a block may continue an earlier one.
- A block with `title="name"` is also added to the file of that name. Those files must run by themselves too.
- A block that opens a window gets an unseen one, and a clock that does not wait. It is closed after 1 s.
- A block that imports pymunk is skipped where that is not installed.
- A TOML block is saved as `scene.toml` and loaded. The page's later blocks may use it.
- Of a shell block, the `carom` commands are run, cut to a fifth of a second of the world's time. A page that
  shows no scene of its own has the one from scene-files.md, and any `--level` is a copy of `level.png`.

test_examples.py plays the recipes, and the tutorial's game.
"""

import doctest
import importlib
import importlib.util
import multiprocessing
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageDraw
from support import ROOT
from support.scripts import blocks_of, run_script, wait

import carom
from carom import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROSE = ("", "text", "json", "csv")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    level = Image.new("RGBA", (800, 600))
    ImageDraw.Draw(level).rectangle((0, 450, 800, 600), "sienna")
    level.save("level.png")
    scene = next(block for block in blocks_of(ROOT / "docs/scene-files.md") if block.language == "toml")
    Path("scene.toml").write_text(scene.text)
    yield tmp_path
    pygame.quit()


def run_commands(text):
    for line in text.splitlines():
        command = re.match(r"(?:\$ )?(?:carom|python -m carom) ([^|>]*)", line)
        if not command:
            continue
        words = shlex.split(command[1], comments=True)
        if any(word.endswith(".mp4") for word in words) and not shutil.which("ffmpeg"):
            continue
        if words[0] == "web":  # It needs the runtime. test_web.py has a stand-in for that.
            continue
        if "--level" in words:
            Path(words[words.index("--level") + 1]).write_bytes(Path("level.png").read_bytes())
        try:
            status = cli.main([*words, "--seconds", "0.2"] if words[0] in ("play", "run") else words)
        except SystemExit as stop:
            status = stop.code
        assert not status, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_code_runs(page, folder, monkeypatch):
    script = types.ModuleType("__main__")
    # Where pickle looks for the page's functions.
    monkeypatch.setitem(sys.modules, "__main__", script)
    if multiprocessing.get_context().get_start_method() != "fork":
        # A worker that starts afresh would look for those functions in a file, and there is none.
        monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", ThreadPoolExecutor)
    for block in blocks_of(page):
        if block.title:
            with open(block.title, "a", encoding="utf-8") as file:
                file.write(block.text)
        if block.language == "python":
            if "import pymunk" not in block.text or importlib.util.find_spec("pymunk"):
                # Padded, so that a traceback gives the line of the page.
                run_script("\n" * block.line + block.text, str(page), script, wait(1))
        elif block.language == "toml":
            Path("scene.toml").write_text(block.text, encoding="utf-8")
            carom.load("scene.toml").step(0.1)
        elif block.language in ("sh", "console"):
            run_commands(block.text)
        else:
            assert block.language in PROSE, f"nothing runs the block at line {block.line}"
    for path in folder.glob("*.py"):
        run_script(path.read_text(encoding="utf-8"), path.name, types.ModuleType("__main__"), wait(1))


def test_the_tutorial_prints_what_it_says(folder, capsys):
    page = ROOT / "docs/tutorial.md"
    (first,) = [block for block in blocks_of(page) if block.title == "first.py"]
    run_script(first.text, first.title, types.ModuleType("__main__"), wait(0))
    assert f"It prints `{capsys.readouterr().out.strip()}`" in page.read_text(encoding="utf-8")


def test_the_docstrings_examples_hold(folder):
    names = [module.name for module in pkgutil.walk_packages(carom.__path__, "carom.")]
    modules = [
        importlib.import_module(name)
        for name in names
        # The player can be imported only in a browser.
        if not name.endswith("__main__") and "._kernel." not in name and ".web.player" not in name
    ]
    results = [doctest.testmod(module) for module in (carom, *modules)]
    assert sum(result.attempted for result in results) > 10
    assert not sum(result.failed for result in results)


def test_the_readmes_links_lead_to_files():
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_site_builds_with_every_public_name_and_example(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    reference = (tmp_path / "reference.html").read_text(encoding="utf-8")
    assert "<blockquote>" not in reference, "a doctest is shown as a quotation"
    assert re.search(r"<td><code>elasticity</code></td>\s*<td><code>0.8</code></td>", reference)
    assert "links: tuple[Link, ...]" in re.sub("<[^>]+>", "", reference), "a property is shown as a method"
    anchors = set(re.findall(r'id="([\w.]+)"', reference))
    for package in ("carom", "carom.draw", "carom.billiards"):
        assert {f"{package}.{name}" for name in importlib.import_module(package).__all__} <= anchors
    for example in (ROOT / "examples").glob("*.py"):
        assert (tmp_path / f"source/examples/{example.name}.html").exists()
