"""While a scene is open: its readings, and clearing up any word for the whole table."""

import re
from dataclasses import replace

from keeper.games.recall import LINES, Scene
from keeper.host import readings
from keeper.host.card_script import CardScript
from keeper.host.reply import Reply
from keeper.host.table import Line
from keeper.host.talk import at_once
from keeper.language.commands import Command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import NUMBER_PHRASES, number_word, numbers_in, plain, words_of

_QUESTION_SECONDS = 5
_GENTLE_QUESTION_SECONDS = 10
_HELP = "Just listen. You can say keeper, repeat line four, or keeper, spell it."
_ASKING = re.compile(r"\b(line|number|again|repeat|what|which|one about)\b")
_LINE_NUMBERS = Expect(
    Kind.YES_NO,
    (*(f"line {number_word(n)}" for n in range(1, LINES + 1)), *NUMBER_PHRASES[1 : LINES + 1], "spell it"),
)


def read_scene(script: CardScript, scene: Scene, title: str) -> None:
    reading = _OpenScene(script, scene, title)
    with script.talk.moment(f"{title}. The card is open.", _HELP, repeat=reading.repeat, spell=reading.spell):
        reading.read()
        reading.take_questions()


class _OpenScene:
    def __init__(self, script: CardScript, scene: Scene, title: str) -> None:
        self._script, self._talk, self._scene, self._title = script, script.talk, scene, title
        self._lines = readings.scene_lines(scene, script.setup.access, title)
        self._latest: int | None = None  # the line just heard, while that is what "repeat" would mean

    def read(self) -> None:
        lines = readings.scene_readings(self._scene, self._script.setup.access, self._title)
        self._talk.table.prepare(lines)
        for line in lines:
            self._script.read_aloud(line)
            self._latest = self._lines.index(line) if line in self._lines else self._latest
        self._latest = None

    def take_questions(self) -> None:
        slow = self._script.setup.access.rate < 1
        cue = Line("", after=_GENTLE_QUESTION_SECONDS if slow else _QUESTION_SECONDS)
        self._talk.say("Any line again?")
        while reply := self._script.read_aloud(cue, self._answers_the_offer, _LINE_NUMBERS):
            command = reply.bare_command
            if reply.asks_for_time:
                self._talk.say("Take your time.")
                cue = replace(cue, after=_GENTLE_QUESTION_SECONDS)
                continue
            if reply.says("continue") or (reply.yes_no is False and self._line_in(reply.text) is None):
                return
            with self._talk.aside():
                if command and command.name == "spell":
                    self.spell(command)
                else:
                    self._say_line(self._which_line(reply.text, None))
            self._talk.say("Any other?")

    def _answers_the_offer(self, reply: Reply) -> bool:
        if reply.command:
            return reply.command.name in ("repeat", "spell", "continue")
        asking = _ASKING.search(plain(reply.text)) is not None and self._line_in(reply.text) is not None
        asks_spelling = reply.bare_command is not None and reply.bare_command.name == "spell"
        short = reply.yes_no is not None or reply.asks_for_time or reply.number(1, LINES) is not None
        return reply.sure and (short or asking or asks_spelling)

    def repeat(self, command: Command) -> None:
        self._say_line(self._which_line(command.rest, self._latest))

    def spell(self, command: Command) -> None:
        asked = set(words_of(command.rest)) - {"the", "a"}
        parts = [(line.detail, line.object, line.place) for line in self._scene.lines]
        named = [part for line in parts for part in line if asked & set(words_of(part))]
        words = named[:1] or parts[self._which_line(command.rest, self._latest)]
        self._talk.speak(*(Line(readings.spelt(word), reading=True) for word in words))

    def _line_in(self, words: str) -> int | None:
        """The line that is named by one of its things, or by its number."""
        said = set(words_of(words))
        lines = enumerate(self._scene.lines)
        by_thing = [index for index, line in lines if said & set(words_of(f"{line.object} {line.place}"))]
        by_number = [LINES - 1] if "last" in said else [n - 1 for n in numbers_in(words) if 1 <= n <= LINES]
        return next(iter(by_thing + by_number), None)

    def _which_line(self, words: str, otherwise: int | None) -> int:
        def read(reply: Reply) -> int | None:
            if reply.yes_no is False or reply.says("continue") or reply.number(0, 0) == 0:
                self._talk.back_out()
            return None if reply.is_table_talk else self._line_in(reply.text)

        index = otherwise if "last" in words and otherwise is not None else self._line_in(words)
        index = otherwise if index is None else index
        hint = f"Say a number from 1 to {LINES}, or none."
        return (
            self._talk.ask("Which line?", Expect(Kind.NUMBER), read, hint, ["continue"])
            if index is None
            else index
        )

    def _say_line(self, index: int) -> None:
        self._latest = index
        line = at_once(self._lines[index])
        self._talk.speak(replace(line, text=f"Line {index + 1}."), line)
