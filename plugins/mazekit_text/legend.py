"""Any grid, of characters or of numbers, that is written in the symbols that --legend names."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from mazekit import Block, Fit, FormatError, Legend, Maze, NotAMazeError, Reader, Source, find_block, find_grid
from mazekit_text import arrays, headed, jsongrid, matrix, npy
from mazekit_text.alphabet import LEGEND, Alphabet
from mazekit_text.text import TEXT

_NUMBERS = replace(matrix.NUMBERS, start="2SA", goal="3GEB", trail="4*")


def sniff(head: Source, legend: Alphabet | None = None) -> Fit:
    if legend is None:
        return Fit.NO
    if npy.sniff(head) or jsongrid.sniff(head):  # only the whole can tell
        return Fit.CERTAIN
    block, symbols = _best(head, legend)
    # With other symbols too, it may be the input to a conversion into this legend. But only if no reader could
    # then take other squares for the walls.
    return Fit.MAYBE if block.stranger and symbols.wall == TEXT.wall else Fit.CERTAIN


def read(source: Source, legend: Alphabet | None = None) -> Maze:
    if legend is None:
        raise FormatError("name the symbols with --legend, as in wall=0,floor=1")
    block, symbols = _best(source, legend)
    if block.tabular and " " not in symbols.floor:
        matrix.check(block)
    return headed.with_points(symbols.read(block, "legend"), block)


def _best(source: Source, alphabet: Alphabet) -> tuple[Block, Legend]:
    found = [(block, legend) for block, legend in _readings(source, alphabet) if _uses(block, legend)]
    if not found:
        raise NotAMazeError("the file is not written in the symbols of --legend")
    return max(found, key=lambda reading: (not reading[0].stranger, reading[0].caption.fits, len(reading[0].rows)))


def _uses(block: Block, legend: Legend) -> bool:
    if not block.stranger:
        return block.fit != Fit.NO
    return bool(block.used & set(legend.wall) and block.used & set(legend.floor))


def _readings(source: Source, alphabet: Alphabet) -> Iterator[tuple[Block, Legend]]:
    """A grid of characters exactly as it stands comes first, as that is how a legend is written."""
    is_numeric = all(value.lstrip("-").isdigit() for role, value in alphabet.entries if role in ("wall", "floor"))

    def in_legend(block: Block) -> tuple[Block, Legend]:
        stand_ins = {name: symbol for symbol, name in block.names.items()}
        legend = alphabet.legend(_NUMBERS if is_numeric else TEXT, alphabet.stand_ins | stand_ins)
        return replace(block, symbols=legend.symbols), legend

    if npy.sniff(source.head):
        yield in_legend(arrays.to_block(npy.load(source), source))
    elif jsongrid.sniff(source.head) == Fit.CERTAIN:
        yield in_legend(jsongrid.to_block(jsongrid.load(source)[1], source))
    else:
        characters = alphabet.legend(_NUMBERS if is_numeric else TEXT)
        with suppress(NotAMazeError):
            yield find_block(source, characters.symbols), characters
        with suppress(NotAMazeError):
            yield in_legend(find_grid(source))


READERS = [Reader("legend", "Any grid in the symbols that --legend names", sniff, read, options=(LEGEND,))]
