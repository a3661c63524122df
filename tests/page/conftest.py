import subprocess
import sys
from contextlib import ExitStack

import pytest


@pytest.fixture
def serve(tmp_path):
    """Starts `mazekit open` in a scratch folder, and gives its address. It must print no traceback."""
    with ExitStack() as stack:

        def stop(server):
            server.terminate()
            assert "Traceback" not in server.communicate(timeout=30)[1]

        def start(*args, before=()):
            command = [sys.executable, "-m", "mazekit", *before, "open", "--no-browser", *map(str, args)]
            server = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            stack.callback(stop, server)
            return server.stdout.readline().strip()

        yield start
