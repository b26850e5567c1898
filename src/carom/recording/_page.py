"""Writes a recording as one web page. The scenery is SVG, which page.html moves as it draws the balls.

A frame is a row of whole numbers. First come x and y for each ball, each moving obstacle and each point of a
link's line. Then come the angles of the marked balls and of the moving obstacles.
"""

import base64
import itertools
import json
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._view import balls
from carom._view.camera import project, turn
from carom._view.faces import face_of, is_object_ball, number_on
from carom._view.links import lines_of, links_of
from carom._view.looks import color_of
from carom.ball import Ball
from carom.recording._framing import FEW_BALLS, View, ball_radii, is_moving
from carom.recording._playback import Playback, sample_times
from carom.recording._svg import SHADING_REACH, SHADING_STOPS, as_text, css, path_of, scenery_svg

# The frames are compressed in reels of this many, which the page unpacks as it needs them.
_REEL = 60
_STEPS_A_PIXEL = 16
# An obstacle may be long, so its angle has to be finer than a ball's.
_STEPS_A_BALL_TURN = 1 << 8
_STEPS_AN_OBSTACLE_TURN = 1 << 16
_FARTHEST = 1 << 30


def write_page(draft: Path, playback: Playback, fps: float, view: View, title: str) -> None:
    tracks = _Tracks(playback, view)
    # These are read lazily, in the template's order. The facts are known only once the reels are written.
    fillings: dict[str, Iterable[str]] = {
        "title": [as_text(title)],
        "width": [str(view.size[0])],
        "height": [str(view.size[1])],
        "background": [css(view.background)],
        "scenery": [scenery_svg(playback.world, view)],
        "reels": _reels(tracks.frames(fps)),
        "facts": map(tracks.facts, [fps]),
    }
    template = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    with draft.open("w", encoding="utf-8") as file:
        for index, part in enumerate(re.split(r"\{\{(\w+)\}\}", template)):
            file.writelines(fillings[part] if index % 2 else [part])


class _Tracks:
    """Follows the things that move, and notes when each thing is removed."""

    def __init__(self, playback: Playback, view: View) -> None:
        self.playback, self.camera, world = playback, view.camera, playback.world
        self.balls = world.balls
        self.inks = [color_of(ball) for ball in self.balls]
        self.radii = ball_radii(world, view.camera)
        self.numbers = np.array([*map(number_on, self.balls)], int)
        marked = np.flatnonzero(balls.are_marked(world, self.radii)).tolist()
        self.marked = [place for place in marked if not is_object_ball(self.balls[place])]
        self.links = links_of(world)
        self.movers = [obstacle for obstacle in world.obstacles if is_moving(obstacle)]
        self.ends: dict[int, float] = {}
        self.frame_count = 0

    def frames(self, fps: float) -> Iterator[NDArray[np.int32]]:
        playback, world = self.playback, self.playback.world
        place_of = {ball.id: place for place, ball in enumerate(self.balls)}
        present = np.ones(len(self.balls), bool)
        positions, angles = world.positions.copy(), world.angles.copy()
        lines = self._lines()
        for _, events in playback.through(sample_times(playback.seconds, fps)):
            for removal in events.removals:
                self.ends[removal.thing.id] = removal.time - playback.start
                if isinstance(removal.thing, Ball):
                    place = place_of[removal.thing.id]
                    present[place], positions[place] = False, removal.thing.position
            positions[present], angles[present] = world.positions, world.angles
            points = np.vstack([positions, *(mover.position for mover in self.movers), next(lines)])
            row = [
                (project(self.camera, points) * _STEPS_A_PIXEL).clip(-_FARTHEST, _FARTHEST).ravel(),
                self._steps(angles[self.marked], _STEPS_A_BALL_TURN),
                self._steps([mover.angle for mover in self.movers], _STEPS_AN_OBSTACLE_TURN),
            ]
            self.frame_count += 1
            yield np.rint(np.concatenate(row)).astype(np.int32)

    def _lines(self) -> Iterator[Floats]:
        """The points of the links' lines, as they are whenever it is asked. A removed link's stay put."""
        world, scale = self.playback.world, self.camera.scale
        points, counts, *_ = lines_of(world, self.links, scale, is_steady=True)
        while True:
            yield points
            if links := links_of(world):
                present = np.repeat([link._world is world for link in self.links], counts)
                points[present] = lines_of(world, links, scale, is_steady=True).points

    def _link_ends(self) -> Iterator[tuple[int, float]]:
        """A link that goes because one of its ends does has no event of its own."""
        for link in self.links:
            if times := [self.ends[thing.id] for thing in (link, *link._things()) if thing.id in self.ends]:
                yield link.id, min(times)

    def _steps(self, angles: Floats | list[float], steps_a_turn: int) -> Floats:
        turns: Floats = np.asarray(angles, float) * (turn(self.camera) / math.tau) % 1
        return turns * steps_a_turn

    def _face(self, place: int) -> list[dict[str, str | float]]:
        face = face_of(self.numbers.item(place), self.radii.item(place), self.inks[place][3] / 255)
        return [*map(path_of, face)]

    def facts(self, fps: float) -> str:
        """All else that the page needs, as JSON that cannot close the script element that it sits in."""
        palette = {ink: place for place, ink in enumerate(dict.fromkeys(self.inks))}
        facts = {
            "start": self.playback.start,
            "seconds": self.playback.seconds,
            "hits": self.playback.hits,
            "fps": fps,
            "frames": self.frame_count,
            "reel": _REEL,
            "steps": {"pixel": _STEPS_A_PIXEL, "ball": _STEPS_A_BALL_TURN, "mover": _STEPS_AN_OBSTACLE_TURN},
            "few": len(self.balls) <= FEW_BALLS,
            "shading": {"light": balls.LIGHT, "reach": SHADING_REACH, "stops": SHADING_STOPS},
            "shadedRadius": balls.SHADED_RADIUS,
            "mark": {"distance": balls.MARK_DISTANCE, "radius": balls.MARK_RADIUS},
            "palette": [
                {"body": css(ink), "mark": css(balls.mark_color(ink)), "opacity": round(ink[3] / 255, 2)}
                for ink in palette
            ],
            "inks": [palette[ink] for ink in self.inks],
            "radii": self.radii.round(2).tolist(),
            "ids": [ball.id for ball in self.balls],
            "names": {place: ball.name for place, ball in enumerate(self.balls) if ball.name},
            "marked": self.marked,
            "faces": {place: self._face(place) for place in np.flatnonzero(self.numbers).tolist()},
            "movers": [mover.id for mover in self.movers],
            "links": [link.id for link in self.links],
            "ends": self.ends | dict(self._link_ends()),
        }
        return json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")


def _reels(frames: Iterator[NDArray[np.int32]]) -> Iterator[str]:
    """Second differences are near zero in free flight and at rest, so they compress to a few bits each."""
    while reel := list(itertools.islice(frames, _REEL)):
        before = np.zeros((2, len(reel[0])), np.int32)
        changes = np.diff(np.concatenate([before, reel]), 2, axis=0).T
        # The sign goes in the lowest bit, and the bytes are grouped by rank, so the high ones are all zeros.
        folded = np.ascontiguousarray((changes << 1) ^ (changes >> 31), "<i4")
        packed = zlib.compress(folded.view(np.uint8).reshape(-1, 4).T.tobytes())
        yield f'<script type="text/plain" class="reel">{base64.b64encode(packed).decode()}</script>\n'
