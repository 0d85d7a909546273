"""A set of cards, for either game that keeper reads aloud."""

from dataclasses import dataclass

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
        wanted = code.strip().casefold()
        for card in self.cards:
            if card.code.casefold() == wanted:
                return card
        ranges = [f"{kind[0].code} to {kind[-1].code}" for kind in (self.scenes, self.shifts) if kind]
        raise Problem(f"There is no card {code[:40]!r}. Choose from {' or '.join(ranges)}.")
