"""Fits a ball again after an edit, so that a small edit makes a small difference.

A fit is the mean acceleration over some time, so the parabola's velocity is right only at that time's two
ends. In between it errs, always the same way. A game that began a new fit there in every frame would add up
those errors. So a small edit keeps the fit, and changes it only by as much as it changes the true mean.
"""

from cython import bint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.forces.decays import drag_spin
from carom._kernel.forces.fitting import classify_forces, fit_free, has_ground_friction, mean_pull
from carom._kernel.model.balls import AWAKE, Ball
from carom._kernel.model.state import State, ball_at, fit_of, traits_of
from carom._kernel.model.tolerances import REFIT
from carom._kernel.support.vectors import add, length, sub, vec


def note_fit(state: State, ball: Ball) -> void:
    """Before an edit: how far the fit exceeds the true mean over the time that it has left."""
    if _is_mid_fit(state, ball):
        fit = fit_of(state, ball)
        fit.bias = sub(ball.pull, mean_pull(state, ball, ball.refit - state.now))
        fit.has_bias = True


def note_fits(state: State) -> void:
    for slot in range(state.balls.count if state.now > 0 else 0):
        note_fit(state, ball_at(state, slot))


def refit(state: State, ball: Ball) -> void:
    """After an edit. It is done at once, so that `at_rest` is right before the next step."""
    old_pull = ball.pull
    old_end = ball.refit
    set_roll(state, ball, roll_at(state, ball), vec(0, 0))
    classify_forces(state, ball)
    fit_free(state, ball, False)
    fit = fit_of(state, ball)
    if fit.has_bias and _is_mid_fit(state, ball):
        pull = add(mean_pull(state, ball, old_end - state.now), fit.bias)
        if length(sub(pull, old_pull)) < 0.5 * REFIT * length(pull):
            ball.pull = ball.acceleration = pull
            ball.refit = old_end
            ball.spin_rate = 0
            drag_spin(state, ball, old_end - state.now)
    fit.has_bias = False


def _is_mid_fit(state: State, ball: Ball) -> bint:
    is_free: bint = ball.status == AWAKE and ball.varying and not (ball.contacts or ball.crowded)
    is_free = is_free and traits_of(state, ball).spec.speed_limit == INFINITY
    return is_free and 0 < state.now < ball.refit and not has_ground_friction(state, ball)
