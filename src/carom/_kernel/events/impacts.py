"""Resolves an impact: the two things bounce, or are handed over to lasting contact.

With approach speed v and elasticity e they part at e v. An impulse J along the normal changes their relative
speed by J / m, where m = 1 / (1/m1 + 1/m2) is their reduced mass, so J = m (v + e v). Friction adds the
impulse along the tangent that would stop the surfaces slipping, up to Coulomb's limit of friction times J.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.contacts.handover import hand_over, loosen_contacts, replan
from carom._kernel.contacts.manifolds import (
    elasticity_of,
    friction_of,
    handover_speed,
    hop_speed,
    is_overlap,
    manifold_of,
    normal_mass,
    tangent_mass,
)
from carom._kernel.contacts.rolling import round_hollow
from carom._kernel.contacts.sleep import wake
from carom._kernel.crowd.membership import is_in_throng, join_crowd, leave_crowd
from carom._kernel.events.budgets import must_hold, open_budget, spend_hit
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.journal import report_hit
from carom._kernel.events.removals import break_if_due
from carom._kernel.forces.cloth import rub_balls
from carom._kernel.forces.cushions import apply_cushion_rub, cushion_rub
from carom._kernel.geometry.paths import apply_impulse, catch_up, graze_of
from carom._kernel.links.blows import pass_on_blow
from carom._kernel.links.ties import ask_to_relink, may_relink, settle_tug
from carom._kernel.model.balls import ALONE, ASLEEP, HUDDLED, THRONGED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import Manifold
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_linked,
    is_touching,
    next_pair,
    normal_of,
    obstacle_of,
    other_thing,
    partner,
)
from carom._kernel.model.tolerances import DEAD_HIT, MOST_LOSS, PLAY, SAME_SURFACE
from carom._kernel.penetration.depenetration import end_drift, set_depenetrating
from carom._kernel.penetration.pinches import limit_pinched_velocity, note_entry
from carom._kernel.penetration.squeezes import check_squeeze
from carom._kernel.penetration.yielding import review_push
from carom._kernel.support.vectors import (
    Vec,
    along,
    clamp,
    dot,
    is_zero,
    length,
    positive_part,
    rotate,
    scale,
    sub,
    vec,
)


def resolve_impact(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    nudged: bint = ball.drifting or (other != NULL and other.drifting)
    join_event(state, ball)
    if other:
        join_event(state, other)
    elif obstacle_of(state, pair).spec.pixel:
        round_hollow(state, pair)
    manifold = manifold_of(state, pair)
    speed = -dot(manifold.velocity, manifold.normal)
    elasticity = elasticity_of(state, pair)
    before = ball.velocity
    is_pinched: bint = _is_driven_again(state, pair, speed)
    spend_budgets(state, pair, manifold, speed, elasticity)
    continues = continues_contact(state, pair, manifold, speed)

    forced: bint = must_hold(state, pair)
    speed = max(speed, 0.0)
    rebound = 0.0 if forced else elasticity * speed + (0.0 if other else obstacle_of(state, pair).spec.kick)
    mass = normal_mass(ball, other)
    is_tied: bint = is_linked(state, ball) or (other != NULL and is_linked(state, other))
    if is_tied:
        mass = pass_on_blow(state, pair, manifold.normal, speed + rebound)
        manifold = manifold_of(state, pair)
    change = bounce(state, pair, manifold, mass * (speed + rebound))
    if state.cloth.sliding and not other and friction_of(state, pair) > 0:
        # A cushion has its own say in that.
        rebound = positive_part(dot(manifold_of(state, pair).velocity, manifold.normal))
    after_impulse(state, pair, change)

    # What presses is known only now: drag, friction and the other contacts have all answered the impact.
    stays: bint = (continues or is_overlap(manifold)) and rebound == 0
    is_tap: bint = other != NULL and _is_tap(state, ball, other, manifold.normal, change)
    lasting: bint = forced or stays or is_tap or is_lasting(state, pair, manifold, speed, rebound)
    if lasting and not is_tied:
        apply_impulse(ball, other, scale(manifold.normal, -mass * rebound), 0)
        rebound = 0
    elif state.has_speed_limits and not lasting:
        lasting = _is_overtaken(state, pair)
    if lasting:
        hand_over(state, pair)
        if (nudged or is_overlap(manifold)) and pair.contact != NONE:
            set_depenetrating(state, contact_of(state, pair), True)
    if other:
        _sort_into_crowd(state, pair, lasting, change)
    elif is_pinched:
        limit_pinched_velocity(state, ball, before)
    if not (lasting and continues):
        report_and_break(state, pair, manifold.normal, speed, mass * (speed + rebound))
    reforecast(state, ball, other)
    if state.yielders:
        review_push(state, ball)
        review_push(state, other if other else ball)


def _is_overtaken(state: State, pair: Pair) -> bint:
    """Whether a speed limit has left the ball too slow to get away from the obstacle that struck it.

    If so, it is carried along.
    """
    if pair.other >= 0 or state.traits.at[pair.ball].spec.speed_limit == INFINITY:
        return False
    manifold = manifold_of(state, pair)
    approach = positive_part(-dot(manifold.velocity, manifold.normal))
    ball_at(state, pair.ball).velocity = along(ball_at(state, pair.ball).velocity, manifold.normal, approach)
    return approach > 0


def _is_driven_again(state: State, pair: Pair, speed: double) -> bint:
    """Whether a moving obstacle is hitting a ball that has had next to no room since its last hit."""
    if pair.other >= 0 or not obstacle_of(state, pair).moving:
        return False
    ball = ball_at(state, pair.ball)
    return speed * (state.now - open_budget(state, ball).last_hit) < PLAY * ball.radius


def _sort_into_crowd(state: State, pair: Pair, lasting: bint, impulse: double) -> void:
    """Two balls have met. In a throng they join the crowd, and elsewhere a bounce takes them out of it."""
    ball = ball_at(state, pair.ball)
    other = ball_at(state, pair.other)
    if is_in_throng(state, ball, other, lasting):
        join_crowd(state, ball, THRONGED)
        join_crowd(state, other, THRONGED)
        return
    if ball.crowded == HUDDLED and not lasting and _is_dislodged(state, ball, impulse):
        leave_crowd(state, ball)
    if other.crowded == HUDDLED and not lasting and _is_dislodged(state, other, impulse):
        leave_crowd(state, other)


def _is_tap(state: State, ball: Ball, other: Ball, normal: Vec, impulse: double) -> bint:
    """Whether a loaded ball in the crowd and a free one that leans on it will both be back within a hop."""
    if (ball.crowded == ALONE) == (other.crowded == ALONE):
        return False
    free = other if ball.crowded else ball
    loaded = ball if ball.crowded else other
    leaning = dot(free.acceleration, normal) * (1 if ball.crowded else -1)
    is_light: bint = impulse * free.inverse_mass < hop_speed(state, leaning, free.radius)
    return is_light and not _is_dislodged(state, loaded, impulse)


def _is_dislodged(state: State, ball: Ball, impulse: double) -> bint:
    """Whether the blow could lift it off the balls that press on it.

    Leaving the crowd drops that load for a moment. After a mere tap, the lurch would strike back harder.
    """
    load = 0.0
    pair = first_pair(state, ball)
    while pair:
        if pair.other >= 0 and pair.contact != NONE:
            load += contact_of(state, pair).force
        pair = next_pair(state, ball, pair)
    return impulse * ball.inverse_mass >= hop_speed(state, load * ball.inverse_mass, ball.radius)


def join_event(state: State, ball: Ball) -> void:
    """Wake the ball and bring it to the present, before an event changes its path."""
    if ball.resting:
        wake(state, ball)
    join_own_event(state, ball)


def join_own_event(state: State, ball: Ball) -> void:
    """The same for one that its island makes by itself, as it may even at rest if it does not sleep."""
    if ball.status == ASLEEP:
        wake(state, ball)
    catch_up(ball, state.now)
    if ball.drifting:
        end_drift(state, ball)
    if is_linked(state, ball):
        settle_tug(state, ball)


def spend_budgets(state: State, pair: Pair, manifold: Manifold, speed: double, elasticity: double) -> void:
    driven: bint = pair.other < 0 and obstacle_of(state, pair).moving
    is_costly: bint = driven or is_overlap(manifold) or _is_unanswered(state, pair)
    spend_hit(state, ball_at(state, pair.ball), speed, elasticity, is_costly)
    if pair.other >= 0:
        state.recent_hits += 1
        spend_hit(state, ball_at(state, pair.other), speed, elasticity, is_costly)
        state.traits.at[pair.ball].rattle += min(1 - elasticity, MOST_LOSS)
        state.traits.at[pair.other].rattle += min(1 - elasticity, MOST_LOSS)
    elif driven:
        note_entry(state, ball_at(state, pair.ball), ball_at(state, pair.ball).velocity)
        check_squeeze(state, pair, manifold)


def _is_unanswered(state: State, pair: Pair) -> bint:
    """Whether a linked ball's web has no budget left to take the blow. Each such hit stretches its links."""
    for side in range(2 if pair.other >= 0 else 1):
        ball = ball_at(state, pair.other if side else pair.ball)
        if is_linked(state, ball) and not may_relink(state, ball):
            return True
    return False


def continues_contact(state: State, pair: Pair, manifold: Manifold, speed: double) -> bint:
    """Whether this is no new touch: the pair never parted, or the ball rolls on over the same surface."""
    if pair.contact != NONE:
        return speed <= handover_speed(state, pair, manifold)
    return pair.other < 0 and is_on_surface(state, pair, manifold.normal)


def is_on_surface(state: State, pair: Pair, normal: Vec) -> bint:
    """Whether the ball has another contact with this pair's obstacle, facing much the same way."""
    ball = ball_at(state, pair.ball)
    neighbour = first_pair(state, ball) if ball.contacts else NULL
    while neighbour:
        if neighbour != pair and neighbour.other < 0 and is_touching(state, neighbour):
            alike: bint = dot(normal_of(contact_of(state, neighbour)), normal) > SAME_SURFACE
            if alike and obstacle_of(state, neighbour) == obstacle_of(state, pair):
                return True
        neighbour = next_pair(state, ball, neighbour)
    return False


def bounce(state: State, pair: Pair, manifold: Manifold, impulse: double) -> double:
    """Apply an impulse along the normal, and the friction that it allows. Returns the size of the whole."""
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    friction = friction_of(state, pair)
    # A cushion's law is for a free ball. The blow that stops a whole web would spin that one wildly.
    if state.cloth.sliding and friction > 0 and (other or not is_linked(state, ball)):
        apply_impulse(ball, other, scale(manifold.normal, impulse), 0)
        if other:
            return impulse + length(rub_balls(state, ball, other, manifold, impulse, friction))
        approach = positive_part(-dot(manifold.velocity, manifold.normal))
        rebound = positive_part(impulse * ball.inverse_mass - approach)
        rub = cushion_rub(
            state, ball, manifold, tangent_mass(ball, NULL), approach, rebound, friction * impulse
        )
        apply_cushion_rub(state, ball, manifold.normal, rub, approach, rebound)
        return impulse + length(rub)
    limit = friction * impulse
    twist = clamp(-tangent_mass(ball, other) * manifold.slip, -limit, limit) if limit > 0 else 0.0
    apply_impulse(ball, other, rotate(vec(impulse, twist), manifold.normal), twist)
    return impulse + fabs(twist)


def after_impulse(state: State, pair: Pair, impulse: double) -> void:
    for side in range(2 if pair.other >= 0 else 1):
        ball = ball_at(state, pair.other if side else pair.ball)
        if is_linked(state, ball):
            ask_to_relink(state, ball)
        if ball.contacts or ball.varying:
            loosen_contacts(state, ball, impulse * ball.inverse_mass, pair)
            replan(state, ball)


def is_lasting(state: State, pair: Pair, manifold: Manifold, speed: double, rebound: double) -> bint:
    ball = ball_at(state, pair.ball)
    # With no approach, a bounce would change nothing, and the same event would come again.
    if max(speed, rebound) * state.tick_length <= DEAD_HIT * graze_of(ball, manifold.radius):
        return True
    if _cannot_press(state, pair):
        return False
    limit = handover_speed(state, pair, manifold_of(state, pair))
    return limit > 0 and rebound <= limit


def _cannot_press(state: State, pair: Pair) -> bint:
    """Two free balls with the same acceleration: the common case, which needs no second measurement."""
    if pair.other < 0 or pair.contact != NONE:
        return False
    return is_zero(sub(ball_at(state, pair.ball).acceleration, ball_at(state, pair.other).acceleration))


def report_and_break(state: State, pair: Pair, normal: Vec, speed: double, impulse: double) -> void:
    """Report a hit, and remove what it breaks. The pair may be gone afterwards."""
    ball = ball_at(state, pair.ball)
    other = other_thing(state, pair).handle
    report_hit(state, ball, other, normal, speed, impulse)
    break_if_due(state, ball, other)
