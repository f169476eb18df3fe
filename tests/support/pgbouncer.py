"""A real PgBouncer in front of the tests' PostgreSQL."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.cluster import is_listening, wait_until
from tests.support.needs import missing
from tests.support.postgres import PASSWORD, free_port

_CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = {folder}/users
pool_mode = {mode}
default_pool_size = {size}
server_round_robin = 1
"""


@contextmanager
def pgbouncer(postgres, url, mode="transaction", size=2):
    """The URL through it of the database at `url`. It has `size` connections to the server."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    command = [program or missing("PgBouncer is not installed"), "pgbouncer.ini"]
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        port = free_port()
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"tester" "{PASSWORD}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            _CONFIGURATION.format(
                server_port=postgres.port, port=port, folder=folder, mode=mode, size=size
            )
        )
        with subprocess.Popen(command, cwd=folder, user=user, stderr=log) as process:
            try:
                wait_until(lambda: is_listening(port) or process.poll() is not None)
                assert process.poll() is None, (log.seek(0), log.read())
                yield url.replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()
