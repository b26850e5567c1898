"""What a Tiled map's objects, tiles and properties become."""

import math

import numpy as np
import pytest
from support.tiled_maps import (
    SLOPE,
    SQUARE,
    D,
    H,
    V,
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
)

import carom
from carom.curves import Region

SOLID = tileset(tile(0, SQUARE), tile(1, SLOPE))
ELLIPSE, POINT = "<ellipse/>", "<point/>"


def only(folder, *inside):
    (found,) = load(folder, *inside)
    return found


# ---- Objects


def test_each_object_becomes_the_plainest_thing(tmp_path):
    block, peg, polygon, chain, wall, capsule, flat, curve = load(
        tmp_path,
        objects(
            thing(name="crate", x=10, y=20, width=30, height=40),
            thing(ELLIPSE, type="bumper", x=100, y=100, width=20, height=20),
            thing('<polygon points="0,0 10,0 0,-10"/>', x=5, y=5),
            thing('<polyline points="0,0 10,0 20,10"/>', x=1, y=2),
            thing('<polyline points="0,0 10,5"/>' + properties(thickness=3), x=1, y=2),
            thing("<capsule/>", x=0, y=0, width=50, height=10),
            thing(x=7, y=8, width=50),
            thing('<polyline points="0,0 10,10 20,0"/>' + properties(smooth="true")),
            thing("<text>Welcome</text>", width=80, height=20),
        ),
    )
    assert (type(block), block.rect, block.name) == (carom.Block, (10, 20, 30, 40), "crate")
    assert (type(peg), peg.center, peg.radius, peg.name) == (carom.Peg, (110, 110), 10, "bumper")
    assert (type(polygon), polygon.points) == (carom.Polygon, ((5, 5), (15, 5), (5, -5)))
    assert (type(chain), chain.points, chain.name) == (carom.Chain, ((1, 2), (11, 2), (21, 12)), None)
    assert (wall.a, wall.b, wall.thickness) == ((1, 2), (11, 7), 3)
    assert (capsule.a, capsule.b, capsule.thickness) == ((5, 5), (45, 5), 10)
    assert (flat.a, flat.b) == ((7, 8), (57, 8))
    assert (type(curve), curve.points) == (carom.Curve, ((0, 0), (10, 10), (20, 0)))


def test_an_object_turns_clockwise_about_its_own_corner(tmp_path):
    turned = [thing(x=100, y=100, width=40, height=20, rotation=degrees) for degrees in (90, 30)]
    upright, leaning = load(tmp_path, objects(*turned))
    assert (upright.rect, upright.angle) == ((80, 100, 20, 40), 0)
    root = math.sqrt(3)
    assert (type(leaning), leaning.angle) == (carom.Block, pytest.approx(math.pi / 6))
    expected = [(0, 0), (20 * root, 20), (20 * root - 10, 20 + 10 * root), (-10, 10 * root)]
    assert np.array(leaning.points) - 100 == pytest.approx(np.array(expected))


@pytest.mark.parametrize(("a", "b"), [(60, 40), (10, 300), (500, 2)])
def test_an_ellipse_is_true_to_its_equation(tmp_path, a, b):
    world = load(tmp_path, objects(thing(ELLIPSE, x=-a, y=-b, width=2 * a, height=2 * b)))
    assert [type(found) for found in world.within((0, 0))] == [Region]
    for angle in np.linspace(0, math.tau, 200):
        point = carom.Vec2(a * math.cos(angle), b * math.sin(angle))
        normal = carom.Vec2(point.x / a**2, point.y / b**2).normalized()
        assert world.cast(point + normal * 5, -normal).distance == pytest.approx(5, abs=2e-4 * max(a, b))


@pytest.mark.parametrize("points", ["10,0 0,10 -10,0 0,-10", "0,-10 -10,0 0,10 10,0"])
def test_a_smooth_polygon_is_solid_whichever_way_it_is_wound(tmp_path, points):
    world = load(tmp_path, objects(thing(f'<polygon points="{points}"/>' + properties(smooth="true"))))
    assert [bool(world.within(point)) for point in [(0, 0), (7, 7), (7.2, 7.2)]] == [True, True, False]


def test_offsets_add_up_through_groups_and_hidden_layers_count(tmp_path):
    inner = layer([[0, 1]], offsetx=1, offsety=2, visible=0) + objects(thing(width=5, height=5, visible=0))
    groups = element("group", element("group", inner, offsetx=10, offsety=20), offsetx=100, offsety=-200)
    assert rects(load(tmp_path, SOLID, groups)) == [(110, -180, 5, 5), (143, -178, 32, 32)]


def test_a_point_is_a_marker_that_balls_do_not_notice(tmp_path):
    markers = objects(properties(captures="true"), thing(POINT, name="start", x=50, y=60), thing(x=70, y=60))
    world = load(tmp_path, markers)
    assert [(marker.name, marker.position) for marker in world] == [("start", (50, 60)), (None, (70, 60))]
    ball = world.add(carom.Ball((50, 60), 5, velocity=(100, 0)))
    assert list(world.step(1)) == []
    assert ball.position == pytest.approx((150, 60))


def test_balls_are_placed_by_class_or_by_property(tmp_path):
    coin = tile(0, thing(ELLIPSE, x=8, y=8, width=16, height=16), properties(ball="true"), type="coin")
    world = load(
        tmp_path,
        tileset(coin),
        objects(
            thing(ELLIPSE + properties(mass=3, velocity="1, -2"), type="Ball", width=20, height=20),
            thing(POINT + properties(radius=4), x=50, y=60, name="hero", **{"class": "ball"}),
        ),
        layer([[0, 0, 1, 1]], properties(sensor="true")),
    )
    assert [(ball.name, ball.position, ball.radius, ball.sensor) for ball in world.balls] == [
        ("Ball", (10, 10), 10, False),
        ("hero", (50, 60), 4, False),
        ("coin", (80, 16), 8, True),
        ("coin", (112, 16), 8, True),
    ]
    assert (world.balls[0].mass, world.balls[0].velocity, world.obstacles) == (3, (1, -2), ())


# ---- Tiles

# It has no symmetry. The format's rule is: swap x and y first, and then flip each.
WEDGE = '<object x="0" y="0"><polygon points="2,4 20,4 2,10"/></object>'


@pytest.mark.parametrize("flips", [h | v | d for h in (0, H) for v in (0, V) for d in (0, D)])
@pytest.mark.parametrize(("width", "height"), [(32, 32), (48, 80)])
def test_a_tile_is_flipped_and_stands_on_its_cells_bottom_left_corner(tmp_path, flips, width, height):
    tiles = tileset('<tileoffset x="3" y="-5"/>', tile(0, WEDGE), tilewidth=width, tileheight=height)
    points = [(2, 4), (20, 4), (2, 10)]
    if flips & D:
        points, width, height = [(y, x) for x, y in points], height, width
    points = [(width - x if flips & H else x, height - y if flips & V else y) for x, y in points]
    expected = {(32 + 3 + x, 64 - height - 5 + y) for x, y in points}
    assert corners(only(tmp_path, tiles, layer([[0, 0], [0, 1 | flips]]))) == expected


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [("unspecified", (100, 84)), ("topleft", (100, 100)), ("center", (68, 92)), ("bottomright", (36, 84))],
)
def test_a_tile_object_is_stretched_and_aligned(tmp_path, alignment, corner):
    tiles = tileset(tile(0, SQUARE), objectalignment=alignment)
    assert only(tmp_path, tiles, objects(thing(gid=1, x=100, y=100, width=64, height=16))).rect == (
        *corner,
        64,
        16,
    )


def test_a_tile_object_is_flipped_within_its_box_and_then_turned(tmp_path):
    placed = objects(thing(gid=2 | H, x=100, y=100, width=64, height=32, rotation=90))
    assert corners(only(tmp_path, SOLID, placed)) == {(100, 100), (132, 100), (100, 164)}


def test_each_tile_of_a_collection_has_its_own_size(tmp_path):
    image = '<image source="missing.png" width="50" height="70"/>'
    tiles = tileset(tile(0, "", image), tile(7, "", image, x=5, y=5, width=10, height=20), tileheight=70)
    world = load(tmp_path, tiles, layer([[1, 0, 8]], properties(solid="true")))
    assert rects(world) == [(0, -38, 50, 70), (64, 12, 10, 20)]


@pytest.mark.parametrize(
    ("fill", "rect"), [("stretch", (0, 0, 32, 32)), ("preserve-aspect-fit", (0, 8, 32, 16))]
)
def test_a_tileset_can_fit_its_tiles_to_the_grid(tmp_path, fill, rect):
    tiles = tileset(
        properties(solid="true"), tilewidth=128, tileheight=64, tilerendersize="grid", fillmode=fill
    )
    assert only(tmp_path, tiles, layer([[1]])).rect == rect


def test_a_tile_without_shapes_is_only_a_picture(tmp_path):
    pictures = objects(thing(gid=3), thing(gid=3, name="door", x=100, y=100))
    marker = only(tmp_path, SOLID, layer([[3]]), layer([[1]], properties(solid="false")), pictures)
    assert (marker.name, marker.position, marker.sensor) == ("door", (116, 84), True)
    with pytest.warns(UserWarning, match="level.tmx: nothing in the map is solid") as caught:
        load(tmp_path, SOLID, layer([[3]]))
    assert caught[0].filename.endswith("tiled_maps.py")


def test_a_gid_belongs_to_the_last_tileset_that_begins_before_it(tmp_path):
    sets = [tileset(tile(1, SQUARE, type=name), firstgid=first) for name, first in [("b", 11), ("a", 1)]]
    world = load(tmp_path, *sets, layer([[2, 12]]))
    assert {block.name: block.rect[0] for block in world} == {"a": 0, "b": 32}


# ---- Merging and seams


def test_like_tiles_become_one_block(tmp_path):
    tiles = tileset(tile(0, SQUARE), tile(1, SQUARE), tile(2, SQUARE, properties(friction=0)))
    world = load(tmp_path, tiles, layer([[1, 2, 1 | H, 3], [2 | D, 1, 1, 3]], name="ground"))
    assert [(block.rect, block.friction, block.name) for block in world] == [
        ((0, 0, 96, 64), None, "ground"),
        ((96, 0, 32, 64), 0, "ground"),
    ]


@pytest.mark.parametrize("option", ["breaks_after", "sensor", "captures", "angular_velocity"])
def test_tiles_that_act_by_themselves_stay_apart(tmp_path, option):
    world = load(tmp_path, SOLID, layer([[1, 1]], properties(**{option: 1})))
    assert rects(world) == [(0, 0, 32, 32), (32, 0, 32, 32)]


def test_one_way_tiles_join_in_rows_but_not_in_stacks(tmp_path):
    world = load(tmp_path, SOLID, layer([[1, 1], [1, 1]], properties(one_way="true")))
    assert rects(world) == [(0, 0, 64, 32), (0, 32, 64, 32)]


def test_merged_blocks_cover_just_the_cells_that_were_painted(tmp_path):
    painted = np.random.default_rng(1).random((40, 50)) < 0.7
    covered = np.zeros(painted.shape, int)
    for x, y, width, height in np.array(rects(load(tmp_path, SOLID, layer(painted * 1))), int) // 32:
        covered[y : y + height, x : x + width] += 1
    assert (covered == painted).all()


FLOORS = {
    "square": SQUARE,
    "drawn by eye": '<object x="0.18" y="-0.25" width="31.6" height="32.4"/>',
    "line": '<object x="0" y="0"><polyline points="0,0 32,0"/></object>',
    "tooth": '<object x="0" y="0"><polygon points="0,0 32,0 16,32"/></object>',
}


@pytest.mark.parametrize("shape", FLOORS)
@pytest.mark.parametrize("options", [{}, {"breaks_after": 99}, {"one_way": "0, -1"}], ids=str)
def test_a_ball_rolls_along_a_row_of_tiles_and_feels_no_seam(tmp_path, shape, options):
    row = layer([[1, 1 | H] * 15], properties(**options))
    world = load(tmp_path, properties(gravity="0, 900"), tileset(tile(0, FLOORS[shape])), row)
    ball = world.add(carom.Ball((10, -10), 10, velocity=(300, 0), angular_velocity=30, friction=1))
    world.step(0.05)
    assert not world.step(2.95).hits
    assert (*ball.position, *ball.velocity) == pytest.approx((910, -10, 300, 0), abs=0.05)


@pytest.mark.parametrize("slope", [2 | H, 2 | D | H])
@pytest.mark.parametrize("friction", [0, 1])
def test_a_ball_runs_down_a_slope_of_tiles_as_down_one_plane(tmp_path, slope, friction):
    rows = [[1] * row + [slope] + [0] * (29 - row) for row in range(30)]
    world = load(tmp_path, properties(gravity="0, 900"), SOLID, layer(rows))
    ball = world.add(carom.Ball((10 + math.sqrt(50), 10 - math.sqrt(50)), 10, friction=friction))
    world.step(0.05)
    assert not world.step(1.45).hits
    speed = 900 / 2 * 1.5 / (1.4 if friction else 1)
    assert ball.velocity == pytest.approx((speed, speed), rel=1e-3)


def test_a_map_of_a_million_cells_has_few_obstacles(tmp_path):
    heights = 500 + (100 * np.sin(np.arange(1000) / 50)).astype(int)
    painted = np.arange(1000)[:, None] >= heights
    world = load(tmp_path, SOLID, layer((painted * 1).tolist()))
    assert len(world.obstacles) < 1000
    assert [world.cast((32 * x + 16, 0), (0, 1)).distance for x in range(1000)] == (32 * heights).tolist()


# ---- Properties


def test_the_nearest_property_wins(tmp_path):
    shape = thing(properties(kick=4, friction=4), width=32, height=32)
    tiles = tileset(tile(0, shape, properties(kick=3, friction=3, surface_speed=3)))
    inner = objects(properties(surface_speed=2, breaks_after=2), thing(properties(kick=5), gid=1))
    block = only(tmp_path, tiles, element("group", properties(breaks_after=1, elasticity=1) + inner))
    assert (block.elasticity, block.breaks_after, block.surface_speed, block.friction, block.kick) == (
        1,
        2,
        3,
        4,
        5,
    )


def test_properties_are_read_in_each_of_tileds_types(tmp_path):
    written = """<properties>
        <property name="Friction" type="float" value="0.25"/>
        <property name="breaks after" type="int" value="2"/>
        <property name="sensor" type="bool" value="true"/>
        <property name="color" type="color" value="#80112233"/>
        <property name="velocity" type="class" propertytype="Vector">
            <properties><property name="y" type="float" value="-5"/></properties>
        </property>
        <property name="ignores">ghosts,
            shots</property>
        <property name="pivot" value="(-5 0)"/>
        <property name="kick" value=""/>
        <property name="health" type="int" value="3"/>
        <property name="mass" value="heavy"/>
    </properties>"""
    block = only(tmp_path, objects(thing(written, width=10, height=10)))
    assert (block.friction, block.breaks_after, block.sensor, block.color) == (0.25, 2, True, "#11223380")
    assert (block.velocity, block.ignores, block.pivot) == ((0, -5), ("ghosts", "shots"), (0, 5))
    assert vars(block) == {}


def test_the_maps_properties_set_the_worlds(tmp_path):
    world = load(tmp_path, properties(gravity="0, 980", substeps=8, sleep="false", cloth="true", title="One"))
    assert (world.gravity, world.substeps, world.sleep, world.cloth) == ((0, 980), 8, False, carom.Cloth())


def test_a_tiles_belt_and_one_way_flip_with_it_and_a_layers_do_not(tmp_path):
    options = properties(surface_speed=50, one_way="0, -1")
    tiles = tileset(tile(0, SQUARE, options), tile(1, SQUARE))
    world = load(tmp_path, tiles, layer([[1, 0, 1 | H, 0, 1 | D | H]]), layer([[0] * 6 + [2 | V]], options))
    found = sorted((block.rect[0], block.surface_speed, block.one_way) for block in world)
    assert found == [(0, 50, (0, -1)), (64, -50, (0, -1)), (128, 50, (1, 0)), (192, 50, (0, -1))]


def test_one_way_turns_with_its_object(tmp_path):
    block = only(tmp_path, objects(thing(properties(one_way="0, -1"), width=50, height=5, rotation=30)))
    assert block.one_way.rotated(block.angle) == pytest.approx((0.5, -math.sqrt(0.75)))


def test_a_level_can_be_saved(tmp_path):
    shapes = objects(thing(ELLIPSE, width=60, height=20, rotation=10), thing(POINT, name="start"))
    world = load(tmp_path, SOLID, layer([[1, 2]]), shapes)
    world.save(tmp_path / "level.carom")
    assert carom.load(tmp_path / "level.carom").checksum() == world.checksum()
