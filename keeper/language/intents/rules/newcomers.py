"""The names of people who have no seat yet: "our Kevin's just turned up", "add Mrs Patel and Jo"."""

from collections import Counter
from functools import cache
from importlib.resources import files

from keeper.language.phrasings.remark import Remark
from keeper.language.text import bare, plain_words

_LONGEST_NAME = 20
_OFTEN = 10
_SENTENCE_ENDS = ("", ".", "!", "?")


def new_names(remark: Remark, typed: bool, asked: bool = False) -> tuple[str, ...]:
    """A name has a capital that no sentence needed, or is a word such as "Gran". Typists skip capitals."""
    taken = {at for each in remark.find("game") for at in range(each.start, each.end)}
    known = [each for each in remark.named if _is_spelt_as_a_player(remark, each.start, int(each.value))]
    taken |= {at for each in known for at in range(each.start, each.end)}
    free = [at for at in range(len(remark.words)) if at not in taken]
    places = [at for at in free if _has_a_capital(remark, at)]
    places = places or [each.start for each in remark.find("kin") if each.start in free]
    if asked and not places and len(remark.words) == 1 and remark.words[0].isalpha():
        places = free  # "Pat" and "Will" are ordinary words too
    if typed and not places:
        places = [each.end for each in remark.find("naming") if each.end in free] or free
        places = [
            at for at in places if remark.words[at].isalpha() and remark.words[at] not in _ordinary_words()
        ][:1]
    runs: list[list[int]] = []
    for at in places:
        if runs and runs[-1][-1] == at - 1 and (at not in remark.pauses or len(remark.words[at - 1]) < 3):
            runs[-1].append(at)
        else:
            runs.append([at])
    names = (" ".join(_written(remark, at) for at in run) for run in runs)
    return tuple(dict.fromkeys(name for name in names if len(name) <= _LONGEST_NAME))


def _is_spelt_as_a_player(remark: Remark, at: int, seat: int) -> bool:
    """Dean only sounds like Dan."""
    name = plain_words(remark.players[seat]) if 0 <= seat < len(remark.players) else ()
    return remark.words[at] in ("player", "seat", *name[:1])


def _has_a_capital(remark: Remark, at: int) -> bool:
    word = remark.spoken[at]
    if not remark.source[word.start].isupper() or word.text == "i" or word.text != bare(_written(remark, at)):
        return False
    opens_a_sentence = remark.source[: word.start].rstrip()[-1:] in _SENTENCE_ENDS or remark.source.isupper()
    is_ordinary = word.text in _ordinary_words() and not any(remark.at("kin", at))
    return not (is_ordinary and (opens_a_sentence or (at == 0 and word.text in _first_words())))


def _written(remark: Remark, at: int) -> str:
    word = remark.quote(at, at + 1).replace("’", "'").removesuffix("'s").removesuffix("'ll")
    return word[:1].upper() + word[1:]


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
