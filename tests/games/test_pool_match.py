"""The pool game on a real table, with no window: shots, ball in hand, undo, the guide and the computer."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from support.pool_tables import BALL_SPOT, CUE_SPOT, STUN_UP, laid_out, nine_ball, places

from carom import Vec2
from carom.games.pool import poses
from carom.games.pool.computer import NOVICE, REGULAR, SHARK, Plan, think
from carom.games.pool.guide import Guide
from carom.games.pool.match import Match
from carom.games.pool.rules import EIGHT_BALL, NINE_BALL, Ending, Foul
from carom.games.pool.strokes import RADIUS, TABLE, Stroke

OTHERS = {8: (2.2, 1), 9: (0.3, 1)}
UP = STUN_UP.angle


def play(match, stroke):
    match.shoot(stroke)
    match.finish()
    return match.standing


def one_to_pot(**standing):
    return laid_out({0: CUE_SPOT, 1: BALL_SPOT, **OTHERS}, **standing)


@pytest.mark.parametrize(
    ("stroke", "standing", "foul"),
    [
        (STUN_UP, {}, None),
        (STUN_UP, {"solids_player": 1}, Foul.WRONG_BALL),
        (Stroke(-UP, 1), {}, Foul.SCRATCH),
        (Stroke(0, 1), {}, Foul.NO_HIT),
        # Rolling 0.29 m takes 0.294 m/s, so this one barely arrives.
        (Stroke(UP, 0.32, Vec2(0, 0.4)), {}, Foul.NO_CUSHION),
    ],
)
def test_real_shots_are_judged(stroke, standing, foul):
    assert play(one_to_pot(**standing), stroke).foul is foul


def test_a_cushion_before_the_hit_does_not_count():
    match = laid_out({0: (0.6, 0.1), 1: (0.6, 0.3), **OTHERS})
    assert play(match, Stroke(UP, 0.6, Vec2(0, 0.4))).foul is Foul.NO_CUSHION


@pytest.mark.parametrize(("called", "ending"), [(1, Ending.EIGHT_POTTED), (4, Ending.EIGHT_UNCALLED)])
def test_eight_must_be_called_and_drop_where_it_was_called(called, ending):
    match = laid_out({0: CUE_SPOT, 8: BALL_SPOT, 9: (0.3, 1)})
    with pytest.raises(ValueError, match="called"):
        match.shoot(STUN_UP)
    match.called = called
    assert play(match, STUN_UP).ending is ending
    with pytest.raises(ValueError, match="over"):
        match.shoot(STUN_UP)


@pytest.mark.parametrize("blockers", [0, 1, 3])
def test_eight_from_the_break_is_spotted_behind_whatever_is_on_the_spot(blockers):
    row = {1 + index: TABLE.foot_spot + Vec2(2.01 * RADIUS * index, 0) for index in range(blockers)}
    match = laid_out({0: CUE_SPOT, 8: BALL_SPOT, 9: (0.3, 1), **row}, is_break=True, solids_player=None)
    assert play(match, STUN_UP).ending is None
    expected = TABLE.foot_spot + Vec2(2.01 * RADIUS * blockers, 0)
    assert places(match)[8] == pytest.approx(expected, abs=RADIUS / 6)


def test_weak_break_brings_a_new_rack():
    match = Match(0)
    assert play(match, Stroke(0, 1)).foul is Foul.WEAK_BREAK
    assert len(places(match)) == 16
    assert places(match)[8] == pytest.approx(TABLE.foot_spot + Vec2(2 * 3**0.5 * RADIUS, 0), abs=1e-3)


def test_break_is_from_behind_the_head_string():
    match = Match(0)
    assert match.can_place(Vec2(0.6, 0.2))
    assert not match.can_place(Vec2(0.65, 0.2))


def test_ball_in_hand_goes_anywhere_but_on_a_ball_or_off_the_cloth():
    match = laid_out({0: CUE_SPOT, 1: (0.6, 0.635), **OTHERS})
    assert not match.can_place(Vec2(2, 0.5))
    play(match, Stroke(-UP, 1))
    assert (places(match)[0] - places(match)[1]).length > 2 * RADIUS
    for point in (Vec2(2.2, 1 - 1.9 * RADIUS), Vec2(2, 0.01), Vec2(-5, 9)):
        with pytest.raises(ValueError, match="cannot be put"):
            match.place(point)
    match.place(Vec2(2.2, 1 - 2.1 * RADIUS))


@pytest.mark.parametrize("lie", [(0.026, 0.067), (2.2 - 2.001 * RADIUS, 1)], ids=["jaws", "touching"])
def test_ball_in_hand_may_be_played_from_where_it_lies(lie):
    match = nine_ball({0: lie, **OTHERS}, in_hand=True)
    Plan(Vec2(*lie), STUN_UP).play(match)
    assert match.turns[0].origin == lie


def test_undo_returns_the_balls_and_the_standing():
    match = one_to_pot()
    before = places(match), match.standing
    play(match, STUN_UP)
    assert 1 not in places(match)
    match.undo()
    assert (places(match), match.standing) == before


def test_replay_is_slow_and_changes_nothing():
    match = one_to_pot()
    play(match, STUN_UP)
    after = places(match), match.standing
    match.replay()
    match.update(match.turns[0].seconds)
    assert match.is_rolling
    assert 1 in match.standing.balls
    match.update(60)
    assert (places(match), match.standing, len(match.turns)) == (*after, 1)


def test_frame_rate_changes_neither_the_result_nor_how_long_it_takes():
    ends = []
    for frame in (1 / 144, 1 / 13.1):
        match, frames = Match(5), 0
        match.shoot(Stroke(0.01, 9, Vec2(0.5, 0)))
        while match.is_rolling:
            match.update(frame)
            frames += 1
        ends.append((places(match), frames * frame))
    assert ends[0][0] == ends[1][0]
    assert ends[0][1] == pytest.approx(ends[1][1], abs=1 / 13)


def test_tip_stops_at_half_a_radius():
    assert Stroke().with_tip(Vec2(3, -4)).tip == pytest.approx((0.3, -0.4))


def test_right_hand_side_rebounds_to_the_players_right():
    match = laid_out({0: (2, 0.3), 1: BALL_SPOT, **OTHERS})
    play(match, Stroke(0, 1, Vec2(0.5, 0)))
    assert places(match)[0].y > 0.4  # Facing +x on a screen, right is down.


@pytest.mark.parametrize(
    ("roll", "spin", "mark", "turned"),
    [
        ((1, 0), 0, (0, 0, -1), (1, 0, 0)),
        ((0, 1), 0, (0, 0, -1), (0, 1, 0)),
        ((0, 0), 1, (1, 0, 0), (0, 1, 0)),
    ],
)
def test_a_mark_on_a_ball_follows_a_quarter_turn(roll, spin, mark, turned):
    match = one_to_pot()
    match.cue_ball.roll, match.cue_ball.angular_velocity = Vec2(*roll) * RADIUS, spin
    rolled = poses.rolled(np.tile(np.eye(3), (16, 1, 1)), match.world, math.pi / 2)
    assert rolled[0] @ mark == pytest.approx(turned)
    assert (rolled[1:] == np.eye(3)).all()


def test_guide_shows_where_both_balls_truly_go():
    match = laid_out({0: (0.5, 0.3), 1: (0.9, 0.33), **OTHERS})
    stroke, before = Stroke(0, 1.6, Vec2(0.2, -0.4)), places(match)
    guide = Guide.of(match.world, stroke)
    assert places(match) == before
    assert guide.struck == 1
    assert (guide.approach[-1] - before[1]).length == pytest.approx(2 * RADIUS)
    play(match, stroke)
    assert guide.onward[-1] == pytest.approx(places(match)[0], abs=1e-6)
    assert guide.struck_path[-1] == pytest.approx(places(match)[1], abs=1e-6)
    assert len(guide.onward) > 3  # Draw bends it.


@pytest.mark.parametrize(("degrees", "right", "up"), [(20, 0.5, 0), (45, -0.3, 0.2), (75, 0.3, -0.4)])
def test_a_raised_cue_bends_the_ball_to_coriolis_heading(degrees, right, up):
    match, slope = nine_ball({0: (1, 0.6), **OTHERS}), math.radians(degrees)
    match.shoot(Stroke(0, 1.2, Vec2(right, up), slope))
    assert match.cue_ball.velocity == pytest.approx((1.2 * math.cos(slope), 0))
    match.update(0.6)
    # Facing +x on a screen, right is +y.
    assert match.cue_ball.velocity.angle == pytest.approx(
        math.atan2(right * math.sin(slope), math.cos(slope) + up)
    )


def test_guide_follows_a_curve_round_a_ball_as_the_shot_does():
    match = nine_ball({0: (0.8, 0.6), 5: (1.05, 0.6), 3: (1.5, 0.6), 9: (2.2, 1)})
    stroke = Stroke(-0.33, 3, Vec2(0.5, 0), math.radians(55))
    guide = Guide.of(match.world, stroke)
    assert Guide.of(match.world, stroke.with_elevation(0)).struck != guide.struck == 3
    match.shoot(stroke)
    starts, steps = np.array(guide.approach[:-1]), np.diff(guide.approach, axis=0)
    match.update(0)
    while not match.cue_ball.hit_count:
        offsets = np.array(match.cue_ball.position) - starts
        along = ((offsets * steps).sum(axis=1) / (steps**2).sum(axis=1)).clip(0, 1)
        # A chord of 1/15 s lies a t^2 / 8 from a ball that slides at 2 m/s^2.
        assert np.linalg.norm(offsets - along[:, None] * steps, axis=1).min() < 0.0012
        match.update(0.01)
    assert match.turns[0].shot.first_hit == 3


@pytest.mark.parametrize(
    "stroke", [Stroke(0, 4, Vec2(0, -0.1), math.radians(65)), Stroke(math.pi, 2), Stroke(-2.356, 2)]
)
def test_a_breaks_guide_goes_as_far_as_the_first_ball_however_long_that_takes(stroke):
    match = Match(0, NINE_BALL.opening())
    short, whole = (Guide.of(match.world, stroke, is_break) for is_break in (True, False))
    assert (short.approach, short.struck) == (whole.approach, whole.struck)


def test_a_shot_is_not_over_when_the_ball_stands_still_before_spinning_back():
    match, slope = nine_ball({0: (1.5, 0.6), **OTHERS}), math.radians(75)
    # Sliding stops it just as the first quarter of a second ends.
    speed = match.world.cloth.sliding * match.world.cloth.gravity / 4
    play(match, Stroke(0, speed / math.cos(slope), Vec2(0, -0.5), slope))
    assert places(match)[0].x < 1.4


def test_nine_ball_is_racked_as_a_diamond_that_stays_after_a_weak_break():
    match = Match(0, NINE_BALL.opening())
    assert sorted(places(match)) == list(range(10))
    assert places(match)[1] == pytest.approx(TABLE.foot_spot)
    assert play(match, Stroke(0, 1)).foul is Foul.WEAK_BREAK
    assert match.can_place(Vec2(2.4, 0.1))


def test_a_nine_potted_on_a_foul_is_spotted():
    match = nine_ball({0: CUE_SPOT, 9: BALL_SPOT, 2: (0.3, 1)})
    assert play(match, STUN_UP).foul is Foul.WRONG_BALL
    assert 9 in match.turns[0].shot.potted
    assert places(match)[9] == TABLE.foot_spot


def take_turn(match, strength, chance):
    thoughts = think(match, strength, chance)
    while True:
        try:
            next(thoughts)
        except StopIteration as decision:
            decision.value.play(match)
            match.finish()
            return


def winner_of(seed, players, rules=EIGHT_BALL):
    """They take turns to break."""
    match, chance = Match(seed, rules.opening(seed % 2)), random.Random(seed)
    while match.is_ready:
        assert len(match.turns) < 400
        take_turn(match, players[match.standing.player], chance)
    return match.standing.winner


def test_computer_calls_and_pots_a_plain_eight():
    match = laid_out({0: CUE_SPOT, 8: BALL_SPOT, 9: (0.3, 1)})
    take_turn(match, SHARK, random.Random(0))
    assert match.standing.ending is Ending.EIGHT_POTTED


def test_computer_escapes_a_snooker_off_a_cushion():
    match = laid_out({0: (0.5, 0.3), 9: (0.62, 0.3), 1: (1, 0.3), 2: (1.1, 0.3), 3: (1.2, 0.3), 8: (2.2, 1)})
    take_turn(match, SHARK, random.Random(0))
    assert match.standing.foul is None


def test_computer_uses_ball_in_hand():
    match = laid_out({0: (2.4, 0.2), 1: (0.2, 1.1), 8: (2.2, 1), 9: (2.3, 0.25)})
    match.standing = replace(match.standing, in_hand=True)
    take_turn(match, SHARK, random.Random(0))
    assert (match.standing.balls, match.standing.foul) == ({8, 9}, None)


def test_strongest_beats_weakest_in_at_least_17_of_20_games():
    assert [winner_of(seed, (SHARK, NOVICE)) for seed in range(20)].count(0) >= 17


def test_computer_against_computer_finishes_for_20_seeds():
    pairings = [(NOVICE, NOVICE), (NOVICE, REGULAR), (REGULAR, REGULAR), (REGULAR, SHARK), (SHARK, SHARK)]
    assert {winner_of(seed, pairings[seed % 5]) for seed in range(20)} <= {0, 1}


@pytest.mark.parametrize("strength", [REGULAR, SHARK])
def test_computer_pots_the_lowest_ball_though_another_is_easier(strength):
    match = nine_ball({0: CUE_SPOT, 5: BALL_SPOT, 2: (0.3, 1.05), 9: (2, 0.7)})
    take_turn(match, strength, random.Random(0))
    assert (match.standing.balls, match.standing.foul) == ({5, 9}, None)


@pytest.mark.parametrize("strength", [REGULAR, SHARK])
@pytest.mark.parametrize(("cue_ball", "in_hand"), [((0.8, 0.6), False), ((2.4, 1.1), True)])
def test_computer_takes_an_early_nine(strength, cue_ball, in_hand):
    match = nine_ball({0: cue_ball, 2: (0.4, 0.35), 5: (2, 0.7), 9: (0.1, 0.1)}, in_hand=in_hand)
    take_turn(match, strength, random.Random(0))
    assert (match.standing.ending, match.standing.winner) == (Ending.NINE_POTTED, 0)


@pytest.mark.parametrize("strength", [REGULAR, SHARK])
@pytest.mark.parametrize("seed", range(5))
def test_computer_kicks_at_the_lowest_ball_from_behind_a_wall(strength, seed):
    wall = {5 + index: (0.8, 0.6 + 0.06 * (index - 1)) for index in range(3)}
    match = nine_ball({0: (0.65, 0.6), 1: (1.6, 0.6), 9: (2.2, 1), **wall})
    take_turn(match, strength, random.Random(seed))
    assert match.turns[0].shot.first_hit == 1


def test_computer_carries_the_ball_to_a_lowest_ball_that_cannot_be_potted():
    cup = {2 + index: Vec2(1, 0.6) + Vec2.from_polar(0.07, index - 2) for index in range(5)}
    match = nine_ball({0: (2.3, 0.6), 1: (1, 0.6), 9: (2, 1), **cup}, in_hand=True)
    take_turn(match, REGULAR, random.Random(0))
    assert match.turns[0].origin.x < 1
    assert match.standing.foul is None


def test_playing_for_position_clears_more_tables():
    def clears(seed, strength):
        chance = random.Random(seed)
        spots = chance.sample([(0.3 + 0.24 * x, 0.2 + 0.29 * y) for x in range(9) for y in range(4)], 10)
        match = nine_ball(dict(enumerate(spots)), in_hand=True)
        while match.is_ready and match.standing.player == 0:
            take_turn(match, strength, chance)
        return match.standing.winner == 0

    careful, blind = (
        sum(clears(seed, each) for seed in range(20)) for each in (SHARK, SHARK._replace(foresight=0))
    )
    assert careful >= max(blind + 3, 12)


@pytest.mark.parametrize("players", [(SHARK, REGULAR), (REGULAR, NOVICE)])
def test_the_stronger_wins_most_games_of_nine_ball(players):
    assert [winner_of(seed, players, NINE_BALL) for seed in range(30)].count(0) >= 18
