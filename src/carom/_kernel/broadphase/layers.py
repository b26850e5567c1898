"""Collision filtering: decides which things pass through each other, by their layers and `ignores`."""

from cython import NULL, address, bint, sizeof, void
from cython.cimports.libc.string import memmove

from carom._kernel.model.basics import BALL, NONE, Index, Int64, Thing, kind_of
from carom._kernel.model.links import ROD, form_of
from carom._kernel.model.obstacles import ALL_LAYERS, Rule
from carom._kernel.model.state import State, as_ball, first_link, next_link


def can_meet(state: State, thing: Thing, other: Thing) -> bint:
    if state.link_count and _share_rod(state, thing, other):
        return False
    if state.rules.count == 0:
        return True
    return not (_ignores(state, thing, other) or _ignores(state, other, thing))


def can_balls_meet(state: State, slot: Index, other: Index) -> bint:
    return can_meet(state, address(state.traits.at[slot].identity), address(state.traits.at[other].identity))


def _share_rod(state: State, thing: Thing, other: Thing) -> bint:
    """It keeps them at one distance, so a contact could only fight it."""
    ball = as_ball(state, thing)
    link = first_link(state, ball) if ball and kind_of(other.handle) == BALL else NULL
    while link and not (form_of(link) == ROD and other.handle in (link.ball, link.other)):
        link = next_link(state, ball, link)
    return link != NULL


def is_layer(code: Int64) -> bint:
    """A layer's code is odd, and a tag is even."""
    return code & 1


def _ignores(state: State, thing: Thing, other: Thing) -> bint:
    if not thing.ignoring:
        return False
    for index in range(first_rule(state, thing.id), state.rules.count):
        rule = state.rules.at[index]
        if rule.id != thing.id:
            break
        if (
            rule.code == other.layer
            or rule.code == other.tag
            or (rule.code == ALL_LAYERS and not other.is_field)
        ):
            return True
    return False


def first_rule(state: State, thing_id: Int64) -> Index:
    low: Index = 0
    high: Index = state.rules.count
    while low < high:
        half = (low + high) // 2
        if state.rules.at[half].id < thing_id:
            low = half + 1
        else:
            high = half
    return low


def forget_rules(state: State, thing: Thing) -> void:
    if thing.ignoring:
        _shift_rules(state, first_rule(state, thing.id + 1), first_rule(state, thing.id))
        thing.ignoring = False


def retire_rules(state: State, thing: Thing) -> void:
    """Of a thing that leaves. They are only struck out, until there are enough to be worth a pass."""
    if not thing.ignoring:
        return
    thing.ignoring = False
    index = first_rule(state, thing.id)
    while index < state.rules.count and state.rules.at[index].id == thing.id:
        state.rules.at[index].code = NONE
        state.retired_rules += 1
        index += 1
    if 2 * state.retired_rules >= state.rules.count:
        _close_gaps(state)


def _close_gaps(state: State) -> void:
    kept: Index = 0
    for index in range(state.rules.count):
        state.rules.at[kept] = state.rules.at[index]
        kept += state.rules.at[index].code != NONE
    state.rules.count = kept
    state.retired_rules = 0


def add_rule(state: State, thing: Thing, code: Int64) -> void:
    """The caller has reserved room for it."""
    index = first_rule(state, thing.id + 1)
    _shift_rules(state, index, index + 1)
    state.rules.at[index].id = thing.id
    state.rules.at[index].code = code
    thing.ignoring = True


def _shift_rules(state: State, source: Index, target: Index) -> void:
    memmove(state.rules.at + target, state.rules.at + source, (state.rules.count - source) * sizeof(Rule))
    state.rules.count += target - source
