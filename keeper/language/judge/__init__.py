"""Marking a Room for Recall sheet as a fair reader would."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from keeper.games.deck import Deck
from keeper.games.recall import LINES, Ruling, Scene
from keeper.language.judge.entries import read_entry
from keeper.language.judge.gathering import gather
from keeper.language.judge.grammar import NAMING, Role
from keeper.language.judge.lexicon import Fit, Lexicon, Links, Lists, name_key
from keeper.language.judge.matching import Matcher, Wording
from keeper.language.judge.spelling import Dictionary
from keeper.language.judge.tagging import tag

LONGEST_ENTRY = 1000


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
    def __init__(self, deck: Deck, links: Links, lists: Lists, dictionary: Dictionary) -> None:
        self._deck = deck
        self._table = (links, lists)
        self.lexicon = Lexicon(links, lists, deck)
        self.dictionary = dictionary
        self._matchers: dict[Scene, tuple[Lexicon, Matcher]] = {}

    def mark_sheet(
        self, scene: Scene, entries: Sequence[str], rulings: Sequence[Ruling] = ()
    ) -> tuple[Mark, ...]:
        """One mark for each entry. A later ruling beats an earlier one."""
        binding = [ruling for ruling in rulings if _binds(ruling, scene)]
        most = max(LINES, len(scene.lines))
        marks = [self._mark(scene, entry, binding) for entry in entries[:most]]
        too_late = f"only the first {most if most > LINES else 'six'} entries count"
        return (*_each_line_once(marks), *(Mark(entry, Verdict.WRONG, too_late) for entry in entries[most:]))

    def gather(self, entries: Sequence[str], utterance: str) -> list[str]:
        """The sheet after one more utterance, in the player's own words. No card is consulted."""
        if len(utterance) > LONGEST_ENTRY:
            return [*entries, utterance]
        return gather(entries, utterance, self.lexicon, LONGEST_ENTRY)

    def equivalents_of(self, word: str, borderline: bool = True) -> frozenset[str]:
        """Everything that may stand for a word on a card."""
        return frozenset(
            self.lexicon.spellings[said]
            for role in (Role.DETAIL, Role.THING, Role.RELATION)
            for said, fit in self.lexicon.stand_ins(role, name_key(word)).items()
            if said != name_key(word) and (borderline or fit is Fit.SAME)
        )

    def knows(self, word: str) -> bool:
        """Whether it is a detail, thing or relation of the table or the deck."""
        return self.lexicon.role(name_key(word)) is not None

    def everyday(self, slot: str) -> tuple[str, ...]:
        """The table's common "details", "objects" or "places", whether or not a card has them."""
        return self.lexicon.everyday[slot]

    def vocabulary(self) -> frozenset[str]:
        """Every detail, thing and relation that the judge knows."""
        return frozenset(self.lexicon.spellings.values())

    def _matcher(self, scene: Scene) -> tuple[Lexicon, Matcher]:
        if scene not in self._matchers:
            lexicon = self.lexicon
            if scene not in self._deck.scenes:
                lexicon = Lexicon(*self._table, Deck(self._deck.name, (*self._deck.scenes, scene)))
            self._matchers[scene] = lexicon, Matcher(scene, lexicon, self.dictionary)
        return self._matchers[scene]

    def _mark(self, scene: Scene, entry: str, rulings: Sequence[Ruling]) -> Mark:
        if len(entry) > LONGEST_ENTRY:
            return Mark(entry, Verdict.WRONG, "it is over a thousand characters long")
        lexicon, matcher = self._matcher(scene)
        tokens = tag(entry, lexicon, matcher.speller)
        match = matcher.best(read_entry(tokens, lexicon))
        near = match.line if match.nearness else None
        for ruling in reversed(rulings):
            ruled = Wording(tag(ruling.wording[:LONGEST_ENTRY], lexicon, matcher.speller), lexicon)
            if ruled.covers(Wording(tokens, lexicon)):
                if ruling.line is None:
                    return Mark(entry, Verdict.WRONG, "the table refused that wording", near=near)
                return Mark(entry, Verdict.RIGHT, "the table allowed that wording", ruling.line)
        if not any(token.role in (*NAMING, Role.UNKNOWN) for token in tokens):
            return Mark(entry, Verdict.WRONG, "no answer was given")
        if match.fit is Fit.NONE:
            return Mark(entry, Verdict.WRONG, match.reason, near=near)
        return Mark(entry, _VERDICTS[match.fit], match.reason, match.line)


def _binds(ruling: Ruling, scene: Scene) -> bool:
    has_line = ruling.line is None or 0 <= ruling.line < len(scene.lines)
    return has_line and ruling.card.casefold() == scene.code.casefold()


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
