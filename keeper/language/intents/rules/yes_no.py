"""Yes and no, by their words. Likeness is poor at negation."""

from dataclasses import replace

from keeper.language.intents.intent import Intent
from keeper.language.intents.question import CHECKS, OFFERS, Question
from keeper.language.intents.reading import Query, Reading, query_about, reading
from keeper.language.intents.rules.slots import OPPOSITE
from keeper.language.phrasings.remark import Found, Remark

_FEW_SPARE = 4  # words
_NEGATION_REACH = 3  # words: "not at all right"


def read_yes_no(remark: Remark, question: Question) -> Intent | Reading | Query | None:
    own = {f"yes-to-{question.topic}": "yes", f"no-to-{question.topic}": "no"}
    sides = own | {"agreeing": "yes", "disagreeing": "no"}
    cues = remark.find(*sides, "unsure", "negation", "reservation", "emphasis")
    if any(any(remark.at("wait", start)) for start in remark.starts) and remark.find("a-while"):
        return Intent("wait")
    reservations = [cue for cue in cues if cue.name == "reservation"]
    if question.topic not in CHECKS:
        # The rest gives a reason, unless it answers in the question's own words.
        first = len(remark.clauses()[0].words)
        leading = [cue for cue in cues if cue.end <= first and cue.name in sides]
        cues = [cue for cue in cues if cue.end <= first or cue.name in own] if leading else cues
    said = _sides(cues, sides)
    if any(cue.name == "unsure" for cue in cues) or (len(said) != 1 and not reservations):
        return None
    if question.topic in CHECKS and reservations:  # "yes, apart from two" is not all right
        refusal = reading(Intent("no"), remark, cues, "around-a-yes")
        return Intent("no") if said and question.topic != "sheet" else refusal
    if len(said) != 1:
        return None
    if doubts := [cue for cue in cues if cue.name == "reservation" and cue.start > max(remark.starts)]:
        return query_about(remark, doubts[0].start)  # "everyone's done but Grandpa"
    used = [cue for cue in cues if cue.name != "reservation"]
    answer = reading(Intent(said.pop()), remark, [*used, *remark.named], "around-a-yes")
    is_in_its_words = any(cue.name in own for cue in cues) and question.topic not in (*OFFERS, "sheet")
    would_lock = question.topic in CHECKS and answer.intent.name == "yes"
    return replace(
        answer, needs_no_backing=is_in_its_words and not would_lock and len(answer.spare) <= _FEW_SPARE
    )


def _sides(cues: list[Found], sides: dict[str, str]) -> set[str]:
    """A negation turns the cue that follows it, and is a no when none does."""
    said, negation = set(), None
    for cue in cues:
        side = sides.get(cue.name)
        is_turned = side and negation and cue.start - negation.end < _NEGATION_REACH
        if negation and not is_turned:
            said.add("no")
        if side:
            said.add(OPPOSITE[side] if is_turned else side)
        negation = cue if cue.name == "negation" else None
    return said | ({"no"} if negation else set())
