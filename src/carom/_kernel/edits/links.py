"""Adding and changing links between steps."""

import cython
from cython import address, bint, cast, double, p_double, sizeof, void
from cython.cimports.libc.string import memcpy, memset

from carom._kernel.contacts.sleep import disturb
from carom._kernel.edits.balls import differs
from carom._kernel.edits.relayering import review_neighbours
from carom._kernel.geometry.paths import apply_impulse
from carom._kernel.links.ties import attach_link, end_ball, is_point, link_mass, link_path
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.basics import LINK, NONE, Index, Int64, handle_for
from carom._kernel.model.links import ROD, Link, LinkData, LinkValues, form_of
from carom._kernel.model.memory import reserve
from carom._kernel.model.state import State, ball_named, is_ball, link_named
from carom._kernel.model.tolerances import PAYING_OUT, WINDING
from carom._kernel.step import interrupt
from carom._kernel.support.vectors import clamp, dot, length, perp, scale, unit


def reserve_link(state: State) -> bint:
    """After this, adding one cannot fail, nor can removing any."""
    count: Int64 = state.links.count + 1
    return reserve(state, address(state.links), count) and reserve(state, address(state.vacant_links), count)


def add_link(state: State, spec: LinkValues, thing_id: Int64, ball: Index, other: Index) -> Link:
    interrupt(state)
    open_annex(state, address(state.ties))
    open_annex(state, address(state.restraints))
    handle = handle_for(LINK, state.links.count)
    if state.vacant_links.count:
        state.vacant_links.count -= 1
        handle = state.vacant_links.at[state.vacant_links.count]
    else:
        state.links.count += 1
    link = link_named(state, handle)
    memset(link, 0, sizeof(LinkData))
    link.identity.handle = handle
    link.identity.id = thing_id
    link.ball, link.other = ball, other
    link.next_of_other = NONE
    link.spec = spec[0]
    link.spec.tension = link.spec.strain = link.spec.taut = 0
    _disturb_ends(state, link)
    attach_link(state, link)
    _measure_if_asked(state, link)
    state.unchecked_links |= is_ball(other)
    if form_of(link) == ROD and is_ball(other):
        review_neighbours(state, ball_named(state, ball))
    return link


def write_link(state: State, link: Link, offset: Index, values: p_double, count: cython.int) -> void:
    """Set some of the numbers of its spec. Writing what is there already does nothing."""
    numbers = cast(p_double, address(link.spec)) + offset
    if not differs(numbers, values, count):
        return
    interrupt(state)
    _disturb_ends(state, link)
    old_length = link.spec.length
    memcpy(numbers, values, count * sizeof(double))
    _measure_if_asked(state, link)
    link.spec.strain = 0
    is_loaded: bint = link.spec.taut and (link.spec.tension > 0 or link.paid_out > 0)
    if is_loaded and old_length < link.spec.length < PAYING_OUT * old_length:
        link.paid_out += link.spec.length - old_length
    is_wound: bint = form_of(link) == ROD or (link.spec.taut and link.spec.length < old_length)
    if is_wound and link.spec.length != old_length and not is_point(state, link):
        _keep_angular_momentum(state, link, clamp(old_length / link.spec.length, 1 / WINDING, WINDING))


def _disturb_ends(state: State, link: Link) -> void:
    for side in range(1 + is_ball(link.other)):
        disturb(state, end_ball(state, link, side))


def _measure_if_asked(state: State, link: Link) -> void:
    if link.spec.length < 0:
        link.spec.length = length(link_path(state, link).position)


def _keep_angular_momentum(state: State, link: Link, ratio: double) -> void:
    """A drift will bring it to its new length, and a swing that is wound in must go faster."""
    path = link_path(state, link)
    across = perp(unit(path.position))
    impulse = link_mass(state, link) * dot(path.velocity, across) * (ratio - 1)
    apply_impulse(end_ball(state, link, 0), end_ball(state, link, 1), scale(across, impulse), 0)
