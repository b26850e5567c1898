"""Smooth shapes and text, placed in stage units and drawn at the surface's own resolution."""

import functools
from collections.abc import Iterable
from typing import Literal, TypeAlias

import numpy as np
import pygame

from carom import Vec2
from carom.draw import Camera
from carom.games.shell import theme
from carom.games.shell.theme import Rgb

Point: TypeAlias = tuple[float, float]
Rect: TypeAlias = tuple[float, float, float, float]

_FINENESS = 3


class Canvas:
    """The stage, as large as fits in the middle of a surface. A subsurface makes a preview."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(min(width / theme.STAGE[0], height / theme.STAGE[1]), 0.01)
        self._view = Camera(self.scale, (Vec2(width, height) - Vec2(*theme.STAGE) * self.scale) / 2)

    def to_stage(self, pixel: Point) -> Vec2:
        return self._view.to_world(pixel)

    def camera(self, origin: Point = (0, 0), scale: float = 1, *, flip_y: bool = False) -> Camera:
        """For `draw_world`: the world's origin is at `origin` on the stage, and its unit is `scale` long."""
        return Camera(self.scale * scale, self._view.to_screen(origin), flip_y)

    def text(
        self,
        words: str,
        at: Point,
        size: float = theme.BODY,
        color: Rgb = theme.TEXT,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        """One line, whose middle is level with `at`."""
        picture = _lettering(words, self._font_size(size), color)
        x, y = self._pixel(*at)
        x -= picture.get_width() * {"left": 0, "center": 0.5, "right": 1}[align]
        self.surface.blit(picture, (round(x), round(y - picture.get_height() / 2)))

    def text_width(self, words: str, size: float = theme.BODY) -> float:
        return _font(self._font_size(size) * _FINENESS).size(words)[0] / _FINENESS / self.scale

    def box(self, rect: Rect, color: Rgb = theme.PANEL, corner: float = 12) -> None:
        """A filled rectangle with round corners."""
        left, top = map(round, self._pixel(rect[0], rect[1]))
        right, bottom = map(round, self._pixel(rect[0] + rect[2], rect[1] + rect[3]))
        area = pygame.Rect(left, top, max(right - left, 1), max(bottom - top, 1))
        radius = min(round(corner * self.scale), area.width // 2, area.height // 2)
        # `fill` misplaces a rect that begins off the surface.
        edge = pygame.Rect(left + radius, top, area.width - 2 * radius, radius)
        for band in (edge, area.inflate(0, -2 * radius), edge.move(0, area.height - radius)):
            self.surface.fill(color, band.clip(self.surface.get_rect()))
        if radius:
            disc = _disc(radius, color, 0, 1)
            for x, from_x in ((left, 1), (right - radius, radius + 1)):
                for y, from_y in ((top, 1), (bottom - radius, radius + 1)):
                    self.surface.blit(disc, (x, y), (from_x, from_y, radius, radius))

    def disc(
        self,
        center: Point,
        radius: float,
        color: Rgb,
        opacity: float = 1,
        *,
        width: float = 0,
        blur: float = 0,
    ) -> None:
        """A disc, or a ring if it has a `width`. `blur` softens its edge, for a glow or a shadow."""
        sizes = [round(size * self.scale * 2) / 2 for size in (radius, width, blur)]
        picture = _disc(sizes[0], color, max(sizes[1], 1) if width else 0, max(sizes[2], 1))
        picture.set_alpha(round(255 * opacity))
        x, y = self._pixel(*center)
        self.surface.blit(picture, picture.get_rect(center=(round(x), round(y))))
        picture.set_alpha(255)

    def line(self, points: Iterable[Point], color: Rgb, width: float = 1) -> None:
        """A thin line through the points."""
        path = [self._pixel(*point) for point in points]
        if len(path) < 2:
            return
        # pygame smooths only one-pixel lines, so a wider one is several, side by side.
        reach = max(width * self.scale - 1, 0) / 2
        steps = np.linspace(-reach, reach, int(3 * reach) + 2).tolist() if reach > 0.3 else [0]
        for right, down in {(0, step) for step in steps} | {(step, 0) for step in steps}:
            pygame.draw.aalines(
                self.surface, color, False, [(x + right - 0.5, y + down - 0.5) for x, y in path]
            )

    def arrow(self, start: Point, end: Point, color: Rgb, width: float = 2) -> None:
        shaft = Vec2(*end) - start
        barb = shaft.normalized() * min(shaft.length / 2, 10)
        self.line([start, end], color, width)
        self.line([end - barb.rotated(0.5), end, end - barb.rotated(-0.5)], color, width)

    def dim(self, opacity: float) -> None:
        """Fade all that has been drawn toward the background."""
        veil = pygame.Surface(self.surface.get_size())
        veil.fill(theme.BACKGROUND)
        veil.set_alpha(round(255 * opacity))
        self.surface.blit(veil, (0, 0))

    def _pixel(self, x: float, y: float) -> Point:
        """`Camera.to_screen` without its checks, which add up over a frame's hundreds of calls."""
        left, top = self._view.offset
        return left + x * self.scale, top + y * self.scale

    def _font_size(self, size: float) -> int:
        # pygame shrinks its bundled font to 11/16 of the size asked for.
        return max(round(size * self.scale * 16 / 11), 4)


@functools.lru_cache(maxsize=64)
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    # A font that outlives `pygame.quit` crashes when it is used.
    pygame.register_quit(_font.cache_clear)
    return pygame.font.Font(None, size)


@functools.lru_cache(maxsize=512)
def _lettering(words: str, size: int, color: Rgb) -> pygame.Surface:
    # Drawn large and shrunk, because the font's own spacing is ragged at small sizes.
    large = _font(size * _FINENESS).render(words or " ", True, color)
    width, height = large.get_size()
    return pygame.transform.smoothscale(large, (round(width / _FINENESS), round(height / _FINENESS)))


@functools.lru_cache(maxsize=512)
def _disc(radius: float, color: Rgb, width: float, blur: float) -> pygame.Surface:
    reach = int(np.ceil(radius + blur / 2))
    steps = np.arange(-reach, reach) + 0.5
    depth = radius - np.hypot(steps[:, None], steps)
    if width:
        depth = np.minimum(depth, width - depth)
    picture = pygame.Surface(depth.shape, pygame.SRCALPHA)
    picture.fill(color)
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.clip(depth / blur + 0.5, 0, 1)
    return picture
