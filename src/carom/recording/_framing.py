"""Chooses what a recording shows: the box in which the action takes place, and a view of that box."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view.balls import LEAST_RADIUS
from carom._view.boxes import around, ball_boxes, box_of, grown, link_boxes, world_box
from carom._view.camera import MARGIN, Camera, framing, snapped
from carom._view.colors import Rgba
from carom._view.links import links_of
from carom.fields import Radial
from carom.obstacle import Obstacle
from carom.recording._background import background_of
from carom.recording._playback import Playback, progress_bar, sample_times
from carom.shapes import Bounds
from carom.thing import Thing
from carom.world import World

# In pixels: the most room that a picture takes when no size is given.
ROOM = (960, 720)
# Up to this many balls get trails, and are never drawn too small to follow.
FEW_BALLS = 24
# The stage is the box round all that there is at the start. A ball is followed out of it for this many times
# its longer side: a little if it has left for good, and far if it may come back.
_GONE_REACH, _REACH = 0.12, 4
# In radii of the largest ball. Wider scenery, such as a floor that is meant to have no end, is cropped.
_WIDEST = 500
# In the same radii. In a narrower view a lone ball would fill the picture.
_NARROWEST = 12
# In a crowd, this share of the balls may stray out of sight on each side.
_STRAYS = 0.02
_SAMPLES_A_SECOND, _MOST_SAMPLES = 30, 3000


class View(NamedTuple):
    camera: Camera
    size: tuple[int, int]
    background: Rgba


def fitted_view(
    world: World, box: Floats, size: tuple[int, int] | None, room: tuple[int, int] = ROOM
) -> View:
    """A view of the box, with gravity down the screen. With no size, it takes about the box's shape."""
    if size is None:
        span = np.maximum(box[1] - box[0], _length(box) * 1e-9 or 1)
        across, down = span + 2 * MARGIN * span.min()
        shape = min(max(across / down, 0.6), 2.4)
        height = min(room[1], room[0] / shape)
        size = 2 * round(height * shape / 2), 2 * round(height / 2)
    return View(snapped(framing(box, size, world.gravity.y < 0)), size, background_of(world))


def ball_radii(world: World, camera: Camera) -> Floats:
    """In pixels. A cannonball would be far under a pixel wide in a view of its whole flight."""
    return np.maximum(world.radii * camera.scale, 3 if len(world.balls) <= FEW_BALLS else LEAST_RADIUS)


def is_moving(thing: Thing) -> bool:
    return isinstance(thing, Obstacle) and (thing.velocity != (0, 0) or thing.angular_velocity != 0)


def present_box(world: World) -> Floats:
    """The box round everything as it is now."""
    return _to_scale(world_box(world), ball_boxes(world), world.radii)


def action_box(world: World, seconds: float, progress: bool | None) -> Floats:
    """The box round the scenery and the balls' paths. Unless they are shut in, a copy is run to find them."""
    stage, radii = world_box(world), world.radii
    if _is_shut_in(world):
        return stage
    world = world.copy()
    is_open_space = not world.obstacles
    can_leave = not is_open_space and not any(isinstance(field, Radial) for field in world.fields)
    with progress_bar("Framing", seconds, progress) as report:
        paths, swept = _follow(Playback(world, seconds, report), stage, can_leave)
    action = _without_strays(paths) if len(radii) else stage
    whole = around([stage, action, swept])
    if not is_open_space:
        whole = whole.clip(*grown(stage, _REACH * _length(stage)))
    return _to_scale(whole, action.clip(*whole), radii)


def _follow(playback: Playback, stage: Floats, can_leave: bool) -> tuple[Floats, Floats]:
    """A box round each ball's path, and one round the moving obstacles and the links."""
    world = playback.world
    balls = world.balls
    ids = np.array([ball.id for ball in balls])
    movers = [obstacle for obstacle in world.obstacles if is_moving(obstacle)]
    paths, swept, rows = ball_boxes(world), stage, np.arange(len(balls))
    near = grown(stage, _GONE_REACH * _length(stage))
    down = np.array(world.gravity)
    lowest = (near * down).max(axis=0).sum() if can_leave and down.any() else np.inf
    fps = min(_SAMPLES_A_SECOND, _MOST_SAMPLES / (playback.seconds or 1))
    for _ in playback.through(sample_times(playback.seconds, fps)):
        if len(world.balls) != len(rows):
            rows = np.searchsorted(ids, [ball.id for ball in world.balls])
        counts = (world.positions @ down <= lowest) | _are_linked(world)
        boxes, seen = ball_boxes(world)[counts], rows[counts]
        paths[seen, 0] = np.minimum(paths[seen, 0], boxes[:, 0])
        paths[seen, 1] = np.maximum(paths[seen, 1], boxes[:, 1])
        swept = around([swept, *map(box_of, movers), *link_boxes(world)])
    if can_leave and not down.any():
        # With nothing to bring it back, a ball that is still going out there has left.
        is_out = (world.positions != world.positions.clip(*near)).any(axis=1) & world.velocities.any(axis=1)
        is_out &= ~_are_linked(world)
        paths[rows[is_out]] = paths[rows[is_out]].clip(*near)
    return paths, swept.clip(*grown(stage, _length(stage)))


def _are_linked(world: World) -> NDArray[np.bool_] | np.bool_:
    """Which balls a link may yet bring back."""
    ids = [end._id for link in links_of(world) for end in link._things()]
    return np.isin(world.ids, ids) if ids else np.False_


def _is_shut_in(world: World) -> bool:
    positions = world.positions
    for walls in world.obstacles:
        if isinstance(walls, Bounds) and not (
            walls.sensor or walls.captures or walls.breaks_after or walls.angle or is_moving(walls)
        ):
            box = box_of(walls)
            is_small = _length(box) <= _WIDEST * world.radii.max(initial=0)
            if (
                is_small
                and Obstacle.one_way.read(walls) is None
                and (positions == positions.clip(*box)).all()
            ):
                return True
    return False


def _without_strays(paths: Floats) -> Floats:
    low = np.quantile(paths[:, 0], _STRAYS, axis=0, method="lower")
    high = np.quantile(paths[:, 1], 1 - _STRAYS, axis=0, method="higher")
    most = np.array([low, high])
    return around(paths).clip(*grown(most, 0.2 * _length(most)))


def _to_scale(whole: Floats, action: Floats, radii: Floats) -> Floats:
    """The whole box, unless the balls would be specks in it or would fill it."""
    radius = radii.max(initial=0)
    if not radius or _length(whole) <= _WIDEST * radius:
        return grown(whole, max(_NARROWEST * radius - _length(whole), 0) / 2)
    action = around(action)
    close = whole.clip(*grown(action, max(0.15 * _length(action), 40 * radius)))
    return close if _length(close) < _length(whole) / 3 else whole


def _length(box: Floats) -> float:
    return float((box[1] - box[0]).max())
