"""Setting up MemoRandom. A newcomer is asked only for the tier; the house rules wait behind "options"."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.memorandom import FEWEST_PLAYERS, TIERS, Tier
from keeper.games.memorandom_house import USUAL_ROUNDS, USUAL_TIER, House
from keeper.games.setup import MOST_ROUNDS, GameName, Seat, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.memorandom import briefing
from keeper.host.setup.choices import SetupChoices, numbered
from keeper.host.setup.levels import with_level
from keeper.host.setup.menu import MOST_ROUNDS_BY_VOICE, Menu, number_in
from keeper.host.setup.seating import ask_seats, offer_names
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Choice, Intent
from keeper.language.numbers import number_word
from keeper.problem import Problem

_TIER_HINT = "Say a number from one to five. Higher tiers have bigger grids and bigger sets."

# What each intent changes.
_RULES: dict[str, dict[str, bool | int]] = {
    "five-points": {"five_points": True},
    "track": {"tracking": True},
    "stop-tracking": {"tracking": False},
    "no-wilds": {"wilds": False},
    "wilds": {"wilds": True},
    "face-up": {"face_up": True},
    "face-down": {"face_up": False},
    "fixed-hands": {"fixed_hands": True},
    "free-hands": {"fixed_hands": False},
    "same-way-up": {"orientation": True},
    "any-way-up": {"orientation": False},
    "notes": {"notes": True},
    "no-notes": {"notes": False},
    "scaled-limits": {"scaled_limits": True},
    "printed-limits": {"scaled_limits": False},
}
_OFFERED = (
    "first to five points", "a number of rounds", "another tier", "track moves", "no wilds", "hands face up",
    "fixed hands", "same way up", "notes", "scale with the grid",
)  # fmt: skip


def set_up(talk: Talk, choices: SetupChoices) -> Setup:
    # Here notes are one more house rule, and do not make it a relaxed game.
    house = House.of({"notes": choices.access.notes, **choices.house})
    choices.access = replace(choices.access, notes=False)
    if choices.asked and len(choices.names) < FEWEST_PLAYERS:
        choices.names = ()
    seats = ask_seats(talk, choices, FEWEST_PLAYERS, TIERS[1].most_players(house.wilds))
    players = sum(seat.gone_from is None for seat in seats)
    if choices.seats:
        house = replace(
            house, tier=_usual_tier(house, players).number, keeper_deals=everyone_has_a_phone(talk, seats)
        )
        return Setup(
            GameName.MEMORANDOM,
            seats,
            USUAL_ROUNDS,
            access=choices.access,
            seed=choices.seed,
            house=house.saved(),
        )
    if not choices.asked:
        # Choices on the command line are mended there.
        (house if "tier" in choices.house else replace(house, tier=1)).check_table(len(seats))
    if "tier" not in choices.house or not _fits(talk, house, len(seats)):
        choices.asked = True
        house = _ask_tier(talk, house, len(seats))
    if everyone_has_a_phone(talk, seats) and "keeper_deals" not in choices.house:
        dealer = talk.choose(
            "Shall I deal on your phones, or do you have real cards?", ("deal-on-phones", "real-cards")
        )
        house = replace(house, keeper_deals=dealer.name == "deal-on-phones")
    elif talk.table.phones and not everyone_has_a_phone(talk, seats):
        talk.say("Not everyone has a phone, so you'll need the real cards.")
    if tuple(seat.name for seat in seats) == numbered(len(seats)):
        talk.say("Pick a player 1 to deal first, and number yourselves round to the right.")
    if not choices.names:
        offer_names(talk, seats)
    rounds = MOST_ROUNDS if house.five_points else choices.rounds or USUAL_ROUNDS
    return Setup(
        GameName.MEMORANDOM, seats, rounds, access=choices.access, seed=choices.seed, house=house.saved()
    )


def everyone_has_a_phone(talk: Talk, seats: Sequence[Seat]) -> bool:
    return talk.table.phones is not None and all(seat.guest for seat in seats if seat.gone_from is None)


def menu(talk: Talk) -> Menu:
    def take(setup: Setup, intent: Intent) -> Setup:
        house, rounds = House.of(setup.house), setup.rounds
        if intent.name in _RULES:
            house = House.of(house.saved() | _RULES[intent.name])
        elif intent.name == "tier":
            house = replace(house, tier=number_in(intent, 1, len(TIERS), "as the tier"))
        elif intent.name in ("harder", "easier"):
            house = House.of(with_level(setup, intent).house)
        elif intent.name == "another-tier":
            house = _ask_tier(talk, house, len(setup.staying))
        elif intent.name == "rounds":
            house, rounds = (
                replace(house, five_points=False),
                number_in(intent, 1, MOST_ROUNDS_BY_VOICE, "rounds"),
            )
        else:
            house, rounds = (
                replace(house, five_points=False),
                talk.ask_number("How many rounds?", 1, MOST_ROUNDS_BY_VOICE),
            )
        house.check_table(len(setup.staying))
        return replace(setup, house=house.saved(), rounds=MOST_ROUNDS if house.five_points else rounds)

    return Menu(
        "House rules",
        _OFFERED,
        dict.fromkeys((*_RULES, "tier", "another-tier", "rounds", "some-rounds", "harder", "easier"), take),
    )


def _usual_tier(house: House, players: int) -> Tier:
    return TIERS[USUAL_TIER if players <= TIERS[USUAL_TIER].most_players(house.wilds) else 1]


def _ask_tier(talk: Talk, house: House, players: int) -> House:
    usual = _usual_tier(house, players)
    menu = [
        f"{tier.number}, {tier.name}: {briefing.grid(tier)}, sets of {tier.set_size}"
        for tier in TIERS.values()
    ]

    def read(reply: Reply) -> House | None:
        chosen = reply.says("tier", "number")
        number = usual.number if reply.says("you-choose") else chosen and chosen.number
        return replace(house, tier=number) if number is not None and number in TIERS else None

    talk.table.show(Notice("Which tier?", tuple(menu), asks=True))
    tiers = (Choice(label, Intent("tier", (number,))) for number, label in zip(TIERS, menu, strict=True))
    asking = questions.number("tier", "you-choose").offering(*tiers)
    question = f"Which tier, from one, the easiest, to five? I recommend {number_word(usual.number)}."
    while True:
        chosen = talk.ask(question, asking, read, _TIER_HINT)
        if _fits(talk, chosen, players):
            return chosen
        question = "Which tier?"


def _fits(talk: Talk, house: House, players: int) -> bool:
    try:
        house.check_table(players)
    except Problem as problem:
        talk.say(str(problem))
        return False
    return True
