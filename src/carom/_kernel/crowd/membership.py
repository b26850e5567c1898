"""Decides which balls are in the crowd, from the state alone.

Two balls join when they come into lasting contact. In a throng, which is a large and close group of lossy
balls, one joins as soon as it rattles or meets a member, since the impacts there would be endless. Anywhere
else a blow that outweighs its load takes a ball out again, so that a rack or a cradle has exact impacts. A
ball also leaves when it has no neighbour near, or has borne no load for a while.
"""

from cython import NULL, address, bint, cast, double, uint, void

from carom._kernel.broadphase.grid import new_mark
from carom._kernel.clock import split_tick
from carom._kernel.contacts.bins import rebin_contact, remove_contact
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.contacts.solver import cancel_renewal, unload
from carom._kernel.crowd.bodies import load_body, push_bodies
from carom._kernel.crowd.courses import set_course
from carom._kernel.events.budgets import is_rattling, open_budget
from carom._kernel.forces.fitting import brake_held, fit_free, fit_held
from carom._kernel.geometry.paths import catch_up, path_of
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.balls import ALONE, AWAKE, LINGERING, THRONGED, Ball, Standing
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.contacts import AGAINST_OBSTACLES, APART, CROWD_SURFACES, LANES, Contact
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    contact_at,
    contact_of,
    first_pair,
    has_crowd,
    is_pressed_hard,
    is_touching,
    lane_of,
    look_again,
    next_pair,
    normal_of,
    partner,
    restraints_of,
    traits_of,
)
from carom._kernel.model.tolerances import (
    FORGOTTEN,
    HOP,
    HUDDLE_TICKS,
    IDLE_CHECK,
    JOINING,
    LEEWAY,
    THRONG,
    THRONG_GAP,
    THRONG_TICKS,
)
from carom._kernel.penetration.depenetration import set_depenetrating
from carom._kernel.support.powers import squared
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import Vec, dot, positive_part, square, sub


def list_crowd(state: State) -> void:
    """Bring `state.crowd` up to date."""
    if state.stale_crowd:
        list_awake(state)
        count: Index = 0
        for index in range(state.awake.count):
            state.crowd.at[count] = state.awake.at[index]
            count += awake_ball(state, index).crowded != ALONE
        state.crowd.count = count
        state.stale_crowd = False


def enlist(state: State, ball: Ball, standing: Standing) -> void:
    """Only mark it as a member. A ball that has woken needs no more."""
    open_annex(state, address(state.members))
    open_annex(state, address(state.bodies))
    open_annex(state, address(state.centers))
    ball.crowded = standing
    # It has no contacts yet with what it may reach. Only a review, which makes them, ends the watch.
    ball.watched = state.stale_crowd = True
    state.members.at[ball.slot].idle = 0
    if state.flying and not has_crowd(state):
        state.next_crowd_step = state.now
        state.stale_bodies = True
        split_tick(state)
    load_body(state, ball)
    set_course(state, ball)


def join_crowd(state: State, ball: Ball, standing: Standing) -> void:
    """The ball must be awake, and caught up."""
    if ball.crowded:
        ball.crowded = max(ball.crowded, standing)
        return
    enlist(state, ball, standing)
    restraints_of(state, ball).lost_load = 0
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        if pair.contact != NONE:
            cancel_renewal(state, contact_of(state, pair))
            rebin_contact(state, pair, False)
        if pair.contact != NONE:
            push_bodies(state, contact_of(state, pair), state.stride.span)
        pair = next_pair(state, ball, pair)
    if ball.varying:
        fit_held(state, ball)
        brake_held(state, ball)


def offer_to_throng(state: State, ball: Ball, approach: Vec, radius: double) -> void:
    """A free ball is about to meet a throng. Joining now spares both an exact forecast after every step."""
    is_plain: bint = ball.status == AWAKE and not (ball.varying or ball.contacts or ball.resting)
    is_slow: bint = square(approach) * squared(state.stride.span) < squared(JOINING * radius)
    if is_plain and is_slow and traits_of(state, ball).spec.elasticity < 1:
        catch_up(ball, state.now)
        join_crowd(state, ball, THRONGED)


def leave_crowd(state: State, ball: Ball) -> void:
    """It keeps only its contacts with the obstacles that it is touching."""
    pair = first_pair(state, ball)
    while pair:
        if pair.contact != NONE and (pair.other >= 0 or not is_touching(state, pair)):
            if contact_of(state, pair).depenetrating and pair.other >= 0:
                look_again(state, ball, LINGERING)
                look_again(state, partner(state, ball, pair), LINGERING)
            remove_contact(state, contact_of(state, pair))
        pair = next_pair(state, ball, pair)
    ball.crowded = ALONE
    state.stale_crowd = state.forces_vary = True
    if state.flying and ball.contacts:
        split_tick(state)
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        if pair.contact != NONE:
            unload(contact_of(state, pair))
            rebin_contact(state, pair, False)
        if pair.contact != NONE:
            contact_of(state, pair).loose = state.flying
        pair = next_pair(state, ball, pair)
    fit_free(state, ball, False)


def thin_crowd(state: State) -> void:
    """Before a substep: drop the contacts that are far from touching, and the balls that need none."""
    list_crowd(state)
    if state.crowd.count == 0:
        return
    # Backward, since a later contact takes the place of one that is removed.
    for block in range(state.bin_start[AGAINST_OBSTACLES] // LANES - 1, -1, -1):
        contacts = state.contacts.at + block
        lanes = _note_parted(contacts) if contacts.ball != NONE else 0
        while lanes:
            contact = lane_of(contacts, LANES - 1 - lowest_bit(lanes))
            lanes &= lanes - 1
            if contact.ball != NONE and _is_far(state, contact):
                remove_contact(state, contact)
    if state.now == 0:
        _count_idle_ticks(state)
    for index in range(state.crowd.count):
        ball = ball_at(state, state.crowd.at[index])
        if _is_needless(state, ball) and not _drift_if_sunk(state, ball):
            leave_crowd(state, ball)


def _is_needless(state: State, ball: Ball) -> bint:
    """One of a throng is given longer, since it will most likely meet another soon."""
    idle = state.members.at[ball.slot].idle
    if ball.crowded == THRONGED:
        return idle > THRONG_TICKS
    return idle > HUDDLE_TICKS or not (ball.colours or has_partner(state, ball))


def _drift_if_sunk(state: State, ball: Ball) -> bint:
    """A ball can sink, with no force, into one that the solver expects to give way but a jam has locked."""
    pair = first_pair(state, ball)
    while pair:
        if pair.other >= 0 and pair.contact != NONE and is_pressed_hard(contact_of(state, pair)):
            set_depenetrating(state, contact_of(state, pair), True)
            state.members.at[ball.slot].idle = 0
            return True
        pair = next_pair(state, ball, pair)
    return False


def _note_parted(block: Contact) -> uint:
    """Returns a bit for each contact that may be far, with the last lane in the lowest bit."""
    lanes: uint = 0
    for lane in range(LANES):
        contact = lane_of(block, lane)
        contact.touch = (
            APART if (contact.gap > HOP * contact.radius) & (contact.force == 0) else contact.touch
        )
        lanes |= cast(uint, contact.gap > 2 * FORGOTTEN * LEEWAY * contact.radius) << LANES - 1 - lane
    return lanes


def _is_far(state: State, contact: Contact) -> bint:
    member = state.members.at + contact.ball
    other = state.members.at + contact.other if contact.other >= 0 else member
    closing = positive_part(dot(sub(other.velocity, member.velocity), normal_of(contact)))
    gap = contact.gap - closing * min(state.lookahead, state.tick_length)
    return gap > FORGOTTEN * (member.leeway + other.leeway)


def _count_idle_ticks(state: State) -> void:
    members = state.members.at
    for index in range(state.crowd.count):
        members[state.crowd.at[index]].idle += 1
    if state.tick % IDLE_CHECK:
        return
    for number in range(CROWD_SURFACES):
        for index in range(state.bin_start[number], state.bin_end[number]):
            contact = contact_at(state, index)
            is_idle: Int64 = contact.force + contact.depenetrating == 0
            members[contact.ball].idle *= is_idle
            members[contact.other].idle *= is_idle


def has_partner(state: State, ball: Ball) -> bint:
    pair = first_pair(state, ball)
    while pair and (pair.other < 0 or pair.contact == NONE):
        pair = next_pair(state, ball, pair)
    return pair != NULL


def is_in_throng(state: State, ball: Ball, other: Ball, lasting: bint) -> bint:
    """Of two balls that have just met. The search is made only when there is some sign of one."""
    if max(traits_of(state, ball).spec.elasticity, traits_of(state, other).spec.elasticity) == 1:
        return False
    if ball.crowded == THRONGED or other.crowded == THRONGED:
        return True
    suspect: bint = lasting or ball.crowded or other.crowded or is_rattling(state, ball)
    if not (suspect or is_rattling(state, other)) or open_budget(state, ball).searched:
        return False
    count = _count_throng(state, ball)
    for index in range(count if count < THRONG else 0):
        open_budget(state, ball_at(state, state.found_balls.at[index])).searched = True
    return count >= THRONG


def _count_throng(state: State, first: Ball) -> Index:
    """The balls that can be reached from this one by short gaps, up to a throng."""
    if state.balls.count < THRONG:
        return 0
    found = state.found_balls.at
    found[0] = first.slot
    state.proxies.at[first.slot].mark = new_mark(state)
    count: Index = 1
    index: Index = 0
    while index < count < THRONG:
        ball = ball_at(state, found[index])
        pair = first_pair(state, ball)
        while pair:
            other = partner(state, ball, pair)
            if other and state.proxies.at[other.slot].mark != state.mark and _are_close(state, ball, other):
                state.proxies.at[other.slot].mark = state.mark
                found[count] = other.slot
                count += THRONG if other.crowded == THRONGED else 1
                if count >= THRONG:
                    return count
            pair = next_pair(state, ball, pair)
        index += 1
    return count


def _are_close(state: State, ball: Ball, other: Ball) -> bint:
    offset = sub(path_of(ball, state.now).position, path_of(other, state.now).position)
    return square(offset) < squared((1 + THRONG_GAP) * (ball.radius + other.radius))
