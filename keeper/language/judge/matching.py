"""Comparing a reading with the lines of one card, and saying why it does or does not score."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from keeper.games.recall import Scene
from keeper.language.judge.clauses import Reading
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.entries import read_entry, tidy
from keeper.language.judge.grammar import USUAL_RELATIONS, Role, Token
from keeper.language.judge.lexicon import Fit, Lexicon, name_key
from keeper.language.judge.phrases import SALAD, PhraseMatcher, why_undecided
from keeper.language.judge.spelling import Dictionary, Speller

_ROLES = {"detail": Role.DETAIL, "object": Role.THING, "relation": Role.RELATION, "place": Role.THING}
_WEIGHTS = {"detail": 2, "object": 4, "relation": 1, "place": 2}
_MOST_MODIFIERS = 2  # "coffee" and "kitchen" in "a coffee mug under the kitchen table"
_MOST_EXTRA_DETAILS = 4
_NOTHING_LIKE_IT = "nothing like that was on the card"


class Part(NamedTuple):
    fit: Fit
    said: Token | None


@dataclass(frozen=True)
class Match:
    fit: Fit
    line: int
    nearness: int  # 0 when nothing but a relation is shared
    reason: str


class Matcher:
    def __init__(self, scene: Scene, lexicon: DeckLexicon, dictionary: Dictionary) -> None:
        self._scene = scene
        self._lexicon = lexicon
        self._keys = [{slot: name_key(getattr(line, slot)) for slot in _ROLES} for line in scene.lines]
        self._plain = [at for at, line in enumerate(scene.lines) if line not in lexicon.wanted]
        words = [self._words_of(at) for at in range(len(scene.lines))]
        own = {word for each in words for word in each}
        wanted = own | {(Role.RELATION, key) for key in USUAL_RELATIONS if lexicon.role(key)}
        stand_ins = {key for _, key in wanted} | {
            said for word in wanted for said in lexicon.stand_ins(*word)
        }
        names = {key for role, key in own if role is not Role.RELATION}
        self.speller = Speller(lexicon, dictionary, names, stand_ins & lexicon.spellings.keys())
        self._phrases = {
            at: PhraseMatcher(line, lexicon, self.speller, names)
            for at, line in enumerate(scene.lines)
            if at not in self._plain
        }

    def best(self, tokens: Sequence[Token]) -> Match:
        readings = read_entry(tokens, self._lexicon)
        compared = [
            (reading, line, self._parts(reading, line)) for reading in readings for line in self._plain
        ]
        matches = [self._match(*each) for each in compared if each[2]["object"].fit]
        if not matches:
            matches = [self._match(*each) for each in compared[: len(self._plain)]]
        for line, matcher in self._phrases.items():
            fit, nearness, reason = matcher.compare(tokens, readings)
            matches.append(Match(fit, line, nearness, reason or _NOTHING_LIKE_IT))
        return max(matches, key=lambda match: (match.fit, match.nearness))

    def _words_of(self, line: int) -> set[tuple[Role, str]]:
        if line in self._plain:
            return {(_ROLES[slot], key) for slot, key in self._keys[line].items()}
        wanted = self._lexicon.wanted[self._scene.lines[line]]
        keys = filter(self._lexicon.role, wanted.names)
        return {(Role.RELATION, self._keys[line]["relation"]), *product((Role.DETAIL, Role.THING), keys)}

    def _parts(self, reading: Reading, line: int) -> dict[str, Part]:
        details = [self._part("detail", line, said) for said in reading.details]
        return {
            "detail": max(details, key=lambda part: part.fit, default=Part(Fit.NONE, None)),
            "object": self._part("object", line, reading.object),
            "relation": self._part("relation", line, reading.relation),
            "place": self._part("place", line, reading.place),
        }

    def _part(self, slot: str, line: int, said: Token | None) -> Part:
        if said is None:
            return Part(Fit.NONE, None)
        role, wanted = _ROLES[slot], self._keys[line][slot]
        fit = self._lexicon.fit(role, wanted, said.key)
        if fit and said.key != wanted and role is not Role.RELATION:
            rivals = [keys[slot] for at, keys in enumerate(self._keys) if at != line]
            suits_another = any(self._lexicon.fit(role, rival, said.key) > fit for rival in rivals)
            if suits_another or self._on_another_line(said, line):
                fit = Fit.NONE
        return Part(fit, said)

    def _on_another_line(self, said: Token, line: int) -> bool:
        slots = ("detail",) if said.role is Role.DETAIL else ("object", "place")
        lines = [at for at, keys in enumerate(self._keys) if any(keys[slot] == said.key for slot in slots)]
        return bool(lines) and line not in lines

    def _match(self, reading: Reading, line: int, parts: dict[str, Part]) -> Match:
        nearness = sum(_WEIGHTS[slot] for slot, part in parts.items() if part.fit)
        nearness = nearness if nearness > _WEIGHTS["relation"] else 0
        if (
            fault := self._fault(reading, line)
            or self._miss(parts, line, nearness)
            or self._clash(reading, line)
        ):
            return Match(Fit.NONE, line, nearness, fault)
        doubts = self._doubts(reading, line, parts)
        if doubts:
            return Match(Fit.CLOSE, line, nearness, " and ".join(doubts))
        card = self._scene.lines[line]
        return Match(Fit.SAME, line, nearness, f"the {card.detail} {card.object} {self._where(line)}")

    def _fault(self, reading: Reading, line: int) -> str | None:
        if why := why_undecided(reading):
            return why
        things = (*reading.modifiers, *reading.others)
        things += tuple(said._replace(role=Role.DETAIL) for said in reading.modifiers)
        rivals = [said for said in reading.rivals if not said.guessed and not self._fits_line(said, line)]
        is_a_list = len(reading.modifiers) > _MOST_MODIFIERS
        return SALAD if rivals or is_a_list or any(self._is_stray(said, line) for said in things) else None

    def _is_stray(self, said: Token, line: int) -> bool:
        return not said.guessed and self._on_another_line(said, line)

    def _fits_line(self, said: Token, line: int) -> bool:
        """Whether an extra thing only names the object or the place again."""
        slots = ("object", "place") if said.role is Role.THING else ()
        return any(self._part(slot, line, said).fit for slot in slots)

    def _miss(self, parts: dict[str, Part], line: int, nearness: int) -> str | None:
        card = self._scene.lines[line]
        detail, thing, relation, place = (parts[slot] for slot in _ROLES)
        if not nearness:
            return _NOTHING_LIKE_IT
        if not thing.fit:
            if place.fit:
                return f"right place, but it was the {card.detail} {card.object}"
            return f"the {card.detail} thing was the {card.object}, {self._where(line)}"
        misplaced = not place.fit or (relation.said is not None and not relation.fit)
        if not detail.fit and misplaced:
            return f"right {card.object}, but it was {card.detail} and {self._where(line)}"
        if not detail.fit:
            missing = "" if detail.said else "the detail is missing: "
            return f"right {card.object}, but {missing}it was {card.detail}"
        if misplaced:
            missing = "" if place.said else "the place is missing: "
            return f"right {card.object}, but {missing}it was {self._where(line)}"
        return None

    def _extra_details(self, reading: Reading, line: int) -> list[Token]:
        return [
            said for said in reading.details if not said.guessed and not self._part("detail", line, said).fit
        ]

    def _clash(self, reading: Reading, line: int) -> str | None:
        card, extras = self._scene.lines[line], self._extra_details(reading, line)
        for said in extras:
            if self._lexicon.rivals(self._keys[line]["detail"], said.key):
                return f"right {card.object}, but it was {card.detail}, not {said.text} as well"
        strays = {said.key for said in extras if self._on_another_line(said, line)}
        return SALAD if len(strays) > 1 or len({said.key for said in extras}) > _MOST_EXTRA_DETAILS else None

    def _doubts(self, reading: Reading, line: int, parts: dict[str, Part]) -> list[str]:
        card = self._scene.lines[line]
        doubts = [
            f"{part.said.text} is close to {getattr(card, slot)}"
            for slot, part in parts.items()
            if part.said and part.fit is Fit.CLOSE
        ]
        if reading.relation is None:
            doubts.append(f"it does not say {self._where(line)}")
        extras = self._extra_details(reading, line)
        return doubts + [
            f"{said.text} belongs to another line" for said in extras if self._is_stray(said, line)
        ]

    def _where(self, line: int) -> str:
        return self._scene.lines[line].where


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
