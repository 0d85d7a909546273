"""Setting up MemoRandom. A newcomer is asked only for the tier; the house rules wait behind "options"."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.memorandom import FEWEST_PLAYERS, TIERS
from keeper.games.memorandom_house import USUAL_ROUNDS, USUAL_TIER, House
from keeper.games.setup import MOST_ROUNDS, GameName, Seat, Setup
from keeper.host.memorandom import words
from keeper.host.menu import MOST_ROUNDS_BY_VOICE, ROUNDS, Phrases, run_menu
from keeper.host.reply import Reply
from keeper.host.seating import ask_seats, offer_names
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.wishes import Wishes, numbered
from keeper.language.expect import Expect, Kind
from keeper.language.replies import number_word, read_choice, read_number
from keeper.problem import Problem

_TIER_NICKNAMES = {
    1: ("easiest", "easy"),
    2: ("re mix", "recommended"),
    3: ("moderate",),
    4: ("reminiscence", "remini science", "challenging"),
    5: ("memo random", "memorandum", "expert", "hardest"),
}
_TIER_PHRASES = {
    number: (
        *(f"{word} {number_word(number)}" for word in ("tier", "level", "tear")),
        tier.name,
        *_TIER_NICKNAMES[number],
    )
    for number, tier in TIERS.items()
}
_TIER_HINT = "Say a number from one to five. Higher tiers have bigger grids and bigger sets."
_DEALERS = {
    "phones": ("phones", "on our phones", "you deal", "yes"),
    "cards": ("real cards", "cards", "we have cards", "no"),
}

# Each rule's phrases, the usual one first, and what it changes.
_RULES: dict[tuple[str, ...], dict[str, bool | int]] = {
    ("first to five points", "five points", "first to five"): {"five_points": True},
    ("track moves", "tracking", "track our moves", "move tracking"): {"tracking": True},
    ("no tracking", "stop tracking"): {"tracking": False},
    ("no wilds", "without wilds", "no wild cards", "without wild cards", "no jokers"): {"wilds": False},
    ("with wilds", "wilds", "wild cards"): {"wilds": True},
    ("hands face up", "face up", "open hands"): {"face_up": True},
    ("hidden hands", "hands face down", "face down"): {"face_up": False},
    ("fixed hands", "fixed positions", "fixed"): {"fixed_hands": True},
    ("free hands", "mix our hands", "no fixed hands"): {"fixed_hands": False},
    ("same way up", "orientation"): {"orientation": True},
    ("any way up", "no orientation"): {"orientation": False},
    ("notes", "allow notes", "note taking"): {"notes": True},
    ("no notes", "without notes"): {"notes": False},
    ("scale with the grid", "bigger limits", "scale the limits", "scaled limits"): {"scaled_limits": True},
    ("printed limits", "usual limits"): {"scaled_limits": False},
    **{phrases: {"tier": number} for number, phrases in _TIER_PHRASES.items()},
}
_OFFERED = (
    "first to five points", "a number of rounds", "another tier", "track moves", "no wilds", "hands face up",
    "fixed hands", "same way up", "notes", "scale with the grid",
)  # fmt: skip
_ANOTHER_TIER = ("another tier", "change the tier", "different tier")
_SOME_ROUNDS = ("a number of rounds", "number of rounds")


def set_up(talk: Talk, wishes: Wishes) -> Setup:
    # Here notes are one more house rule, and do not make it a relaxed game.
    house = House.of({"notes": wishes.access.notes, **wishes.house})
    wishes.access = replace(wishes.access, notes=False)
    if wishes.asked and len(wishes.names) < FEWEST_PLAYERS:
        wishes.names = ()
    seats = ask_seats(talk, wishes, FEWEST_PLAYERS, TIERS[1].most_players(house.wilds))
    if not wishes.asked:
        # Choices on the command line are mended there.
        (house if "tier" in wishes.house else replace(house, tier=1)).check_table(len(seats))
    if "tier" not in wishes.house or not _fits(talk, house, len(seats)):
        wishes.asked = True
        house = _ask_tier(talk, house, len(seats))
    if everyone_has_a_phone(talk, seats) and "keeper_deals" not in wishes.house:
        dealer = talk.choose("Shall I deal on your phones, or do you have real cards?", _DEALERS)
        house = replace(house, keeper_deals=dealer == "phones")
    elif talk.table.phones and not everyone_has_a_phone(talk, seats):
        talk.say("Not everyone has a phone, so you'll need the real cards.")
    if tuple(seat.name for seat in seats) == numbered(len(seats)):
        talk.say("Pick a player 1 to deal first, and number yourselves round to the right.")
    if not wishes.names:
        offer_names(talk, seats)
    rounds = MOST_ROUNDS if house.five_points else wishes.rounds or USUAL_ROUNDS
    return Setup(
        GameName.MEMORANDOM, seats, rounds, access=wishes.access, seed=wishes.seed, house=house.saved()
    )


def everyone_has_a_phone(talk: Talk, seats: Sequence[Seat]) -> bool:
    return talk.table.phones is not None and all(seat.guest for seat in seats)


def ask_house_rules(talk: Talk, setup: Setup) -> Setup:
    def take(chosen: Phrases) -> str:
        nonlocal setup
        house, rounds = House.of(setup.house), setup.rounds
        if chosen == _ANOTHER_TIER:
            house = _ask_tier(talk, house, len(setup.seats))
        elif chosen in _RULES:
            house = House.of(house.saved() | _RULES[chosen])
        else:
            house = replace(house, five_points=False)
            rounds = ROUNDS.get(chosen) or talk.ask_number("How many rounds?", 1, MOST_ROUNDS_BY_VOICE)
        if not _fits(talk, house, len(setup.seats)):
            return ""
        setup = replace(setup, house=house.saved(), rounds=MOST_ROUNDS if house.five_points else rounds)
        return "" if chosen in (_ANOTHER_TIER, _SOME_ROUNDS) else f"{chosen[0].capitalize()}."

    run_menu(talk, "House rules", _OFFERED, [*_RULES, *ROUNDS, _ANOTHER_TIER, _SOME_ROUNDS], take)
    return setup


def _ask_tier(talk: Talk, house: House, players: int) -> House:
    usual = TIERS[USUAL_TIER if players <= TIERS[USUAL_TIER].most_players(house.wilds) else 1]
    menu = [
        f"{tier.number}, {tier.name}: {words.grid(tier)}, sets of {tier.set_size}" for tier in TIERS.values()
    ]
    phrases = {**_TIER_PHRASES, 0: ("yes", "okay", "that one", "not sure", "don't know", "you choose")}

    def read(reply: Reply) -> House | None:
        number = read_choice(reply.text, phrases)
        number = read_number(reply.text) if number is None else number or usual.number
        return replace(house, tier=number) if number is not None and number in TIERS else None

    talk.table.show(Notice("Which tier?", tuple(menu)))
    question = f"Which tier, from one, the easiest, to five? I recommend {number_word(usual.number)}."
    expect = Expect(Kind.NUMBER, tuple(phrase for some in phrases.values() for phrase in some))
    while True:
        chosen = talk.ask(question, expect, read, _TIER_HINT)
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
