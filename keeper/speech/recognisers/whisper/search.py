"""A beam search in which the preference and the letters weigh every token as it is chosen."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from keeper.speech.recognisers.recogniser import Floats, words_in
from keeper.speech.recognisers.whisper.bias import Bias, BiasState
from keeper.speech.recognisers.whisper.letters import LetterFit, Letters
from keeper.speech.recognisers.whisper.network import Decoder, Trail
from keeper.speech.recognisers.whisper.tokens import TokenRole, TokenSet, as_spoken

FRAMES_A_SECOND = 50
_SLACK = 5  # frames
_ON_TRACK = 0.4  # the least share of attention that a real word has on sound not yet used
_STRAYING_COST = 3.0
_LONGEST_WORD = 0.45  # seconds of loud sound
_SKIPPING_COST = 6.0  # for each further second

_TOKENS_A_SECOND = 7
_STUCK_AFTER = 3
_CACHE_SLACK = 96  # abandoned tokens worth carrying before the cache is tidied


class Progress:
    def __init__(self, loud: Floats) -> None:
        """`loud` has 1 for each frame that is loud enough to be the speaker."""
        self.frames = len(loud)
        self._loud_seconds = np.cumsum(loud) / FRAMES_A_SECOND

    def next_token(self, reached: int, focus: Floats) -> tuple[int, float]:
        """The frame where the next token is heard, and its cost if Whisper is looking elsewhere."""
        first = max(0, reached - _SLACK)
        ahead = np.cumsum(focus[first : self.frames + _SLACK])
        share = max(float(ahead[-1]), 1e-6) if len(ahead) else 1e-6
        frame = first + int(np.searchsorted(ahead, share / 2))
        return frame, _STRAYING_COST * max(0.0, math.log(_ON_TRACK / share))

    def skipping(self, first: int, last: int) -> float:
        """The cost of having no word between these frames."""
        before, after = (self._loud_seconds[min(frame, self.frames - 1)] for frame in (first, last))
        return _SKIPPING_COST * max(0.0, float(after - before) - _LONGEST_WORD)


@dataclass(frozen=True)
class Tuning:
    """Scores are natural logarithms, and Whisper's own count 1."""

    preference: float = 1.1  # how much the preference counts
    letters: float = 0.25  # and the fit of the letters
    reward: float = 0.7  # the share of a score's rise that is kept; at 1, adding words would pay
    most_reward: float = 4.0  # for one token: less than the letters charge for a word that was not said
    beams: int = 8
    shortlist: int = 8  # tokens tried for each hypothesis: this many as heard, and as many as preferred
    margin: float = 10.0  # a hypothesis this far behind the best is dropped
    settled: float = 4.0  # the search ends when all are this far behind a finished one
    tail: float = 4.0  # letters that fit worse than this as the whole text have more to come


@dataclass(frozen=True, eq=False, slots=True)
class Hypothesis:
    columns: tuple[int, ...]
    bias_state: BiasState
    trail: Trail
    fit: LetterFit
    score: float = 0.0
    reached: int = 0  # the frame at which its last token was heard
    sounds: tuple[float, ...] = ()  # what Whisper alone made of each token


class _Outlook(NamedTuple):
    """What Whisper makes of the token after a hypothesis."""

    before: Hypothesis
    sound: Floats
    focus: Floats  # the share of attention on each frame


class _Step(NamedTuple):
    """One way for a hypothesis to go on, or to end."""

    before: Hypothesis
    column: int
    score: float
    reached: int
    fit: LetterFit
    sound: float


@dataclass(frozen=True)
class Search:
    decoder: Decoder
    progress: Progress
    letters: Letters
    token_set: TokenSet
    bias: Bias
    tuning: Tuning

    def run(self, abandoned: Callable[[], bool] = bool) -> list[Hypothesis]:
        """Finished hypotheses with different words, best first."""
        outlooks, done = [self._open()], list[Hypothesis]()
        for _ in range(6 + _TOKENS_A_SECOND * self.progress.frames // FRAMES_A_SECOND):
            if abandoned():
                return []
            steps = self._with_letters([step for each in outlooks for step in self._steps_from(each)])
            steps.sort(key=lambda step: -step.score)
            done += [self._take(step) for step in steps if step.column == self.token_set.end]
            best = max(each.score for each in done)
            live = self._best_distinct(steps, max(best, steps[0].score) - self.tuning.margin)
            live = [each for each in live if each.score > best or not self._is_stuck(each)]
            if not live or best > live[0].score + self.tuning.settled:
                break
            outlooks = self._look_ahead(live)
        # "3" and "three" lead Whisper on differently, but once finished they are no rivals.
        done.sort(key=lambda each: each.score)
        wordings = {tuple(map(as_spoken, self._words(each.columns))): each for each in done}
        return sorted(wordings.values(), key=lambda each: -each.score)

    def _open(self) -> _Outlook:
        opening = self.token_set.opening
        scores, focus = self.decoder.extend(opening, [tuple(range(at)) for at in range(len(opening))])
        empty = Hypothesis((), self.bias.start, tuple(range(len(opening))), self.letters.start)
        return _Outlook(empty, scores[-1], focus[-1])

    def _look_ahead(self, live: list[Hypothesis]) -> list[_Outlook]:
        trails = [each.trail for each in live]
        if self.decoder.size > len({place for trail in trails for place in trail}) + _CACHE_SLACK:
            trails = self.decoder.keep_only(trails)
        first = self.decoder.size
        scores, focus = self.decoder.extend(
            [self.token_set.tokens[each.columns[-1]] for each in live], trails
        )
        return [
            _Outlook(replace(each, trail=(*trails[row], first + row)), scores[row], focus[row])
            for row, each in enumerate(live)
        ]

    def _steps_from(self, outlook: _Outlook) -> list[_Step]:
        before, columns = outlook.before, self._shortlist(outlook)
        sounds = outlook.sound[columns]
        if before.fit.whole > before.fit.so_far - self.tuning.tail:
            # No letters are left, so a full stop is as good as the end, and saves a step.
            marks = np.array([self.token_set.roles[column] is TokenRole.PUNCTUATES for column in columns])
            sounds[0] = np.logaddexp.reduce([sounds[0], *sounds[marks]])
            columns, sounds = [*compress(columns, ~marks)], sounds[~marks]
        gains = sounds + self._weighed(np.array([self.bias.chance(before.bias_state, c) for c in columns]))
        rise = max(0.0, np.logaddexp.reduce(gains))
        gains -= rise - min(self.tuning.reward * rise, self.tuning.most_reward)
        frame, straying = self.progress.next_token(before.reached, outlook.focus)
        costs = {
            TokenRole.OPENS: straying + self.progress.skipping(before.reached, frame),
            TokenRole.CONTINUES: straying,
            TokenRole.ENDS: self.progress.skipping(before.reached, self.progress.frames),
        }
        steps = []
        lately = self._last_openings(before)
        for column, gain, sound in zip(columns, gains.tolist(), sounds.tolist(), strict=True):
            role = self.token_set.roles[column]
            # Whisper is apt to stutter, so only the sound may bring a word back.
            if self.token_set.pieces[column].lower() in lately:
                gain = min(gain, sound / 2)
            reached = frame if role in (TokenRole.OPENS, TokenRole.CONTINUES) else before.reached
            score = before.score + gain - costs.get(role, 0)
            steps.append(_Step(before, column, score, reached, before.fit, sound))
        return steps

    def _last_openings(self, hypothesis: Hypothesis) -> list[str]:
        roles, pieces = self.token_set.roles, self.token_set.pieces
        return [pieces[each].lower() for each in hypothesis.columns if roles[each] is TokenRole.OPENS][-2:]

    def _is_stuck(self, hypothesis: Hypothesis) -> bool:
        """Each further "yes" costs so little that the search would run to its limit."""
        last = self._words(hypothesis.columns)[-_STUCK_AFTER:]
        return len(last) == _STUCK_AFTER and len(set(last)) == 1

    def _shortlist(self, outlook: _Outlook) -> list[int]:
        count, sound, bias_state = self.tuning.shortlist, outlook.sound, outlook.before.bias_state
        plausible = np.flatnonzero(sound > sound.max() - self.tuning.margin)
        heard = plausible[np.argsort(-sound[plausible])[:count]]
        firsts, chances = self.bias.openings(bias_state)
        preferred = firsts[np.argsort(-sound[firsts] - self._weighed(chances))[:count]]
        going_on = sorted(self.bias.continuations(bias_state), key=lambda column: -sound[column])[:count]
        columns = dict.fromkeys([self.token_set.end, *heard.tolist(), *preferred.tolist(), *going_on])
        return [column for column in columns if column != self.token_set.silence]

    def _weighed(self, chances: Floats) -> Floats:
        scores: Floats = np.log(chances + np.float32(1e-30))
        return scores * (self.tuning.preference * self.bias.firmness)

    def _with_letters(self, steps: list[_Step]) -> list[_Step]:
        floor, end = max(step.score for step in steps) - 2 * self.tuning.margin, self.token_set.end
        steps = [step for step in steps if step.score > floor or step.column == end]
        befores = [step.before.fit for step in steps]
        afters = self.letters.extend(befores, [self.token_set.letters(step.column) for step in steps])
        weighed = []
        for step, before, after in zip(steps, befores, afters, strict=True):
            change = (after.whole if step.column == end else after.so_far) - before.so_far
            weighed.append(step._replace(score=step.score + self.tuning.letters * change, fit=after))
        return weighed

    def _best_distinct(self, steps: list[_Step], floor: float) -> list[Hypothesis]:
        """Hypotheses that differ only in capitals, articles or punctuation would crowd out real rivals."""
        best: dict[object, _Step] = {}
        for step in steps:
            if step.score < floor or len(best) == self.tuning.beams:
                break
            if step.column != self.token_set.end:
                paused = self.token_set.roles[step.column] is TokenRole.PUNCTUATES
                best.setdefault((self._words((*step.before.columns, step.column)), paused), step)
        return [self._take(step) for step in best.values()]

    def _take(self, step: _Step) -> Hypothesis:
        before, bias_state = step.before, step.before.bias_state
        if step.column != self.token_set.end:
            bias_state = self.bias.advance(bias_state, step.column)
        columns = (*before.columns, step.column)
        sounds = (*before.sounds, step.sound)
        return Hypothesis(columns, bias_state, before.trail, step.fit, step.score, step.reached, sounds)

    def _words(self, columns: tuple[int, ...]) -> tuple[str, ...]:
        words = words_in(self.token_set.text(columns).lower())
        return tuple("a" if word in ("an", "the") else word for word in words)
