"""The tokens that keeper lets Whisper write. Each is known by its column in the decoder's output."""

import re
import unicodedata
from enum import IntEnum
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

_SPACE = "Ġ"  # how the tokenizer's files write a leading space
_WRITTEN = re.compile(rf"{_SPACE}?([A-Za-z]+|[0-9]+)|'[a-z]*|[-,.?!]|\.\.\.")
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_OTHERWISE = {
    word: str(number)
    for number, word in enumerate(f"{_NUMERALS} sixteen seventeen eighteen nineteen twenty".split())
} | {word: word.capitalize() for word in ("i", "i'd", "i'm", "i'll", "i've")}


class Role(IntEnum):
    OPENS = 0  # begins a word
    CONTINUES = 1
    PUNCTUATES = 2
    JOINS = 3  # a hyphen: the next word has no space before it
    ENDS = 4
    SILENCE = 5  # Whisper's sign that nobody spoke


class Spelling:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        ids = self._tokenizer.get_vocab()
        written = sorted((token, piece) for piece, token in ids.items() if _WRITTEN.fullmatch(piece))
        silence = ids.get("<|nospeech|>") or ids["<|nocaptions|>"]
        self.tokens = [*(token for token, _ in written), ids["<|endoftext|>"], silence]
        self.pieces = [*(piece.replace(_SPACE, " ") for _, piece in written), "", ""]
        self.roles = [*map(_role, self.pieces[:-2]), Role.ENDS, Role.SILENCE]
        self.opens = np.array([role is Role.OPENS for role in self.roles])
        # Tokens are numbered by how common they are, so Zipf's law gives each one's log-probability.
        self.usual = -np.log(np.maximum(np.array(self.tokens, np.float32) - 240, 20)) * 1.15 - 0.5
        self.end, self.silence = len(written), len(written) + 1
        self._columns = {token: column for column, token in enumerate(self.tokens)}
        self._by_piece = {piece: column for column, piece in enumerate(self.pieces)}
        self._ways: dict[str, set[tuple[int, ...]]] = {}
        self.opening = [
            ids[f"<|{name}|>"] for name in ("startoftranscript", "en", "transcribe", "notimestamps")
        ]
        self.earlier = ids["<|startofprev|>"]

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def ways_to_write(self, phrase: str) -> set[tuple[int, ...]]:
        """The column sequences that Whisper might use for a phrase, first in a sentence or later."""
        if phrase not in self._ways:
            plain = unicodedata.normalize("NFKD", phrase.replace("’", "'")).encode("ascii", "ignore").decode()
            words = re.findall(r"[\w']+", plain)
            forms = {" ".join(words), " ".join(_OTHERWISE.get(word, word) for word in words)}
            forms |= {form[:1].upper() + form[1:] for form in forms}
            self._ways[phrase] = {
                tuple(self._columns[token] for token in tokens)
                for tokens in (self.encode(f" {form}") for form in forms if form)
                if all(token in self._columns for token in tokens)
            }
        return self._ways[phrase]

    def spaced(self, column: int) -> int:
        """The same piece with a space before it, if there is such a token."""
        return self._by_piece.get(f" {self.pieces[column]}", column)

    def text(self, columns: tuple[int, ...]) -> str:
        return "".join(self.pieces[column] for column in columns).strip()


def _role(piece: str) -> Role:
    if piece.startswith(" "):
        return Role.OPENS
    if piece == "-":
        return Role.JOINS
    return Role.PUNCTUATES if piece[0] in ",.?!" else Role.CONTINUES
