"""Raw text as plain words that remember where they came from."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

PAUSE = ","
HESITATION = re.compile(r"u+[hm]+|e+r+m*|e+h+m*|h+m+|m{2,}h?m*|a+h+|o+h+|o{2,}|u+r+m+")

_APOSTROPHES = "'’‘`´ʼ"
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d])+"
_WITH = r"\b[wW]/(?:[oO](?:ut)?\b)?"
_PIECE = re.compile(
    rf"{_WITH}|{_LETTERS}(?:[{_APOSTROPHES}]{_LETTERS})*|[,.;:!?…()\n—–/&+@=|]|(?<!\w)-+|-+(?!\w)"
)
_SIGNS = {"/": "/", "|": "/", "?": "?", "&": "and", "+": "and", "@": "at", "=": "is"}
_SHORTENED = {"s": (), "m": ("am",), "re": ("are",), "ve": ("have",), "d": ("had",), "ll": ("will",)}
_NEGATED = {"cant": "can", "cannot": "can", "wont": "will", "aint": "is"} | {
    f"{verb}nt": verb
    for verb in ("is", "was", "were", "are", "do", "does", "did", "has", "had", "have", "could", "would")
}
_IRREGULAR = {
    "scarves": "scarf", "shelves": "shelf", "bookshelves": "bookshelf", "leaves": "leaf", "knives": "knife",
    "loaves": "loaf", "wolves": "wolf", "mice": "mouse", "geese": "goose", "feet": "foot", "teeth": "tooth",
    "glasses": "glasses", "shorts": "shorts", "buses": "bus", "tomatoes": "tomato", "potatoes": "potato",
    "cookies": "cookie", "hankies": "hanky", "wellies": "welly", "beanies": "beanie", "neckties": "necktie",
    "children": "child",
}  # fmt: skip


class Word(NamedTuple):
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """Lower-case words without accents or contractions. Most punctuation becomes PAUSE."""
    return [
        Word(word, piece.start(), piece.end()) for piece in _PIECE.finditer(text) for word in _plain(piece[0])
    ]


@lru_cache(maxsize=8192)
def plain_words(text: str) -> tuple[str, ...]:
    return tuple(word.text for word in split_words(text) if word.text.isalnum())


def written_words(text: str) -> list[str]:
    """As they stand, with their case, accents and contractions."""
    return [piece for piece in _PIECE.findall(text) if any(map(str.isalnum, piece))]


def key_of(phrase: str) -> str:
    """One spelling for "Egg cups", "egg-cup" and "eggcup"."""
    return "".join(map(singular, plain_words(phrase)))


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else word[:-1]


def _plain(piece: str) -> tuple[str, ...]:
    if piece.isascii() and piece.isalnum():
        word = piece.lower()
        return (_NEGATED[word], "not") if word in _NEGATED else (word,)
    if piece.lower().startswith("w/"):
        return ("with" if len(piece) == 2 else "without",)
    if not any(letter.isalnum() for letter in piece):
        return (_SIGNS.get(piece, PAUSE),)
    first, *endings = (bare(part) for part in re.split(f"[{_APOSTROPHES}]", piece))
    if len(endings) == 1 and endings[0] in _SHORTENED:
        return (first, *_SHORTENED[endings[0]])
    word = first + "".join(endings)
    return (_NEGATED[word], "not") if word in _NEGATED else (word or PAUSE,)


def bare(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word).casefold() if letter.isalnum())
