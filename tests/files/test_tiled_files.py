"""The forms in which Tiled saves a map, and the files that cannot be levels."""

import base64
import codecs
import gzip
import json
import os
import random
import shutil
import struct
import subprocess
import tracemalloc
import zlib

import pytest
import zstandard
from PIL import Image, ImageDraw
from support.tiled_maps import (
    SLOPE,
    SQUARE,
    D,
    H,
    corners,
    element,
    layer,
    load,
    objects,
    properties,
    rects,
    thing,
    tile,
    tileset,
    tmx,
)

import carom
from carom.files.levels import tiled_limits

SOLID = tileset(tile(0, SQUARE))
GIDS = [1, 0, 1 | H | D, 0, 0, 1]
BLOCKS = [(0, 0, 32, 32), (64, 0, 32, 64)]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
JSON_TILESET = {
    "tilewidth": 32,
    "tileheight": 32,
    "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 32, "height": 32}]}}],
}


def packed(compression, contents=struct.pack("<6I", *GIDS)):  # noqa: B008
    return base64.b64encode(PACKERS[compression](contents)).decode()


def with_data(text, **attributes):
    return element("layer", element("data", text, **attributes), name="ground", width=3, height=2)


def tmj(*layers, **keys):
    usual = {"type": "map", "tilewidth": 32, "tileheight": 32, "tilesets": [JSON_TILESET | {"firstgid": 1}]}
    return json.dumps(usual | {"layers": layers} | keys)


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder / next(iter(files))


@pytest.mark.parametrize("form", ["xml", "csv", *PACKERS])
@pytest.mark.parametrize("infinite", [0, 1])
def test_each_encoding_opens_alike(tmp_path, form, infinite):
    if form == "xml":
        text, attributes = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS), {}
    elif form == "csv":
        text, attributes = ",".join(map(str, GIDS)), {"encoding": "csv"}
    else:
        text, attributes = packed(form), {"encoding": "base64", "compression": form}
    data = {"data": text if form in PACKERS else GIDS, "width": 3, "height": 2}
    expected = BLOCKS
    if infinite:
        text = "".join(element("chunk", text, x=x, y=-2, width=3, height=2) for x in (-16, 16))
        data = {"startx": -16, "starty": -2, "chunks": [data | {"x": x, "y": -2} for x in (-16, 16)]}
        expected = [(x + shift, y - 64, w, h) for shift in (-512, 512) for x, y, w, h in BLOCKS]
    assert rects(load(tmp_path, SOLID, with_data(text, **attributes), infinite=infinite)) == expected
    path = write(
        tmp_path, {"level.tmj": tmj({"type": "tilelayer"} | data | attributes, infinite=bool(infinite))}
    )
    assert rects(carom.load(path)) == expected


def test_a_floor_is_one_block_across_chunks_and_a_layer_may_be_empty(tmp_path):
    chunks = "".join(element("chunk", "1,1", x=x, y=0, width=2, height=1) for x in (-2, 0))
    world = load(
        tmp_path, SOLID, with_data(chunks, encoding="csv"), with_data("", encoding="csv"), infinite=1
    )
    assert rects(world) == [(-64, 0, 128, 32)]


@pytest.mark.parametrize("source", ["../sets/stone é.tsx", "..\\sets\\stone é.tsx", "../sets/stone.tsj"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tilesets_open_from_other_folders_as_any_system_saves_them(tmp_path, source, encoding):
    files = {
        "maps/level.TMX": tmx(f'<tileset firstgid="1" source="{source}"/>', layer([GIDS[:3], GIDS[3:]])),
        "maps/level.tmj": tmj(
            {"type": "tilelayer", "width": 3, "height": 2, "data": GIDS},
            tilesets=[{"firstgid": 1, "source": source}],
        ),
        "sets/stone é.tsx": tileset('<image source="missing.png"/>', tile(0, SQUARE)),
        "sets/stone.tsj": json.dumps(JSON_TILESET, indent=1),
    }
    for name, text in files.items():
        text = text.replace("\n", "\r\n").replace("UTF-8", encoding.removesuffix("-sig"))
        write(tmp_path, {name: codecs.encode(text, encoding)})
    assert [rects(carom.load(tmp_path / name)) for name in list(files)[:2]] == [BLOCKS, BLOCKS]


def test_an_old_maps_doctype_is_not_followed(tmp_path):
    text = tmx(SOLID, layer([[1]])).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map')
    assert rects(carom.load(write(tmp_path, {"level.tmx": text, "map.dtd": "not a DTD"}))) == [(0, 0, 32, 32)]


def test_an_object_takes_from_its_template_what_it_does_not_say(tmp_path):
    bumper = thing(properties(kick=100, friction=1) + "<ellipse/>", name="bumper", width=20, height=20)
    crate = {"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"}, "object": {"gid": 1}}
    placed = objects(
        thing(template="parts/bumper.tx", x=100, y=100),
        thing(properties(kick=5), template="parts/bumper.tx", name="big", width=40, height=40),
        thing(template="parts/crate.tj", x=0, y=32),
        thing(template="parts/crate.tj", gid=1, x=0, y=32),
    )
    files = {
        "level.tmx": tmx(tileset(tile(0, SLOPE)), placed),
        "parts/bumper.tx": element("template", bumper),
        "parts/crate.tj": json.dumps(crate),
        "parts/set.tsj": json.dumps(JSON_TILESET),
    }
    plain, big, from_template, from_map = carom.load(write(tmp_path, files))
    assert (plain.name, plain.center, plain.radius, plain.kick) == ("bumper", (110, 110), 10, 100)
    assert (big.name, big.radius, big.kick, big.friction) == ("big", 20, 5, 1)
    assert (from_template.rect, corners(from_map)) == ((0, 0, 32, 32), {(0, 32), (32, 32), (32, 0)})


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
def test_a_map_is_solid_just_where_tiled_paints_it(tmp_path, alignment):
    """The tile's picture is its collision shape. Tiled also converts the map to JSON, to open alike."""
    outline = [(4, 4), (44, 4), (44, 24), (20, 30), (20, 76), (4, 60)]
    picture = Image.new("RGBA", (48, 80))
    ImageDraw.Draw(picture).polygon(outline, "red")
    picture.save(tmp_path / "hook.png")
    hook = thing(element("polygon", points=" ".join(f"{x},{y}" for x, y in outline)), id=1, x=0, y=0)
    inside = ['<tileoffset x="9" y="-7"/><image source="hook.png" width="48" height="80"/>', tile(0, hook)]
    rows = [[0] * 30 for _ in range(20)]
    rows[3][1:25:3] = [1 | flips << 29 for flips in range(8)]
    placed = [
        thing(
            id=n + 1, gid=1 | n << 30, x=150 + 200 * n, y=400, width=70, height=50 + 30 * n, rotation=70 * n
        )
        for n in range(4)
    ]
    tiles = tileset(*inside, tilewidth=48, tileheight=80, objectalignment=alignment)
    world = load(tmp_path, tiles, layer(rows), objects(*placed), width=30, height=20)
    for command in ("tmxrasterizer level.tmx drawn.png", "tiled --export-map json level.tmx level.tmj"):
        variables = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
        subprocess.run(command.split(), cwd=tmp_path, env=variables, check=True, timeout=60)
    assert carom.load(tmp_path / "level.tmj").checksum() == world.checksum()
    with Image.open(tmp_path / "drawn.png") as drawn:
        alphas = drawn.convert("RGBA").getchannel("A")
    inner = 0
    for x in range(2, 958, 2):
        for y in range(2, 638, 2):
            around = {alphas.getpixel((x + dx, y + dy)) for dx in (-2, 2) for dy in (-2, 2)}
            if around in ({0}, {255}) and alphas.getpixel((x, y)) in around:
                inner += around == {255}
                assert bool(world.within((x + 0.5, y + 0.5))) == (around == {255}), (x, y)
    assert inner > 3000


# ---- What is refused


def naming(source):
    return tmx(f'<tileset firstgid="1" source="{source}"/>')


def with_option(**options):
    return tmx(objects(thing(properties(**options), id=7, name="door", width=5, height=5), name="things"))


ENTITY = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map name="&b;"/>'
NESTED_GROUPS = {"type": "group"}
for _ in range(70):
    NESTED_GROUPS = {"type": "group", "layers": [NESTED_GROUPS]}
USES_TEMPLATE = tmx(objects(thing(template="a.tx")))
REFUSED = [
    *[
        (tmx(orientation=name), f"orientation is '{name}'")
        for name in ("isometric", "staggered", "hexagonal")
    ],
    ("", "not valid XML"),
    (tmx(SOLID)[:-20], "not valid XML.*line"),
    ('<?xml version="1.0" encoding="nonsense"?><map/>', "not valid XML"),
    (SOLID, "must be a Tiled map, but it is a 'tileset'"),
    ("<map/>", "tilewidth is missing"),
    (ENTITY, "XML entity"),
    ('<!DOCTYPE map [<!ENTITY a SYSTEM "other.txt">]><map>&a;</map>', "XML entity"),
    ("<map>" + "<group>" * 100_000, "nested more than 64"),
    ({"level.tmj": tmj()[:-5]}, "not valid JSON"),
    ({"level.tmj": "[]"}, "must hold a JSON object"),
    ({"level.tmj": "[" * 100_000}, "nested too deeply"),
    ({"level.tmj": tmj(NESTED_GROUPS)}, "nested more than 64"),
    (naming("gone.tsx"), "tileset 'gone.tsx': cannot open"),
    (naming("."), "a folder"),
    (naming("level.tmx"), "must be a Tiled tileset"),
    (naming("https://tiles.invalid/set.tsx"), "fetches nothing"),
    (naming("\\\\tiles.invalid\\share\\set.tsx"), "fetches nothing"),
    ({"level.tmx": naming("set.tsx"), "set.tsx": ENTITY}, "tileset 'set.tsx': .*XML entity"),
    ({"level.tmx": naming("set.tsx"), "set.tsx": '<tileset source="set.tsx"/>'}, "not name another"),
    (USES_TEMPLATE, "template 'a.tx': cannot open"),
    ({"level.tmx": USES_TEMPLATE, "a.tx": element("template", thing(template="a.tx"))}, "a.tx.*loop"),
    (tmx(layer([[5]])), "no tileset holds the tile 5"),
    (tmx(with_data("1,1", encoding="csv")), "layer 'ground': .*3 x 2 tiles, but holds 2"),
    (tmx(with_data("1,1,1,x,1,1", encoding="csv")), "a tile must be a whole number.*'x'"),
    (tmx(with_data("1,1,1,-1,1,1", encoding="csv")), "a tile must be a whole number.*-1"),
    (tmx(with_data("?!", encoding="base64")), "not valid base64"),
    (tmx(with_data("", encoding="hex")), "encoding must be"),
    (tmx(with_data("", encoding="base64", compression="rar")), "compression must be"),
    *[
        (tmx(with_data(packed(""), encoding="base64", compression=name)), f"{name} data is damaged")
        for name in ("zlib", "gzip", "zstd")
    ],
    (tmx('<layer width="100000" height="100000"><data/></layer>'), "more than 20,000,000 cells"),
    (tmx(objects(thing(x="nan"))), "x must be a finite number"),
    (tmx(objects(thing('<polygon points="0,0 1"/>'))), "x,y, got '1'"),
    (tmx(objects(thing("<point/>", type="ball"))), "needs the property radius"),
    (tmx(properties(gravity=980)), "gravity must be two numbers.*'980'"),
    (with_option(friction="0,5"), "layer 'things': object 7 'door': friction must be .*'0,5'"),
    (with_option(elasticity=2), "elasticity must be a number from 0 to 1, got 2"),
    (with_option(sensor="maybe"), "sensor must be"),
    (with_option(color="redd"), "did you mean 'red'"),
    (tmx(tileset(tile(0, SQUARE, properties(kick=-1))), layer([[1]])), "tile 0 of 'set': kick must be"),
]


@pytest.mark.parametrize(("files", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_what_cannot_be_a_level_is_refused_by_name(tmp_path, files, cause):
    path = write(tmp_path, files if isinstance(files, dict) else {"level.tmx": files})
    with pytest.raises(ValueError, match=f"{path.name}: .*{cause}"):
        carom.load(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened_as_a_tileset(tmp_path):
    os.mkfifo(tmp_path / "set.tsx")
    with pytest.raises(ValueError, match="a device or a pipe"):
        carom.load(write(tmp_path, {"level.tmx": naming("set.tsx")}))


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_compression_bomb_is_not_unpacked(tmp_path, compression):
    load(tmp_path)
    bomb = with_data(packed(compression, bytes(30_000_000)), encoding="base64", compression=compression)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="3 x 2 tiles, but holds more"):
            load(tmp_path, bomb)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("what", tiled_limits.MOST)
def test_each_limit_is_kept(tmp_path, monkeypatch, what):
    files = {
        "level.tmx": tmx(SOLID, layer([GIDS]), objects(thing(template="a.tx"), thing())),
        "a.tx": element("template", thing(properties(a=1, b=2))),
    }
    carom.load(write(tmp_path, files))
    monkeypatch.setitem(tiled_limits.MOST, what, 1)
    with pytest.raises(ValueError, match=f"more than 1 {what}"):
        carom.load(tmp_path / "level.tmx")


def slots_of(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots_of(inner)


@pytest.mark.filterwarnings("ignore:.*nothing in the map is solid")
def test_any_value_anywhere_opens_or_is_refused(tmp_path):
    names = ["one_way", "surface_speed", "pivot", "color", "ignores", "smooth", "ball", "gravity", "threads"]
    values = ["0,1", 5, "1,1", "red", "a", False, False, "0,1", 1]
    options = [{"name": name, "value": value} for name, value in zip(names, values, strict=True)]
    size = {"x": 1, "y": 2, "width": 30, "height": 20, "rotation": 10, "name": "a", "type": "b"}
    points = [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 0, "y": 9}]
    forms = [{}, {"ellipse": True}, {"capsule": True}, {"gid": 1}, {"polygon": points}, {"polyline": points}]
    text = tmj(
        {"type": "tilelayer", "width": 3, "height": 2, "data": GIDS, "properties": options[:5]},
        {"type": "objectgroup", "objects": [size | form | {"properties": options} for form in forms]},
        properties=options[-2:],
    )
    odd = [None, True, -1, 0, 1e-300, 1e40, 10**400, float("nan"), "", "x", "\0", [], [[]], {}, {"x": []}]
    rng, refused = random.Random(1), 0
    for _ in range(300):
        record = json.loads(text)
        holder, key = rng.choice(list(slots_of(record)))
        holder[key] = rng.choice(odd)
        try:
            carom.load(write(tmp_path, {"level.tmj": json.dumps(record)}))
        except ValueError:
            refused += 1
    assert 50 < refused < 275
