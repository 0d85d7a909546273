"""What a MemoRandom table agrees before the first deal: the tier and the house rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

from keeper.games.memorandom import FEWEST_PLAYERS, HAND, TIERS, Tier, full_deck
from keeper.problem import Problem

USUAL_TIER = 2
USUAL_ROUNDS = 5
WINNING_POINTS = 5
PRINTED_LIMIT = 2


@dataclass(frozen=True)
class House:
    """The field names are part of the saved-game format."""

    tier: int = USUAL_TIER
    wilds: bool = True
    five_points: bool = False  # play until someone has five points, however many rounds that takes
    scaled_limits: bool = False
    face_up: bool = False
    fixed_hands: bool = False
    orientation: bool = False
    notes: bool = False
    tracking: bool = False
    keeper_deals: bool = False  # the cards are on phones

    @classmethod
    def of(cls, saved: Mapping[str, bool | int | str]) -> "House":
        tier = saved.get("tier", USUAL_TIER)
        if not isinstance(tier, int) or tier not in TIERS:
            raise Problem(f"MemoRandom has tiers 1 to {len(TIERS)}, and no tier {tier!r}.")
        rules = {rule.name for rule in fields(cls)} - {"tier"}
        return cls(tier, **{name: bool(value) for name, value in saved.items() if name in rules})

    def saved(self) -> dict[str, bool | int | str]:
        return asdict(self)

    @property
    def level(self) -> Tier:
        return TIERS[self.tier]

    @property
    def limit(self) -> int:
        """The most cards in a Sneak or a Shuffle, and the most Swaps that a player has in a round."""
        return self.level.size if self.scaled_limits else PRINTED_LIMIT

    def check_table(self, players: int) -> None:
        """Refuse a table that the deck cannot cover, and say what would fit."""
        if players < FEWEST_PLAYERS:
            raise Problem("MemoRandom needs at least two players.")
        level, most = self.level, self.level.most_players(self.wilds)
        if players > most:
            raise Problem(
                f"{players} players need {level.size**2 + HAND * players} cards at tier {self.tier}, and the "
                f"deck has {len(full_deck(self.wilds))}, enough for {most}. {self._cure(players)}"
            )

    def _cure(self, players: int) -> str:
        if not self.wilds and players <= self.level.most_players():
            return "Play with the wilds, or with fewer players."
        fitting = [tier for tier in TIERS.values() if players <= tier.most_players(self.wilds)]
        if fitting:
            return f"The highest tier that fits is tier {fitting[-1].number}."
        return "Play with fewer players, or in pairs."
