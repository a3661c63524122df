"""Whether one route can visit every marked square once: a Hamiltonian path, where the marks touch each other.

Joining each square to two neighbours, and each end to one, is a matching, and quick. That gives a route and perhaps
some loops. Most can be spliced into what lies beside them. For any that is left, each of its links is cut in turn.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from mazekit.errors import LimitError
from mazekit.model.squares import MOVES, Square

Links = dict[Square, set[Square]]

_MOST_WORK = 3_000_000  # squares, summed over the cases that are tried


def links_among(squares: set[Square]) -> Links:
    return {(row, col): {(row + down, col + right) for down, right in MOVES.values()} & squares for row, col in squares}


def on_some_route(links: Links, start: Square, goal: Square) -> set[Square]:
    """The squares that some route passes: by Tarjan's method, the block that would hold a link from goal to start."""
    order, low, parents = {start: 0, goal: 1}, {start: 0, goal: 1}, dict[Square, Square]()
    stack = [(goal, iter(links[goal]))]
    while stack:
        here, rest = stack[-1]
        there = next(rest, None)
        if there is None:
            stack.pop()
            if stack:
                low[parents[here]] = min(low[parents[here]], low[here])
        elif there in order:
            low[here] = min(low[here], order[there])
        else:
            order[there] = low[there] = len(order)
            parents[there] = here
            stack.append((there, iter(links[there])))
    kept = {start, goal}
    for square, parent in parents.items():
        if parent in kept and low[square] < order[parent]:
            kept.add(square)
    return kept


def can_cover(links: Links, start: Square, goal: Square) -> bool:
    """Raises LimitError if that cannot be settled soon."""
    nothing: Links = {square: set() for square in links}
    pending = [iter([_Case((start, goal), _copy(links), _copy(nothing), nothing)])]
    for _ in range(max(20, _MOST_WORK // len(links))):
        while (case := next(pending[-1], None)) is None:
            pending.pop()
            if not pending:
                return False
        if case.is_possible():
            if not (loop := case.stubborn_loop()):
                return True
            pending.append(case.without(loop))
    raise LimitError("the marks touch each other in too many places to tell whether they are one route; give its moves")


@dataclass
class _Case:
    ends: tuple[Square, Square]
    allowed: Links
    forced: Links
    used: Links  # a matching that has all the forced links

    def need(self, square: Square) -> int:
        return 1 if square in self.ends else 2

    def is_possible(self) -> bool:
        if not self._deduce() or len(on_some_route(self.allowed, *self.ends)) < len(self.allowed):
            return False
        for square, used in self.used.items():
            used &= self.allowed[square]
            used |= self.forced[square]
        for square, used in self.used.items():
            while len(used) > self.need(square):
                _part(self.used, square, min(used - self.forced[square]))
        for square in sorted(self.allowed):
            while len(self.used[square]) < self.need(square):
                if not self._augment(square):
                    return False
        return True

    def _deduce(self) -> bool:
        """A square with no link to spare must use them all, and one that has its links can use no other."""
        pending = list(self.allowed)
        while pending:
            square = pending.pop()
            allowed, forced, need = self.allowed[square], self.forced[square], self.need(square)
            if not len(forced) <= need <= len(allowed):
                return False
            is_full, has_no_spare = len(forced) == need, len(allowed) == need
            for other in allowed - forced if is_full or has_no_spare else ():
                if is_full:
                    _part(self.allowed, square, other)
                else:
                    _join(self.forced, square, other)
                pending.append(other)
        return True

    def _augment(self, first: Square) -> bool:
        """Gives a square one more link, by swapping links along a path to another square that lacks one."""
        came_from, queue = {first: first}, deque([first])
        while queue:
            here = queue.popleft()
            for there in [each for each in self.allowed[here] - self.used[here] if each not in came_from]:
                came_from[there] = here
                if len(self.used[there]) < self.need(there):
                    self._swap(there, came_from)
                    return True
                for onward in [each for each in self.used[there] - self.forced[there] if each not in came_from]:
                    came_from[onward] = there
                    queue.append(onward)
        return False

    def _swap(self, last: Square, came_from: dict[Square, Square]) -> None:
        while came_from[last] != last:
            (_part if came_from[last] in self.used[last] else _join)(self.used, last, came_from[last])
            last = came_from[last]

    def stubborn_loop(self) -> list[tuple[Square, Square]]:
        """The links of the smallest loop that cannot be spliced into anything. None, if all is one route."""
        pieces = _pieces(self.used)
        while [square for square in self.allowed if self._splice(square, pieces)]:
            pass
        loops = {id(piece): piece for piece in pieces.values() if piece is not pieces[self.ends[0]]}
        smallest = min(loops.values(), key=len, default=[])
        return [(one, other) for one in smallest for other in self.used[one] if one < other]

    def _splice(self, corner: Square, pieces: dict[Square, list[Square]]) -> bool:
        """Where two pieces run side by side, each is cut and joined to the other."""
        row, col = corner
        far = row + 1, col + 1
        for near, other in ((row, col + 1), (row + 1, col)), ((row + 1, col), (row, col + 1)):
            are_apart = far in pieces and other in pieces and pieces[corner] is not pieces[far]
            can_cut = are_apart and self._is_loose(corner, near) and self._is_loose(other, far)
            if can_cut and other in self.allowed[corner] and far in self.allowed[near]:
                self._swap(corner, {corner: near, near: far, far: other, other: other})
                _join(self.used, corner, other)
                small, large = sorted([pieces[corner], pieces[far]], key=len)
                large += small
                pieces.update(dict.fromkeys(small, large))
                return True
        return False

    def _is_loose(self, one: Square, other: Square) -> bool:
        return other in self.used[one] and other not in self.forced[one]

    def without(self, loop: list[tuple[Square, Square]]) -> Iterator["_Case"]:
        """One of its links must go. Each case keeps those that the earlier cases cut, so none is tried twice."""
        for link in (link for link in loop if self._is_loose(*link)):
            case = _Case(self.ends, _copy(self.allowed), _copy(self.forced), _copy(self.used))
            _part(case.allowed, *link)
            yield case
            _join(self.forced, *link)


def _pieces(links: Links) -> dict[Square, list[Square]]:
    """For each square, the list of all that it is joined to."""
    pieces: dict[Square, list[Square]] = {}
    for first in links:
        if first not in pieces:
            pieces[first] = piece = [first]
            for square in piece:
                for other in [each for each in links[square] if each not in pieces]:
                    pieces[other] = piece
                    piece.append(other)
    return pieces


def _copy(links: Links) -> Links:
    return {square: set(others) for square, others in links.items()}


def _join(links: Links, one: Square, other: Square) -> None:
    links[one].add(other)
    links[other].add(one)


def _part(links: Links, one: Square, other: Square) -> None:
    links[one].remove(other)
    links[other].remove(one)
