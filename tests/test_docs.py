"""Runs the examples in the README and the docs, each page's in order, in a folder that holds the samples."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mazekit
from mazekit.plugin.registry import HOOKS
from mazes import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shell = {
        "cwd": tmp_path,
        "env": {**os.environ, "PATH": path},
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
    }
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                done = subprocess.run(command, shell=True, encoding="utf-8", **shell)
                assert (
                    doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS)
                    if shown
                    else done.returncode == 0
                ), done
        elif named := re.match(r"# (\w+\.py)\n", code):  # a file, for the commands after it
            (tmp_path / named[1]).write_text(code, "utf-8")
        elif "dask" not in code:  # which is no dependency
            done = subprocess.run([sys.executable, "-c", code], **shell)
            assert done.returncode == 0, done.stdout.decode()


def test_every_hook_format_and_public_name_is_documented():
    plugins, docs = mazekit.Registry(installed=False), "".join(page.read_text("utf-8") for page in PAGES)
    names = [*HOOKS, *plugins.readers, *plugins.outputs, *plugins.solvers, *mazekit.__all__]
    assert [name for name in names if not re.search(rf"`(mazekit\.|@mazekit\.)?{name}\b", docs)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
