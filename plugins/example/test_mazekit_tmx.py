import base64
import gzip
import struct
import zlib

import mazekit_tmx
import pytest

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
