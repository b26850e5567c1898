"""Draws carom's things, paths and labels as SVG, for the diagrams in diagrams.py.

A sheet has a dark background of its own, so it reads the same on a light page and on a dark one.
"""

import copy
import math
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

import numpy as np

import carom
from carom import Vec2

WIDTH = 760
PAPER, INK, MUTED, SOLID = "#182238", "#eef2f8", "#a3b0c7", "#6f82a6"
ORANGE, BLUE, GREEN, RED = "#ffb347", "#5cc2ff", "#63cf8f", "#ff7b7b"
EARTH, CLOTH = "#7d6048", "#1d5c47"

Point = Sequence[float]


class Panel:
    """A part of a sheet. Points and radii are in a world's units; text and strokes are in pixels."""

    def __init__(self, svg: ElementTree.Element, corner: Point, scale: float) -> None:
        self.svg, self.corner, self.scale = svg, Vec2(*corner), scale

    def line(self, points: Iterable[Point], color: str, width: float = 2, *, dashed: bool = False) -> None:
        dashes = {"stroke_dasharray": "3 5"} if dashed else {}
        self._add("polyline", points=self._listed(points), stroke=color, stroke_width=width, **dashes)

    def polygon(self, points: Iterable[Point], color: str, opacity: float = 1) -> None:
        self._add("polygon", points=self._listed(points), fill=color, opacity=opacity)

    def disc(self, center: Point, radius: float, color: str, opacity: float = 1) -> None:
        x, y = self._placed(center)
        self._add("circle", cx=x, cy=y, r=radius * self.scale, fill=color, opacity=opacity)

    def ring(self, center: Point, radius: float, color: str) -> None:
        x, y = self._placed(center)
        self._add("circle", cx=x, cy=y, r=radius * self.scale, stroke=color, stroke_width=1.5)

    def dot(self, center: Point, color: str = INK) -> None:
        self.disc(center, 3.5 / self.scale, color)

    def arrow(self, tail: Point, tip: Point, color: str = INK) -> None:
        back = (Vec2(*tail) - tip).normalized() * (9 / self.scale)
        self.line([tail, back * 0.5 + tip], color)
        self.polygon([tip, back.rotated(0.45) + tip, back.rotated(-0.45) + tip], color)

    def text(self, at: Point, words: str, color: str = MUTED, anchor: str = "middle") -> None:
        """Words in `backquotes` are set as code."""
        x, y = self._placed(at)
        label = self._add("text", x=x, y=y + 5, fill=color, text_anchor=anchor)
        for index, part in enumerate(words.split("`")):
            font = {"font-family": "Menlo, Consolas, monospace"} if index % 2 else {}
            if part:
                ElementTree.SubElement(label, "tspan", font).text = part

    def pixels(self, mask: np.ndarray, color: str) -> None:
        """Draws a square for each true pixel, joined into one bar for each run along a row."""
        bars = []
        for row, values in enumerate(mask):
            for start, end in np.flatnonzero(np.diff(values, prepend=False, append=False)).reshape(-1, 2):
                (x, y), length = self._placed((start, row)), (end - start) * self.scale
                bars.append(f"M{x:g} {y:g}h{length:g}v{self.scale:g}h{-length:g}z")
        self._add("path", d="".join(bars), fill=color)

    def thing(self, thing: carom.Thing, color: str = SOLID) -> None:
        match thing:
            case carom.Ball():
                self.disc(thing.position, thing.radius, color)
            case carom.Peg():
                self.disc(thing.center, thing.radius, color)
            case carom.Polygon():
                self.polygon(thing.points, color)
            case carom.Terrain():
                self.pixels(thing.mask, EARTH)
            case carom.Curve():
                self.line(_seen_from_above(thing), color)
            case carom.Wall() | carom.Chain() | carom.Arc():
                self.line(_middle_line(thing), color, max(thing.thickness * self.scale, 2))

    def _placed(self, point: Point) -> Vec2:
        return self.corner + Vec2(*point) * self.scale

    def _listed(self, points: Iterable[Point]) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self._placed, points))

    def _add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self.svg, tag, written)


class Sheet(Panel):
    """A whole picture."""

    def __init__(self, height: int) -> None:
        attributes = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {WIDTH} {height}",
            "width": str(WIDTH),
            "height": str(height),
            "fill": "none",
            "stroke-linecap": "round",
            "stroke-linejoin": "round",
            "font-family": "Helvetica, Arial, sans-serif",
            "font-size": "14",
        }
        super().__init__(ElementTree.Element("svg", attributes), (0, 0), 1)
        self._add("rect", width=WIDTH, height=height, rx=8, fill=PAPER)

    def panel(self, corner: Point, scale: float = 1) -> Panel:
        """A panel that has its world's origin at `corner`, and `scale` pixels to a unit of length."""
        return Panel(self.svg, corner, scale)

    def column(self, index: int, count: int, title: str, top: float = 0) -> Panel:
        """One of `count` panels side by side, under its title."""
        self.text((WIDTH * (index + 0.5) / count, top + 22), title, INK)
        return self.panel((WIDTH * index / count, top + 40))

    def __str__(self) -> str:
        return ElementTree.tostring(self.svg, encoding="unicode") + "\n"


def _seen_from_above(curve: carom.Curve) -> list[Vec2]:
    """Rays find its line, so it must run from left to right."""
    world = carom.World()
    world.add(copy.copy(curve))
    first, *_, last = curve.points
    hits = [world.cast((x, -WIDTH), (0, 1)) for x in np.linspace(first.x, last.x, 100)[1:-1]]
    return [first, *(hit.point for hit in hits if hit), last]


def _middle_line(thing: carom.Wall | carom.Chain | carom.Arc) -> list[Vec2]:
    if isinstance(thing, carom.Wall):
        return [thing.a, thing.b]
    if isinstance(thing, carom.Chain):
        return [*thing.points, *thing.points[: thing.closed]]
    angles = np.linspace(thing.start, thing.end, math.ceil(10 * (thing.end - thing.start)))
    return [thing.center + Vec2.from_polar(thing.radius, angle) for angle in angles]
