"""One remark as a run of plain words, and finding phrasings in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import filterfalse, pairwise
from typing import NamedTuple

from keeper.language.numbers import is_ordinal, number_at
from keeper.language.phrasings.phrasebook import (
    COMMANDS,
    Choice,
    Literal,
    Part,
    Reference,
    spoken_words,
    templates,
)
from keeper.language.sounds import sound_of_name
from keeper.language.text import HESITATION, Word, plain_words

_NAME = "keeper"
_MOST_WORDS = 250

Span = tuple[int, int]


class Found(NamedTuple):
    name: str
    start: int
    end: int
    value: str = ""
    free: Span | None = None  # what filled {words}


@dataclass(frozen=True)
class Remark:
    source: str
    spoken: tuple[Word, ...]  # without hesitations, pauses or the "keeper" that addresses it
    pauses: frozenset[int]  # the words that follow a pause
    players: tuple[str, ...] = ()
    to_keeper: bool = False
    typed: bool = False

    @classmethod
    def of(cls, text: str, players: Sequence[str] = ()) -> "Remark":
        pieces = list(spoken_words(text[: 8 * _MOST_WORDS]))[:_MOST_WORDS]
        # "Eh?" and "uh huh" are remarks in themselves.
        if any(p.text.isalnum() and p.text not in ("huh", _NAME) and not _hesitates(p) for p in pieces):
            pieces = [piece for piece in pieces if not _hesitates(piece)]
        return cls._from(text, pieces, tuple(players))._with_the_name_joined()._without_the_name()

    @classmethod
    def _from(cls, text: str, pieces: Iterable[Word], players: tuple[str, ...]) -> "Remark":
        spoken: list[Word] = []
        pauses = set()
        for piece in pieces:
            if piece.text.isalnum():
                spoken.append(piece)
            else:
                pauses.add(len(spoken))
        return cls(text, tuple(spoken), frozenset(pauses), players)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.spoken)

    @cached_property
    def text(self) -> str:
        """As it was said, without a "keeper" at either end."""
        if not self.to_keeper:
            return self.source
        return self.quote(0, len(self.words))

    @property
    def is_direct(self) -> bool:
        """Whether it was certainly meant for keeper."""
        return self.to_keeper or self.typed

    def without(self, found: Iterable[Found]) -> "Remark":
        kept = self.outside(found)
        pauses = frozenset(new for new, at in enumerate(kept) if at in self.pauses)
        return (
            replace(self, spoken=tuple(self.spoken[at] for at in kept), pauses=pauses)
            if len(kept) < len(self.words)
            else self
        )

    def quote(self, start: int, end: int) -> str:
        return self.source[self.spoken[start].start : self.spoken[end - 1].end] if start < end else ""

    def part(self, start: int, end: int) -> "Remark":
        pauses = frozenset(at - start for at in self.pauses if start < at < end)
        return replace(self, spoken=self.spoken[start:end], pauses=pauses)

    def clauses(self) -> list["Remark"]:
        edges = sorted({0, len(self.words), *self.pauses})
        return [self.part(start, end) for start, end in pairwise(edges)]

    def whole(self, names: Iterable[str]) -> Found | None:
        """The phrasing that is all of the remark but for politeness. Set words beat free ones."""
        best: tuple[tuple[bool, int], Found] | None = None
        for name in names:
            for start in self.starts:
                for found in self.at(name, start):
                    if found.end in self.ends:
                        # Free words stop short of a closing; set words take in all that they can.
                        size = found.end - start
                        rank = (found.free is not None, size if found.free else -size)
                        best = min(best or (rank, found), (rank, found), key=lambda pair: pair[0])
        return best and best[1]

    def find(self, *names: str, unless: Callable[[Found], bool] = lambda _: False) -> list[Found]:
        """Phrasings anywhere in the remark, in order. The longest of those that overlap wins."""
        every = (found for name in names for at in range(len(self.words)) for found in self.at(name, at))
        chosen: list[Found] = []
        for found in sorted(filterfalse(unless, every), key=lambda found: found.start - found.end):
            if all(found.end <= other.start or other.end <= found.start for other in chosen):
                chosen.append(found)
        return sorted(chosen, key=lambda found: found.start)

    def at(self, name: str, start: int) -> Iterator[Found]:
        openings = _openings(name)
        if start < len(self.words) and (None in openings or self.words[start] in openings):
            for template in templates(name):
                for end, free in self._ends(template.choice, start):
                    if end > start:
                        yield Found(name, start, end, template.value, free)

    def is_denied(self, found: Found) -> bool:
        """As "remove" is in "don't remove", or "finished" in "I don't think we're finished"."""
        starts = (at for at in range(found.start) if self.words[at - 1 : at] != ("why",))
        ends = (each.end for at in starts for each in self.at("denying", at))
        return found.start not in self.pauses and found.start in ends

    def outside(self, found: Iterable[Found]) -> list[int]:
        """The places of the words that none of these covers."""
        covered = {at for each in found for at in range(each.start, each.end)}
        return [at for at in range(len(self.words)) if at not in covered]

    @cached_property
    def named(self) -> tuple[Found, ...]:
        """The players who are named, or numbered as in "player two". Each value is a seat."""
        named: list[Found] = []
        for at in range(len(self.words)):
            if (not named or named[-1].end <= at) and (found := self._player_at(at)):
                named.append(found)
        return tuple(named)

    def _player_at(self, at: int) -> Found | None:
        if self.words[at] in ("player", "seat", "team") and (number := number_at(self.words, at + 1)):
            return Found("player", at, number[1], str(number[0] - 1))
        follows_an_article = self.words[at - 1 : at] in (("the",), ("a",)) and at not in self.pauses
        if (follows_an_article or any(self.at("also-a-word", at))) and self._is_used_as_a_word(at):
            return None
        names = [(seat, name) for seat, name in enumerate(map(plain_words, self.players)) if name]
        for seat, name in sorted(names, key=lambda pair: -len(pair[1])):
            if self.words[at : at + len(name)] == name:
                return Found("player", at, at + len(name), str(seat))
        # A recogniser spells a name its own way, but gives it a capital. People also leave surnames out.
        word, has_capital = self.words[at], self.quote(at, at + 1)[0].isupper() and self.words[at] != "i"
        alike = [
            seat
            for seat, (first, *_) in names
            if first not in ("player", "team")
            and (word == first or (has_capital and sound_alike(word, first)))
        ]
        return Found("player", at, at + 1, str(alike[0])) if len(alike) == 1 else None

    def _is_used_as_a_word(self, at: int) -> bool:
        """ "I will say three" and "mark me down" name nobody, whoever is playing."""
        follows = at > 0 and at not in self.pauses and any(self.at("before-a-word", at - 1))
        precedes = at + 1 not in self.pauses and any(self.at("after-a-word", at + 1))
        is_a_subject = (at > 0 or any(self.at("scoring", at + 1))) and self.quote(at, at + 1).istitle()
        is_set_off = {at, at + 1} <= {0, *self.pauses} and self.quote(at, at + 1).islower()  # "oh joy, ..."
        return (follows or precedes or is_set_off) and not is_a_subject

    def _ends(self, part: Part, at: int) -> Iterator[tuple[int, Span | None]]:
        if isinstance(part, Literal):
            if self.words[at : at + len(part.words)] == part.words:
                yield at + len(part.words), None
        elif isinstance(part, Choice):
            for way in part.ways:
                yield from self._ends_in_a_row(way, at)
        elif isinstance(part, Reference):
            yield from ((found.end, found.free) for found in self.at(part.name, at))
        elif part.name == "words":
            yield from ((end, (at, end)) for end in range(at + 1, len(self.words) + 1))
        elif part.name == "player":
            yield from ((found.end, None) for found in self.named if found.start == at)
        elif (number := number_at(self.words, at)) and (part.name == "number" or is_ordinal(self.words[at])):
            yield number[1], None

    def _ends_in_a_row(self, parts: Sequence[Part], at: int) -> Iterator[tuple[int, Span | None]]:
        if not parts:
            yield at, None
            return
        for middle, free in self._ends(parts[0], at):
            for end, later in self._ends_in_a_row(parts[1:], middle):
                yield end, free or later

    @cached_property
    def starts(self) -> list[int]:
        """Where the remark proper may begin, after any openings such as "well" or "could you"."""
        starts = [0]
        for start in starts:
            starts += [found.end for found in self.at("opening", start) if found.end not in starts]
        return starts

    @cached_property
    def ends(self) -> set[int]:
        """And where it may end, before any closings such as "please"."""
        ends = {len(self.words)}
        for at in reversed(range(len(self.words))):
            if any(found.end in ends for found in self.at("closing", at)):
                ends.add(at)
        return ends

    def _with_the_name_joined(self) -> "Remark":
        """A recogniser may write "keep her", which is the name only where no sentence would have it."""
        for found in self.find("misheard-name"):
            rest, before = self.part(found.end, len(self.words)), self.words[found.start - 1]
            opens = found.start in self.starts and (found.end in self.pauses or rest.whole(COMMANDS))
            if opens or (not rest.words and (found.start in self.pauses or before == "please")):
                name = Word(
                    _NAME, self.spoken[found.start].start, self.spoken[found.start].start + len(_NAME)
                )
                spoken = (*self.spoken[: found.start], name, *rest.spoken)
                return replace(
                    self, spoken=spoken, pauses=frozenset(at - (at > found.start) for at in self.pauses)
                )
        return self

    def _without_the_name(self) -> "Remark":
        names = [at for at, word in enumerate(self.words) if word == _NAME and self._addresses(at)]
        if not names:
            return self
        greeting = range(names[0]) if names[0] in self.starts and self.words[names[0] + 1 :] else ()
        kept = [at for at in range(len(self.words)) if at not in names and at not in greeting]
        pauses = frozenset(new for new, at in enumerate(kept) if at in self.pauses or at - 1 in names)
        return replace(self, spoken=tuple(self.spoken[at] for at in kept), pauses=pauses, to_keeper=True)

    def _addresses(self, at: int) -> bool:
        word = self.spoken[at]
        if word.end - word.start != len(_NAME):  # "keeper's"
            return False
        before = at not in self.pauses and any(each.end == at for each in self.find("before-a-mention"))
        # In "repeat that keeper", nothing follows for "that keeper" to be the subject of.
        is_last = at == len(self.words) - 1 and self.words[at - 1] in ("this", "that", "is", "said", "their")
        after = at + 1 not in self.pauses and any(self.at("after-a-mention", at + 1))
        # Whoever puts commas in puts one beside a name that is called.
        has_commas = any(0 < pause < len(self.words) for pause in self.pauses)
        is_set_off = {at, at + 1} & self.pauses or at in self.starts or at + 1 in self.ends
        return not ((before and not is_last) or after or (has_commas and not is_set_off))


def sound_alike(name: str, other: str) -> bool:
    sounds = ([sound_of_name(_as_said(word)) for word in plain_words(each)] for each in (name, other))
    return next(sounds) == next(sounds)


@cache
def _as_said(name: str) -> str:
    return next((each.value for each in Remark.of(name).at("name-as-said", 0)), name)


def _hesitates(word: Word) -> bool:
    return HESITATION.fullmatch(word.text) is not None


@cache
def _openings(name: str) -> frozenset[str | None]:
    """The words with which a phrasing can begin, so that most are ruled out at a glance. None is any."""
    return frozenset(word for template in templates(name) for word in _first_words([template.choice]))


def _first_words(parts: Sequence[Part]) -> Iterator[str | None]:
    if not parts:
        return
    first, *rest = parts
    if isinstance(first, Choice):
        for way in first.ways:
            yield from _first_words([*way, *rest])
    elif isinstance(first, Reference):
        yield from _openings(first.name)
    else:
        yield first.words[0] if isinstance(first, Literal) else None
