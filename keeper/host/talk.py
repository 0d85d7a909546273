"""The routines of conversation: saying, asking, waiting, and obeying commands at any moment."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from keeper.host.reply import Reply
from keeper.host.table import Heard, Line, Table
from keeper.host.views import View
from keeper.language.commands import Command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import plain, read_choice, read_yes_no

T = TypeVar("T")
Handler = Callable[[Command], None]

COMMANDS_ONLY = Expect(Kind.COMMAND)
ANOTHER_WAY = "Come closer, have a neighbour say it, or type it."
_PATIENCE_SECONDS = 30
_OFFER_SECONDS = 6
_MISSES_BETWEEN_HINTS = 5
_NEVER_MIND = ("cancel", "never mind", "forget it", "leave it", "go back")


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
        self._handlers: ChainMap[str, Handler] = ChainMap(
            {
                "repeat": self._repeat,
                "help": lambda _: self.say(
                    self._help, "You can also say keeper, then repeat, pause or quit."
                ),
                "where": lambda _: self.say(self._where),
            }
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

    def let_speak(self, seconds: float) -> None:
        """Stay quiet for one remark, if it begins in time."""
        heard = self.table.listen(COMMANDS_ONLY, seconds)
        if heard and (command := Reply.of(heard).command):
            self.obey(command)

    def hear(self, expect: Expect, *mine: str, again: str = "", nudge: str = "") -> Reply:
        """The next reply. Commands other than `mine` are obeyed on the way, and followed by `again`.

        `nudge` is said after a long silence, once in each moment.
        """
        while True:
            heard = self.table.listen(
                expect, _PATIENCE_SECONDS if nudge and nudge not in self._nudged else None
            )
            if heard is None:
                self.say(nudge)
                self._nudged.add(nudge)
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
        misses = 0
        with self.moment(help=hint):
            self.say(question)
            while True:
                reply = self.hear(expect, *mine, again=question, nudge=hint)
                if reply.is_phone_news:
                    on_phone_news()
                    continue
                if reply.sure and (answer := read(reply)) is not None:
                    return answer
                if self._obeying and plain(reply.text) in _NEVER_MIND:
                    raise _Cancelled
                if (command := reply.bare_command) and command.name in ("help", "repeat"):
                    self.say(hint if command.name == "help" else question)
                elif not reply.is_table_talk:
                    misses += 1
                    self._ask_again(misses, hint, reply)

    def confirm(self, question: str) -> bool:
        return self.ask(
            question, Expect(Kind.YES_NO), lambda reply: reply.yes_no, "Say yes or no.", ["pause"]
        )

    def offer(self, question: str) -> bool:
        """A question to which silence means no."""
        self.say(question)
        with self.moment(help="Say yes or no."):
            cue = Line("", after=_OFFER_SECONDS)
            reply = self.wait(cue, lambda reply: read_yes_no(reply.text) is not None, Expect(Kind.YES_NO))
        return reply is not None and bool(read_yes_no(reply.text))

    def ask_number(self, question: str, least: int, most: int) -> int:
        hint = f"Say a number from {least} to {most}."
        return self.ask(question, Expect(Kind.NUMBER), lambda reply: reply.number(least, most), hint)

    def choose(self, question: str, choices: Mapping[T, Sequence[str]], hint: str = "") -> T:
        """Each choice has its phrases, the usual one first."""
        expect = Expect(Kind.CHOICE, tuple(phrase for phrases in choices.values() for phrase in phrases))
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
            elif reply.to_keeper or reply.heard.typed:
                self.say(self._help if reply.sure else "Say that again?")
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
            return wanted(reply) or (reply.command is not None and reply.command.name in self._handlers)

        seconds = then.after or 0
        while True:
            began = self.table.clock()
            heard = self.table.wait(seconds, expect, interrupts, then, timer)
            if heard is None:
                self._remember([then])
                return None
            reply = Reply.of(heard)
            if wanted(reply) or reply.command is None:
                return reply
            if timer:
                seconds = max(1.0, seconds - (self.table.clock() - began))
            self.obey(reply.command)

    def obey(self, command: Command) -> None:
        if command.name not in self._handlers or command.name in self._obeying:
            self.say("Not just now.", self._help)
            return
        handler = self._handlers[command.name]
        self._obeying.append(command.name)
        try:
            if command.name == "help":
                handler(command)
            else:
                with self.moment(repeat=self._repeat, undo=_cancel, skip=_cancel):
                    handler(command)
        except _Cancelled:
            self.say("Left as it was.")
        finally:
            self._obeying.pop()
        self._after_command()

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


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def at_once(line: Line) -> Line:
    return replace(line, after=None)


def _cancel(_: Command) -> None:
    raise _Cancelled
