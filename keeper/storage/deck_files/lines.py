"""A scene line from its parts, as a spreadsheet's cells give them."""

import re
from dataclasses import replace

from keeper.games.recall import SceneLine
from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.characters import tidy, without_markup
from keeper.storage.deck_files.draft import Mistake, quoted

LONGEST_PART = 60
_RELATION = re.compile(rf"({'|'.join(grammar.RELATIONS)})(?: |$)", re.IGNORECASE)
_FASTENING = re.compile(r"([a-z]+ (?:to|from|out of)) ", re.IGNORECASE)
_SOUND = re.compile(
    r"([\w.-]+)('s)? ?[\[(](?:say|said|pronounced?|sounds like):? \"?([^\])\"]{1,40}?)(?:'s)?\"?[\])]",
    re.IGNORECASE,
)
_NOT_A_VALUE = re.compile(r"=.*|#[A-Z/0]+[!?]?|n/a", re.IGNORECASE)


def line_from_parts(detail: str, thing: str, relation: str, place: str) -> SceneLine:
    """The detail may be empty, and so may the relation if the place has it: "on the stairs"."""
    # Slicing first keeps one vast cell, repeated down a column, from taking for ever.
    cells = [
        without_sounds(tidy(without_markup(cell[: LONGEST_PART * 20])))
        for cell in (detail, thing, relation, place)
    ]
    return replace(
        _line(*(text for text, _ in cells)), sounds=tuple(pair for _, sounds in cells for pair in sounds)
    )


def is_a_relation(words: str) -> bool:
    return words in grammar.RELATIONS or bool(_FASTENING.fullmatch(f"{words} "))


def without_sounds(text: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """ "Niamh [say Neeve]" gives "Niamh", and how to say it."""
    return _SOUND.sub(r"\1\2", text), tuple((found[1], found[3]) for found in _SOUND.finditer(text))


def _line(detail: str, thing: str, relation: str, place: str) -> SceneLine:
    detail = _part("detail", detail) if detail.strip("- ") else ""
    thing, place = _part("object", thing), _part("place", place)
    relation, place = _relation_and_place(_bare(relation), place)
    article, detail = _without_article(detail)
    article_before_thing, thing = _without_article(thing)
    article = article or article_before_thing
    place_article, place = _without_article(place)
    detail, thing, place = _in_ordinary_case(detail, thing, place)
    line = SceneLine(
        detail, thing, relation, place, place_article=place_article or _place_article(relation, place)
    )
    if (
        article == "an"
        and detail
        and (detail[0].isupper() or detail[0] in "h0123456789")
        and str(line).startswith("A ")
    ):
        return replace(line, article="an")  # spelling cannot settle these, so the user's choice stands
    if article not in ("", "a", "an"):
        return replace(line, article=article)
    return line if article or grammar.takes_an_article(detail, thing) else replace(line, article="")


def _part(name: str, text: str) -> str:
    part = _bare(text)
    if len(part) > LONGEST_PART:
        raise Mistake(f"the {name} {quoted(part)} is too long. Keep it to {LONGEST_PART} characters.")
    if _NOT_A_VALUE.fullmatch(tidy(text)):
        raise Mistake(f"the {name} is {quoted(tidy(text))}, which is a formula or an error. Type the words.")
    if not any(map(str.isalnum, part)):
        raise Mistake(f"the {name} is missing. Every line needs an object and a place.")
    return part


def _bare(text: str) -> str:
    text = text.strip(".,;!* ")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" and text[0] not in text[1:-1]:
        return text[1:-1].strip(".,;!* ")
    return text


def _relation_and_place(relation: str, place: str) -> tuple[str, str]:
    if not relation:
        found = _RELATION.match(place) or _FASTENING.match(place)
        if not found:
            raise Mistake(
                f'{quoted(place)} does not say where. Write it like "on the stairs", or give a relation.'
            )
        return found[1].lower(), _part("place", place[found.end() :])
    given = _RELATION.match(relation) or _FASTENING.match(f"{relation} ")
    article = relation[given.end() :].lower() if given else ""
    if not given or (article and article not in grammar.DETERMINERS):
        raise Mistake(
            f"{quoted(relation)} is not a relation. Use one of: {', '.join(sorted(grammar.PLAIN_RELATIONS))}."
        )
    relation = given[1].lower()
    if again := _RELATION.match(place):
        rest = place[again.end() :]
        # Without an article after it, the word is part of the place, as in "outside toilet".
        if _without_article(rest)[0] or grammar.owner_words(rest):
            if again[1].lower() != relation:
                raise Mistake(
                    f"the relation is {quoted(relation)} but the place is {quoted(place)}. Keep one."
                )
            place = _part("place", rest)
    return relation, f"{article} {place}" if article and not _without_article(place)[0] else place


def _without_article(part: str) -> tuple[str, str]:
    first, _, rest = part.partition(" ")
    if first.lower() not in grammar.DETERMINERS:
        return "", part
    if not any(map(str.isalnum, rest)):
        raise Mistake(f"{quoted(part)} is only an article. Every line needs an object and a place.")
    return first.lower(), rest


def _place_article(relation: str, place: str) -> str:
    bare = relation == "at" and place in grammar.PLACES_WITHOUT_ARTICLE
    return "" if bare or grammar.owner_words(place) else "the"


def _in_ordinary_case(*parts: str) -> list[str]:
    """Capitals stay on names, and go where they are only a habit of typing or of the spreadsheet."""
    if all(part == part.lower() and "'" not in part for part in parts):
        return list(parts)
    split = [
        (part.split()[: grammar.owner_words(part)], part.split()[grammar.owner_words(part) :])
        for part in parts
    ]
    firsts = [rest[0] for _, rest in split if rest]
    habit = all(part == part.upper() for part in parts) or not any(word[0].islower() for word in firsts)
    return [
        " ".join(
            [*map(_as_a_name, owner), *(map(str.lower, rest) if habit else _everyday_in_lower_case(rest))]
        )
        for owner, rest in split
    ]


def _as_a_name(word: str) -> str:
    return word.capitalize() if word.isupper() or word.islower() else word


def _everyday_in_lower_case(words: list[str]) -> list[str]:
    capitals = [word for word in words if word != word.lower()]
    everyday = all(grammar.is_everyday(word) or grammar.is_possessive(word) for word in capitals)
    named = any(grammar.is_possessive(word) and grammar.owner_words(word) for word in capitals)
    return [word.lower() for word in words] if everyday and not named else words
