"""What scene files make."""

import inspect
import math
import re
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from PIL import Image
from support.saved_samples import facts
from support.scene_samples import BALL, SCENE

import carom
from carom.obstacle import ObstacleOptions


def least_gap(world):
    apart = np.linalg.norm(world.positions[:, None] - world.positions, axis=2)
    return (apart - world.radii[:, None] - world.radii)[np.triu_indices(len(apart), 1)].min()


def test_a_scene_is_what_its_constructors_make_in_the_files_order(load):
    world = carom.World(gravity=(0, 980))
    world.add(carom.Ball((100, 100), 12, linear_drag=0.5, name="café", color="steelblue"))
    world.add(carom.Bounds((0, 0, 800, 600)))
    world.add(carom.Ball((200, 100), 6))
    loaded = load(SCENE)
    assert facts(loaded) == facts(world)
    assert loaded.add(carom.Ball((0, 0), 1)).id == 3


VALUES = {
    **dict.fromkeys(["position", "velocity", "acceleration", "roll", "a", "center", "pivot"], (1, 2)),
    **dict.fromkeys(["closed", "sensor", "captures"], True),
    **dict.fromkeys(["layer", "name", "color", "ignores"], "red"),
    **{"b": (9, 2), "one_way": (0, 1), "breaks_after": 2, "end": 3, "inertia": math.inf},
    **{"rect": (1, 2, 3, 4), "area": (1, 2, 3, 4), "points": ((0, 0), (9, 0), (0, 9))},
}


@pytest.mark.parametrize(
    "name", ["Ball", "Wall", "Chain", "Bounds", "Block", "Polygon", "Peg", "Arc", "Curve", "Radial", "Zone"]
)
def test_every_option_can_be_written(load, name):
    kind = getattr(carom, name)
    keys = [*inspect.signature(kind).parameters]
    if keys[-1] == "options":
        keys[-1:] = ObstacleOptions.__annotations__
    options = {key: VALUES.get(key, 0.25) for key in keys}
    lines = [
        f"{key} = {value!r}".lower().replace("(", "[").replace(")", "]") for key, value in options.items()
    ]
    (thing,) = load("\n".join([f"[[{name}]]", *lines]))
    world = carom.World()
    made = world.add(kind(**options))
    if hasattr(made, "ignores"):
        made.ignores = (made, "red")
    assert facts(thing.world) == facts(world)


LINKED = """\
[[rope]]
a = "bob"
b = "crane"
at = [0, -30]
elasticity = 0.5
breaks_above = 9e6
color = "tan"

[[ball]]
position = [0, 10]
radius = 2
name = "bob"

[[spring]]
a = "weight"
b = "bob"
length = 20
stiffness = 50
damping = 2

[[block]]
rect = [-5, -50, 10, 20]
angle = 0.5
velocity = [3, 0]
name = "crane"

[[rod]]
a = "weight"
b = [60, 50]
name = "arm"

[[ball]]
position = [30, 10]
radius = 2
name = "weight"
"""


def test_links_name_their_ends_wherever_those_are_and_come_last(load, folder):
    world = carom.World()
    bob = world.add(carom.Ball((0, 10), 2, name="bob"))
    crane = world.add(carom.Block((-5, -50, 10, 20), angle=0.5, velocity=(3, 0), name="crane"))
    weight = world.add(carom.Ball((30, 10), 2, name="weight"))
    world.add(carom.Rope(bob, crane.at((0, -30)), elasticity=0.5, breaks_above=9e6, color="tan"))
    world.add(carom.Spring(weight, bob, 20, stiffness=50, damping=2))
    world.add(carom.Rod(weight, (60, 50), name="arm"))
    loaded = load(LINKED)
    assert [link.length for link in loaded.links] == pytest.approx([40, 20, 50])
    assert facts(loaded) == facts(world)
    loaded.save(saved := folder / "linked.carom")
    for each in (world, loaded, reloaded := carom.load(saved)):
        each.step(1)
    assert world.positions.tolist() == loaded.positions.tolist() == reloaded.positions.tolist()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('a = "bob"', 'a = "BOB"', "a is 'BOB', which is the name of no ball; did you mean 'bob'?"),
        ('a = "bob"', 'a = "x"', "no ball; write name = 'x' in its table"),
        ('a = "bob"', "a = [0, 0]", "a must be a ball's name in quotes, got [0, 0]"),
        ('a = "bob"', 'a = "crane"', "the name of an obstacle; an obstacle goes second"),
        ('b = "crane"', 'b = "crain"', "no obstacle; did you mean 'crane'?"),
        ('b = "crane"', 'b = "weight"', "the name of a ball; leave out at"),
        ('b = "crane"', "b = [1, 2]", "at goes with an obstacle's name"),
        ('b = "crane"\nat = [0, -30]', "b = 3", "b must be a name in quotes, or a point"),
        ('b = "crane"\nat = [0, -30]', 'b = "bob"', "a and b must be different balls"),
        ("at = [0, -30]", "", "the name of an obstacle; say where the link holds it"),
        ("at = [0, -30]", "at = 3", "at must be a pair"),
        ("at = [0, -30]", "anchor = [0, -30]", "did you mean 'at'?"),
        ("elasticity = 0.5", "length = -1", "length must be"),
        ("elasticity = 0.5", "grid = { spacing = 1 }", "there is no key 'grid'"),
        ('name = "weight"', 'name = "bob"', "the name of 2 balls; give one of them a name of its own"),
        ("angle = 0.5", "grid = { spacing = 50, rows = 3 }", "the name of 3 obstacles"),
    ],
)
def test_a_links_mistake_is_explained(load, old, new, cause):
    with pytest.raises(ValueError, match=r"\[\[rope\]\] number 1, from line 1: .*" + re.escape(cause)):
        load(LINKED.replace(old, new))


def test_a_curve_from_a_path_can_be_repeated_in_a_grid(load):
    world = load(
        '[[curve]]\nd = "M -10 0 A 10 10 0 0 0 10 0"\nthickness = 2\ngrid = { columns = 2, spacing = 50 }'
    )
    for x in (0, 50):
        assert world.cast((x, 0), (0, 1)).point == pytest.approx((x, 9))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "give one of the keys 'points' and 'd'"),
        ('d = "M 0 0 L 1 1"\npoints = [[0, 0], [1, 1]]', "give one of the keys"),
        ('d = "M 0 0 L 1 1"\nclosed = true', "end it with Z"),
        ('path = "M 0 0 L 1 1"', "did you mean 'd'"),
        ("d = 3", "d must be"),
        (f'd = "M{" 0 0 1 1" * 10}"\ngrid = {{ rows = 99999, spacing = 1 }}', "points in all"),
    ],
)
def test_a_curves_mistake_is_explained(load, keys, cause):
    with pytest.raises(ValueError, match=cause):
        load(f"[[curve]]\n{keys}")


def test_the_world_and_its_cloth(load):
    world = load("[world]\ntick = 0.01\nsubsteps = 2\nsleep = false\n[world.cloth]\nsliding = 0.3")
    assert (world.tick, world.substeps, world.sleep, world.cloth) == (
        0.01,
        2,
        False,
        carom.Cloth(sliding=0.3),
    )
    assert load("world.cloth = true").cloth == load("[Cloth]").cloth == carom.Cloth()


def test_an_angle_turns_an_obstacle_about_its_pivot(load):
    (wall,) = load(f"[wall]\na = [0, 0]\nb = [10, 0]\npivot = [0, 0]\nangle = {math.pi / 2}")
    assert wall.b == pytest.approx((0, 10))


@pytest.mark.parametrize(
    "data",
    [
        *(
            SCENE.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        SCENE.replace("\n", "\r\n"),
        SCENE.replace("\n", "\r"),
        SCENE.replace(" = ", "\u00a0=\u00a0"),
        SCENE.replace(".0", ""),
        SCENE.replace("[[", "[").replace("]]", "]"),
        SCENE.replace("[[ball]]", "  [[ 'Ball' ]]", 1).replace("[world]", "[[WORLD]]"),
        SCENE.replace("radius", "Radius").replace("linear_drag", "LINEAR-DRAG").replace("format", "Format"),
        SCENE.replace("format = 1", ""),
        SCENE.replace("steelblue", "Steel Blue"),
    ],
    ids=range(15),
)
def test_files_as_people_save_and_type_them_load_alike(load, data):
    assert facts(load(data, "Ma scène.TOML")) == facts(load(SCENE))


@pytest.mark.parametrize("name", ["é", "½", "±3°", "“a”", "€", "Ü ß", "球", "мяч", "🎱"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_is_never_misread(load, name, mark, encoding):
    """Libraries that guess the encoding from statistics get some of these wrong."""
    data = f'{mark}{BALL}name = "{name}"'.encode(encoding, "ignore")
    assert load(data).balls[0].name == name.encode(encoding, "ignore").decode(encoding)


def test_text_that_looks_like_a_header_is_left_alone(load):
    (ball,) = load(BALL + 'name = """\n[ball]\n\u00a0"""')
    assert ball.name == "[ball]\n\u00a0"


def test_inline_tables_come_first(load):
    world = load("peg = [{center = [9, 9], radius = 1}]\n" + BALL)
    assert [type(thing) for thing in world] == [carom.Peg, carom.Ball]


@pytest.mark.parametrize(
    ("written", "color"), [('"#F80"', "#f80"), ("[1, 2, 3]", (1, 2, 3)), ('"RED"', "red")]
)
def test_colours(load, written, color):
    assert load(f"{BALL}color = {written}").balls[0].color == color


def test_every_colour_that_pygame_names_is_known(load):
    names = list(pytest.importorskip("pygame.colordict").THECOLORS)
    world = load(f"{BALL}color = {names}\ngrid = {{columns = {len(names)}, spacing = 50}}")
    assert [ball.color for ball in world.balls] == names


def test_an_angle_that_looks_like_degrees_gives_a_warning(load):
    with pytest.warns(UserWarning, match=r"scene\.toml.*end is in radians.*270 degrees, write 4\.71239"):
        load("[arc]\ncenter = [0, 0]\nradius = 5\nend = 270")


def test_ignores_takes_layers_and_the_names_of_things_further_down(load):
    walls = [(10, 'name = "door"'), (20, 'layer = "glass"'), (30, 'name = "door"'), (40, 'name = "stone"')]
    text = BALL + 'velocity = [40, 0]\nignores = ["door", "glass", "added later"]\n'
    world = load(text + "".join(f"[[wall]]\na = [{x}, -5]\nb = [{x}, 5]\n{label}\n" for x, label in walls))
    assert [hit.other.name for hit in world.step(1).hits] == ["stone"]
    with pytest.warns(UserWarning, match=r"scene\.toml.*'ghots'.*did you mean 'ghost'"):
        load(BALL + 'layer = "ghost"\nignores = "ghots"')


def test_a_staggered_grid_of_pegs(load):
    world = load(
        "[peg]\ncenter = [10, 20]\nradius = 1\ncolor = ['red', [0, 0, 9]]\n"
        "[peg.grid]\ncolumns = 2\nrows = 3\nspacing = [8, -5]\nstagger = true"
    )
    assert [peg.center for peg in world] == [(10, 20), (18, 20), (14, 15), (22, 15), (10, 10), (18, 10)]
    assert [peg.color for peg in world] == ["red", (0, 0, 9)] * 3


def test_a_grid_shifts_rects_and_points_with_their_pivots(load):
    grid = "grid = {columns = 2, spacing = 10}\n"
    world = load(
        f"[block]\nrect = [0, 0, 4, 2]\npivot = [1, 1]\n{grid}[zone]\narea = [[0, 0], [1, 0], [0, 1]]\n{grid}"
    )
    assert (world[1].rect, world[1].pivot) == ((10, 0, 4, 2), (11, 1))
    assert world[3].points == ((10, 0), (11, 0), (10, 1))


def test_jitter_stays_within_its_bound(load):
    world = load(BALL + "grid = {columns = 200, spacing = 10, jitter = 2}")
    strays = world.positions - [(10 * column, 0) for column in range(200)]
    assert -2 <= strays.min() < -1.8 < 1.8 < strays.max() <= 2


SCATTER = """
[[ball]]
radius = [2, 6]
velocity = [1000, 0]
scatter = {count = 250, area = [-50, 0, 300, 200], speed = [10, 20]}
[[ball]]
radius = 1
scatter = {count = 300, area = [-50, 0, 300, 200]}
[[ball]]
position = [0, 100]
radius = 40
[[block]]
rect = [100, 50, 60, 100]
[[peg]]
center = [200, 50]
radius = 25
captures = true
[[peg]]
center = [200, 150]
radius = 25
sensor = true
"""


def test_a_scatter_overlaps_nothing_in_the_file(load):
    world = load(SCATTER)
    block, pocket, sensor = world.obstacles
    assert [ball.id for ball in world.balls] == list(range(551))
    assert least_gap(world) >= 0
    touched = [
        thing for ball in world.balls for thing in world.within(ball.position, ball.radius, sensors=True)
    ]
    assert (block in touched, pocket in touched, sensor in touched) == (False, False, True)
    assert (np.abs(world.positions - (100, 100)) + world.radii[:, None] <= (150, 100)).all()
    assert 2 <= world.radii[:250].min() < 2.3 < 5.7 < world.radii[:250].max() <= 6
    extra = world.velocities[:250] - (1000, 0)
    assert 10 <= np.hypot(*extra.T).min() < 11 < 19 < np.hypot(*extra.T).max() <= 20
    assert np.hypot(*extra.mean(axis=0)) < 4


def test_a_scatter_repeats_until_a_seed_changes(load):
    def places(text=SCATTER, **options):
        return load(text, **options).positions.tobytes()

    assert places() == places() == places(seed=0)
    assert places(seed=5) == places(seed=5)
    assert (
        len({places(), places(seed=5), places(seed=-5), places(SCATTER.replace("250", "250, seed = 1"))}) == 4
    )


def test_a_scatter_fills_45_percent(load):
    side = math.sqrt(600 * math.pi / 0.45)
    assert (
        least_gap(load(f"[ball]\nradius = 1\nscatter = {{count = 600, area = [0, 0, {side}, {side}]}}")) >= 0
    )


@pytest.mark.parametrize("mask", ['"""\n  #.\n  ##\n"""', '["#", "XX"]', "[[1, 0], [true, 1]]"])
def test_terrain_from_a_mask(load, mask):
    (terrain,) = load(f"[terrain]\nscale = 2\norigin = [5, 6]\nmask = {mask}")
    assert (terrain.mask.tolist(), terrain.scale, terrain.origin) == ([[1, 0], [1, 1]], 2, (5, 6))


@pytest.mark.parametrize(
    "written", ["art/île 1.png", "Art\\ÎLE 1.PNG", unicodedata.normalize("NFD", "art/île 1.png")]
)
def test_terrain_from_an_image_beside_the_scene(load, folder, written):
    (folder / "art").mkdir(exist_ok=True)
    picture = Image.new("RGB", (2, 1), "white")
    picture.putpixel((1, 0), (0, 0, 0))
    picture.save(folder / "art" / "île 1.png")
    (terrain,) = load(f"[terrain]\nimage = '{written}'\nbackground = 'White'")
    assert terrain.mask.tolist() == [[False, True]]


def test_files_are_imported_only_when_used(load, folder):
    load(SCENE)
    code = (
        "import carom, sys; assert not {'carom.files', 'carom.recording', 'PIL'} & set(sys.modules);"
        "carom.load('scene.toml'); assert 'pygame' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=folder, check=True)
