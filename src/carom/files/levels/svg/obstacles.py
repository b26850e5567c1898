"""Makes an obstacle of each figure, of the plainest class that has just its shape."""

from collections.abc import Iterator

import shapely

from carom._core import biarcs
from carom._core.affine import Affine
from carom._core.biarcs import Edge
from carom._core.pieces import Subpath, piece_of
from carom.curves import Curve, Region
from carom.files._reading import errors_in
from carom.files.levels.svg import limits, solids, strokes
from carom.files.levels.svg.document import Document, label_of
from carom.files.levels.svg.figures import Clip, Figure
from carom.files.levels.svg.paints import Paint
from carom.files.levels.svg.solids import Solid
from carom.files.levels.svg.strokes import Pen, Strand
from carom.obstacle import Obstacle, ObstacleOptions
from carom.shapes import Arc, Block, Chain, Peg, Polygon, Wall
from carom.thing import Color
from carom.vec import Vec2

# How far a loop's arcs may be from one circle, as a fraction of its radius, for it to be that circle.
_ROUND = 2e-5


class Builder:
    def __init__(self, document: Document) -> None:
        self._document, self._budget = document, document.budget
        self._clips: dict[Clip, Solid] = {}

    def obstacles(self, figures: list[Figure], page: Vec2) -> Iterator[Obstacle]:
        for figure in figures:
            with errors_in(label_of(figure.element)):
                obstacle = self._obstacle(figure)
            if isinstance(obstacle, Block) and len(figures) > 1:
                x, y, width, height = obstacle.rect
                if max(x, y, page.x - x - width, page.y - y - height) < min(page) / 1000:
                    self._document.warn(
                        figure.element, "it fills the page, so all of the level is solid; hide a background"
                    )
            if obstacle is not None:
                yield obstacle

    def _obstacle(self, figure: Figure) -> Obstacle | None:
        if figure.fill is None and figure.pen is None:
            return None
        clips = [self._clip(clip) for clip in figure.clips]
        lines = self._lines(figure, figure.place)
        if figure.fill and (disc := _disc_of(figure, lines, clips)):
            return Peg(*disc, name=figure.name, color=_color_of(figure.fill))
        fill = self._fill(figure, lines)
        paint = figure.fill if fill else figure.stroke
        if paint is None or not (fill or figure.pen):
            return None
        options: ObstacleOptions = {"name": figure.name, "color": _color_of(paint)}
        parts = [fill] if fill else []
        if figure.pen:
            strands, pen, stretch = self._strands(figure, figure.pen, lines)
            is_line = not fill and stretch is None and bool(strands) and strokes.is_round(strands, pen)
            if clips or not is_line:
                parts.append(self._stroke(strands, pen, stretch))
            if is_line and all(clip.area.covers(parts[0].area) for clip in clips):
                return _line(figure, strands, pen.width, options)
        loops = solids.loops_of(self._within(solids.union(parts), clips), self._budget)
        return _solid(loops, options) if loops else None

    def _lines(self, figure: Figure, place: Affine) -> list[Strand]:
        return [
            Strand(self._edges(each, place), each.closed, place.point(each.start)) for each in figure.subpaths
        ]

    def _fill(self, figure: Figure, lines: list[Strand]) -> Solid | None:
        if figure.fill is None:
            return None
        loops = [list(line.edges) for line in lines if line.edges]
        for loop in loops:
            if loop[-1][2:4] != loop[0][:2]:
                loop.append((*loop[-1][2:4], *loop[0][:2], 0.0))
        solid = solids.filled(loops, figure.is_even_odd, self._budget)
        return None if solid.area.is_empty else solid

    def _strands(
        self, figure: Figure, pen: Pen, lines: list[Strand]
    ) -> tuple[list[Strand], Pen, Affine | None]:
        """If the pen is not round in the world, they are in the figure's own space, and come with its map."""
        scale = 1 if figure.is_pen_fixed else figure.place.scale
        place = Affine() if scale is None else figure.place
        pen = pen._replace(
            nodes=frozenset(place.point(node) for each in figure.subpaths for node in each.nodes())
        )
        if scale is None:
            return strokes.dashed(self._lines(figure, place), pen, self._budget), pen, figure.place
        pen = pen.scaled(scale)
        return strokes.dashed(lines, pen, self._budget), pen, None

    def _stroke(self, strands: list[Strand], pen: Pen, stretch: Affine | None) -> Solid:
        patches = [patch for strand in strands for patch in strokes.patches_of(strand, pen)]
        if stretch is not None:
            paths = (Subpath(Vec2(0, 0), [piece_of(edge) for edge in patch], True) for patch in patches)
            patches = [self._edges(path, stretch) for path in paths]
        return solids.covered(patches, self._budget)

    def _edges(self, subpath: Subpath, place: Affine) -> list[Edge]:
        edges: list[Edge] = []
        for piece in subpath.pieces:
            fitted = piece.edges(place)
            self._budget.spend(limits.EDGES, len(fitted))
            edges += [edge for edge in fitted if edge[:2] != edge[2:4]]
        return edges

    def _clip(self, clip: Clip) -> Solid:
        """Where it lets paint through. In a mask, that is wherever it lets any through."""
        if clip not in self._clips:
            layers = [layer for figure in clip.figures for layer in self._layers(figure)]
            solids.count_crossings([flat for solid, _ in layers for flat in solid.sources], self._budget)
            shown: list[Solid] = []
            for solid, paint in layers:
                if not (clip.is_by_lightness and paint.rgb == (0, 0, 0)):
                    shown.append(solid)
                elif paint.opacity == 1:
                    shown = [solids.union(shown) - solid]
                    self._budget.spend(limits.POINTS, shapely.count_coordinates(shown[0].area))
            self._clips[clip] = solids.union(shown)
            shapely.prepare(self._clips[clip].area)
        return self._clips[clip]

    def _layers(self, figure: Figure) -> Iterator[tuple[Solid, Paint]]:
        """Its fill and then its stroke, each clipped."""
        lines, clips = self._lines(figure, figure.place), [self._clip(clip) for clip in figure.clips]
        if figure.fill and (fill := self._fill(figure, lines)):
            yield self._within(fill, clips), figure.fill
        if figure.stroke and figure.pen:
            yield self._within(self._stroke(*self._strands(figure, figure.pen, lines)), clips), figure.stroke

    def _within(self, solid: Solid, clips: list[Solid]) -> Solid:
        for clip in clips:
            if not (solid.area.is_empty or clip.area.covers(solid.area)):
                solids.count_crossings(solid.sources + clip.sources, self._budget)
                solid &= clip
        return solid


def _disc_of(figure: Figure, lines: list[Strand], clips: list[Solid]) -> tuple[Vec2, float] | None:
    """A short cut for a filled circle, of which a level may have thousands."""
    if figure.element.tag not in ("circle", "ellipse") or figure.is_pen_fixed or not lines:
        return None
    scale, circle = figure.place.scale, _circle_of(lines[0].edges)
    if scale is None or circle is None or (figure.pen and figure.pen.dashes):
        return None
    (x, y), radius = circle
    if figure.pen:
        radius += scale * figure.pen.width / 2
    box = shapely.box(x - radius, y - radius, x + radius, y + radius)
    return (circle[0], radius) if all(clip.area.covers(box) for clip in clips) else None


def _line(figure: Figure, strands: list[Strand], thickness: float, options: ObstacleOptions) -> Obstacle:
    edges, closed = [edge for strand in strands for edge in strand.edges], strands[0].closed
    if len(strands) == 1 and not any(edge[4] for edge in edges):
        points = [edges[0][:2], *(edge[2:4] for edge in edges)]
        if len(edges) == 1:
            return Wall(points[0], points[1], thickness=thickness, **options)
        closed = closed and len(set(points)) > 2
        return Chain(points[closed:], closed=closed, thickness=thickness, **options)
    if len(strands) == 1 and closed and (circle := _circle_of(edges)):
        return Arc(*circle, thickness=thickness, **options)
    return Curve._from_subpaths(figure.subpaths, figure.place, edges, thickness, options)


def _solid(loops: list[list[Edge]], options: ObstacleOptions) -> Obstacle:
    edges = [edge for loop in loops for edge in loop]
    if len(loops) == 1 and not any(edge[4] for edge in edges):
        if len(edges) == 4 and all(ax == bx or ay == by for ax, ay, bx, by, _ in edges):
            (left, top), *_, (right, bottom) = sorted(edge[:2] for edge in edges)
            return Block((left, top, right - left, bottom - top), **options)
        return Polygon([edge[:2] for edge in edges], **options)
    if len(loops) == 1 and (circle := _circle_of(edges)):
        return Peg(*circle, **options)
    return Region(edges, **options)


def _circle_of(loop: list[Edge]) -> tuple[Vec2, float] | None:
    if not loop or not all(edge[4] * loop[0][4] > 0 for edge in loop):
        return None
    center, radius = biarcs.center_of(loop[0]), 1 / abs(biarcs.curvature_of(loop[0]))
    if any((biarcs.center_of(edge) - center).length > _ROUND * radius for edge in loop):
        return None
    # Rounded to twelve digits of its size, a circle that was drawn at (100, 50) is read as just that.
    digits = 12 - int(f"{radius:e}".partition("e")[2])
    return Vec2(*(round(each, digits) + 0.0 for each in center)), round(radius, digits)


def _color_of(paint: Paint) -> Color:
    if paint.rgb is None:
        return None
    alpha = max(round(255 * paint.opacity), 1)
    return "#" + bytes(paint.rgb if alpha == 255 else (*paint.rgb, alpha)).hex()
