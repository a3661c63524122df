"""A screenshot of a text maze. Its characters are cut apart, those that look alike are one symbol, and that is text."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, groupby
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import FormatError, Mask, Maze, MazeError, NotAMazeError, Square, gaps, squares_of
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Pixels, Points, sides, unit
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.see.gist import read_sign
from mazekit_picture.see.inscriptions import read_inscription

_LARGEST = 10_000_000  # pixels in a screenshot
_FEWEST = 12  # copies of a character that show where the lines and the columns are
_ALIKE, _SAME = 0.78, 0.95  # correlations: with a glyph that is sought, and between two copies of one character
_SAME_HUE = 0.85  # the cosine between the colours of two such copies
_RARE = 2  # a symbol that occurs no more often may be an end
_FRAMED = 0.7  # of the border
_MOST_SYMBOLS = 5  # in a line of a maze
_ADVANCE, _LEADING = 1.2, 2.05  # a column is about this many times as wide as a #, and a line this many columns high
_SPECTRUM = 1 << 16  # samples
_CELL = 8, 16  # pixels across and down, to which each character is brought
_UNUSUAL = "jnquvwy"  # letters with no conventional role, so that the grid's structure decides theirs
_UNCLEAR = "it shows a maze in text, but its characters are not clear; copy the text itself, and give that"


class _Screen(NamedTuple):
    xs: Grid  # where the columns begin and end
    ys: Grid
    symbols: Grid  # for each character, the number of its symbol; a blank is -1
    looks: list[Grid]  # of each symbol


def read_typed(pixels: Pixels, read_text: Callable[[str], Maze]) -> tuple[Maze, Points] | None:
    """The maze, and the pixel at each corner of its squares; or None if this is no such picture."""
    if pixels.size > 3 * _LARGEST or (ink := _ink(pixels)) is None:
        return None
    for glyph in _common_glyphs(ink):
        if (screen := _screen(pixels, ink, glyph)) and (block := _maze_block(screen)) and not _runs_on(ink, block):
            try:
                maze = read_text(text := _as_text(block, pixels))
            except NotAMazeError:
                continue
            except MazeError:
                if _is_drawn(ink, block):
                    continue
                raise FormatError(_UNCLEAR) from None
            if (corners := _corners(maze, block)) is not None and _is_whole(maze):
                return replace(maze, format="", roles="", direction_guessed={"S", "G"}.isdisjoint(text)), corners
    return None


def _runs_on(ink: Grid, block: _Screen) -> bool:
    """Whether most lines go on at both ends, so that the glyph was the floor's and the outer wall lies beyond."""
    step = block.xs[1] - block.xs[0]
    beside = _cells(ink, np.array([block.xs[0] - step, *block.xs, block.xs[-1] + step]), block.ys)[:, [0, -1]]
    return bool((beside.max(axis=(2, 3, 4)) > ink.max() / 4).mean() > _FRAMED)


def _is_drawn(ink: Grid, block: _Screen) -> bool:
    """Whether one stroke runs over many lines and columns, so that the glyphs are only dots or numbers in a drawing."""
    rows, cols = (slice(max(0, round(cuts[0])), round(cuts[-1])) for cuts in (block.ys, block.xs))
    _, _, boxes, _ = cv2.connectedComponentsWithStats((ink[rows, cols] > ink.max() / 4).view(np.uint8))
    return bool((boxes[1:, 2:4] > 3 * (block.ys[1] - block.ys[0])).all(axis=1).any())


def _is_whole(maze: Maze) -> bool:
    """A side is open if the glyph that was sought is the route's, and full of gaps if the columns were cut amiss."""
    is_framed = all(side.mean() > _FRAMED for side in sides(maze.walls)) and len(gaps(maze.walls)) <= trust.FEW_GAPS
    return is_framed and trust.is_maze(maze.walls, is_vouched_for=bool(maze.start and maze.goals))


def _ink(pixels: Pixels) -> Grid | None:
    """Each pixel's distance from the background, if much of the picture has exactly that colour."""
    sample = pixels[::7, ::7].reshape(-1, 3)
    colours, counts = np.unique(sample @ np.array([1 << 16, 1 << 8, 1]), return_counts=True)
    if counts.max() < 0.25 * len(sample):
        return None
    background = (*int(colours[counts.argmax()]).to_bytes(3), 0)
    return np.asarray(np.maximum.reduce(cv2.split(cv2.absdiff(pixels, np.array(background, float)))))


def _common_glyphs(ink: Grid) -> Iterator[Grid]:
    """One copy of each of the commonest small, compact shapes, with a pixel round it."""
    _, _, boxes, _ = cv2.connectedComponentsWithStats((ink > ink.max() / 5).view(np.uint8))
    compact = [
        box for box in boxes[1:, :4].tolist() if min(box[2:]) >= 5 and max(box[2:]) < min(80, 2.3 * min(box[2:]))
    ]
    for size, count in Counter(tuple(box[2:]) for box in compact).most_common(3):
        left, top, width, height = [box for box in compact if tuple(box[2:]) == size][count // 2]
        if count >= _FEWEST / 3:
            yield np.pad(ink, 1)[top : top + height + 2, left : left + width + 2]


def _screen(pixels: Pixels, ink: Grid, glyph: Grid) -> _Screen | None:
    """The characters from the first copy of a glyph to the last, if those lie in a terminal's lines and columns."""
    soft, sought = (
        cv2.GaussianBlur(each.astype(np.float32), (0, 0), len(glyph) / 16) for each in (np.pad(ink, 1), glyph)
    )
    match = cv2.matchTemplate(soft, sought, cv2.TM_CCOEFF_NORMED)
    places = np.argwhere((match > _ALIKE) & (match == cv2.dilate(match, np.ones(np.array(glyph.shape) * 2 // 3))))
    if len(places) < _FEWEST:
        return None
    ys, xs = (places + np.array(glyph.shape) / 2 - 1).T
    (top, left), (bottom, right) = places.min(axis=0), places.max(axis=0) + glyph.shape
    area = ink[top:bottom, left:right]
    if (cols := _cuts(xs, _ADVANCE * (glyph.shape[1] - 2), area.sum(axis=0))) is None:
        return None
    if (rows := _cuts(ys, _LEADING * (cols[1] - cols[0]), area.sum(axis=1))) is None:
        return None
    cells, colours = (_cells(each, cols, rows) for each in (ink, pixels))
    return _Screen(cols, rows, *_symbols(cells[..., 0], _hues(cells, colours)))


def _cells(image: Grid, xs: Grid, ys: Grid) -> Grid:
    """Each character at one size, without its rim: by line, column, y, x and channel."""
    left, top = max(0, int(2 * xs[0] - xs[1])), max(0, int(2 * ys[0] - ys[1]))  # only the text is blurred, for speed
    image, xs, ys = image[top : int(2 * ys[-1] - ys[-2]), left : int(2 * xs[-1] - xs[-2])], xs - left, ys - top
    shape, step = (len(ys) - 1, len(xs) - 1), np.array([xs[1] - xs[0], ys[1] - ys[0]]) / _CELL
    to_picture = np.column_stack([np.diag(step), np.array([xs[0], ys[0]]) + step / 2 - 0.5])
    blurred = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.8 * step[0])
    sheet = cv2.warpAffine(
        blurred, to_picture, np.multiply(shape[::-1], _CELL).tolist(), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    )
    return np.asarray(sheet.reshape(shape[0], _CELL[1], shape[1], _CELL[0], -1).swapaxes(1, 2)[:, :, 1:-1, 1:-1])


def _hues(ink: Grid, colours: Grid) -> Grid:
    """For each character, the way that its colours go as its ink grows."""
    return unit(((ink - ink.mean(axis=(2, 3), keepdims=True)) * colours).sum(axis=(2, 3)).reshape(-1, 3))


def _cuts(centres: Grid, usual: float, profile: Grid) -> Grid | None:
    """Between evenly spaced characters, about the usual distance apart, of which these are some.

    A glyph that recurs at every third place fits other spacings too, so the profile of all the ink has a say.
    """
    periods = usual * np.geomspace(0.72, 1.45, 200 + round(12 * np.ptp(centres) / usual))
    values, counts = np.unique(centres, return_counts=True)
    phases = np.exp(2j * np.pi * values / periods[:, None]) @ counts / len(centres)
    rhythm = np.abs(np.fft.rfft(profile, _SPECTRUM))[(_SPECTRUM / periods).round().astype(int)] / profile.sum()
    best = int((np.abs(phases) + 0.2 * rhythm - 0.05 * np.abs(np.log(periods / usual))).argmax())
    period, first = periods[best], np.angle(phases[best]) / (2 * np.pi)
    numbers = (centres / period - first).round()
    if np.abs(phases[best]) < 0.8 or np.ptp(numbers) < 4:
        return None
    return np.asarray((np.arange(numbers.min(), numbers.max() + 2) - 0.5 + first) * period)


def _symbols(cells: Grid, hues: Grid) -> tuple[Grid, list[Grid]]:
    flat = cells.reshape(-1, cells[0, 0].size)
    shapes = unit(flat)
    symbols, looks = np.full(len(flat), -1), list[Grid]()
    left = np.flatnonzero(flat.max(axis=1) > 0.25 * np.percentile(flat.max(axis=1), 90))
    while len(left):
        some = left[:: len(left) // 200 + 1]
        typical = some[(shapes[some] @ shapes[some].T > _SAME).sum(axis=1).argmax()]
        look = shapes[left[shapes[left] @ shapes[typical] > _SAME]].mean(axis=0)
        misfits = 1 - shapes[left] @ unit(look)
        alike = (misfits < 1 - _SAME) & (hues[left] @ hues[typical] > _SAME_HUE)
        if alike.sum() > _FEWEST:  # where its copies are exact, an S that is only like an O is another symbol
            alike &= misfits < 0.015 + 8 * np.percentile(misfits[alike], 90)
        alike |= left == typical
        symbols[left[alike]], left = len(looks), left[~alike]
        looks.append(look.reshape(cells.shape[2:]))
    return symbols.reshape(cells.shape[:2]), looks


def _maze_block(screen: _Screen) -> _Screen | None:
    """The longest run of plain lines, as a prompt or a title is none."""
    if (screen.symbols[1::2] < 0).all():  # a blank line between each two
        screen = screen._replace(ys=_paired(screen.ys), symbols=screen.symbols[::2])
    ends = [np.flatnonzero(row >= 0)[-1] + 1 for row in screen.symbols if row.max() >= 0]
    width = max(ends, key=lambda end: (ends.count(end), end), default=0)
    is_plain = [_is_plain(line, width) for line in screen.symbols.tolist()]
    runs = [list(rows) for plain, rows in groupby(range(len(is_plain)), is_plain.__getitem__) if plain]
    rows = max(runs, key=len, default=[])
    cols = np.flatnonzero((screen.symbols[rows, :width] >= 0).any(axis=0))
    if min(len(rows), len(cols)) < 5:
        return None
    xs, ys = screen.xs[cols[0] : cols[-1] + 2], screen.ys[rows[0] : rows[-1] + 2]
    symbols = screen.symbols[rows, cols[0] : cols[-1] + 1]
    if (symbols[:, 1::2] < 0).all():  # a space between each two characters
        xs, symbols = _paired(xs), symbols[:, ::2]
    return _Screen(xs, ys, symbols, screen.looks)


def _is_plain(line: list[int], width: int) -> bool:
    """Whether it keeps to the width, and has few symbols; but between two outer walls, it may hold any numbers."""
    drawn = [symbol for symbol in line[:width] if symbol >= 0]
    runs_on = min(line[width : width + 3], default=-1) >= 0
    return bool(drawn) and not runs_on and (len(set(drawn)) <= _MOST_SYMBOLS or drawn[0] == line[width - 1])


def _paired(cuts: Grid) -> Grid:
    """Round every second character, with half of the blank on each side of it."""
    step = cuts[1] - cuts[0]
    return np.asarray(cuts[0] - step / 2 + 2 * step * np.arange(len(cuts) // 2 + 1))


def _as_text(block: _Screen, pixels: Pixels) -> str:
    """Empty, unless it is line art or has a frame of one symbol."""
    symbols, frame = block.symbols, np.concatenate(sides(block.symbols))
    counts = Counter(symbols[symbols >= 0].tolist())
    strokes = {symbol: _stroke(block.looks[symbol]) for symbol in counts}
    ((wall, share),) = Counter(frame.tolist()).most_common(1)
    has_one_wall = share > _FRAMED * len(frame)
    is_line_art = {"-", "|"} <= set(strokes.values()) and not (has_one_wall and wall == symbols[0, 0])
    if (frame >= 0).mean() < _FRAMED or not (is_line_art or has_one_wall):
        return ""
    if is_line_art:
        names = _line_art_names(block, strokes, pixels)
    else:
        names = {symbol: strokes[symbol] for symbol in counts if counts[symbol] > _RARE} | {wall: "#"}
    if sum(count for symbol, count in counts.items() if symbol not in names) > _RARE:
        raise FormatError(_UNCLEAR)
    spare = cycle(_UNUSUAL)
    names = {symbol: name or next(spare) for symbol, name in names.items()} | {-1: " "}
    rows = [
        [names.get(symbol) or _letter(block, (row, col), pixels) or next(spare) for col, symbol in enumerate(line)]
        for row, line in enumerate(symbols.tolist())
    ]
    return "".join("".join(row) + "\n" for row in rows)


def _line_art_names(block: _Screen, strokes: dict[int, str], pixels: Pixels) -> dict[int, str]:
    """For all symbols but those that may be ends. Among numbers or arrows, only one S and one G can be."""
    symbols, in_cells = block.symbols, np.zeros_like(block.symbols, bool)
    in_cells[1::2] = (symbols[::2] != symbols[0, 0]).all(axis=0)
    places = {symbol: symbols == symbol for symbol in strokes}
    held = {symbol for symbol in strokes if in_cells[places[symbol]].all()}  # even a letter as narrow as a bar
    rare = {symbol for symbol in strokes if places[symbol].sum() <= _RARE and (symbol in held or not strokes[symbol])}
    names = {symbol: _in_line_art(strokes[symbol], places[symbol]) for symbol in strokes.keys() - rare}
    if len(held) > _RARE + 1:
        letters = {symbol: _letter(block, squares_of(places[symbol])[0], pixels) for symbol in held & rare}
        are_paired = sorted(filter(None, letters.values())) == ["G", "S"]
        names |= dict.fromkeys(held, " ") | {symbol: each for symbol, each in letters.items() if each and are_paired}
    return names | {symbols[0, 0]: "+"}


def _in_line_art(stroke: str, places: Mask) -> str:
    """Only lines of walls hold dashes and posts, so whatever is also between them, and is no bar, is a route."""
    if not places[1::2].any():
        return "-" if stroke == "-" else "+"
    return "|" if stroke == "|" else "*"


def _letter(block: _Screen, square: Square, pixels: Pixels) -> str:
    (top, bottom), (left, right) = block.ys[square[0] :][:2], block.xs[square[1] :][:2]
    width = min(right - left, 0.6 * (bottom - top))  # without the blanks beside it
    box = (left + right - width) / 2, top + 0.2 * (bottom - top), width, 0.6 * (bottom - top)
    around = np.array([[1.5 * left - 0.5 * right, top], [2 * (right - left), bottom - top]])  # as a word may overhang
    meaning = read_inscription(pixels, *around) or read_sign(pixels, box).meaning
    return {Meaning.START: "S", Meaning.GOAL: "G"}.get(meaning, "")


def _stroke(look: Grid) -> str:
    """The character, if it is only a dash, a bar, or a dot on the line's foot."""
    rows, cols = np.nonzero(look > 0.6 * look.max())
    if np.ptp(rows) < 0.2 * len(look):
        return "." if rows.mean() > 0.63 * len(look) else "-"
    return "|" if np.ptp(cols) < look.shape[1] / 2 and np.ptp(rows) > 0.4 * len(look) else ""


def _corners(maze: Maze, block: _Screen) -> Points | None:
    """A square is one character or a few; in line art, a post is one and a cell has those between."""
    chars, (left, right) = len(block.xs) - 1, block.xs[[0, -1]]
    if maze.rows != len(block.ys) - 1 or maze.cols > chars:
        return None
    stride, rest = divmod(chars - 1, max(maze.cols // 2, 1))
    if chars % maze.cols and maze.cols % 2 and not rest:
        xs = block.xs[[at + side for at in range(0, chars, stride) for side in (0, 1)]]
    else:
        xs = np.linspace(left, right, maze.cols + 1)
    return np.asarray(np.dstack(np.meshgrid(xs, block.ys)) - 0.5, np.float32)
