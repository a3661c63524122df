"""The Tiled editor's TMX maps: a tile is a wall, and objects called `start` and `goal` are the ends."""

import base64
import cmath
import math
import re
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

import mazekit
from mazekit import Fit, FormatError, Mask, Maze, Source, Square

_FLIP_BITS = 1 << 28  # the bits of a gid from here up say how its tile is mirrored


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if re.search(r"<map\s[^>]*\btilewidth=", head.text[:2000]) else Fit.NO


def read(source: Source) -> Maze:
    try:
        root = ElementTree.fromstring(source.text)
        if root.get("orientation") != "orthogonal" or root.get("infinite") == "1":
            raise FormatError("only a finite, orthogonal map can be a maze")
        rows, cols = int(root.attrib["height"]), int(root.attrib["width"])
        source.check_size(rows, cols)
        layer, origin = _wall_layer(root)
        starts, goals = (_objects(root, name, origin) for name in ("start", "goal"))
        if len(starts) > 1:
            raise FormatError("the map has more than one object called start")
        return Maze(_walls(layer, rows, cols), starts[0] if starts else None, goals)
    except ElementTree.ParseError as fault:
        raise FormatError("this is not well-formed XML", fault.position[0], fault.position[1] + 1) from None
    except (KeyError, ValueError, ArithmeticError, RecursionError, zlib.error) as fault:
        raise FormatError(f"the map has a missing or damaged value: {fault}") from None


def _layers(parent: Element, tag: str, offset: complex = 0) -> Iterator[tuple[Element, complex]]:
    """Each layer of this kind, with its offset and those of the groups round it. A point is x + yj, in pixels."""
    for child in parent:
        moved = offset + _point(child, "offsetx", "offsety")
        if child.tag == tag:
            yield child, moved
        elif child.tag == "group":
            yield from _layers(child, tag, moved)


def _point(item: Element, x: str, y: str) -> complex:
    return complex(float(item.get(x, 0)), float(item.get(y, 0)))


def _wall_layer(root: Element) -> tuple[Element, complex]:
    layers = list(_layers(root, "layer"))
    layers = [(layer, offset) for layer, offset in layers if layer.get("name") == "walls"] or layers
    if len(layers) != 1:
        raise FormatError("expected one tile layer, or one called walls")
    return layers[0]


def _walls(layer: Element, rows: int, cols: int) -> Mask:
    stored = next(layer.iter("data"), layer)
    text, encoding, compression = stored.text or "", stored.get("encoding"), stored.get("compression")
    if encoding == "csv":
        tiles = np.array([int(tile) != 0 for tile in text.split(",")])
    elif encoding == "base64" and compression in (None, "zlib", "gzip"):
        data = base64.b64decode(text)
        if compression:  # either header, and never more than the map has room for
            data = zlib.decompressobj(wbits=32 + zlib.MAX_WBITS).decompress(data, 4 * rows * cols + 4)
        tiles = np.frombuffer(data, "<u4") != 0
    else:
        raise FormatError("save the map with its tile layer format set to CSV")
    return tiles.reshape(rows, cols)


def _objects(root: Element, name: str, origin: complex) -> tuple[Square, ...]:
    """The squares under the centres of the objects with this name."""
    width, height = int(root.attrib["tilewidth"]), int(root.attrib["tileheight"])
    centres = [
        _centre(root, item) + offset - origin
        for group, offset in _layers(root, "objectgroup")
        for item in group.iterfind(f"object[@name='{name}']")
    ]
    return tuple((int(centre.imag // height), int(centre.real // width)) for centre in centres)


def _centre(root: Element, item: Element) -> complex:
    """An object is placed by one point of itself, and turned about that point."""
    anchor, size = _anchor(root, item), _point(item, "width", "height")
    right = 1 if "left" in anchor else -1 if "right" in anchor else 0
    down = 1 if "top" in anchor else -1 if "bottom" in anchor else 0
    turn = cmath.rect(1, math.radians(float(item.get("rotation", 0))))
    return _point(item, "x", "y") + complex(right * size.real, down * size.imag) / 2 * turn


def _anchor(root: Element, item: Element) -> str:
    """A shape's is its top left. A tile's is its bottom left, unless its tileset says otherwise."""
    if "gid" not in item.attrib:
        return "topleft"
    gid = int(item.attrib["gid"]) % _FLIP_BITS
    tilesets = [each for each in root.iterfind("tileset") if int(each.attrib["firstgid"]) <= gid]
    alignment = tilesets[-1].get("objectalignment", "unspecified") if tilesets else "unspecified"
    return "bottomleft" if alignment == "unspecified" else alignment


def write(maze: Maze, tile_size: int = 16) -> str:
    size = {"width": str(maze.cols), "height": str(maze.rows)}
    tile = {"tilewidth": str(tile_size), "tileheight": str(tile_size)}
    ends = ([("start", maze.start)] if maze.start else []) + [("goal", goal) for goal in maze.goals]
    kind = {"orientation": "orthogonal", "renderorder": "right-down", "infinite": "0"}
    counters = {"nextlayerid": "3", "nextobjectid": str(len(ends) + 1)}
    root = Element("map", {"version": "1.10", "tiledversion": "1.10.2", **kind, **size, **tile, **counters})
    tileset = SubElement(root, "tileset", {"firstgid": "1", "name": "wall", **tile, "tilecount": "1", "columns": "0"})
    SubElement(tileset, "tile", id="0")
    data = SubElement(SubElement(root, "layer", {"id": "1", "name": "walls", **size}), "data", encoding="csv")
    data.text = "\n" + ",\n".join(mazekit.Legend(wall="1", floor="0").draw(maze, between=",").split()) + "\n"
    group = SubElement(root, "objectgroup", id="2", name="ends")
    for number, (name, (row, col)) in enumerate(ends, 1):
        x, y = (f"{(at + 0.5) * tile_size}" for at in (col, row))
        SubElement(SubElement(group, "object", id=str(number), name=name, x=x, y=y), "point")
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"


@mazekit.hookimpl
def mazekit_readers() -> list[mazekit.Reader]:
    return [mazekit.Reader("tmx", "A map for the Tiled editor", sniff, read, extensions=(".tmx",))]


@mazekit.hookimpl
def mazekit_writers() -> list[mazekit.Writer]:
    option = mazekit.Option("tile_size", int, "Pixels a tile in a TMX map. Default: 16.", "N")
    return [mazekit.Writer("tmx", "A map for the Tiled editor", write, extensions=(".tmx",), options=(option,))]
