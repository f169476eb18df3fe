"""Servers that can be killed and started again at one address, and nginx in front of them."""

import resource
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.needs import ROOT, missing
from tests.support.postgres import free_port
from tests.support.processes import COMMAND, environment


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.01)


def allow_many_connections():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))


def is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Replica:
    def __init__(self, home, *options, **variables):
        self.port, self.process = free_port(), None
        self._command = [*COMMAND, "serve", f"--port={self.port}", *options]
        self._variables = environment(MOCKIVERSE_HOME=home, **variables)
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        output = {"stdout": self._log, "stderr": self._log}
        self.process = subprocess.Popen(self._command, env=self._variables, **output)
        return self

    def ready(self):
        wait_until(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.printed()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def printed(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        self._log.close()


@contextmanager
def nginx(replicas):
    """Its process, with a `port`. It has the compose profile's configuration, but for addresses."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # started by root, its workers are another user
        port, text = free_port(), (ROOT / "deploy/nginx.conf").read_text()
        changes = {"/tmp/": f"{folder}/", "listen 8000": f"listen 127.0.0.1:{port}"}
        changes |= {f"replica-{n}:8000": f"127.0.0.1:{r.port}" for n, r in enumerate(replicas, 1)}
        for there, here in changes.items():
            assert there in text
            text = text.replace(there, here)
        Path(folder, "nginx.conf").write_text(text)
        command = [program or missing("nginx is not installed"), "-e", "stderr"]
        command += ["-g", "daemon off;", "-c", f"{folder}/nginx.conf"]
        log = Path(folder, "log")
        with log.open("w") as output, subprocess.Popen(command, stderr=output) as process:
            try:
                wait_until(lambda: is_listening(port) or process.poll() is not None)
                assert process.poll() is None, log.read_text()
                process.port = port
                yield process
            finally:
                process.terminate()


@contextmanager
def cluster(homes, store):
    """nginx's process, and two replicas that have been started at the same moment."""
    with ExitStack() as stack:
        replicas = [stack.enter_context(Replica(h, MOCKIVERSE_TRACE_STORE=store)) for h in homes]
        yield stack.enter_context(nginx([replica.ready() for replica in replicas])), replicas
