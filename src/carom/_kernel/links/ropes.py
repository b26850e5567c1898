"""A rope is a contact turned inside out. While it is slack its ends fly free, and going taut is an event.

It is then held at its length, until its ends come a hop nearer.
"""

from cython import NULL, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.contacts.manifolds import hop_speed
from carom._kernel.events.journal import report_hit
from carom._kernel.events.queue import schedule
from carom._kernel.geometry.crossings import circle_crossing
from carom._kernel.geometry.paths import graze_of
from carom._kernel.links.ties import (
    end_ball,
    is_point,
    link_mass,
    link_path,
    link_radius,
    link_velocity,
    may_relink,
)
from carom._kernel.links.webs import knot_ball, link_of
from carom._kernel.model.balls import AWAKE, Ball
from carom._kernel.model.events import RELINK
from carom._kernel.model.geometry import all_round, probe_for
from carom._kernel.model.links import ROD, ROPE, SPRING, Bond, Link, form_of
from carom._kernel.model.state import State, first_link, is_ball, is_linked, next_link, ties_of
from carom._kernel.model.tolerances import (
    CLEAR,
    CORE,
    HOP,
    LEAST_BLOW,
    ROUNDING,
    SHORTEST_WAIT,
    UNWATCHED_GIVE,
)
from carom._kernel.support.vectors import clamp, dot, length, positive_part, scale, unit


def forecast_links(state: State, ball: Ball) -> void:
    """The far end's path may change first. That only makes the event idle, and the far end forecasts anew."""
    if ball.status != AWAKE:
        return
    time = ties_of(state, ball).relink
    link = first_link(state, ball)
    while link:
        wait = time_to_jerk(state, link) if may_relink(state, ball) else _time_to_give(state, link)
        time = min(time, state.now + wait)
        link = next_link(state, ball, link)
    if time < INFINITY:
        schedule(state, clamp(time, state.now, state.end), RELINK, ball, NULL)


def time_to_jerk(state: State, link: Link) -> double:
    return _time_to_length(state, link, link.spec.length, -1) if _is_slack(state, link) else INFINITY


def _time_to_length(state: State, link: Link, distance: double, sign: double) -> double:
    """Until its ends are that far apart. `sign` is -1 if they are nearer now, and otherwise 1."""
    probe = probe_for(INFINITY, _rope_graze(state, link), state.end - state.now)
    probe.sign = sign
    return circle_crossing(link_path(state, link), distance, all_round(), probe)


def _time_to_give(state: State, link: Link) -> double:
    """With no budget left, a blow or a jerk waits until it would put the link's length plainly wrong."""
    if form_of(link) == SPRING or not _is_live(state, link):
        return INFINITY
    present = length(link_path(state, link).position)
    give, further = UNWATCHED_GIVE * link_radius(state, link), HOP * link_radius(state, link)
    time = _time_to_length(state, link, max(link.spec.length + give, present + further), -1)
    shortest = min(link.spec.length - give, present - further)
    if form_of(link) == ROD and shortest > 0:
        time = min(time, _time_to_length(state, link, shortest, 1))
    return max(time, SHORTEST_WAIT * state.substep)


def expects_relink(state: State, ball: Ball) -> bint:
    """Whether `forecast_links` may find an event."""
    if is_linked(state, ball) and ties_of(state, ball).relink < INFINITY:
        return True
    link = first_link(state, ball)
    while link and not _is_slack(state, link):
        link = next_link(state, ball, link)
    return link != NULL


def tighten_rope(state: State, bond: Bond, link: Link) -> void:
    """Before its web is solved: it is taut if it has come to its length."""
    if link.spec.taut:
        link.paid_out = clamp(bond.gap, 0, link.paid_out)
        link.spec.taut = bond.gap <= _most_play(state, link)
    elif bond.gap <= CLEAR * _rope_graze(state, link) and not _is_slackening(state, bond, link):
        link.spec.taut = True
        link.paid_out = 0
        bond.speed = _jerk_speed(state, link)


def slacken_rope(state: State, bond: Bond, link: Link) -> void:
    """Once its ends have their new velocities."""
    if _is_slackening(state, bond, link):
        link.spec.taut = False


def loosen_ropes(state: State, ball: Ball) -> void:
    """After an edit. One that throws the ball against a taut rope makes a hit, as against a floor."""
    link = first_link(state, ball)
    while link:
        if link.spec.taut and link.paid_out == 0 and _jerk_speed(state, link) > 0:
            link.spec.taut = False
        link = next_link(state, ball, link)


def report_jerk(state: State, bond: Bond, impulse: double) -> void:
    link = link_of(state, bond)
    if link and bond.speed > 0 and impulse > 0:
        report_hit(
            state,
            knot_ball(state, bond.knot),
            link.identity.handle,
            scale(bond.direction, -1),
            bond.speed,
            impulse,
        )


def _is_live(state: State, link: Link) -> bint:
    """A buried ball's links do nothing."""
    far = end_ball(state, link, is_ball(link.other))
    return end_ball(state, link, 0).status == AWAKE and far.status == AWAKE


def _is_slack(state: State, link: Link) -> bint:
    return form_of(link) == ROPE and _is_live(state, link) and not (link.spec.taut or is_point(state, link))


def _is_slackening(state: State, bond: Bond, link: Link) -> bint:
    nearing = positive_part(-dot(unit(bond.arm), link_velocity(state, link)))
    push = link.spec.tension / link_mass(state, link)
    time = min(state.tick_length, 0.5 * nearing / push) if push > 0 else state.tick_length
    return bond.gap + nearing * time > _most_play(state, link)


def _most_play(state: State, link: Link) -> double:
    """For a rope that counts as taut. Balls in a crowd sink into each other, and jostle it by as much."""
    is_jostled: bint = end_ball(state, link, 0).crowded or end_ball(state, link, is_ball(link.other)).crowded
    return (CORE if is_jostled else HOP) * link_radius(state, link) + link.paid_out


def _jerk_speed(state: State, link: Link) -> double:
    """That at which its ends part. It is 0 if their rebound would be only a hop."""
    path = link_path(state, link)
    speed = dot(unit(path.position), link_velocity(state, link))
    push = link.spec.tension / link_mass(state, link) + dot(unit(path.position), path.acceleration)
    slowest = hop_speed(state, push, link_radius(state, link))
    return speed if speed > max(slowest, LEAST_BLOW * _rope_graze(state, link) / state.tick_length) else 0.0


def _rope_graze(state: State, link: Link) -> double:
    return graze_of(end_ball(state, link, 0), link_radius(state, link)) + ROUNDING * link.spec.length
