import io
import json
import pickle
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageFilter
from support import OUTSIDE

import carom
from carom import Terrain
from carom._terrain.pictures import read_picture

DATA = OUTSIDE
needs_data = pytest.mark.skipif(not DATA.exists(), reason="the pictures are not in the repository")

y, x = np.mgrid[:200, :320] + 0.5  # the centres of the pixels
HILLS = (y > 145 + 20 * np.sin(x / 30)) & (np.hypot(x - 140, y - 170) > 12)
LEVEL = HILLS | (np.hypot(x - 70, y - 50) < 25) | ((np.abs(x - 230) < 41) & (np.abs(y - 63) < 4))
WHITE, BLACK, SKY, SOIL = (255, 255, 255), (0, 0, 0), (135, 206, 235), (110, 70, 30)
SCHEMES = [(WHITE, BLACK), (BLACK, (40, 30, 20)), (SKY, SOIL), (SKY, (110, 180, 210)), ((255, 0, 255), SOIL)]


def painted(sky=SKY, ground=SOIL, mask=LEVEL):
    return Image.fromarray(np.where(mask[..., np.newaxis], ground, sky).astype(np.uint8))


def cut_out():
    return painted((9, 9, 9, 127), (*SOIL, 128))


def png(width, height, depth=1, color_type=0, rows=b"", transparent=None):
    chunks = [(b"IHDR", struct.pack(">2I5B", width, height, depth, color_type, 0, 0, 0))]
    chunks += [(b"tRNS", transparent)] if transparent else []
    chunks += [(b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def assert_is_level(source, background=None):
    mask, image = read_picture(source, background)
    assert np.array_equal(mask, LEVEL)
    assert image.mode == "RGBA"
    assert np.array_equal(np.asarray(image)[..., 3] >= 128, LEVEL)


def assert_differs_only_at_edges(mask, truth):
    blurred = np.asarray(Image.fromarray(truth).convert("L").filter(ImageFilter.BoxBlur(2)))
    assert not mask[blurred == 0].any(), "specks"
    assert mask[blurred == 255].all(), "holes"


@pytest.fixture
def saved(tmp_path):
    def save(content, name, **options):
        if isinstance(content, bytes):
            (tmp_path / name).write_bytes(content)
        else:
            content.save(tmp_path / name, **options)
        return tmp_path / name

    return save


@pytest.fixture
def pygame():
    return pytest.importorskip("pygame")


@pytest.mark.parametrize("name", ["level.png", "level.webp", "level.tiff"])
def test_solid_is_at_least_half_opaque(saved, name):
    assert_is_level(saved(cut_out(), name))


@pytest.mark.parametrize("name", ["level.png", "level.webp", "level.tiff"])
def test_colours_outlive_their_file(saved, name):
    path = saved(cut_out(), name)
    _, image = read_picture(path)
    path.unlink()
    assert pickle.loads(pickle.dumps(image)).tobytes() == image.tobytes()


def test_transparency_wins_over_background():
    assert_is_level(cut_out(), background=SOIL)


@pytest.mark.parametrize(("sky", "ground"), SCHEMES)
@pytest.mark.parametrize("name", ["level.png", "level.gif", "level.bmp", "level.webp"])
def test_plain_background_of_any_colour_is_air(saved, sky, ground, name):
    assert_is_level(str(saved(painted(sky, ground), name, lossless=True)))


@pytest.mark.parametrize("mode", ["RGBA", "RGBX", "RGBa", "LA", "L", "CMYK", "YCbCr", "HSV", "I", "F"])
def test_any_mode_gives_the_same_level(mode):
    assert_is_level(painted().convert("RGBA" if mode == "RGBa" else "RGB").convert(mode))


@pytest.mark.parametrize("mask", [LEVEL, ~LEVEL])
def test_one_bit_picture(saved, mask):
    assert_is_level(saved(Image.fromarray(mask), "level.png"))


@pytest.mark.parametrize("name", ["level.png", "level.gif"])
def test_transparent_palette_entry_is_air_even_if_rare(saved, name):
    image = Image.fromarray(LEVEL.astype(np.uint8))
    image.putpalette([*SKY, *SOIL])
    mask, _ = read_picture(saved(image, name, transparency=1))
    assert np.array_equal(mask, ~LEVEL)


@pytest.mark.parametrize("name", ["level.png", "level.tiff"])
def test_sixteen_bit_grey_is_scaled_not_clipped(saved, name):
    path = saved(Image.fromarray(np.where(LEVEL, 80 * 257, 200 * 257).astype(np.uint16)), name)
    assert_is_level(path)
    assert read_picture(path)[1].getpixel((0, 199)) == (80, 80, 80, 255)


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "transparent"),
    [
        (2, 0, b"\x90", b"\0\2"),
        (4, 0, b"\x73", b"\0\7"),
        (16, 0, b"\x12\x34\x12\x35", b"\x12\x34"),
        (16, 2, b"\x12\x34" * 3 + b"\x34\x00" * 3, b"\x12\x34" * 3),
    ],
)
def test_transparent_colour_at_any_depth(saved, depth, color_type, row, transparent):
    path = saved(png(2, 1, depth, color_type, b"\0" + row, transparent), "two.png")
    with Image.open(path) as image:
        for source in (path, image, image.copy()):
            assert read_picture(source)[0].tolist() == [[False, True]]


@pytest.mark.parametrize(("sky", "ground"), SCHEMES)
@pytest.mark.parametrize("quality", [50, 75, 95])
@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("a.webp", "RGB")])
def test_lossy_compression_leaves_no_specks_or_holes(saved, sky, ground, name, mode, quality):
    mask, _ = read_picture(saved(painted(sky, ground).convert(mode), name, quality=quality))
    assert_differs_only_at_edges(mask, LEVEL)


def test_grainy_background_is_found():
    grainy = np.asarray(painted()) + np.random.default_rng(0).normal(0, 6, (*LEVEL.shape, 3))
    mask, _ = read_picture(Image.fromarray(grainy.clip(0, 255).astype(np.uint8)))
    assert_differs_only_at_edges(mask, LEVEL)


def test_pale_ground_is_solid_beside_dark_ground():
    image = painted(WHITE, (235, 235, 235))
    image.paste("black", mask=Image.fromarray(LEVEL & (x % 20 < 5)))
    assert_is_level(image)


@pytest.mark.parametrize("name", ["lines.png", "lines.jpg"])
def test_one_pixel_lines_survive(saved, name):
    lines = (x == y) | (x == 250.5) | ((x == 200.5) & (y == 30.5))
    mask, _ = read_picture(saved(painted(WHITE, BLACK, lines), name))
    assert np.array_equal(mask, lines)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["level.jpg", "level.png", "level.tiff"])
def test_exif_orientation_is_applied_once(saved, orientation, name):
    # The EXIF standard says which sides of the scene the first stored row and column are.
    stored = LEVEL[::-1] if orientation in (3, 4, 7, 8) else LEVEL
    stored = stored[:, ::-1] if orientation in (2, 3, 6, 7) else stored
    stored = stored.T if orientation >= 5 else stored
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    mask, image = read_picture(saved(painted(mask=stored), name, exif=exif))
    assert_differs_only_at_edges(mask, LEVEL)
    assert ExifTags.Base.Orientation not in image.getexif()


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\x08\0\0\0\x09\0"])
@pytest.mark.parametrize("name", ["level.jpg", "level.png"])
def test_damaged_exif_is_ignored(saved, exif, name):
    assert_differs_only_at_edges(read_picture(saved(painted(), name, exif=exif))[0], LEVEL)


def test_callers_image_is_left_alone():
    image = painted().convert("RGBA")
    image.info["dpi"] = (72, 72)
    assert read_picture(image)[1].getpixel((0, 0)) == (*SKY, 0)
    assert image.getpixel((0, 0)) == (*SKY, 255)
    assert image.info == {"dpi": (72, 72)}


@pytest.mark.parametrize("background", ["white", "#fff", WHITE, [250, 255, 252, 255], np.full(3, 255)])
def test_background_can_be_the_rarer_colour(background):
    mask, _ = read_picture(painted(SOIL, WHITE), background)
    assert np.array_equal(mask, ~LEVEL)


@pytest.mark.parametrize("background", ["skyish", (1, 2), (0, 0, 256), (0, 0, np.nan), 5, ("a", "b", "c")])
def test_bad_background_is_named(background):
    with pytest.raises((ValueError, TypeError), match="background must be"):
        read_picture(painted(), background)


@pytest.mark.parametrize(
    "image",
    [
        painted(mask=y > 100),
        Image.linear_gradient("L"),
        Image.fromarray(np.random.default_rng(0).integers(0, 256, (99, 99, 3), dtype=np.uint8)),
    ],
    ids=["halves", "gradient", "noise"],
)
def test_without_a_commonest_colour_it_asks_for_background(image):
    with pytest.raises(ValueError, match="pass background"):
        read_picture(image)


CAVE = np.hypot(x - 160, y - 100) > 60
MOSTLY_GROUND = {"hill": y > 60, "cave": CAVE, "pit": CAVE & ((np.abs(x - 160) > 20) | (y < 100))}


@pytest.mark.parametrize("shape", MOSTLY_GROUND)
@pytest.mark.parametrize(("sky", "ground"), [(SKY, SOIL), (WHITE, BLACK), (BLACK, WHITE), (BLACK, SOIL)])
def test_a_picture_that_is_mostly_ground_warns_and_can_be_put_right(saved, shape, sky, ground):
    truth = MOSTLY_GROUND[shape]
    path = saved(painted(sky, ground, truth), "level.png")
    with pytest.warns(UserWarning, match=f"level.png .*#{bytes(ground).hex()}, was taken as air") as caught:
        assert np.array_equal(Terrain.from_image(path).mask, ~truth)
    assert [warning.filename for warning in caught] == [__file__]
    assert np.array_equal(Terrain.from_image(path, solid=ground).mask, truth)
    assert np.array_equal(Terrain.from_image(path, background=sky).mask, truth)


def test_an_island_in_the_sky_and_a_closed_room_give_no_warning():
    room = (np.abs(x - 160) > 150) | (np.abs(y - 100) > 90)
    assert np.array_equal(Terrain.from_image(painted(SKY, SOIL, ~CAVE)).mask, ~CAVE)
    assert np.array_equal(Terrain.from_image(painted(BLACK, SOIL, room)).mask, room)


def test_a_tile_that_is_all_ground():
    tile = Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 32, 3), dtype=np.uint8))
    terrain = Terrain.from_image(tile, solid="opaque")
    assert terrain.mask.all()
    assert terrain.image.tobytes() == tile.convert("RGBA").tobytes()
    with pytest.warns(UserWarning, match="is empty.*'opaque'"):
        Terrain.from_image(Image.new("RGB", (32, 32), SOIL))


@pytest.mark.parametrize(
    ("solid", "expected"),
    [("opaque", "0111"), ("dark", "0110"), ("light", "0001"), ("Dark Red", "0010"), ([0, 0, 0], "0100")],
)
def test_solid_chooses_among_the_opaque_pixels(solid, expected):
    row = [(0, 0, 0, 0), (0, 0, 0, 255), (139, 0, 0, 255), (200, 200, 90, 255)]
    terrain = Terrain.from_image(Image.fromarray(np.array([row], np.uint8)), solid=solid)
    assert terrain.mask.tolist() == [[mark == "1" for mark in expected]]
    assert np.array_equal(np.asarray(terrain.image)[..., 3] == 255, terrain.mask)


@pytest.mark.parametrize("solid", ["dark", SOIL])
def test_solid_in_a_lossy_picture(saved, solid):
    assert_differs_only_at_edges(Terrain.from_image(saved(painted(), "a.jpg"), solid=solid).mask, LEVEL)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solid": "opaqe"}, "solid must be 'opaque', 'dark', 'light' or a colour.*'opaqe'"),
        ({"solid": True}, "solid must be"),
        ({"solid": "dark", "background": "white"}, "not both"),
        ({"flip_y": "yes"}, "flip_y must be True or False"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Terrain.from_image(painted(), **options)


@pytest.mark.parametrize(
    ("name", "sky"),
    [
        ("Sky Blue", SKY),
        ("0x87ceeb", SKY),
        ("gray50", (127,) * 3),
        ("green", (0, 255, 0)),
        ("green", (0, 128, 0)),
    ],
)
def test_background_is_spelt_as_any_colour_is(name, sky):
    assert_is_level(painted(sky), name)


@pytest.mark.parametrize("truth", [LEVEL, ~LEVEL, y > 100])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_a_picture_of_0s_and_1s_is_solid_at_the_1s(saved, truth, mode):
    path = saved(Image.fromarray(truth.astype(np.uint8)).convert(mode), "mask.png")
    for options in ({}, {"solid": "light"}, {"solid": (1, 1, 1)}, {"background": "black"}):
        assert np.array_equal(Terrain.from_image(path, **options).mask, truth)


@pytest.mark.parametrize(("sky", "ground"), [(0, 1023), (1023, 0), (900, 300), (4095, 2000)])
def test_ten_or_twelve_bits_stored_in_sixteen(saved, sky, ground):
    assert_is_level(saved(Image.fromarray(np.where(LEVEL, ground, sky).astype(np.uint16)), "level.png"))


def test_a_sixteen_bit_key_with_small_channels_is_transparent_and_black_is_not(saved):
    key = struct.pack(">3H", 0, 10, 200)
    row = key + struct.pack(">6H", 0, 0, 0, 0, 10 * 257, 200 * 257)
    path = saved(png(3, 1, 16, 2, b"\0" + row, key), "three.png")
    with Image.open(path) as image:
        for source in (path, image, image):
            terrain = Terrain.from_image(source)
            assert terrain.mask.tolist() == [[False, True, True]]
            assert terrain.image.getpixel((2, 0)) == (0, 10, 200, 255)


def test_flip_y_stands_the_picture_on_its_origin():
    terrain = Terrain.from_image(painted(), flip_y=True, origin=(10, 20), scale=0.5)
    assert np.array_equal(terrain.mask, LEVEL[::-1])
    assert terrain.image.getpixel((0, 0)) == (*SOIL, 255)
    assert terrain.is_solid((11, 21))
    assert not terrain.is_solid((11, 119))


def test_flip_y_turns_a_pygame_mask(pygame):
    source = pygame.Mask((1, 2))
    source.set_at((0, 1))
    assert Terrain.from_image(source, flip_y=True).mask.tolist() == [[True], [False]]


@pytest.mark.parametrize("solid", ['"dark"', '"Dark"', '"#6e461e"', "[110, 70, 30]"])
def test_a_scene_takes_solid_and_flip_y(saved, solid):
    saved(painted(mask=y > 60), "level.png")
    text = f'[[terrain]]\nimage = "level.png"\nsolid = {solid}\nflip_y = true\n'
    text += '[[terrain]]\nmask = [".#", "##"]\nflip_y = true\n'
    drawn, typed = carom.load(saved(text.encode(), "level.toml")).obstacles
    assert np.array_equal(drawn.mask, y < 140)
    assert typed.mask.tolist() == [[True, True], [False, True]]


def test_surface_with_alpha(pygame):
    assert_is_level(pygame.image.frombytes(cut_out().tobytes(), (320, 200), "RGBA"))


@pytest.mark.parametrize("depth", [8, 16, 24, 32, "alpha"])
def test_opaque_surface_with_or_without_a_colour_key(pygame, depth):
    surface = pygame.Surface((320, 200), *((pygame.SRCALPHA, 32) if depth == "alpha" else (0, depth)))
    colors = painted((0, 0, 255), (255, 0, 0))
    surface.blit(pygame.image.frombytes(colors.tobytes(), (320, 200), "RGB"), (0, 0))
    assert_is_level(surface)
    assert_is_level(surface, pygame.Color("blue"))
    surface.set_colorkey("red")
    mask, image = read_picture(surface)
    assert np.array_equal(mask, ~LEVEL)
    assert image.getpixel((0, 0)) == pytest.approx((0, 0, 255, 255), abs=8)  # 16 bits are coarse


def test_pygame_mask_has_no_colours(pygame):
    source = pygame.Mask((67, 3))
    source.set_at((65, 1))
    mask, image = read_picture(source)
    assert mask.shape == (3, 67)
    assert np.argwhere(mask).tolist() == [[1, 65]]
    assert image is None


def test_pygame_is_not_imported(saved):
    code = "import sys, carom._terrain.pictures as p; p.read_picture(sys.argv[1])\n"
    code += "assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, saved(painted(), "level.png")], check=True)


def test_missing_file_and_directory_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"gone\.png"):
        read_picture(tmp_path / "gone.png")
    with pytest.raises(OSError, match=tmp_path.name):
        read_picture(tmp_path)


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"<html>Not found</html>", "not a picture")])
def test_file_that_is_no_picture_is_named(saved, content, cause):
    with pytest.raises(ValueError, match=rf"level\.png is {cause}"):
        read_picture(saved(content, "level.png"))


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "bmp", "webp", "tiff"])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_file_that_is_cut_short_is_named(saved, kind, share):
    whole = io.BytesIO()
    painted().save(whole, kind)
    with pytest.raises(ValueError, match=rf"level\.{kind} .*cut short"):
        read_picture(saved(whole.getvalue()[: int(share * whole.tell())], f"level.{kind}"))


@pytest.mark.parametrize("side", [8193, 10_000, 100_000])
def test_picture_over_the_limit_is_refused_before_decoding(saved, side):
    with pytest.raises(ValueError, match=r"huge\.png is too large") as error:
        read_picture(saved(png(side, side), "huge.png"))
    assert "8192 x 8192" in str(error.value)
    assert f"{side} x {side}" in str(error.value) or str(side**2) in str(error.value)


def test_picture_at_the_limit_loads(saved):
    rows = bytes(1025) * 8191 + b"\0" + b"\xff" * 1024
    mask, _ = read_picture(saved(png(8192, 8192, rows=rows, transparent=b"\0\0"), "big.png"))
    assert np.count_nonzero(mask) == np.count_nonzero(mask[-1]) == 8192


def test_other_sources_are_refused():
    with pytest.raises(TypeError, match=r"source must be a path.*got ndarray"):
        read_picture(LEVEL)


@needs_data
def test_every_kind_of_png_is_read():
    expected = json.loads((DATA / "pngsuite/expected_solid.json").read_text())
    for path in (DATA / "pngsuite").glob("*.png"):
        mask, _ = read_picture(path, background="white")
        if rows := expected.pop(path.name, None):
            assert mask.tolist() == [[mark == "#" for mark in row] for row in rows], path.name
    assert not expected


@needs_data
@pytest.mark.parametrize("name", ["level.bmp", "level.jpg"])
def test_hand_drawn_map_on_a_plain_sky_is_the_same_level(saved, name):
    with Image.open(DATA / "maps/hedgewars_Castle.png") as colors:
        truth = np.asarray(colors.getchannel("A")) >= 128
        flattened = Image.alpha_composite(Image.new("RGBA", colors.size, SKY), colors).convert("RGB")
    assert_differs_only_at_edges(read_picture(saved(flattened, name))[0], truth)
