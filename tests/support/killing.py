"""Kills `add` or `remove` at each of its file operations in turn, each time in a copy of a home.

It is a program of its own, so that it can import once and then fork, with no thread running.
"""

import json
import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

from mockiverse.core.home import Home
from mockiverse.core.replacing import recover
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.remove import remove_domain

CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.link", "os.symlink", "os.truncate"}


def act(home, action, options):
    if action == "add":
        paths = {key: Path(options[key]) for key in ("documents", "queries") if key in options}
        add_domain(home, "shop", Addition(**options | paths))
    elif action == "remove":
        remove_domain(home, "shop")
    else:
        recover(home)


def die_at(number):
    operations = count(1)

    def hook(event, arguments):
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        is_database = event == "sqlite3.connect" and "mode=ro" not in str(arguments[0])
        if (event in CHANGES or is_write or is_database) and next(operations) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def main(home, copies, action, options):
    """The copies are numbered from 1. The last is that of the process that ran to its end."""
    for number in count(1):
        copy = shutil.copytree(home, Path(copies, str(number)))
        if not (child := os.fork()):
            die_at(number)
            act(Home(copy), action, json.loads(options))
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
