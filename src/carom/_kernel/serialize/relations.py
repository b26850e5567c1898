"""Lists and restores what each ball is touching or inside, for saved worlds that another build will open.

That build cannot read this one's state, and without these it would report every contact as a new hit. A
relation crosses as a `Record`. A contact's has its normal, and in `point` its force along that and across it.
"""

import cython
from cython import NULL, address, bint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.neighbours import refresh_neighbours
from carom._kernel.contacts.handover import begin_contact
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.contacts.sleep import judge_islands, list_awake
from carom._kernel.crowd.pace import survey_crowd
from carom._kernel.events.borders import enter
from carom._kernel.events.sensor_balls import review_passes
from carom._kernel.events.visits import is_visiting
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.balls import BURIED, GONE, Ball
from carom._kernel.model.basics import NONE, OBSTACLE, Thing, kind_of
from carom._kernel.model.events import IS_AT_REST, IS_BURIED, IS_IN, IS_SQUEEZED_BY, TOUCHES, Recorded
from carom._kernel.model.memory import append
from carom._kernel.model.obstacles import BARRIER
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_named,
    ball_thing,
    contact_of,
    first_pair,
    is_ball,
    is_solid_pair,
    is_touching,
    next_pair,
    obstacle_at,
    obstacle_named,
    obstacle_thing,
    other_thing,
    partner,
    restraints_of,
    thing_named,
    traits_of,
)
from carom._kernel.model.tolerances import CORE, SOFTER
from carom._kernel.penetration.burials import begin_burial
from carom._kernel.penetration.depenetration import set_depenetrating, stiffness_of
from carom._kernel.penetration.squeezes import squeeze
from carom._kernel.support.vectors import clamp, length, sub, vec


def list_relations(state: State) -> void:
    """Fills `state.answers`."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status == GONE:
            continue
        traits = traits_of(state, ball)
        if ball.resting:
            _note(state, IS_AT_REST, ball, NULL)
        if ball.status == BURIED:
            _note(state, IS_BURIED, ball, NULL)
        if traits.squeezer != NONE:
            _note(state, IS_SQUEEZED_BY, ball, obstacle_thing(obstacle_at(state, traits.squeezer)))
        visit = traits.first_visit
        while visit != NONE:
            _note(state, IS_IN, ball, thing_named(state, state.visits.at[visit].handle))
            visit = state.visits.at[visit].next
        _note_contacts(state, ball)


def _note_contacts(state: State, ball: Ball) -> void:
    pair = first_pair(state, ball)
    while pair:
        if is_touching(state, pair) and pair.ball == ball.slot:
            record = _note(state, TOUCHES, ball, other_thing(state, pair))
            if record:
                record.normal = manifold_of(state, pair).normal
                record.point = vec(contact_of(state, pair).force, contact_of(state, pair).tangent_force)
        pair = next_pair(state, ball, pair)


def _note(state: State, relation: cython.int, ball: Ball, other: Thing) -> Recorded:
    index = append(state, address(state.answers))
    if index == NONE:
        return NULL
    record = state.answers.at + index
    record.kind = relation
    record.thing = ball_thing(state, ball).handle
    record.other = other.handle if other else NONE
    record.normal = record.point = vec(0, 0)
    return record


def restore_relations(state: State) -> void:
    """Those in `state.answers`, in a world that has not yet run. Any that cannot hold is passed over."""
    known_events = state.journal.count
    refresh_neighbours(state)
    for index in range(state.answers.count):
        if not state.failed:
            _resume(state, state.answers.at + index)
    state.answers.count = 0
    state.journal.count = known_events
    if state.failed:
        return
    list_awake(state)
    survey_crowd(state)
    for index in range(state.pairs.count if _was_softer(state) else 0):
        if state.pairs.at[index].contact != NONE:
            set_depenetrating(state, contact_of(state, state.pairs.at + index), True)
    judge_islands(state, state.tick_length)
    for slot in range(state.balls.count):
        if ball_at(state, slot).resting:
            ball_at(state, slot).edited = False


def _resume(state: State, record: Recorded) -> void:
    ball = ball_named(state, record.thing)
    if record.kind == IS_AT_REST:
        open_annex(state, address(state.restraints))
        restraints_of(state, ball).anchor = ball.position
        restraints_of(state, ball).anchor_angle = ball.angle
    elif record.kind == IS_BURIED and ball.status != BURIED:
        begin_burial(state, ball)
    elif record.kind == TOUCHES and record.other != NONE:
        _resume_contact(state, ball, record)
    elif record.kind == IS_IN and is_ball(record.other):
        review_passes(state, ball)
    elif record.other != NONE and kind_of(record.other) == OBSTACLE:
        obstacle = obstacle_named(state, record.other)
        if record.kind == IS_SQUEEZED_BY and obstacle.role == BARRIER:
            squeeze(state, ball, obstacle)
        elif (
            record.kind == IS_IN
            and obstacle.role != BARRIER
            and not is_visiting(state, ball, obstacle.identity.handle)
        ):
            enter(state, ball, obstacle)


def _resume_contact(state: State, ball: Ball, record: Recorded) -> void:
    """An obstacle's pieces are no part of the format, so take the one that faces most nearly the same way."""
    best: Pair = NULL
    least = INFINITY
    pair = first_pair(state, ball)
    while pair:
        other = partner(state, ball, pair)
        thing = ball_thing(state, other) if other else other_thing(state, pair)
        if thing.handle == record.other and pair.contact == NONE and is_solid_pair(state, pair):
            manifold = manifold_of(state, pair)
            misfit = length(sub(manifold.normal, record.normal)) + max(manifold.gap, 0.0) / manifold.radius
            if manifold.gap < CORE * manifold.radius and misfit < least:
                best, least = pair, misfit
        pair = next_pair(state, ball, pair)
    contact = begin_contact(state, best, manifold_of(state, best)) if best else NULL
    if contact:
        # The solver only starts from these, and could not take back a wild one that a file made up.
        contact.force = min(record.point.x, CORE * contact.radius * stiffness_of(state, contact))
        contact.tangent_force = clamp(record.point.y, -contact.force, contact.force)


def _was_softer(state: State) -> bint:
    """Whether the contacts are much deeper than their loads would sink this build's springs."""
    depth = explained = 0.0
    for index in range(state.pairs.count):
        contact = contact_of(state, state.pairs.at + index)
        if contact:
            depth -= contact.gap / contact.radius
            explained += contact.force / stiffness_of(state, contact) / contact.radius
    return depth > SOFTER * explained
