"""Separates balls that an edit has left overlapping, by a drift that moves them but never becomes speed.

The contact spring would do for two balls. In a crowd, Relax cannot take back all that the springs put in, and
the crowd would burst. The drift is added to the paths, so walls stop it like any other motion.
"""

from cython import NULL, address, bint, double, uint, void
from cython.cimports.libc.math import M_PI, fabs

from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.model.balls import LINGERING, OUT_OF_BALLS, OUT_OF_OBSTACLE, Ball
from carom._kernel.model.contacts import APART, LANES, SLEEPING, Contact
from carom._kernel.model.geometry import Path
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_held,
    is_pressed_hard,
    lane_of,
    next_pair,
    normal_of,
    obstacle_of,
    restraints_of,
)
from carom._kernel.model.tolerances import (
    BRACED_DEPTH,
    BRACED_GIVE,
    CORE,
    CROWD_RATE,
    DEPENETRATED,
    DEPENETRATION_SPEED,
    DRIFT_SHARE,
    FIRMNESS,
    HOP,
    SAME_NORMAL,
    SPRING_RATE,
    STUCK_DRIFT,
    STUCK_TIME,
)
from carom._kernel.penetration.crushers import is_giving_way
from carom._kernel.support.lanes import WIDTH, Lanes, all_lanes, bits_below, lanes_at
from carom._kernel.support.powers import squared
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import (
    Vec,
    add,
    along,
    at_most,
    dot,
    length,
    positive_part,
    scale,
    sub,
    vec,
)


def set_depenetrating(state: State, contact: Contact, depenetrating: bint) -> void:
    state.depenetrating += depenetrating - (contact.depenetrating != 0)
    contact.depenetrating = depenetrating


def outrunning_speed(ball: Ball, other: Ball) -> double:
    """Two balls that part faster than this need no drift, and no other drift can make them approach."""
    return DEPENETRATION_SPEED * (ball.radius + other.radius)


def are_flying_apart(ball: Ball, other: Ball, path: Path) -> bint:
    """Out of an overlap that is being watched. `path` is the ball's, as the other sees it."""
    if not ball.edited & other.edited & LINGERING:
        return False
    return dot(path.position, path.velocity) >= outrunning_speed(ball, other) * length(path.position)


def start_drifts(state: State) -> void:
    """`state.found_balls` lists the balls that drift."""
    state.found_balls.count = 0
    # Backward, so that the contacts with obstacles come first.
    for block in range(state.bin_start[SLEEPING] // LANES - 1, -1, -1):
        lanes = _depenetrating_lanes(state.contacts.at + block)
        while lanes:
            contact = lane_of(state.contacts.at + block, lowest_bit(lanes))
            lanes &= lanes - 1
            if _is_too_deep(state, contact) and not (
                _is_seam(state, contact) or is_giving_way(state, contact)
            ):
                _share_drift(state, contact)
    for block in range(state.bin_start[SLEEPING] // LANES):
        lanes = _depenetrating_lanes(state.contacts.at + block)
        while lanes:
            contact = lane_of(state.contacts.at + block, lowest_bit(lanes))
            lanes &= lanes - 1
            set_depenetrating(state, contact, _drifts(state, contact))
    for index in range(state.found_balls.count):
        _start_drift(state, ball_at(state, state.found_balls.at[index]))


def _depenetrating_lanes(block: Contact) -> uint:
    lanes: uint = 0
    for index in range(LANES // WIDTH):
        flags: Lanes = lanes_at(address(lane_of(block, index * WIDTH).depenetrating))
        lanes |= bits_below(all_lanes(0), flags) << index * WIDTH
    return lanes


def _start_drift(state: State, ball: Ball) -> void:
    restraints = restraints_of(state, ball)
    # Each turn can undo an earlier one. If that goes on, the ball is hemmed in. Other balls will make way.
    if _turn_aside(state, ball) and _turn_aside(state, ball) and _turn_aside(state, ball):
        restraints.drift = vec(0, 0)
    restraints.drift = at_most(restraints.drift, DEPENETRATION_SPEED * ball.radius)
    if ball.drifting == OUT_OF_OBSTACLE and _is_stuck(state, ball):
        # At full strength it would keep a jam rattling, or push other balls along a crack for minutes.
        restraints.drift = scale(restraints.drift, STUCK_DRIFT)
    ball.velocity = add(ball.velocity, restraints.drift)


def _is_stuck(state: State, ball: Ball) -> bint:
    """Whether it has been getting nowhere, in a world that has been left alone."""
    calm = (state.tick - state.calm_tick) * state.tick_length
    return min(restraints_of(state, ball).moored, calm) >= STUCK_TIME and not state.movers.count


def _turn_aside(state: State, ball: Ball) -> bint:
    """Turn its drift along all that blocks it. Returns whether it did, and a wall was among those."""
    restraints = restraints_of(state, ball)
    has_turned: bint = False
    is_by_wall: bint = False
    pair = first_pair(state, ball)
    while pair:
        contact = contact_of(state, pair)
        if contact != NULL and ball.crowded and _would_spring(state, ball, contact):
            # Whatever the drift runs into must pass it on, and not turn it into speed.
            set_depenetrating(state, contact, True)
        if contact != NULL and _blocks_drift(state, pair, contact):
            normal = scale(normal_of(contact), 1 if pair.ball == ball.slot else -1)
            closing = positive_part(-dot(restraints.drift, normal))
            has_turned |= closing > SAME_NORMAL * length(restraints.drift)
            is_by_wall |= pair.other < 0
            restraints.drift = along(restraints.drift, normal, closing)
        pair = next_pair(state, ball, pair)
    return has_turned and is_by_wall


def _would_spring(state: State, ball: Ball, contact: Contact) -> bint:
    """It has yet to touch, or a full drift is driving it to its firm stop, whose force would keep building.

    Passing on every slight drift as well would spread it through a whole pile.
    """
    if contact.touch == APART:
        return True
    is_full: bint = length(restraints_of(state, ball).drift) >= DEPENETRATION_SPEED * ball.radius
    return is_full and contact.other >= 0 and is_pressed_hard(contact)


def _blocks_drift(state: State, pair: Pair, contact: Contact) -> bint:
    """A core would end the drift. In a notch, the force of a wall that stopped it would stay on as speed."""
    if pair.other >= 0:
        return fabs(contact.gap / contact.radius + CORE) < 5 * HOP
    return is_held(state, pair) and not obstacle_of(state, pair).moving and contact.gap < HOP * contact.radius


def end_drift(state: State, ball: Ball) -> void:
    """The ball must have been caught up."""
    ball.velocity = sub(ball.velocity, restraints_of(state, ball).drift)
    ball.drifting = False


def _drifts(state: State, contact: Contact) -> bint:
    return ball_at(state, contact.ball).drifting or (
        contact.other >= 0 and ball_at(state, contact.other).drifting
    )


def _is_too_deep(state: State, contact: Contact) -> bint:
    """Deeper than its load would sink the spring."""
    return -contact.gap > DEPENETRATED * contact.radius + contact.force / stiffness_of(state, contact)


def stiffness_of(state: State, contact: Contact) -> double:
    if ball_at(state, contact.ball).crowded:
        return _crowd_gain() * CROWD_RATE * contact.mass * squared(state.least_pace / state.substep)
    frequency = 2 * M_PI * SPRING_RATE / state.substep
    return 2 * contact.mass * frequency * frequency


def damping_of(state: State, contact: Contact) -> double:
    """Of a contact in the crowd."""
    return _crowd_gain() * contact.mass * state.pace / state.substep


def _crowd_gain() -> double:
    """A contact keeps a share of its force from step to step, which adds up to this many steps' worth."""
    return FIRMNESS / (1 - FIRMNESS)


def _is_seam(state: State, contact: Contact) -> bint:
    """A seam repeats a face, and many of them would outweigh the ball's other contacts."""
    return contact.other < 0 and manifold_of(state, state.pairs.at + contact.pair).seam


def _share_drift(state: State, contact: Contact) -> void:
    ball = ball_at(state, contact.ball)
    speed = scale(normal_of(contact), -contact.gap * DRIFT_SHARE / max(state.end - state.now, state.substep))
    if contact.other < 0:
        _add_drift(state, ball, speed)
        if contact.gap < -BRACED_DEPTH * contact.radius:
            ball.drifting = OUT_OF_OBSTACLE
        return
    other = ball_at(state, contact.other)
    give, other_give = ball.inverse_mass, other.inverse_mass
    if _is_stuck(state, ball) and _is_stuck(state, other):
        # The lighter has had no room to make way.
        give = other_give
    give *= BRACED_GIVE if ball.drifting == OUT_OF_OBSTACLE else 1.0
    other_give *= BRACED_GIVE if other.drifting == OUT_OF_OBSTACLE else 1.0
    share = give / (give + other_give)
    _add_drift(state, ball, scale(speed, share))
    _add_drift(state, other, scale(speed, share - 1))


def _add_drift(state: State, ball: Ball, velocity: Vec) -> void:
    restraints = restraints_of(state, ball)
    restraints.drift = add(restraints.drift, velocity) if ball.drifting else velocity
    if not ball.drifting:
        ball.drifting = OUT_OF_BALLS
        state.found_balls.at[state.found_balls.count] = ball.slot
        state.found_balls.count += 1
