"""The routines of conversation: saying, asking, waiting, and obeying commands at any moment."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NoReturn, TypeVar

from keeper.host.conversation.buttons import Buttons
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.replies import SEAT_REQUEST, Replies
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.takes import Takes
from keeper.host.table import Heard, Line, Table, Wanted
from keeper.host.views import View
from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import CANNOT, Interpreter
from keeper.language.intents.question import HOLD_OFF, Choice, Intent, Question
from keeper.language.phrasings.phrasebook import usual_wording
from keeper.prose import listed

T = TypeVar("T")
Handler = Callable[[Intent], object]

COMMANDS_ONLY = questions.commands()
LEFT_AS_IT_WAS = "Left as it was."
PATIENCE_SECONDS = 30
_REMARKS_BEFORE_A_HINT = 3
_WORTH_KNOWING = ("repeat", "pause", "slower", "score", "void", "quit")
_BACKING_OUT = ("cancel", "undo")
_AT_ONCE = ("pause", "quit", "slower", "faster", "louder", "quieter")
_SKIPPING = ("skip", "next", "continue", "heard-enough")


class _Cancelled(Exception):
    """The table backed out of a command's follow-up questions."""


class _AskAgain(Exception):
    """The reply was understood, but leaves the question open."""


class Routines:
    def __init__(self, table: Table, interpreter: Interpreter) -> None:
        self.table = table
        self.players: tuple[str, ...] = ()  # whose names may be spoken
        self.heard = Heard("")  # the latest remark, for a handler that must know how it came
        self.seconds_left = 0.0  # on the last timer, when a reply stopped it
        self.onlookers: set[str] = set()  # guests who have left, and are not seated again unless they ask
        self.takes = Takes()
        self.buttons = Buttons(table, self._commands_now)
        self._replies = Replies(table, interpreter, self.buttons, self._commands_now)
        self._where = self._help = ""
        self._last_said: tuple[str, ...] = ()
        self._has_just_spoken = self._was_skippable = self._may_skip = False
        self._put_back: Heard | None = None
        self._nudged: set[str] = set()
        self._instructed: dict[str, str] = {}
        self._obeying: list[str] = []
        self._after_commands: list[Callable[[], None]] = []
        self._may_cancel = False
        self._handlers: ChainMap[str, Handler] = ChainMap(
            {
                "repeat": self.repeat,
                "help": self._give_help,
                "where": lambda _: self.say(self._where),
                HOLD_OFF: lambda _: self.say("All right."),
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
            if is_prompt and heard.tap and self.buttons.tapped(heard):
                return True
            return self._reply(heard, question).says(*at_once, *question.intents) is not None

        unsaid, skipped = lines, False
        while unsaid and not skipped and (cut := self._say(unsaid, cuts_in, skippable, question)):
            reply, unsaid = cut
            if reply.intent and reply.says(*at_once):
                self.obey(reply.intent)
            else:
                skipped = True
                self._put_back = reply.heard if is_prompt else self._put_back
        if skipped:
            self.say(*(line.text for line in unsaid if line.text in sparing))
        self._remember(lines, skippable)
        return not skipped

    def say_until_tapped(self, prompt: str) -> None:
        """Whoever has read the question need not hear it out."""
        if prompt:
            self.speak(Line(prompt), is_prompt=True)

    def asking(self, question: Question, prompt: str = "") -> AbstractContextManager[None]:
        """Its buttons are up for all of this time, and not only while keeper listens."""
        return self.buttons.asking(question, prompt, len(self._obeying))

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
        before = self._where, self._help, self._nudged
        self._where, self._help, self._nudged = where or self._where, help or self._help, set()
        try:
            with self.obeying({name.replace("_", "-"): handler for name, handler in handlers.items()}):
                yield
        finally:
            self._where, self._help, self._nudged = before

    @contextmanager
    def obeying(self, handlers: dict[str, Handler]) -> Iterator[None]:
        before, self._handlers = self._handlers, self._handlers.new_child(handlers)
        try:
            yield
        finally:
            self._handlers = before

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
            with self.moment(repeat=self.repeat, undo=_cancel, skip=_cancel, cancel=_cancel):
                yield
        except _Cancelled:
            self.say(LEFT_AS_IT_WAS)
        finally:
            self._may_cancel = before

    def back_out(self) -> NoReturn:
        raise _Cancelled

    def ask_again(self, *first: str) -> NoReturn:
        """For a `read` that has dealt with a reply, but still needs its answer."""
        raise _AskAgain(*first)

    def put_back(self, reply: Reply) -> None:
        """It is no answer to this question, so the next gets it."""
        self._put_back = reply.heard

    def say_once(self, text: str) -> None:
        """Once in each moment, so that keeper never nags."""
        if text not in self._nudged:
            self._nudged.add(text)
            self.say(text)

    def let_speak(self, seconds: float, question: Question = COMMANDS_ONLY) -> Reply | None:
        """Stay quiet for one remark, if it begins in time."""
        reply = self._listen(question, seconds)
        if reply and (command := reply.command_beside(question)):
            self.obey(command)
            return None
        return reply

    def hear_within(self, seconds: float, question: Question) -> Reply | None:
        """None after so long a silence. A command is obeyed, and the silence starts afresh."""
        while (reply := self._listen(question, seconds)) and (command := reply.command_beside(question)):
            self.obey(command)
        return reply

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
                    self.say_once(nudge)
                elif command := reply.command_beside(question):
                    if command.name in self._obeying and command.numbers:  # said again, more fully
                        self.put_back(reply)
                        raise _Cancelled
                    self.obey(command)
                    if unless():
                        return reply
                    self.say(again if command.name not in ("repeat", "help") else "")
                else:
                    return reply

    def ask(
        self,
        prompt: str,
        question: Question,
        read: Callable[[Reply], T | None],
        hint: str,
        on_phone_news: Callable[[], T | None] = lambda: None,
        read_back: str = "",
    ) -> T:
        """Ask until `read` makes sense of a reply. `hint` says what kind of reply is wanted.

        `read_back` is an intent that the player will hear read back, so a doubtful second try will do.
        """
        ways_out = tuple(name for name in _BACKING_OUT if self._may_cancel and name not in question.intents)
        question = replace(question, intents=(*ways_out, *question.intents))
        if "cancel" in ways_out and "no" not in question.intents:
            question = question.offering(*question.choices, "cancel")
        misses, remarks = Misses(self._say_in_passing, self.takes), 0
        with self.moment(help=hint), self.asking(question, prompt):
            self.say_until_tapped(prompt)
            while True:
                reply = self.hear(question, again=prompt, nudge=hint)
                reply = reply.trusted_as(read_back) if misses.has_asked_again else reply
                if reply.says(*ways_out):
                    raise _Cancelled
                try:
                    if reply.sure and not reply.is_phone_news and (answer := read(reply)) is not None:
                        return answer
                except _AskAgain as again:
                    self.say(*again.args, prompt)
                    continue
                if reply.is_phone_news:
                    if (answer := on_phone_news()) is not None:
                        return answer
                elif reply.says("wait", "pause"):
                    self.say("Take your time.")
                elif not reply.is_table_talk:
                    misses.admit(reply, hint)
                elif (remarks := remarks + 1) == _REMARKS_BEFORE_A_HINT:
                    self.say_once(hint)

    def until(
        self,
        *commands: str,
        done: Callable[[], bool] = lambda: False,
        nudge: str = "",
        asked: bool = True,
        choices: Sequence[Choice] | None = None,
        prompt: str = "",
    ) -> Reply | None:
        """Stay out of the table's talk until one of these commands, or (giving None) until `done`.

        If keeper has `asked` for one, the remark that follows its words needs no "keeper".
        Without `choices`, the first command is the one button.
        """
        question = questions.commands(*commands).offering(*commands[:1] if choices is None else choices)
        with self.asking(question):
            self.say_until_tapped(prompt)
            while not done():
                question = replace(question, just_asked=asked and self._has_just_spoken)
                reply = self.hear(question, nudge=nudge, unless=done)
                if reply.says(*commands):
                    return reply
                if done():
                    break
                if reply.meaning.to_keeper:
                    Misses(self.say).admit(reply, self._help)
                elif reply.heard.typed:
                    self.say_once(self._help)
                elif reply.text:
                    self._replies.tell_sender(reply.heard, f"{self._where} {self._help}")
        return None

    def wait(
        self,
        then: Line,
        wanted: Callable[[Reply], object] = lambda reply: False,
        question: Question = COMMANDS_ONLY,
        timer: bool = False,
        undisturbed: bool = False,
    ) -> Reply | None:
        """Keep quiet for `then.after` and say `then`, unless a `wanted` reply comes first.

        A command starts the silence afresh, but only holds a `timer` where it stood.
        If it is to be `undisturbed`, requests for seats wait until afterwards.
        """
        question = replace(question, players=self.players)

        def interrupts(heard: Heard) -> bool:
            reply = self._reply(heard, question)
            if reply.says(SEAT_REQUEST):
                return not undisturbed
            is_for_keeper = reply.sure and reply.meaning.to_keeper and reply.text
            return bool(
                wanted(reply) or (is_for_keeper and (not reply.intent or reply.says(*self._handlers)))
            )

        seconds = then.after or 0
        with self.asking(question):
            while True:
                began = self.table.clock()
                heard, self._put_back = self._put_back or self._replies.news_of_a_request(), None
                if not (heard and interrupts(heard)):
                    self._put_back = heard
                    heard = self.table.wait(seconds, question.expect, interrupts, then, timer)
                if heard is None:
                    self._remember([then])
                    return None
                reply = self._take(heard, question)
                if timer:
                    seconds = self.seconds_left = max(1.0, seconds - (self.table.clock() - began))
                if wanted(reply) and not reply.says(SEAT_REQUEST):
                    return reply
                with self.buttons.paused(timer):
                    if reply.intent:
                        self.obey(reply.intent)
                    else:
                        Misses(self.say).admit(reply, self._help)

    def obey(self, command: Intent) -> None:
        handler = self._handlers.get(command.name)
        if handler is None or command.name in self._obeying:
            self.say("Not just now.")
            self.say_once(self._help)
        elif handler is _cancel or command.name in ("help", "where"):
            handler(command)
        else:
            self._obeying.append(command.name)
            try:
                with self.aside(), self.buttons.only_for(None), self.buttons.waiting_for(tuple):
                    handler(command)
            finally:
                self._obeying.pop()
                self.buttons.show()
            for then in self._after_commands:
                then()

    def _listen(self, question: Question, seconds: float | None) -> Reply | None:
        question = replace(question, players=question.players or self.players)
        heard, self._put_back = self._put_back or self._replies.news_of_a_request(), None
        with self.asking(question):
            if heard is None and (heard := self.table.listen(question.expect, seconds)):
                heard = self.takes.weighed(heard)
            self._has_just_spoken = self._has_just_spoken and not (heard and heard.text)
            return self._take(heard, question) if heard else None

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
        self.buttons.take(heard)
        return self._reply(heard, question)

    def _reply(self, heard: Heard, question: Question) -> Reply:
        self.heard = heard
        return self._replies.read(heard, question)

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
        # A card is never said again by a plain "repeat".
        if any(line.text for line in lines):
            self._has_just_spoken, self._was_skippable = True, skippable
            self._last_said = tuple(line.text for line in lines if not line.reading)

    def repeat(self, _: Intent) -> None:
        (self.explain if self._was_skippable else self.say)(*self._last_said or (self._where,))


def at_once(line: Line) -> Line:
    return replace(line, after=None)


def _cancel(_: Intent) -> None:
    raise _Cancelled
