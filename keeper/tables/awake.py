"""Nobody touches the laptop during a game, so it would sleep or lock."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_CANNOT = "This computer may sleep or lock during the game. Turn that off in its power settings."


@contextmanager
def staying_awake() -> Iterator[None]:
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        if not mode.active and sys.stderr.isatty():
            print(f"keeper: {_CANNOT}", file=sys.stderr)
        yield
