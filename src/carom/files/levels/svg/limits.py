"""How much a drawing may hold. A few bytes of SVG can ask for any amount of work, so the work is counted."""

from collections import Counter

from carom._core.svg_paths import MOST_PIECES

MOST_BYTES = 20_000_000
MOST_DEPTH = 100
MOST_POINTS_IN_A_SHAPE = 1_000_000
_MOST = {
    "elements": 50_000,
    "elements, counting each use": 50_000,
    "characters of attributes, counting each use": 10_000_000,
    "path commands and dashes, counting each use": MOST_PIECES,
    "Bézier curves, counting each use": 20_000,
    "characters of CSS": 2_000_000,
    "CSS selectors": 10_000,
    "steps to match CSS selectors": 5_000_000,
    "segments and arcs": 300_000,
    "points in its flattened outlines": 10_000_000,
    "pairs of lines that lie close together": 20_000_000,
    "crossings of a shape with itself or its clip": 100_000,
}
ELEMENTS, USES, TEXT, PIECES, CURVES, CSS, SELECTORS, MATCHES, EDGES, POINTS, PAIRS, CROSSINGS = _MOST


class Budget:
    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, kind: str, amount: int = 1) -> None:
        self._spent[kind] += amount
        if self._spent[kind] > _MOST[kind]:
            raise ValueError(f"the drawing is past the limit of {_MOST[kind]:,} {kind}")
