"""The limits on a Tiled map. Each covers the map together with its tilesets and templates."""

from collections import Counter

DEEPEST = 64
MOST = {
    "bytes": 64_000_000,
    "elements": 2_000_000,
    "cells": 20_000_000,
    "different tiles": 200_000,
    "shapes in cells": 5_000_000,
    "objects": 500_000,
    "things": 500_000,
    "properties from templates": 2_000_000,
    "points": 4_000_000,
}


class Budget:
    """Counts what a map uses. Spend before doing the work, so that too much is refused quickly."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, what: str, count: int) -> None:
        self._spent[what] += count
        if self._spent[what] > MOST[what]:
            raise ValueError(f"the map has more than {MOST[what]:,} {what}, which is the limit")
