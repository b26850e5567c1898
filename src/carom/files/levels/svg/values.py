"""Reads SVG's lengths, lists of numbers, transforms and view boxes."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from carom._core import checks
from carom._core.affine import Affine
from carom._core.checks import shown
from carom._kernel.maths import cos_sin
from carom.vec import Vec2

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_QUANTITY = re.compile(rf"({_NUMBER})([a-zA-Z]*+|%)", re.ASCII)
_LISTED = re.compile(rf"{_NUMBER}(?:%|[a-zA-Z]*+)|[^\s,]", re.ASCII)
_FUNCTION = re.compile(r"[\s,]*+(\w++)\s*+\(([^()]*+)\)[\s,]*+")
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 24 / 25.4, "pt": 4 / 3, "pc": 16}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_SHARES = {"min": 0, "mid": 0.5, "max": 1}
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
FONT_SIZE = 16.0


class Units(NamedTuple):
    """What percentages and ems are of."""

    viewport: Vec2
    font_size: float = FONT_SIZE

    def length(self, name: str, text: str) -> float:
        """The name, such as "cx" or "height", says which way it is measured."""
        width, height = self.viewport
        whole = self.viewport.length / math.sqrt(2)
        if name in ("x", "cx", "rx", "x1", "x2", "width"):
            whole = width
        elif name in ("y", "cy", "ry", "y1", "y2", "height"):
            whole = height
        relative = {"%": whole / 100, "em": self.font_size, "ex": self.font_size / 2, "rem": FONT_SIZE}
        return quantity(name, text, _PIXELS | relative | {"vw": width / 100, "vh": height / 100})

    def lengths(self, attributes: Mapping[str, str], names: str, default: str = "0") -> list[float]:
        texts = {name: attributes.get(name, "").strip() for name in names.split()}
        return [self.length(name, default if text in ("", "auto") else text) for name, text in texts.items()]


def quantity(name: str, text: str, units: Mapping[str, float]) -> float:
    found = _QUANTITY.fullmatch(text.strip())
    if found is None or found[2].lower() not in units:
        raise ValueError(
            f"{name} must be a number{', with or without a unit' * (len(units) > 1)}, got {shown(text)}"
        )
    return checks.finite(name, float(found[1]) * units[found[2].lower()])


def number(name: str, text: str) -> float:
    return quantity(name, text, {"": 1})


def share(name: str, text: str) -> float:
    return quantity(name, text, {"": 1, "%": 0.01})


def items_of(text: str) -> list[str]:
    """A sign or a second point is enough to part two numbers."""
    return _LISTED.findall(text)


def transform_of(text: str, origin: str, units: Units) -> Affine:
    whole, position = Affine(), 0
    while position < len(text) and text != "none":
        found = _FUNCTION.match(text, position)
        step = found and _step(found[1].lower(), items_of(found[2]), units)
        if not (found and step):
            raise ValueError(f"transform is not valid at {shown(text[position:])}")
        whole, position = whole.after(step), found.end()
    if not origin:
        return whole
    x, y, *_ = *origin.lower().split(), "center"
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    return whole.about(Vec2(units.length("x", _SIDES.get(x, x)), units.length("y", _SIDES.get(y, y))))


def _step(function: str, items: list[str], units: Units) -> Affine | None:
    match function, items:
        case "matrix", [_, _, _, _, _, _]:
            return Affine(*(number(function, item) for item in items))
        case ("translate", [x, y]):
            return Affine(e=units.length("x", x), f=units.length("y", y))
        case ("translate" | "translatex", [x]):
            return Affine(e=units.length("x", x))
        case "translatey", [y]:
            return Affine(f=units.length("y", y))
        case "scale", [_] | [_, _]:
            return Affine(a=share(function, items[0]), d=share(function, items[-1]))
        case "scalex", [x]:
            return Affine(a=share(function, x))
        case "scaley", [y]:
            return Affine(d=share(function, y))
        case "rotate", [angle]:
            return _rotation(angle)
        case "rotate", [angle, x, y]:
            return _rotation(angle).about(Vec2(number(function, x), number(function, y)))
        case "skew" | "skewx", [x]:
            return Affine(c=_slope(x))
        case "skewy", [y]:
            return Affine(b=_slope(y))
        case "skew", [x, y]:
            return Affine(b=_slope(y), c=_slope(x))
    return None


def _rotation(angle: str) -> Affine:
    degrees = quantity("rotate", angle, _DEGREES) % 360
    turned = Affine.rotation(math.radians(degrees))
    # Quarter turns are exact, so that a rect stays a Block.
    return turned if degrees % 90 else Affine(*(float(round(entry)) for entry in turned))


def _slope(angle: str) -> float:
    cosine, sine = cos_sin(math.radians(quantity("skew", angle, _DEGREES) % 360))
    return sine / cosine


def view_box_of(attributes: Mapping[str, str]) -> list[float] | None:
    if not (text := attributes.get("viewBox", "").strip()):
        return None
    box = [number("viewBox", item) for item in items_of(text[:1000])]
    if len(box) != 4 or min(box[2:]) < checks.SMALLEST:
        raise ValueError(f"viewBox must be x, y and a positive width and height, got {shown(text)}")
    return box


def view_of(attributes: Mapping[str, str], size: Vec2) -> tuple[Affine, Vec2]:
    """The map that fits an element's view box to a viewport of that size, and the size seen from inside."""
    if (box := view_box_of(attributes)) is None:
        return Affine(), size
    x, y, width, height = box
    scales, shares = [size.x / width, size.y / height], [0.5, 0.5]
    rule = attributes.get("preserveAspectRatio", "")[:100].lower()
    if "none" not in rule:
        scales = [max(scales) if "slice" in rule else min(scales)] * 2
        if alignment := re.search("x(min|mid|max)y(min|mid|max)", rule):
            shares = [_SHARES[word] for word in alignment.groups()]
    left = (size.x - width * scales[0]) * shares[0] - x * scales[0]
    top = (size.y - height * scales[1]) * shares[1] - y * scales[1]
    return Affine(scales[0], 0, 0, scales[1], left, top), Vec2(width, height)
