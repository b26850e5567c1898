"""Draws discs by the thousand, from sprites that all discs of one size and colour share."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view.balls import LEAST_RADIUS, LIGHT, SHADED_RADIUS, SHADING, mark_color
from carom._view.colors import Rgba
from carom._view.outlines import Window
from carom._view.primitives import Disc
from carom.draw._antialias import Blit, fill, round_cover
from carom.vec import Vec2

# In pixels. A disc of a larger radius has no sprite, and is filled as a polygon.
LARGEST = 160.0
# A sprite's key is one number, so that numpy can work out a whole crowd's. From the high bits down it holds
# the colour (32 bits), the style (2), the radius in quarters of a pixel (10) and the phase (2). The phase
# says whether the centre is half a pixel to the right, and half a pixel down.
SHADED, MARK = 1 << 12, 2 << 12
_CACHED_PIXELS = 8_000_000


def ink_of(color: Rgba) -> int:
    """A colour, as its part of a key."""
    return int.from_bytes(color) << 14


class _Sprites(dict[int, pygame.Surface]):
    """Makes each sprite when it is first wanted, by tinting a grey model. It is emptied when it gets full."""

    pixels = 0

    def __missing__(self, key: int) -> pygame.Surface:
        model, gleam = grey_model(key % MARK)
        sprite = model.copy()
        sprite.fill(_color_of(key), special_flags=pygame.BLEND_RGBA_MULT)
        sprite.blit(gleam, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
        if self.pixels > _CACHED_PIXELS:
            self.clear()
            self.pixels = 0
        # A surface's own bookkeeping weighs about as much as 100 pixels.
        self.pixels += sprite.get_width() ** 2 + 100
        self[key] = sprite
        return sprite


_sprites = _Sprites()


class Discs:
    """Draws arrays of discs, which are flat unless their style is `SHADED` or that of a ball's `MARK`."""

    def __init__(self, style: int = 0) -> None:
        self._style = style
        self._radii = np.empty(0)
        self._inks = self._kinds = np.empty(0, np.int64)
        self._table, self._is_blank = np.empty((0, 4), object), np.empty((0, 4), bool)

    def draw(
        self,
        surface: pygame.Surface,
        centers: Floats,
        radii: Floats,
        inks: NDArray[np.int64],
        wanted: NDArray[np.bool_] | bool = True,
    ) -> None:
        """Draws them in order, so a disc that is too big for a sprite splits the batch."""
        window = Window(0, 0, *surface.get_size())
        (x, y), reach = centers.T, radii + 1
        in_view = (x > -reach) & (x - reach < window.right) & (y > -reach) & (y - reach < window.bottom)
        (seen,) = (in_view & wanted).nonzero()
        if not len(seen):
            return
        if inks is not self._inks or not np.array_equal(radii, self._radii):
            self._sort(radii, inks)
        start = 0
        for end in (radii[seen] > LARGEST).nonzero()[0].tolist():
            self._blit(surface, x, y, seen[start:end])
            big, start = seen[end], end + 1
            color = _color_of(inks.item(big) | self._style)
            surface.blits(fill(Disc(Vec2(x[big], y[big]), radii[big], color), window), False)
        self._blit(surface, x, y, seen[start:])

    def _sort(self, radii: Floats, inks: NDArray[np.int64]) -> None:
        """Gives the discs of each size and colour a row of the table, which has a sprite for each phase."""
        sizes = np.rint(4 * radii.clip(LEAST_RADIUS, LARGEST)).astype(np.int64)
        kinds, self._rows = np.unique(inks | self._style | sizes << 2, return_inverse=True)
        # The sprites that were already in the table stay.
        _, new, old = np.intersect1d(kinds, self._kinds, assume_unique=True, return_indices=True)
        table, is_blank = np.empty((len(kinds), 4), object), np.ones((len(kinds), 4), bool)
        table[new], is_blank[new] = self._table[old], self._is_blank[old]
        self._kinds, self._table, self._is_blank = kinds, table, is_blank
        self._radii, self._inks, self._reaches = radii, inks, sizes // 4 + 1

    def _blit(self, surface: pygame.Surface, x: Floats, y: Floats, discs: NDArray[np.intp]) -> None:
        across, down = (np.rint(2 * values[discs]).astype(np.intp) for values in (x, y))
        table, is_blank, reaches = self._table.ravel(), self._is_blank.ravel(), self._reaches[discs]
        slots = self._rows[discs] << 2 | (across & 1) << 1 | down & 1
        for slot in set(slots[is_blank[slots]].tolist()):
            table[slot], is_blank[slot] = _sprites[self._kinds.item(slot >> 2) | slot & 3], False
        corners = zip(((across >> 1) - reaches).tolist(), ((down >> 1) - reaches).tolist(), strict=True)
        sprites = zip(table[slots].tolist(), corners, strict=True)
        # Only pygame-ce has `fblits`. SDL's own blending is quicker, but darkens edges on a clear surface.
        if hasattr(surface, "fblits"):
            surface.fblits(sprites, 0 if surface.get_masks()[3] else pygame.BLEND_ALPHA_SDL2)
        else:
            surface.blits(sprites, False)


def flat_disc(x: float, y: float, radius: float, color: Rgba) -> Blit:
    """One disc with no shading. It must be small enough for a sprite."""
    across, down, size = round(2 * x), round(2 * y), round(4 * radius)
    sprite, reach = _sprites[ink_of(color) | size << 2 | across % 2 << 1 | down % 2], size // 4 + 1
    return sprite, (across // 2 - reach, down // 2 - reach), (0, 0, *sprite.get_size())


def _color_of(key: int) -> Rgba:
    red, green, blue, alpha = (key >> 14).to_bytes(4)
    return mark_color((red, green, blue, alpha)) if key & MARK else (red, green, blue, alpha)


@functools.lru_cache(maxsize=256)
def grey_model(key: int) -> tuple[pygame.Surface, pygame.Surface]:
    """A disc in greys, to be multiplied by a colour, and the highlight that is added after that."""
    radius = (key % SHADED >> 2) / 4
    reach = int(radius) + 1
    steps = np.arange(2 * reach + 1, dtype=np.float32) + 0.5 - reach
    x, y = steps[:, None] - (key & 2) / 4, steps[None, :] - (key & 1) / 2
    model, gleam = (pygame.Surface((len(steps), len(steps)), pygame.SRCALPHA) for _ in range(2))
    model.fill("white")
    pygame.surfarray.pixels_alpha(model)[:] = 255 * round_cover(radius, np.hypot(x, y))
    if key & SHADED and radius >= SHADED_RADIUS:
        from_light = np.hypot(x / radius - LIGHT[0], y / radius - LIGHT[1])
        stops, greys, opacities = np.transpose(SHADING)
        for surface, levels in ((model, 255 - opacities), (gleam, greys * opacities / 255)):
            pygame.surfarray.pixels3d(surface)[:] = np.interp(from_light, stops, levels)[..., None]
    return model, gleam
