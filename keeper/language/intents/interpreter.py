"""The one way from words to an intent: set phrasings first, then rules, then likeness to the examples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from keeper.language.expect import Kind
from keeper.language.intents.question import HOLD_OFF, Intent, Question
from keeper.language.intents.rules import counting, free_answers, scores, sheets
from keeper.language.intents.rules.choices import read_choices
from keeper.language.intents.rules.context import CHAT, Context
from keeper.language.intents.rules.details import with_details
from keeper.language.intents.rules.repeats import read_repeat
from keeper.language.intents.rules.slots import filled, wished_degree
from keeper.language.intents.rules.speakers import read_speakers
from keeper.language.intents.rules.yes_no import read_yes_no
from keeper.language.phrasings.phrasebook import BARE_COMMANDS, COMMANDS
from keeper.language.phrasings.remark import Found, Remark

if TYPE_CHECKING:
    from keeper.language.intents.guessing import Classifier

YES_NO_TOPICS = ("sound-check", "offer-rules", "play-again", "still-busy")
_KINDS_OF_REQUEST = ("rules", "leaving", "ending", "standing")
TOPICS = ("play", "yes-no", *YES_NO_TOPICS, "count", "scores", "set-up", "sheet", *_KINDS_OF_REQUEST)
CANNOT = "cannot"  # a request that has nothing to do with the game
_NEVER_ANSWERS = ("join", "leave", "end-game")
_LONGEST_ANSWER_WORDS = 5

# In the order in which they are tried, for the intents that the question admits.
_RULES: dict[str, Callable[[Context], Intent | None]] = {
    "entry": sheets.read_ending,
    "row": free_answers.read_row_words,
    "claim": free_answers.read_claim_words,
    "cards": free_answers.read_card_words,
    "no": read_yes_no,
    "names": free_answers.read_names,
    "head-count": counting.read_head_count,
    "scores": scores.read_scores,
    "number": counting.read_number,
    "player": counting.read_player,
    "speakers": read_speakers,
}


@dataclass(frozen=True)
class Meaning:
    intent: Intent | None
    text: str  # without the "keeper"
    to_keeper: bool
    is_table_talk: bool  # it is left alone, where other words that mean nothing are asked about
    named: tuple[int, ...] = ()  # seats


class Interpreter:
    def __init__(self, classifier: Callable[[str], "Classifier"]) -> None:
        """A topic's classifier is asked for only when a remark fits no phrasing."""
        self._classifier = classifier

    def understand(self, text: str, question: Question, typed: bool = False) -> Meaning:
        remark = Remark.of(text, question.players)
        context = _with_the_name_restored(Context(remark, question, typed, self._resemblance))
        remark = context.remark
        is_invited = context.is_direct or question.just_asked or question.kind is not Kind.COMMAND
        intent = next(filter(None, _readings(context)), None) if is_invited and remark.words else None
        intent = intent and with_details(intent, context)
        is_long = len(set(remark.words)) > _LONGEST_ANSWER_WORDS  # "two, two, two" is trying to be heard
        is_talk = not (intent or context.is_direct) and (is_long or (is_invited and _is_chat(context)))
        named = tuple(int(each.value) for each in remark.named)
        return Meaning(intent, remark.text, remark.to_keeper, is_talk, named)

    def _resemblance(self, topic: str, remark: Remark) -> dict[str, float]:
        return self._classifier(topic).scores(remark)


@lru_cache(maxsize=64)
def set_command(text: str) -> Intent | None:
    """The command that these very words give. It is instant, so the ears can use it as they go."""
    remark = Remark.of(text)
    found = remark.whole(COMMANDS) if remark.to_keeper else None
    return filled(found, remark) if found else None


def _with_the_name_restored(context: Context) -> Context:
    """ "Keep her speed it up" opens with the name, if what follows is much like a request."""
    remark = context.remark
    if context.is_direct or not (misheard := next(remark.at("misheard-name", 0), None)):
        return context
    called = Remark.of(f"keeper, {remark.quote(misheard.end, len(remark.words))}", remark.players)
    restored = Context(called, context.question, context.typed, context.resemblance)
    return restored if called.words and restored.guess("play", strong=True) in COMMANDS else context


def _readings(context: Context) -> Iterator[Intent | None]:
    """The ways to read a remark, from the surest down."""
    question = context.question
    answers, commands = _admitted(context)
    yield sheets.read_change(context)
    if question.is_for_remembering and not context.is_direct:  # keeper stays out of it
        yield _by_phrasing(context, answers, () if question.turn.pieces else commands)
        yield sheets.read_ending(context)
        return
    yield _second_thought(context.remark, (*answers, *commands))
    yield _by_phrasing(context, answers, commands)
    yield read_repeat(context.remark) if "repeat" in answers and question.just_asked else None
    yield _denial(context, answers)
    yield _plain_request(context, answers)
    chosen, is_plain = read_choices(context)
    is_an_answer = chosen is not None and chosen.name not in question.extras
    yield chosen if is_an_answer and is_plain else None
    admitted = (*answers, *commands, HOLD_OFF)
    for name, rule in _RULES.items():
        if name in question.intents and (intent := rule(context)) and intent.name in admitted:
            yield replace(intent, also=(chosen, *chosen.also)) if chosen and not is_an_answer else intent
    yield chosen
    yield _by_likeness(context, answers, commands)
    yield free_answers.read_wording(context) if "wording" in answers else None


def _second_thought(remark: Remark, names: tuple[str, ...]) -> Intent | None:
    """ "Swap, no, sorry, sneak"."""
    corrections, commands = remark.find("self-correction"), [name for name in names if name in COMMANDS]
    if not (corrections and remark.part(0, corrections[0].start).whole(commands)):
        return None
    rest = remark.part(corrections[-1].end, len(remark.words))
    return filled(found, rest) if (found := rest.whole(commands)) and not found.free else None


def _denial(context: Context, answers: tuple[str, ...]) -> Intent | None:
    """ "We're not finished" is very like "we're finished"."""
    remark = context.remark
    if not remark.find("negation") or "no" in answers or not (context.is_direct or "finished" in answers):
        return None
    places = range(len(remark.words))
    said = [each for name in COMMANDS for at in places for each in remark.at(name, at) if not each.free]
    ends = {*remark.ends, *remark.pauses, *(at for at in places if remark.words[at] == "yet")}
    denied = {each.name for each in said if each.end in ends and remark.is_denied(each)}
    return Intent(HOLD_OFF) if denied and denied & {*answers, context.guess("play")} else None


def _by_phrasing(context: Context, answers: tuple[str, ...], commands: tuple[str, ...]) -> Intent | None:
    remark, question = context.remark, context.question
    # "Not yet" is a no, except to "Anyone still writing?"
    is_turned = remark.whole([f"yes-to-{question.topic}", f"no-to-{question.topic}"])
    left_to_rules = ("speakers", "yes", "no") if is_turned else ("speakers",)
    if found := remark.whole(name for name in (*answers, *commands) if name not in left_to_rules):
        # "Check how many rounds are left" only begins like the command "check".
        rival = context.guess("play", strong=True) if found.free and found.name not in answers else ""
        # "Does a tie on the stairs count" is about an answer, and "does a tie count" about the rules.
        is_outdone = rival not in (found.name, "rule-question" * bool(remark.find("a-place")))
        return _guessed(rival, remark) if rival in commands and is_outdone else filled(found, remark)
    found = remark.whole(COMMANDS) if context.typed else None
    return filled(found, remark) if found and not found.free else None


def _plain_request(context: Context, answers: tuple[str, ...]) -> Intent | None:
    """ "Keeper, I don't know what to do" is neither a no nor a blank shelf."""
    guess, topic = _request(context, strong=True) if context.remark.to_keeper else "", context.question.topic
    is_a_request = guess in (*BARE_COMMANDS, *_NEVER_ANSWERS) and not (
        topic and context.guess(topic) in answers
    )
    return _guessed(guess, context.remark) if is_a_request else None


def _request(context: Context, strong: bool) -> str:
    guess, degree = context.guess("play", strong), wished_degree(context)
    return guess if degree is None or (strong and not guess) else degree


def _admitted(context: Context) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers, which come first since "go on" is then a yes, and the commands."""
    remark, question = context.remark, context.question
    answers = question.intents
    if remark.to_keeper and "no" not in answers:
        answers = tuple(name for name in answers if name != "wait")  # "keeper, wait" is a pause
    if remark.to_keeper or (context.typed and question.kind is Kind.COMMAND):
        return answers, COMMANDS
    return answers, () if question.kind is Kind.COMMAND else BARE_COMMANDS


def _by_likeness(context: Context, answers: tuple[str, ...], commands: tuple[str, ...]) -> Intent | None:
    remark, topic = context.remark, context.question.topic
    if not (context.is_direct or commands):
        return None
    if topic and (guess := context.guess(topic)) in answers and guess not in (*_RULES, "yes"):
        return _guessed(guess, remark)
    if "wording" in answers and not remark.to_keeper:
        return None
    names = (*answers, *commands)
    guess = _request(context, strong=not remark.to_keeper)
    if guess == "rule-question" and not (context.is_direct or _is_a_question(remark)):
        return None  # "one or the other" is like a question about hedging, but asks nothing
    by_clause = _by_clause(remark, names) if context.is_direct else None
    is_overruled = by_clause and (
        by_clause.name in (guess, *answers) or not context.guess("play", strong=True)
    )
    if guess in names and not is_overruled and (context.is_direct or not _is_chat(context)):
        return _guessed(guess, remark)
    if by_clause or not remark.to_keeper:
        return by_clause
    if not guess and "rule-question" in names and _is_about_a_rule(context):
        return _guessed("rule-question", remark)
    return Intent(CANNOT) if guess == CANNOT else None


def _is_about_a_rule(context: Context) -> bool:
    """An answer about the rules changes nothing, so a weaker likeness will do."""
    likeliest = context.likeliest("play")
    is_like_one = likeliest == "rule-question" or (
        likeliest not in (CANNOT, CHAT) and context.guess("rules", strong=True) not in ("", "other")
    )
    return is_like_one and _is_a_question(context.remark)


def _is_a_question(remark: Remark) -> bool:
    return any(any(clause.at("asking", 0)) for clause in remark.clauses())


def _by_clause(remark: Remark, names: tuple[str, ...]) -> Intent | None:
    """ "Say that again, the dog was barking": one clause is a phrasing, and no other is a different one."""
    clauses = remark.clauses()
    found = [(each, clause) for clause in clauses if (each := clause.whole(names)) and each.free is None]
    found = [(each, clause) for each, clause in found if not clause.whole(["opening", "closing"])]
    if len({each.name for each, _ in found}) != 1 or found[0][0].name in ("yes", "no"):
        return None
    return filled(*found[0])


def _guessed(name: str, remark: Remark) -> Intent:
    return replace(filled(Found(name, 0, len(remark.words)), remark), guessed=True)


def _is_chat(context: Context) -> bool:
    is_more_than_a_word_or_two = len(context.remark.words) > 2
    return is_more_than_a_word_or_two and context.guess(context.question.topic or "yes-no") == CHAT
