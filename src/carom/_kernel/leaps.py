"""Makes empty time free. While no ball is held, one substep can last many ticks, and is then called a leap.

Its forecasts reach to its end, so the clock goes straight from one event to the next. Whatever needs single
ticks, such as a contact that begins, cuts it short. Like all else, that depends on the state alone.
"""

from cython import bint, void
from cython.cimports.libc.math import INFINITY, fabs, floor, sqrt

from carom._kernel.broadphase.skins import hit_share
from carom._kernel.clock import cut_leap
from carom._kernel.contacts.sleep import is_at_rest, is_world_at_rest, list_awake
from carom._kernel.events.queue import forget_forecasts
from carom._kernel.forces.fitting import has_steady_forces
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.state import State, awake_ball, awake_contacts, fit_of, is_linked, traits_of
from carom._kernel.model.tolerances import FASTEST_LEAP, LEAP_REFITS, LEAP_TRAVEL, LONGEST_LEAP, SPARE_TRAVEL


def plan_leap(state: State) -> void:
    """Before a substep. The leap is as long as the balls' skins can afford."""
    is_busy: bint = (
        state.edited or state.movers.count or state.buried or state.squeezed or awake_contacts(state)
    )
    if is_busy or state.now > 0 or state.tick < state.calm_tick:
        return
    list_awake(state)
    tick = state.tick_length
    room = (1 - hit_share(state)) * (LEAP_TRAVEL * state.balls.count + SPARE_TRAVEL)
    travel = fall = fastest = 0.0
    refitted: Index = 0
    smallest = INFINITY
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if 2 * travel * tick >= room or ball.crowded or is_linked(state, ball):
            return
        if ball.varying and _is_passing_visit(state, ball):
            return
        if ball.varying and not has_steady_forces(state, ball):
            refitted += 1
        speed = (fabs(ball.velocity.x) + fabs(ball.velocity.y)) / ball.radius
        travel += speed
        fall += 0.0 if ball.varying else (fabs(ball.pull.x) + fabs(ball.pull.y)) / ball.radius
        fastest = max(fastest, speed)
        smallest = min(smallest, ball.radius)
    fastest = max(fastest, fall * tick, (state.hardest_kick + state.strongest_zone * tick) / smallest)
    if refitted > LEAP_REFITS or fastest * tick > FASTEST_LEAP or is_world_at_rest(state):
        return
    ticks = min(room / (travel * tick), sqrt(2 * room / fall) / tick, LONGEST_LEAP)
    state.leap_end = max(floor(ticks), 1.0) * tick


def _is_passing_visit(state: State, ball: Ball) -> bint:
    """The faintest grazes of a sensor or a zone are noticed only between substeps."""
    return traits_of(state, ball).first_visit != NONE and not is_at_rest(state, ball)


def cut_leap_at_rest(state: State, ball: Ball) -> void:
    """After one of the ball's events. `run_until_rest` stops at the end of a tick."""
    if (ball.status == GONE or is_at_rest(state, ball)) and is_world_at_rest(state):
        cut_leap(state)


def land_in_tick(state: State) -> void:
    """A leap has ended in mid-tick. From now on, times count from the start of that tick."""
    shift = state.passed * state.tick_length
    forget_forecasts(state)
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        ball.time -= shift
        ball.refit -= shift
        traits_of(state, ball).last_hit -= shift
        if ball.varying:
            fit_of(state, ball).roll_time -= shift
    state.now -= shift
    state.end = state.now
    state.tick += state.passed
    state.passed = 0
    state.leap_end = state.tick_length
