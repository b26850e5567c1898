"""The few kinds of mark that every look is made of, and that every output can render.

Lengths are in the world's units, except within a `Symbol`. Two equal primitives look the same, which is how
drawing knows that what it painted is still good. So a look gives its points as tuples, not as arrays.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from carom._core.checks import Floats
from carom._terrain.bitmap import Bitmap
from carom._view.colors import Rgba
from carom.vec import Vec2

if TYPE_CHECKING:
    from PIL.Image import Image

Points: TypeAlias = "tuple[Vec2, ...] | Floats"


class Disc(NamedTuple):
    center: Vec2
    radius: float
    color: Rgba


class Fill(NamedTuple):
    """The inside of a polygon, and of any `more`. A loop that winds against the one round it is a hole."""

    points: Points
    color: Rgba
    more: tuple[Points, ...] = ()


class Stroke(NamedTuple):
    """A line through the points, with round ends and corners. To close it, repeat the first point."""

    points: Points
    width: float
    color: Rgba


class ArcStroke(NamedTuple):
    """A line along a circle, from the angle `start` to `start + span`, with round ends."""

    center: Vec2
    radius: float
    start: float
    span: float
    width: float
    color: Rgba


class Picture(NamedTuple):
    """A bitmap's solid pixels, as squares of side `scale`. They take `color` where `image` has none."""

    origin: Vec2
    scale: float
    bitmap: Bitmap
    image: Image | None
    color: Rgba

    def crop(self, left: int, top: int, right: int, bottom: int) -> Image | None:
        """The colours of those pixels, clear where they are not solid. None if they are all clear."""
        from PIL import Image  # Pillow is slow to import.

        from carom._terrain.ground import HALF_OPAQUE

        solid = self.bitmap.region(left, top, right - left, bottom - top)
        if not solid.any():
            return None
        # For speed, one 32-bit number holds a pixel's four channels.
        pixels = np.array(self.color, np.uint8).view(np.uint32)
        if self.image is not None:
            painted = np.array(self.image.crop((left, top, right, bottom)))
            is_drawn = painted[..., 3] >= HALF_OPAQUE
            painted[..., 3] = 255
            pixels = np.where(is_drawn, painted.view(np.uint32)[..., 0], pixels)
        return Image.frombytes("RGBA", (right - left, bottom - top), (pixels * solid).tobytes())


class Along(NamedTuple):
    """Places about `gap` pixels apart, round a shape's edge or along the middle of a thin line."""

    shape: Shape
    gap: float


class Faces(NamedTuple):
    """Places about `gap` pixels apart on a shape's surface, at each of which +x is turned to point outward.

    A line has a face on each side. With `toward`, only the faces that look that way are used.
    """

    shape: Shape
    gap: float
    toward: Vec2 | None = None


class Within(NamedTuple):
    """Places on a square grid inside a polygon, `gap` pixels apart."""

    points: Points
    gap: float


class Symbol(NamedTuple):
    """Shapes that keep their size at any zoom, drawn `at` one place or many.

    They are measured in pixels from that place, and may reach up to 32 from it.
    """

    shapes: tuple[Shape, ...]
    at: Vec2 | Along | Faces | Within


Shape: TypeAlias = Disc | Fill | Stroke | ArcStroke
Primitive: TypeAlias = Shape | Picture | Symbol
# How one thing looks: its primitives, from the back to the front.
Look: TypeAlias = list[Primitive]
