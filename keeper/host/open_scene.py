"""While a scene is open: its readings, and clearing up any word for the whole table."""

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
        while reply := self._script.read_aloud(cue, _answers_the_offer, _LINE_NUMBERS):
            command = reply.bare_command
            if reply.yes_no is False or reply.says("continue"):
                return
            if command and command.name == "spell":
                self.spell(command)
            else:
                self._say_line(self._which_line(command.rest if command else reply.text, None))
            self._talk.say("Any other?")

    def repeat(self, command: Command) -> None:
        self._say_line(self._which_line(command.rest, self._latest))

    def spell(self, command: Command) -> None:
        asked = set(words_of(command.rest)) - {"the", "a"}
        parts = [(line.detail, line.object, line.place) for line in self._scene.lines]
        named = [part for line in parts for part in line if asked & set(words_of(part))]
        words = named[:1] or parts[self._which_line(command.rest, self._latest)]
        self._talk.speak(*(Line(readings.spelt(word), reading=True) for word in words))

    def _which_line(self, words: str, otherwise: int | None) -> int:
        numbers = [LINES] if "last" in words_of(words) else [n for n in numbers_in(words) if 1 <= n <= LINES]
        if numbers:
            return numbers[0] - 1
        return self._talk.ask_number("Which line?", 1, LINES) - 1 if otherwise is None else otherwise

    def _say_line(self, index: int) -> None:
        self._latest = index
        line = at_once(self._lines[index])
        self._talk.speak(replace(line, text=f"Line {index + 1}."), line)


def _answers_the_offer(reply: Reply) -> bool:
    if reply.command:
        return reply.command.name in ("repeat", "spell", "continue")
    words = plain(reply.text).split()
    names_a_line = len(words) <= 6 and bool({"line", "number"} & set(words)) and bool(numbers_in(reply.text))
    asks_spelling = reply.bare_command is not None and reply.bare_command.name == "spell"
    return reply.yes_no is not None or reply.number(1, LINES) is not None or names_a_line or asks_spelling
