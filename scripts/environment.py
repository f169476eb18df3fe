"""Keeps the checkout's virtual environment up to date, with nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run_module(module: str, arguments: list, extra: str = "") -> None:
    """Install the project if its requirements have changed, and become `python -m module`."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs
        sys.exit(f"Mockiverse needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    requirements = b"".join((ROOT / n).read_bytes() for n in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    marker = VENV / f"installed-{extra or 'base'}"
    if not (PYTHON.exists() and marker.exists() and marker.read_text() == wanted):
        _install(extra)
        marker.write_text(wanted)
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _install(extra: str) -> None:
    print(f"Installing into {VENV}. This happens once, and takes a minute.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", project], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
