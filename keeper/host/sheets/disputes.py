"""Questioning a verdict. The table has the last word, and what it decides holds for everyone."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from keeper.games.facts import Locked, Ruled
from keeper.games.game import Round
from keeper.games.recall import LINES, Ruling
from keeper.host.conversation.talk import Handler
from keeper.host.rounds.session import Session
from keeper.host.sheets.dictation import ask_wording
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.sheet import SceneSheets, Sheets, quoted
from keeper.language.intents.naming import is_a_position
from keeper.language.intents.question import Intent
from keeper.language.judge import Verdict
from keeper.language.text import plain_words
from keeper.prose import counted
from keeper.storage import settings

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
            self.talk.say("I haven't seen the sheets. The answers were:", *self.sheets.key(round_))
            return
        seat = self.session.seat_in(command, seats)
        seat = self.session.ask_seat("Which player?", seats) if seat is None else seat
        sheet = self.sheets.mark(round_, seat)
        reasons = [*self.sheets.explain(sheet, "wrong"), *self.sheets.explain(sheet, "borderline")]
        self.talk.say(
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
        if self.talk.confirm(f"{quoted(words)}. {agreeing} before the reveal?"):
            self.re_mark(round_, Locked(seat, answers, misheard=True))
        else:
            self.talk.say("Left as it was.")


class WordingDisputes(Disputes):
    """Scenes can be put in other words, so a wording can also be checked, accepted or refused."""

    sheets: SceneSheets
    _checked: tuple[int, str] | None = None  # the round and the wording

    def disputes(self) -> dict[str, Dispute]:
        return {**super().disputes(), "check": self._check, "accept": self._accept, "refuse": self._refuse}

    def _check(self, round_: Round, command: Intent) -> None:
        wording = command.words or ask_wording(self.talk, "Which wording?")
        self._checked = round_.index, wording
        (mark,) = self.sheets.marks(round_, (wording,))
        reason = mark.reason.rstrip(".")
        verdicts = {
            Verdict.RIGHT: "That counts, for everyone.",
            Verdict.BORDERLINE: f"Borderline: {reason}. It counts for all, unless you say keeper, refuse.",
            Verdict.WRONG: f"No point: {reason}. To overrule me, say keeper, accept.",
        }
        self.talk.say(f"{quoted(wording)}. {verdicts[mark.verdict]}")

    def _accept(self, round_: Round, command: Intent) -> None:
        wording = self._wording(round_, command, Verdict.WRONG)
        (mark,) = self.sheets.marks(round_, (wording,))
        if mark.points:
            self.talk.say(f"{quoted(wording)} counts already.")
            return
        line = self.talk.ask_number("For which line?", 1, LINES) - 1 if mark.near is None else mark.near
        meant = quoted(self.sheets.key(round_)[line])
        self._rule(round_, wording, line, f"Accept {quoted(wording)} as {meant}, for everyone?")

    def _refuse(self, round_: Round, command: Intent) -> None:
        wording = self._wording(round_, command, Verdict.BORDERLINE)
        if self.sheets.marks(round_, (wording,))[0].points:
            self._rule(round_, wording, None, f"Refuse {quoted(wording)}, for everyone?")
        else:
            self.talk.say(f"{quoted(wording)} has no point as it is.")

    def _wording(self, round_: Round, command: Intent, doubted: Verdict) -> str:
        """The wording that was given, or just checked, or the only one in doubt; failing those, ask."""
        number = command.number if is_a_position(command.words) else None
        if number is not None and round_.sheets:
            entries = round_.sheets[self.session.ask_seat("Which player?", list(round_.sheets))]
            if 1 <= number <= len(entries):
                return entries[number - 1]
        elif command.words:
            return command.words
        if self._checked and self._checked[0] == round_.index:
            (_, wording), self._checked = self._checked, None
            return wording
        marks = [mark for entries in round_.sheets.values() for mark in self.sheets.marks(round_, entries)]
        doubtful = {plain_words(mark.entry): mark.entry for mark in marks if mark.verdict is doubted}
        return doubtful.popitem()[1] if len(doubtful) == 1 else ask_wording(self.talk, "Which wording?")

    def _rule(self, round_: Round, wording: str, line: int | None, question: str) -> None:
        if not self.talk.confirm(question):
            self.talk.say("Left as it was.")
            return
        assert round_.card
        ruling = Ruling(round_.card.code, wording, line)
        self.re_mark(round_, Ruled(ruling))
        if round_.points.keys() - round_.sheets.keys():
            self.talk.say("If that changes a paper sheet, say keeper, change a score.")
        if self.talk.offer("Keep that ruling for later games?"):
            with self.session.saving():
                settings.keep_ruling(ruling)
                self.talk.say("Kept.")
