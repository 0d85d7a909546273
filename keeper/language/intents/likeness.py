"""The one place where the classifier is consulted. Likeness may back a reading, or suggest a harmless one.

It never by itself locks, scores or removes: a yes that cannot be undone and every number need words.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from keeper.language.expect import Kind
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import CHECKS, OFFERS, Question
from keeper.language.intents.reading import Reading
from keeper.language.intents.rules.slots import OPPOSITE, wishes
from keeper.language.phrasings.phrasebook import COSTLY
from keeper.language.phrasings.remark import Remark

Resemblance = Callable[[str, Remark], dict[str, float]]

CHAT = "chat"
CANNOT = "cannot"  # a request that has nothing to do with the game
_KINDS = {
    "leave": "leaving",
    "end-game": "ending",
    "score": "standing",
}  # the topic that has each one's kinds
TOPICS = ("play", "yes-no", *OFFERS, "count", "scores", "set-up", "sheet", "rules", *_KINDS.values())

_FAINT, _LIKELY, _STRONG, _CERTAIN = 0.15, 0.3, 0.5, 0.8
_OVERHEARD = 0.7  # for words that may not have been meant for keeper
_AWAITED = 0.15  # for a command that keeper is waiting for
_LEAD = 0.05  # over the next best
_A_PAIR, _A_WISH, _LIKELY_RULE = 0.4, 0.4, 0.12
_AS_A_REQUEST = 0.7  # a question that is nearly as like a rule as a request is answered, not obeyed
_FEW_SPARE, _A_SHORT_REMARK = 3, 7  # words
_GAMES = ("recall", "shift", "memorandom")


class Likeness:
    def __init__(self, remark: Remark, question: Question, resemblance: Resemblance) -> None:
        self._remark, self._question = remark, question
        self._resemblance, self._scores = resemblance, dict[str, dict[str, float]]()
        self._yes_no = question.topic if question.topic in OFFERS else "yes-no"

    def of(self, remark: Remark) -> "Likeness":
        return Likeness(remark, self._question, self._resemblance)

    @property
    def is_chat(self) -> bool:
        topic = self._question.topic if self._question.topic in TOPICS else "yes-no"
        return len(self._remark.words) > 2 and self._guess(topic) == CHAT

    @property
    def is_small_talk(self) -> bool:
        """While a game is being set up."""
        return self._likeliest("set-up") == CHAT

    def backs(self, reading: Reading) -> bool:
        """Whether the words that it leaves over are only what people say around such an answer."""
        name = reading.intent.name
        if name in ("yes", "no"):
            return self._backs_yes_or_no(reading)
        if name not in ("scores", "head-count"):
            return self._remark.is_direct or self._guess("set-up", _STRONG) != CHAT
        topic = "scores" if name == "scores" else "count"
        if reading.is_set_off:
            return self.score(topic, name) > _FAINT or self.score(topic, CHAT) < _CERTAIN * (topic == "count")
        return self._likeliest(topic) == name and (topic == "count" or self.score(topic, name) > _LIKELY)

    def request(self, strong: bool) -> str:
        """To an encoder opposites are alike, so the words decide between "slower" and "faster"."""
        enough = _LIKELY if not strong else _STRONG if self._remark.is_direct else _OVERHEARD
        guess, likeliest = self._guess("play", enough), self._likeliest("play")
        pair = {likeliest, OPPOSITE.get(likeliest, "")}
        is_a_pair = "" not in pair and sum(max(self.score("play", name), 0) for name in pair) >= _A_PAIR
        wished = wishes(self._remark) & pair if is_a_pair and (guess or not strong) else ()
        return guess if not wished else min(wished) if len(wished) == 1 else ""

    def answer(self, admitted: Collection[str]) -> Intent | None:
        """One that has no words of its own in the remark."""
        question, is_short = self._question, len(self._remark.words) <= _A_SHORT_REMARK
        is_an_offer = question.topic in OFFERS
        topics = [self._yes_no] * ("no" in admitted) + [question.topic] * (
            question.topic in ("sheet", "scores")
        )
        for topic in (
            topics if is_short or is_an_offer or self._remark.is_direct or question.is_for_remembering else ()
        ):
            guess = self._guess(topic, _LIKELY if is_an_offer or self._remark.is_direct else _OVERHEARD)
            is_harmless = guess not in ("yes", "scores", "entry") or (
                is_an_offer and len(self._remark.words) > 1
            )
            is_contested = guess in ("yes", "no") and self.score(topic, OPPOSITE[guess]) > _FAINT
            if guess in admitted and is_harmless and not is_contested:
                return Intent(guess, guessed=True)
        return None

    def wish(self, admitted: Collection[str]) -> Intent | None:
        """The table hears what it did, and can correct it."""
        guess = self._guess("set-up", _A_WISH)
        intent = Intent("game", kind=guess) if guess in _GAMES else Intent(guess)
        return replace(intent, guessed=True) if intent.name in admitted else None

    def kind_of(self, intent: Intent) -> str:
        """A set phrasing always has the cue for its kind."""
        return self._likeliest(_KINDS[intent.name]) if intent.guessed and intent.name in _KINDS else ""

    def rules_asked_about(self) -> tuple[str, ...]:
        scores = self._topic("rules")
        likely = (
            label for label, score in scores.items() if score >= max(_LIKELY_RULE, max(scores.values()) / 3)
        )
        return tuple(sorted(likely, key=scores.__getitem__, reverse=True))

    def is_about_a_rule(self) -> bool:
        """An answer about the rules changes nothing, so a weaker likeness will do."""
        request, rule = self._likeliest("play"), self._likeliest("rules")
        score, rival = self.score("rules", rule), self.score("play", request)
        return request == "rule-question" or (
            rule != "other" and score >= max(_LIKELY, rival * _AS_A_REQUEST)
        )

    def score(self, topic: str, label: str) -> float:
        return self._topic(topic).get(label, 0)

    def _backs_yes_or_no(self, reading: Reading) -> bool:
        name, likeliest = reading.intent.name, self._likeliest(self._yes_no)
        if reading.is_set_off and self._question.topic not in CHECKS:
            return True  # what follows only gives a reason: "sure, we've nowhere to be"
        if reading.is_set_off:
            return likeliest == name or (name == "no" and likeliest != CHAT)
        is_brief = len(reading.spare) <= _FEW_SPARE or self._yes_no != "yes-no"
        return is_brief and self._guess(self._yes_no, _STRONG if self._yes_no == "yes-no" else _FAINT) == name

    def _topic(self, topic: str) -> dict[str, float]:
        if topic not in self._scores:
            self._scores[topic] = self._resemblance(topic, self._remark)
        return self._scores[topic]

    def _guess(self, topic: str, enough: float = _LIKELY) -> str:
        """The label that it resembles enough to act on, or ""."""
        awaited = self._question.intents if topic == "play" and self._question.kind is Kind.COMMAND else ()
        scores = {label: score + _AWAITED * (label in awaited) for label, score in self._topic(topic).items()}
        label, next_best = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        enough = max(enough, _STRONG) if label in COSTLY and topic not in OFFERS else enough
        return label if scores[label] >= max(enough, scores[next_best] + _LEAD) else ""

    def _likeliest(self, topic: str) -> str:
        return max(self._topic(topic), key=self._topic(topic).__getitem__)
