"""The several ways in which one remark may have been worded, and what follows from their differences."""

import math
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from keeper.language.numbers import number_word
from keeper.language.text import HESITATION, plain_words

Wordings = tuple[tuple[str, float], ...]  # each with its chance, the likeliest first
Gist = tuple[str, ...]

UNKNOWN_WORD = "something"  # stands for a word that the ears could not make out
MOST_ALTERNATIVES = 3
_NEARLY_FITS = 0.002
_DOUBTFUL = 0.15  # the chance that a word was another
_LONGEST_DOUBT, _FEWEST_SURE_WORDS = 2, 2
_NEVER_RULED_OUT = 0.01  # by one take, which may have been the bad one
_ARTICLES = ("a", "an", "the")


class Change(NamedTuple):
    """The words from `start` to `end` of a text, split at spaces, and what stands there in another."""

    start: int
    end: int
    words: str


def gist(text: str) -> Gist:
    """The words that could change what is meant."""
    words = (
        number_word(int(word)) if word.isdecimal() and len(word) < 3 else word for word in plain_words(text)
    )
    return tuple(word for word in words if word not in _ARTICLES and not HESITATION.fullmatch(word))


def are_alike(one: str, other: str) -> bool:
    """Whether they could be two tries at the same remark."""
    return SequenceMatcher(None, gist(one), gist(other)).ratio() >= 0.5


def changes(text: str, other: str) -> list[Change]:
    kept, others = _telling(text), _telling(other)
    matcher = SequenceMatcher(None, list(kept.values()), list(others.values()), autojunk=False)
    places, other_words, found = [*kept, len(text.split())], [other.split()[at] for at in others], []
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        if kind != "equal":
            last = places[end - 1] + 1 if end > start else places[start]
            found.append(
                Change(places[start], last, " ".join(other_words[other_start:other_end]).strip(",.?!"))
            )
    return found


def changed(text: str, change: Change) -> str:
    words = text.split()
    return " ".join([*words[: change.start], *change.words.split(), *words[change.end :]])


def joined(parts: Sequence[Wordings]) -> Wordings:
    """Stretches of one remark. Each rival differs from the likeliest in one stretch."""
    texts, chance = [part[0][0] for part in parts], math.prod(part[0][1] for part in parts)
    rivals = [
        (" ".join([*texts[:at], text, *texts[at + 1 :]]), own)
        for at, part in enumerate(parts)
        for text, own in part[1:]
    ]
    return ((" ".join(texts), chance), *sorted(rivals, key=lambda rival: -rival[1])) if parts else ()


def alternatives(wordings: Wordings) -> list[str]:
    """Other wordings that the sound nearly fits."""
    near = [text for text, chance in wordings[1:] if chance >= _NEARLY_FITS]
    return [text for text in near if UNKNOWN_WORD not in gist(text)][:MOST_ALTERNATIVES]


def doubtful_words(wordings: Wordings) -> Change | None:
    """The one place where the likeliest is in doubt, if enough of the rest is not."""
    if not wordings:
        return None
    (text, _), doubts = wordings[0], dict[int, float]()
    for rival, chance in wordings[1:]:
        for at in {at for change in changes(text, rival) for at in range(change.start, change.end)}:
            doubts[at] = doubts.get(at, 0) + chance
    places = sorted(at for at, doubt in doubts.items() if doubt >= max(_DOUBTFUL, max(doubts.values()) / 2))
    if not places or places[-1] - places[0] >= _LONGEST_DOUBT:
        return None
    doubt = Change(places[0], places[-1] + 1, "")
    return doubt if len(set(gist(changed(text, doubt)))) >= _FEWEST_SURE_WORDS else None


def with_the_words(first: Wordings, doubt: Change, answer: Wordings) -> Wordings:
    """An answer that gives only the doubtful words, as a second take of the whole."""

    def filled(text: str) -> str:
        words = " ".join(text.split()[at] for at in _telling(text)).strip(",.?!")
        return changed(first[0][0], doubt._replace(words=words.lower() if doubt.start else words))

    return tuple((filled(text), chance) for text, chance in answer)


def together(takes: Sequence[Wordings], refused: Collection[Gist] = ()) -> Wordings:
    """Each take is evidence by itself. The chance that none of these was said is left out of the total."""
    texts = {gist(text): text for take in takes for text, _ in reversed(take)}
    weights, unheard = {key: 1.0 for key in texts if key not in refused}, 1.0
    for take in takes:
        chances = {gist(text): chance for text, chance in reversed(take)}
        weights = {key: weight * (chances.get(key, 0) + _NEVER_RULED_OUT) for key, weight in weights.items()}
        unheard *= _NEVER_RULED_OUT + max(0.0, 1 - sum(chances.values())) / 2
    total = unheard + sum(weights.values())
    return tuple(
        sorted(((texts[key], weight / total) for key, weight in weights.items()), key=lambda w: -w[1])
    )


def near_entries(entry: str, takes: Iterable[Wordings]) -> tuple[str, ...]:
    """The entry as it would stand if one of its takes, the latest first, had been heard otherwise."""
    near, unexplained = [], set(gist(entry))
    for take in takes:
        text = take[0][0]
        said, words = set(gist(text)), entry.split()
        if 2 * len(said & set(gist(entry))) <= min(len(said), len(gist(entry))):
            continue
        for rival in alternatives(take):
            wording = entry
            for change in reversed(changes(text, rival)):
                old = gist(" ".join(text.split()[change.start : change.end]))
                size = change.end - change.start
                starts = [at for at in range(len(words)) if gist(" ".join(words[at : at + size])) == old]
                if old and starts and set(old) <= unexplained:
                    wording = changed(wording, Change(starts[-1], starts[-1] + size, change.words))
            near.append(rival if gist(text) == gist(entry) else wording)
        unexplained -= said
        if not unexplained:
            break
    return tuple(dict.fromkeys(each for each in near if gist(each) != gist(entry)))[:MOST_ALTERNATIVES]


def _telling(text: str) -> dict[int, Gist]:
    return {at: gist(word) for at, word in enumerate(text.split()) if gist(word)}
