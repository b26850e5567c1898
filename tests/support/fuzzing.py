"""Damages scenes, levels and saved worlds at random. Each must open, or be refused by name."""

import functools
import json
import random
import re
import struct
import warnings
from pathlib import Path

import carom
from support import FIXTURES, ROOT, level_worlds
from support.saved_samples import members_of, write_members
from support.scripts import blocks_of

NUMBERS = [0, -1, 1, 0.5, 3, 1000, 2**31, 2**63, -(2**64), 1e-320, 1e-30, 1e15, 1e49, 1e308]
WORDS = [
    *map(str, NUMBERS),
    "nan",
    "inf",
    "9" * 5000,
    "",
    "true",
    "null",
    "[]",
    "{}",
    '""',
    "[[1]]",
    "\0",
    "é",
]
TOKEN = re.compile(r"\d[\d.]*|[^\W\d][\w-]*|\"[^\"\n]*\"|\[[^][]*\]|\S")
# What the other drawings lack.
ODD_DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="10cm" height="80mm" viewBox="0 0 400 300"
 preserveAspectRatio="xMinYMid slice">
<style>.thin, g > #line { stroke: #f80; stroke-width: 3px; stroke-dasharray: 9 4; fill: none }</style>
<defs><clipPath id="clip"><circle cx="60" cy="60" r="50"/></clipPath>
<linearGradient id="paint"><stop offset="0" stop-color="rgb(1, 2, 3)"/></linearGradient>
<symbol id="icon" viewBox="0 0 10 10"><rect width="50%" height="1em" ry="2"/></symbol></defs>
<g clip-path="url(#clip)" transform="matrix(1 0.2 0 1 5 5) skewX(10)" style="opacity: 0.5">
<path id="line" d="M0 0Q50 90 100 0T150 40a20 10 30 1 1 9 9z"
 stroke-linejoin="miter" stroke-linecap="square"/>
<rect x="20" y="20" width="90" height="70" fill="url(#paint)"/></g>
<use href="#icon" x="200" width="40" height="40"/>
<polyline class="thin" points="10,200 90,250 180,200"/><line x1="0" y1="290" x2="400" y2="280" stroke="red"/>
</svg>"""
JSON_MAP = {
    "orientation": "orthogonal",
    **{"width": 2, "height": 2, "tilewidth": 32, "tileheight": 32, "infinite": True},
    "properties": [{"name": "gravity", "type": "string", "value": "0, 980"}],
    "tilesets": [
        {
            **{"firstgid": 1, "tilewidth": 32, "tileheight": 32},
            "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 32, "height": 9}]}}],
        }
    ],
    "layers": [
        {"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2**31 + 1]}]},
        {
            **{"type": "tilelayer", "width": 1, "height": 1},
            **{"encoding": "base64", "compression": "zlib", "data": "eJxjZGBgAAAACAAC"},
        },
        {
            **{"type": "objectgroup", "offsetx": 4},
            "objects": [
                {"id": 1, "x": 5, "y": 5, "width": 8, "height": 8, "ellipse": True, "type": "ball"},
                {"id": 2, "x": 9, "y": 9, "rotation": 30, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 4}]},
                {"id": 3, "x": 0, "y": 90, "width": 16, "height": 16, "gid": 1},
            ],
        },
    ],
}


@functools.cache
def _scenes():
    blocks = [block for page in sorted(ROOT.glob("docs/*.md")) for block in blocks_of(page)]
    paths = [FIXTURES / "format1.toml", *sorted(Path(carom.__file__).parent.glob("scenes/*.toml"))]
    return [block.text for block in blocks if block.language == "toml"] + list(map(_text_of, paths))


def _text_of(path):
    return path.read_text(encoding="utf-8")


TEXTS = {
    "toml": lambda rng: rng.choice(_scenes()),
    "svg": lambda rng: rng.choice([ODD_DRAWING, level_worlds.random_drawing(rng)]),
    "tmx": lambda rng: rng.choice([_text_of(ROOT / "examples/platformer.tmx"), level_worlds.random_map(rng)]),
    "tmj": lambda _: json.dumps(JSON_MAP, indent=1),
}
FORMATS = [*TEXTS, "carom"]


def damaged(text, rng):
    """Whole words change, and mostly values, so that most results get past the parser."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        tokens = list(TOKEN.finditer(text)) or [re.match("", "")]
        numbers = list(re.finditer(r"\d[\d.]*", text)) or tokens
        token = rng.choice(rng.choice([tokens, numbers]))
        line = rng.choice(text.splitlines(keepends=True) or [""])
        if rng.random() < 0.15:
            text = text.replace(line, line * rng.choice([0, 2]), 1)
        else:
            new = rng.choice([rng.choice(WORDS), rng.choice(WORDS), rng.choice(tokens)[0], f"-{token[0]}"])
            text = text[: token.start()] + new + text[token.end() :]
    return text


def _damage_saved_world(path, rng):
    members = members_of(rng.choice(sorted(FIXTURES.glob("*.carom"))))
    names = [name for name in members if members[name] and not name.startswith(("solver", "manifest"))]
    name = rng.choice(rng.choice([names, [name for name in names if name.endswith(".json")]]))
    data = bytearray(members[name])
    if name.endswith(".json"):
        data = damaged(data.decode(), rng).encode()
    elif name.endswith("64") and rng.random() < 0.9:
        number = (
            struct.pack("<d", rng.choice(NUMBERS))
            if "f64" in name
            else struct.pack("<q", rng.randint(-2, 20))
        )
        place = rng.randrange(0, len(data), 8)
        data[place : place + 8] = number
    else:
        place = rng.randrange(len(data))
        data[place : place + rng.choice([1, 8])] = rng.randbytes(rng.choice([0, 1, 8]))
    write_members(path, members | {name: bytes(data)})


def fuzz(suffix, seed, folder):
    """Returns whether the file opened."""
    rng, path = random.Random(seed), Path(folder, f"fuzzed.{suffix}")
    if suffix in TEXTS:
        path.write_text(damaged(TEXTS[suffix](rng), rng), encoding="utf-8")
    else:
        _damage_saved_world(path, rng)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        try:
            world = carom.load(path)
        except ValueError as error:
            assert path.name in str(error), f"the refusal names no file: {error}"
            return False
    world.checksum()
    return True
