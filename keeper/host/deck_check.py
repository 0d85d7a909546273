"""What is doubtful or unfair in a user's deck."""

from collections.abc import Callable, Iterator, Sequence

from keeper.games.deck import Card, Deck
from keeper.games.shift import SHELVES
from keeper.host.kit import make_judge
from keeper.language.judge.scene_flaws import SceneFlaws, words_of
from keeper.storage.decks import DeckFile
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.equivalents import user_file
from keeper.storage.vocabulary import generator_words

_MOST_WORDS_LISTED = 100


def warnings(
    deck: DeckFile, recogniser: str = "", knows: Callable[[str], bool] | None = None
) -> Iterator[str]:
    """Unless a recogniser says which words it `knows`, the dictionary stands in for it."""
    yield from (*deck.left_out, *deck.notes)
    for card in deck.shifts:
        if (points := card.points(card.start)) > 1:
            yield f"{_name(card)}: reciting the start scores {points} of {SHELVES}."
    if deck.scenes:
        yield from _scene_warnings(deck, recogniser, knows)


def _scene_warnings(deck: Deck, recogniser: str, knows: Callable[[str], bool] | None) -> Iterator[str]:
    flaws = SceneFlaws(make_judge(deck), EnglishDictionary())
    for scene in deck.scenes:
        yield from (f"{_name(scene)}: {flaw}" for flaw in flaws.flaws(scene))
    respelt = {word.lower() for word in deck.sounds}
    doubt = (
        f"The recogniser {recogniser} does not know"
        if knows
        else "The recogniser may not know these, as they are not in the dictionary"
    )
    if unknown := [
        word
        for word in words_of(deck.scenes)
        if word not in respelt and not (knows or flaws.is_english)(word)
    ]:
        yield f"{doubt}: {_some(unknown)}. Check the spelling, or say how one is spoken: Niamh [say Neeve]."
    # A few of the generator's words, such as "egg", simply have no other name.
    ours = {word for words in generator_words().values() for word in words}
    if alone := [part for part in flaws.without_equivalents(deck.scenes) if part not in ours]:
        yield f"These have no equivalents, so a synonym may not score: {_some(alone)}. Add to {user_file()}."


def _name(card: Card) -> str:
    return f"Card {card.code} ({card.title})" if card.title else f"Card {card.code}"


def _some(words: Sequence[str]) -> str:
    rest = len(words) - _MOST_WORDS_LISTED
    return ", ".join(words[:_MOST_WORDS_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
