"""Solves a web in three stages: at the start of each substep, and again when it is struck or jerked.

1. Impulses stop its links from stretching.
2. Constant forces bring each link to the end of the span at the length that it has now.
3. A drift, which never becomes speed, mends any length that is wrong. That is also how a winch works.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY, ceil, fabs, sqrt

from carom._kernel.clock import split_tick
from carom._kernel.contacts.handover import is_supported, loosen_contacts, replan
from carom._kernel.contacts.sleep import list_awake
from carom._kernel.contacts.solver import hold_contact, renew_contact
from carom._kernel.crowd.bodies import follow_ball
from carom._kernel.crowd.law import force_of, surface_force
from carom._kernel.events.budgets import open_budget
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import join_event
from carom._kernel.events.removals import break_if_due
from carom._kernel.forces.fitting import brake_held, fit_held
from carom._kernel.geometry.paths import graze_of, travel
from carom._kernel.links.laws import (
    break_strained,
    calm_spring,
    far_velocity,
    is_rigid,
    load_contact,
    load_link,
    load_of,
    make_rigid,
    unload_contact,
)
from carom._kernel.links.newton import bond_motion, solve_web, solve_web_firmly
from carom._kernel.links.ropes import report_jerk, slacken_rope, tighten_rope
from carom._kernel.links.ties import change_tug, link_mass, link_velocity, may_relink, own_velocity
from carom._kernel.links.webs import gather_loaded_web, knot_ball, link_of, web_mass
from carom._kernel.model.balls import AWAKE, OUT_OF_BALLS, Ball
from carom._kernel.model.basics import LINK, NONE, handle_for
from carom._kernel.model.links import ROPE, SPRING, Bond, Knot
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    contact_of,
    first_pair,
    is_held,
    is_linked,
    next_pair,
    traits_of,
)
from carom._kernel.model.tolerances import (
    CLEAR,
    LINK_TURN,
    MENDED_RADII,
    MENDED_SHARE,
    MISFIT,
    RIGID,
    SHORTEST_TUG,
    TUGGED,
    UNWATCHED_SPANS,
)
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    clamp,
    cross,
    dot,
    is_zero,
    length,
    positive_part,
    rotate,
    scale,
    square,
    sub,
    unrotate,
    vec,
)


def hold_links(state: State) -> void:
    """At a substep's start, once the contacts have been held."""
    for index in range(state.awake.count):
        state.traits.at[state.awake.at[index]].has_tug = False
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if ball.status == AWAKE and is_linked(state, ball) and not traits_of(state, ball).has_tug:
            split_tick(state)
            if gather_loaded_web(state, ball):
                _hold_web(state)
            _conclude_web(state)
    list_awake(state)


def relink(state: State, ball: Ball) -> void:
    """In mid-substep. Only a link that turns fast may do this without end."""
    traits = traits_of(state, ball)
    is_counted: bint = not (traits.has_tug and traits.relink <= state.now)
    traits.relink = INFINITY
    is_gathered = gather_loaded_web(state, ball)
    for index in range(state.knots.count):
        join_event(state, knot_ball(state, index))
        open_budget(state, knot_ball(state, index)).relinks += is_counted and may_relink(
            state, knot_ball(state, index)
        )
    if is_gathered:
        _hold_web(state)
    _conclude_web(state)


def _hold_web(state: State) -> void:
    mass = web_mass(state)
    _for_ropes(state, True)
    if _any_acts(state):
        _stop_stretching(state, mass)
    _for_ropes(state, False)
    span = _span_of_web(state)
    if _any_acts(state):
        _pull_web(state, mass, span)
        if _span_of_web(state) < 0.7 * span:
            # A load has come on it that the last tugs did not show.
            span = _span_of_web(state)
            _pull_web(state, mass, span)
    else:
        _release_web(state)
    again = state.now + span if 1.5 * span < state.end - state.now else INFINITY
    for index in range(state.knots.count):
        traits_of(state, knot_ball(state, index)).relink = again
    if not state.flying and _has_misfit(state):
        _mend_lengths(state, mass)


def _for_ropes(state: State, is_before: bint) -> void:
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if link and bond.form == ROPE:
            if is_before:
                tighten_rope(state, bond, link)
            else:
                slacken_rope(state, bond, link)


def _is_acting(state: State, bond: Bond) -> bint:
    return is_rigid(state, bond) or (link_of(state, bond) and bond.form == SPRING)


def _any_acts(state: State) -> bint:
    for index in range(state.bonds.count):
        if _is_acting(state, state.bonds.at + index):
            return True
    return False


def _span_of_web(state: State) -> double:
    """The rest of the substep, or an equal part of that if it turns fast, tugs hard or is often struck."""
    rate = 0.0
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if _is_acting(state, bond) and not is_zero(bond.arm):
            rate = max(rate, fabs(cross(bond.arm, link_velocity(state, link))) / square(bond.arm) / LINK_TURN)
            if knot_ball(state, bond.knot).crowded:
                # How fast its tension would swing it from side to side.
                rate = max(rate, sqrt(fabs(link.spec.tension) / (link_mass(state, link) * length(bond.arm))))
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        if not may_relink(state, ball):
            rate = max(rate, UNWATCHED_SPANS / state.substep)
        if ball.crowded:
            rate = max(rate, sqrt(0.5 * length(traits_of(state, ball).tug) / (TUGGED * ball.radius)))
    left = state.end - state.now
    return max(left / max(ceil(left * rate), 1.0), SHORTEST_TUG * state.substep)


def _stop_stretching(state: State, mass: double) -> void:
    """An impulse counts against `breaks_above` as if it were spread over a tick."""
    span = state.substep
    for index in range(state.knots.count):
        state.knots.at[index].motion = scale(own_velocity(state, knot_ball(state, index)), span)
    for rounds in range(state.bonds.count + 1):
        if _load_impulses(state, mass):
            solve_web_firmly(state)
        else:
            solve_web(state, False)
        if not break_strained(state, 1 / (span * state.tick_length), rounds, True):
            break
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        change = scale(state.knots.at[index].change, 1 / span)
        ball.velocity = add(ball.velocity, change)
        if ball.contacts or ball.varying:
            loosen_contacts(state, ball, length(change), NULL)
            replan(state, ball)
    for index in range(state.bonds.count):
        report_jerk(state, state.bonds.at + index, state.bonds.at[index].pull / span)


def _load_impulses(state: State, mass: double) -> bint:
    """Returns whether any link is stretching so fast that its give would show."""
    is_abrupt: bint = False
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if link or bond.pair != NONE:
            make_rigid(state, bond, mass)
            bond.frame = scale(far_velocity(state, bond), -state.substep)
        if link and bond.form == SPRING:
            calm_spring(state, bond, link, mass)
        elif link and bond.acts:
            bond.base += bond.stiffness * link.spec.elasticity * bond.speed * state.substep
            stretch = dot(bond.direction, link_velocity(state, link)) * state.substep
            is_abrupt = is_abrupt or fabs(stretch) > MISFIT * bond.size
    return is_abrupt


def _pull_web(state: State, mass: double, span: double) -> void:
    per_pull = 2 / (span * span)
    for index in range(state.knots.count):
        _load_knot(state, state.knots.at + index, span)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        make_rigid(state, bond, mass)
        if link_of(state, bond):
            load_link(state, bond, link_of(state, bond), mass, span)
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
        _retug(state, ball, scale(state.knots.at[index].change, per_pull * is_linked(state, ball)))
        _fit_unsupported(state, ball)
        traits = traits_of(state, ball)
        traits.tug_rate = scale(state.knots.at[index].step, ball.inverse_mass * is_linked(state, ball))
        traits.tug_since, traits.tug_middle = state.now, state.now + 0.5 * span


def _add_tug_rate(state: State, bond: Bond, span: double) -> void:
    """To its knots' `step`: how fast its force turns, and a spring's grows. A swing too fast for the span is left."""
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
    _fit_unsupported(state, ball)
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
    tug = traits_of(state, ball).tug
    knot.motion = travel(own_velocity(state, ball), sub(acceleration, tug), span)
    knot.change = scale(tug, 0.5 * span * span)


def _fit_unsupported(state: State, ball: Ball) -> void:
    """Its links hold it, so it is fitted for each substep as a ball in contact is."""
    if not is_supported(state, ball):
        fit_held(state, ball)
        if ball.varying:
            brake_held(state, ball)


def _release_web(state: State) -> void:
    """Every link is slack, so its balls fly as exactly as any others."""
    for index in range(state.bonds.count):
        if link_of(state, state.bonds.at + index):
            link_of(state, state.bonds.at + index).spec.tension = 0
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        if not is_zero(traits_of(state, ball).tug):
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


def _misfit_of(state: State, bond: Bond) -> double:
    """By how much its link is too long, or a rod too short."""
    link = link_of(state, bond)
    if not link or bond.form == SPRING:
        return 0
    return positive_part(-bond.gap) if bond.form == ROPE else -bond.gap


def _has_misfit(state: State) -> bint:
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        least = MISFIT * bond.size + CLEAR * graze_of(knot_ball(state, bond.knot), 0)
        if fabs(_misfit_of(state, bond)) > least:
            return True
    return False


def _mend_lengths(state: State, mass: double) -> void:
    farthest = 0.0
    for index in range(state.knots.count):
        state.knots.at[index].motion = state.knots.at[index].change = vec(0, 0)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        make_rigid(state, bond, mass if bond.link == NONE else mass / sqrt(RIGID))
        most = max(MENDED_RADII * knot_ball(state, bond.knot).radius, MENDED_SHARE * bond.size)
        farthest = max(farthest, most)
        bond.pull = bond.stiffness * clamp(_misfit_of(state, bond), -most, most)
        bond.base += bond.pull
    solve_web(state, True)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if bond.pair != NONE and bond.other == NONE and bond.stiffness > 0:
            # Obstacles are firmer than links, and have the last word.
            knot = state.knots.at + bond.knot
            knot.change = along(
                knot.change, bond.direction, -positive_part(dot(knot.change, bond.direction) - bond.gap)
            )
    share = 1.0
    for index in range(state.knots.count):
        share = min(share, farthest / length(state.knots.at[index].change))
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        traits = traits_of(state, ball)
        drift = scale(state.knots.at[index].change, share / state.substep)
        traits.drift = add(traits.drift, drift) if ball.drifting else drift
        ball.drifting = max(ball.drifting, OUT_OF_BALLS)
        ball.velocity = add(ball.velocity, drift)


def _conclude_web(state: State) -> void:
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        traits_of(state, ball).has_tug = ball.rerouted = True
        if ball.crowded:
            follow_ball(state, ball)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if bond.speed > 0:
            break_if_due(state, knot_ball(state, bond.knot), handle_for(LINK, bond.link))
    for index in range(state.knots.count if state.flying else 0):
        reforecast(state, knot_ball(state, index), NULL)
