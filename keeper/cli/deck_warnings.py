"""Telling the user what is doubtful or unfair in their deck."""

import re
import shlex
import sys
from collections.abc import Iterator, Sequence

from keeper.cli.judge import make_judge
from keeper.games.deck import Card, Deck
from keeper.games.shift import SHELVES
from keeper.language.judge.scene_flaws import SceneFlaws, words_of
from keeper.prose import counted
from keeper.storage.deck_files.characters import tidy
from keeper.storage.decks import DeckFile
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.equivalents import user_file
from keeper.storage.vocabulary import generator_words

_MOST_WORDS_LISTED = 100


def warn_about(deck: Deck) -> None:
    """Only a count, since the warnings quote the cards and the players may be watching."""
    if isinstance(deck, DeckFile) and (warnings := list(_warnings(deck))):
        command = f"keeper deck show {as_argument(tidy(str(deck.path)))}"
        print(
            f"This deck has {counted(len(warnings), 'warning')}. Away from the players, run: {command}",
            file=sys.stderr,
        )


def list_warnings(deck: Deck, recogniser: str | None = None) -> None:
    if isinstance(deck, DeckFile):
        sys.stderr.writelines(f"Warning: {warning}\n" for warning in _warnings(deck, recogniser))


def as_argument(text: str) -> str:
    """Quoted for pasting into a shell. Windows has no single quotes."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
    return shlex.quote(text)


def _warnings(deck: DeckFile, recogniser: str | None = None) -> Iterator[str]:
    yield from deck.notes
    for card in deck.shifts:
        if (points := card.points(card.start)) > 1:
            yield f"{_name(card)}: reciting the start scores {points} of {SHELVES}."
    if deck.scenes:
        yield from _scene_warnings(deck, recogniser)


def _scene_warnings(deck: Deck, recogniser: str | None) -> Iterator[str]:
    fairness = SceneFlaws(make_judge(deck), EnglishDictionary())
    for scene in deck.scenes:
        yield from (f"{_name(scene)}: {flaw}" for flaw in fairness.flaws(scene))
    if recogniser:
        from keeper.speech.recognisers.choice import open_recogniser

        knows, doubt = open_recogniser(recogniser).knows, f"The recogniser {recogniser} does not know"
    else:
        knows, doubt = (
            fairness.is_english,
            "The recogniser may not know these, as they are not in the dictionary",
        )
    if unknown := [word for word in words_of(deck.scenes) if not knows(word)]:
        yield f"{doubt}: {_some(unknown)}. Check the spelling, or choose commoner words."
    # A few of the generator's words, such as "egg", simply have no other name.
    ours = {word for words in generator_words().values() for word in words}
    if alone := [part for part in fairness.without_equivalents(deck.scenes) if part not in ours]:
        yield f"These have no equivalents, so a synonym may not score: {_some(alone)}. Add to {user_file()}."


def _name(card: Card) -> str:
    return f"Card {card.code} ({card.title})" if card.title else f"Card {card.code}"


def _some(words: Sequence[str]) -> str:
    rest = len(words) - _MOST_WORDS_LISTED
    return ", ".join(words[:_MOST_WORDS_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
