"""What cannot be a level gets a `ValueError` that names the file and the cause."""

import random
import subprocess
import sys

import pytest
from support.drawings import drawing, level_of

SCATTER = random.Random(1)
SCRIBBLE = " ".join(str(SCATTER.randrange(10_000)) for _ in range(6000))
TENFOLD = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(12))
CHAINED = "".join(f'<use id="a{n + 1}" href="#a{n}"/>' for n in range(200))
GRID = "".join(
    f'<rect x="{n}" width=".5" height="400"/><rect y="{n}" width="400" height=".5"/>' for n in range(400)
)
ROOT = '<svg xmlns="http://www.w3.org/2000/svg">&a;</svg>'
REFUSED = {
    "empty": ("", "not well-formed XML"),
    "cut short": (drawing("<g>")[:-3], "not well-formed XML.*line 1"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "not well-formed XML"),
    "an unknown encoding": ('<?xml version="1.0" encoding="nope"?><svg/>', "unknown encoding"),
    "a page": ("<html/>", "not an SVG drawing"),
    "an entity": (f'<!DOCTYPE svg [<!ENTITY a "aaaa">]>{ROOT}', "entity 'a'"),
    "an outside entity": (f'<!DOCTYPE svg [<!ENTITY a SYSTEM "other.svg">]>{ROOT}', "entity 'a'"),
    "an outside use": (drawing('<use href="other.svg#a"/>'), "other.svg#a.*fetches nothing"),
    "an outside paint": (drawing('<circle r="1" fill="url(other.svg#a)"/>'), "fetches nothing"),
    "an outside clip": (drawing('<circle r="1" clip-path="url(other.svg#a)"/>'), "fetches nothing"),
    "an import": (drawing('<style>@import "other.css";</style>'), "other.css.*fetches nothing"),
    "a style sheet": ('<?xml-stylesheet href="other.css"?>' + drawing(""), "fetches nothing"),
    "a use of itself": (drawing('<g id="a"><use href="#a"/></g>'), "<g id='a'>, which it is part of"),
    "a clip of itself": (
        drawing('<clipPath id="a" clip-path="url(#a)"/><circle r="1" clip-path="url(#a)"/>'),
        "which it is part of",
    ),
    "a bad path": (drawing('<path id="ramp" d="M0 0 L5"/>'), "<path id='ramp'>: d is not a valid"),
    "a bad length": (drawing('<circle r="1,5"/>'), "r must be a number"),
    "a bad transform": (drawing('<g transform="rotate(1 2)"/>'), "transform is not valid"),
    "a bad view box": (drawing("", 'viewBox="0 0 0 5"'), "viewBox must be"),
    "an infinite length": (drawing('<circle r="1e999"/>'), "r must be a finite"),
    "a huge scale": (drawing('<g transform="scale(1e40) scale(1e40)"/>'), "scale or move it past"),
    "a large file": (drawing(" " * 20_000_000), "limit of 20 MB"),
    "many elements": (drawing("<g/>" * 50_000), "50,000 elements"),
    "deep nesting": (drawing("<g>" * 100 + "</g>" * 100), "100 deep"),
    "deep uses": (drawing(f'<defs><g id="a0"/>{CHAINED}</defs><use href="#a200"/>'), "100 deep"),
    "deep brackets": (drawing(f'<g style="fill:{"(" * 20_000}"/>'), "nested too deeply"),
    "a trillion uses": (
        drawing(f'<defs><g id="a0"/>{TENFOLD}</defs><use href="#a12"/>'),
        "counting each use",
    ),
    "many dashes": (drawing('<line x2="9" stroke="red" stroke-dasharray="1e-9"/>'), "dashes"),
    "many curves": (drawing(f'<path d="M0 0{"t1 2" * 20_001}"/>'), "20,000 Bézier curves"),
    "many crossings": (drawing(f'<polygon points="{SCRIBBLE}"/>'), "crossings"),
    "many crossings in a clip": (
        drawing(f'<clipPath id="c">{GRID}</clipPath><circle r="9" clip-path="url(#c)"/>'),
        "crossings",
    ),
    "slow selectors": (drawing("<style>a g g g g {fill: red}</style>" + "<g>" * 90 + "</g>" * 90), "CSS"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused(tmp_path, name):
    text, cause = REFUSED[name]
    with pytest.raises(ValueError, match=f"level.svg: .*{cause}"):
        level_of(tmp_path, text)


def test_a_doctype_is_allowed_and_is_not_read(tmp_path):
    (tmp_path / "svg.dtd").write_text('<!ATTLIST circle r CDATA "5">')
    doctype = f'<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "{(tmp_path / "svg.dtd").as_uri()}">'
    assert len(level_of(tmp_path, doctype + drawing('<circle/><circle r="1"/>')).obstacles) == 1


@pytest.mark.parametrize("name", ["level.svg", "level.tmx"])
def test_without_the_extra_the_command_says_how_to_install_it(tmp_path, name):
    (tmp_path / name).write_text("<svg/>")
    code = "import sys; sys.modules['defusedxml'] = None; from carom.cli import main; sys.exit(main())"
    result = subprocess.run(
        [sys.executable, "-c", code, "run", tmp_path / name], capture_output=True, text=True
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.endswith('run pip install "carom[levels]"')
