"""The routines of conversation: saying, asking, waiting, and obeying commands at any moment."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NoReturn, TypeVar

from keeper.host.reply import Reply
from keeper.host.table import Heard, Line, Table
from keeper.host.views import View
from keeper.language.commands import Command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import plain, read_choice
from keeper.prose import listed

T = TypeVar("T")
Handler = Callable[[Command], None]

COMMANDS_ONLY = Expect(Kind.COMMAND)
ANOTHER_WAY = "Come closer, have a neighbour say it, or type it."
_PATIENCE_SECONDS = 30
_OFFER_SECONDS = 6
_MISSES_BETWEEN_HINTS = 5
_REMARKS_BEFORE_A_HINT = 3
_NEVER_MIND = ("cancel", "never mind", "forget it", "leave it", "leave it as it is", "go back")
_WORTH_KNOWING = {
    "repeat": "repeat",
    "pause": "pause",
    "slower": "slower",
    "score": "score",
    "void": "cancel the round",
    "quit": "quit",
}


class _Cancelled(Exception):
    """The table backed out of a command's follow-up questions."""


class Talk:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._where = self._help = ""
        self._last_said: tuple[str, ...] = ()
        self._nudged: set[str] = set()
        self._obeying: list[str] = []
        self._after_command: Callable[[], None] = lambda: None
        self._may_cancel = False
        self._handlers: ChainMap[str, Handler] = ChainMap(
            {"repeat": self._repeat, "help": self._give_help, "where": lambda _: self.say(self._where)}
        )

    def say(self, *texts: str, view: View | None = None) -> None:
        lines = [Line(text, None if index else view) for index, text in enumerate(filter(None, texts))]
        self.speak(*lines)

    def speak(self, *lines: Line) -> None:
        if lines:
            self.table.say(*lines)
            self._remember(lines)

    @contextmanager
    def moment(self, where: str = "", help: str = "", **handlers: Handler) -> Iterator[None]:
        """What "where are we", "help" and other commands do for now. An underscore stands for a space."""
        before = self._where, self._help, self._nudged
        self._where, self._help, self._nudged = where or self._where, help or self._help, set()
        try:
            with self.obeying({name.replace("_", " "): handler for name, handler in handlers.items()}):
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
        before, self._after_command = self._after_command, then
        try:
            yield
        finally:
            self._after_command = before

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Follow-up questions that the table may back out of."""
        before, self._may_cancel = self._may_cancel, True
        try:
            with self.moment(repeat=self._repeat, undo=_cancel, skip=_cancel, cancel=_cancel):
                yield
        except _Cancelled:
            self.say("Left as it was.")
        finally:
            self._may_cancel = before

    def back_out(self) -> NoReturn:
        raise _Cancelled

    def say_once(self, text: str) -> None:
        """Once in each moment, so that keeper never nags."""
        if text not in self._nudged:
            self._nudged.add(text)
            self.say(text)

    def let_speak(self, seconds: float, expect: Expect = COMMANDS_ONLY, *mine: str) -> Reply | None:
        """Stay quiet for one remark, if it begins in time."""
        heard = self.table.listen(expect, seconds)
        reply = Reply.of(heard) if heard else None
        if reply and reply.command and reply.command.name not in mine:
            self.obey(reply.command)
            return None
        return reply

    def hear(self, expect: Expect, *mine: str, again: str = "", nudge: str = "") -> Reply:
        """The next reply. Commands other than `mine` are obeyed on the way, and followed by `again`.

        `nudge` is said after a long silence, once in each moment.
        """
        while True:
            heard = self.table.listen(
                expect, _PATIENCE_SECONDS if nudge and nudge not in self._nudged else None
            )
            if heard is None:
                self.say_once(nudge)
                continue
            reply = Reply.of(heard)
            if reply.command is None or reply.command.name in mine:
                return reply
            self.obey(reply.command)
            if reply.command.name not in ("repeat", "help"):
                self.say(again)

    def ask(
        self,
        question: str,
        expect: Expect,
        read: Callable[[Reply], T | None],
        hint: str,
        mine: Sequence[str] = (),
        on_phone_news: Callable[[], None] = lambda: None,
    ) -> T:
        """Ask until `read` makes sense of a reply. `hint` says what kind of reply is wanted."""
        misses = remarks = 0
        with self.moment(help=hint):
            self.say(question)
            while True:
                reply = self.hear(expect, *mine, again=question, nudge=hint)
                if reply.is_phone_news:
                    on_phone_news()
                    continue
                if self._may_cancel and plain(reply.text) in _NEVER_MIND:
                    raise _Cancelled
                if reply.asks_for_time and "pause" not in mine:
                    self.say("Take your time.")
                elif reply.sure and (answer := read(reply)) is not None:
                    return answer
                elif (command := reply.bare_command) and command.name in ("help", "repeat", "rules"):
                    self.say(question if command.name == "repeat" else hint)
                elif not reply.is_table_talk:
                    misses += 1
                    self._ask_again(misses, hint, reply)
                elif (remarks := remarks + 1) == _REMARKS_BEFORE_A_HINT:
                    self.say_once(hint)

    def ask_briefly(
        self, question: str, expect: Expect, read: Callable[[Reply], T | None], hint: str
    ) -> T | None:
        """A question that silence may answer, giving None."""
        self.say(question)
        with self.moment(help=hint):
            cue = Line("", after=_OFFER_SECONDS)
            reply = self.wait(cue, lambda reply: reply.sure and read(reply) is not None, expect)
        return read(reply) if reply else None

    def confirm(self, question: str) -> bool:
        return self.ask(
            question, Expect(Kind.YES_NO), lambda reply: reply.yes_no, "Say yes or no.", ["pause"]
        )

    def offer(self, question: str) -> bool:
        return bool(
            self.ask_briefly(question, Expect(Kind.YES_NO), lambda reply: reply.yes_no, "Say yes or no.")
        )

    def ask_number(self, question: str, least: int, most: int) -> int:
        hint = f"Say a number from {least} to {most}."
        return self.ask(question, Expect(Kind.NUMBER), lambda reply: reply.number(least, most), hint)

    def choose(self, question: str, choices: Mapping[T, Sequence[str]], hint: str = "") -> T:
        """Each choice has its phrases, the usual one first."""
        expect = Expect.of(Kind.CHOICE, choices)
        hint = hint or f"Say {listed([phrases[0] for phrases in choices.values()], 'or')}."
        return self.ask(question, expect, lambda reply: read_choice(reply.text, choices), hint)

    def until(
        self, *commands: str, done: Callable[[], bool] = lambda: False, nudge: str = ""
    ) -> Reply | None:
        """Stay out of the table's talk until one of these commands, or (giving None) until `done`."""
        while not done():
            reply = self.hear(COMMANDS_ONLY, *commands, nudge=nudge)
            if reply.says(*commands):
                return reply
            if reply.heard.typed and (command := reply.bare_command):
                self.obey(command)
            elif reply.to_keeper:
                self.say(self._help if reply.sure else "Say that again?")
            elif reply.heard.typed:
                self.say_once(self._help)
        return None

    def wait(
        self,
        then: Line,
        wanted: Callable[[Reply], bool] = lambda reply: False,
        expect: Expect = COMMANDS_ONLY,
        timer: bool = False,
    ) -> Reply | None:
        """Keep quiet for `then.after` and say `then`, unless a `wanted` reply comes first.

        A command starts the silence afresh, but only holds a `timer` where it stood.
        """

        def interrupts(heard: Heard) -> bool:
            reply = Reply.of(heard)
            if reply.command:
                return wanted(reply) or reply.command.name in self._handlers
            return wanted(reply) or (reply.sure and reply.to_keeper and bool(reply.text))

        seconds = then.after or 0
        while True:
            began = self.table.clock()
            heard = self.table.wait(seconds, expect, interrupts, then, timer)
            if heard is None:
                self._remember([then])
                return None
            reply = Reply.of(heard)
            if wanted(reply):
                return reply
            if timer:
                seconds = max(1.0, seconds - (self.table.clock() - began))
            if reply.command:
                self.obey(reply.command)
            else:
                self.say("I didn't follow that.", self._help)

    def obey(self, command: Command) -> None:
        handler = self._handlers.get(command.name)
        if handler is None or command.name in self._obeying:
            self.say("Not just now.")
            self.say_once(self._help)
        elif handler is _cancel or command.name in ("help", "where"):
            handler(command)
        else:
            self._obeying.append(command.name)
            try:
                with self.aside():
                    handler(command)
            finally:
                self._obeying.pop()
            self._after_command()

    def _give_help(self, _: Command) -> None:
        others = [words for name, words in _WORTH_KNOWING.items() if name in self._handlers]
        self.say(self._help, f"You can also say keeper, then: {listed(others, 'or')}.")

    def _ask_again(self, misses: int, hint: str, reply: Reply) -> None:
        """A third miss is more likely a television than a player, so keeper stops nagging."""
        if misses == 1 or reply.heard.typed:
            self.say(hint if reply.sure else "Say that again?")
        elif misses % _MISSES_BETWEEN_HINTS == 2:
            self.say("I'm not catching that.", ANOTHER_WAY, hint)

    def _remember(self, lines: Sequence[Line]) -> None:
        # A card is never said again by a plain "repeat".
        if any(line.text for line in lines):
            self._last_said = tuple(line.text for line in lines if not line.reading)

    def _repeat(self, _: Command) -> None:
        self.say(*self._last_said or (self._where,))


def at_once(line: Line) -> Line:
    return replace(line, after=None)


def _cancel(_: Command) -> None:
    raise _Cancelled
