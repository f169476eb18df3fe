"""Runs the command line in a process of its own, forked from one that has done its imports.

Those take a second, which over some hundred commands would be a quarter of the suite's time. The
manual's examples and every server still start from nothing.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from mockiverse.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "duckdb",
        "faker",
        "rich.progress",
        "mockiverse.cli",
        "mockiverse.importers.add",
        "mockiverse.generation.generate",
        "mockiverse.scoring.scorer",
    ]
)


def run_forked(arguments, variables, cwd, timeout):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        given = (arguments, variables, cwd or Path.cwd(), outputs)
        process = _CONTEXT.Process(target=_run, args=given)
        process.start()
        process.join(timeout)
        process.kill()
        printed = (path.read_text("utf-8") for path in outputs)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _run(arguments, variables, cwd, outputs):
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(cwd)
    for descriptor, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    sys.argv = ["mockiverse", *arguments]
    main()
