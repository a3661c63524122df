"""The page's requests. Each names a file by its key, and carries the work that has been done on it."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from mazekit import LimitError, Maze, MazeError, Renderer, Writer, printable
from mazekit.page import actions, images, tasks, view
from mazekit.page.guard import Guard
from mazekit.page.shelf import LARGEST_FILE, Shelf
from mazekit.page.tasks import Backdrop, File
from mazekit.page.work import Work

_STATIC = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}  # a system's own table may be wrong
# A player may run in a frame of the page, but not as part of it.
_FRAMED = {"Content-Security-Policy": "sandbox allow-scripts; frame-ancestors 'self'"}
_USES: tuple[Any, ...] = "picture", "notebook", "plain", "player"
_FOR_A_TERMINAL = {"terminal", "watch", "report"}


def build_app(shelf: Shelf, secret: str, hosts: Collection[str]) -> ASGIApp:
    routes = [
        Route("/", _static),
        Route("/static/{name}", _static),
        Route("/files", _list),
        Route("/files", _add, methods=["POST"]),
        Route("/files/{key}", _remove, methods=["DELETE"]),
        Route("/files/{key}/view", _view),
        Route("/files/{key}/picture", _picture),
        Route("/files/{key}/reading", _reading),
        Route("/files/{key}/export", _export),
    ]
    faults = MazeError, ClientDisconnect, LookupError, ValueError, TypeError, AttributeError, OverflowError
    app = Starlette(routes=[Mount(f"/{secret}", routes=routes)], exception_handlers=dict.fromkeys(faults, _refusal))
    app.state.shelf = shelf
    return Guard(app, secret, hosts)


def _refusal(request: Request, fault: Exception) -> Response:
    if isinstance(fault, MazeError):
        status = 413 if isinstance(fault, LimitError) else 422
        return PlainTextResponse(printable(view.plainly(fault)), status, _FRAMED)
    return PlainTextResponse("That request was not understood.", 400)


async def _static(request: Request) -> Response:
    if (path := _STATIC.get(request.path_params.get("name", "index.html"))) is None:
        raise HTTPException(404)
    return FileResponse(path, media_type=_TYPES.get(path.suffix))


def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


def _file(request: Request) -> tuple[Shelf, str, Work]:
    if (key := request.path_params["key"]) not in _shelf(request).files:
        raise HTTPException(404, "That file has been closed.")
    return _shelf(request), key, Work.from_json(json.loads(request.query_params.get("work", "{}")))


def _name(file: File) -> str:
    return printable(PurePath(file.name).name)


async def _list(request: Request) -> Response:
    plugins = (shelf := _shelf(request)).plugins
    outputs = [each for each in plugins.outputs.values() if _FOR_A_TERMINAL.isdisjoint(each.default_for)]
    return JSONResponse(
        {
            "files": [{"key": key, "name": _name(file)} for key, file in shelf.files.items()],
            "largest": LARGEST_FILE,
            "formats": list(map(_format, outputs)),
            "uses": {use: plugins.output(None, use).name for use in _USES},
            "solvers": [{"name": each.name, "summary": each.summary} for each in plugins.solvers.values()],
        }
    )


def _format(output: Writer | Renderer) -> dict[str, object]:
    traits = {
        "extension": "".join(output.extensions[:1]),
        "onPicture": isinstance(output, Renderer) and output.wants_picture,
    }
    return {"name": output.name, "summary": output.summary, **traits}


async def _add(request: Request) -> Response:
    shelf, content = _shelf(request), bytearray()
    shelf.check_room(int(request.headers.get("content-length", 0)))
    async for chunk in request.stream():
        content += chunk
        shelf.check_room(len(content))
    file = File(request.query_params.get("name", "maze"), bytes(content))
    return JSONResponse({"key": shelf.add(file), "name": _name(file)})


async def _remove(request: Request) -> Response:
    shelf, key, _ = _file(request)
    shelf.remove(key)
    return Response(status_code=204)


async def _backdrop(shelf: Shelf, key: str, work: Work) -> Backdrop | None:
    page = int(work.hints.get("page", 0))
    return await shelf.backdrop(key, page or None)


async def _view(request: Request) -> Response:
    """With an `action` and its `points`, the view after that."""
    (shelf, key, work), asked = _file(request), request.query_params
    path, backdrop, shown = shelf.files[key].name, None, dict[str, Any]()
    try:
        backdrop = await _backdrop(shelf, key, work)
        if backdrop and backdrop.pages > 1:
            work = replace(work, hints={"page": "1"} | work.hints)
        if "action" in asked:
            work = await _after(asked["action"], json.loads(asked.get("points", "[]")), shelf, key, work)
        maze = work.done_to(await shelf.maze(key, work.hints))
        shown = await run_in_threadpool(view.of_maze, maze, work) | {"size": maze.shape[::-1]}
    except MazeError as error:
        shown = view.of_refusal(
            error, work, has_picture=bool(backdrop), has_pages=bool(backdrop and backdrop.pages > 1)
        )
    if backdrop:
        shown |= {"picture": True, "size": backdrop.size, "pages": backdrop.pages}
    return JSONResponse(shown | {"work": work.as_json(), "command": printable(work.command(path, shelf.plugins))})


async def _after(action: str, points: list[Any], shelf: Shelf, key: str, work: Work) -> Work:
    read: Maze | None = None
    with suppress(MazeError):
        read = await shelf.maze(key, work.hints)
    return await run_in_threadpool(actions.done, action, [(float(x), float(y)) for x, y in points], work, read)


async def _picture(request: Request) -> Response:
    if (backdrop := await _backdrop(*_file(request))) is None:
        raise HTTPException(404)
    return Response(backdrop.image, media_type=backdrop.media_type)


async def _reading(request: Request) -> Response:
    shelf, key, work = _file(request)
    maze = work.done_to(await shelf.maze(key, work.hints))
    return Response(await run_in_threadpool(images.reading, maze), media_type="image/png")


async def _export(request: Request) -> Response:
    """With a `solver`, which may be empty for the usual one, the file shows a route."""
    (shelf, key, work), asked = _file(request), request.query_params
    name, output = _name(shelf.files[key]), shelf.plugins.output(asked["format"])
    maze = work.done_to(await shelf.maze(key, work.hints))
    data = await shelf.run(tasks.export, maze, name, output.name, asked.get("solver"))
    if "inline" in asked and output is shelf.plugins.output(None, "player"):
        return Response(data, media_type="text/html", headers=_FRAMED)
    return Response(data, media_type="application/octet-stream")
