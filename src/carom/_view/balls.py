"""How a ball looks: a disc, with shading laid over it and a dot that shows its angle."""

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view.colors import Rgba, faded
from carom.ball import Ball
from carom.world import World

BALL_COLOR: Rgba = (255, 159, 67, 255)
# These radii are in pixels. A smaller ball is enlarged so that it shows, has no shading, or has no dot.
LEAST_RADIUS, SHADED_RADIUS, MARKED_RADIUS = 0.75, 3, 7
# The rest are in the ball's radii. The shading is a radial gradient about the point `LIGHT`.
LIGHT = (-0.36, -0.42)
# Each stop is a distance from that point, a grey level and an opacity. The ball's middle keeps its colour.
SHADING = ((0, 255, 155), (0.12, 255, 130), (0.42, 255, 0), (0.7, 0, 0), (1, 0, 20), (1.6, 0, 105))
MARK_DISTANCE, MARK_RADIUS = 0.6, 0.2
SENSOR_OPACITY = 0.6


def are_marked(world: World, radii: Floats) -> NDArray[np.bool_]:
    """Which balls get a dot: those that have turned or may turn, if their radii in pixels allow.

    The caller leaves out the object balls of a table.
    """
    marked: NDArray[np.bool_] = radii >= MARKED_RADIUS
    if marked.any() and not world.angles[marked].all():
        friction, spin = (world._read_balls(of, 1)[:, 0] for of in (Ball.friction, Ball.angular_velocity))
        marked &= (world.angles != 0) | (friction != 0) | (spin != 0)
    return marked


def mark_centers(centers: Floats, radii: Floats, angles: Floats) -> Floats:
    offsets: Floats = MARK_DISTANCE * radii * np.array([np.cos(angles), np.sin(angles)])
    return centers + offsets.T


def mark_color(color: Rgba) -> Rgba:
    is_dark = 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2] < 90
    return faded((255, 255, 255, 190) if is_dark else (20, 20, 30, 150), color[3] / 255)
