"""Marking a Room for Recall sheet as a fair reader would."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from keeper.games.deck import Deck
from keeper.games.recall import LINES, Ruling, Scene, SceneLine
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.grammar import TELLING, Role
from keeper.language.judge.lexicon import Fit, Links, Lists, name_key
from keeper.language.judge.matching import Matcher, Wording
from keeper.language.judge.precedents import Precedent, are_opposites, precedent_in
from keeper.language.judge.spelling import Dictionary
from keeper.language.judge.tagging import tag
from keeper.language.judge.wanted import Need, Want

LONGEST_ENTRY = 1000
_EVERYDAY_USES = 20_000  # the tables have the synonyms of so common a word, so it means something else
_REFUSED = "the table refused that wording"


class Verdict(StrEnum):
    RIGHT = "right"
    BORDERLINE = "borderline"  # scores, and is announced
    WRONG = "wrong"


_VERDICTS = {Fit.SAME: Verdict.RIGHT, Fit.CLOSE: Verdict.BORDERLINE, Fit.NONE: Verdict.WRONG}


@dataclass(frozen=True)
class Mark:
    entry: str
    verdict: Verdict
    reason: str  # short, and fit to be spoken after the reveal
    line: int | None = None  # the index of the line that it earns
    near: int | None = None  # for a wrong entry, the index of the line that it came closest to

    @property
    def points(self) -> int:
        return 0 if self.verdict is Verdict.WRONG else 1


class Judge:
    def __init__(
        self, deck: Deck, links: Links, lists: Lists, dictionary: Dictionary, generated: Collection[str] = ()
    ) -> None:
        self._deck = deck
        self._table = (links, lists)
        self.lexicon = DeckLexicon(links, lists, deck, generated)
        self.dictionary = dictionary
        self._precedents: dict[Ruling, Precedent | None] = {}
        self._matchers: dict[Scene, tuple[DeckLexicon, Matcher]] = {}
        self._mark = lru_cache(maxsize=256)(self._new_mark)  # a sheet is marked afresh whenever it is shown

    def mark_sheet(
        self, scene: Scene, entries: Sequence[str], rulings: Sequence[Ruling] = (), exact: bool = False
    ) -> tuple[Mark, ...]:
        """One mark for each entry. A later ruling beats an earlier one. If `exact`, no synonym will do."""
        binding = tuple(ruling for ruling in rulings if ruling.binds(scene))
        most = max(LINES, len(scene.lines))
        marks = [self._mark(scene, entry, binding, exact) for entry in entries[:most]]
        marks = [
            mark
            if mark.points or exact or mark.reason == _REFUSED
            else self._by_precedent(scene, mark, rulings)
            for mark in marks
        ]
        too_late = f"only the first {most if most > LINES else 'six'} entries count"
        return (*_each_line_once(marks), *(Mark(entry, Verdict.WRONG, too_late) for entry in entries[most:]))

    def strange_word_in(self, scene: Scene, mark: Mark) -> tuple[str, str] | None:
        """The one unknown word but for which a wrong entry would score, and the line's own word."""
        if mark.near is None or mark.reason == _REFUSED or self._mark(scene, mark.entry, ()).points:
            return None
        lexicon, _ = self._matcher(scene)
        precedent = precedent_in(mark.entry, scene.lines[mark.near], lexicon)
        if not precedent or not (applied := precedent.applied_to(mark.entry, lexicon)):
            return None
        entry, said = applied
        is_a_name = not all(word.isalpha() and word.islower() for word in said.split())  # or a number
        is_known = any(
            lexicon.role(key) or key in lexicon.in_the_thesaurus or self.dictionary.uses(key) > _EVERYDAY_USES
            for key in precedent.said
        )
        if is_a_name or is_known or are_opposites(said, precedent.meant) or precedent.meant[0].isdigit():
            return None
        return (said, precedent.meant) if self._mark(scene, entry, ()).points else None

    def equivalents_of(self, word: str, borderline: bool = True) -> frozenset[str]:
        """Everything that may stand for a word on a card."""
        return frozenset(
            self.lexicon.spellings[said]
            for role in (Role.DETAIL, Role.THING, Role.RELATION)
            for said, fit in self.lexicon.stand_ins(role, name_key(word)).items()
            if said != name_key(word) and (borderline or fit is Fit.SAME)
        )

    def needed_for(self, line: SceneLine) -> tuple[str, str, str]:
        """The detail, the thing and the place that an answer must give. Its other words may be left out."""
        wanted = self.lexicon.wanted_of(line)

        def named(wants: Sequence[Want], need: Need) -> list[str]:
            return [
                *dict.fromkeys(
                    want.written.lower() if need is Need.DETAIL else want.text
                    for want in wants
                    if want.need is need
                )
            ]

        details, names, places = (
            named(wanted.thing, Need.DETAIL),
            named(wanted.thing, Need.NAME),
            named(wanted.place, Need.NAME),
        )
        return " or ".join(details), " and ".join(names), " or ".join(places)

    def knows(self, word: str) -> bool:
        """Whether it is a detail, thing or relation of the table or the deck."""
        return self.lexicon.role(name_key(word)) is not None

    def everyday(self, slot: str) -> tuple[str, ...]:
        """The table's common "details", "objects" or "places", whether or not a card has them."""
        return self.lexicon.everyday[slot]

    def vocabulary(self) -> frozenset[str]:
        """Every detail, thing and relation that the judge knows."""
        return frozenset(self.lexicon.spellings.values())

    def _matcher(self, scene: Scene) -> tuple[DeckLexicon, Matcher]:
        if scene not in self._matchers:
            lexicon = self.lexicon
            if scene not in self._deck.scenes:
                lexicon = DeckLexicon(*self._table, Deck(self._deck.name, (*self._deck.scenes, scene)))
            self._matchers[scene] = lexicon, Matcher(scene, lexicon, self.dictionary)
        return self._matchers[scene]

    def _by_precedent(self, scene: Scene, mark: Mark, rulings: Sequence[Ruling]) -> Mark:
        """A word that the table has allowed on one of the deck's cards stands in on all of them."""
        latest = {(ruling.card.casefold(), ruling.wording): ruling for ruling in rulings}.values()
        for ruling in latest if len(mark.entry) <= LONGEST_ENTRY else ():
            precedent = self._precedent(ruling)
            if precedent and (applied := precedent.applied_to(mark.entry, self.lexicon)):
                entry, said = applied
                if (again := self._mark(scene, entry, ())).points:
                    return replace(
                        again, entry=mark.entry, reason=f"the table has allowed {said} for {precedent.meant}"
                    )
        return mark

    def _precedent(self, ruling: Ruling) -> Precedent | None:
        if ruling not in self._precedents:
            ruled = next((scene for scene in self._deck.scenes if ruling.binds(scene)), None)
            line = ruled.lines[ruling.line] if ruled and ruling.line is not None else None
            self._precedents[ruling] = (
                precedent_in(ruling.wording[:LONGEST_ENTRY], line, self.lexicon) if line else None
            )
        return self._precedents[ruling]

    def _new_mark(self, scene: Scene, entry: str, rulings: Sequence[Ruling], exact: bool = False) -> Mark:
        if len(entry) > LONGEST_ENTRY:
            return Mark(entry, Verdict.WRONG, "it is over a thousand characters long")
        lexicon, matcher = self._matcher(scene)
        tokens = tag(entry, lexicon, matcher.speller)
        match = matcher.best(tokens)
        near = match.line if match.nearness else None
        for ruling in reversed(rulings):
            ruled = Wording(tag(ruling.wording[:LONGEST_ENTRY], lexicon, matcher.speller), lexicon)
            if ruled.covers(Wording(tokens, lexicon)):
                if ruling.line is None:
                    return Mark(entry, Verdict.WRONG, _REFUSED, near=near)
                return Mark(entry, Verdict.RIGHT, "the table allowed that wording", ruling.line)
        if not any(token.role in TELLING for token in tokens):
            return Mark(entry, Verdict.WRONG, "no answer was given")
        if match.fit is Fit.NONE:
            return Mark(entry, Verdict.WRONG, match.reason, near=near)
        if exact and match.reworded:
            return Mark(entry, Verdict.WRONG, f"the exact word was {match.reworded}", near=near)
        return Mark(entry, _VERDICTS[match.fit], match.reason, match.line)


def _each_line_once(marks: list[Mark]) -> list[Mark]:
    """A line's point goes to its clearest entry, and to the first of equals."""
    paid: dict[int, int] = {}
    for at, mark in sorted(enumerate(marks), key=lambda pair: pair[1].verdict is not Verdict.RIGHT):
        if mark.line is not None:
            paid.setdefault(mark.line, at)
    return [
        mark
        if mark.line is None or paid[mark.line] == at
        else Mark(mark.entry, Verdict.WRONG, "that line has already scored", near=mark.line)
        for at, mark in enumerate(marks)
    ]
