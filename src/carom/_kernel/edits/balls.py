"""Adding, reading and changing balls between steps."""

import cython
from cython import address, bint, cast, declare, double, p_double, sizeof, void
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.broadphase.skins import invalidate_skin
from carom._kernel.clock import age_of, later, present
from carom._kernel.contacts.sleep import disturb, wake
from carom._kernel.edits.relayering import review_neighbours
from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.forces.decays import no_faster
from carom._kernel.forces.refits import note_fit, refit
from carom._kernel.geometry.paths import catch_up
from carom._kernel.links.ropes import loosen_ropes
from carom._kernel.links.ties import missed_tug
from carom._kernel.model.annexes import clear_annexes
from carom._kernel.model.balls import AWAKE, GONE, Ball, BallData, BallSpec, BallValues, TraitsData
from carom._kernel.model.basics import BALL, NONE, Index, Int64, handle_for, number_of
from carom._kernel.model.memory import keep_room_for_balls, reserve
from carom._kernel.model.pairs import Proxy
from carom._kernel.model.state import State, ball_at, fit_of, is_linked, restraints_of, ties_of, traits_of
from carom._kernel.model.tolerances import HELD_TICKS, MOST_SKIN, NEVER
from carom._kernel.penetration.depenetration import end_drift
from carom._kernel.penetration.squeezes import end_squeeze
from carom._kernel.step import interrupt
from carom._kernel.support.vectors import Vec, add, dot, is_zero, square, sub, vec


def reserve_balls(state: State, extra: Int64) -> bint:
    """After this, adding that many cannot fail, nor can removing or waking any."""
    count: Int64 = state.balls.count + max(extra - state.vacant_balls.count, 0)
    return (
        reserve(state, address(state.balls), count)
        and reserve(state, address(state.traits), count)
        and reserve(state, address(state.proxies), count)
        and reserve(state, address(state.slots), count)
        and keep_room_for_balls(state, count)
    )


def add_ball(state: State, spec: BallValues, thing_id: Int64, layer: Int64) -> Ball:
    interrupt(state)
    handle = _take_handle(state)
    slot = state.slots.at[number_of(handle)]
    ball = ball_at(state, slot)
    memset(ball, 0, sizeof(BallData))
    clear_annexes(state, slot)
    ball.slot = slot
    ball.status = AWAKE
    state.proxies.at[slot].first_pair = state.proxies.at[slot].cell = NONE
    traits = traits_of(state, ball)
    memset(traits, 0, sizeof(TraitsData))
    traits.identity.handle = handle
    traits.identity.id = thing_id
    traits.identity.layer = layer
    traits.budget_tick = -1
    traits.squeezer = traits.first_visit = NONE
    traits.most_skin = MOST_SKIN
    traits.born = present(state)
    traits.last_tick = NEVER
    _apply(state, ball, spec)
    traits.spec.hit_count = 0
    state.stale_awake = True
    return ball


def _take_handle(state: State) -> Index:
    if state.vacant_balls.count:
        state.vacant_balls.count -= 1
        return state.vacant_balls.at[state.vacant_balls.count]
    slot = state.balls.count
    state.balls.count = state.traits.count = state.proxies.count = state.slots.count = slot + 1
    state.slots.at[slot] = slot
    memset(state.proxies.at + slot, 0, sizeof(Proxy))
    return handle_for(BALL, slot)


def read_ball(state: State, ball: Ball) -> BallSpec:
    spec = declare(BallSpec)
    read_motion(state, ball, address(spec))
    spec.options = traits_of(state, ball).spec
    spec.options.roll = roll_at(state, ball)
    spec.age = traits_of(state, ball).born.offset if ball.status == GONE else age_of(state, ball)
    return spec


def read_motion(state: State, ball: Ball, spec: BallValues) -> void:
    """All but the options: what catching up would give, but the ball is not changed."""
    elapsed: double = 0 if ball.status == GONE else state.now - ball.time
    spec.position = ball.position
    spec.velocity = ball.velocity
    spec.radius = ball.radius
    spec.angle = ball.angle
    spec.angular_velocity = ball.spin
    if elapsed != 0 or ball.drifting:
        _read_later(state, ball[0], elapsed, spec)
    if state.flying and is_linked(state, ball):
        spec.velocity = add(spec.velocity, missed_tug(state, ball))
    if state.has_speed_limits:
        # Contacts and links can drive it faster for a moment.
        spec.velocity = no_faster(spec.velocity, traits_of(state, ball).spec.speed_limit)


def _read_later(state: State, ball: BallData, elapsed: double, spec: BallValues) -> void:
    if elapsed != 0:
        catch_up(address(ball), state.now)
    if ball.drifting:
        end_drift(state, address(ball))
    spec.position = ball.position
    spec.velocity = ball.velocity
    spec.angle = ball.angle
    spec.angular_velocity = ball.spin


def read_numbers(state: State, ball: Ball, offset: Index, values: p_double, count: cython.int) -> void:
    """Some of its spec. Motion is what is read most, and needs no traits."""
    spec = declare(BallSpec)
    if cast(p_double, address(spec)) + offset + count <= cast(p_double, address(spec.options)):
        read_motion(state, ball, address(spec))
    else:
        spec = read_ball(state, ball)
    for index in range(count):
        values[index] = cast(p_double, address(spec))[offset + index]


def write_ball(state: State, ball: Ball, offset: Index, values: p_double, count: cython.int) -> void:
    """Set some of the numbers of its spec. Writing what is there already does nothing."""
    spec = read_ball(state, ball)
    if not differs(cast(p_double, address(spec)) + offset, values, count):
        return
    interrupt(state)
    spec = read_ball(state, ball)
    memcpy(cast(p_double, address(spec)) + offset, values, count * sizeof(double))
    was_edited = ball.edited
    if age_of(state, ball) > 0:
        note_fit(state, ball)
    is_new_sensor: bint = spec.options.sensor > traits_of(state, ball).spec.sensor
    if is_linked(state, ball) and not is_zero(sub(spec.position, ball.position)):
        ties_of(state, ball).held_until = state.tick + HELD_TICKS
    _apply(state, ball, address(spec))
    if is_new_sensor:
        review_neighbours(state, ball)
    loosen_ropes(state, ball)
    if ball.crowded and cast(p_double, address(spec)) + offset == address(spec.velocity.x) and count <= 2:
        # Games steer whole crowds in every frame, and a velocity changes nothing that a ball touches.
        ball.edited = was_edited


def set_velocity(state: State, ball: Ball, velocity: Vec) -> void:
    spec = declare(BallSpec)
    offset: Index = address(spec.velocity.x) - cast(p_double, address(spec))
    write_ball(state, ball, offset, address(velocity.x), 2)


def differs(old: p_double, new: p_double, count: cython.int) -> bint:
    for index in range(count):
        if old[index] != new[index]:
            return True
    return False


def _apply(state: State, ball: Ball, spec: BallValues) -> void:
    traits = traits_of(state, ball)
    disturb(state, ball)
    if not is_zero(sub(spec.position, ball.position)):
        ball.carry = fit_of(state, ball).afloat = vec(0, 0)
        end_squeeze(state, ball)
    if spec.radius != ball.radius or not is_zero(sub(spec.position, ball.position)):
        invalidate_skin(state, ball)
    traits.spec = spec.options
    state.rolling_resists |= spec.options.rolling_resistance > 0
    state.has_sensor_balls |= spec.options.sensor != 0
    state.has_speed_limits |= spec.options.speed_limit < INFINITY
    set_roll(state, ball, spec.options.roll, vec(0, 0))
    ball.time = state.now
    ball.position = spec.position
    ball.velocity = spec.velocity
    ball.angle = spec.angle
    ball.spin = spec.angular_velocity
    ball.radius = spec.radius
    ball.inverse_mass = 1 / spec.options.mass
    ball.inverse_spin = 1 / (spec.options.inertia * spec.options.mass * spec.radius)
    state.expiring -= traits.last_tick != NEVER
    traits.last_tick = later(state, traits.born, spec.options.lifetime).tick
    state.expiring += traits.last_tick != NEVER
    refit(state, ball)


def refit_all(state: State) -> void:
    """Gravity, the air or a field has changed."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status != GONE:
            wake(state, ball)
            restraints_of(state, ball).anchor.x = INFINITY
            fit_of(state, ball).afloat = vec(0, 0)
            refit(state, ball)


def total_energy(state: State) -> double:
    total = 0.0
    for slot in range(state.balls.count):
        if ball_at(state, slot).status != GONE:
            spec = read_ball(state, ball_at(state, slot))
            rim = spec.angular_velocity * spec.radius
            options = spec.options
            spinning = (
                options.inertia * (rim * rim + square(options.roll)) if options.inertia < INFINITY else 0.0
            )
            potential = -options.gravity_scale * dot(state.gravity, spec.position)
            total += options.mass * (0.5 * (square(spec.velocity) + spinning) + potential)
    return total
