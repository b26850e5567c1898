"""Solves the contacts between the crowd's balls, several at a time. This is most of the work in a pile.

No ball is twice in a colour, so the contacts of one colour are independent, and threads share them. A block
of them goes through four short loops: gather, measure, solve and scatter. One long loop would leave the
processor waiting for each square root.
"""

import cython
from cython import address, cast, declare, double, p_double, uint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.crowd.hits import note_touch
from carom._kernel.crowd.law import solve_contacts
from carom._kernel.model.basics import Index
from carom._kernel.model.contacts import COLOURS, LANES, UNCOLOURED, Body, Contact, Strides
from carom._kernel.model.state import State, contact_at, lane_of
from carom._kernel.model.tolerances import CONTACT_CHUNK, SANE
from carom._kernel.model.workspaces import Batch, BatchData
from carom._kernel.support.lanes import (
    WIDTH,
    Lanes,
    Square,
    all_lanes,
    first_bits,
    lanes_at,
    put_lanes,
    root,
    store_lanes,
    turn_rows,
)
from carom._kernel.support.rows import Row, lowest_bit, mix_rows, set_row, weigh_row
from carom._kernel.threads.pool import parallel_for


def solve_ball_contacts(state: State) -> void:
    for colour in range(COLOURS):
        parallel_for(state, _solve_blocks, state.bin_start[colour], state.bin_end[colour], CONTACT_CHUNK)
    for index in range(state.bin_start[UNCOLOURED], state.bin_end[UNCOLOURED]):
        _solve_blocks(state, index, index + 1)


def _solve_blocks(state: State, first: Index, end: Index) -> void:
    while first + LANES <= end:
        _solve_block(state, contact_at(state, first), LANES)
        first += LANES
    if first < end:
        _solve_block(state, contact_at(state, first), end - first)


def _solve_block(state: State, contacts: Contact, count: cython.int) -> void:
    batch = declare(BatchData)
    stride = state.stride
    _gather(state, contacts, count, address(batch))
    lane: cython.int = 0
    while lane < count:
        _measure_lanes(lane_of(contacts, lane), address(batch), lane, stride.span)
        lane += WIDTH
    batch.bounces = batch.begins = lane = 0
    while lane < count:
        _solve_lanes(lane_of(contacts, lane), count - lane, address(batch), lane, address(stride))
        lane += WIDTH
    _scatter(state.bodies.at, contacts, count, address(batch))
    news: uint = (batch.bounces | batch.begins) & first_bits(count)
    while news:
        lane = lowest_bit(news)
        news &= news - 1
        note_touch(state, lane_of(contacts, lane), batch.bounces >> lane & 1, -batch.parting[lane])


def _gather(state: State, contacts: Contact, count: cython.int, batch: Batch) -> void:
    """How each pair's first ball moves and lies, as the other sees it. Spare lanes repeat the last."""
    signs = declare(Row)
    minus = declare(Row)
    set_row(signs, -1, -1, 1, 1)
    set_row(minus, -1, -1, -1, -1)
    bodies = state.bodies.at
    centers = state.centers.at
    for lane in range((count + WIDTH - 1) & -WIDTH):
        ball = lane_of(contacts, min(lane, count - 1)).ball
        other = lane_of(contacts, min(lane, count - 1)).other
        mix_rows(batch.rows + 4 * lane, cast(p_double, bodies + ball), cast(p_double, bodies + other), signs)
        # These rows run on into the next centre, for which there is always room.
        mix_rows(
            batch.offsets + 4 * lane, cast(p_double, centers + ball), cast(p_double, centers + other), minus
        )


def _measure_lanes(contact: Contact, batch: Batch, lane: cython.int, span: double) -> void:
    motions = declare(Square)
    offsets = declare(Square)
    turn_rows(motions, batch.rows + 4 * lane)
    turn_rows(offsets, batch.offsets + 4 * lane)
    # Two balls on one spot keep the normal that they have.
    x: Lanes = lanes_at(offsets) + lanes_at(address(contact.normal_x)) * (1 / SANE)
    y: Lanes = lanes_at(offsets + WIDTH) + lanes_at(address(contact.normal_y)) * (1 / SANE)
    distance: Lanes = root(x * x + y * y)
    per_distance: Lanes = all_lanes(1) / distance
    x *= per_distance
    y *= per_distance
    reach: Lanes = lanes_at(motions + 3 * WIDTH)
    across: Lanes = lanes_at(motions + WIDTH) * x - lanes_at(motions) * y
    # Passing round each other opens the gap by itself.
    opening: Lanes = across * across * (0.5 * span) / reach
    store_lanes(batch.normal_x + lane, x)
    store_lanes(batch.normal_y + lane, y)
    store_lanes(batch.gap + lane, distance - reach)
    store_lanes(batch.parting + lane, lanes_at(motions) * x + lanes_at(motions + WIDTH) * y + opening)
    store_lanes(batch.slip + lane, across - lanes_at(motions + 2 * WIDTH))


def _solve_lanes(
    contact: Contact, count: cython.int, batch: Batch, lane: cython.int, stride: Strides
) -> void:
    """It leaves each pair's change of impulse in its row."""
    old_x: Lanes = lanes_at(address(contact.normal_x))
    old_y: Lanes = lanes_at(address(contact.normal_y))
    old_force: Lanes = lanes_at(address(contact.force))
    old_twist: Lanes = lanes_at(address(contact.tangent_force))
    gap: Lanes = lanes_at(batch.gap + lane)
    parting: Lanes = lanes_at(batch.parting + lane)
    solved = solve_contacts(contact, count, gap, parting, lanes_at(batch.slip + lane), INFINITY, stride)
    batch.bounces |= solved.bounces << lane
    batch.begins |= solved.begins << lane
    x: Lanes = lanes_at(batch.normal_x + lane)
    y: Lanes = lanes_at(batch.normal_y + lane)
    put_lanes(address(contact.normal_x), x, count)
    put_lanes(address(contact.normal_y), y, count)
    impulses = declare(Square)
    change_x: Lanes = (solved.force * x - solved.tangent_force * y) - (old_force * old_x - old_twist * old_y)
    change_y: Lanes = (solved.force * y + solved.tangent_force * x) - (old_force * old_y + old_twist * old_x)
    store_lanes(impulses, change_x * stride.span)
    store_lanes(impulses + WIDTH, change_y * stride.span)
    store_lanes(impulses + 2 * WIDTH, (solved.tangent_force - old_twist) * stride.span)
    store_lanes(impulses + 3 * WIDTH, all_lanes(0))
    turn_rows(batch.rows + 4 * lane, impulses)


def _scatter(bodies: Body, contacts: Contact, count: cython.int, batch: Batch) -> void:
    signs = declare(Row)
    opposite = declare(Row)
    set_row(signs, -1, -1, 1, 1)
    for lane in range(count):
        body = bodies + lane_of(contacts, lane).ball
        other = bodies + lane_of(contacts, lane).other
        weigh_row(opposite, batch.rows + 4 * lane, signs)
        mix_rows(cast(p_double, body), cast(p_double, body), batch.rows + 4 * lane, body.give)
        mix_rows(cast(p_double, other), cast(p_double, other), opposite, other.give)
