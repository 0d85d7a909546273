"""Taking down a Room for Recall sheet: entries in any order, mended by number or by name."""

from collections.abc import Sequence

from keeper.host.conversation.misses import ANOTHER_WAY, Misses
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.sheets.dictation import Noted, Phase, SheetDictation
from keeper.host.views import Dictation
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.question import Choice, Intent, Question
from keeper.language.judge import LONGEST_ENTRY, Judge
from keeper.language.numbers import number_word
from keeper.language.text import plain_words
from keeper.language.wordings import doubtful_words

_IS_IT_RIGHT = "Is the sheet right?"

_MENDING = "Say change or remove and its number, or add another."

_HELP = (
    "Say each thing you remember: the object, its detail and its place. "
    "Keeper, undo, takes the last one back. When you're done, say keeper, finished."
)


class SceneDictation(SheetDictation):
    help = _HELP

    def __init__(self, talk: Talk, sheet: Dictation, noted: Noted, judge: Judge, size: int) -> None:
        super().__init__(talk, sheet, noted)
        self.judge, self.size = judge, size

    def begin(self, prompt: str) -> None:
        self.talk.say(prompt, f"So far I have: {self._listing()}" if self.answers else "", view=self.sheet)
        self.talk.prepare("I heard:")

    def take_a_reply(self, prompt: str) -> None:
        reply = self.hear_about_it()
        while (offered := reply.says("maybe-entry")) and len(reply.text) <= LONGEST_ENTRY:
            self.misses.clear()
            self.talk.say(f"Shall I put this down: {offered.words.rstrip(' .,!?')}?")
            reply = self.hear_about_it(offering=True)
            if reply.says("yes"):
                self.add(offered)
                return
            if reply.says("no"):
                self.talk.takes.refuse(offered.words)
                self.talk.say("Left out.", _IS_IT_RIGHT * self.is_read_back)
                return
        self._take_in(reply)

    def read_back_lines(self) -> Sequence[str]:
        if self.answers:
            return "I heard:", *numbered_lines(self.answers), "Is that what you said?"
        return ("I have no answers. Lock an empty sheet?",)

    def hear_about_it(self, offering: bool = False) -> Reply:
        question = questions.sheet(self.answers, self.judge, self.is_read_back, offering)
        if self.is_read_back:
            return self.hear(question, _IS_IT_RIGHT, f"{_IS_IT_RIGHT} Say yes or no.")
        return self.hear(question, "", "Take your time. When you're done, say keeper, finished.")

    def _take_in(self, reply: Reply) -> None:
        if self.is_read_back and reply.says("yes"):
            self.phase = Phase.LOCKED
        elif has_one_doubtful_word(reply) and (question := self.talk.takes.question_about(reply.heard)):
            self._ask_about_a_word(reply, question)
        elif not reply.sure:
            self.misses.admit(reply, "", lambda: self._try_the_guess(reply))
        elif len(reply.text) > LONGEST_ENTRY:
            self.talk.say(f"That is over {LONGEST_ENTRY} characters. Give one entry at a time.")
        elif reply.intent:
            self.misses.clear()
            self._act_on(reply.intent)
        elif self.is_read_back and (reply.is_direct or not reply.is_table_talk):
            Misses(self.talk.say).admit(reply, "Say yes, or what to change.")
        elif reply.is_direct:
            self.talk.say("I haven't put that down.", "Give an answer, or say keeper, finished.")

    def _ask_about_a_word(self, first: Reply, question: str) -> None:
        """The best guess goes on the sheet even if the player just carries on, since it will be read back."""
        self.talk.say(question)
        second = self.hear_about_it()
        guess = second.meaning.intent
        if not (second.heard.is_a_second_try and guess and guess.name == "entry"):
            guess = first.meaning.intent
            self.talk.put_back(second)
        assert guess
        self.misses.clear()
        self.add(guess)

    def _try_the_guess(self, reply: Reply) -> None:
        """A failure to hear is never a zero, so the player gets keeper's best guess to mend."""
        guess = reply.meaning.intent
        if guess and guess.name == "edit":
            self.talk.say(f"I think you said: {_sentence(reply.text)}")
            self._mend(guess)
        elif guess and guess.name == "entry" and not self.is_read_back:
            self.talk.say(f"I think you said: {reply.text}", f"If not, say keeper, undo. {ANOTHER_WAY}")
            self.add(guess)
        else:
            self.misses.give_up()

    def _act_on(self, intent: Intent) -> None:
        match intent.name:
            case "entry":
                self.add(intent)
            case "edit":
                self._mend(intent)
            case "no":
                self.talk.takes.suspect(self.answers)
                self.talk.say(_MENDING)
            case "wait":
                self.talk.say("Take your time.")
            case "read-sheet" | "repeat" if not self.is_read_back:
                self.talk.say(f"So far: {self._listing()}" if self.answers else f"Nothing so far. {_HELP}")
            case "next" | "skip" | "ready" | "take-answers" if len(self.answers) < self.size:
                self.talk.say("Go ahead, or say keeper, finished.")
            case _:
                self.read_back()

    def add(self, entry: Intent) -> None:
        assert entry.sheet is not None
        was_full = len(self.answers) == self.size
        self.become(entry.sheet[: self.size])
        for extra in entry.sheet[self.size :]:
            self._replace_with(extra)
        if self.is_read_back or any(also.name == "finished" for also in entry.also):
            self.read_back()
        elif len(self.answers) == self.size and not was_full:
            count = f"That's {number_word(self.size)}."
            full = f"{count} Say keeper, finished, when you're done."
            self.talk.say(self.talk.instruction(full, count, about=f"{self.sheet.who}'s full sheet"))
        else:
            self.talk.table.acknowledge()

    def _replace_with(self, extra: str) -> None:
        def read(reply: Reply) -> int | None:
            return 0 if reply.says(*declining) else reply.number(0, self.size)

        declining = ("no", "finished", "undo", "skip", "cancel")
        number = self.talk.ask(
            f"The sheet is full. Which number should this replace: {extra}",
            questions.number(*declining).offering(
                *questions.numbers(1, self.size), Choice("None", Intent("no"))
            ),
            read,
            f"Say a number from 1 to {self.size}, or none. You have: {self._listing()}",
        )
        if number:
            self.become([*self.answers[: number - 1], extra, *self.answers[number:]])
        self.talk.say(f"Number {number} is replaced." if number else "Left out.")

    def _mend(self, edit: Intent) -> None:
        if edit.action == "undo":
            self._undo()
        elif edit.action == "restore":
            self._restore(edit.words)
        elif not self.answers:
            self.talk.say("There is nothing on the sheet yet.")
        elif edit.words:
            self.talk.say("Which one?", _MENDING)
        else:
            with self.talk.aside():
                self._edit(edit)
                return
            self.talk.say(_IS_IT_RIGHT * self.is_read_back)  # the player cancelled

    def _edit(self, edit: Intent) -> None:
        number, before = edit.number, self.answers
        if edit.sheet is None and (number is None or not 1 <= number <= len(before)):
            only = number is None and len(before) == 1
            number = 1 if only else self.talk.ask_number("Which number?", 1, len(before))
        if edit.sheet is not None or number is None:
            self.become(edit.sheet or ())
        else:
            if self.is_read_back:  # until then, the player may not know how it was heard
                self.talk.takes.refuse(before[number - 1])
            new = [] if edit.action == "remove" else [ask_wording(self.talk, f"Number {number}?")]
            self.become([*before[: number - 1], *new, *before[number:]])
        if number is None:
            self.phase = Phase.TAKING
            self.talk.say("The sheet is empty. Go ahead, or say keeper, undo, to have it back.")
        elif edit.action == "change":
            numbers = edit.numbers if edit.sheet else (number,)
            changed = [f"{each}, {_sentence(self.answers[each - 1])}" for each in numbers]
            self.talk.say(*changed, "Is the sheet right now?" * self.is_read_back)
        elif self.is_read_back:
            self.read_back()  # the numbers have moved
        else:
            self.talk.say(f"Removed: {_sentence(before[number - 1])}")

    def _restore(self, words: str) -> None:
        named = set(plain_words(words)) - {"a", "an", "the"}
        gone = [entry for sheet in self.versions for entry in sheet if entry not in self.answers]
        if meant := [entry for entry in gone if named & set(plain_words(entry))]:
            self.add(Intent("entry", sheet=(*self.answers, meant[-1])))
        else:
            self.talk.say("I haven't taken that off. Say the whole answer, and I'll add it.")

    def _undo(self) -> None:
        if self.versions == [()]:
            self.talk.say("There is nothing to undo.")
            return
        self.undo()
        if self.is_read_back:
            self.read_back()
        elif self.answers:
            self.talk.say(f"Undone. The last one is now: {_sentence(self.answers[-1])}")
        else:
            self.talk.say("Undone. The sheet is empty.")

    def _listing(self) -> str:
        return " ".join(numbered_lines(self.answers))


def has_one_doubtful_word(reply: Reply) -> bool:
    """An entry that was surely heard, but for that."""
    guess = reply.meaning.intent
    return bool(guess and guess.name == "entry" and not reply.sure and doubtful_words(reply.heard.wordings))


def ask_wording(talk: Talk, question: str) -> str:
    def read(reply: Reply) -> str | None:
        wording = reply.says("wording")
        return wording.words if wording and len(wording.words) <= LONGEST_ENTRY else None

    return talk.ask(
        question, Question(Kind.ENTRY, ("wait", "wording")), read, "Say the whole entry, or cancel."
    )


def numbered_lines(entries: Sequence[str]) -> list[str]:
    return [f"{number}, {_sentence(entry)}" for number, entry in enumerate(entries, 1)]


def _sentence(entry: str) -> str:
    return f"{entry.rstrip(' .,!?')}."
