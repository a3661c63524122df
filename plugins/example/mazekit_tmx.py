"""The Tiled editor's TMX maps: a tile is a wall, and objects called `start` and `goal` are the ends."""

import base64
import re
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

import mazekit
from mazekit import Fit, FormatError, Mask, Maze, Source, Square


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if re.search(r"<map\s[^>]*\btilewidth=", head.text[:2000]) else Fit.NO


def read(source: Source) -> Maze:
    try:
        root = ElementTree.fromstring(source.text)
        if root.get("orientation") != "orthogonal" or root.get("infinite") == "1":
            raise FormatError("only a finite, orthogonal map can be a maze")
        rows, cols = int(root.attrib["height"]), int(root.attrib["width"])
        source.check_size(rows, cols)
        starts, goals = _objects(root, "start"), _objects(root, "goal")
        if len(starts) > 1:
            raise FormatError("the map has more than one object called start")
        return Maze(_walls(root, rows, cols), starts[0] if starts else None, goals)
    except ElementTree.ParseError as fault:
        raise FormatError("this is not well-formed XML", fault.position[0], fault.position[1] + 1) from None
    except (KeyError, ValueError, ArithmeticError, zlib.error) as fault:
        raise FormatError(f"the map has a missing or damaged value: {fault}") from None


def _walls(root: Element, rows: int, cols: int) -> Mask:
    layers = root.findall(".//layer[@name='walls']/data") or root.findall(".//layer/data")
    if len(layers) != 1:
        raise FormatError("expected one tile layer, or one called walls")
    text, encoding, compression = layers[0].text or "", layers[0].get("encoding"), layers[0].get("compression")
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


def _objects(root: Element, name: str) -> tuple[Square, ...]:
    """The squares under the centres of the objects with this name."""
    squares = []
    for item in root.iterfind(f".//object[@name='{name}']"):
        x, y, width, height = (float(item.get(key, 0)) for key in ("x", "y", "width", "height"))
        y += height / (-2 if "gid" in item.attrib else 2)  # a tile object is placed by its bottom edge
        squares.append(
            (int(y // int(root.attrib["tileheight"])), int((x + width / 2) // int(root.attrib["tilewidth"])))
        )
    return tuple(squares)


def write(maze: Maze, tile_size: int = 16) -> str:
    size = {"width": str(maze.cols), "height": str(maze.rows)}
    tile = {"tilewidth": str(tile_size), "tileheight": str(tile_size)}
    root = Element("map", {"version": "1.10", "orientation": "orthogonal", **size, **tile})
    tileset = SubElement(root, "tileset", {"firstgid": "1", "name": "wall", **tile, "tilecount": "1", "columns": "0"})
    SubElement(tileset, "tile", id="0")
    data = SubElement(SubElement(root, "layer", {"id": "1", "name": "walls", **size}), "data", encoding="csv")
    data.text = "\n" + ",\n".join(mazekit.Legend(wall="1", floor="0").draw(maze, between=",").split()) + "\n"
    group = SubElement(root, "objectgroup", id="2", name="ends")
    ends = ([("start", maze.start)] if maze.start else []) + [("goal", goal) for goal in maze.goals]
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
