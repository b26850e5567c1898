"""A drawing is solid just where it is painted. The pictures come from resvg."""

# Its drawings are clearest with one element to a line.
# ruff: noqa: E501

import math
import pickle

import pytest
from PIL import Image
from support import OUTSIDE
from support.drawings import drawing, is_solid, kinks, level_of, mismatches, rendered

import carom
from carom import Ball

ZIGZAG = 'd="M30 160 L60 40 L90 150 L170 140 L100 120" fill="none" stroke="red" stroke-width="14"'
WAVE = 'd="M20 100 C40 0 90 20 100 100 S170 190 180 60" fill="none" stroke="red" stroke-width="12"'
RINGS = "M20 20h160v160H20z M50 100a50 50 0 0 {0} 100 0a50 50 0 0 {0} -100 0 M90 90h20v20H90z"
BOX = '<rect x="20" y="20" width="60" height="40" {}/>'
SQUARE = '<rect x="30" y="30" width="140" height="140" {}/>'
PAINTED = {
    **{
        f"{rule} {sweep}": f'<path d="{RINGS.format(sweep)}" fill-rule="{rule}"/>'
        for rule in ("nonzero", "evenodd")
        for sweep in "01"
    },
    "a figure of eight": '<path d="M20 100C20 0 180 200 180 100S20 200 20 100"/>',
    "an open fill": '<polyline points="20,20 180,40 30,150 150,180 7"/>',
    **{f"{cap} caps": f'<path {WAVE} stroke-linecap="{cap}"/>' for cap in ("butt", "round", "square")},
    **{f"{join} joins": f'<path {ZIGZAG} stroke-linejoin="{join}"/>' for join in ("miter", "round", "bevel")},
    "a cusp": '<path d="M20 150C180 20 20 20 180 150" fill="none" stroke="red" stroke-width="30"/>',
    "a mitre limit": f'<path {ZIGZAG} stroke-miterlimit="10"/>',
    "dashes": f'<path {ZIGZAG} stroke-dasharray="30, 10 5" stroke-dashoffset="-12"/>',
    "round dashes": f'<path {WAVE} stroke-dasharray="20 25" stroke-linecap="round"/>',
    "dots": f'<path {WAVE} stroke-dasharray="0 25" stroke-linecap="round"/>',
    "a dash round the start": SQUARE.format('fill="none" stroke="red" stroke-width="20" stroke-dasharray="70 20"'),
    "a dashed ring": '<circle cx="100" cy="100" r="60" fill="none" stroke="red" stroke-width="9" stroke-dasharray="50"/>',
    "a dot": '<path d="M50 50z M120 120h0" stroke="red" stroke-width="40" stroke-linecap="square"/>',
    "a squashed stroke": f'<path {WAVE} stroke-linecap="round" transform="scale(1 .4)"/>',
    "a skewed stroke": f'<path {ZIGZAG} transform="skewX(30) translate(-50)"/>',
    "a mirrored stroke": f'<path {WAVE} transform="matrix(-.8 0 0 .8 190 0) rotate(20,100,100)"/>',
    "fill and stroke": '<path d="M40 150Q100 -60 160 150" stroke="red" stroke-width="20"/>',
    "rounded rects": BOX.format('rx="50" ry="10"') + '<rect x="10%" y="1in" width="3cm" height="40pt" ry="12"/>',
    "an origin": BOX.format('transform="rotate(70)" transform-origin="center"'),
    "use": '<defs><g id="a"><circle r="15"/></g></defs><g stroke="red" stroke-width="9" fill="none">'
    '<use href="#a" x="30" y="40" transform="scale(2)"/><use xlink:href="#a" x="150" y="30"/></g>',
    "a symbol": '<symbol id="a" viewBox="-1 -1 2 2"><circle r="1.2"/></symbol>'
    '<use href="#a" x="20" y="30" width="100" height="100"/>',
    **{
        f"a nested svg, {fit}": f'<svg x="20" y="50" width="150" height="80" viewBox="5 5 10 10" {fit}>'
        '<circle cx="10" cy="10" r="60%"/></svg>'
        for fit in (
            'overflow="visible"',
            *(f'preserveAspectRatio="{rule}"' for rule in ("none", "xMaxYMin", "xMinYMax slice")),
        )
    },
    "a clip": f'<clipPath id="c" transform="translate(9)"><circle cx="60" cy="60" r="50"/><path d="{RINGS.format(1)}" '
    f'clip-rule="evenodd" transform="translate(90 90) scale(.5)"/></clipPath><g clip-path="url(#c)"><path {WAVE}/>'
    + SQUARE.format("")
    + "</g>",
    "a clip by the box": '<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/>'
    "</clipPath>" + BOX.format('clip-path="url(#c)" transform="rotate(10) scale(2)"'),
    "a clipped clip": f'<clipPath id="a">{BOX.format("")}</clipPath><clipPath id="b" clip-path="url(#a)">'
    '<circle cx="80" cy="60" r="35"/></clipPath>' + SQUARE.format("style=\"clip-path:url('#b')\""),
    "a clip through a centre": '<clipPath id="c"><rect y="100" width="200" height="99"/></clipPath><circle cx="100" '
    'cy="100" r="30" stroke="red" stroke-width="60" clip-path="url(#c)" transform="rotate(20 100 100)"/>',
    "an empty clip": '<clipPath id="c"/>' + SQUARE.format('clip-path="url(#c)"') + BOX.format(""),
    "a mask": '<mask id="m"><rect width="200" height="120" fill="white"/><circle cx="100" cy="99" r="40"/></mask>'
    + SQUARE.format('mask="url(#m)"'),
    "hidden things": BOX.format("")
    + "".join(
        SQUARE.format(each)
        for each in ('display="none"', 'visibility="hidden"', 'opacity="0"', 'fill-opacity="0"', 'fill="#f000"')
    )
    + "".join(f"<{tag}>{SQUARE.format('')}</{tag}>" for tag in ("defs", "marker", "clipPath", "symbol", "pattern"))
    + f'<g style="opacity:0">{SQUARE.format("")}</g><g display="none">{SQUARE.format("""display="inline" """)}</g>'
    + '<g visibility="hidden"><circle cx="150" cy="150" r="20" visibility="visible"/></g>',
    "css": "<style>/* } */ rect {fill: none} g > .a, #b {stroke: red; stroke-width: 12px} .c {fill: red !important}"
    '</style><g><rect class="x a" x="20" y="20" width="60" height="40" fill="red"/></g>'
    '<rect id="b" x="20" y="120" width="60" height="40" style="stroke-width:4"/>'
    '<rect class="c" x="120" y="20" width="60" height="40" style="fill:none"/>',
    "a switch": f'<switch><g systemLanguage="xx">{SQUARE.format("")}</g>{BOX.format("")}{SQUARE.format("")}</switch>',
}  # fmt: skip

# As Inkscape saves an A5 page, in millimetres.
INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with Inkscape (http://www.inkscape.org/) -->
<svg width="148mm" height="210mm" viewBox="0 0 148 210" version="1.1" id="svg5"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns:xlink="http://www.w3.org/1999/xlink" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="namedview7" pagecolor="#ffffff" inkscape:document-units="mm"/>
  <defs id="defs2">
    <linearGradient id="a"><stop style="stop-color:#ff8000;stop-opacity:1" offset="0"/></linearGradient>
    <linearGradient xlink:href="#a" id="b"/>
  </defs>
  <g inkscape:label="Sketch" inkscape:groupmode="layer" id="layer2" style="display:none">
    <rect width="148" height="210" id="rect9"/>
  </g>
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" id="layer1" transform="translate(-10,5)">
    <circle style="fill:url(#b);fill-opacity:1;stroke-width:0.264583" id="bümper" cx="35.4" cy="45.8" r="12.7"/>
    <path style="fill:none;stroke:#000000;stroke-width:2;stroke-linecap:butt;stroke-dasharray:none"
       d="m 20,100 c 30.5,60.2 80.1,70 120,10" id="ramp" sodipodi:nodetypes="cc"/>
  </g>
</svg>
"""
# As Figma exports a frame, with a stroke on the inside of a shape and one on the outside.
FIGMA = """<svg width="200" height="200" viewBox="0 0 200 200" fill="none" xmlns="http://www.w3.org/2000/svg">
<g id="Frame 1" clip-path="url(#clip0_1_2)">
<circle id="Peg" cx="40" cy="40" r="20" fill="#D9D9D9"/>
<circle id="Hill" cx="100" cy="230" r="70" fill="#D9D9D9"/>
<g id="Inside"><mask id="path-3-inside-1_1_2" fill="white"><path d="M100 20H180C180 60 140 80 100 80V20Z"/></mask>
<path d="M100 20H180C180 60 140 80 100 80V20Z" stroke="black" stroke-width="16" mask="url(#path-3-inside-1_1_2)"/></g>
<mask id="path-4-outside-2_1_2" maskUnits="userSpaceOnUse" x="10" y="80" width="80" height="70" fill="black">
<rect fill="white" x="10" y="80" width="80" height="70"/><path d="M20 90H70V140H20V90Z"/></mask>
<path id="Outside" d="M20 90H70V140H20V90Z" stroke="black" stroke-width="12" mask="url(#path-4-outside-2_1_2)"/>
</g>
<defs><clipPath id="clip0_1_2"><rect width="200" height="200" fill="white"/></clipPath></defs>
</svg>
"""


@pytest.fixture
def load(tmp_path):
    return lambda body, *root: level_of(tmp_path, drawing(body, *root))


@pytest.mark.parametrize("path", sorted(OUTSIDE.glob("svg/*.svg")), ids=lambda path: path.stem)
def test_an_outside_drawing_is_solid_where_its_picture_is_painted(path):
    with Image.open(path.with_suffix(".png")) as picture:
        assert mismatches(carom.load(path), picture, picture.width / 200) == []


@pytest.mark.parametrize("name", PAINTED)
def test_it_is_solid_where_it_is_painted(load, name):
    assert mismatches(load(PAINTED[name]), rendered(drawing(PAINTED[name])), 2) == []


def test_an_inkscape_page_is_in_pixels(tmp_path):
    world = level_of(tmp_path, INKSCAPE)
    bumper, ramp = world.obstacles
    assert (bumper.name, bumper.color, ramp.name, ramp.color) == ("bümper", "#ff8000", "ramp", "#000000")
    assert (*bumper.center, bumper.radius) == pytest.approx((96, 192, 48))
    assert mismatches(world, rendered(INKSCAPE), 2, step=7) == []


def test_a_figma_frame_clips_only_what_crosses_it(tmp_path):
    world = level_of(tmp_path, FIGMA)
    assert [thing.name for thing in world] == ["Peg", "Hill", "Inside", "Outside"]
    assert type(world.obstacles[0]) is carom.Peg
    assert not is_solid(world, (100, 205))
    assert mismatches(world, rendered(FIGMA), 2) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1", "windows-1252"])
def test_encodings_and_line_endings_open_alike(tmp_path, encoding):
    text = INKSCAPE.replace("UTF-8", encoding.removesuffix("-sig")).replace("\n", "\r\n")
    plain, other = level_of(tmp_path, INKSCAPE), level_of(tmp_path, text.encode(encoding))
    assert (repr(other.obstacles), other.checksum()) == (repr(plain.obstacles), plain.checksum())


@pytest.mark.parametrize(
    ("root", "rect"),
    [
        ("", (20, 20, 60, 40)),
        ('width="100%" height="100%" viewBox="10,-10,200,100"', (10, 30, 60, 40)),
        ('width="400" viewBox="0 0 200 100"', (40, 40, 120, 80)),
        ('width="1in" height="2in" viewBox="0 0 96 96"', (20, 68, 60, 40)),
        ('viewBox="0 0 30 30"', (20, 20, 60, 40)),
    ],
)
def test_the_page_scales_a_level_and_does_not_clip_it(load, root, rect):
    assert load(BOX.format(""), root).obstacles[0].rect == pytest.approx(rect)


@pytest.mark.parametrize(
    ("shape", "shown"),
    [
        ('circle cx="5" cy="7" r="3" stroke-width="2" fill="red"', "Peg((5, 7), radius=4)"),
        ('path d="M0 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0" fill="red" stroke="none"', "Peg((5, 0), radius=5)"),
        ('circle r="3"', "Arc((0, 0), radius=3)"),
        ('rect width="4" height="2" fill="red" transform="rotate(90)"', "Block((-2.5, -0.5, 3, 5))"),
        ('line x2="9"', "Block((0, -0.5, 9, 1))"),
        ('line x2="9" y2="9"', "Polygon(4 points)"),
        ('line x2="9" stroke-linecap="round"', "Wall((0, 0), (9, 0))"),
        ('polygon points="0 0 9 0 9 9" stroke-linejoin="round"', "Chain(3 points)"),
        ('ellipse rx="9" ry="5"', "Curve(4 points)"),
        ('rect width="4" height="2"', "Region(8 edges)"),
    ],
)
def test_each_shape_is_of_the_plainest_class(load, shape, shown):
    assert [repr(each) for each in load(f'<g fill="none" stroke="red"><{shape}/></g>')] == [shown]


def test_names_come_from_ids(load):
    world = load(
        '<g id="pegs"><circle r="1"/><circle id="a" r="2"/></g><use id="b" href="#a"/><use href="#a"/><circle r="3"/>',
        'id="root"',
    )
    assert [thing.name for thing in world] == ["pegs", "a", "b", "a", None]


@pytest.mark.parametrize(
    ("paint", "color"),
    [
        ('fill="green"', "#008000"),
        ('fill="RGB(100%, 0%, 20%)" stroke="blue"', "#ff0033"),
        ('fill="none" stroke="hsl(240, 100%, 50%)"', "#0000ff"),
        ('fill="currentColor" color="#123"', "#112233"),
        ('fill="red" opacity=".5" fill-opacity="40%"', "#ff000033"),
        ('style="fill:#cd853f icc-color(press, 0.1, 0.2)"', "#cd853f"),
    ],
)
def test_paint_is_the_colour(load, paint, color):
    assert load(BOX.format(paint)).obstacles[0].color == color


def test_a_stroke_that_does_not_scale_and_a_stated_path_length(load):
    line = '<line x2="10" stroke="red" stroke-width="2" {}/>'
    (block,) = load(line.format('transform="scale(3 7)" vector-effect="non-scaling-stroke"'))
    assert block.rect == (0, -1, 30, 2)
    (block,) = load(line.format('pathLength="100" stroke-dasharray="30 70"'))
    assert block.rect == pytest.approx((0, -1, 3, 2))


OVAL = "M-300 0C-300-110-166-200 0-200S300-110 300 0 166 200 0 200-300 110-300 0z"
LANES = {
    "a hole": f'<path d="M-400-300h800v600h-800z {OVAL}" fill-rule="evenodd"/>',
    "a hole with a stroke": f'<path d="M-400-300h800v600h-800z {OVAL}" fill-rule="evenodd" stroke="red"/>',
    "a stroke that crosses itself": f'<path d="{OVAL} M305 0h90 M350-50v99" fill="none" stroke="red" stroke-width="20"/>',
    "a skewed stroke": f'<path d="{OVAL}" fill="none" stroke="red" stroke-width="20" transform="skewX(20)"/>',
    "a clipped stroke": '<clipPath id="c"><rect x="-400" y="-205" width="800" height="410"/></clipPath>'
    f'<path d="{OVAL}" fill="none" stroke="red" stroke-width="20" clip-path="url(#c)"/>',
    "a rounded rect": '<rect x="-300" y="-200" width="600" height="400" rx="150" fill="none" stroke="red"/>',
}  # fmt: skip


@pytest.mark.parametrize("name", LANES)
def test_a_ball_keeps_its_speed_round_a_lane(load, name):
    world = load(LANES[name])
    hit = world.cast((0, 0), (0, 1), radius=10)
    along = hit.normal.rotated(math.pi / 2)
    ball = world.add(Ball((0, hit.distance), radius=10, velocity=along * 600, elasticity=0.2, friction=0))
    world.step(5)
    assert 594 < ball.velocity.length < 600.1
    assert world.within(ball.position, 11) != [ball]


def test_cutting_a_curve_adds_corners_only_at_the_cuts(load):
    (region,) = load(
        f'<clipPath id="c"><rect x="-400" y="-77" width="800" height="400"/></clipPath><path d="{OVAL}" clip-path="url(#c)"/>'
    )
    assert [round(y, 9) for _, y in kinks(region)] == [-77, -77]


def test_a_level_saves_and_pickles(tmp_path):
    world = level_of(tmp_path, FIGMA)
    world.add(Ball((90, 100), radius=4, velocity=(-30, 200)))
    world.save(tmp_path / "a.carom")
    worlds = [world, carom.load(tmp_path / "a.carom"), pickle.loads(pickle.dumps(world))]
    assert all(each.step(1).hits for each in worlds)
    assert len({each.checksum() for each in worlds}) == 1


@pytest.mark.parametrize(
    ("body", "count", "words"),
    [
        ('<text id="t">Hi</text><text>Ho</text>', 0, "<text id='t'> and 1 more: text is skipped"),
        ('<image href="missing.png"/>', 0, "a picture is skipped"),
        ('<use href="#gone"/>', 0, "'#gone', which is not in the drawing"),
        (BOX.format('fill="url(#gone) red"'), 1, "'#gone'"),
        (BOX.format('filter="url(#f)"'), 1, "a filter"),
        (BOX.format('marker-end="url(#m)"'), 1, "markers"),
        (BOX.format('fill="var(--ink)"'), 1, "the colour"),
        (BOX.format('clip-path="circle(5px)"'), 1, "clip-path is ignored"),
        ('<pattern id="p"/>' + BOX.format('fill="url(#p)"'), 1, "a pattern"),
        ("<style>@media print {rect {fill: none}}</style>" + BOX.format(""), 1, "@media"),
        ("<style>rect:not(.a) {fill: none}</style>" + BOX.format(""), 1, "the CSS rule"),
        ("<script>alert(1)</script>", 0, "scripts"),
        ('<rect width="200" height="200" fill="white"/>' + BOX.format(""), 2, "it fills the page"),
    ],
)
def test_what_cannot_be_honoured_gets_a_warning(load, body, count, words):
    with pytest.warns(UserWarning, match=f"level.svg: .*{words}") as caught:
        assert len(load(body).obstacles) == count
    assert [warning.filename.endswith("drawings.py") for warning in caught] == [True]


def test_hidden_text_gets_none(load):
    assert load('<g display="none"><text>Hi</text></g><title>A</title>').obstacles == ()
