"""Lets a query find balls in the grid that the step keeps, though edits may have left some out of place."""

from cython import bint, sizeof, void

from carom._kernel.broadphase.grid import add_skins, clear_grid, enter_grid, new_mark, take_ball
from carom._kernel.broadphase.skins import forget_unplaced
from carom._kernel.model.balls import GONE
from carom._kernel.model.basics import NONE
from carom._kernel.model.memory import reserve_scratch
from carom._kernel.model.state import State, ball_at
from carom._kernel.model.tolerances import ESCAPE_SHARE, FEW_BALLS, LEAST_SKIN
from carom._kernel.model.workspaces import Entry, entries_of
from carom._kernel.support.vectors import Box


def begin_search(state: State) -> bint:
    """Fill `state.found_balls` with those that the grid may miss. False if that is all of them."""
    state.found_balls.count = 0
    is_misplaced: bint = state.cells.count == 0 or state.unplaced.count > state.balls.count // ESCAPE_SHARE
    # A buried ball does not keep to its skin.
    if state.balls.count <= FEW_BALLS or state.buried or (is_misplaced and not _place_all(state)):
        for slot in range(state.balls.count):
            state.found_balls.at[state.found_balls.count] = slot
            state.found_balls.count += ball_at(state, slot).status != GONE
        return False
    new_mark(state)
    for index in range(state.unplaced.count):
        if ball_at(state, state.unplaced.at[index]).status != GONE:
            take_ball(state, state.unplaced.at[index])
    return True


def find_balls(state: State, box: Box) -> void:
    """Fill `state.found_balls` with those that reach into the box, and some others, in no set order."""
    if begin_search(state):
        add_skins(state, box, 0)


def _place_all(state: State) -> bint:
    """The next substep will give every ball a new skin anyway, so these leave no trace in the history."""
    if not reserve_scratch(state, state.balls.count, sizeof(Entry)):
        return False
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        entry = entries_of(state) + slot
        entry.skin_center = ball.position
        entry.reach = 0 if ball.status == GONE else ball.radius + LEAST_SKIN * ball.radius
    if not clear_grid(state):
        return False
    forget_unplaced(state)
    for number in range(state.level_count):
        state.levels[number].count = 0
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        state.proxies.at[slot].cell = NONE
        if ball.status != GONE:
            ball.skin_center = ball.position
            ball.skin = LEAST_SKIN * ball.radius
            enter_grid(state, ball)
    return True
