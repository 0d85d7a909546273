"""How far a spelling is from a word, for someone who spells by ear."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

_VOWELS = frozenset("aeiouy")
_CONFUSED = {frozenset(pair) for pair in "bd bp dt ck cs sz fv mn gj gk kq uw lw pq".split()}  # noqa: SIM905
_SPELLING_TO_SOUND = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^[kg]n", "n"), (r"^wr", "r"), (r"wh", "w"), (r"mb$", "m"), (r"ig[hn]t", "ite"), (r"ign", "ine"),
        (r"ph", "f"), (r"gh", ""), (r"t?ch", "C"), (r"sh|[ts]i(?=on)", "S"), (r"th", "T"), (r"stle", "sle"),
        (r"dge?|g(?=e)", "j"), (r"s?c(?=[eiy])|z", "s"), (r"qu?", "kw"), (r"ck?", "k"), (r"x", "ks"),
        (r"(.)\1+", lambda match: {"e": "E", "o": "U"}.get(match[1], match[1])),
        (r"(?<=[^aeiouEU])(le|[aeiou]l)$", "l"), (r"(?<=[pkfsSC])ed$", "t"), (r"(?<=[^td])ed$", "d"),
        (r"(?<=[td])[iu]d$", "ed"), (r"(?<=...)(er|or|ar|ur|our|re|ir|a)$", "r"), (r"(?<=...)[aeiou]n$", "n"),
        (r"a(?=[^aeiou]e$)|a[iy]", "A"), (r"i(?=[^aeiou]e$)", "I"), (r"o(?=[^aeiou]e$)|oa", "O"),
        (r"ea|ie|e?y$|(?<=^.)e$", "E"), (r"o[uw]", "W"), (r"a[uw]", "o"), (r"oy", "oi"), (r"ew|ue", "U"),
        (r"[eiu]r", "R"), (r"(?<=..)e$", ""), (r"y", "i"),
    )
]  # fmt: skip


@lru_cache(maxsize=16384)
def sound_of(word: str) -> str:
    """A rough sound for any string of letters: "kee" and "key" share one, "bell" and "ball" do not."""
    for spelling, sound in _SPELLING_TO_SOUND:
        word = spelling.sub(sound, word)
    return word


def sound_of_name(name: str) -> str:
    """Names have more spellings than words do: Sarah and Sara, John and Jon, Steven and Stephen."""
    plain = (
        re.sub(r"(?<=[^cspt])h|(?<=[^aeiou]{2})e$|(?<=ir)e$", "", name).replace("ph", "v").replace("ch", "k")
    )
    sound = sound_of(re.sub(r"(ie|ey|ee|i)$", "y", plain).replace("ai", "a"))
    return sound[:2] + re.sub("[aeiouI]", "", sound[2:].replace("R", "r"))


@lru_cache(maxsize=16384)
def distance(typed: str, word: str) -> float:
    """0 for the word itself, and about 1 for a word with nothing in common."""
    by_sound = OSA.distance(sound_of(typed), sound_of(word)) * 0.3
    by_frame = OSA.distance(_consonants(typed), _consonants(word)) * 0.3
    first_letter = 0.0 if typed[0] == word[0] or sound_of(typed)[:1] == sound_of(word)[:1] else 0.4
    return (0.6 * _slips(typed, word) + by_sound + by_frame + first_letter) / (len(word) + 2) * 1.4


@lru_cache(maxsize=16384)
def _consonants(word: str) -> str:
    return re.sub(r"[aeiouAEIOUW]", "", sound_of(word)).replace("R", "r")


def _slips(typed: str, word: str) -> float:
    """Edit distance in which the usual slips are cheap: vowels, doubled letters, letters out of order."""
    extra = [_stray(typed, at) * 1.15 for at in range(len(typed))]
    dropped = [_stray(word, at) * 0.85 for at in range(len(word))]
    rows = [[sum(dropped[:at]) for at in range(len(word) + 1)]]
    for i, letter in enumerate(typed):
        row = [rows[i][0] + extra[i]]
        for j, wanted in enumerate(word):
            cost = min(rows[i][j] + _swap(letter, wanted), rows[i][j + 1] + extra[i], row[j] + dropped[j])
            if i and j and letter == word[j - 1] and typed[i - 1] == wanted:
                cost = min(cost, rows[i - 1][j - 1] + 0.3)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


def _stray(word: str, at: int) -> float:
    if at and word[at] == word[at - 1]:
        return 0.25
    return 0.55 if word[at] in _VOWELS or word[at] in "hwr" else 1.0


@lru_cache(maxsize=2048)
def _swap(typed: str, wanted: str) -> float:
    if typed == wanted:
        return 0.0
    if (typed in _VOWELS and wanted in _VOWELS) or frozenset((typed, wanted)) in _CONFUSED:
        return 0.6
    return 1.2
