"""The search as frames for a terminal, split by form feeds. Each one draws over the last."""

import shutil
from collections.abc import Sequence

from mazekit import Solution, WriteError
from mazekit_render.playback import frames
from mazekit_render.scene import caption
from mazekit_render.terminal import draw, needs_compact

_FRAMES = 300
_FEW, _SLOWLY, _PAUSE = 80, 3, 20  # a short search holds each frame longer, and so does each route found


def render(solutions: Sequence[Solution]) -> str:
    (solution,) = solutions
    columns, lines = shutil.get_terminal_size()
    compact = needs_compact(solution.maze.shape, columns, lines - 2)
    if compact is None:
        raise WriteError("the maze does not fit in this terminal; enlarge it, or use -o search.html")
    shown: list[str] = []
    for frame in frames(solution, _FRAMES):
        status = frame.status or (caption(solution, len(solution.routes) - 1) if frame.pause else "")
        text = f"{draw(solution.maze, frame.grid, frame.path, compact)}\x1b[K{status}\n"
        back = f"\x1b[{text.count(chr(10))}A" if shown else "\x1b[?25l"
        shown.append(back + text + "\f" * (_PAUSE if frame.pause else _SLOWLY if len(solution.steps) < _FEW else 1))
    return "".join(shown).rstrip("\f")
