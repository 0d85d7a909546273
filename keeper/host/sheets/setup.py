"""Setting up either of the games in which a card is read aloud."""

from dataclasses import replace
from random import Random
from typing import Any

from keeper.games.fairness import (
    agreed,
    check_reader,
    is_a_shared_puzzle,
    made_gentle,
    read_in_turns,
    together,
)
from keeper.games.levels import knobs_of, level_of
from keeper.games.setup import (
    ACCESS_LIMITS,
    GENTLE,
    Access,
    Privacy,
    Setup,
    Way,
    usual_rounds,
)
from keeper.host.conversation.commands import stepped
from keeper.host.conversation.talk import Talk
from keeper.host.setup.choices import SetupChoices, ask_noting, numbered
from keeper.host.setup.levels import at_last_level, with_level
from keeper.host.setup.menu import MOST_ROUNDS_BY_VOICE, Menu, Option, number_in, with_rounds
from keeper.host.setup.seating import ask_privacy, ask_seats, ask_ways, offer_names
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent
from keeper.prose import counted, listed


def set_up_card_game(talk: Talk, choices: SetupChoices, game: str) -> Setup:
    if choices.coop is None and (len(choices.names) or choices.count) != 1:
        _ask_mode(talk, choices)
    if choices.count == 1 and not choices.names:
        choices.names = numbered(1)
    if is_a_shared_puzzle(game, choices.access) and len(choices.names) != 1:
        choices.coop = True
    seats = choices.seats or ask_ways(talk, choices, ask_seats(talk, choices, _fewest(choices)))
    if choices.human_reader:
        check_reader(len(seats))
    setup = Setup(
        game,
        seats,
        choices.rounds or len(choices.cards) or usual_rounds(sum(seat.gone_from is None for seat in seats)),
        coop=bool(choices.coop),
        human_reader=choices.human_reader,
        first=Random(choices.seed).randrange(len(seats)) if choices.human_reader else 0,
        access=choices.access,
        deck=choices.deck,
        cards=choices.cards,
        generated=choices.generated,
        seed=choices.seed,
    )
    is_usual = knobs_of(setup) == knobs_of(replace(setup, access=Access()))
    if setup.solo and is_usual and not (choices.levels or choices.cards):
        setup = at_last_level(setup)
    for request in choices.levels:
        setup = with_level(setup, request)
    choices.access = setup.access
    if not setup.coop:
        privacy: Privacy | None = choices.privacy or ask_privacy(talk, seats)
        setup = replace(setup, privacy=privacy) if privacy else together(setup)
    if not choices.names:
        offer_names(talk, seats)
    return agreed(setup)


def _fewest(choices: SetupChoices) -> int:
    """A lone name is let through, to be told why a reader needs two."""
    return 2 if choices.human_reader and len(choices.names) != 1 else 1


def _ask_mode(talk: Talk, choices: SetupChoices) -> None:
    modes = (
        "together",
        "competing",
        *["solo"] * (not (choices.names or choices.count or choices.human_reader)),
    )
    talk.table.show(Notice("How will you play?", modes, asks=True))
    prompt = "Together, competing, or solo?" if "solo" in modes else "Together or competing?"
    hint = f"Say {listed(modes, 'or')}."
    ask_noting(
        talk, choices, prompt, questions.choice(*modes), lambda reply: reply.says(*modes, "gentle"), hint
    )


def card_menu(talk: Talk, setup: Setup, timed: bool) -> Menu:
    def checked(option: Option) -> Option:
        return lambda setup, intent: agreed(option(setup, intent))

    def ask_rounds(setup: Setup, _: Intent) -> Setup:
        return replace(setup, rounds=talk.ask_number("How many rounds?", 1, MOST_ROUNDS_BY_VOICE))

    options, offered = _options(setup, timed) | {"some-rounds": ask_rounds}, _offered(setup, timed)
    buttons = [
        "a number of rounds",
        "harder",
        *(each for each in offered if each != "five rounds"),
        "no notes",
    ]
    return Menu("Options", offered, {name: checked(each) for name, each in options.items()}, buttons)


def card_summary(setup: Setup, timed: bool) -> str:
    usual, access, level = Access(), setup.access, level_of(setup.game, knobs_of(setup))
    parts = {
        "solo" if setup.solo else counted(len(setup.staying), "player"): True,
        "together": setup.coop and not setup.solo,
        counted(setup.rounds, "round"): True,
        f"level {level}": level and (setup.lines or setup.swaps),
        counted(setup.lines or 0, "line"): setup.lines,
        counted(setup.swaps or 0, "swap"): setup.swaps,
        counted(access.readings, "reading"): access.readings != usual.readings,
        f"{access.gap:g} second gaps": timed and access.gap != usual.gap,
        "relaxed, with notes": access.notes,
        "a card each": setup.privacy is Privacy.CARD_EACH,
        "taking turns to read": setup.human_reader,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _offered(setup: Setup, timed: bool) -> list[str]:
    reader = [] if setup.solo else ["we read the cards"]
    pace = ["easier", "five rounds", "slower", "three readings", "one reading"]
    size = ["three swaps", "longer gaps", "more time"] if timed else ["four lines"]
    paper = ["on paper"] if setup.solo or setup.coop else []
    return ["gentle", *reader, *pace, *size, "notes", *paper]


def _options(setup: Setup, timed: bool) -> dict[str, Option]:
    options: dict[str, Option] = {
        "gentle": lambda setup, _: made_gentle(setup),
        "readings": _readings,
        "rounds": with_rounds,
        "longer-gaps": _access(gap=GENTLE.gap),
        "more-time": _access(answer_seconds=GENTLE.answer_seconds),
        "notes": _access(notes=True),
        "no-notes": _access(notes=False),
        "on-paper": _on_paper,
        "new-cards": lambda setup, _: replace(setup, generated=True),
        "human-reader": lambda setup, _: read_in_turns(setup),
        **dict.fromkeys(("harder", "easier", "set-level", "swaps" if timed else "set-lines"), with_level),
    }
    if not timed and setup.seats_by(Way.VOICE) and setup.seats_by(Way.PAPER):
        options["early-headset"] = lambda setup, _: replace(setup, privacy=Privacy.EARLY_HEADSET)
    return options | dict.fromkeys(("slower", "faster", "louder", "quieter"), _voice)


def _access(**changes: Any) -> Option:
    return lambda setup, _: replace(setup, access=replace(setup.access, **changes))


def _voice(setup: Setup, step: Intent) -> Setup:
    return replace(setup, access=stepped(setup.access, step.name))


def _readings(setup: Setup, intent: Intent) -> Setup:
    least, most = map(int, ACCESS_LIMITS["readings"])
    return _access(readings=number_in(intent, least, most, "readings"))(setup, intent)


def _on_paper(setup: Setup, _: Intent) -> Setup:
    seats = tuple(replace(seat, way=Way.PAPER) if seat.way is Way.VOICE else seat for seat in setup.seats)
    return replace(setup, seats=seats, privacy=Privacy.OPEN)
