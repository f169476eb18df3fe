"""Daemon threads at the process's exit."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.quick

PROGRAM = """
import threading, time
from mockiverse.core.threads import in_a_thread

class SlowToFree:
    def __del__(self):
        time.sleep(0.3)
        print("freed", flush=True)

local = threading.local()
in_a_thread(lambda: time.sleep(600))
in_a_thread(lambda: setattr(local, "cursor", SlowToFree())).result()
"""


def test_the_exit_waits_for_a_finished_thread_to_clean_up_but_not_for_a_busy_one():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, b"freed\n")
