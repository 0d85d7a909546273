"""The options of `keeper play memorandom`."""

import argparse

from keeper.games.memorandom import TIERS, tier_named
from keeper.problem import Problem

# Each flag's rule, the value that it gives the rule, and its help.
_FLAGS = {
    "--five-points": ("five_points", True, "play until someone has five points"),
    "--track-moves": ("tracking", True, "follow whose turn it is, and count Swaps"),
    "--no-wilds": ("wilds", False, "leave out the three wilds"),
    "--face-up": ("face_up", True, "keep hands face up"),
    "--fixed-hands": ("fixed_hands", True, "keep hand cards in their places after a Swap"),
    "--same-way-up": ("orientation", True, "put every card back the same way up"),
    "--scale-limits": ("scaled_limits", True, "limits of 2, 3 or 4 by grid size, in place of 2"),
    "--real-cards": ("keeper_deals", False, "with --phones, still play with the real cards"),
}
_FOR_OTHER_GAMES = (
    "coop",
    "dictate",
    "privacy",
    "human_reader",
    "deck",
    "new_cards",
    "preset",
    "readings",
    "gap",
    "answer_time",
)


def add_memorandom_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("MemoRandom")
    tiers = ", ".join(f"{tier.number} {tier.name}" for tier in TIERS.values())
    group.add_argument("--tier", type=_tier, metavar="N", help=f"the difficulty: {tiers}")
    for flag, (_, _, summary) in _FLAGS.items():
        group.add_argument(flag, action="store_true", help=summary)


def house_from(options: argparse.Namespace) -> dict[str, bool | int | str]:
    """Only the rules that were given, so that set-up knows what is still open."""
    given = {flag: rule for flag, rule in _FLAGS.items() if getattr(options, flag[2:].replace("-", "_"))}
    house: dict[str, bool | int | str] = {name: value for name, value, _ in given.values()}
    if options.tier:
        house["tier"] = options.tier
    if house and (options.game not in (None, "memorandom") or options.setup):
        flag = next(iter(given), "--tier")
        raise Problem(f"{flag} is for a new game of MemoRandom. Leave it out, or use keeper play memorandom.")
    for name in _FOR_OTHER_GAMES if house or options.game == "memorandom" else ():
        if getattr(options, "answer_seconds" if name == "answer_time" else name):
            raise Problem(f"--{name.replace('_', '-')} is not for MemoRandom. Leave it out.")
    if options.five_points and options.rounds:
        raise Problem("A game ends after --rounds or at --five-points. Give just one of them.")
    return house


def _tier(text: str) -> int:
    if tier := tier_named(text):
        return tier.number
    raise argparse.ArgumentTypeError(f"choose a number from 1 to {len(TIERS)}, or a tier's name")
