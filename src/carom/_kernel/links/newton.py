"""Finds the change in each knot's motion at which its bonds' pulls are in balance, by Newton's method.

A link whose arm goes from p to q pulls along (p + q) / (|p| + |q|). That is the discrete gradient of its
length, as in forces/radials.py: the link's work is exactly its pull times its stretch, so a rod does none,
and a swing keeps its energy. That direction depends on the answer, as does which ropes and contacts act.
"""

from cython import bint, void

from carom._kernel.links.factors import factor_web, solve_factored
from carom._kernel.model.basics import NONE
from carom._kernel.model.links import SPRING, Bond
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import TAKING_UP_STEPS, WEB_SOLVED, WEB_STEPS
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    dot,
    is_zero,
    length,
    positive_part,
    scale,
    square,
    sub,
    unit,
    vec,
)


def solve_web(state: State, follows_turns: bint) -> void:
    """It starts from the knots' changes and the bonds' pulls, which are a guess."""
    if follows_turns and _converges(state, True):
        return
    # With its directions fixed, a link still does no work. Its length errs, which a drift mends later.
    for index in range(state.knots.count):
        state.knots.at[index].change = vec(0, 0)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        bond.direction = bond.direction if is_zero(bond.arm) else unit(bond.arm)
        bond.sway = 0
        bond.acts = True
    _converges(state, False)


def solve_web_firmly(state: State) -> void:
    """With fixed directions. A second solve, from the pulls of the first, takes out what the bonds gave."""
    solve_web(state, False)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        bond.base += bond.pull if bond.stiffness > 0 and bond.form != SPRING else 0.0
    _converges(state, False)


def _converges(state: State, follows_turns: bint) -> bint:
    """Taking up and letting go can go round in circles. Only letting go cannot, and adds no energy."""
    for step in range(WEB_STEPS if follows_turns else WEB_STEPS + state.bonds.count):
        _find_imbalance(state, follows_turns)
        factor_web(state)
        solve_factored(state)
        is_small = _take_web_step(state)
        if _update_pulls(state, step < TAKING_UP_STEPS) and (is_small or not follows_turns):
            return True
    return False


def bond_motion(state: State, bond: Bond) -> Vec:
    """The motion of its first end, as its second sees it."""
    knot = state.knots.at + bond.knot
    motion = add(add(knot.motion, knot.change), bond.frame)
    if bond.other == NONE:
        return motion
    return sub(motion, add(state.knots.at[bond.other].motion, state.knots.at[bond.other].change))


def _find_imbalance(state: State, follows_turns: bint) -> void:
    knots = state.knots.at
    for index in range(state.knots.count):
        knots[index].step = scale(knots[index].change, -knots[index].mass)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        motion = bond_motion(state, bond)
        if follows_turns and not is_zero(bond.arm):
            end = add(bond.arm, motion)
            per_length = 1 / (length(bond.arm) + length(end))
            bond.direction = scale(add(bond.arm, end), per_length)
            # The last pull, and not the law's: that is huge while the length is still a little wrong.
            bond.sway = positive_part(bond.pull) * per_length
        if bond.acts:
            pull = bond.base + bond.stiffness * dot(bond.direction, motion)
            knots[bond.knot].step = along(knots[bond.knot].step, bond.direction, -pull)
            if bond.other != NONE:
                knots[bond.other].step = along(knots[bond.other].step, bond.direction, pull)


def _take_web_step(state: State) -> bint:
    """Returns whether it was too small to matter."""
    for index in range(state.knots.count):
        knot = state.knots.at + index
        knot.change = add(knot.change, knot.step)
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        step = state.knots.at[bond.knot].step
        if bond.other != NONE:
            step = sub(step, state.knots.at[bond.other].step)
        if not square(step) <= squared(WEB_SOLVED * bond.size):
            return False
    return True


def _update_pulls(state: State, takes_up: bint) -> bint:
    """Let go of the ropes and contacts that would push, and take up those that are overrun. False if any."""
    is_settled: bint = True
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        bond.pull = bond.base + bond.stiffness * dot(bond.direction, bond_motion(state, bond))
        if bond.one_sided:
            # Within rounding of no pull, it stays as it is.
            margin = (
                WEB_SOLVED * bond.size * (-state.knots.at[bond.knot].mass if bond.acts else bond.stiffness)
            )
            acts: bint = bond.pull > margin and (bond.acts or takes_up)
            is_settled = is_settled and acts == bond.acts
            bond.acts = acts
            bond.pull = positive_part(bond.pull) if acts else 0.0
    return is_settled
