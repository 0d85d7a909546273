"""What passes between the host and each seat: views, sheets, words and notes."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor

from keeper.host.phones import BlankSheet, Draft, PrivateView
from keeper.host.table import Heard, Said
from keeper.host.views import Invitation
from keeper.screens.web import limits
from keeper.screens.web.limits import Refusal, checked_message, checked_text
from keeper.screens.web.roster import Locker, Roster
from keeper.screens.web.seat import Boxes, PhoneSeat, Recording, Scribe

_STUCK_SECONDS = 90


class Hub(Roster):
    def __init__(
        self,
        invitation: Invitation,
        scribe: Scribe,
        tell: Callable[[Heard], None],
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
        locker: Locker | None = None,
    ) -> None:
        super().__init__(invitation, tell, changed, clock, locker)
        self.scribe = scribe
        # One recording at a time keeps them in order, and leaves a core for the voice.
        self._listener = ThreadPoolExecutor(1, "phones")

    def hand(self, guest: str, view: PrivateView | None) -> None:
        with self._lock:
            if seat := self._seats.get(guest):
                seat.take(view)
                self._publish(seat)

    def note(self, guest: str, words: str) -> None:
        with self._lock:
            if seat := self._seats.get(guest):
                seat.told, seat.told_at = words, time.monotonic()
                self._publish(seat)

    def finish(self, guest: str) -> None:
        with self._lock:
            if (seat := self._seats.get(guest)) and isinstance(seat.view, BlankSheet) and not seat.done:
                seat.done = True
                self._publish(seat, tell=True)

    def set_busy(self, seat: PhoneSeat, is_busy: bool) -> None:
        with self._lock:
            seat.is_busy = is_busy
            self._publish(seat, tell=True)

    def draft(self, guest: str) -> Draft:
        with self._lock:
            seat = self._seats.get(guest) or PhoneSeat(guest, "")
            # However long the queue, it is waited for while it moves.
            while seat.hearing and not isinstance(seat.view, BlankSheet):
                if not self._lock.wait(_STUCK_SECONDS):
                    break
            return seat.draft

    def say(self, seat: PhoneSeat, text: str) -> None:
        self._tell(Said(checked_message(text), guest=seat.id))

    def move(self, seat: PhoneSeat, text: str, handed: int, question: int) -> None:
        """It counts once, and only on the view that it was tapped on."""
        with self._lock:
            if handed != seat.handed:
                raise Refusal(409, "The game has moved on, so that tap did nothing.", "late")
            if seat.moved != (handed, question, text):
                self.say(seat, text)
                seat.moved = handed, question, text

    def write(self, seat: PhoneSeat, number: int, edits: Mapping[int, str], done: bool | None) -> None:
        with self._lock:
            sheet, before = _open_sheet(seat, number), seat.draft.done
            boxes = list(seat.boxes)
            for index, text in edits.items():
                if not 0 <= index < sheet.boxes or (sheet.choices and text not in ("", *sheet.choices)):
                    raise Refusal(400, "That is not an answer that this sheet can take.")
                boxes[index] = checked_text(text)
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

    def each_second(self) -> None:
        self.notice_absences()
        self.keep_safe()

    def close(self) -> None:
        self._listener.shutdown(cancel_futures=True)
        self.keep_safe()

    def _take_down(self, seat: PhoneSeat, number: int, sheet: BlankSheet, recording: Recording) -> None:
        # Also what the guest is told if the recogniser fails, when they can still type.
        note = "keeper could not make that out. Say it again, or type it."
        try:
            heard = self.scribe.hear(recording, sheet)
            if heard.text:
                note = self._enter(seat, number, sheet, heard)
        finally:
            with self._lock:
                if seat.sheet == number:
                    seat.hearing -= 1
                    seat.note = note
                    self._publish(seat, tell=seat.draft.done)

    def _enter(self, seat: PhoneSeat, number: int, sheet: BlankSheet, heard: Said) -> str:
        """Act on what was said, and return what to tell the guest. Reading it is slow, so holds no lock."""
        note, command = f"Heard: “{heard.text.rstrip('.')}”.", self.scribe.command_in(heard.text)
        while True:
            before = seat.boxes
            filled = (before, False) if command else self.scribe.fill(sheet, before, heard.text)
            with self._lock:
                if seat.sheet != number:
                    return note
                if command:
                    self._obey(seat, command, heard)
                    return note
                if seat.boxes == before:  # or else something was typed meanwhile
                    return self._write_down(
                        seat,
                        sheet,
                        *filled,
                        note if heard.sure else f"{note} That was not clear, so check it.",
                    )

    def _obey(self, seat: PhoneSeat, command: str, heard: Said) -> None:
        if command == "finished":
            seat.done = True
        elif command == "undo":
            seat.undo()
        else:
            self._tell(Said(heard.text, heard.sure, seat.id))

    def _write_down(self, seat: PhoneSeat, sheet: BlankSheet, boxes: Boxes, is_done: bool, note: str) -> str:
        before = seat.boxes
        seat.done |= is_done and len(boxes) <= sheet.boxes
        seat.boxes = (*boxes, *[""] * sheet.boxes)[: sheet.boxes]
        if seat.boxes != before:
            seat.spoken.append((before, seat.boxes))
        if len(boxes) > sheet.boxes:
            return f"{note} The sheet is full: clear a box to make room."
        if seat.boxes == before and not is_done:
            return f"{note} Your sheet is unchanged."
        return note


def _open_sheet(seat: PhoneSeat, number: int) -> BlankSheet:
    if not isinstance(seat.view, BlankSheet) or number != seat.sheet:
        raise Refusal(409, "That sheet is locked.", "locked")
    return seat.view
