"""A scene line from a sentence: "A chipped teapot on Grandma's dresser."."""

import re
from dataclasses import replace

from keeper.games.recall import SceneLine
from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.draft import Mistake, quoted
from keeper.storage.deck_files.lines import line_from_parts

LONGEST_SENTENCE = 200
_RELATION = re.compile(rf"(?<= )({'|'.join(grammar.RELATIONS)})(?= )", re.IGNORECASE)
_MEASURE = re.compile(
    r"(?:an? )?(?:pair|set|bunch|couple|pile|stack|box|bag|bowl|jar|vase|row) of ", re.IGNORECASE
)
_BARS = 'Mark the parts with bars, as in "A dark green | sewing box | under the stairs".'


def line_from_sentence(sentence: str) -> tuple[SceneLine, str]:
    """The line and, if its parts had to be guessed, a note that says what was guessed."""
    if len(sentence) > LONGEST_SENTENCE:
        raise Mistake(f"{quoted(sentence)} is too long. Keep a line to {LONGEST_SENTENCE} characters.")
    sentence = sentence.strip('."!;, ')
    if "|" in sentence:
        return _line_from_bars(sentence)
    return _line_from_head(sentence, *_split_at_relation(sentence))


def _line_from_head(sentence: str, head: str, where: str) -> tuple[SceneLine, str]:
    opening, words = _opening(head)
    _check_head(sentence, words)
    cut = _end_of_detail(words)
    detail, thing = " ".join(words[:cut]), " ".join(words[cut:])
    line = _line(opening, detail, thing, where)
    if len(words) == 2 or _is_plain(words[:cut], thing):
        return line, ""
    return line, (
        f"took {quoted(line.detail)} as the detail and {quoted(line.object)} as the object. To settle it, "
        f'put bars between the parts: "{" ".join(filter(None, (opening, detail)))} | {thing} | {where}".'
    )


def _line_from_bars(sentence: str) -> tuple[SceneLine, str]:
    parts = [part.strip() for part in sentence.strip("| ").split("|")]
    if len(parts) == 2 and _RELATION.match(f" {parts[1]}", 1):
        return _line_from_head(sentence, *parts)
    if len(parts) == 2:
        parts[1:] = _split_at_relation(parts[1])
    if len(parts) not in (3, 4):
        raise Mistake(f"{quoted(sentence)} has too many bars. {_BARS}")
    opening, words = _opening(parts[0], fewest_left=1)
    return _line(opening, " ".join(words), parts[1], " ".join(parts[2:])), ""


def _line(opening: str, detail: str, thing: str, where: str) -> SceneLine:
    if opening.lower() in grammar.DETERMINERS:
        line = line_from_parts(f"{opening} {detail}", thing, "", where)
    elif opening:
        article = opening.title().replace("'S", "'s") if grammar.owner_words(opening) else opening.lower()
        line = replace(line_from_parts(detail, thing, "", where), article=article)
    else:
        line = line_from_parts(detail, thing, "", where)
        if not grammar.owner_words(line.detail) and not line.article:
            # The capital only began the sentence.
            line = replace(line, detail=line.detail[0].lower() + line.detail[1:])
    named = line.place[0].isupper() and where.lower() == f"{line.relation} {line.place}".lower()
    return replace(line, place_article="") if named else line


def _split_at_relation(sentence: str) -> tuple[str, str]:
    found = [
        match
        for match in _RELATION.finditer(sentence)
        # After an article the word describes something, as in "the outside toilet".
        if sentence[: match.start()].split()[-1].lower() not in grammar.DETERMINERS
    ]
    if not found:
        raise Mistake(f'{quoted(sentence)} does not say where. End it like "on the stairs" or "by the door".')
    if len(found) > 1:
        words = " or at ".join(quoted(match[1]) for match in found)
        raise Mistake(f"the place in {quoted(sentence)} could start at {words}. {_BARS}")
    return sentence[: found[0].start()].strip(", "), sentence[found[0].start() :]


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


def _check_head(sentence: str, words: list[str]) -> None:
    lowered = [word.lower() for word in words]
    if len(words) < 2 or lowered[1] == "of":
        raise Mistake(f'{quoted(sentence)} needs a detail and then an object, as in "A striped scarf ...".')
    if not (grammar.DETERMINERS | {"with", "is", "are", "was", "were", "that"}).isdisjoint(lowered):
        raise Mistake(f"cannot tell the detail from the object in {quoted(sentence)}. {_BARS}")


def _is_plain(detail: list[str], thing: str) -> bool:
    # A word that is a thing too may belong to either side: "a blue china cabinet".
    either_side = len(detail) > 1 and grammar.is_thing(detail[-1])
    return all(map(grammar.is_detail, detail)) and grammar.is_thing(thing) and not either_side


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
