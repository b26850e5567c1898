"""`Curve.from_svg`. svgelements' own geometry, which carom does not use, is the reference."""

import math
import pickle
import subprocess
import sys

import pytest
import svgelements
from support.drawings import kinks

import carom
from carom import Ball, Curve, World


def world_of(d, **options):
    world = World()
    world.add(Curve.from_svg(d, **options))
    return world


@pytest.mark.parametrize(
    "d",
    [
        "M10 20 L60 20 H90 V70 l-20 10 h-30 v-15 z",
        "M30 40 C16 137 171 45 100 90 S171 45 180 155",
        "m30 40 c-14 97 141 5 70 50 s71-45 80 65 10 20 30 0",
        "M30 40 Q171 45 100 90 T160 180 t20 10 q5 30-40 0",
        "M0 0 L50 0 S100 50 50 100 L0 100 T0 50",
        *(f"M30 40 A90 60 20 {large} {sweep} 150 100" for large in "01" for sweep in "01"),
        "M30 40 a4 3-70 1150 60 A0 5 0 0 0 9 9",
        "M0 0 50 0 50 50z l-30 10 M100,100 1.2e2,1E2 m.5.5-40-.5",
        "M0 0 C100 100 0 100 100 0",
        "M0 0 C0 0 100 100 100 0 C300 0 -100 0 200 0",
        "M0 0 C100 100 -100 100 0 0",
    ],
)
def test_it_follows_the_path_and_goes_nowhere_else(d):
    world = world_of(d)
    pieces = [each for each in svgelements.Path(d) if not isinstance(each, svgelements.Move)]
    # It draws an arc with no radius as nothing. The specification makes that a line.
    pieces = [each if each.length(1e-3) else svgelements.Line(each.start, each.end) for each in pieces]
    points = [tuple(piece.point(step / 400)) for piece in pieces for step in range(401)]
    assert all(world.within(point, 0.05) for point in points)
    for edge in world.obstacles[0]._edges:
        assert min(math.dist(edge[:2], point) for point in points) < 1.5


def test_a_circular_arc_is_exact():
    world = world_of("M100 0 A100 100 0 1 1 0 -100")
    for degrees in range(1, 270, 7):
        hit = world.cast((0, 0), carom.Vec2.from_polar(1, math.radians(degrees)))
        assert hit.distance == pytest.approx(100, rel=1e-13)
    assert world.cast((0, 0), (1, -1)) is None


def test_real_corners_stay_and_there_are_no_others():
    curve = Curve.from_svg("M0 0 H100 C150 0 200 30 200 100 A40 80 0 0 1 120 100 H0 Z")
    assert kinks(curve) == {(0, 0): 90, (120, 100): 90, (0, 100): 90}
    assert curve.closed
    assert curve.points == ((0, 0), (100, 0), (200, 100), (120, 100), (0, 100))


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1, 1e6), (1e9, 0)])
def test_the_fit_is_the_same_at_any_size(scale, shift):
    numbers = [0, 0, 30, 90, 100, -40, 120, 60]
    counts = [
        len(Curve.from_svg("M{} {} C{} {} {} {} {} {}".format(*each))._edges)
        for each in (numbers, [number * scale + shift for number in numbers])
    ]
    assert counts[0] == counts[1] < 40


def test_a_ball_keeps_its_speed_inside_an_ellipse():
    world = world_of("M-300 0 A300 200 0 0 1 300 0 A300 200 0 0 1 -300 0z", thickness=4)
    ball = world.add(Ball((0, 188), radius=10, velocity=(600, 0), elasticity=0.2, friction=0))
    world.step(5)
    assert 594 < ball.velocity.length < 600.1


def test_it_takes_options_and_is_saved_whole(tmp_path):
    world = world_of("M0 0 Q50 80 100 0 M0 50 h9.", thickness=3, name="ramp", kick=2)
    world.save(tmp_path / "a.carom")
    for other in (carom.load(tmp_path / "a.carom"), pickle.loads(pickle.dumps(world)), world.copy()):
        (curve,) = other.obstacles
        assert (curve.thickness, curve.name, curve.kick, curve.closed) == (3, "ramp", 2, False)
        assert other.cast((50, 100), (0, -1)).distance == pytest.approx(100 - 40 - 1.5)
        assert other.cast((8, 100), (0, -1)).distance == pytest.approx(50 - 1.5)


@pytest.mark.parametrize(
    "d",
    [
        *("", " ", "M", "M0 0", "M0 0z", "M1 1 L1 1", "L5 5", "hello", "5 5", '<path d="M0 0 5 5"/>'),
        *(f"M0 0 5 5 {rest}" for rest in (*"LHVCSQTAlhvcsqta", "V L1 1", "A L1 1", "aZ", "vL1 1")),
        *(
            f"M0 0 5 5 {rest}"
            for rest in ("7", "C1 2 3 4", "X1 1", "L nan 1", "L1e999 1", "L1e60 1", "z 1 1")
        ),
        *(f"M0 0 5 5 {rest}" for rest in ("A1 1 0 2 0 9 9", "A1 1 1e999 0 0 9 9", "L1px 2", "; L1 1", "Lz")),
        pytest.param("M0 0" + " 1 1" * 100_001, id="too long"),
    ],
)
def test_a_bad_path_is_refused_by_name(d):
    with pytest.raises(ValueError, match=r"^d (must|is not|has over)"):
        Curve.from_svg(d)


def test_the_error_shows_the_place():
    with pytest.raises(ValueError, match=r"between 'M0 0 L5 5 ' and 'X1 1'"):
        Curve.from_svg("M0 0 L5 5 X1 1")
    with pytest.raises(TypeError, match=r"^d must be the text"):
        Curve.from_svg([(0, 0), (1, 1)])


def test_it_needs_no_extra_and_importing_carom_loads_no_reader():
    code = (
        "import sys; sys.modules.update(shapely=None, defusedxml=None, tinycss2=None); import carom\n"
        "assert 'svgelements' not in sys.modules; carom.Curve.from_svg('M0 0Q1 1 2 0')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
