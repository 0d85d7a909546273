"""Taking down a Shift Log row. Nothing here can see the card, so nothing here can hint."""

from collections.abc import Callable

from keeper.games.facts import Answers
from keeper.games.shift import SHELVES, Row
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import ANOTHER_WAY, NOT_FOLLOWED, Talk
from keeper.host.views import Dictation
from keeper.language.expect import Kind
from keeper.language.intents.question import LAST, Intent, Question
from keeper.language.intents.rules.free_answers import is_a_row_edit
from keeper.language.rows import is_blank, names_an_object, read_row, read_shelf

_MOVING_ON = ("finished", "ready", "skip", "undo", "repeat", "read-sheet", "take-answers")
_ROW = Question(Kind.ROW, (*_MOVING_ON, "row", "wait"))
_ROW_OR_YES = Question(Kind.ROW, ("yes", "no", "change", "remove", *_ROW.intents))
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
                asking = _ROW_OR_YES if self._rows else _ROW
                reply = talk.hear(asking, again=question, nudge=question if self._rows else _HELP)
                if reply.is_from_a_phone:
                    continue
                if reply.says("yes"):
                    return as_answers(self._rows[-1])
                self._take_in(reply)

    def _take_in(self, reply: Reply) -> None:
        intent = reply.intent
        # An edit is read back, so a doubtful one is worth trying once the player has had to repeat it.
        if not reply.sure and self._misses and self._rows and is_a_row_edit(reply.text):
            intent = reply.meaning.intent
        match intent.name if intent else "":
            case "row":
                is_complete = self._rows or reply.heard.typed or not names_an_object(reply.text)
                self._hear_row(reply.text if is_complete else self._with_the_rest(reply.text))
            case "change" | "remove" if intent:
                with self._talk.aside():
                    self._edit(intent)
                self._read_back()
            case "no":
                self._talk.say(_MENDING)
            case "wait":
                self._talk.say("Take your time.")
            case name if name in _MOVING_ON:
                self._obey(name)
            case _ if not (reply.sure and reply.is_table_talk):
                self._missed(reply.sure)

    def _with_the_rest(self, text: str) -> str:
        """A row is often said slowly, with a think between its objects."""
        while read_row(text).unsettled and self._talk.table.has_voice:
            more = self._talk.let_speak(_THINKING_SECONDS, Question(Kind.ROW, ("finished", "skip", "row")))
            if not (more and more.says("row", "skip")):
                break
            text = more.text if not read_row(more.text).unsettled else f"{text}, {more.text}"
        return text

    def _edit(self, edit: Intent) -> None:
        self._misses = 0
        shelf = SHELVES if edit.number == LAST else edit.number
        if shelf is None or not 1 <= shelf <= SHELVES:
            shelf = self._talk.ask_number("Which shelf?", 1, SHELVES)
        said = (None,) if edit.name == "remove" else ask_shelf(self._talk, f"Shelf {shelf}?", self._rows[-1])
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
            self._missed(sure=True)

    def _missed(self, sure: bool) -> None:
        self._misses += 1
        if self._misses == 1:
            self._talk.say(
                *(NOT_FOLLOWED, "Say yes, or what to change." if self._rows else _HELP)
                if sure
                else ["Say that again?"]
            )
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
            so_far = tuple(None if at in unsettled[position:] else name for at, name in enumerate(row, 1))
            said = ask_shelf(self._talk, f"Shelf {shelf}?", so_far, may_undo=position > 0)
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


def ask_shelf(talk: Talk, prompt: str, so_far: Row, may_undo: bool = False) -> Row:
    """One answer; or all five, if the player gives the whole row after all; or none, to go back."""

    def read(reply: Reply) -> Row | None:
        if reply.says("read-sheet"):
            talk.ask_again(f"So far: {spoken_row(so_far)}")
        if may_undo and (reply.says("undo", "no") or (reply.intent and reply.intent.corrects)):
            return ()
        if reply.says("skip", "finished") or is_blank(reply.text):
            return (None,)
        whole = read_row(reply.text)
        if not whole.unsettled and sum(map(bool, whole.row)) >= SHELVES - 1:
            return whole.row
        shelf = read_shelf(reply.text)
        return (shelf.object,) if shelf.understood else None

    question = Question(
        Kind.ROW, ("skip", "finished", "read-sheet", *("undo", "no") * may_undo, "row", "wait")
    )
    return talk.ask(prompt, question, read, "Say bell, key, leaf, cup, star, or skip.")


def spoken_row(row: Row) -> str:
    return " ".join(f"{shelf}, {name or 'blank'}." for shelf, name in enumerate(row, 1))


def as_row(answers: Answers) -> Row:
    return (*(answer or None for answer in answers), *_BLANK)[:SHELVES]


def as_answers(row: Row) -> Answers:
    return tuple(name or "" for name in row)


def _with(row: Row, shelf: int, name: str | None) -> Row:
    return (*row[: shelf - 1], name, *row[shelf:])
