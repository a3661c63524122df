"""Reads moves as people and models write them: letters, words, compass points or arrows, with counts; or squares."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from mazekit.model.squares import Square

_WORDS = {
    **dict.fromkeys(["up", "upward", "upwards", "north", *"↑⬆⇑⇧▲^"], "U"),
    **dict.fromkeys(["down", "downward", "downwards", "south", *"↓⬇⇓⇩▼"], "D"),
    **dict.fromkeys(["left", "west", *"←⬅⇐⇦◀<"], "L"),
    **dict.fromkeys(["right", "east", *"→➡⮕⇒⇨▶>"], "R"),
}
_ALPHABETS = dict(zip("udlr", "UDLR", strict=True)), dict(zip("nswe", "UDLR", strict=True)), {"v": "D"}
_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_FILLER = r"\b(go|move|moves|walk|step|steps|square|squares|cell|cells|time|times|by|the|to)\b|[-*×:=\"'`“”‘’()\[\]{}]"
_WRAPPED = r"<answer>(.*?)</answer>|\\boxed\{(?:\\text\{)?([^{}]*)\}"
_LABEL = r"\A[^\w\n]*([a-z]+ ){0,3}(answer|moves|route|path|solution|directions)( is\b| are\b|[^\w\n]*:)"
_FENCE = r"```[a-z]*\n"
_NUMBERED = r"\b(?:step|move) ?(\d{1,9})[* ]*[-:.)–]|(?<![\w,])(\d{1,9})[.):]\**\s"
_GLOSS = r"(?<=[a-z]{2}) ?\([^\s\d]\)"  # as in "right (→)"
_TOTAL = r"\((\d{1,9}) (?:steps|moves)\)\W*\Z|\A\W*(\d{1,9}) (?:steps|moves)\W*:"
_CLAUSE_END = r"[,;.!\n]|->|\b(?:then|and)\b"
_SQUARE = r"(-?\d{1,9})\s*,\s*(-?\d{1,9})"
_WAY = r"(route|path|solution|way|exit)s?"
_NO_ROUTE = (
    rf"\bno (valid |possible |such |feasible )?{_WAY}\b|{_WAY} (was |is )?(not found|does not exist|doesn't exist)"
    r"|(not|n't) find (a|an|any) |unsolvable|unreachable|not (solvable|reachable)|(\A|is )impossible"
    r"|(not|n't) be (solved|reached)"
)


class UnparsedError(ValueError):
    pass


class Run(NamedTuple):
    move: str
    times: int = 1


def says_no_route(text: str) -> bool:
    """By its last line, which must not be a crash's."""
    last = text.strip().rpartition("\n")[2].lower()
    return bool(re.search(_NO_ROUTE, last)) and not re.search("exception|[a-z]error", last)


def squares_in(text: str) -> list[Square]:
    """As they are written. None, unless there is nothing else."""
    text = _tidied(text)
    if re.search(r"\w", re.sub(rf"{_SQUARE}|\b(to|then)\b", "", text)):
        return []
    return [(int(row), int(col)) for row, col in re.findall(_SQUARE, re.sub(r"(?<=[\d)])-", " ", text))]


def runs_in(text: str) -> list[Run]:
    """Raises UnparsedError, naming what is no move."""
    text = _tidied(text)
    total = re.search(_TOTAL, text)
    if total and len(re.findall(r"\d+", text)) == 1 and len(runs := runs_in(text.replace(total[0], ""))) > 1:
        if len(runs) != int(total[1] or total[2]):
            raise UnparsedError(f"{total[0].strip()!r} is not the number of moves, so it is not plain what it counts")
        return runs
    words = re.findall("[a-z]+", re.sub(_FILLER, " ", text))
    letters = set("".join(filter(_is_letters, words)))
    if letters & set("udlr") and letters & set("nswe"):
        raise UnparsedError("it mixes U, D, L and R with compass points")
    if letters - {"v"} or not _WORDS.keys().isdisjoint(words):  # so an arrow only leads from one move to the next
        if re.search("[↑↓←⬆⬇⬅]", text):
            raise UnparsedError("it mixes arrows with words or letters")
        text = re.sub(r"[→⇒]|=?>", ",", text)
    return [run for clause in re.split(_CLAUSE_END, text) for run in _runs(_tokens(clause), clause)]


def _tidied(text: str) -> str:
    """Without what only presents the moves: a wrapper, a label, a fence and the numbers of a list."""
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").lower()
    if wrapped := re.findall(_WRAPPED, text, re.DOTALL):
        text = "".join(wrapped[-1])
    text = re.sub(_GLOSS, "", re.sub(_FENCE, "", re.sub(_LABEL, "", text.strip())))
    marks = list(re.finditer(_NUMBERED, text))
    opens_list = bool(marks) and not re.search(r"[\w(\[]", text[: marks[0].start()])
    if opens_list and [int(mark[1] or mark[2]) for mark in marks] == list(range(1, len(marks) + 1)):
        return re.sub(_NUMBERED, "\n", text)
    if opens_list:
        raise UnparsedError("its list is not numbered 1, 2, 3 and so on")
    return text


def _is_letters(word: str) -> bool:
    return any(set(word) <= alphabet.keys() for alphabet in _ALPHABETS)


def _tokens(clause: str) -> list[str | int]:
    tokens: list[str | int] = []
    for word in re.findall(r"[0-9]{1,9}|[^\W\d_]+|\S", re.sub(rf"{_FILLER}|x(?= ?\d)|(?<=\d) ?x", " ", clause)):
        if word in _WORDS:
            tokens.append(_WORDS[word])
        elif word in _COUNTS or (word.isascii() and word.isdigit()):
            tokens.append(_COUNTS.index(word) + 1 if word in _COUNTS else int(word))
        elif alphabet := next((each for each in _ALPHABETS if set(word) <= each.keys()), None):
            tokens += [alphabet[letter] for letter in word]
        else:
            raise UnparsedError(f"{word[:30]!r} is no move")
    return tokens


def _runs(tokens: list[str | int], clause: str) -> list[Run]:
    """Counts stand before their moves if one begins the clause, and after them if one ends it."""
    if all(isinstance(token, str) for token in tokens):
        return [Run(str(token)) for token in tokens]
    are_before, are_after = isinstance(tokens[0], int), isinstance(tokens[-1], int)
    is_doubled = any(isinstance(one, int) and isinstance(other, int) for one, other in pairwise(tokens))
    if are_before == are_after or is_doubled:
        raise UnparsedError(f"in {clause.strip()[:30]!r} it is not plain which move a number counts")
    runs: list[Run] = []
    for token in reversed(tokens) if are_before else tokens:
        runs.append(Run(token) if isinstance(token, str) else Run(runs.pop().move, token))
    return runs[::-1] if are_before else runs
