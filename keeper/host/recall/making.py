"""Making a scene by talking. It is taken down like a sheet, but here keeper may ask for what is missing."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from keeper.games.recall import FEWEST_LINES, MOST_LINES, SceneLine
from keeper.host.conversation.talk import Talk
from keeper.host.recall.dictation import SceneDictation
from keeper.host.views import Dictation
from keeper.language.dictation.turn import Piece, Turn
from keeper.language.expect import Kind
from keeper.language.intents.question import Question
from keeper.language.judge import Judge
from keeper.language.numbers import number_word
from keeper.language.text import written_words
from keeper.problem import Problem
from keeper.storage.deck_files.draft import Mistake
from keeper.storage.deck_files.sentences import line_from_sentence
from keeper.storage.deck_files.shapes import starts_with_a_place
from keeper.storage.decks import add_scene

_LONGEST_NAME = 6  # words
_NO_NAME = "Our own"


def make_a_scene(talk: Talk, judge: Judge) -> tuple[Path, str] | None:
    """The deck that it was saved in, and its code. None if the table gave up."""
    dictation, prompt = _Making(talk, judge), f"Let's make a scene. {_Making.help}"
    while len(lines := _lines(dictation.take(prompt))) < FEWEST_LINES:
        if not lines or not talk.confirm(
            f"A scene needs {number_word(FEWEST_LINES)} lines. Will you add more?", "offer"
        ):
            return None
        prompt = "Go on."
    while True:
        name = written_words(_ask_words(talk, "What shall we call it?", "Say a short name for it."))
        try:
            return add_scene(" ".join(name[:_LONGEST_NAME]).capitalize() or _NO_NAME, lines)
        except Problem as problem:
            talk.say(str(problem))


class _Making(SceneDictation):
    help = "Anyone can give a line, like: a purple kite on the roof. Tell me when you've finished."
    is_it_right = "Is the scene right?"

    def __init__(self, talk: Talk, judge: Judge) -> None:
        super().__init__(talk, Dictation("Our own scene", ()), lambda _: None, Turn(()), judge, MOST_LINES)
        self._asked: set[str] = set()

    def add(self, piece: Piece) -> None:
        """A whole line is not talk, though keeper may know none of its words."""
        is_offered = piece.text.lower().startswith(("a ", "an ", "and a"))
        is_a_line = any(is_offered or line.detail for line in _lines((piece.text,)))
        super().add(replace(piece, direct=True) if is_a_line else piece)

    def make_room(self) -> bool:
        before = self.answers
        for number, entry in enumerate(self.sheet.entries, 1):
            if entry and entry not in self._asked and (whole := self._completed(entry)) != entry:
                self.add(Piece(whole, direct=True, replaces=number))
        self._asked |= set(self.sheet.entries)
        return super().make_room() or self.answers != before

    def read_back_lines(self) -> list[str]:
        return [*self.lines(), self.is_it_right] if self.answers else ["I have no lines. Shall we leave it?"]

    def _completed(self, entry: str) -> str:
        entry = entry.rstrip(".")
        if not _lines((entry,)):
            place = _ask_words(
                self.talk, f"{entry.capitalize()}: where is it?", "Say where, like: on the table."
            )
            entry = f"{entry} {place if starts_with_a_place(place) else f'on {place}'}" if place else entry
        for line in _lines((entry,)):
            hint = "Say one thing about it, like: striped. Or say skip."
            if not line.detail and (
                detail := _ask_words(self.talk, f"What is the {line.object} like?", hint)
            ):
                return str(replace(line, detail=detail.lower(), text="")).rstrip(".")
        return entry


def _lines(entries: tuple[str, ...]) -> list[SceneLine]:
    lines = []
    for entry in entries:
        with suppress(Mistake):
            lines.append(line_from_sentence(entry))
    return lines


def _ask_words(talk: Talk, prompt: str, hint: str) -> str:
    """Empty if the table would rather skip it."""
    question = Question(Kind.ENTRY, ("skip", "wait", "wording"), topic="a-part").offering("skip")
    answer = talk.ask(prompt, question, lambda reply: reply.says("skip", "wording"), hint)
    return answer.words.strip(" .!?")
