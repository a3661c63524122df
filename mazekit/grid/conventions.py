"""What symbols usually mean. It is only evidence: the structure of a grid can overrule it."""

WALLS = "#█▓■⬛🧱%@XxWw1*"  # where a grid has several, the first is the likeliest
EMPTY = " .·_-░□"  # floors that look like nothing, so that nobody draws a small maze's walls with them
FLOORS = EMPTY + "0⬜"
TRAILS = "*+oxX•"
OBSTACLES = WALLS + TRAILS + "O|-_"  # what may be in the way, where it is no wall and forms no route
ITEMS = "Cc$Kk"  # coins and keys, which lie on the floor

# Letters match in either case. Of two ends, the start is the one that comes first in STARTS + GOALS.
STARTS = "S^PA@IMR2+O🐭🐁🟢🟩"
GOALS = "3BKCDTZFEG$X-🧀🏁🚩🔴🟥"
SURE_STARTS, SURE_GOALS = "S^PA2", "3BTFEG$"  # which are an end even where the other is a gap
SURE_PAIRS = "SG", "SE", "AB", "PE", "PG", "23"  # which are the ends whatever else occurs once
EXITS = "GEF3"  # goals of which a maze may have many

COUNTING = 3  # so many different digits number a trail's steps, or give costs
UNREADABLE = "?\ufffd"  # what is left of a character that a program could not save


def is_one_of(symbol: str, symbols: str) -> bool:
    return symbol.upper() in symbols
