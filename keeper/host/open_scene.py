"""While a scene is open: its readings, and clearing up any word for the whole table."""

from dataclasses import replace

from keeper.games.recall import LINES, Scene
from keeper.host import readings
from keeper.host.card_script import CardScript
from keeper.host.reply import Reply
from keeper.host.table import Line
from keeper.host.talk import at_once
from keeper.language.intents import question as questions
from keeper.language.intents.question import LAST, Intent
from keeper.language.naming import lines_named, part_named

_QUESTION_SECONDS = 5
_GENTLE_QUESTION_SECONDS = 10
_HELP = "Just listen. You can say keeper, repeat line four, or keeper, spell it."
_ANY_LINE = questions.yes_no("line", "repeat", "spell", "continue")
_WHICH_LINE = questions.number("line", "no", "continue", "wording")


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
        while reply := self._script.read_aloud(cue, self._answers_the_offer, _ANY_LINE):
            assert reply.intent
            if reply.says("wait"):
                self._talk.say("Take your time.")
                cue = replace(cue, after=_GENTLE_QUESTION_SECONDS)
                continue
            if reply.says("continue", "no") and self._line_in(reply.intent, reply.text) is None:
                return
            with self._talk.aside():
                if reply.says("spell"):
                    self.spell(reply.intent)
                else:
                    self._say_line(self._which_line(reply.intent, reply.text, None))
            self._talk.say("Any other?")

    def _answers_the_offer(self, reply: Reply) -> bool:
        if line := reply.says("line"):
            return self._line_in(line, line.words) is not None
        is_typed_ahead = (
            reply.heard.typed and not reply.meaning.to_keeper and reply.says("repeat", "continue")
        )
        return reply.says(*_ANY_LINE.intents) is not None and not is_typed_ahead

    def repeat(self, command: Intent) -> None:
        self._say_line(self._which_line(command, command.words, self._latest))

    def spell(self, command: Intent) -> None:
        if part := part_named(command.words, self._scene):
            words: tuple[str, ...] = (part,)
        else:
            line = self._scene.lines[self._which_line(command, command.words, self._latest)]
            words = (line.detail, line.object, line.place)
        self._talk.speak(*(Line(readings.spelt(word), reading=True) for word in words))

    def _line_in(self, intent: Intent, words: str) -> int | None:
        """The line that is named by one of its things, or by its number."""
        by_number = [
            LINES - 1 if n == LAST else n - 1 for n in intent.numbers if n == LAST or 1 <= n <= LINES
        ]
        return next(iter([*lines_named(words, self._scene), *by_number]), None)

    def _which_line(self, intent: Intent, words: str, otherwise: int | None) -> int:
        def read(reply: Reply) -> int | None:
            if reply.says("no", "continue") or reply.number(0, 0) == 0:
                self._talk.back_out()
            return self._line_in(reply.intent, reply.text) if reply.intent else None

        index = None if intent.number == LAST and otherwise is not None else self._line_in(intent, words)
        index = otherwise if index is None else index
        hint = f"Say a number from 1 to {LINES}, or none."
        return self._talk.ask("Which line?", _WHICH_LINE, read, hint) if index is None else index

    def _say_line(self, index: int) -> None:
        self._latest = index
        line = at_once(self._lines[index])
        self._talk.speak(replace(line, text=f"Line {index + 1}."), line)
