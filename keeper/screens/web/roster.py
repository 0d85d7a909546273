"""Who holds each seat: joining, coming back on another phone, renaming and leaving."""

import hashlib
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from keeper.host.phones import Guest, Request
from keeper.host.table import Heard, PhoneNews
from keeper.host.views import Invitation, Notice
from keeper.prose import printable
from keeper.screens.web import limits
from keeper.screens.web.limits import Refusal
from keeper.screens.web.seat import PhoneSeat


class Locker(Protocol):
    """Outlasts a crash."""

    def recall(self, guest: str) -> dict[str, Any] | None: ...

    def keep(self, seats: dict[str, dict[str, Any]]) -> None: ...


class Roster:
    def __init__(
        self,
        invitation: Invitation,
        tell: Callable[[Heard], None],
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
        locker: Locker | None = None,
    ) -> None:
        self._invitation, self._tell, self._changed = invitation, tell, changed
        self._clock, self._locker = clock, locker
        self._seats: dict[str, PhoneSeat] = {}
        self._claimants: dict[str, PhoneSeat] = {}  # by the seat that they want; they have no id
        self._requests: list[Request] = []
        self._lock = threading.Condition()
        self.is_resuming = False

    def invitation(self) -> Invitation:
        return replace(self._invitation, joined=tuple(guest.name for guest in self.guests() if guest.present))

    def guests(self) -> tuple[Guest, ...]:
        with self._lock:
            return tuple(seat.guest for seat in self._seats.values())

    def expect_back(self, guests: tuple[Guest, ...], guarded: bool = False) -> None:
        with self._lock:
            self.is_resuming = False
            for guest in guests:
                kept = self._locker and self._locker.recall(guest.id)
                seat = PhoneSeat(guest.id, guest.name, guarded=guarded)
                if kept:
                    seat.name, seat.proof, seat.done = kept["name"] or guest.name, kept["proof"], kept["done"]
                    seat.sheet_key, seat.boxes = kept["sheet"], tuple(kept["boxes"])
                early = next(
                    (each for each in self._seats.values() if _proves(each.earlier, seat)),
                    self._named(seat.name),
                )
                if early and early.id == guest.id:
                    continue
                self._seats[guest.id] = seat
                if early:
                    del self._seats[early.id]
                    seat.version = early.version + 1
                    self._open_held_seat(seat, early.token, early.earlier)

    def is_expected(self, token: str) -> bool:
        """Whether a seat may yet be held for it, once the host has opened the saved game."""
        return self.is_resuming and bool(token)

    def requests(self) -> tuple[Request, ...]:
        with self._lock:
            return tuple(self._requests)

    def settle(self, request: Request, granted: bool) -> None:
        with self._lock:
            self._requests.remove(request)
            if request.leaving:
                return
            claimant, seat = self._claimants[request.guest.id], self._seats.get(request.guest.id)
            if seat and granted:
                seat.version += claimant.version
                self._give(seat, self._claimants.pop(seat.id).token)
            claimant.turned_away = not (seat and granted)
            self._publish(claimant)

    def join(self, name: str, returning: bool = False, earlier: str = "") -> str:
        """A token, which may first have to wait for the table. `earlier` is the phone's last one."""
        name, token = _checked_name(name), secrets.token_urlsafe(24)
        with self._lock:
            seat = self._held_for(earlier) or self._named(name)
            if seat and not seat.token:
                self._open_held_seat(seat, token, earlier)
            elif seat and returning:
                self._ask_the_table(seat, token)
            elif seat:
                cure = "Choose another name, or if that was you, take your seat back."
                raise Refusal(409, f"Someone has already joined as {seat.name}. {cure}", "may-return")
            elif len(self._seats) >= limits.SEATS:
                raise Refusal(409, f"All {limits.SEATS} seats are taken. Share a phone or play on paper.")
            else:
                seat = PhoneSeat(f"phone-{secrets.token_hex(4)}", name, earlier=earlier)
                self._seats[seat.id] = seat
                self._give(seat, token)
            return token

    def rename(self, seat: PhoneSeat, name: str) -> None:
        name = _checked_name(name)
        with self._lock:
            if self._named(name) not in (None, seat):
                raise Refusal(409, f"Someone has already joined as {name}. Choose another name.")
            seat.name = name
            self._publish(seat, tell=True)

    def leave(self, seat: PhoneSeat) -> None:
        with self._lock:
            if self._seats.pop(seat.id, None):
                self._requests.append(Request(seat.guest, leaving=True, finished=seat.finished))
                seat.token = seat.proof = ""
                self._publish(seat, tell=True)

    def seat_of(self, token: str) -> PhoneSeat | None:
        """A phone that still has its token from before a crash carries on by itself."""
        with self._lock:
            if held := self._held_for(token):
                self._give(held, token)
            taken = (seat for seat in (*self._seats.values(), *self._claimants.values()) if seat.token)
            return next((s for s in taken if secrets.compare_digest(s.token.encode(), token.encode())), None)

    def snapshot(self, seat: PhoneSeat) -> PhoneSeat:
        with self._lock:
            return replace(seat)

    def touch(self, seat: PhoneSeat) -> None:
        with self._lock:
            seat.seen = self._clock()
            if seat.id and not seat.present:
                seat.present = True
                self._tell(PhoneNews(guest=seat.id))

    def notice_absences(self) -> None:
        with self._lock:
            for seat in self._seats.values():
                if seat.present and self._clock() - seat.seen > limits.AWAY_SECONDS:
                    seat.present = False
                    self._tell(PhoneNews(guest=seat.id))

    def keep_safe(self) -> None:
        with self._lock:
            seats = {
                seat.id: {
                    "name": seat.name,
                    "proof": seat.proof,
                    "done": seat.done,
                    "sheet": seat.sheet_key,
                    "boxes": [*seat.boxes] * bool(seat.sheet_key),
                }
                for seat in self._seats.values()
            }
        if self._locker:
            self._locker.keep(seats)

    def _open_held_seat(self, seat: PhoneSeat, token: str, earlier: str) -> None:
        """The phone that had it needs nobody's word. Any other sees no hand or draft without the table's."""
        if _proves(earlier, seat):
            self._give(seat, token)
        elif seat.guarded or any(seat.boxes):
            self._ask_the_table(seat, token)
        else:
            self._give(seat, token)

    def _ask_the_table(self, seat: PhoneSeat, token: str) -> None:
        if seat.id in self._claimants and not self._claimants[seat.id].turned_away:
            raise Refusal(
                409, f"Another phone has asked for {seat.name}'s seat. Wait for the table's answer."
            )
        asking = Notice("Asking the table", (f"Someone there has to say that you are {seat.name}.",))
        self._claimants[seat.id] = PhoneSeat("", seat.name, token, version=seat.version, view=asking)
        self._requests.append(Request(seat.guest))
        self._tell(PhoneNews(guest=seat.id))

    def _give(self, seat: PhoneSeat, token: str) -> None:
        seat.token, seat.proof = token, _proof_of(token)
        self._publish(seat)
        self.touch(seat)

    def _publish(self, seat: PhoneSeat, tell: bool = False) -> None:
        seat.version += 1
        self._lock.notify_all()
        self._changed()
        if tell:
            self._tell(PhoneNews(guest=seat.id))

    def _held_for(self, token: str) -> PhoneSeat | None:
        return next((seat for seat in self._seats.values() if not seat.token and _proves(token, seat)), None)

    def _named(self, name: str) -> PhoneSeat | None:
        return next((seat for seat in self._seats.values() if seat.name.casefold() == name.casefold()), None)


def _proves(token: str, seat: PhoneSeat) -> bool:
    return bool(token) and secrets.compare_digest(_proof_of(token).encode(), seat.proof.encode())


def _proof_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", printable(name)).split())
    if not any(letter.isalnum() for letter in name) or len(name) > limits.NAME_LETTERS:
        raise Refusal(400, f"Give a name that keeper can say, of up to {limits.NAME_LETTERS} letters.")
    return name
