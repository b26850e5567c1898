"""Writes SVG drawings, and compares a level with a picture of what should be solid."""

import io
import math

import numpy as np
import pytest
from PIL import Image

import carom


def drawing(body, root='viewBox="0 0 200 200"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>{body}</svg>"


def level_of(folder, text):
    path = folder / "level.svg"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return carom.load(path)


def rendered(text, zoom=2):
    """By resvg, which has nothing in common with carom's reader."""
    # It is installed under Wine, but lacks a library there.
    resvg_py = pytest.importorskip("resvg_py", exc_type=ImportError)
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=text, zoom=zoom, dpi=96))))


def is_solid(world, point):
    return bool(world.within(point, 1e-6))


def mismatches(world, picture, zoom, step=3):
    """The points that are painted but not solid, or solid but not painted. Those on an edge are left out."""
    alpha = np.asarray(picture.convert("RGBA"))[..., 3]
    around = np.lib.stride_tricks.sliding_window_view(np.pad(alpha, 1, "edge"), (3, 3))
    is_painted = (alpha == 255) | ((alpha > 0) & (around.min(axis=(2, 3)) == around.max(axis=(2, 3))))
    is_clear = around.max(axis=(2, 3)) == 0
    assert is_painted.any()
    return [
        point
        for row, column in np.argwhere(is_painted | is_clear).tolist()
        if (column + 2 * row) % (step * step) == 0
        and is_solid(world, point := ((column + 0.5) / zoom, (row + 0.5) / zoom)) != is_painted[row, column]
    ]


def kinks(obstacle):
    """The corners of a curve or a region, each with its turn in degrees. An arc turns by 4 atan(bulge)."""
    leaving, arriving = {}, {}
    for ax, ay, bx, by, bulge in obstacle._edges:
        chord, half_turn = math.atan2(by - ay, bx - ax), 2 * math.atan(bulge)
        leaving[ax, ay], arriving[bx, by] = chord - half_turn, chord + half_turn
    turns = {
        at: abs(math.remainder(leaving[at] - arriving[at], math.tau)) for at in leaving.keys() & arriving
    }
    return {at: round(math.degrees(turn)) for at, turn in turns.items() if turn > 1e-7}
