"""Taking down a Shift Log row: all at once, or shelf by shelf."""

from collections.abc import Sequence

from keeper.games.facts import Answers
from keeper.games.shift import OBJECTS, SHELVES, Row
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.sheets.dictation import Phase, SheetDictation
from keeper.language.expect import Kind
from keeper.language.intents.question import LAST, Choice, Intent, Question, worded
from keeper.language.intents.rules.free_answers import is_a_row_edit
from keeper.language.rows import is_blank, names_an_object, read_row, read_shelf

_MOVING_ON = ("finished", "ready", "skip", "undo", "repeat", "read-sheet", "take-answers")
_ROW = Question(Kind.ROW, (*_MOVING_ON, "row", "wait")).offering(Choice("Shelf by shelf", Intent("row")))
_ROW_OR_YES = Question(Kind.ROW, ("yes", "no", "change", "remove", *_ROW.intents)).offering(
    "yes", Choice("Change a shelf", Intent("change"))
)
_HELP = "Name the object on each shelf, from 1 to 5. Say skip for one you don't know."
_IS_IT_FINAL = "Is that final?"
_MENDING = "Say change and the shelf's number, or give the row again."
_NONE_SETTLED = "No shelf is settled yet. With fewer than five I ask for each, in case I missed a word."
_THINKING_SECONDS = 3
_BLANK: Row = (None,) * SHELVES


class RowDictation(SheetDictation):
    """A row is read back as soon as it is given, and after every change."""

    help = _HELP
    _said = ""  # the words that gave the row

    @property
    def _row(self) -> Row:
        return as_row(self.answers)

    def begin(self, prompt: str) -> None:
        self.talk.table.show(self.sheet)
        if any(self.answers):
            self.versions.insert(0, as_answers(_BLANK))
            self.read_back()
        else:
            self.talk.say(prompt)
            self.talk.prepare(*(f"I heard: {spoken_row((first,))}" for first in OBJECTS))

    def take_a_reply(self, prompt: str) -> None:
        if self.is_read_back:
            reply = self.hear(_ROW_OR_YES, _IS_IT_FINAL, _IS_IT_FINAL)
        else:
            reply = self.hear(_ROW, prompt, _HELP)
        if reply.says("yes"):
            self.phase = Phase.LOCKED
        elif not (self._act_on(reply.intent, reply) or (reply.sure and reply.is_table_talk)):
            hint = "Say yes, or what to change." if self.is_read_back else _HELP
            self.misses.admit(reply, hint, lambda: self._try_another_way(reply))

    def read_back_lines(self) -> Sequence[str]:
        return f"I heard: {spoken_row(self._row)}", _IS_IT_FINAL

    def _act_on(self, intent: Intent | None, reply: Reply) -> bool:
        """False if nothing could be made of it."""
        match intent.name if intent else "":
            case "row" if reply.heard.tap:
                self._settle(_BLANK, tuple(range(1, SHELVES + 1)))
            case "row":
                return self._hear_row(reply)
            case "change" | "remove" if intent:
                with self.talk.aside():
                    self._edit(intent)
                self.read_back()
            case "no":
                self.talk.takes.suspect([self._said])
                self.talk.say(_MENDING)
            case "wait":
                self.talk.say("Take your time.")
            case name if name in _MOVING_ON:
                self._move_on(name)
            case _:
                return False
        return True

    def _hear_row(self, reply: Reply) -> bool:
        is_complete = self.is_read_back or reply.heard.typed or not names_an_object(reply.text)
        text = reply.text if is_complete else self._with_the_rest(reply.text)
        self._said = text
        before = self._row if self.is_read_back else None
        reading = read_row(text, before)
        if names_an_object(text) or (not reading.unsettled and reading.row != before):
            self._settle(reading.row, reading.unsettled)
        elif is_blank(text) and not self.is_read_back:
            self._settle(_BLANK, ())
        else:
            return False
        return True

    def _with_the_rest(self, text: str) -> str:
        """A row is often said slowly, with a think between its objects."""
        while read_row(text).unsettled and self.talk.table.has_voice:
            more = self.talk.let_speak(_THINKING_SECONDS, Question(Kind.ROW, ("finished", "skip", "row")))
            if not (more and more.says("row", "skip")):
                break
            text = more.text if not read_row(more.text).unsettled else f"{text}, {more.text}"
        return text

    def _edit(self, edit: Intent) -> None:
        self.misses.clear()
        shelf = SHELVES if edit.number == LAST else edit.number
        if shelf is None or not 1 <= shelf <= SHELVES:
            shelf = self.talk.ask_number("Which shelf?", 1, SHELVES)
        said = (None,) if edit.name == "remove" else ask_shelf(self.talk, f"Shelf {shelf}?", self._row)
        self.become(as_answers(with_shelf(self._row, shelf, said)))

    def _move_on(self, command: str) -> None:
        if command == "undo" and self.is_read_back:
            self.undo()
            self.phase = Phase.READING_BACK if self.versions[1:] else Phase.TAKING
        if self.is_read_back:
            self.read_back()
        elif command in ("skip", "finished"):
            self._settle(_BLANK, ())
        else:
            self.talk.say(_HELP)

    def _try_another_way(self, reply: Reply) -> None:
        """An edit is read back, so a doubtful one is worth trying."""
        if not self.is_read_back:
            self._settle(_BLANK, tuple(range(1, SHELVES + 1)))
        elif reply.sure or not (is_a_row_edit(reply.text) and self._act_on(reply.meaning.intent, reply)):
            self.misses.give_up("Is the row final? Say yes or no.")

    def _settle(self, row: Row, unsettled: tuple[int, ...]) -> None:
        """What is unclear is asked shelf by shelf, and never filled in by elimination."""
        if len(unsettled) > 1:
            self.talk.say("One shelf at a time.", "From the start." * (len(unsettled) == SHELVES))
        position = 0
        while position < len(unsettled):
            shelf = unsettled[position]
            so_far = tuple(None if at in unsettled[position:] else name for at, name in enumerate(row, 1))
            said = ask_shelf(self.talk, f"Shelf {shelf}?", so_far, may_undo=position > 0)
            if len(said) == SHELVES:
                row = said
                break
            row = with_shelf(row, shelf, said) if said else row
            position += 1 if said else -1
        self.misses.clear()
        self.become(as_answers(row))
        self.read_back()


def ask_shelf(talk: Talk, prompt: str, so_far: Row, may_undo: bool = False, is_read_back: bool = True) -> Row:
    """One answer; or all five, if the player gives the whole row after all; or none, to go back."""

    def read(reply: Reply) -> Row | None:
        if reply.says("read-sheet"):
            talk.ask_again(f"So far: {spoken_row(so_far)}" if any(so_far) else _NONE_SETTLED)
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
    ).offering(*worded(OBJECTS), "skip")
    hint = "Say bell, key, leaf, cup, star, or skip."
    return talk.ask(prompt, question, read, hint, read_back="row" * is_read_back)


def spoken_row(row: Row) -> str:
    return " ".join(f"{shelf}, {name or 'blank'}." for shelf, name in enumerate(row, 1))


def as_row(answers: Answers) -> Row:
    return (*(answer or None for answer in answers), *_BLANK)[:SHELVES]


def as_answers(row: Row) -> Answers:
    return tuple(name or "" for name in row)


def with_shelf(row: Row, shelf: int, said: Row) -> Row:
    """The row after what `ask_shelf` gave for this shelf."""
    return said if len(said) == SHELVES else (*row[: shelf - 1], said[0], *row[shelf:])
