import io
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings

import mazekit
from mazes import ROOT, SAMPLES, drawn, grids, thin_mazes, typed

WRITERS = [
    name for name, output in mazekit.Registry(installed=False).outputs.items() if isinstance(output, mazekit.Writer)
]
SMALL = "#S### #...# ###G#"
CELLS = "##### #...# ###.# #...# #####"


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    [
        ("#A###\n#   #\n###B#", "chargrid", SMALL),
        ("#S###\n#...#\n###E#", "chargrid", SMALL),
        ("#S###\n#+++#\n###E#", "chargrid", "#S### #***# ###G#"),
        ("%P%%%\n% o %\n%%%.%", "chargrid", SMALL),
        ("1P111\n10C01\n111E1", "chargrid", SMALL),
        ("*P***\n*   *\n***G*", "chargrid", SMALL),
        ("██SS██████\n██      ██\n██████GG██", "chargrid", SMALL),
        ("# S # # #\n#       #\n# # # E #", "chargrid", SMALL),
        ("*XX\n**X\nX*X\nX**", "chargrid", "S## ..# #.# #.G"),
        ("####\n\n####\n####", "chargrid", "#### .... #### ####"),
        ("####\n  #\n#\n####", "chargrid", "#### ..#. #... ####"),
        ("1,2,1,1,1,\n1,0,0,0,1,\n1,1,1,3,1,", "matrix", SMALL),
        ("3 5\n1 2 1 1 1\n1 0 0 0 1\n1 1 1 3 1", "matrix", SMALL),
        ("12111\n10001\n11131", "matrix", SMALL),
        ("int maze[3][5] = {\n {1, 2, 1, 1, 1},\n {1, 0, 0, 0, 1},\n {1, 1, 1, 3, 1}\n};", "matrix", SMALL),
        ("1.0;2.0;1.0;1.0;1.0\n1.0;0.0;0.0;0.0;1.0\n1.0;1.0;1.0;3.0;1.0", "matrix", SMALL),
        (
            "maze = np.array([[1,2,1,1,1],\n                 [1,0,0,0,1],\n                 [1,1,1,3,1]])",
            "matrix",
            SMALL,
        ),
        ("#S###\n    #...#\n    ###G#", "text", SMALL),
        ("#S###\n#...#\n###G#\n\n***", "text", SMALL),
        ("x*xxx\nx---x\nxxx$xE```\n-----", "assignment", SMALL),
        ("[[1,2,1,1,1],[1,0,0,0,1],[1,1,1,3,1]]", "json", SMALL),
        ('{"maze": ["#S###", "#   #", "###E#"]}', "json", SMALL),
        ('{"grid": [[1,0,1,1,1],[1,0,0,0,1],[1,1,1,0,1]], "start": [0, 1], "end": [2, 3]}', "json", SMALL),
        ("5 3\n1 0\n3 2\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1", "headed", SMALL),
        ("3 5\n0 1\n2 3\n* ***\n*   *\n*** *", "headed", SMALL),
        ("+--+--+\n|     |\n+--+  +\n|     |\n+--+--+", "lineart", CELLS),
        ("2 2\n+-+-+\n|   |\n+-+ +\n|   |\n+-+-+", "lineart", CELLS),
        ("o---o---o\n| G     |\no---o   o\n| S     |\no---o---o", "micromouse", "##### #G..# ###.# #S..# #####"),
        (" _ _\n|_  |\n|_ _|", "underscore", CELLS),
        ("┌───┐\n├─╴ │\n└───┘", "box", CELLS),
        ("┌─────┐\n│     │\n├──╴  │\n│     │\n└─────┘", "box", CELLS),
        ("D3\nD6\n\n0,0\n0,1\nESW", "hex42", "##### #S**# ###*# #G**# #####"),
        ("0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 1 1 0\n1 1 1 1 0 0", "mms", "##### #G.G# ###.# #G.G# #####"),
        (
            '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0',
            "pyamaze",
            "##### #G..# ###.# #..S# #####",
        ),
        ("D3\nD6\n\n(0, 0)\n(0, 1)", "hex42", "##### #S..# ###.# #G..# #####"),
        (
            '[[{"top": true, "right": false, "bottom": true, "left": false},'
            ' {"top": true, "right": true, "bottom": false, "left": false}]]',
            "json",
            "##### ....# ###.#",
        ),
        ('[[{"x": 0, "walls": {"N": 1, "E": 0, "S": 1, "W": 1}}]]', "json", "### #.. ###"),
        ("0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0", "mms", "####### #S.G..# #######"),
        ("MAZE\1\2\0\0\0\2\0\0\0\x27\x09\x37\x0a", "realpython", "##### #S..# ###.# #G..# #####"),
        ("MAZE\1\3\0\0\0\1\0\0\0\x23\x33\x40", "realpython", "####### .S.G### #######"),
        ("type octile\nheight 2\nwidth 3\nmap\n.@G\nST.", "movingai", ".#. .#."),
    ],
)
def test_each_format_is_known_by_its_content(text, format, expected):
    maze = mazekit.read(text.encode())
    assert (maze.format, drawn(maze)) == (format, expected)


def test_a_maz_file_counts_from_the_south_west():
    walls = np.ones((33, 33), bool)
    walls[1::2, 1::2] = walls[30, 1] = walls[21, 4] = False
    data = mazekit.encode(mazekit.Maze(walls), "maz", lossy=True)
    assert (data[0], data[1], data[16 * 2 + 5], data[16 + 5]) == (0x0E, 0x0B, 0x07, 0x0D)
    assert mazekit.read(data).start == (31, 1)


@settings(max_examples=25)
@given(thin_mazes() | grids(ended=False))
def test_every_pair_of_formats_keeps_a_maze_or_refuses_it(maze):
    def through(maze, format):
        try:
            return mazekit.read(mazekit.encode(maze, format))
        except mazekit.WriteError:
            return None

    def ends(maze):
        try:
            return mazekit.find_ends(maze)
        except mazekit.EndsError:
            return maze

    results = [
        through(first, format)
        for first in filter(None, (through(maze, each) for each in WRITERS))
        for format in WRITERS
    ]
    has_ends = ends(maze).start or ends(maze).goals  # else it may gain a format's own
    assert all(np.array_equal(result.walls, maze.walls) for result in results if result)
    assert not has_ends or {ends(result) for result in results if result} == {ends(maze)}
    assert sum(map(bool, results)) >= (100 if min(maze.shape) > 4 and mazekit.is_thin(maze.walls) else 9)


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, no bom": lambda text: text.encode("utf-16-le"),
    "ctrl-z": lambda text: (text + "\x1a").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "stripped": lambda text: "\n".join(line.rstrip() for line in text.splitlines()).encode(),
    "padded": lambda text: ("\n\n" + text.replace("\n", "  \n") + "\n\n").encode(),
    "indented": lambda text: textwrap.indent(text, "    ").encode(),
    "fenced": lambda text: f"```text\n{text}\n```\n".encode(),
    "titled": lambda text: f"Week three: my maze\n\n{text}\nDrawn on Tuesday\n".encode(),
    "commented": lambda text: f"# S is the start, E the exit\n#\n// made for class\n{text}".encode(),
}
TEXTS = [path for path in sorted(SAMPLES.rglob("*")) if path.suffix in (".txt", ".csv", ".map", ".num", ".json")]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_how_a_file_was_saved_changes_nothing(path, saving):
    assert mazekit.read(SAVINGS[saving](path.read_text("utf-8"))) == mazekit.read(path)


def test_dos_blocks():
    path = SAMPLES / "formats/unicode.txt"
    maze = mazekit.read(path.read_text("utf-8").encode("cp437"))
    assert (maze, maze.roles) == (mazekit.read(path), "'wall=█,floor=space'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 2\n0 1\n0 1\n\n1 0\n1 1", "School 21"),
        ("2\n2,2\n9,12", "Udacity"),
        ("1,1,1,1\n1,0,n/a,1\n1,1,1,1", "2:5: .*'n/a'.*--legend"),
        ("Mine: #S###\n#...#\n#...#\n###G#", "1:"),
        ("#######\n#S   G#\n# ### #\n#     #  // hi\n#######", "4:"),
        ("#####\n#S.G#\n#.#.#\n// nearly there\n#####", "5: .*the rest of a broken one"),
        ("#####\n#S#G#\n\n#.#.#\n#####", "3:1: an empty line"),
        ("*****\n*   *\n*****\n\n*****\n*   *\n*****", "5: a second maze"),
        ("#####\n #S#G#\n#   #\n#####", "2:6: this row is longer"),
        ("3 4\nxxx*\nxxx\nxxx$E", "3:4: this row has 3 squares"),
        ("1,1,1,2\n1,1,0\n1,1,1,3", "2:7: this row has 3 squares"),
        ("1,2,1,1\n1,,,1\n1,0,3,1", "2:"),
        ("0,1,2,3,4\n1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1", "numbers the columns"),
        ("#DIV/0!,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1", "1:1: "),
        ("###oops###\n#S......G#\n#........#\n##########", "1:[4-7]: "),
        ("1,1,1,1\n1,,0,1\n1,1,1,1", "2:3: a value is missing"),
        ("#####\n#S.S#\n##G##", "2:4: a second start"),
        ("#####\n#S.G#\n#####\nThe next one:\n#####\n#...#\n#####", "second maze"),
        ("#S###\n#...#\n###G#  // the way out", "3:"),
        ("+--+--+\n|     |\n+--+  +\n |    |\n+--+--+", "4:2: this is out of line"),
        ("93\nD6\n\n0,0\n0,1", "disagree"),
        ("0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 1 1 0\n1 1 1 1 0 1", "2: the cell at x 0, y 1 and its east neighbour"),
        ("[[1, null], [0, 1]]", "1,2 is not a number"),
        ("MAZE\1\2\0\0\0\2\0\0\0\x27", "2 rows of 2 cells, but 1"),
        ("[[1, 0], [1]]", "row 2 has 1 values"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, message):
    with pytest.raises(mazekit.FormatError, match=message):
        mazekit.read(text.encode())


@pytest.mark.parametrize(
    "path",
    [
        ROOT / "README.md",
        ROOT / "LICENSE",
        ROOT / "pyproject.toml",
        *sorted(ROOT.glob("docs/*.md")),
        *sorted(ROOT.glob("mazekit/*.py")),
    ],
)
def test_documents_and_code_are_no_mazes(path):
    with pytest.raises(mazekit.NotAMazeError):
        mazekit.read(path)


@pytest.mark.parametrize(
    "text", ["paid,member,active\n1,0,1\n0,0,1\n1,1,0\n", "12,40,7\n3,19,250\n88,1,0\n", "[[0.5, 2.25]]", "42"]
)
def test_ordinary_data_is_no_maze(text):
    with pytest.raises(mazekit.NotAMazeError):
        mazekit.read(text.encode())


@pytest.mark.parametrize(
    ("legend", "format", "text"),
    [
        ("wall=0,floor=1", "matrix", "0,2,0,0,0\n0,1,1,1,0\n0,0,0,3,0\n"),
        ("wall=-1,floor=255,start=7,goal=9", "spaced", "-1 7 -1 -1 -1\n-1 255 255 255 -1\n-1 -1 -1 9 -1\n"),
        ("wall=W,floor=space,start=@,goal=,", "text", "W@WWW\nW   W\nWWW,W\n"),
        ("wall=.,floor=#", "text", ".S...\n.###.\n...G.\n"),
    ],
)
def test_a_legend_reads_and_writes(legend, format, text):
    assert mazekit.encode(typed(SMALL), format, legend=legend).decode() == text
    assert mazekit.read(text.encode(), legend=legend) == typed(SMALL)


@pytest.mark.parametrize(
    "text", ['{"grid": [[1,0,1],[1,0,1],[1,0,1]], "end_pos": [1, 1]}', "Start: x=2, y=2\n#.#\n#.#\n#.#"]
)
def test_gaps_do_not_stand_in_for_ends_that_were_stated_but_not_read(text):
    with pytest.raises(mazekit.EndsError):
        mazekit.solve(mazekit.read(text.encode()))


def test_arrays_take_a_legend_and_no_pickle():
    plain, pickled = io.BytesIO(), io.BytesIO()
    np.save(plain, np.asfortranarray([[0, 1, 1], [0, 0, 1]], float))
    np.save(pickled, np.array([[{}, {}]]), allow_pickle=True)
    for data in plain.getvalue(), b"[[0, 1, 1], [0, 0, 1]]":
        assert drawn(mazekit.read(data, legend="wall=0,floor=1")) == "#.. ##."
    with pytest.raises(mazekit.NotAMazeError):
        mazekit.read(pickled.getvalue())


@pytest.mark.parametrize("format", ["lineart", "micromouse", "maz", "mms", "hex42", "pyamaze"])
def test_a_thin_wall_writer_says_why_it_refuses(format):
    with pytest.raises(mazekit.WriteError, match=r"\(2N\+1\) pattern: the post at 3,3 is open"):
        mazekit.encode(typed("##### #...# #...# #...# #####"), format, lossy=True)


@pytest.mark.parametrize("format", ["micromouse", "maz", "mms", "hex42"])
def test_a_closed_format_is_never_written_with_gaps(format):
    maze = mazekit.generate(16, 16, seed=1)
    with pytest.raises(mazekit.WriteError, match=r"another outer wall.*--lossy"):
        mazekit.encode(maze, format)
    closed = mazekit.read(mazekit.encode(maze, format, lossy=True))
    assert mazekit.gaps(closed.walls) == []
    assert np.array_equal(closed.walls[1:-1], maze.walls[1:-1])


@pytest.mark.parametrize(
    ("format", "ending"),
    [
        ("hex42", "\n\n0,0\n1,1\nES\n"),
        ("micromouse", "| G   G |\no---o---o\n"),
        ("pyamaze", "0,1,1,0"),
    ],
)
def test_a_maze_with_no_ends_gains_a_formats_own(format, ending):
    assert mazekit.encode(typed(CELLS), format).decode().endswith(ending)


def test_a_repeated_cell_is_found_by_its_line(tmp_path):
    (tmp_path / "a.num").write_text("0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n0 1 1 0 1 1")
    with pytest.raises(mazekit.FormatError, match="5: the cell 0 1 is already on line 2"):
        mazekit.read(tmp_path / "a.num")


def test_hex42_keeps_the_route_that_it_is_given():
    maze = typed("##### #S..# #.#.# #G..# #####")
    assert mazekit.encode(maze, "hex42").endswith(b"\nS\n")
    assert mazekit.encode(maze, "hex42", route=mazekit.Route((1, 1), "RRDDLL")).endswith(b"\nESW\n")


def test_the_mms_simulators_line_art_runs_to_its_centre(tmp_path):
    (tmp_path / "a.map").write_text("+---+---+---+\n|           |\n+---+---+---+\n")
    assert drawn(mazekit.read(tmp_path / "a.map")) == "####### #S.G..# #######"


@pytest.mark.parametrize("format", ["text", "matrix"])
def test_a_large_maze_that_is_not_read_back_would_have_been(format):
    maze = mazekit.generate(500, 500, seed=1, braid=0.5)
    keeps = mazekit.Registry(installed=False).outputs[format].keeps
    assert keeps(maze)
    assert not keeps(maze.with_ends(goals=[maze.start]))
    assert mazekit.read(mazekit.encode(maze, format, route=mazekit.solve(maze))) == maze


def test_a_spreadsheets_empty_columns_change_nothing():
    path = SAMPLES / "formats/matrix.csv"
    assert mazekit.read(path.read_bytes().replace(b"\n", b"," * 16_000 + b"\n")) == mazekit.read(path)


def test_a_line_of_endless_digits_is_no_header():
    assert drawn(mazekit.read(b"1" * 5000 + b"\n\n#S###\n#...#\n###G#")) == SMALL
