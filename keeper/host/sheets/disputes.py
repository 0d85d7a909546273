"""Questioning a verdict. The table has the last word, and what it decides holds for everyone."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from keeper.games.facts import Locked, Ruled
from keeper.games.game import Round
from keeper.host.conversation.talk import LEFT_AS_IT_WAS, Handler
from keeper.host.rounds.session import Session
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.sheet import Sheets, quoted
from keeper.language.intents.question import Intent
from keeper.prose import counted

Dispute = Callable[[Round, Intent], None]


class Disputes:
    """What can be asked about any marked sheet."""

    def __init__(self, session: Session, sheets: Sheets) -> None:
        self.session, self.talk, self.sheets = session, session.talk, sheets

    def commands(self) -> dict[str, Handler]:
        return {name: self._once_uncovered(dispute) for name, dispute in self.disputes().items()}

    def disputes(self) -> dict[str, Dispute]:
        return {"why": self._why, "check": self._why, "misheard": self._misheard}

    def re_mark(self, round_: Round, change: Ruled | Locked) -> None:
        trial = deepcopy(round_)
        trial.apply(change)
        scores = Marking(self.session, self.sheets, trial).new_scores()
        # A reader of format 1 may know only the separate scores, so they follow as well.
        for fact in (replace(change, scores=scores), *scores):
            self.session.record(fact, round_)
        name = self.session.setup.scorer_name
        news = [f"{name(scored.seat)} now has {counted(scored.points, 'point')}." for scored in scores]
        Marking(self.session, self.sheets, round_).show()
        self.talk.say(*news or ["No sheet that I marked changes."])

    def _once_uncovered(self, dispute: Dispute) -> Handler:
        def handle(command: Intent) -> None:
            round_ = self.session.game.rounds[-1] if self.session.game.rounds else None
            if round_ is None or not round_.revealed or round_.void:
                earlier = "For an earlier round, say keeper, change a score." * bool(
                    self.session.game.scored_rounds
                )
                self.talk.say("Not until this card is uncovered.", earlier)
            elif round_.card is None:
                self.talk.say(
                    "I don't know this card, so the reader decides. You can say keeper, change a score."
                )
            else:
                dispute(round_, command)

        return handle

    def _why(self, round_: Round, command: Intent) -> None:
        seats = list(round_.sheets)
        if not seats:
            self.talk.explain("I haven't seen the sheets. The answers were:", *self.sheets.key(round_))
            return
        seat = self.session.seat_in(command, seats)
        seat = self.session.ask_seat("Which player?", seats) if seat is None else seat
        sheet = self.sheets.mark(round_, seat)
        reasons = [*self.sheets.explain(sheet, "wrong"), *self.sheets.explain(sheet, "borderline")]
        self.talk.explain(
            *reasons or ["Every answer given scored." if sheet.answers else "That sheet was empty."]
        )

    def _misheard(self, round_: Round, command: Intent) -> None:
        if not round_.sheets:
            self.talk.say("I took down no sheet. To mend a number, say keeper, change a score.")
            return
        seat = self.session.ask_seat("Which player?", list(round_.sheets))
        answers, words = self.sheets.mend(round_.sheets[seat])
        agreeing = (
            "Is that what you said" if self.session.setup.solo else "Does the table agree that was said"
        )
        if self.talk.confirm(f"{quoted(words)}. {agreeing} before the reveal?", otherwise=LEFT_AS_IT_WAS):
            self.re_mark(round_, Locked(seat, answers, misheard=True))
