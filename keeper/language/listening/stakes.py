"""Which differences between two hearings could change what a reply does. Only those are cause for doubt."""

import re
from collections.abc import Hashable

from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.numbers import number_at
from keeper.language.phrasings.remark import Remark
from keeper.language.rows import names_an_object, read_row
from keeper.language.stammers import each_word_once, without_stammers
from keeper.language.wordings import gist

_YES, _NO = frozenset(("yes", "yeah", "yep", "yup")), frozenset(("no", "nope", "nah", "not"))
_WORD_FOR_WORD = (Kind.CLAIM, Kind.CARDS)
_FEW_WORDS = 2
_ENDING = re.compile(r"(?<=\w{4})(ed|en|y|s)$")  # the judge takes "wood" for "wooden"


def fluent(text: str, expect: Expect) -> str:
    has_few_words = expect.kind is Kind.COMMAND or "keep" in text.lower()
    text = without_stammers(text, has_few_words, is_a_list=expect.kind is Kind.ROW)
    return each_word_once(text) if set_command(each_word_once(text)) else text


def what_matters(text: str, expect: Expect) -> Hashable:
    text = fluent(text, expect)
    if (said := gist(text)) and (_YES.issuperset(said) or _NO.issuperset(said)):
        text = said[0]
    remark, words = Remark.of(text, expect.names), gist(text)
    numbers = tuple(word for at, word in enumerate(words) if number_at(words, at))
    slots = (numbers, tuple(each.value for each in remark.named))
    if command := set_command(text):
        return command.name, gist(command.words), slots
    if remark.to_keeper:
        return "keeper", slots
    if (answer := Remark.of(each_word_once(text), expect.names).whole(_answers(expect))) and not answer.free:
        return answer.name, answer.value, slots
    if expect.kind is Kind.ROW and names_an_object(text):
        return read_row(text).row
    if expect.kind is Kind.ENTRY:
        return tuple(_ENDING.sub("", word) for word in words)
    if expect.kind in _WORD_FOR_WORD or (len(words) <= _FEW_WORDS and expect.kind is not Kind.COMMAND):
        return words
    return not _YES.isdisjoint(words), not _NO.isdisjoint(words), slots


def opposites(text: str, expect: Expect) -> list[str]:
    """If these words could lock something, the refusals that might have been mistaken for them."""
    remark, (first, *rest) = Remark.of(text), text.split() or [""]
    if "yes" not in _answers(expect) or remark.to_keeper or not _NO.isdisjoint(gist(text)):
        return []
    if expect.kind is not Kind.YES_NO and not any(remark.at("yes", 0)):
        return []
    denied = [" ".join([first, *rest[:-1], "not", rest[-1]])] if rest else []
    return ["no", "nope", " ".join(["no", *rest]), *denied]


def _answers(expect: Expect) -> tuple[str, ...]:
    return (*expect.intents, "yes", "no") if expect.kind is Kind.YES_NO else expect.intents
