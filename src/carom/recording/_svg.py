"""Writes primitives as SVG. The web page shows this scenery, and a notebook shows a whole world."""

import base64
import html
import io
import re
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from carom._core.checks import Floats
from carom._view import balls
from carom._view.camera import Camera, project, turn
from carom._view.colors import Rgba
from carom._view.faces import face_of, is_object_ball, number_on
from carom._view.links import PIN_RADIUS, lines_of, links_of
from carom._view.looks import color_of, look_of, scenery
from carom._view.outlines import Window
from carom._view.pixels import loops_of, on_screen, symbol_part, symbol_places
from carom._view.primitives import Disc, Fill, Picture, Primitive, Stroke, Symbol
from carom.recording._framing import View, ball_radii, fitted_view, is_moving, present_box
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World, check_world

# In pixels. The page slides a moving obstacle's drawing about, so that has to be right this far out of sight.
_TRAVEL = 50_000
_LINES = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def css(color: Rgba) -> str:
    """As #rrggbb, with two more digits if it is see-through."""
    return "#" + bytes(color[:3] if color[3] == 255 else color).hex()


# A ball's shading, as the stops of a gradient whose radius is `SHADING_REACH` times the ball's.
SHADING_REACH = balls.SHADING[-1][0]
SHADING_STOPS = [(at / SHADING_REACH, css((grey, grey, grey, alpha))) for at, grey, alpha in balls.SHADING]


def picture_of(world: World) -> str:
    """The world as it is now, as an SVG document. It needs no pygame, and is what Jupyter shows.

    >>> picture_of(World()).startswith("<svg")
    True
    """
    check_world(world)
    view = fitted_view(world, present_box(world), None, (640, 480))
    width, height = view.size
    background = _element("rect", width=width, height=height, fill=css(view.background))
    inside = "\n".join([background, scenery_svg(world, view), *_balls(world, view.camera)])
    box = f"0 0 {width} {height}"
    return _element(
        "svg", inside, xmlns="http://www.w3.org/2000/svg", width=width, height=height, viewBox=box
    )


def scenery_svg(world: World, view: View) -> str:
    """One group for each thing, marked with its id."""
    groups = []
    for thing in scenery(world):
        window = Window(0, 0, *view.size).grown(_TRAVEL if is_moving(thing) else 32)
        marks = "".join(_primitive(primitive, view.camera, window) for primitive in look_of(thing))
        groups.append(_element("g", _tooltip(thing) + marks, data_id=thing.id))
    groups += _links(world, view.camera)
    return _element("g", "\n".join(groups), **_LINES)


def as_text(words: str) -> str:
    """Makes a user's words safe between tags, in both HTML and XML."""
    return html.escape(_NOT_IN_XML.sub("\ufffd", words))


def _links(world: World, camera: Camera) -> Iterator[str]:
    if not (links := links_of(world)):
        return
    lines = lines_of(world, links, camera.scale, is_steady=True)
    paths = np.split(project(camera, lines.points), lines.counts.cumsum()[:-1])
    for link, path, width, is_pinned in zip(links, paths, lines.widths, lines.is_pinned, strict=True):
        color = color_of(link)
        pin = _shape(Disc(Vec2(*path[-1]), PIN_RADIUS, color)) if is_pinned else ""
        yield _element("g", _tooltip(link) + _shape(Stroke(path, width, color)) + pin, data_id=link.id)


def _balls(world: World, camera: Camera) -> list[str]:
    stops = "".join(_element("stop", offset=at, stop_color=color) for at, color in SHADING_STOPS)
    # The gradient is measured in the ball's diameters, from the corner of its box.
    x, y = (Vec2(*balls.LIGHT) + Vec2(1, 1)) / 2
    marks = [_element("radialGradient", stops, id="carom-shading", cx=x, cy=y, r=SHADING_REACH / 2)]
    centers, radii = project(camera, world.positions), ball_radii(world, camera)
    dots = balls.mark_centers(centers, radii, world.angles * turn(camera))
    rows = zip(world.balls, centers, radii, dots, balls.are_marked(world, radii), strict=True)
    for ball, (x, y), radius, dot, is_marked in rows:
        color = color_of(ball)
        marks.append(_element("circle", _tooltip(ball), cx=x, cy=y, r=radius, fill=css(color)))
        if face := "".join(map(_shape, face_of(number_on(ball), radius, color[3] / 255))):
            place = f"translate({_points([(x, y)])})"
            marks.append(_element("g", face, transform=place, pointer_events="none", **_LINES))
        if radius >= balls.SHADED_RADIUS:
            shading = {"fill": "url(#carom-shading)", "pointer_events": "none"}
            shading |= {"opacity": _number(color[3] / 255)} if color[3] < 255 else {}
            marks.append(_element("circle", cx=x, cy=y, r=radius, **shading))
        if is_marked and not is_object_ball(ball):
            marks.append(_shape(Disc(Vec2(*dot), balls.MARK_RADIUS * radius, balls.mark_color(color))))
    return marks


def _primitive(primitive: Primitive, camera: Camera, window: Window) -> str:
    if isinstance(primitive, Picture):
        return _picture(primitive, camera)
    if isinstance(primitive, Symbol):
        turns = symbol_places(primitive, camera, window).items()
        return "".join(_symbol(primitive, camera, angle, places) for angle, places in turns)
    return _shape(on_screen(primitive, camera, window))


def _shape(shape: Disc | Fill | Stroke) -> str:
    match shape:
        case Disc((x, y), radius, color):
            return _element("circle", cx=x, cy=y, r=radius, fill=css(color))
        case Fill(points, color, ()):
            return _element("polygon", points=_points(points), fill=css(color))
        case Fill():
            loops = "".join(f"M{_points(loop)}Z" for loop in loops_of(shape))
            return _element("path", d=loops, fill=css(shape.color))
        case Stroke(points, width, color):
            return _element("polyline", points=_points(points), stroke=css(color), stroke_width=width)


def path_of(shape: Disc | Fill | Stroke) -> dict[str, str | float]:
    """A shape as a canvas takes it: an SVG path, its ink, and a width that is 0 if it is to be filled."""
    if isinstance(shape, Disc):
        radius, (start, end) = (
            _number(shape.radius),
            (shape.center + Vec2(x * shape.radius, 0) for x in (-1, 1)),
        )
        path = f"M{_points([start])}" + "".join(
            f"A{radius} {radius} 0 0 0 {_points([to])}" for to in (end, start)
        )
    else:
        path = f"M{_points(shape.points)}"
    return {
        "d": path,
        "ink": css(shape.color),
        "width": round(shape.width, 2) if isinstance(shape, Stroke) else 0,
    }


def _symbol(symbol: Symbol, camera: Camera, angle: float, places: Floats) -> str:
    """A marker, which SVG repeats at each inner point of an unseen line."""
    shapes = "".join(_shape(symbol_part(shape, camera.flip_y, angle)) for shape in symbol.shapes)
    points = f"0,0 {_points(places)} 0,0"
    # It is named for what it holds, since several pictures may share a notebook's page.
    name = f"carom-{zlib.crc32((shapes + points).encode()):x}"
    marker = _element("marker", shapes, id=name, overflow="visible")
    return marker + _element("polyline", points=points, marker_mid=f"url(#{name})")


def _picture(picture: Picture, camera: Camera) -> str:
    height, width = picture.bitmap.shape
    if (image := picture.crop(0, 0, width, height)) is None:
        return ""
    zoom, file = picture.scale * camera.scale, io.BytesIO()
    # Twice the pixels that show are enough, even on a fine screen.
    image.reduce(min(max(int(0.5 / zoom), 1), max(width, height))).save(file, "PNG")
    corner = _points([project(camera, picture.origin)])
    return _element(
        "image",
        width=width,
        height=height,
        transform=f"translate({corner}) scale({zoom:g} {turn(camera) * zoom:g})",
        preserveAspectRatio="none",
        style=f"image-rendering:{'pixelated' if zoom >= 2 else 'auto'}",
        href="data:image/png;base64," + base64.b64encode(file.getvalue()).decode(),
    )


def _tooltip(thing: Thing) -> str:
    return _element("title", as_text(thing.name)) if thing.name else ""


def _element(tag: str, inside: str = "", **attributes: str | float) -> str:
    """The attributes are not escaped, so they must never hold a user's words."""
    words = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{words}>{inside}</{tag}>" if inside else f"<{tag}{words}/>"


def _points(points: ArrayLike) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in np.asarray(points).tolist())


def _number(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
