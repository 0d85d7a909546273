"""Taking down a Room for Recall sheet: entries in any order, mended by number or by name."""

from collections.abc import Iterable, Sequence
from functools import partial

from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import AskAgain
from keeper.host.conversation.talk import Talk
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.views import Dictation
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Piece, Turn
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice, Question
from keeper.language.judge import LONGEST_ENTRY, Judge
from keeper.language.numbers import number_word
from keeper.prose import listed


class SceneDictation(SheetDictation):
    help = (
        "Say each thing that you remember, with its detail and its place. Then tell me that you've finished."
    )
    is_it_right = "Is the sheet right?"
    how_to_mend = "Tell me what to change, remove or add."
    which_one = "Which number?"

    def __init__(
        self, talk: Talk, view: Dictation, noted: Noted, turn: Turn, judge: Judge, size: int
    ) -> None:
        super().__init__(talk, view, noted, turn, partial(scene_sheet, judge=judge))
        self._size = size

    def begin(self, prompt: str) -> bool:
        so_far = ["So far I have:", *self.lines()] if self.answers else []
        if self.turn.together:
            full = "Talk it over, and I'll write down what you remember. Tell me when you've finished."
            prompt = self.talk.instruction(full, "Talk it over.")
        self.talk.say(*so_far, prompt, view=self.view)
        self.talk.prepare("I heard:")
        return True

    def question(self) -> Question:
        return questions.sheet(self.turn, self._scribe)

    def is_complete(self) -> bool:
        is_alone_aloud = not (self.turn.together or any(piece.direct for piece in self.turn.pieces))
        return is_alone_aloud and len(self.answers) >= self._size and not self.sheet.is_open

    def line(self, number: int, entry: str) -> str:
        return _numbered(number, entry)

    def change(self, number: int, old: str, new: str) -> str:
        return self.line(number, new) if new else f"Removed: {old.rstrip(' .,!?')}."

    def read_back_lines(self) -> list[str]:
        if self.answers:
            return ["I heard:", *self.lines(), "Is that what you said?"]
        return ["I have no answers. Lock an empty sheet?"]

    def doubts(self) -> list[str]:
        sheet = self.sheet
        unsure = [str(sheet.answers.index(sheet.entries[number - 1]) + 1) for number in sheet.doubtful]
        doubts = (
            [f"I wasn't sure of number {listed(unsure)}."] if 0 < len(unsure) < len(sheet.answers) else []
        )
        if sheet.left_out and len(sheet.answers) < self._size:
            doubts.append(
                f"I took this for talk, so say it again if it's an answer: {listed(sheet.left_out[-2:])}."
            )
        return doubts

    def ask_for(self, number: int) -> None:
        if self.turn.is_read_back:  # until then, the player may not know how it was heard
            self.talk.takes.refuse(self.sheet.entries[number - 1])
        self.add(Piece(ask_wording(self.talk, f"Number {number}?"), direct=True, replaces=number))

    def make_room(self) -> bool:
        is_too_full = len(self.answers) > self._size
        if is_too_full:
            self.talk.say(*self.lines())
        while (extra := len(self.answers) - self._size) > 0:
            count = (
                f"That is {number_word(len(self.answers))}, and the sheet holds {number_word(self._size)}."
            )
            self.add(self._ask_which_to_drop(f"{count} Which {number_word(extra)} shall I drop?"))
        return is_too_full

    def _ask_which_to_drop(self, prompt: str) -> Piece:
        def read(reply: Reply) -> Piece | None:
            if reply.says("read-sheet"):
                raise AskAgain(*self.lines())
            request = Piece(f"remove {reply.piece.text}", direct=True)
            return request if len(self._scribe(self.turn.then(request)).answers) < len(self.answers) else None

        entries = enumerate(self.sheet.entries, 1)
        question = Question(Kind.NUMBER, ("remove", "read-sheet", "wait", "wording")).offering(
            *(Choice(entry, Intent("wording"), str(number)) for number, entry in entries if entry)
        )
        return self.talk.ask(prompt, question, read, "Say the numbers to drop, or the things that they name.")


def ask_wording(talk: Talk, prompt: str, likely: Iterable[str] = ()) -> str:
    def read(reply: Reply) -> str | None:
        wording = reply.says("wording")
        return wording.words if wording and len(wording.words) <= LONGEST_ENTRY else None

    hint = "Say the whole entry, or cancel."
    buttons = (Choice(words, Intent("wording", words=words)) for words in likely)
    return talk.ask(prompt, Question(Kind.ENTRY, ("wait", "wording")).offering(*buttons), read, hint)


def numbered_lines(entries: Sequence[str]) -> list[str]:
    return [_numbered(number, entry) for number, entry in enumerate(entries, 1)]


def _numbered(number: int, entry: str) -> str:
    return f"{number}, {entry.rstrip(' .,!?')}."
