"""As much English as it takes to find a line's parts and to read it aloud properly."""

import re
from functools import cache

from keeper.prose import NUMBER_WORDS
from keeper.storage.equivalents import load_equivalents


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Phrases come first, so that "on top of" is not taken for "on".
PLAIN_RELATIONS = ("on top of", "in front of", "next to", "close to", *sorted(_words(
    """on in inside by beside near under beneath below underneath over above behind at against among between
    around across outside opposite alongside within upon atop"""
)))  # fmt: skip
RELATIONS = (
    *(f"to the {side} of" for side in ("left", "right", "side")), "left of", "right of", "all over", "out of",
    *PLAIN_RELATIONS,
    *sorted(_words("along amid amongst beyond down from into off onto past round through to towards up")),
)  # fmt: skip
BEING = _words("is are was were been being")
HAVING = _words("has have had")
_PARTICLES = _words("up down out away all fast sound high over upside just still right and happily neatly")
DETERMINERS = _words("a an the some my our your his her their")
_NUMBERS = frozenset((*NUMBER_WORDS[1:], "several", "many"))
PLACES_WITHOUT_ARTICLE = _words("church chapel school home work sea")

_FAMILY = _words("grandma grandpa grandad granddad gran granny nan nana mum mom dad mother father")
_TITLES = _words("aunt auntie aunty uncle mr mrs miss ms dr st")
_COMMON_OWNERS = _words(
    """baby bird boy builder butcher captain cat chef child children clown cook doctor dog doll farmer
    fireman fisherman gardener gentleman girl horse king lady man men miner neighbour nurse pirate
    policeman postman queen rabbit sailor shepherd soldier teacher vicar witch wizard woman women"""
)
_PLURALS = _words("teeth feet geese mice children people men women dice")
_TAKE_NO_A = _words(
    """barley bread bunting butter chalk cheese china
    coal confetti cotton crockery cutlery flour fruit furniture grass gravel hay holly honey ink ivy jam
    jewellery knitting lace laundry lavender linen luggage marmalade milk mistletoe money moss paint
    porridge rice salt sand seaweed sewing snow soap soup string sugar tea thread tinsel toast twine
    washing water wool yarn"""
)
_SINGULAR_IN_S = _words("atlas canvas christmas gas lens rhinoceros thermos")
_VERB_LISTS = ("verbs", "placing_verbs", "nouns_like_verbs")
_PLAIN_DETAILS = _words("and very dark light pale bright deep half")


def is_possessive(word: str) -> bool:
    return word.lower().endswith(("'s", "s'"))


def is_count(word: str) -> bool:
    return word in _NUMBERS or (word.isdigit() and len(word) <= 2)


def is_verb(word: str) -> bool:
    word = word.lower().strip(",")
    is_a_noun = word.endswith(("bed", "eed", "shed", "sled", "string", "thing")) and not word.endswith(
        ("bbed", "ashed", "ushed", "ished")
    )
    is_inflected = bool(re.fullmatch(r"\w*[aeiouy]\w*(?:ing|ed)", word)) and not is_a_noun
    return word in _known()["verbs"] or (is_inflected and word not in _known()["nouns_like_verbs"])


def is_placing(word: str) -> bool:
    return word.lower() in _known()["placing_verbs"]


def is_particle(word: str) -> bool:
    word = word.lower()
    return word in _PARTICLES or (
        word.endswith(("fully", "ily", "tly", "sly", "dly", "wly")) and len(word) > 6
    )


def is_plural(noun: str) -> bool:
    ends_in_s = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "'s"))
    return noun in _PLURALS or (ends_in_s and noun not in _SINGULAR_IN_S)


def is_a_link(word: str) -> bool:
    return word.lower() in ("of", "with", "and", *RELATIONS)


def opens_a_name(text: str) -> bool:
    first = text.split()[0].lower() if text.strip() else ""
    return first in DETERMINERS or is_count(first) or owner_words(text) > 0


def in_mid_sentence(phrase: str) -> str:
    return phrase if owner_words(phrase) else phrase[0].lower() + phrase[1:]


def owner_words(phrase: str) -> int:
    """How many words at the start name an owner, as in "Aunt Mary's piano". A dog's bowl has none."""
    words = phrase.split()
    for count, word in enumerate(words[:3], 1):
        if is_possessive(word):
            first = words[0].lower().removesuffix("'s").rstrip("'.")
            named = all(word[0].isupper() for word in words[:count]) and first not in _COMMON_OWNERS
            return count if named or first in _FAMILY or first in _TITLES else 0
    return 0


def takes_an_article(detail: str, thing: str) -> bool:
    """Not so for "Grandma's teapot", "two apples", "muddy wellies" or "burnt toast"."""
    first = (detail or thing).split()[0].lower()
    if owner_words(detail) or is_count(first) or first in DETERMINERS:
        return False
    noun = re.split(r" (?:of|in|with) ", thing.lower())[0].split()[-1]
    return not is_plural(noun) and noun not in _TAKE_NO_A


def is_detail(word: str) -> bool:
    return word.lower().rstrip(",") in _known()["detail"]


def is_thing(phrase: str) -> bool:
    return phrase.lower() in _known()["thing"]


def is_everyday(word: str) -> bool:
    return is_detail(word) or is_thing(word)


@cache
def _known() -> dict[str, frozenset[str]]:
    """Words from the judge's table. Cards' codes depend on its details and things, so those must stay."""
    table = load_equivalents(lambda problem: None)  # the judge tells the user of a fault

    def words(section: str, *lists: str) -> frozenset[str]:
        links = [link for grade in ("same", "close") for link in table.links[section].get(grade, {}).items()]
        rows = [row for name in (section, *lists) for row in table.lists.get(name, ())]
        return frozenset(
            word.lower() for row in (*rows, *([word, *rest] for word, rest in links)) for word in row
        )

    return {
        "detail": _PLAIN_DETAILS | words("details", "everyday_details"),
        "thing": words("things", "everyday_objects", "everyday_places"),
        **{name: frozenset(word for row in table.lists[name] for word in row) for name in _VERB_LISTS},
    }
