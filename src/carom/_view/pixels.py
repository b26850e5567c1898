"""Takes primitives from the world's units to pixels, in the same way for every output."""

import math

import numpy as np

from carom._core.checks import Floats
from carom._view import outlines
from carom._view.camera import Camera, project, turn
from carom._view.outlines import Window
from carom._view.primitives import Along, ArcStroke, Disc, Faces, Fill, Shape, Stroke, Symbol, Within
from carom.vec import Vec2

# In pixels: the least width of anything, so that a line with no thickness shows.
HAIRLINE = 2.0
# In pixels. The faces of a line that is padded by more than this get no symbols.
_WIDEST = 1e4
# Symbols turn in steps, so that a few pictures of each serve everywhere.
_TURN_STEP = math.tau / 72


def on_screen(shape: Shape, camera: Camera, window: Window, least: float = HAIRLINE) -> Disc | Fill | Stroke:
    """The shape in pixels. An arc becomes a stroke, which follows it closely within the window."""
    scale = camera.scale
    match shape:
        case Disc(center, radius, color):
            return Disc(camera.to_screen(center), max(radius * scale, least / 2), color)
        case Fill(points, color, more):
            first, *rest = (outlines.closed(project(camera, loop)) for loop in (points, *more))
            return Fill(first, color, tuple(rest))
        case Stroke(points, width, color):
            return Stroke(project(camera, points), max(width * scale, least), color)
        case ArcStroke(center, radius, start, span, width, color):
            # A thick arc's edge can be in view when its middle is not.
            near = window.grown(math.ceil(min(width * scale, 1e9)))
            angles = turn(camera) * start, turn(camera) * (start + span)
            path = outlines.arc(project(camera, center), radius * scale, *angles, near)
            return Stroke(path, max(width * scale, least), color)


def outline_of(shape: Disc | Fill | Stroke, window: Window) -> Floats:
    """The edge of a shape that is already in pixels, as a polygon."""
    if isinstance(shape, Disc):
        return outlines.arc(np.array(shape.center), shape.radius, 0, math.tau, window)
    if isinstance(shape, Stroke):
        return outlines.stroke(np.asarray(shape.points), shape.width)
    return outlines.joined(loops_of(shape))


def loops_of(fill: Fill) -> list[Floats]:
    return [np.asarray(loop) for loop in (fill.points, *fill.more)]


def symbol_part(shape: Shape, flip_y: bool, angle: float) -> Disc | Fill | Stroke:
    """One of a symbol's shapes, turned the way up that the screen is, and then by an angle there."""
    part = on_screen(shape, Camera(flip_y=flip_y), Window(0, 0, 0, 0), 0)
    if isinstance(part, Disc):
        return part._replace(center=part.center.rotated(angle))
    cosine, sine = math.cos(angle), math.sin(angle)
    return part._replace(points=np.asarray(part.points) @ np.array([[cosine, sine], [-sine, cosine]]))


def symbol_places(symbol: Symbol, camera: Camera, window: Window) -> dict[float, Floats]:
    """The points within the window at which a symbol is drawn, for each angle that it has on the screen."""
    normals = None
    match symbol.at:
        case Along(shape, gap):
            paths = _edges(on_screen(shape, camera, window), window)
            places = np.concatenate([outlines.spaced(outlines.clamped(path, window), gap) for path in paths])
        case Faces() as faces:
            places, normals = _on_faces(faces, camera, window)
        case Within(points, gap):
            places = outlines.lattice(project(camera, points), gap, window)
        case Vec2():
            places = project(camera, [symbol.at])
    is_seen = ((places > window[:2]) & (places < window[2:])).all(axis=1)
    if normals is None:
        return {0: places[is_seen]}
    steps = np.rint(np.arctan2(normals[:, 1], normals[:, 0]) / _TURN_STEP)
    return {
        step * _TURN_STEP: places[is_seen & (steps == step)] for step in np.unique(steps[is_seen]).tolist()
    }


def _edges(shape: Disc | Fill | Stroke, window: Window) -> list[Floats]:
    if isinstance(shape, Stroke) and shape.width <= 4 * HAIRLINE:
        return [np.asarray(shape.points)]
    return loops_of(shape) if isinstance(shape, Fill) else [outlines.closed(outline_of(shape, window))]


def _on_faces(faces: Faces, camera: Camera, window: Window) -> tuple[Floats, Floats]:
    shape, padding = on_screen(faces.shape, camera, window), 0.0
    if isinstance(shape, Stroke):
        paths, padding = [np.asarray(shape.points), np.asarray(shape.points)[::-1]], shape.width / 2
    else:
        paths = _edges(shape, window)
        if sum(map(outlines.area, paths)) < 0:
            paths = [path[::-1] for path in paths]
    toward = None if faces.toward is None else np.multiply(faces.toward.normalized(), (1, turn(camera)))
    # What is clamped to this window's border stays out of sight when it is moved out to the surface.
    near = window.grown(math.ceil(min(padding, _WIDEST)))
    found = [outlines.on_faces(outlines.clamped(path, near), faces.gap, toward) for path in paths]
    places, normals = map(np.concatenate, zip(*found, strict=True))
    return places + normals * padding, normals
