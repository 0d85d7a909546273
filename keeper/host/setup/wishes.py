"""What each wish does to the choices. Whether a game can then be made of them is for that game to say."""

from dataclasses import replace
from typing import Any

from keeper.games.setup import GENTLE, SOLO_ROUNDS, Privacy
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.levels import number_in
from keeper.language.intents.intent import Intent

MOST_ROUNDS_BY_VOICE = 12
# What each one sets: among the choices, in their access, or in their house rules.
_CHOICES: dict[str, dict[str, Any]] = {
    "together": {"coop": True},
    "competing": {"coop": False},
    "human-reader": {"human_reader": True, "rounds": None},
    "keeper-reads": {"human_reader": False},
    "card-each": {"privacy": Privacy.CARD_EACH},
    "headset": {"privacy": Privacy.HEADSET},
    "early-headset": {"privacy": Privacy.EARLY_HEADSET},
    "overheard": {"privacy": Privacy.OPEN},
    "new-cards": {"generated": True},
    "practice": {"practice": True},
    "knows-rules": {"wants_rules": False},
    "wants-rules": {"wants_rules": True},
}
_ACCESS: dict[str, dict[str, Any]] = {
    "notes": {"notes": True},
    "no-notes": {"notes": False},
    "exact-words": {"exact": True},
    "own-words": {"exact": False},
    "longer-gaps": {"gap": GENTLE.gap},
    "more-time": {"answer_seconds": GENTLE.answer_seconds},
}
HOUSE_RULES: dict[str, dict[str, bool]] = {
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
    "scaled-limits": {"scaled_limits": True},
    "printed-limits": {"scaled_limits": False},
    "deal-on-phones": {"keeper_deals": True},
    "real-cards": {"keeper_deals": False},
}
_LEVELS = ("harder", "easier", "set-level", "tier", "set-lines", "swaps", "readings")
IN_ANY_GAME = ("rounds", "minutes", "head-start", "competing", "practice", "knows-rules", "wants-rules")
WISHES = ("gentle", "theme", "rounds", "minutes", *_CHOICES, *_ACCESS, *HOUSE_RULES, *_LEVELS)


def granted(choices: SetupChoices, wish: Intent) -> SetupChoices:
    name, access = wish.name, choices.access
    if name in _CHOICES:
        return replace(choices, **_CHOICES[name])
    if name in _ACCESS:
        return replace(choices, access=replace(access, **_ACCESS[name]))
    if name in HOUSE_RULES:
        return replace(choices, house={**choices.house, **HOUSE_RULES[name]})
    if name in _LEVELS:
        return replace(choices, levels=(*choices.levels, wish))
    if name == "theme":
        return replace(choices, theme=wish.kind, generated=True, cards=())
    if name == "gentle":
        slow = replace(
            GENTLE,
            rate=min(access.rate, GENTLE.rate),
            volume=access.volume,
            chat=access.chat,
            exact=access.exact,
        )
        return replace(choices, coop=True, rounds=choices.rounds or SOLO_ROUNDS, access=slow)
    house = {rule: value for rule, value in choices.house.items() if rule != "five_points"}
    if name == "minutes":
        return replace(choices, seconds=wish.number or 0, house=house)
    return replace(choices, rounds=number_in(wish, 1, MOST_ROUNDS_BY_VOICE, "rounds"), house=house)
