"""Ball and projectile physics for Python games."""

import importlib
from typing import TYPE_CHECKING

from carom._core.queries import CastHit
from carom._core.snapshots import Snapshot
from carom.ball import Ball, Contact, drag_from_factor
from carom.cloth import Cloth
from carom.curves import Curve
from carom.events import Enter, Event, Events, EventView, Hit, Leave, Removed, Squeezed
from carom.fields import Radial, Zone
from carom.links import Link, Rod, Rope, Spring
from carom.obstacle import Obstacle
from carom.shapes import Arc, Block, Bounds, Chain, Peg, Polygon, Wall
from carom.terrain import Terrain
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World

__version__ = "0.1.0"

__all__ = [
    "Arc",
    "Ball",
    "Block",
    "Bounds",
    "CastHit",
    "Chain",
    "Cloth",
    "Contact",
    "Curve",
    "Enter",
    "Event",
    "EventView",
    "Events",
    "Hit",
    "Leave",
    "Link",
    "Obstacle",
    "Outcomes",
    "Path",
    "Peg",
    "Polygon",
    "Radial",
    "Removed",
    "Rod",
    "Rope",
    "Snapshot",
    "Spring",
    "Squeezed",
    "Terrain",
    "Thing",
    "Trace",
    "Vec2",
    "Wall",
    "World",
    "Zone",
    "drag_from_factor",
    "load",
    "record",
    "record_frames",
    "rollouts",
    "simulate",
]

if TYPE_CHECKING:
    from carom.files import load
    from carom.prediction import Outcomes, Path, Trace, rollouts, simulate
    from carom.recording import record, record_frames
else:
    # These are imported when first used, so that `import carom` stays quick.
    _HOMES = {
        **dict.fromkeys(["Outcomes", "Path", "Trace", "rollouts", "simulate"], "carom.prediction"),
        "load": "carom.files",
        "record": "carom.recording",
        "record_frames": "carom.recording",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'carom' has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
