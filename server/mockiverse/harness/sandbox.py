"""Hides files from a child process, with Linux's user and mount namespaces.

Landlock alone cannot do it: its rules only allow, so a folder that is open for new files is also
open for all that lies beneath it. Here each hidden path is covered by an empty mount, and the rest
of the file system is unchanged. A process in a user namespace of its own also cannot read the
memory, environment or open files of any process outside it.

From Linux 6.12 it cannot signal those processes either. It cannot rename a folder that holds a
hidden path.
"""

import ctypes
import os
import stat
import struct
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# From <linux/sched.h>, <linux/mount.h>, <linux/prctl.h>, <linux/capability.h>, <linux/landlock.h>.
_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_RDONLY, _MS_BIND, _MS_REC = 0x1, 0x1000, 0x4000
_PR_CAPBSET_DROP = 24
_CAP_DAC_READ_SEARCH, _CAP_SYS_ADMIN = 2, 21
_SYS_LANDLOCK_CREATE_RULESET, _SYS_LANDLOCK_RESTRICT_SELF = 444, 446
_LANDLOCK_SCOPE_SIGNAL = 0x2


class SandboxError(Exception):
    """Why a process cannot be isolated here."""


class Sandbox:
    """Hides paths from a command. Pass `enter` to `subprocess.Popen` as its `preexec_fn`."""

    def __init__(self, hidden: Iterable[Path]) -> None:
        """Starts a trial process, and raises `SandboxError` if it does not work."""
        if sys.platform != "linux":
            raise SandboxError("only Linux can hide files from a command")
        self._libc = ctypes.CDLL(None, use_errno=True)
        named = [path for path in hidden if os.path.exists(path)]  # noqa: PTH110
        self._hidden = sorted({*(path.resolve() for path in named), *_readable_disks()})
        links = {path for path in named if path.is_symlink()}
        pinned = {folder for path in self._hidden for folder in path.parents[:-1]}
        pinned |= {link.parent.resolve() / link.name for link in links}
        self._pinned = sorted(pinned, reverse=True)
        for path in self._hidden:
            if Path.cwd().is_relative_to(path):
                raise SandboxError(f"the working folder is in {path}, which holds a domain's data")
        trial = subprocess.run(":", shell=True, preexec_fn=self.enter, capture_output=True)
        if trial.returncode:
            raise SandboxError(
                "this system does not allow unprivileged user namespaces "
                f"({trial.stderr.decode(errors='replace').strip()}). See docs/isolation.md"
            )

    def enter(self) -> None:
        """Runs between fork and exec, so it must take no lock and import nothing.

        A launcher program would be simpler, but the agent could rewrite it before its next turn.
        """
        try:
            self._enter_namespaces()
            self._pin()
            for path in self._hidden:
                self._cover(path)
            self._confine_signals()
            # With these, root could remove the covers, or open files by their inode numbers.
            for capability in (_CAP_SYS_ADMIN, _CAP_DAC_READ_SEARCH):
                self._call("prctl", _PR_CAPBSET_DROP, capability, 0, 0, 0)
        except OSError as error:
            os.write(2, os.fsencode(f"The sandbox failed: {error}"))
            os._exit(1)

    def _enter_namespaces(self) -> None:
        """Only a process outside the new namespace may map more ids than its own, as root needs."""
        target, (wait, ready) = os.getpid(), os.pipe()
        if (helper := os.fork()) == 0:
            try:
                os.close(ready)
                os.read(wait, 1)
                _map_ids(target)
                os._exit(0)
            finally:
                os._exit(1)
        try:
            self._call("unshare", _CLONE_NEWUSER | _CLONE_NEWNS)
        finally:
            os.close(ready)
            _, status = os.waitpid(helper, 0)
        if status:
            raise OSError("the user's ids cannot be mapped")

    def _pin(self) -> None:
        """Keep the agent from renaming a hidden path's parent, to read it in its next turn.

        A mount point cannot be renamed. These mounts are made in a second view of the file system,
        which is then covered, so that the agent's own view has no new boundaries between mounts.
        """
        view = next(path for path in self._hidden if path.is_dir())
        self._call("mount", b"/", bytes(view), None, _MS_BIND | _MS_REC, None)
        for path in self._pinned:
            with suppress(FileNotFoundError):
                # Through a descriptor, since `mount` would follow a link.
                opened = os.open(f"{view}{path}", os.O_PATH | os.O_NOFOLLOW)
                self._cover(Path(f"/proc/self/fd/{opened}"))
                os.close(opened)

    def _cover(self, path: Path) -> None:
        with suppress(FileNotFoundError):  # it is gone, or is inside another that is covered
            if stat.S_ISDIR(path.stat().st_mode):
                self._call("mount", b"hidden", bytes(path), b"tmpfs", _MS_RDONLY, b"mode=555")
            else:
                self._call("mount", b"/dev/null", bytes(path), None, _MS_BIND, None)

    def _confine_signals(self) -> None:
        """An agent that killed the runner would get another try. This needs Linux 6.12."""
        attributes = struct.pack("QQQ", 0, 0, _LANDLOCK_SCOPE_SIGNAL)
        with suppress(OSError):
            rules = self._call(
                "syscall", _SYS_LANDLOCK_CREATE_RULESET, attributes, len(attributes), 0
            )
            self._call("syscall", _SYS_LANDLOCK_RESTRICT_SELF, rules, 0)

    def _call(self, name: str, *arguments: int | bytes | None) -> int:
        passed = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
        result: int = getattr(self._libc, name)(*passed)
        if result < 0:
            code = ctypes.get_errno()
            raise OSError(code, f"{name}: {os.strerror(code)}")
        return result


def _map_ids(process: int) -> None:
    """Map ids to themselves: every id for root, and otherwise only the user's own."""
    is_root = os.geteuid() == 0
    if not is_root:
        Path(f"/proc/{process}/setgroups").write_bytes(b"deny")
    for name, own in (("uid_map", os.geteuid()), ("gid_map", os.getegid())):
        known = map(bytes.split, Path(f"/proc/self/{name}").read_bytes().splitlines())
        ranges = [(int(first), int(count)) for first, _, count in known] if is_root else [(own, 1)]
        lines = b"".join(b"%d %d %d\n" % (first, first, count) for first, count in ranges)
        Path(f"/proc/{process}/{name}").write_bytes(lines)


def _readable_disks() -> list[Path]:
    """Whoever may read a disk, as root may, can read every file on it."""
    devices = Path("/dev").glob("*")
    return [
        path.resolve() for path in devices if path.is_block_device() and os.access(path, os.R_OK)
    ]


def erase_command_line() -> None:
    """Blank this process's options in `/proc`, where `--token` is visible to other processes."""
    with suppress(OSError):
        # Fields 48 and 49 in proc(5) are where the arguments start and end.
        fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
        start, end = int(fields[45]), int(fields[46])
        if start and (kept := ctypes.string_at(start, end - start).find(b"\0--")) > 0:
            ctypes.memset(start + kept, 0, end - start - kept)
