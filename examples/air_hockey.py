"""Air hockey against the computer. The mouse, or a finger, moves your mallet. The first to five wins."""

import asyncio
import math

import pygame

import carom
from carom import Vec2
from carom.draw import Trail, draw_world, next_frame

MIDDLE, MALLET, TO_WIN = Vec2(240, 360), 32, 5
HOME = Vec2(240, 90)
YOUR_SPEED, COMPUTER_SPEED = 3000, 520
RAIL = {"thickness": 12, "color": "#56648a"}
# One side of the rink, from goal post to goal post. The other is the same, turned half a turn.
SIDE = "M 160 20 H 90 A 70 70 0 0 0 20 90 V 630 A 70 70 0 0 0 90 700 H 160"

world = carom.World()
for angle in (0, math.pi):
    world.add(carom.Curve.from_svg(SIDE, pivot=MIDDLE, angle=angle, **RAIL))
goals = [world.add(carom.Wall((-500, y), (980, y), captures=True)) for y in (-10, 730)]
you = world.add(carom.Peg((240, 630), MALLET, elasticity=0.6, color="#48bbfb"))
computer = world.add(carom.Peg(HOME, MALLET, elasticity=0.6, color="#ff6b81"))
# However hard it is struck, `speed_limit` keeps it slow enough to see.
puck = world.add(carom.Ball((240, 470), 18, elasticity=0.9, linear_drag=0.3, speed_limit=1100, color="white"))
trail = Trail(puck, seconds=0.15, color="#feca57")
score, mouse = [0, 0], you.center


def slide(mallet, goal, speed, top, bottom):
    """With `yielding`, a mallet that pins the puck against a rail stops, and does not crush it."""
    # Its centre keeps within a box with round corners, as the rink has.
    inner = Vec2(min(max(goal[0], 90), 390), min(max(goal[1], 90), 630))
    x, y = inner + (goal - inner).clamp_magnitude(64 - MALLET)
    place = Vec2(x, min(max(y, top), bottom))
    mallet.move_to(place, duration=max(place.distance_to(mallet.center) / speed, 1 / 30), yielding=True)


def computers_goal():
    """It guards its goal, and strikes a slow puck in its own half from behind."""
    if puck.position.y > MIDDLE.y + puck.radius or puck.speed > 450:
        return HOME.lerp((puck.position.x, HOME.y), 0.4)
    ahead = world.predict(puck, 0.1).end
    line = ((240, 720) - ahead).normalized()
    if ahead.y < 90:  # There is no room behind it: knock it off the rail, and back away to let it out.
        return ahead if world.time % 1.2 < 0.6 else Vec2(240, 190)
    is_behind = (ahead - computer.center).normalized().dot(line) > 0.8
    return ahead + line * 20 if is_behind else ahead - line * 70


def serve(side):
    """In the half of the player who is to strike it, and clear of that player's mallet."""
    puck.position, puck.velocity = MIDDLE + Vec2(0, 110 * side), (0, 0)
    if world.within(puck.position, puck.radius):
        puck.position += (110, 0)
    world.add(puck)


pygame.init()
pygame.display.set_caption("Air hockey")
screen = pygame.display.set_mode((480, 720))
font, digits = pygame.font.Font(None, 30), pygame.font.Font(None, 120)


async def main():
    global score, mouse
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                mouse = event.pos
            if event.type == pygame.MOUSEBUTTONDOWN and puck not in world:
                score = [0, 0]
                serve(1)

        slide(you, mouse, YOUR_SPEED, MIDDLE.y + MALLET, 720)
        goal = computers_goal() if puck in world else HOME
        slide(computer, goal, COMPUTER_SPEED, 0, MIDDLE.y - MALLET)
        dt = await next_frame()
        events = world.step(dt)
        trail.update(dt, events=events)
        for removal in events.removals:
            scorer = goals.index(removal.by)
            score[scorer] += 1
            if score[scorer] < TO_WIN:
                serve(1 if scorer else -1)

        screen.fill("#10141e")
        pygame.draw.line(screen, "#26304a", (20, MIDDLE.y), (460, MIDDLE.y), 4)
        pygame.draw.circle(screen, "#26304a", MIDDLE, 60, 4)
        for points, y, end, mallet in zip(score, (420, 300), (700, 20), (you, computer), strict=True):
            pygame.draw.line(screen, mallet.color, (166, end), (314, end), 2)
            text = digits.render(str(points), True, "#39456a")
            screen.blit(text, text.get_rect(center=(410, y)))
        trail.draw(screen)
        draw_world(screen, world)
        if puck not in world:
            verdict = "You win!" if score[0] == TO_WIN else "The computer wins."
            text = font.render(f"{verdict} Click to play again", True, "#feca57")
            screen.blit(text, text.get_rect(center=(240, 220)))
        pygame.display.flip()


asyncio.run(main())
