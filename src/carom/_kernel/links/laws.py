"""What each link and contact does, as the `base` and `stiffness` of its bond.

A knot's motion is a move over the span h. So an impulse J makes the pull J h, and a force F the pull F h²/2.
A rod is a very stiff spring that starts from its last pull, and from the length that it has.
"""

from cython import NULL, address, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.contacts.solver import sagitta, unload
from carom._kernel.crowd.bodies import push_bodies
from carom._kernel.events.journal import report
from carom._kernel.geometry.paths import surface_velocity, travel
from carom._kernel.links.ropes import report_jerk
from carom._kernel.links.ties import (
    anchor_at,
    detach_link,
    end_ball,
    is_point,
    link_mass,
    link_velocity,
    may_relink,
)
from carom._kernel.links.webs import knot_ball, link_of
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.events import BROKEN
from carom._kernel.model.links import ROD, ROPE, SPRING, Bond, Link
from carom._kernel.model.state import (
    State,
    contact_of,
    is_held,
    is_linked,
    obstacle_named,
    obstacle_of,
    pair_at,
)
from carom._kernel.model.tolerances import (
    BREAKING_ROUNDS,
    HOP,
    IMPACTS_SOLVED,
    LINK_GIVE,
    RELIEF,
    RIGID,
    UNSOLVED,
)
from carom._kernel.penetration.depenetration import damping_of, stiffness_of
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    clamp,
    cross,
    dot,
    length,
    positive_part,
    scale,
    square,
    sub,
    vec,
)


def is_rigid(state: State, bond: Bond) -> bint:
    """Whether it is a link that holds its length now. With no budget left, a slack rope is ready to."""
    link = link_of(state, bond)
    if not link or bond.form != ROPE:
        return link != NULL and bond.form == ROD
    return link.spec.taut or not may_relink(state, end_ball(state, link, 0))


def make_rigid(state: State, bond: Bond, mass: double) -> void:
    """A spring or a slack rope is left with no effect."""
    if link_of(state, bond):
        make_firm(bond, mass, is_rigid(state, bond), bond.form == ROPE)
    else:
        make_firm(bond, mass, bond.pair != NONE and is_held(state, pair_at(state, bond.pair)), True)


def make_firm(bond: Bond, mass: double, acts: bint, is_one_sided: bint) -> void:
    """One that can only pull may first close its gap."""
    bond.acts = acts
    bond.one_sided = is_one_sided and acts
    bond.stiffness = RIGID * mass if acts else 0.0
    bond.base = -bond.stiffness * positive_part(bond.gap) if is_one_sided else 0.0
    bond.frame = vec(0, 0)
    bond.pull = bond.sway = 0


def far_velocity(state: State, bond: Bond) -> Vec:
    """That of its anchor or its obstacle."""
    link = link_of(state, bond)
    if link and link.other != NONE and bond.other == NONE:
        return surface_velocity(
            obstacle_named(state, link.other), anchor_at(state, link, state.now), state.now
        )
    if bond.pair == NONE or bond.other != NONE:
        return vec(0, 0)
    obstacle = obstacle_of(state, pair_at(state, bond.pair))
    return surface_velocity(obstacle, knot_ball(state, bond.knot).position, state.now)


def fastest_anchor(state: State) -> double:
    """The square of its speed."""
    fastest = 0.0
    for index in range(state.bonds.count):
        if link_of(state, state.bonds.at + index):
            fastest = max(fastest, square(far_velocity(state, state.bonds.at + index)))
    return fastest


def misfit_of(state: State, bond: Bond) -> double:
    """By how much its link is too long, or a rod too short."""
    if not link_of(state, bond) or bond.form == SPRING:
        return 0
    return positive_part(-bond.gap) if bond.form == ROPE else -bond.gap


def give_of(state: State, bond: Bond, is_pressed: bint) -> double:
    """The part of that which its force mends, and not a drift.

    Contacts answer a web's pull only roughly, and leave a slight misfit in every substep. Friction does not
    feel a drift, so mending that by one would make the web creep.
    """
    most = LINK_GIVE * knot_ball(state, bond.knot).radius * is_pressed
    return clamp(misfit_of(state, bond), -most, most)


def load_link(state: State, bond: Bond, link: Link, mass: double, span: double) -> void:
    """For the forces of the span ahead."""
    if bond.other == NONE:
        bond.frame = sub(anchor_at(state, link, state.now), anchor_at(state, link, state.now + span))
    if bond.form == SPRING:
        _load_spring(state, bond, link, mass, span)
    elif bond.acts and not is_point(state, link):
        # Links that contradict each other would pull ever harder.
        most = _hardest_pull(state, bond, mass, span)
        bond.pull = clamp(0.5 * link.spec.tension * span * span, -most, most)
        bond.pull *= 1.0 if link.spec.strain == 0 else RELIEF
        bond.base += bond.pull


def _hardest_pull(state: State, bond: Bond, mass: double, span: double) -> double:
    """That of a force which would move the whole web by the bond's size in a substep, whatever the span."""
    return mass * bond.size * squared(span / state.substep)


def _load_spring(state: State, bond: Bond, link: Link, mass: double, span: double) -> void:
    """Its force is that at its mean stretch and its mean rate, which keeps its energy or loses some."""
    damping = _spring_damping(state, link, mass)
    bond.base = -0.5 * span * span * link.spec.stiffness * bond.gap
    bond.stiffness = (0.25 * link.spec.stiffness * span + 0.5 * damping) * span
    bond.pull = 0.5 * link.spec.tension * span * span
    bond.acts = True


def calm_spring(state: State, bond: Bond, link: Link, mass: double) -> void:
    """For impulses. A very strong damper would flip its rate about the mean, so bring it to that."""
    damping = _spring_damping(state, link, mass)
    bond.stiffness = positive_part(0.5 * damping * state.substep - link_mass(state, link))
    if bond.stiffness > 0:
        rate = dot(bond.direction, link_velocity(state, link))
        mean = (link.spec.tension + link.spec.stiffness * bond.gap) / damping
        bond.base = -bond.stiffness * clamp(mean, min(rate, 0.0), max(rate, 0.0)) * state.substep
        bond.acts = True


def _spring_damping(state: State, link: Link, mass: double) -> double:
    """A swing of its two ends that is too fast for a substep to follow is damped."""
    excess = link.spec.stiffness * state.substep - 4 * link_mass(state, link) / state.substep
    return min(link.spec.damping, RIGID * mass / state.substep) + positive_part(excess)


def load_contact(state: State, bond: Bond, span: double) -> void:
    """So that the links know what will not give. The contact solver has the last word."""
    pair = pair_at(state, bond.pair)
    manifold = manifold_of(state, pair)
    if bond.other == NONE:
        bond.frame = travel(scale(far_velocity(state, bond), -1), manifold.frame, span)
    contact = contact_of(state, pair)
    bond.pull = held = 0.5 * contact.force * span * span
    if knot_ball(state, bond.knot).crowded and not contact.depenetrating:
        # The crowd's own spring and damper. Whatever else the tugs counted on, their error would do work.
        spring = 0.5 * span * span * stiffness_of(state, contact)
        damper = 0.5 * span * damping_of(state, contact)
        bond.stiffness = min(bond.stiffness, damper + 0.5 * spring)
        bond.base = -bond.stiffness * bond.gap
        held = spring * positive_part(-manifold.gap)
    bond.base += held - bond.stiffness * _sagitta_of(manifold, span)
    # The knots' motions included that force, which is now to be found again.
    for side in range(1 if bond.other == NONE else 2):
        index = bond.other if side else bond.knot
        knot = state.knots.at + index
        move = scale(
            bond.direction, (bond.pull if side else -bond.pull) * knot_ball(state, index).inverse_mass
        )
        knot.motion, knot.change = sub(knot.motion, move), add(knot.change, move)


def _sagitta_of(manifold: Manifold, span: double) -> double:
    return sagitta(manifold.curvature, cross(manifold.normal, manifold.velocity) * span)


def unload_contact(state: State, bond: Bond, mass: double, span: double) -> void:
    """What it bore is no part of a tug, up to a force that its own solver can follow. That starts from it."""
    pair = pair_at(state, bond.pair)
    contact = contact_of(state, pair)
    # It can follow whatever holds the web on a curve or in a drum. As a tug, that would not turn with them.
    manifold = manifold_of(state, pair)
    flung = -0.5 * span * span * dot(manifold.frame, manifold.normal) - _sagitta_of(manifold, span)
    turning = mass * positive_part(flung)
    pull = min(bond.pull, turning + UNSOLVED * _hardest_pull(state, bond, mass, span))
    if bond.other != NONE and _are_both_linked(state, bond):
        # Links can press them together with any force. What their spring cannot bear would shoot them off.
        sunk = 0.0 if contact.depenetrating else positive_part(HOP * contact.radius - contact.gap)
        pull = min(pull, 0.5 * span * span * stiffness_of(state, contact) * sunk)
    for side in range(1 if bond.other == NONE else 2):
        knot = state.knots.at + (bond.other if side else bond.knot)
        knot.change = along(knot.change, bond.direction, (-pull if side else pull) / knot.mass)
    if knot_ball(state, bond.knot).crowded and bond.stiffness > 0:
        push_bodies(state, contact, -state.stride.span)
        if pull == 0:
            # A contact that bears nothing may not be solved again, and would keep its friction.
            unload(contact)
        contact.force = 2 * pull / (span * span)
        push_bodies(state, contact, state.stride.span)


def _are_both_linked(state: State, bond: Bond) -> bint:
    return is_linked(state, knot_ball(state, bond.knot)) and is_linked(state, knot_ball(state, bond.other))


def load_of(state: State, index: Index) -> double:
    """The pull of the bond's whole link. A pin has two bonds, side by side."""
    bonds = state.bonds.at
    for twin in range(max(index - 1, 0), min(index + 2, state.bonds.count)):
        if twin != index and bonds[twin].link == bonds[index].link:
            return length(vec(bonds[index].pull, bonds[twin].pull))
    return bonds[index].pull


def break_strained(state: State, force_per_pull: double, rounds: Index, gives_all: bint) -> bint:
    """Break the most strained link, if it is past its limit. False if none is.

    With `gives_all` its bond goes on pulling at that limit.
    """
    worst = 1.0
    for index in range(state.bonds.count):
        worst = max(worst, _strain_of(state, index, force_per_pull))
    least = worst * (1 - IMPACTS_SOLVED) if rounds < BREAKING_ROUNDS else 1.0
    for index in range(state.bonds.count if worst > 1 else 0):
        bond = state.bonds.at + index
        strain = _strain_of(state, index, force_per_pull)
        if strain > max(least, 1.0):
            report_jerk(state, bond, bond.pull / strain * force_per_pull * state.tick_length)
            report(state, BROKEN, address(link_of(state, bond).identity), NULL)
            detach_link(state, link_of(state, bond))
            bond.pull = bond.pull / strain if gives_all else 0.0
        if bond.link != NONE and not link_of(state, bond):
            bond.base = bond.pull = bond.pull if strain > 0 or bond.stiffness == 0 else 0.0
            bond.stiffness = bond.one_sided = 0
    return worst > 1


def _strain_of(state: State, index: Index, force_per_pull: double) -> double:
    link = link_of(state, state.bonds.at + index)
    if not link or link.spec.breaks_above == INFINITY:
        return 0
    return (fabs(load_of(state, index)) * force_per_pull + fabs(link.spec.strain)) / link.spec.breaks_above
