"""Parses an SVG file, follows references within it, and gathers the warnings about it."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import iterparse

from carom._core.checks import shown
from carom.files.levels.svg import limits

_SVG = "{http://www.w3.org/2000/svg}"
_XLINK = "{http://www.w3.org/1999/xlink}href"
_URL = re.compile(r"url\(([^)]*)\)(.*)", re.IGNORECASE | re.DOTALL)
_MOST_WARNINGS = 10


class Document:
    def __init__(self, file: BinaryIO) -> None:
        self.budget = limits.Budget()
        self.depth = 0
        self.root = self._parse(file)
        if self.root.tag != "svg":
            raise ValueError(f"it is not an SVG drawing: its first element is {shown(self.root.tag)}")
        # Of two with one id, the first counts.
        self._named = {element.get("id"): element for element in reversed(list(self.root.iter()))}
        self._problems: dict[str, dict[Element, None]] = {}

    def linked(self, element: Element) -> Element | None:
        """What its `href` names."""
        address = element.get("href", element.get(_XLINK))
        return None if address is None else self._at(address, element)

    def follow(self, value: str, element: Element) -> tuple[Element | None, str]:
        """What a value such as "url(#sky) blue" names, and the rest of the value."""
        url = _URL.match(value)
        return (self._at(url[1].strip().strip("'\""), element), url[2].strip()) if url else (None, value)

    def warn(self, element: Element, problem: str) -> None:
        self._problems.setdefault(problem, {})[element] = None

    def warnings(self) -> Iterator[str]:
        """One for each kind of problem."""
        for problem, (first, *others) in list(self._problems.items())[:_MOST_WARNINGS]:
            yield f"{label_of(first)}{f' and {len(others):,} more' * bool(others)}: {problem}"

    def _at(self, address: str, element: Element) -> Element | None:
        if not address.startswith("#"):
            raise outside_error(address)
        found = self._named.get(unquote(address[1:]))
        if found is None:
            self.warn(element, f"it refers to {shown(address)}, which is not in the drawing")
        return found

    def _parse(self, file: BinaryIO) -> Element:
        contents = file.read(limits.MOST_BYTES + 1)
        if len(contents) > limits.MOST_BYTES:
            raise ValueError(f"the drawing is past the limit of {limits.MOST_BYTES // 1_000_000} MB")
        depth = 0
        try:
            for event, element in iterparse(_Whole(contents), ("start", "end", "pi")):
                if event == "start":
                    self.budget.spend(limits.ELEMENTS)
                    element.tag = element.tag.removeprefix(_SVG)
                elif event == "pi" and element.text.startswith("xml-stylesheet"):
                    raise outside_error(element.text)
                depth += (event == "start") - (event == "end")
                self.depth = max(self.depth, depth)
                if depth > limits.MOST_DEPTH:
                    raise ValueError(f"its elements are nested past the limit of {limits.MOST_DEPTH} deep")
                if event == "end":
                    last: Element = element
        except EntitiesForbidden as error:
            raise ValueError(
                f"it declares the entity {shown(error.name)}, and entities are never expanded; "
                "save it as plain SVG"
            ) from None
        except (ParseError, LookupError) as error:
            raise ValueError(f"it is not well-formed XML: {error}") from None
        return last


class _Whole(io.BytesIO):
    """Given a long attribute a little at a time, older versions of expat scan it again at each read."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(1_000_000)


def label_of(element: Element) -> str:
    """What a message calls it."""
    name = element.get("id")
    return f"<{element.tag[:40]}>" if name is None else f"<{element.tag[:40]} id={shown(name)}>"


def outside_error(address: str) -> ValueError:
    return ValueError(f"it refers to {address[:100]!r}, outside the file, and loading fetches nothing")
