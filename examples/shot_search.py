"""A pool shot found by trying hundreds. Space searches and shoots; a click takes your own shot."""

import asyncio
import math

import pygame

import carom
from carom.billiards import Table, rack, strike
from carom.draw import Camera, draw_world, next_frame

SHOTS = [carom.Vec2.from_polar(speed, math.radians(angle)) for angle in range(360) for speed in (2.5, 6)]
SHOTS_A_FRAME = 6

table = Table.nine_foot()
world = table.world()
cue_ball, *others = [world.add(ball) for ball in rack(table, "nine_ball", seed=1)]
racked, head_spot = world.snapshot(), cue_ball.position


def balls_potted(future, shot):
    """One trial. `future` is its own copy of the world, in which things keep their ids."""
    twin = future[cue_ball.id]
    strike(twin, shot.length, shot)
    potted = future.run_until_rest().removals
    return len(potted) if twin in future else -1


pygame.init()
pygame.display.set_caption("Shot search")
screen, font = pygame.display.set_mode((960, 580)), pygame.font.Font(None, 28)
camera = Camera.fit(world, screen.get_size())
camera.offset += (0, 20)
scores, is_searching, status = [], True, ""


async def main():
    global scores, is_searching, status
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            elif is_searching or not world.at_rest:
                continue
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                scores, is_searching = [], True
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                aim = camera.to_world(event.pos) - cue_ball.position
                cue_ball.velocity, status = aim.normalized() * 4, ""

        world.step(await next_frame())
        if is_searching:
            # A few in each frame, so that the window stays alive.
            scores += carom.rollouts(world, balls_potted, SHOTS[len(scores) :][:SHOTS_A_FRAME])
            status = f"Tried {len(scores)} shots. The best pots {max(scores)}."
            if len(scores) == len(SHOTS):
                best = SHOTS[scores.index(max(scores))]
                strike(cue_ball, best.length, best)
                is_searching = False
        elif world.at_rest and not any(ball in world for ball in others):
            world.restore(racked)
        elif world.at_rest and cue_ball not in world:
            cue_ball.position, cue_ball.velocity, cue_ball.roll = head_spot, (0, 0), (0, 0)
            world.add(cue_ball)

        screen.fill("#10141e")
        draw_world(screen, world, camera)
        for shot, score in zip(SHOTS, scores if is_searching else [], strict=False):
            ray = [cue_ball.position, cue_ball.position + shot.normalized() * (0.12 + 0.15 * max(score, 0))]
            pygame.draw.aaline(screen, "#feca57" if score > 0 else "#5fbf94", *map(camera.to_screen, ray))
        draw_world(screen, world, camera, table=False)  # The balls again, over the lines.
        hint = "Space searches, a click shoots." if world.at_rest and not is_searching else ""
        screen.blit(font.render(f"{status} {hint}".strip(), True, "white"), (40, 18))
        pygame.display.flip()


asyncio.run(main())
