"""The details, things and relations that keeper knows, and which may stand for which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import product

from keeper.language.judge.grammar import Role
from keeper.language.text import key_of, plain_words

# section -> "same", "close" or "heard" -> word -> its stand-ins
Links = Mapping[str, Mapping[str, Mapping[str, Sequence[str]]]]
# list name -> rows of words
Lists = Mapping[str, Sequence[Sequence[str]]]

_SECTIONS = {"details": Role.DETAIL, "things": Role.THING, "relations": Role.RELATION}
_ROUGH_COUNTS = ("single", "lone", "pair", "couple", "hundred", "thousand", "many", "lot")
_ARTICLES = ("a", "an", "the")


class Fit(IntEnum):
    NONE = 0
    CLOSE = 1
    SAME = 2


class Lexicon:
    """Words are held by their keys (see `key_of`). A link is one step: it never leads on to another."""

    def __init__(self, links: Links, lists: Lists) -> None:
        self.spellings: dict[str, str] = {}
        self.phrases: set[tuple[str, ...]] = set()
        self._roles: dict[str, set[Role]] = defaultdict(set)
        self._fits: dict[tuple[Role, str], dict[str, Fit]] = defaultdict(dict)
        self._heard: dict[str, set[str]] = defaultdict(set)
        for section, role in _SECTIONS.items():
            self._add_links(role, links.get(section, {}))
            for group in lists.get(section, ()):
                self._add_group(role, group)
        self._families = [self._add_all(Role.DETAIL, row) for row in lists.get("rivals", ())]
        self._opinions = frozenset(word for row in lists.get("opinions", ()) for word in row)
        self.features = self._add_rows(Role.DETAIL, lists.get("features", ()))
        self.scenery = self._add_rows(Role.THING, lists.get("scenery", ()))
        self.parts = frozenset(key_of(word) for row in lists.get("parts", ()) for word in row)
        self.everyday = {
            name: tuple(word for row in lists.get(f"everyday_{name}", ()) for word in row)
            for name in ("details", "objects", "places")
        }
        for name, words in self.everyday.items():
            self._add_all(Role.DETAIL if name == "details" else Role.THING, words)
        self.has_sentences = False  # whether any line is more than a word for each part
        self.grounds = frozenset(key_of(word) for row in lists.get("grounds", ()) for word in row)
        self.undescribed: set[str] = set()  # the keys of things whose line has no detail
        self.people: set[str] = set()  # the keys of proper names
        self.only_places: frozenset[str] = frozenset()

    def role(self, key: str) -> Role | None:
        roles = self._roles.get(key)
        if not roles:
            return None
        if Role.RELATION in roles:
            return Role.RELATION
        return Role.EITHER if len(roles) > 1 else next(iter(roles))

    def fit(self, role: Role, wanted: str, said: str) -> Fit:
        return Fit.SAME if wanted == said else self.stand_ins(role, wanted).get(said, Fit.NONE)

    def stand_ins(self, role: Role, wanted: str) -> Mapping[str, Fit]:
        return self._fits.get((role, wanted), {})

    def alike(self, role: Role, first: str, second: str) -> bool:
        return Fit.SAME in (self.fit(role, first, second), self.fit(role, second, first))

    def heard_as(self, key: str) -> frozenset[str]:
        """The words of which this one is a usual slip: "poker dot" for "polka dot"."""
        return frozenset(self._heard.get(key, ()))

    def rivals(self, first: str, second: str) -> bool:
        """Whether two details exclude each other, as two patterns or two materials do."""
        return any(first in family and second in family for family in self._families)

    def may_replace(self, said: str, wanted: str) -> bool:
        """A colour can be changed only by a colour, or by a word that keeper cannot place."""
        if wanted[:1].isdigit():
            return said[:1].isdigit() or said in _ROUGH_COUNTS
        kinds = [family for family in self._families if wanted in family]
        meant = {said, *self.stand_ins(Role.DETAIL, said)}
        is_another_kind = kinds and self.role(said) is Role.DETAIL and all(map(meant.isdisjoint, kinds))
        return not (is_another_kind or said in self._opinions)

    def add(self, role: Role, phrase: str) -> str:
        key = name_key(phrase)
        self._roles[key].add(role)
        self.spellings.setdefault(key, phrase)
        self.phrases.add(without_article(plain_words(phrase)))
        return key

    def _add_all(self, role: Role, phrases: Iterable[str]) -> frozenset[str]:
        return frozenset([self.add(role, phrase) for phrase in phrases])

    def _add_rows(self, role: Role, rows: Iterable[Sequence[str]]) -> frozenset[str]:
        return self._add_all(role, (phrase for row in rows for phrase in row))

    def link(self, role: Role, wanted: str, said: str, fit: Fit) -> None:
        fits = self._fits[role, wanted]
        fits[said] = max(fit, fits.get(said, Fit.NONE))

    def _add_group(self, role: Role, phrases: Sequence[str]) -> None:
        keys = self._add_all(role, phrases)
        for wanted in keys:
            self._fits[role, wanted].update(dict.fromkeys(keys - {wanted}, Fit.SAME))

    def _add_links(self, role: Role, links: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        heads = self._add_all(role, (word for words in links.values() for word in words))
        for grade, fit in (("same", Fit.SAME), ("close", Fit.CLOSE)):
            for word, stand_ins in links.get(grade, {}).items():
                for said in self._add_all(role, stand_ins):
                    self.link(role, name_key(word), said, fit)
                    # A word with an entry of its own lists its own stand-ins.
                    if said not in heads and role is not Role.RELATION:
                        self.link(role, said, name_key(word), fit)
        if role is Role.RELATION:
            self._share_relations(links)
        for word, slips in links.get("heard", {}).items():
            for slip in slips:
                self._heard[key_of(slip)].add(name_key(word))

    def _share_relations(self, links: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        """A card may say "beneath" or "next to", and takes whatever "under" or "by" would."""
        for word, others in links.get("same", {}).items():
            fits = {**self._fits[Role.RELATION, name_key(word)], name_key(word): Fit.SAME}
            for other, (said, fit) in product(map(name_key, others), fits.items()):
                self.link(Role.RELATION, other, said, fit)


def name_key(phrase: str) -> str:
    """The key of a word as a card or the table gives it, which may have its own article."""
    words = plain_words(phrase)
    return key_of(" ".join(words[1:]) if words and words[0] in _ARTICLES and words[1:] else phrase)


def without_article(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[1:] if len(words) > 1 and words[0] in _ARTICLES else words
