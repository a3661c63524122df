"""Which output each maze of a run gets. That may depend on the maze, but every candidate is known beforehand."""

from dataclasses import dataclass

from mazekit.model.maze import Maze
from mazekit.plugin.descriptors import Output, Writer
from mazekit.plugin.registry import Registry


@dataclass(frozen=True)
class Choice:
    usual: str
    for_picture: str  # for a maze that was read from a picture
    own: tuple[str, ...] = ()  # a maze in one of these formats keeps it, if it can

    @classmethod
    def named(cls, output: Output) -> "Choice":
        return cls(output.name, output.name)

    @classmethod
    def by_extension(cls, extension: str, plugins: Registry, solving: bool) -> "Choice":
        return cls(plugins.output_for(extension).name, plugins.output_for(extension, on_picture=solving).name)

    @classmethod
    def in_kind(cls, plugins: Registry, pictures: bool) -> "Choice":
        """An answer like its puzzle: text in the same format, and with `pictures`, a picture with its route on it."""
        writers = [each for each in plugins.outputs.values() if isinstance(each, Writer)]
        own = tuple(writer.name for writer in writers if writer.shows_route and not writer.binary)
        return cls(plugins.output(None).name, plugins.output(None, "picture" if pictures else "plain").name, own)

    @property
    def candidates(self) -> set[str]:
        return {self.usual, self.for_picture, *self.own}

    def for_maze(self, maze: Maze) -> list[str]:
        """The first is wanted; a second is for a maze that the first cannot hold."""
        if maze.picture:
            return [self.for_picture]
        return [maze.format, self.usual] if maze.format in self.own else [self.usual]
