"""A beam search in which the preference weighs every token as it is chosen."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.leaning import Leaning, Standing
from keeper.speech.recognisers.whisper.network import Decoder, Trail
from keeper.speech.recognisers.whisper.spelling import Role, Spelling

_CACHE_SLACK = 96  # abandoned tokens worth carrying before the cache is tidied


@dataclass(frozen=True)
class Tuning:
    """Scores are natural logarithms."""

    beams: int = 6
    margin: float = 7.0  # a hypothesis this far behind the best is dropped
    settled: float = 2.5
    preference: float = 0.6  # how much the preference counts, where the sound counts 1
    expectation: float = 0.85  # how much of Whisper's own idea of English is taken out
    least_expected: float = -14.0  # no token is taken to be less likely English than this
    shortlist: int = 6  # tokens tried for each hypothesis: this many as heard, and as many as preferred


@dataclass(frozen=True, eq=False, slots=True)
class Hypothesis:
    columns: tuple[int, ...]
    standing: Standing
    score: float = 0.0
    sound: float = 0.0  # Whisper's own score
    credit: float = 0.0
    trails: tuple[Trail, Trail] = ((), ())  # listening, and not


class Search:
    def __init__(self, decoder: Decoder, spelling: Spelling, leaning: Leaning, tuning: Tuning) -> None:
        self._decoder, self._spelling, self._leaning, self._tuning = decoder, spelling, leaning, tuning
        self.silence = 0.0  # Whisper's own chance that nobody spoke

    def run(self, most_tokens: int) -> list[Hypothesis]:
        """Finished hypotheses with different words, best first."""
        live, scores = self._open()
        done: list[Hypothesis] = []
        for step in range(most_tokens + 1):
            grown = []
            for before, sound, english in zip(live, scores[0::2], scores[1::2], strict=True):
                finished, *longer = self._successors(before, sound, english)
                done.append(finished)
                grown += longer
            grown = self._best(grown, self._key)
            floor = max(each.score for each in (*grown[:1], *done)) - self._tuning.margin
            live = [each for each in grown[: self._tuning.beams] if each.score > floor]
            if not live or step == most_tokens or self._is_settled(live, done):
                break
            live, scores = self._step(live)
        return self._best(done, self._words)

    def _open(self) -> tuple[list[Hypothesis], Floats]:
        opening = self._spelling.opening
        count = len(opening)
        trails = [tuple(range(first, first + length)) for first in (0, count) for length in range(count)]
        scores = self._decoder.extend(opening * 2, trails, [True] * count + [False] * count)
        self.silence = math.exp(scores[0, self._spelling.silence])
        whole = tuple(range(count)), tuple(range(count, 2 * count))
        return [Hypothesis((), self._leaning.start, trails=whole)], scores[[count - 1, -1]]

    def _step(self, live: list[Hypothesis]) -> tuple[list[Hypothesis], Floats]:
        trails = [trail for each in live for trail in each.trails]
        if self._decoder.size > len({place for trail in trails for place in trail}) + _CACHE_SLACK:
            trails = self._decoder.keep_only(trails)
        longer = [(*trail, place) for place, trail in enumerate(trails, self._decoder.size)]
        tokens = [self._spelling.tokens[each.columns[-1]] for each in live for _ in each.trails]
        scores = self._decoder.extend(tokens, trails, [True, False] * len(live))
        moved = [
            Hypothesis(each.columns, each.standing, each.score, each.sound, each.credit, pair)
            for each, pair in zip(live, zip(longer[0::2], longer[1::2], strict=True), strict=True)
        ]
        return moved, scores

    def _is_settled(self, live: list[Hypothesis], done: list[Hypothesis]) -> bool:
        return max(each.score for each in done) > live[0].score + self._tuning.settled

    def _successors(self, before: Hypothesis, sound: Floats, english: Floats) -> list[Hypothesis]:
        """The hypothesis finished, and then grown by each token worth trying."""
        tuning, end = self._tuning, self._spelling.end
        options = [(end, before.standing, self._leaning.ending(before.standing))]
        for column in self._shortlist(before.standing, sound, english):
            expected = math.exp(tuning.expectation * max(float(english[column]), tuning.least_expected))
            if advanced := self._leaning.advance(before.standing, column, expected):
                options.append((column, *advanced))
        steps = [float(sound[column]) + tuning.preference * gain for column, _, gain in options]
        # The preference chooses between words. If it could also raise a score, adding words would pay.
        excess = max(0.0, float(np.logaddexp.reduce(steps)))
        return [
            Hypothesis(
                (*before.columns, column),
                standing,
                before.score + step - excess,
                before.sound + float(sound[column]),
                before.credit + excess,
                before.trails,
            )
            for (column, standing, _), step in zip(options, steps, strict=True)
        ]

    def _shortlist(self, standing: Standing, sound: Floats, english: Floats) -> list[int]:
        tuning, count = self._tuning, self._tuning.shortlist
        plausible = np.flatnonzero(sound > sound.max() - tuning.margin)
        heard = plausible[np.argsort(-sound[plausible])[:count]]
        firsts, chances = self._leaning.openings(standing)
        expected = tuning.expectation * np.maximum(english[firsts], tuning.least_expected)
        merit = sound[firsts] + tuning.preference * (np.log(chances + 1e-30) - expected)
        preferred = firsts[np.argsort(-merit)[:count]]
        going_on = sorted(self._leaning.continuations(standing), key=lambda column: -sound[column])[:count]
        columns = dict.fromkeys([*heard.tolist(), *preferred.tolist(), *going_on])
        return [column for column in columns if self._spelling.roles[column] < Role.ENDS]

    def _words(self, hypothesis: Hypothesis) -> object:
        return tuple(re.findall(r"[\w']+", self._spelling.text(hypothesis.columns).lower()))

    def _key(self, hypothesis: Hypothesis) -> object:
        """Hypotheses that differ only in capitals or earlier punctuation would crowd out real rivals."""
        return self._words(hypothesis), hypothesis.standing.last is Role.PUNCTUATES

    @staticmethod
    def _best(hypotheses: list[Hypothesis], key: Callable[[Hypothesis], object]) -> list[Hypothesis]:
        best: dict[object, Hypothesis] = {}
        for hypothesis in sorted(hypotheses, key=lambda each: -each.score):
            best.setdefault(key(hypothesis), hypothesis)
        return list(best.values())
