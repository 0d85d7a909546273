"""Yes and no. Likeness is poor at negation, so when it and the words disagree, keeper asks again."""

from keeper.language.intents.question import Intent
from keeper.language.intents.rules.context import CHAT, Context
from keeper.language.phrasings.remark import Found, Remark

_OPPOSITE = {"yes": "no", "no": "yes"}
_NEGATION_REACH = 3  # words: "not at all right"
_UNLIKELY = 0.2


def read_yes_no(context: Context) -> Intent | None:
    reply = _Reply(context)
    answer = reply.answer() or reply.other_kind()
    return Intent(answer, guessed=answer != reply.opening and bool(reply.other_words)) if answer else None


class _Reply:
    def __init__(self, context: Context) -> None:
        self._context, remark = context, context.remark
        self._has_own_topic = context.question.topic not in ("", "sheet")
        self._topic = context.question.topic if self._has_own_topic else "yes-no"
        self._own_cues = {f"yes-to-{self._topic}": "yes", f"no-to-{self._topic}": "no"}
        self._meanings = self._own_cues | {"agreeing": "yes", "disagreeing": "no"}
        self._cues = remark.find(*self._meanings, "unsure", "negation", "reservation", "emphasis")
        self.other_words = set(remark.outside([*self._cues, *remark.find("opening", "closing")]))
        self.opening = _opening_answer(remark, self._cues)

    def answer(self) -> str:
        signs = self._signs(self._cues)
        if self._has("unsure"):
            return ""
        if len(signs) == 1 and not (self.other_words or self._has("reservation")):
            return signs.pop()
        signs = self._leading_signs() or signs
        answer = self._backed(signs.pop()) if len(signs) == 1 else self._by_likeness(is_mixed=bool(signs))
        return "" if answer == "yes" and self._has("reservation") and not self._has_own_topic else answer

    def other_kind(self) -> str:
        context = self._context
        opens_by_waiting = any(any(context.remark.at("wait", start)) for start in context.remark.starts)
        asks_for_time = opens_by_waiting and context.remark.find("a-while")
        if asks_for_time or (opens_by_waiting and context.likeliest(self._topic) not in (CHAT, "")):
            return "wait"
        return guess if (guess := context.guess(self._topic)) in ("wait", "repeat") else ""

    def _leading_signs(self) -> set[str]:
        """After an offer, what follows the answer only gives a reason: "sure, we've nowhere to be"."""
        if not self._has_own_topic:
            return set()
        own = self._signs([cue for cue in self._cues if cue.name in self._own_cues])
        end = len(self._context.remark.clauses()[0].words)
        is_bare = not (self.other_words & set(range(end)) or self._has("reservation"))
        first = self._signs([cue for cue in self._cues if cue.end <= end]) if is_bare else set()
        return ({self.opening} if self.opening else first) | own if self.opening or first else set()

    def _backed(self, sign: str) -> str:
        context, likeliest = self._context, self._context.likeliest(self._topic)
        if sign == "no" and likeliest == "yes" and not self._has_own_topic:
            denies = self._has("negation") and self._has("agreeing")  # "that isn't the right answer"
            return sign if denies or (self.opening and 1 in context.remark.pauses) else ""
        if self.opening == sign and likeliest not in (CHAT, "wait", "repeat"):
            is_contradicted = context.guess(self._topic, strong=True) == _OPPOSITE[sign]
            return "" if is_contradicted else sign
        return sign if likeliest == sign else ""

    def _by_likeness(self, is_mixed: bool) -> str:
        guess = self._context.guess(self._topic, strong=is_mixed)
        if guess not in _OPPOSITE or self._context.scores(self._topic)[_OPPOSITE[guess]] > _UNLIKELY:
            return ""
        if guess == "yes" and len(self._context.remark.words) == 1:
            return ""  # "hmm" and "well" are like a yes too, so the lone words that do agree are listed
        if self._has_own_topic:
            return guess
        return "" if is_mixed and (guess == "yes" or self.opening == "yes") else guess  # it may lock a sheet

    def _signs(self, cues: list[Found]) -> set[str]:
        """A negation turns the cue that follows it, and is a no when none does."""
        signs, negation = set(), None
        for cue in cues:
            meaning = self._meanings.get(cue.name)
            is_turned = meaning and negation and cue.start - negation.end < _NEGATION_REACH
            if negation and not is_turned:
                signs.add("no")
            if meaning:
                signs.add(_OPPOSITE[meaning] if is_turned else meaning)
            negation = cue if cue.name == "negation" else None
        return signs | ({"no"} if negation else set())

    def _has(self, name: str) -> bool:
        return any(cue.name == name for cue in self._cues)


def _opening_answer(remark: Remark, cues: list[Found]) -> str:
    """The plain yes or no that it opens with, unless the other follows: "yeah, no"."""
    spans = {(cue.start, cue.end) for cue in cues}
    plain = [each for each in remark.find("plain-yes", "plain-no") if (each.start, each.end) in spans]
    opens = plain and plain[0].start in remark.starts and len({each.name for each in plain}) == 1
    return plain[0].name.removeprefix("plain-") if opens else ""
