"""`keeper deck`."""

from keeper.games.deck import Deck
from keeper.storage.vocabulary import fresh_scenes, generator_words

__all__ = ["fresh_scenes", "generator_words", "warn_about"]


def warn_about(deck: Deck) -> None:
    """Filled in with the fairness checks."""
