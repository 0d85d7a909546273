"""Letters several rows high, drawn with half blocks. Each is five dots tall."""

import unicodedata

_ALPHABET = {
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. ### ### .### #..# ### ..# #..# #.. #...#
        #..# #..# #... #..# #.. #.. #... #..# .#. ..# #.#. #.. ##.##
        #### ###. #... #..# ### ### #.## #### .#. ..# ##.. #.. #.#.#
        #..# #..# #... #..# #.. #.. #..# #..# .#. #.# #.#. #.. #...#
        #..# ###. .### ###. ### #.. .### #..# ### .#. #..# ### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#
        #.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# .#. .#. .##.
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####
    """,
    "0123456789": """
        ### .#. ### ### #.# ### ### ### ### ###
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
        #.# .#. ### .## ### ### ### ..# ### ###
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
        ### ### ### ### ..# ### ### ..# ### ###
    """,
    " .,:-'!?↔": """
        .. . .. . .. # # ### ..#...#..
        .. . .. # .. # # ..# .#.....#.
        .. . .. . ## . # .## #########
        .. . .# # .. . . ... .#.....#.
        .. # #. . .. . # .#. ..#...#..
    """,
}
_GLYPHS = {
    letter: [row.split()[index] for row in drawing.strip().splitlines()]
    for letters, drawing in _ALPHABET.items()
    for index, letter in enumerate(letters)
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def big(text: str, width: int, scale: int = 1) -> list[str] | None:
    """The rows of `text`, wrapped to `width`. None if a word is too wide or a letter has no drawing."""
    bare = (letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    words = "".join(bare).upper().split()
    if not words or any(letter not in _GLYPHS for letter in "".join(words)):
        return None
    lines = _wrapped(words, width // scale)
    return None if lines is None else [row for line in lines for row in _drawn(line, scale)]


def _wrapped(words: list[str], dots: int) -> list[str] | None:
    lines: list[str] = []
    for word in words:
        if lines and _dots(f"{lines[-1]} {word}") <= dots:
            lines[-1] += f" {word}"
        elif _dots(word) <= dots:
            lines.append(word)
        else:
            return None
    return lines


def _dots(text: str) -> int:
    return sum(len(_GLYPHS[letter][0]) + 1 for letter in text) - 1


def _drawn(line: str, scale: int) -> list[str]:
    dots = [".".join(_GLYPHS[letter][row] for letter in line) for row in range(5)]
    dots.append("." * len(dots[0]))
    scaled = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    return half_blocks(scaled)


def half_blocks(dots: list[str]) -> list[str]:
    """An even number of rows of "#" and ".", as half as many rows of text."""
    return [
        "".join(_BLOCKS[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(dots[::2], dots[1::2], strict=True)
    ]
