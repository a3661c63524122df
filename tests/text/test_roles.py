"""Grids in alphabets that no reader knows. In these tables, / separates lines."""

import re
import shlex
from contextlib import suppress

import numpy as np
import pytest

import mazekit
from mazes import drawn, typed

HOOK = "##### #S#G# #.#.# #...# #####"
BEND = "##### #S..# ###.# #G..# #####"
WIDE = "####### #S....# #####.# #G....# #######"
BARE = "#######/#     #/##### #/#     #/#######"


def read(text, **options):
    return mazekit.read(text.replace("/", "\n").encode(), **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,0,0,0,0/0,2,0,3,0/0,1,0,1,0/0,1,1,1,0/0,0,0,0,0", HOOK),
        ("4,4,4,4,4/4,2,0,3,4/4,1,0,1,4/4,1,1,1,4/4,4,4,4,4", HOOK),
        ("4,4,4,4,4/4,2,4,3,4/4,1,4,1,4/4,1,1,1,4/4,4,4,4,4", HOOK),
        ("4,4,4,4,4/4,2,4,3,4/4,0,4,0,4/4,0,0,0,4/4,4,4,4,4", HOOK),
        ("⬜⬜⬜⬜⬜/⬜S⬜G⬜/⬜⬛⬜⬛⬜/⬜⬛⬛⬛⬜/⬜⬜⬜⬜⬜", HOOK),
        ("# 0 = wall, 1 = path/2,0,3/1,0,1/1,1,1", "S#G .#. ..."),
        ("Walls are '.'/S.G/#.#/###", "S#G .#. ..."),
        ("S*G/.*./...", "S#G .#. ..."),
        ("X = obstacle/#####/#SXG#/#.#.#/#...#/#####", HOOK),
        ("222222/200102/210102/210002/222222", "###### #..#.# ##.#.# ##...# ######"),
        ("*****/*S*E*/*X*X*/*XXX*/*****", "##### #S#G# #*#*# #***# #####"),
        ("+-----+/|S #  |/|# # #|/|    E|/+-----+", "####### #S.#..# ##.#.## #....G# #######"),
        ("-------/|S #  |/|# # #|/|    E|/-------", "####### #S.#..# ##.#.## #....G# #######"),
        ("2111111/0010100/1110111/1010001/1111103", "S...... ##.#.## ...#... .#.###. .....#G"),
        ("1 3 1 1/1 0 0 1/0 1 1 1/1 4 0 1", ".S.. .##. #... .G#."),
        ("0 1 0 0 0/0 1 1 1 0/0 0 0 1 0/0 1 1 1 0/0 1 0 0 0", "#.### #...# ###.# #...# #.###"),
        ("-1 -1 -1 -1 -1/-1 20  0  0 -1/-1 -1 -1  0 -1/-1 21  0  0 -1/-1 -1 -1 -1 -1", BEND),
        ("True,True,True/False,False,True/True,False,True", "### ..# #.#"),
    ],
)
def test_the_wall_comes_from_the_structure_or_a_key(text, expected):
    assert drawn(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,0,0,0,0/0,2,1,3,0/0,0,0,0,0", "..... .S#G. ....."),
        ("00000/00200/01110/00300/00000", "..... ..S.. .###. ..G.. ....."),
        ("0000000/0111110/0120010/0111010/0130010/0111110/0000000", None),
        ("S../###/..E", "S.. ### ..G"),
        ("200/111/003", None),
    ],
)
def test_a_field_a_margin_or_no_route_does_not_turn_a_maze_inside_out(text, expected):
    assert drawn(read(text)) == (expected or text.translate(str.maketrans("0123/", ".#SG ")))


@pytest.mark.parametrize("format", ["matrix", "spaced", "packed", "json", "npy", "text"])
def test_what_a_writer_gives_keeps_its_walls_though_they_join_the_ends(format):
    maze = typed("S##. #..G #.## #### ##.#")
    assert mazekit.read(mazekit.encode(maze, format)) == maze


def test_a_file_laid_out_as_ours_may_still_have_0_for_wall():
    assert drawn(read("0,0,0,0,0/0,2,0,3,0/0,1,0,1,0/0,1,1,1,0/0,0,0,0,0/")) == HOOK


@pytest.mark.parametrize("ending", ["\n", "\r\n", ",\n"])
@pytest.mark.parametrize("part", [np.s_[:, :], np.s_[:, :-1], np.s_[:-1], np.s_[1:-1, 1:-1]])
@pytest.mark.parametrize("cells", [(2, 2), (2, 3), (5, 2), (2, 8), (6, 7)])
def test_0_for_wall_is_read_or_refused_whatever_is_left_of_the_frame(cells, part, ending):
    for seed in range(3):
        numbers = np.where(mazekit.generate(*cells, seed=seed).walls, "0", "1")
        numbers[0] = numbers[-1] = "0"
        numbers[1, 1], numbers[-2, -2] = "2", "3"
        with suppress(mazekit.FormatError):
            maze = read("".join(",".join(row) + ending for row in numbers[part]))
            assert np.array_equal(maze.walls, numbers[part] == "0")


@pytest.mark.parametrize(
    "symbols", ["W_SE", "*0SE", "#=if", "X +-", "X PK", "1034", "ozab", "🧱🌿🐭🧀", "#.MC", "0 SE", "█░12"]
)
@pytest.mark.parametrize("square", ["{}", "{} ", "{},", "{}, ", "{}\t", "[{}]", "'{}', ", "{}   "])
def test_any_alphabet_with_any_separator(symbols, square):
    rows = BEND.translate(str.maketrans("#.SG ", symbols + "/")).split("/")
    assert drawn(read("/".join("".join(map(square.format, row)) for row in rows))) == BEND


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("W,W,W,W,W/W,S,F,F,W/W,W,W,F,W/W,E,F,F,W/W,W,W,W,W", BEND),
        ("X,X,X,X,X/X,S,,,X/X,X,X,,X/X,E,,,X/X,X,X,X,X", BEND),
        ("||||||||||/||S     ||/||||||  ||/||E     ||/||||||||||", BEND),
        ("[][][][][]/[]S     []/[][][]  []/[]E     []/[][][][][]", BEND),
        ("⬛⬛⬛⬛⬛/⬛S     ⬛/⬛⬛⬛  ⬛/⬛E     ⬛/⬛⬛⬛⬛⬛", BEND),
        ("|#|#|#|#|#|/|#|S| | |#|/|#|#|#| |#|/|#|E| | |#|/|#|#|#|#|#|", BEND),
        ('maze = [/  "#####",/  "#S  #",/  "### #",/  "#E  #",/  "#####"/]', BEND),
        ("=====/#####/#S  #/### #/#E  #/#####/=====", BEND),
        ("5x5 a/#####/#S  #/### #/#E  #/#####", BEND),
        ("#1/#####/#S  #/### #/#E  #/#####", BEND),
        ("int m[5][5] = {{1,1,1,1,1},{1,2,0,0,1},{1,1,1,0,1},{1,3,0,0,1},{1,1,1,1,1}};", BEND),
        ("%%%%%/%P..%/%%%.%/%G..%/%%%%%", BEND),
        ("%%%%%/%P  %/%%% %/%.  %/%%%%%%%", BEND),
        ("#####/#S k#/### #/#E  #/#####", BEND),
        ("#####/#S~~#/###~#/#E~~#/#####", BEND),
        ("#####/#S12#/###3#/#E54#/#####", "##### #S**# ###*# #G**# #####"),
        ("#######/#S..  #/###.###/#E..  #/#######", "####### #S**..# ###*### #G**..# #######"),
        ("11111/1A##1/111#1/1B##1/10111", "##### #S**# ###*# #G**# #.###"),
        ("#####/#S.G#/#X#.#/#...#/#####", "##### #S.G# #.#.# #...# #####"),
        ("##.##/#...#/#.###/#..*#/#####", "##.## #...# #.### #..S# #####"),
        ("+--+--+/|@    |/+--+  +/|X    |/+--+--+", BEND),
        ("2 2/ - -/|S  |/ -/|F  |/ - -", BEND),
    ],
)
def test_squares_marks_items_and_trails(text, expected):
    assert drawn(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        *((f"#######/#S.{odd}.G#/#.#.#.#/#.....#/#######", f"2:4: .*'{re.escape(odd)}' is floor") for odd in "Xo+"),
        ("#######/#S.X.G#/#.###.#/#######", "'X' is floor or an obstacle"),
        ("2101111/0101001/1111011/0011010/1111113", "which symbol is the wall"),
        ("S100/0110/0010/001E", "which symbol is the wall"),
        ("aaab/bSab/bbab/aaEb", "which symbol is the wall"),
        ("2111/0101/1110/0113/0101", "which symbol is the wall"),
        ("20111/10001/11113/", "which symbol is the wall"),
        ("02000/01110/01010/01110/00030/", "which symbol is the wall"),
        ("000000/020030/010010/011110/000000/", "which symbol is the wall"),
        ("0000000/0211110/0000000/0111130/0000000/", "which symbol is the wall"),
        ("......./.S####./.....#./.G####./......./", "which symbol is the wall"),
    ],
)
def test_two_readings_are_both_shown_with_a_legend_that_gives_each(text, doubt):
    with pytest.raises(mazekit.FormatError, match=doubt) as refusal:
        read(text)
    choices = re.findall(r"--legend (\S+) \((.+?)\)", refusal.value.message)
    routes = [mazekit.solve(read(text, legend=shlex.split(legend)[0])) for legend, _ in choices]
    assert [f"{route.steps} steps" if route else "no route" for route in routes] == [said for _, said in choices]
    assert len(choices) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#######/#S....#/####.#/#G....#/#######", "3:7: this row has 6 squares, and another has 7"),
        ("#######/#S    #/#### #/#G    #/#######", "3:7: this row has 6 squares"),
        ("WWWWW/WS_?W/WWW_W/WE__W/WWWWW", r"2:4: cannot tell what '\?' stands for"),
        ("#####/#S  #/### #  the end/#E  #/#####", "3:"),
        ("#####/#S.G#/#.q.#/#...#/#.#.#/#...#/#####", "3:3: .*'q'"),
        ("WWqWW/WS__W/WWW_W/WE__W/WWWWW", "1:3: cannot tell what 'q' stands for"),
        ("S  x /     /xxxx /   F ", "1:5: .*blanks down this side"),
        ("0,1,0,1,1,1/1,1,0,0,0,1/2,1,1,1,0,1/3,1,0,0,0,1/4,1,0,1,1,1", "numbers the rows"),
        (f"5 7/9 9/1 1/{BARE}", "a wall or outside"),
    ],
)
def test_a_slip_is_blamed(text, message):
    with pytest.raises(mazekit.FormatError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        f"5 7/1 1/3 1/{BARE}",
        f"7x5/1,1/1,3/{BARE}",
        f"1/5 7/1 1/3 1/{BARE}/0 0",
        f"5 7 1 1 3 1/{BARE}",
        f"5 7/2 2/4 2/{BARE}",
        f"5 7/1 1/{BARE.replace('#/#     #/#######', '#/#$    #/#######')}",
        "1/5x7/#######/#S    #/##### #/#E    #/#######",
        "2 3/#######/#S    #/##### #/#E    #/#######",
    ],
)
def test_headers(text):
    assert drawn(read(text)) == WIDE


@pytest.mark.parametrize("points", ["1 1/3 5", "2 2/4 6", "Start: (1, 1)/End: (5, 3)", "exit at 3,5/entrance at 1,1"])
@pytest.mark.parametrize("symbols", ["#.", "* ", "10"])
def test_points_under_a_grid_outrank_its_gaps(points, symbols):
    grid = "###.###/#.....#/#####.#/#.....#/###.###".translate(str.maketrans("#.", symbols))
    maze = read(f"{grid}/{points}")
    assert (maze.start, maze.goals) == ((1, 1), ((3, 5),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 5/1 1/1 3/1 1 1 1 1/1 0 1 0 1/1 0 1 0 1/1 0 0 0 1/1 1 1 1 1", "2,2 to 2,4, or 2,2 to 4,2"),
        ("5 5/1 1/1 3/*****/* * */* * */*   */*****", "2,2 to 2,4, or 2,2 to 4,2"),
        ("#.###/#S..#/###.#/#*..#/#####", r"'\*' may mark one"),
        ("#.###/#...#/###.#/#*..#/###.#", r"'\*' may mark one"),
        ("3 5/0 1/1 E 1 1 1/1 0 0 0 1/1 1 1 0 1", "the square that is marked"),
        ("######/#D..F#/#.##.#/#...S#/######", "may mark one"),
    ],
)
def test_ends_in_doubt_are_not_guessed(text, message):
    with pytest.raises(mazekit.EndsError, match=message):
        mazekit.solve(read(text))


def test_a_goal_symbol_past_the_sniffed_head():
    maze = mazekit.generate(300, 300, seed=1)
    text = mazekit.encode(maze)
    for data in text.replace(b"G", b"E"), text.replace(b"G", b"E").replace(b".", b" "):
        assert mazekit.read(data) == maze


def test_a_broken_trail_of_stars_can_be_graded():
    assert "breaks off at 2,4" in mazekit.check(read("#####/#S**#/### #/#E**#/#####")).fault
