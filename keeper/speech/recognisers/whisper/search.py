"""A beam search in which the preference weighs every token as it is chosen."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.leaning import Leaning, Standing
from keeper.speech.recognisers.whisper.letters import Fit, Letters
from keeper.speech.recognisers.whisper.network import Decoder, Trail
from keeper.speech.recognisers.whisper.spelling import Role, Spelling

_FRAMES_A_SECOND = 50
_TOKENS_A_SECOND = 7
_CACHE_SLACK = 96  # abandoned tokens worth carrying before the cache is tidied


@dataclass(frozen=True)
class Tuning:
    """Scores are natural logarithms."""

    beams: int = 8
    margin: float = 9.0  # a hypothesis this far behind the best is dropped
    settled: float = 2.5  # and the search ends when all are this far behind a finished one
    preference: float = 1.3  # how much the preference counts, where the sound counts 1
    expectation: float = 0.85  # how much of Whisper's own idea of English is taken out
    least_expected: float = -14.0  # no token is taken to be less likely English than this
    shortlist: int = 6  # tokens tried for each hypothesis: this many as heard, and as many as preferred
    straying: float = 3.0  # the cost of writing while looking at sound that is used up, or at none
    on_track: float = 0.4  # with this share of attention in the right place, there is no such cost
    skipping: float = 6.0  # the cost of each second of loud sound that no word accounts for
    longest_word: float = 0.45  # seconds
    inword: float = -2.5
    letters: float = 0.25
    back: int = 5
    heard: float = 1.0
    keep: float = 0.5
    word: float = 0.0


@dataclass(frozen=True, eq=False, slots=True)
class Hypothesis:
    columns: tuple[int, ...]
    standing: Standing
    trail: Trail
    score: float = 0.0
    sound: float = 0.0  # Whisper's own score
    fit: Fit | None = None
    reached: int = 0  # the frame at which its last word was heard


class _Outlook(NamedTuple):
    """What Whisper makes of the token after a hypothesis."""

    sound: Floats
    focus: Floats  # the share of attention on each frame


class _Step(NamedTuple):
    """One way for a hypothesis to go on, or to end."""

    before: Hypothesis
    column: int
    score: float
    sound: float
    reached: int
    fit: Fit | None = None


class Search:
    def __init__(self, decoder: Decoder, spelling: Spelling, leaning: Leaning, tuning: Tuning) -> None:
        self._decoder, self._spelling, self._leaning, self._tuning = decoder, spelling, leaning, tuning
        self._loud = np.zeros(1)  # seconds of loud sound before each frame
        self._firmness = tuning.preference * leaning.firmness
        self.silence = 0.0  # Whisper's own chance that nobody spoke

    def run(
        self, loud: Floats, letters: Letters | None = None, abandoned: Callable[[], bool] = bool
    ) -> list[Hypothesis]:
        """Finished hypotheses with different words, best first."""
        tuning, self._loud = self._tuning, np.cumsum(loud) / _FRAMES_A_SECOND
        live, done = self._open(letters), list[Hypothesis]()
        for _ in range(6 + round(_TOKENS_A_SECOND * len(loud) / _FRAMES_A_SECOND)):
            if abandoned():
                return []
            steps = [step for before, outlook in live for step in self._steps_from(before, outlook)]
            if letters:
                steps = self._with_letters(steps, letters)
            steps.sort(key=lambda step: -step.score)
            done += [self._take(step) for step in steps if step.column == self._spelling.end]
            best = max(each.score for each in done)
            grown = self._best_distinct(steps, steps[0].score - tuning.margin, best - tuning.margin)
            if not grown or best > grown[0].score + tuning.settled:
                break
            live = self._look_ahead(grown)
        best_wordings = {
            self._words(each.columns): each for each in sorted(done, key=lambda each: each.score)
        }
        return sorted(best_wordings.values(), key=lambda each: -each.score)

    def _open(self, letters: Letters | None) -> list[tuple[Hypothesis, _Outlook]]:
        opening = self._spelling.opening
        scores, focus = self._decoder.extend(opening, [tuple(range(at)) for at in range(len(opening))])
        self.silence = math.exp(scores[0, self._spelling.silence])
        empty = Hypothesis((), self._leaning.start, tuple(range(len(opening))), fit=letters and letters.start)
        return [(empty, _Outlook(scores[-1], focus[-1]))]

    def _look_ahead(self, live: list[Hypothesis]) -> list[tuple[Hypothesis, _Outlook]]:
        trails = [each.trail for each in live]
        if self._decoder.size > len({place for trail in trails for place in trail}) + _CACHE_SLACK:
            trails = self._decoder.keep_only(trails)
        first = self._decoder.size
        scores, focus = self._decoder.extend(
            [self._spelling.tokens[each.columns[-1]] for each in live], trails
        )
        return [
            (replace(each, trail=(*trails[row], first + row)), _Outlook(scores[row], focus[row]))
            for row, each in enumerate(live)
        ]

    def _steps_from(self, before: Hypothesis, outlook: _Outlook) -> list[_Step]:
        tuning, roles = self._tuning, self._spelling.roles
        columns = self._shortlist(before.standing, outlook)
        sound = outlook.sound[columns]
        chances = [self._leaning.chance(before.standing, column) for column in columns]
        gains = tuning.heard * sound + self._firmness * np.log(np.array(chances) + 1e-300)
        gains += tuning.word * np.array([roles[c] is Role.OPENS for c in columns])
        # The preference chooses between words. If it could also raise a score, adding words would pay.
        gains -= max(0.0, np.logaddexp.reduce(gains)) * (1 - tuning.keep)
        frame, straying = self._follow(before, outlook.focus)
        costs = {
            Role.OPENS: straying + self._skipping(before.reached, frame),
            Role.CONTINUES: straying,
            Role.ENDS: self._skipping(before.reached, len(self._loud)),
        }
        return [
            _Step(
                before,
                column,
                before.score + gain - costs.get(roles[column], 0),
                heard,
                frame if roles[column] <= Role.CONTINUES else before.reached,
            )
            for column, gain, heard in zip(columns, gains.tolist(), sound.tolist(), strict=True)
        ]

    def _with_letters(self, steps: list[_Step], letters: Letters) -> list[_Step]:
        floor = max(step.score for step in steps) - 2 * self._tuning.margin
        steps = [step for step in steps if step.score > floor or step.column == self._spelling.end]
        befores = [step.before.fit or letters.start for step in steps]
        afters = letters.extend(befores, [self._spelling.letters(step.column) for step in steps])
        weighed = []
        for step, before, after in zip(steps, befores, afters, strict=True):
            change = (after.whole if step.column == self._spelling.end else after.so_far) - before.so_far
            weighed.append(step._replace(score=step.score + self._tuning.letters * change, fit=after))
        return weighed

    def _take(self, step: _Step) -> Hypothesis:
        before, standing = step.before, step.before.standing
        if step.column != self._spelling.end:
            standing = self._leaning.advance(standing, step.column)
        columns = (*before.columns, step.column)
        return Hypothesis(
            columns, standing, before.trail, step.score, before.sound + step.sound, step.fit, step.reached
        )

    def _best_distinct(self, steps: list[_Step], *floors: float) -> list[Hypothesis]:
        """Hypotheses that differ only in capitals or earlier punctuation would crowd out real rivals."""
        grown: dict[object, _Step] = {}
        for step in steps:
            if step.score < max(floors) or len(grown) == self._tuning.beams:
                break
            if step.column != self._spelling.end:
                paused = self._spelling.roles[step.column] is Role.PUNCTUATES
                grown.setdefault((self._words((*step.before.columns, step.column)), paused), step)
        return [self._take(step) for step in grown.values()]

    def _follow(self, before: Hypothesis, focus: Floats) -> tuple[int, float]:
        """Where the next word is heard, and its cost. On a short window Whisper is apt to start again."""
        first = max(0, before.reached - self._tuning.back)
        ahead = focus[first : len(self._loud) + 5]
        share = max(float(ahead.sum()), 1e-6)
        frame = first + int(np.searchsorted(np.cumsum(ahead), share / 4))
        return frame, self._tuning.straying * max(0.0, math.log(self._tuning.on_track / share))

    def _skipping(self, first: int, last: int) -> float:
        """Every word has its cost, so without this one a hard utterance would be cut short."""
        before, after = (self._loud[min(frame, len(self._loud) - 1)] for frame in (first, last))
        return self._tuning.skipping * max(0.0, float(after - before) - self._tuning.longest_word)

    def _shortlist(self, standing: Standing, outlook: _Outlook) -> list[int]:
        tuning, count, sound = self._tuning, self._tuning.shortlist, outlook.sound
        plausible = np.flatnonzero(sound > sound.max() - tuning.margin)
        heard = plausible[np.argsort(-sound[plausible])[:count]]
        firsts, chances = self._leaning.openings(standing)
        merit = sound[firsts] + self._firmness * np.log(chances + 1e-30)
        preferred = firsts[np.argsort(-merit)[:count]]
        going_on = sorted(self._leaning.continuations(standing), key=lambda column: -sound[column])[:count]
        columns = dict.fromkeys([self._spelling.end, *heard.tolist(), *preferred.tolist(), *going_on])
        return [column for column in columns if column != self._spelling.silence]

    def _words(self, columns: tuple[int, ...]) -> tuple[str, ...]:
        words = re.findall(r"[\w']+", self._spelling.text(columns).lower())
        return tuple("a" if word in ("an", "the") else word for word in words)
