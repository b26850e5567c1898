"""How much a drawing may hold. A few bytes of SVG can ask for any amount of work, so the work is counted."""

from collections import Counter

from carom._core.svg_paths import MOST_PIECES

MOST_BYTES = 20_000_000
MOST_DEPTH = 100
_MOST = {
    "elements": 50_000,
    "elements, counting each use": 50_000,
    "path commands and dashes, counting each use": MOST_PIECES,
    "characters of CSS and transforms": 2_000_000,
    "pairs of an element and a CSS rule to try": 2_000_000,
    "segments and arcs": 200_000,
    "points in its flattened outlines": 3_000_000,
    "pairs of lines that lie close together": 30_000_000,
    "crossings of a shape with itself": 100_000,
}
ELEMENTS, USES, PIECES, CSS, MATCHES, EDGES, POINTS, PAIRS, CROSSINGS = _MOST


class Budget:
    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, kind: str, amount: int = 1) -> None:
        self._spent[kind] += amount
        if self._spent[kind] > _MOST[kind]:
            raise ValueError(f"the drawing is past the limit of {_MOST[kind]:,} {kind}")
