"""Setting up either of the games in which a card is read aloud."""

from dataclasses import replace
from random import Random

from keeper.games.fairness import agreed, check_reader
from keeper.games.levels import knobs_of, level_of
from keeper.games.setup import Access, Privacy, Seat, Setup, Way, usual_rounds
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.levels import at_last_level, with_levels
from keeper.language.intents.intent import Intent, People
from keeper.language.intents.rules.whose import EVERYONE, SOMEONE
from keeper.prose import counted, listed

WISHES = (
    "together", "gentle", "aloud", "on-paper", "card-each", "headset", "overheard", "human-reader",
    "keeper-reads", "new-cards", "notes", "no-notes", "harder", "easier", "set-level", "readings",
)  # fmt: skip
_PRIVACY = {
    Privacy.CARD_EACH: "a card each",
    Privacy.HEADSET: "out of earshot",
    Privacy.EARLY_HEADSET: "by headset while the others write",
    Privacy.OPEN: "overhearing each other",
}


def card_game(game: str, choices: SetupChoices, seats: tuple[Seat, ...]) -> Setup:
    here = [seat for seat in seats if seat.gone_from is None]
    if choices.human_reader:
        check_reader(len(here))
    would_overhear = not choices.coop and sum(seat.way is Way.VOICE for seat in here) > 1
    setup = Setup(
        game,
        seats,
        choices.rounds or len(choices.cards) or usual_rounds(len(here)),
        coop=bool(choices.coop),
        human_reader=choices.human_reader,
        first=Random(choices.seed).randrange(len(seats)) if choices.human_reader else 0,
        privacy=choices.privacy or (Privacy.CARD_EACH if would_overhear else Privacy.OPEN),
        access=choices.access,
        deck=choices.deck,
        cards=choices.cards,
        generated=choices.generated,
        seed=choices.seed,
        theme=choices.theme,
    )
    if setup.coop or (setup.privacy is Privacy.CARD_EACH and not would_overhear):
        setup = replace(setup, privacy=Privacy.OPEN)
    is_usual = knobs_of(setup) == knobs_of(replace(setup, access=Access()))
    is_set = any(request.name in ("set-level", "set-lines", "swaps") for request in choices.levels)
    if setup.solo and is_usual and not (is_set or choices.cards):
        setup = at_last_level(setup)
    return agreed(with_levels(setup, choices.levels))


def card_summary(setup: Setup, timed: bool) -> list[str]:
    usual, access, level = Access(), setup.access, level_of(setup.game, knobs_of(setup))
    speakers = [setup.seats[seat].name for seat in setup.seats_by(Way.VOICE)]
    writers, is_a_contest = setup.seats_by(Way.PAPER), not (setup.coop or setup.solo)
    who_speaks = "aloud" if len(speakers) == len(setup.staying) else f"{listed(speakers)} aloud"
    is_sized = bool(setup.lines or setup.swaps)
    parts = {
        "gentle": access.is_gentle,
        "together": setup.coop and not setup.solo,
        "competing": is_a_contest,
        "on paper": writers,
        who_speaks: speakers and is_a_contest,
        _PRIVACY[setup.privacy]: is_a_contest and (speakers[1:] or setup.privacy is not Privacy.OPEN),
        "taking turns to read": setup.human_reader,
        f"level {level}": level and is_sized,
        counted(setup.lines or 0, "line"): setup.lines,
        counted(setup.swaps or 0, "swap"): setup.swaps,
        counted(access.readings, "reading"): access.readings != usual.readings,
        f"{access.gap:g} second gaps": timed and access.gap != usual.gap,
        f"{access.answer_seconds:g} seconds to answer": timed
        and access.answer_seconds != usual.answer_seconds,
        "with notes": access.notes,
        "exact words": access.exact and not timed,
        f"{setup.theme.replace('-', ' ')} scenes"
        if setup.theme and not timed
        else "newly made cards": setup.generated and not setup.cards,
        counted(setup.rounds, "round"): True,
    }
    return [part for part, applies in parts.items() if applies]


def card_options(setup: Setup, timed: bool) -> list[Intent]:
    names = ["gentle", "easier", "harder", "notes", "no-notes"]
    if not setup.solo:
        names += ["together", "competing", "human-reader", "keeper-reads"]
    if not setup.coop and setup.seats_by(Way.VOICE)[1:]:
        names += ["card-each", "headset", "overheard"]
    names += ["longer-gaps", "more-time"] if timed else ["exact-words", "own-words"]
    ways = [People("on-paper", kind=EVERYONE), People("aloud", kind=SOMEONE)]
    return [*map(Intent, names), *ways, *(Intent("readings", (times,)) for times in (1, 2, 3))]


def seconds_to_answer(setup: Setup, writing: float, speaking: float) -> float:
    """For a whole round, with its marking. `speaking` is for one sheet."""
    speakers = len(setup.seats_by(Way.VOICE))
    if setup.coop:
        return writing + speaking * (1 + setup.access.is_gentle * speakers / 2)
    writers = len(setup.staying) - speakers
    return speaking * speakers + (writing + 25 + 6 * writers if writers else 0)
