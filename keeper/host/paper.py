"""Taking the scores of sheets that keeper has not seen, or having one read out to be marked."""

from collections.abc import Callable
from enum import Enum, auto

from keeper.games.facts import Drafted, Locked, Scored
from keeper.games.game import Round
from keeper.host.reply import Reply
from keeper.host.session import Session
from keeper.host.sheets import Sheets
from keeper.language.expect import Expect, Kind
from keeper.language.replies import number_word, numbers_in, plain, read_choice, read_number
from keeper.prose import counted

_READ_OUT = ("mark it", "read it out", "you mark it")
_FULL_MARKS = ("all of them", "full marks", "every one", "the lot")
_NO_MARKS = ("didn't get any", "not any", "not one", "none right", "none of them")


class _Aside(Enum):
    BACK = auto()
    READ_OUT = auto()
    AGAIN = auto()


class PaperScores:
    def __init__(
        self, session: Session, sheets: Sheets, round_: Round, read_line: Callable[[int], None]
    ) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_
        self._read_line = read_line

    def take(self, seats: list[int], scored: Callable[[int], None]) -> None:
        """`scored` is told of each seat as its score is settled."""
        if seats and self._round.card and not self._session.game.scored_rounds:
            self._talk.say("Tell me each score. If you want me to mark a sheet, say mark it.")
        position = 0
        while position < len(seats):
            seat = seats[position]
            said = self._ask(seat, seats[position - 1] if position else None)
            if said is _Aside.READ_OUT:
                self._take_sheet(seat)
            elif isinstance(said, int):
                self._session.record(Scored(seat, said), self._round)
                self._talk.say(f"{counted(said, 'point')}.")
            else:
                position -= said is _Aside.BACK
                continue
            scored(seat)
            position += 1

    def _ask(self, seat: int, before: int | None) -> int | _Aside:
        round_, setup = self._round, self._session.setup
        who, most = setup.scorer_name(seat), setup.points_a_round
        if not round_.card and any(round_.sheets.get(seat, ())):
            self._talk.say(f"{who} said:", *(answer or "blank" for answer in round_.sheets[seat]))
        lines = [f"{part} {number_word(n)}" for part in ("line", "shelf") for n in range(1, most + 1)]
        return self._talk.ask(
            f"Score for {who}?",
            Expect(Kind.NUMBER, (*_READ_OUT, *lines)),
            lambda reply: self._read(reply, who, before),
            f"Say a number from 0 to {most}." + " Or say mark it." * bool(round_.card),
            ("take answers", "repeat", *(() if before is None else ("undo",))),
        )

    def _read(self, reply: Reply, who: str, before: int | None) -> int | _Aside | None:
        words, most = plain(reply.text).split(), self._session.setup.points_a_round
        if before is not None and (reply.says("undo") or reply.takes_back):
            return self._mend(before, reply.score(most))
        if reply.says("repeat") or (len(words) <= 6 and {"line", "shelf"} & set(words)):
            for number in numbers_in(reply.text):
                self._read_line(number)
            return _Aside.AGAIN
        if self._round.card and (reply.says("take answers") or read_choice(reply.text, {1: _READ_OUT})):
            return _Aside.READ_OUT
        said = f" {' '.join(words)} ".replace(f" {plain(who)} ", " ").strip()
        points = most if said.endswith(_FULL_MARKS) else 0 if said.endswith(_NO_MARKS) else read_number(said)
        return points if points is not None and points <= most and "player" not in said else None

    def _mend(self, seat: int, points: int | None) -> _Aside:
        """ "Sorry, five" is about the score just given, not the one now being asked for."""
        if points is None:
            return _Aside.BACK
        self._session.record(Scored(seat, points, adjusted=seat in self._round.sheets), self._round)
        self._talk.say(f"{self._session.setup.scorer_name(seat)}: {counted(points, 'point')}.")
        return _Aside.AGAIN

    def _take_sheet(self, seat: int) -> None:
        session, round_ = self._session, self._round
        answers = self._sheets.dictate(
            session.setup.scorer_name(seat),
            round_.drafts.get(seat, ()),
            False,
            lambda draft: session.record(Drafted(seat, draft), round_),
            "Read it as written." + " Then say keeper, finished." * (not self._sheets.blank.choices),
        )
        session.record(Locked(seat, answers), round_)
        session.record(Scored(seat, self._sheets.mark(round_, seat).points), round_)
