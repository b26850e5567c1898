"""Gathers a web: the balls that links join, as knots, and all that restrains them, as bonds."""

from cython import NULL, address, bint, cast, double, sizeof, void
from cython.cimports.libc.string import memset

from carom._kernel.contacts.manifolds import blocks_from, manifold_of
from carom._kernel.links.factors import plan_factors
from carom._kernel.links.ties import end_ball, is_point, link_path, link_radius
from carom._kernel.model.balls import AWAKE, Ball
from carom._kernel.model.basics import NONE, Index, Int64, number_of
from carom._kernel.model.links import ROD, SPRING, Bond, BondData, Knot, Link, form_of
from carom._kernel.model.memory import append
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    far_ball,
    first_link,
    first_pair,
    index_of,
    is_held,
    is_solid_pair,
    is_touching,
    link_at,
    next_link,
    next_pair,
    partner,
    ties_of,
)
from carom._kernel.model.tolerances import LIGHTEST, LOADS, LOADS_EACH, STIFFEST_SWING
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import dot, is_zero, length, positive_part, scale, unit, vec


def gather_loaded_web(state: State, ball: Ball) -> bint:
    """With the nearest of the balls that press on it. Otherwise a heavy one would part two light ones."""
    state.knots.count = 0
    _add_knot(state, ball)
    _follow_links(state, 0)
    index: Index = 0
    room: Int64 = LOADS + LOADS_EACH * cast(Int64, state.knots.count)
    while index < state.knots.count and room > 0:
        near = knot_ball(state, index)
        pair = first_pair(state, near) if near.crowded else NULL
        while pair:
            count = state.knots.count
            if pair.other >= 0 and is_touching(state, pair):
                _add_knot(state, partner(state, near, pair))
                _follow_links(state, count)
            room -= state.knots.count > count
            pair = next_pair(state, near, pair)
        index += 1
    return _tie_knots(state, True) or gather_web(state, ball, NULL)


def gather_web(state: State, ball: Ball, other: Ball) -> bint:
    """That of one ball, or of two. False if it is too large to solve, or there is no memory."""
    state.knots.count = 0
    _add_knot(state, ball)
    if other:
        _add_knot(state, other)
    _follow_links(state, 0)
    return _tie_knots(state, False)


def _follow_links(state: State, index: Index) -> void:
    """From the knots that are at this index or later."""
    while index < state.knots.count:
        near = knot_ball(state, index)
        link = first_link(state, near)
        while link:
            far = far_ball(state, near, link)
            if far and far.status == AWAKE:
                _add_knot(state, far)
            link = next_link(state, near, link)
        index += 1


def _tie_knots(state: State, with_loads: bint) -> bint:
    """In the reverse of the order in which they were found, a chain or a tree is solved with no fill."""
    mass = web_mass(state)
    _reverse_knots(state, mass)
    state.bonds.count = 0
    for index in range(state.knots.count):
        _add_links_of(state, index, mass)
        _add_contacts_of(state, index, with_loads)
    return not state.failed and plan_factors(state)


def web_mass(state: State) -> double:
    mass = 0.0
    for index in range(state.knots.count):
        mass += 1 / knot_ball(state, index).inverse_mass
    return mass


def knot_ball(state: State, index: Index) -> Ball:
    return ball_at(state, state.knots.at[index].slot)


def knot_of(state: State, ball: Ball) -> Knot:
    """NULL if it is not in the web."""
    index = ties_of(state, ball).knot
    is_known: bint = 0 <= index < state.knots.count and state.knots.at[index].slot == ball.slot
    return state.knots.at + index if is_known else NULL


def link_of(state: State, bond: Bond) -> Link:
    """NULL for a contact, or a link that has broken."""
    link = link_at(state, bond.link)
    return link if link and link.ball != NONE else NULL


def is_web_pressed(state: State) -> bint:
    for index in range(state.bonds.count):
        if state.bonds.at[index].pair != NONE and knot_ball(state, state.bonds.at[index].knot).crowded:
            return True
    return False


def is_against_obstacle(bond: Bond) -> bint:
    return bond.pair != NONE and bond.other == NONE


def _add_knot(state: State, ball: Ball) -> void:
    index = NONE if knot_of(state, ball) else append(state, address(state.knots))
    if index != NONE:
        state.knots.at[index].slot = ball.slot
        ties_of(state, ball).knot = index


def _reverse_knots(state: State, mass: double) -> void:
    knots = state.knots.at
    last = state.knots.count - 1
    for index in range(state.knots.count // 2):
        knots[index].slot, knots[last - index].slot = knots[last - index].slot, knots[index].slot
    for index in range(state.knots.count):
        ties_of(state, knot_ball(state, index)).knot = index
        knots[index].mass = max(1 / knot_ball(state, index).inverse_mass, LIGHTEST * mass)
        knots[index].first_bond = NONE


def _add_links_of(state: State, index: Index, mass: double) -> void:
    ball = knot_ball(state, index)
    link = first_link(state, ball)
    while link:
        far = far_ball(state, ball, link)
        if end_ball(state, link, 0) == ball and (not far or knot_of(state, far)):
            _add_link_bonds(state, link, index, ties_of(state, far).knot if far else NONE, mass)
        link = next_link(state, ball, link)


def _add_contacts_of(state: State, index: Index, with_loads: bint) -> void:
    ball = knot_ball(state, index)
    pair = first_pair(state, ball) if ball.contacts else NULL
    while pair:
        other = partner(state, ball, pair)
        bond: Bond = NULL
        if not other and is_held(state, pair):
            bond = _add_bond(state, index, NONE)
        elif (
            with_loads
            and other
            and pair.ball == ball.slot
            and is_touching(state, pair)
            and knot_of(state, other)
        ):
            bond = _add_bond(state, index, ties_of(state, other).knot)
        if bond:
            _bind_to_pair(state, bond, pair)
        pair = next_pair(state, ball, pair)


def add_near_obstacles(state: State, index: Index, reach: double) -> void:
    """Bonds for those that the knot is about to hit. With a fixed end, they change no plan of the factors."""
    ball = knot_ball(state, index)
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and is_solid_pair(state, pair) and not is_held(state, pair):
            manifold = manifold_of(state, pair)
            is_near: bint = manifold.gap < reach and blocks_from(state, pair, manifold)
            bond = _add_bond(state, index, NONE) if is_near else NULL
            if bond:
                _bind_to_pair(state, bond, pair)
        pair = next_pair(state, ball, pair)


def _bind_to_pair(state: State, bond: Bond, pair: Pair) -> void:
    manifold = manifold_of(state, pair)
    bond.pair = index_of(state, pair)
    bond.direction = scale(manifold.normal, -1)
    bond.gap = positive_part(manifold.gap)


def _add_link_bonds(state: State, link: Link, knot: Index, other: Index, mass: double) -> void:
    arm = link_path(state, link).position
    is_stiff: bint = link.spec.stiffness * squared(state.substep) > squared(STIFFEST_SWING) * mass
    pins: bint = is_point(state, link) and (form_of(link) != SPRING or is_stiff)
    for axis in range(1 + pins):
        bond = _add_bond(state, knot, other)
        if not bond:
            return
        bond.link = number_of(link.identity.handle)
        bond.form = ROD if pins or is_stiff else form_of(link)
        if pins:
            bond.direction = vec(1 - axis, axis)
            bond.gap = -dot(arm, bond.direction)
        else:
            bond.arm = arm
            bond.direction = vec(1, 0) if is_zero(arm) else unit(arm)
            bond.gap = (
                link.spec.length
                - length(arm)
                + (link.spec.tension / link.spec.stiffness if is_stiff else 0.0)
            )
        bond.size = link_radius(state, link) + length(arm)


def _add_bond(state: State, knot: Index, other: Index) -> Bond:
    index = append(state, address(state.bonds))
    if index == NONE:
        return NULL
    bond = state.bonds.at + index
    memset(bond, 0, sizeof(BondData))
    bond.link = bond.pair = NONE
    bond.knot, bond.other = knot, other
    bond.size = knot_ball(state, knot).radius
    later_knot = state.knots.at + max(knot, other)
    bond.next, later_knot.first_bond = later_knot.first_bond, index
    return bond
