"""Copies a world's kernel, to look ahead in. The copy names the world's own things, and never changes them.

So it costs by the balls alone: no object is made, and the scenery is shared.
"""

from __future__ import annotations

from typing import NamedTuple

from carom._core.checks import shown
from carom._kernel import Engine
from carom.ball import Ball
from carom.thing import Body, codes_of, layer_code, new_tag
from carom.world import World


class Start(NamedTuple):
    """A kernel that is only ever copied, and the handle in it of the ball that is followed."""

    engine: Engine
    ball: int
    ignored: list[int]
    """The kernel's codes for what the ball ignores."""


def check_ball(world: World, ball: Ball) -> None:
    if not isinstance(ball, Ball):
        raise TypeError(f"ball must be a Ball, got {shown(ball)}")
    if ball.world is not None and ball.world is not world:
        raise ValueError(f"ball must be in this world or in none, got {ball!r}, which is in another")


def start_with(world: World, ball: Ball) -> Start:
    """The ball is added to the copy if it is in no world."""
    engine = world._engine.copy(None)
    if ball.world is world:
        return Start(engine, ball._handle, codes_of(ball._ignores))
    layer = layer_code(ball._layer)
    handle = engine.add_one_ball(ball._row, ball, world._next_id, layer, len(ball._ignores))
    tags: dict[int, int] = {}
    if ball._tag:
        engine.set_tag(handle, ball._tag)
    for item in ball._ignores:
        if isinstance(item, Body) and id(item) not in tags:
            tags[id(item)] = item._tag or new_tag()
            if item._world is world:
                engine.set_tag(item._handle, tags[id(item)])
    codes = [layer_code(item) if isinstance(item, str) else tags[id(item)] for item in ball._ignores]
    if codes:
        engine.set_layers(handle, layer, codes, True)
    return Start(engine, handle, codes)
