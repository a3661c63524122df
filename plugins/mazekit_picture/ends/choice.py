"""Chooses the ends among the places."""

from dataclasses import replace

import numpy as np

from mazekit import Maze, Square, find_ends, gaps, middle, reachable
from mazekit_picture import trust
from mazekit_picture.arrays import sides
from mazekit_picture.colours import is_red, same_hue
from mazekit_picture.ends.clues import Clue, Rank
from mazekit_picture.ends.doubts import doubt_of, is_trivial
from mazekit_picture.ends.places import Place, Survey, between, squares_in
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.geometry import Geometry
from mazekit_picture.hints import Hints

_FIRST_CORNER = -1, -1  # the top left one, where most programs start their player
_CARTOONS = 4  # more icons than this round a maze are ornaments


def with_ends(
    maze: Maze, signs: list[Sign], hints: Hints, openings: list[list[Square]] | None = None, room: Square | None = None
) -> Maze:
    """`openings` are a traced maze's gaps; a lattice has its own. Without ends, `ends_from` stays empty."""
    assert isinstance(maze.picture, Geometry)
    if openings is None:
        has_open_side = any(side.mean() < 1 / 3 for side in sides(maze.walls))
        openings = gaps(maze.walls) if trust.is_walled(maze.walls) and not has_open_side else []
    survey = Survey(maze.walls, maze.picture, [Place(gap, [Clue(Rank.GAP, "gaps")], is_gap=True) for gap in openings])
    for sign in _with_player(_without_ornaments(signs), maze.picture.corridor):
        survey.add_sign(sign, sum(_are_alike(sign, other) for other in signs))
    if maze.trail is not None:
        maze = replace(maze, trail=survey.add_trail(maze.trail))
    if room and sum(place.is_gap for place in survey.places) == 1 and not survey.has_missed_gap:
        clues = survey.place_at(room).clues  # with a sign in it, it outranks the signs in the corridors
        clues.append(Clue(Rank.GAP if clues else Rank.ROOM, "the central room", Meaning.GOAL))
    for pixel, role in (hints.start_px, Meaning.START), (hints.goal_px, Meaning.GOAL):
        if pixel:
            survey.add_given(pixel, role)
    places = sorted(_without_islands(survey.places, maze), key=lambda place: place.standing, reverse=True)
    chosen = _chosen([place for place in places if place.rank > Rank.ORNAMENT], survey.picture.lattice)
    if chosen and not hints.ends and is_trivial(maze, chosen):
        are_blank = all(place.rank == Rank.GREY_MARK for place in chosen)  # as the cells that a search has left are
        chosen = [place for place in places if place.is_gap] or [
            place for place in places if place.is_tip and are_blank
        ]
        if len(chosen) != 2 or is_trivial(maze, chosen):
            return replace(maze, ends_doubt="the two likeliest are side by side, or in plain sight of each other")
    if chosen and not hints.ends and (doubt := doubt_of(maze, chosen, places)):
        return replace(maze, ends_doubt=doubt)
    return _ended(maze, chosen) if chosen else _unended(maze, places)


def _without_ornaments(signs: list[Sign]) -> list[Sign]:
    """Without a window's buttons; and on a page strewn with cartoons, without more than two inside the maze."""
    outside = [sign for sign in signs if not sign.is_inside]
    ornaments = [sign for sign in outside if sum(_are_in_a_row(sign, other) for other in outside) > 2]
    within = [sign for sign in signs if sign.is_inside and not sign.is_spelt_out]
    if sum(sign.kind == "icon" for sign in outside) > _CARTOONS and len(within) > 2:
        ornaments += within
    return [sign for sign in signs if sign not in ornaments]


def _without_islands(places: list[Place], maze: Maze) -> list[Place]:
    """Without a cartoon or a mark that is walled in, if the two gaps are joined; unless it is one of a pair."""
    openings = [place for place in places if place.is_gap]
    if len(openings) != 2 or len(places) == 2:
        return places
    is_reached = reachable(maze.walls, openings[0].squares[0])
    marks = [place.squares[0] for place in places if place.rank >= Rank.MARK]
    is_pair_cut = len(marks) > 1 and sum(is_reached[square] for square in marks) < 2
    if is_pair_cut or not is_reached[openings[1].squares[0]]:
        return places
    return [place for place in places if place.rank >= Rank.SPELT_OUT or is_reached[place.squares[0]]]


def _with_player(signs: list[Sign], corridor: float) -> list[Sign]:
    """An arrowhead and a painted square are a player and its goal, whatever their colours."""
    inside = [sign for sign in signs if sign.is_inside]
    players = [sign for sign in inside if sign.heading is not None]
    tiles = [sign for sign in inside if not sign.meaning and sign.size.min() > 0.85 * corridor]
    if (len(inside), len(players), len(tiles)) != (2, 1, 1) or not is_red(players[0].hue):
        return signs
    roles = {players[0]: Meaning.TRAVELLER, tiles[0]: Meaning.PRIZE}
    return [replace(sign, kind="icon", hue=None, meaning=roles[sign]) if sign in roles else sign for sign in signs]


def _are_in_a_row(sign: Sign, other: Sign) -> bool:
    across, down = np.abs(sign.centre - other.centre) / sign.size.max()
    is_blot = other.kind == "word" and other.hue is not None and not other.meaning  # a button may pass for a word
    are_marks = sign.kind == "mark" and (other.kind == "mark" or is_blot)
    return bool(across < 6 and down < 0.5 and are_marks and not sign.meaning)


def _are_alike(sign: Sign, other: Sign) -> bool:
    """An icon's colour is no guide, so it is one among all the others."""
    return sign.is_inside == other.is_inside and (sign.kind == "icon" or same_hue(sign.hue, other.hue))


def _chosen(ranked: list[Place], are_gaps_exact: bool) -> list[Place]:
    if len(ranked) < 2:
        return []
    first, second, *rest = ranked
    if pair := _paired(ranked):
        return pair
    rivals = [place for place in rest if not place.is_gap and place.rank >= Rank.GREY_MARK]
    bare_mark = Rank.MARK, False, False
    is_crowded = second.standing == bare_mark and len(rivals) > 1  # dull light may hide their colours
    may_be_item = first.standing == bare_mark and second.rank == Rank.ICON and bool(rivals)  # which a player collects
    has_third = any(place.is_marked and place.rank >= Rank.GREY_MARK for place in rest)
    share_role = has_third and first.shares_role(second)
    if not rest or (rest[0].standing < second.standing and not (is_crowded or may_be_item or share_role)):
        return [first, second]
    starts, goals = _sure(ranked)
    openings = [place for place in ranked if place.is_gap]
    if len(starts) == 1 and goals:
        return starts + [goal for goal in goals if goal.rank == goals[0].rank]
    if len(starts) == 1 and second.is_gap and are_gaps_exact:
        return starts + [place for place in openings if place not in starts]
    telling = Rank.SPELT_OUT if are_gaps_exact or len(starts + goals) > 1 else Rank.GREEN_OR_RED  # one gap may be false
    is_told = any(place.rank >= telling and not place.is_gap for place in ranked)
    return openings if len(openings) == 2 and not is_told else []


def _paired(places: list[Place]) -> list[Place]:
    """Two that vouch for each other, and so outrank any mark: a way in and a way out, or marks that a route joins."""
    doors = [place for place in places if place.is_gap and place.lead]
    joined = [place for place in places if place.is_tip and place.rank >= Rank.GREY_MARK]
    are_opposed = len(doors) == 2 and doors[0].startness * doors[1].startness < 0
    pair = doors if are_opposed else joined
    least = Rank.GREEN_OR_RED if any(place.rank < Rank.GAP for place in pair) else Rank.SPELT_OUT
    is_outranked = any(place.rank >= least for place in places if place not in pair)
    return pair if len(pair) == 2 and not is_outranked else []


def _sure(places: list[Place]) -> list[list[Place]]:
    """Those that are surely starts, and surely goals."""
    return [[place for place in places if place.is_surely(role)] for role in (Meaning.START, Meaning.GOAL)]


def _is_colour_unclear(maze: Maze, ends: list[Place]) -> bool:
    """A lone green or red mark says little beside a third colour, or if the route would end in the first corner."""
    if len(ends) > 2 or max(place.rank for place in ends) != Rank.GREEN_OR_RED or all(place.lead for place in ends):
        return False
    has_third_colour = any(place.rank == Rank.MARK and not place.lead for place in ends)
    goal = min(ends, key=lambda place: place.startness)
    may_be_green = goal.lead and any(place.rank == Rank.GREY_MARK for place in ends)  # among green walls, or in shade
    return has_third_colour or (goal.corner_of(maze) == _FIRST_CORNER and not may_be_green)


def _ended(maze: Maze, chosen: list[Place]) -> Maze:
    is_unclear = _is_colour_unclear(maze, chosen)
    startness = {place: 0 if is_unclear else place.startness for place in chosen}
    start, *goals = sorted(chosen, key=lambda place: (-startness[place], -place.liveliness, min(place.squares)))
    ended = between(maze, [start, *goals])
    source = " and ".join(dict.fromkeys(max(place.clues).source for place in (start, *goals)))
    surest = max(map(abs, startness.values()))
    is_against_custom = surest == Rank.GREEN_OR_RED and goals[0].corner_of(maze) == _FIRST_CORNER
    is_guess = startness[start] == startness[goals[0]] or surest <= Rank.ROOM or is_against_custom
    are_bare_gaps = is_guess and source == "gaps" and len(gaps(maze.walls)) == 2 and find_ends(maze) == ended
    shown = maze if are_bare_gaps else ended  # so that its text has no S and G where the picture had none
    return replace(shown, ends_from=source, direction_guessed=is_guess)


def _unended(maze: Maze, places: list[Place]) -> Maze:
    """With the one end that is known, if there is one, so that the user need give only the other."""
    openings, marks = sum(place.is_gap for place in places), sum(place.is_marked for place in places)
    assert maze.picture
    if maze.picture.lattice and not marks and openings == len(gaps(maze.walls)):
        return maze  # its gaps serve as in a text maze, once the user has given a start
    starts, goals = _sure(places)
    start = middle(starts[0].squares) if len(starts) == 1 else None
    doubt = f"the picture shows {_counted(openings, 'gap')} and {_counted(marks, 'mark')}"
    return replace(maze.with_ends(start, squares_in(goals)), ends_doubt=doubt)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
