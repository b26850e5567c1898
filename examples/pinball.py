"""Pinball. Space launches and the arrows flip. Open tables/pinball.svg in Inkscape to change the table."""

import asyncio
import random
from pathlib import Path

import pygame

import carom
from carom.draw import Trail, draw_world, next_frame

LIT, UNLIT = "#feca57", "#48bbfb"
WORTH = {"sling": 10, "lamp": 50, "bumper": 100, "target": 500}
JACKPOT = 5000


def kind_of(thing):
    """A thing's name is its id in the drawing, such as "bumper-2"."""
    return (thing.name or "").partition("-")[0]


world = carom.load(Path(__file__).parent / "tables/pinball.svg")
world.gravity = (0, 800)
named = {thing.name: thing for thing in world}
lamps = [thing for thing in world if kind_of(thing) == "lamp"]
targets = [thing for thing in world if kind_of(thing) == "target"]
for thing in world:
    thing.kick = {"bumper": 320, "sling": 130}.get(kind_of(thing), 0)  # It adds speed at each hit.
    thing.sensor = thing in lamps
named["gate"].one_way = (-1, 0)
named["drain"].captures = True

# For each key: a flipper, and its angle when raised. It turns about the end that it was drawn from.
flippers = {pygame.K_LEFT: (named["flipper-left"], -0.95), pygame.K_RIGHT: (named["flipper-right"], 0.95)}
for flipper, _ in flippers.values():
    flipper.pivot, flipper.elasticity = flipper.a, 0.2

start = named["start"]  # It only marks a place.
world.remove(start)
ball = carom.Ball(start.center, radius=start.radius, elasticity=0.5, color=start.color)
trail = Trail(ball, seconds=0.2, color=UNLIT)
balls_left, score, multiplier = 3, 0, 1

pygame.init()
pygame.display.set_caption("Pinball")
screen, font = pygame.display.set_mode((480, 700)), pygame.font.Font(None, 26)


def raise_targets():
    for target in targets:
        if target not in world:
            world.add(target)


def dim_lamps():
    for lamp in lamps:
        lamp.color = UNLIT


def launch():
    global balls_left, score, multiplier
    if not balls_left:
        balls_left, score, multiplier = 3, 0, 1
        raise_targets()
        dim_lamps()
    balls_left -= 1
    ball.position, ball.velocity = start.center, (0, -random.uniform(1100, 1300))
    world.add(ball)


def touch(thing):
    global score, multiplier
    score += multiplier * WORTH.get(kind_of(thing), 0)
    if thing in targets and thing in world:
        world.remove(thing)
    elif thing in lamps:
        thing.color = LIT
        if all(lamp.color == LIT for lamp in lamps):
            multiplier += 1
            dim_lamps()


async def main():
    global score
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in flippers:
                # It swings there, and strikes the ball at its true speed, which is greatest at the tip.
                flipper, raised = flippers[event.key]
                flipper.move_to(angle=raised if event.type == pygame.KEYDOWN else 0, duration=0.06)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and ball not in world:
                launch()

        dt = await next_frame()
        events = world.step(dt)
        for thing in [hit.other for hit in events.hits] + [enter.sensor for enter in events.enters]:
            touch(thing)
        # When all the targets are down, they come back up once the ball is well below them.
        if ball.position.y > 500 and not any(target in world for target in targets):
            score += multiplier * JACKPOT
            raise_targets()
        trail.update(dt, events=events)

        screen.fill("#10141e")
        trail.draw(screen)
        draw_world(screen, world)
        screen.blit(font.render(f"{score:,}", True, "white"), (14, 14))
        screen.blit(font.render(f"x{multiplier}", True, LIT), (14, 38))
        screen.blit(font.render(f"Balls {balls_left}", True, "white"), (404, 14))
        if ball not in world:
            hint = "Space launches, arrows flip" if balls_left else "Game over. Space plays again"
            text = font.render(hint, True, LIT)
            screen.blit(text, text.get_rect(center=(222, 400)))
        pygame.display.flip()


asyncio.run(main())
