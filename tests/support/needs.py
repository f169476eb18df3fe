"""What a test needs from outside the repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PUBLIC = Path(os.environ.get("MOCKIVERSE_TEST_DATA", ROOT.parent / "shared"))
IN_CI = bool(os.environ.get("CI"))

public_data = pytest.mark.skipif(
    not (PUBLIC / "data").is_dir(), reason="the public data is absent; see docs/development.md"
)
on_both_stores = pytest.mark.parametrize("back_end", ["sqlite", "postgres"], indirect=True)


def missing(reason):
    """A user may lack it, but CI must not."""
    (pytest.fail if IN_CI else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def embedding_model():
    from mockiverse.core.errors import InputError

    try:
        from mockiverse.documents.embedding import embedder

        return embedder()
    except InputError as error:
        return missing(str(error))


def public_database(name):
    return next((PUBLIC / "data").glob(f"*/{name}/{name}.sqlite"))


UV = [sys.executable, "-m", "uv", "--quiet"]


def python_with(*packages):
    """The interpreter of an environment that has only these."""
    venv = [*UV, "venv", "--allow-existing", "--python", sys.executable, "."]
    install = [*UV, "pip", "install", "--python", "bin/python", *packages]
    return installed("+".join(packages), venv, install) / "bin/python"


def installed(name, *commands):
    """A folder in which the commands have been run. It is kept for later test runs."""
    folder = ROOT / ".cache/clients" / name
    if not (folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for command in commands:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if done.returncode:
                missing(f"{name} could not be installed: {done.stderr[-300:]}")
        (folder / "installed").touch()
    return folder
