"""Bodies are small copies of the crowd's balls, which stay in the cache while the solver works on them.

A ball's member has its motion at the start of the coming step. Its body has the motion at the end of that
step, if the forces stay as they were, and the solver corrects that. The difference is the ball's
acceleration, which carries over to the next step. So the contacts' forces are added up only when something
has upset them.
"""

from cython import cast, double, p_double, void

from carom._kernel.crowd.law import force_of, surface_force
from carom._kernel.forces.fitting import brake_held
from carom._kernel.geometry.paths import catch_up, path_of, spin_at
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.contacts import AGAINST_OBSTACLES, Body, Contact, course_at
from carom._kernel.model.state import State, ball_at, contact_at, restraints_of
from carom._kernel.model.tolerances import BALL_CHUNK
from carom._kernel.model.workspaces import candidates_of
from carom._kernel.support.powers import squared
from carom._kernel.support.rows import set_row
from carom._kernel.support.vectors import Vec, add, along, scale, square, sub, vec
from carom._kernel.threads.pool import parallel_for


def load_bodies(state: State) -> void:
    parallel_for(state, _load_some, 0, state.crowd.count, BALL_CHUNK)
    for number in range(AGAINST_OBSTACLES):
        for index in range(state.bin_start[number], state.bin_end[number]):
            push_bodies(state, contact_at(state, index), state.stride.span)
    state.stale_bodies = False


def _load_some(state: State, first: Index, end: Index) -> void:
    for index in range(first, end):
        load_body(state, ball_at(state, state.crowd.at[index]))


def load_body(state: State, ball: Ball) -> void:
    """With no contact forces."""
    body = state.bodies.at + ball.slot
    member = state.members.at + ball.slot
    member.pull = ball.pull
    member.velocity = vec(0, 0)
    member.rim = member.rim_pull = 0
    set_row(
        cast(p_double, body), ball.pull.x * state.stride.span, ball.pull.y * state.stride.span, 0, ball.radius
    )
    set_row(body.give, ball.inverse_mass, ball.inverse_mass, -ball.inverse_spin * ball.radius, 0)
    follow_ball(state, ball)


def push_bodies(state: State, contact: Contact, span: double) -> void:
    """Apply a contact's forces for that long."""
    if contact.other < 0:
        push_body(state, contact, span)
        return
    body = state.bodies.at + contact.ball
    other = state.bodies.at + contact.other
    force = force_of(contact)
    body.velocity = along(body.velocity, force, span * body.give[0])
    other.velocity = along(other.velocity, force, -span * other.give[0])
    body.rim += contact.tangent_force * span * body.give[2]
    other.rim += contact.tangent_force * span * other.give[2]
    if state.rolling_resists:
        twist_bodies(body, other, contact.spin_brake * span)


def push_body(state: State, contact: Contact, duration: double) -> void:
    """The same for one with an obstacle."""
    body = state.bodies.at + contact.ball
    body.velocity = along(body.velocity, surface_force(contact), duration * body.give[0])
    body.rim += (contact.tangent_force - contact.spin_brake) * duration * body.give[2]


def twist_bodies(body: Body, other: Body, angular_impulse: double) -> void:
    body.rim -= angular_impulse * body.give[2] / body.radius
    other.rim += angular_impulse * other.give[2] / other.radius


def follow_ball(state: State, ball: Ball) -> void:
    """An event has changed the ball's path, and so where and how it will begin the coming step."""
    member = state.members.at + ball.slot
    time = min(state.next_crowd_step, state.end) if state.flying else state.now
    path = path_of(ball, time)
    state.centers.at[ball.slot] = path.position
    velocity = sub(path.velocity, restraints_of(state, ball).drift) if ball.drifting else path.velocity
    shift_motion(
        state, ball.slot, sub(velocity, member.velocity), spin_at(ball, time) * ball.radius - member.rim
    )


def shift_motion(state: State, slot: Index, velocity: Vec, rim: double) -> void:
    """At both ends of the coming step."""
    state.members.at[slot].velocity = add(state.members.at[slot].velocity, velocity)
    state.bodies.at[slot].velocity = add(state.bodies.at[slot].velocity, velocity)
    state.members.at[slot].rim += rim
    state.bodies.at[slot].rim += rim


def stretch_bodies(state: State, factor: double) -> void:
    """The coming step is that many times as long as the last."""
    for index in range(state.crowd.count):
        body = state.bodies.at + state.crowd.at[index]
        member = state.members.at + state.crowd.at[index]
        body.velocity = along(member.velocity, sub(body.velocity, member.velocity), factor)
        body.rim = member.rim + (body.rim - member.rim) * factor


def refit_bodies(state: State, first: Index, end: Index) -> void:
    """Put the present drag, fields and ground friction in place of the last step's."""
    stride = state.stride
    for index in range(first, end):
        ball = ball_at(state, state.crowd.at[index])
        body = state.bodies.at + ball.slot
        member = state.members.at + ball.slot
        if not ball.varying:
            continue
        catch_up(ball, state.now)
        push = sub(scale(sub(body.velocity, member.velocity), stride.per_span), member.pull)
        twist = (body.rim - member.rim) * stride.per_span - member.rim_pull
        ball.acceleration = add(ball.pull, push)
        ball.spin_rate = twist / ball.radius
        brake_held(state, ball)
        member.pull = sub(ball.acceleration, push)
        member.rim_pull = ball.spin_rate * ball.radius - twist
        body.velocity = along(member.velocity, ball.acceleration, stride.span)
        body.rim = member.rim + ball.spin_rate * ball.radius * stride.span


def store_bodies(state: State, first: Index, end: Index) -> void:
    """Give each ball the parabola that leads to its body's motion, and list those to forecast exactly."""
    stride = state.stride
    now = state.now
    candidates = candidates_of(state) + first
    count: Index = 0
    for index in range(first, end):
        slot = state.crowd.at[index]
        ball = ball_at(state, slot)
        member = state.members.at + slot
        body = state.bodies.at + slot
        start = member.velocity
        change = sub(body.velocity, start)
        turning = body.rim - member.rim
        per_radius = 1 / body.radius
        elapsed = now - ball.time
        ball.angle += (ball.spin + 0.5 * ball.spin_rate * elapsed) * elapsed
        ball.spin = member.rim * per_radius
        ball.spin_rate = turning * per_radius * stride.per_span
        member.velocity = body.velocity
        member.rim = body.rim
        body.velocity = add(body.velocity, change)
        body.rim += turning
        if ball.drifting:
            start = add(start, restraints_of(state, ball).drift)
        center = state.centers.at[slot]
        ball.position = center
        ball.velocity = start
        ball.acceleration = scale(change, stride.per_span)
        ball.time = now
        ball.stamp += 1
        ball.braced = ball.stops = 0
        move = scale(along(start, change, 0.5), stride.span)
        state.moves.at[slot] = move
        state.centers.at[slot] = center = add(center, move)
        stray = square(sub(center, course_at(member, now + stride.span)))
        swerve = square(scale(change, 0.5 * stride.span))
        candidates[count].item = slot
        count += ball.watched | ball.rerouted | (max(stray, swerve) > squared(member.leeway))
    state.tallies.at[first // BALL_CHUNK] = count
