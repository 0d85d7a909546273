"""Deck files."""

import tomllib
from functools import cache
from pathlib import Path

from keeper import places
from keeper.games.deck import Deck
from keeper.games.recall import Scene, SceneLine
from keeper.games.shift import ShiftCard


def load_deck(path: Path) -> Deck:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    scenes = tuple(
        Scene(scene["code"], tuple(SceneLine(**line) for line in scene["lines"]))
        for scene in fields.get("scenes", ())
    )
    shifts = tuple(
        ShiftCard(card["code"], tuple(card["start"]), tuple(map(tuple, card["swaps"])), card.get("title", ""))
        for card in fields.get("shifts", ())
    )
    return Deck(fields["name"], scenes, shifts, fields.get("credit", ""))


@cache
def builtin_deck() -> Deck:
    """The published cards of both games."""
    recall = load_deck(places.DECKS / "room-for-recall.toml")
    shift = load_deck(places.DECKS / "shift-log.toml")
    return Deck("Built-in cards", recall.scenes, shift.shifts, recall.credit)


def chosen_deck(path: Path | None) -> Deck:
    """The deck that --deck names, or the built-in one."""
    return load_deck(path) if path else builtin_deck()
