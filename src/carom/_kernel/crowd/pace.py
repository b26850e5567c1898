"""Chooses how long the crowd's steps are, from the state alone.

The pace is the number of steps in a substep. Its least value follows the load, and sets how firm a pile is.
It rises from there while the crowd is being compressed, so a pile that lands costs more for a moment and
hardly sinks into itself.
"""

from cython import address, bint, double, void
from cython.cimports.libc.math import INFINITY, ceil, fabs, rint, sqrt

from carom._kernel.broadphase.skins import gas_lookahead
from carom._kernel.crowd.membership import list_crowd
from carom._kernel.forces.fitting import load_on
from carom._kernel.model.contacts import AGAINST_OBSTACLES
from carom._kernel.model.state import State, ball_at, bin_size
from carom._kernel.model.tolerances import (
    BOBBING_TIME,
    CLOCK_SNAP,
    CROWD_RATE,
    CROWD_SAMPLE,
    CROWD_TRAVEL,
    FALLING_STEPS,
    FIRM_RATE,
    FIRST_PACE,
    LEAST_PACE,
    LEEWAY,
    LEEWAY_RADIUS,
    LONGEST_LOOKAHEAD,
    MOST_PACE,
    QUICKENING,
    SANE,
    SHORTEST_LOOKAHEAD,
    SINKING_SHARE,
    SLOWEST_BOUNCE,
    SLOWING,
    SOFTENING_TICKS,
    SPARE_WORK,
)
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import clamp, length, positive_part


def survey_crowd(state: State) -> void:
    """Before a substep: sample how large its balls are, how fast they move and how hard they are pulled."""
    list_crowd(state)
    stride = state.crowd.count // CROWD_SAMPLE | 1
    samples = state.crowd.count // stride
    rate = load = fineness = 0.0
    for sample in range(samples):
        ball = ball_at(state, state.crowd.at[sample * stride])
        per_radius = 1 / ball.radius
        fineness += per_radius
        rate += length(ball.velocity) * per_radius
        load += length(load_on(state, ball)) * per_radius
    state.most_leeway = LEEWAY * LEEWAY_RADIUS * samples / fineness if samples else SANE
    # A fast crowd or a dense gas has its skins renewed often, or each ball would neighbour dozens.
    lookahead = CROWD_TRAVEL * samples / rate if rate > 0 else INFINITY
    lookahead = min(lookahead, gas_lookahead(state))
    state.lookahead = clamp(
        lookahead, SHORTEST_LOOKAHEAD * state.substep, LONGEST_LOOKAHEAD * state.tick_length
    )
    if samples:
        _follow_load(state, load / samples)
    elif state.contact_count == bin_size(state, AGAINST_OBSTACLES):
        state.pace = state.least_pace = FIRST_PACE
        state.needed_pace = 0


def _follow_load(state: State, load: double) -> void:
    """Stiffening a pile adds energy, so the least pace changes only when it is plainly wrong."""
    needed = FALLING_STEPS * sqrt(load) * state.substep
    afforded = min(needed * needed / LEAST_PACE, SPARE_WORK / state.crowd.count)
    least = clamp(max(needed, afforded, state.needed_pace), LEAST_PACE, 0.5 * MOST_PACE)
    most = max(least, 2 * FIRST_PACE * LEAST_PACE / state.crowd.count)
    if state.link_count and (state.tick % SOFTENING_TICKS or state.now > 0):
        # Tugs are part of the load, and swing with a heap. Springs that followed them would pump it up.
        most = INFINITY
    if not 0.7 * least < state.least_pace < 1.4 * most:
        state.least_pace = rint(clamp(state.least_pace, least, most))
        state.pace = max(state.pace, state.least_pace)


def note_bobbing(state: State, bobs: bint, window: double) -> void:
    """The firm stop answers a load late, which can keep a crowd bobbing. Stiffer springs need no stop."""
    state.bobbing = state.bobbing + window if bobs else positive_part(state.bobbing - 0.25 * window)
    if state.bobbing >= BOBBING_TIME:
        state.bobbing = 0
        state.least_pace = state.needed_pace = min(ceil(1.3 * state.least_pace), 0.5 * MOST_PACE)
        state.pace = max(state.pace, state.least_pace)


def plan_stride(state: State) -> double:
    """Equal steps to the substep's end. Returns how many. A sliver is half a step, cut short."""
    wanted = state.substep / state.pace
    left = state.end - state.now
    steps = ceil(left / wanted * (1 - CLOCK_SNAP))
    stride = address(state.stride)
    span = max(left / max(steps, 1.0), 0.5 * wanted)
    if fabs(span - stride.span) > 0.5 * CLOCK_SNAP * span:
        stride.span = span
    stride.per_span = 1 / stride.span
    # The spring keeps its stiffness in shorter steps. Stiffening it under load would add energy.
    stride.rate = CROWD_RATE * stride.span * squared(state.least_pace / state.substep)
    stride.firm_rate = FIRM_RATE / state.tick_length
    stride.slowest_bounce = SLOWEST_BOUNCE * stride.span / state.tick_length
    return steps


def adapt_pace(state: State) -> void:
    """Quicken while more than a few contacts are sinking in, and otherwise slow down again."""
    excess = state.sinking / (SINKING_SHARE * state.crowd.count + 1) - 1
    factor = min(1 + QUICKENING * excess, 2.0) if excess > 0 else 1 + SLOWING * excess
    state.pace = clamp(state.pace * factor, state.least_pace, MOST_PACE)
    state.sinking = 0
