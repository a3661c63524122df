"""Any grid, of characters or of numbers, that is written in the symbols that --legend names."""

from collections.abc import Iterator
from contextlib import suppress

from mazekit import Block, Fit, FormatError, Legend, Maze, NotAMazeError, Reader, Source, find_block
from mazekit_text import arrays, jsongrid, matrix, npy
from mazekit_text.alphabet import LEGEND, Alphabet
from mazekit_text.text import TEXT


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
    return matrix.to_maze(block, legend) if symbols == legend.numbers(matrix.NUMBERS) else symbols.read(block, "legend")


def _best(source: Source, alphabet: Alphabet) -> tuple[Block, Legend]:
    found = [(block, legend) for block, legend in _readings(source, alphabet) if _uses(block, legend)]
    if not found:
        raise NotAMazeError("the file is not written in the symbols of --legend")
    return max(found, key=lambda reading: (not reading[0].stranger, len(reading[0].rows)))


def _uses(block: Block, legend: Legend) -> bool:
    if not block.stranger:
        return block.fit != Fit.NO
    return bool(block.used & set(legend.wall) and block.used & set(legend.floor))


def _readings(source: Source, alphabet: Alphabet) -> Iterator[tuple[Block, Legend]]:
    numbers, characters = alphabet.numbers(matrix.NUMBERS), alphabet.characters(TEXT)
    if npy.sniff(source.head):
        yield arrays.to_block(npy.load(source), source, alphabet), numbers
    elif jsongrid.sniff(source.head) == Fit.CERTAIN:
        yield arrays.to_block(jsongrid.numbers(jsongrid.load(source)[1]), source, alphabet), numbers
    else:
        if all(value.lstrip("-").isdigit() for role, value in alphabet.entries if role in ("wall", "floor")):
            with suppress(NotAMazeError):
                yield matrix.find_table(source, alphabet), numbers
        with suppress(NotAMazeError):
            yield find_block(source, characters.symbols), characters


READERS = [Reader("legend", "Any grid in the symbols that --legend names", sniff, read, options=(LEGEND,))]
