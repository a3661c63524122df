"""What the lines round a grid say about it: its size, its ends, and a key to its symbols."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

Pair = tuple[int, int]

ROLE_WORDS = {
    "wall": "wall|obstacle|barrier|block(?:ed)?",
    "floor": "floor|path(?:way)?|passage(?:way)?|corridor|road|open|free|empty|walkable",
    "start": "start(?:ing)?|entrance|entry|begin|source",
    "goal": "goal|end(?:ing)?|exit|finish|target|destination",
}
NUMBERS_ONLY = re.compile(r'[\s,;"(]*+(?:\d{1,12}+(?!\d)[\s,;"()xX×]*+)++')
_END_WORD = rf"\b(?:(?P<start>{ROLE_WORDS['start']})|{ROLE_WORDS['goal']})"
_STATED_END = re.compile(rf"{_END_WORD}[^\d\n]{{1,24}}\d+\D{{1,8}}\d", re.IGNORECASE)
_LABELLED_POINT = re.compile(
    rf"{_END_WORD}(?:[ _]?(?:pos|position|point|cell|at))?[\s:=(\[]++(\d{{1,12}})[\s,;]++(\d{{1,12}})\b(?![\s,;]+\d)",
    re.IGNORECASE,
)
_KEY_TOKEN = re.compile(r"""(["'`])(.|-?\d+)\1|-?\w+|\S""")


class Caption(NamedTuple):
    """The numbers round a grid. A point is as the file has it, in an order and from an origin that are unknown."""

    fits: bool = True  # false if there is a header, and it is not the grid's size
    size: Pair | None = None  # in the header's own order
    start: Pair | None = None
    goal: Pair | None = None
    in_header: bool = False  # the points come straight after the size
    unread: bool = False  # there are numbers that may be ends, in a form that we cannot read

    @property
    def has_points(self) -> bool:
        return bool(self.start or self.goal)


def bare_numbers(lines: Iterable[str]) -> list[int]:
    """The numbers on those lines that hold nothing else."""
    return [int(number) for line in lines if NUMBERS_ONLY.fullmatch(line) for number in re.findall(r"\d+", line)]


def read_caption(above: list[str], below: list[str], shape: Pair) -> Caption:
    """
    >>> read_caption(["1", "7x5", "1 1", "5 3"], [], (5, 7))
    Caption(fits=True, size=(7, 5), start=(1, 1), goal=(5, 3), in_header=True, unread=False)
    """
    if (header := _split_header(bare_numbers(above), shape)) is None:
        return Caption(fits=False)
    size, after_size = header
    footer = bare_numbers(below)
    ends_the_input = footer == [0, 0] and size is not None  # as in a programming contest
    numbers = after_size + ([] if ends_the_input or len(footer) == 1 else footer)
    if stated := states_ends(above + below):
        return _labelled(stated)._replace(size=size)
    if len(numbers) not in (2, 4):
        return Caption(size=size, unread=bool(numbers))
    *start, goal = zip(numbers[::2], numbers[1::2], strict=True)
    return Caption(size=size, start=start[0] if start else None, goal=goal, in_header=bool(size and after_size))


def states_ends(lines: Iterable[str]) -> list[str]:
    """Those lines that name an end and give two numbers."""
    return [line for line in lines if _STATED_END.search(line)]


def _split_header(numbers: list[int], shape: Pair) -> tuple[Pair | None, list[int]] | None:
    """The size that a header gives, and the numbers that follow it. None if it gives another grid's."""
    in_cells = [(shape[0] // 2, shape[1] // 2)] if shape[0] % 2 and shape[1] % 2 else []
    counts_one_case = numbers[:1] == [1]
    for rest in [numbers, numbers[1:]] if counts_one_case else [numbers]:
        if sorted(rest[:2]) == sorted(shape):
            return (rest[0], rest[1]), rest[2:]
        if len(rest) in (1, 3, 5) and rest[0] in shape:
            return None, rest[1:]
        if not rest or any(sorted(rest) in (sorted(cells), list(set(cells))) for cells in in_cells):
            return None, []
    are_two_points = len(numbers) == 4 and max(numbers) <= max(shape)
    return (None, numbers) if are_two_points else None


def _labelled(lines: list[str]) -> Caption:
    found = [match for line in lines for match in _LABELLED_POINT.finditer(line)]
    points = {"start" if match["start"] else "goal": (int(match[2]), int(match[3])) for match in found}
    if len(points) < sum(len(_STATED_END.findall(line)) for line in lines):
        return Caption(unread=True)
    return Caption(start=points.get("start"), goal=points.get("goal"))


def role_named(word: str) -> str:
    """The role that a word stands for, or ""."""
    return next((role for role, words in ROLE_WORDS.items() if re.fullmatch(f"(?:{words})s?", word.lower())), "")


def read_key(lines: Iterable[str], values: Collection[str]) -> dict[str, str]:
    """The role of each value that the lines explain.

    >>> read_key(["# walls are 0, and 1 is a path", "Level 1"], ["0", "1", "#"])
    {'0': 'wall', '1': 'floor'}
    """
    key = {value: role for line in lines for value, role in _entries(line, values)}
    return key if len(key) > 1 or "wall" in key.values() else {}  # alone, `path: 1` may be a result


def _entries(line: str, values: Collection[str]) -> list[tuple[str, str]]:
    """The pairs on a line where each value stands by a role. A mark that opens a comment is not a value."""
    tokens = [(match[2] or match[0]) for match in _KEY_TOKEN.finditer(line)]
    if any(token.isdigit() and token not in values for token in tokens):
        return []
    terms = [token if token in values else role_named(token) for token in tokens]
    terms = [term for term, before in zip(terms, ["", *terms], strict=False) if term and term != before]
    if len(terms) % 2 and line.lstrip().startswith(terms[0]):
        del terms[0]
    pairs = [sorted(pair, key=ROLE_WORDS.__contains__) for pair in zip(terms[::2], terms[1::2], strict=False)]
    entries = [(value, role) for value, role in pairs if value in values and role in ROLE_WORDS]
    return entries if 2 * len(entries) == len(terms) else []
