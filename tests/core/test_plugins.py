import ast
import importlib
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace
from typing import get_args

import pytest

import mazekit
from mazekit import Dice, Fit, Generator, Maze, Reader, Registry, Renderer, Solver, Writer, testing
from mazekit.batch import workers
from mazekit.generators.prim import carve
from mazekit.plugin.descriptors import OutputUse
from mazes import ROOT, SAMPLES, typed


def plugin(**hooks):
    return SimpleNamespace(
        **{f"mazekit_{hook}": mazekit.hookimpl(lambda items=items: items) for hook, items in hooks.items()}
    )


def reader(name, maze, extension=".x"):
    return Reader(
        name, name, lambda head: Fit.CERTAIN * (head.data == b"?"), lambda source: maze, extensions=(extension,)
    )


def crash(*args, **options):
    raise RuntimeError("boom")


@pytest.mark.parametrize(
    "name",
    ["mazekit.solvers", "mazekit.generators", "mazekit_course", "mazekit_text", "mazekit_picture", "mazekit_render"],
)
def test_every_bundled_plugin_keeps_the_contract(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("LINES", "80")
    testing.check_plugin(importlib.import_module(name), [path.read_bytes() for path in (SAMPLES / "formats").iterdir()])


@pytest.mark.parametrize(
    ("hooks", "complaint"),
    [
        ({"readers": [Reader("greedy", "", lambda head: Fit.CERTAIN, lambda source: Maze([[0]]))]}, "makes a maze of"),
        ({"writers": [Writer("mute", "", lambda maze: "nothing")]}, "can write none"),
        ({"solvers": [Solver("lazy", "", lambda maze, on_step=None: None)]}, "wrong about whether"),
        ({"generators": [Generator("same", "", lambda rows, cols, dice: carve(rows, cols, Dice("")))]}, "every seed"),
        ({"renderers": [Renderer("raw", "", lambda found: f"<p>{mazekit.printable(found[0].name)}")]}, "escape names"),
    ],
)
def test_the_contract_catches_a_bad_plugin(hooks, complaint):
    with pytest.raises(AssertionError, match=complaint):
        testing.check_plugin(plugin(**hooks))


def test_a_tie_is_broken_by_the_extension_and_never_by_order(tmp_path):
    one, other = reader("one", typed("S.G"), ".one"), reader("other", typed("S#G"), ".other")
    (tmp_path / "a.other").write_text("?")
    for readers in [one, other], [other, one]:
        plugins = Registry(modules=[plugin(readers=readers)])
        assert mazekit.read(tmp_path / "a.other", plugins=plugins).format == "other"
        with pytest.raises(mazekit.FormatError, match="both as one and as other"):
            mazekit.read(b"?", plugins=plugins)


def test_not_mine_broken_and_crashed_are_three_outcomes():
    plugins = Registry(
        modules=[plugin(readers=[Reader("bad", "", lambda head: Fit.CERTAIN * (head.data == b"?"), crash)])]
    )
    for data, error in (
        (b"!?", mazekit.NotAMazeError),
        (b"####\n#.?#\n####", mazekit.FormatError),
        (b"?", mazekit.PluginError),
    ):
        with pytest.raises(error):
            mazekit.read(data, plugins=plugins)


@pytest.mark.parametrize(
    "broken",
    [
        plugin(readers=[Reader("bad", "", crash, crash)]),
        plugin(readers=[reader("text", None)]),
        plugin(readers=["no descriptor"]),
        plugin(raeders=[]),
    ],
)
def test_a_broken_plugin_costs_one_fault(broken):
    plugins = Registry(modules=[broken], installed=False)
    assert [mazekit.read(b"S.G\n", plugins=plugins).format for _ in range(2)] == ["text", "text"]
    assert len(plugins.faults) == 1


def test_a_solvers_illegal_route_is_never_given_as_an_answer():
    cheat = Solver("cheat", "", lambda maze: mazekit.Route(maze.start, "RR"))
    with pytest.raises(mazekit.PluginError, match="hits a wall"):
        mazekit.solve(typed("S#G"), "cheat", plugins=Registry(modules=[plugin(solvers=[cheat])]))


def test_a_lossy_write_is_refused_unless_allowed():
    with pytest.raises(mazekit.WriteError, match=r"other ends.*--lossy"):
        mazekit.encode(typed("S.# #.G"), "movingai")
    assert mazekit.encode(typed("S.# #.G"), "movingai", lossy=True).endswith(b"..@\n@..\n")


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_results_in_the_same_order(pool, capfd):
    with pool(2) as executor:
        results = list(mazekit.solve_many([SAMPLES, "missing.txt"], executor=executor))
    assert results == list(mazekit.solve_many([SAMPLES, "missing.txt"]))
    assert [result.status for result in results] == ["solved"] * (len(results) - 1) + ["error"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("sample", "unwanted"),
    [("lesson.txt", "typer PIL cv2 jinja2 isal rich starlette reportlab"), ("pixels.png", "typer cv2")],
)
def test_heavy_libraries_wait_until_they_are_needed(sample, unwanted):
    code = "import sys, mazekit; mazekit.solve(mazekit.read(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, SAMPLES / sample], text=True).split()
    assert set(unwanted.split()).isdisjoint(loaded)


@pytest.mark.parametrize(
    "call",
    [
        lambda maze: mazekit.encode(maze, "png", scale=-1),
        lambda maze: mazekit.encode(maze, "png", scale=2.5),
        lambda maze: mazekit.encode(maze, "pdf", paper=4),
        lambda maze: mazekit.encode(maze, "svg", scale=2),
        lambda maze: mazekit.solve(maze, "recursive", order=1),
        lambda maze: mazekit.search(maze, "all", limit=0),
        lambda maze: mazekit.read(SAMPLES / "pixels.png", start_px=(1, 2, 3)),
        lambda maze: mazekit.read(SAMPLES / "pixels.png", invert="maybe"),
        lambda maze: mazekit.read(SAMPLES / "pixels.png", max_size=-1),
        lambda maze: mazekit.solve_many([SAMPLES], page=0),
    ],
)
def test_pythons_values_are_checked_like_the_command_lines(call):
    with pytest.raises(mazekit.OptionError):
        call(typed("S.G"))


@pytest.mark.parametrize("solver", Registry(installed=False).solvers)
def test_an_exception_in_on_step_reaches_the_caller(solver):
    def stop(*step):
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        mazekit.solve(typed("S.G"), solver, on_step=stop)


def test_any_solver_may_give_several_routes():
    (result,) = mazekit.solve_many(SAMPLES / "lesson.txt", "all")
    assert [route.steps for route in result.routes] == [7, 16]
    twice = Solver("twice", "", lambda maze, on_step=None: [mazekit.shortest_route(maze)] * 2, many=True)
    solution = mazekit.search(typed("S.G"), "twice", plugins=Registry(modules=[plugin(solvers=[twice])]))
    assert mazekit.encode(solution) == b"S*G\n\nS*G\n"


def test_an_imported_plugin_reaches_a_pool(tmp_path, monkeypatch):
    code = "from mazekit import *\n@hookimpl\ndef mazekit_solvers(): return [Solver('mine', '', shortest_route)]"
    (tmp_path / "my_solver.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    plugins = Registry(modules=[importlib.import_module("my_solver")])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        (result,) = mazekit.solve_many(SAMPLES / "lesson.txt", "mine", executor=pool, plugins=plugins)
    assert (result.solver, result.route.steps) == ("mine", 7)


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers._pool(100) as pool:
        assert pool._max_workers == 61


def test_the_core_names_no_plugin():
    names = {item.name for item in Registry(installed=False).descriptors}
    traits = {*get_args(OutputUse), "shortest", "legend"}  # which are also a grade and an option
    files = [
        file
        for file in (ROOT / "mazekit").rglob("*.py")
        if not {"solvers", "generators", "new_plugin"} & {file.parent.name, file.stem}
    ]
    constants = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    assert {node.value for node in constants if isinstance(node, ast.Constant)} & names - traits == set()
