"""Writes small Tiled maps for the tests. The grid is 32 pixels square."""

import carom

H, V, D = 1 << 31, 1 << 30, 1 << 29
SQUARE = '<object id="1" x="0" y="0" width="32" height="32"/>'
# It rises to the right.
SLOPE = '<object id="1" x="0" y="32"><polygon points="0,0 32,-32 32,0"/></object>'


def element(tag, inside="", **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{tag}{written}>\n{inside}</{tag}>\n"


def properties(**values):
    """All are strings, which is Tiled's default type."""
    return element("properties", "".join(element("property", name=k, value=v) for k, v in values.items()))


def tile(tile_id, shapes="", inside="", **attributes):
    return element("tile", inside + (shapes and element("objectgroup", shapes)), id=tile_id, **attributes)


def tileset(*inside, **attributes):
    usual = {"firstgid": 1, "name": "set", "tilewidth": 32, "tileheight": 32}
    return element("tileset", "".join(inside), **usual | attributes)


def layer(rows, inside="", **attributes):
    data = element("data", ",\n".join(",".join(map(str, row)) for row in rows), encoding="csv")
    return element("layer", inside + data, width=len(rows[0]), height=len(rows), **attributes)


def thing(inside="", **attributes):
    return element("object", inside, **attributes)


def objects(*inside, **attributes):
    return element("objectgroup", "".join(inside), **attributes)


def tmx(*inside, **attributes):
    usual = {"orientation": "orthogonal", "width": 10, "height": 10, "tilewidth": 32, "tileheight": 32}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element("map", "".join(inside), **usual | attributes)


def load(folder, *inside, **attributes):
    path = folder / "level.tmx"
    path.write_text(tmx(*inside, **attributes), encoding="utf-8")
    return carom.load(path)


def corners(obstacle):
    return {(round(x, 6), round(y, 6)) for x, y in obstacle.points}


def rects(world):
    return sorted(block.rect for block in world.obstacles)
