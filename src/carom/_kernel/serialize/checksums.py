"""Computes `World.checksum`: a digest of a state that is the same on every platform.

It takes each ball's stored path and not its present position, so pausing leaves no mark. Things go by their
ids, and their digests are added up, so their order in memory leaves none either. It leaves out what only
speeds a step up: skins, pairs and forecasts. It is made to notice accidents, and not to stop cheats.
"""

import cython
from cython import address, cast, declare, double, p_char, p_double, p_void, size_t, sizeof, void
from cython.cimports.libc.math import rint
from cython.cimports.libc.string import memcpy

from carom._kernel.broadphase.layers import is_layer
from carom._kernel.model.balls import GONE, Ball, BallOptions
from carom._kernel.model.basics import NONE, Int64, Moment, Thing
from carom._kernel.model.contacts import BINS, Contact
from carom._kernel.model.geometry import members_of
from carom._kernel.model.links import Link, LinkSpec
from carom._kernel.model.obstacles import VACANT, ClothSpec, Obstacle, ObstacleSpec, Part, Radial, RadialSpec
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    contact_at,
    obstacle_at,
    obstacle_thing,
    other_thing,
    pair_at,
    present_tick,
    restraints_of,
    thing_named,
    traits_of,
)
from carom._kernel.model.tolerances import CLOCK_SNAP
from carom._kernel.serialize.digests import GOLDEN_WORD, NAN_WORD, Digest
from carom._kernel.support.vectors import Vec


@cython.cfunc
def state_digest(state: State, next_id: Int64) -> Digest:
    total = _sealed(_with_word(_of_settings(state), next_id))
    for slot in range(state.balls.count):
        if ball_at(state, slot).status != GONE:
            total += _of_ball(state, ball_at(state, slot))
    for slot in range(state.obstacle_count):
        if obstacle_at(state, slot).role != VACANT:
            total += _of_obstacle(state, obstacle_at(state, slot))
    for slot in range(state.radials.count):
        if state.radials.at[slot].present:
            total += _of_radial(state.radials.at + slot)
    for slot in range(state.links.count):
        if state.links.at[slot].ball != NONE:
            total += _of_link(state, state.links.at + slot)
    for number in range(BINS):
        for index in range(state.bin_start[number], state.bin_end[number]):
            total += _of_contact(state, contact_at(state, index))
    return total + _of_rules(state)


def _with_word(digest: Digest, word: Digest) -> Digest:
    """Each step can be undone, so a change in any one word always changes the digest.

    The odd factor carries each bit upward, and the shift brings them down.
    """
    digest = (digest ^ word) * GOLDEN_WORD
    return digest ^ digest >> 32


def _with_number(digest: Digest, number: double) -> Digest:
    """Adding 0 turns -0 into 0. Processors differ in the bits of a NaN."""
    word: Digest = NAN_WORD
    if number == number:
        number += 0.0
        memcpy(address(word), address(number), sizeof(double))
    return _with_word(digest, word)


def _with_vector(digest: Digest, vector: Vec) -> Digest:
    return _with_number(_with_number(digest, vector.x), vector.y)


def _with_numbers(digest: Digest, numbers: p_void, size: size_t) -> Digest:
    """A struct that holds only doubles."""
    for index in range(size // sizeof(double)):
        digest = _with_number(digest, cast(p_double, numbers)[index])
    return digest


def _with_moment(digest: Digest, moment: Moment) -> Digest:
    return _with_number(_with_word(digest, moment.tick), moment.offset)


def _sealed(digest: Digest) -> Digest:
    """Stirred, so that changes in the last words of two digests do not cancel in their sum."""
    return _with_word(_with_word(digest, 1), 1)


def _of_settings(state: State) -> Digest:
    digest = _with_number(_with_word(_with_word(1, state.substeps), state.sleep), state.tick_length)
    # Two ways of adding up to one time can differ by rounding, which changes nothing that follows.
    digest = _with_number(
        _with_word(digest, present_tick(state)),
        rint((state.now / state.tick_length - state.passed) / CLOCK_SNAP),
    )
    digest = _with_vector(_with_vector(digest, state.gravity), state.air_velocity)
    digest = _with_number(_with_number(digest, state.pace), state.least_pace)
    digest = _with_number(_with_number(digest, state.needed_pace), state.bobbing)
    return _with_numbers(digest, address(state.cloth), sizeof(ClothSpec))


def _of_radial(field: Radial) -> Digest:
    return _sealed(
        _with_numbers(_of_identity(address(field.identity)), address(field.spec), sizeof(RadialSpec))
    )


def _of_link(state: State, link: Link) -> Digest:
    digest = _with_numbers(_of_identity(address(link.identity)), address(link.spec), sizeof(LinkSpec))
    digest = _with_word(digest, thing_named(state, link.ball).id)
    return _sealed(_with_word(digest, NONE if link.other == NONE else thing_named(state, link.other).id))


def _of_identity(thing: Thing) -> Digest:
    return _with_word(_with_word(2, thing.id), thing.layer)


def _of_ball(state: State, ball: Ball) -> Digest:
    traits = traits_of(state, ball)
    digest = _with_moment(_of_identity(address(traits.identity)), traits.born)
    digest = _with_numbers(digest, address(traits.spec), sizeof(BallOptions))
    digest = _with_vector(_with_vector(digest, ball.position), ball.velocity)
    digest = _with_vector(_with_vector(digest, ball.acceleration), ball.carry)
    digest = _with_number(_with_number(digest, ball.time), ball.radius)
    digest = _with_number(_with_number(digest, ball.angle), ball.spin)
    digest = _with_vector(_with_number(digest, ball.spin_rate), restraints_of(state, ball).anchor)
    digest = _with_word(
        digest, ball.status | ball.resting << 8 | (traits.squeezer != NONE) << 9 | ball.crowded << 10
    )
    return _sealed(_with_word(digest, _of_visits(state, ball)))


def _of_visits(state: State, ball: Ball) -> Digest:
    total: Digest = 0
    index = traits_of(state, ball).first_visit
    while index != NONE:
        total += _of_identity(thing_named(state, state.visits.at[index].handle))
        index = state.visits.at[index].next
    return total


def _of_contact(state: State, contact: Contact) -> Digest:
    """Its forces are where the solver starts from in the next substep."""
    if contact.ball == NONE:
        return 0
    pair = pair_at(state, contact.pair)
    one = ball_thing(state, ball_at(state, pair.ball)).id
    other = other_thing(state, pair).id
    digest = _with_word(_with_word(3, min(one, other)), max(one, other))
    return _sealed(_with_number(_with_number(digest, contact.force), contact.tangent_force))


def _of_obstacle(state: State, obstacle: Obstacle) -> Digest:
    digest = _with_number(_of_identity(obstacle_thing(obstacle)), obstacle.time if obstacle.moving else 0)
    digest = _with_numbers(digest, address(obstacle.spec), sizeof(ObstacleSpec))
    if obstacle.has_goal:
        digest = _with_number(_with_moment(digest, obstacle.arrival), obstacle.goal_angle)
        digest = _with_number(
            _with_word(_with_vector(digest, obstacle.goal), obstacle.yields), obstacle.time_left
        )
    for index in range(obstacle.first_part, obstacle.first_part + obstacle.part_count):
        part = state.parts.at + index
        # A shape never changes, and a terrain's are too large to read in every frame.
        if part.digest == 0:
            part.digest = _of_shape(part)
        digest = _with_word(digest, part.digest)
    return _sealed(digest)


def _of_shape(part: Part) -> Digest:
    digest: Digest = 4
    for index in range(part.count):
        piece = part.pieces + index
        for member in range(max(piece.members, 1)):
            digest = _with_numbers(
                digest, members_of(piece) + member, cast(p_char, address(piece.bulge)) - cast(p_char, piece)
            )
    if part.side:
        digest = _with_vector(digest, part.box.low)
    word = declare(Digest)
    for nth in range(part.side * part.side // sizeof(Digest)):
        memcpy(address(word), part.pixels + nth * sizeof(Digest), sizeof(Digest))
        digest = _with_word(digest, word)
    return digest


@cython.cfunc
def _of_rules(state: State) -> Digest:
    """A layer's code is the same everywhere. A tag is random, so those who bear it stand for it."""
    if state.rules.count == 0:
        return 0
    bearers: dict = {}
    for slot in range(state.balls.count):
        if ball_at(state, slot).status != GONE:
            _note_tag(bearers, ball_thing(state, ball_at(state, slot)))
    for slot in range(state.obstacle_count):
        if obstacle_at(state, slot).role != VACANT:
            _note_tag(bearers, obstacle_thing(obstacle_at(state, slot)))
    for slot in range(state.radials.count):
        if state.radials.at[slot].present:
            _note_tag(bearers, address(state.radials.at[slot].identity))
    total: Digest = 0
    for index in range(state.rules.count):
        rule = state.rules.at[index]
        if rule.code == NONE:
            continue
        ignored: Digest = rule.code
        if not is_layer(rule.code):
            ignored = bearers.get(rule.code, 0)
        total += _sealed(_with_word(_with_word(5, rule.id), ignored))
    return total


@cython.cfunc
def _note_tag(bearers: dict, thing: Thing) -> void:
    """Copies of a thing share its tag."""
    if thing.tag:
        others: Digest = bearers.get(thing.tag, 0)
        bearers[thing.tag] = others + _sealed(_of_identity(thing))
