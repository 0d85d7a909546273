"""The lock, as far as it can be checked offline. `scripts/lock --check` resolves it for every platform."""

import re
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from installing import BUILD_TOOLS
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from platforms import SUPPORTED, dotted

ROOT = Path(__file__).parents[1]
PINS = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SYSTEMS = {"Windows": "win32", "macOS": "darwin", "Linux": "linux"}
MACHINES = {"x86-64": "x86_64", "ARM64": "aarch64"}


def applying(lines, environment=None):
    requirements = map(Requirement, lines)
    return [each for each in requirements if not each.marker or each.marker.evaluate(environment)]


@pytest.mark.parametrize("row", SUPPORTED, ids=lambda row: row.target)
def test_every_requirement_has_one_locked_version_that_meets_it(row):
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for python in row.pythons:
        environment = {
            "sys_platform": SYSTEMS[row.system],
            "platform_machine": MACHINES[row.processor],
            "python_full_version": f"{python}.0",
        }
        pins = applying(PINS, environment)
        for wanted in applying([*PROJECT["dependencies"], *extras, *BUILD_TOOLS], environment):
            locked = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(wanted.name)]
            assert len(locked) == 1 and locked[0] in wanted.specifier, f"{wanted}: run scripts/lock"


def test_the_lock_holds_only_versions_and_markers_that_any_pip_can_read():
    assert [pin for pin in PINS if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/\\]+)?", pin)] == []
    assert [pin for pin in PINS if "platform_release" in pin] == []


def test_the_tests_run_on_the_versions_that_users_get():
    installed = {canonicalize_name(package.name): package.version for package in distributions()}
    pins = [pin for pin in applying(PINS) if pin.name in installed and pin.name not in BUILD_TOOLS]
    assert len(pins) > 30
    assert [str(pin) for pin in pins if installed[pin.name] not in pin.specifier] == []


@pytest.mark.parametrize("row", SUPPORTED, ids=lambda row: row.target)
def test_the_manual_lists_each_supported_platform(row):
    cells = rf"\| {row.system}[^|]*{dotted(row.oldest_release)}[^|]*\| {row.processor}[^|]*\|"
    manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    assert re.search(rf"{cells} {row.pythons[0]} to {row.pythons[-1]} \|", manual)
