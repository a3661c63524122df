"""Reads a maze of drawn paths. Its ends are where a path leads to a cartoon, a word or an arrow."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Maze
from mazekit_picture.answers import has_sure_route, sources
from mazekit_picture.arrays import Points
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.places import longest_way
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files.original import Original
from mazekit_picture.freeform.corridors import CLEARANCES, Corridors
from mazekit_picture.freeform.paths import Paths, paths_in
from mazekit_picture.freeform.trace import gridded
from mazekit_picture.hints import Hints
from mazekit_picture.masks import closed, grown, hull
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.palette import palette
from mazekit_picture.see.sight import DOUBT, Sight
from mazekit_picture.see.signs import signs_in

_SIDE = 600  # of the view


def read_roads(eye: Eye, original: Original) -> tuple[Maze, Sight] | None:
    """By the first version of the paths that leads to two ends, and passes near any that the user gave."""
    if not (versions := paths_in(eye.view(eye.window, eye.zoom_for(_SIDE))[0])):
        return None
    seen = eye.look(eye.window, eye.zoom_for(_SIDE), negative=False)
    signs, given = _signs_round(versions[0], seen, eye), [seen.placement.to_view(each) for each in eye.hints.ends]
    for paths in versions:
        stops = _stops(signs, paths, seen)
        points = [*given, *(seen.placement.to_view(sign.centre) for sign in stops)]
        ends = _apart([paths.nearest(each) for each in points], paths.pitch)
        passes_given = all(np.linalg.norm(paths.nearest(each) - each) < 1.5 * paths.pitch for each in given)
        if len(ends) > 1 and passes_given and paths.are_alone(grown(seen.sign > DOUBT, 5)):
            # A word may stand by the cartoon that a path leads to, and say which end that is.
            named = [sign for sign in signs if sign.is_spelt_out and sign not in stops]
            sight = _sight_of(paths, seen)
            maze = _maze(paths, sight, ends, stops + named, eye.hints, original)
            return (maze, sight) if maze else None
    return None


def _maze(
    paths: Paths, sight: Sight, ends: list[Points], signs: list[Sign], hints: Hints, original: Original
) -> Maze | None:
    if not (gridding := gridded(Corridors(sight, sight.wall), CLEARANCES[1], original, sight.picture.shape)):
        return None
    walls, picture = gridding
    if longest_way(~walls)[2] * picture.size > 0.95 * paths.length:  # one track with no turning, as a board game has
        return None
    openings = [[picture.floor_at(sight.placement.to_picture(each), walls)] for each in ends]
    maze = with_ends(Maze(walls, picture=picture), signs, hints, openings)
    if len(ends) == 2 or sources(maze) <= {"options", "words", "letters", "arrows"}:
        return maze if has_sure_route(maze) else None
    if paths.half > paths.gap:  # they may be a tinted floor between thin walls, which have gaps
        return None
    return Maze(walls, picture=picture, ends_doubt=f"its paths lead to {len(ends)} cartoons or signs")


def _sight_of(paths: Paths, seen: Sight) -> Sight:
    body = grown(hull(paths.floor), 9)
    wall, inside = (each.astype(np.float32) for each in (body & ~paths.floor, body))
    colours = palette(seen.pixels, wall, body)
    return replace(seen, wall=wall, inside=inside, route=0 * wall, body=body, pitch=paths.pitch, palette=colours)


def _signs_round(paths: Paths, seen: Sight, eye: Eye) -> list[Sign]:
    """A large cartoon is better seen from afar. Its colour means nothing."""
    afar = eye.look(eye.window, eye.zoom_for(_SIDE / 2), negative=False)
    chances = np.maximum(seen.signs, cv2.resize(afar.signs, seen.wall.shape[::-1]))
    chances[~grown(closed(paths.drawn_beside(0.15), paths.pitch / 3), 5)] = 0
    signs = signs_in(replace(_sight_of(paths, seen), wall=0 * seen.wall, signs=chances))
    return [replace(sign, is_inside=False, hue=None) for sign in signs]


def _stops(signs: list[Sign], paths: Paths, seen: Sight) -> list[Sign]:
    """Those that a path leads to; or if they are too few, any cartoon that one runs under as well."""
    floor, pitch = seen.placement.to_picture(paths.pixels), paths.pitch * seen.placement.step[0]
    distances = {sign: sign.distances(floor).min() / pitch for sign in signs}
    stops = [sign for sign in signs if distances[sign] < 0.45 and paths.lead_to(seen.placement.to_view(sign.centre))]
    least = min(0.75 * pitch, np.ptp(floor, axis=0).mean() / 16)
    if len(_apart([sign.centre for sign in _without_ornaments(stops, least)], pitch)) < 2:
        stops += [sign for sign in signs if distances[sign] < 0.15 and sign.kind == "icon" and sign not in stops]
    return _without_ornaments(stops, least)


def _without_ornaments(signs: list[Sign], least: float) -> list[Sign]:
    """Without captions; nor a cartoon that is small, or much smaller than another."""
    told = [sign for sign in signs if sign.is_spelt_out or sign.heading is not None]
    words = [sign for sign in signs if sign.kind == "word" and sign.size.max() < 4 * min(least, *sign.size)]
    cartoons = [sign for sign in signs if sign.kind != "word" and sign not in told]
    least = max([least, *(0.7 * sign.size.prod() ** 0.5 for sign in cartoons)])
    return [sign for sign in signs if sign in told + words or (sign in cartoons and sign.size.max() > least)]


def _apart(points: list[Points], least: float) -> list[Points]:
    """Without any that is near an earlier one."""
    return [each for at, each in enumerate(points) if all(np.linalg.norm(each - one) > least for one in points[:at])]
