"""The user's picture file, kept undecoded."""

from dataclasses import dataclass, field

from mazekit import Source
from mazekit_picture.arrays import Pixels


@dataclass(frozen=True)
class Original:
    """It is small and can be pickled, and is decoded again when something is drawn on it. It is a `mazekit.Page`."""

    document: bytes = field(repr=False)
    frame: int | None  # if none was chosen, a document's first page, or an animation's last frame
    max_size: int

    @property
    def number(self) -> int:
        return self.frame or 1

    def pixels(self) -> Pixels:
        from mazekit_picture.files.decode import decode  # Pillow, which a clean PNG does not need

        return decode(Source.of(self.document, max_size=self.max_size), self.frame)

    def pdf(self) -> bytes:
        from mazekit_picture.files.decode import as_pdf

        return as_pdf(Source.of(self.document, max_size=self.max_size))
