import copy
import fnmatch
import json
import math
import os
import pickle
import random
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest
from support import FIXTURES
from support.random_worlds import random_edit, random_world
from support.saved_samples import RARE_OPTIONS, facts, lived_in, members_of, museum, named

import carom
from carom.billiards import PoolBall, Table, rack, strike
from carom.files._atomic import replacing
from carom.files.kinds import KINDS

FIXTURE = FIXTURES / "version1.carom"
LIVED_IN = FIXTURE.with_name("version1_lived_in.carom")


def story(world, seed):
    """What happens over some steps and edits, to the last bit."""
    chance = random.Random(seed)
    told = []
    for _ in range(6):
        told += [repr(event) for event in world.step(chance.uniform(0, 0.05))]
        told.append((world.time, world.positions.tobytes(), world.velocities.tobytes(), world.at_rest))
        random_edit(world, chance)
    return told


def test_everything_that_can_be_read_is_kept(reloaded):
    world = museum()
    loaded = reloaded(world)
    for before, after in zip(facts(world), facts(loaded), strict=True):
        for key in ("age", "velocity", "angular_velocity"):  # These come from the clock, which rounds.
            assert after.pop(key, None) == pytest.approx(before.pop(key, None), abs=1e-12)
        assert after == before
    assert loaded.add(carom.Ball((0, 0), 1)).id == world.add(carom.Ball((0, 0), 1)).id


@pytest.mark.parametrize("seed", range(25))
def test_the_same_build_goes_on_bit_for_bit_and_saving_changes_nothing(seed, tmp_path):
    world = random_world(seed, driven=True)
    story(world, seed)
    unsaved = world.copy()
    world.save(tmp_path / "world.carom")
    loaded = carom.load(tmp_path / "world.carom")
    assert story(loaded, seed + 1) == story(world, seed + 1) == story(unsaved, seed + 1)


def test_another_process_goes_on_bit_for_bit(tmp_path):
    world = random_world(3, driven=True)
    world.step(0.123)
    world.save(tmp_path / "world.carom")
    code = "import carom; w = carom.load('world.carom'); w.step(0.3); print(w.positions.tobytes().hex())"
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    world.step(0.3)
    assert run.stdout.strip() == world.positions.tobytes().hex() != ""


def test_events_that_wait_for_the_next_step_are_kept(tmp_path):
    world = carom.World()
    gate = world.add(carom.Peg((0, 0), 50, sensor=True, name="gate"))
    gone, _ = world.add_balls([(0, 0), (20, 0)], 5, name=["gone", "stays"])
    world.step(0.1)
    world.remove(gone)
    world.remove(gate)
    world.save(tmp_path / "world.carom")
    leaves = carom.load(tmp_path / "world.carom").step(0.1).leaves
    assert [(leave.ball.name, leave.ball.position, leave.sensor.name) for leave in leaves] == [
        ("gone", (0, 0), "gate"),
        ("stays", (20, 0), "gate"),
    ]


def test_the_version_1_file_has_what_was_put_in_it():
    world = carom.load(FIXTURE)
    assert (world.time, world.gravity, world.air_velocity) == (0.5, (0, 100), (3, 0))
    assert (world.tick, world.substeps, world.sleep, world.threads, world.cloth) == (0.02, 5, False, 2, None)
    assert [thing.id for thing in world] == list(range(1, 16))
    assert " ".join(type(thing).__name__ for thing in world) == (
        "Bounds Wall Chain Polygon Block Peg Arc Terrain Radial Zone Ball Ball PoolBall Cushion Pocket"
    )
    wall, polygon, arc, hill, zone, shell = (world[index] for index in (2, 4, 7, 8, 10, 12))
    assert (wall.a, wall.thickness, wall.one_way, wall.color) == ((0, 400), 4, (0, -1), "red")
    assert polygon.points[0] == pytest.approx((300 + 8 * 0.5, 400))
    assert (arc.start, arc.end) == pytest.approx((0.1 + 2 * 0.5, 4.3 + 2 * 0.5))
    assert [hill.is_solid(point) for point in [(10, 610), (10, 630), (70, 622)]] == [False, True, False]
    assert hill.image.getpixel((35, 11)) == (200, 100, 50, 255)
    assert (zone.points[2], zone.acceleration) == ((850, 860), (0, -9))
    assert (shell.name, shell.color, shell.layer) == ("obús", (1, 2, 3), "shells")
    assert (shell.ignores, shell.inertia, shell.mass) == (("shells", wall), math.inf, 3)
    assert (shell.age, *shell.position) == pytest.approx((0.25, 40 * 0.25, 50 * 0.25**2))
    assert (world[13].number, named(world, "peg").hit_count, named(world, "bouncer").hit_count) == (11, 1, 1)
    assert world.add(carom.Ball((-300, 0), 1)).id == 17

    (removal,) = world.step(1).removals
    assert (removal.thing, removal.time) == (shell, pytest.approx(1.25))
    assert (named(world, "paddle").position, named(world, "paddle").angle) == ((400, 505), 1)


def test_a_scene_of_format_1_gives_the_world_that_the_first_release_made_of_it():
    now, then = carom.load(FIXTURES / "format1.toml", seed=7), carom.load(FIXTURES / "format1.carom")
    assert len(list(now)) == 47
    for found, expected in zip(facts(now), facts(then), strict=True):
        # That release took its random directions from the platform's sine.
        for name in {"velocity", "speed", "kinetic_energy"} & set(found):
            assert found.pop(name) == pytest.approx(expected.pop(name), rel=1e-14)
        assert found == expected


def check_lived_in(world):
    under, over, porch = (named(world, name) for name in ("under", "over", "porch"))
    assert under.at_rest and over.at_rest
    assert [contact.other.name for contact in under.contacts] == ["floor", "over"]
    # Only the ball that was added after the last step has anything to report.
    (enter,) = world.step(0.05)
    assert (enter.ball.name, enter.sensor) == ("newcomer", porch)
    assert under.at_rest and (under.hit_count, over.hit_count) == (2, 1)
    under.position = (150, 50)
    assert [leave.ball for leave in world.step(0.01).leaves] == [under]


def test_what_a_ball_has_already_met_is_not_reported_again(reloaded):
    check_lived_in(reloaded(lived_in()))


def test_the_lived_in_version_1_file_has_what_was_put_in_it():
    world = carom.load(LIVED_IN)
    assert world.cloth == carom.Cloth(0.3, 0.02, 9, 10)
    assert {key: getattr(named(world, "newcomer"), key) for key in RARE_OPTIONS} == RARE_OPTIONS
    porch, mud, moon, chain, bounds, terrain = (world[index] for index in (1, 2, 3, 6, 7, 8))
    assert (porch.ignores, mud.color, moon.strength, moon.color) == (("ghosts",), "tan", -3, (1, 2, 3, 4))
    assert (chain.closed, chain.thickness, chain.captures, bounds.thickness) == (False, 3, True, 6)
    assert (terrain.mask.tolist(), terrain.image) == ([[0, 1, 1], [1, 0, 1]], None)
    check_lived_in(world)


def test_the_version_1_files_use_every_kind_and_every_field(tmp_path):
    """Each takes two values in them, so a reader that ignored one would be caught. A new one needs a file."""
    values = defaultdict(set)
    later = [FIXTURE.with_name(f"version1_{name}.carom") for name in ("workshop", "hall")]
    for path in (FIXTURE, *later, LIVED_IN):
        members = members_of(path)
        for name in ("world.json", "balls/styles.json", "scenery/things.json"):
            for record in np.ravel(json.loads(members[name])):
                for key, value in record.items():
                    values[name, key].add(repr(value))
        for name in fnmatch.filter(members, "[br]*.[fi]64"):
            values[name].update(np.frombuffer(members[name], "<i8"))
    lived_in().save(tmp_path / "now.carom")
    assert set(fnmatch.filter(members_of(tmp_path / "now.carom"), "*.[fi]64")) <= set(values)
    assert values["scenery/things.json", "kind"] | values["balls/styles.json", "kind"] == set(
        map(repr, KINDS)
    )
    assert set(np.frombuffer(members["relations/things.i64"], "<i8")[::3]) == {0, 1, 2, 3, 4}
    assert [key for key, found in values.items() if len(found) < 2] == [("world.json", "saved_by")]


@pytest.mark.parametrize("seconds", [1.003, 12])
def test_a_pile_goes_on_with_no_burst_of_hits(reloaded, seconds):
    world = carom.World(gravity=(0, 980))
    world.add(carom.Bounds((0, 0, 200, 600)))
    spots = [(15 + 21 * column + 5 * (row % 2), 585 - 21 * row) for row in range(20) for column in range(8)]
    world.add_balls(spots, 10, elasticity=0.1, friction=0.3)
    world.step(seconds)
    loaded = reloaded(world)
    assert loaded.at_rest == world.at_rest == (seconds == 12)
    assert len(loaded.step(0.05).hits) <= 1.5 * len(world.step(0.05).hits)
    assert loaded.positions == pytest.approx(world.positions, abs=0.1)


def test_moves_and_lifetimes_end_on_time(reloaded):
    world = reloaded(museum())
    paddle = named(world, "paddle")
    assert not world.step(0.74).removals
    assert paddle.position == pytest.approx((400, 504))
    assert [removal.time for removal in world.step(0.5).removals] == pytest.approx([1.25])
    assert (paddle.position, paddle.angle, paddle.velocity) == ((400, 505), 1, (0, 0))


def test_hits_so_far_count_toward_breaking(reloaded):
    world = carom.World()
    world.add(carom.Wall((0, -50), (0, 50)))
    world.add(carom.Wall((100, -50), (100, 50), breaks_after=2))
    world.add(carom.Ball((50, 0), 10, velocity=(80, 0), elasticity=1, breaks_after=3))
    world.step(1)
    assert [removal.time for removal in reloaded(world).step(2).removals] == pytest.approx([2.5, 2.5])


def test_things_still_pass_through_what_they_ignore(reloaded):
    world = carom.World()
    pattern = carom.Wall((100, -50), (100, 50))
    gone = world.add(carom.Peg((0, 99), 1))
    world.add(carom.Ball((0, 0), 5, velocity=(100, 0), ignores=[pattern, "glass", gone]))
    world.add(copy.copy(pattern))
    world.add(carom.Wall((200, -50), (200, 50), layer="glass"))
    world.add(carom.Wall((300, -50), (300, 50), name="stone"))
    world.remove(gone)
    assert [hit.other.name for hit in reloaded(world).step(3.1).hits] == ["stone"]


def test_a_saved_table_opens_in_a_process_that_has_imported_only_carom(tmp_path):
    world = Table.nine_foot().world()
    world.add(PoolBall((0.3, 0.3), 9)).velocity = (-1, -1)
    world.save(tmp_path / "table.carom")
    code = """
import carom
world = carom.load("table.carom")
from carom.billiards import Table
pockets = Table.nine_foot().pockets
world.remove(pockets[3])
(enter,) = world.step(9, until=pockets[:3]).enters
print(enter.ball.number, pockets.index(enter.sensor), len(world.obstacles))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [b"9", b"0", b"11"]


def test_a_pool_table_plays_on(reloaded):
    table = Table.nine_foot()
    world = table.world()
    cue = world.add(rack(table)[0])
    world.add(PoolBall(cue.position + carom.Vec2(0.3, 0.03), 9))
    strike(cue, 2, (1, 0), side=0.3, height=-0.2)
    world.step(0.05)
    loaded = reloaded(world)
    assert (loaded.obstacles, loaded.cloth) == ((*table.cushions, *table.pockets), carom.Cloth())
    assert [ball.number for ball in loaded.balls] == [0, 9]
    assert len(world.step(0.4).hits) == len(loaded.step(0.4).hits) > 0
    assert loaded.velocities == pytest.approx(world.velocities, abs=1e-6)


@pytest.mark.parametrize("time", [0, 1e-7, 1 / 60, 12.3456789, 86400 * 365.25])
def test_the_time_is_kept(reloaded, time):
    world = carom.World()
    world.step(time)
    assert reloaded(world).time == world.time


def test_a_subclass_is_saved_as_caroms_own_class(reloaded):
    class Player(carom.Ball):
        def __init__(self):
            super().__init__((1, 2), 3, name="player", color=np.array([1, 2, 3]))
            self.sprite = lambda: None

    class Brick(carom.Block):
        rect = "the user's own"

    world = carom.World()
    world.add(Player())
    world.add(Brick((10, 20, 30, 40), color=(np.uint8(9), np.float32(0.5), 0)))
    player, brick = reloaded(world)
    assert (type(player), vars(player), player.name, player.color) == (carom.Ball, {}, "player", (1, 2, 3))
    assert (type(brick), brick.rect, brick.color) == (carom.Block, (10, 20, 30, 40), (9, 0.5, 0))


def test_a_loaded_world_copies_pickles_and_saves_like_any_other(reloaded):
    world = reloaded(reloaded(museum()))
    twins = [world.copy(), pickle.loads(pickle.dumps(world))]
    snapshot = world.snapshot()
    told = story(world, 1)
    world.restore(snapshot)
    assert [story(twin, 1) for twin in (world, *twins)] == [told] * 3


def test_a_world_that_packs_very_well_is_not_taken_for_a_bomb(tmp_path):
    world = carom.World()
    world.add(carom.Ball((0, 0), 1, name="a" * 20_000_000))
    world.save(tmp_path / "world.carom")
    assert len(carom.load(tmp_path / "world.carom").balls[0].name) == 20_000_000


def test_a_world_that_could_not_be_read_back_is_not_written(tmp_path):
    world = carom.World()
    world.add(carom.Ball((0, 0), 1, acceleration=(1e50, 0)))
    world.step(2)
    with pytest.raises(ValueError, match=r"cannot save .*world\.carom: a ball's position"):
        world.save(tmp_path / "world.carom")
    assert os.listdir(tmp_path) == []


def test_a_scene_is_never_overwritten_by_a_saved_world(tmp_path):
    with pytest.raises(ValueError, match=r"end the name with \.carom"):
        carom.World().save(tmp_path / "scene.TOML")


@pytest.mark.parametrize("name", ["mon café.CAROM", "slot1", "x" * 249 + ".carom"])
def test_any_name_will_do(tmp_path, name):
    carom.World(gravity=(1, 2)).save(str(tmp_path / name))
    assert carom.load(str(tmp_path / name)).gravity == (1, 2)


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "world.carom").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        museum().save(tmp_path / "world.carom")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_replacing_keeps_links_and_permissions(tmp_path):
    real, link, new, plain = (tmp_path / name for name in ("real", "link", "new", "plain"))
    real.touch(0o600)
    plain.touch()
    link.symlink_to(real)
    for path in (link, new):
        with replacing(path) as draft:
            draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)
    assert new.stat().st_mode == plain.stat().st_mode


def test_a_target_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"there is no folder .*nowhere"):
        carom.World().save(tmp_path / "nowhere" / "world.carom")
    with pytest.raises(IsADirectoryError, match="it is a folder"):
        carom.World().save(tmp_path)
