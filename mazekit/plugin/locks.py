"""Locks that plugins share, as they may not import each other."""

import threading
from contextlib import AbstractContextManager

_locks: dict[str, AbstractContextManager[bool]] = {}


def library_lock(name: str) -> AbstractContextManager[bool]:
    """The one lock for a library that may not be called from two threads at once."""
    return _locks.setdefault(name, threading.RLock())
