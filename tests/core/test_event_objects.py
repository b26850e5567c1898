"""The kernel makes events without their constructors. Nothing that a user does may show a difference."""

import copy
import dataclasses
import gc
import itertools
import pickle
import struct
import sys
import weakref

import pytest

from carom import Ball, Enter, Events, Hit, Leave, Peg, Removed, Squeezed, Vec2, Wall, World

RECORD = struct.Struct("3i2q9d")
# Unlike balls, strings are equal to their copies.
THING, OTHER = "thing", "other"
NUMBERS = (0.5, 1.0, 2.0, 3.0, 4.0, 0.6, -0.8, 7.0, 8.0)
HIT = Hit(0.5, THING, OTHER, Vec2(1.0, 2.0), Vec2(3.0, 4.0), Vec2(0.6, -0.8), 7.0, 8.0)
# In the order of the kernel's kinds.
CONSTRUCTED = [
    HIT,
    Enter(0.5, THING, OTHER),
    Leave(0.5, THING, OTHER),
    Squeezed(0.5, THING),
    *(Removed(0.5, THING, reason, OTHER) for reason in ("expired", "broken", "captured")),
]


def events_of(*kinds, thing=THING):
    records = b"".join(RECORD.pack(kind, 0, 0, 5, 6, *NUMBERS) for kind in kinds)
    return Events(records, [thing, OTHER] * len(kinds), 0.0)


def fields_of(event):
    return [getattr(event, field.name) for field in dataclasses.fields(event)]


USES = {
    "equality": lambda event: event,
    "type": type,
    "hash": hash,
    "repr": repr,
    "types of fields": lambda event: [type(value) for value in fields_of(event)],
    "astuple": dataclasses.astuple,
    "asdict": dataclasses.asdict,
    "replace": lambda event: dataclasses.replace(event, time=9),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickled bytes": lambda event: [pickle.dumps(event, protocol) for protocol in range(6)],
    "unpickled": lambda event: pickle.loads(pickle.dumps(event)),
    "size": sys.getsizeof,
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_an_event_that_has_not_been_read_is_like_one_from_its_constructor(use):
    for kind, constructed in enumerate(CONSTRUCTED):
        assert use(events_of(kind)[0]) == use(constructed)
        assert use(next(iter(events_of(kind)))) == use(constructed)


def test_a_real_hit_matches_a_pattern():
    world = World()
    ball = world.add(Ball((0, 0), 1, velocity=(4, 0), mass=2, elasticity=0.5))
    wall = world.add(Wall((3, -5), (3, 5)))
    match world.step(1).hits[0]:
        case Hit(time, first, second, Vec2(x, y), point, normal, speed=speed, impulse=impulse):
            assert (first, second) == (ball, wall)
            assert (time, x, y, *point, *normal, speed, impulse) == pytest.approx(
                (0.5, 2, 0, 3, 0, -1, 0, 4, 12)
            )
        case other:
            pytest.fail(f"{other} did not match")


@pytest.mark.parametrize("names", list(itertools.permutations(("position", "point", "normal"))), ids="-".join)
def test_vectors_can_be_read_in_any_order_and_stay_the_same_objects(names):
    hit = events_of(0)[0]
    for name in names:
        assert getattr(hit, name) is getattr(hit, name)
        assert getattr(hit, name) == getattr(HIT, name)
        assert hash(getattr(hit, name)) == hash(tuple(getattr(HIT, name)))


@pytest.mark.parametrize("name", Hit.__match_args__)
def test_a_hit_is_frozen(name):
    hit = events_of(0)[0]
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(hit, name, 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        delattr(hit, name)
    assert hit == HIT


def test_the_constructor_keeps_what_it_is_given():
    values = [object() for _ in Hit.__match_args__]
    assert fields_of(Hit(*values)) == values
    assert fields_of(Hit(**dict(zip(Hit.__match_args__, values, strict=True)))) == values


def test_a_hit_can_be_subclassed():
    @dataclasses.dataclass(frozen=True, slots=True)
    class Scored(Hit):
        score: int

    assert fields_of(Scored(*fields_of(HIT), 3)) == [*fields_of(HIT), 3]


def test_a_vector_is_refused_by_a_blank_hit_and_by_another_class():
    assert not hasattr(object.__new__(Hit), "normal")
    with pytest.raises(TypeError):
        Hit.normal.__get__(CONSTRUCTED[1])
    with pytest.raises(TypeError):
        Hit.normal.__set__(CONSTRUCTED[1], Vec2(0, 1))


def test_hits_that_are_kept_outlive_their_step_and_their_world():
    world = World()
    world.add(Ball((0, 0), 1, velocity=(4, 0), elasticity=1))
    world.add(Peg((4, 0), 1))
    world.add(Peg((-4, 0), 1))
    hits = list(world.step(3).hits)
    world.step(3)
    del world
    gc.collect()
    assert [hit.point.x for hit in hits] == pytest.approx([3, -3, 3])


def test_reading_events_leaks_nothing():
    thing = object()
    events = events_of(*range(len(CONSTRUCTED)), thing=thing)

    def read(times):
        for _ in range(times):
            list(events)
            repr(events.hits)
        gc.collect()
        return sys.getrefcount(thing), sys.getrefcount(Hit), sys.getallocatedblocks()

    *references, blocks = read(10)
    *references_after, blocks_after = read(1000)
    assert references_after == references
    assert blocks_after - blocks < 100


@pytest.mark.parametrize("keep", [list, iter])
def test_a_ball_that_keeps_its_own_hits_is_collected(keep):
    ball = Ball((0, 0), 1)
    ball.hits = keep(events_of(0, thing=ball).hits)
    gone = weakref.ref(ball)
    del ball
    gc.collect()
    assert gone() is None


def test_each_view_has_just_its_kind_however_the_kinds_are_mixed():
    views = {"hits": Hit, "enters": Enter, "leaves": Leave, "squeezes": Squeezed, "removals": Removed}
    mixes = [mix for length in range(6) for mix in itertools.product((0, 1, 5), repeat=length)]
    for kinds in [*mixes, [*range(len(CONSTRUCTED))] * 2]:
        records = b"".join(
            RECORD.pack(kind, 0, 0, 5, 6, time, *NUMBERS[1:]) for time, kind in enumerate(kinds)
        )
        events = Events(records, [THING, OTHER] * len(kinds), 0.0)
        for name, wanted in views.items():
            view, expected = getattr(events, name), [event for event in events if type(event) is wanted]
            assert list(view) == expected
            assert [view[index] for index in range(-len(view), 0)] == expected
            assert view[::-2] == expected[::-2]
            assert pickle.loads(pickle.dumps(view)) == expected


def test_an_event_with_no_record_is_refused():
    events = Events(RECORD.pack(0, 0, 0, 5, 6, *NUMBERS)[:-1], [THING, OTHER], 0.0)
    with pytest.raises(IndexError):
        list(events)
