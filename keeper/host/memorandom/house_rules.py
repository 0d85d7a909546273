"""Setting up MemoRandom: the tier, the length and the house rules."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.memorandom import TIERS
from keeper.games.memorandom_house import USUAL_ROUNDS, USUAL_TIER, House
from keeper.games.setup import MOST_ROUNDS, GameName, Seat, Setup
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.levels import with_levels
from keeper.host.setup.wishes import HOUSE_RULES
from keeper.language.intents.intent import Intent
from keeper.problem import Problem

WISHES = (*HOUSE_RULES, "notes", "no-notes", "harder", "easier", "set-level", "tier")


def set_up(choices: SetupChoices, seats: tuple[Seat, ...]) -> Setup:
    players = sum(seat.gone_from is None for seat in seats)
    # Here notes are one more house rule, and do not make it a relaxed game.
    usual = {"notes": choices.access.notes, "keeper_deals": everyone_has_a_phone(seats)}
    house = House.of({**usual, **choices.house})
    if "tier" not in choices.house and players > TIERS[USUAL_TIER].most_players(house.wilds):
        house = replace(house, tier=1)
    if house.keeper_deals and not everyone_has_a_phone(seats):
        raise Problem("For me to deal, everyone has to join by phone.")
    rounds = MOST_ROUNDS if house.five_points else choices.rounds or USUAL_ROUNDS
    access = replace(choices.access, notes=False)
    setup = Setup(GameName.MEMORANDOM, seats, rounds, access=access, seed=choices.seed, house=house.saved())
    setup = with_levels(setup, choices.levels)
    House.of(setup.house).check_table(players)
    return setup


def everyone_has_a_phone(seats: Sequence[Seat]) -> bool:
    return all(seat.guest for seat in seats if seat.gone_from is None)


def options(setup: Setup) -> list[Intent]:
    dealing = () if everyone_has_a_phone(setup.seats) else ("deal-on-phones", "real-cards")
    rules = (name for name in (*HOUSE_RULES, "notes", "no-notes") if name not in dealing)
    return [*map(Intent, rules), *(Intent("tier", (tier,)) for tier in TIERS)]
