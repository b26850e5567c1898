"""Keeps each ball's list of visits, which are the sensors and zones that it is in now."""

from cython import address, bint, p_int, void

from carom._kernel.clock import cut_leap
from carom._kernel.events.journal import report
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.events import ENTER, LEAVE
from carom._kernel.model.memory import append
from carom._kernel.model.obstacles import SENSOR, Obstacle
from carom._kernel.model.state import State, ball_thing, obstacle_at, obstacle_thing, slot_of, traits_of


def is_visiting(state: State, ball: Ball, obstacle: Obstacle) -> bint:
    return _link_to(state, ball, obstacle)[0] != NONE


def begin_visit(state: State, ball: Ball, obstacle: Obstacle) -> void:
    index = state.vacant_visit
    if index != NONE:
        state.vacant_visit = state.visits.at[index].next
    else:
        index = append(state, address(state.visits))
        if index == NONE:
            return
    state.visits.at[index].obstacle = slot_of(obstacle)
    state.visits.at[index].next = NONE
    _link_to(state, ball, obstacle)[0] = index
    cut_leap(state)
    if obstacle.role == SENSOR:
        report(state, ENTER, ball_thing(state, ball), obstacle_thing(obstacle))


def end_visit(state: State, ball: Ball, obstacle: Obstacle) -> void:
    link = _link_to(state, ball, obstacle)
    index = link[0]
    link[0] = state.visits.at[index].next
    state.visits.at[index].next = state.vacant_visit
    state.vacant_visit = index
    if not obstacle.spec.zone:
        report(state, LEAVE, ball_thing(state, ball), obstacle_thing(obstacle))


def end_all_visits(state: State, ball: Ball) -> void:
    traits = traits_of(state, ball)
    while traits.first_visit != NONE:
        end_visit(state, ball, obstacle_at(state, state.visits.at[traits.first_visit].obstacle))


def _link_to(state: State, ball: Ball, obstacle: Obstacle) -> p_int:
    """The link that points at this visit, or the one that ends the ball's list."""
    link = address(traits_of(state, ball).first_visit)
    while link[0] != NONE and state.visits.at[link[0]].obstacle != slot_of(obstacle):
        link = address(state.visits.at[link[0]].next)
    return link
