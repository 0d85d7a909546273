"""Settle one MemoRandom claim for `keeper judge --batch`."""

from collections.abc import Mapping

from keeper.games.memorandom import HAND, TIERS, PlayingCard, Tier, check_cards, judge, tier_named
from keeper.language.claims import read_claim
from keeper.language.claims.cards import read_card
from keeper.problem import Problem

_FIELDS = ("tier", "grid", "hand", "claim")


def settle_claim(request: Mapping[str, object]) -> dict[str, object]:
    """Whether the claim is valid, how it was understood, and why."""
    if missing := [f'"{field}"' for field in _FIELDS if field not in request]:
        raise Problem(f'A claim needs "tier", "grid", "hand" and "claim". Add {" and ".join(missing)}.')
    tier = _tier(request["tier"])
    grid = _grid(request["grid"], tier)
    hand = _cards(request["hand"], HAND, "The hand")
    check_cards([*grid, *hand])
    if not isinstance(said := request["claim"], str):
        raise Problem('"claim" must be text, such as "circles on the top row".')
    claim = read_claim(said, tier.size)
    if claim is None:
        return {"valid": False, "claim": "pass", "reason": "A pass claims no set."}
    finding = judge(tier, claim.rank, [grid[place] for place in claim.line.places], hand)
    return {"valid": finding.valid, "claim": str(claim), "reason": finding.reason}


def _tier(given: object) -> Tier:
    if tier := tier_named(str(given)):
        return tier
    raise Problem(f'"tier" must be a whole number from 1 to {len(TIERS)}.')


def _grid(rows: object, tier: Tier) -> list[PlayingCard]:
    size = tier.size
    if not isinstance(rows, list) or len(rows) != size:
        raise Problem(
            f'Tier {tier.number} has a {size} by {size} grid, so "grid" must be a list of {size} rows.'
        )
    return [card for n, row in enumerate(rows, 1) for card in _cards(row, size, f"Row {n} of the grid")]


def _cards(given: object, count: int, where: str) -> list[PlayingCard]:
    if not isinstance(given, list) or len(given) != count:
        found = f", not {len(given)}" if isinstance(given, list) else ""
        raise Problem(f"{where} must be a list of {count} cards{found}.")
    return [_card(text, f"{where}, card {n}") for n, text in enumerate(given, 1)]


def _card(text: object, where: str) -> PlayingCard:
    if not isinstance(text, str):
        raise Problem(f'{where}: a card must be text, such as "blue circle 1" or "wild".')
    try:
        return read_card(text)
    except Problem as problem:
        raise Problem(f"{where}: {problem}") from problem
