"""One round as the host sees it, and the one place that decides which cards a screen or a phone is shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from keeper.games.facts import Moved, RoundFact
from keeper.games.game import Round
from keeper.games.memorandom import Claim, PlayingCard, claims_of, spoken_list
from keeper.games.memorandom_house import House
from keeper.games.memorandom_play import Move, Play
from keeper.host.conversation.reply import Reply
from keeper.host.phones import CardSeat, ClaimButtons, MoveButton
from keeper.host.rounds.session import Session
from keeper.host.views import GridReveal, Hand, MarkedSheet
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice

PASS = "pass"


class Board:
    def __init__(self, session: Session, round_: Round, heading: str) -> None:
        self.session, self.talk, self.round, self.heading = session, session.talk, round_, heading
        self.dealer = round_.turn.seats[0]
        self.resumed = round_.read

    @property
    def seats(self) -> list[int]:
        return sorted(self.session.game.still_in(self.round))

    @property
    def left_out(self) -> set[int]:
        return set(range(len(self.session.setup.seats))) - set(self.round.turn.seats)

    @property
    def house(self) -> House:
        return House.of((self.round.setup or self.session.setup).house)

    @property
    def play(self) -> Play:
        gone = set(self.round.turn.seats) - set(self.seats)
        return Play(
            self.house, len(self.session.setup.seats), self.dealer, self.round.moves, self.left_out, gone
        )

    @property
    def locked(self) -> bool:
        return all(seat in self.round.sheets for seat in self.seats)

    def name(self, seat: int) -> str:
        return self.session.name(seat)

    def record(self, fact: RoundFact) -> None:
        self.session.record(fact, self.round)

    def move(self, move: Move, seat: int, places: Sequence[int] = ()) -> None:
        self.record(Moved(move, seat, tuple(map(str, places))))

    def agree(self, **rules: bool) -> None:
        self.session.agree(house=self.house.saved() | rules)

    def claim(self, seat: int) -> Claim | None:
        """What this seat has claimed, locked or not. None is a pass, or no claim yet."""
        saved = self.round.sheets.get(seat) or self.round.drafts.get(seat)
        return next((claim for claim in claims_of(self.house.level.size) if (str(claim),) == saved), None)

    def speaker(self, reply: Reply) -> int | None:
        return self.session.sender(reply.sender)

    def may_speak_for(self, seat: int, reply: Reply) -> bool:
        """Everyone hears what is said at the table, but a phone speaks only for its owner."""
        return reply.sender is None or self.speaker(reply) == seat

    def out_of_touch(self, seat: int) -> bool:
        phones, guest = self.talk.table.phones, self.session.setup.seats[seat].guest
        return bool(phones and guest) and not any(
            other.id == guest and other.present for other in (phones.guests() if phones else ())
        )

    def covered(self, title: str, touched: Sequence[int] = ()) -> GridReveal:
        return GridReveal(title, self._rows({}), touched=tuple(touched), hands=self._open_hands())

    def uncovered(self, title: str, sheets: Sequence[MarkedSheet], touched: Sequence[int] = ()) -> GridReveal:
        """Until the flip is on record, even this shows no card."""
        cards = dict(enumerate(self.play.grid)) if self.round.revealed else {}
        return GridReveal(title, self._rows(cards), tuple(sheets), tuple(touched), self._open_hands())

    def hand(
        self,
        seat: int,
        title: str,
        *lines: str,
        moves: Sequence[MoveButton] = (),
        claim: ClaimButtons | None = None,
        sneak: Sequence[int] = (),
    ) -> None:
        """Show a player their own hand and their own Sneak, and no other card that is face down."""
        play = self.play
        rows = self._rows({place - 1: play.grid[place - 1] for place in sneak})
        view = CardSeat(title, (), rows, tuple(filter(None, lines)), tuple(moves), claim)
        if play.grid:
            others = [other for other in self.seats if other != seat and self.house.face_up]
            open_hands = (f"{self.name(other)} holds {spoken_list(play.hands[other])}." for other in others)
            own = tuple(card.label for card in play.hands[seat])
            view = replace(view, hand=own, lines=(*view.lines, *open_hands))
        self.session.hand(seat, view if play.grid or moves or claim else None)

    def _open_hands(self) -> tuple[Hand, ...]:
        play = self.play
        seats = self.seats if play.grid and (self.round.revealed or self.house.face_up) else ()
        return tuple(Hand(self.name(seat), tuple(card.label for card in play.hands[seat])) for seat in seats)

    def _rows(self, face_up: dict[int, PlayingCard]) -> tuple[tuple[str, ...], ...]:
        size = self.house.level.size
        cells = [face_up[place].label if place in face_up else "" for place in range(size**2)]
        return tuple(tuple(cells[start : start + size]) for start in range(0, size**2, size))


def numbers_of(claim: Claim | None) -> tuple[int, ...]:
    """The numbers on the backs of a claim's cards."""
    return tuple(place + 1 for place in claim.line.places) if claim else ()


class Waiting:
    def __init__(self, board: Board, seat: int, title: str, *news: str) -> None:
        self.seat, self.title = seat, title
        self._board, self._news = board, news
        self._own = partial(board.hand, seat, title)
        self._gone = False
        self.claim_of: Callable[[int], ClaimButtons | None] = lambda seat: None  # for those who wait

    def offer(self, title: str, **controls: Any) -> None:
        """Give this player their buttons, and everyone else the news."""
        self._own = partial(self._board.hand, self.seat, title, **controls)
        self._show(self._board.seats)

    def tell(self, *news: str) -> None:
        self._news = news
        self._show(self._board.seats)

    @property
    def choices(self) -> list[Choice]:
        return [Choice(f"Skip {self._board.name(self.seat)}", Intent("skip"))] * self._gone

    def watch_phone(self) -> bool:
        """Whether it has come or gone. Its screen may only be dark, so the table decides whether to wait."""
        was_gone, self._gone = self._gone, self._board.out_of_touch(self.seat)
        if self._gone and not was_gone:
            name = self._board.name(self.seat)
            self._board.talk.say(f"{name}'s phone is out of touch. Wake it, or say keeper, skip.")
        return self._gone != was_gone

    def may_skip(self, reply: Reply) -> bool:
        return self._board.out_of_touch(self.seat) or self._board.may_speak_for(self.seat, reply)

    def refuse(self, reply: Reply, why: str) -> None:
        """Answer a phone on that phone, and the table aloud."""
        sender = self._board.speaker(reply)
        if sender is not None:
            self._show([sender], why)
        elif reply.sender is None:
            self._board.talk.say(why)

    def _show(self, seats: Sequence[int], note: str = "") -> None:
        for seat in seats:
            if seat == self.seat:
                self._own(note, *self._news)
            else:
                self._board.hand(seat, self.title, note, *self._news, claim=self.claim_of(seat))
