"""Reads an SVG path's `d` into subpaths.

svgelements splits the text. Its own geometry is not used, because that goes through the platform's sines and
cosines, and a level must be the same bits everywhere.
"""

import math
import re
from typing import Any

from carom._core import checks
from carom._core.checks import shown
from carom._core.pieces import Bezier, Line, Piece, Subpath, elliptic_between
from carom.vec import Vec2

MOST_PIECES = 100_000
# Relative moves gather rounding. A subpath that ends this near its start, for its size, ends there.
_SAME_PLACE = 1e-6


class _TooLongError(ValueError):
    pass


def read_path(d: str, name: str = "d") -> list[Subpath]:
    """All of it must be valid. `name` is what an error calls it."""
    from svgelements import SVGLexicalParser  # Slow to import.

    # SVG allows "1." for 1, and svgelements does not.
    text = re.sub(r"(?<=\d)\.(?!\d)", ".0", d).strip()
    if text and text[0] not in "Mm":
        raise ValueError(f"{name} must begin with M or m, got {shown(d)}")
    if bare := re.search(r"[VAa][\s,]*+(?![-+.\d])", text):  # The lexer would pass over these.
        raise ValueError(
            f"{name} is not a valid SVG path: a number is missing at {shown(text[bare.start() :])}"
        )
    lexer, pen = SVGLexicalParser(), _Pen()
    try:
        lexer.parse(pen, text)
    except _TooLongError:
        raise ValueError(f"{name} has over {MOST_PIECES:,} commands, which is the limit") from None
    except (TypeError, ValueError):
        fault = "a number is missing, left over or too large"
    else:
        # The lexer stops in silence at whatever it does not know.
        if lexer.pos == len(text):
            return pen.subpaths
        fault = "a command or a number is expected"
    before, after = text[max(lexer.pos - 20, 0) : lexer.pos], text[lexer.pos : lexer.pos + 10]
    place = f"between {before!r} and {after!r}" if after else f"after {before!r}"
    raise ValueError(f"{name} is not a valid SVG path: {fault} {place}")


class _Pen:
    """What the lexer calls. It gives points as absolute, and None or "z" for a missing one."""

    def __init__(self) -> None:
        self.subpaths: list[Subpath] = []
        self.current_point = self._start = Vec2(0, 0)
        self._pieces: list[Piece] = []
        self._count = 0
        # The handle that an S, or a T, would mirror.
        self._handles: dict[str, Vec2] = {}

    def start(self) -> None:
        pass

    def move(self, point: Any, relative: bool) -> None:
        self._start = _point(point)
        self._pieces = []
        self._go_to(self._start)

    def line(self, point: Any, relative: bool) -> None:
        self._draw(Line(self.current_point, _point(point)))

    def horizontal(self, x: float, relative: bool) -> None:
        self.line((x + self.current_point.x * relative, self.current_point.y), False)

    def vertical(self, y: float, relative: bool) -> None:
        self.line((self.current_point.x, y + self.current_point.y * relative), False)

    def cubic(self, first: Any, second: Any, end: Any, relative: bool) -> None:
        self._draw(Bezier(self.current_point, _point(first), _point(second), _point(end)))
        self._handles["cubic"] = _point(second)

    def smooth_cubic(self, second: Any, end: Any, relative: bool) -> None:
        self.cubic(self._mirrored("cubic"), second, end, relative)

    def quad(self, handle: Any, end: Any, relative: bool) -> None:
        start, handle, end = self.current_point, _point(handle), _point(end)
        self._draw(Bezier(start, (start + handle * 2) / 3, (end + handle * 2) / 3, end))
        self._handles["quad"] = handle

    def smooth_quad(self, end: Any, relative: bool) -> None:
        self.quad(self._mirrored("quad"), end, relative)

    def arc(
        self, rx: float, ry: float, tilt: float, large: bool, sweep: bool, end: Any, relative: bool
    ) -> None:
        radii, angle = _point((abs(rx), abs(ry))), math.radians(checks.finite("tilt", tilt) % 360)
        self._draw(elliptic_between(self.current_point, _point(end), radii, angle, large, sweep))

    def closed(self, relative: bool) -> None:
        size = max(((piece.end - self._start).length for piece in self._pieces), default=0)
        if (self.current_point - self._start).length < _SAME_PLACE * size:
            self._pieces[-1] = self._pieces[-1]._replace(end=self._start)
        else:
            self.line(self._start, False)
        self.subpaths[-1] = self.subpaths[-1]._replace(closed=True)
        self.move(self._start, False)

    def _mirrored(self, kind: str) -> Vec2:
        return self.current_point * 2 - self._handles.get(kind, self.current_point)

    def _draw(self, piece: Piece) -> None:
        if not self._pieces:
            self.subpaths.append(Subpath(self._start, self._pieces, False))
        self._pieces.append(piece)
        self._go_to(piece.end)

    def _go_to(self, point: Vec2) -> None:
        self.current_point, self._handles = point, {}
        self._count += 1
        if self._count > MOST_PIECES:
            raise _TooLongError


def _point(value: Any) -> Vec2:
    return checks.vector("a point", value)
