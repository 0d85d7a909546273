"""Short replies: yes and no, numbers, and one choice out of a few."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
)  # fmt: skip
_VALUES = (
    {word: value for value, word in enumerate(_NUMBERS)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
    | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "nought": 0, "nil": 0}
)
# These are numbers only where nothing else could be meant.
_LOOSE_VALUES = {
    "won": 1,
    "to": 2,
    "too": 2,
    "for": 4,
    "fore": 4,
    "ate": 8,
    "none": 0,
    "nothing": 0,
    "couple": 2,
}
_AROUND_A_NUMBER = frozenset({
    "a", "all", "are", "card", "entry", "get", "gets", "got", "has", "have", "he", "i", "in", "is", "it",
    "it's", "its", "just", "line", "number", "of", "only", "people", "player", "players", "point", "points",
    "right", "round", "rounds", "score", "scored", "scores", "seat", "she", "shelf", "that's", "the", "there",
    "there's", "they", "tonight", "total", "us", "was", "we", "we're",
})  # fmt: skip
_FILLERS = frozenset({"ah", "er", "erm", "hm", "hmm", "oh", "please", "so", "thanks", "uh", "um", "well"})
_HEDGES = ("thank you", "i think", "i guess", "let's", "actually")

_YES = (
    "yes", "yeah", "yep", "yup", "y", "aye", "correct", "right", "that's right", "that is right", "all right",
    "alright", "that's correct", "that's it", "ok", "okay", "sure", "of course", "go ahead", "good", "fine",
    "that's fine", "it is", "it was", "we do", "we can", "we are", "i do", "i am", "final", "lock it",
    "lock it in", "exactly", "absolutely", "perfect", "agreed", "we agree", "go on then",
    "go on", "sounds good", "that's final", "final answer", "spot on",
)  # fmt: skip
_NO = (
    "no", "nope", "nah", "n", "wrong", "that's wrong", "incorrect", "not right", "that's not right",
    "not quite", "not yet", "not really", "not now", "no good", "not good", "wait", "hang on", "hold on",
    "cancel", "it isn't", "it's not", "we don't", "no way", "no need",
)  # fmt: skip

_DOUBTS = frozenset({"no", "not", "isn't", "wait", "wrong", "bad", "remove", "missing", "missed", "add"})

YES_NO_PHRASES = (
    "yes", "yes please", "yeah", "yep", "correct", "that's right", "okay", "sure",
    "no", "no thanks", "no thank you", "nope", "not quite", "not yet", "that's wrong", "wait",
)  # fmt: skip
LOCKING_PHRASES = (
    *YES_NO_PHRASES,
    "lock it in",
    "that's it",
    "spot on",
    "perfect",
    "final answer",
    "hang on",
)
NUMBER_PHRASES = tuple(_NUMBERS[:14])


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.casefold().replace("’", "'"))


def plain(text: str) -> str:
    """Lower-case words, without punctuation, hesitations or politeness."""
    said = f" {' '.join(word for word in words_of(text) if word not in _FILLERS)} "
    for hedge in _HEDGES:
        said = said.replace(f" {hedge} ", " ")
    return said.strip()


def read_yes_no(text: str) -> bool | None:
    """Only a whole reply counts: "no idea what she means" is table talk."""
    said = plain(text)
    for answer, phrases in ((True, _YES), (False, _NO)):
        if re.fullmatch(f"(?:(?:{'|'.join(phrases)}) ){{1,4}}", f"{said} "):
            return answer
    return None


def leans_yes_no(text: str) -> bool | None:
    """For a short reply that only begins with its answer: "yes, that's what I said", "no, we know it"."""
    first, *rest = plain(text).split() or [""]
    if len(rest) > 4 or {"yes", "yeah", "but", "and", "also", "except", "change"} & set(rest):
        return None
    if first in ("yes", "yeah", "yep"):
        return None if _DOUBTS & set(rest) or numbers_in(" ".join(rest)) else True
    means_something_else = {"idea", "one", "clue", "nothing", "pass", "claim"} & set(rest[:1]) or (
        {"good", "right", "fine", "correct"} & set(rest) and not {"not", "isn't"} & set(rest)
    )
    return False if first in ("no", "nope") and not means_something_else else None


def asks_for_time(text: str) -> bool:
    wait, a_while = "wait|hang on|hold on", "( a| one)? (second|sec|moment|minute)"
    pattern = f"(no |yes )?({wait}|({wait}|just|one|one more|give me|give us){a_while})"
    return bool(re.fullmatch(pattern, plain(text)))


def takes_back(text: str) -> bool:
    """Whether the words begin by correcting what was said last."""
    return bool(re.match(r"(no|sorry|oops|i mean|i meant|make that)\b(?! one| idea| points?)", plain(text)))


def read_number(text: str) -> int | None:
    """The one number in a reply such as "four", "player two", "seven of us" or "three out of six"."""
    said = re.sub(r" out of \w+$", "", plain(text)).replace("no one", "none").replace("no points", "none")
    said = re.split(r"\b(?:no wait|^no|oops|sorry|i meant?|make that)\b", said)[-1]
    words = [word for word in said.split() if word not in _AROUND_A_NUMBER]
    if len(words) == 2 and words[0] in _ORDINALS and words[1] == "one":
        words.pop()
    if len(words) == 1 and words[0] in _LOOSE_VALUES:
        return _LOOSE_VALUES[words[0]]
    if not words or any(_value(word) is None for word in words) or re.search(r"(?<!\w)-\d", text):
        return None
    numbers = set(numbers_in(" ".join(words)))
    return numbers.pop() if len(numbers) == 1 else None


def numbers_in(text: str) -> list[int]:
    numbers: list[int] = []
    after_tens = False
    for word in words_of(text):
        value = _value(word)
        if value is not None and after_tens and 0 < value < 10 and word.isalpha():
            numbers[-1] += value
        elif value is not None:
            numbers.append(value)
        after_tens = value is not None and value >= 20 and word.isalpha()
    return numbers


def number_word(number: int) -> str:
    if 20 < number < 30:
        return f"twenty {_NUMBERS[number - 20]}"
    return _NUMBERS[number] if 0 <= number <= 20 else str(number)


def read_choice(text: str, choices: Mapping[T, Sequence[str]]) -> T | None:
    """The choice whose phrase the reply holds. The longest phrase wins; two choices or a "not" give None."""
    said = f" {_spelt_out(text)} "
    phrases = [(_spelt_out(phrase), choice) for choice, ways in choices.items() for phrase in ways]
    found = []
    for phrase, choice in sorted(phrases, key=lambda pair: -len(pair[0])):
        if phrase and f" {phrase} " in said:
            said = said.replace(f" {phrase} ", " ")
            found.append(choice)
    spare = said.split()
    if len(set(found)) != 1 or len(spare) > 5 or {"not", "don't", "what", "what's", "or"} & set(spare):
        return None
    return found[0]


def _spelt_out(text: str) -> str:
    words = plain(text).split()
    return " ".join(number_word(value) if _digits(word) and (value := int(word)) else word for word in words)


def _digits(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 6


def _value(word: str) -> int | None:
    digits = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word)
    return int(digits) if _digits(digits) else _VALUES.get(word)
