"""Reads a game's levels on this computer, because a browser lacks the libraries that read them.

Each goes into the site as a saved world, which `carom.load` opens there in its place. So it is the same bits
as here, and the site needs no tileset and no more of a download.
"""

import ast
import io
import warnings
from collections.abc import Callable

import carom
from carom.files.levels import READERS, prepared_name
from carom.web._project import Project

_HOMES_OF_LOAD = ("carom", "carom.files")


def prepare(project: Project, warn: Callable[[str], None]) -> dict[str, bytes]:
    """The saved worlds, by name. A file that is no level may be a picture, so it only gets a warning."""
    if not any(map(_uses_load, project.modules.values())):
        return {}
    prepared = {}
    for name in project.files:
        path = project.folder / name
        if path.suffix.lower() not in READERS:
            continue
        try:
            with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
                saved = _saved(carom.load(path))
        except (ValueError, ModuleNotFoundError) as error:
            warn(f"this will not open as a level: {error}")
        else:
            prepared[prepared_name(name, path.read_bytes())] = saved
            for warning in caught:
                warn(str(warning.message))
    return prepared


def _saved(world: carom.World) -> bytes:
    file = io.BytesIO()
    world.save(file)
    return file.getvalue()


def _uses_load(tree: ast.Module) -> bool:
    """Whether it names carom's `load`, and not only pygame's or json's."""
    names = {"carom.load", "carom.files.load"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {f"{each.asname}.load" for each in node.names if each.name in _HOMES_OF_LOAD}
        elif isinstance(node, ast.ImportFrom) and node.module in _HOMES_OF_LOAD:
            names |= {f"{each.asname or each.name}.load" for each in node.names if each.name == "files"}
            if any(each.name in ("load", "*") for each in node.names):
                return True
    loads = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr == "load")
    return any(ast.unparse(node) in names for node in loads)
