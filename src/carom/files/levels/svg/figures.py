"""Walks a drawing's tree, and lists the painted shapes: where, with what, and through which clips."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from carom._core import biarcs, checks
from carom._core.affine import Affine
from carom._core.pieces import Bezier, Subpath
from carom.files.levels.svg import limits, shapes, values
from carom.files.levels.svg.document import Document, label_of
from carom.files.levels.svg.paints import Paint, Paints, opacity_of, pen_of
from carom.files.levels.svg.strokes import Pen
from carom.files.levels.svg.styles import INHERITED, Style, Styles
from carom.files.levels.svg.values import Units
from carom.vec import Vec2

_GROUPS = ("g", "a", "switch")
_SKIPPED = {
    "text": "text is skipped; convert it to a path to make it solid",
    "flowRoot": "text is skipped; convert it to a path to make it solid",
    "image": "a picture is skipped; Terrain.from_image makes one solid",
    "foreignObject": "HTML is skipped",
}
# The attributes that are read, beside those that are properties.
_READ = ("d", "points", "x1", "y1", "x2", "y2", "pathLength", "viewBox")
_ANIMATIONS = ("animate", "animateMotion", "animateTransform", "set", "script")
# The size that a browser gives a drawing that states none.
_PAGE = Vec2(300, 150)
_WHITE = Paint((255, 255, 255), 1)


@dataclass(eq=False)
class Figure:
    element: Element
    subpaths: list[Subpath]
    place: Affine
    fill: Paint | None = _WHITE
    is_even_odd: bool = False
    stroke: Paint | None = None
    pen: Pen | None = None
    is_pen_fixed: bool = False
    """Whether the pen is in the world's units, whatever the transform."""
    name: str | None = None
    clips: list["Clip"] = field(default_factory=list)


@dataclass(eq=False)
class Clip:
    """A clip path, a mask or a viewport. Its figures are painted in turn. In a mask, black ones hide."""

    figures: list[Figure]
    is_by_lightness: bool = False


class _Context(NamedTuple):
    """What an element takes from those above it."""

    style: Style
    place: Affine
    units: Units
    opacity: float = 1
    name: str | None = None
    is_name_fixed: bool = False
    is_in_clip: bool = False


class _PlacedError(ValueError):
    """It already names its element."""


class Walker:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._styles = Styles(document)
        self._paints = Paints(document, self._styles)
        self._open: list[Element] = []
        self.page = _page_of(document.root, self._styles.where_defined(document.root))

    def figures(self) -> list[Figure]:
        for element in self._document.root.iter():
            if element.tag in _ANIMATIONS:
                self._document.warn(element, "animations and scripts are skipped")
        return self._visit(self._document.root, _Context(INHERITED, Affine(), Units(self.page)))

    def _visit(self, element: Element, outer: _Context, user: Style | None = None) -> list[Figure]:
        """`user` is the style of the `use` that names it."""
        self._document.budget.spend(limits.USES)
        is_viewport = element.tag == "svg" or (element.tag == "symbol" and user is not None)
        if not (is_viewport or element.tag in (*_GROUPS, "use", *shapes.SHAPES, *_SKIPPED)):
            return []
        with self._inside(element):
            context = self._enter(element, outer)
            if context is None:
                return []
            if element.tag in _SKIPPED:
                self._document.warn(element, _SKIPPED[element.tag])
                return []
            if element.tag in shapes.SHAPES:
                figures = self._shape(element, context)
            elif element.tag == "use":
                target = self._document.linked(element)
                figures = [] if target is None else self._visit(target, context, context.style)
            elif is_viewport:
                figures = self._viewport(element, context, user or {})
            else:
                figures = self._children(element, context)
            return self._clipped(figures, element, context)

    @contextlib.contextmanager
    def _inside(self, element: Element) -> Iterator[None]:
        if element in self._open:
            raise ValueError(f"it refers to {label_of(element)}, which it is part of")
        if len(self._open) >= limits.MOST_DEPTH:
            raise ValueError(f"its uses and clips are nested past the limit of {limits.MOST_DEPTH} deep")
        self._open.append(element)
        try:
            yield
        except _PlacedError:
            raise
        except ValueError as error:
            raise _PlacedError(f"{label_of(element)}: {error}") from None
        self._open.pop()

    def _enter(self, element: Element, outer: _Context) -> _Context | None:
        """None if it is hidden, or is scaled to nothing."""
        style = self._styles.of(element, outer.style)
        self._count_text(element, style)
        opacity = 1 if outer.is_in_clip else outer.opacity * opacity_of(style, "opacity")
        if style.get("display") == "none" or opacity == 0 or not _is_wanted(element):
            return None
        units, place = outer.units, outer.place
        if style.get("font-size", "x")[0].isdigit():
            size = Units(Vec2(units.font_size, 0), units.font_size).length("x", style["font-size"])
            units = units._replace(font_size=size)
        if "transform" in style:
            place = place.after(
                values.transform_of(style["transform"], style.get("transform-origin", ""), units)
            )
            if style.get("transform-box", "view-box") != "view-box":
                self._document.warn(element, "transform-box is ignored, so it may be out of place")
        if element.tag == "use":
            x, y = units.lengths(style, "x y")
            place = place.after(Affine(e=x, f=y))
        if style.get("filter", "none") != "none":
            self._document.warn(element, "a filter, such as a blur or a shadow, is ignored")
        # The copies that `use` makes are told apart by its id.
        own = None if outer.is_name_fixed or element is self._document.root else element.get("id")
        is_fixed = outer.is_name_fixed or (element.tag == "use" and bool(own))
        context = _Context(style, place, units, opacity, own or outer.name, is_fixed, outer.is_in_clip)
        if not all(abs(entry) <= checks.LARGEST for entry in place):
            raise ValueError(f"its transforms scale or move it past the limit of {checks.LARGEST}")
        return context if place.determinant else None

    def _count_text(self, element: Element, style: Style) -> None:
        """It is read again at each use."""
        texts = [*style.values(), *(element.get(name, "") for name in _READ)]
        self._document.budget.spend(limits.TEXT, sum(map(len, texts)))

    def _children(self, element: Element, context: _Context) -> list[Figure]:
        children = list(element)
        if element.tag == "switch":
            drawn = ("svg", "use", *_GROUPS, *shapes.SHAPES, *_SKIPPED)
            self._document.budget.spend(limits.USES, len(children))
            children = [child for child in children if child.tag in drawn and _is_wanted(child)][:1]
        return [figure for child in children for figure in self._visit(child, context)]

    def _viewport(self, element: Element, context: _Context, user: Style) -> list[Figure]:
        """The page itself clips nothing, so that a level can have walls just out of sight."""
        is_page, style, units = element is self._document.root, context.style, context.units
        sized = style | {name: user[name] for name in ("width", "height") if name in user}
        size = self.page if is_page else Vec2(*units.lengths(sized, "width height", "100%"))
        x, y = (0, 0) if is_page else units.lengths(style, "x y")
        view, inner_size = values.view_of(element.attrib, size)
        place = context.place.after(Affine(e=x, f=y)).after(view)
        if min(size) <= 0:
            return []
        figures = self._children(
            element, context._replace(place=place, units=units._replace(viewport=inner_size))
        )
        if not is_page and style.get("overflow") not in ("visible", "auto"):
            _apply(Clip([Figure(element, shapes.rect(x, y, *size), context.place)]), figures)
        return figures

    def _shape(self, element: Element, context: _Context) -> list[Figure]:
        style, budget = context.style, self._document.budget
        if style["visibility"] in ("hidden", "collapse"):
            return []
        figure = Figure(element, [], context.place, name=context.name)
        figure.is_even_odd = style["clip-rule" if context.is_in_clip else "fill-rule"] == "evenodd"
        if not context.is_in_clip:
            figure.fill = self._paints.of(element, style, "fill", context.opacity)
            figure.stroke = self._paints.of(element, style, "stroke", context.opacity)
            if figure.stroke and (pen := pen_of(element, style, context.units, budget)).width > 0:
                figure.pen, figure.is_pen_fixed = pen, style.get("vector-effect") == "non-scaling-stroke"
            if any(style[f"marker{place}"] != "none" for place in ("", "-start", "-mid", "-end")):
                self._document.warn(element, "markers, such as arrowheads, are skipped")
        figure.subpaths = shapes.subpaths_of(element.tag, element.attrib | style, context.units)
        pieces = [piece for subpath in figure.subpaths for piece in subpath.pieces]
        budget.spend(limits.PIECES, len(pieces))
        budget.spend(limits.CURVES, sum(isinstance(piece, Bezier) for piece in pieces))
        return [figure]

    def _clipped(self, figures: list[Figure], element: Element, context: _Context) -> list[Figure]:
        for name, tag in (("clip-path", "clipPath"), ("mask", "mask")):
            value = context.style.get(name, "none")
            if value == "none" or not figures:
                continue
            source, rest = self._document.follow(value, element)
            if source is not None and source.tag == tag:
                with self._inside(source):
                    self._clip_by(source, figures, context)
            elif source is not None or rest:
                self._document.warn(element, f"its {name} is ignored, because it names no <{tag}>")
        return figures

    def _clip_by(self, source: Element, figures: list[Figure], user: _Context) -> None:
        is_mask, style = source.tag == "mask", self._styles.where_defined(source)
        self._count_text(source, style)
        context = user._replace(style=style, opacity=1, is_in_clip=not is_mask)
        if not is_mask:
            own = values.transform_of(
                style.get("transform", ""), style.get("transform-origin", ""), user.units
            )
            context = context._replace(place=user.place.after(own))
        if source.get("maskContentUnits" if is_mask else "clipPathUnits") == "objectBoundingBox":
            context = context._replace(place=context.place.after(self._box_of(figures, user.place)))
        is_by_lightness = is_mask and style.get("mask-type") != "alpha"
        _apply(Clip(self._children(source, context), is_by_lightness), figures)
        if is_mask:
            place, units = user.place, user.units
            if source.get("maskUnits") != "userSpaceOnUse":
                place, units = place.after(self._box_of(figures, place)), Units(Vec2(1, 1))
            area = *units.lengths(style, "x y", "-10%"), *units.lengths(style, "width height", "120%")
            _apply(Clip([Figure(source, shapes.rect(*area), place)]), figures)
        self._clipped(figures, source, user._replace(style=style))

    def _box_of(self, figures: list[Figure], place: Affine) -> Affine:
        """The map from the unit square to their bounding box, as it is seen from that place."""
        points = []
        for figure in figures:
            for subpath in figure.subpaths:
                edges = subpath.edges(place.inverse().after(figure.place))
                self._document.budget.spend(limits.EDGES, len(edges))
                points += [point for edge in edges for point in (*biarcs.points_along(edge, 0.05), edge[2:4])]
        xs, ys = zip(*points or [(0, 0)], strict=True)
        return Affine(max(xs) - min(xs), 0, 0, max(ys) - min(ys), min(xs), min(ys))


def _page_of(root: Element, style: Style) -> Vec2:
    """In pixels. A side that is missing, or is a percentage, comes from the view box."""
    box = values.view_box_of(root.attrib)
    natural = _PAGE if box is None else Vec2(*box[2:])
    fixed = {name: text for name, text in style.items() if not text.endswith("%")}
    width, height = Units(natural).lengths(fixed, "width height", "-1")
    if box and (width < 0) != (height < 0):
        return natural * max(width / natural.x, height / natural.y)
    return Vec2(natural.x if width < 0 else width, natural.y if height < 0 else height)


def _is_wanted(element: Element) -> bool:
    """The tests that a `switch` makes, for a reader of English with no extensions."""
    languages = element.get("systemLanguage", "en")[:1000].split(",")
    is_english = any(language.strip().partition("-")[0] == "en" for language in languages)
    return is_english and element.get("requiredExtensions") is None


def _apply(clip: Clip, figures: list[Figure]) -> None:
    for figure in figures:
        figure.clips.append(clip)
