import os
import shutil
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


QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH, so the pages are not tested")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)
