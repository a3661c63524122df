"""What the user tells the reader."""

from dataclasses import dataclass

from mazekit import EndsError, FormatError

Pixel = tuple[int, ...]  # (x, y)


@dataclass(frozen=True)
class Hints:
    start_px: Pixel | None = None
    goal_px: Pixel | None = None
    wall_px: tuple[Pixel, ...] = ()
    floor_px: tuple[Pixel, ...] = ()
    crop: tuple[int, ...] | None = None
    cells: tuple[int, ...] | None = None
    invert: bool | None = None

    @property
    def ends(self) -> tuple[Pixel, ...]:
        return tuple(filter(None, (self.start_px, self.goal_px)))

    @property
    def has_both_ends(self) -> bool:
        return len(self.ends) == 2

    @property
    def corrections(self) -> list[tuple[Pixel, bool]]:
        """Each pixel that the user has settled, and whether it is wall."""
        return [(pixel, True) for pixel in self.wall_px] + [(pixel, False) for pixel in self.floor_px]

    @property
    def window(self) -> tuple[slice, slice]:
        left, top, right, bottom = self.crop or (0, 0, None, None)
        return slice(top, bottom), slice(left, right)

    def check(self, shape: tuple[int, ...]) -> None:
        size = f"the picture, which is {shape[1]} x {shape[0]} pixels"
        for x, y in (*self.ends, *self.wall_px, *self.floor_px):
            if not (0 <= x < shape[1] and 0 <= y < shape[0]):
                error = EndsError if (x, y) in self.ends else FormatError
                raise error(f"the pixel {x},{y} is outside {size}")
        if not all(range(side)[part] for side, part in zip(shape, self.window, strict=False)):
            raise FormatError(f"--crop LEFT,TOP,RIGHT,BOTTOM leaves nothing of {size}")

    def allows(self, shape: tuple[int, ...]) -> bool:
        """Whether a grid of this shape has the cells that were asked for."""
        return not self.cells or shape in (tuple(self.cells), tuple(2 * side + 1 for side in self.cells))
