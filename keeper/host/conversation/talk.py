"""The forms of question: an open one, a wait for the table, an offer, a yes or no, a number and a choice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from keeper.host.conversation.misses import Misses
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import AskAgain, Cancelled, Routines
from keeper.host.table import Line
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import UNKNOWN, Intent
from keeper.language.intents.question import Choice, Question
from keeper.language.phrasings.phrasebook import usual_wording
from keeper.prose import listed

T = TypeVar("T")

_YES_OR_NO = "Say yes or no."
_OFFER_SECONDS = 5
_OFFER_SECONDS_BY_PHONE = 15  # it must be picked up and read first
_REMARKS_BEFORE_A_HINT = 3
_BACKING_OUT = ("cancel", "undo")


class Talk(Routines):
    """A `topic` names a question's own words for yes and no, in sides.toml."""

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
            self._prompt(prompt)
            while True:
                reply = self.hear(question, again=prompt, nudge=hint)
                reply = reply.trusted_as(read_back) if misses.has_asked_again else reply
                if reply.says(*ways_out):
                    raise Cancelled
                try:
                    if reply.sure and not reply.is_phone_news and (answer := read(reply)) is not None:
                        return answer
                except AskAgain as again:
                    self.say(*again.args, prompt)
                    continue
                if reply.is_phone_news:
                    if (answer := on_phone_news()) is not None:
                        return answer
                elif reply.says("wait", "pause"):
                    continue
                elif not reply.is_table_talk:
                    misses.admit(reply, hint)
                elif (remarks := remarks + 1) == _REMARKS_BEFORE_A_HINT:
                    self._say_once(hint)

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
        question = replace(question, is_at_rest="pause" in self._obeying)
        with self.asking(question):
            self._prompt(prompt)
            while not done():
                question = replace(question, just_asked=asked and self._has_just_spoken)
                reply = self.hear(question, nudge=nudge, unless=done)
                if reply.says(*commands):
                    return reply
                if done():
                    break
                if reply.meaning.to_keeper:
                    Misses(self.say).admit(reply, self._help)
                elif reply.is_direct or (question.is_at_rest and reply.is_for_keeper_perhaps):
                    self._say_once(self._help)
                elif not reply.is_phone_news:
                    self._replies.tell_sender(reply.heard, f"{self._where} {self._help}")
        return None

    def teach(self, *texts: str) -> bool:
        """Like `explain`. With no voice to set the pace, it stays on the pages until it has been read."""
        is_heard_out = self.explain(*texts)
        if any(texts) and self.table.pages and not self.table.has_voice:
            question = questions.commands("continue", "ready", "next", "finished").offering("continue")
            while (reply := self.hear(question)).is_phone_news:
                pass
            if not reply.intent:
                self.put_back(reply)
        return is_heard_out

    def ask_briefly(
        self, prompt: str, question: Question, read: Callable[[Reply], T | None], hint: str
    ) -> T | None:
        """A question that silence may answer, giving None."""
        cue = Line("", after=_OFFER_SECONDS_BY_PHONE if self.table.pages else _OFFER_SECONDS)
        with self.moment(help=hint), self.asking(question, prompt):
            self._prompt(prompt)
            reply = self.wait(cue, lambda said: said.sure and read(said) is not None, question)
        return read(reply) if reply else None

    def confirm(self, prompt: str, topic: str = "", *overtaking: str, otherwise: str = "") -> bool:
        """Only a yes will do. `otherwise` is said if the table declines."""
        agreed = bool(self.confirmation(prompt, topic, *overtaking).yes_no)
        if not agreed:
            self.say(otherwise)
        return agreed

    def confirmation(self, prompt: str, topic: str, *overtaking: str) -> Reply:
        """The table may go on with the game instead: after "hang on", or by an `overtaking` command."""
        question = questions.yes_no("pause", *overtaking, topic=topic)
        reply = self.ask(
            prompt, question, lambda said: said if said.says(*question.intents) else None, _YES_OR_NO
        )
        while reply.yes_no is None:
            if reply.says(*overtaking) or (
                reply.is_direct and reply.sure and not reply.says("wait", "pause")
            ):
                self.put_back(reply)
                break
            reply = self._listen(question, None) or reply
        return reply

    def offer(self, prompt: str, topic: str, *also_yes: str) -> bool:
        def read(reply: Reply) -> bool | None:
            return reply.says(*also_yes) is not None or reply.yes_no

        return bool(self.ask_briefly(prompt, questions.yes_no(*also_yes, topic=topic), read, _YES_OR_NO))

    def ask_number(
        self, prompt: str, least: int, most: int, otherwise: Callable[[Reply], int | None] = lambda _: None
    ) -> int:
        """`otherwise` may make something of a reply that is no such number."""

        def read(reply: Reply) -> int | None:
            number = reply.number(least, most)
            return otherwise(reply) if number is None else number

        hint = f"Say a number from {least} to {most}." + " Or say cancel." * self._may_cancel
        return self.ask(prompt, questions.number().offering(*questions.numbers(least, most)), read, hint)

    def ask_player(self, prompt: str, names: Mapping[int, str], or_nobody: bool = False) -> int:
        """One of these seats, or UNKNOWN for nobody."""
        nobody = ("nobody", "cancel") if or_nobody else ()
        if len(names) == 1 and not nobody:
            return min(names)

        def read(reply: Reply) -> int | None:
            if reply.says(*nobody):
                return UNKNOWN
            player = reply.says("player")
            return player.player if player and player.player in names else None

        # A number is heard more surely than a name.
        hint = (
            f"Say {listed([*(f'{seat + 1} for {name}' for seat, name in names.items()), *nobody[:1]], 'or')}."
        )
        players = (Choice(name, Intent("player", players=(seat,))) for seat, name in names.items())
        question = Question(Kind.NUMBER, (*nobody, "player", "wait")).offering(*players, *nobody[:1])
        return self.ask(prompt, question, read, hint)

    def choose(self, prompt: str, choices: Sequence[str], hint: str = "") -> Intent:
        hint = hint or f"Say {listed([usual_wording(name) for name in choices], 'or')}."
        return self.ask(prompt, questions.choice(*choices), lambda reply: reply.says(*choices), hint)

    def _prompt(self, prompt: str) -> None:
        """Whoever has read the question need not hear it out."""
        if prompt:
            self.speak(Line(prompt), is_prompt=True)
