"""Pool, snooker and three-cushion, in metres: tables, racks of balls, and the stroke of a cue.

>>> table = Table.nine_foot()
>>> world = table.world()
>>> cue_ball, *others = [world.add(ball) for ball in rack(table, seed=1)]
>>> strike(cue_ball, 10, table.foot_spot - cue_ball.position)
>>> events = world.run_until_rest()
>>> all(removal.by in table.pockets for removal in events.removals)
True
"""

from carom.billiards._balls import PoolBall
from carom.billiards._cue import strike, stroke
from carom.billiards._racks import rack
from carom.billiards._table import Table

__all__ = ["PoolBall", "Table", "rack", "strike", "stroke"]
