"""Runs the product with a folder or a file that it cannot write."""

import os
import subprocess

from tests.support.needs import missing, program
from tests.support.processes import COMMAND


def with_read_only(path, *arguments):
    """The command, in a namespace where `path` is mounted read-only, which binds root too."""
    unshare = [program("unshare"), "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    mounting = [*unshare, "sh", "-c", script, path]
    if subprocess.run([*mounting, "true"], capture_output=True).returncode:
        missing("this user cannot make a mount namespace")
    return [*mounting, *COMMAND, *arguments]
