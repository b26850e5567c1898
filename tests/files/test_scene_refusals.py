"""Scene files with mistakes in them."""

import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scene_samples import BALL, SCENE

import carom

fuzzing = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def scatter(count, extra=""):
    return f"[ball]\nradius = 1\nscatter = {{count = {count}, area = [0, 0, 100, 100]}}\n{extra}"


MISTAKES = [
    (BALL + BALL + "raduis = 2", "[[ball]] number 2, from line 4", "'raduis'; did you mean 'radius'"),
    (BALL + "colour = 'red'", "[[ball]]", "did you mean 'color'"),
    (BALL + "flavour = 1", "[[ball]]", "choose from position, radius"),
    (BALL + "restitution = 1", "'restitution'; did you mean 'elasticity'"),
    ("[peg]\nposition = [0, 0]", "'position'; did you mean 'center'"),
    ("[box]", "'box'; did you mean 'block'"),
    ("[world]\nformat = 1", "'format' belongs at the top"),
    (BALL + "color = [1, 0.5, 0]", "color", "not from 0 to 1"),
    (BALL + "angle = pi / 2", "line 4", "number of radians"),
    (BALL + "angle = \u22121", "line 4", "plain hyphen"),
    (BALL + "// heavy", "line 4", "comment with #"),
    (BALL + "angular velocity = 1", "line 4", "words of a key with _"),
    (BALL + "Radius = 2", "[[ball]]", "'radius' is there twice"),
    (BALL + "radius = 2", "line 4, in [ball]", "there twice"),
    (BALL + "mass = 'heavy'", "[[ball]]", "mass must be a positive number, got 'heavy'"),
    (BALL + "velocity = 1979-05-27", "[[ball]]", "velocity must be a pair"),
    (BALL + "color = 'tomatoe'", "color", "did you mean 'tomato'"),
    (BALL + "color = 'ff8800'", "color", "did you mean '#ff8800'"),
    (BALL + "color = [300, 0, 0]", "color", "0 to 255"),
    (BALL + "color = ['red', 'blue']", "color", "one colour"),
    (BALL + "color = #ff8800", "line 4", "in quotes"),
    (BALL + "velocity = (1, 2)", "line 4", "square brackets"),
    (BALL + "mass = 0,5", "line 4", "with a point"),
    (BALL + "ignores = {a = 1}", "[[ball]]", "ignores must"),
    (BALL + "grid = {colums = 2, spacing = 3}", "grid", "did you mean 'columns'"),
    (BALL + "grid = {rows = 2, spacing = [3, 0]}", "grid", "on top of each other"),
    (BALL + "grid = {rows = 1e9, columns = 1e9, spacing = 3}", "columns x rows", "limit is 1,000,000"),
    (BALL + "scatter = {count = 2, area = [0, 0, 9, 9]}", "[[ball]]", "leave out position"),
    (scatter(10**12), "count", "limit is 1,000,000"),
    (scatter(900_000), "scatter", "no room"),
    (scatter(2200), "scatter", "no room"),
    (scatter(1, "[block]\nrect = [0, 0, 100, 100]"), "scatter", "no room"),
    (scatter(1).replace("radius = 1", "radius = [3, 2]"), "radius", "[least, most]"),
    (scatter(1).replace("radius = 1", "radius = 51"), "area", "too narrow"),
    ("[peg]\ncenter = [0, 0]", "[[peg]]", "'radius' is missing"),
    (
        "[peg]\ncenter = [0, 0]\nradius = 1\ngrid = {rows = 100001, spacing = 3}",
        "[[peg]]",
        "limit is 100,000",
    ),
    ("[chain]\npoints = [" + "[1, 2], " * 99 + "]\ngrid = {rows = 20000, spacing = 3}", "1,980,000 points"),
    ("```toml", "line 1", "Markdown"),
    (
        BALL + "grid = {rows = 200, columns = 200, spacing = 0.5}\n" + scatter(1).replace("s = 1", "s = 45"),
        "[[ball]] number 2",
        "no room",
    ),
    ("[[balls]]", "'balls'", "did you mean 'ball'"),
    ("[[scatter]]", "under [[ball]]"),
    ("ball = 3", "[[ball]]", "must be a table"),
    ("gravity = [0, 1]", "'gravity' belongs under [world]"),
    ("[world]\ngravty = [0, 1]", "[world]", "did you mean 'gravity'"),
    ("[world]\nsleep = False", "line 2, in [world]", "small letters"),
    ("[world.cloth]\nslide = 1", "[world.cloth]", "did you mean 'sliding'"),
    ("format = 2", "newer carom"),
    ("format = 'one'", "format must be the number 1"),
    ("[terrain]", "[[terrain]]", "'image' and 'mask'"),
    ("[terrain]\nmask = '#?'", "mask has '?' in row 1"),
    ("[terrain]\nimage = 'nowhere.png'", "[[terrain]]", "there is no", "nowhere.png"),
    ("[terrain]\nimage = 'scene.toml'", "image", "none of the formats"),
    ("[terrain]\nimage = '.'", "image", "a folder"),
    ("[terrain]\nmask = '''" + "#" * 20_000 + "\n" * 20_000 + "#'''", "mask", "too large"),
    ("# nothing", "empty"),
    (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
    (f'{BALL}name = "ボール、青い。"'.encode("shift-jis"), "not text in UTF-8, UTF-16 or Windows-1252"),
    (BALL.encode("utf-16")[:-1], "not text"),
    (b"", "empty"),
    (b"\xef\xbb\xbf", "empty"),
    ("a = " + "[" * 100_000, "nested too deeply"),
    ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
    ("#" * 2**24 + "\n", "limit for a scene is 16 MB"),
]


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake[-1])
def test_a_mistake_names_its_place_and_its_cause(load, mistake):
    text, *words = mistake
    with pytest.raises(ValueError, match=".*".join(map(re.escape, ["scene.toml: ", *words]))):
        load(text)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b"P4 9000 9000 ", "too large"),
        (b"P4 90000 90000 ", "too large"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n", "none of the formats"),
    ],
)
def test_huge_pictures_and_programs_are_refused_unread(load, folder, header, cause):
    (folder / "level.png").write_bytes(header)
    with pytest.raises(ValueError, match=cause):
        load("[terrain]\nimage = 'level.png'")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and devices")
def test_pipes_and_devices_are_refused_without_waiting(load, folder):
    os.mkfifo(folder / "pipe")
    for path in (folder / "pipe", "/dev/zero"):
        with pytest.raises(ValueError, match="device or a pipe"):
            carom.load(path)
        with pytest.raises(ValueError, match="device or a pipe"):
            load(f"[terrain]\nimage = '{path}'")


def test_bad_arguments(folder):
    with pytest.raises(FileNotFoundError, match=r"absent\.toml"):
        carom.load(folder / "absent.toml")
    with pytest.raises(TypeError, match="file or path must be"):
        carom.load(3)
    with pytest.raises(TypeError, match="seed must be"):
        carom.load(folder, seed="a")


FUZZED = (
    SCENE
    + "grid.rows = 2\ngrid.spacing = 20\ngrid.jitter = 1\ngrid.stagger = true\nignores = 'café'\n"
    + "[[ball]]\nradius = 2\nscatter.count = 3\nscatter.area = [0, 0, 50, 50]\nscatter.speed = 1\n"
    + "scatter.seed = 1\n[terrain]\nmask = '#.'\nscale = 1\n[peg]\ncenter = [9, 9]\nradius = 1\nangle = 1\n"
    + "grid.spacing = 1\n[cloth]\nsliding = 1"
)
ODD_VALUES = [
    *("0", "-1", "0.5", "1e50", "1e-50", "1e400", "nan", "true", "''", "'x'", "12:00:00", "9" * 400),
    *(
        "[]",
        "[[]]",
        "[1]",
        "[1, 2]",
        "[1e50, 1e50]",
        "['a', 1]",
        "[[1], [1, 2]]",
        "[0, 0, 1e50, 1e50]",
        "{a = 1}",
    ),
]


def check_loaded_or_refused(load, text):
    try:
        assert isinstance(load(text), carom.World)
    except ValueError as error:
        assert "scene.toml: " in str(error)


@fuzzing
@given(line=st.sampled_from(re.findall(r"(?m)^\S+ = .*", FUZZED)), value=st.sampled_from(ODD_VALUES))
def test_any_value_is_loaded_or_refused(load, line, value):
    check_loaded_or_refused(load, FUZZED.replace(line, f"{line.split()[0]} = {value}"))


@fuzzing
@given(
    place=st.integers(0, len(SCENE)), cut=st.integers(0, 9), junk=st.text("[]{}\"'\\.=#,\n\0 a1é", max_size=4)
)
def test_any_slip_of_the_keys_is_loaded_or_refused(load, place, cut, junk):
    check_loaded_or_refused(load, SCENE[:place] + junk + SCENE[place + cut :])
