"""Taking down a Shift Log row: in one turn, or shelf by shelf."""

from keeper.games.facts import Answers
from keeper.games.shift import OBJECTS, SHELVES, Row
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.views import Dictation
from keeper.language.dictation.turn import Piece, Turn
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent, Shelves
from keeper.language.intents.question import Choice, Question, worded
from keeper.language.rows import row_sheet
from keeper.language.rows.items import BLANK

_ONE_SHELF = Question(Kind.ROW, ("skip", "finished", "row", "wait")).offering(*worded(OBJECTS), "skip")


class RowDictation(SheetDictation):
    help = "Name the object on each shelf, from 1 to 5. Say blank for one that you don't know."
    is_it_right = "Is that final?"
    how_to_mend = "Tell me a shelf and what is on it, or give the row again."
    which_one = "Which shelf?"

    def __init__(self, talk: Talk, view: Dictation, noted: Noted) -> None:
        super().__init__(talk, view, noted, Turn(view.entries), row_sheet)

    @property
    def answers(self) -> Answers:
        return self.sheet.entries

    def begin(self, prompt: str) -> bool:
        self.talk.table.show(self.view)
        if not self.is_complete():
            self.talk.say(*["So far:", *self.lines()] if self.lines() else [], prompt)
            self.talk.prepare(*(f"I heard: {self.line(1, first)}" for first in OBJECTS))
        return not self.is_complete()

    def question(self) -> Question:
        question = questions.sheet(self.turn, row_sheet, Kind.ROW)
        if self.turn.is_read_back:
            return question.offering("yes", Choice("Change a shelf", Intent("edit"), "change"))
        return question.offering(
            Choice("Shelf by shelf", Intent("edit"), "change one, two, three, four and five")
        )

    def is_complete(self) -> bool:
        return not self.sheet.is_open

    def line(self, number: int, entry: str) -> str:
        return f"{number}, {entry or BLANK}."

    def read_back_lines(self) -> list[str]:
        return [f"I heard: {spoken_row(as_row(self.answers))}", self.is_it_right]

    def ask_for(self, number: int) -> None:
        said = ask_shelf(self.talk, f"Shelf {number}?", is_read_back=True)
        self.add(Piece(said or BLANK, True, replaces=number))


def ask_shelf(talk: Talk, prompt: str, is_read_back: bool = False) -> str:
    """An object, or "" for a blank."""

    def read(reply: Reply) -> str | None:
        shelves = reply.of(Shelves)
        return shelves.one if shelves else "" if reply.says("skip", "finished") else None

    hint = "Say bell, key, leaf, cup, star, or skip."
    return talk.ask(prompt, _ONE_SHELF, read, hint, read_back="row" if is_read_back else "")


def spoken_row(row: Row) -> str:
    return " ".join(f"{shelf}, {name or BLANK}." for shelf, name in enumerate(row, 1))


def as_row(answers: Answers) -> Row:
    return (*(answer or None for answer in answers), *[None] * SHELVES)[:SHELVES]


def as_answers(row: Row) -> Answers:
    return tuple(name or "" for name in row)
