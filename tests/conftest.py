import signal

import pytest
from hypothesis import HealthCheck, settings

from keeper.speech.models.store import fetch
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic

settings.register_profile(
    "keeper", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("keeper")

# A shell starts a background job with Ctrl-C ignored, and every keeper that a test ran would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """Before the workers start, so that it is done once, and no game in a test waits for it."""
    fetch(ENCODER_MODEL)
    fit_every_topic()


def pytest_collection_modifyitems(items):
    """Whole spoken games take minutes of waiting, so the other tests had better run meanwhile."""
    items.sort(key=lambda item: item.path.name not in ("test_spoken_games.py", "test_soak.py"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own saved games and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KEEPER_HOME", str(folder))
    return folder
