"""The guards, against a server that each test starts."""

import json
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest

import mazekit
from mazekit.page import server, shelf
from mazes import SAMPLES

ODD_READER = """
import os, time
from mazekit import *
def read(source):
    time.sleep(600) if source.data == b"!slow" else os._exit(1)
@hookimpl
def mazekit_readers(): return [Reader("odd", "", lambda head: Fit.CERTAIN if head.data[:1] == b"!" else Fit.NO, read)]
@hookimpl
def mazekit_renderers(): return [Renderer("size", "", lambda found: str(found[0].maze.shape), extensions=(".size",))]
"""


def ask(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=100)
    connection.request(
        method, f"{parts.path}?{parts.query}", body, {name.replace("_", "-"): headers[name] for name in headers}
    )
    response = connection.getresponse()
    return response.status, response.read()


def added(address, content):
    return f"{address}files/{json.loads(ask(f'{address}files?name=a.txt', 'POST', content)[1])['key']}"


def view(file, **fields):
    query = urlencode({name: value if isinstance(value, str) else json.dumps(value) for name, value in fields.items()})
    return json.loads(ask(f"{file}/view?{query}")[1])


def test_only_the_page_itself_is_let_in(serve):
    address = serve()
    root, secret = address.rstrip("/").rsplit("/", 1)
    assert (root.startswith("http://127.0.0.1:"), len(secret) > 20, ask(address, Origin=root)[0]) == (True, True, 200)
    for path in "/", "/files", "/static/main.js", f"/{secret[:-1]}/", f"/{secret}x/files":
        assert ask(root + path)[0] == 403
    for headers in {"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}:
        assert {ask(f"{address}files", method, **headers)[0] for method in ("GET", "POST")} == {403}


def test_it_listens_on_loopback_alone_unless_asked(monkeypatch):
    monkeypatch.setattr(server, "_network_address", lambda: "127.0.0.2")
    for on_network, hosts in (False, ["127.0.0.1"]), (True, ["127.0.0.1", "127.0.0.2"]):
        made = server.Server(mazekit.Registry(), [], on_network=on_network)
        assert (
            [each.getsockname()[0] for each in made._sockets]
            == [urlsplit(each).hostname for each in made.addresses]
            == hosts
        )
        for each in made._sockets:
            each.close()


def test_it_reads_only_what_it_was_given_and_writes_nothing(serve, tmp_path):
    address = serve(SAMPLES / "lesson.txt")
    (named,) = json.loads(ask(f"{address}files")[1])["files"]
    assert view(f"{address}files/{named['key']}")["headline"] == "Solved in 7 steps"
    assert {ask(address + path)[0] for path in ("static/../app.py", "static/..%2Fapp.py", "files/a.txt/view")} == {404}
    picture = added(address, (SAMPLES / "pixels.png").read_bytes())
    assert view(picture, work={"hints": {"explain": "seen.png"}})["state"] == "solved"
    assert os.listdir(tmp_path) == []


def test_it_holds_only_so_much(serve):
    address = serve()
    assert ask(f"{address}files", "POST", Content_Length=str(shelf.LARGEST_FILE + 1))[0] == 413  # with no body sent
    files = [added(address, b"S.G") for _ in range(shelf.MOST_FILES)]
    assert ask(f"{address}files", "POST", b"S.G")[0] == 413
    assert (ask(files[0], "DELETE")[0], ask(f"{address}files", "POST", b"S.G")[0]) == (204, 200)


def test_a_slow_or_fatal_file_stops_no_other_and_a_third_partys_format_is_offered(serve, tmp_path):
    (tmp_path / "odd.py").write_text(ODD_READER)
    address = serve(before=["--plugin", "odd.py"])
    slow, good = added(address, b"!slow"), added(address, b"S.G")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, f"{slow}/view")
        assert "crashed" in view(added(address, b"!fatal"))["advice"]
        assert (view(good)["state"], ask(f"{good}/export?format=size")[1], waiting.done()) == (
            "solved",
            b"(1, 3)",
            False,
        )
        ask(slow, "DELETE")


def test_refusals_are_in_plain_words(serve):
    address = serve()
    for content in b"hello", b"####\n#.?#\n####\n", (SAMPLES / "photo.jpg").read_bytes()[:300], b"":
        shown = view(added(address, content))
        assert (shown["state"], "--" in shown["advice"], "`" in shown["advice"]) == ("refused", False, False)
    assert ask(f"{added(address, b'S.G')}/view?work=[")[0] == 400


@pytest.mark.parametrize("action", ["barrier", "opening"])
def test_painting_on_a_traced_maze_changes_its_route_as_the_command_does(serve, cli, action):
    address, maze = serve(SAMPLES / "round.png"), mazekit.read(SAMPLES / "round.png")
    file = f"{address}files/{json.loads(ask(f'{address}files')[1])['files'][0]['key']}"
    start, goal = maze.picture.centres(mazekit.solve(maze).squares[[0, -1]])
    reach = 2.2 * maze.picture.corridor
    ring = [goal + reach * np.array([np.cos(turn), np.sin(turn)]) for turn in np.linspace(0, 2 * np.pi, 20)]
    shown = view(file, action=action, points=np.array(ring if action == "barrier" else [start, goal]).tolist())
    found = json.loads(cli(*shlex.split(shown["command"])[1:], "--json").stdout)
    if action == "barrier":
        assert (shown["state"], found["status"]) == ("no route", "no-route")
    else:
        assert (shown["headline"], found["steps"] < 40) == (f"Solved in {found['steps']} steps", True)
