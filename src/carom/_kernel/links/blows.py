"""An impact on a linked ball, which its rods and taut ropes pass on to the rest of its web."""

from cython import NULL, bint, double, void

from carom._kernel.contacts.manifolds import normal_mass
from carom._kernel.events.impacts import join_event
from carom._kernel.events.queue import schedule
from carom._kernel.geometry.paths import apply_impulse, path_of
from carom._kernel.links.laws import break_strained, fastest_anchor, make_rigid
from carom._kernel.links.newton import solve_web_firmly
from carom._kernel.links.ties import let_loose, may_relink
from carom._kernel.links.webs import gather_web, knot_ball, knot_of, link_of, web_mass
from carom._kernel.model.events import RELINK
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, obstacle_of, partner, ties_of
from carom._kernel.model.tolerances import JAMMED, MISFIT
from carom._kernel.support.vectors import Vec, add, along, dot, scale, sub


def pass_on_blow(state: State, pair: Pair, normal: Vec, change: double) -> double:
    """Returns the pair's reduced mass along the normal, as their links make it.

    It also applies the links' answer to the impulse that will change their speed by `change`.
    """
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    alone = normal_mass(ball, other)
    if not (
        may_relink(state, ball) and (not other or may_relink(state, other)) and gather_web(state, ball, other)
    ):
        return alone
    if not _load_blow(state):
        return alone
    # Any impulse will do for a trial, since the answer is in proportion.
    trial = alone * ball.radius
    for index in range(state.knots.count):
        knot = state.knots.at + index
        sign = 1.0 if knot.slot == pair.ball else -1.0 if knot.slot == pair.other else 0.0
        knot.motion = scale(normal, sign * trial / knot.mass)
    mass = alone
    link_count = state.link_count
    for rounds in range(state.bonds.count + 1):
        _load_blow(state)
        solve_web_firmly(state)
        mass = _mass_along(state, pair, normal, trial)
        if not break_strained(state, mass * change / (trial * state.tick_length), rounds, False):
            break
    if other and _gain_from(state, mass * change / trial) > alone * change * change:
        # Their links all but lock the two together, so a slight error in the web has asked for a huge blow.
        mass = alone
    else:
        _apply_blow(state, mass * change / trial)
        apply_impulse(ball, other, scale(normal, -mass * change), 0)
    if state.link_count < link_count:
        _release_pieces(state)
    return mass


def _apply_blow(state: State, factor: double) -> void:
    for index in range(state.knots.count):
        knot = state.knots.at + index
        struck = ball_at(state, knot.slot)
        join_event(state, struck)
        struck.velocity = along(struck.velocity, add(knot.motion, knot.change), factor)
        # Its web is forecast again when it is solved, which comes next.
        struck.stamp += 1
        ties_of(state, struck).relink = state.now


def _release_pieces(state: State) -> void:
    """The blow has broken the web. Solving the struck ball's own piece will not reach the others."""
    for index in range(state.knots.count):
        ball = knot_ball(state, index)
        let_loose(state, ball)
        schedule(state, state.now, RELINK, ball, NULL)


def _gain_from(state: State, factor: double) -> double:
    """The kinetic energy that so many trial blows would give the web."""
    gain = 0.0
    for index in range(state.knots.count):
        knot = state.knots.at + index
        change = scale(add(knot.motion, knot.change), factor)
        velocity = path_of(ball_at(state, knot.slot), state.now).velocity
        gain += knot.mass * dot(change, along(velocity, change, 0.5))
    return gain


def _load_blow(state: State) -> bint:
    """Returns whether any link will take part. A rope that bears nothing may be about to go slack."""
    mass = web_mass(state)
    any_acts: bint = False
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        link = link_of(state, bond)
        make_rigid(state, bond, mass)
        bond.base = 0
        if not link or (bond.one_sided and link.spec.tension == 0):
            bond.stiffness = bond.acts = bond.one_sided = 0
        any_acts |= bond.acts
    return any_acts


def _mass_along(state: State, pair: Pair, normal: Vec, trial: double) -> double:
    """A ball that is driven almost along its rod would be shot out sideways, as from a pinch."""
    knot = knot_of(state, ball_at(state, pair.ball))
    motion = add(knot.motion, knot.change)
    least = MISFIT
    if pair.other >= 0:
        knot = knot_of(state, ball_at(state, pair.other))
        motion = sub(motion, add(knot.motion, knot.change))
    elif _is_forced(state, obstacle_of(state, pair)):
        least = JAMMED
    return 1 / max(dot(motion, normal) / trial, least / web_mass(state))


def _is_forced(state: State, obstacle: Obstacle) -> bint:
    return obstacle.moving or obstacle.spec.kick > 0 or fastest_anchor(state) > 0
