"""Finds a three-cushion shot among thousands, and draws it. Space or a click plays it, and finds the next."""

import asyncio
import math

import numpy as np
import pygame

import carom
from carom.billiards import Table, rack, strike, stroke
from carom.draw import Camera, draw_path, draw_world, next_frame

# Each way of striking is a speed and a side, and is tried in every direction.
WAYS = [(speed, side) for speed in (2.6, 3.4, 4.2) for side in (-0.4, -0.2, 0, 0.2, 0.4)]
HEIGHT = 0.25
DEGREES_APART = 0.5
ANGLES = np.radians(np.arange(0, 360, DEGREES_APART))
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])

table = Table.carom()
world = table.world()
white, yellow, red = [world.add(ball) for ball in rack(table, "three_cushion")]


def is_point(events):
    """Whether the white touches cushions at least three times before it reaches the second ball."""
    cushions, reached = 0, set()
    for hit in events.hits:
        if hit.involves(white):
            if hit.partner(white) in table.cushions:
                cushions += 1
            else:
                reached.add(hit.partner(white))
        if len(reached) == 2:
            return cushions >= 3
    return False


def best_shot(speed, side):
    """The middle of the widest run of directions that all score, as (how many, speed, side, direction)."""
    strokes = stroke(speed, DIRECTIONS, side=side, height=HEIGHT, ball=white)
    outcomes = carom.simulate(world, white, **strokes)
    # The counts of hits rule out most shots at once. Only the rest are replayed for their events.
    hopeful = (outcomes.hit_counts >= (5, 1, 1)).all(axis=1)
    points = np.array([i for i in np.flatnonzero(hopeful) if is_point(outcomes.events(i))], int)
    run = max(np.split(points, np.flatnonzero(np.diff(points) > 1) + 1), key=len)
    return len(run), speed, side, tuple(DIRECTIONS[run[len(run) // 2] if len(run) else 0])


def play(ball, shot):
    _, speed, side, direction = shot
    strike(ball, speed, direction, side=side, height=HEIGHT)


def paths_of(shot):
    future = world.copy()
    play(future[white.id], shot)
    return [future.predict(ball, 30) for ball in reversed(future.balls)]


def describe(shot):
    count, speed, side, (x, y) = shot
    if not count:
        return "None of them scores from here. Space moves the balls."
    aim = f"{math.degrees(math.atan2(y, x)):.1f}°, {speed} m/s, side {side}"
    return f"{aim}: it scores over about {count * DEGREES_APART:g}° of aim. Space plays it."


pygame.init()
pygame.display.set_caption("Three-cushion")
screen, font = pygame.display.set_mode((960, 600)), pygame.font.Font(None, 28)
camera = Camera.fit(world, screen.get_size())
camera.offset += (0, 20)
shots, paths, status = [], [], ""


async def main():
    global shots, paths, status
    while True:
        for event in pygame.event.get():
            is_space = event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE
            if event.type == pygame.QUIT:
                return
            elif paths and (is_space or event.type == pygame.MOUSEBUTTONDOWN):
                play(white, max(shots))
                shots, paths, status = [], [], ""

        world.step(await next_frame())
        if world.at_rest and not paths:
            # One way of striking in each frame, so that the window stays alive.
            shots.append(best_shot(*WAYS[len(shots)]))
            status = f"Tried {len(shots) * len(ANGLES):,} shots."
            if len(shots) == len(WAYS):
                paths, status = paths_of(max(shots)), describe(max(shots))

        screen.fill("#10141e")
        draw_world(screen, world, camera)
        for path in paths:
            draw_path(screen, path, camera)
        screen.blit(font.render(status, True, "white"), (40, 18))
        pygame.display.flip()


asyncio.run(main())
