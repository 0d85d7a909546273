"""The words that the ears lean towards, for each kind of reply.

The bias is graded: a deck's words in their slots, then their equivalents and everyday words, then
the rest of English. It is made from the set of words in each slot, so it cannot tell which card is in
play, or which words share a line.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from keeper.games.deck import Deck
from keeper.games.shift import OBJECTS
from keeper.language.claims import CLAIM_PHRASES, CLAIM_WORDS
from keeper.language.claims.cards import CARD_PHRASES, CARD_WORDS
from keeper.language.expect import Expect, Kind
from keeper.language.judge import Judge
from keeper.language.listening import word_order
from keeper.language.listening.word_order import ANY_WORD, Chain, Weights
from keeper.language.numbers import number_word
from keeper.language.phrasings.phrasebook import COMMANDS, FIRST_NAMES, weighted_wordings
from keeper.language.text import plain_words
from keeper.language.written_forms import aloud
from keeper.prose import respelt

# A word's weight in a slot, where the deck's own words weigh 1.
GENERATED = 0.2  # the table may ask for new cards at any time
OTHER_SLOT = 0.15  # an object said as a place, or the reverse
EQUIVALENT = 0.06
EVERYDAY = 0.06
LOOSE_EQUIVALENT = 0.02
UNLISTED_SHARE = 0.04

# How often a reply is taken to open with "keeper". Any higher, and "keep it slower" is a command.
_NAME_SHARE = 3e-4
_NAME_SHARES = {Kind.ENTRY: 1e-4, Kind.YES_NO: 0.06}  # these chains pull the hardest and the least

_PLAYER_SHARE = 0.005
_PLAYER_SHARES = {Kind.NUMBER: 0.12, Kind.CHOICE: 0.1, Kind.WISHES: 0.05, Kind.COMMAND: 0.02}

_GAMES = ("room for recall", "shift log", "memo random")
_YES_OR_NO = {"yes": 6.0, "no": 6.0, "yeah": 2.0, "yep": 1.0, "nope": 1.0, "nah": 1.0}
_SLOTS = ("detail", "object", "relation", "place")
_COMMONEST_COMMANDS = ("repeat", "pause", "finished", "undo", "help", "score")


class Vocabulary:
    def __init__(
        self, deck: Deck, judge: Judge, generated: Mapping[str, Sequence[str]], extra: Iterable[str] = ()
    ) -> None:
        """`generated` has the generator's words by slot. `extra` words belong to no slot."""
        lines = [line for scene in deck.scenes for line in scene.lines]
        written = {slot: {getattr(line, slot) for line in lines} - {""} for slot in _SLOTS}
        self._deck = {
            slot: sorted(
                {aloud(form).lower() for part in parts for form in (part, respelt(part, deck.sounds))}
            )
            for slot, parts in written.items()
        }
        self._articles = sorted(
            {
                respelt(a, deck.sounds).lower()
                for line in lines
                for a in (line.article, line.place_article)
                if a
            }
        )
        self._judge, self._generated = judge, generated
        self._extra = _evenly(sorted(word.lower() for word in extra))

    def deck_words(self) -> list[str]:
        return sorted({word for words in self._deck.values() for word in words})

    def chain(self, expect: Expect) -> Chain:
        phrases = _wordings(expect.intents) | _evenly(map(str.lower, expect.phrases))
        chain = _wishes(expect, phrases) if expect.kind is Kind.WISHES else self._reply(expect.kind)
        if self._extra:
            chain = word_order.with_loose_words(chain, self._extra)
        if expect.edits:
            chain = word_order.with_edits(chain)
        if expect.edits and expect.kind is Kind.ENTRY:
            chain = word_order.with_mending(chain)
        if expect.intents and expect.kind in (Kind.NUMBER, Kind.YES_NO):
            chain = word_order.in_sentences(chain)
        if phrases and expect.kind is not Kind.WISHES:
            chain = word_order.with_phrases(chain, phrases, 0.8 if expect.kind is Kind.CHOICE else 0.08)
        if names := _evenly(filter(None, map(_spoken_name, expect.names))):
            names |= _evenly(_GAMES if expect.kind is Kind.COMMAND else ())
            chain = word_order.with_names(chain, names, _PLAYER_SHARES.get(expect.kind, _PLAYER_SHARE))
        return word_order.with_commands(chain, _commands(), _NAME_SHARES.get(expect.kind, _NAME_SHARE))

    def _reply(self, kind: Kind) -> Chain:
        match kind:
            case Kind.ENTRY:
                return word_order.entries(self._graded, self._articles)
            case Kind.ROW:
                return word_order.rows(_evenly(OBJECTS))
            case Kind.NUMBER:
                return word_order.numbers(_evenly(map(number_word, range(14))))
            case Kind.YES_NO:
                return word_order.short_reply(_wordings(("yes", "no", "wait")) | {"yes": 12, "no": 12})
            case Kind.CLAIM:
                return word_order.lists(
                    _evenly((*CLAIM_PHRASES, "yes", "no")), _evenly(sorted(CLAIM_WORDS)), 0.05
                )
            case Kind.CARDS:
                return word_order.lists(_evenly(CARD_PHRASES), _evenly(sorted(CARD_WORDS)), 0.6)
            case Kind.COMMAND | Kind.CHOICE | Kind.WISHES:
                return word_order.talk()

    @cached_property
    def _graded(self) -> dict[str, Weights]:
        return {slot: self._grade(slot) for slot in _SLOTS}

    def _grade(self, slot: str) -> Weights:
        own, judge = self._deck[slot], self._judge
        other = {"object": "place", "place": "object"}.get(slot)
        grades: list[tuple[float, Iterable[str]]] = [
            (1, own),
            (GENERATED, self._generated.get(slot, ())),
            (EQUIVALENT, (same for word in own for same in judge.equivalents_of(word, borderline=False))),
            (LOOSE_EQUIVALENT, (close for word in own for close in judge.equivalents_of(word))),
        ]
        if slot == "relation":
            grades.append((1, word_order.RELATIONS))
        else:
            grades.append((EVERYDAY, judge.everyday(f"{slot}s")))
        if other:
            grades += [(OTHER_SLOT, self._deck[other]), (LOOSE_EQUIVALENT, judge.everyday(f"{other}s"))]
        weights: dict[str, float] = {}
        for weight, words in sorted(grades, key=lambda grade: grade[0]):
            weights.update(
                {word.lower(): weight / (1 if weight == 1 else 4 ** word.count(" ")) for word in words}
            )
        return dict(sorted(weights.items())) | {ANY_WORD: UNLISTED_SHARE * sum(weights.values())}


def _wishes(expect: Expect, phrases: dict[str, float]) -> Chain:
    answers = _YES_OR_NO if "no" in expect.intents else _evenly(_GAMES)
    return word_order.wishes(phrases | dict.fromkeys(_GAMES, 12), _evenly(sorted(FIRST_NAMES)), answers)


def _commands() -> Weights:
    return _wordings(COMMANDS) | dict.fromkeys(_COMMONEST_COMMANDS, 20.0)


def _wordings(intents: Iterable[str]) -> dict[str, float]:
    weighted = (pair for name in intents for pair in weighted_wordings(name).items())
    return dict(sorted(weighted, key=lambda pair: pair[1]))


def _spoken_name(name: str) -> str:
    return " ".join(number_word(int(word)) if word.isdecimal() else word for word in plain_words(name))


def _evenly(words: Iterable[str]) -> dict[str, float]:
    return dict.fromkeys(words, 1.0)
