"""The buttons of the open question and of the commands that work now; who may use them; what a tap means."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from keeper.host.controls import Button, Controls, Overview
from keeper.host.table import Table, Tapped
from keeper.language.intents.intent import EARLIER, Dispute, Intent, People, ScoreChange
from keeper.language.intents.question import Choice, Question

_COMMANDS = {
    Button("Skip this", "skip"): Intent("heard-enough"),
    Button("Repeat", "bar"): Intent("repeat"),
    Button("Pause", "bar"): Intent("pause"),
    Button("Join the game", "bar", ("watcher",)): People("join"),
    Button("That should count", "sheet", ("seat",)): Dispute("accept"),
    Button("Send my late row", "late", ("seat",)): Dispute("misheard"),
    Button("Help", "menu"): Intent("help"),
    Button("Read out the rules", "menu"): Intent("rules"),
    Button("Read out the scores", "menu"): Intent("score"),
    Button("Change a score", "menu"): ScoreChange("change-score"),
    Button("Change an earlier score", "menu"): ScoreChange("change-score", kind=EARLIER),
    Button("Appeal an answer", "menu"): Dispute("accept", kind=EARLIER),
    Button("Slower", "menu"): Intent("slower"),
    Button("Faster", "menu"): Intent("faster"),
    Button("Louder", "menu"): Intent("louder"),
    Button("Quieter", "menu"): Intent("quieter"),
    Button("Add a player", "menu", ("table",)): People("join"),
    Button("Someone is back in", "menu"): People("join", kind="back"),
    Button("Someone is leaving", "menu", ("table",)): Intent("leave", kind="now"),
    Button("Sit out the next round", "menu"): Intent("leave", kind="next-round"),
    Button("Answer another way", "menu"): Intent("change-way"),
    Button("Cancel this round", "menu"): Intent("void"),
    Button("Make this the last round", "menu", ("table",)): Intent("end-game", kind="after-this"),
    Button("Play every round", "menu", ("table",)): Intent("end-game", kind="in-full"),
    Button("End now, with a result", "menu"): Intent("end-game", kind="now"),
    Button("Change a name", "menu", ("table",)): People("rename"),
    Button("Make a page to print", "menu", ("table",)): Intent("report"),
    Button("Switch game", "menu"): Intent("switch-game"),
    Button("Stop for now", "menu"): Intent("quit"),
}
_OPEN_TO_WATCHERS = ("join", "score", "help", "where", "rules", "rule-question")


@dataclass(frozen=True)
class _State:
    number: int = 0
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    on_cards: tuple[Choice, ...] = ()
    takes_words: bool = False
    depth: int = 0  # how many commands are being obeyed
    only: frozenset[str] | None = None
    whose: str = ""
    paused: bool = False
    waiting_for: Callable[[], Iterable[str]] = tuple


class Buttons:
    def __init__(self, table: Table, commands: Callable[[], Collection[str]]) -> None:
        self._seated: Callable[[], frozenset[str] | None] = lambda: None
        self._overview: Callable[[], Overview | None] = lambda: None
        self._applies: Callable[[Intent], bool] = lambda intent: True
        self.replies = 0
        self._table, self._commands = table, commands
        self._now, self._numbers = _State(), count(1)
        self._commands_from = 0  # a command that was tapped at an earlier number is a double
        self._taken: tuple[Tapped, Choice] | None = None

    @contextmanager
    def asking(self, question: Question, prompt: str, depth: int) -> Iterator[None]:
        """Listening again for the same question keeps its number, so that no tap on its way is lost."""
        now, asked = self._now, (question.choices, question.takes_words, depth)
        if not prompt and asked == (now.choices, now.takes_words, now.depth):
            self.show()
            yield
            return
        self._now = replace(
            now, prompt=prompt, choices=question.choices, takes_words=question.takes_words, depth=depth
        )
        self._renumber()
        try:
            yield
        finally:
            self._now = now
            self._renumber()

    @contextmanager
    def in_a_game(
        self,
        seated: Callable[[], frozenset[str]],
        overview: Callable[[], Overview | None] = lambda: None,
        applies: Callable[[Intent], bool] = lambda intent: True,
    ) -> Iterator[None]:
        """A command gets its button only while it `applies`."""
        before = self._seated, self._overview, self._applies
        self._seated, self._overview, self._applies = seated, overview, applies
        try:
            yield
        finally:
            self._seated, self._overview, self._applies = before

    def only_for(self, guests: Iterable[str] | None, whose: str = "") -> AbstractContextManager[None]:
        """The table may always answer."""
        return self._while(only=None if guests is None else frozenset(guests), whose=whose)

    def waiting_for(self, names: Callable[[], Iterable[str]]) -> AbstractContextManager[None]:
        return self._while(waiting_for=names)

    def on_cards(self, choices: Iterable[Choice]) -> AbstractContextManager[None]:
        """Those that a seat's own view draws. Like commands, they outlast any one question."""
        return self._while(on_cards=tuple(choices))

    def paused(self, is_paused: bool = True) -> AbstractContextManager[None]:
        return self._while(paused=is_paused or self._now.paused)

    def show(self) -> None:
        if self._table.pages:
            self._table.pages.offer(replace(self._controls(), overview=self._overview()))

    def tapped(self, tap: Tapped) -> Choice | None:
        """None if it came too late, or from someone who was not offered it."""
        if self._taken and self._taken[0] is tap:
            return self._taken[1]
        buttons = [each for each in self._controls().buttons_for(tap.guest) if each.label in tap.labels]
        if buttons and not buttons[0].answers and tap.question >= self._commands_from:
            command = self._commands_offered()[buttons[0]]
            assert command.intent
            words = command.intent.words or tap.words
            return replace(command, intent=replace(command.intent, words=words, numbers=tap.numbers))
        chosen = [choice for choice in self._now.choices if _button(choice) in buttons]
        if not chosen or tap.question != self._now.number:
            return None
        seats = tuple(seat for choice in chosen if choice.intent for seat in choice.intent.players)
        return replace(chosen[0], intent=chosen[0].intent and replace(chosen[0].intent, players=seats))

    def take(self, tap: Tapped) -> None:
        """From now on, a tap that crossed with this one does nothing."""
        if choice := self.tapped(tap):
            self._taken = tap, choice
            if not choice.each:
                self._renumber()
            if not choice.each and choice not in self._now.choices:
                self._commands_from = self._now.number

    def refusal(self, guest: str, command: Intent | None) -> str:
        """Why this phone's words are not taken, if they are not."""
        controls = self._controls()
        if controls.holder(guest) == "watcher":
            is_harmless = command and command.name in _OPEN_TO_WATCHERS
            return "" if is_harmless else "You have no seat in this round, so that is for the players to say."
        return "" if command or controls.may_answer(guest) else f"That is for {self._now.whose} to answer."

    def _commands_offered(self) -> dict[Button, Choice]:
        working, on_cards = self._commands(), () if self._now.depth else self._now.on_cards
        commands = {
            button: Choice(button.label, intent)
            for button, intent in _COMMANDS.items()
            if intent.name in working and self._applies(intent)
        }
        return commands | {Button(choice.label, "cards", ("seat",)): choice for choice in on_cards}

    def _controls(self) -> Controls:
        now = self._now
        buttons, waiting = (*map(_button, now.choices), *self._commands_offered()), tuple(now.waiting_for())
        return Controls(
            now.number,
            now.prompt,
            buttons,
            now.takes_words,
            now.depth > 0,
            now.paused,
            waiting,
            self._seated(),
            now.only,
            replies=self.replies,
            has_voice=self._table.has_voice,
        )

    def _renumber(self) -> None:
        self._now = replace(self._now, number=next(self._numbers))
        self.show()

    @contextmanager
    def _while(self, **changes: Any) -> Iterator[None]:
        before = {name: getattr(self._now, name) for name in changes}
        self._now = replace(self._now, **changes)
        self.show()
        try:
            yield
        finally:
            self._now = replace(self._now, **before)
            self.show()


def _button(choice: Choice) -> Button:
    button = Button(
        choice.label,
        "tick" if choice.several else "each" if choice.each else "answer",
        is_chosen=choice.is_chosen,
    )
    return replace(button, holders=("table",)) if choice.table_only else button
