import base64
import gzip
import struct
import zlib

import mazekit_tmx
import pytest
import pytiled_parser

import mazekit
import mazekit.testing

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <layer name="grass"><data encoding="csv">5,5,5,5,5,5</data></layer>
 <layer name="walls"><data encoding="base64" compression="{}">{}</data></layer>
 <objectgroup>
  <object name="start" x="0" y="0" width="8" height="8"/>
  <object name="goal" gid="3" x="16" y="8" width="8" height="8"/>
 </objectgroup>
</map>"""


def test_it_keeps_the_contract():
    mazekit.testing.check_plugin(mazekit_tmx)


@pytest.mark.parametrize("method", [zlib, gzip])
def test_the_installed_plugin_reads_a_compressed_map(method):
    tiles = base64.b64encode(method.compress(struct.pack("<6I", 0, 0x80000007, 0, 0, 0, 0))).decode()
    assert mazekit.solve(mazekit.read(MAP.format(method.__name__, tiles).encode())).moves == "DRRU"


def test_its_option_is_offered():
    assert b'tilewidth="32"' in mazekit.encode(mazekit.generate(2, 2), "tmx", tile_size=32)


@pytest.mark.parametrize(
    ("around_walls", "tileset", "start"),
    [
        ('offsetx="-8"', "", '<object name="start" x="0" y="8" width="8" height="8"/>'),
        ("", "", '<object name="start" x="16" y="16" width="8" height="8" rotation="180"/>'),
        ("", 'objectalignment="center"', '<object name="start" gid="1" x="13" y="9" width="8" height="8"/>'),
        ("", 'objectalignment="topright"', '<object name="start" gid="1" x="16" y="8" width="8" height="8"/>'),
    ],
)
def test_an_end_is_where_tiled_shows_it(around_walls, tileset, start):
    text = f"""<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
     <tileset firstgid="1" {tileset}/>
     <group {around_walls}><layer offsety="80"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer></group>
     <group offsety="30"><objectgroup offsety="50">{start}</objectgroup></group>
    </map>"""
    assert mazekit.read(text.encode()).start == (1, 1)


def test_another_parser_reads_what_it_writes(tmp_path):
    mazekit.write(mazekit.generate(2, 3), tmp_path / "level.tmx")
    walls, ends = pytiled_parser.parse_map(tmp_path / "level.tmx").layers
    assert (len(walls.data), [item.name for item in ends.tiled_objects]) == (5, ["start", "goal"])
