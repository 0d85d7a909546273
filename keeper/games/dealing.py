"""Which card comes next. Used cards stay out from one game to the next."""

from collections.abc import Sequence, Set
from random import Random
from typing import TypeVar

from keeper.games.recall import Scene
from keeper.games.setup import GameName
from keeper.games.shift import ShiftCard

C = TypeVar("C", Scene, ShiftCard)


def needs_reshuffle(game: str, unused: int, deals: int) -> bool:
    """Between games. Shift Log's cards stay out until every one has gone."""
    return unused < deals if game == GameName.RECALL else unused == 0


def draw(
    cards: Sequence[C], wanted: Sequence[str], dealt: Sequence[str], used: Set[str], chance: Random
) -> C | None:
    """The next card asked for by code, or else any that is neither used nor dealt in this game."""
    pending = list(wanted)
    for code in dealt:
        if code in pending:
            pending.remove(code)
    asked_for = (card for code in pending for card in cards if card.code == code)
    out = {*used, *dealt}
    unused = [card for card in cards if card.code not in out]
    return next(asked_for, None) or (chance.choice(unused) if unused else None)


def draw_from_discards(cards: Sequence[Scene], dealt: Sequence[str], chance: Random) -> Scene | None:
    """When the scenes run out in mid-game: a least-seen one, and never the one just exposed."""
    discards = [card for card in cards if card.code not in dealt[-1:]]
    fewest = min((dealt.count(card.code) for card in discards), default=0)
    return (
        chance.choice([card for card in discards if dealt.count(card.code) == fewest]) if discards else None
    )
