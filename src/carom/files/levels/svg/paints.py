"""Works out the one colour that stands for a fill or a stroke, and the shape of a stroke."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from tinycss2.color4 import parse_color

from carom._core.checks import shown
from carom.files.levels.svg import limits, values
from carom.files.levels.svg.document import Document
from carom.files.levels.svg.strokes import Pen
from carom.files.levels.svg.styles import Style, Styles


class Paint(NamedTuple):
    """`rgb` is None where no colour can stand for it."""

    rgb: tuple[int, int, int] | None
    opacity: float


class Paints:
    def __init__(self, document: Document, styles: Styles) -> None:
        self._document, self._styles = document, styles
        self._colors: dict[str, Paint | None] = {}
        self._servers: dict[Element, Paint] = {}

    def of(self, element: Element, style: Style, name: str, opacity: float) -> Paint | None:
        """Its "fill" or its "stroke". None if that paints nothing."""
        server, rest = self._document.follow(style[name], element)
        paint = self._plain(rest or "none", element, style) if server is None else self._served(server)
        opacity *= paint.opacity * opacity_of(style, f"{name}-opacity")
        return Paint(paint.rgb, opacity) if opacity > 0 else None

    def _plain(self, text: str, element: Element, style: Style) -> Paint:
        text = style["color"] if text == "currentcolor" else text
        if text not in self._colors:
            # Inkscape may put a printer's colour after the screen's.
            self._colors[text] = _parsed(text[:100].partition("icc-color")[0])
        if (paint := self._colors[text]) is None:
            self._document.warn(element, f"the colour {shown(text)} is not known, so it has carom's own")
        return paint or Paint(None, 1)

    def _served(self, server: Element) -> Paint:
        """A gradient stands as its most opaque stop, and of those the first."""
        if server not in self._servers:
            stops = [(stop, self._styles.where_defined(stop)) for stop in self._stops_of(server)]
            paints = [
                Paint(paint.rgb, paint.opacity * opacity_of(style, "stop-opacity"))
                for stop, style in stops
                for paint in [self._plain(style.get("stop-color", "black"), stop, style)]
            ]
            if server.tag == "pattern":
                self._document.warn(server, "what is painted with a pattern or a picture is solid all over")
            blank = Paint(None, server.tag == "pattern")
            self._servers[server] = max(paints, key=lambda paint: paint.opacity, default=blank)
        return self._servers[server]

    def _stops_of(self, gradient: Element | None) -> list[Element]:
        """One with none of its own has those of the gradient that it links to."""
        for _ in range(limits.MOST_DEPTH):
            if gradient is None or not gradient.tag.endswith("Gradient"):
                break
            if stops := gradient.findall("stop"):
                return stops
            gradient = self._document.linked(gradient)
        return []


def opacity_of(style: Style, name: str) -> float:
    return min(max(values.share(name, style[name]), 0), 1) if name in style else 1


def pen_of(element: Element, style: Style, units: values.Units, budget: limits.Budget) -> Pen:
    dashes = [] if style["stroke-dasharray"] == "none" else values.items_of(style["stroke-dasharray"])
    budget.spend(limits.PIECES, len(dashes))
    lengths = [units.length("stroke-dasharray", dash) for dash in dashes]
    return Pen(
        width=units.length("stroke-width", style["stroke-width"]),
        cap=style["stroke-linecap"],
        join=style["stroke-linejoin"],
        miter_limit=values.number("stroke-miterlimit", style["stroke-miterlimit"]),
        dashes=lengths * (1 + len(lengths) % 2) if any(lengths) and min(lengths) >= 0 else [],
        dash_offset=units.length("stroke-dashoffset", style["stroke-dashoffset"]),
        path_length=values.number("pathLength", element.get("pathLength", "0")),
    )


def _parsed(text: str) -> Paint | None:
    color = parse_color("transparent" if text == "none" else text)
    if color is None or isinstance(color, str) or color.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (round(255 * min(max(part or 0, 0), 1)) for part in color.to("srgb").coordinates)
    return Paint((red, green, blue), color.alpha)
