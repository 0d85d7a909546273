import functools
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from keeper.speech.models.store import fetch
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic

_NICENESS = 6

settings.register_profile(
    "keeper",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("keeper")

# A shell starts a background job with Ctrl-C ignored, and every keeper that a test ran would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """Before the workers start, so that it is done once, and no game in a test waits for it."""
    fetch(ENCODER_MODEL)
    fit_every_topic()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Live tests take turns on one worker. The others take a file at a time, the slow ones first."""
    items.sort(key=lambda item: [not item.get_closest_marker(first) for first in ("live", "slow")])
    for item in items:
        group = "live" if item.get_closest_marker("live") else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_runtest_setup(item):
    """Sound that is played in real time cannot wait for a core, so the other tests give way to it."""
    if hasattr(os, "nice") and not item.get_closest_marker("live"):
        os.nice(max(0, _NICENESS - os.nice(0)))
    if item.get_closest_marker("slow"):
        _load_whisper_once()


@functools.cache
def _load_whisper_once():
    """Loading takes as long as hearing ten replies."""
    from keeper.speech.recognisers.whisper import model

    whisper, loaded = model.Whisper, {}
    model.Whisper = lambda folder, *rest: (
        loaded.get(folder) or loaded.setdefault(folder, whisper(folder, *rest))
    )


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own saved games and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KEEPER_HOME", str(folder))
    return folder
