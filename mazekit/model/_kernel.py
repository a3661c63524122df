# cython: annotation_typing=False, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The inner loops. Cython compiles this file with the types in _kernel.pxd; without a compiler it runs as it is.

Nothing here checks a bound: the callers put a wall round every grid that they pass.
"""

COMPILED = not __file__.endswith(".py")

# A square's byte. When the square is reached, the move that reached it is added.
FLOOR, WALL, GOAL, UP, DOWN, LEFT, RIGHT = 0, 1, 16, 2, 4, 6, 8
STRIP = 16  # the grid is stored in strips this wide, so that the squares above and below are close in memory
LAYOUT = GOAL, WALL, STRIP, bytes([UP, DOWN, LEFT, RIGHT])  # for callers: once compiled, the names above are C's alone


def _visit(grid: memoryview, queue: memoryview, tail: int, there: int, move: int) -> int:
    """Queue a square if it is free. It is always written and only sometimes kept: a branch here is unpredictable."""
    mark = grid[there]
    free = mark & (GOAL - 1) == FLOOR
    grid[there] = mark + move * free
    queue[tail] = there
    return tail + free


def spread(grid: memoryview, queue: memoryview, head: int, tail: int, leap: int) -> tuple[int, int]:
    """Search breadth-first until the queue is empty, is nearly full, or has a goal at its head.

    `leap` is the extra distance to a neighbour in the next strip.
    """
    room = len(queue) - 4
    while head < tail < room:
        here = queue[head]
        if grid[here] & GOAL:
            break
        head += 1
        edge = here & (STRIP - 1)
        tail = _visit(grid, queue, tail, here - STRIP, UP)
        tail = _visit(grid, queue, tail, here + STRIP, DOWN)
        tail = _visit(grid, queue, tail, here - 1 - leap * (edge == 0), LEFT)
        tail = _visit(grid, queue, tail, here + 1 + leap * (edge == STRIP - 1), RIGHT)
    return head, tail


def retrace(grid: memoryview, moves: memoryview, here: int, leap: int) -> tuple[int, int]:
    """Walk back from `here`, noting each move, until the start or until `moves` is full."""
    count = 0
    while count < len(moves):
        move = grid[here] & (GOAL - 1)
        if move == UP:
            here += STRIP
        elif move == DOWN:
            here -= STRIP
        elif move == LEFT:
            here += 1 + leap * (here & (STRIP - 1) == STRIP - 1)
        elif move == RIGHT:
            here -= 1 + leap * (here & (STRIP - 1) == 0)
        else:
            break
        moves[count] = move
        count += 1
    return here, count


def measure(steps: memoryview, queue: memoryview, start: int, width: int) -> None:
    """Search breadth-first, and put each square's distance in place of its -1. Any other value is a wall."""
    steps[start], queue[0], head, tail = 0, start, 0, 1
    while head < tail:
        here = queue[head]
        head += 1
        for there in (here - width, here + width, here - 1, here + 1):
            if steps[there] == -1:
                steps[there] = steps[here] + 1
                queue[tail] = there
                tail += 1


def carve(grid: memoryview, steps: memoryview, dice: memoryview, first: int) -> None:
    """Dig a depth-first maze through the cells that hold WALL. A cell keeps the way back in its byte, so no stack."""
    here, drawn = first, 0
    grid[first] = FLOOR
    while True:
        count = 0
        for way in range(4):
            count += grid[here + 2 * steps[way]] == WALL
        if count:
            skip = dice[drawn] % count
            drawn += 1
            for way in range(4):
                skip -= grid[here + 2 * steps[way]] == WALL
                if skip < 0:
                    break
            grid[here + steps[way]] = FLOOR
            here += 2 * steps[way]
            grid[here] = WALL + 1 + way
        elif here == first:
            return
        else:
            way = grid[here] - WALL - 1
            grid[here] = FLOOR
            here -= 2 * steps[way]
