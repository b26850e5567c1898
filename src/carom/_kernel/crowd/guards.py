"""Checks the new paths after a crowd step, which is why nothing passes through anything in a crowd.

The solver makes one pass, so it can leave a pair closing. A pair that would end the step near its core gets
an exact forecast, and is stopped if it reaches it. The same pass lists the contacts that have a hit to
report.
"""

import cython
from cython import address, bint, cast, declare, double, p_double, uint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.events.forecasts import expect_meeting, forecast_piece, meeting_time
from carom._kernel.geometry.paths import path_between, start_of, surface_velocity, turning_drift
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import CROWD_SURFACES, LANES, Contact
from carom._kernel.model.memory import push_index
from carom._kernel.model.state import State, ball_at, contact_at, lane_of, normal_of, obstacle_of
from carom._kernel.model.tolerances import CONTACT_CHUNK, DEEP, SINKING
from carom._kernel.support.lanes import (
    WIDTH,
    Lanes,
    Square,
    all_lanes,
    bits_below,
    first_bits,
    greater,
    lanes_at,
    lesser,
    turn_rows,
)
from carom._kernel.support.rows import Row, lowest_bit, mix_rows, set_row
from carom._kernel.support.vectors import VecAt, along, dot, length, positive_part, scale, square, sub
from carom._kernel.threads.pool import parallel_for


def guard_contacts(state: State) -> void:
    """`state.moves` has each ball's move in this step."""
    end = state.bin_start[CROWD_SURFACES]
    parallel_for(state, _sift_blocks, 0, end, CONTACT_CHUNK)
    for block in range(end // LANES):
        lanes = cast(uint, state.suspects.at[block])
        while lanes:
            _guard_balls(state, lane_of(state.contacts.at + block, lowest_bit(lanes)))
            lanes &= lanes - 1
    for index in range(end, state.bin_end[CROWD_SURFACES]):
        contact = contact_at(state, index)
        if contact.hit_speed > 0:
            push_index(state, address(state.touched), contact.pair)
        room = positive_part(contact.gap + DEEP * contact.radius)
        if state.movers.count or square(state.moves.at[contact.ball]) >= room * room:
            _guard_surface(state, contact)


def _sift_blocks(state: State, first: Index, end: Index) -> void:
    for block in range(first // LANES, end // LANES):
        contacts = state.contacts.at + block
        count = min(state.bin_end[contacts.bin] - block * LANES, LANES) if contacts.ball != NONE else 0
        if count == LANES:
            # The compiler makes a quicker loop for a count that it knows.
            state.suspects.at[block] = _sift_block(state.moves.at, contacts, LANES)
        else:
            state.suspects.at[block] = _sift_block(state.moves.at, contacts, count) if count else 0


def _sift_block(moves: VecAt, contacts: Contact, count: cython.int) -> uint:
    """A bit for each that has a hit, or that closes and ends deep along its present normal."""
    rows = declare(Square)
    columns = declare(Square)
    minus = declare(Row)
    set_row(minus, -1, -1, -1, -1)
    suspects: uint = 0
    first: cython.int = 0
    while first < count:
        contact = lane_of(contacts, first)
        for lane in range(WIDTH):
            ball = lane_of(contacts, min(first + lane, count - 1)).ball
            other = lane_of(contacts, min(first + lane, count - 1)).other
            mix_rows(rows + 4 * lane, cast(p_double, moves + ball), cast(p_double, moves + other), minus)
        turn_rows(columns, rows)
        opening: Lanes = lanes_at(columns) * lanes_at(address(contact.normal_x))
        opening += lanes_at(columns + WIDTH) * lanes_at(address(contact.normal_y))
        room: Lanes = lanes_at(address(contact.gap)) + lanes_at(address(contact.radius)) * DEEP
        margin: Lanes = lesser(greater(room + opening, opening), -lanes_at(address(contact.hit_speed)))
        suspects |= bits_below(margin, all_lanes(0)) << first
        first += WIDTH
    return suspects & first_bits(count)


def _guard_balls(state: State, contact: Contact) -> void:
    pair = state.pairs.at + contact.pair
    if contact.hit_speed > 0:
        push_index(state, address(state.touched), contact.pair)
    opening = dot(sub(state.moves.at[contact.ball], state.moves.at[contact.other]), normal_of(contact))
    if _is_sinking(state, contact, opening):
        path = path_between(start_of(ball_at(state, pair.ball)), start_of(ball_at(state, pair.other)))
        expect_meeting(state, pair, meeting_time(state, pair, path))


def _is_sinking(state: State, contact: Contact, opening: double) -> bint:
    """Those that sink fast are counted, and quicken the pace."""
    is_deep: bint = contact.gap + opening < -DEEP * contact.radius
    state.sinking += is_deep and opening < -SINKING * contact.radius and not contact.depenetrating
    return is_deep and opening < 0


def _guard_surface(state: State, contact: Contact) -> void:
    pair = state.pairs.at + contact.pair
    ball = ball_at(state, contact.ball)
    obstacle = obstacle_of(state, pair)
    span = state.stride.span
    move = along(state.moves.at[ball.slot], surface_velocity(obstacle, ball.position, state.now), -span)
    room = contact.gap + DEEP * ball.radius
    if room > 0 and square(move) < room * room and obstacle.spec.angular_velocity == 0:
        return
    _is_sinking(state, contact, dot(move, normal_of(contact)))
    # However the surface curves or turns, the ball comes no nearer than this.
    nearing = length(move) + turning_drift(obstacle, scale(state.moves.at[ball.slot], 1 / span), span)
    if nearing > room:
        forecast_piece(state, ball, pair, INFINITY)
