"""Dealing a card that is unused, in this game and in earlier ones."""

from collections.abc import Sequence

from keeper.games.dealing import C, draw, needs_reshuffle
from keeper.games.deck import Card
from keeper.host.rounds.session import Session


class Dealer:
    """For one deal."""

    def __init__(self, session: Session) -> None:
        self._session, self.chance = session, session.chance()
        self.dealt = [each.card.code for each in session.game.rounds if each.card and not each.practice]

    def draw(self, cards: Sequence[C], too_few: str) -> C | None:
        """None once the deck has run out. `too_few` is what to say if it has to be reshuffled first."""
        card = draw(cards, self._session.setup.cards, self.dealt, self._used(cards, too_few), self.chance)
        return card and put_aside(self._session, card)

    def _used(self, cards: Sequence[Card], too_few: str) -> set[str]:
        """The cards that stay out. Before a game's first deal, too few left means a reshuffle."""
        session = self._session
        setup, codes, used = session.setup, {card.code for card in cards}, set()
        with session.saving():
            used = session.settings.used_cards & codes
            needed = len(setup.turns()) - len(setup.cards)
            short = needed > 0 and needs_reshuffle(setup.game, len(codes - used), needed)
            if used and short and not session.game.rounds:
                used = set()
                session.settings.reshuffle(codes)
                session.talk.say(f"{too_few}, so I've reshuffled. For unseen ones, say keeper, new cards.")
        return used


def put_aside(session: Session, card: C) -> C:
    with session.saving():
        session.settings.mark_used(card.code)
    return card
