"""Links, curves and the options that came with them survive saving, copying and looking ahead."""

import copy
import io
import math
import pickle

import numpy as np
import pytest
from support import FIXTURES
from support.saved_samples import Player, facts, named, workshop

import carom


def through_a_file(world):
    world.save(file := io.BytesIO(), attributes=["lives", "bag"])
    return carom.load(io.BytesIO(file.getvalue()), classes=[Player])


TWINS = {
    "copy": carom.World.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda world: pickle.loads(pickle.dumps(world)),
    "file": through_a_file,
}


def story(world):
    told = [repr(event) for event in world.step(0.61)]
    world.remove(named(world, "puck"))
    named(world, "hoist").length = 80
    told += [repr(event) for event in world.step(0.6)]
    return told, world.checksum(), [link.tension for link in world.links]


def check_workshop(world):
    """What must follow from the moment at which it was saved, by the physics of each part."""
    thing = {thing.name: thing for thing in world}
    assert [thing[name].length for name in ("rod", "taut", "slack", "spring")] == [100, 100, 125, 40]
    assert (thing["taut"].tension, thing["slack"].tension) == (pytest.approx(2000), 0)
    events = world.step(0.3)
    (jerk,) = events.hits
    assert (jerk.other, jerk.time, jerk.speed) == (thing["slack"], pytest.approx(0.5), pytest.approx(500))
    assert thing["dropped"].velocity.y == pytest.approx(-250 + 50)
    assert not events.enters and not events.leaves
    assert thing["bob"].position.length == pytest.approx(100, abs=0.01)
    assert thing["right"].position.x - thing["left"].position.x == pytest.approx(
        40 + 20 * math.cos(2.2), abs=0.1
    )
    hook, load = thing["hoist"].ends[::-1]
    assert hook == pytest.approx(carom.Vec2.from_polar(10, 0.055) + carom.Vec2(600 + 5 * 0.55, 0))
    assert hook.distance_to(load) == pytest.approx(100, abs=0.01)
    assert thing["skater"].position.distance_to((100, 300)) == pytest.approx(93, abs=0.05)
    assert world.cast((450, 200), (0, 1)).point == pytest.approx((450, 250))
    assert abs(thing["parcel"].velocity.x) == pytest.approx(40)
    assert thing["feather"].speed == pytest.approx(100)
    assert thing["spinner"].angular_velocity == pytest.approx(4 * math.exp(-0.275), rel=1e-3)
    assert thing["spinner"].velocity.angle == pytest.approx(2 * (1 - math.exp(-0.275)), rel=1e-2)
    assert [thing[name].speed for name in ("shielded", "deaf", "pushed")] == pytest.approx([0, 0, 5.5])
    assert thing["mallet"].position == pytest.approx((280, 600), abs=0.2)
    world.remove(thing["puck"])
    (leave,) = world.step(0.6).leaves
    assert (leave.ball, leave.sensor, leave.time) == (thing["player"], thing["coin"], pytest.approx(1.1))
    assert thing["mallet"].position == (290, 600)


def test_the_workshop_follows_its_physics():
    check_workshop(workshop())


def test_it_goes_on_after_loading(reloaded):
    check_workshop(reloaded(workshop()))


def test_the_version_1_file_has_what_was_put_in_it():
    world = carom.load(FIXTURES / "version1_workshop.carom", classes=[Player])
    player = named(world, "player")
    assert (type(player), player.lives, player.bag, world.level) == (Player, 3, Player((0, 0)).bag, 2)
    check_workshop(world)


def test_everything_that_can_be_read_is_kept(reloaded):
    world = workshop()
    named(world, "mallet").velocity = (0, 0)  # Another build finds out in its first step that it must wait.
    for before, after in zip(facts(world), facts(reloaded(world, ["lives", "bag"], [Player])), strict=True):
        for key in ("age", "velocity", "angular_velocity", "speed", "kinetic_energy"):  # The clock rounds.
            assert after.pop(key, None) == pytest.approx(before.pop(key, None), abs=1e-9)
        assert after == before


@pytest.mark.parametrize("twin_of", TWINS.values(), ids=TWINS)
@pytest.mark.parametrize("wait", [0, 0.0123, 0.25])
def test_a_twin_goes_on_bit_for_bit_with_things_of_its_own(twin_of, wait):
    world = workshop()
    world.step(wait)
    twin = twin_of(world)
    assert all(link.a in twin for link in twin.links)
    assert named(twin, "hoist").b.obstacle is named(twin, "crane")
    assert named(twin, "spring").b is named(twin, "right")
    assert twin.fields[0].ignores == (named(twin, "shielded"),)
    assert story(twin) == story(world)


@pytest.mark.parametrize("end", ["load", "crane", "right", "left", "hoist", "coin", "player", "shielded"])
def test_a_snapshot_brings_back_what_went_with_a_thing(end):
    world = workshop()
    told, links, before = story(world.copy()), world.links, world.snapshot()
    world.remove(named(world, end))
    fewer, after, twin = world.links, world.snapshot(), world.copy()
    assert len(links) - len(fewer) == {"crane": 2, "coin": 0, "player": 0, "shielded": 0}.get(end, 1)
    world.step(0.1)
    world.restore(before)
    assert world.links == links and all(link in world for link in links)
    assert story(world) == told
    world.restore(after)
    assert world.links == fewer == tuple(link for link in links if link in world)
    assert [repr(event) for event in world.step(1)] == [repr(event) for event in twin.step(1)]
    assert world.checksum() == twin.checksum()


@pytest.mark.parametrize("twin_of", TWINS.values(), ids=TWINS)
@pytest.mark.parametrize("end", ["load", "crane", "coin", "player", "shielded", "mallet"])
def test_a_twin_made_just_after_a_removal_goes_on_alike(twin_of, end):
    world = workshop()
    world.remove(named(world, end))
    twin = twin_of(world)
    assert [repr(event) for event in twin.step(1)] == [repr(event) for event in world.step(1)]
    assert twin.checksum() == world.checksum()


def test_a_snapshot_mends_a_link_that_broke_or_whose_ball_expired():
    world = workshop()
    named(world, "slack").breaks_above, named(world, "load").lifetime = 10, 0.4
    links, before = world.links, world.snapshot()
    for _ in range(2):
        assert {removal.thing.name for removal in world.step(0.5).removals} >= {"slack", "load"}
        assert len(world.links) == len(links) - 2
        world.restore(before)
        assert world.links == links


def test_looking_ahead_tells_what_then_happens():
    world = workshop()
    before = world.checksum()
    paths = [world.predict(ball, 1) for ball in world.balls]
    trace = world.trace([world.time + 1])
    assert world.checksum() == before
    events = world.step(1)
    assert np.array([path.end for path in paths]) == pytest.approx(world.positions, abs=1e-9)
    assert trace.positions[0] == pytest.approx(world.positions, abs=1e-9)
    dropped = named(world, "dropped")
    foreseen = paths[world.balls.index(dropped)].events.hits
    assert [hit.other for hit in foreseen] == [hit.other for hit in events.hits if hit.ball is dropped] != []


@pytest.mark.parametrize("name", ["dropped", "load", "coin", "feather"])
def test_many_shots_equal_those_played_one_by_one(name):
    world, velocities = workshop(), [(300, 0), (-50, -400), (0, 0)]
    named(world, "slack").breaks_above = 4e4
    ball = named(world, name)

    def shoot(trial, velocity):
        trial[ball.id].velocity = velocity
        trial.run_until_rest(0.7)
        return trial.positions

    expected = [shoot(world.copy(), velocity) for velocity in velocities]
    assert np.array_equal(carom.simulate(world, ball, velocity=velocities, max_time=0.7).positions, expected)
    assert np.array_equal(carom.rollouts(world, shoot, velocities), expected)
