"""`carom web`, with a stand-in for the runtime. tests/browser plays real sites."""

import gzip
import io
import json
import re
import subprocess
import sys
import types
import urllib.request
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support import EXAMPLE_GAMES, ROOT
from support.scripts import blocks_of

import carom
from carom.cli import main
from carom.web import _project, _runtime

LOOP = "import asyncio, pygame\nasync def main():\n    while True:\n        pygame.display.flip()\n"
GOOD = LOOP + "        await asyncio.sleep(0)\nasyncio.run(main())\n"


@pytest.fixture(autouse=True)
def runtime(tmp_path, monkeypatch):
    folder = tmp_path / "installed" / "carom_web"
    write({"__init__.py": "", "fingerprint.txt": _runtime.fingerprint(), "licences.txt": "notices"}, folder)
    for part in _runtime.PARTS:
        (folder / f"{part}.gz").write_bytes(gzip.compress(part.encode()))
    monkeypatch.syspath_prepend(folder.parent)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return folder


def write(files, folder="."):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(text if isinstance(text, bytes) else text.encode())


def contents(folder):
    return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class Page(HTMLParser):
    def __init__(self, folder="site"):
        super().__init__()
        self.folder, self.tags, self.texts = Path(folder), [], {}
        self.feed((self.folder / "index.html").read_text(encoding="utf-8"))
        self.settings = json.loads(self.texts["settings"])

    def handle_starttag(self, tag, attributes):
        self.tags.append(dict(attributes).get("id") or dict(attributes).get("type") or tag)

    def handle_data(self, text):
        if self.tags:
            self.texts.setdefault(self.tags[-1], text)

    @property
    def packed(self):
        archive = gzip.decompress((self.folder / self.settings["parts"]["game"]["file"]).read_bytes())
        return set(zipfile.ZipFile(io.BytesIO(archive)).namelist())


def refusal(capsys, *words, status=2):
    before = contents(".")
    assert main(["web", *words]) == status
    assert contents(".") == before
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize("game", [None, "pool"])
def test_the_site_has_all_that_its_page_names_and_names_no_other_host(game):
    assert main(["web", *[game] * bool(game)]) == 0
    page = Page()
    assert page.settings["game"] == game
    for key, part in page.settings["parts"].items():
        assert gzip.decompress(Path("site", part["file"]).read_bytes()) == key.encode()
    modules = json.loads(page.texts["importmap"])["imports"]
    code = "".join(
        Path("site", file).read_text(encoding="utf-8") for file in [*modules.values(), "index.html"]
    )
    assert set(re.findall(r'from "(.+?)"', code)) == set(modules) - {"./main.js"}
    assert set(re.findall(r"https?://[\w.]+", code)) == {"http://www.w3.org"}
    assert Path("site/licences.txt").read_text() == "notices"


def test_without_a_runtime_that_suits_it_says_how_to_get_one(capsys, runtime, monkeypatch):
    (runtime / "fingerprint.txt").write_text("older")
    assert re.search("another version.*make web", refusal(capsys, status=1))
    monkeypatch.setitem(sys.modules, "carom_web", None)
    assert re.search("not installed.*make web", refusal(capsys, status=1))
    assert not Path("site").exists()


FILES = {
    "main.py": "import helper\nfrom kit.tools import a\nopen('levels/' + name), open('words.txt')\n" + GOOD,
    "helper.py": "import deeper\nopen(r'data\\one.json')",
    "deeper.py": "open(f'wave{number}.json'), open('best.txt', 'w')",
    "kit/tools.py": "from . import more",
    "kit/more.py": "",
    "levels/1.txt": "",
    "data/one.json": "",
    "words.txt": "",
    "Hero.PNG": "",
    "bång.ogg": "",
    "wave1.json": "",
}
UNNAMED = {"other.py": "not Python at all", "taxes.csv": "", "diary.txt": "", "photos/me.jpg": ""}
PRIVATE = {
    ".env": "",
    ".git/logo.png": "",
    "venv/pyvenv.cfg": "",
    "venv/a.png": "",
    "kit/__pycache__/a.pyc": "",
}


@pytest.mark.parametrize(("game", "wanted"), [("main.py", FILES), (".", FILES | UNNAMED)])
def test_a_script_takes_what_it_may_use_and_a_folder_all_that_is_not_private(game, wanted, capsys):
    write(FILES | UNNAMED | PRIVATE)
    for _ in range(2):  # The second time, the site is in the game's folder.
        assert main(["web", game]) == 0
        assert Page().packed == set(wanted)
    said = capsys.readouterr()
    assert ("Packed Hero.PNG, bång.ogg, data/one.json" in said.out, said.err) == (True, "")
    assert ("Left out diary.txt, other.py" in said.out) == (game == "main.py")


@pytest.mark.parametrize(("path", "start"), [("art/a.png", ""), ("../art/a.png", "src")])
def test_a_folder_may_have_its_code_a_level_down(capsys, path, start):
    write(
        {"src/main.py": "import art_tools\n" + GOOD, "src/art_tools.py": f"open({path!r})", "art/a.png": ""}
    )
    assert main(["web", "."]) == 0
    assert (Page().settings["script"], Page().settings["start"], len(Page().packed)) == (
        "src/main.py",
        start,
        3,
    )
    assert capsys.readouterr().err == ""


def test_a_new_clone_counts_as_empty():
    write({"site/.git/HEAD": "mine"})
    assert (main(["web"]), Path("site/.git/HEAD").read_text()) == (0, "mine")


@pytest.mark.parametrize("name", ["a&amp;b $title ${x} 'é'", "<!--<script><img src=x onerror=alert(1)>"])
def test_a_files_name_stays_text(name):
    if sys.platform == "win32" and "<" in name:
        pytest.skip("Windows has no such names")
    write({"plain.py": GOOD, f"{name}.py": GOOD})
    assert main(["web", "plain.py", "--out", "plain"]) == main(["web", f"{name}.py"]) == 0
    page = Page()
    assert (page.texts["title"], page.texts["heading"], page.settings["script"]) == (name, name, f"{name}.py")
    assert page.tags == Page("plain").tags
    assert "<" not in page.texts["settings"]


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"game.py": LOOP + "asyncio.run(main())"}, "game.py, line 3"),
        ({"game.py": "from pygame import display\nwhile on:\n    display.update()"}, "game.py, line 2"),
        ({"game.py": "while 1: transform.flip(a, 1, 0)\nfor n in range(99): win.flip()"}, "game.py, line 2"),
        (
            {
                "game.py": "import parts\nparts.Game().run()",
                "parts.py": "class Game:\n def run(s):\n  while 1: s.draw()\n def draw(s): display.flip()",
            },
            "parts.py, line 3",
        ),
    ],
)
def test_a_loop_that_would_freeze_the_page_is_refused_with_the_cure(capsys, files, place):
    write(files)
    assert re.search(f"{place}: .*freeze.*async def.*next_frame.*asyncio.run", refusal(capsys, "game.py"))


def test_what_may_go_wrong_only_later_is_a_warning(capsys):
    write({"game.py": GOOD + "import pymunk\ndef game_over():\n    while True: pygame.display.flip()"})
    assert main(["web", "game.py"]) == 0
    assert re.search(r"(?s)game.py, line 9: .*freeze.*has no pymunk", capsys.readouterr().err)


def test_the_recipes_and_the_tutorial_get_no_warning(capsys):
    blocks = blocks_of(ROOT / "docs/tutorial.md")
    write({"artillery.py": "".join(block.text for block in blocks if block.title == "artillery.py")})
    levels = {"pinball": ["tables/pinball.svg"], "platformer": ["platformer.tmx"]}
    for script in [Path("artillery.py"), *EXAMPLE_GAMES]:
        assert main(["web", str(script)]) == 0
        with_its_level = {script.name, *levels.get(script.stem, [])}
        own = {name for name in Page().packed if not name.endswith(".carom")}
        assert (own, capsys.readouterr().err) == (with_its_level, "")


@pytest.mark.parametrize("text", [b"\xef\xbb\xbf'\xc3\xa9'\r\n", b"# coding: cp1252\n'\xe9'\n", b""])
def test_a_script_is_read_as_python_reads_it(text):
    write({"game.py": text + GOOD.encode()})
    assert main(["web", "game.py"]) == 0


@pytest.mark.parametrize(
    ("files", "game", "words"),
    [
        ({}, "pol", "did you mean 'pool'"),
        ({}, "gone.py", "no game, file or folder 'gone.py'"),
        ({}, "", "no game, file or folder"),
        ({"a.txt": ""}, "a.txt", "neither a .py file nor a folder"),
        ({"a/b.txt": ""}, "a", "no .py file"),
        ({"a/b.py": "", "a/c.py": ""}, "a", "no main.py; rename the game, or name one of: b.py, c.py"),
        ({"a.py": "\nif"}, "a.py", "a.py, line 2: invalid syntax"),
        ({"a.py": "x = 1".encode("utf-16")}, "a.py", "a.py"),
        ({"a.py": "x = " + "1+" * 100_000 + "1"}, "a.py", "a.py"),
    ],
    ids=range(9),
)
def test_a_bad_game_is_refused_by_name(capsys, files, game, words):
    write(files)
    assert words in refusal(capsys, game)


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES", "_MOST_LOOKED_AT"])
def test_too_much_is_refused(capsys, monkeypatch, limit):
    monkeypatch.setattr(_project, limit, 2)
    write({"game.py": GOOD, "a.png": "", "b.png": ""})
    assert "a folder of its own" in refusal(capsys, "game.py")


@pytest.mark.parametrize("out", ["mine", "mine/index.html", ".", ""])
def test_out_leaves_what_is_not_caroms_alone(capsys, out):
    write({"mine/index.html": "my own page"})
    assert "--out" in refusal(capsys, "--out", out)


def test_writing_again_replaces_only_what_carom_wrote():
    write({"game.py": GOOD, "outside.txt": "mine"})
    assert main(["web", "game.py", "--out", "a/b"]) == 0
    write({"CNAME": "mine", ".git/HEAD": "mine"}, "a/b")
    with open("a/b/.carom-site", "a") as marker:
        marker.write("../../outside.txt\n")
    assert main(["web", "--out", "a/b"]) == main(["web", "--out", "fresh"]) == 0
    fresh = {name.replace("fresh", "a/b"): text for name, text in contents("fresh").items()}
    assert contents("a/b") == fresh | {"a/b/CNAME": b"mine", "a/b/.git/HEAD": b"mine"}
    assert Path("outside.txt").exists()


def test_serve_prints_an_address_that_answers(runtime):
    code = "import sys; sys.path.insert(0, sys.argv.pop(1)); from carom.cli import main; main()"
    command = [sys.executable, "-c", code, runtime.parent, "web", "--serve"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            script = next(Path("site").glob("main-*.js"))
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                address + script.name
            ) as reply:
                assert (reply.headers["Content-Type"], reply.read()) == (
                    "text/javascript",
                    script.read_bytes(),
                )
        finally:
            server.kill()


LEVEL = '<svg><circle id="peg" r="5"/></svg>'


def load_as_a_browser(name, monkeypatch):
    (packed,) = Path("site").glob("game-*.bin")
    zipfile.ZipFile(io.BytesIO(gzip.decompress(packed.read_bytes()))).extractall("browser")
    monkeypatch.setattr("carom.files.levels.sys", types.SimpleNamespace(platform="emscripten"))
    return carom.load(f"browser/{name}")


@pytest.mark.parametrize(
    "loading",
    [
        "import carom\ncarom.load(name)",
        "import carom as c\nc.load(name)",
        "from carom import load as read",
        "from carom import files\nfiles.load(name)",
    ],
)
def test_a_level_is_packed_as_the_world_that_a_browser_then_loads(loading, monkeypatch):
    write({"game.py": f"name = 'levels/a.svg'\n{loading}\n{GOOD}", "levels/a.svg": LEVEL})
    assert main(["web", "game.py"]) == 0
    (peg,) = load_as_a_browser("levels/a.svg", monkeypatch)
    assert repr(peg) == "Peg((0, 0), radius=5, name='peg')"
    write({"browser/levels/a.svg": LEVEL.replace("5", "6")})
    with pytest.raises(ValueError, match=r"a\.svg: a browser opens only the levels that `carom web`"):
        carom.load("browser/levels/a.svg")


def test_a_packed_map_is_the_same_bits_in_another_build(monkeypatch):
    level = (ROOT / "examples/platformer.tmx").read_bytes()
    write({"game.py": f"import carom\ncarom.load('a.tmx')\n{GOOD}", "a.tmx": level})
    assert main(["web", "game.py"]) == 0
    checksum = carom.load("a.tmx").checksum()
    monkeypatch.setattr("carom.files.saved.kernel_state.fingerprint", lambda: "another build")
    assert load_as_a_browser("a.tmx", monkeypatch).checksum() == checksum


def test_a_drawing_that_is_only_a_picture_is_not_read(capsys):
    write({"game.py": f"import carom, pygame\npygame.image.load('a.svg')\n{GOOD}", "a.svg": "<broken"})
    assert main(["web", "game.py"]) == 0
    assert (Page().packed, capsys.readouterr().err) == ({"game.py", "a.svg"}, "")


def test_a_level_that_cannot_be_read_gets_a_warning(capsys):
    write({"game.py": f"import carom\ncarom.load('a.svg')\n{GOOD}", "a.svg": "<broken"})
    assert main(["web", "game.py"]) == 0
    assert "will not open as a level: a.svg: it is not well-formed XML" in capsys.readouterr().err
