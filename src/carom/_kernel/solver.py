"""Hold and Relax: the forces of lasting contact.

Hold finds a constant force for each contact, so that a held ball flies a parabola like any other. Relax ends
the substep: it turns the second half of that force to the new normal, and takes out the speed that pushing
apart put in. Together they are the RATTLE integrator, which keeps a swing's energy, made soft as in Box2D's
soft step, which settles a pile.
"""

from cython import NULL, address, bint, declare, double, void
from cython.cimports.carom._kernel.contacts import awake_contacts, remove_contact
from cython.cimports.carom._kernel.easing import start_drifts
from cython.cimports.carom._kernel.paths import graze_of, jolt, press, surface_velocity
from cython.cimports.carom._kernel.state import (
    UNCOLOURED,
    Ball,
    Contact,
    Obstacle,
    Spring,
    State,
    Touch,
    ball_at,
    obstacle_of,
    slot_of,
    traits_of,
)
from cython.cimports.carom._kernel.tolerances import (
    EASE_SPEED,
    HOP,
    IDLE_SUBSTEPS,
    MOST_ROUNDS,
    SHORTEST_HOLD,
    SPRING_DAMPING,
    SPRING_RATE,
    TURN,
    UNSOLVED,
)
from cython.cimports.carom._kernel.touches import measure
from cython.cimports.carom._kernel.vectors import (
    Vec,
    add,
    along,
    clamp,
    cross,
    dot,
    length,
    positive_part,
    rotate,
    scale,
    sub,
    unrotate,
    vec,
)
from cython.cimports.libc.math import INFINITY, M_PI, fabs, sqrt


def warm_start(state: State) -> void:
    """Put the last substep's forces on the paths."""
    balls = state.balls.at
    for index in range(awake_contacts(state)):
        contact = state.contacts.at + index
        contact.since = state.now
        if not contact.loose:
            _apply_forces(
                contact, balls + contact.ball, balls + contact.other if contact.other >= 0 else NULL, 1
            )


def hold_contacts(state: State) -> void:
    """One round nearly always does. When a load vanishes from under a light ball, one would fling it."""
    for rounds in range(MOST_ROUNDS):
        worst = _hold_all_balls(state)
        if state.easing and rounds == 0:
            # Before the obstacles, which have the last word on a drift too.
            start_drifts(state)
        for index in range(state.bin_end[UNCOLOURED], awake_contacts(state)):
            if not state.contacts.at[index].loose:
                worst = max(worst, _hold_piece(state, state.contacts.at + index))
        if worst * state.substep**2 <= UNSOLVED:
            break


def _hold_all_balls(state: State) -> double:
    spring = _spring(state.substep, state.substep)
    worst = 0.0
    for index in range(state.bin_end[UNCOLOURED]):
        if not state.contacts.at[index].loose:
            worst = max(worst, _hold_balls(state.balls.at, state.contacts.at + index, spring))
    return worst


def hold_contact(state: State, contact: Contact) -> void:
    """Hold one that begins in mid-substep."""
    contact.since = state.now
    if contact.other >= 0:
        _hold_balls(state.balls.at, contact, _spring(state.substep, state.substep))
    else:
        _hold_piece(state, contact)


def renew_contact(state: State, contact: Contact) -> void:
    """Relax and hold again one contact with an obstacle, whose normal turns too fast to wait."""
    ball = ball_at(state, contact.ball)
    _apply_forces(contact, ball, NULL, -1)
    _relax_piece(state, contact)
    _apply_forces(contact, ball, NULL, 1)
    hold_contact(state, contact)


def cancel_renewal(state: State, contact: Contact) -> void:
    """A force that was solved for less than a substep must not stay in the path, which is caught up."""
    if contact.renewal < INFINITY:
        _apply_forces(contact, ball_at(state, contact.ball), NULL, -1)
        unload(contact)


def unload(contact: Contact) -> void:
    contact.force = contact.grip = contact.brake = contact.spin_brake = 0
    contact.renewal = INFINITY


def relax_contacts(state: State) -> void:
    """Also lets go of the contacts that have come apart."""
    balls = state.balls.at
    per_substep = 1 / state.substep
    # Two short loops: a processor overlaps their rounds, which it cannot do for one long one.
    for index in range(state.bin_end[UNCOLOURED]):
        _turn_balls(balls, state.contacts.at + index, state.now)
    for index in range(state.bin_end[UNCOLOURED]):
        _relax_balls(balls, state.contacts.at + index, state.now, per_substep)
    for index in range(state.bin_end[UNCOLOURED], awake_contacts(state)):
        _relax_piece(state, state.contacts.at + index)
    index = 0
    while index < awake_contacts(state):
        contact = state.contacts.at + index
        if contact.force > 0 and not contact.loose:
            contact.idle = 0
        elif _has_ended(state, contact):
            # A later contact takes its place.
            remove_contact(state, contact)
            continue
        index += 1


def _has_ended(state: State, contact: Contact) -> bint:
    contact.idle = IDLE_SUBSTEPS if contact.loose else min(contact.idle + 1, IDLE_SUBSTEPS)
    contact.loose = False
    if contact.gap > HOP * contact.radius:
        return True
    return contact.idle == IDLE_SUBSTEPS and contact.gap > -graze_of(
        ball_at(state, contact.ball), 1000 * contact.radius
    )


def _spring(substep: double, span: double) -> Spring:
    """A spring and damper, solved implicitly. The force is held for `span`."""
    spring = declare(Spring)
    phase = 2 * M_PI * SPRING_RATE
    damping = 2 * SPRING_DAMPING + phase
    spring.span = span
    spring.per_span = 1 / span
    spring.rate = phase / (damping * substep)
    spring.firmness = span / (span + substep / (phase * damping))
    return spring


def _apply_forces(contact: Contact, ball: Ball, other: Ball, sign: double) -> void:
    force = rotate(vec(contact.force, contact.grip + contact.brake), contact.normal)
    press(ball, other, scale(force, sign), sign * (contact.grip - contact.spin_brake))


def _normal_force(contact: Contact, parting: double, borne: double, spring: Spring) -> double:
    """`parting` is the gap's mean rate of change under the present forces. Up to `borne` nothing gives."""
    per_speed = 2 * contact.mass * spring.per_span
    still = contact.force - per_speed * parting
    if contact.gap > 0 or contact.easing:
        return positive_part(still - per_speed * positive_part(contact.gap) * spring.per_span)
    rigid = still - per_speed * contact.gap * spring.rate
    soft = rigid - (1 - spring.firmness) * positive_part(rigid - borne)
    return positive_part(min(soft, still + per_speed * EASE_SPEED * contact.radius))


def _hold_balls(balls: Ball, contact: Contact, spring: Spring) -> double:
    ball = balls + contact.ball
    other = balls + contact.other
    half = 0.5 * spring.span
    midway = along(sub(ball.velocity, other.velocity), sub(ball.acceleration, other.acceleration), half)
    across = cross(contact.normal, midway)
    # Rolling round each other opens the gap by itself.
    opening = across * across * half / (ball.radius + other.radius)
    force = _normal_force(contact, dot(midway, contact.normal) + opening, 0, spring)
    rims = (ball.spin + ball.spin_rate * half) * ball.radius + (
        other.spin + other.spin_rate * half
    ) * other.radius
    limit = contact.friction * force
    grip = clamp(contact.grip - 2 * contact.tangent_mass * spring.per_span * (across - rims), -limit, limit)
    return _set_forces(contact, ball, other, force, grip)


def _set_forces(contact: Contact, ball: Ball, other: Ball, force: double, grip: double) -> double:
    """Returns how much that changed the pair's acceleration, in radii."""
    change = vec(force - contact.force, grip - contact.grip)
    press(ball, other, rotate(change, contact.normal), change.y)
    contact.force = force
    contact.grip = grip
    return (fabs(change.x) + fabs(change.y)) / (contact.mass * contact.radius)


def _hold_piece(state: State, contact: Contact) -> double:
    ball = ball_at(state, contact.ball)
    pair = state.pairs.at + contact.pair
    obstacle = obstacle_of(state, pair)
    touch = measure(state, pair)
    contact.gap = touch.gap
    span = _span(state, obstacle, touch)
    contact.renewal = state.now + span if span < state.substep else INFINITY
    spring = _spring(state.substep, span)
    half = 0.5 * span
    if traits_of(state, ball).spec.rolling_resistance > 0:
        _hold_rolling(state, contact, touch, span)
    midway = along(touch.velocity, add(ball.acceleration, touch.frame), half)
    across = cross(touch.normal, midway)
    opening = _sagitta(touch.bend, across * span) / span
    # The ball's own weight, and the force that keeps it on a curve, do not sink it.
    borne = max(-contact.mass * (dot(add(ball.pull, touch.frame), touch.normal) + opening / half), 0.0)
    force = _normal_force(contact, dot(midway, touch.normal) + opening, borne, spring)
    force = min(force, _most_force(state, ball, obstacle))
    slip = across - (touch.spin + ball.spin_rate * half) * ball.radius
    limit = contact.friction * force
    return _set_forces(
        contact, ball, NULL, force, clamp(contact.grip - contact.tangent_mass * slip / half, -limit, limit)
    )


def _span(state: State, obstacle: Obstacle, touch: Touch) -> double:
    """A substep, or less if the normal would turn too far. A fast ball just leaves a convex curve."""
    rate = fabs(obstacle.spec.angular_velocity) + fabs(
        min(touch.bend, 0.0) * cross(touch.normal, touch.velocity)
    )
    return clamp(TURN / rate, SHORTEST_HOLD * state.substep, state.substep)


def _sagitta(bend: double, distance: double) -> double:
    """How far a circle falls away from its tangent, at this distance along the tangent."""
    sine = bend * distance
    return sine * distance / (1 + sqrt(max(1 - sine * sine, 0.0)))


def _most_force(state: State, ball: Ball, obstacle: Obstacle) -> double:
    """An obstacle that is crushing a ball yields: it pushes just hard enough to carry it."""
    if not state.squeezed or traits_of(state, ball).squeezer != slot_of(state, obstacle):
        return INFINITY
    speed = length(surface_velocity(obstacle, ball.position, state.now)) + EASE_SPEED * ball.radius
    return (2 * length(ball.pull) + speed / state.tick_length) / ball.inverse_mass


def _hold_rolling(state: State, contact: Contact, touch: Touch, span: double) -> void:
    """Brake the centre and the spin, in the ratio that keeps a rolling ball rolling."""
    ball = ball_at(state, contact.ball)
    spec = address(traits_of(state, ball).spec)
    limit = spec.rolling_resistance * contact.force
    _apply_forces(contact, ball, NULL, -1)
    # These aim at the end of the span, since Relax does not brake.
    across = cross(touch.normal, along(touch.velocity, add(ball.acceleration, touch.frame), span))
    contact.brake = clamp(-contact.mass * across / span - contact.grip, -limit, limit)
    if ball.inverse_spin > 0:
        needed = -(touch.spin / span + ball.spin_rate) / ball.inverse_spin + contact.grip
        contact.spin_brake = clamp(needed, -limit * spec.inertia, limit * spec.inertia)
    _apply_forces(contact, ball, NULL, 1)


def _turn_balls(balls: Ball, contact: Contact, now: double) -> void:
    ball = balls + contact.ball
    other = balls + contact.other
    offset = sub(ball.position, other.position)
    distance = length(offset)
    contact.gap = distance - ball.radius - other.radius
    if distance > 0:
        _turn(contact, ball, other, scale(offset, 1 / distance), now)


def _turn(contact: Contact, ball: Ball, other: Ball, normal: Vec, now: double) -> void:
    """Give the contact its new normal, as though the second half of its force had been along that."""
    half = 0.0 if contact.loose else 0.5 * (now - contact.since)
    impulse = rotate(vec(contact.force * half, contact.grip * half), sub(normal, contact.normal))
    ball.velocity = along(ball.velocity, impulse, ball.inverse_mass)
    if other:
        other.velocity = along(other.velocity, impulse, -other.inverse_mass)
    contact.normal = normal


def _relax_balls(balls: Ball, contact: Contact, now: double, per_substep: double) -> void:
    ball = balls + contact.ball
    other = balls + contact.other
    velocity = sub(ball.velocity, other.velocity)
    rims = ball.spin * ball.radius + other.spin * other.radius
    motion = vec(dot(velocity, contact.normal), cross(contact.normal, velocity) - rims)
    _relax(contact, ball, other, motion, now - contact.since, per_substep, INFINITY)


def _relax_piece(state: State, contact: Contact) -> void:
    ball = ball_at(state, contact.ball)
    pair = state.pairs.at + contact.pair
    touch = measure(state, pair)
    contact.gap = touch.gap
    before = ball.velocity
    _turn(contact, ball, NULL, touch.normal, state.now)
    motion = add(
        vec(dot(touch.velocity, touch.normal), touch.slip), unrotate(sub(ball.velocity, before), touch.normal)
    )
    most = _most_force(state, ball, obstacle_of(state, pair)) * state.substep
    _relax(contact, ball, NULL, motion, state.now - contact.since, 1 / state.substep, most)


def _relax(
    contact: Contact, ball: Ball, other: Ball, motion: Vec, elapsed: double, per_substep: double, most: double
) -> void:
    """`motion` is the speed of parting and of slipping. Impulses have the same two directions."""
    if contact.loose:
        return
    spent = vec(contact.force * elapsed, contact.grip * elapsed)
    parting = motion.x + positive_part(contact.gap) * per_substep
    # A pair that has come apart keeps the first half: it was held for some of the time.
    least = 0.5 * spent.x if contact.gap > HOP * contact.radius else 0.0
    total = min(least + positive_part(spent.x - least - contact.mass * parting), most)
    # Friction that has acted is not taken back just because the load has been: that would add energy.
    limit = max(contact.friction * total, fabs(spent.y))
    change = vec(total - spent.x, clamp(spent.y - contact.tangent_mass * motion.y, -limit, limit) - spent.y)
    jolt(ball, other, rotate(change, contact.normal), change.y)
    pressed: double = total > least
    contact.force = pressed * positive_part(contact.force + change.x * per_substep)
    contact.grip = pressed * (contact.grip + change.y * per_substep)
