import copy
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
from dataclasses import astuple, dataclass

import numpy as np
import pytest
from support.busy_worlds import busy_world, history, table_world

import carom
from carom import Ball, Peg, Radial, Terrain, Wall, World

COPIERS = {
    "copy": World.copy,
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda world: pickle.loads(pickle.dumps(world)),
}


@pytest.fixture(params=COPIERS.values(), ids=COPIERS)
def copier(request):
    return request.param


def ground_of(world):
    return next(thing for thing in world if thing.name == "ground")


def meddle(world, dice):
    ball = dice.choice(world.balls)
    edits = [
        lambda: world.remove(ball),
        lambda: world.add(world.remove(ball) or ball),
        lambda: world.add(Ball((dice.uniform(220, 780), 40), 9, ignores=ball)),
        lambda: world.add(Peg((dice.uniform(220, 780), 200), 9)),
        lambda: world.add(Radial((500, 200), -1e4)),
        lambda: world.remove(dice.choice([*world.obstacles[2:], *world.fields])),
        lambda: ground_of(world).carve((dice.uniform(300, 600), 555), 15),
        lambda: ground_of(world).fill((dice.uniform(300, 600), 545), 15),
        lambda: ball.apply_impulse((100, -300)),
        lambda: setattr(ball, "ignores", dice.choice(world.balls)),
        lambda: setattr(ball, "layer", dice.choice("ab")),
        lambda: setattr(world, "gravity", (dice.uniform(-99, 99), 1000)),
    ]
    dice.choice(edits)()


# ---- Bit for bit


def test_the_busy_world_has_some_of_everything():
    world = busy_world()
    assert 0 < sum(ball.at_rest for ball in world.balls) < len(world.balls)
    kinds = {type(event) for event in world.step(1.5)}
    assert kinds >= {carom.Hit, carom.Enter, carom.Leave, carom.Removed}


@pytest.mark.parametrize("build", [busy_world, table_world, World])
def test_a_copy_goes_on_like_the_original(build, copier):
    world = build()
    twin = copier(copier(world))
    assert history(twin) == history(world) == history(build())


def test_a_copy_goes_on_like_the_original_in_any_pose(stage, copier):
    world = stage.begin(gravity=(0, -1000))
    stage.box(0, 0, 300, 300)
    stage.wall((100, 150), (200, 150), angular_velocity=3)
    stage.block(0, 0, 100, 40, sensor=True)
    for index in range(50):
        stage.ball((20 + index % 10 * 28, 10 + index // 10 * 60), 8, elasticity=0.5, friction=0.2)
    stage.run_to(0.7123)
    assert history(copier(world), 0.5) == history(world, 0.5)


def test_a_copy_answers_edits_like_the_original(copier):
    world = busy_world()
    twin = world
    for turn in range(40):
        twin = copier(twin)
        for each in (world, twin):
            meddle(each, random.Random(turn))
        twin = copier(twin)
        assert history(twin, 0.031) == history(world, 0.031)


def test_a_copy_made_at_a_hit_goes_on_like_the_original(copier):
    world = busy_world()
    for _ in range(20):
        world.step(1, until=world.balls)
        twin = copier(world)
        assert history(twin, 0.02) == history(world, 0.02)


def test_a_copy_outlives_the_original(copier):
    assert history(copier(busy_world())) == history(busy_world())


def test_a_pickle_goes_on_alike_in_another_process():
    world = busy_world()
    program = (
        "import pickle, sys; world = pickle.load(sys.stdin.buffer); world.step(1);"
        "pickle.dump(world, sys.stdout.buffer)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    child = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(world), capture_output=True, env=environment
    )
    world.step(1)
    assert history(pickle.loads(child.stdout)) == history(world)


def test_a_copy_has_things_of_its_own(copier):
    world = busy_world()
    twin = copier(world)
    for thing in world:
        assert twin[thing.id] is not thing
        assert twin[thing.id].world is twin
        assert type(twin[thing.id]) is type(thing)
    for ball in twin.balls:
        assert all(isinstance(item, str) or item.world in (twin, None) for item in ball.ignores)
    dice = random.Random(2)
    for _ in range(50):
        meddle(twin, dice)
    for thing in twin:
        twin.remove(thing)
    assert history(world) == history(busy_world())


def test_events_that_an_edit_left_waiting_come_in_the_copy_too(copier):
    world = World()
    sensor = world.add(Peg((0, 0), 20, sensor=True))
    world.add(Ball((0, 0), 5))
    world.step(0.1)
    world.remove(sensor)
    twin = copier(world)
    (leave,) = twin.step(0.1)
    assert leave.ball is twin.balls[0]
    assert len(world.step(0.1).leaves) == 1


def test_terrain_is_shared_until_it_is_changed():
    world = World()
    mask = np.zeros((1024, 2048), bool)
    mask[500:] = True
    ground = world.add(Terrain(mask))
    tracemalloc.start()
    twin = world.copy()
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < mask.size / 50
    twin[ground.id].carve((100, 500), 30)
    assert ground.is_solid((100, 510))
    assert world.cast((100, 0), (0, 1)).distance == pytest.approx(500)
    assert twin.cast((100, 0), (0, 1)).distance == pytest.approx(530, abs=1)


# ---- Users' classes


class Slotted(Ball):
    __slots__ = ("__secret", "score", "unset")

    def __init__(self, score):
        super().__init__((0, 0), 5, velocity=(10, 0))
        self.score = score
        self.__secret = 7

    def secret(self):
        return self.__secret


@dataclass
class Fruit(Ball):
    """Equal by value, and so not hashable."""

    kind: str
    x: float = 0

    def __post_init__(self):
        super().__init__((self.x, 100), 5)
        self.x = 0


class Level(World):
    def __init__(self, title):
        super().__init__()
        self.title = title


def test_subclasses_and_attributes_survive(copier):
    world = Level("one")
    world.add(Slotted(3)).sprite = ["frames"]
    world.add(Fruit("plum", 0))
    world.add(Fruit("plum", 50))
    twin = copier(world)
    slotted, first, second = twin.balls
    assert (type(twin), twin.title) == (Level, "one")
    assert (slotted.score, slotted.secret(), slotted.sprite) == (3, 7, ["frames"])
    assert not hasattr(slotted, "unset")
    assert astuple(first) == astuple(second) == ("plum", 0)
    assert (first.position.x, second.position.x) == (0, 50)
    assert history(twin) == history(world)


def test_copy_shares_attributes_and_deepcopy_does_not():
    world = World()
    ball = world.add(Ball((0, 0), 5))
    ball.sprite = []
    world.player = ball
    assert world.copy()[0].sprite is ball.sprite
    deep = copy.deepcopy(world)
    assert deep[0].sprite is not ball.sprite
    assert deep.player is deep[0]


def test_a_pickled_ball_brings_its_world():
    world = busy_world()
    ball = pickle.loads(pickle.dumps(world.balls[20]))
    assert ball.world.balls[20] is ball
    assert history(ball.world) == history(world)


# ---- Snapshots


def test_snapshots_can_be_restored_in_any_order_and_many_times():
    world = busy_world()
    dice = random.Random(3)
    saved = []
    for _ in range(80):
        if saved and dice.random() < 0.6:
            snapshot, things, mask, future = dice.choice(saved)
            world.restore(snapshot)
            assert world.time == snapshot.time
            assert list(map(id, world)) == list(map(id, things))
            assert all(thing.world is world and world[thing.id] is thing for thing in things)
            assert (ground_of(world).mask == mask).all()
            assert history(world, 0.1) == future
        for _ in range(3):
            meddle(world, dice)
        world.step(dice.choice([0, 0.013]))
        saved.append((world.snapshot(), list(world), ground_of(world).mask, history(world, 0.1)))


def test_restore_brings_back_the_same_objects_and_drops_later_ones():
    world = World()
    ball = world.add(Ball((0, 0), 5, velocity=(100, 0)))
    brick = world.add(Peg((50, 0), 5, breaks_after=1))
    snapshot = world.snapshot()
    later = world.add(Ball((0, 100), 5, velocity=(7, 0)))
    world.step(1)
    world.remove(ball)
    assert brick not in world
    world.restore(snapshot)
    assert list(world) == [ball, brick]
    assert (ball.position, brick.hit_count) == ((0, 0), 0)
    assert later.world is None
    assert later.position == pytest.approx((7, 100))
    assert world.add(Ball((0, 200), 5)).id == 2
    assert world.step(1).hits[0].other is brick


def test_restore_tells_apart_things_that_had_one_id():
    world = World()
    empty = world.snapshot()
    first = world.add(Fruit("plum", 1))
    with_first = world.snapshot()
    world.restore(empty)
    second = world.add(Fruit("plum", 2))
    world.restore(with_first)
    assert world[0] is first
    assert (second.world, second.position.x) == (None, 2)


def test_restore_leaves_users_attributes_alone():
    world = World()
    ball = world.add(Slotted(3))
    snapshot = world.snapshot()
    ball.score, ball.label = 4, "new"
    world.remove(ball)
    world.restore(snapshot)
    assert (ball.score, ball.label, ball.world) == (4, "new", world)


def test_restore_rewinds_ignores_among_things_that_compare_equal():
    world = World()
    first, second = world.add(Fruit("plum", 0)), world.add(Fruit("plum", 50))
    ball = world.add(Ball((0, 0), 5, ignores=first))
    snapshot = world.snapshot()
    ball.ignores = second
    world.restore(snapshot)
    assert ball.ignores[0] is first


def test_a_thing_is_still_ignored_after_a_visit_to_an_earlier_snapshot():
    world = World()
    wall = world.add(Wall((50, -50), (50, 50)))
    early = world.snapshot()
    world.remove(wall)
    world.add(Ball((0, 0), 5, velocity=(100, 0), ignores=wall))
    late = world.snapshot()
    world.restore(early)
    world.restore(late)
    world.add(wall)
    assert not world.step(1)


def test_restore_refuses_to_take_a_thing_from_another_world():
    world = World()
    ball = world.add(Ball((0, 0), 5))
    snapshot = world.snapshot()
    world.step(1)
    world.remove(ball)
    other = World()
    other.add(ball)
    with pytest.raises(ValueError, match="another world"):
        world.restore(snapshot)
    assert (world.time, world.balls, ball.world) == (1, (), other)


def test_restore_takes_only_this_worlds_snapshots():
    world = World()
    with pytest.raises(TypeError, match="snapshot must"):
        world.restore(world.copy())
    with pytest.raises(ValueError, match="another world"):
        world.restore(world.copy().snapshot())


def test_a_snapshot_reads_every_slot_of_a_ball():
    from carom._core import snapshots

    ball = World().add(Ball((0, 0), 1, name="one", color="red"))
    values = [column[0] for column in snapshots._ball_columns([ball])]
    assert {*snapshots._BALL_SLOTS, "_row"} == set(snapshots._own_slots(Ball))
    assert values == [getattr(ball, name) for name in snapshots._BALL_SLOTS]


def test_a_world_pickles_just_after_the_ground_beside_a_ball_has_gone():
    world = carom.World()
    ground = world.add(carom.Terrain(np.indices((40, 40)).sum(axis=0) % 9 < 3))
    world.add(carom.Ball((20, 43), 2, velocity=(300, 0)))
    world.step(0.001)
    ground.carve((20, 20), 100)
    assert pickle.loads(pickle.dumps(world)).checksum() == world.checksum()


def test_a_world_pickles_when_one_ball_is_left_of_a_busy_gas():
    world = carom.World()
    world.add(carom.Bounds((0, 0, 30, 5)))
    world.add_balls(
        [(3 + 6 * index, 2.5) for index in range(5)], 2, velocity=(3000, 0), lifetime=0.2, elasticity=1
    )
    world.add(carom.Ball((0, 50), 2, angular_velocity=50, spin_drag=0.1))
    for _ in range(30):
        world.step(0.011)
        assert pickle.loads(pickle.dumps(world)).checksum() == world.checksum()
