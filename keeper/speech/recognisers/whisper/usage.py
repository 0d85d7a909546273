"""How usual each beginning of a word is in ordinary English, token by token."""

from collections import defaultdict

from keeper.speech.recognisers.recogniser import Weights, shares
from keeper.speech.recognisers.whisper.spelling import Role, Spelling

_RAREST = 3e-7
_A_NUMERAL = 5e-4
# Word counts come from writing, where nobody hesitates. Left so rare, these would soak up any noise.
_HESITATIONS = dict.fromkeys(("um", "uh", "er", "erm", "hmm"), 3e-4)
_IN_CONTEXT = 30  # how much likelier a word is for following the one before it in a phrase


class Usage:
    def __init__(self, spelling: Spelling, english: Weights) -> None:
        """`english` has common words with their frequencies."""
        self._spelling = spelling
        self._chances: dict[tuple[int, ...], float] = defaultdict(float)
        words = shares(english) | _HESITATIONS
        for style in (str.lower, str.capitalize):
            spelt = spelling.columns_of([style(word) for word in words])
            for columns, share in zip(spelt, words.values(), strict=True):
                for length in range(1, len(columns) + 1):
                    self._chances[columns[:length]] += share

    def of_each_beginning(self, columns: tuple[int, ...]) -> list[float]:
        """The chance of a phrase's first token, of its first two, and so on."""
        chances: list[float] = []
        first, earlier_words = 0, 1.0
        for at, column in enumerate(columns):
            if at and self._spelling.roles[column] is Role.OPENS:
                first, earlier_words = at, chances[-1] * _IN_CONTEXT
            least = _A_NUMERAL if self._spelling.pieces[column].strip().isdigit() else _RAREST
            chance = earlier_words * (self._chances.get(columns[first : at + 1], 0) + least)
            chances.append(min([chance, *chances[-1:]]))
        return chances
