"""MemoRandom's cards, written or read out: "blue circle 1", "two red circles, a wild, one yellow square"."""

import re

from keeper.games.memorandom import PRIMARY_CARDS, SUITS, WILD, PlayingCard, Rank
from keeper.language.claims.words import (
    FOREIGN_RANKS,
    Ambiguous,
    Impossible,
    Unreadable,
    attempts,
    usual_words,
)
from keeper.language.text import plain_words

_Parts = dict[str, Rank]  # one card so far, by suit

_RANKS = {
    word: (suit, rank) for suit, ranks in SUITS.items() for rank in ranks for word in (rank, rank.singular)
}
_PLACE = re.compile(
    r"\b(?:(?:first|second|third|fourth|next|last|other|this|that|middle) one is"
    r"|(?:row|column) \w+ (?:is|has)|^(?:row|column) (?:one|two|three|four)|left to right|top to bottom)\b"
    r"|(?<=blue |llow | red )one(?= with)|\bothers?\b"
)
_TO_FOR_TWO = re.compile(
    r"\bto(?= (?:blue|red|yellow|wilds))|(?:(?<=circle )|(?<=square )|(?<=triangle ))to\b"
)
# "A red circle" has one circle, unless it goes on to give its number.
_SINGULAR = (
    r"(?=(?:blue|red|yellow) (?:circle|square|triangle)\b"
    r"(?! (?:one|two|three)\b(?! (?:(?:blue|red|yellow) \w+s|wilds)\b)))"
)
_A_FOR_ONE = re.compile(rf"\ba {_SINGULAR}")
_UNSAID_ONE = re.compile(rf"\b(?<!one )(?<!two )(?<!three ){_SINGULAR}")
_TOO_MANY = re.compile(r"\b(?:four|five|six|seven|eight|nine|ten|zero|\d+)\b")
_AROUND_CARDS = frozenset(
    plain_words(
        "a an and also another are bottom card cards column finally first fourth got hand has have he hes "
        "holding i im in is it its ive last left middle mine my next number of ok okay on plus right row "
        "second she shes so that thats the then there theres they third to top we with colour shape"
    )
)
_MOST_STRAY_WORDS = 3

CARD_PHRASES = (
    *(card.spoken for card in PRIMARY_CARDS),
    *(" ".join(rank.singular for rank in card.ranks) for card in PRIMARY_CARDS),
    "wild", "a wild", "wild card", "a wild card", "two wilds", "joker",
)  # fmt: skip
CARD_WORDS = frozenset(plain_words(f"{' '.join(CARD_PHRASES)} and then next no sorry I mean have single"))


def read_cards(text: str) -> tuple[PlayingCard, ...]:
    """Every card read out, in order. It raises Unreadable, Ambiguous or Impossible, each saying why."""
    # The "a" of "a red circle" is easily lost in speech.
    return _read(text, _UNSAID_ONE)


def read_card(text: str) -> PlayingCard:
    """One written card. Nobody hears it read back, so its number is never assumed."""
    first, *others = _read(text, _A_FOR_ONE)
    if others:
        raise Ambiguous(f"That is {len(others) + 1} cards, where one was wanted.")
    return first


def _read(text: str, implied_one: re.Pattern[str]) -> tuple[PlayingCard, ...]:
    said = _PLACE.sub("", usual_words(text))
    if foreign := FOREIGN_RANKS.search(said) or _TOO_MANY.search(said):
        raise Impossible(
            f"No card has {foreign[0]}. Cards have one, two or three blue, red or yellow circles, squares "
            "or triangles."
        )
    if re.search(r"\b(?:or|not)\b", " ".join(attempts(said))):
        raise Ambiguous("Say only what each card is, as in: two red circles.")
    said = _TO_FOR_TWO.sub("two", said)
    try:
        return _cards(said)
    except Ambiguous:
        return _cards(implied_one.sub("one ", said))


def _cards(said: str) -> tuple[PlayingCard, ...]:
    cards: list[_Parts | None] = []
    for attempt in attempts(said):
        words = attempt.split()
        if sum(not _is_known(word) for word in words) > _MOST_STRAY_WORDS:
            cards = []
            break
        more = _grouped(words)
        if cards and more:
            more[0] = _corrected(cards.pop(), more[0])
        cards += more
    if not cards:
        raise Unreadable("That is not a card. Say, for example: two red circles, or wild.")
    return tuple(_whole(parts) for parts in cards)


def _is_known(word: str) -> bool:
    return word in _RANKS or word in _AROUND_CARDS or word in ("wild", "wilds")


def _grouped(words: list[str]) -> list[_Parts | None]:
    """None is a wild. A card ends when it has all three suits, or when a suit comes round again."""
    cards: list[_Parts | None] = []
    for word in words:
        last = cards[-1] if cards else None
        if word in ("wild", "wilds"):
            count = 1
            if last and set(last) == {"number"}:
                count = SUITS["number"].index(last["number"]) + 1
                cards.pop()
            cards += [None] * count
        elif word in _RANKS:
            suit, rank = _RANKS[word]
            if last and suit not in last:
                last[suit] = rank
            elif not (last and len(last) < len(SUITS) and list(last.values())[-1] is rank):  # a stammer
                cards.append({suit: rank})
    return cards


def _corrected(earlier: _Parts | None, later: _Parts | None) -> _Parts | None:
    return earlier | later if earlier and later else later


def _whole(parts: _Parts | None) -> PlayingCard:
    if parts is None:
        return WILD
    if missing := [suit for suit in SUITS if suit not in parts]:
        heard = " ".join(rank.singular for rank in parts.values())
        raise Ambiguous(f"The card that is {heard} needs its {' and '.join(missing)} too.")
    return PlayingCard(tuple(parts[suit] for suit in SUITS))
