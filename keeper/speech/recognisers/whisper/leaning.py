"""A Preference as a model of token sequences, for weighing hypotheses while they grow.

Whisper's likelihood for a token mixes the sound with what it expects of English, and "a knitted pear"
is unlikely English. So each token's gain is the ratio of its chance under the preference to its chance
under Whisper's own expectation. A word outside the preference keeps that expectation, and pays only
the share that its slot leaves for other words.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from keeper.speech.recognisers.recogniser import ANY_WORD, END, START, Preference, shares
from keeper.speech.recognisers.whisper.spelling import Role, Spelling

_BySlot = NDArray[np.float64]  # one chance for each slot, and last for END
_NEGLIGIBLE = 1e-12


@dataclass(eq=False, slots=True)
class _Branch:
    """The listed phrases that begin with the same tokens."""

    under: _BySlot  # the chance, in each slot, of any of them
    whole: _BySlot | None = None  # and of the one that ends here
    children: dict[int, "_Branch"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, slots=True)
class Standing:
    """Where a hypothesis may be in the chain of slots."""

    listed: tuple[tuple[_Branch, _BySlot], ...]  # within a listed phrase, entered with these chances
    unlisted: _BySlot  # within some other word
    ahead: _BySlot  # the slot of the next word, if the present one is over
    last: Role


class Leaning:
    def __init__(self, preference: Preference, spelling: Spelling) -> None:
        self._spelling = spelling
        slots = {name: index for index, name in enumerate([*preference.words, END])}
        self._nothing = np.zeros(len(slots))
        self._root = _Branch(self._nothing.copy())
        self._other = self._nothing.copy()
        for slot, words in preference.words.items():
            for phrase, share in shares(words).items():
                self._add(phrase, slots[slot], share)
        steps = np.zeros((len(slots), len(slots)))
        for slot, following in preference.follows.items():
            for name, share in shares(following).items():
                steps[-1 if slot == START else slots[slot], slots[name]] = share
        self.start = Standing((), self._nothing, steps[-1].copy(), Role.PUNCTUATES)
        self._steps = steps
        self._firsts = np.array(list(self._root.children), np.int64)
        unders = [branch.under for branch in self._root.children.values()]
        self._first_chances = np.array(unders, np.float32).reshape(-1, len(slots))

    def openings(self, standing: Standing) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Every token that begins a listed phrase, and its chance of coming next."""
        return self._firsts, np.einsum("ts,s->t", self._first_chances, standing.ahead.astype(np.float32))

    def continuations(self, standing: Standing) -> list[int]:
        return [column for branch, _ in standing.listed for column in branch.children]

    def ending(self, standing: Standing) -> float:
        return math.log(standing.ahead[-1] + _NEGLIGIBLE)

    def advance(self, standing: Standing, column: int, expected: float) -> tuple[Standing, float] | None:
        """The standing after one more token, to which Whisper gave `expected`, and the log of its gain."""
        role = self._spelling.roles[column]
        if role is Role.CONTINUES and standing.last is Role.JOINS:
            role, column = Role.OPENS, self._spelling.spaced(column)
        if role in (Role.PUNCTUATES, Role.JOINS):
            return None if standing.last in (Role.PUNCTUATES, Role.JOINS) else self._pause(standing, role)
        if role is Role.CONTINUES and standing.last is Role.PUNCTUATES:
            return None
        entered = [*standing.listed, (self._root, standing.ahead)] if role is Role.OPENS else standing.listed
        listed = [
            (branch.children[column], chances / expected)
            for branch, chances in entered
            if column in branch.children
        ]
        unlisted = standing.ahead * self._other if role is Role.OPENS else standing.unlisted
        total = unlisted.sum() + sum(branch.under @ chances for branch, chances in listed) + _NEGLIGIBLE
        over = sum((b.whole * chances for b, chances in listed if b.whole is not None), unlisted)
        scaled = tuple((branch, chances / total) for branch, chances in listed if branch.children)
        return Standing(scaled, unlisted / total, over @ self._steps / total, role), math.log(total)

    def _pause(self, standing: Standing, role: Role) -> tuple[Standing, float]:
        """Punctuation ends a word, though not a phrase: "no, wait"."""
        roles = self._spelling.roles
        going_on = sum(
            child.under @ chances
            for branch, chances in standing.listed
            for column, child in branch.children.items()
            if roles[column] is Role.OPENS
        )
        total = standing.ahead.sum() + going_on + _NEGLIGIBLE
        listed = tuple((branch, chances / total) for branch, chances in standing.listed)
        return Standing(listed, self._nothing, standing.ahead / total, role), math.log(total)

    def _add(self, phrase: str, slot: int, share: float) -> None:
        if phrase == ANY_WORD:
            self._other[slot] = share
            return
        passed = set()
        for columns in self._spelling.ways_to_write(phrase):
            branch = self._root
            for column in columns:
                if column not in branch.children:
                    branch.children[column] = _Branch(self._nothing.copy())
                branch = branch.children[column]
                passed.add(branch)
            if branch.whole is None:
                branch.whole = self._nothing.copy()
            branch.whole[slot] += share
        for branch in passed:
            branch.under[slot] += share
