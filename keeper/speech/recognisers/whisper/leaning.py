"""A Preference as a model of token sequences, for weighing hypotheses while they grow.

Whisper's likelihood for a token mixes the sound with what it expects of English, and "a knitted pear"
is unlikely English. So each token's gain is the ratio of its chance under the preference to its chance
under Whisper's own expectation. A word outside the preference keeps that expectation, and pays only
the share that its slot leaves for other words.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from keeper.speech.recognisers.recogniser import ANY_WORD, END, START, Preference, shares
from keeper.speech.recognisers.whisper.spelling import Role, Spelling
from keeper.speech.recognisers.whisper.usage import Usage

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
    def __init__(self, preference: Preference, spelling: Spelling, usage: Usage) -> None:
        self._spelling, self._usage = spelling, usage
        self.firmness = preference.firmness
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
        self._first_chances = np.array(unders, np.float32).reshape(-1, len(slots)).T.copy()

    def openings(self, standing: Standing) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Every token that begins a listed phrase, and its chance of coming next."""
        return self._firsts, np.einsum("st,s->t", self._first_chances, standing.ahead.astype(np.float32))

    def continuations(self, standing: Standing) -> list[int]:
        return [column for branch, _ in standing.listed for column in branch.children]

    def chance(self, standing: Standing, column: int) -> float:
        """How much likelier a token is here than in ordinary English. It is 0 where it cannot stand."""
        role, column = self._read(standing, column)
        if role is Role.ENDS:
            return float(standing.ahead[-1]) + _NEGLIGIBLE
        if role in (Role.PUNCTUATES, Role.JOINS):
            return 0 if standing.last in (Role.PUNCTUATES, Role.JOINS) else self._pausing(standing)
        if role is Role.CONTINUES and standing.last is Role.PUNCTUATES:
            return 0
        listed = sum(branch.under @ chances for branch, chances in self._entered(standing, column, role))
        unlisted = standing.ahead @ self._other if role is Role.OPENS else standing.unlisted.sum()
        return float(listed + unlisted) + _NEGLIGIBLE

    def advance(self, standing: Standing, column: int) -> Standing:
        total = self.chance(standing, column)
        role, column = self._read(standing, column)
        if role in (Role.PUNCTUATES, Role.JOINS):
            paused = tuple((branch, chances / total) for branch, chances in standing.listed)
            return Standing(paused, self._nothing, standing.ahead / total, role)
        listed = [(b, chances / total) for b, chances in self._entered(standing, column, role)]
        unlisted = (standing.ahead * self._other if role is Role.OPENS else standing.unlisted) / total
        over = sum((b.whole * chances for b, chances in listed if b.whole is not None), unlisted)
        return Standing(
            tuple(each for each in listed if each[0].children), unlisted, over @ self._steps, role
        )

    def _read(self, standing: Standing, column: int) -> tuple[Role, int]:
        role = self._spelling.roles[column]
        if role is Role.CONTINUES and standing.last is Role.JOINS:
            return Role.OPENS, self._spelling.spaced(column)
        return role, column

    def _entered(self, standing: Standing, column: int, role: Role) -> list[tuple[_Branch, _BySlot]]:
        ways = [*standing.listed, (self._root, standing.ahead)] if role is Role.OPENS else standing.listed
        return [(branch.children[column], chances) for branch, chances in ways if column in branch.children]

    def _pausing(self, standing: Standing) -> float:
        """Punctuation ends a word, though not a phrase: "no, wait"."""
        roles = self._spelling.roles
        going_on = sum(
            child.under @ chances
            for branch, chances in standing.listed
            for column, child in branch.children.items()
            if roles[column] is Role.OPENS
        )
        return float(standing.ahead.sum() + going_on) + _NEGLIGIBLE

    def _add(self, phrase: str, slot: int, share: float) -> None:
        if phrase == ANY_WORD:
            self._other[slot] = share
            return
        passed = {}
        for columns in sorted(self._spelling.ways_to_write(phrase)):
            branch = self._root
            for column, usual in zip(columns, self._usage.of_each_beginning(columns), strict=True):
                if column not in branch.children:
                    branch.children[column] = _Branch(self._nothing.copy())
                branch = branch.children[column]
                passed[branch] = share / usual
            if branch.whole is None:
                branch.whole = self._nothing.copy()
            branch.whole[slot] += passed[branch]
        for branch, ratio in passed.items():
            branch.under[slot] += ratio
