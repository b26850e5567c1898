"""Pool, snooker and carom tables in scene files."""

import pytest
from support.measures import worst_overlap
from support.pool_tables import usual_rack
from support.saved_samples import facts

import carom
from carom.billiards import PoolBall, Table, strike


@pytest.mark.parametrize("kind", ["nine_foot", "seven_foot", "snooker", "carom"])
def test_a_scene_makes_the_world_that_python_does(load, kind):
    table = getattr(Table, kind)()
    world = table.world()
    cue, *_ = [world.add(ball) for ball in usual_rack(table, seed=4, packing="loose")]
    strike(cue, 5, (1, -0.1), side=0.2)
    loaded = load(
        f'[table]\nkind = "{kind}"\nrack = true\nseed = 4\npacking = "loose"\n'
        "strike = { speed = 5, direction = [1, -0.1], side = 0.2 }"
    )
    assert (facts(loaded), loaded.cloth, loaded.obstacles) == (facts(world), world.cloth, world.obstacles)
    world.step(3)
    loaded.step(3)
    assert loaded.positions.tolist() == world.positions.tolist()


def test_a_rack_is_the_same_each_time_unless_load_has_a_seed(load):
    text = '[Table]\nLength = 2.2\nRack = "Nine-ball"'
    first, again, other = (load(text, seed=seed).positions.tolist() for seed in (0, 0, 1))
    assert first == again != other and len(first) == 10


def test_single_balls_are_the_tables_and_take_the_place_of_the_racks(load):
    world = load(
        "[[pool-ball]]\nposition = [0.6, 0.8]\n"
        "[[pool_ball]]\nposition = [1, 0.3]\nnumber = 1\nroll = [1, 0]\n"
        'color = "gold"\n[table]\nkind = "snooker"\nrack = true\n'
        "[table.strike]\nspeed = 2\ndirection = [0, 1]"
    )
    *racked, cue, red = world.balls
    assert [ball.number for ball in racked] == [1] * 15 + [2, 3, 4, 5, 6, 7]
    assert (cue.position, cue.velocity, cue.radius, cue.name) == ((0.6, 0.8), (0, 2), 0.02625, "cue")
    assert (red.roll, red.color, red.name) == ((1, 0), "gold", "red")
    assert world.add(carom.Ball((0, 0), 1)).id == red.id + 1


def test_a_pool_ball_needs_no_table(load):
    (ball,) = load("[[pool_ball]]\nposition = [1, 1]\nnumber = 9\nstrike = {speed=1, direction=[1,0]}").balls
    assert (type(ball), ball.color, ball.velocity) == (PoolBall, PoolBall((0, 0), 9).color, (1, 0))


def test_the_files_cloth_changes_only_what_it_names(load):
    assert load('[table]\nkind = "snooker"\n[cloth]\nrolling = 0.02').cloth == carom.Cloth(0.212, 0.02, 22)


def test_other_things_keep_clear_of_the_rack_and_can_name_its_balls(load):
    world = load(
        '[table]\nkind = "nine_foot"\nrack = true\n[[rope]]\na = "cue"\nb = "8"\n'
        '[[ball]]\nradius = 0.02\nignores = "pocket 0"\nscatter = { count = 60, area = [1.7, 0.3, 0.6, 0.6] }'
    )
    assert worst_overlap(world) < 1e-12 and len(world.links) == 1
    assert world.balls[-1].ignores == Table.nine_foot().pockets[:1]


CAROM = '[table]\nkind = "carom"\n'
SHOT = "strike = { speed = 1, direction = [1, 0] }\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[table]", r"\[table\]: give either a kind, which is one of nine_foot, "),
        ('table = "snooker"', r"\[table\]: it must be a table of keys"),
        ('[table]\nkind = "snoker"', "no kind of table 'snoker'; did you mean 'snooker'"),
        ('[table]\nkind = "three-cushion"', "did you mean 'carom'"),
        ("[table]\nkind = 9", "kind must be a name in quotes"),
        ("[table]\nlength = 254", "length must be a number of metres"),
        (CAROM + 'game = "snooker"', "did you mean 'rack'"),
        (CAROM + 'rack = "snooker"', "rack: game must be 'three_cushion' on a carom table"),
        (CAROM + "seed = 1", "write rack = true"),
        (CAROM + "rack = true\nseed = 0.5", "seed must be an int"),
        (CAROM + SHOT, "strike needs one cue ball, but there are 0"),
        (CAROM + "rack = true\nstrike = { speed = 1 }", "strike: the key 'direction' is missing"),
        (CAROM + SHOT + "[[pool_ball]]\nposition = [1, 1]\nvelocity = [1, 0]", "the ball already moves"),
        (CAROM + "[[pool_ball]]\nposition = [1, 1]\nnumber = 3", "from line 3: number must be .* 0 to 2"),
        (CAROM + "[[pool_ball]]\nposition = [1, 1]\nradius = 3", "there is no key 'radius'"),
        (CAROM + CAROM, "line 3"),
    ],
)
def test_a_mistake_is_named(load, text, words):
    with pytest.raises(ValueError, match=words):
        load(text)
