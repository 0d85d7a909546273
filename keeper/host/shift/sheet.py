"""A Shift Log sheet: one object for each shelf."""

from dataclasses import replace

from keeper.games.facts import Answers
from keeper.games.game import Round
from keeper.games.shift import OBJECTS, SHELVES, ShiftCard
from keeper.host.phones import BlankSheet
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.sheets.sheet import Sheets
from keeper.host.shift.dictation import RowDictation, as_answers, as_row, ask_shelf, spoken_row
from keeper.host.views import Dictation, MarkedAnswer, MarkedSheet, ShelvesReveal, View
from keeper.language.rows import read_row
from keeper.prose import listed


class RowSheets(Sheets):
    choices = OBJECTS
    asking = "your five shelves"

    def blank(self, round_: Round) -> BlankSheet:
        return BlankSheet("What is on each shelf?", SHELVES, OBJECTS)

    def dictation(self, round_: Round, sheet: Dictation, noted: Noted) -> SheetDictation:
        sheet = replace(sheet, entries=as_answers(as_row(sheet.entries)), shelves=True)
        return RowDictation(self.session.talk, sheet, noted)

    def mend(self, round_: Round, answers: Answers, said: str) -> tuple[Answers, str]:
        talk, row = self.session.talk, list(as_answers(as_row(answers)))
        if said.count(",") == SHELVES - 1 and any(whole := read_row(said).row):  # a whole row, that came late
            return as_answers(whole), spoken_row(whole)
        shelf = talk.ask_number("Which shelf?", 1, SHELVES)
        row[shelf - 1] = ask_shelf(talk, "What was really said?")
        return tuple(row), f"{row[shelf - 1] or 'blank'} on shelf {shelf}"

    def mark(self, round_: Round, seat: int) -> MarkedSheet:
        card, row = shift_of(round_), as_row(round_.sheets[seat])
        answers = tuple(
            MarkedAnswer(held, "right")
            if said == held
            else MarkedAnswer(said or "", "wrong", f"shelf {n} was {held}")
            for n, (said, held) in enumerate(zip(row, card.final, strict=True), 1)
        )
        return MarkedSheet(self.session.setup.scorer_name(seat), card.points(row), answers)

    def key(self, round_: Round) -> list[str]:
        return [f"Shelf {shelf}, {name}." for shelf, name in enumerate(shift_of(round_).final, 1)]

    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View:
        card = shift_of(round_)
        return ShelvesReveal(title, card.start, card.swaps, card.final, sheets)

    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        reasons = [answer.reason for answer in sheet.answers if answer.verdict == verdict]
        return [f"{listed(reasons).capitalize()}."] if reasons else []


def shift_of(round_: Round) -> ShiftCard:
    assert isinstance(round_.card, ShiftCard)
    return round_.card
