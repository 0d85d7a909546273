"""What a table says at set-up before it is asked, so that those questions can be skipped."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from keeper.games.setup import GENTLE, SOLO_ROUNDS
from keeper.host.menu import MOST_ROUNDS_BY_VOICE
from keeper.host.reply import Reply
from keeper.host.talk import Talk
from keeper.host.wishes import Wishes, read_names
from keeper.language.intents.free_answers import names_after_a_count
from keeper.language.intents.question import Intent, Question
from keeper.problem import Problem

T = TypeVar("T")

_VOLUNTEERED = ("together", "competing", "solo", "party-of", "rounds", "human-reader", "gentle")


def ask_noting(
    talk: Talk, wishes: Wishes, prompt: str, question: Question, read: Callable[[Reply], T | None], hint: str
) -> T:
    def note_and_read(reply: Reply) -> T | None:
        said = (reply.intent, *reply.intent.also) if reply.intent else ()
        noted = [intent for intent in said if intent.name in _VOLUNTEERED]
        for intent in noted:
            _note(wishes, intent)
        if (
            reply.heard.typed
            and not wishes.names
            and (names := names_after_a_count(reply.text, wishes.count or 0))
        ):
            with suppress(Problem):  # they are numbered instead
                wishes.names = read_names(names)
        if (answer := read(reply)) is None and noted:
            talk.ask_again("Noted.")
        return answer

    wishes.asked = True
    extras = tuple(name for name in _VOLUNTEERED if name not in question.intents)
    return talk.ask(prompt, replace(question, extras=extras), note_and_read, hint)


def _note(wishes: Wishes, intent: Intent) -> None:
    match intent.name:
        case "together" | "competing":
            wishes.coop = intent.name == "together"
        case "solo" | "party-of":
            wishes.count = intent.number or 1
        case "rounds" if intent.number and intent.number <= MOST_ROUNDS_BY_VOICE:
            wishes.rounds = intent.number
        case "human-reader":
            wishes.human_reader = True
        case "gentle":
            wishes.coop, wishes.rounds = True, wishes.rounds or SOLO_ROUNDS
            wishes.access = replace(GENTLE, volume=wishes.access.volume)
