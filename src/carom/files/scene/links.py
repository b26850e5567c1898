"""Adds a scene's rods, ropes and springs, whose ends are given by name, once all the other things exist."""

from collections import defaultdict
from typing import Any

from carom._core import checks
from carom._core.checks import shown
from carom.ball import Ball
from carom.files._reading import add_with_id, errors_in
from carom.files.scene.keys import folded, nearest
from carom.files.scene.tables import Table
from carom.obstacle import Obstacle
from carom.thing import Thing
from carom.world import World

_WORDS = {Ball: "ball", Obstacle: "obstacle"}

Named = dict[str, list[Thing]]


def add_links(world: World, tables: list[Table]) -> None:
    named: Named = defaultdict(list)
    for thing in world if tables else ():
        if thing.name is not None:
            named[thing.name].append(thing)
    for table in tables:
        with errors_in(table.place):
            values = dict(table.values)
            ends = (
                _first_end(values.pop("a"), named),
                _second_end(values.pop("b"), values.pop("at", None), named),
            )
            kind: Any = table.kind
            add_with_id(world, kind(*ends, **values, color=table.colors[0]), table.first_id)


def _first_end(a: Any, named: Named) -> Any:
    if not isinstance(a, str):
        raise ValueError(f"a must be a ball's name in quotes, got {shown(a)}; a point goes second, as b")
    return _only("a", a, Ball, named, "an obstacle goes second, as b")


def _second_end(b: Any, at: Any, named: Named) -> Any:
    if not isinstance(b, str):
        if at is not None:
            raise ValueError("at goes with an obstacle's name; for a fixed point, b alone is enough")
        return checks.row_of("b", b, 2, "a name in quotes, or a point [x, y]")
    if at is None:
        return _only("b", b, Ball, named, "say where the link holds it, as in at = [0, 0]")
    return _only("b", b, Obstacle, named, "leave out at: a link holds its centre").at(checks.vector("at", at))


def _only(key: str, name: str, kind: type, named: Named, advice: str) -> Any:
    """The one thing of this kind with this name. `advice` is for a name that the other kind of end has."""
    word = _WORDS[kind]
    found = [thing for thing in named.get(name, ()) if isinstance(thing, kind)]
    if len(found) == 1:
        return found[0]
    start = f"{key} is {shown(name)}, which is the name of"
    if found:
        raise ValueError(f"{start} {len(found):,} {word}s; give one of them a name of its own")
    if any(isinstance(thing, Ball | Obstacle) for thing in named.get(name, ())):
        raise ValueError(f"{start} {'an obstacle' if kind is Ball else 'a ball'}; {advice}")
    ends = {
        folded(other): other
        for other, things in named.items()
        if any(isinstance(thing, Ball | Obstacle) for thing in things)
    }
    near = nearest(folded(name), ends)
    hint = f"did you mean {ends[near]!r}?" if near else f"write name = {shown(name)} in its table"
    raise ValueError(f"{start} no {word}; {hint}")
