"""The seven-foot, snooker and carom tables: their sizes, pockets and racks, and how their parts are known."""

import copy
import math
import pickle
import random

import pytest
from support import FIXTURES
from support.measures import near, worst_overlap
from support.pool_tables import usual_rack
from support.saved_samples import as_from_another_build, facts, hall

import carom
from carom import Cloth, Vec2
from carom.billiards import PoolBall, Table, rack, strike

NINE, SEVEN, SNOOKER, CAROM = TABLES = Table.nine_foot(), Table.seven_foot(), Table.snooker(), Table.carom()
each_table = pytest.mark.parametrize("table", TABLES, ids=repr)


def alone(table, position):
    world = table.world()
    return world, world.add(PoolBall(position, table=table))


@pytest.mark.parametrize(
    ("table", "size", "diameter", "mass", "cloth", "counts"),
    [
        (SEVEN, (1.9812, 0.9906), 0.05715, 0.170097, Cloth(), (6, 6, 16)),
        (SNOOKER, (3.569, 1.778), 0.0525, 0.1406, Cloth(0.212, 0.0128, 22), (6, 6, 22)),
        (CAROM, (2.84, 1.42), 0.0615, 0.21, Cloth(0.1985, 0.0047, 7.93), (4, 0, 3)),
    ],
)
def test_a_table_has_its_own_size_balls_and_cloth(table, size, diameter, mass, cloth, counts):
    world, balls = table.world(), usual_rack(table)
    assert (table.length, table.width) == size
    assert world.cloth == table.cloth == cloth
    assert {(2 * ball.radius, ball.mass) for ball in (*balls, PoolBall((0, 0), table=table))} == {
        (diameter, mass)
    }
    assert (len(table.cushions), len(table.pockets), len(balls)) == counts
    start = Vec2(0.4, 0.3)
    reached = [world.cast(start, way).point for way in ((-1, 0), (0, -1), (1, 0), (0, 1))]
    assert (reached[0].x, reached[1].y, reached[2].x, reached[3].y) == pytest.approx((0, 0, *size))


def test_tables_compare_print_and_pickle_by_kind_and_length():
    assert (repr(NINE), repr(SNOOKER), repr(CAROM)) == (
        "Table(length=2.54)",
        "Table.snooker()",
        "Table.carom()",
    )
    assert len({*TABLES, Table(2.54), Table(1.9812), Table.snooker(), Table(3.569), Table(2.84)}) == 6
    for table in TABLES:
        for twin in (pickle.loads(pickle.dumps(table)), copy.copy(table), copy.deepcopy(table)):
            assert (twin, twin.width, twin.cushions) == (table, table.width, table.cushions)


@each_table
def test_parts_are_known_through_copies_and_files_and_never_taken_for_another_tables(table, tmp_path):
    world, parts = table.world(), (*table.cushions, *table.pockets)
    strike(world.add(usual_rack(table)[0]), 2, (-1, 0.1), side=0.2)
    world.save(path := tmp_path / "table.carom")
    others = [each for each in (*TABLES, Table(3.569), Table(2.84)) if each != table]
    twins = [world.copy(), pickle.loads(pickle.dumps(world)), carom.load(path)]
    twins.append(carom.load(as_from_another_build(path)))
    for twin in twins:
        assert twin.obstacles == parts
        assert not set(twin.obstacles) & {part for each in others for part in (*each.cushions, *each.pockets)}
        assert facts(twin) == facts(world)
        assert twin.step(5, until=table.cushions).hits[0].other == table.cushions[-1]


def test_ignoring_one_tables_pockets_does_not_ignore_anothers():
    world, ball = alone(NINE, (0.3, 0.3))
    ball.velocity, ball.ignores = (-1, -1), SEVEN.pockets
    assert [removal.by for removal in world.step(2).removals] == [NINE.pockets[0]]


@pytest.mark.parametrize(("name", "table"), [("nine_foot", NINE), ("short_table", Table(2))])
def test_a_table_that_the_first_release_saved_opens_whole(name, table):
    world = carom.load(FIXTURES / f"version1_{name}.carom")
    assert world.obstacles == (*table.cushions, *table.pockets)
    assert world.obstacles[6] not in SEVEN.pockets
    assert [(ball.number, ball.position) for ball in world.balls] == [
        (ball.number, ball.position) for ball in rack(table, "nine_ball", 1)
    ]


def test_a_table_that_was_pickled_with_no_plan_is_built_again():
    table = Table.__new__(Table)
    table.__setstate__({"length": 2.0, "cushions": (), "pockets": ()})
    assert (table, table.width, table.pockets) == (Table(2), 1, Table(2).pockets)


def test_a_saved_hall_of_tables_still_opens():
    world = carom.load(FIXTURES / "version1_hall.carom")
    assert world.obstacles == (*SNOOKER.cushions, *SNOOKER.pockets, *CAROM.cushions)
    assert [part.points for part in world.obstacles[:6]] == [part.points for part in SNOOKER.cushions]
    assert [(ball.name, ball._to_saved()) for ball in world.balls] == [
        (ball.name, ball._to_saved()) for ball in hall().balls
    ]


# ---- Snooker's pockets


def mouth_of(index):
    """The way into a snooker pocket, and the point on that line at which the shelf falls away."""
    pocket = SNOOKER.pockets[index]
    way = Vec2((-1, 0, 1, 1, 0, -1)[index], -1 if index < 3 else 1).normalized()
    return way, pocket.center - way * pocket.radius


@pytest.mark.parametrize("index", range(6))
def test_a_snooker_pocket_has_the_usual_width_at_the_fall(index):
    world, (way, fall) = SNOOKER.world(), mouth_of(index)
    left, right = (
        world.cast(fall, (side * way.y, -side * way.x), ignores=SNOOKER.pockets) for side in (1, -1)
    )
    least, most = (0.103, 0.105) if index in (1, 4) else (0.086, 0.089)
    assert least <= (left.point - right.point).length <= most


def test_a_snooker_jaw_is_a_true_arc_that_leaves_the_nose_with_no_corner():
    world, nose, radius = SNOOKER.world(), SNOOKER.cushions[0].points[0], 0.1016
    for step in range(-3, 60):
        past = max(step * 0.001, 0)
        found = world.cast((nose.x - step * 0.001, 0.02), (0, -1), ignores=SNOOKER.pockets)
        assert found.normal == near((-past / radius, math.sqrt(1 - (past / radius) ** 2)), 1e-6)


@pytest.mark.parametrize("index", range(6))
def test_each_snooker_pocket_takes_a_straight_shot(index):
    way, fall = mouth_of(index)
    world, ball = alone(SNOOKER, fall - way * 0.5)
    strike(ball, 1, way, height=0.4)
    assert [removal.by for removal in world.run_until_rest().removals] == [SNOOKER.pockets[index]]


@pytest.mark.parametrize("table", [SEVEN, SNOOKER, CAROM], ids=repr)
def test_no_ball_leaks_at_any_speed(table):
    chance, size = random.Random(0), Vec2(table.length, table.width)
    for _ in range(400):
        world, ball = alone(table, [chance.uniform(0.05, side - 0.05) for side in size])
        corner = Vec2(chance.choice((0, 0.5, 1)) * size.x, chance.choice((0, size.y)))
        aim = corner + Vec2.from_polar(chance.uniform(0, 0.08), chance.uniform(0, math.tau))
        strike(ball, 10 ** chance.uniform(-0.5, 2.5), aim - ball.position, height=chance.uniform(-0.5, 0.5))
        world.run_until_rest(500)
        x, y = ball.position
        reaches = [(ball.position - pocket.center).length / pocket.radius for pocket in table.pockets]
        assert world.at_rest
        assert (0 < x < size.x and 0 < y < size.y) or min(reaches, default=2) < 1.6


# ---- Racks


@pytest.mark.parametrize("packing", ["tight", "snug", "loose"])
def test_a_snooker_rack_follows_the_rules(packing):
    cue, *balls = rack(SNOOKER, "snooker", 3, packing=packing)
    reds, colors = balls[:15], {ball.name: (ball.number, *ball.position) for ball in balls[15:]}
    assert {(ball.name, ball.number) for ball in reds} == {("red", 1)}
    assert colors == {
        "yellow": pytest.approx((2, 0.737, 0.889 + 0.292)),
        "green": pytest.approx((3, 0.737, 0.889 - 0.292)),
        "brown": pytest.approx((4, 0.737, 0.889)),
        "blue": pytest.approx((5, 1.7845, 0.889)),
        "pink": pytest.approx((6, (1.7845 + 3.569) / 2, 0.889)),
        "black": pytest.approx((7, 3.569 - 0.324, 0.889)),
    }
    assert 0 < min((red.position - SNOOKER.foot_spot).length for red in reds) - 0.0525 < 0.0005
    assert all(SNOOKER.foot_spot.x < red.position.x < 3 for red in reds)
    assert cue.position.x < SNOOKER.head_string and (cue.position - (0.737, 0.889)).length < 0.292


def test_a_three_cushion_rack_is_on_the_break_spots():
    assert [(ball.number, ball.name, ball.position) for ball in rack(CAROM, "three_cushion")] == [
        (0, "white", near((0.71, 0.71 + 0.1825), 1e-12)),
        (1, "yellow", near((0.71, 0.71), 1e-12)),
        (2, "red", near((2.13, 0.71), 1e-12)),
    ]


@each_table
def test_a_rack_lies_still_and_its_break_ends_with_every_ball_on_the_table_or_in_a_pocket(table):
    world = table.world()
    cue, *others = [world.add(ball) for ball in usual_rack(table, seed=2)]
    assert worst_overlap(world) < 1e-12
    assert not world.step(1)
    strike(cue, 8, others[len(others) // 2].position - cue.position)
    events = world.run_until_rest(200)
    assert world.at_rest and all(removal.by in table.pockets for removal in events.removals)
    assert ((world.positions > -0.03) & (world.positions < (table.length + 0.03, table.width + 0.03))).all()


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "on a pool table, got 'snooker'", lambda: rack(SEVEN, "snooker")),
        (ValueError, "'snooker' on a snooker table, got 'nine_ball'", lambda: rack(SNOOKER, "nine_ball")),
        (ValueError, "'three_cushion' on a carom table", lambda: rack(CAROM, "eight_ball")),
        (ValueError, "number must be a whole number from 0 to 7", lambda: PoolBall((0, 0), 8, table=SNOOKER)),
        (TypeError, "table must be a Table", lambda: PoolBall((0, 0), table="snooker")),
    ],
)
def test_what_does_not_belong_on_a_table_is_refused_by_name(error, words, call):
    with pytest.raises(error, match=words):
        call()
