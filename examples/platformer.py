"""A platform game. The arrows roll and Space jumps. Open platformer.tmx in Tiled to change the level."""

import asyncio
from pathlib import Path

import pygame

import carom
from carom.draw import Camera, draw_world, next_frame

WIDTH, HEIGHT, LEVEL_WIDTH, LEVEL_HEIGHT = 800, 520, 132 * 32, 20 * 32
SPEED, JUMP, GRACE = 280, 580, 0.1
STEERING = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}
JUMPING = (pygame.K_SPACE, pygame.K_UP, pygame.K_w)

# Gravity, belts, ledges, springs, lava and coins are all custom properties in the map.
world = carom.load(Path(__file__).with_name("platformer.tmx"))
ball = next(thing for thing in world.balls if thing.name == "player")
coins = [thing for thing in world.balls if thing.name == "coin"]
start, home = world.snapshot(), ball.position
held, won, asked_at, stood_at = set(), False, -1, -1

pygame.init()
pygame.display.set_caption("Platformer")
screen, font = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.font.Font(None, 28)
camera, focus = Camera(), ball.position


def drive():
    global asked_at, stood_at
    way = sum({STEERING[key] for key in held if key in STEERING})
    # With `inertia=inf` the ball is a driven wheel. Friction does the rest, on slopes and on belts.
    ball.angular_velocity = way * SPEED / ball.radius
    if any(contact.normal.y < -0.5 for contact in ball.contacts):
        stood_at = world.time
    can_steer_in_air = not ball.contacts and way * ball.velocity.x < SPEED
    ball.acceleration = (1200 * way if can_steer_in_air else 0, 0)
    # A jump still counts just before landing, or just after rolling off an edge.
    if world.time - min(asked_at, stood_at) < GRACE:
        ball.velocity, asked_at, stood_at = (ball.velocity.x, -JUMP), -1, -1


def touch(thing):
    global home, won
    if thing.name == "coin":
        world.remove(thing)
    elif thing.name == "flag":
        home, thing.color = thing.position, "white"
    elif thing.name == "goal":
        won = True


async def main():
    global home, won, asked_at, stood_at, focus
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            elif event.type == pygame.KEYUP:
                held.discard(event.key)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN:
                world.restore(start)
                home, won, asked_at, stood_at = ball.position, False, -1, -1
            elif event.type == pygame.KEYDOWN:
                held.add(event.key)
                if event.key in JUMPING:
                    asked_at = world.time

        dt = await next_frame()
        if not won:
            drive()
            for enter in world.step(dt).enters:
                if enter.ball is ball:
                    touch(enter.sensor)
        if ball not in world:  # The lava has captured it.
            ball.position, ball.velocity = home, (0, 0)
            world.add(ball)

        focus += (ball.position - focus) * min(1, 8 * dt)
        left = pygame.math.clamp(focus.x - WIDTH * 0.4, 0, LEVEL_WIDTH - WIDTH)
        top = pygame.math.clamp(focus.y - HEIGHT / 2, 0, LEVEL_HEIGHT - HEIGHT)
        camera.offset = (-left, -top)

        screen.fill("#10141e")
        draw_world(screen, world, camera)
        taken = sum(coin not in world for coin in coins)
        score = f"Coins {taken} of {len(coins)}    {world.time:.1f} s"
        screen.blit(font.render(score, True, "white"), (44, 14))
        if won or world.time < 4:
            hint = "You made it! Enter plays again" if won else "The arrows roll, and Space jumps"
            text = font.render(hint, True, "#feca57")
            screen.blit(text, text.get_rect(center=(WIDTH / 2, 70)))
        pygame.display.flip()


asyncio.run(main())
