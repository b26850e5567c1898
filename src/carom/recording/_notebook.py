"""`Recording`, which is what `record` returns, and plays in a Jupyter cell."""

import base64
import html
from pathlib import Path

# In pixels: the room that a page's controls take below its picture.
_CONTROLS = 80
_FIT = 'style="max-width: 100%"'


class Recording:
    """A recorded file. As the last expression in a Jupyter cell, it plays there."""

    __slots__ = ("_path", "_size")

    def __init__(self, path: Path, size: tuple[int, int] | None) -> None:
        self._path = path.absolute()
        self._size = size

    def __repr__(self) -> str:
        return f"<Recording in {self._path.name!r}>"

    def __fspath__(self) -> str:
        return str(self._path)

    def _repr_html_(self) -> str | None:
        """The file is embedded, so that the notebook shows it wherever it goes. A table has no picture."""
        if self._size is None:
            return None
        width, height = self._size
        suffix = self._path.suffix.lower()
        if suffix == ".html":
            page = html.escape(self._path.read_text(encoding="utf-8"))
            style = f"width: 100%; max-width: {width}px; height: {height + _CONTROLS}px; border: 0"
            return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
        data = base64.b64encode(self._path.read_bytes()).decode()
        if suffix == ".mp4":
            return f'<video controls autoplay loop muted {_FIT} src="data:video/mp4;base64,{data}"></video>'
        return f'<img alt="A recording" {_FIT} src="data:image/{suffix[1:]};base64,{data}">'
