"""Setting up either of the games in which a card is read aloud."""

from dataclasses import replace
from random import Random
from typing import Any

from keeper.games.setup import (
    ACCESS_LIMITS,
    GENTLE,
    SOLO_ROUNDS,
    Access,
    GameName,
    Privacy,
    Setup,
    Way,
    usual_rounds,
)
from keeper.host.conversation.commands import stepped
from keeper.host.conversation.talk import Talk
from keeper.host.setup.choices import SetupChoices, ask_noting, numbered
from keeper.host.setup.menu import MOST_ROUNDS_BY_VOICE, Menu, Option, number_in
from keeper.host.setup.seating import ask_privacy, ask_seats, ask_ways, offer_names
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent
from keeper.problem import Problem
from keeper.prose import counted, listed


def set_up_card_game(talk: Talk, choices: SetupChoices, game: GameName) -> Setup:
    if choices.coop is None and (len(choices.names) or choices.count) != 1:
        _ask_mode(talk, choices)
    if choices.count == 1 and not choices.names:
        choices.names = numbered(1)
    if choices.human_reader and len(choices.names) == 1:
        raise Problem("A human reader sits out, so that needs two players or more.")
    if game is GameName.SHIFT and choices.access.notes and len(choices.names) != 1:
        choices.coop = True
    seats = ask_ways(talk, choices, ask_seats(talk, choices, least=1 + choices.human_reader))
    setup = Setup(
        game,
        seats,
        choices.rounds or len(choices.cards) or usual_rounds(len(seats)),
        coop=bool(choices.coop),
        human_reader=choices.human_reader,
        first=Random(choices.seed).randrange(len(seats)) if choices.human_reader else 0,
        access=choices.access,
        deck=choices.deck,
        cards=choices.cards,
        generated=choices.generated,
        seed=choices.seed,
    )
    if not setup.coop:
        privacy: Privacy | None = choices.privacy or ask_privacy(talk, seats)
        setup = replace(setup, privacy=privacy) if privacy else together(setup)
    if not choices.names:
        offer_names(talk, seats)
    return agreed(setup)


def _ask_mode(talk: Talk, choices: SetupChoices) -> None:
    modes = (
        "together",
        "competing",
        *["solo"] * (not (choices.names or choices.count or choices.human_reader)),
    )
    talk.table.show(Notice("How will you play?", modes))
    prompt = "Together, competing, or solo?" if "solo" in modes else "Together or competing?"
    hint = f"Say {listed(modes, 'or')}."
    ask_noting(
        talk, choices, prompt, questions.choice(*modes), lambda reply: reply.says(*modes, "gentle"), hint
    )


def menu(setup: Setup) -> Menu:
    def checked(option: Option) -> Option:
        return lambda setup, intent: agreed(option(setup, intent))

    return Menu("Options", _offered(setup), {name: checked(each) for name, each in _options(setup).items()})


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


def _options(setup: Setup) -> dict[str, Option]:
    options: dict[str, Option] = {
        "gentle": _gentle,
        "readings": _readings,
        "rounds": _rounds,
        "longer-gaps": _access(gap=GENTLE.gap),
        "more-time": _access(answer_seconds=GENTLE.answer_seconds),
        "notes": _access(notes=True),
        "no-notes": _access(notes=False),
        "on-paper": _on_paper,
        "new-cards": lambda setup, _: replace(setup, generated=True),
        "human-reader": _human_reader,
    }
    if setup.game is GameName.RECALL and setup.seats_by(Way.VOICE) and setup.seats_by(Way.PAPER):
        options["early-headset"] = lambda setup, _: replace(setup, privacy=Privacy.EARLY_HEADSET)
    return options | dict.fromkeys(("slower", "faster", "louder", "quieter"), _voice)


def _access(**changes: Any) -> Option:
    return lambda setup, _: replace(setup, access=replace(setup.access, **changes))


def _voice(setup: Setup, step: Intent) -> Setup:
    return replace(setup, access=stepped(setup.access, step.name))


def _readings(setup: Setup, intent: Intent) -> Setup:
    least, most = map(int, ACCESS_LIMITS["readings"])
    return _access(readings=number_in(intent, least, most, "readings"))(setup, intent)


def _rounds(setup: Setup, intent: Intent) -> Setup:
    return replace(setup, rounds=number_in(intent, 1, MOST_ROUNDS_BY_VOICE, "rounds"))


def _gentle(setup: Setup, _: Intent) -> Setup:
    return replace(together(setup), rounds=SOLO_ROUNDS, access=replace(GENTLE, volume=setup.access.volume))


def _on_paper(setup: Setup, _: Intent) -> Setup:
    seats = tuple(replace(seat, way=Way.PAPER) if seat.way is Way.VOICE else seat for seat in setup.seats)
    return replace(setup, seats=seats, privacy=Privacy.OPEN)


def _human_reader(setup: Setup, _: Intent) -> Setup:
    if setup.solo:
        raise Problem("The reader sits out, so that needs two players or more.")
    return replace(setup, human_reader=True, rounds=len(setup.seats))
