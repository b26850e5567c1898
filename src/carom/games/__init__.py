"""The games that come with carom, listed by name. Each is a package whose rules need no pygame.

Imports within this folder are relative, so that a user's copy of it runs the copy and not the original.
"""

from __future__ import annotations

import pkgutil
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .shell import Game


class Listing(NamedTuple):
    """A game that has not been imported yet. `screen` names its class, as "module:Class"."""

    summary: str
    screen: str

    def load(self) -> type[Game]:
        game: type[Game] = pkgutil.resolve_name(f"{__name__}.{self.screen}")
        return game


GAMES = {
    "break": Listing("Break a rack, and watch the energy", "the_break.screen:Break"),
    "pool": Listing("Eight-ball and nine-ball, with spin", "pool.screen:Pool"),
    "gorillas": Listing("Throw bananas over a windy skyline", "gorillas.screen:Gorillas"),
    "tank": Listing("Bounce shots round a level you draw", "tank.screen:Tank"),
    "windball": Listing("Blow a ball through hoops", "windball.screen:Windball"),
    "sandbox": Listing("Pour thousands of balls, then rewind", "sandbox.screen:Sandbox"),
}
