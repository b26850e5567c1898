"""A user's own attributes and subclasses, in a running world and in a saved one, and files that are open."""

import collections
import enum
import gzip
import io
import json
import math
import os
import pickle
import sys

import numpy as np
import pytest
from support import FIXTURES
from support.saved_samples import Player, members_of, museum, named, workshop, write_members

import carom
from carom import Ball, Vec2, World
from carom.billiards import Table


def world_with(**attributes):
    world = World()
    vars(world.add(Ball((0, 0), 1, name="hero"))).update(attributes)
    return world


def nested(depth, wrap=lambda value: [value]):
    value = 0
    for _ in range(depth):
        value = wrap(value)
    return value


def looped():
    loop = {"items": []}
    loop["items"].append(loop)
    return loop


# ---- Attributes


def test_the_named_attributes_of_every_thing_and_of_the_world_are_kept(reloaded):
    for world in (museum(), workshop(), Table.nine_foot().world()):
        for thing in world:
            thing.worth, thing.sprite = thing.id * 10, object()
        world.worth = "all"
        loaded = reloaded(world, ["worth", "unused", "name"])
        assert [thing.worth for thing in loaded] == [thing.id * 10 for thing in world]
        assert loaded.worth == "all"
        assert not any(hasattr(owner, name) for owner in (loaded, *loaded) for name in ("sprite", "unused"))


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, 1, 1.0, -0.0, 0.1 + 0.2, 2**70, "é\0\ud800", [], (), {}),
        *(Vec2(1.5, 2), [(1, 2), [3]], {"tuple": [1]}, {"dict": {"thing": 0}}),
        nested(100, lambda value: {"in": value}),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_value_comes_back_equal_and_of_its_type(reloaded, value):
    assert repr(reloaded(world_with(data=value), "data").balls[0].data) == repr(value)


def test_numpys_numbers_come_back_as_pythons(reloaded):
    world = world_with(data=[np.float64(0.1), np.float32(0.5), np.int8(3), np.True_])
    assert repr(reloaded(world, ["data"]).balls[0].data) == "[0.1, 0.5, 3, True]"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({1, 2}, "type set"),
        (b"1", "type bytes"),
        (object(), "type object"),
        (np.zeros(2), "type ndarray"),
        (collections.defaultdict(int), "type defaultdict"),
        (enum.IntEnum("Team", "RED").RED, "type Team"),
        ([Ball((0, 0), 1)], "type Ball; keep its id"),
        ([math.nan], "the number nan"),
        (Vec2(0, math.inf), "the number inf"),
        ({"a": {1: 2}}, "the key 1"),
        ([10**5000], "600 digits"),
        (looped(), "holds itself"),
        (nested(101), "over 100 deep"),
        (nested(60, lambda value: [value, value]), "10,000,000 items"),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_what_json_cannot_hold_is_refused_by_name_and_nothing_is_written(tmp_path, value, cause):
    (path := tmp_path / "game.carom").write_text("old")
    for file in (path, stream := io.BytesIO()):
        with pytest.raises(ValueError, match=f"attribute 'data' of the Ball 'hero' with id 0: .*{cause}"):
            world_with(data=value).save(file, attributes=["data"])
    assert ([each.read_text() for each in tmp_path.iterdir()], stream.getvalue()) == (["old"], b"")


def test_a_property_is_refused_and_what_stores_it_is_kept(reloaded):
    class Scorer(Ball):
        points = property(lambda self: self._points)

    world = World()
    world.add(carom.Chain([(5, 5), (9, 9)]))  # It has a `_points` of carom's own.
    world.add(Scorer((0, 0), 1))._points = 7
    with pytest.raises(ValueError, match=r"'points' of the Scorer with id 1: it is a property"):
        reloaded(world, ["points"])
    chain, scorer = reloaded(world, ["_points"], [Scorer])
    assert (chain.points, scorer.points) == (((5, 5), (9, 9)), 7)


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        *(("0", name) for name in ("_world", "_handle", "_row", "_write", "__class__", "__dict__")),
        *(("world", name) for name in ("_engine", "_balls", "_next_id", "_tick", "_run")),
    ],
)
def test_caroms_own_private_names_are_neither_saved_nor_loaded(tmp_path, owner, name):
    with pytest.raises(ValueError, match=f"'{name}' of a .* is carom's or Python's own"):
        world_with().save(io.BytesIO(), attributes=[name])
    with pytest.raises(ValueError, match=f"own.json: the attribute '{name}'"):
        load_with_own(tmp_path, {owner: {"classes": [], "attributes": {name: 1}}})


def load_with_own(folder, own, **options):
    world_with().save(path := folder / "game.carom")
    return carom.load(
        write_members(path, members_of(path) | {"own.json": json.dumps(own).encode()}), **options
    )


@pytest.mark.parametrize(
    "own",
    [
        [],
        {"0": 1},
        {"0": {"classes": [1], "attributes": {}}},
        {"0": {"classes": [], "attributes": []}},
        *(
            {"0": {"classes": [], "attributes": {"a": value}}}
            for value in ({}, {"set": []}, {"Vec2": [1]}, {"tuple": 1}, {"dict": []}, math.nan, nested(500))
        ),
    ],
)
def test_a_damaged_member_is_refused(tmp_path, own):
    with pytest.raises(ValueError, match=r"game\.carom: own\.json"):
        load_with_own(tmp_path, own)


def test_a_file_imports_nothing_and_sets_no_option_through_an_attribute(tmp_path):
    own = {"0": {"classes": ["this.Player", "os.system"], "attributes": {"radius": -1, "world": 1}}}
    world = load_with_own(tmp_path, own)
    assert (type(world[0]), world[0].radius, world[0].world, "this" in sys.modules) == (Ball, 1, world, False)


# ---- Classes


class Touchy:
    """It notices any of its code being run."""

    is_armed = False

    def __new__(cls, *arguments, **options):
        assert not Touchy.is_armed
        return super().__new__(cls)

    def __init__(self, *arguments, **options):
        assert not Touchy.is_armed
        super().__init__(*arguments, **options)

    def __setattr__(self, name, value):
        assert not Touchy.is_armed
        super().__setattr__(name, value)


@pytest.mark.parametrize("make", [museum, workshop])
def test_every_kind_comes_back_as_its_subclass_and_none_of_that_code_runs(monkeypatch, make):
    world, classes = make(), {}
    for owner in (world, *world):
        kind = type(owner)
        if kind not in classes:
            classes[kind] = type(f"My{kind.__name__}", (kind, Touchy), {"__slots__": ()})
        owner.__class__ = classes[kind]
        owner.worth = 5
    for kind in classes.values():
        kind.__init__ = Touchy.__init__
    world.save(file := io.BytesIO(), attributes=["worth"])
    file.seek(0)
    with monkeypatch.context() as patch:
        patch.setattr(Touchy, "is_armed", True)
        loaded = carom.load(file, classes=classes.values())
    assert [(type(owner), owner.worth) for owner in (loaded, *loaded)] == [
        (type(owner), 5) for owner in (world, *world)
    ]
    assert all(thing.world is loaded for thing in loaded)
    assert all(link.a in loaded for link in loaded.links)
    hits = loaded.step(9).hits
    assert hits and all(type(hit.ball) in classes.values() for hit in hits)


def test_slots_are_kept_with_or_without_the_class(reloaded):
    world = World()
    world.add(Player((0, 0))).lives = 1
    del world.add(Player((50, 0))).lives
    first, second = reloaded(world, ["lives"], [Player])
    assert (type(first), first.lives, vars(first), hasattr(second, "lives")) == (Player, 1, {}, False)
    first, _ = reloaded(world, ["lives"])
    assert (type(first), first.lives) == (Ball, 1)


def test_a_thing_comes_back_as_the_nearest_class_that_is_given(reloaded):
    class Boss(Player):
        pass

    world = World()
    for thing in (Boss((0, 0)), Player((50, 0)), Ball((99, 0), 1)):
        world.add(thing)
    for classes, expected in [
        (Player, [Player, Player]),
        ([Boss], [Boss, Ball]),
        ([Player, Boss], [Boss, Player]),
    ]:
        assert list(map(type, reloaded(world, (), classes))) == [*expected, Ball]


def test_a_class_may_move_to_another_module_but_is_never_guessed(reloaded):
    red, blue, moved = (type("Unit", (Ball,), {"__module__": name}) for name in ("red", "blue", "moved"))
    world = World()
    world.add(red((0, 0), 1))
    assert list(map(type, reloaded(world, (), [moved]))) == [moved]
    with pytest.raises(ValueError, match="several classes are called Unit"):
        reloaded(world, (), [blue, moved])
    with pytest.raises(ValueError, match="its Unit is a kind of Ball, but the one in classes is a Peg"):
        reloaded(world, (), [type("Unit", (carom.Peg,), {})])
    world.add(blue((9, 0), 1))
    assert list(map(type, reloaded(world, (), [blue, red]))) == [red, blue]
    assert list(map(type, reloaded(world, (), [blue]))) == [Ball, blue]
    with pytest.raises(ValueError, match="several classes are called Unit"):
        reloaded(world, (), [moved])


def test_a_waiting_event_names_a_thing_with_its_class_and_attributes(tmp_path):
    world = workshop()
    world.remove(named(world, "player"))
    world.save(tmp_path / "game.carom", attributes=["lives"])
    (leave,) = carom.load(tmp_path / "game.carom", classes=[Player]).step(0.01).leaves
    assert (type(leave.ball), leave.ball.lives, leave.ball.world) == (Player, 3, None)


# ---- Names that a program may already use


def bounce(make):
    """The path of a ball that is thrown at another, past a field, and onto a block."""
    world = World(gravity=(0, 100))
    world.add(make(Ball)((0, 0), 5, velocity=(300, 0), angular_velocity=5, friction=0.5))
    world.add_balls([(60, 3)], 5)
    world.add(make(carom.Block)((-900, 50, 1800, 10)))
    world.add(make(carom.Radial)((0, -90), 500))
    world.add(make(carom.Zone)((-900, 0, 1800, 30), linear_drag=1))
    return world


def ending(world):
    return len(world.step(2).hits), world.positions.round(3).tolist()


def test_max_speed_data_and_lift_are_the_programs_own(reloaded):
    world, own = bounce(lambda kind: kind), {"max_speed": 1, "data": {"a": 1}, "lift": "up"}
    for name, value in own.items():
        setattr(world[0], name, value)
    twins = [world.copy(), pickle.loads(pickle.dumps(world)), reloaded(world, own)]
    for each in (world, *twins):
        assert (vars(each[0]), ending(each)) == (own, ending(bounce(lambda kind: kind)))


NEWER = ["sensor", "magnus", "speed_limit", "spin_drag", "one_way", "surface_speed", "reach", "tension"]


@pytest.mark.parametrize("way", ["constant", "method", "property", "slot", "default", "set first"])
def test_a_subclass_that_defines_a_newer_name_keeps_its_own_meaning(reloaded, way):
    classes = []

    def subclass(kind):
        def start(self, *arguments, **options):
            for name in NEWER if way == "set first" else ():
                setattr(self, name, 1)
            kind.__init__(self, *arguments, **options)
            for name in NEWER if way in ("slot", "default") else ():
                setattr(self, name, 1)

        value = {"constant": 1, "method": lambda self: 1, "property": property(lambda self: 1)}.get(way)
        body = {"__slots__": NEWER} if way == "slot" else dict.fromkeys(NEWER, value)
        classes.append(type(f"My{kind.__name__}", (kind,), body | {"__init__": start}))
        return classes[-1]

    world = bounce(subclass)
    saved = NEWER if way in ("slot", "default", "set first") else ()
    plain = reloaded(world, saved)
    for each in (world.copy(), reloaded(world, saved, classes), world):
        for thing in (each[0], each[2], each[3], each[4]):
            values = [getattr(thing, name) for name in NEWER]
            assert [value() if callable(value) else value for value in values] == [1] * len(NEWER)
        assert ending(each) == ending(bounce(lambda kind: kind))
    assert ending(plain) == ending(bounce(lambda kind: kind))


def test_add_balls_takes_the_newer_options_and_they_are_saved(reloaded):
    world = World()
    options = {"sensor": [True, False], "speed_limit": [None, 5], "magnus": [1, -2], "spin_drag": [0, 3]}
    world.add_balls([(0, 0), (9, 0)], 1, **options)
    assert {name: [getattr(ball, name) for ball in reloaded(world)] for name in options} == options


# ---- Files that are open


class Trickle(io.RawIOBase):
    """Like a pipe: it cannot seek, and moves only a few bytes at a time."""

    def __init__(self):
        self.held = bytearray()

    def readable(self):
        return True

    writable = readable

    def write(self, data):
        self.held += data[:3]
        return len(data[:3])

    def readinto(self, room):
        part = self.held[:3]
        room[: len(part)] = part
        del self.held[:3]
        return len(part)


def test_a_world_goes_through_a_file_that_cannot_seek():
    world = museum()
    world.save(pipe := Trickle())
    assert carom.load(pipe).checksum() == world.checksum()
    assert not pipe.closed


def test_a_file_is_written_and_read_from_where_it_is_and_is_left_open(tmp_path):
    world = museum()
    world.save(tmp_path / "plain.carom")
    with gzip.open(tmp_path / "slot.gz", "wb") as file:
        file.write(b"header")
        world.save(file)
        assert not file.closed
    assert (
        gzip.decompress((tmp_path / "slot.gz").read_bytes())
        == b"header" + (tmp_path / "plain.carom").read_bytes()
    )
    with gzip.open(tmp_path / "slot.gz") as file:
        file.read(6)
        assert carom.load(file).checksum() == world.checksum()
        assert not file.closed


def test_scenes_and_older_worlds_open_from_files_too():
    assert carom.load(io.BytesIO(b"world.gravity = [0, 5]")).gravity == (0, 5)
    with (FIXTURES / "version1.carom").open("rb") as file:
        assert carom.load(file, classes=[Player]).time == 0.5


def test_the_file_may_be_given_as_path(tmp_path):
    World(gravity=(1, 2)).save(path=tmp_path / "a.carom")
    carom.load(path=tmp_path / "a.carom").save(file=os.fspath(tmp_path / "b.carom"))
    assert carom.load(file=tmp_path / "b.carom").gravity == (1, 2)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: World().save(), TypeError, "file or path must be"),
        (lambda: World().save(io.StringIO()), TypeError, "mode 'wb'"),
        (lambda: World().save(io.BytesIO(), attributes=[1]), TypeError, "attributes must hold the names"),
        (lambda: carom.load("a", path="b"), TypeError, "not both"),
        (lambda: carom.load(io.StringIO()), TypeError, "mode 'rb'"),
        (lambda: carom.load(b"PK"), TypeError, "file or path must be"),
        (lambda: carom.load(io.BytesIO()), ValueError, r"<BytesIO>: .* call its seek\(0\)"),
        (lambda: carom.load(io.BytesIO(b"PK\3\4")), ValueError, "<BytesIO>: it is cut short"),
        (lambda: carom.load("a", classes=["Player"]), TypeError, "classes must hold subclasses"),
        (lambda: carom.load("a", classes=[dict]), TypeError, "classes must hold subclasses"),
    ],
)
def test_bad_arguments_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
