"""Cut the rope. Swipe across ropes to feed the sweet to the frog, and catch the stars on the way."""

import asyncio
import math

import pygame

import carom
from carom import Vec2
from carom.draw import draw_world, next_frame

WIDTH, HEIGHT = 540, 720
ROPE, WOOD = "#d9b382", "#56648a"


# Each level hangs the sweet, and returns where the frog and the stars are.
def swing(world, sweet):
    sweet.position = (130, 220)
    world.add(carom.Rope(sweet, (130, 90), color=ROPE))
    world.add(carom.Rope(sweet, (290, 90), color=ROPE))
    return (450, 620), [(210, 280), (370, 280), (450, 420)]


def slide(world, sweet):
    sweet.position = (75, 230)
    for pin in [(75, 90), (220, 110), (250, 230)]:
        world.add(carom.Rope(sweet, pin, color=ROPE))
    world.add(carom.Curve([(45, 330), (80, 470), (190, 550), (290, 520)], thickness=10, color=WOOD))
    return (475, 420), [(75, 330), (200, 530), (345, 475)]


def catapult(world, sweet):
    sweet.position = (110, 560)
    world.add(carom.Rope(sweet, (70, 660), color=ROPE))
    world.add(carom.Spring(sweet, (240, 250), 40, stiffness=10, damping=0.1, color="#1dd1a1"))
    world.add(carom.Wall((330, 480), (330, 720), thickness=10, color=WOOD))
    world.add(carom.Wall((530, 60), (530, 720), thickness=10, color=WOOD))
    return (475, 620), [(190, 400), (360, 170), (495, 420)]


def windmill(world, sweet):
    sweet.position = (360, 270)
    wheel = world.add(carom.Arc((270, 150), 90, thickness=6, angular_velocity=1.3, ignores=sweet, color=WOOD))
    world.add(carom.Rope(sweet, wheel.at((360, 150)), color=ROPE))
    world.add(carom.Peg((270, 520), 50, kick=250, color="#ff6b81"))
    return (150, 640), [(270, 360), (270, 180), (160, 460)]


LEVELS = [swing, slide, catapult, windmill]


def start():
    global world, sweet, frog, stars
    world = carom.World(gravity=(0, 800))
    sweet = world.add(carom.Ball((0, 0), 16, elasticity=0.2, linear_drag=0.05, color="#ff6b6b"))
    place, spots = LEVELS[level](world, sweet)
    frog = world.add(carom.Peg(place, 46, captures=True))
    stars = [world.add(carom.Peg(spot, 16, sensor=True, color=(0, 0, 0, 0))) for spot in spots]


def cut(a, b):
    """Removes each link that the line from a to b crosses."""
    for link in world.links:
        p, q = link.ends
        if (q - p).cross(a - p) * (q - p).cross(b - p) <= 0 < -(b - a).cross(p - a) * (b - a).cross(q - a):
            world.remove(link)


def draw_star(center, radius, color):
    points = [center + Vec2.from_polar(radius / (1 + n % 2), math.tau * (n / 10 - 0.25)) for n in range(10)]
    pygame.draw.polygon(screen, color, points)


def draw_frog():
    pygame.draw.circle(screen, "#4cb944", frog.center, frog.radius + 1)
    gape = 3 if is_fed else max(6, 36 - sweet.position.distance_to(frog.center) / 10)
    pygame.draw.ellipse(screen, "#5a1020", (*(frog.center - (28, gape / 2 - 10)), 56, gape))
    for side in (-22, 22):
        eye = frog.center + Vec2(side, -36)
        pygame.draw.circle(screen, "white", eye, 13)
        pygame.draw.circle(screen, "black", eye + (sweet.position - eye).clamp_magnitude(6), 5)


level, score, is_fed, swipe = 0, 0, False, []
start()
pygame.init()
pygame.display.set_caption("Cut the rope")
screen, font = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.font.Font(None, 28)


async def main():
    global level, score, is_fed, swipe
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            elif event.type == pygame.MOUSEBUTTONDOWN and is_fed:
                level, is_fed = (level + 1) % len(LEVELS), False
                score = score + 3 - len(stars) if level else 0
                start()
            elif event.type == pygame.MOUSEBUTTONDOWN and event.pos[0] > WIDTH - 100 and event.pos[1] < 50:
                start()
            elif event.type == pygame.MOUSEBUTTONDOWN:
                swipe = [Vec2(*event.pos)]
            elif event.type == pygame.MOUSEMOTION and swipe:
                swipe = [*swipe[-7:], Vec2(*event.pos)]
                cut(*swipe[-2:])
            elif event.type == pygame.MOUSEBUTTONUP:
                swipe = []

        events = world.step(await next_frame())
        for enter in events.enters:
            if enter.sensor in stars:
                stars.remove(enter.sensor)
                world.remove(enter.sensor)
        is_fed = is_fed or any(removal.by is frog for removal in events.removals)
        if sweet.position.y > HEIGHT + 300:
            start()

        screen.fill("#10141e")
        draw_world(screen, world)
        draw_frog()
        for star in stars:
            draw_star(star.center, 22, "#feca57")
        if len(swipe) > 1:
            pygame.draw.lines(screen, "white", False, swipe, 3)
        screen.blit(
            font.render(f"Level {level + 1}    Stars {score + 3 - len(stars)}", True, "white"), (16, 16)
        )
        screen.blit(font.render("Retry", True, "#48bbfb"), (WIDTH - 68, 16))
        done = "Yum! Click to go on" if level + 1 < len(LEVELS) else "All fed! Click to play again"
        screen.blit(font.render(done if is_fed else "Swipe to cut", True, "#feca57"), (16, HEIGHT - 34))
        pygame.display.flip()


asyncio.run(main())
