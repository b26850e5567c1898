"""The second stage of holding a web: a constant force on each ball, for the span ahead."""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.contacts.handover import is_supported, replan
from carom._kernel.contacts.solver import hold_contact, renew_contact
from carom._kernel.crowd.law import force_of, surface_force
from carom._kernel.forces.fitting import brake_held, fit_held, rub_held
from carom._kernel.geometry.paths import travel
from carom._kernel.links.laws import (
    break_strained,
    give_of,
    load_contact,
    load_link,
    load_of,
    make_rigid,
    unload_contact,
)
from carom._kernel.links.newton import bond_motion, solve_web
from carom._kernel.links.ties import change_tug, link_mass, own_velocity
from carom._kernel.links.webs import is_web_pressed, knot_ball, link_of
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.links import Bond, Knot
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_held,
    is_linked,
    next_pair,
    ties_of,
)
from carom._kernel.model.tolerances import GIVE_RATE, MOST_TUG
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    along,
    at_most,
    clamp,
    is_zero,
    length,
    rotate,
    scale,
    sub,
    unrotate,
    vec,
)


def pull_web(state: State, mass: double, span: double, grip: double) -> void:
    per_pull = 2 / (span * span)
    is_pressed = is_web_pressed(state)
    mended = GIVE_RATE * squared(span / state.substep)
    for index in range(state.knots.count):
        _load_knot(state, state.knots.at + index, span)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        make_rigid(state, bond, mass)
        if link_of(state, bond):
            load_link(state, bond, link_of(state, bond), mass, span)
            bond.frame = scale(bond.frame, grip)
            bond.base += bond.stiffness * give_of(state, bond, is_pressed) * mended
        elif bond.acts:
            load_contact(state, bond, span)
    for rounds in range(state.bonds.count + 1):
        solve_web(state, True)
        if not break_strained(state, per_pull, rounds, False):
            break
    for index in range(state.knots.count):
        state.knots.at[index].step = vec(0, 0)
    for index in range(state.bonds.count):
        if link_of(state, state.bonds.at + index):
            _add_tug_rate(state, state.bonds.at + index, span)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if link_of(state, bond):
            link_of(state, bond).spec.tension = load_of(state, index) * per_pull
        elif bond.pair != NONE:
            unload_contact(state, bond, mass, span)
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        change = at_most(state.knots.at[index].change, MOST_TUG * ball.radius if ball.contacts else INFINITY)
        _retug(state, ball, scale(change, per_pull * is_linked(state, ball)))
        _fit_unsupported(state, ball, True)
        ties = ties_of(state, ball)
        ties.tug_rate = scale(state.knots.at[index].step, ball.inverse_mass * is_linked(state, ball))
        ties.tug_since, ties.tug_middle = state.now, state.now + 0.5 * span


def _add_tug_rate(state: State, bond: Bond, span: double) -> void:
    """To its knots' `step`: how fast its force turns, and a spring's grows, as far as a span can follow."""
    link = link_of(state, bond)
    if is_zero(bond.arm):
        return
    most = link_mass(state, link) / (span * span)
    across = clamp(2 * bond.pull / (span * span * length(bond.arm)), -most, most)
    motion = unrotate(bond_motion(state, bond), bond.direction)
    rate = rotate(vec(motion.x * min(link.spec.stiffness, most), motion.y * across), bond.direction)
    state.knots.at[bond.knot].step = along(state.knots.at[bond.knot].step, rate, -1 / span)
    if bond.other != NONE:
        state.knots.at[bond.other].step = along(state.knots.at[bond.other].step, rate, 1 / span)


def _load_knot(state: State, knot: Knot, span: double) -> void:
    """Friction, and the push of other balls, are taken to stay as they are."""
    ball = ball_at(state, knot.slot)
    # A speed limit would cut the old tug, and seem to be a force that the new one must match.
    _fit_unsupported(state, ball, False)
    acceleration = ball.pull if ball.crowded else ball.acceleration
    pair = first_pair(state, ball) if ball.crowded else NULL
    while pair:
        contact = contact_of(state, pair)
        if contact:
            force = surface_force(contact) if pair.other < 0 else force_of(contact)
            acceleration = along(
                acceleration, force, ball.inverse_mass * (1 if pair.ball == ball.slot else -1)
            )
        pair = next_pair(state, ball, pair)
    tug = ties_of(state, ball).tug
    knot.motion = travel(own_velocity(state, ball), sub(acceleration, tug), span)
    knot.change = scale(tug, 0.5 * span * span)


def _fit_unsupported(state: State, ball: Ball, is_limited: bint) -> void:
    """Its links hold it, so it is fitted for each substep as a ball in contact is."""
    if not is_supported(state, ball):
        fit_held(state, ball)
        if ball.varying and is_limited:
            brake_held(state, ball)
        elif ball.varying:
            rub_held(state, ball)


def release_web(state: State) -> void:
    """Every link is slack, so its balls fly as exactly as any others."""
    for index in range(state.bonds.count):
        if link_of(state, state.bonds.at + index):
            link_of(state, state.bonds.at + index).spec.tension = 0
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        if not is_zero(ties_of(state, ball).tug):
            _retug(state, ball, vec(0, 0))
            replan(state, ball)


def _retug(state: State, ball: Ball, tug: Vec) -> void:
    """And let its contacts with obstacles answer. Two or more answer each other too."""
    change_tug(state, ball, tug)
    for _ in range(0 if ball.crowded else min(ball.contacts, 2)):
        pair = first_pair(state, ball)
        while pair:
            if is_held(state, pair):
                contact = contact_of(state, pair)
                if contact.since < state.now:
                    renew_contact(state, contact)
                else:
                    hold_contact(state, contact)
            pair = next_pair(state, ball, pair)
