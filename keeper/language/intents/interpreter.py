"""The one way from words to an intent. A reading must explain the words that matter, or keeper asks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from keeper.language.expect import Kind
from keeper.language.intents import requests
from keeper.language.intents.intent import HOLD_OFF, Intent
from keeper.language.intents.likeness import CANNOT, Likeness
from keeper.language.intents.question import Question
from keeper.language.intents.reading import Query, Reading, query_about
from keeper.language.intents.rules import counting, free_answers, scores, sheets
from keeper.language.intents.rules.choices import read_choice
from keeper.language.intents.rules.details import with_details
from keeper.language.intents.rules.renaming import read_own_name, read_renaming
from keeper.language.intents.rules.repeats import read_repeat
from keeper.language.intents.rules.yes_no import read_yes_no
from keeper.language.intents.wishes import read_wishes
from keeper.language.phrasings.phrasebook import BARE_COMMANDS, COMMANDS
from keeper.language.phrasings.remark import Remark

if TYPE_CHECKING:
    from keeper.language.intents.guessing import Classifier

Read = Intent | Reading | Query | None  # a bare intent leaves no word over

_NEVER_ANSWERS = (*BARE_COMMANDS, "join", "leave", "end-game")
_LONGEST_ANSWER_WORDS = 5
_WORTH_ASKING = 0.35
_FIRM_WORDS = 4  # so many set words are not there by chance

# In the order in which they are tried, for the intents that the question admits.
_RULES: dict[str, Callable[[Remark, Question], Read]] = {
    "entry": sheets.read_ending,
    "row": free_answers.read_row_words,
    "claim": free_answers.read_claim_words,
    "claim-change": free_answers.read_claim_change,
    "cards": free_answers.read_card_words,
    "no": read_yes_no,
    "head-count": counting.read_head_count,
    "scores": scores.read_scores,
    "number": counting.read_number,
    "player": counting.read_player,
    "newcomers": free_answers.read_newcomers,
}


@dataclass(frozen=True)
class Meaning:
    intent: Intent | None
    text: str  # without the "keeper"
    to_keeper: bool
    is_table_talk: bool  # it is left alone, where other words that mean nothing are asked about
    named: tuple[int, ...] = ()  # seats
    query: str = ""  # about the part that could not be explained


class Interpreter:
    def __init__(self, classifier: Callable[[str], "Classifier"]) -> None:
        """A topic's classifier is asked for only when a remark fits no phrasing."""
        self._classifier = classifier

    def load(self) -> None:
        """The encoder and the largest topic, so that the first request does not wait for them."""
        self._classifier("play").scores(Remark.of("hello"))

    def understand(self, text: str, question: Question, typed: bool = False) -> Meaning:
        remark = self._with_the_name_restored(
            replace(Remark.of(text, question.players), typed=typed), question
        )
        if remark.find("having-to-stop") and remark.find("save-and-quit"):
            remark = replace(remark, to_keeper=True)  # nobody else could be meant
        likeness = self._likeness(remark, question)
        is_invited = (
            remark.is_direct
            or question.just_asked
            or question.is_at_rest
            or question.kind is not Kind.COMMAND
        )
        readings = _readings(remark, question, likeness) if is_invited and remark.words else ()
        meant = next(filter(None, (_settled(each, remark, likeness) for each in readings)), None)
        named = tuple(int(each.value) for each in remark.named)
        if isinstance(meant, Query):
            return Meaning(None, remark.text, remark.to_keeper, False, named, meant.question)
        is_long = len(set(remark.words)) > _LONGEST_ANSWER_WORDS  # "two, two, two" is trying to be heard
        is_talk = not (meant or remark.is_direct) and (is_long or (is_invited and likeness.is_chat))
        intent = meant and with_details(meant, remark, likeness)
        return Meaning(intent, remark.text, remark.to_keeper, is_talk, named)

    def may_mean_the_same(self, one: str, other: str) -> bool:
        """Enough to be worth asking the table, and no more."""
        closeness = self._classifier("play").closeness(one, other)
        return closeness is None or closeness >= _WORTH_ASKING

    def _likeness(self, remark: Remark, question: Question) -> Likeness:
        return Likeness(remark, question, lambda topic, said: self._classifier(topic).scores(said))

    def _with_the_name_restored(self, remark: Remark, question: Question) -> Remark:
        """ "Keep her speed it up" opens with the name, if what follows is much like a request."""
        if remark.is_direct or not (misheard := next(remark.at("misheard-name", 0), None)):
            return remark
        called = Remark.of(f"keeper, {remark.quote(misheard.end, len(remark.words))}", remark.players)
        is_a_request = called.words and self._likeness(called, question).request(strong=True) in COMMANDS
        return called if is_a_request else remark


@lru_cache(maxsize=64)
def set_command(text: str) -> Intent | None:
    """The command that these very words give. It is instant, so the ears can use it as they go."""
    remark = Remark.of(text)
    return requests.set_request(remark, COMMANDS) if remark.to_keeper else None


def _settled(read: Read, remark: Remark, likeness: Likeness) -> Intent | Query | None:
    """Words that are left over must not matter, and must be what people say around such an answer."""
    if not isinstance(read, Reading):
        return read
    if read.spare and not (read.needs_no_backing or likeness.backs(read)):
        return None
    matters = [each for each in remark.find("reservation", "negation", "a-fault") if each.start in read.spare]
    if matters and not read.is_set_off:
        return query_about(remark, matters[0].start)
    return read.intent


def _readings(remark: Remark, question: Question, likeness: Likeness) -> Iterator[Read]:
    """Set phrasings, then rules, then likeness alone."""
    answers, commands = _admitted(remark, question)
    names = (*answers, *commands)
    yield requests.anywhere(remark, question)
    if "wishes" in answers and not _is_a_set_reply(remark, question, names):
        yield read_wishes(remark, question, likeness)
    if remark.is_direct and not (question.scribe and not remark.to_keeper):
        yield read_renaming(remark) or (None if "newcomers" in answers else read_own_name(remark))
    if question.scribe and not sheets.is_a_command(
        remark, likeness.request(strong=True) if remark.to_keeper else ""
    ):
        yield sheets.read_change(remark, question)
    if question.is_for_remembering and not remark.is_direct:  # keeper stays out of it
        yield requests.set_request(remark, answers if question.turn.pieces else names) or sheets.read_ending(
            remark, question
        )
        yield None if remark.find("going-on") else likeness.answer(("finished", "read-sheet"))
        return
    yield requests.several(remark, names, likeness) if remark.is_direct and commands else None
    yield _by_phrasing(remark, question, names, likeness)
    yield read_repeat(remark) if "repeat" in answers and question.just_asked else None
    # "Keeper, I don't know what to do" is neither a no nor a blank shelf.
    request = requests.guessed(remark, names, likeness, strong=True) if remark.to_keeper else None
    yield request if request and request.name in _NEVER_ANSWERS and not likeness.answer(answers) else None
    chosen = read_choice(remark, question)
    yield chosen if chosen and chosen.is_set_off else None
    yield from (rule(remark, question) for name, rule in _RULES.items() if name in question.intents)
    yield chosen or (likeness.wish(answers) if "game" in answers else None)
    yield from _by_likeness(remark, answers, commands, likeness)
    yield free_answers.read_wording(remark, question) if "wording" in answers else None


def _is_a_set_reply(remark: Remark, question: Question, names: tuple[str, ...]) -> bool:
    sides = (f"yes-to-{question.topic}", f"no-to-{question.topic}")
    found = remark.whole([*sides, *(name for name in names if name not in (*question.extras, "time-left"))])
    return found is not None and not found.free


def _admitted(remark: Remark, question: Question) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers, which come first since "go on" is then a yes, and the commands."""
    answers = question.intents
    if remark.to_keeper and "no" not in answers:
        answers = tuple(name for name in answers if name != "wait")  # "keeper, wait" is a pause
    if remark.to_keeper or (remark.typed and question.kind is Kind.COMMAND):
        return answers, COMMANDS
    return answers, BARE_COMMANDS if question.kind is not Kind.COMMAND or question.is_at_rest else ()


def _by_phrasing(
    remark: Remark, question: Question, names: tuple[str, ...], likeness: Likeness
) -> Intent | None:
    """A question's own words come first: "not yet" is a no, except to "Anyone still writing?"."""
    if own := remark.whole([f"yes-to-{question.topic}", f"no-to-{question.topic}"]):
        return Intent(own.name.partition("-")[0])
    intent = requests.set_request(remark, names)
    is_awaited = (
        intent
        and intent.name in question.intents
        and not (remark.is_direct and requests.is_a_question(remark))
    )
    if (
        intent
        and intent.words
        and not is_awaited
        and len(remark.words) - len(intent.words.split()) < _FIRM_WORDS
    ):
        # "Check how many rounds are left" only begins like the command "check".
        rival = requests.guessed(remark, COMMANDS, likeness, strong=True)
        # "Does a tie on the stairs count" is about an answer, and "does a tie count" about the rules.
        same = (intent.name, CANNOT, "rule-question" if remark.find("a-place") else "")
        return rival if rival and rival.name not in same else intent
    typed = requests.set_request(remark, COMMANDS) if remark.typed and not intent else None
    return intent or (typed if typed and not typed.words else None)


def _by_likeness(
    remark: Remark, answers: tuple[str, ...], commands: tuple[str, ...], likeness: Likeness
) -> Iterator[Read]:
    if not (remark.is_direct or commands):
        return
    yield likeness.answer(answers)
    if "wording" in answers and not remark.to_keeper:
        return
    request = requests.guessed(remark, (*answers, *commands), likeness, strong=not remark.to_keeper)
    if request and request.name in (CANNOT, HOLD_OFF):
        yield request if remark.to_keeper or (request.name == HOLD_OFF and remark.typed) else None
    elif request and (remark.is_direct or not likeness.is_chat):
        # "One or the other" is like a question about hedging, but asks nothing.
        yield (
            request
            if request.name != "rule-question" or remark.is_direct or requests.is_a_question(remark)
            else None
        )
