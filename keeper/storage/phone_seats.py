"""What a phone needs to carry on after a crash: proof of whose seat it was, and the sheet so far."""

import json
from contextlib import suppress
from typing import Any

from keeper import places
from keeper.problem import Problem
from keeper.storage.files import write_whole

FORMAT = 2
_MOST_SEATS = 100


class PhoneSeats:
    """Each guest has a `proof`, the key of a `sheet` and its `boxes`. Format 2 adds `name` and `done`."""

    def __init__(self) -> None:
        self._path = places.home() / "phones.json"
        self._seats: dict[str, dict[str, Any]] = {}
        self._is_newer = False
        # Without the file, guests are vouched for by the table and start their sheets again.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            saved = json.loads(self._path.read_bytes())
            self._is_newer = saved["format"] > FORMAT
            self._seats = {
                guest: _checked(seat) for guest, seat in saved["seats"].items() if not self._is_newer
            }

    def recall(self, guest: str) -> dict[str, Any] | None:
        return self._seats.get(guest)

    def keep(self, seats: dict[str, dict[str, Any]]) -> None:
        if self._is_newer or all(self._seats.get(guest) == seat for guest, seat in seats.items()):
            return
        others = [(guest, seat) for guest, seat in self._seats.items() if guest not in seats]
        self._seats = dict([*others, *seats.items()][-_MOST_SEATS:])
        with suppress(Problem):  # the journal fails too, and the host says so
            write_whole(
                self._path, json.dumps({"format": FORMAT, "seats": self._seats}).encode(), private=True
            )


def _checked(seat: dict[str, Any]) -> dict[str, Any]:
    texts = {"name": str(seat.get("name", "")), "proof": str(seat["proof"]), "sheet": str(seat["sheet"])}
    return {**texts, "done": bool(seat.get("done")), "boxes": [*map(str, seat["boxes"])]}
