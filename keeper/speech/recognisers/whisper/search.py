"""A beam search in which the preference weighs every token as it is chosen."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.leaning import Leaning, Standing
from keeper.speech.recognisers.whisper.network import Decoder, Trail
from keeper.speech.recognisers.whisper.spelling import Role, Spelling

_FRAMES_A_SECOND = 50
_TOKENS_A_SECOND = 7
_CACHE_SLACK = 96  # abandoned tokens worth carrying before the cache is tidied


@dataclass(frozen=True)
class Tuning:
    """Scores are natural logarithms."""

    beams: int = 6
    margin: float = 7.0  # a hypothesis this far behind the best is dropped
    settled: float = 2.5  # and the search ends when all are this far behind a finished one
    preference: float = 0.6  # how much the preference counts, where the sound counts 1
    expectation: float = 0.85  # how much of Whisper's own idea of English is taken out
    least_expected: float = -14.0  # no token is taken to be less likely English than this
    shortlist: int = 6  # tokens tried for each hypothesis: this many as heard, and as many as preferred
    straying: float = 3.0  # the cost of writing while looking at sound that is used up, or at none
    on_track: float = 0.4  # with this share of attention in the right place, there is no such cost
    keep: float = 0.0
    word: float = 0.0


@dataclass(frozen=True, eq=False, slots=True)
class Hypothesis:
    columns: tuple[int, ...]
    standing: Standing
    trails: tuple[Trail, Trail]  # listening, and not
    score: float = 0.0
    sound: float = 0.0  # Whisper's own score
    reached: int = 0  # the frame at which its last word was heard


class _Outlook(NamedTuple):
    """What Whisper makes of the token after a hypothesis."""

    sound: Floats
    english: Floats  # the same scores without listening
    focus: Floats  # the share of attention on each frame


class Search:
    def __init__(self, decoder: Decoder, spelling: Spelling, leaning: Leaning, tuning: Tuning) -> None:
        self._decoder, self._spelling, self._leaning, self._tuning = decoder, spelling, leaning, tuning
        self._frames = 0
        self.silence = 0.0  # Whisper's own chance that nobody spoke

    def run(self, seconds: float) -> list[Hypothesis]:
        """Finished hypotheses with different words, best first."""
        tuning, self._frames = self._tuning, round(seconds * _FRAMES_A_SECOND)
        live, done = self._open(), list[Hypothesis]()
        for _ in range(6 + round(_TOKENS_A_SECOND * seconds)):
            grown = []
            for before, outlook in live:
                finished, *longer = self._successors(before, outlook)
                done.append(finished)
                grown += longer
            grown = _best(grown, self._likeness)
            best = max(each.score for each in done)
            if not grown or best > grown[0].score + tuning.settled:
                break
            floor = max(best, grown[0].score) - tuning.margin
            live = self._step([each for each in grown[: tuning.beams] if each.score > floor])
        return _best(done, self._words)

    def _open(self) -> list[tuple[Hypothesis, _Outlook]]:
        opening = self._spelling.opening
        count = len(opening)
        trails = [tuple(range(first, first + length)) for first in (0, count) for length in range(count)]
        scores, focus = self._decoder.extend(opening * 2, trails, [True] * count + [False] * count)
        self.silence = math.exp(scores[0, self._spelling.silence])
        empty = Hypothesis((), self._leaning.start, (tuple(range(count)), tuple(range(count, 2 * count))))
        return [(empty, _Outlook(scores[count - 1], scores[-1], focus[count - 1]))]

    def _step(self, live: list[Hypothesis]) -> list[tuple[Hypothesis, _Outlook]]:
        trails = [trail for each in live for trail in each.trails]
        if self._decoder.size > len({place for trail in trails for place in trail}) + _CACHE_SLACK:
            trails = self._decoder.keep_only(trails)
        longer = [(*trail, place) for place, trail in enumerate(trails, self._decoder.size)]
        tokens = [self._spelling.tokens[each.columns[-1]] for each in live for _ in each.trails]
        scores, focus = self._decoder.extend(tokens, trails, [True, False] * len(live))
        return [
            (replace(each, trails=(longer[at], longer[at + 1])), _Outlook(scores[at], scores[at + 1], focus[at]))
            for at, each in zip(range(0, len(longer), 2), live, strict=True)
        ]

    def _successors(self, before: Hypothesis, outlook: _Outlook) -> list[Hypothesis]:
        """The hypothesis finished, and then grown by each token worth trying."""
        tuning, roles = self._tuning, self._spelling.roles
        options = [(self._spelling.end, before.standing, self._leaning.ending(before.standing))]
        for column in self._shortlist(before.standing, outlook):
            usual = max(float(outlook.english[column]), tuning.least_expected)
            if advanced := self._leaning.advance(before.standing, column, math.exp(tuning.expectation * usual)):
                options.append((column, *advanced))
        steps = [float(outlook.sound[column]) + tuning.preference * gain + tuning.word * (roles[column] is Role.OPENS) for column, _, gain in options]
        # The preference chooses between words. If it could also raise a score, adding words would pay.
        excess = max(0.0, float(np.logaddexp.reduce(steps))) * (1 - tuning.keep)
        frame, straying = self._follow(before, outlook.focus)
        return [
            Hypothesis(
                (*before.columns, column),
                standing,
                before.trails,
                before.score + step - excess - (straying if roles[column] <= Role.CONTINUES else 0),
                before.sound + float(outlook.sound[column]),
                frame if roles[column] is Role.OPENS else before.reached,
            )
            for (column, standing, _), step in zip(options, steps, strict=True)
        ]

    def _follow(self, before: Hypothesis, focus: Floats) -> tuple[int, float]:
        """Where the next word is heard, and its cost. On a short window Whisper is apt to start again."""
        first = max(0, before.reached - 5)
        ahead = focus[first : self._frames + 5]
        share = max(float(ahead.sum()), 1e-6)
        frame = first + int(np.searchsorted(np.cumsum(ahead), share / 4))
        return frame, self._tuning.straying * max(0.0, math.log(self._tuning.on_track / share))

    def _shortlist(self, standing: Standing, outlook: _Outlook) -> list[int]:
        tuning, count, sound = self._tuning, self._tuning.shortlist, outlook.sound
        plausible = np.flatnonzero(sound > sound.max() - tuning.margin)
        heard = plausible[np.argsort(-sound[plausible])[:count]]
        firsts, chances = self._leaning.openings(standing)
        expected = tuning.expectation * np.maximum(outlook.english[firsts], tuning.least_expected)
        merit = sound[firsts] + tuning.preference * (np.log(chances + 1e-30) - expected)
        preferred = firsts[np.argsort(-merit)[:count]]
        going_on = sorted(self._leaning.continuations(standing), key=lambda column: -sound[column])[:count]
        columns = dict.fromkeys([*heard.tolist(), *preferred.tolist(), *going_on])
        return [column for column in columns if self._spelling.roles[column] < Role.ENDS]

    def _words(self, hypothesis: Hypothesis) -> object:
        return tuple(re.findall(r"[\w']+", self._spelling.text(hypothesis.columns).lower()))

    def _likeness(self, hypothesis: Hypothesis) -> object:
        """Hypotheses that differ only in capitals or earlier punctuation would crowd out real rivals."""
        return self._words(hypothesis), hypothesis.standing.last is Role.PUNCTUATES


def _best(hypotheses: list[Hypothesis], likeness: Callable[[Hypothesis], object]) -> list[Hypothesis]:
    """The best of each like kind, best first."""
    best: dict[object, Hypothesis] = {}
    for hypothesis in sorted(hypotheses, key=lambda each: -each.score):
        best.setdefault(likeness(hypothesis), hypothesis)
    return list(best.values())
