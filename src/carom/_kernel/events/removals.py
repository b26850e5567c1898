"""Takes things out of the world, when the user asks or when they break, expire or are captured."""

from cython import NULL, address, bint, cast, void

from carom._kernel.broadphase.grid import leave_grid
from carom._kernel.broadphase.layers import retire_rules
from carom._kernel.broadphase.pairs import remove_pair
from carom._kernel.clock import age_of
from carom._kernel.contacts.handover import release_partner
from carom._kernel.contacts.sleep import wake
from carom._kernel.contacts.support import lose_contact
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.journal import report
from carom._kernel.events.movers import set_motion, stop_obstacle
from carom._kernel.events.visits import end_all_visits, end_visit, is_visiting
from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.forces.fitting import fit_free
from carom._kernel.geometry.paths import catch_up
from carom._kernel.links.ties import remove_link
from carom._kernel.model.balls import ALONE, BURIED, GONE, Ball, Traits
from carom._kernel.model.basics import BALL, NONE, OBSTACLE, Flag, Index, Int64, Thing, kind_of
from carom._kernel.model.events import BROKEN, EventKind
from carom._kernel.model.memory import is_shared, push_index
from carom._kernel.model.obstacles import BARRIER, SHELF, VACANT, Obstacle, is_one_way
from carom._kernel.model.state import (
    State,
    as_ball,
    ball_at,
    ball_thing,
    contact_of,
    first_link,
    first_pair,
    next_pair,
    obstacle_thing,
    partner,
    slot_of,
    thing_named,
    traits_of,
)
from carom._kernel.model.tolerances import NEVER
from carom._kernel.penetration.squeezes import end_squeeze
from carom._kernel.support.vectors import vec


def remove_ball(state: State, ball: Ball) -> void:
    catch_up(ball, state.now)
    wake(state, ball)
    while first_link(state, ball):
        remove_link(state, first_link(state, ball))
    end_all_visits(state, ball)
    end_squeeze(state, ball)
    state.buried -= ball.status == BURIED
    state.expiring -= traits_of(state, ball).last_tick != NEVER
    traits_of(state, ball).born.offset = age_of(state, ball)
    set_roll(state, ball, roll_at(state, ball), vec(0, 0))
    ball.status = GONE
    ball.crowded = ALONE
    state.stale_awake = state.stale_crowd = True
    ball.edited = False
    ball.stamp += 1
    drop_pairs(state, ball)
    if state.cells.count:
        leave_grid(state, ball)
    retire_rules(state, ball_thing(state, ball))
    push_index(state, address(state.vacant_balls), ball_thing(state, ball).handle)


def drop_pairs(state: State, ball: Ball) -> void:
    """Part the ball from all of its neighbours and contacts."""
    wake(state, ball)
    while first_pair(state, ball):
        pair = first_pair(state, ball)
        other = partner(state, ball, pair)
        held: bint = pair.contact != NONE
        if held:
            lose_contact(state, contact_of(state, pair))
        remove_pair(state, pair)
        if held and other:
            _lose_support(state, other)


def remove_obstacle(state: State, obstacle: Obstacle) -> void:
    """It keeps its parts and its place in a tree, which may be shared, until `clear_obstacle`."""
    if obstacle.has_goal:
        # The move ends here. A plain velocity is part of the state that it keeps.
        set_motion(state, obstacle, vec(0, 0), 0)
    stop_obstacle(state, obstacle)
    for number in range(state.links.count):
        if state.links.at[number].ball != NONE and state.links.at[number].other == obstacle.identity.handle:
            remove_link(state, state.links.at + number)
    role = obstacle.role
    obstacle.role = VACANT
    release_obstacle(state, obstacle, role)
    retire_rules(state, obstacle_thing(obstacle))
    state.sensors -= role != BARRIER
    push_index(state, address(state.vacant_obstacles), slot_of(obstacle))


def release_obstacle(state: State, obstacle: Obstacle, role: Flag) -> void:
    """End all that the obstacle has had to do with balls in that role."""
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status == GONE:
            continue
        if ball.contacts and drop_contacts(state, ball, obstacle.identity.id):
            _lose_support(state, ball)
        if role != BARRIER and is_visiting(state, ball, obstacle.identity.handle):
            end_visit(state, ball, obstacle.identity.handle)
        if state.squeezed and traits_of(state, ball).squeezer == slot_of(obstacle):
            end_squeeze(state, ball)
        if is_one_way(obstacle) and state.flying and _is_near(state, ball, obstacle):
            # The one-way walls that it joined have real ends now.
            reforecast(state, ball, NULL)


def _is_near(state: State, ball: Ball, obstacle: Obstacle) -> bint:
    pair = first_pair(state, ball)
    while pair and (pair.other >= 0 or state.parts.at[~pair.other].id != obstacle.identity.id):
        pair = next_pair(state, ball, pair)
    return pair != NULL


def drop_contacts(state: State, ball: Ball, obstacle_id: Int64) -> bint:
    """End the ball's contacts with an obstacle. Returns whether there were any."""
    dropped: bint = False
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and pair.contact != NONE and state.parts.at[~pair.other].id == obstacle_id:
            lose_contact(state, contact_of(state, pair))
            dropped = True
        pair = next_pair(state, ball, pair)
    return dropped


def _lose_support(state: State, ball: Ball) -> void:
    wake(state, ball)
    if state.flying:
        release_partner(state, ball)
    else:
        fit_free(state, ball, False)


def break_if_due(state: State, ball: Ball, other: Index) -> void:
    """Of two things that have just hit, remove those for which that was the last hit, if not yet gone."""
    _break_if_due(state, ball_thing(state, ball), thing_named(state, other))
    _break_if_due(state, thing_named(state, other), ball_thing(state, ball))


def _break_if_due(state: State, thing: Thing, by: Thing) -> void:
    if kind_of(thing.handle) == OBSTACLE:
        obstacle = cast(Obstacle, thing)
        is_spent: bint = obstacle.spec.hit_count >= obstacle.spec.breaks_after and obstacle.role != VACANT
        # It is still shared only if there was no memory to count the hit.
        if is_spent and not is_shared(state.shelves.at + slot_of(obstacle) // SHELF):
            report(state, BROKEN, thing, by)
            remove_obstacle(state, obstacle)
    elif kind_of(thing.handle) == BALL:
        spec = address(cast(Traits, thing).spec)
        if spec.hit_count >= spec.breaks_after and as_ball(state, thing).status != GONE:
            retire_ball(state, as_ball(state, thing), BROKEN, by)


def retire_ball(state: State, ball: Ball, reason: EventKind, by: Thing) -> void:
    """Remove a ball and report why. It leaves its sensors first, so that no later event names it."""
    end_all_visits(state, ball)
    report(state, reason, ball_thing(state, ball), by)
    remove_ball(state, ball)
