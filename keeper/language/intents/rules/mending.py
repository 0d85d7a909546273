"""Mending an entry as a scribe would: "door, not floor", "oh, and the scarf was striped".

The sheet shows which of the words are the old ones. No card is consulted.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from keeper.language.intents.remark import Remark
from keeper.language.intents.rules.terms import (
    DETAIL,
    NOUNS,
    OBJECT,
    PLACE,
    RELATION,
    Term,
    sound_gap,
    terms_of,
)
from keeper.language.judge import Judge
from keeper.language.judge.grammar import PHRASES, Role

_SOUNDS_ALIKE = 0.42
_REJECTION_REACH = 3  # words: "not on the floor"
_REPLACES = 2.0  # the least fit at which a new word takes an old one's place


class Mending:
    """What one remark says about a sheet. An entry is given by its index."""

    def __init__(self, remark: Remark, sheet: Sequence[str], judge: Judge) -> None:
        self._remark, self._sheet, self._judge = remark, sheet, judge
        self._entries = [self._terms_of(entry) for entry in sheet]

    @cached_property
    def terms(self) -> list[Term]:
        """The remark's, without those that are only about the sheet, such as "change" or "wrong"."""
        remark, on_sheet = self._remark, {term.key for entry in self._entries for term in entry}
        places = {word.start: at for at, word in enumerate(remark.spoken)}
        free = remark.outside(remark.find("about-the-sheet", "placeholder"))
        terms: list[Term] = []
        previous = -1
        for term in terms_of(remark.source, self._judge.lexicon):
            at = places.get(term.token.start)
            if (
                at is None
                or _is_a_gloss(remark, at)
                or not (term.is_known or 1 < len(term.key) <= len(remark.words[at]))
            ):
                continue
            if at in free or (term.is_a_name and (term.key in on_sheet or term.slots in ({PLACE}, {OBJECT}))):
                goes_on = bool(terms) and terms[-1].rejected and not terms[-1].slots & NOUNS
                terms.append(replace(term, rejected=self._is_rejected(previous, at, goes_on)))
                previous = at
        return terms

    @property
    def rejects_a_word(self) -> bool:
        return any(
            term.rejected and self._held(entry, term) for entry in self._entries for term in self.terms
        )

    @property
    def has_strange_words(self) -> bool:
        return any(not term.is_known and not term.rejected for term in self.terms)

    def mentioned(self) -> int | None:
        """The entry whose words it uses. Of equals, the latest."""

        def weight(index: int) -> float:
            return sum(
                (4 if term.rejected else 2 if OBJECT in held.slots else 1)
                * (0.3 if held.is_a_relation else 1)
                for term in self.terms
                if (held := self._held(self._entries[index], term))
            )

        best = max(reversed(range(len(self._sheet))), key=weight)
        return best if weight(best) >= 1 else None

    def quoted(self) -> int | None:
        """The entry that shares most words of any kind: it may be talk that was taken down."""
        said = {word for word in self._remark.words if len(word) > 2 and (word,) not in PHRASES}
        shared = [len(said & set(Remark.of(entry).words)) for entry in self._sheet]
        return max(reversed(range(len(shared))), key=shared.__getitem__) if any(shared) else None

    def misheard(self) -> int | None:
        """The entry with a word that sounds like one of the remark's."""
        gaps = [
            (self._gap(term, held), -index)
            for index, entry in enumerate(self._entries)
            for held in entry
            for term in self.terms
            if term.key != held.key and not term.rejected and term.slots & held.slots - {RELATION}
        ]
        return -min(gaps)[1] if gaps and min(gaps)[0] < _SOUNDS_ALIKE else None

    def new_terms(self, index: int) -> list[Term]:
        """A strange word counts only if it is all that is new, or sounds like the word that it replaces."""
        entry = self._entries[index]
        new = [term for term in self.terms if all(term.key != held.key for held in entry)]
        new = [term for term in new if not term.rejected] or ([] if self.rejects_a_word else new)
        new = list({term.key: term for term in new}.values())
        names = [term for term in new if not term.is_a_relation]
        if names and not any(term.slots == {PLACE} for term in names):
            new = names  # the "on" of "the word on number two" is not a new relation
        alike = [term for term in names if self._sounds_like_one_of(entry, term)]
        likely = [t for t in new if t in alike or (t.is_known and (not alike or len(t.slots) == 1))]
        return likely or (new if len(new) == 1 else [])

    def shares(self, index: int) -> set[str]:
        """The parts of the entry that the remark repeats."""
        held = filter(None, (self._held(self._entries[index], term) for term in self.terms))
        return {slot for each in held for slot in each.slots} - {RELATION}

    def only_respells(self, index: int) -> bool:
        """Whether it repeats part of the entry, and all that differs could have been misheard."""
        new = [term for term in self.new_terms(index) if not term.is_a_relation]
        alike = all(self._sounds_like_one_of(self._entries[index], term) for term in new)
        return bool(new and alike and self.shares(index))

    def mended(self, index: int) -> str:
        entry, settled = self._sheet[index], set[str]()
        for term in self.new_terms(index):
            entry = self._with(entry, term, settled)
            settled.add(term.key)
        return entry

    def _is_rejected(self, previous: int, at: int, goes_on: bool) -> bool:
        """`goes_on` is for the rest of a phrase that is being rejected."""
        between = self._remark.part(previous + 1, at)
        cues = between.find("rejecting", "adding", "becoming")
        if not cues:
            return goes_on and not self._remark.pauses & set(range(previous + 1, at + 1))
        rejections = [cue for cue in cues if cue.name == "rejecting"]
        is_near = bool(rejections) and len(between.words) - rejections[-1].end < _REJECTION_REACH
        return is_near and cues[-1].name == "rejecting"

    def _with(self, entry: str, term: Term, settled: set[str]) -> str:
        words = self._remark.source[term.token.start : term.token.end].lower()
        as_said, held = Remark.of(entry), self._terms_of(entry)
        gaps = [as_said.spoken[found.start] for found in as_said.find("placeholder")]
        if gaps and term.slots & NOUNS:
            return entry[: gaps[0].start] + words + entry[gaps[0].end :]
        old = max((t for t in held if t.key not in settled), key=lambda t: self._fit(term, t), default=None)
        if old and self._fit(term, old) >= _REPLACES:
            return _with_its_article(entry[: old.token.start], words) + entry[old.token.end :]
        objects = [each.token.start for each in held if OBJECT in each.slots]
        if DETAIL in term.slots and objects:
            return _with_its_article(entry[: objects[0]], f"{words} ") + entry[objects[0] :]
        return f"{entry.rstrip(' .')} {'the ' * (term.slots == {PLACE})}{words}"

    def _fit(self, new: Term, old: Term) -> float:
        """How likely the new word is to replace the old."""
        said, same_part = [term for term in self.terms if term.key == old.key], bool(new.slots & old.slots)
        by_sound = 3 * max(0.0, 1 - self._gap(new, old) / (2 * _SOUNDS_ALIKE))
        if any(term.rejected for term in said):
            return 4 + 2 * same_part + by_sound
        if new.is_known and old.is_known and not same_part:
            return 0
        only_points_to_it = bool(said) and self._gap(new, old) >= _SOUNDS_ALIKE
        is_a_place = new.key in self._judge.lexicon.only_places and PLACE in old.slots
        return 2.5 * same_part + by_sound + 0.4 * is_a_place - only_points_to_it * (0.3 if same_part else 1.3)

    def _terms_of(self, entry: str) -> list[Term]:
        return terms_of(entry, self._judge.lexicon, self._remark.words)

    def _held(self, entry: Sequence[Term], term: Term) -> Term | None:
        return next((t for t in entry if self._judge.lexicon.alike(Role.THING, t.key, term.key)), None)

    def _sounds_like_one_of(self, entry: Sequence[Term], term: Term) -> bool:
        return any(self._gap(term, held) < _SOUNDS_ALIKE for held in entry if not held.is_a_relation)

    def _gap(self, first: Term, second: Term) -> float:
        return sound_gap(first, second, self._judge.dictionary)


def _is_a_gloss(remark: Remark, at: int) -> bool:
    """ "Brass, as in the metal" only explains the new word."""
    clause_start = max((pause for pause in remark.pauses if pause <= at), default=0)
    cues = remark.part(clause_start, at + 1).find("gloss", "rejecting", "correcting")
    return bool(cues) and cues[-1].name == "gloss"


def _with_its_article(before: str, words: str) -> str:
    """ "A" or "an", to suit the new word."""
    *earlier, last = before.split() or [""]
    if last.lower() not in ("a", "an"):
        return before + words
    return " ".join([*earlier, last[0] + "n" * (words[0] in "aeiou"), words])
