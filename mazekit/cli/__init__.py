"""The command line: one thin module a command. All printing happens in this package."""

import atexit
import gc
import os
import sys
import warnings
from contextlib import suppress

from mazekit import MazeError, OptionError, Registry, printable
from mazekit.cli.app import build_app
from mazekit.cli.show import FAILED, USAGE, say, warn

_INTERRUPTED, _CLOSED_PIPE = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(args: list[str] | None = None) -> None:
    # Nearly all that is made at start-up lives to the end, so looking for garbage in it wastes a tenth of a small job.
    gc.set_threshold(30_000, 1)
    atexit.register(gc.freeze)
    warnings.filterwarnings("ignore", module="PIL")  # about damaged metadata, which changes no maze
    files, installed, rest = _split_plugin_options(sys.argv[1:] if args is None else args)
    for stream in sys.stdout, sys.stderr:
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        plugins = Registry(files, installed=installed)
        app = build_app(plugins)
        try:
            warn(plugins.faults.values())
            app(rest, prog_name="mazekit", obj=plugins)
        finally:
            warn(plugins.faults.values())
            sys.stdout.flush()
    except MazeError as error:
        say(f"error: {printable(str(error))}")
        sys.exit(USAGE if isinstance(error, OptionError) else FAILED)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (OSError, MemoryError) as fault:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to flush it again, and complain
        if isinstance(fault, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        say(f"error: {printable(str(fault)) or 'there is not enough memory'}")
        sys.exit(FAILED)


def _split_plugin_options(args: list[str]) -> tuple[list[str], bool, list[str]]:
    """These are taken before the rest is parsed, because plugins add options of their own."""
    files, installed, rest = [], True, list(args)
    while rest:
        if rest[0] == "--no-plugins":
            installed = False
        elif rest[0].startswith("--plugin="):
            files.append(rest[0].partition("=")[2])
        elif rest[0] == "--plugin" and len(rest) > 1:
            files.append(rest.pop(1))
        else:
            break
        del rest[0]
    return files, installed, rest
