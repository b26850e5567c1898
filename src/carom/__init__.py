"""Ball and projectile physics for Python games."""

from carom._copies import Snapshot
from carom._queries import CastHit
from carom.ball import Ball, Contact, drag_from_factor
from carom.cloth import Cloth
from carom.events import Enter, Events, Hit, Leave, Removed, Squeezed
from carom.fields import Radial, Zone
from carom.foresight import Path, rollouts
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
    "Enter",
    "Events",
    "Hit",
    "Leave",
    "Obstacle",
    "Path",
    "Peg",
    "Polygon",
    "Radial",
    "Removed",
    "Snapshot",
    "Squeezed",
    "Terrain",
    "Thing",
    "Vec2",
    "Wall",
    "World",
    "Zone",
    "drag_from_factor",
    "rollouts",
]
