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
_LABEL = r"\A\W*(the |final |my )*(answer|moves|route|path|solution|directions)( is| are|\W*:)|\A\s*```[a-z]*\n"
_LIST_MARK = r"^\s*(\d+[.)]\s|(step|move) \d+:)"
_CLAUSE_END = r"[,;.!\n]|->|\b(?:then|and)\b"
_SQUARE = r"(-?\d{1,9})\s*,\s*(-?\d{1,9})"
_NO_ROUTE = (
    r"\bno (\w+ )?(route|path|solution|way|exit)s?\b|unsolvable|not solvable|impossible|(cannot|can't|not) be solved"
)


class UnparsedError(ValueError):
    pass


class Run(NamedTuple):
    move: str
    times: int = 1


def says_no_route(text: str) -> bool:
    return bool(re.search(_NO_ROUTE, text, re.IGNORECASE))


def squares_in(text: str) -> list[Square]:
    """As they are written. None, unless there is nothing else."""
    text = _tidied(text)
    if re.search(r"\w", re.sub(rf"{_SQUARE}|\b(to|then)\b", "", text)):
        return []
    return [(int(row), int(col)) for row, col in re.findall(_SQUARE, re.sub(r"(?<=[\d)])-", " ", text))]


def runs_in(text: str) -> list[Run]:
    """Raises UnparsedError, naming what is no move."""
    text = _tidied(text)
    if re.search(r"[a-uw-z]{2}|[udlrnsew]", re.sub(_FILLER, "", text)):  # so arrows only lead from one move to the next
        text = re.sub(r"[→⇒]|=?>", ",", text)
    runs = [run for clause in re.split(_CLAUSE_END, text) for run in _runs(_tokens(clause), clause)]
    letters = set("".join(word for word in re.findall("[a-z]+", re.sub(_FILLER, "", text)) if _is_letters(word)))
    if letters & set("udlr") and letters & set("nswe"):
        raise UnparsedError("it mixes U, D, L and R with compass points")
    return runs


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").lower()
    return re.sub(_LIST_MARK, "", re.sub(_LABEL, "", text), flags=re.MULTILINE)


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
