"""A set of cards, for either game that keeper reads aloud."""

from dataclasses import dataclass
from functools import cached_property

from keeper.games.recall import Scene
from keeper.games.shift import ShiftCard
from keeper.problem import Problem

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
