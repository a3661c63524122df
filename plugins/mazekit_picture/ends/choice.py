"""Chooses the ends among the places."""

from dataclasses import replace

import numpy as np

from mazekit import Maze, Square, find_ends, gaps, middle, shortest_route
from mazekit_picture import trust
from mazekit_picture.arrays import sides
from mazekit_picture.colours import is_red, same_hue
from mazekit_picture.ends.clues import Clue, Rank
from mazekit_picture.ends.places import Place, Survey, corridor_in_squares
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.geometry import BlockPicture, Geometry, MeshPicture
from mazekit_picture.hints import Hints

_TRIVIAL = 0.1, 0.25  # of a maze's height and width together: for any ends, and for marks that have no role
_STRAIGHT = 1.15  # of the distance between the ends
_SHORT = 4  # squares by which a drawn route may stop short of an end
_CARTOONS = 4  # more icons than this round a maze are ornaments
_ONE_MOUTH = 5  # corridors: two traced ends with so short a way between them are likely one ragged gap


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
    places = sorted(survey.places, key=lambda place: place.standing, reverse=True)
    chosen = _chosen([place for place in places if place.rank > Rank.ORNAMENT], survey.picture.lattice)
    if chosen and not hints.ends and _is_trivial(maze, chosen):
        chosen = [place for place in places if place.is_gap]
        if len(chosen) != 2 or _is_trivial(maze, chosen):
            return replace(maze, ends_doubt="the two likeliest are side by side, or in plain sight of each other")
    if chosen and not hints.ends and (doubt := _doubt(maze, chosen, places)):
        return replace(maze, ends_doubt=doubt)
    return _ended(maze, chosen) if chosen else _unended(maze, places)


def _doubt(maze: Maze, chosen: list[Place], places: list[Place]) -> str:
    """Why the likeliest ends cannot be trusted, if the rest of the picture gainsays them."""
    assert maze.picture
    spare = [place for place in places if place not in chosen]
    told = [place.lead for place in chosen if place.rank == Rank.SPELT_OUT and not place.is_gap]
    if len(told) == len(chosen) == 2 and len({clue and clue.role for clue in told}) == 1:
        return "the two that are lettered are both starts, or both goals"
    are_alike = len(chosen) == 2 and _share_role(*chosen) and not any(place.is_tip for place in chosen)
    has_other_way = sum(place.is_gap for place in places) == 2 and any(place.is_gap for place in spare)
    if are_alike and has_other_way and isinstance(maze.picture, MeshPicture):
        return "they may be its two gaps, or two marks that are alike"
    are_plain_gaps = all(place.is_gap and not (place.lead or place.is_tip) for place in chosen)
    if are_plain_gaps and not maze.picture.lattice and any(place.is_gap for place in spare):
        return "nothing says which of its gaps they are"
    if maze.picture.lattice and sum(place.rank == Rank.TIP and not place.is_tip for place in chosen) == 1:
        return "a lone word outside the wall may be a button or a caption"
    if _is_off_route(chosen, [place.squares[0] for place in places if place.is_tip]):
        return "the drawn route does not join the two that seem likeliest"
    has_spare_marks = any(place.is_marked and place.rank >= Rank.MARK for place in spare)
    if has_spare_marks and maze.picture.lattice and not shortest_route(_between(maze, chosen)):
        return "no route joins the two that seem likeliest, and there are other marks"
    return ""


def _is_off_route(ends: list[Place], tips: list[Square]) -> bool:
    """A route may be unfinished, so it need reach only one end, if both are plain to see."""
    astray = [each for each in ends if tips and np.abs(np.subtract(tips, each.squares[0])).sum(axis=1).min() > _SHORT]
    has_weak_end = any(each.rank < Rank.GAP and not each.is_tip for each in ends)
    return bool(astray and has_weak_end) or sum(not each.is_gap for each in astray) == 2


def _without_ornaments(signs: list[Sign]) -> list[Sign]:
    """Without a window's buttons; and on a page strewn with cartoons, without more than two inside the maze."""
    outside = [sign for sign in signs if not sign.is_inside and sign.kind != "word"]
    ornaments = [sign for sign in outside if sum(_are_in_a_row(sign, other) for other in outside) > 2]
    within = [sign for sign in signs if sign.is_inside and not sign.is_spelt_out]
    if sum(sign.kind == "icon" for sign in outside) > _CARTOONS and len(within) > 2:
        ornaments += within
    return [sign for sign in signs if sign not in ornaments]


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
    return bool(across < 6 and down < 0.5 and sign.kind == other.kind == "mark" and not sign.meaning)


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
    share_role = has_third and _share_role(first, second)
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
    joined = [place for place in places if place.is_tip and place.rank >= Rank.MARK]
    are_opposed = len(doors) == 2 and _startness(doors[0]) * _startness(doors[1]) < 0
    pair = doors if are_opposed else joined
    is_outranked = any(place.rank >= Rank.SPELT_OUT for place in places if place not in pair)
    return pair if len(pair) == 2 and not is_outranked else []


def _sure(places: list[Place]) -> list[list[Place]]:
    """Those that are surely starts, and surely goals."""
    return [[place for place in places if place.is_surely(role)] for role in (Meaning.START, Meaning.GOAL)]


def _startness(place: Place) -> int:
    is_contested = {Meaning.START, Meaning.GOAL} <= {clue.role for clue in place.clues} and place.rank < Rank.SPELT_OUT
    if place.lead is None or is_contested:  # as by a red route that begins at an animal
        return 0
    return place.lead.rank if place.lead.role == Meaning.START else -place.lead.rank


def _share_role(one: Place, other: Place) -> bool:
    return _startness(one) * _startness(other) > 0


def _is_colour_unclear(maze: Maze, ends: list[Place]) -> bool:
    """A lone green or red mark says little beside a third colour, or if the route would end in the first corner."""
    if len(ends) > 2 or max(place.rank for place in ends) != Rank.GREEN_OR_RED or all(place.lead for place in ends):
        return False
    has_third_colour = any(place.rank == Rank.MARK and not place.lead for place in ends)
    goal = min(ends, key=_startness)
    may_be_green = goal.lead and any(place.rank == Rank.GREY_MARK for place in ends)  # among green walls, or in shade
    return has_third_colour or (_is_in_first_corner(maze, goal) and not may_be_green)


def _is_in_first_corner(maze: Maze, place: Place) -> bool:
    """The top left one, where most programs start their player."""
    return isinstance(maze.picture, MeshPicture) and max(min(place.squares)) <= 1


def _between(maze: Maze, places: list[Place]) -> Maze:
    return maze.with_ends(middle(places[0].squares), _squares(places[1:]))


def _ended(maze: Maze, chosen: list[Place]) -> Maze:
    is_unclear = _is_colour_unclear(maze, chosen)
    startness = {place: 0 if is_unclear else _startness(place) for place in chosen}
    start, *goals = sorted(chosen, key=lambda place: (-startness[place], -place.liveliness, min(place.squares)))
    ended = _between(maze, [start, *goals])
    source = " and ".join(dict.fromkeys(max(place.clues).source for place in (start, *goals)))
    surest = max(map(abs, startness.values()))
    is_against_custom = surest == Rank.GREEN_OR_RED and _is_in_first_corner(maze, goals[0])
    is_guess = startness[start] == startness[goals[0]] or surest <= Rank.ROOM or is_against_custom
    are_bare_gaps = is_guess and source == "gaps" and len(gaps(maze.walls)) == 2 and find_ends(maze) == ended
    shown = maze if are_bare_gaps else ended  # so that its text has no S and G where the picture had none
    return replace(shown, ends_from=source, direction_guessed=is_guess)


def _is_trivial(maze: Maze, places: list[Place]) -> bool:
    """Whether a few steps join the ends of a sizeable maze, so that one of them is likely a stray sign."""
    maze = _between(maze, places)
    assert maze.start and isinstance(maze.picture, Geometry)
    if isinstance(maze.picture, BlockPicture):  # whose marks are exact
        return False
    share = _TRIVIAL[0] if any(place.lead or place.is_gap for place in places) else _TRIVIAL[1]
    are_tips = all(place.rank == Rank.TIP for place in places)
    offsets, few = np.subtract(maze.goals, maze.start), share * sum(maze.shape)
    if are_tips or not maze.picture.lattice:  # where a straight way or stroke runs beside the maze, and not through it
        few = max(
            few, _STRAIGHT * np.linalg.norm(offsets, axis=1).min(), _ONE_MOUTH * corridor_in_squares(maze.picture)
        )
    is_close = np.abs(offsets).sum(axis=1).min() < few
    return bool(is_close and (route := shortest_route(maze)) and route.steps < few)


def _unended(maze: Maze, places: list[Place]) -> Maze:
    """With the one end that is known, if there is one, so that the user need give only the other."""
    openings, marks = sum(place.is_gap for place in places), sum(place.is_marked for place in places)
    assert maze.picture
    if maze.picture.lattice and not marks and openings == len(gaps(maze.walls)):
        return maze  # its gaps serve as in a text maze, once the user has given a start
    starts, goals = _sure(places)
    start = middle(starts[0].squares) if len(starts) == 1 else None
    doubt = f"the picture shows {_counted(openings, 'gap')} and {_counted(marks, 'mark')}"
    return replace(maze.with_ends(start, _squares(goals)), ends_doubt=doubt)


def _squares(places: list[Place]) -> list[Square]:
    return [square for place in places for square in place.squares]


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
