"""The contact solver, which finds the forces of lasting contact in two stages.

Hold finds a constant force for each contact, so that a held ball flies a parabola like any other. Relax ends
the substep: it turns the second half of that force to the new normal, and takes out the speed that pushing
apart put in. Together they are the RATTLE integrator, which keeps a swing's energy, made soft as in Box2D's
soft step, which settles a pile.

This is for balls that touch only obstacles, and follows law.pxd. Those that touch each other are in crowd/.
"""

from cython import NULL, address, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs, sqrt

from carom._kernel.broadphase.skins import narrow_skin
from carom._kernel.contacts.bins import remove_contact
from carom._kernel.contacts.joints import time_to_joint
from carom._kernel.contacts.law import (
    count_idleness,
    is_unsolved,
    normal_force,
    relax,
    set_forces,
    spring_for,
    turn_normal,
)
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.contacts.rolling import round_crest
from carom._kernel.crowd.law import surface_force
from carom._kernel.forces.fitting import brake_held, fit_held
from carom._kernel.geometry.paths import (
    apply_force,
    apply_impulse,
    graze_of,
    seen_from,
    start_of,
)
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.contacts import AGAINST_OBSTACLES, Contact, Manifold
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    contact_at,
    normal_of,
    obstacle_of,
    restraints_of,
    traits_of,
)
from carom._kernel.model.tolerances import (
    CLEAR,
    CLOTH_PASSES,
    IDLE_SUBSTEPS,
    MOST_ROUNDS,
    MOST_TURN,
    SHORTEST_GLIDE,
    SHORTEST_HOLD,
    TURN,
)
from carom._kernel.penetration.crushers import most_force
from carom._kernel.penetration.depenetration import start_drifts
from carom._kernel.penetration.pinches import limit_pinched_path, limit_pinched_velocity, may_be_pinched
from carom._kernel.support.vectors import (
    add,
    along,
    clamp,
    cross,
    dot,
    perp,
    positive_part,
    rotate,
    scale,
    unrotate,
    vec,
)


def hold_contacts(state: State) -> void:
    """The Hold stage: give each lone ball's contacts their forces for this substep."""
    first = state.bin_start[AGAINST_OBSTACLES]
    end = state.bin_end[AGAINST_OBSTACLES]
    # Cloth friction and the contact forces each answer the other. A drift can be started only once.
    for repeat in range(1 + (CLOTH_PASSES if state.cloth.sliding and not state.depenetrating else 0)):
        _warm_start(state, first, end, repeat > 0)
        if state.depenetrating:
            # Before the obstacles, which have the last word on a drift too.
            start_drifts(state)
        for _ in range(MOST_ROUNDS):
            unsolved: bint = False
            for index in range(first, end):
                if not contact_at(state, index).loose:
                    unsolved |= _hold_piece(state, contact_at(state, index))
            if not unsolved:
                break
    for index in range(first, end):
        _limit_path(state, contact_at(state, index))


def _limit_path(state: State, contact: Contact) -> void:
    if may_be_pinched(state, ball_at(state, contact.ball)):
        limit_pinched_path(state, ball_at(state, contact.ball))


def _warm_start(state: State, first: Index, end: Index, refit: bint) -> void:
    """Put the last forces on the balls, with the ground friction that they call for."""
    for index in range(first, end if refit else first):
        fit_held(state, ball_at(state, contact_at(state, index).ball))
    for index in range(first, end):
        contact = contact_at(state, index)
        contact.since = state.now
        _apply_forces(contact, ball_at(state, contact.ball), 1)
    for index in range(state.awake.count if state.forces_vary and first < end else 0):
        ball = awake_ball(state, index)
        if ball.varying and ball.contacts and not ball.crowded:
            brake_held(state, ball)


def hold_contact(state: State, contact: Contact) -> void:
    """Hold one that begins in mid-substep."""
    contact.since = state.now
    _hold_piece(state, contact)
    _limit_path(state, contact)


def renew_contact(state: State, contact: Contact) -> void:
    """Relax and hold again one contact with an obstacle, whose normal turns too fast to wait."""
    ball = ball_at(state, contact.ball)
    _apply_forces(contact, ball, -1)
    _relax_piece(state, contact)
    _apply_forces(contact, ball, 1)
    hold_contact(state, contact)


def end_contact(state: State, contact: Contact) -> void:
    """In mid-substep: relax it, take its force out of the path, and let it go."""
    _apply_forces(contact, ball_at(state, contact.ball), -1)
    _relax_piece(state, contact)
    remove_contact(state, contact)


def cancel_renewal(state: State, contact: Contact) -> void:
    """A force that was solved for less than a substep must not stay in the path, which is caught up."""
    if contact.renewal < INFINITY:
        _apply_forces(contact, ball_at(state, contact.ball), -1)
        unload(contact)


def unload(contact: Contact) -> void:
    contact.force = contact.tangent_force = contact.brake = contact.spin_brake = 0
    contact.renewal = INFINITY


def relax_contacts(state: State) -> void:
    """The Relax stage. It also lets go of the contacts that have come apart."""
    first = state.bin_start[AGAINST_OBSTACLES]
    end = state.bin_end[AGAINST_OBSTACLES]
    for index in range(first, end):
        _relax_piece(state, contact_at(state, index))
        count_idleness(contact_at(state, index))
    for index in range(first, end):
        pair = state.pairs.at + contact_at(state, index).pair
        if obstacle_of(state, pair).spec.pixel:
            round_crest(state, pair)
        narrow_skin(state, ball_at(state, pair.ball))
    # Backward, since a later contact takes the place of one that is removed.
    for index in range(state.bin_end[AGAINST_OBSTACLES] - 1, state.bin_start[AGAINST_OBSTACLES] - 1, -1):
        if _has_ended(state, contact_at(state, index)):
            remove_contact(state, contact_at(state, index))


def _has_ended(state: State, contact: Contact) -> bint:
    if contact.idle < IDLE_SUBSTEPS:
        return False
    return contact.gap > -graze_of(ball_at(state, contact.ball), CLEAR * contact.radius)


def _apply_forces(contact: Contact, ball: Ball, sign: double) -> void:
    apply_force(
        ball, scale(surface_force(contact), sign), sign * (contact.tangent_force - contact.spin_brake)
    )


def _hold_piece(state: State, contact: Contact) -> bint:
    """Returns whether its forces have changed so much that another round is needed."""
    ball = ball_at(state, contact.ball)
    pair = state.pairs.at + contact.pair
    obstacle = obstacle_of(state, pair)
    manifold = _limit_whirl(state, ball, pair)
    contact.gap = manifold.gap
    span = _span(state, obstacle, manifold)
    contact.renewal = state.now + span if span < state.substep else INFINITY
    if obstacle.curved:
        # The force is to bring it just to the joint, at which it is solved anew.
        joint = time_to_joint(state, pair, seen_from(obstacle, start_of(ball), state.now), span)
        span = clamp(joint, SHORTEST_GLIDE * span, span)
    spring = spring_for(state.substep, span)
    half = 0.5 * span
    if traits_of(state, ball).spec.rolling_resistance > 0:
        _hold_rolling(state, contact, manifold, span)
    midway = along(manifold.velocity, add(ball.acceleration, manifold.frame), half)
    across = cross(manifold.normal, midway)
    opening = sagitta(manifold.curvature, across * span) / span
    # The ball's own weight, and the force that keeps it on a curve, do not sink it.
    borne = max(-contact.mass * (dot(add(ball.pull, manifold.frame), manifold.normal) + opening / half), 0.0)
    parting = dot(midway, manifold.normal) + opening
    if contact.depenetrating and ball.drifting:
        # A drift bears no load. The ball would sink as fast as it was lifted, and have no grip.
        parting -= positive_part(dot(restraints_of(state, ball).drift, manifold.normal))
    force = normal_force(contact, parting, borne, spring)
    force = min(force, most_force(state, ball, obstacle))
    rim = (manifold.spin + ball.spin_rate * half) * ball.radius
    slip = across - _carried_along(state, ball, manifold) - rim
    change = set_forces(contact, force, contact.tangent_force - contact.tangent_mass * slip / half)
    apply_force(ball, rotate(change, normal_of(contact)), change.y)
    return is_unsolved(contact, change, state.substep)


def _carried_along(state: State, ball: Ball, manifold: Manifold) -> double:
    """The speed along the surface that is no slip. Friction against a drift would be left over as speed."""
    drift = cross(manifold.normal, restraints_of(state, ball).drift) if ball.drifting else 0.0
    return manifold.belt + drift


def _limit_whirl(state: State, ball: Ball, pair: Pair) -> Manifold:
    """A ball that whirls in a hollow faster than the shortest span can follow would speed up. Slow it.

    So would one that is sunk deeper than the hollow's play, as it is drawn in. That one is all but jammed.
    """
    manifold = manifold_of(state, pair)
    across = cross(manifold.normal, manifold.velocity)
    is_jammed: bint = manifold.gap * manifold.curvature > 0.5
    turn = -manifold.curvature * fabs(across) * (1.0 if is_jammed else SHORTEST_HOLD) * state.substep
    if turn <= TURN:
        return manifold
    ball.velocity = along(ball.velocity, perp(manifold.normal), across * (TURN / turn - 1))
    return manifold_of(state, pair)


def _span(state: State, obstacle: Obstacle, manifold: Manifold) -> double:
    """A substep, or less if the normal would turn too far. A fast ball just leaves a convex curve."""
    rate = fabs(obstacle.spec.angular_velocity) + fabs(
        min(manifold.curvature, 0.0) * cross(manifold.normal, manifold.velocity)
    )
    return clamp(TURN / rate, SHORTEST_HOLD * state.substep, state.substep)


def sagitta(curvature: double, distance: double) -> double:
    """How far a circle falls away from its tangent, at this distance along the tangent."""
    if curvature * fabs(distance) < -MOST_TURN:
        distance = MOST_TURN / curvature
    sine = curvature * distance
    return sine * distance / (1 + sqrt(max(1 - sine * sine, 0.0)))


def _hold_rolling(state: State, contact: Contact, manifold: Manifold, span: double) -> void:
    """Brake the centre and the spin, in the ratio that keeps a rolling ball rolling."""
    ball = ball_at(state, contact.ball)
    spec = address(traits_of(state, ball).spec)
    limit = spec.rolling_resistance * contact.force
    _apply_forces(contact, ball, -1)
    # These aim at the end of the span, since Relax does not brake.
    across = cross(manifold.normal, along(manifold.velocity, add(ball.acceleration, manifold.frame), span))
    across -= _carried_along(state, ball, manifold)
    contact.brake = clamp(-contact.mass * across / span - contact.tangent_force, -limit, limit)
    if ball.inverse_spin > 0:
        needed = -(manifold.spin / span + ball.spin_rate) / ball.inverse_spin + contact.tangent_force
        contact.spin_brake = clamp(needed, -limit * spec.inertia, limit * spec.inertia)
    _apply_forces(contact, ball, 1)


def _relax_piece(state: State, contact: Contact) -> void:
    ball = ball_at(state, contact.ball)
    pair = state.pairs.at + contact.pair
    manifold = manifold_of(state, pair)
    contact.gap = manifold.gap
    turn = turn_normal(contact, manifold.normal, state.now)
    motion = along(
        vec(dot(manifold.velocity, manifold.normal), manifold.slip),
        unrotate(turn, manifold.normal),
        ball.inverse_mass,
    )
    most = most_force(state, ball, obstacle_of(state, pair)) * state.substep
    change = relax(contact, motion, state.now, 1 / state.substep, most)
    before = ball.velocity
    apply_impulse(ball, NULL, add(turn, rotate(change, manifold.normal)), change.y)
    if may_be_pinched(state, ball):
        limit_pinched_velocity(state, ball, before)
