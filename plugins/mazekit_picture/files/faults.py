"""What decoders raise and warn of, as our own errors or not at all."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from mazekit import FormatError, MazeError


@contextmanager
def decoding() -> Iterator[None]:
    try:
        with _pillow_hushed():
            yield
    except (MazeError, MemoryError):
        raise
    except Exception as fault:  # decoders raise all sorts at a damaged file
        raise FormatError(f"the picture is damaged or cut short: {fault}") from fault


_lock, _hush = threading.Lock(), ExitStack()
_decoders: list[int] = []  # the threads that are decoding


@contextmanager
def _pillow_hushed() -> Iterator[None]:
    """It warns of damaged metadata, which changes no maze. Threads share the filters: the last out restores them."""
    with _lock:
        if not _decoders:
            _hush.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", module=r"PIL\.")
        _decoders.append(threading.get_ident())
    try:
        yield
    finally:
        with _lock:
            _decoders.remove(threading.get_ident())
            if not _decoders:
                _hush.close()


def check_page(page: int, pages: int) -> None:
    if not 1 <= page <= pages:
        raise FormatError(f"there is no page {page}; the file has {pages}")
