"""Makes the manual's diagrams, and its pictures of the games' demos. Run it with `make pictures`."""

from pathlib import Path

import pygame
from diagrams import DIAGRAMS
from looks import draw_looks
from PIL import Image

from carom import Vec2
from carom.games import GAMES
from carom.games.launcher import Launcher
from carom.games.pool.rules import NINE_BALL
from carom.games.pool.screen import Pool
from carom.games.pool.strokes import Stroke
from carom.games.shell import Canvas, Session, theme

FOLDER = Path(__file__).parent
FRAME = 1 / 30
# Each demo's seed, and how many seconds into it the picture is taken.
MOMENTS = {
    "break": (11, 1.5),
    "pool": (1, 8.0),
    "gorillas": (1, 2.6),
    "tank": (1, 4.0),
    "windball": (1, 4.0),
    "sandbox": (1, 2.2),
}


def save(name: str, session: Session, seconds: float, width: int) -> None:
    canvas = Canvas(pygame.Surface(theme.STAGE))
    for _ in range(round(seconds / FRAME)):
        session.update(FRAME)
        session.draw(canvas)
    picture = Image.frombytes("RGB", theme.STAGE, pygame.image.tobytes(canvas.surface, "RGB"))
    picture = picture.crop((0, 0, picture.width, theme.FOOTER))
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    path = FOLDER / f"{name}.jpg"
    picture.save(path, quality=88, subsampling=0, optimize=True)
    print(f"{path.name:<14}{path.stat().st_size / 1000:>4.0f} kB")


def curving() -> Session:
    """Nine-ball, with the cue raised to bend the ball round the rack."""
    session = Session(Pool, 1, rules=NINE_BALL)
    session.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_4))
    assert isinstance(session.game, Pool)
    session.game.player.stroke = Stroke(-0.5, 4.4, Vec2(0.5, 0), 1.08)
    return session


if __name__ == "__main__":
    for diagram in DIAGRAMS:
        (FOLDER / f"{diagram.__name__}.svg").write_text(str(diagram()), encoding="utf-8")
    draw_looks().save(FOLDER / "looks.png", optimize=True)
    save("launcher", Session(Launcher, 11), 2.2, 1100)
    save("pool-curve", curving(), 0.1, 640)
    for name, (seed, seconds) in MOMENTS.items():
        save(name, Session(GAMES[name].load(), seed, demo=True), seconds, 640)
