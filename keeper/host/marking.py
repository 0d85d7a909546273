"""The reveal: keeper marks the sheets that it holds, and takes the scores of those on paper."""

from keeper.games.deck import Card
from keeper.games.facts import Locked, Revealed, Scored
from keeper.games.game import Round
from keeper.games.recall import COOP_TARGET_PER_ROUND, Scene
from keeper.games.setup import Way
from keeper.games.shift import ShiftCard
from keeper.host.reply import Reply
from keeper.host.session import Session
from keeper.host.sheets import Sheets
from keeper.host.table import Line
from keeper.host.talk import counted
from keeper.host.views import MarkedSheet, Notice
from keeper.language.commands import Command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import numbers_in, read_choice

_MARKING_GAP = 1.5
_READ_OUT = ("mark it", "read it out", "you mark it")


class Marking:
    def __init__(self, session: Session, sheets: Sheets, round_: Round) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_
        self._asking = ""

    def uncover(self, learnt: Card | None = None) -> None:
        scene = learnt if isinstance(learnt, Scene) else None
        self._session.record(Revealed(scene, learnt if isinstance(learnt, ShiftCard) else None), self._round)

    def score(self) -> None:
        round_ = self._round
        marked = self._marked()
        for seat, sheet in marked.items():
            if seat not in round_.points:
                self._session.record(Scored(seat, sheet.points), round_)
        on_paper = [seat for seat in round_.turn.seats if seat not in round_.points]
        self.show()
        again = self._read_key_again
        with self._talk.moment("The card is uncovered, and we are scoring.", card_again=again, repeat=again):
            self._read_key(on_paper)
            for seat, sheet in marked.items():
                self._announce(seat, sheet)
            self._take_paper_scores(on_paper)

    def show(self) -> None:
        round_, setup = self._round, self._session.setup
        marked = self._marked()
        sheets = {
            seat: MarkedSheet(setup.scorer_name(seat), points, marked[seat].answers if seat in marked else ())
            for seat, points in round_.points.items()
        }
        if round_.card:
            title = "Practice" if round_.practice else f"Round {round_.turn.number}"
            self._talk.table.show(self._sheets.reveal(round_, title, tuple(sheets.values())))
        else:
            self._talk.table.show(Notice("Scoring", tuple(f"{s.who}: {s.points}" for s in sheets.values())))
        for seat, sheet in sheets.items():
            for holder in range(len(setup.seats)) if setup.coop else [seat]:
                self._session.hand(holder, sheet)

    def _marked(self) -> dict[int, MarkedSheet]:
        round_ = self._round
        seats = [seat for seat in round_.turn.seats if seat in round_.sheets and round_.card]
        return {seat: self._sheets.mark(round_, seat) for seat in seats}

    def _read_key(self, on_paper: list[int]) -> None:
        if self._session.setup.human_reader or not self._round.card:
            return
        if len(on_paper) > 1:
            self._talk.say("Pass your sheet to the next writer on your left, to be marked.")
        elif on_paper and not self._session.setup.solo:
            self._talk.say(f"{self._session.name(on_paper[0])}, have a neighbour mark your sheet.")
        self._talk.say("The answers are:")
        self._speak_key(self._sheets.key(self._round), slowly=bool(on_paper))

    def _read_key_again(self, command: Command) -> None:
        key = self._sheets.key(self._round) if self._round.card else []
        wanted = [key[number - 1] for number in numbers_in(command.rest) if 1 <= number <= len(key)]
        self._speak_key(wanted or key, slowly=True)
        if command.name == "repeat":
            self._talk.say(self._asking)

    def _speak_key(self, key: list[str], slowly: bool) -> None:
        self._talk.speak(
            *(Line(text, reading=slowly, after=_MARKING_GAP if slowly else None) for text in key)
        )

    def _announce(self, seat: int, sheet: MarkedSheet) -> None:
        setup, points = self._session.setup, self._round.points[seat]
        lines = [f"{sheet.who}: {points} out of {setup.points_a_round}."]
        if self._session.game.coop_target() and points >= COOP_TARGET_PER_ROUND:
            lines.append("That is on target.")
        lines += self._sheets.explain(sheet, "borderline")
        if setup.coop or setup.seats[seat].way is not Way.PHONE:
            lines += self._sheets.explain(sheet, "wrong")  # a phone shows its own reasons
        self._talk.say(*lines, "That was practice, so it isn't added." if self._round.practice else "")

    def _take_paper_scores(self, seats: list[int]) -> None:
        position = 0
        while position < len(seats):
            position = position + 1 if self._take_score(seats[position], position > 0) else position - 1
            self.show()

    def _take_score(self, seat: int, may_undo: bool) -> bool:
        """False means "undo": the score before this one was wrong."""
        session, round_, most = self._session, self._round, self._session.setup.points_a_round
        who = session.setup.scorer_name(seat)

        def read(reply: Reply) -> int | str | None:
            if may_undo and reply.says("undo"):
                return "undo"
            if round_.card and (reply.says("take answers") or read_choice(reply.text, {1: _READ_OUT})):
                return "read out"
            return reply.number(0, most)

        if not round_.card and any(round_.sheets.get(seat, ())):
            self._talk.say(f"{who} said:", *(answer or "blank" for answer in round_.sheets[seat]))
        self._asking = f"Score for {who}?"
        offer = ", or say mark it and read me the sheet" if round_.card else ""
        if not session.game.scored_rounds and round_.card and not round_.points:
            self._talk.say(f"Tell me each score{offer}.")
        said = self._talk.ask(
            self._asking,
            Expect(Kind.NUMBER, _READ_OUT),
            read,
            f"Say a number from 0 to {most}{offer}.",
            ("take answers", "undo") if may_undo else ("take answers",),
        )
        if isinstance(said, int):
            session.record(Scored(seat, said), round_)
            self._talk.say(f"{counted(said, 'point')}.")
        elif said == "read out":
            self._mark_read_out(seat, who)
        return said != "undo"

    def _mark_read_out(self, seat: int, who: str) -> None:
        ending = "" if self._sheets.blank.choices else " Then say keeper, finished."
        answers = self._sheets.dictate(who, (), False, lambda draft: None, f"Read it as written.{ending}")
        self._session.record(Locked(seat, answers), self._round)
        sheet = self._sheets.mark(self._round, seat)
        self._session.record(Scored(seat, sheet.points), self._round)
        self._announce(seat, sheet)
