"""A Preference as a model of token sequences, for weighing hypotheses while they grow.

Whisper's likelihood for a token mixes the sound with what it expects of English, and "a knitted pear"
is unlikely English. So each token's gain is the ratio of its chance under the preference to its chance
under Whisper's own expectation. A word outside the preference keeps that expectation, and pays only
the share that its slot leaves for other words.
"""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from keeper.speech.recognisers.recogniser import ANY_WORD, END, START, Preference, Weights, shares
from keeper.speech.recognisers.whisper.tokens import TokenRole, TokenSet

_RAREST = 3e-7
_A_NUMERAL = 5e-4
# Word counts come from writing, where nobody hesitates. Left so rare, these would soak up any noise.
_HESITATIONS = dict.fromkeys(("um", "uh", "er", "erm", "hmm"), 3e-4)
_IN_CONTEXT = 30  # how much likelier a word is for following the one before it in a phrase

_BySlot = NDArray[np.float64]  # one chance for each slot, and last for END
_NEGLIGIBLE = 1e-12


class WordFrequencies:
    def __init__(self, token_set: TokenSet, english: Weights) -> None:
        """`english` has common words with their frequencies."""
        self._token_set = token_set
        self._chances: dict[tuple[int, ...], float] = defaultdict(float)
        words = shares(english) | _HESITATIONS
        for style in (str.lower, str.capitalize):
            spelt = token_set.columns_of([style(word) for word in words])
            for columns, share in zip(spelt, words.values(), strict=True):
                for length in range(1, len(columns) + 1):
                    self._chances[columns[:length]] += share

    def of_each_beginning(self, columns: tuple[int, ...]) -> list[float]:
        """The chance of a phrase's first token, of its first two, and so on."""
        chances: list[float] = []
        first, earlier_words = 0, 1.0
        for at, column in enumerate(columns):
            if at and self._token_set.roles[column] is TokenRole.OPENS:
                first, earlier_words = at, chances[-1] * _IN_CONTEXT
            least = _A_NUMERAL if self._token_set.pieces[column].strip().isdigit() else _RAREST
            chance = earlier_words * (self._chances.get(columns[first : at + 1], 0) + least)
            chances.append(min([chance, *chances[-1:]]))
        return chances


@dataclass(eq=False, slots=True)
class _Branch:
    """The listed phrases that begin with the same tokens."""

    under: _BySlot  # the chance, in each slot, of any of them
    whole: _BySlot | None = None  # and of the one that ends here
    children: dict[int, "_Branch"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, slots=True)
class BiasState:
    """Where a hypothesis may be in the chain of slots."""

    listed: tuple[tuple[_Branch, _BySlot], ...]  # within a listed phrase, entered with these chances
    unlisted: _BySlot  # within some other word
    ahead: _BySlot  # the slot of the next word, if the present one is over
    last: TokenRole


class Bias:
    def __init__(self, preference: Preference, token_set: TokenSet, frequencies: WordFrequencies) -> None:
        self._token_set, self._frequencies = token_set, frequencies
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
        self.start = BiasState((), self._nothing, steps[-1].copy(), TokenRole.PUNCTUATES)
        self._steps = steps
        self._firsts = np.array(list(self._root.children), np.int64)
        unders = [branch.under for branch in self._root.children.values()]
        self._first_chances = np.array(unders, np.float32).reshape(-1, len(slots)).T.copy()

    def openings(self, bias_state: BiasState) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Every token that begins a listed phrase, and its chance of coming next."""
        return self._firsts, np.einsum("st,s->t", self._first_chances, bias_state.ahead.astype(np.float32))

    def continuations(self, bias_state: BiasState) -> list[int]:
        return [column for branch, _ in bias_state.listed for column in branch.children]

    def chance(self, bias_state: BiasState, column: int) -> float:
        """How much likelier a token is here than in ordinary English. It is 0 where it cannot stand."""
        role, column = self._read(bias_state, column)
        if role is TokenRole.ENDS:
            return float(bias_state.ahead[-1]) + _NEGLIGIBLE
        if role in (TokenRole.PUNCTUATES, TokenRole.JOINS):
            return (
                0 if bias_state.last in (TokenRole.PUNCTUATES, TokenRole.JOINS) else self._pausing(bias_state)
            )
        if role is TokenRole.CONTINUES and bias_state.last is TokenRole.PUNCTUATES:
            return 0
        listed = sum(branch.under @ chances for branch, chances in self._entered(bias_state, column, role))
        unlisted = bias_state.ahead @ self._other if role is TokenRole.OPENS else bias_state.unlisted.sum()
        return float(listed + unlisted) + _NEGLIGIBLE

    def advance(self, bias_state: BiasState, column: int) -> BiasState:
        total = self.chance(bias_state, column)
        role, column = self._read(bias_state, column)
        if role in (TokenRole.PUNCTUATES, TokenRole.JOINS):
            paused = tuple((branch, chances / total) for branch, chances in bias_state.listed)
            return BiasState(paused, self._nothing, bias_state.ahead / total, role)
        listed = [(b, chances / total) for b, chances in self._entered(bias_state, column, role)]
        unlisted = (
            bias_state.ahead * self._other if role is TokenRole.OPENS else bias_state.unlisted
        ) / total
        over = sum((b.whole * chances for b, chances in listed if b.whole is not None), unlisted)
        return BiasState(
            tuple(each for each in listed if each[0].children), unlisted, over @ self._steps, role
        )

    def _read(self, bias_state: BiasState, column: int) -> tuple[TokenRole, int]:
        role = self._token_set.roles[column]
        if role is TokenRole.CONTINUES and bias_state.last is TokenRole.JOINS:
            return TokenRole.OPENS, self._token_set.spaced(column)
        return role, column

    def _entered(self, bias_state: BiasState, column: int, role: TokenRole) -> list[tuple[_Branch, _BySlot]]:
        ways = (
            [*bias_state.listed, (self._root, bias_state.ahead)]
            if role is TokenRole.OPENS
            else bias_state.listed
        )
        return [(branch.children[column], chances) for branch, chances in ways if column in branch.children]

    def _pausing(self, bias_state: BiasState) -> float:
        """Punctuation ends a word, though not a phrase: "no, wait"."""
        roles = self._token_set.roles
        going_on = sum(
            child.under @ chances
            for branch, chances in bias_state.listed
            for column, child in branch.children.items()
            if roles[column] is TokenRole.OPENS
        )
        return float(bias_state.ahead.sum() + going_on) + _NEGLIGIBLE

    def _add(self, phrase: str, slot: int, share: float) -> None:
        if phrase == ANY_WORD:
            self._other[slot] = share
            return
        passed = {}
        for columns in sorted(self._token_set.ways_to_write(phrase)):
            branch = self._root
            for column, usual in zip(columns, self._frequencies.of_each_beginning(columns), strict=True):
                if column not in branch.children:
                    branch.children[column] = _Branch(self._nothing.copy())
                branch = branch.children[column]
                passed[branch] = share / usual
            if branch.whole is None:
                branch.whole = self._nothing.copy()
            branch.whole[slot] += passed[branch]
        for branch, ratio in passed.items():
            branch.under[slot] += ratio
