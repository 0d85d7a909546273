"""A judge on the built-in cards, shared by tests because it takes a moment to load."""

from functools import cache

from keeper.host.kit import make_judge
from keeper.storage.decks import builtin_deck

DECK = builtin_deck()


@cache
def judge():
    return make_judge(DECK)


def marks(code, *entries, rulings=()):
    return judge().mark_sheet(DECK.card(code), entries, rulings)


def mark(code, entry, rulings=()):
    return marks(code, entry, rulings=rulings)[0]
