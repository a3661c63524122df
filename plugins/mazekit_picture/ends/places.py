"""The places that may be ends, each with the clues that were found there."""

from dataclasses import dataclass, field

import numpy as np

from mazekit import Mask, Maze, Square, count_neighbours, distances, middle, reachable
from mazekit_picture import trust
from mazekit_picture.arrays import Points, unit
from mazekit_picture.ends.clues import Clue, Rank, clue_from
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.geometry import Geometry, MeshPicture
from mazekit_picture.hints import Pixel

_BESIDE = 3  # corridors: a sign outside the maze this near a gap stands for it
_LONGEST_TRAIL = 1 << 18  # squares; the tips of a longer one are not sought
_ONE_LINE = 0.8  # the share of a trail that must lie on the way between its tips


@dataclass(eq=False)
class Place:
    squares: list[Square]
    clues: list[Clue] = field(default_factory=list)
    is_gap: bool = False
    is_tip: bool = False
    is_like_route: bool = False

    @property
    def rank(self) -> Rank:
        return max(clue.rank for clue in self.clues)

    @property
    def is_marked(self) -> bool:
        return len(self.clues) > 1 or not self.is_gap

    @property
    def standing(self) -> tuple[Rank, bool, bool]:
        """Its rank, and what breaks a tie."""
        return self.rank, self.is_tip, self.is_gap and self.is_marked

    @property
    def lead(self) -> Clue | None:
        """The best clue to its role."""
        return max((clue for clue in self.clues if clue.role), default=None)

    @property
    def liveliness(self) -> int:
        """How much more like a player than a prize its icon is, in steps large enough to settle a guess."""
        return round(max(self.clues).liveliness / 2)

    @property
    def startness(self) -> int:
        """The rank of its lead; below 0 for a goal."""
        roles = {clue.role for clue in self.clues}
        is_contested = {Meaning.START, Meaning.GOAL} <= roles and self.rank < Rank.SPELT_OUT
        if self.lead is None or is_contested:  # as by a red route that begins at an animal
            return 0
        return self.lead.rank if self.lead.role == Meaning.START else -self.lead.rank

    def shares_role(self, other: "Place") -> bool:
        return self.startness * other.startness > 0

    def corner_of(self, maze: Maze) -> tuple[int, int] | None:
        """The one of a drawn lattice that it is in, as the way there from the middle."""
        square, last = np.array(min(self.squares)), np.array(maze.shape) - 1
        down, across = np.select([square <= 1, square >= last - 1], [-1, 1]).tolist()
        return (down, across) if down and across and isinstance(maze.picture, MeshPicture) else None

    def is_by(self, square: Square) -> bool:
        """Whether it is within a cell of that square."""
        return bool(np.abs(np.subtract(self.squares, square)).sum(axis=1).min() <= 2)

    def is_surely(self, role: Meaning) -> bool:
        return self.lead is not None and self.lead.role == role and self.lead.rank >= Rank.GREEN_OR_RED


@dataclass
class Survey:
    walls: Mask
    picture: Geometry
    places: list[Place]
    has_missed_gap: bool = False  # a word or a cartoon stands by the outer wall where none was found

    def place_at(self, square: Square) -> Place:
        """A mark in or next to a gap stands for that gap, and signs in one cell stand for one place."""
        place = next((place for place in self.places if self._holds(place, square)), None)
        if place is None:
            self.places.append(place := Place([square]))
        return place

    def _holds(self, place: Place, square: Square) -> bool:
        steps = np.abs(np.array(place.squares) - square).sum(axis=1)
        if self.picture.lattice:
            return bool(steps.min() <= (1 if place.is_gap else 0))
        is_near = steps.min() <= 2 * corridor_in_squares(self.picture)
        return bool(is_near and _are_joined(self.walls, square, place.squares[0]))

    def _centres(self, squares: list[Square]) -> Points:
        return self.picture.centres(np.array(squares))

    def add_sign(self, sign: Sign, alike: int) -> None:
        is_dash = sign.kind == "mark" and sign.size.min() < min(sign.size.max() / 2, self.picture.corridor / 4)
        is_caption = sign.kind == "word" and not sign.is_spelt_out
        if (gap := self._gap_by(sign) or self._gap_at_arrow(sign)) and not (is_caption and sign.heading is None):
            gap.clues.append(clue_from(sign, alike, self._inward(gap)))
            square = self.picture.square_at(sign.centre)
            if square in gap.squares and sign.size.max() < 1.3 * self.picture.corridor:  # one square of a wide gap
                gap.squares = [square]
        elif not (is_caption or is_dash) and (sign.is_inside or self._is_at_wall(sign)):
            clue, square = clue_from(sign, alike, None), self.picture.floor_at(sign.centre, self.walls)
            place = self.place_at(square)
            place.clues.append(clue if sign.is_inside else clue._replace(rank=Rank.TIP))
            place.is_like_route = sign.is_like_route
        elif sign.kind != "mark" and not (gap or sign.is_inside):
            self.has_missed_gap |= self._corridors_off(sign) <= 1

    def _gap_by(self, sign: Sign) -> Place | None:
        found = [(sign.distances(self._centres(place.squares)).min(), place) for place in self.places if place.is_gap]
        distance, gap = min(found, key=lambda each: each[0], default=(np.inf, None))
        if not sign.is_inside:
            reach = max(_BESIDE * self.picture.corridor, sign.size.max())
        else:
            reach = self.picture.corridor if sign.kind == "word" or sign.heading is not None else 0
        return gap if distance <= reach else None

    def _gap_at_arrow(self, sign: Sign) -> Place | None:
        """In a traced maze, an arrow's own ink may hide the gap that it passes through."""
        if sign.heading is None or sign.is_inside or self.picture.lattice or self._corridors_off(sign) > 1:
            return None
        way = unit(sign.heading)
        ends = [sign.centre + sense * way * sign.size.max() / 2 for sense in (1, -1)]
        squares = [self.picture.floor_at(end, self.walls) for end in ends]
        nearer = int(np.linalg.norm(self._centres(squares) - ends, axis=1).argmin())
        self.places.append(Place([squares[nearer]], [Clue(Rank.GAP, "gaps")], is_gap=True))
        return self.places[-1]

    def _is_at_wall(self, sign: Sign) -> bool:
        """A word or a cartoon just outside a maze that has no gaps; or a mark that plugs a gap in a traced one."""
        is_cartoon = sign.meaning in (Meaning.TRAVELLER, Meaning.PRIZE) and not self.picture.lattice
        if sign.is_spelt_out or is_cartoon:
            return not any(place.is_gap for place in self.places) and self._corridors_off(sign) <= 1.5
        may_plug = sign.kind == "mark" and sign.hue is not None and not self.picture.lattice
        return may_plug and self._corridors_off(sign) <= 0.5

    def _corridors_off(self, sign: Sign) -> float:
        """From the nearest floor."""
        nearest = self._centres([self.picture.floor_at(sign.centre, self.walls)])
        return float(sign.distances(nearest)[0] / self.picture.corridor)

    def _inward(self, gap: Place) -> Points:
        """From a gap towards the floor near it."""
        (row, col), reach = middle(gap.squares), round(corridor_in_squares(self.picture))
        top, left = max(0, row - reach), max(0, col - reach)
        near = np.argwhere(~self.walls[top : row + reach + 1, left : col + reach + 1]) + np.array([top, left])
        step = self.picture.centres(near).mean(axis=0) - self._centres([(row, col)])[0]
        return np.asarray(step / (np.linalg.norm(step) + 1e-9))

    def add_trail(self, trail: Mask) -> Mask:
        """The trail, run on under the marks that it meets. Its tips are places."""
        if np.count_nonzero(trail) > _LONGEST_TRAIL:
            return trail
        trail, beside = trail.copy(), count_neighbours(trail) > 0
        for square in (middle(place.squares) for place in self.places if place.is_marked):
            trail[square] |= beside[square]
        ends = tips(trail) if (~self.walls & ~trail).any() else ()  # one over all the floor is only the cells' labels
        are_ends_shown = bool(ends) and all(any(place.is_by(tip) for place in self.places) for tip in ends)
        # A route that has ends of its own, or a mark's colour, only bends at the mark that it passes.
        bends = [
            each for each in self.places if (each.is_like_route or are_ends_shown) and _is_passed(each, trail, ends)
        ]
        self.places = [place for place in self.places if place not in bends]
        for tip in ends:
            place = self.place_at(tip)
            if tip in place.squares:  # the route says where in a wide gap it begins
                place.squares = [tip]
            place.is_tip = True
            if not place.clues or place.rank == Rank.ORNAMENT:  # such as the last dot of a dotted route
                place.clues = [Clue(Rank.TIP, "the drawn route")]
        return trail

    def add_given(self, pixel: Pixel, role: Meaning) -> None:
        """It is exactly where the user says, and stands in for whatever else is there or had its role."""
        square = self.picture.floor_at(pixel, self.walls)
        replaced = [place for place in self.places if self._holds(place, square) or place.is_surely(role)]
        for gap in (place for place in replaced if place.is_gap and self.picture.lattice):
            offsets = pixel - self._centres(gap.squares)
            nearest = int(np.linalg.norm(offsets, axis=1).argmin())
            is_in_line = abs(offsets[nearest] @ self._inward(gap)) < self.picture.corridor / 5  # as a gap may be thin
            square = gap.squares[nearest] if is_in_line and self._holds(gap, square) else square
        self.places = [place for place in self.places if place not in replaced or place.rank == Rank.GIVEN]
        self.places.append(Place([square], [Clue(Rank.GIVEN, "options", role)]))


def between(maze: Maze, places: list[Place]) -> Maze:
    """With the first as its start, and the others as its goals."""
    return maze.with_ends(middle(places[0].squares), squares_in(places[1:]))


def squares_in(places: list[Place]) -> list[Square]:
    return [square for place in places for square in place.squares]


def corridor_in_squares(picture: Geometry) -> float:
    return 1 if picture.lattice else float(picture.corridor / np.ptp(picture.centres(np.array([(0, 0), (0, 1)]))[:, 0]))


def _is_passed(place: Place, trail: Mask, ends: tuple[Square, ...]) -> bool:
    """Whether a drawn route runs on past a mark."""
    square = middle(place.squares)
    runs_on = trail[square] and count_neighbours(trail)[square] > 1 and not any(map(place.is_by, ends))
    return bool(runs_on and not place.is_gap and place.rank < Rank.SPELT_OUT)


def _are_joined(walls: Mask, one: Square, other: Square) -> bool:
    """Within the box that has them at its corners."""
    corner, beyond = np.minimum(one, other), np.maximum(one, other) + 1
    part = walls[corner[0] : beyond[0], corner[1] : beyond[1]]
    return bool(reachable(part, tuple(one - corner))[tuple(other - corner)])


def tips(trail: Mask) -> tuple[Square, ...]:
    """The ends of a trail that is one line, or nearly: it may touch itself, or have a stray branch."""
    line = trust.main_area(~trail)
    if not line.any():
        return ()
    one, other, steps = longest_way(line)
    return (one, other) if steps >= max(4, _ONE_LINE * trail.sum() - 1) else ()


def longest_way(squares: Mask) -> tuple[Square, Square, int]:
    """Two of them that are as far apart as any, and the steps between."""
    one = _farthest(squares, divmod(int(squares.argmax()), squares.shape[1]))[0]
    return one, *_farthest(squares, one)


def _farthest(line: Mask, start: Square) -> tuple[Square, int]:
    steps = distances(~line, start)
    return divmod(int(steps.argmax()), line.shape[1]), int(steps.max())
