"""Which symbols are the walls. Convention and structure are both evidence, and plain structure outranks convention."""

import numpy as np

from mazekit.errors import FormatError, NotAMazeError
from mazekit.grid.conventions import EMPTY, FLOORS, WALLS
from mazekit.grid.readings import FRAMED, HALF, MOSTLY, Reading, ambiguity, outer_ring
from mazekit.model.cells import is_thin

_CANDIDATES = 4  # the commonest symbols: a frame, a wall, a floor and a trail
_NO_WALL = "no symbol is plainly a wall; if this is a maze, name its symbols with --legend"


def find_walls(bare: Reading, own: bool) -> Reading:
    """The reading with walls, from one that has only its ends.

    In an alphabet of our `own`, it may be a copy of a file that we wrote; so it takes more to overrule that.
    """
    rim = _rim(bare)
    inner = [symbol for symbol in bare.legend.floor if symbol not in rim]
    if rim and len(inner) + len(rim) > 2:
        return _inside_a_frame(bare, rim, inner[:_CANDIDATES])
    readings = [bare.walled(symbol) for symbol in bare.legend.floor[:_CANDIDATES]]
    usual = _usual(readings)
    if usual and usual.frame >= FRAMED and usual.is_thin:
        return usual
    others = [reading for reading in readings if reading is not usual]
    framed = next((each for each in others if each.frame >= FRAMED and each.legend.wall != " "), None)
    if own and usual and usual.has_one_mark and not (framed and framed.is_thin):  # so no route can speak against it
        return _unless_built_on_posts(usual, others)
    if framed and min(bare.block.shape) > 2 and (_outranks(framed, usual, own) if usual else _stands_alone(framed)):
        return framed
    if posted := next(filter(_is_thin_without_a_frame, others), None):
        return posted
    if usual is None:
        return _only_sound(others)
    likeliest = _usual_or_whole(usual, others, own)
    return _unless_built_on_posts(usual, others) if likeliest is usual else likeliest


def wall_doubt(*readings: Reading) -> FormatError:
    return ambiguity("which symbol is the wall", *readings)


def _usual(readings: list[Reading]) -> Reading | None:
    """The one that convention speaks for: a usual wall, or else the only symbol that is no usual floor."""
    known = sorted((each for each in readings if each.legend.wall in WALLS), key=lambda r: WALLS.index(r.legend.wall))
    if any(each.legend.wall in FLOORS for each in readings):  # then a second usual wall may be a trail or an item
        known.sort(key=lambda each: each.frame < MOSTLY)
    unknown = [each for each in readings if each.legend.wall not in FLOORS]
    unknown = unknown or [each for each in readings if each.legend.wall not in EMPTY]
    if known:
        return known[0]
    return unknown[0] if len(unknown) == 1 else None


def _stands_alone(framed: Reading) -> bool:
    """With no convention to go by, the frame is the wall. But obstacles that lie scattered make it an open field."""
    if framed.is_thin or framed.is_sound:
        return True
    if framed.reach > HALF or not framed.is_shattered:
        raise wall_doubt(framed, framed.walled(framed.legend.floor[:1]))
    return False


def _outranks(framed: Reading, usual: Reading, own: bool) -> bool:
    """Whether a symbol that fills the border is the outer wall, though another is the usual wall."""
    wall = framed.legend.wall
    if is_margin(framed, usual):
        if not own and wall not in EMPTY and (framed.is_thin or framed.is_sound):
            raise wall_doubt(usual, framed)
        return False
    if own and (wall in EMPTY or usual.is_boxed):
        if framed.is_thin and framed.is_sound:
            raise wall_doubt(usual, framed)
        return False
    is_joined = framed.is_marked and framed.is_joined and wall not in EMPTY
    detours = wall not in EMPTY and (is_closed_detour(framed, usual) if own else _is_detour(framed, usual))
    may_be_a_field = own and framed.is_marked and framed.openings > 0 and not framed.is_thin
    if framed.is_sound and (framed.is_winding or detours) and not may_be_a_field:
        return True
    if own:
        is_plausible = detours or (framed.is_sound and (framed.is_winding or _is_detour(framed, usual)))
    else:
        is_plausible = (is_joined and framed.reach > HALF) or (framed.is_winding and wall not in EMPTY)
    if is_plausible or framed.holds_the_posts(first=0):
        raise wall_doubt(usual, framed)
    return False


def _is_detour(framed: Reading, usual: Reading) -> bool:
    """Walls make a route longer. In a field, the way through an obstacle is the shorter one."""
    return framed.is_marked and framed.maze.trail is None and (framed.steps or 0) > (usual.steps or 0)


def is_closed_detour(framed: Reading, usual: Reading) -> bool:
    """An obstacle in a field often runs to the edge, where a maze that marks both its ends has no gap."""
    return not framed.openings and _is_detour(framed, usual) and framed.reach > HALF


def is_margin(framed: Reading, usual: Reading) -> bool:
    """Whether the frame may be only a margin round a maze that has an outer wall of its own."""
    box = usual.box
    inside = usual.maze.walls[box]
    if framed.legend.wall not in FLOORS or min(inside.shape) < 3 or np.count_nonzero(~outer_ring(inside)) > 2:
        return False
    # A maze with thin walls is still one when it is turned inside out. Only its ends tell the two apart.
    has_doors = framed.legend.wall not in EMPTY and not outer_ring(framed.maze.walls).all()
    are_in_place = framed.has_marks_in_place(first=0)
    if framed.is_thin and framed.is_joined and framed.is_whole and are_in_place and (has_doors or not is_thin(inside)):
        return False
    return is_thin(inside) or not outer_ring(framed.maze.walls[box]).any()


def _is_thin_without_a_frame(reading: Reading) -> bool:
    """Whether it is a maze of thin walls that leaves out its outer one, and so may begin in a corner."""
    are_in_cells = reading.has_corner_mark and reading.has_marks_in_place(first=1)
    return reading.legend.wall not in EMPTY and are_in_cells and reading.holds_the_posts(first=1) and reading.is_sound


def is_built_on_posts(other: Reading, usual: Reading) -> bool:
    """Whether it is a sound maze of thin walls, though some or all of its outer wall may be missing."""
    may_be_small = other.is_marked and other.maze.trail is None and other.legend.wall not in EMPTY

    def is_on_posts(first: int) -> bool:
        has_posts = other.fits_the_posts(first) and (may_be_small or other.holds_the_posts(first))
        return has_posts and other.has_marks_in_place(first)

    if usual.is_walled_in or not any(map(is_on_posts, (0, 1))) or not other.is_sound:
        return False
    if not other.openings and is_margin(other, usual):
        return False
    # Turned inside out, a maze with thin walls still has its posts. With no ends, only a broken floor tells them apart.
    return bool(other.marks) or not (usual.is_sound or usual.is_boxed)


def _unless_built_on_posts(usual: Reading, others: list[Reading]) -> Reading:
    for other in others:
        if other.legend.wall not in EMPTY and is_built_on_posts(other, usual):
            raise wall_doubt(usual, other)
    return usual


def _usual_or_whole(usual: Reading, others: list[Reading], own: bool) -> Reading:
    """The wall is the usual one, unless that leaves the floor in pieces and another leaves it whole."""
    if usual.legend.wall not in WALLS and usual.frame <= HALF and not usual.is_marked:
        raise NotAMazeError(_NO_WALL)
    if not _is_suspect(usual, own) or usual.is_joined:
        return usual
    sound = _sound(others)
    if not sound or (own and sound[0].legend.wall in EMPTY):
        return usual
    is_likely = sound[0].is_marked and not own and sound[0].legend.wall not in EMPTY and not usual.is_walled_in
    if is_likely and usual.is_shattered:
        return sound[0]
    if is_likely or usual.is_shattered:
        raise wall_doubt(usual, sound[0])
    return usual


def _is_suspect(usual: Reading, own: bool) -> bool:
    """Whether the reading is worth a second look, should it have no route. An outer wall speaks for it."""
    if own:
        return min(usual.block.shape) > 2 and (usual.frame < MOSTLY or usual.has_corner_mark)
    return not usual.is_walled_in or usual.reach < HALF


def _sound(readings: list[Reading]) -> list[Reading]:
    """With two floors a reading is whole too easily, so only those with one count."""
    return [each for each in readings if len(each.legend.floor) == 1 and each.is_sound]


def _only_sound(readings: list[Reading]) -> Reading:
    """With neither a frame nor a convention, every other reading must be plainly broken."""
    sound = _sound(readings)
    if not sound or not sound[0].is_marked:
        raise NotAMazeError(_NO_WALL)
    if all(each is sound[0] or (each.is_shattered and not each.is_joined) for each in readings):
        return sound[0]
    raise wall_doubt(*readings[:2])


def _rim(bare: Reading) -> str:
    """The symbols of a frame that has symbols of its own."""
    block = bare.block

    def is_inside(symbol: str) -> bool:
        return any(row.find(symbol, 1, block.width - 1) > 0 for row in block.rows[1:-1])

    rim = "".join(symbol for symbol in bare.legend.floor if symbol != " " and not is_inside(symbol))
    return rim if rim and min(block.shape) > 2 and bare.walled(rim).frame >= FRAMED else ""


def _inside_a_frame(bare: Reading, rim: str, inner: list[str]) -> Reading:
    """Inside a frame of its own there may be a second wall, or a room with a trail or items in it."""
    room = bare.walled(rim)
    readings = {symbol: bare.walled(rim + symbol) for symbol in inner} if len(inner) > 1 else {}
    if thin := [each for symbol, each in readings.items() if symbol != " " and each.is_thin and each.is_whole]:
        return thin[0]
    usual = next((symbol for symbol in WALLS if symbol in readings and symbol != "*"), None)
    if usual is None or (room.is_route(usual) and not usual.isdigit()):
        return room
    others = [each for symbol, each in readings.items() if symbol not in (usual, " ")]
    if readings[usual].is_joined or not (joined := [each for each in others if each.is_joined]):
        return readings[usual]
    if joined[0].is_whole and readings[usual].is_shattered:
        return joined[0]
    raise wall_doubt(readings[usual], joined[0])
