"""mazekit open"""

import os
import threading
import webbrowser
from typing import Annotated

import typer

from mazekit import MazeError
from mazekit.batch.entries import list_entries
from mazekit.cli.show import say


def open(
    context: typer.Context,
    paths: Annotated[list[str] | None, typer.Argument(metavar="PATH", help="Files or folders to begin with.")] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="Default: any that is free.", show_default=False)
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    host: Annotated[bool, typer.Option("--host", help="Let in a phone on this network, by a QR code.")] = False,
) -> None:
    """Open a page in the browser: drop a maze on it, see it solved, and correct it with a click."""
    from mazekit.page.server import Server  # slow to import
    from mazekit.page.shelf import MOST_FILES

    entries = list_entries(paths or ())
    if odd := [entry.path for entry in entries if not (entry.in_folder or os.path.isfile(entry.path))]:
        raise MazeError(f"{odd[0]}: there is no such file")
    files = [entry.path for entry in entries if os.path.isfile(entry.path)]
    if len(files) > MOST_FILES:
        say(f"The page holds {MOST_FILES} files, so it shows only the first of these {len(files):,}.")
    server = Server(context.obj, files[:MOST_FILES], port, on_network=host)
    print(server.addresses[0], flush=True)
    if host:
        _invite(server.addresses[1])
    say("The page is at that address. Press Ctrl-C here to close it.")
    if not no_browser:  # which may not return until it is closed
        threading.Thread(target=webbrowser.open, args=[server.addresses[0]], daemon=True).start()
    server.run()


def _invite(address: str) -> None:
    import segno

    print(address)
    segno.make_qr(address).terminal(compact=True, border=2)
    print(end="", flush=True)
    say("Scan this with a phone on the same network. Whoever has it, or can watch that network, can see your mazes.")
