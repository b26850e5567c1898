"""Puts together the files of a site: the page, the runtime, and a user's game if there is one."""

import gzip
import hashlib
import html
import io
import json
import string
import zipfile
from pathlib import Path

from carom.games import GAMES
from carom.web._project import Project
from carom.web._runtime import PARTS

_PAGE = Path(__file__).parent / "page"


def site_files(runtime: Path, game: Project | str | None, levels: dict[str, bytes]) -> dict[str, bytes]:
    """`game` is a user's, the name of one of carom's, or None for the launcher. The page comes last."""
    parts = {key: (runtime / f"{key}.gz").read_bytes() for key in PARTS}
    settings: dict[str, object] = {"games": list(GAMES), "game": game}
    title = "carom"
    if isinstance(game, Project):
        parts["game"] = _archive(game, levels)
        settings = {"games": [], "script": game.script, "start": game.start}
        title = _title_of(game)
    # Named .gz, they would be unzipped on the way by some hosts and not by others.
    names = {key: _versioned(f"{key}.bin", contents) for key, contents in parts.items()}
    settings["parts"] = {key: {"file": names[key], "size": len(parts[key])} for key in parts}
    scripts = {path.name: path.read_bytes() for path in sorted(_PAGE.glob("*.js"))}
    names |= {name: _versioned(name, contents) for name, contents in scripts.items()}
    page = string.Template((_PAGE / "index.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        style=(_PAGE / "style.css").read_text(encoding="utf-8"),
        settings=json.dumps(settings).replace("<", "\\u003c"),
        modules=json.dumps({"imports": {f"./{name}": f"./{names[name]}" for name in scripts}}),
        main=names["main.js"],
    )
    files = {names[key]: contents for key, contents in (parts | scripts).items()}
    return files | {"licences.txt": (runtime / "licences.txt").read_bytes(), "index.html": page.encode()}


def _title_of(project: Project) -> str:
    """For while it loads. After that, the page's title is the caption of the game's window."""
    name = Path(project.script).stem
    return project.folder.resolve().name if name in ("main", "__main__") else name


def _versioned(name: str, contents: bytes) -> str:
    """A name that changes with the contents, so that a browser may keep the file for good."""
    stem, _, suffix = name.partition(".")
    return f"{stem}-{hashlib.sha256(contents).hexdigest()[:12]}.{suffix}"


def _archive(project: Project, levels: dict[str, bytes]) -> bytes:
    """With no dates in it, so that the same game gives the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name in project.files:
            files.writestr(zipfile.ZipInfo(name), (project.folder / name).read_bytes())
        for name, saved in levels.items():
            files.writestr(zipfile.ZipInfo(name), saved)
    return gzip.compress(archive.getvalue(), 6, mtime=0)
