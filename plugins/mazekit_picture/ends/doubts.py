"""Reasons not to trust the two places that rank highest."""

import numpy as np

from mazekit import Maze, Square, count_neighbours, distances, shortest_route
from mazekit_picture import trust
from mazekit_picture.ends.clues import Rank
from mazekit_picture.ends.places import Place, between, corridor_in_squares
from mazekit_picture.geometry import BlockPicture, Geometry, MeshPicture

_TRIVIAL = 0.1, 0.25  # of a maze's height and width together: for any ends, and for marks that have no role
_STRAIGHT = 1.15  # of the distance between the ends
_SHORT = 4  # squares by which a drawn route may stop short of an end
_NEXT_DOOR = 4  # steps between two gaps in neighbouring cells
_ONE_MOUTH = 5  # corridors: two traced ends with so short a way between them are likely one ragged gap


def is_trivial(maze: Maze, places: list[Place]) -> bool:
    """Whether a few steps join the ends of a sizeable maze, so that one of them is likely a stray sign."""
    maze = between(maze, places)
    assert maze.start and isinstance(maze.picture, Geometry)
    if isinstance(maze.picture, BlockPicture):  # whose marks are exact
        return False
    share = _TRIVIAL[0] if any(place.lead or place.is_gap for place in places) else _TRIVIAL[1]
    are_tips = all(place.rank == Rank.TIP for place in places)
    offsets, few = np.subtract(maze.goals, maze.start), share * sum(maze.shape)
    if all(place.is_gap for place in places):
        few = max(few, _NEXT_DOOR + 1)
    if are_tips or not maze.picture.lattice:  # where a straight way or stroke runs beside the maze, and not through it
        few = max(
            few, _STRAIGHT * np.linalg.norm(offsets, axis=1).min(), _ONE_MOUTH * corridor_in_squares(maze.picture)
        )
    is_close = np.abs(offsets).sum(axis=1).min() < few
    return bool(is_close and (route := shortest_route(maze)) and route.steps < few)


def doubt_of(maze: Maze, chosen: list[Place], places: list[Place]) -> str:
    """Why the likeliest ends cannot be trusted, if the rest of the picture gainsays them."""
    assert maze.picture
    spare = [place for place in places if place not in chosen]
    told = [place.lead for place in chosen if place.rank == Rank.SPELT_OUT and not place.is_gap]
    if len(told) == len(chosen) == 2 and len({clue and clue.role for clue in told}) == 1:
        return "the two that are lettered are both starts, or both goals"
    are_alike = len(chosen) == 2 and chosen[0].shares_role(chosen[1]) and not any(place.is_tip for place in chosen)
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
    if maze.picture.lattice and any(_is_bypassed(maze, each, places) for each in chosen):
        return "the drawn route goes on past one of the two that seem likeliest"
    if _has_corner_rival(maze, chosen, spare):
        return "a third mark stands in the opposite corner"
    has_spare_marks = any(place.is_marked and place.rank >= Rank.MARK for place in spare)
    if has_spare_marks and maze.picture.lattice and not shortest_route(between(maze, chosen)):
        return "no route joins the two that seem likeliest, and there are other marks"
    return ""


def _is_off_route(ends: list[Place], tips: list[Square]) -> bool:
    """A route may be unfinished, so it need reach only one end, if both are plain to see."""
    astray = [each for each in ends if tips and np.abs(np.subtract(tips, each.squares[0])).sum(axis=1).min() > _SHORT]
    has_weak_end = any(each.rank < Rank.GAP and not each.is_tip for each in ends)
    return bool(astray and has_weak_end) or sum(not each.is_gap for each in astray) == 2


def _is_bypassed(maze: Maze, end: Place, places: list[Place]) -> bool:
    """Whether it is a mark in a short turning off the drawn route, as a dead end that a search has tinted is."""
    tips, square = [place.squares[0] for place in places if place.is_tip], end.squares[0]
    if maze.trail is None or not tips or end.is_gap or end.rank >= Rank.SPELT_OUT:
        return False
    steps = distances(maze.walls, square)
    is_near = ((steps >= 0) & (steps <= _SHORT) & trust.main_area(~maze.trail)).any()
    is_on_the_way = count_neighbours(maze.trail)[square] > 1
    return bool(is_near and not is_on_the_way and min(steps[tip] for tip in tips) > _SHORT)


def _has_corner_rival(maze: Maze, chosen: list[Place], spare: list[Place]) -> bool:
    """Whether one is in a corner, and the other may be only a player on its way to a mark in the opposite one."""
    corners = [each.corner_of(maze) for each in chosen]
    may_be_player = any(
        not corner and not each.is_gap and each.rank < Rank.SPELT_OUT
        for corner, each in zip(corners, chosen, strict=True)
    )
    opposites = [(-down, -across) for down, across in filter(None, corners)]
    return may_be_player and any(each.corner_of(maze) in opposites and each.rank >= Rank.MARK for each in spare)
