"""keeper works away from its checkout, and the README tells the truth."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ANA = ["play", "recall", "--typed", "--no-waits", "--players", "Ana", "--rounds", "1", "--cards", "RR-01"]
ONE_POINT = "stripy scarf on the steps\nkeeper finished\nyes\n"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_wheel_plays_outside_the_checkout(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("keeper_assistant-*.whl")
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    # -S leaves out the link to the checkout, and the path brings back only the dependencies.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": path}}
    installed = [sys.executable, "-S", "-m", "keeper"]
    assert "Ana, 1 out of 6" in run(*installed, *ANA, input=ONE_POINT, **outside)
    assert "whisper" in run(*installed, "models", **outside)
    assert list(site.glob("*/keeper*")) and list(site.rglob("*.html"))
    (about,) = site.glob("keeper_assistant-*.dist-info")
    assert "License-Expression: MIT" in (about / "METADATA").read_text(encoding="utf-8")
    assert "not covered by this licence" in (about / "licenses/LICENSE").read_text(encoding="utf-8")
