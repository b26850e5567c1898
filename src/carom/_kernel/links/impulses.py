"""The first stage of holding a web: impulses that stop its links from stretching."""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import fabs, sqrt

from carom._kernel.contacts.handover import loosen_contacts, replan
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.links.laws import (
    break_strained,
    calm_spring,
    far_velocity,
    fastest_anchor,
    make_firm,
    make_rigid,
)
from carom._kernel.links.newton import solve_web, solve_web_firmly
from carom._kernel.links.ropes import report_jerk
from carom._kernel.links.ties import link_velocity, own_velocity
from carom._kernel.links.webs import add_near_obstacles, is_against_obstacle, knot_ball, link_of
from carom._kernel.model.basics import NONE
from carom._kernel.model.links import SPRING, Bond
from carom._kernel.model.state import (
    State,
    pair_at,
)
from carom._kernel.model.tolerances import (
    LEVERAGE,
    LINK_GIVE,
    MISFIT,
)
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    add,
    clamp,
    dot,
    length,
    scale,
    vec,
)


def stop_stretching(state: State, mass: double) -> double:
    """Returns its anchors' grip."""
    grip = _grip_of_anchors(state, mass)
    elasticity = _elasticity_of_jerk(state)
    if elasticity > 0:
        # Only what the jerk itself stops is to rebound.
        _give_impulses(state, mass, grip, 0, False)
    _give_impulses(state, mass, grip, elasticity, True)
    return grip


def _give_impulses(state: State, mass: double, grip: double, elasticity: double, with_jerks: bint) -> void:
    """An impulse counts against `breaks_above` as if spread over a tick."""
    per_pull = (1 + elasticity) / state.substep
    for index in range(state.knots.count):
        state.knots.at[index].motion = scale(own_velocity(state, knot_ball(state, index)), state.substep)
    for rounds in range(state.bonds.count + 1):
        if _load_impulses(state, mass, grip, with_jerks):
            solve_web_firmly(state)
        else:
            solve_web(state, False)
        if not break_strained(state, per_pull / state.tick_length, rounds, True):
            break
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        change = scale(state.knots.at[index].change, per_pull)
        ball.velocity = add(ball.velocity, change)
        if ball.contacts or ball.varying:
            loosen_contacts(state, ball, length(change), NULL)
            replan(state, ball)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        report_jerk(state, bond, bond.pull * per_pull)
        # One that has broken has given all that it had.
        bond.base = 0


def _elasticity_of_jerk(state: State) -> double:
    """That of the ropes that are going taut. The web takes its impulses again, by this share.

    This is Poisson's law, which cannot add energy. Asking for a speed of rebound can, where a wall or another
    rope is in its way.
    """
    total = speeds = 0.0
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if bond.speed > 0:
            total += bond.speed * link_of(state, bond).spec.elasticity
            speeds += bond.speed
    return total / speeds if speeds > 0 else 0.0


def _grip_of_anchors(state: State, mass: double) -> double:
    """The share of their motion that becomes the web's speed. The rest is left to a drift.

    It is 1 unless the web can hardly follow, as when a chain is pulled straight or a ball is dragged into a
    wall. Following would then shoot its balls out sideways, as from a pinch.
    """
    fastest = fastest_anchor(state)
    work = 0.0
    if fastest == 0:
        return 1
    for index in range(state.knots.count):
        state.knots.at[index].motion = vec(0, 0)
        add_near_obstacles(state, index, 2 * sqrt(fastest) * state.substep)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        make_rigid(state, bond, mass)
        if is_against_obstacle(bond):
            make_firm(bond, mass, True, True)
            bond.base = 0
        bond.frame = scale(far_velocity(state, bond), -state.substep)
    solve_web(state, False)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        work += bond.pull * dot(bond.direction, bond.frame) if link_of(state, bond) else 0.0
    most = LEVERAGE * mass * fastest * squared(state.substep)
    return squared(most / work) if work > most else 1.0


def _load_impulses(state: State, mass: double, grip: double, with_jerks: bint) -> bint:
    """Returns whether any link is stretching so fast that its give would show."""
    is_abrupt: bint = False
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        if link or bond.pair != NONE:
            make_rigid(state, bond, mass)
            bond.frame = scale(far_velocity(state, bond), -state.substep * (grip if link else 1.0))
        if bond.pair != NONE and knot_ball(state, bond.knot).crowded:
            bond.base -= bond.stiffness * _sinking_of(state, bond)
        elif link and bond.speed > 0 and not with_jerks:
            make_firm(bond, mass, False, True)
        elif link and bond.form == SPRING:
            calm_spring(state, bond, link, mass)
        elif link and bond.acts:
            stretch = dot(bond.direction, link_velocity(state, link)) * state.substep
            is_abrupt = is_abrupt or fabs(stretch) > MISFIT * bond.size
    return is_abrupt


def _sinking_of(state: State, bond: Bond) -> double:
    """How far a crowd's contact is slowly closing in a substep. Stopping that would jack the crowd up."""
    manifold = manifold_of(state, pair_at(state, bond.pair))
    return clamp(-dot(manifold.velocity, manifold.normal) * state.substep, 0, LINK_GIVE * bond.size)
