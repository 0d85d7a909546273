"""The phones while the table waits for one player, who may have gone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from keeper.host.memorandom.board import Board
from keeper.host.phones import MoveButton
from keeper.host.reply import Reply


class Waiting:
    def __init__(self, board: Board, seat: int, title: str, *news: str) -> None:
        self.seat, self.title = seat, title
        self._board, self._news = board, news
        self._own = partial(board.hand, seat, title)
        self._gone = False

    def offer(self, title: str, **controls: Any) -> None:
        """Give this player their buttons, and everyone else the news."""
        self._own = partial(self._board.hand, self.seat, title, **controls)
        self._show(self._board.seats)

    def watch_phone(self) -> None:
        """A phone that is out of touch may only have a dark screen, so the table decides whether to wait."""
        was_gone, self._gone = self._gone, self._board.out_of_touch(self.seat)
        if self._gone != was_gone:
            self._show([seat for seat in self._board.seats if seat != self.seat])
        if self._gone and not was_gone:
            name = self._board.name(self.seat)
            self._board.talk.say(f"{name}'s phone is out of touch. Wake it, or say keeper, skip.")

    def may_skip(self, reply: Reply) -> bool:
        return self._board.out_of_touch(self.seat) or self._board.may_speak_for(self.seat, reply)

    def refuse(self, reply: Reply, why: str) -> None:
        """Answer a phone on that phone, and the table aloud."""
        sender = self._board.speaker(reply)
        if sender is not None:
            self._show([sender], why)
        elif reply.heard.guest is None:
            self._board.talk.say(why)

    def _show(self, seats: Sequence[int], note: str = "") -> None:
        board = self._board
        skip = [MoveButton(f"Skip {board.name(self.seat)}", "keeper skip", "Their phone is out of touch")]
        for seat in seats:
            if seat == self.seat:
                self._own(note, *self._news)
            else:
                board.hand(seat, self.title, note, *self._news, moves=skip if self._gone else ())
