"""Taking down a sheet of entries. Nothing here can see the card, so nothing here can hint."""

from collections.abc import Callable, Sequence

from keeper.games.recall import LINES
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import ANOTHER_WAY, NOT_FOLLOWED, Talk
from keeper.host.views import Dictation
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent, Question
from keeper.language.judge import LONGEST_ENTRY, Judge
from keeper.language.text import plain_words

_IS_IT_RIGHT = "Is the sheet right?"
_MENDING = "Say change or remove and its number, or add another."
_HELP = (
    "Say each thing you remember: the object, its detail and its place. "
    "Keeper, undo, takes the last one back. When you're done, say keeper, finished."
)


class SheetDictation:
    def __init__(
        self, talk: Talk, judge: Judge, sheet: Dictation, noted: Callable[[tuple[str, ...]], None]
    ) -> None:
        """`sheet` holds whatever was taken down already, and `noted` is told of each change."""
        self._talk, self._judge, self._sheet, self._noted = talk, judge, sheet, noted
        self._entries = list(sheet.entries)
        self._earlier: list[list[str]] = []
        self._checking = False  # whether the read-back is waiting for its yes
        self._offered: Intent | None = None  # a remark that may have been an answer, until the next
        self._misses = 0

    def take(self, prompt: str) -> tuple[str, ...]:
        """Silence never ends a sheet: only a yes to the read-back does."""
        talk = self._talk
        with talk.moment(help=_HELP):
            talk.say(prompt, f"So far I have: {self._listing()}" if self._entries else "", view=self._sheet)
            nudge = "Take your time. When you're done, say keeper, finished."
            while True:
                question = questions.sheet(
                    tuple(self._entries), self._judge, self._checking, bool(self._offered)
                )
                if self._checking:
                    reply = talk.hear(question, again=_IS_IT_RIGHT, nudge=f"{_IS_IT_RIGHT} Say yes or no.")
                else:
                    reply = talk.hear(question, nudge=nudge)
                if reply.is_from_a_phone:
                    continue
                offered, self._offered = self._offered, None
                if offered and reply.yes_no:
                    self._add(offered)
                elif offered and reply.yes_no is False:
                    talk.say("Left out.", _IS_IT_RIGHT * self._checking)
                elif reply.yes_no and self._checking:
                    return tuple(self._entries)
                else:
                    self._take_in(reply)

    def _take_in(self, reply: Reply) -> None:
        if not reply.sure:
            self._missed(reply)
        elif len(reply.text) > LONGEST_ENTRY:
            self._talk.say(f"That is over {LONGEST_ENTRY} characters. Give one entry at a time.")
        elif reply.intent:
            self._misses = 0
            self._act_on(reply.intent)
        elif reply.is_direct or (self._checking and not reply.is_table_talk):
            hint = (
                "Say yes, or what to change."
                if self._checking
                else "Give an answer, or say keeper, finished."
            )
            self._talk.say(NOT_FOLLOWED if self._checking else "I haven't put that down.", hint)

    def _act_on(self, intent: Intent) -> None:
        match intent.name:
            case "entry":
                self._add(intent)
            case "maybe-entry":
                self._offered = intent
                self._talk.say(f"Shall I put this down: {intent.words.rstrip(' .,!?')}?")
            case "edit":
                self._mend(intent)
            case "no":
                self._talk.say(_MENDING)
            case "wait":
                self._talk.say("Take your time.")
            case "read-sheet" | "repeat" if not self._checking:
                self._talk.say(f"So far: {self._listing()}" if self._entries else f"Nothing so far. {_HELP}")
            case "next" | "skip" | "ready" | "take-answers" if len(self._entries) < LINES:
                self._talk.say("Go ahead, or say keeper, finished.")
            case _:
                self._read_back()

    def _missed(self, reply: Reply) -> None:
        """A failure to hear is never a zero. The second time, the player gets keeper's best guess to mend."""
        self._misses += 1
        guess = reply.meaning.intent
        if self._misses % 2:
            self._talk.say("Say that again?")
        elif guess and guess.name == "edit":
            self._talk.say(f"I think you said: {_sentence(reply.text)}")
            self._mend(guess)
        elif guess and guess.name == "entry" and not self._checking:
            self._talk.say(f"I think you said: {reply.text}", f"If not, say keeper, undo. {ANOTHER_WAY}")
            self._add(guess)
        else:
            self._talk.say(f"I'm not catching that. {ANOTHER_WAY}")

    def _add(self, entry: Intent) -> None:
        assert entry.sheet is not None
        was_full = len(self._entries) == LINES
        self._become(entry.sheet[:LINES])
        for extra in entry.sheet[LINES:]:
            self._replace_with(extra)
        if self._checking or any(also.name == "finished" for also in entry.also):
            self._read_back()
        elif len(self._entries) == LINES and not was_full:
            self._talk.say("That's six. Say keeper, finished, when you're done.")
        else:
            self._talk.table.acknowledge()

    def _replace_with(self, extra: str) -> None:
        def read(reply: Reply) -> int | None:
            return 0 if reply.says(*declining) else reply.number(0, LINES)

        declining = ("no", "finished", "undo", "skip", "cancel")
        number = self._talk.ask(
            f"The sheet is full. Which number should this replace: {extra}",
            questions.number(*declining),
            read,
            f"Say a number from 1 to {LINES}, or none. You have: {self._listing()}",
        )
        if number:
            self._become([*self._entries[: number - 1], extra, *self._entries[number:]])
        self._talk.say(f"Number {number} is replaced." if number else "Left out.")

    def _mend(self, edit: Intent) -> None:
        if edit.action == "undo":
            self._undo()
        elif edit.action == "restore":
            self._restore(edit.words)
        elif not self._entries:
            self._talk.say("There is nothing on the sheet yet.")
        elif edit.words:
            self._talk.say("Which one?", _MENDING)
        else:
            with self._talk.aside():
                self._edit(edit)
                return
            self._talk.say(_IS_IT_RIGHT * self._checking)  # the player cancelled

    def _edit(self, edit: Intent) -> None:
        number, before = edit.number, self._entries
        if edit.sheet is None and (number is None or not 1 <= number <= len(before)):
            only = number is None and len(before) == 1
            number = 1 if only else self._talk.ask_number("Which number?", 1, len(before))
        if edit.sheet is not None or number is None:
            self._become(edit.sheet or ())
        else:
            new = [] if edit.action == "remove" else [ask_wording(self._talk, f"Number {number}?")]
            self._become([*before[: number - 1], *new, *before[number:]])
        if number is None:
            self._checking = False
            self._talk.say("The sheet is empty. Go ahead, or say keeper, undo, to have it back.")
        elif edit.action == "change":
            numbers = edit.numbers if edit.sheet else (number,)
            changed = [f"{each}, {_sentence(self._entries[each - 1])}" for each in numbers]
            self._talk.say(*changed, "Is the sheet right now?" * self._checking)
        elif self._checking:
            self._read_back()  # the numbers have moved
        else:
            self._talk.say(f"Removed: {_sentence(before[number - 1])}")

    def _restore(self, words: str) -> None:
        named = set(plain_words(words)) - {"a", "an", "the"}
        gone = [entry for sheet in self._earlier for entry in sheet if entry not in self._entries]
        if meant := [entry for entry in gone if named & set(plain_words(entry))]:
            self._add(Intent("entry", sheet=(*self._entries, meant[-1])))
        else:
            self._talk.say("I haven't taken that off. Say the whole answer, and I'll add it.")

    def _undo(self) -> None:
        if not (self._earlier or self._entries):
            self._talk.say("There is nothing to undo.")
            return
        self._show(self._earlier.pop() if self._earlier else self._entries[:-1])
        if self._checking:
            self._read_back()
        else:
            last = (
                f"The last one is now: {_sentence(self._entries[-1])}"
                if self._entries
                else "The sheet is empty."
            )
            self._talk.say(f"Undone. {last}")

    def _read_back(self) -> None:
        self._checking = True
        if self._entries:
            self._talk.say("I heard:", *_numbered_lines(self._entries), "Is that what you said?")
        else:
            self._talk.say("I have no answers. Lock an empty sheet?")

    def _become(self, entries: Sequence[str]) -> None:
        self._earlier.append(self._entries)
        self._show(entries)

    def _show(self, entries: Sequence[str]) -> None:
        self._entries = list(entries)
        self._noted(tuple(entries))
        self._talk.table.show(Dictation(self._sheet.who, tuple(entries), private=self._sheet.private))

    def _listing(self) -> str:
        return " ".join(_numbered_lines(self._entries))


def ask_wording(talk: Talk, question: str) -> str:
    def read(reply: Reply) -> str | None:
        wording = reply.says("wording")
        return wording.words if wording and len(wording.words) <= LONGEST_ENTRY else None

    return talk.ask(
        question, Question(Kind.ENTRY, ("wait", "wording")), read, "Say the whole entry, or cancel."
    )


def _numbered_lines(entries: Sequence[str]) -> list[str]:
    return [f"{number}, {_sentence(entry)}" for number, entry in enumerate(entries, 1)]


def _sentence(entry: str) -> str:
    return f"{entry.rstrip(' .,!?')}."
