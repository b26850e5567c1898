"""Plays each example, and the tutorial's game, through its own loop with posted input."""

import math
import types

import pygame
import pytest
from support import EXAMPLE_GAMES, ROOT
from support.scripts import blocks_of, click, point_at, post, press, run_script, wait, wait_until


def breakout(game):
    click((400, 0))
    for _ in wait(8):
        point_at(game.ball.position)
        yield
    assert game.lives == 3
    assert game.bricks == sum(thing.name == "brick" for thing in game.world.obstacles) < 70
    game.paddle.ignores = game.ball
    for lives in (2, 1, 0):
        click()
        yield from wait_until(lambda lives=lives: game.lives == lives, 20)
    click()
    yield
    assert (game.lives, sum(thing.name == "brick" for thing in game.world.obstacles)) == (3, 72)


def pinball(game):
    ball = game.ball

    def energy():
        return ball.speed**2 / 2 - game.world.gravity.y * ball.position.y

    def put(position, velocity=(0, 0), seconds=0.04):
        ball.position, ball.velocity = position, velocity
        yield from wait(seconds)

    press(pygame.K_SPACE)
    yield
    # Round the lane, over the top and down the far side, only gravity changes its speed.
    launched = energy()
    yield from wait_until(lambda: ball.position.x < 100 and ball.position.y > 230, 2)
    assert (energy(), game.score) == (pytest.approx(launched, rel=0.001), 0)
    yield from put((290, 55), (600, 150), 0.1)
    assert ball.velocity.x < 0, "the gate keeps it out of the lane"
    yield from put(game.named["bumper-3"].center - (0, 45), seconds=0.25)
    assert game.score == 100
    for lamp in game.lamps:
        yield from put(lamp.center)
    assert (game.score, game.multiplier) == (250, 2)
    for target in game.targets:
        way = (target.b - target.a).normalized().rotated(math.pi / 2)
        yield from put(target.a.lerp(target.b, 0.5) + way * 20, way * -300)
        assert target not in game.world
    yield from put((222, 520))
    assert game.score == 250 + 2 * (4 * 500 + 5000)
    assert all(target in game.world for target in game.targets)
    ball.position, ball.velocity = (175, 612), (0, 0)
    press(pygame.K_LEFT)
    yield from wait_until(lambda: ball.position.y < 500, 0.3)
    post(pygame.KEYUP, key=pygame.K_LEFT)
    yield from wait(0.1)
    assert game.flippers[pygame.K_LEFT][0].angle == pytest.approx(0)
    # It must run down the rail and off the flipper, and not lodge where they meet.
    yield from put((110, 572))
    yield from wait_until(lambda: ball not in game.world, 3)
    assert game.balls_left == 2
    # Knocked sideways under a flipper, it still drains.
    press(pygame.K_SPACE)
    yield
    yield from put((200, 670), (-1500, 0), 0.3)
    assert ball not in game.world
    # Left alone, the last ball lodges nowhere.
    press(pygame.K_SPACE)
    yield
    yield from wait_until(lambda: ball not in game.world, 30)
    press(pygame.K_SPACE)
    yield
    assert (game.balls_left, game.score, game.multiplier) == (2, 0, 1)


def mini_golf(game):
    click((130, 440))
    yield from wait(0.6)
    assert game.ball.position == pytest.approx((130, 470 - 90**2 / (2 * 200)))
    game.ball.position = (600, 490)
    yield
    click((690, 490))
    yield from wait(0.6)
    assert (game.strokes, game.ball.position) == (3, (600, 490))
    click(game.cup.center)
    yield from wait_until(lambda: game.ball not in game.world, 2)
    assert game.strokes == 4


def merge(game):
    dropped = 0
    for _ in range(10):
        dropped += 2**game.held.rank
        click((240, 0))
        yield from wait(0.5)
    assert game.score > 0
    assert len(game.world.balls) < 10
    assert sum(2**fruit.rank for fruit in game.world.balls) == dropped
    game.world.add(game.Fruit(0, (60, 0))).gravity_scale = 0
    yield from wait_until(lambda: game.is_over, 2.1)
    click()
    yield
    assert (game.score, game.world.balls) == (0, ())


def growing_ball(game):
    press(pygame.K_LEFT)
    yield from wait_until(lambda: game.ball.hit_count >= 3, 30)
    assert game.ring.angular_velocity < 0
    assert game.ball.radius == pytest.approx(12 + game.GROWTH * game.ball.hit_count)
    press(pygame.K_SPACE)
    yield
    assert game.ball.radius == 12


def platformer(game):
    """Wins with the keys alone, after one fall into the lava. Places are counted in tiles."""
    ball, coins = game.ball, len(game.world.balls) - 1

    def roll_to(column):
        way, key = (1, pygame.K_RIGHT) if 32 * column > ball.position.x else (-1, pygame.K_LEFT)
        press(key)
        yield from wait_until(lambda: game.won or way * (ball.position.x - 32 * column) > 0, 6)
        post(pygame.KEYUP, key=key)

    def land():
        yield from wait(0.1)
        yield from wait_until(lambda: any(contact.normal.y < -0.5 for contact in ball.contacts), 3)

    def leap(start, end):
        yield from roll_to(start)
        press(pygame.K_SPACE)
        yield from roll_to(end)
        yield from land()

    home = ball.position
    yield from roll_to(18)
    yield from land()
    yield from roll_to(21.5)
    yield from wait_until(lambda: ball.position.x == home.x, 2)
    yield from leap(20.5, 25)
    yield from roll_to(28)
    yield from wait(0.5)
    assert ball.velocity == pytest.approx((190, 0), abs=0.1)  # The belt carries it.
    yield from leap(37.5, 47)
    yield from roll_to(52.5)
    for row in (13, 10, 7):  # Straight up, through each ledge.
        yield from wait(0.3)
        press(pygame.K_SPACE)
        yield from land()
        assert ball.position.y == pytest.approx(32 * row - ball.radius, abs=0.5)
    yield from leap(56.5, 59)
    yield from roll_to(81)
    for start, end in [(83, 89), (92.5, 95.5), (98.5, 103)]:
        yield from leap(start, end)
    yield from roll_to(128)
    assert game.won
    assert game.camera.to_screen(ball.position).x < game.WIDTH < ball.position.x
    assert len(game.world.balls) - 1 < coins - 10
    press(pygame.K_RETURN)
    yield
    assert (game.won, len(game.world.balls) - 1) == (False, coins)
    assert ball.position == pytest.approx(home, abs=0.5)


def shot_search(game):
    # One ball over a corner pocket, so that there is surely a shot to find.
    for ball in game.others[2:]:
        game.world.remove(ball)
    game.others[0].position, game.cue_ball.position = (0.1, 0.1), (0.4, 0.4)
    game.scores = []
    yield from wait_until(lambda: not game.is_searching, 3)
    yield from wait_until(lambda: game.world.at_rest, 20)
    assert len(game.world.balls) == 3 - max(game.scores) < 3


def three_cushion(game):
    yield from wait_until(lambda: game.paths, 3)
    start, ends = game.world.copy(), [path.points[-1].tolist() for path in game.paths]
    white, shot = start[game.white.id], max(game.shots)
    game.play(white, shot)
    met = [hit.partner(white).name for hit in start.run_until_rest().hits if hit.involves(white)]
    assert shot[0] >= 2, "a neighbouring aim scores too"
    assert sum("cushion" in name for name in met[: max(met.index("red"), met.index("yellow"))]) >= 3
    press(pygame.K_SPACE)
    yield from wait(0.1)
    yield from wait_until(lambda: game.world.at_rest, 40)
    assert game.white.position == pytest.approx(ends[-1], abs=1e-6) == white.position


def lockstep(game):
    orange, blue = game.peers
    press(pygame.K_d)
    yield from wait(0.06)
    # Blue has not heard of it yet, and then goes back to put it in.
    assert orange.game.players[0].velocity.x > blue.game.players[0].velocity.x == 0
    yield from wait(0.25)
    assert blue.rollbacks > 0
    assert orange.game.players[0].position == blue.game.players[0].position
    post(pygame.KEYUP, key=pygame.K_d)
    yield from wait_until(lambda: sum(orange.game.score) > 2 and orange.checked == blue.checked, 30)
    # The robot keeps changing its keys. Orange's changed only at the start, at the press and at the release.
    assert orange.rollbacks > 3 >= blue.rollbacks
    assert orange.checked[0] > 0
    assert (orange.desync, blue.desync) == (None, None)
    assert len(orange.saves) <= 13
    press(pygame.K_SPACE)
    yield from wait(0.6)
    assert orange.desync == blue.desync == blue.bug > 0
    press(pygame.K_RETURN)
    yield from wait(0.6)
    assert [(peer.desync, peer.confirmed > 0) for peer in game.peers] == [(None, True)] * 2


def swipe_across(link):
    a, b = link.ends
    across = (b - a).normalized().rotated(math.pi / 2) * 12
    click(a.lerp(b, 0.5) - across)
    point_at(a.lerp(b, 0.5) + across)
    post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)


def cut_the_rope(game):
    point_at((0, 150))
    point_at((500, 150))
    yield
    assert len(game.world.links) == 2, "the mouse must be down"
    for link in game.world.links:
        swipe_across(link)
    yield
    lost = game.world
    yield from wait_until(lambda: game.world is not lost, 3)
    # For each level: how long to wait, and then which link to cut.
    plans = [[(0.5, 0), (1.66, 0)], [(0.1, 2), (0.1, 1), (0.1, 0)], [(0.5, 0), (0.6, 0)], [(7.24, 0)]]
    for level, plan in enumerate(plans):
        for seconds, index in plan:
            yield from wait(seconds)
            swipe_across(game.world.links[index])
        yield from wait_until(lambda: game.is_fed, 4)
        assert (game.level, game.score, game.stars) == (level, 3 * level, [])
        click()
        yield
    assert (game.level, game.score) == (0, 0)


def air_hockey(game):
    you, puck = game.you, game.puck
    point_at((240, 0))
    yield from wait(0.16)
    assert (puck.speed, you.center.y) == (pytest.approx(1100, rel=0.05), pytest.approx(392, abs=1))
    # Pinned against the rail, the puck stops the mallet, and is neither crushed nor pushed through.
    you.position, puck.position, puck.velocity, puck.elasticity = (150, 560), (44, 560), (0, 0), 0
    point_at((0, 560))
    yield from wait(0.5)
    assert (you.center.x, puck.position.x) == pytest.approx((26 + 2 * 18 + 32, 26 + 18), abs=0.5)
    # Left alone, the computer fetches the puck from its corner, and in the end it wins.
    puck.position, puck.elasticity = (60, 60), 0.9
    yield from wait_until(lambda: puck.position.y > 360, 10)
    game.score = [0, 4]
    for _ in wait(60):
        if puck not in game.world:
            break
        if puck.position.y > 360 and puck.speed < 100:
            puck.velocity = (30, -300)
        yield
    assert game.score[1] == 5
    click((240, 650))
    yield
    assert (game.score, puck in game.world) == ([0, 0], True)


def asteroids(game):
    def rocks():
        return [ball for ball in game.world.balls if isinstance(ball, game.Rock)]

    yield
    ship, (target, *others) = game.ship, rocks()
    for rock in others:
        game.world.remove(rock)
    target.position, target.velocity = (400, 130), (0, 0)
    click(target.position)
    yield from wait_until(lambda: game.score, 2)
    post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    assert ([rock.radius for rock in rocks()], ship.position) == ([20, 20], (400, 300))
    for x, rock in enumerate(rocks()):
        rock.position, rock.velocity = (60 * x, 550), (0, 0)
    yield
    ship.angle = 0
    press(pygame.K_UP)
    yield from wait_until(lambda: ship.position.x < 100, 4)
    assert ship.velocity == pytest.approx((360, 0))
    for lives in (2, 1, 0):
        game.safe_until = 0
        game.world.add(game.Rock(ship.position + ship.velocity.normalized() * 40, 10, (0, 0)))
        yield from wait_until(lambda lives=lives: game.lives == lives, 1)
    assert ship not in game.world
    press(pygame.K_RETURN)
    yield
    assert (game.lives, game.score, len(rocks())) == (3, 0, 4)


def artillery(game):
    yield from wait_until(lambda: game.world.at_rest, 3)
    ground = game.ground.mask.sum()
    launch = game.world.aim(game.make_shell(game.player), game.rival, speed=600)[-1]
    click(game.player.position + launch / 3)
    yield from wait_until(lambda: game.rival.health < 100, 4)
    assert game.ground.mask.sum() < ground
    yield from wait_until(lambda: game.shell in game.world, 5)
    assert (game.shell.ignores, game.shell.velocity.x < 0) == ((game.rival,), True)


def play(source, player):
    game = types.ModuleType("__main__")
    game.__file__ = str(ROOT / "examples" / f"{player.__name__}.py")  # Its level is beside it.
    try:
        assert run_script(source, player.__name__, game, player(game)), "it ended by itself"
    finally:
        pygame.quit()


@pytest.mark.parametrize("path", EXAMPLE_GAMES, ids=lambda path: path.stem)
def test_an_example_can_be_played(path):
    play(path.read_text(encoding="utf-8"), globals()[path.stem])


def test_the_tutorials_game_can_be_played():
    blocks = blocks_of(ROOT / "docs/tutorial.md")
    play("".join(block.text for block in blocks if block.title == "artillery.py"), artillery)
