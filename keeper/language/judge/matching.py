"""Comparing a reading with the lines of one card, and saying why it does or does not score."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from keeper.games.recall import Scene, SceneLine
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.entries import read_entry, tidy
from keeper.language.judge.grammar import USUAL_RELATIONS, Role, Token
from keeper.language.judge.lexicon import Fit, Lexicon, name_key
from keeper.language.judge.phrases import PhraseMatcher
from keeper.language.judge.spelling import Dictionary, Speller

_NOTHING_LIKE_IT = "nothing like that was on the card"


@dataclass(frozen=True)
class Match:
    fit: Fit
    line: int
    nearness: int  # 0 when nothing but a relation is shared
    reason: str
    reworded: str


class Matcher:
    def __init__(self, scene: Scene, lexicon: DeckLexicon, dictionary: Dictionary) -> None:
        self._lexicon = lexicon
        own = {word for line in scene.lines for word in _words_of(line, lexicon)}
        wanted = own | {(Role.RELATION, key) for key in USUAL_RELATIONS if lexicon.role(key)}
        stand_ins = {key for _, key in wanted} | {
            said for word in wanted for said in lexicon.stand_ins(*word)
        }
        names = {key for role, key in own if role is not Role.RELATION}
        self.speller = Speller(lexicon, dictionary, names, stand_ins & lexicon.spellings.keys())
        self._lines = [PhraseMatcher(line, lexicon, self.speller, names) for line in scene.lines]

    def best(self, tokens: Sequence[Token]) -> Match:
        readings = read_entry(tokens, self._lexicon)
        outcomes = (matcher.compare(tokens, readings) for matcher in self._lines)
        matches = (
            Match(fit, line, nearness, reason or _NOTHING_LIKE_IT, reworded)
            for line, (fit, nearness, reason, reworded) in enumerate(outcomes)
        )
        return max(matches, key=lambda match: (match.fit, match.nearness))


def _words_of(line: SceneLine, lexicon: DeckLexicon) -> set[tuple[Role, str]]:
    keys = filter(lexicon.role, lexicon.wanted_of(line).names)
    return {(Role.RELATION, name_key(line.relation)), *product((Role.DETAIL, Role.THING), keys)}


class Wording:
    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        reading = read_entry(tokens, lexicon)[0]
        spoken = [token for token in tidy(tokens, lexicon) if token.role not in (Role.ARTICLE, Role.PAUSE)]
        self._words = [token.key for token in spoken]
        self._strange = {token.key for token in spoken if token.role is Role.UNKNOWN}
        self._relation = reading.relation.key if reading.relation else ""
        self._whole = bool(reading.details and reading.object and reading.place)
        self._has_object = reading.object is not None
        self._parts = (
            {detail.key for detail in reading.details},
            [thing and thing.key for thing in (reading.object, reading.place)],
            {thing.key for thing in (*reading.rivals, *reading.others)},
            reading.choices,
            reading.denied or (not self._whole and any(token.role is Role.NOT for token in spoken)),
        )

    def covers(self, other: "Wording") -> bool:
        if self._words == other._words:
            return bool(self._words)
        # When a part is missing, a word that keeper does not know may be standing in for it.
        same_strange_words = self._whole or self._strange == other._strange
        return (
            self._has_object
            and self._parts == other._parts
            and same_strange_words
            and self._lexicon.alike(Role.RELATION, self._relation, other._relation)
        )
