"""The two kinds of answer sheet: how each is taken down, marked and explained."""

from collections.abc import Callable
from typing import Protocol

from keeper.games.facts import Answers
from keeper.games.game import Round
from keeper.games.recall import LINES, Scene
from keeper.games.shift import OBJECTS, SHELVES, ShiftCard
from keeper.host.phones import BlankSheet
from keeper.host.rounds.session import Session
from keeper.host.sheets.dictation import SheetDictation, ask_wording
from keeper.host.shift.dictation import RowDictation, as_answers, as_row, ask_shelf
from keeper.host.views import Dictation, MarkedAnswer, MarkedSheet, SceneReveal, ShelvesReveal, View
from keeper.language.judge import Mark
from keeper.prose import listed
from keeper.storage import settings

Noted = Callable[[Answers], None]


class Sheets(Protocol):
    blank: BlankSheet
    asking: str  # what to ask a player for

    def dictate(self, who: str, draft: Answers, private: bool, noted: Noted, prompt: str) -> Answers: ...

    def mend(self, answers: Answers) -> tuple[Answers, str]:
        """Ask which answer was misheard and what was said. Gives the mended sheet and the new words."""

    def mark(self, round_: Round, seat: int) -> MarkedSheet: ...

    def key(self, round_: Round) -> list[str]: ...

    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View: ...

    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        """Say why for each answer with this verdict."""


class SceneSheets:
    blank = BlankSheet("What do you remember?", LINES)
    asking = "your answers"

    def __init__(self, session: Session) -> None:
        self._session = session

    def dictate(self, who: str, draft: Answers, private: bool, noted: Noted, prompt: str) -> Answers:
        sheet = Dictation(who, tuple(filter(None, draft)), private=private)
        return SheetDictation(self._session.talk, self._session.kit.judge, sheet, noted).take(prompt)

    def mend(self, answers: Answers) -> tuple[Answers, str]:
        talk, entries = self._session.talk, list(answers)
        talk.say(*(f"{number}, {entry}" for number, entry in enumerate(entries, 1)))
        last = min(len(entries) + 1, LINES)
        missed = f" Or say {last} for one that I missed." * (last > len(entries))
        number = talk.ask_number(f"Which number?{missed}", 1, last) if entries else 1
        wording = ask_wording(talk, "What was really said?")
        entries[number - 1 : number] = [wording]
        return tuple(entries), wording

    def marks(self, round_: Round, entries: Answers) -> tuple[Mark, ...]:
        rulings = [*settings.kept_rulings(), *round_.rulings]
        return self._session.kit.judge.mark_sheet(scene_of(round_), entries, rulings)

    def mark(self, round_: Round, seat: int) -> MarkedSheet:
        marks = self.marks(round_, round_.sheets[seat])
        answers = tuple(MarkedAnswer(mark.entry, mark.verdict.value, mark.reason) for mark in marks)
        return MarkedSheet(self._session.setup.scorer_name(seat), sum(mark.points for mark in marks), answers)

    def key(self, round_: Round) -> list[str]:
        return [str(line) for line in scene_of(round_).lines]

    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View:
        return SceneReveal(title, tuple(self.key(round_)), sheets)

    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        missed = "Not quite, for" if self._session.setup.coop else "No point for"
        opening = missed if verdict == "wrong" else "Borderline, so it counts:"
        answers = [answer for answer in sheet.answers if answer.verdict == verdict]
        return [f"{opening} {quoted(answer.text)}: {answer.reason.rstrip('.')}." for answer in answers]


class RowSheets:
    blank = BlankSheet("What is on each shelf?", SHELVES, OBJECTS)
    asking = "your five shelves"

    def __init__(self, session: Session) -> None:
        self._session = session

    def dictate(self, who: str, draft: Answers, private: bool, noted: Noted, prompt: str) -> Answers:
        sheet = Dictation(who, as_answers(as_row(draft)), shelves=True, private=private)
        return RowDictation(self._session.talk, sheet, noted).take(prompt)

    def mend(self, answers: Answers) -> tuple[Answers, str]:
        talk, row = self._session.talk, list(as_row(answers))
        shelf = talk.ask_number("Which shelf?", 1, SHELVES)
        said = ask_shelf(talk, "What was really said?", tuple(row))
        row[shelf - 1] = said[shelf - 1] if len(said) == SHELVES else said[0]
        return as_answers(tuple(row)), f"{row[shelf - 1] or 'blank'} on shelf {shelf}"

    def mark(self, round_: Round, seat: int) -> MarkedSheet:
        card, row = shift_of(round_), as_row(round_.sheets[seat])
        answers = tuple(
            MarkedAnswer(held, "right")
            if said == held
            else MarkedAnswer(said or "", "wrong", f"shelf {n} was {held}")
            for n, (said, held) in enumerate(zip(row, card.final, strict=True), 1)
        )
        return MarkedSheet(self._session.setup.scorer_name(seat), card.points(row), answers)

    def key(self, round_: Round) -> list[str]:
        return [f"Shelf {shelf}, {name}." for shelf, name in enumerate(shift_of(round_).final, 1)]

    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View:
        card = shift_of(round_)
        return ShelvesReveal(title, card.start, card.swaps, card.final, sheets)

    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        reasons = [answer.reason for answer in sheet.answers if answer.verdict == verdict]
        return [f"{listed(reasons).capitalize()}."] if reasons else []


def scene_of(round_: Round) -> Scene:
    assert isinstance(round_.card, Scene)
    return round_.card


def shift_of(round_: Round) -> ShiftCard:
    assert isinstance(round_.card, ShiftCard)
    return round_.card


def quoted(words: str) -> str:
    return f'"{words.strip(" .,!?")}"'
