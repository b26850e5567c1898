"""Reads an SVG drawing as a level, in which whatever is painted is solid.

document.py parses the file, and styles.py gives each element its properties. figures.py walks the tree and
lists what is painted. obstacles.py makes an obstacle of each, with strokes.py for the outline of a stroke and
solids.py for outlines that cross or are clipped.
"""

import warnings
from pathlib import Path
from typing import BinaryIO

from carom.files.levels.svg.document import Document
from carom.files.levels.svg.figures import Walker
from carom.files.levels.svg.obstacles import Builder
from carom.world import World


def read(file: BinaryIO, path: Path) -> World:
    document = Document(file)
    try:
        walker = Walker(document)
        figures = walker.figures()
    except RecursionError:  # Elements have a limit of their own.
        raise ValueError("the brackets in its CSS are nested too deeply") from None
    world = World()
    for obstacle in Builder(document).obstacles(figures, walker.page):
        world.add(obstacle)
    for problem in document.warnings():
        warnings.warn(f"{path}: {problem}", stacklevel=4)
    return world
