"""What a game is played with: a deck, and a judge who knows its words."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from keeper.games.deck import Deck
from keeper.language.judge import Judge
from keeper.problem import Problem
from keeper.storage.decks import chosen_deck
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.equivalents import load_equivalents
from keeper.storage.vocabulary import generator_words

_DICTIONARY = EnglishDictionary()


@dataclass(frozen=True, eq=False)
class Kit:
    deck: Deck
    judge: Judge
    fault: str = ""  # why the user's own equivalents are left out, if they are


class Kits:
    def __init__(self, first: str) -> None:
        self._kits: dict[str, Kit] = {}
        self._saved_at: dict[str, float] = {}
        self.in_use: Kit
        try:
            self.kit(first)
        except Problem:  # the host says so when the game begins
            self.kit("")

    def kit(self, path: str) -> Kit:
        """It is `in_use` from now on, so that the ears can lean towards its words."""
        saved_at = Path(path).stat().st_mtime if Path(path).is_file() else self._saved_at.get(path, 0)
        if path not in self._kits or saved_at != self._saved_at[path]:  # a scene may have been added
            deck, self._saved_at[path] = chosen_deck(Path(path) if path else None), saved_at
            faults: list[Problem] = []
            self._kits[path] = Kit(deck, make_judge(deck, faults.append), "".join(map(str, faults)))
        self.in_use = self._kits[path]
        return self.in_use


def make_judge(deck: Deck, unreadable: Callable[[Problem], None] | None = lambda problem: None) -> Judge:
    """A judge that knows the deck's words, the built-in equivalents and the user's own."""
    table = load_equivalents(unreadable)
    generated = [word for slot, words in generator_words().items() if slot != "relation" for word in words]
    return Judge(deck, table.links, table.lists, _DICTIONARY, generated)
