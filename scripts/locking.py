"""Writes constraints.txt, and checks that it installs from wheels on every supported platform."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence

from bootstrap import PYTHON, ROOT
from installing import BUILD_TOOLS, WHEELS_ONLY
from platforms import SUPPORTED, Platform, dotted

LOCK = ROOT / "constraints.txt"
_HEADING = "# The versions that the scripts install, on every platform. Written by scripts/lock.\n"


def write(options: Sequence[str]) -> None:
    """uv keeps each version that is already in the file, unless `options` ask for an upgrade."""
    oldest = SUPPORTED[0].pythons[0]
    done = _resolve(["--universal", "--all-extras", "--python-version", oldest, "-o", str(LOCK), *options])
    if done.returncode:
        sys.exit(done.stderr)
    pins = done.stdout.splitlines()
    versions = Counter(pin.partition("==")[0] for pin in pins)
    # A constraint needs a marker only to choose between versions, and some pips crash on pyobjc's on Linux.
    lines = [pin if versions[pin.partition("==")[0]] > 1 else pin.partition(" ;")[0] for pin in pins]
    LOCK.write_text(_HEADING + "".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def fault(platform: Platform, python: str) -> str:
    """Why the oldest release of this platform cannot install keeper and Piper as locked, or ""."""
    locked = {line.partition(" ;")[0] for line in LOCK.read_text(encoding="utf-8").splitlines()}
    # pyobjc chooses its parts by the kernel's release, which uv does not imitate.
    parts = [pin for pin in locked if pin.startswith("pyobjc")] if platform.system == "macOS" else []
    target = ["--python-platform", platform.target, "--python-version", python]
    done = _resolve(
        [*target, "--extra", "neural", "--constraint", LOCK.name],
        parts,
        MACOSX_DEPLOYMENT_TARGET=dotted((*platform.oldest_release, 0)),
    )
    if done.returncode:
        return done.stderr
    return "".join(f"{pin} is not locked.\n" for pin in done.stdout.splitlines() if pin not in locked)


def _resolve(
    options: Sequence[str], also: Sequence[str] = (), **variables: str
) -> subprocess.CompletedProcess[str]:
    uv = shutil.which("uv", path=PYTHON.parent) or shutil.which("uv")
    if not uv:
        sys.exit("This needs uv. Install it, or run scripts/test once.")
    plain = ["--no-header", "--no-annotate", "--color", "never", "--no-python-downloads"]
    return subprocess.run(
        [uv, "pip", "compile", "pyproject.toml", "-", *plain, *WHEELS_ONLY, *options],
        input="\n".join([*BUILD_TOOLS, *also]),
        cwd=ROOT,
        env={**os.environ, **variables},
        capture_output=True,
        encoding="utf-8",
    )
