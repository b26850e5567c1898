"""Trims the tension of the links in a crowd, in each of its steps, just as its contacts' forces are.

A web knows nothing of friction. It takes a light ball that a heavy one pins down to be easy to move, and so
answers a load late. Left at that, a heap of linked balls would rock, and walk along the floor.
"""

from cython import bint, double, void

from carom._kernel.links.ties import anchor_at, change_tug, end_ball, is_point, link_mass
from carom._kernel.model.balls import ALONE, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.links import ROD, ROPE, Link, form_of
from carom._kernel.model.state import State, obstacle_named, ties_of
from carom._kernel.model.tolerances import GIVE_RATE, LINK_GIVE
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, along, clamp, cross, dot, length, scale, sub


def trim_links(state: State) -> void:
    for index in range(state.links.count):
        link = state.links.at + index
        if link.ball != NONE and _is_in_crowd(state, link) and _holds_its_length(state, link):
            _trim_link(state, link)


def _is_in_crowd(state: State, link: Link) -> bint:
    """Each end is a ball of the crowd, or is fixed."""
    if end_ball(state, link, 0).crowded == ALONE:
        return False
    if end_ball(state, link, 1):
        return end_ball(state, link, 1).crowded != ALONE
    return link.other == NONE or not obstacle_named(state, link.other).moving


def _holds_its_length(state: State, link: Link) -> bint:
    is_firm: bint = form_of(link) == ROD or (form_of(link) == ROPE and link.spec.taut != 0)
    return is_firm and link.spec.strain == 0 and not is_point(state, link)


def _trim_link(state: State, link: Link) -> void:
    """By the force that would stop it stretching at the step's end, if nothing else answered."""
    ball, other = end_ball(state, link, 0), end_ball(state, link, 1)
    far = state.centers.at[other.slot] if other else anchor_at(state, link, state.now)
    arm = sub(state.centers.at[ball.slot], far)
    distance = length(arm)
    if distance == 0:
        return
    way = scale(arm, 1 / distance)
    velocity = state.bodies.at[ball.slot].velocity
    if other:
        velocity = sub(velocity, state.bodies.at[other.slot].velocity)
    turning = squared(cross(way, velocity)) * state.stride.span / distance
    has_play: bint = form_of(link) == ROPE and distance < link.spec.length
    most_give = LINK_GIVE * ball.radius
    give = 0.0 if has_play else clamp(distance - link.spec.length, -most_give, most_give)
    stretching = dot(way, velocity) + turning + give * GIVE_RATE / state.substep
    tension = link.spec.tension + link_mass(state, link) * stretching * state.stride.per_span
    # It is for its web to break it, or to take up a rope's play.
    most = link.spec.tension if has_play else link.spec.breaks_above
    tension = clamp(tension, -most if form_of(link) == ROD else 0.0, most)
    _add_to_tug(state, ball, way, link.spec.tension - tension)
    if other:
        _add_to_tug(state, other, way, tension - link.spec.tension)
    link.spec.tension = tension


def _add_to_tug(state: State, ball: Ball, way: Vec, force: double) -> void:
    change_tug(state, ball, along(ties_of(state, ball).tug, way, force * ball.inverse_mass))
