"""Three witnesses to a drawn route: the network, a line of cells in one colour or its shades, and all the tints."""

import cv2
import numpy as np

from mazekit import Mask, count_neighbours
from mazekit_picture.arrays import Grid
from mazekit_picture.colours import COLOURFUL, apart, like_neighbour
from mazekit_picture.ends.places import tips
from mazekit_picture.lattice.sampler import Reading, spread
from mazekit_picture.masks import grown

_STEP = 45  # levels from one cell of a route to the next
_MOST_CELLS = 250_000  # a route among more would take long to find


def seen_route(reading: Reading) -> Mask | None:
    """The network's; but not a mark's fringe, nor the blank floor that a search has left."""
    trail = reading.trail & ~reading.walls
    is_floor = _is_blank(reading)[trail[reading.cells]].sum() > 0.8 * trail[reading.cells].sum()
    return None if trail.sum() <= 3 or is_floor else trail


def painted_route(reading: Reading) -> Mask | None:
    """The line whose colours no other cells have, as the floor's and a search's do; unless a stroke runs elsewhere."""
    if reading.walls[reading.cells].size > _MOST_CELLS or (line := _line_in(reading)) is None:
        return None
    if (stroke := _stroke(reading)) is not None:
        return line | (stroke & ~grown(reading.marks, 3)) if (line & stroke).sum() >= 0.9 * stroke.sum() else None
    tints = tinted_route(reading)
    # A route in several colours has a band in each, and the line may be only one of those.
    is_band = tints is not None and not _forks(tints) and tints[line].all() and tints.sum() > 2 * line.sum()
    return None if is_band else line


def tinted_route(reading: Reading) -> Mask | None:
    """All the tints, if they make one line; unless a stroke is longer, as it hardly tints its last square."""
    stroke = _stroke(reading)
    least = max(*reading.walls.shape, 0 if stroke is None else stroke.sum() - 1)
    tints = (each & ~reading.walls for each in (reading.tinted, reading.trail | reading.tinted))
    return min((each for each in tints if each.sum() > least and tips(each)), key=_forks, default=None)


def passed_by(route: Mask, reading: Reading) -> Mask:
    """What may pass for marks, but is only this route on its way, or a short dead end that opens off it."""
    on_its_way, marks = route & (count_neighbours(route) > 1), (reading.marks & ~route)[reading.cells]
    dead_ends = np.zeros_like(route)
    dead_ends[reading.cells] = marks & like_neighbour(marks, reading.paints, COLOURFUL)
    is_at_tip = (grown(route & ~on_its_way, 5) & dead_ends).any()  # as a large goal is
    return on_its_way if is_at_tip else on_its_way | dead_ends


def up_to_marks(route: Mask, reading: Reading) -> Mask:
    """With the opening in a thin wall between a tip and the marked cell that comes next; or the one marked block."""
    ends = route & (count_neighbours(route) < 2)
    if not reading.has_thin_walls:
        stops = ends & ~reading.marks & (count_neighbours(reading.marks & ~route) == 1)
        return np.asarray(route | (reading.marks & (count_neighbours(stops) > 0)))
    is_between = (count_neighbours(ends) > 0) & (count_neighbours(reading.marks & ~route) > 0) & ~reading.walls
    is_between[reading.cells] = False
    return np.asarray(route | is_between)


def _stroke(reading: Reading) -> Mask | None:
    """The route that was seen, if it is one line and fills no square."""
    seen = seen_route(reading)
    return seen if seen is not None and not (seen & reading.plain).any() and tips(seen) else None


def _forks(line: Mask) -> int:
    return int((line & (count_neighbours(line) > 2)).sum())


def _line_in(reading: Reading) -> Mask | None:
    """Blocks are given squares between them too, so that one search serves both kinds of maze."""
    paints, floor = reading.paints, _linked(~reading.walls[reading.cells])
    are_blocks = floor.shape != reading.walls.shape
    floor = floor if are_blocks else floor & ~reading.walls
    lines = [each for each in _patches(paints, floor) if each.sum() > max(floor.shape) and _is_line(each)]
    drawn = [each for each in lines if _is_blank(reading)[each[1::2, 1::2]].mean() < 0.2]
    own = [each for each in drawn if _has_own_colours(each[1::2, 1::2], paints, floor[1::2, 1::2])]
    plain, stroked = reading.plain[reading.cells], floor & _linked(~(reading.plain | reading.marks)[reading.cells])

    def is_dead_end(line: Mask) -> bool:
        others = [*lines, stroked] if plain[line[1::2, 1::2]].mean() > 0.5 else lines
        return any(_branches_off(line, other, floor) for other in others)

    trunks = [each for each in own if not is_dead_end(each)]
    if not trunks:
        return None
    line = max(trunks, key=lambda each: np.ptp(paints[each[1::2, 1::2]], axis=1).sum())  # long and vivid
    return line[1::2, 1::2] if are_blocks else line


def _linked(cells: Mask) -> Mask:
    """With the squares between them."""
    squares = spread(cells)
    return np.asarray(squares | (count_neighbours(squares) == 2))


def _has_hue(colours: Grid) -> Mask:
    return np.asarray(np.ptp(colours, axis=-1) > COLOURFUL)


def _is_blank(reading: Reading) -> Mask:
    """Which cells have no hue, and nothing drawn in them."""
    return np.asarray(reading.plain[reading.cells] & ~_has_hue(reading.paints))


def _patches(paints: Grid, floor: Mask) -> list[Mask]:
    """The largest areas of floor that have no sudden change of colour."""
    joined = floor & (_linked(_has_hue(paints)) | _linked(~_has_hue(paints)))
    joined[2:-1:2, 1::2] &= apart(paints[1:], paints[:-1]) < _STEP
    joined[1::2, 2:-1:2] &= apart(paints[:, 1:], paints[:, :-1]) < _STEP
    labels = cv2.connectedComponents(joined.view(np.uint8), connectivity=4)[1]
    return [labels == each + 1 for each in np.argsort(-np.bincount(labels.ravel())[1:])[:20]]


def _is_line(patch: Mask) -> bool:
    """It may touch itself, but has no branch."""
    return bool((patch & (count_neighbours(patch) == 1)).sum() <= 2 and tips(patch))


def _has_own_colours(cells: Mask, paints: Grid, floor: Mask) -> bool:
    own, others = paints[cells], paints[floor & ~cells]
    are_alike = apart(others[:, None], own[:: len(own) // 20 + 1]).min(axis=1) < _STEP / 2
    return bool(are_alike.sum() <= 2 + len(own) / 20)


def _branches_off(line: Mask, other: Mask, floor: Mask) -> bool:
    """Whether it begins in the side of the other, as a dead end that a search has tried does."""
    sides = other & ~line & (count_neighbours(other) > 1)
    links = floor & (count_neighbours(sides) > 0) & ~other
    return any(count_neighbours(links)[tip] for tip in tips(line))
