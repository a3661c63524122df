"""The command line: one thin module a command. All printing happens in this package."""

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import metadata
from typing import NamedTuple

from mazekit import MazeError, OptionError, Registry, printable
from mazekit.cli.app import build_app
from mazekit.cli.show import FAILED, USAGE, say, warn
from mazekit.model import _kernel

_SIGNALLED = 128  # a shell reports a signal as this plus its number
_INTERRUPTED, _CLOSED_PIPE = 130, 141  # SIGINT and SIGPIPE


class _Signalled(BaseException):
    """Its argument is the signal's number. A SystemExit would be blamed on whichever plugin was running."""


class _Opening(NamedTuple):
    """What stands before the command. It is read first, because plugins add options of their own."""

    files: list[str]
    flags: set[str]
    command: str


def main() -> None:
    # Nearly all that is made at start-up lives to the end, so looking for garbage in it wastes a tenth of a small job.
    gc.set_threshold(30_000, 1)
    atexit.register(gc.freeze)
    _exit_on_signals()
    for stream in sys.stdout, sys.stderr:
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        _run(_opening(sys.argv[1:]))
    except MazeError as error:
        say(f"error: {printable(str(error))}")
        sys.exit(USAGE if isinstance(error, OptionError) else FAILED)
    except _Signalled as stop:
        sys.exit(_SIGNALLED + stop.args[0])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (OSError, MemoryError) as fault:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to flush it again, and complain
        if isinstance(fault, BrokenPipeError):
            os.dup2(1, 2)
            sys.exit(_CLOSED_PIPE)
        say(f"error: {printable(str(fault)) or 'there is not enough memory'}")
        sys.exit(FAILED)


def _run(opening: _Opening) -> None:
    if "--version" in opening.flags:
        kernel = "compiled kernel" if _kernel.COMPILED else "pure-Python kernel: install with a C compiler for speed"
        print(f"mazekit {metadata.version('mazekit')} ({kernel})", flush=True)
        return
    plugins = Registry(opening.files, installed="--no-plugins" not in opening.flags)
    app = build_app(plugins, opening.command)
    try:
        warn(*plugins.faults.values())
        app(prog_name="mazekit", obj=plugins)  # given no arguments, typer expands wildcards on Windows
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # for which typer and rich would exit with 1
            raise stop.__context__ from None
        raise
    finally:
        warn(*plugins.faults.values())
        sys.stdout.flush()


def _exit_on_signals() -> None:
    """So that workers are stopped and drafts removed on the way out. What `nohup` has had ignored stays so."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _stop)


def _stop(number: int, _: object) -> None:
    raise _Signalled(number)


def _opening(args: list[str]) -> _Opening:
    files: list[str] = []
    flags: set[str] = set()
    rest = iter(args)
    for arg in rest:
        if not arg.startswith("-"):
            return _Opening(files, flags, "" if "--help" in flags else arg)
        if arg.startswith("--plugin="):
            files.append(arg.partition("=")[2])
        elif arg == "--plugin" and (file := next(rest, None)):
            files.append(file)
        flags.add(arg)
    return _Opening(files, flags, "")
