"""Wine, Windows Python and keeper's Windows wheels, kept in one cache folder."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Wine 8 lacks a function that the `platform` module of 3.13 calls.
PYTHON_VERSION = "3.11"
_LINKER = "x86_64-w64-mingw32-ld"
_PROGRAMS = {
    "wine": "sudo apt-get install wine wine64",
    _LINKER: "sudo apt-get install binutils-mingw-w64-x86-64",
    "pulseaudio": "sudo apt-get install pulseaudio pulseaudio-utils",
    "micromamba": "it fetches Windows Python from conda-forge",
}


class Installation:
    def __init__(self, cache):
        self._cache = cache
        self.python = cache / "python-of-Zoë-Łucja" / "python.exe"  # some libraries trip on accents
        self.variables = {
            "WINEPREFIX": str(cache / "prefix"),
            "WINEDEBUG": "-all",
            # Microsoft's C runtime, which comes with Python; no Mono or Gecko download; no desktop menus.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "KMP_AFFINITY": "disabled",  # or CTranslate2's OpenMP calls a NUMA function that Wine 8 lacks
            "LC_ALL": "C.UTF-8",  # Wine reads file names and arguments by the locale
        }

    def prepare(self):
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            sys.exit("This runs Windows programs for x86-64, so it needs Linux on that processor.")
        for program, advice in _PROGRAMS.items():
            if not shutil.which(program):
                sys.exit(f"{program} is missing. Install it ({advice}) and run this again.")
        stamp = self._cache / f"ready-for-{PYTHON_VERSION}"
        if not stamp.exists():
            print(f"Setting up Wine and Windows Python in {self._cache}, once.", file=sys.stderr)
            self._cache.mkdir(parents=True, exist_ok=True)
            self._install_python()
            self._install_wine()
            stamp.touch()
        self._install_keeper()

    def _install_python(self):
        place = ["--yes", "--prefix", self.python.parent, "--platform", "win-64"]
        source = ["--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"]
        # From Linux, pip would land in a "lib" beside "Lib", which Wine cannot tell apart.
        self._run("micromamba", "create", *place, *source, MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY="false")

    def _install_wine(self):
        self._run("wine", "winecfg", "-v", "win10")
        # Wheels written in Rust need this one function, which Wine 8 has only under an older name.
        library = self._cache / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = self._cache / "bcryptprimitives.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            self._run(_LINKER, "--shared", "--entry=0", "-o", library, exports)

    def _install_keeper(self):
        self._run(
            *(sys.executable, "-m", "uv", "pip", "install", f"{ROOT}[neural]"),
            *("--constraint", ROOT / "constraints.txt", "--reinstall-package", "keeper-assistant"),
            *("--target", self.python.parent / "Lib" / "site-packages"),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
        )

    def _run(self, *command, **variables):
        done = subprocess.run(
            command,
            env={**os.environ, **self.variables, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode:
            sys.exit(
                f"{done.stdout[-1500:]}\nSet-up failed at `{' '.join(map(str, command[:4]))}`. "
                f"It needs the network; if it has that, delete {self._cache} and run this again."
            )
