"""Text and binary maze formats, one module each."""

from mazekit import Reader, Writer, hookimpl
from mazekit_text import (
    box,
    chargrid,
    headed,
    hex42,
    jsongrid,
    legend,
    lineart,
    lookalikes,
    matrix,
    maz,
    mms,
    movingai,
    npy,
    pyamaze,
    realpython,
    text,
    underscore,
)

_READ_ONLY = box, chargrid, headed, legend, lookalikes, realpython, underscore
_READ_AND_WRITTEN = hex42, jsongrid, lineart, matrix, maz, mms, movingai, npy, pyamaze, text


@hookimpl
def mazekit_readers() -> list[Reader]:
    return [reader for module in _READ_ONLY + _READ_AND_WRITTEN for reader in module.READERS]


@hookimpl
def mazekit_writers() -> list[Writer]:
    return [writer for module in _READ_AND_WRITTEN for writer in module.WRITERS]
