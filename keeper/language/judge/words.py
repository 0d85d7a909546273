"""The words of a card's line or of an answer, with each number and each "-free" in one form."""

import re
from collections.abc import Sequence

from keeper.language.numbers import number_at
from keeper.language.text import HESITATION, PAUSE, Word, split_words
from keeper.language.written_forms import MONARCHS, written_forms

# As they are typed or heard without their capitals.
_ROMAN = {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9, "xiv": 14}
_DECADES = {
    f"{stem}ies": f"{tens}0s"
    for tens, stem in enumerate(("twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"), 2)
}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_UNITS = {"p": "pence", "penny": "pence", "quid": "pound"}
_INITIALS = re.compile(r"\b(?:[A-Za-z]\.)+[A-Za-z]\b")  # "T.V."
_NEVER_FREE = ("a", "the", "is", "was", "for", "set", "and", PAUSE)


def words_of(text: str, numerals: bool) -> list[Word]:
    """Numbers are only chatter to a deck that has none, so they are left alone unless `numerals`."""
    text = _INITIALS.sub(lambda found: found[0].replace(".", "").ljust(len(found[0])), text)
    words = _with_negations_joined(
        [word for word in _as_spoken(text) if word.text == "oh" or not HESITATION.fullmatch(word.text)]
    )
    return [word for word in (_with_numerals(words) if numerals else words) if word.text != "oh"]


def is_numeral(key: str) -> bool:
    return key[:1].isdigit()


def _as_spoken(text: str) -> list[Word]:
    words = split_words(text)
    for start, end, spoken in written_forms(text):
        said = [Word(word.text, start, end) for word in split_words(spoken)]
        words = [
            *(each for each in words if each.end <= start),
            *said,
            *(each for each in words if each.start >= end),
        ]
    return words


def _with_negations_joined(words: Sequence[Word]) -> list[Word]:
    """ "Crack-free" and "non-stick" are no mention of a crack or a stick."""
    joined: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        last = joined[-1].text if joined else PAUSE
        is_free_of = (
            word.text == "free" and last not in _NEVER_FREE and not (following and following.text == "range")
        )
        if is_free_of or (last == "non" and word.text != PAUSE):
            joined[-1] = Word(last + word.text, joined[-1].start, word.end)
        else:
            joined.append(word)
    return joined


def _with_numerals(words: Sequence[Word]) -> list[Word]:
    """ "One" stays a word, since it is more often "a red one" than a count."""
    texts, result, at = [word.text for word in words], list[Word](), 0
    while at < len(words):
        number, end = _number_at(texts, at) or (texts[at], at + 1)
        is_a_unit = bool(result) and is_numeral(result[-1].text)
        is_a_reign = at > 1 and texts[at - 1] == "the" and texts[at - 2].title() in MONARCHS.split("|")
        text = (
            "one" if number == "1" and not is_a_reign else _UNITS.get(number, number) if is_a_unit else number
        )
        result.append(Word(text, words[at].start, words[end - 1].end))
        at = end
    return result


def _number_at(words: Sequence[str], at: int) -> tuple[str, int] | None:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if decade := re.fullmatch(r"(?:19)?(\d0s)", _DECADES.get(word, word)):
        return decade[1], at + 1
    if word == "nineteen" and following in _DECADES:
        return _DECADES[following], at + 2
    if tuple(words[at : at + 3]) == ("half", "a", "dozen") or (word, following) == ("half", "dozen"):
        return "6", words.index("dozen", at) + 1
    if word in _ROMAN:
        return str(_ROMAN[word]), at + 1
    if not (found := (1, at) if word in _MULTIPLES else number_at(words, at)):
        return None
    value, end = found
    if multiple := _MULTIPLES.get("".join(words[end : end + 1])):
        rest = number_at(words, end + 1 + (words[end + 1 : end + 2] == ["and"])) if multiple > 12 else None
        return (str(value * multiple + rest[0]), rest[1]) if rest else (str(value * multiple), end + 1)
    year = (
        number_at(words, end + (words[end : end + 1] == ["oh"]))
        if 10 <= value <= 20 and word.isalpha()
        else None
    )
    if year and (year[0] >= 10 or words[end] == "oh") and year[0] < 100:
        return str(value * 100 + year[0]), year[1]
    return str(value), end
