import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazekit
from mazes import SAMPLES, drawn, grids, typed

LESSON, ASSIGNMENT = ((SAMPLES / name).read_text() for name in ("lesson.txt", "assignment.txt"))
FORMATS = ["assignment", "lesson", "text", "png"]


@given(st.sampled_from([LESSON, ASSIGNMENT]), st.lists(st.sampled_from(FORMATS), max_size=5))
def test_the_course_mazes_survive_any_chain(text, chain):
    maze = original = mazekit.read(text.encode())
    for format in chain:
        maze = mazekit.read(mazekit.encode(maze, format))
        assert (maze, maze.format) == (original, format.replace("png", "picture"))


@given(grids(largest=13, ended=False), st.sampled_from(["assignment", "lesson", "png"]))
def test_any_maze_can_be_written_with_its_route(maze, format):
    assert mazekit.read(mazekit.encode(maze, format)) == maze
    if maze.start and maze.goals and (route := mazekit.solve(maze, "recursive")):
        solved = mazekit.read(mazekit.encode(maze, format, route=route))
        assert (solved, mazekit.check(solved).steps) == (maze, route.steps)


@pytest.mark.parametrize("text", [LESSON, ASSIGNMENT])
def test_the_courses_own_files_are_written_as_they_are(text):
    maze = mazekit.read(text.encode())
    assert mazekit.encode(maze, maze.format).decode() == text


@pytest.mark.parametrize("text", [ASSIGNMENT[5:], ASSIGNMENT[:-2], ASSIGNMENT[5:-2], ASSIGNMENT.replace("E", "\nE")])
def test_the_homework_needs_neither_its_header_nor_its_e(text):
    maze = mazekit.read(text.encode())
    assert (maze.shape, maze.start, maze.goals) == ((8, 24), (7, 0), ((7, 13),))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_lesson_as_pasted_from_a_web_page(encoding):
    maze = mazekit.read(LESSON.replace(" ", "\xa0").replace("\n", "\n\n").encode(encoding))
    assert (maze.start, maze.goals) == ((5, 5), ((0, 3), (11, 1)))


def test_stars_of_another_size_have_no_start():
    assert mazekit.read(LESSON[13:].encode()).start is None


def test_the_lesson_notes_other_ends_under_the_grid():
    assert mazekit.encode(mazekit.read(ASSIGNMENT.encode()), "lesson").endswith(b"\nstart 8,1 goal 8,14\n")


def test_a_trail_that_touches_itself_hides_its_start():
    text = mazekit.encode(typed("#### #S*# G**# ####"), "assignment")
    assert text.endswith(b"E\nstart 2,2\n")
    with pytest.raises(mazekit.EndsError, match=r"does not show.*--start"):
        mazekit.solve(mazekit.read(text.removesuffix(b"start 2,2\n")))


def test_visited_squares_are_floor():
    assert drawn(mazekit.read(b"xxxx\n***$\nxvvxE")) == "#### S**G #..#"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ASSIGNMENT.replace("\n-----", "\n----?"), r"3:5: '\?' is not a symbol of the assignment format"),
        (ASSIGNMENT.replace("8 24", "9 24"), "1: the header says 9 24, but the grid has 8 rows of 24"),
        (LESSON + "start 1,1\n", "13: the start 1,1 is a wall"),
    ],
)
def test_errors_say_where(text, message):
    with pytest.raises(mazekit.FormatError, match=message):
        mazekit.read(text.encode())
