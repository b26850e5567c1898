"""The third stage of holding a web: a drift that brings its links to their lengths, and never becomes speed.

What it cannot mend, since something is in the way, is a link's strain. That counts as part of its tension.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import fabs, sqrt

from carom._kernel.geometry.paths import graze_of
from carom._kernel.links.laws import (
    give_of,
    load_of,
    make_firm,
    make_rigid,
    misfit_of,
)
from carom._kernel.links.newton import solve_web
from carom._kernel.links.ties import own_velocity
from carom._kernel.links.webs import (
    add_near_obstacles,
    is_against_obstacle,
    is_web_pressed,
    knot_ball,
    link_of,
)
from carom._kernel.model.balls import OUT_OF_BALLS, Ball
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.links import ROPE, Bond
from carom._kernel.model.state import (
    State,
    first_link,
    next_link,
    restraints_of,
    ties_of,
)
from carom._kernel.model.tolerances import (
    CLEAR,
    HOLDING,
    LEVERAGE,
    MENDED_RADII,
    MENDED_SHARE,
    MISFIT,
    RELIEF,
    RIGID,
)
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    add,
    along,
    clamp,
    dot,
    length,
    positive_part,
    scale,
    vec,
)


def mend_lengths(state: State, mass: double) -> void:
    is_pressed = is_web_pressed(state)
    if not _has_misfit(state, is_pressed):
        for index in range(state.bonds.count):
            if link_of(state, state.bonds.at + index):
                link_of(state, state.bonds.at + index).spec.strain = 0
        return
    _weigh_held_balls(state, mass)
    farthest = _load_misfits(state, mass, is_pressed)
    solve_web(state, True)
    _find_strains(state, mass * farthest)
    _keep_out_of_obstacles(state)
    share = 1.0
    for index in range(state.knots.count):
        share = min(share, farthest / length(state.knots.at[index].change))
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        restraints = restraints_of(state, ball)
        if _is_strained(state, ball) and not state.flying:
            # Or the drift would undo its motion without end, and it would seem to move while it stood still.
            ball.velocity = along(ball.velocity, own_velocity(state, ball), RELIEF - 1)
        drift = scale(state.knots.at[index].change, share / state.substep)
        restraints.drift = add(restraints.drift, drift) if ball.drifting else drift
        ball.drifting = max(ball.drifting, OUT_OF_BALLS)
        ball.velocity = add(ball.velocity, drift)


def _excess_of(state: State, bond: Bond, is_pressed: bint) -> double:
    return misfit_of(state, bond) - give_of(state, bond, is_pressed)


def _has_misfit(state: State, is_pressed: bint) -> bint:
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        least = MISFIT * bond.size + CLEAR * graze_of(knot_ball(state, bond.knot), 0)
        if fabs(_excess_of(state, bond, is_pressed)) > least:
            return True
    return False


def _weigh_held_balls(state: State, mass: double) -> void:
    """A ball that a program has just put somewhere stays there, and the rest of its web comes to it."""
    held = 0.0
    for index in range(state.knots.count):
        held += state.knots.at[index].mass * _is_held_in_place(state, index)
    for index in range(state.knots.count):
        if _is_held_in_place(state, index):
            state.knots.at[index].mass *= 1 + HOLDING * positive_part(mass - held) / held


def _is_held_in_place(state: State, index: Index) -> bint:
    return state.tick < ties_of(state, knot_ball(state, index)).held_until


def _load_misfits(state: State, mass: double, is_pressed: bint) -> double:
    """Returns the farthest that a ball may drift."""
    farthest = 0.0
    for index in range(state.knots.count):
        state.knots.at[index].motion = state.knots.at[index].change = vec(0, 0)
        # Or a light ball that rattles in a corner would be given all the mending, and do none.
        add_near_obstacles(state, index, MENDED_RADII * knot_ball(state, index).radius)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        softened = mass if bond.link == NONE else mass / sqrt(RIGID)
        make_rigid(state, bond, softened)
        if bond.form == ROPE if link_of(state, bond) else is_against_obstacle(bond):
            make_firm(bond, softened, True, True)
        most = max(MENDED_RADII * knot_ball(state, bond.knot).radius, MENDED_SHARE * bond.size)
        farthest = max(farthest, most)
        bond.pull = bond.stiffness * clamp(_excess_of(state, bond, is_pressed), -most, most)
        bond.base += bond.pull
    return farthest


def _find_strains(state: State, harmless: double) -> void:
    """Each link's is the part of its pull that moving the balls cannot explain."""
    for index in range(state.knots.count):
        harmless += LEVERAGE * state.knots.at[index].mass * length(state.knots.at[index].change)
    for index in range(state.bonds.count):
        link = link_of(state, state.bonds.at + index)
        if link:
            pull = load_of(state, index)
            link.spec.strain = (pull - clamp(pull, -harmless, harmless)) * 2 / squared(state.substep)


def _is_strained(state: State, ball: Ball) -> bint:
    link = first_link(state, ball)
    while link and link.spec.strain == 0:
        link = next_link(state, ball, link)
    return link != NULL


def _keep_out_of_obstacles(state: State) -> void:
    """They are firmer than links, and have the last word."""
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        if is_against_obstacle(bond):
            knot = state.knots.at + bond.knot
            overrun = positive_part(dot(knot.change, bond.direction) - bond.gap)
            knot.change = along(knot.change, bond.direction, -overrun)
