"""A ship among rocks. The arrows turn and thrust, and Space fires. Or hold the mouse to aim and fire."""

import asyncio
import math
import random

import pygame

import carom
from carom import Vec2
from carom.draw import next_frame

WIDTH, HEIGHT = 800, 600
MARGIN = 40  # Things wrap this far beyond the edge, where even the largest rock is out of sight.
TURN, THRUST, RELOAD, SHIELD = 4.5, 320, 0.22, 2.5
HULL = [Vec2(18, 0), Vec2(-12, 11), Vec2(-6, 0), Vec2(-12, -11)]
FLAME = [Vec2(-9, 5), Vec2(-24, 0), Vec2(-9, -5)]
SPARK = {"lifetime": 0.4, "layer": "sparks", "ignores": ("default", "sparks")}


class Rock(carom.Ball):
    def __init__(self, position, radius, velocity):
        spin = random.uniform(-1.5, 1.5)
        super().__init__(position, radius, velocity=velocity, angular_velocity=spin, mass=radius**2 / 100)
        self.elasticity, self.speed_limit = 1, 190
        self.outline = [
            Vec2.from_polar(radius * random.uniform(0.85, 1.1), n * math.tau / 11) for n in range(11)
        ]


def start():
    global world, ship, score, lives, wave, safe_until, loaded_at
    world = carom.World()
    ship = world.add(carom.Ball((WIDTH / 2, HEIGHT / 2), 12, linear_drag=0.6, speed_limit=360, elasticity=1))
    score, lives, wave, safe_until, loaded_at = 0, 3, 0, 0, 0


def drift(speed):
    return Vec2.from_polar(speed, random.uniform(0, math.tau))


def split(rock):
    """A large rock breaks in two. The smallest may leave a gem, which is a ball that others pass through."""
    world.remove(rock)
    if rock.radius > 12:
        apart = drift(rock.radius / 2 + 1)
        for side in (apart, -apart):
            world.add(Rock(rock.position + side, rock.radius / 2, rock.velocity + side.normalized() * 55))
    elif random.random() < 0.3:
        world.add(carom.Ball(rock.position, 9, velocity=drift(25), sensor=True, lifetime=8, name="gem"))
    world.add_balls(
        [rock.position] * 8, 1, velocity=[drift(random.uniform(40, 160)) for _ in range(8)], **SPARK
    )


def steer(keys, pointer):
    global loaded_at
    turn = (pygame.K_RIGHT in keys) - (pygame.K_LEFT in keys)
    is_thrusting = pygame.K_UP in keys
    if pointer:  # It turns to the pointer, and flies there if that is far away.
        error = math.remainder((pointer - ship.position).angle - ship.angle, math.tau)
        turn, is_thrusting = max(-1, min(1, 4 * error)), ship.position.distance_to(pointer) > 220
    nose = Vec2.from_polar(1, ship.angle)
    ship.angular_velocity, ship.acceleration = TURN * turn, nose * THRUST * is_thrusting
    if (pointer or pygame.K_SPACE in keys) and world.time >= loaded_at:
        loaded_at = world.time + RELOAD
        shot = carom.Ball(ship.position + nose * 18, 2.5, velocity=ship.velocity + nose * 520, mass=0.1)
        shot.name, shot.ignores, shot.lifetime, shot.breaks_after = "shot", ship, 1, 1
        world.add(shot)


def play(dt):
    global score, lives, wave, safe_until
    if not any(isinstance(ball, Rock) for ball in world.balls):
        wave, safe_until = wave + 1, world.time + SHIELD
        for n in range(wave + 3):
            place = ship.position + Vec2.from_polar(280, n * math.tau / (wave + 3))
            world.add(Rock(place, 40, drift(40 + 12 * wave)))
    events = world.step(dt)
    for hit in events.hits:
        rock, other = (hit.ball, hit.other) if isinstance(hit.ball, Rock) else (hit.other, hit.ball)
        if not (isinstance(rock, Rock) and rock in world):
            continue
        if other.name == "shot":
            score += round(400 / rock.radius)
            split(rock)
        elif other is ship and world.time > safe_until:
            lives, safe_until = lives - 1, world.time + SHIELD
            split(rock)
    for enter in events.enters:
        if enter.ball is ship and enter.sensor in world:
            score += 100
            world.remove(enter.sensor)
    if not lives:
        world.remove(ship)
    for ball in world.balls:
        x, y = ball.position
        if not (-MARGIN <= x <= WIDTH + MARGIN and -MARGIN <= y <= HEIGHT + MARGIN):
            ball.position = (wrapped(x, WIDTH), wrapped(y, HEIGHT))


def wrapped(place, size):
    return (place + MARGIN) % (size + 2 * MARGIN) - MARGIN


def draw_outline(ball, points, color):
    pygame.draw.polygon(screen, color, [ball.position + point.rotated(ball.angle) for point in points], 2)


def draw():
    screen.fill("#10141e")
    for ball in world.balls:
        if isinstance(ball, Rock):
            draw_outline(ball, ball.outline, "#aab4d0")
        elif ball.name == "gem":
            draw_outline(ball, [Vec2(0, -11), Vec2(8, 0), Vec2(0, 11), Vec2(-8, 0)], "#1dd1a1")
        elif ball is not ship:
            pygame.draw.circle(screen, "#feca57", ball.position, ball.radius + 0.5)
    if lives:
        draw_outline(ship, HULL, "#48bbfb")
        if ship.acceleration.length:
            draw_outline(ship, FLAME, "#ff6b6b")
        if world.time < safe_until:
            pygame.draw.circle(screen, "#48bbfb", ship.position, 24, 1)
    screen.blit(font.render(f"Score {score}    Lives {lives}    Wave {wave}", True, "white"), (16, 14))
    if not lives or world.time < 5:
        hint = "Arrows and Space, or hold the mouse" if lives else "Game over. Click or Enter plays again"
        text = font.render(hint, True, "#feca57")
        screen.blit(text, text.get_rect(center=(WIDTH / 2, HEIGHT - 30)))
    pygame.display.flip()


start()
pygame.init()
pygame.display.set_caption("Asteroids")
screen, font = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.font.Font(None, 28)


async def main():
    keys, pointer = set(), None
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            elif not lives and (
                event.type == pygame.MOUSEBUTTONDOWN or getattr(event, "key", 0) == pygame.K_RETURN
            ):
                start()
            elif event.type == pygame.KEYDOWN:
                keys.add(event.key)
            elif event.type == pygame.KEYUP:
                keys.discard(event.key)
            elif event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.MOUSEMOTION and pointer):
                pointer = Vec2(*event.pos)
            elif event.type == pygame.MOUSEBUTTONUP:
                pointer = None
        if lives:
            steer(keys, pointer)
        play(await next_frame())
        draw()


asyncio.run(main())
