"""What a game is played with: a deck, and a judge who knows its words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from keeper.games.deck import Deck
from keeper.language.judge import Judge
from keeper.problem import Problem
from keeper.storage.decks import chosen_deck
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.equivalents import load_equivalents

_DICTIONARY = EnglishDictionary()


@dataclass(frozen=True)
class Kit:
    deck: Deck
    judge: Judge
    fault: str = ""  # why the user's own equivalents are left out, if they are


class Kits:
    def __init__(self) -> None:
        self._kits: dict[str, Kit] = {}

    def kit(self, path: str) -> Kit:
        if path not in self._kits:
            deck = chosen_deck(Path(path) if path else None)
            faults: list[Problem] = []
            self._kits[path] = Kit(deck, make_judge(deck, faults.append), "".join(map(str, faults)))
        return self._kits[path]

    def all_cards(self, paths: Sequence[str]) -> Deck:
        decks = []
        for path in dict.fromkeys(paths):
            with suppress(Problem):  # the host says so if the table does ask for that deck
                decks.append(self.kit(path).deck)
        decks = decks or [self.kit("").deck]
        return replace(decks[0], scenes=tuple(scene for deck in decks for scene in deck.scenes))


def make_judge(deck: Deck, unreadable: Callable[[Problem], None] | None = lambda problem: None) -> Judge:
    """A judge that knows the deck's words, the built-in equivalents and the user's own."""
    table = load_equivalents(unreadable)
    return Judge(deck, table.links, table.lists, _DICTIONARY)
