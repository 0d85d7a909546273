"""The seats of a game: the host's Phones on one side, and the guests' requests on the other."""

import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from keeper.host.phones import BlankSheet, Draft, Guest, PrivateView
from keeper.host.table import Heard
from keeper.host.views import Invitation
from keeper.prose import printable
from keeper.screens.web import limits
from keeper.screens.web.limits import Refusal
from keeper.screens.web.seat import PhoneSeat, Recording, Scribe

_STUCK_SECONDS = 90


class Hub:
    def __init__(
        self,
        invitation: Invitation,
        scribe: Scribe,
        tell: Callable[[Heard], None],
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.scribe = scribe
        self._invitation = invitation
        self._tell = tell
        self._changed = changed
        self._clock = clock
        self._seats: dict[str, PhoneSeat] = {}
        self._lock = threading.Condition()
        # One recording at a time keeps them in order, and leaves a core for the voice.
        self._listener = ThreadPoolExecutor(1, "phones")

    def invitation(self) -> Invitation:
        return replace(self._invitation, joined=tuple(guest.name for guest in self.guests() if guest.present))

    def guests(self) -> tuple[Guest, ...]:
        with self._lock:
            return tuple(seat.guest for seat in self._seats.values())

    def expect_back(self, guests: tuple[Guest, ...]) -> None:
        with self._lock:
            for guest in guests:
                early = self._named(guest.name)
                seat = self._seats.pop(early.id) if early else PhoneSeat(guest.id, guest.name)
                seat.id = guest.id
                self._seats[guest.id] = seat

    def hand(self, guest: str, view: PrivateView | None) -> None:
        with self._lock:
            self._seats[guest].take(view)
            self._publish(self._seats[guest])

    def draft(self, guest: str) -> Draft:
        with self._lock:
            seat = self._seats[guest]
            # However long the queue, it is waited for while it moves.
            while seat.hearing and not isinstance(seat.view, BlankSheet):
                if not self._lock.wait(_STUCK_SECONDS):
                    break
            return seat.draft

    def join(self, name: str, returning: bool = False) -> str:
        """The new seat's token."""
        name = _checked_name(name)
        with self._lock:
            seat = self._named(name)
            if seat:
                _check_return(seat, returning)
            elif len(self._seats) >= limits.SEATS:
                raise Refusal(409, f"All {limits.SEATS} seats are taken. Share a phone or play on paper.")
            else:
                seat = PhoneSeat(f"phone-{secrets.token_hex(4)}", name)
                self._seats[seat.id] = seat
            seat.token = secrets.token_urlsafe(24)
            self.touch(seat)
            return seat.token

    def seat_of(self, token: str) -> PhoneSeat | None:
        with self._lock:
            taken = (seat for seat in self._seats.values() if seat.token)
            return next((s for s in taken if secrets.compare_digest(s.token.encode(), token.encode())), None)

    def snapshot(self, seat: PhoneSeat) -> PhoneSeat:
        with self._lock:
            return replace(seat)

    def touch(self, seat: PhoneSeat) -> None:
        with self._lock:
            seat.seen = self._clock()
            if not seat.present:
                seat.present = True
                self._tell(Heard("", guest=seat.id))

    def notice_absences(self) -> None:
        with self._lock:
            for seat in self._seats.values():
                if seat.present and self._clock() - seat.seen > limits.AWAY_SECONDS:
                    seat.present = False
                    self._tell(Heard("", guest=seat.id))

    def say(self, seat: PhoneSeat, text: str) -> None:
        if not (text := _checked_text(text)):
            raise Refusal(400, "There is nothing to send.")
        self._tell(Heard(text, guest=seat.id))

    def write(self, seat: PhoneSeat, number: int, edits: Mapping[int, str], done: bool | None) -> None:
        with self._lock:
            sheet, before = _open_sheet(seat, number), seat.draft.done
            boxes = list(seat.boxes)
            for index, text in edits.items():
                if not 0 <= index < sheet.boxes or (sheet.choices and text not in ("", *sheet.choices)):
                    raise Refusal(400, "That is not an answer that this sheet can take.")
                boxes[index] = _checked_text(text)
            seat.boxes, seat.done = tuple(boxes), seat.done if done is None else done
            self._publish(seat, tell=seat.draft.done != before)

    def dictate(self, seat: PhoneSeat, number: int, take: int, recording: Recording) -> None:
        with self._lock:
            sheet = _open_sheet(seat, number)
            if not self.scribe.can_hear:
                raise Refusal(409, "keeper has no recogniser in this game. Type your answers instead.")
            if take in seat.takes:
                return
            if seat.hearing >= limits.RECORDINGS_WAITING:
                raise Refusal(429, f"{seat.hearing} of your recordings are still waiting. Let them finish.")
            seat.takes.add(take)
            seat.hearing += 1
            self._publish(seat)
        self._listener.submit(self._take_down, seat, number, sheet, recording)

    def close(self) -> None:
        self._listener.shutdown(cancel_futures=True)

    def _take_down(self, seat: PhoneSeat, number: int, sheet: BlankSheet, recording: Recording) -> None:
        # Also what the guest is told if the recogniser fails, when they can still type.
        note = "keeper could not make that out. Say it again, or type it."
        try:
            heard = self.scribe.hear(recording, sheet)
            with self._lock:
                if seat.sheet == number and heard.text:
                    note = self._enter(seat, sheet, heard)
        finally:
            with self._lock:
                if seat.sheet == number:
                    seat.hearing -= 1
                    seat.note = note
                    self._publish(seat, tell=seat.draft.done)

    def _enter(self, seat: PhoneSeat, sheet: BlankSheet, heard: Heard) -> str:
        """Act on what was said, and return what to tell the guest."""
        note = f"Heard: “{heard.text.rstrip('.')}”."
        if command := self.scribe.command_in(heard.text):
            if command == "finished":
                seat.done = True
            elif command == "undo":
                seat.undo()
            else:
                self._tell(Heard(heard.text, heard.sure, seat.id))
            return note
        before, boxes = seat.boxes, self.scribe.fill(sheet, seat.boxes, heard.text)
        seat.boxes = (*boxes, *[""] * sheet.boxes)[: sheet.boxes]
        if seat.boxes != before:
            seat.spoken.append((before, seat.boxes))
        if len(boxes) > sheet.boxes:
            return f"{note} The sheet is full: clear a box to make room."
        if seat.boxes == before:
            return f"{note} Your sheet is unchanged."
        return note if heard.sure else f"{note} That was not clear, so check it."

    def _publish(self, seat: PhoneSeat, tell: bool = False) -> None:
        seat.version += 1
        self._lock.notify_all()
        self._changed()
        if tell:
            self._tell(Heard("", guest=seat.id))

    def _named(self, name: str) -> PhoneSeat | None:
        return next((seat for seat in self._seats.values() if seat.name.casefold() == name.casefold()), None)


def _checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", printable(name)).split())
    if not any(letter.isalnum() for letter in name) or len(name) > limits.NAME_LETTERS:
        raise Refusal(400, f"Give a name that keeper can say, of up to {limits.NAME_LETTERS} letters.")
    return name


def _checked_text(text: str) -> str:
    if len(text) > limits.TEXT_LETTERS:
        raise Refusal(413, f"That is too long: the limit is {limits.TEXT_LETTERS} letters.")
    return printable(text)


def _check_return(seat: PhoneSeat, returning: bool) -> None:
    """A name is no proof, so it never opens a seat that is in use or that has anything to hide."""
    if not seat.token:
        return
    taken = f"Someone has already joined as {seat.name}. Choose another name"
    if seat.present:
        raise Refusal(409, f"{taken}.")
    if seat.shows_secrets:
        raise Refusal(409, f"{taken}, or if that was you, try again between rounds.")
    if not returning:
        raise Refusal(409, f"{taken}, or if that was you, take your seat back.", "may-return")


def _open_sheet(seat: PhoneSeat, number: int) -> BlankSheet:
    if not isinstance(seat.view, BlankSheet) or number != seat.sheet:
        raise Refusal(409, "That sheet is locked.", "locked")
    return seat.view
