"""A network namespace with nothing in it, and a record of what a program tried there, native code and all."""

import functools
import re
import subprocess
import sys
from pathlib import Path

from keeper import places

_CALLS = "socket,connect,bind,open,openat,creat,mkdir,mkdirat,rename,renameat,renameat2"
_ISOLATED = ["unshare", "--map-root-user", "--net", "strace", "--follow-forks", "--seccomp-bpf", "-qq"]
# An internet socket of any kind, or the files and services through which a name is looked up.
_REACHES_OUT = re.compile(r'AF_INET|"/etc/(resolv\.conf|hosts)"|io\.systemd\.Resolve')
_MAKES_A_FILE = re.compile(r"O_CREAT|\b(creat|mkdir|rename)\w*\(")


class Sandbox:
    """Put `command` before a program, and `variables` in its environment."""

    def __init__(self, folder):
        self._trace, user = folder / "trace", folder / "user"
        user.mkdir(parents=True)
        self.command = [*_ISOLATED, f"--trace={_CALLS}", f"--output={self._trace}"] * self.available()
        self.variables = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(user))

    @staticmethod
    @functools.cache
    def available():
        try:
            return subprocess.run([*_ISOLATED, "true"], capture_output=True).returncode == 0
        except OSError:
            return False

    def connections(self):
        return list(filter(_REACHES_OUT.search, self._calls()))

    def files_left(self, outside):
        allowed = [*outside, places.BUNDLED, places.models(), Path(sys.prefix), Path("/dev")]
        calls = [call for call in self._calls() if _MAKES_A_FILE.search(call) and "EEXIST" not in call]
        made = {Path(path) for call in calls for path in re.findall(r'"(/[^"]*)"', call)}
        stray = (path for path in made if not any(map(path.is_relative_to, allowed)))
        return sorted(str(path) for path in stray if path.exists() and "__pycache__" not in path.parts)

    def _calls(self):
        return self._trace.read_text().splitlines() if self.command else []
