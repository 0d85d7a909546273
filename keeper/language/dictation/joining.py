"""What an entry becomes if a mention belongs to it, and how unlikely that is.

Costs are on one scale, on which beginning a new entry costs 1.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from keeper.language.dictation.entries import Entry, Slot, Word
from keeper.language.dictation.mentions import Mention
from keeper.language.judge import Judge
from keeper.language.judge.grammar import Role
from keeper.language.judge.lexicon import Fit
from keeper.language.sounds import distance

NEVER = math.inf
_SOUNDS_ALIKE = 0.5
_PUT_RIGHT, _UNASKED = 0.3, 1.2  # for a word that gives way, by whether the speaker said that it should
_ANOTHER_DETAIL, _STRANGE = 0.7, 0.5
_NAMED, _AFTER_AND, _LOOKING_BACK = 0.15, 0.7, 1.1
_IN_ANOTHER_SLOT = 0.2


@dataclass(frozen=True)
class Setting:
    judge: Judge
    together: bool = False
    reviewing: bool = False  # the sheet has been read back


def readings(mention: Mention, judge: Judge) -> Iterator[tuple[float, Entry]]:
    """A noun by itself may be a thing or a place, and "glass" may be a detail."""
    said, lexicon = mention.entry, judge.lexicon
    if said.is_whole or not said.has(Slot.THING):
        yield 0, said
        return
    (noun,), details = said.at(Slot.THING), said.at(Slot.DETAIL)
    yield 2 * _IN_ANOTHER_SLOT * (noun.key in lexicon.only_places), said
    place = noun._replace(slot=Slot.PLACE, lead=noun.lead or "the", describing=details)
    yield _IN_ANOTHER_SLOT * (4 if mention.is_indefinite else 1), Entry((place,))
    if lexicon.role(noun.key) is Role.EITHER or (lexicon.role(noun.key) is None and not noun.lead):
        yield _IN_ANOTHER_SLOT / 2, Entry((*details, noun._replace(slot=Slot.DETAIL, lead="")))


class Join:
    """No word gives way unless the speaker shows which entry they mean, and that it is wrong."""

    def __init__(
        self, entry: Entry, mention: Mention, said: Entry, is_in_focus: bool, setting: Setting
    ) -> None:
        self._mention, self._said, self._is_in_focus = mention, said, is_in_focus
        self._setting, self._judge, self._before = setting, setting.judge, entry
        self._is_its_place = mention.holds and is_in_focus and self._is_another_thing(entry)
        if self._is_its_place:  # "a kettle", and then "a fork next to it"
            place = entry.at(Slot.THING)[0]._replace(slot=Slot.PLACE, describing=entry.at(Slot.DETAIL))
            self._before = entry = Entry((place,))
        self._entry = entry = entry.without(mention.denied)
        self._new = [
            word for word in said.words if not any(agree(word, old, self._judge) for old in entry.words)
        ]
        self._shared = {word.slot for word in said.words if word not in self._new} - {Slot.RELATION}
        self._ousted = {old: word for word in self._new for old in entry.words if self._ousts(word, old)}

    def cost(self) -> float:
        ousted = {old.slot: self._giving_way(old, word) for old, word in self._ousted.items()}
        if Slot.PLACE in ousted:
            ousted.pop(Slot.RELATION, None)
        return self._reach() + sum(ousted.values()) + self._awkwardness()

    def entry(self) -> Entry:
        words = [old for old in self._entry.words if old not in self._ousted]
        for word in self._said.words:
            same = next((old for old in self._before.at(word.slot) if word.slot is not Slot.DETAIL), None)
            is_fuller = same and same.key and (word.describing or not same.text.endswith(word.text))
            if (word in self._new or is_fuller) and (word.key or not self._entry.has(word.slot)):
                words = [old for old in words if not (same and old.slot is word.slot)]
                words.append(word._replace(lead=same.lead or word.lead) if same else word)
        words = list({(word.slot, word.key): word for word in words}.values())
        return (
            self._before
            if {*words} == {*self._before.words}
            else replace(self._before, words=tuple(words), written="")
        )

    def _is_another_thing(self, entry: Entry) -> bool:
        things = (*entry.at(Slot.THING), *self._said.at(Slot.THING))
        return len(things) == 2 and not (entry.is_whole or agree(things[0], things[1], self._judge))

    def _ousts(self, word: Word, old: Word) -> bool:
        if word.slot is not old.slot or not (word.key and old.key):
            return False
        if word.slot is not Slot.DETAIL:
            return True
        is_put_right = (self._mention.corrects or self._setting.reviewing) and not self._mention.denied
        is_said_again = any(agree(each, old, self._judge) for each in self._said.words)
        return not is_said_again and (
            is_put_right or " or " in old.key or self._judge.lexicon.rivals(word.key, old.key)
        )

    def _reach(self) -> float:
        """For being about this entry at all."""
        mention, said, entry, shared = self._mention, self._said, self._entry, self._shared
        has_another_thing = any(old.slot is Slot.THING for old in self._ousted)
        has_what_was_denied = entry != self._before and not has_another_thing
        if has_what_was_denied or self._is_its_place:
            return 0
        if shared and not has_another_thing and (shared != {Slot.DETAIL} or not said.has(Slot.THING)):
            return 0 if self._is_in_focus else _NAMED
        if said.is_whole and not shared and (entry.has(Slot.THING) or entry.has(Slot.PLACE)):
            return NEVER
        if self._is_in_focus:
            return _AFTER_AND * (mention.opens and not mention.refers)
        if self._ousted:
            return _NAMED
        return _LOOKING_BACK * (2 if said.has(Slot.THING) else 1)

    def _giving_way(self, old: Word, word: Word) -> float:
        gap, said = _gap(word, old, self._judge), self._said
        may_be_misheard = self._setting.reviewing or (self._entry.unsure and said.is_whole)
        if self._is_asked_for(word) or (may_be_misheard and gap < _SOUNDS_ALIKE):
            is_strange = gap >= _SOUNDS_ALIKE and word.key not in self._judge.lexicon.on_cards
            doubt = _STRANGE + 2 * self._mention.doubt if is_strange and word.slot is not Slot.RELATION else 0
            return _PUT_RIGHT * (1 + gap) + doubt
        # Those who share a sheet put each other right with a bare word.
        is_bare = self._setting.together and not word.lead and word.key in self._judge.lexicon.on_cards
        is_bare &= gap <= _SOUNDS_ALIKE or (word.slot is Slot.PLACE) == (
            word.key in self._judge.lexicon.only_places
        )
        is_slight = word.slot is Slot.DETAIL or (word.slot is Slot.RELATION and Slot.PLACE in self._shared)
        is_about_it = (self._is_in_focus or Slot.THING in self._shared) and not self._mention.opens
        return (
            _UNASKED + _PUT_RIGHT * gap
            if (is_slight or is_bare) and is_about_it and not said.is_whole
            else NEVER
        )

    def _is_asked_for(self, word: Word) -> bool:
        mention, shared = self._mention, self._shared
        is_about_it = self._is_in_focus or Slot.PLACE in shared
        if (
            word.slot is Slot.THING
        ):  # "no, the cup" is another entry or a place, where "no, a cup" is this one
            is_about_it = self._is_in_focus or (is_about_it and (self._setting.reviewing or mention.refers))
            is_open_to_it = self._setting.together or self._setting.reviewing or Slot.PLACE in shared
            is_restated = mention.refers and mention.is_indefinite and is_open_to_it  # "it was a horse"
            return is_about_it and word.lead != "the" and (mention.corrects or is_restated)
        if Slot.THING in shared:
            return mention.refers or mention.corrects or self._setting.reviewing
        is_of_it = mention.refers and not mention.entry.has(Slot.THING)  # "it was on the trunk"
        return is_about_it and (mention.corrects or is_of_it)

    def _awkwardness(self) -> float:
        said, entry, mention = self._said, self._entry, self._mention
        details = [word for word in self._new if word.slot is Slot.DETAIL]
        if said.at(Slot.PLACE) and not (said.at(Slot.RELATION) or entry.at(Slot.RELATION)):
            return NEVER
        if mention.is_indefinite and not mention.entry.has(Slot.THING) and entry.has(Slot.THING):
            return NEVER  # "a green something"
        if (
            entry.has(Slot.DETAIL)
            and not self._before.at(Slot.THING)
            and any(w.lead or mention.refers for w in said.at(Slot.THING))
        ):
            return 2 * _ANOTHER_DETAIL  # "copper", and then "a ribbon"
        if not details or (said.has(Slot.THING) and Slot.THING in self._shared) or mention.corrects:
            return 0
        strange = sum(word.key not in self._judge.lexicon.on_cards for word in details)
        is_crowded = entry.has(Slot.DETAIL) and not self._ousted
        return _ANOTHER_DETAIL * is_crowded + _STRANGE * strange * (
            not (mention.refers or said.has(Slot.THING))
        )


def agree(word: Word, other: Word, judge: Judge) -> bool:
    if word.slot is not other.slot or not (word.key and other.key):
        return False
    is_its_head = word.text.endswith(f" {other.text}") or other.text.endswith(f" {word.text}")
    is_alike = word.key == other.key or judge.lexicon.alike(word.slot.role, word.key, other.key)
    return is_alike or (is_its_head and word.slot is not Slot.RELATION and " or " not in word.key + other.key)


@lru_cache(maxsize=4096)
def _gap(word: Word, other: Word, judge: Judge) -> float:
    """0 for words that sound the same, and 1 for words that are alike in neither sound nor sense."""
    pairs = ((word.key, other.key), (other.key, word.key))
    is_close = any(judge.lexicon.fit(word.slot.role, *pair) is not Fit.NONE for pair in pairs)
    sounds: list[Sequence[str]] = [judge.dictionary.pronunciations(key) for key in pairs[0]]
    by_sound = (Levenshtein.normalized_distance(a.split(), b.split()) for a in sounds[0] for b in sounds[1])
    return min(_SOUNDS_ALIKE if is_close else 1, *(distance(*pair) for pair in pairs), *by_sound)
