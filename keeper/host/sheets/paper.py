"""Taking the scores of sheets that keeper has not seen, or having one read out to be marked."""

from collections.abc import Callable

from keeper.games.facts import Scored
from keeper.games.game import Round
from keeper.host.rounds.session import Session
from keeper.host.sheets.sheet import Sheets
from keeper.language.intents import question as questions
from keeper.language.intents.question import LAST, Intent
from keeper.prose import counted


class PaperScores:
    def __init__(
        self, session: Session, sheets: Sheets, round_: Round, read_line: Callable[[int | None], None]
    ) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_
        self._read_line = read_line
        self._waiting: list[int] = []
        self._called: list[int] = []

    def take(self, seats: list[int], scored: Callable[[int], None]) -> None:
        """Scores may come in any order, several at once. `scored` is told of each seat as it is settled."""
        if seats and self._round.card and not self._session.game.scored_rounds:
            self._talk.say("Tell me each score. If you want me to mark a sheet, say mark it.")
        self._waiting = list(seats)
        while self._waiting:
            for seat in self._settle(self._waiting[0], self._ask(self._waiting[0])):
                self._waiting = [other for other in self._waiting if other != seat]
                self._called = [*(other for other in self._called if other != seat), seat]
                scored(seat)

    def _ask(self, seat: int) -> Intent:
        round_, setup = self._round, self._session.setup
        who, most = setup.scorer_name(seat), setup.points_a_round
        if not round_.card and any(round_.sheets.get(seat, ())):
            self._talk.say(f"{who} said:", *(answer or "blank" for answer in round_.sheets[seat]))
        others = [
            "repeat",
            "a-line",
            "skip",
            *["take-answers"] * bool(round_.card),
            *["undo"] * bool(self._called),
        ]
        hint = f"Say a number from 0 to {most}." + " Or say mark it." * bool(round_.card)
        question = questions.scores(seat, most, *others)
        return self._talk.ask(
            f"Score for {who}?", question, lambda reply: reply.says("scores", "later", *others), hint
        )

    def _settle(self, asked: int, intent: Intent) -> list[int]:
        """The seats that this gives a score."""
        match intent.name:
            case "take-answers":
                self._take_sheet(asked)
                return [asked]
            case "scores":
                return self._record(asked, intent)
            case "later" | "skip":
                self._waiting = [*self._waiting[1:], asked]
                self._talk.say("I'll come back to that one." if self._waiting[1:] else "Take your time.")
            case "undo":
                self._waiting.insert(0, self._called.pop())
            case _:
                most = self._session.setup.points_a_round
                for number in intent.numbers or [None] * (intent.part == "answers"):
                    self._read_line(most if number == LAST else number)
        return []

    def _record(self, asked: int, intent: Intent) -> list[int]:
        setup, scores = self._session.setup, dict(intent.scores)
        if intent.corrects and self._called:
            scores = {self._called[-1]: intent.scores[0][1]}  # "sorry, five" is about the score just given
        elif setup.coop:
            scores = {asked: intent.scores[0][1]}
        scores = {seat: points for seat, points in scores.items() if seat in (*self._waiting, *self._called)}
        for seat, points in scores.items():
            overrules = seat in self._round.sheets and seat in self._called
            self._session.record(Scored(seat, points, adjusted=overrules), self._round)
            whose = "" if list(scores) == [asked] else f"{setup.scorer_name(seat)}: "
            self._talk.say(f"{whose}{counted(points, 'point')}.")
        self._talk.say("" if scores else "That player has no paper to score. Say keeper, change a score.")
        return list(scores)

    def _take_sheet(self, seat: int) -> None:
        prompt = "Read it as written." + " Then say keeper, finished." * (not self._sheets.blank.choices)
        self._sheets.take_down(self._round, seat, prompt)
        self._session.record(Scored(seat, self._sheets.mark(self._round, seat).points), self._round)
