"""A Room for Recall sheet: how it is marked, and how the table overrules a verdict on a wording."""

from contextlib import nullcontext
from dataclasses import replace

from keeper.games.facts import Answers, Ruled, Scored
from keeper.games.game import Round
from keeper.games.recall import Ruling, Scene
from keeper.host.conversation.routines import LEFT_AS_IT_WAS
from keeper.host.phones import BlankSheet
from keeper.host.recall.dictation import SceneDictation, ask_wording
from keeper.host.recall.scribe import is_for_a_group
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.sheets.disputes import Disputes, Hearing
from keeper.host.sheets.sheet import Sheets, quoted
from keeper.host.views import Dictation, MarkedAnswer, MarkedSheet, SceneReveal, View
from keeper.language.dictation.turn import Turn
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Dispute, Intent
from keeper.language.intents.question import Choice
from keeper.language.judge import Mark, Verdict
from keeper.language.text import plain_words


class SceneSheets(Sheets):
    asking = "your answers"

    def blank(self, round_: Round) -> BlankSheet:
        return BlankSheet("What do you remember?", self.session.game.most(round_))

    def dictation(self, round_: Round, sheet: Dictation, noted: Noted) -> SheetDictation:
        session, sheet = self.session, replace(sheet, entries=tuple(filter(None, sheet.entries)))
        together = is_for_a_group(session.setup, round_) and not round_.revealed
        turn = Turn(sheet.entries, together=together, gentle=session.setup.access.is_gentle)
        return SceneDictation(session.talk, sheet, noted, turn, session.kit.judge, session.game.most(round_))

    def mend(self, round_: Round, answers: Answers, said: str) -> tuple[Answers, str]:
        talk, entries = self.session.talk, list(answers)
        if said and (line := self.marks(round_, (said,))[0].line) is not None:
            near = [at for at, mark in enumerate(self.marks(round_, answers)) if mark.near == line]
            if (at := next(iter(near), len(entries))) < self.session.game.most(round_):
                return (*answers[:at], said, *answers[at + 1 :]), said
        talk.say(*(f"{number}, {entry}" for number, entry in enumerate(entries, 1)))
        last = min(len(entries) + 1, self.session.game.most(round_))
        missed = f" Or say {last} for one that I missed." * (last > len(entries))
        number = talk.ask_number(f"Which number?{missed}", 1, last) if entries else 1
        wording = ask_wording(talk, "What was really said?")
        entries[number - 1 : number] = [wording]
        return tuple(entries), wording

    def marks(self, round_: Round, entries: Answers) -> tuple[Mark, ...]:
        rulings = [*self.session.settings.rulings, *round_.rulings]
        return self.session.kit.judge.mark_sheet(
            scene_of(round_), entries, rulings, self.session.setup.access.exact
        )

    def mark(self, round_: Round, seat: int) -> MarkedSheet:
        marks = self.marks(round_, round_.sheets[seat])
        answers = tuple(
            # One that would score by itself is a duplicate, which no ruling can help.
            MarkedAnswer(
                mark.entry,
                mark.verdict.value,
                mark.reason,
                not (mark.points or self.marks(round_, (mark.entry,))[0].points),
            )
            for mark in marks
        )
        return MarkedSheet(self.session.setup.scorer_name(seat), sum(mark.points for mark in marks), answers)

    def scored(self, round_: Round, seat: int) -> Scored:
        lines = tuple(mark.line for mark in self.marks(round_, round_.sheets[seat]) if mark.line is not None)
        return Scored(seat, len(lines), lines=lines)

    def key(self, round_: Round) -> list[str]:
        return [str(line) for line in scene_of(round_).lines]

    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View:
        return SceneReveal(title, tuple(self.key(round_)), sheets)

    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        missed = "Not quite, for" if self.session.setup.coop else "No point for"
        opening = missed if verdict == "wrong" else "Borderline, so it counts:"
        answers = [answer for answer in sheet.answers if answer.verdict == verdict]
        return [f"{opening} {quoted(answer.text)}: {answer.reason.rstrip('.')}." for answer in answers]


def scene_of(round_: Round) -> Scene:
    assert isinstance(round_.card, Scene)
    return round_.card


class WordingDisputes(Disputes):
    """Scenes can be put in other words, so a wording can also be checked, accepted or refused."""

    sheets: SceneSheets
    _checked: tuple[int, str] | None = None  # the round and the wording

    def disputes(self) -> dict[str, Hearing]:
        return {**super().disputes(), "check": self._check, "accept": self._accept, "refuse": self._refuse}

    def closeness(self, round_: Round, wording: str) -> int:
        if not (round_.card and wording):
            return 0
        (mark,) = self.sheets.marks(round_, (wording,))
        return 2 if mark.points else mark.near is not None

    def _check(self, round_: Round, command: Dispute) -> None:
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

    def _accept(self, round_: Round, command: Dispute) -> None:
        wording = self._wording(round_, command, Verdict.WRONG)
        (mark,) = self.sheets.marks(round_, (wording,))
        if mark.points:
            self.talk.say(f"{quoted(wording)} counts already.")
            return
        line = self._ask_line(round_, wording) if mark.near is None else mark.near
        meant = quoted(self.sheets.key(round_)[line])
        self._rule(round_, wording, line, f"Accept {quoted(wording)} as {meant}, for everyone?")

    def _ask_line(self, round_: Round, wording: str) -> int:
        key, asker = self.sheets.key(round_), self.session.asker()
        lines = (Choice(f"{n}. {line}", Intent("number", (n,))) for n, line in enumerate(key, 1))
        with nullcontext() if asker is None else self.session.only_for(asker):
            prompt, hint = f"For which line is {quoted(wording)}?", f"Say a number from 1 to {len(key)}."
            question = questions.number().offering(*lines)
            return self.talk.ask(prompt, question, lambda reply: reply.number(1, len(key)), hint) - 1

    def _refuse(self, round_: Round, command: Dispute) -> None:
        wording = self._wording(round_, command, Verdict.BORDERLINE)
        if self.sheets.marks(round_, (wording,))[0].points:
            self._rule(round_, wording, None, f"Refuse {quoted(wording)}, for everyone?")
        else:
            self.talk.say(f"{quoted(wording)} has no point as it is.")

    def _wording(self, round_: Round, command: Dispute, doubted: Verdict) -> str:
        """The wording that was given, or just checked, or the only one in doubt; failing those, ask."""
        if command.words:
            return command.words
        if command.number and round_.sheets:
            entries = round_.sheets[self.session.ask_seat("Which player?", list(round_.sheets))]
            if 1 <= command.number <= len(entries):
                return entries[command.number - 1]
        if self._checked and self._checked[0] == round_.index:
            (_, wording), self._checked = self._checked, None
            return wording
        marks = [mark for entries in round_.sheets.values() for mark in self.sheets.marks(round_, entries)]
        doubtful = {plain_words(mark.entry): mark.entry for mark in marks if mark.verdict is doubted}
        return (
            doubtful.popitem()[1]
            if len(doubtful) == 1
            else ask_wording(self.talk, "Which wording?", doubtful.values())
        )

    def _rule(self, round_: Round, wording: str, line: int | None, question: str) -> None:
        if not self.session.agrees(question, "ruling", otherwise=LEFT_AS_IT_WAS):
            return
        assert round_.card
        ruling = Ruling(round_.card.code, wording, line, scene_of(round_).things)
        self.re_mark(round_, Ruled(ruling))
        if round_.points.keys() - round_.sheets.keys():
            self.talk.say("If that changes a paper sheet, say keeper, change a score.")
        if self.talk.offer("Keep that ruling for later games?", "keeping"):
            with self.session.saving():
                self.session.settings.keep_ruling(ruling)
                self.talk.say("Kept.")
