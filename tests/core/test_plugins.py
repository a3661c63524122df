import importlib
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import mazekit
from mazekit import Fit, Maze, Reader, Registry, Renderer, Solver, Writer, testing
from mazes import SAMPLES, typed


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
    "name", ["mazekit.solvers", "mazekit_course", "mazekit_text", "mazekit_picture", "mazekit_render"]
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
    ("sample", "unwanted"), [("lesson.txt", "typer PIL cv2 jinja2 isal"), ("pixels.png", "typer cv2")]
)
def test_heavy_libraries_wait_until_they_are_needed(sample, unwanted):
    code = "import sys, mazekit; mazekit.solve(mazekit.read(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, SAMPLES / sample], text=True).split()
    assert set(unwanted.split()).isdisjoint(loaded)
