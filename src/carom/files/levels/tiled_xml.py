"""Parses Tiled's XML files into the records of its JSON format, so that one reader serves both."""

from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from carom._core.checks import shown
from carom.files.levels.tiled_limits import DEEPEST
from carom.files.levels.tiled_records import Record, parts

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
# The list that an element joins, by its parent's tag and its own.
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("data", "chunk"): "chunks",
    ("properties", "property"): "properties",
}


def parse_xml(contents: bytes) -> Record:
    """The root element's tag becomes its `type`."""
    parser: Any = DefusedXMLParser(target=_Builder())
    try:
        parser.feed(contents)
        record: Record = parser.close()
    except DefusedXmlException:
        raise ValueError("it declares an XML entity, which is not allowed") from None
    except (ParseError, LookupError) as error:
        raise ValueError(f"it is not valid XML: {error}") from None
    return record


class _Element:
    def __init__(self, tag: str, attributes: Record) -> None:
        self.tag = tag
        self.record = attributes
        self.texts: list[str] = []
        self.gids: list[str] = []
        self.lists: dict[str, list[Record]] = {}


class _Builder:
    """The parser's target. It keeps no tree, and refuses deep nesting as it goes."""

    def __init__(self) -> None:
        self._open = [_Element("", {})]

    def start(self, tag: str, attributes: Record) -> None:
        if len(self._open) > DEEPEST:
            raise ValueError(f"its elements are nested more than {DEEPEST} deep")
        self._open.append(_Element(tag, attributes))

    def data(self, text: str) -> None:
        self._open[-1].texts.append(text)

    def end(self, tag: str) -> None:
        element = self._open.pop()
        parent, record = self._open[-1], element.record
        record |= element.lists
        if tag == "tile" and parent.tag in ("data", "chunk"):
            parent.gids.append(record.get("gid", "0"))
            return
        if tag in ("data", "chunk"):
            record["data"] = ",".join(element.gids) or "".join(element.texts)
        elif tag == "property" and "value" not in record:
            members = {each.get("name"): each["value"] for each in parts(record, "properties")}
            record["value"] = members if record.get("type") == "class" else "".join(element.texts)
        _join(parent, tag, record)

    def close(self) -> Record:
        return self._open[0].record


def _join(parent: _Element, tag: str, record: Record) -> None:
    if not parent.tag:
        parent.record = record | {"type": tag}
    elif tag in _LAYERS and parent.tag in ("map", "group"):
        parent.lists.setdefault("layers", []).append(record | {"type": _LAYERS[tag]})
    elif (parent.tag, tag) in _LISTS:
        parent.lists.setdefault(_LISTS[parent.tag, tag], []).append(record)
    elif tag in ("properties", "data"):
        parent.record |= record
    elif tag == "image":
        parent.record |= {f"image{side}": record[side] for side in ("width", "height") if side in record}
    elif tag in ("polygon", "polyline"):
        parent.record[tag] = [_point(word) for word in record.get("points", "").split()]
    elif tag in ("ellipse", "capsule", "point", "text"):
        parent.record[tag] = True
    elif tag in ("tileoffset", "objectgroup", "tileset", "object"):
        parent.record[tag] = record


def _point(word: str) -> Record:
    if word.count(",") != 1:
        raise ValueError(f"a point must be written as x,y, got {shown(word)}")
    x, y = word.split(",")
    return {"x": x, "y": y}
