"""A scene line from a sentence: "There is a chipped teapot on Grandma's dresser."."""

import re
from contextlib import suppress
from dataclasses import replace

from keeper.games.recall import SceneLine
from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.draft import Mistake, quoted
from keeper.storage.deck_files.lines import line_from_parts, without_sounds
from keeper.storage.deck_files.shapes import (
    first_shape_of,
    from_the_relation,
    shape_of,
    starts_with_a_place,
    without_introduction,
    without_verbs,
)

LONGEST_SENTENCE = 200
_MEASURE = re.compile(
    r"(?:an? )?(?:pair|set|bunch|couple|pile|stack|box|bag|bowl|jar|vase|row) of ", re.IGNORECASE
)
_BARS = 'Mark the parts with bars, as in "A dark green | sewing box | under the stairs".'
_AFTER_THE_NAME = (
    "with", "without", "from", "full", "filled", "called", "named", "made", "that", "which", "for", "about",
    "dated", "priced", "labelled", "marked", "showing",
)  # fmt: skip
_IN_NO_NAME = (
    "i", "you", "we", "he", "she", "they", "it", "if", "when", "not", "may", "must", "should", "will",
)  # fmt: skip


def line_from_sentence(sentence: str) -> SceneLine:
    if len(sentence) > LONGEST_SENTENCE:
        raise Mistake(f"{quoted(sentence)} is too long. Keep a line to {LONGEST_SENTENCE} characters.")
    sentence, sounds = without_sounds(_bare(sentence))
    plain = re.sub(r"\bNo\. ?(?=\d)", "number ", sentence)
    line = _line_from_bars(plain) if "|" in plain else _line_from_thing(sentence, *shape_of(plain))
    written = " ".join(sentence.replace("|", " ").split())
    written = written.capitalize() if written.isupper() else written[0].upper() + written[1:]
    # "Rusty spade by the shed" is given its "a", but only if the thing is known to take one.
    ignored = ("a", "an", "the") if line.detail and grammar.is_thing(line.object) else ()
    is_the_same = _words(written, ignored) == _words(str(line), ignored)
    return replace(line, text="" if is_the_same else f"{written.rstrip('?')}.", sounds=sounds)


def line_for_code(sentence: str) -> SceneLine | None:
    """The parts by word order alone, with any verb among them. Codes were first drawn from these."""
    parts = [part.strip() for part in _bare(sentence).strip("| ").split("|")]
    is_place_barred = len(parts) == 2 and starts_with_a_place(parts[1])
    if len(parts) < 3 and not is_place_barred:
        parts[-1:] = first_shape_of(parts[-1]) or ()
    with suppress(Mistake):
        if len(parts) > 2:
            opening, words = _opening(parts[0], fewest_left=1)
            return _line(opening, " ".join(words), parts[1], " ".join(parts[2:]))
        opening, words = _opening(parts[0]) if len(parts) == 2 else ("", [])
        lowered = [word.lower() for word in words]
        is_a_name = (grammar.DETERMINERS | {"with", "is", "are", "was", "were", "that"}).isdisjoint(lowered)
        if len(words) > 1 and lowered[1] != "of" and is_a_name:
            cut = _end_of_detail(words)
            return _line(opening, " ".join(words[:cut]), " ".join(words[cut:]), parts[1])
    return None


def _bare(sentence: str) -> str:
    return sentence.strip('."!;, ')


def _words(text: str, ignored: tuple[str, ...]) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word not in ignored]


def _line_from_thing(sentence: str, thing: str, where: str) -> SceneLine:
    name, afterwards = _name_and_afterwards(thing)
    opening, words = _opening(name, fewest_left=1 if afterwards else 2)
    _check_name(sentence, words)
    if [word.lower() for word in words[1:2]] == ["of"]:  # "two sticks of rock", "a cup of hot cocoa"
        is_a_detail = opening and opening.lower() not in grammar.DETERMINERS
        cut = 0 if is_a_detail or not words[3:] or _is_one_name(words[2:]) else _end_of_detail(words[2:])
        details, words = [opening] if is_a_detail else words[2 : 2 + cut], [*words[:2], *words[2 + cut :]]
        opening = "" if is_a_detail else opening
    else:
        cut = max(_end_of_detail(words), grammar.owner_words(" ".join(words[:-1]))) if words[1:] else 0
        details, words = words[:cut], words[cut:]
    return _line(opening, " ".join([*details, *afterwards]), " ".join(words), where)


def _is_one_name(words: list[str]) -> bool:
    return grammar.is_thing(" ".join(words)) or words[0].lower() in grammar.DETERMINERS


def _name_and_afterwards(thing: str) -> tuple[str, list[str]]:
    """What describes a thing may follow its name: "with a red ribbon", "from 1966", "eating an apple"."""
    words = thing.split()
    for at in range(1, len(words) - 1):
        word, before = words[at].lower(), words[at - 1].lower()
        takes_an_object = grammar.is_verb(word) and (word == "wearing" or grammar.opens_a_name(words[at + 1]))
        follows = word in (*_AFTER_THE_NAME, *grammar.BEING, *grammar.HAVING, *grammar.PLAIN_RELATIONS)
        is_named = before not in (*grammar.DETERMINERS, "half") and not grammar.is_possessive(before)
        is_set_off = (
            before.endswith(",") and grammar.is_thing(before[:-1]) and not grammar.is_detail(before[:-1])
        )
        if is_named and (follows or takes_an_object or is_set_off):
            return without_verbs(" ".join(words[:at])), [
                each for each in words[at:] if each not in grammar.BEING
            ]
    return thing, []


def _line_from_bars(sentence: str) -> SceneLine:
    parts = [part.strip() for part in sentence.strip("| ").split("|")]
    if len(parts) == 2 and starts_with_a_place(parts[1]):
        return _line_from_thing(
            sentence, without_verbs(without_introduction(parts[0])), from_the_relation(parts[1])
        )
    if len(parts) == 2:
        parts[1:] = shape_of(parts[1])
    if len(parts) not in (3, 4):
        raise Mistake(f"{quoted(sentence)} has too many bars. {_BARS}")
    opening, words = _opening(without_introduction(parts[0]), fewest_left=1)
    return _line(opening, " ".join(words), parts[1], from_the_relation(" ".join(parts[2:])))


def _line(opening: str, detail: str, thing: str, where: str) -> SceneLine:
    if opening.lower() in grammar.DETERMINERS:
        line = line_from_parts(
            f"{opening} {detail}" if detail else "", thing if detail else f"{opening} {thing}", "", where
        )
    elif opening:
        article = opening.title().replace("'S", "'s") if grammar.owner_words(opening) else opening.lower()
        line = replace(line_from_parts(detail, thing, "", where), article=article)
    else:
        line = line_from_parts(detail, thing, "", where)
        if not (grammar.owner_words(line.detail) or line.article):
            # The capital only began the sentence.
            line = replace(line, detail=line.detail[:1].lower() + line.detail[1:])
    named = line.place[0].isupper() and where.lower() == f"{line.relation} {line.place}".lower()
    return replace(line, place_article="") if named else line


def _opening(head: str, fewest_left: int = 2) -> tuple[str, list[str]]:
    """What comes before the detail ("a", "two", "a pair of", "Grandma's"), and the words after it."""
    words = head.split()
    first = words[0].lower() if words else ""
    if measure := _MEASURE.match(head):
        count = len(measure[0].split())
    elif first in grammar.DETERMINERS:
        return words[0], words[1:]
    else:
        count = 1 if grammar.is_count(first) else grammar.owner_words(head)
    if len(words) - count < fewest_left:
        # With nothing else to describe the object, the number or the owner is the detail.
        return ("", words) if first not in grammar.DETERMINERS else (words[0], words[1:])
    return " ".join(words[:count]), words[count:]


def _check_name(sentence: str, words: list[str]) -> None:
    """An instruction such as "Put the cloth over the card" has a place too, but names no thing."""
    lowered = [word.lower() for word in words]
    stray = [
        word
        for before, word in zip(["", *lowered], lowered, strict=False)
        if word in _IN_NO_NAME or (word in grammar.DETERMINERS and before not in ("of", "and", "half"))
    ]
    is_only_a_verb = len(words) == 1 and grammar.is_verb(words[0])
    if not words or stray or is_only_a_verb or lowered[-1] == "of":
        raise Mistake(f"cannot tell which thing {quoted(sentence)} is about. {_BARS}")


def _end_of_detail(words: list[str]) -> int:
    lowered = [word.lower() for word in words]
    last = lowered.index("of", 2) - 1 if "of" in lowered[2:] else len(words) - 1
    cut = 1
    while cut < last and not grammar.is_thing(" ".join(words[cut:])):
        if not (
            grammar.is_detail(words[cut]) or lowered[cut - 1] in ("and", "very") or words[cut - 1][-1] == ","
        ):
            break
        cut += 1
    return cut
