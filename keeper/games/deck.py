"""A set of cards, for either game that keeper reads aloud."""

import re
from dataclasses import dataclass
from functools import cached_property

from keeper.games.recall import Scene
from keeper.games.shift import ShiftCard
from keeper.problem import Problem
from keeper.prose import respelt

Card = Scene | ShiftCard


@dataclass(frozen=True)
class Deck:
    name: str
    scenes: tuple[Scene, ...] = ()
    shifts: tuple[ShiftCard, ...] = ()
    credit: str = ""

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.scenes, *self.shifts)

    @cached_property
    def sounds(self) -> dict[str, str]:
        """How its writer wants words spoken."""
        return {word: sound for scene in self.scenes for line in scene.lines for word, sound in line.sounds}

    @cached_property
    def respellings(self) -> dict[str, str]:
        """A name is always said that way. A word such as "lead" is only beside its neighbour on the card."""
        pairs = {}
        for line in (line for scene in self.scenes for line in scene.lines if line.sounds):
            spoken = dict(line.sounds)
            for word in spoken:
                beside = re.search(
                    rf"\b{re.escape(word)}\b(?:'s)? \w+|\w+ {re.escape(word)}\W*$", str(line), re.IGNORECASE
                )
                phrase = word if word[0].isupper() or not beside else beside[0].rstrip(".")
                pairs[phrase] = respelt(phrase, spoken)
        return pairs

    def card(self, code: str) -> Card:
        """By code, or else by title or by position in the deck."""
        if card := self._by_name.get(code.strip().casefold()):
            return card
        ranges = [f"{kind[0].code} to {kind[-1].code}" for kind in (self.scenes, self.shifts) if kind]
        raise Problem(f"There is no card {code[:40]!r}. Choose from {' or '.join(ranges)}.")

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        by_position = {str(position): card for position, card in enumerate(self.cards, 1)}
        by_title = {card.title.casefold(): card for card in reversed(self.cards) if card.title}
        return by_position | by_title | {card.code.casefold(): card for card in self.cards}
