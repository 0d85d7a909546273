"""The tokens that keeper lets Whisper write. Each is known by its column in the decoder's output."""

import json
import re
import unicodedata
from enum import IntEnum
from pathlib import Path

from tokenizers import Tokenizer

from keeper.prose import BELOW_A_HUNDRED, NUMBER_WORDS
from keeper.speech.recognisers.recogniser import words_in
from keeper.speech.recognisers.whisper.letters import ALPHABET

_SPACE = "Ġ"  # how the tokenizer's files write a leading space
# A few words, such as "iced", are written as a bare space and then the letters.
_WRITTEN = re.compile(rf"{_SPACE}?([A-Za-z]+|[0-9]+)|{_SPACE}|'[a-z]*|[-,.?!]|\.\.\.")
_OTHERWISE = {word: str(number) for number, word in enumerate(NUMBER_WORDS)} | {
    word: word.capitalize() for word in ("i", "i'd", "i'm", "i'll", "i've")
}
_AS_SPOKEN = {written: word for word, written in _OTHERWISE.items() if written.isdigit()} | {"ok": "okay"}


class TokenRole(IntEnum):
    OPENS = 0  # begins a word
    CONTINUES = 1
    PUNCTUATES = 2
    JOINS = 3  # a hyphen: the next word has no space before it
    ENDS = 4
    SILENCE = 5  # Whisper's sign that nobody spoke


class TokenSet:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        ids = self._tokenizer.get_vocab()
        written = sorted((token, piece) for piece, token in ids.items() if _WRITTEN.fullmatch(piece))
        silence = ids.get("<|nospeech|>") or ids["<|nocaptions|>"]
        self.tokens = [*(token for token, _ in written), ids["<|endoftext|>"], silence]
        self.pieces = [*(piece.replace(_SPACE, " ") for _, piece in written), "", ""]
        self.roles = [*map(_role, self.pieces[:-2]), TokenRole.ENDS, TokenRole.SILENCE]
        self.end, self.silence = len(written), len(written) + 1
        self._columns = {token: column for column, token in enumerate(self.tokens)}
        self._by_piece = {piece: column for column, piece in enumerate(self.pieces)}
        self._ways: dict[str, set[tuple[int, ...]]] = {}
        multilingual = json.loads((folder / "generation_config.json").read_bytes())["is_multilingual"]
        opening = ("startoftranscript", *(("en", "transcribe") if multilingual else ()), "notimestamps")
        self.opening = [ids[f"<|{name}|>"] for name in opening]

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def columns_of(self, texts: list[str]) -> list[tuple[int, ...]]:
        """Each text after a space. One that cannot be written gives no columns."""
        spelt = ([self._columns.get(token, -1) for token in self.encode(f" {text}")] for text in texts)
        return [() if -1 in columns else tuple(columns) for columns in spelt]

    def ways_to_write(self, phrase: str) -> set[tuple[int, ...]]:
        """The column sequences that Whisper might use for a phrase, first in a sentence or later."""
        if phrase not in self._ways:
            plain = unicodedata.normalize("NFKD", phrase.replace("’", "'")).encode("ascii", "ignore").decode()
            words = words_in(plain)
            forms = {" ".join(words), " ".join(_OTHERWISE.get(word, word) for word in words)}
            forms |= {form[:1].upper() + form[1:] for form in forms}
            self._ways[phrase] = set(filter(None, self.columns_of(list(filter(None, forms)))))
        return self._ways[phrase]

    def letters(self, column: int) -> list[int]:
        """The token as it is pronounced, by places in ALPHABET."""
        piece = self.pieces[column].strip().lower()
        return [ALPHABET.index(letter) for letter in _sounded(piece) if letter.isalpha()]

    def spaced(self, column: int) -> int:
        """The same piece with a space before it, if there is such a token."""
        return self._by_piece.get(f" {self.pieces[column]}", column)

    def text(self, columns: tuple[int, ...]) -> str:
        return "".join(self.pieces[column] for column in columns).strip()


def as_spoken(word: str) -> str:
    return _AS_SPOKEN.get(word, word)


def _sounded(piece: str) -> str:
    """A year or a price with no letters would fit the sound so badly that its sentence passed for noise."""
    if not (piece.isdigit() and len(piece) <= 4):
        return as_spoken(piece)
    hundreds, rest = divmod(int(piece), 100)
    if not hundreds:
        return BELOW_A_HUNDRED[rest]
    if hundreds % 10 == 0 and rest < 10:
        return f"{BELOW_A_HUNDRED[hundreds // 10]} thousand {BELOW_A_HUNDRED[rest] * bool(rest)}"
    joint = "hundred" * (hundreds < 10 or not rest)
    return f"{BELOW_A_HUNDRED[hundreds]} {joint} {BELOW_A_HUNDRED[rest] * bool(rest)}"


def _role(piece: str) -> TokenRole:
    if piece.startswith(" "):
        return TokenRole.OPENS
    if piece == "-":
        return TokenRole.JOINS
    return TokenRole.PUNCTUATES if piece[0] in ",.?!" else TokenRole.CONTINUES
