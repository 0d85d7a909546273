"""Finding the thing and its place in a sentence, whichever way round it is put."""

import re
from typing import NamedTuple

from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.draft import Mistake, quoted

_RELATION = re.compile(rf"(?<!\S)({'|'.join(grammar.RELATIONS)})(?= )", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r"(?:and |also,? |look,? )?"
    r"(?:t?here(?:'s| is| are| was| were| sits| lies| stands)(?: also)?"
    r"|(?:i|you|we)(?: can)? (?:see|saw)|can you see) ",
    re.IGNORECASE,
)
_HOLDING = re.compile(
    r"(?P<place>.+?) (?:(?:has|have|had)(?: got)? (?P<thing>.+) "
    r"(?P<relation>in|on|under|inside|behind|beside) (?:it|them)"
    r"|(?:holds?|contains?|(?:is|are) (?:full of|filled with)) (?P<contents>.+))",
    re.IGNORECASE,
)
# "Uncle has a paper hat on his knee" is about the hat.
_KEEPING = re.compile(
    r"(?P<owner>[\w .']+?) (?:has|have|had)(?: got)? (?P<thing>(?!his |her |their |its ).+)"
)
_THEIRS = re.compile(r"\b(?:his|her|its|their)\b")
_NEEDS_A_VERB = ("to", "from", "out of")
_NOBODY = ("someone", "somebody", "he", "she", "they", "i", "we", "you")


class Shape(NamedTuple):
    thing: str  # with all that describes it, and no verb after it
    where: str  # from the relation on


def shape_of(sentence: str) -> Shape:
    if turned := _place_first(sentence):
        return turned
    rest = without_introduction(sentence)
    if found := _start_of_place(rest):
        thing, where = rest[: found.start()].strip(", -:"), rest[found.start() :]
        if found[1].lower() in _NEEDS_A_VERB:  # "to the gate" says nothing without "tied"
            where = (
                f"{next(word for word in reversed(thing.split()) if not grammar.is_particle(word))} {where}"
            )
        if (kept := _KEEPING.fullmatch(thing)) and grammar.opens_a_name(kept["thing"]):
            owner = grammar.in_mid_sentence(kept["owner"])
            whose = "" if owner.lower() in _NOBODY else _possessive(owner)
            return Shape(without_verbs(kept["thing"]), _THEIRS.sub(whose or r"\g<0>", where, count=1))
        return Shape(without_verbs(_what_was_placed(thing)), where)
    if holding := _HOLDING.fullmatch(rest):
        place = grammar.in_mid_sentence(holding["place"])
        return Shape(holding["thing"] or holding["contents"], f"{holding['relation'] or 'in'} {place}")
    raise Mistake(f'{quoted(sentence)} does not say where. End it like "on the stairs" or "by the door".')


def first_shape_of(sentence: str) -> Shape | None:
    """Cut at its only plain relation, verbs and all. Codes are drawn from this, so it never changes."""
    found = [
        each for each in _relations(sentence) if each[1].lower() in grammar.PLAIN_RELATIONS and each.start()
    ]
    return (
        Shape(sentence[: found[0].start()].strip(", "), sentence[found[0].start() :])
        if len(found) == 1
        else None
    )


def starts_with_a_place(text: str) -> bool:
    return bool(_RELATION.match(re.sub(r"^(?:is|are) ", "", text)))


def without_introduction(text: str) -> str:
    return text[found.end() :] if (found := _INTRODUCTION.match(text)) else text


def from_the_relation(where: str) -> str:
    """Without the verb in "is asleep on the rug"."""
    return where if _RELATION.match(where) else shape_of(f"something {where}").where


def without_verbs(thing: str) -> str:
    """ "A ginger cat is curled up fast asleep" is about a ginger cat."""
    words = thing.split()
    while words[1:] and (grammar.is_particle(words[-1]) or _ends_in_a_verb(words)):
        words.pop()
    return " ".join(words).rstrip(",")


def _ends_in_a_verb(words: list[str]) -> bool:
    *before, last = (word.lower().strip(",") for word in words)
    if last in grammar.BEING | grammar.HAVING:
        return True
    if before[-1] in (*grammar.DETERMINERS, "of") or grammar.is_possessive(before[-1]):
        return False
    follows_be = before[-1] in grammar.BEING and (last.endswith(("ing", "ed")) or not grammar.is_detail(last))
    # No list has every verb, but "a kite flutters" and "two ducks paddle" cannot end in their nouns.
    is_one = before[0] in ("a", "an") and not (
        {"of", "with", "and", "few", "dozen", "hundred"} & {*before} or any(map(grammar.is_count, before))
    )
    disagrees = (
        grammar.is_plural(last) if is_one else grammar.is_plural(before[-1]) and not grammar.is_plural(last)
    )
    is_a_noun = not grammar.is_count(before[0]) and (grammar.is_thing(last) or grammar.is_thing(last[:-1]))
    is_unlisted = disagrees and len(before) > 1 and not is_a_noun
    return follows_be or grammar.is_verb(last) or is_unlisted


def _relations(sentence: str) -> list[re.Match[str]]:
    # After an article the word describes something, as in "the outside toilet".
    return [
        found
        for found in _RELATION.finditer(sentence)
        if not {word.lower() for word in sentence[: found.start()].split()[-1:]} & grammar.DETERMINERS
    ]


def _start_of_place(sentence: str) -> re.Match[str] | None:
    """The relation after the verb, if there is one: "a man in a hat is sitting on the bench"."""
    after_a_verb, others = [], []
    for found in _relations(sentence):
        before, after = sentence[: found.start()].strip(", "), sentence[found.end() :].lstrip()
        relation, following = found[1].lower(), after.split()[0].lower().strip(",")
        is_plain = relation in grammar.PLAIN_RELATIONS
        leads_on = following in ("it", "them") or (_RELATION.match(after) and relation in ("over", "in"))
        if (
            not before
            or leads_on
            or not (is_plain or relation.endswith(" of") or grammar.opens_a_name(after))
        ):
            continue
        if without_verbs(before) != before:
            after_a_verb.append(found)
        elif relation not in _NEEDS_A_VERB:
            others.append(found)
    # "A hat priced at £12 is on the stand"
    after_a_verb.sort(key=lambda found: grammar.BEING.isdisjoint(sentence[: found.start()].split()))
    plain_first = sorted(others, key=lambda found: found[1].lower() not in grammar.PLAIN_RELATIONS)
    return next(iter([*after_a_verb, *plain_first]), None)


def _place_first(sentence: str) -> Shape | None:
    """ "Behind the door hangs a calendar", or "Hanging on the peg, a red coat"."""
    first, _, rest = sentence.partition(" ")
    has_a_verb = grammar.is_verb(first) and _RELATION.match(rest)
    found = _RELATION.match(text := rest if has_a_verb else sentence)
    if not found or not grammar.opens_a_name(text[found.end() :].lstrip()):
        return None
    words = text[found.end() :].split()
    for cut in range(2, len(words)):
        place, thing = words[:cut], " ".join(words[cut:])
        introduction = _INTRODUCTION.match(thing)
        is_after_a_verb = without_verbs(" ".join(place)) != " ".join(place) and not grammar.is_verb(
            words[cut]
        )
        is_a_new_name = words[cut].lower() in grammar.DETERMINERS and not grammar.is_a_link(place[-1])
        if (
            introduction
            or place[-1].endswith(",")
            or is_a_new_name
            or (is_after_a_verb and not place[-1].endswith("ing"))
        ):
            relation = f"{first} {found[1]}" if has_a_verb and found[1].lower() in _NEEDS_A_VERB else found[1]
            thing = re.sub(r"^(?:is|are) ", "", thing[introduction.end() :] if introduction else thing)
            return Shape(without_verbs(thing), f"{relation.lower()} {without_verbs(' '.join(place))}")
    return None


def _possessive(owner: str) -> str:
    return f"{owner}'" if grammar.is_plural(owner) else f"{owner}'s"


def _what_was_placed(thing: str) -> str:
    """ "Dad has left his keys" is about Dad's keys."""
    words = thing.split()
    for at, word in enumerate(words[1:-1], 1):
        if grammar.is_placing(word) and (
            words[at - 1] in grammar.HAVING or grammar.opens_a_name(words[at + 1])
        ):
            who = [each for each in words[:at] if each.lower() not in (*grammar.HAVING, "just", "always")]
            owner = " ".join(who).removesuffix("'s")
            is_theirs = words[at + 1].lower() in ("his", "her", "their") and owner.lower() not in _NOBODY
            if is_theirs and owner:
                return " ".join([_possessive(owner), *words[at + 2 :]])
            return " ".join(words[at + 1 :])
    return thing
