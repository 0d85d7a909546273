"""Codes for cards that came without one.

Played cards and rulings are remembered by code, so a code is drawn from what the card says: the same
card always has the same code, and cards from different decks or batches almost never share one.
"""

import re
from collections.abc import Container
from hashlib import sha256
from itertools import count

from keeper.games.deck import Card
from keeper.games.recall import Scene

GENERATED = "GEN"
OWN = "MY"


def is_keepers_own(scene: Scene) -> bool:
    """Published or generated. No other card can have such a code."""
    return bool(re.fullmatch(rf"RR-(0\d|1\d|2[0-4])|{GENERATED}-\d+-\d+", scene.code))


def content_of(card: Card) -> str:
    """What a player has to remember, whatever the card is called."""
    if isinstance(card, Scene):
        return "\n".join(f"{x.detail}|{x.object}|{x.relation}|{x.place}" for x in card.lines).casefold()
    return " ".join([*card.start, *(f"{first}-{second}" for first, second in card.swaps)])


def code_for(card: Card, prefix: str, taken: Container[str] = ()) -> str:
    """A code such as GEN-482-917, which is said as two numbers."""
    content = content_of(card)
    for attempt in count():
        number = int.from_bytes(sha256(f"{attempt} {content}".encode()).digest()[:8])
        code = f"{prefix}-{100 + number % 900}-{100 + number // 900 % 900}"
        if code not in taken:
            break
    return code
