"""Adjustments that the whole table agrees before round one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from keeper.games.setup import GENTLE, SOLO_ROUNDS, Access, GameName, Privacy, Setup, Way
from keeper.host.manners import stepped
from keeper.host.menu import ROUNDS, Phrases, run_menu
from keeper.host.talk import Talk
from keeper.problem import Problem
from keeper.prose import counted

Option = Callable[[Setup], Setup]


def ask_options(talk: Talk, setup: Setup) -> Setup:
    options = _options(setup)

    def take(chosen: Phrases) -> str:
        nonlocal setup
        was_coop = setup.coop
        try:
            setup = agreed(options[chosen](setup))
        except Problem as problem:
            return str(problem)
        talk.table.adjust_voice(setup.access.rate, setup.access.volume)
        shared = ", so you'll play together" * (setup.coop and not was_coop)
        return f"{chosen[0].capitalize()}{shared}."

    run_menu(talk, "Options", _offered(setup), list(options), take)
    return setup


def agreed(setup: Setup) -> Setup:
    """The set-up with what follows from its choices, or a Problem if they clash."""
    if setup.access.notes and setup.game is GameName.SHIFT and not (setup.coop or setup.solo):
        # With notes there is nothing left to compete at, so the rules make it a shared puzzle.
        setup = together(setup)
    if setup.human_reader and not setup.coop and setup.rounds % len(setup.seats):
        raise Problem(f"To be fair to every reader, play a multiple of {len(setup.seats)} rounds.")
    if setup.human_reader and (setup.generated or setup.cards):
        raise Problem("A human reader draws from your printed cards, so keeper cannot choose or make them.")
    return setup


def together(setup: Setup) -> Setup:
    seats = tuple(replace(seat, way=Way.VOICE) if seat.way is Way.PAPER else seat for seat in setup.seats)
    return replace(setup, coop=True, seats=seats, privacy=Privacy.OPEN)


def summary(setup: Setup) -> str:
    usual, access = Access(), setup.access
    shift = setup.game is GameName.SHIFT
    parts = {
        "solo" if setup.solo else counted(len(setup.seats), "player"): True,
        "together": setup.coop and not setup.solo,
        counted(setup.rounds, "round"): True,
        counted(access.readings, "reading"): access.readings != usual.readings,
        f"{access.gap:g} second gaps": shift and access.gap != usual.gap,
        "relaxed, with notes": access.notes,
        "a card each": setup.privacy is Privacy.CARD_EACH,
        "taking turns to read": setup.human_reader,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _offered(setup: Setup) -> list[str]:
    shift = ["longer gaps", "more time"] if setup.game is GameName.SHIFT else []
    reader = [] if setup.solo else ["we read the cards"]
    paper = ["on paper"] if setup.solo or setup.coop else []
    return [
        "gentle",
        "slower",
        "three readings",
        "five rounds",
        "one reading",
        *shift,
        "notes",
        *reader,
        *paper,
    ]


def _options(setup: Setup) -> dict[tuple[str, ...], Option]:
    options: dict[tuple[str, ...], Option] = {
        ("gentle",): _gentle,
        ("one reading", "a single reading", "harder"): _access(readings=1),
        ("two readings",): _access(readings=2),
        ("three readings", "three times"): _access(readings=3),
        ("longer gaps", "longer pauses"): _access(gap=GENTLE.gap),
        ("more time", "sixty seconds"): _access(answer_seconds=GENTLE.answer_seconds),
        ("notes", "relaxed"): _access(notes=True),
        ("no notes",): _access(notes=False),
        ("on paper", "paper"): _on_paper,
        ("new cards", "fresh cards"): lambda setup: replace(setup, generated=True),
        ("we read the cards", "human reader", "our own cards"): _human_reader,
    }
    if setup.game is GameName.RECALL and setup.seats_by(Way.VOICE) and setup.seats_by(Way.PAPER):
        options["headset while we write", "headset"] = lambda setup: replace(
            setup, privacy=Privacy.EARLY_HEADSET
        )
    options |= {(step,): _voice(step) for step in ("slower", "faster", "louder", "quieter")}
    return options | {phrases: _rounds(count) for phrases, count in ROUNDS.items()}


def _access(**changes: Any) -> Option:
    return lambda setup: replace(setup, access=replace(setup.access, **changes))


def _voice(step: str) -> Option:
    return lambda setup: replace(setup, access=stepped(setup.access, step))


def _rounds(count: int) -> Option:
    return lambda setup: replace(setup, rounds=count)


def _gentle(setup: Setup) -> Setup:
    return replace(together(setup), rounds=SOLO_ROUNDS, access=replace(GENTLE, volume=setup.access.volume))


def _on_paper(setup: Setup) -> Setup:
    seats = tuple(replace(seat, way=Way.PAPER) if seat.way is Way.VOICE else seat for seat in setup.seats)
    return replace(setup, seats=seats, privacy=Privacy.OPEN)


def _human_reader(setup: Setup) -> Setup:
    if setup.solo:
        raise Problem("The reader sits out, so that needs two players or more.")
    return replace(setup, human_reader=True, rounds=len(setup.seats))
