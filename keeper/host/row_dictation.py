"""Taking down a Shift Log row. Nothing here can see the card, so nothing here can hint."""

from collections.abc import Callable

from keeper.games.facts import Answers
from keeper.games.shift import SHELVES, Row
from keeper.host.reply import Reply
from keeper.host.talk import ANOTHER_WAY, Talk
from keeper.host.views import Dictation
from keeper.language.edits import Edit, read_edit
from keeper.language.expect import Expect, Kind
from keeper.language.replies import LOCKING_PHRASES
from keeper.language.rows import read_row, read_shelf

_ROW_OR_YES = Expect(Kind.ROW, LOCKING_PHRASES, edits=True)
_MINE = ("finished", "ready", "skip", "undo", "repeat", "change", "remove", "take answers")
_HELP = "Name the object on each shelf, from 1 to 5. Say skip for one you don't know."
_MENDING = "Say change and the shelf's number, or give the row again."
_THINKING_SECONDS = 3
_BLANK: Row = (None,) * SHELVES


class RowDictation:
    def __init__(self, talk: Talk, sheet: Dictation, noted: Callable[[Answers], None]) -> None:
        self._talk, self._sheet, self._noted = talk, sheet, noted
        self._rows: list[Row] = [as_row(sheet.entries)] if any(sheet.entries) else []  # the last one stands
        self._misses = 0

    def take(self, prompt: str) -> Answers:
        talk = self._talk
        with talk.moment(help=_HELP):
            talk.table.show(self._sheet)
            if self._rows:
                self._read_back()
            else:
                talk.say(prompt)
            while True:
                question = "Is that final?" if self._rows else prompt
                expect = _ROW_OR_YES if self._rows else Expect(Kind.ROW)
                reply = talk.hear(expect, *_MINE, again=question, nudge=question if self._rows else _HELP)
                if reply.is_from_a_phone:
                    continue
                if self._rows and reply.yes_no and not names_an_object(reply.text):
                    return as_answers(self._rows[-1])
                self._take_in(reply)

    def _take_in(self, reply: Reply) -> None:
        name = reply.bare_command.name if reply.bare_command else ""
        edit = read_edit(reply.text, SHELVES) if self._rows else None
        # An edit is read back, so a doubtful one is worth trying once the player has had to repeat it.
        if not reply.sure and not (edit and self._misses):
            self._missed()
        elif names_an_object(reply.text):
            self._hear_row(reply.text if self._rows or reply.heard.typed else self._with_the_rest(reply.text))
        elif edit:
            with self._talk.aside():
                self._edit(edit)
            self._read_back()
        elif self._rows and reply.yes_no is False:
            self._talk.say(_MENDING)
        elif name in _MINE:
            self._obey(name)
        elif not reply.is_table_talk:
            self._hear_row(reply.text)

    def _with_the_rest(self, text: str) -> str:
        """A row is often said slowly, with a think between its objects."""
        while read_row(text).unsettled and self._talk.table.has_voice:
            more = self._talk.let_speak(_THINKING_SECONDS, Expect(Kind.ROW), "finished", "skip")
            if not (more and more.sure and (names_an_object(more.text) or is_blank(more.text))):
                break
            text = more.text if not read_row(more.text).unsettled else f"{text}, {more.text}"
        return text

    def _edit(self, edit: Edit) -> None:
        self._misses = 0
        known = edit.number is not None and 1 <= edit.number <= SHELVES
        shelf = edit.number if edit.number and known else self._talk.ask_number("Which shelf?", 1, SHELVES)
        blank = edit.remove or (edit.wording and is_blank(edit.wording))
        said = (None,) if blank else ask_shelf(self._talk, f"Shelf {shelf}?")
        self._rows.append(said if len(said) == SHELVES else _with(self._rows[-1], shelf, said[0]))
        self._show()

    def _obey(self, name: str) -> None:
        if name == "undo" and self._rows:
            self._rows.pop()
            self._show()
        if self._rows:
            self._read_back()
        elif name in ("skip", "finished"):
            self._settle(_BLANK, ())
        else:
            self._talk.say(_HELP)

    def _hear_row(self, text: str) -> None:
        reading = read_row(text, self._rows[-1] if self._rows else None)
        if names_an_object(text) or (not reading.unsettled and reading.row not in self._rows[-1:]):
            self._settle(reading.row, reading.unsettled)
        elif is_blank(text) and not self._rows:
            self._settle(_BLANK, ())
        else:
            self._missed()

    def _missed(self) -> None:
        self._misses += 1
        if self._misses == 1:
            self._talk.say("Say that again?")
        elif self._rows:
            self._talk.say(f"I'm not catching that. {ANOTHER_WAY}", "Is the row final? Say yes or no.")
            self._misses = 0
        else:
            self._settle(_BLANK, tuple(range(1, SHELVES + 1)))

    def _settle(self, row: Row, unsettled: tuple[int, ...]) -> None:
        """What is unclear is asked shelf by shelf, and never filled in by elimination."""
        if len(unsettled) > 1:
            self._talk.say("One shelf at a time.")
        position = 0
        while position < len(unsettled):
            shelf = unsettled[position]
            said = ask_shelf(self._talk, f"Shelf {shelf}?", may_undo=position > 0)
            if len(said) == SHELVES:
                row = said
                break
            row = _with(row, shelf, said[0]) if said else row
            position += 1 if said else -1
        self._misses = 0
        self._rows.append(row)
        self._show()
        self._read_back()

    def _show(self) -> None:
        answers = as_answers(self._rows[-1] if self._rows else _BLANK)
        self._noted(answers)
        self._talk.table.show(Dictation(self._sheet.who, answers, shelves=True, private=self._sheet.private))

    def _read_back(self) -> None:
        self._talk.say(f"I heard: {spoken_row(self._rows[-1])}", "Is that final?")


def ask_shelf(talk: Talk, question: str, may_undo: bool = False) -> Row:
    """One answer; or all five, if the player gives the whole row after all; or none, to go back."""

    def read(reply: Reply) -> Row | None:
        if may_undo and (reply.says("undo") or (reply.takes_back and not is_blank(reply.text))):
            return ()
        if reply.says("skip", "finished") or is_blank(reply.text):
            return (None,)
        whole = read_row(reply.text)
        if not whole.unsettled and sum(map(bool, whole.row)) >= SHELVES - 1:
            return whole.row
        shelf = read_shelf(reply.text)
        return (shelf.object,) if shelf.understood else None

    mine = ("skip", "finished", "undo") if may_undo else ("skip", "finished")
    return talk.ask(question, Expect(Kind.ROW), read, "Say bell, key, leaf, cup, star, or skip.", mine)


def names_an_object(text: str) -> bool:
    return any(read_shelf(word).object for word in text.replace(",", " ").split()[:200])


def is_blank(text: str) -> bool:
    reading = read_shelf(text)
    return reading.understood and reading.object is None


def spoken_row(row: Row) -> str:
    return " ".join(f"{shelf}, {name or 'blank'}." for shelf, name in enumerate(row, 1))


def as_row(answers: Answers) -> Row:
    return (*(answer or None for answer in answers), *_BLANK)[:SHELVES]


def as_answers(row: Row) -> Answers:
    return tuple(name or "" for name in row)


def _with(row: Row, shelf: int, name: str | None) -> Row:
    return (*row[: shelf - 1], name, *row[shelf:])
