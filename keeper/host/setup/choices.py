"""Choices made before keeper speaks. Set-up asks only for what they leave open."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from keeper.games.setup import GENTLE, SOLO_ROUNDS, Access, Privacy, Seat
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.setup.decks import deck_mentioned
from keeper.host.setup.menu import MOST_ROUNDS_BY_VOICE
from keeper.language.intents.question import Intent, Question
from keeper.language.intents.rules.free_answers import names_after_a_count
from keeper.problem import Problem

MOST_SEATS = 13  # in any game: MemoRandom's smallest grid leaves cards for thirteen
_LONGEST_NAME = 40

T = TypeVar("T")

_VOLUNTEERED = ("together", "competing", "solo", "party-of", "rounds", "human-reader", "gentle")


@dataclass
class SetupChoices:
    seed: int
    game: str | None = None
    names: tuple[str, ...] = ()  # one a seat, if the number of players is known
    count: int | None = None  # how many play, if that was said before it was asked
    coop: bool | None = None
    rounds: int | None = None
    dictating: tuple[int, ...] | None = None  # seats
    privacy: Privacy | None = None
    human_reader: bool = False
    access: Access = field(default_factory=Access)
    deck: str = ""
    cards: tuple[str, ...] = ()
    generated: bool = False
    house: dict[str, bool | int | str] = field(default_factory=dict)
    levels: tuple[Intent, ...] = ()  # such as "level six" or "four lines"
    seats: tuple[Seat, ...] = ()  # as they are, from the game before
    same_players: bool = False  # so a seat with only a number is someone's, and no newcomer's
    practice: bool = False
    saved: str = ""  # the saved set-up to start from
    save_as: str = ""
    asked: bool = False  # whether set-up has had to ask anything, so that the table is listening


def unnamed(seat: int) -> str:
    return f"Player {seat + 1}"


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(unnamed, range(count)))


def read_names(text: str) -> tuple[str, ...]:
    """ "Ana, Ben" or "4"."""
    if (digits := text.strip().removeprefix("-")).isdecimal() and len(digits) < 10:
        count, names = int(text), numbered(min(int(text), MOST_SEATS))
    else:
        printable = "".join(letter if letter.isprintable() else " " for letter in text)
        names = tuple(filter(None, (" ".join(name.split()) for name in printable.split(","))))
        count = len(names)
    if not 1 <= count <= MOST_SEATS:
        raise Problem(
            f"No game seats {count} players. Give a number from 1 to 12 (13 for MemoRandom), or names."
        )
    for index, name in enumerate(names):
        if len(name) > _LONGEST_NAME:
            raise Problem(
                f"The name {name[:_LONGEST_NAME]}... is too long. Keep it to {_LONGEST_NAME} letters."
            )
        if name.casefold() in map(str.casefold, names[:index]):
            raise Problem(f"Two players are called {name}. Add an initial to one of them.")
    return names


def ask_noting(
    talk: Talk,
    choices: SetupChoices,
    prompt: str,
    question: Question,
    read: Callable[[Reply], T | None],
    hint: str,
) -> T:
    def note_and_read(reply: Reply) -> T | None:
        said = (reply.intent, *reply.intent.also) if reply.intent else ()
        noted = [intent for intent in said if intent.name in _VOLUNTEERED]
        for intent in noted:
            _note(choices, intent)
        if (
            reply.heard.typed
            and not choices.names
            and (names := names_after_a_count(reply.text, choices.count or 0))
        ):
            with suppress(Problem):  # they are numbered instead
                choices.names = read_names(names)
        if reply.sure and (deck := deck_mentioned(reply.text)):
            choices.deck = deck
        if (answer := read(reply)) is None and noted:
            talk.ask_again("Noted.")
        return answer

    choices.asked = True
    extras = tuple(name for name in _VOLUNTEERED if name not in question.intents)
    return talk.ask(prompt, replace(question, extras=extras), note_and_read, hint)


def _note(choices: SetupChoices, intent: Intent) -> None:
    match intent.name:
        case "together" | "competing":
            choices.coop = intent.name == "together"
        case "solo" | "party-of":
            choices.count = intent.number or 1
        case "rounds" if intent.number and intent.number <= MOST_ROUNDS_BY_VOICE:
            choices.rounds = intent.number
        case "human-reader":
            choices.human_reader = True
        case "gentle":
            choices.coop, choices.rounds = True, choices.rounds or SOLO_ROUNDS
            choices.access = replace(GENTLE, volume=choices.access.volume)
