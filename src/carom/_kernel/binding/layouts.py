"""Tells Python where each option lies in a thing's row of doubles.

The offsets are read from the structs themselves, so a field that is added to one is known to Python at once.
"""

from cython import address, cast, declare, double, p_double, p_void, size_t, sizeof

from carom._kernel.model.balls import BallSpec
from carom._kernel.model.basics import Index
from carom._kernel.model.links import LinkSpec
from carom._kernel.model.obstacles import ObstacleSpec, RadialSpec


def layouts() -> tuple:
    """For a ball, an obstacle, a link and a radial field: its options' places in its row, and the length."""
    ball = declare(BallSpec)
    obstacle = declare(ObstacleSpec)
    link = declare(LinkSpec)
    radial = declare(RadialSpec)
    link_width = _number(address(link), sizeof(LinkSpec))
    radial_width = _number(address(radial), sizeof(RadialSpec))
    ball_width = _number(address(ball), sizeof(BallSpec))
    obstacle_width = _number(address(obstacle), sizeof(ObstacleSpec))
    return (
        _layout(ball, ball_width),
        _layout(obstacle, obstacle_width),
        _layout(link, link_width),
        _layout(radial, radial_width),
    )


def _number(spec: p_void, size: size_t) -> Index:
    """Set each of its doubles to its own offset, and return how many there are."""
    width: Index = size // sizeof(double)
    for index in range(width):
        cast(p_double, spec)[index] = index
    return width


def _layout(numbered: dict, width: int) -> tuple:
    numbered |= numbered.pop("options", {})
    offsets = {
        name: int(value["x"] if isinstance(value, dict) else value) for name, value in numbered.items()
    }
    return offsets, width
