import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick, unless FUZZ asks for a long run on new inputs.
_EXAMPLES = int(os.environ.get("FUZZ", 0))
settings.register_profile(
    "ours",
    max_examples=_EXAMPLES or 100,
    derandomize=not _EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("ours")


@pytest.fixture
def cli(tmp_path):
    """Runs mazekit in a scratch folder, and fails on any traceback."""

    def run(*args, stdin=None, **options):
        options = {"stdout": subprocess.PIPE, "cwd": tmp_path, "timeout": 120, **options}
        command = [sys.executable, "-m", "mazekit", *map(str, args)]
        done = subprocess.run(command, input=stdin, stderr=subprocess.PIPE, text=True, errors="replace", **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
