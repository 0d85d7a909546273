"""An entry as a scribe holds it: a few words, each in its slot."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from keeper.language.judge.grammar import Role


class Slot(Enum):
    DETAIL = auto()
    THING = auto()
    RELATION = auto()
    PLACE = auto()

    @property
    def role(self) -> Role:
        return Role.THING if self is Slot.PLACE else Role[self.name]


class Word(NamedTuple):
    slot: Slot
    key: str  # "" for a stand-in such as "something"
    text: str  # as it was said
    lead: str = ""  # a noun's article, or the "with" of "with spots"
    describing: tuple["Word", ...] = ()  # of a place: "kitchen" in "the kitchen table"


@dataclass(frozen=True)
class Entry:
    words: tuple[Word, ...] = ()
    written: str = ""  # it stands in these very words until it is changed
    unsure: bool = False
    removed: bool = False
    by: str = ""  # the phone that began it

    def at(self, slot: Slot) -> tuple[Word, ...]:
        return tuple(word for word in self.words if word.slot is slot)

    def has(self, slot: Slot) -> bool:
        return any(word.key for word in self.at(slot))

    @property
    def is_whole(self) -> bool:
        return self.has(Slot.THING) and bool(self.at(Slot.RELATION) or self.at(Slot.PLACE))

    def without(self, keys: Collection[str]) -> "Entry":
        """A noun leaves its gap behind."""
        words = tuple(
            word._replace(
                key="" if word.key in keys else word.key,
                describing=Entry(word.describing).without(keys).words,
            )
            for word in self.words
            if word.key not in keys or word.slot in (Slot.THING, Slot.PLACE)
        )
        return self if words == self.words else replace(self, words=words, written="")

    def __str__(self) -> str:
        if self.removed or self.written or not self.words:
            return "" if self.removed else self.written
        return " ".join([*self._what(), *self._where()])

    def _what(self) -> list[str]:
        before = [word.text for word in self.at(Slot.DETAIL) if not word.lead]
        after = [f"{word.lead} {word.text}" for word in self.at(Slot.DETAIL) if word.lead]
        if not self.has(Slot.THING):
            return ["something", *before, *after]
        (thing,) = self.at(Slot.THING)
        words = [*before, thing.text, *after]
        if thing.lead in ("a", "an", "the"):
            is_plural = thing.text.endswith("s") and not thing.key.endswith("s")
            return words if is_plural else ["an" if words[0][0] in "aeiou" else "a", *words]
        return words

    def _where(self) -> list[str]:
        words = [word.text for word in self.at(Slot.RELATION)]
        if not self.has(Slot.PLACE):
            return [*words, "something"] if words else []
        (place,) = self.at(Slot.PLACE)
        describing = [word.text for word in place.describing]
        return [*words, *filter(None, [place.lead]), *describing, place.text]
