"""Every foul and every ending of eight-ball and nine-ball, judged from accounts of shots."""

from dataclasses import replace

import pytest

from carom.games.pool.rules import NINE_BALL, RACK, SOLIDS, STRIPES, Ending, Foul, Shot, Standing, judge

BREAK = Standing()
OPEN = Standing(is_break=False, in_hand=False)
ON_SOLIDS = replace(OPEN, solids_player=0)
ON_EIGHT = replace(ON_SOLIDS, balls=STRIPES | {8})
NINE_BREAK = NINE_BALL.opening()
ON_THREE = replace(NINE_BREAK, balls=frozenset({3, 5, 8, 9}), is_break=False, in_hand=False)


def shot(first_hit, cushioned=(), potted=()):
    """Whatever drops goes into pocket 2."""
    return Shot(first_hit, frozenset(cushioned), dict.fromkeys(potted, 2))


@pytest.mark.parametrize(
    ("before", "played", "foul"),
    [
        (ON_SOLIDS, shot(1, [1], [0]), Foul.SCRATCH),
        (ON_SOLIDS, shot(1, potted=[1, 0]), Foul.SCRATCH),
        (ON_SOLIDS, shot(None, potted=[0]), Foul.SCRATCH),
        (ON_SOLIDS, shot(None), Foul.NO_HIT),
        (ON_SOLIDS, shot(9, potted=[1]), Foul.WRONG_BALL),
        (ON_SOLIDS, shot(8, [8]), Foul.WRONG_BALL),
        (ON_SOLIDS, shot(1), Foul.NO_CUSHION),
        (OPEN, shot(8, potted=[3]), Foul.WRONG_BALL),
        (ON_EIGHT, shot(9, [9]), Foul.WRONG_BALL),
        (ON_EIGHT, shot(8, potted=[0]), Foul.SCRATCH),
        (BREAK, shot(1, [1, 2, 3, 4], [0]), Foul.SCRATCH),
        (BREAK, shot(1, potted=[5, 0]), Foul.SCRATCH),
    ],
)
def test_foul_gives_the_other_player_ball_in_hand(before, played, foul):
    after = judge(before, played)
    assert (after.foul, after.player, after.in_hand, after.ending) == (foul, 1, True, None)
    assert not after.is_break
    assert after.solids_player == before.solids_player
    assert after.balls == before.balls - set(played.potted)


@pytest.mark.parametrize("played", [shot(None), shot(1, [0, 1, 2, 3]), shot(1, [1], [0])])
def test_weak_break_is_racked_again_for_the_other_player(played):
    assert judge(BREAK, played) == Standing(player=1, foul=Foul.WEAK_BREAK)


@pytest.mark.parametrize(
    ("before", "played", "player"),
    [
        (BREAK, shot(1, [1, 2, 3, 4]), 1),
        (BREAK, shot(8, potted=[12]), 0),
        (ON_SOLIDS, shot(1, [0]), 1),
        (ON_SOLIDS, shot(1, [9]), 1),
        (ON_SOLIDS, shot(1, potted=[9]), 1),
        (ON_SOLIDS, shot(1, potted=[9, 2]), 0),
        (replace(ON_SOLIDS, player=1, in_hand=True, foul=Foul.NO_HIT), shot(9, potted=[9]), 1),
        (ON_EIGHT, shot(8, potted=[9]), 1),
    ],
)
def test_fair_shot_keeps_the_turn_only_by_potting_ones_own(before, played, player):
    after = judge(before, played)
    assert (after.foul, after.player, after.in_hand, after.ending) == (None, player, False, None)
    assert after.solids_player == before.solids_player


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(("potted", "group"), [([3], SOLIDS), ([11], STRIPES), ([11, 3], STRIPES)])
def test_first_ball_fairly_potted_after_the_break_settles_the_groups(player, potted, group):
    after = judge(replace(OPEN, player=player), shot(2, potted=potted))
    assert (after.player, after.group(player)) == (player, group)
    assert after.group(1 - player) == RACK - group - {8}


@pytest.mark.parametrize(("potted", "player"), [([8], 0), ([8, 0], 1)])
def test_eight_on_the_break_comes_back(potted, player):
    after = judge(BREAK, shot(1, potted=potted))
    assert (after.ending, after.balls, after.player) == (None, RACK, player)


@pytest.mark.parametrize(
    ("before", "played", "called", "ending", "winner"),
    [
        (ON_EIGHT, shot(8, potted=[8]), 2, Ending.EIGHT_POTTED, 0),
        (ON_EIGHT, shot(8, potted=[9, 8]), 2, Ending.EIGHT_POTTED, 0),
        (replace(ON_EIGHT, player=1, solids_player=1), shot(8, potted=[8]), 2, Ending.EIGHT_POTTED, 1),
        (replace(OPEN, balls=frozenset({8})), shot(8, potted=[8]), 2, Ending.EIGHT_POTTED, 0),
        (ON_EIGHT, shot(8, potted=[8]), 3, Ending.EIGHT_UNCALLED, 1),
        (ON_EIGHT, shot(8, potted=[8]), None, Ending.EIGHT_UNCALLED, 1),
        (ON_EIGHT, shot(8, potted=[8, 0]), 2, Ending.EIGHT_ON_A_FOUL, 1),
        (ON_EIGHT, shot(9, potted=[8]), 2, Ending.EIGHT_ON_A_FOUL, 1),
        (OPEN, shot(1, potted=[8]), 2, Ending.EIGHT_EARLY, 1),
        (ON_SOLIDS, shot(1, potted=[8]), 2, Ending.EIGHT_EARLY, 1),
        (replace(ON_SOLIDS, balls=STRIPES | {1, 8}), shot(1, potted=[1, 8]), 2, Ending.EIGHT_EARLY, 1),
    ],
)
def test_endings(before, played, called, ending, winner):
    after = judge(before, played, called)
    assert (after.ending, after.winner) == (ending, winner)


def test_only_the_eight_is_called():
    assert [standing.must_call for standing in (BREAK, OPEN, ON_SOLIDS, ON_EIGHT)] == [False] * 3 + [True]


def test_practice_is_one_long_turn_until_the_table_is_clear():
    standing = Standing(is_practice=True)
    for played in (shot(None), shot(8, potted=[8, 0])):
        standing = judge(standing, played)
        assert (standing.player, standing.in_hand, standing.ending) == (0, True, None)
    assert judge(standing, shot(1, potted=RACK - {8})).ending is Ending.CLEARED


@pytest.mark.parametrize(
    ("before", "played", "foul"),
    [
        (ON_THREE, shot(5, potted=[3]), Foul.WRONG_BALL),
        (ON_THREE, shot(9, potted=[9]), Foul.WRONG_BALL),
        (ON_THREE, shot(3, potted=[5, 9, 0]), Foul.SCRATCH),
        (ON_THREE, shot(3), Foul.NO_CUSHION),
        (ON_THREE, shot(None), Foul.NO_HIT),
        (NINE_BREAK, shot(2, potted=[9]), Foul.WRONG_BALL),
        (NINE_BREAK, shot(1, potted=[9, 0]), Foul.SCRATCH),
        (NINE_BREAK, shot(1, [0, 1, 2, 3]), Foul.WEAK_BREAK),
    ],
)
def test_nine_ball_foul_gives_ball_in_hand_and_brings_back_only_the_nine(before, played, foul):
    after = judge(before, played)
    assert (after.foul, after.player, after.in_hand, after.ending) == (foul, 1, True, None)
    assert not after.is_break
    assert after.balls == before.balls - set(played.potted) | {9}


@pytest.mark.parametrize(
    ("before", "played", "player", "lowest"),
    [
        (ON_THREE, shot(3, potted=[3]), 0, 5),
        (ON_THREE, shot(3, potted=[8]), 0, 3),
        (ON_THREE, shot(3, [0]), 1, 3),
        (NINE_BREAK, shot(1, [1, 2, 3, 4]), 1, 1),
        (NINE_BREAK, shot(1, potted=[1, 2]), 0, 3),
        (replace(ON_THREE, balls=frozenset({3, 8, 9})), shot(3, potted=[3]), 0, 8),
    ],
)
def test_any_ball_potted_after_the_lowest_is_hit_keeps_the_turn(before, played, player, lowest):
    after = judge(before, played)
    assert (after.foul, after.player, after.targets, after.ending) == (None, player, {lowest}, None)
    assert not after.must_call


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(
    ("before", "played", "ending"),
    [
        (NINE_BREAK, shot(1, potted=[9]), Ending.NINE_ON_THE_BREAK),
        (ON_THREE, shot(3, potted=[9]), Ending.NINE_POTTED),
        (replace(ON_THREE, balls=frozenset({9}), fouls=(2, 2)), shot(9, potted=[9]), Ending.NINE_POTTED),
    ],
)
def test_the_nine_wins_on_any_fair_shot(before, played, ending, player):
    after = judge(replace(before, player=player), played)
    assert (after.ending, after.winner) == (ending, player)


def test_three_fouls_in_a_row_lose_nine_ball_and_a_fair_shot_clears_the_count():
    standing, miss, fair = ON_THREE, shot(None), shot(3, [3])
    for played in (miss, miss, miss, miss, fair):
        assert standing.ending is None
        standing = judge(standing, played)
    assert (standing.fouls, standing.is_on_last_foul) == ((0, 2), True)
    after = judge(standing, shot(9, potted=[9]))
    assert (after.ending, after.winner) == (Ending.THREE_FOULS, 0)


def test_eight_ball_does_not_count_fouls():
    standing = ON_SOLIDS
    for _ in range(8):
        standing = judge(standing, shot(None))
        assert (standing.ending, standing.is_on_last_foul) == (None, False)
