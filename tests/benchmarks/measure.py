"""Times whole commands, start-up included, and takes their peak memory."""

import os
import subprocess
import sys
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

MAZEKIT = str(Path(sys.executable).with_name("mazekit"))
# An installed package has its bytecode, so a checkout must be allowed to keep its own.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Run(NamedTuple):
    seconds: float
    mib: float
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s / {self.mib:.0f} MiB"


def measure(*command, repeats=3, status=0):
    """The fastest of some runs. This process must stay small, as a child's peak counts its parent's."""
    runs = []
    for _ in range(repeats):
        began = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=_ENVIRONMENT
        )
        output = "".join(deque(child.stdout, maxlen=20))
        _, ended, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(ended)
        if child.returncode != status:
            sys.exit(f"{command} failed: {output[-500:]}")
        runs.append(
            Run(time.perf_counter() - began, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1024), output)
        )
    return min(runs)


def python(code, *args):
    """Run some set-up code in a process of its own."""
    subprocess.run([sys.executable, "-c", code, *map(str, args)], check=True, cwd=Path(__file__).parents[1])
