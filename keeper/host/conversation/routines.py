"""The routines of conversation: saying, asking, waiting, and obeying commands at any moment."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from keeper.host.conversation.buttons import Buttons
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.replies import SEAT_REQUEST, Replies
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.takes import Takes
from keeper.host.conversation.warmth import Warmth
from keeper.host.table import Heard, Line, Said, Table, Tapped, Wanted
from keeper.host.views import Notice, Update, View, is_a_card
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import HOLD_OFF, UNCLEAR, Intent
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.likeness import CANNOT
from keeper.language.intents.question import Question
from keeper.language.phrasings.phrasebook import usual_wording
from keeper.prose import listed

Handler = Callable[[Any], object]  # it is given the type of intent that its command has

COMMANDS_ONLY = questions.commands()
SAY_AGAIN = "say-again"  # what "repeat" does unless a moment gives it another meaning
LEFT_AS_IT_WAS = "Left as it was."
PATIENCE_SECONDS = 30
_WORTH_KNOWING = ("repeat", "pause", "slower", "score", "void", "quit")
_AT_ONCE = ("pause", "quit", "save-and-quit", "slower", "faster", "louder", "quieter")
_SKIPPING = ("skip", "next", "continue", "heard-enough")


class Cancelled(Exception):
    """The table backed out of a command's follow-up questions."""


class AskAgain(Exception):
    """The reply was understood, but leaves the question open. Its arguments are said first."""


class Routines:
    def __init__(self, table: Table, interpreter: Interpreter) -> None:
        self.table = table
        self.players: tuple[str, ...] = ()  # whose names may be spoken
        self.sender: str | None = None  # the guest whose phone the latest reply came from
        self.seconds_left = 0.0  # on the last timer, when a reply stopped it
        self.onlookers: set[str] = set()  # guests who have left, and are not seated again unless they ask
        self.takes, self.warmth = Takes(), Warmth()
        self.buttons = Buttons(table, self._commands_now)
        self.interpreter = interpreter
        self._replies = Replies(table, interpreter, self.buttons, self._commands_now)
        self._where = self._help = ""
        self._last_said: tuple[str, ...] = ()
        self._has_just_spoken = self._was_skippable = self._may_skip = False
        self._put_back: Heard | None = None
        self._open_card: View | None = None
        self._nudged: set[str] = set()
        self._instructed: dict[str, str] = {}
        self._obeying: list[str] = []
        self._after_commands: list[Callable[[], None]] = []
        self._may_cancel = False
        self._handlers: ChainMap[str, Handler] = ChainMap(
            {
                "repeat": self._repeat,
                SAY_AGAIN: self._repeat,
                "help": self._give_help,
                "where": lambda _: self.say(self._where),
                HOLD_OFF: lambda _: self.say("All right."),
                UNCLEAR: lambda _: self.say("What was the other thing?"),
                CANNOT: lambda _: self.say("I can't do that.", self._help),
            }
        )

    def say(self, *texts: str, view: View | None = None) -> None:
        lines = [Line(text, None if index else view) for index, text in enumerate(filter(None, texts))]
        self.speak(*lines)

    def explain(self, *texts: str) -> bool:
        """Rules, help or reasons, which anyone may cut short. False if someone did."""
        return self.speak(*map(Line, filter(None, texts)), skippable=True)

    def speak(
        self, *lines: Line, skippable: bool = False, sparing: Sequence[str] = (), is_prompt: bool = False
    ) -> bool:
        """A few commands do not wait for keeper to finish. It then goes on from the line that was cut off.

        A skip leaves only the texts in `sparing` to be said, and gives False. It never shortens a reading.
        """
        skippable = skippable and not any(line.reading for line in lines)
        at_once = {*_AT_ONCE} & {*self._handlers} - {*self._obeying}
        question = replace(questions.commands(*_SKIPPING * skippable), just_asked=True)

        def cuts_in(heard: Heard) -> bool:
            if is_prompt and isinstance(heard, Tapped) and self.buttons.tapped(heard):
                return True
            return self._replies.read(heard, question).says(*at_once, *question.intents) is not None

        unsaid, skipped = lines, False
        while unsaid and not skipped and (cut := self._say(unsaid, cuts_in, skippable, question)):
            reply, unsaid = cut
            if reply.intent and reply.says(*at_once):
                self.obey(reply.intent, *reply.intent.also)
            else:
                skipped = True
                self._put_back = reply.heard if is_prompt else self._put_back
        if skipped:
            self.say(*(line.text for line in unsaid if line.text in sparing))
        self._remember(lines, skippable)
        return not skipped

    @contextmanager
    def asking(self, question: Question, prompt: str = "") -> Iterator[None]:
        """Its buttons are up all this time. A pause or a side question covers any open card."""
        card, self._open_card = (self._open_card, None) if self._obeying else (None, self._open_card)
        if card:
            self.table.show(Notice("Covered for now"))
        try:
            with self.buttons.asking(question, prompt, len(self._obeying)):
                yield
        except Cancelled:
            self._uncover(card)
            raise
        self._uncover(card)

    def _uncover(self, card: View | None) -> None:
        if card and not isinstance(card, Update):  # an update is seen only as it is spoken
            self._open_card = card
            self.table.show(card)

    def prepare(self, *texts: str) -> None:
        """Likely answers to the next reply, for a voice to render meanwhile."""
        self.table.prepare([Line(text) for text in texts])

    def instruction(self, full: str, brief: str = "", about: str = "") -> str:
        """The wording to use now: in full once an evening, and again if the last word `about` it differed."""
        is_new = self._instructed.get(about or full) != full
        self._instructed[about or full] = full
        return full if is_new else brief

    @contextmanager
    def moment(self, where: str = "", help: str = "", **handlers: Handler) -> Iterator[None]:
        """What "where are we", "help" and other commands do for now. An underscore stands for a hyphen."""
        before = self._where, self._help, self._nudged, self._handlers
        self._where, self._help, self._nudged = where or self._where, help or self._help, set()
        self._handlers = self._handlers.new_child(
            {name.replace("_", "-"): do for name, do in handlers.items()}
        )
        try:
            yield
        finally:
            self._where, self._help, self._nudged, self._handlers = before

    @contextmanager
    def after_each_command(self, then: Callable[[], None]) -> Iterator[None]:
        self._after_commands.append(then)
        try:
            yield
        finally:
            self._after_commands.pop()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Follow-up questions that the table may back out of."""
        before, self._may_cancel = self._may_cancel, True
        try:
            with self.moment(repeat=self._repeat, undo=_cancel, skip=_cancel, cancel=_cancel):
                yield
        except Cancelled:
            self.say(LEFT_AS_IT_WAS)
        finally:
            self._may_cancel = before

    def put_back(self, reply: Reply) -> None:
        """It is no answer to this question, so the next gets it."""
        self._put_back = reply.heard

    def _say_once(self, text: str) -> None:
        """Once in each moment, so that keeper never nags."""
        if text not in self._nudged:
            self._nudged.add(text)
            self.say(text)

    def hear_within(self, seconds: float, question: Question = COMMANDS_ONLY) -> Reply | None:
        """None after so long a silence. A command is obeyed, and the silence starts afresh."""
        while reply := self._listen(question, seconds):
            if answer := self._obey_beside(question, reply):
                return answer
        return None

    def hear(
        self, question: Question, again: str = "", nudge: str = "", unless: Callable[[], bool] = bool
    ) -> Reply:
        """The next reply. Commands that are no answer to it are obeyed on the way, and followed by `again`.

        `nudge` is said after a long silence, once in each moment.
        A command that makes `unless` true ends the wait.
        """
        with self.asking(question):
            while True:
                reply = self._listen(
                    question, PATIENCE_SECONDS if nudge and nudge not in self._nudged else None
                )
                if reply is None:
                    self._say_once(nudge)
                    continue
                commands = reply.commands_beside(question)
                if any(each.name in self._obeying and each.numbers for each in commands):
                    self.put_back(reply)  # it was said again, more fully
                    raise Cancelled
                if answer := self._obey_beside(question, reply):
                    return answer
                if unless():
                    return reply
                if commands[-1].name not in ("repeat", "help"):
                    self.say(again)

    def wait(
        self,
        then: Line,
        wanted: Callable[[Reply], object] = lambda reply: False,
        question: Question = COMMANDS_ONLY,
        timer: bool = False,
        undisturbed: bool = False,
        unless: Callable[[], object] = bool,
    ) -> Reply | None:
        """Keep quiet for `then.after` and say `then`, unless a `wanted` reply comes first.

        A command starts the silence afresh, but only holds a `timer` where it stood. "Hang on" lengthens it.
        If it is to be `undisturbed`, requests for seats wait until afterwards.
        A command that makes `unless` true ends it.
        """
        question = replace(question, players=self.players)

        def interrupts(heard: Heard) -> bool:
            reply = self._replies.read(heard, question)
            if reply.says(SEAT_REQUEST):
                return not undisturbed
            is_for_keeper = reply.sure and reply.meaning.to_keeper and reply.meaning.text
            if is_for_keeper and (not reply.intent or reply.says(*self._handlers)):
                return True
            return bool(wanted(reply) or reply.says("wait"))

        seconds = then.after or 0
        shows_a_clock = timer or bool(self.table.pages and question.choices)
        with self.asking(question):
            while not unless():
                began = self.table.clock()
                heard, self._put_back = self._put_back or self._replies.news_of_a_request(), None
                if not (heard and interrupts(heard)):
                    self._put_back = heard
                    heard = self.table.wait(seconds, question.expect, interrupts, then, shows_a_clock)
                if heard is None:
                    self._remember([then])
                    return None
                reply = self._take(heard, question)
                if is_a_card(then.view) and not self._open_card:  # it may have cut the first line short
                    self._open_card = then.view
                if timer:
                    seconds = self.seconds_left = max(1.0, seconds - (self.table.clock() - began))
                if wanted(reply) and not reply.says(SEAT_REQUEST):
                    self.obey(*(each for each in reply.commands_beside(question) if each is not reply.intent))
                    return reply
                with self.buttons.paused(timer):
                    if reply.says("wait"):
                        seconds = max(seconds, PATIENCE_SECONDS)
                    elif reply.intent:
                        self.obey(reply.intent, *reply.intent.also)
                    else:
                        Misses(self.say).admit(reply, self._help)
        return None

    def obey(self, *commands: Intent) -> None:
        changes = [self._obey(command) for command in commands]
        if any(changes):
            for then in self._after_commands:
                then()

    def _obey(self, command: Intent) -> bool:
        """Whether it may have changed anything."""
        handler = self._handlers.get(command.name)
        if handler is None or command.name in self._obeying:
            self.say("Not just now.")
            self._say_once(self._help)
            return False
        if handler is _cancel or command.name in ("help", "where"):
            handler(command)
            return False
        self._obeying.append(command.name)
        try:
            with self.aside(), self.buttons.only_for(None), self.buttons.waiting_for(tuple):
                handler(command)
        finally:
            self._obeying.pop()
            self.buttons.show()
        return True

    def _obey_beside(self, question: Question, reply: Reply) -> Reply | None:
        """What is left of the reply once its commands are done, if anything is."""
        self.obey(*reply.commands_beside(question))
        return reply.without_commands(question)

    def _listen(self, question: Question, seconds: float | None) -> Reply | None:
        question = replace(question, players=question.players or self.players)
        heard, self._put_back = self._put_back or self._replies.news_of_a_request(), None
        with self.asking(question):
            if heard is None and isinstance(heard := self.table.listen(question.expect, seconds), Said):
                heard = self.takes.weighed(heard)
            reply = self._take(heard, question) if heard else None
            self._has_just_spoken &= not (reply and reply.meaning.text)
            return reply

    def _say(
        self, lines: Sequence[Line], wanted: Wanted, skippable: bool, question: Question
    ) -> tuple[Reply, tuple[Line, ...]] | None:
        """What cut in, if anything did, and the lines that are still unsaid."""
        self._may_skip = skippable
        self.buttons.show()
        cut = self.table.say(*lines, wanted=wanted)
        outcome = (self._take(cut.heard, question), cut.unsaid) if cut else None
        self._may_skip = False
        self.buttons.show()
        return outcome

    def _take(self, heard: Heard, question: Question) -> Reply:
        if isinstance(heard, Tapped):
            self.buttons.take(heard)
        reply = self._replies.read(heard, question)
        if reply.intent and not reply.is_phone_news:
            self.sender = reply.sender
            self.buttons.replies += 1
            self.buttons.show()
        asks_for_time = (
            reply.says(*{"wait", "pause"} & {*question.intents}) and question.kind is not Kind.COMMAND
        )
        if asks_for_time and (reply.is_direct or not question.is_for_remembering):
            self._say_in_passing("Take your time.")
        return reply

    def _commands_now(self) -> set[str]:
        return {*self._handlers, *_SKIPPING * self._may_skip} - {*self._obeying}

    def _give_help(self, _: Intent) -> None:
        others = [usual_wording(name) for name in _WORTH_KNOWING if name in self._handlers]
        self.explain(self._help, f"You can also say keeper, then: {listed(others, 'or')}.")

    def _say_in_passing(self, *texts: str) -> None:
        """After this, "repeat" still gives the question."""
        question = self._last_said
        self.say(*texts)
        self._last_said = question

    def _remember(self, lines: Sequence[Line], skippable: bool = False) -> None:
        for view in filter(None, (line.view for line in lines)):
            self._open_card = view if is_a_card(view) else None
        # A card is never said again by a plain "repeat".
        if any(line.text for line in lines):
            self._has_just_spoken, self._was_skippable = True, skippable
            self._last_said = tuple(line.text for line in lines if not line.reading)

    def _repeat(self, _: Intent) -> None:
        (self.explain if self._was_skippable else self.say)(*self._last_said or (self._where,))


def at_once(line: Line) -> Line:
    return replace(line, after=None)


def _cancel(_: Intent) -> None:
    raise Cancelled
