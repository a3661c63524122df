"""The formats of two courses that teach recursion with a maze."""

from mazekit import Reader, Writer, hookimpl
from mazekit_course import assignment, lesson


@hookimpl
def mazekit_readers() -> list[Reader]:
    return [assignment.READER, lesson.READER]


@hookimpl
def mazekit_writers() -> list[Writer]:
    return [assignment.WRITER, lesson.WRITER]
