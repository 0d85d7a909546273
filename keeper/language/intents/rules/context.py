"""All that a rule may look at: the remark, the open question, and what the remark resembles."""

from collections.abc import Callable
from dataclasses import dataclass, field

from keeper.language.expect import Kind
from keeper.language.intents.question import Question
from keeper.language.phrasings.phrasebook import COSTLY
from keeper.language.phrasings.remark import Remark

CHAT = "chat"
_LIKELY, _STRONG = 0.3, 0.5
_AWAITED = 0.15  # for a command that keeper is waiting for
_LEAD = 0.05  # over the next best


@dataclass(frozen=True)
class Context:
    remark: Remark
    question: Question
    typed: bool
    resemblance: Callable[[str, Remark], dict[str, float]]
    _scores: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def is_direct(self) -> bool:
        """Whether it was certainly meant for keeper. Nobody types table talk."""
        return self.remark.to_keeper or self.typed

    def scores(self, topic: str) -> dict[str, float]:
        if topic not in self._scores:
            self._scores[topic] = self.resemblance(topic, self.remark)
        return self._scores[topic]

    def guess(self, topic: str, strong: bool = False) -> str:
        """The label that it resembles enough to act on, or ""."""
        awaited = self.question.intents if topic == "play" and self.question.kind is Kind.COMMAND else ()
        scores = (
            (label, score + _AWAITED * (label in awaited)) for label, score in self.scores(topic).items()
        )
        ranked = sorted(scores, key=lambda pair: -pair[1])
        if len(ranked) < 2:
            return ""
        (label, score), (_, next_best) = ranked[:2]
        enough = _STRONG if strong or label in COSTLY else _LIKELY
        return label if score >= enough and score - next_best >= _LEAD else ""

    def likeliest(self, topic: str) -> str:
        """The label that it resembles most, however little: enough to back up a rule, not to act on."""
        scores = self.scores(topic)
        return max(scores, key=scores.__getitem__, default="")
