"""Where keeper's files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries decks/ and models/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
BUNDLED = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"
DECKS = BUNDLED / "decks"
MANIFEST = BUNDLED / "models" / "manifest.toml"


def home() -> Path:
    """Saved games, settings, rulings and the user's own decks."""
    return _from_environment("KEEPER_HOME") or _user_data()


def models() -> Path:
    """Model weights. They do not move with KEEPER_HOME, so a second home needs no second download."""
    return _from_environment("KEEPER_MODELS") or (MANIFEST.parent if IN_CHECKOUT else _user_data() / "models")


def _user_data() -> Path:
    return user_data_path("keeper", appauthor=False)


def _from_environment(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(value).expanduser() if value else None
