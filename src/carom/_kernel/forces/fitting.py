"""Fits each ball a constant acceleration, so that its path is a parabola for the stretch ahead.

Gravity alone is exact. Drag and fields vary along the path, so they are averaged over a short stretch, which
for a free ball ends at `ball.refit`. A ball in lasting contact is fitted for each substep. Its ground
friction comes after the contact forces, which friction must be able to resist.
"""

from cython import address, bint, declare, double, void
from cython.cimports.libc.math import INFINITY, fabs, sqrt

from carom._kernel.forces.decays import drag_spin, limit_speed, mean_decay, mean_spiral, within_limit
from carom._kernel.forces.ground import brake_free, brake_on_ground, end_phase
from carom._kernel.forces.radials import core_of, is_felt, mean_push, push_at
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.balls import ALONE, AWAKE, GOES_ON, Ball, Medium
from carom._kernel.model.basics import NONE, OBSTACLE, Index, kind_of
from carom._kernel.model.contacts import AGAINST_OBSTACLES
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    contact_at,
    fit_of,
    obstacle_named,
    tick_end,
    ties_of,
    traits_of,
)
from carom._kernel.model.tolerances import BALL_CHUNK, REFIT, ROUNDING, SHORTEST_FIT, TERMINAL
from carom._kernel.support.atomics import atomic_store
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    cross,
    dot,
    is_zero,
    length,
    perp,
    rotate,
    scale,
    shorten,
    square,
    sub,
    vec,
)
from carom._kernel.threads.pool import parallel_for


def apply_forces(state: State) -> void:
    if state.forces_vary:
        state.forces_vary = False
        parallel_for(state, _fit_balls, 0, state.awake.count, BALL_CHUNK)
        return
    for index in range(state.bin_start[AGAINST_OBSTACLES], state.bin_end[AGAINST_OBSTACLES]):
        _fit_ball(state, ball_at(state, contact_at(state, index).ball))


def _fit_balls(state: State, first: Index, end: Index) -> void:
    varying: bint = False
    for index in range(first, end):
        ball = awake_ball(state, index)
        if ball.status == AWAKE:
            varying |= ball.varying
            _fit_ball(state, ball)
    if varying:
        atomic_store(address(state.forces_vary), True)


def _fit_ball(state: State, ball: Ball) -> void:
    ball.braced = False
    ball.stops = 0
    if ball.contacts or ball.crowded:
        fit_held(state, ball)
    elif ball.refit <= state.now:
        fit_free(state, ball, True)
    else:
        # Its fit still holds, but a contact that has ended may have left a force in its path.
        ball.acceleration = ball.pull
        if not state.cloth.sliding:
            ball.spin_rate = fit_of(state, ball).spin_fade if ball.varying else 0.0


def classify_forces(state: State, ball: Ball) -> void:
    """Note what acts on the ball, after that has changed."""
    traits = traits_of(state, ball)
    spec = address(traits.spec)
    ball.varying = (
        spec.linear_drag > 0
        or spec.quadratic_drag > 0
        or spec.deceleration > 0
        or spec.magnus != 0
        or spec.spin_drag > 0
        or spec.speed_limit < INFINITY
        or state.radial_count > 0
        or state.cloth.sliding > 0
        or traits.first_visit != NONE
        or not is_zero(fit_of(state, ball).afloat)
    )
    if ball.varying:
        open_annex(state, address(state.fits))
    ball.pull = _steady_acceleration(state, ball)
    ball.refit = -INFINITY if ball.varying else INFINITY
    state.stale_bodies |= ball.crowded != ALONE and not ball.varying
    state.forces_vary = True
    traits.ending = GOES_ON


def _steady_acceleration(state: State, ball: Ball) -> Vec:
    """From gravity, the ball's own thrust and its links."""
    traits = traits_of(state, ball)
    own = along(traits.spec.acceleration, state.gravity, traits.spec.gravity_scale)
    return add(own, ties_of(state, ball).tug)


def set_tug(state: State, ball: Ball, tug: Vec) -> Vec:
    """Put another pull of its links in place of the last. The ball has been caught up. Returns the change."""
    change = sub(tug, ties_of(state, ball).tug)
    ties_of(state, ball).tug = tug
    ball.pull = add(ball.pull, change) if ball.varying else _steady_acceleration(state, ball)
    ball.acceleration = add(ball.acceleration, change)
    return change


def fit_held(state: State, ball: Ball) -> void:
    if ball.varying:
        medium = _medium(state, ball)
        midway = along(ball.position, ball.velocity, 0.5 * state.substep)
        ball.pull = _pull(state, ball, medium, push_at(state, ball, medium.steady, midway), state.substep)
        # It is fitted again at the next substep, held or not.
        ball.refit = -INFINITY
        traits_of(state, ball).ending = GOES_ON
    ball.acceleration = ball.pull
    ball.spin_rate = 0


def brake_held(state: State, ball: Ball) -> void:
    """Its friction and its speed limit."""
    rub_held(state, ball)
    ball.acceleration = within_limit(state, ball, ball.acceleration, state.substep)


def rub_held(state: State, ball: Ball) -> void:
    """Ground friction: as much as stops the ball in this substep, up to its limit."""
    deceleration = _medium(state, ball).deceleration
    if deceleration > 0 or state.cloth.sliding:
        brake_on_ground(state, ball, deceleration)
    drag_spin(state, ball, state.substep)


def fit_free(state: State, ball: Ball, may_settle: bint) -> void:
    """`may_settle` lets it snap to its terminal velocity, which must not undo an impact."""
    ball.spin_rate = 0
    ball.rerouted = True
    if not ball.varying:
        ball.acceleration = ball.pull
        return
    traits_of(state, ball).ending = GOES_ON
    limit_speed(state, ball)
    medium = _medium(state, ball)
    ball.refit = tick_end(state)
    push = push_at(state, ball, medium.steady, ball.position) if state.radial_count else medium.steady
    if _is_uniform(state, ball, medium):
        ball.pull = medium.steady
        ball.refit = state.leap_end
        brake_free(state, ball, medium.deceleration, state.leap_end - state.now)
    elif may_settle and _settle(state, ball, medium, push):
        ball.pull = vec(0, 0)
    else:
        _fit_mean(state, ball, medium, push)
    drag_spin(state, ball, ball.refit - state.now)
    ball.acceleration = ball.pull = within_limit(state, ball, ball.pull, ball.refit - state.now)


def _fit_mean(state: State, ball: Ball, medium: Medium, push: Vec) -> void:
    """Fit the mean acceleration, for as long as it will serve."""
    duration = ball.refit - state.now
    shortest = _fit_duration(state, ball, medium, push)
    if shortest < duration:
        duration = shortest
        ball.refit = state.now + duration
    if state.radial_count:
        push = mean_push(state, ball, medium.steady, push, duration)
    if medium.quadratic_drag == medium.swerve == 0:
        # The usual case of `_pull`, which is too large to be inlined.
        now = along(push, sub(ball.velocity, state.air_velocity), -medium.linear_drag)
        ball.pull = scale(now, mean_decay(medium.linear_drag * duration))
    else:
        ball.pull = _pull(state, ball, medium, push, duration)
    brake_free(state, ball, medium.deceleration, duration)


def mean_pull(state: State, ball: Ball, duration: double) -> Vec:
    """What a new fit of that length would be, without ground friction."""
    medium = _medium(state, ball)
    push = push_at(state, ball, medium.steady, ball.position)
    return _pull(state, ball, medium, mean_push(state, ball, medium.steady, push, duration), duration)


def has_ground_friction(state: State, ball: Ball) -> bint:
    return state.cloth.sliding > 0 or _medium(state, ball).deceleration > 0


def has_steady_forces(state: State, ball: Ball) -> bint:
    return _is_uniform(state, ball, _medium(state, ball))


def _is_uniform(state: State, ball: Ball, medium: Medium) -> bint:
    """Whether there is nothing to fit: the common case on cloth."""
    drags: bint = medium.linear_drag > 0 or medium.quadratic_drag > 0
    spins: bint = ball.spin != 0 and (medium.swerve != 0 or traits_of(state, ball).spec.spin_drag > 0)
    return not (drags or spins) and state.radial_count == 0 and is_zero(medium.steady)


def finish_fit(state: State, ball: Ball) -> void:
    """The ball has come to the end of its fit."""
    end_phase(state, ball)
    fit_free(state, ball, True)


def push_on(state: State, ball: Ball) -> Vec:
    """Its acceleration without drag, friction or contacts."""
    return push_at(state, ball, _medium(state, ball).steady, ball.position)


def load_on(state: State, ball: Ball) -> Vec:
    """What would press it on a pile: its acceleration if it were still, without friction or contacts."""
    if not ball.varying:
        return ball.pull
    medium = _medium(state, ball)
    push = push_at(state, ball, medium.steady, ball.position)
    return along(push, state.air_velocity, _drag_rate(medium, state.air_velocity))


def _medium(state: State, ball: Ball) -> Medium:
    """What acts on the ball where it is, apart from radial fields."""
    traits = traits_of(state, ball)
    fit = fit_of(state, ball)
    medium = declare(Medium)
    medium.steady = _steady_acceleration(state, ball)
    medium.linear_drag = traits.spec.linear_drag
    medium.quadratic_drag = traits.spec.quadratic_drag
    medium.deceleration = traits.spec.deceleration
    medium.swerve = traits.spec.magnus * ball.spin
    visit = traits.first_visit
    while visit != NONE:
        if kind_of(state.visits.at[visit].handle) == OBSTACLE:
            zone = address(obstacle_named(state, state.visits.at[visit].handle).spec)
            medium.steady = add(medium.steady, zone.acceleration)
            medium.linear_drag += zone.linear_drag
            medium.deceleration += zone.deceleration
        visit = state.visits.at[visit].next
    if not is_zero(fit.afloat):
        medium.steady = along(medium.steady, fit.afloat, -dot(medium.steady, fit.afloat))
    return medium


def _drag_rate(medium: Medium, airspeed: Vec) -> double:
    if medium.quadratic_drag == 0:
        return medium.linear_drag
    return medium.linear_drag + medium.quadratic_drag * length(airspeed)


def _terminal_rate(medium: Medium, push: Vec) -> double:
    """The drag rate at the speed at which drag balances the push."""
    linear = medium.linear_drag
    if medium.quadratic_drag == 0:
        return linear
    return 0.5 * (linear + sqrt(linear * linear + 4 * medium.quadratic_drag * length(push)))


def _fastest_rate(medium: Medium, push: Vec, airspeed: Vec) -> double:
    """The most that the drag rate will be, on the way from this airspeed to the terminal one."""
    if medium.quadratic_drag == 0:
        return medium.linear_drag
    return max(_drag_rate(medium, airspeed), _terminal_rate(medium, push))


def _settle(state: State, ball: Ball, medium: Medium, push: Vec) -> bint:
    """If drag has all but brought the ball to its terminal velocity, give it just that."""
    if (medium.linear_drag == 0 and medium.quadratic_drag == 0) or state.cloth.sliding:
        return False
    if medium.swerve != 0 and not is_zero(push):
        return False
    if medium.quadratic_drag == medium.deceleration == 0:
        # The usual case can be ruled out with no root and no division.
        shortfall = along(push, sub(ball.velocity, state.air_velocity), -medium.linear_drag)
        if square(shortfall) > squared(
            2 * TERMINAL * ball.radius * squared(medium.linear_drag)
        ) + ROUNDING * square(push):
            return False
    rate = _terminal_rate(medium, push)
    terminal = state.air_velocity
    if rate > 0:
        terminal = shorten(along(terminal, push, 1 / rate), medium.deceleration / rate)
    rate = _fastest_rate(medium, push, sub(ball.velocity, state.air_velocity))
    if not length(sub(ball.velocity, terminal)) < TERMINAL * ball.radius * rate:
        return False
    ball.velocity = terminal
    return True


def _fit_duration(state: State, ball: Ball, medium: Medium, push: Vec) -> double:
    duration = INFINITY
    for index in range(state.radials.count):
        field = state.radials.at + index
        if is_felt(state, field, ball):
            distance = max(length(sub(ball.position, field.spec.center)), core_of(field, ball))
            speed = length(ball.velocity) + sqrt(length(sub(push, medium.steady)) * distance)
            duration = min(duration, 0.5 * REFIT * distance / speed)
    if medium.swerve != 0:
        duration = min(duration, REFIT / fabs(medium.swerve))
    if ball.spin != 0 and traits_of(state, ball).spec.spin_drag > 0:
        duration = min(duration, REFIT / traits_of(state, ball).spec.spin_drag)
    if medium.deceleration > 0 and not is_zero(ball.velocity):
        # Friction turns with the velocity, which the part of the push across it turns.
        duration = min(duration, REFIT * square(ball.velocity) / fabs(cross(ball.velocity, push)))
    duration = max(duration, SHORTEST_FIT * state.tick_length)
    rate = _fastest_rate(medium, push, sub(ball.velocity, state.air_velocity))
    # However strong the drag, the clock must move on.
    return min(duration, max(REFIT / rate, ROUNDING * state.tick_length))


def _pull(state: State, ball: Ball, medium: Medium, push: Vec, duration: double) -> Vec:
    """The mean acceleration over `duration`, from the mean push and the drag rate at its middle."""
    airspeed = sub(ball.velocity, state.air_velocity)
    rate = medium.linear_drag
    if medium.quadratic_drag > 0:
        now = along(along(push, perp(airspeed), medium.swerve), airspeed, -_drag_rate(medium, airspeed))
        half = 0.5 * duration * mean_decay(0.5 * duration * _fastest_rate(medium, push, airspeed))
        rate += medium.quadratic_drag * length(along(airspeed, now, half))
    pull = along(push, airspeed, -rate)
    if medium.swerve == 0:
        return scale(pull, mean_decay(rate * duration))
    swerve = medium.swerve * mean_decay(traits_of(state, ball).spec.spin_drag * duration)
    return rotate(along(pull, perp(airspeed), swerve), mean_spiral(rate * duration, swerve * duration))
