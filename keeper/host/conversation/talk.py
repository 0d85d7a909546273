"""The ready-made forms of question: an offer, a yes or no, a confirmation, a number and a choice."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import PATIENCE_SECONDS, Routines
from keeper.host.table import Line
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent, Question
from keeper.language.phrasings.phrasebook import usual_wording
from keeper.prose import listed

T = TypeVar("T")

_YES_OR_NO = "Say yes or no."
_OFFER_SECONDS = 6
_OFFER_SECONDS_BY_PHONE = 15  # it must be picked up and read first


class Talk(Routines):
    def ask_briefly(
        self, prompt: str, question: Question, read: Callable[[Reply], T | None], hint: str
    ) -> T | None:
        """A question that silence may answer, giving None. "Hang on" holds it open."""

        def is_for_now(reply: Reply) -> bool:
            return reply.sure and (reply.says("wait") is not None or read(reply) is not None)

        seconds = _OFFER_SECONDS_BY_PHONE if self.table.phones else _OFFER_SECONDS
        with self.moment(help=hint), self.asking(question, prompt):
            self.say_until_tapped(prompt)
            reply = self.wait(Line("", after=seconds), is_for_now, question)
            while reply and reply.says("wait"):
                self.say("Take your time.")
                reply = self.wait(Line("", after=PATIENCE_SECONDS), is_for_now, question)
        return read(reply) if reply else None

    def yes_or_no(self, prompt: str) -> bool:
        return self.ask(prompt, questions.yes_no("pause"), lambda reply: reply.yes_no, _YES_OR_NO)

    def confirm(self, prompt: str, *overtaking: str, otherwise: str = "") -> bool:
        """Before a step that cannot be undone. `otherwise` is said if the table declines."""
        agreed = bool(self.confirmation(prompt, *overtaking).yes_no)
        self.say("" if agreed else otherwise)
        return agreed

    def confirmation(self, prompt: str, *overtaking: str) -> Reply:
        """The table may go on with the game instead: after "hang on", or by an `overtaking` command."""
        question = questions.yes_no("pause", *overtaking)
        reply = self.ask(
            prompt, question, lambda said: said if said.says(*question.intents) else None, _YES_OR_NO
        )
        while reply.yes_no is None:
            if reply.says("wait", "pause"):
                self.say("Take your time.")
            elif reply.says(*overtaking) or (reply.is_direct and reply.sure):
                self.put_back(reply)
                break
            reply = self._listen(question, None) or reply
        return reply

    def offer(self, prompt: str, *also_yes: str) -> bool:
        def read(reply: Reply) -> bool | None:
            return reply.says(*also_yes) is not None or reply.yes_no

        return bool(self.ask_briefly(prompt, questions.yes_no(*also_yes), read, _YES_OR_NO))

    def ask_number(self, prompt: str, least: int, most: int) -> int:
        hint = f"Say a number from {least} to {most}." + " Or say cancel." * self._may_cancel
        question = questions.number().offering(*questions.numbers(least, most))
        return self.ask(prompt, question, lambda reply: reply.number(least, most), hint)

    def choose(self, prompt: str, choices: Sequence[str], hint: str = "") -> Intent:
        hint = hint or f"Say {listed([usual_wording(name) for name in choices], 'or')}."
        return self.ask(prompt, questions.choice(*choices), lambda reply: reply.says(*choices), hint)
