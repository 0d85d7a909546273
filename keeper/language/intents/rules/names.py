"""Which words of a remark are people's names, whether or not keeper has met them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from keeper.language.numbers import number_at
from keeper.language.phrasings.phrasebook import FIRST_NAMES
from keeper.language.phrasings.remark import Found, Remark
from keeper.language.text import bare, plain_words

_LONGEST_NAME = 40
_OFTEN = 10
_SPELT = re.compile(r"(?:\b(?:double )?[a-z]\b ?){3,}")
_SENTENCE_ENDS = ("", ".", "!", "?")


def names_in(remark: Remark, taken: Iterable[Found] = (), is_asked: bool = False) -> list[Found]:
    """Each has its written form as its value. One that was given letter by letter is called "spelt"."""
    spelt = _spelt(remark)
    names: list[Found] = []
    for at in remark.outside([*taken, *spelt, *remark.find("game")]):
        last = names[-1] if names and names[-1].end == at else None
        if last and _goes_on(remark, last, at):
            more = (
                f"-{remark.quote(at, at + 1)}" if _is_hyphenated(remark, at) else f" {_written(remark, at)}"
            )
            names[-1] = Found("name", last.start, at + 1, last.value + more)
        elif _is_a_name(remark, at, is_asked):
            names.append(Found("name", at, at + 1, _written(remark, at)))
    fitting = (name for name in (*names, *spelt) if len(name.value) <= _LONGEST_NAME)
    return sorted(fitting, key=lambda name: name.start)


def newcomers(remark: Remark, is_asked: bool = False) -> tuple[str, ...]:
    """Dean only sounds like Dan, so he is new."""
    seated = [each for each in remark.named if is_spelt_as_seated(remark, each)]
    return tuple(dict.fromkeys(name.value for name in names_in(remark, seated, is_asked)))


def is_spelt_as_seated(remark: Remark, player: Found) -> bool:
    seat = int(player.value)
    name = plain_words(remark.players[seat]) if 0 <= seat < len(remark.players) else ()
    return remark.words[player.start] in ("player", "seat", "team", *name[:1])


def _is_a_name(remark: Remark, at: int, is_asked: bool) -> bool:
    """Typists and some recognisers leave capitals out, so a word's place has to tell as well."""
    word, written = remark.words[at], remark.quote(at, at + 1)
    if len(word) < 2 or not word.isalpha() or word != bare(_written(remark, at)):
        return False
    is_ordinary = word in _ordinary_words()
    if any(remark.at("kin", at)) or (word in FIRST_NAMES and not is_ordinary):
        return True
    if (
        is_ordinary
        and word not in FIRST_NAMES
        and at + 1 not in remark.pauses
        and number_at(remark.words, at + 1)
    ):
        return False  # "Class Six", "Year 4"
    if any(remark.at("name-title", at)):
        return bool(remark.words[at + 1 :]) and _goes_on(remark, Found("name", at, at + 1), at + 1)
    if written[0].isupper() and not _needs_its_capital(remark, at):
        is_a_place = at > 0 and at not in remark.pauses and any(remark.at("before-a-place", at - 1))
        return word in FIRST_NAMES or not is_a_place or bool(remark.find("teams", "renaming"))
    could_be = word in FIRST_NAMES or not is_ordinary
    is_cased_as_one = not written[0].islower() or remark.source[1:].replace(" I", "").islower()
    return could_be and is_cased_as_one and _stands_as_a_name(remark, at, is_asked or word in FIRST_NAMES)


def _needs_its_capital(remark: Remark, at: int) -> bool:
    before = remark.source[: remark.spoken[at].start].rstrip()[-1:]
    return (
        before in _SENTENCE_ENDS or remark.source.isupper() or (at == 0 and remark.words[0] in _first_words())
    )


def _stands_as_a_name(remark: Remark, at: int, may_be_alone: bool) -> bool:
    """After an introduction, or as an item of a list."""
    edges = {0, len(remark.words), *remark.pauses}
    joints, openers = remark.find("between-names"), remark.find("introducing", "is-called")
    is_introduced = any(each.end == at for each in (*openers, *joints))
    is_followed = (remark.words[at + 1 :] and _is_hyphenated(remark, at + 1)) or any(
        each.start == at + 1 for each in (*joints, *remark.find("taking-part", "a-player"))
    )
    is_a_subject = remark.words[at] in FIRST_NAMES and remark.quote(at, at + 1).endswith(("'s", "’s"))
    is_in_a_list = at + 1 in remark.pauses and bool(joints)
    if not ((is_introduced or at in edges) and (is_followed or at + 1 in edges)) and not is_a_subject:
        return False
    return bool(is_introduced or is_followed or is_in_a_list or may_be_alone)


def _goes_on(remark: Remark, name: Found, at: int) -> bool:
    """A title is followed by its name, and a name by its surname or initial."""
    word, written = remark.words[at], remark.quote(at, at + 1)
    if _is_hyphenated(remark, at):
        return True
    if any(remark.at("name-title", at - 1)) and (at not in remark.pauses or len(remark.words[at - 1]) < 4):
        is_a_kin = at in remark.pauses and any(remark.at("kin", at - 1))
        return (
            not is_a_kin and word != "i" and (written[0].isupper() or word in FIRST_NAMES - _ordinary_words())
        )
    is_possessed = remark.quote(at - 1, at).endswith(("'s", "’s"))
    is_another = word in FIRST_NAMES or word == "i" or any(remark.at("name-title", at))
    return written[0].isupper() and word.isalpha() and not (at in remark.pauses or is_possessed or is_another)


def _is_hyphenated(remark: Remark, at: int) -> bool:
    return remark.source[remark.spoken[at - 1].end : remark.spoken[at].start] == "-"


def _spelt(remark: Remark) -> list[Found]:
    text, names = " ".join(remark.words), []
    for letters in _SPELT.finditer(text):
        start = text[: letters.start()].count(" ")
        if letters[0].startswith("a ") and remark.words[start - 1] == "with":  # "with a P, H"
            continue
        name = re.sub(r"double (.)", r"\1\1", letters[0]).replace(" ", "").capitalize()
        names.append(Found("spelt", start, start + len(letters[0].split()), name))
    return names


def _written(remark: Remark, at: int) -> str:
    word = remark.quote(at, at + 1).replace("’", "'").removesuffix("'s").removesuffix("'ll")
    return word.capitalize() if word.isupper() and len(word) > 2 else word[:1].upper() + word[1:]


@cache
def _lines() -> list[str]:
    """In the examples only names have capitals."""
    folder = files("keeper.language.intents") / "examples"
    return [line for file in folder.iterdir() for line in file.read_text(encoding="utf-8").splitlines()]


@cache
def _ordinary_words() -> frozenset[str]:
    words = {word for line in _lines() for word in line.split() if word.islower()}
    return frozenset(plain_words(" ".join(words)))


@cache
def _first_words() -> frozenset[str]:
    """A recogniser may start a new sentence after "keeper", as in "Keeper, Can Jo play?"."""
    uses = Counter(line.partition(" ")[0] for line in _lines() if line[:1].islower())
    return frozenset(word for word, count in uses.items() if count >= _OFTEN)
