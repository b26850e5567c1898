"""The manual's diagrams. Each function draws the SVG file of its own name.

Every path, hit and outline in them comes from running carom, through its public names.
"""

import math

import numpy as np
from sheet import BLUE, CLOTH, GREEN, INK, MUTED, ORANGE, RED, SOLID, Panel, Sheet

import carom
from carom import Vec2
from carom.billiards import PoolBall, Table, rack, strike


def shapes() -> Sheet:
    sheet = Sheet(320)
    y, x = np.indices((35, 70))
    points = [(16, 35), (52, 72), (96, 52), (136, 80)]
    lines = {
        "`Wall`": carom.Wall((22, 80), (125, 25)),
        "`Chain`": carom.Chain(points),
        "`Curve`": carom.Curve(points),
        "`Bounds`": carom.Bounds((22, 10, 108, 85)),
        "`Arc`": carom.Arc((56, 52), 42, 0, 1.5 * math.pi, thickness=6),
    }
    solids = {
        "`Block`": carom.Block((35, 25, 120, 55)),
        "`Polygon`": carom.Polygon([(35, 90), (50, 15), (95, 55), (150, 10), (155, 90)]),
        "`Peg`": carom.Peg((95, 52), 38),
    }
    panels = []
    for row, count, top in (lines, 5, 0), (solids, 4, 160):
        for index, (name, obstacle) in enumerate(row.items()):
            panels.append(sheet.column(index, count, name, top=top))
            panels[-1].thing(obstacle)
    sheet.column(3, 4, "`Terrain`", top=160)
    sheet.panel((595, 220), 2).thing(carom.Terrain(y > 14 + 10 * np.cos(x / 8)))
    panels[0].thing(carom.Wall((55, 98), (128, 60), thickness=14))
    for point in points:
        panels[2].dot(point)
    panels[3].disc((55, 70), 10, ORANGE)
    panels[4].text((104, 52), "`start`", anchor="start")
    panels[4].text((66, 10), "`end`", anchor="start")
    return sheet


def hit() -> Sheet:
    sheet = Sheet(270)
    world = carom.World()
    wall = world.add(carom.Wall((170, 250), (600, 195), thickness=8))
    ball = carom.Ball((130, 50), radius=42, velocity=(260, 135))
    path = world.predict(ball, 1.75, interval=2)
    (event,) = path.events.hits
    sheet.thing(wall)
    sheet.line(path.points, ORANGE, dashed=True)
    sheet.arrow(path.points[0], ball.position + ball.velocity * 0.25, ORANGE)
    sheet.disc(event.position, ball.radius, ORANGE, 0.3)
    sheet.ring(event.position, ball.radius, ORANGE)
    sheet.arrow(event.point, event.point + event.normal * 150, BLUE)
    sheet.dot(event.position)
    sheet.dot(event.point)
    for place, offset, words in (
        (event.position, (-85, 15), "`position`: the ball's centre"),
        (event.point, (45, 24), "`point`: where they touch"),
    ):
        sheet.line([place, place + offset], INK, 1)
        side = math.copysign(1, offset[0])
        sheet.text(place + offset + (6 * side, 0), words, INK, "start" if side > 0 else "end")
    sheet.text(event.point + event.normal * 168, "`normal`: from `other` toward `ball`", BLUE)
    sheet.text(event.position + Vec2(48, 8), "`ball`", ORANGE, "start")
    sheet.text(wall.b + Vec2(14, 0), "`other`", anchor="start")
    return sheet


def tunnelling() -> Sheet:
    sheet = Sheet(230)
    start, velocity, radius = Vec2(40, 15), Vec2(75, 32), 10
    per_frame, exact = sheet.column(0, 2, "Per-frame code"), sheet.column(1, 2, "carom")
    world = carom.World()
    wall = world.add(carom.Wall((228, 5), (228, 150), thickness=6))
    ball = world.add(carom.Ball(start, radius, velocity=velocity * 60, elasticity=1))
    per_frame.line([start, start + velocity * 4], ORANGE, 1, dashed=True)
    exact.line(world.predict(ball, 4 / 60).points, ORANGE, 1, dashed=True)
    for frame in range(5):
        for panel, place in ((per_frame, start + velocity * frame), (exact, ball.position)):
            panel.disc(place, radius, ORANGE)
            panel.text(place - (0, 21), str(frame + 1))
        for event in world.step(1 / 60).hits:
            exact.ring(event.position, radius, INK)
    for panel, words in (
        (per_frame, "The ball overlaps the wall in no frame"),
        (exact, "The hit is found between frames 3 and 4"),
    ):
        panel.thing(wall)
        panel.text((190, 172), words)
    return sheet


def forces() -> Sheet:
    sheet = Sheet(240)
    air, zone, radial = (
        sheet.column(index, 3, title) for index, title in enumerate(("Drag and wind", "`Zone`", "`Radial`"))
    )
    for drag, wind, color, words, place in (
        (0, 0, MUTED, "no drag", (205, 30)),
        (0.5, 0, ORANGE, "drag", (172, 182)),
        (0.5, -130, BLUE, "drag and headwind", (78, 182)),
    ):
        world = carom.World(gravity=(0, 300), air_velocity=(wind, 0))
        world.add(carom.Wall((0, 170), (250, 170)))
        ball = carom.Ball((20, 160), 6, velocity=(108, -300), linear_drag=drag)
        _flight(air, world, ball, 3, color, max_hits=1)
        air.text(place, words, color)

    world = carom.World(gravity=(0, 300))
    world.add(carom.Zone((90, 5, 70, 160), acceleration=(0, -950)))
    zone.polygon([(90, 5), (160, 5), (160, 165), (90, 165)], BLUE, 0.2)
    zone.arrow((125, 70), (125, 25), BLUE)
    _flight(zone, world, carom.Ball((15, 40), 6, velocity=(130, 0)), 1.65)
    zone.text((125, 182), "a fan that blows upward")

    world = carom.World()
    planet = world.add(carom.Radial((85, 85), -1e6, falloff=2))
    radial.dot(planet.center, BLUE)
    for turn in range(4):
        way = Vec2.from_polar(1, (turn + 0.5) * math.pi / 2)
        radial.arrow(planet.center + way * 34, planet.center + way * 12, BLUE)
    _flight(radial, world, carom.Ball((215, 85), 6, velocity=(0, -66)), 4.4)
    radial.text((125, 182), "a planet's pull")
    return sheet


def sensors() -> Sheet:
    sheet = Sheet(240)
    sensor, captures, one_way, kick = (
        sheet.column(index, 4, f"`{name}`")
        for index, name in enumerate(("sensor", "captures", "one_way", "kick"))
    )
    for panel, option in ((sensor, "sensor"), (captures, "captures")):
        world = carom.World()
        area = world.add(carom.Block((25, 70, 140, 50), **{option: True}))
        panel.polygon(area.points, GREEN, 0.25)
        path = _flight(panel, world, carom.Ball((45, 5), 11, velocity=(25, 100)), 1.65)
        for event in (*path.events.enters, *(path.events.removals or path.events.leaves)):
            place = Vec2(45, 5) + Vec2(25, 100) * event.time
            panel.ring(place, 11, INK)
            nudge = {carom.Enter: -6, carom.Leave: 4, carom.Removed: 12}[type(event)]
            panel.text(place + Vec2(18, nudge), f"`{type(event).__name__}`", INK, "start")

    world = carom.World(gravity=(0, 300))
    one_way.thing(world.add(carom.Wall((20, 95), (170, 95), one_way=(0, -1))))
    one_way.arrow((150, 135), (150, 103), MUTED)
    _flight(one_way, world, carom.Ball((30, 175), 11, velocity=(52, -310)), 2.3)

    world = carom.World(gravity=(0, 300))
    kick.thing(world.add(carom.Peg((62, 165), 24, kick=110)))
    _flight(kick, world, carom.Ball((30, 70), 11, velocity=(54, 0)), 1.75)
    return sheet


def moving() -> Sheet:
    sheet = Sheet(170)
    for index, title in enumerate(("`paddle.position = goal`", "`paddle.move_to(goal, duration=dt)`")):
        panel = sheet.column(index, 2, title)
        world = carom.World()
        paddle = world.add(carom.Block((40, 10, 14, 70)))
        ball = world.add(carom.Ball((130, 45), 12))
        panel.polygon(paddle.points, SOLID, 0.35)
        panel.ring(ball.position, ball.radius, ORANGE)
        if index == 0:
            paddle.position = (220, 45)
        else:
            paddle.move_to((220, 45), duration=1 / 60)
        hits = world.step(1 / 60).hits
        panel.arrow((62, 17), (205, 17), MUTED)
        panel.thing(paddle)
        panel.thing(ball, ORANGE)
        panel.text((190, 105), "It strikes the ball on its way" if hits else "It jumps over the ball")
    return sheet


def terrain() -> Sheet:
    sheet = Sheet(250)
    sheet.column(0, 2, "Balls meet the smoothed outline, not the pixels")
    y, x = np.indices((20, 42))
    world = carom.World()
    ground = world.add(carom.Terrain((y > 4 + 0.3 * x) | ((x > 31) & (y > 5))))
    close_up = sheet.panel((22, 55), 8)
    close_up.thing(ground)
    close_up.line([world.cast((x, -1), (0, 1)).point for x in np.arange(0.53, 41.6, 0.2)], GREEN)
    close_up.disc((16, world.cast((16, -9), (0, 1), radius=3).distance - 9), 3, ORANGE)

    sheet.column(1, 2, "Changing the ground")
    y, x = np.indices((80, 168))
    ground = carom.Terrain(y > 36 + 5 * np.cos(x / 14))
    ground.carve((28, 36), 15)
    ground.carve((72, 34), 6, to=(100, 64))
    ground.fill((140, 28), 14)
    edits = sheet.panel((402, 55), 2)
    edits.thing(ground)
    for place, words in (((28, 20), "`carve`"), ((80, 20), "`carve(to=...)`"), ((140, 6), "`fill`")):
        edits.text(place, words)
    return sheet


def predict() -> Sheet:
    sheet = Sheet(250)
    world = carom.World(gravity=(0, 500))
    sheet.thing(world.add(carom.Wall((20, 230), (740, 230))))
    sheet.thing(world.add(carom.Block((470, 40, 40, 190))))
    ball = carom.Ball((50, 200), 8, velocity=(330, -400))
    path = world.predict(ball, 3, max_hits=2, interval=1 / 20)
    for point in path.points:
        sheet.disc(point, 2, ORANGE)
    sheet.thing(ball, ORANGE)
    for event in path.events.hits:
        sheet.ring(event.position, ball.radius, INK)
    sheet.text((130, 50), "`path.points`", ORANGE)
    sheet.text(path.events.hits[0].position - (18, 10), "`path.events.hits[0]`", INK, "end")
    sheet.text(path.end - (18, 6), "`path.end`", INK, "end")
    return sheet


def aim() -> Sheet:
    sheet = Sheet(290)
    world = carom.World(gravity=(0, 500))
    sheet.thing(world.add(carom.Wall((20, 270), (740, 270))))
    ball, target = carom.Ball((50, 250), 8), world.add(carom.Peg((660, 220), 10))
    sheet.thing(target, RED)
    sheet.text(target.center + Vec2(18, 0), "target", RED, "start")
    for index, launch in enumerate(world.aim(ball, target, speed=580)):
        ball.velocity = launch
        color = (ORANGE, BLUE)[index]
        points = world.predict(ball, 5, max_hits=1, interval=1 / 20).points
        sheet.line(points, color)
        top = points[points[:, 1].argmin()]
        sheet.text((top[0], top[1] + 22), f"`launches[{index}]`", color)
    sheet.thing(ball, INK)
    return sheet


def table() -> Sheet:
    sheet = Sheet(440)
    pool = Table.nine_foot()
    panel = sheet.panel((75, 68), 240)
    panel.polygon(carom.Block((-0.05, -0.05, pool.length + 0.1, pool.width + 0.1)).points, CLOTH)
    middle = Vec2(pool.length / 2, pool.width / 2)
    for cushion in pool.cushions:
        panel.thing(cushion, GREEN)
    for number, pocket in enumerate(pool.pockets):
        panel.thing(pocket, "black")
        panel.text(pocket.center, str(number), INK)
    panel.text((middle.x, -0.2), "Each pocket shows its index in `table.pockets`")
    panel.line([(pool.head_string, 0), (pool.head_string, pool.width)], INK, 1, dashed=True)
    panel.text((pool.head_string + 0.03, 1.1), "`head_string`", INK, "start")
    for ball in rack(pool, seed=1):
        panel.thing(ball, ORANGE if ball.number else INK)
    panel.arrow(pool.foot_spot - (0.2, 0.2), pool.foot_spot - (0.03, 0.03))
    panel.text(pool.foot_spot - (0.25, 0.26), "`foot_spot`", INK)
    panel.arrow((0.1, 0.1), (0.4, 0.1))
    panel.arrow((0.1, 0.1), (0.1, 0.4))
    panel.text((0.45, 0.1), "x", INK)
    panel.text((0.1, 0.46), "y", INK)
    panel.text((0, 1.45), "head: x = 0", anchor="start")
    panel.text((pool.length, 1.45), "foot: x = `length`", anchor="end")
    return sheet


def cue() -> Sheet:
    sheet = Sheet(270)
    tip = sheet.column(0, 3, "Where the tip strikes")
    tip.disc((127, 105), 62, INK, 0.15)
    tip.ring((127, 105), 62, INK)
    for height, color in ((0.4, ORANGE), (0, INK), (-0.4, BLUE)):
        tip.disc((127, 105 - 62 * height), 6, color)
    tip.arrow((127, 40), (127, 18), MUTED)
    tip.text((127, 6), "`height` > 0")
    tip.arrow((62, 105), (40, 105), MUTED)
    tip.text((42, 68), "`side` > 0")
    tip.text((127, 192), "as the player sees it,")
    tip.text((127, 210), "when y is down the screen")

    heights = sheet.column(1, 3, "`height`, after hitting a ball")
    panel = sheet.panel(heights.corner + Vec2(20, 60), 170)
    for height, color, anchor in ((0.4, ORANGE, "start"), (0, INK, "middle"), (-0.4, BLUE, "end")):
        world = carom.World(cloth=carom.Cloth())
        ball, other = world.add(PoolBall((0, 0))), world.add(PoolBall((0.5, -0.02), 1))
        strike(ball, 2.4, (1, 0), height=height)
        path = _flight(panel, world, ball, 1.15, color)
        panel.text(path.end + Vec2(0, 0.1), f"{height:g}", color, anchor)
    panel.thing(other, RED)
    panel.arrow(other.position, path.of(other).points[13], RED)

    sides = sheet.column(2, 3, "`side`, after hitting a cushion")
    panel = sheet.panel(sides.corner + Vec2(20, 105), 170)
    for side, color in ((0.4, ORANGE), (0, INK), (-0.4, BLUE)):
        world = carom.World(cloth=carom.Cloth())
        cushion = world.add(carom.Wall((1.15, -0.55), (1.15, 0.55), elasticity=0.85, friction=0.2))
        ball = world.add(PoolBall((0, 0)))
        strike(ball, 2, (1, 0), side=side)
        path = _flight(panel, world, ball, 1.6, color)
        panel.text(path.end - (0.05, 0.08), f"{side:g}", color, "end")
    panel.thing(cushion, GREEN)
    return sheet


def _flight(
    panel: Panel,
    world: carom.World,
    ball: carom.Ball,
    seconds: float,
    color: str = ORANGE,
    max_hits: int | None = None,
) -> carom.Path:
    """Draws where the ball goes, and the ball at the end of that path."""
    path = world.predict(ball, seconds, max_hits=max_hits, interval=1 / 30)
    panel.line(path.points, color, 1.5)
    panel.disc(path.end, ball.radius, color)
    return path


DIAGRAMS = (shapes, hit, tunnelling, forces, sensors, moving, terrain, predict, aim, table, cue)
