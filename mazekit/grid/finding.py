"""Finds a grid whose symbols are not known, and splits its rows into squares."""

import re
from collections import Counter
from dataclasses import replace
from itertools import compress, pairwise, takewhile

from mazekit.errors import NotAMazeError
from mazekit.grid.blocks import SMALLEST, Block, is_outer_wall
from mazekit.grid.captions import NUMBERS_ONLY, bare_numbers
from mazekit.grid.conventions import FLOORS, SURE_GOALS, SURE_STARTS
from mazekit.grid.layout import find_block, has_word
from mazekit.grid.squares import one_character_a_square
from mazekit.grid.values import StandIns, is_delimited, split_values
from mazekit.plugin.source import Source

_SAMPLE = 400  # lines that are enough to show how a file is spelt
_AS_REGULAR = 0.7  # less than 1, as titles and headers are seldom values
_CAPTION = 4  # lines of numbers at either end: a count of cases, a size and two points
_BETWEEN_ROWS = re.compile(r"(?<=[\]}]), ?(?=[\[{][^\"])")
_QUOTED_ROW = re.compile(r"""[\s\[{(]*+(["'])((?:(?!\1).)++)\1[\s,;\]})]*+""")
_VALUE = re.compile(r".|[-+]?[\d.]+(?:[eE][-+]?\d+)?|(?!(.)\1)[^\W\d]+")  # `##` and `XXX` are runs of squares


def find_grid(source: Source) -> Block:
    """The grid in a file, with one character a square. Raises NotAMazeError if there is none."""
    sample = [line for line in source.head.lines if line.strip(" ,;\t")][:_SAMPLE]
    if (
        len(sample) == 1 and not source.partial and _BETWEEN_ROWS.search(sample[0])
    ):  # a program's nested lists, all on one line
        return find_grid(Source.of(_BETWEEN_ROWS.sub("\n", source.text).encode(), source.name, source.max_size))
    stand_ins, tabular = StandIns(), _is_table(sample)
    lines = _packed(source.lines, sample, stand_ins) if tabular else _unquoted(source.lines, sample)
    filled = [index for index, line in enumerate(lines) if line.strip(" ,;\t")]
    typical = _typical([lines[index].rstrip() for index in filled[:_SAMPLE]])
    if not typical:
        raise NotAMazeError("found no rows")
    captions = _number_lines(source.lines, lines, filled, typical)
    block = find_block(
        source, _alphabet(typical, tabular), ["" if at in captions else line for at, line in enumerate(lines)]
    )
    around = source.lines[: block.numbers[0] - 1], source.lines[block.numbers[-1] :]
    above, below = ([line for line in part if line.strip(" ,;\t")] for part in around)
    block = replace(block, above=above, below=below, tabular=tabular, names=stand_ins.names)
    if tabular and _has_column_names(block):
        raise NotAMazeError("a table with named columns is not a maze")
    return _with_own_symbols(one_character_a_square(_without_title(block)))


def _with_own_symbols(block: Block) -> Block:
    """With every character that occurs as a symbol; and the blank too, if short rows are all the floor there is."""
    symbols = "".join(block.counts)
    grounds = [symbol for symbol, count in block.counts.items() if count > 1 or symbol in FLOORS]
    return replace(block, symbols=symbols if len(grounds) > 1 or " " in symbols else symbols + " ")


def _without_title(block: Block) -> Block:
    """A title as wide as the grid passes for a row, but it lies outside the outer wall and has other symbols."""
    ground = {symbol for symbol, _ in block.counts.most_common(2)}
    has_others = len(set(block.rows[0]) - ground - {" "}) > 2 and not block.rows[0].isdigit()  # more than two ends
    if len(block.rows) <= SMALLEST or not has_others or not is_outer_wall(block.rows[1], block.width):
        return block
    title = block.source.lines[block.numbers[0] - 1]
    return replace(block, rows=block.rows[1:], numbers=block.numbers[1:], above=[*block.above, title])


def _is_table(lines: list[str]) -> bool:
    """Whether the lines are about as regular when counted in values as when counted in characters."""
    values = [len(row) if _are_values(line, row := split_values(line)) else 0 for line in lines]
    characters = [len(line.rstrip()) for line in lines]

    def regularity(widths: list[int]) -> int:
        are_alike = (width == below > 1 for width, below in pairwise(widths))
        return sum(compress(characters, are_alike))

    if len(lines) == 1:
        return values[0] > 1
    return regularity(values) > _AS_REGULAR * regularity(characters)


def _are_values(line: str, values: list[str]) -> bool:
    """Between other characters than digits, a blank may be a square. Only a delimiter makes those values."""
    kinds = Counter(values)
    if 4 * sum(count for value, count in kinds.items() if not _VALUE.fullmatch(value)) > len(values):
        return False
    return is_delimited(line) or 2 * sum(count for value, count in kinds.items() if value[-1].isdigit()) >= len(values)


def _packed(lines: list[str], sample: list[str], stand_ins: StandIns) -> list[str]:
    """Each row of values with one character a value. A line of other words stays as it is."""
    lines_with = Counter(value for line in sample for value in set(split_values(line)))

    def pack(line: str) -> str:
        values = split_values(line)
        if len(packed := "".join(values)) == len(values) and "//" not in packed:
            return packed
        words = sum(lines_with[value] < 2 and value.isalpha() for value in values if len(value) > 1)
        is_prose = 3 * words >= len(values) or len(values) == 1 or line.lstrip().startswith(("//", "# "))
        return line if is_prose else "".join(map(stand_ins.__getitem__, values))

    return [pack(line) if line else line for line in lines]


def _unquoted(lines: list[str], sample: list[str]) -> list[str]:
    """Without the quotes round each row, if the rows are a program's strings or a spreadsheet's one column."""
    if 2 * sum(bool(_QUOTED_ROW.fullmatch(line)) for line in sample) <= len(sample):
        return lines
    return [match[2] if (match := _QUOTED_ROW.fullmatch(line)) else line for line in lines]


def _typical(lines: list[str]) -> list[str]:
    """The lines of the width that is most like a grid's, or all of them if no two are alike."""
    wordless = (line for line in lines if not any(len(set(word)) > 3 for word in re.findall(r"[^\W\d_]+", line)))
    widths = Counter(map(len, wordless))
    width = max(widths, key=lambda width: (widths[width] - 1) ** 2 * width, default=0)
    return [line for line in lines if len(line) == width] if widths[width] > 1 else lines


def _alphabet(typical: list[str], tabular: bool) -> str:
    """The characters that recur from line to line, the usual marks, and all else that stands among those."""
    if not any("|" in line for line in typical):  # then a rule is no part of a frame, and must not pass for a row
        typical = [line for line in typical if line.strip(" -=~`")]
    lines_with = Counter(char for line in typical for char in set(line))
    common = {char for char, count in lines_with.items() if count > 1}
    is_numeric = tabular or any(map(str.isdigit, common)) or not common

    def is_row(line: str) -> bool:
        is_header = not is_numeric and NUMBERS_ONLY.fullmatch(line)
        return not (is_header or has_word(line, "".join(set(line) - common)))

    rows = filter(is_row, typical)
    return "".join(sorted(common.union(" ", filter(str.isalpha, SURE_STARTS + SURE_GOALS), *rows)))


def _number_lines(lines: list[str], packed: list[str], filled: list[int], typical: list[str]) -> set[int]:
    """The lines of a size or a point at either end, which could pass for short rows of a grid of digits."""
    width = max(map(len, typical))

    def is_caption(index: int) -> bool:
        line = lines[index]
        numbers = bare_numbers([line]) if len(packed[index].rstrip()) != width else []
        is_size_and_points = len(numbers) in (4, 6) and sorted(numbers[:2]) == sorted([len(typical), width])
        is_packed_row = re.search(r"\d{6}|\b0\d", line)
        return bool(numbers) and (len(numbers) <= 2 or is_size_and_points) and not is_packed_row

    header = list(takewhile(is_caption, [at for at in filled[:_SAMPLE] if not _is_title(lines[at])][:_CAPTION]))
    footer = list(takewhile(is_caption, filled[: -_CAPTION - 1 : -1]))
    is_cut_row = len(footer) == 1 and not header and footer[0] - 1 in filled[-2:]
    return {*header, *([] if is_cut_row else footer)}


def _is_title(line: str) -> bool:
    return not NUMBERS_ONLY.fullmatch(line) and bool(re.search(r"[^\W\d]{3}|^\s*(#|//|```)", line))


def _has_column_names(block: Block) -> bool:
    if not block.above or not is_delimited(block.above[-1]):
        return False
    fields = re.split("[,;\t]", block.above[-1].rstrip(" ,;\t"))
    names = [field for field in fields if re.search(r"[^\W\d]", field)]
    return len(names) >= max(2, block.width - 1) and len(fields) == block.width
