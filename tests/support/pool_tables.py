"""Sets up positions on the table for the tests of billiards and of the pool game."""

from dataclasses import replace

from carom import Vec2
from carom.billiards import Table, rack
from carom.games.pool.match import Match
from carom.games.pool.rules import NINE_BALL
from carom.games.pool.strokes import Stroke, balls_on

# Straight into the side pocket at y = 0, which is number 1.
CUE_SPOT, BALL_SPOT = Vec2(1.27, 0.6), Vec2(1.27, 0.25)
STUN_UP = Stroke((BALL_SPOT - CUE_SPOT).angle, 1.6, Vec2(0, -0.25))


def laid_out(places, match=None, **standing):
    """A game in progress with only these balls, by number. The first player has solids."""
    match = match or Match(0)
    for number, ball in balls_on(match.world).items():
        if number in places:
            ball.position = places[number]
        else:
            match.world.remove(ball)
    usual = {"balls": frozenset(places) - {0}, "solids_player": 0, "is_break": False, "in_hand": False}
    match.standing = replace(match.standing, **usual | standing)
    return match


def nine_ball(places, match=None, **standing):
    """As `laid_out`, in a game of nine-ball."""
    return laid_out(places, match or Match(0, NINE_BALL.opening()), solids_player=None, **standing)


def places(match):
    return {number: ball.position for number, ball in balls_on(match.world).items()}


def usual_rack(table, **options):
    game = {Table.snooker(): "snooker", Table.carom(): "three_cushion"}.get(table, "eight_ball")
    return rack(table, game, **options)
