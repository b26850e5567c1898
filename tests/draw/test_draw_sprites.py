"""Things drawn as the user's own surfaces."""

import math

import numpy as np
import pygame
import pytest
from support.drawing import drawn, world_of

from carom import Ball, Block, Obstacle, Peg, Polygon, Rod, Rope, Spring, Terrain, Vec2, Wall, World, Zone
from carom.draw import Camera, _poses

RED, GREEN, BLUE, WHITE = COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]


def quarters(size=(64, 64)):
    """Red, green, blue and white, clockwise from the top left."""
    sprite, (width, height) = pygame.Surface(size), (size[0] // 2, size[1] // 2)
    for color, corner in zip(COLORS, [(0, 0), (width, 0), (width, height), (0, height)], strict=True):
        sprite.fill(color, (*corner, width, height))
    return sprite


def plain(color, size=(8, 8)):
    sprite = pygame.Surface(size)
    sprite.fill(color)
    return sprite


def where(color, pixels):
    return np.argwhere(np.abs(pixels - color).max(axis=2) < 100) + 0.5


def box(pixels):
    points = np.argwhere(pixels.max(axis=2) > 127)
    return (*points.min(axis=0), *points.max(axis=0) + 1)


@pytest.mark.parametrize("angle", [0, 0.4, math.pi / 2, -2.5, 100])
@pytest.mark.parametrize("flip_y", [False, True])
@pytest.mark.parametrize(
    "make",
    [
        lambda: Ball((5, 3), 20),
        lambda: Peg((5, 3), 20),
        lambda: Block((-15, -17, 40, 40)),
        lambda: Polygon([(-15, -17), (25, 0), (0, 23)], pivot=(5, 3)),
    ],
)
def test_a_sprite_is_scaled_to_its_thing_and_turns_with_it(make, flip_y, angle):
    thing, camera = make(), Camera(2, (90, 100), flip_y)
    world, sprites = world_of(thing), {thing: quarters()}
    drawn(world, camera, sprites=sprites)
    thing.angle = angle
    pixels, middle = drawn(world, camera, sprites=sprites), camera.to_screen((5, 3))
    for color, corner in zip(COLORS, [-20 - 20j, 20 - 20j, 20 + 20j, -20 + 20j], strict=True):
        turned = corner * np.exp(1j * (-angle if flip_y else angle))
        assert where(color, pixels).mean(axis=0) == pytest.approx(
            middle + Vec2(turned.real, turned.imag), abs=1.2
        )
        assert len(where(color, pixels)) == pytest.approx(40 * 40, rel=0.06)


@pytest.mark.parametrize(
    ("thing", "wanted"),
    [
        (Ball((100, 100), 20), (60, 80, 140, 120)),
        (Block((10, 20, 30, 150)), (10, 20, 40, 170)),
        (Block((100, 20, 60, 20), pivot=(100, 20), angle=math.pi / 2, angular_velocity=3), (80, 20, 100, 80)),
        (Wall((100, 40), (100, 160), thickness=10), (95, 35, 105, 165)),
        (Wall((60, 100), (140, 100)), (60, 80, 140, 120)),
    ],
)
def test_a_wide_sprite_covers_the_box_that_the_manual_gives(thing, wanted):
    assert box(drawn(world_of(thing), sprites={thing: quarters((40, 20))})) == wanted


@pytest.mark.parametrize(("kind", "options"), [(Rod, {}), (Spring, {"stiffness": 1})])
def test_a_rod_or_a_spring_stretches_its_sprite_from_a_to_b(kind, options):
    ball = Ball((20, 100), 10, color=(0, 0, 0, 0))
    pixels = drawn(world_of(ball, kind(ball, (180, 100), **options)), sprites={kind: quarters()})
    assert box(pixels) == (20, 95, 180, 105)
    assert where(RED, pixels).mean(axis=0) == pytest.approx((60, 97.5), abs=0.6)


def test_a_rope_repeats_its_sprite_along_its_sag():
    world, bead = World(gravity=(0, 9)), pygame.Surface((20, 10), pygame.SRCALPHA)
    bead.fill(RED, (5, 0, 10, 10))
    world.add(Rope(world.add(Ball((20, 50), 10, color=(0, 0, 0, 0))), (180, 50), 160))
    row = drawn(world, sprites={Rope: bead})[:, 50, 0] > 127
    assert (row[1:] & ~row[:-1]).sum() == 8
    world.links[0].length = 80 * (math.sqrt(5) + math.asinh(2) / 2)
    assert box(drawn(world, sprites={Rope: bead}))[3] == pytest.approx(50 + 80 + 5, abs=3)


def test_a_things_own_sprite_comes_before_its_names_and_its_nearest_classs():
    class Crate(Block):
        __hash__ = None

    things = [Block((0, 0, 9, 9), name="door"), Crate((10, 0, 9, 9), name="door"), Crate((20, 0, 9, 9))]
    world = world_of(
        *things,
        Peg((35, 5), 4),
        Ball((45, 5), 2, color="yellow"),
        Terrain([[1]], origin=(55, 5), color="cyan"),
    )
    sprites = {Obstacle: plain(WHITE), Block: plain(BLUE), "door": plain(GREEN), things[0]: plain(RED)}
    sprites |= {"a name that nothing has": plain(RED), Ball((0, 0), 1): plain(RED)}
    assert drawn(world, sprites=sprites)[5:60:10, 5].tolist() == [
        *map(list, COLORS),
        [255, 255, 0],
        [0, 255, 255],
    ]


def test_a_sprite_replaces_the_look_in_its_place_among_the_obstacles_and_can_be_changed():
    ball, block = Ball((150, 150), 30, angle=1), Block((0, 0, 50, 50), one_way=(0, 1))
    world, clear = (
        world_of(ball, block, Peg((50, 50), 9, color=BLUE)),
        pygame.Surface((1, 1), pygame.SRCALPHA),
    )
    usual = drawn(world)
    assert (
        drawn(world, sprites={ball: clear, block: clear}) == drawn(world_of(Peg((50, 50), 9, color=BLUE)))
    ).all()
    assert drawn(world, sprites={block: plain(RED)})[[20, 48], [20, 48]].tolist() == [[*RED], [*BLUE]]
    assert (drawn(world, sprites={}) == usual).all()


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
def test_a_colour_key_is_clear_and_stains_no_edge(depth):
    sprite = pygame.Surface((30, 30), depth=depth)
    sprite.fill(GREEN)
    sprite.fill(RED, (8, 8, 14, 14))
    sprite.set_colorkey(GREEN)
    pixels = drawn(world_of(Ball((100, 100), 22, angle=0.5)), background=RED, sprites={Ball: sprite})
    assert np.abs(pixels - RED).max() < 10


def test_a_sprite_keeps_its_opacity():
    veil, glass = plain(WHITE), pygame.Surface((8, 8), pygame.SRCALPHA)
    veil.set_alpha(100)
    glass.fill((*WHITE, 100))
    for sprite in (veil, glass):
        assert drawn(world_of(Ball((50, 50), 9)), sprites={Ball: sprite})[50, 50] == pytest.approx(
            [100] * 3, abs=2
        )


@pytest.mark.parametrize("scale", [0.83, 1, 1.37])
def test_tiles_show_no_gaps(scale):
    world = world_of(*(Block((x, y, 25, 25)) for x in range(0, 250, 25) for y in range(0, 250, 25)))
    assert drawn(world, Camera(scale), sprites={Block: plain(WHITE)}).min() == 255


@pytest.mark.parametrize("scale", [60, 1e4, 1e9])
@pytest.mark.parametrize("thing", [Ball((0, 0), 20), Block((-20, -20, 40, 40))])
def test_a_sprite_is_in_place_at_any_zoom(thing, scale):
    world, sprites = thing.world or world_of(thing), {thing: quarters()}
    for x in (100, 130):
        pixels = drawn(world, Camera(scale, (x, 100)), sprites=sprites)
        assert pixels[[x - 3, x + 3, x + 3, x - 3], [97, 97, 103, 103]].tolist() == [*map(list, COLORS)]


def test_spinning_balls_share_a_few_pictures(monkeypatch):
    world, sprites, painted, paint = World(), {Ball: quarters()}, [], _poses._painted
    monkeypatch.setattr(_poses, "_painted", lambda *args: painted.append(1) or paint(*args))
    spots = [(x, y) for x in range(5, 200, 10) for y in range(5, 200, 10)]
    world.add_balls(spots, 4, angular_velocity=np.linspace(-9, 9, len(spots)))
    for _ in range(20):
        world.step(0.1)
        drawn(world, sprites=sprites)
    assert 8 < len(painted) < 50


@pytest.mark.parametrize(
    ("sprites", "error", "words"),
    [
        ([plain(RED)], TypeError, "sprites must be a dict"),
        ({3: plain(RED)}, TypeError, "a key of sprites must be .* got 3"),
        ({None: plain(RED)}, TypeError, "a key of sprites"),
        ({Terrain: plain(RED)}, TypeError, "other than terrain"),
        ({Zone((0, 0, 1, 1)): plain(RED)}, TypeError, "got Zone"),
        ({"pond": plain(RED)}, ValueError, "pond.* take no sprite"),
        ({"hero": "hero.png"}, TypeError, r"sprites\['hero'\] must be a pygame.Surface, got 'hero.png'"),
        ({"hero": pygame.Surface((0, 5))}, ValueError, r"sprites\['hero'\] must have some pixels"),
    ],
)
def test_bad_sprites_are_refused_by_name(sprites, error, words):
    with pytest.raises(error, match=words):
        drawn(world_of(Zone((0, 0, 9, 9), name="pond")), sprites=sprites)
