"""A stammer as a recogniser writes it, and the words that were meant."""

import re

from keeper.language.text import bare

# "B-b-bucket", "str... striped" or "b b bucket".
_SPELT = re.compile(
    r"(?<![\w'’-])(?:(?:([^\Waeiou]{1,3}|[^\Waeiou][aeiou])(?:-|\.\.\.|…)\s*)+(?=\1\w\w)"
    r"|([b-hj-z])\s+(?:\2\s+)*(?=\2\w))",
    re.IGNORECASE,
)
# "Buck, buck, bucket": a first syllable is written as whatever word it is most like.
_RUN = re.compile(
    r"\b(?:\w+-)*?(?P<word>\w+)(?:[\s,.-]+(?P=word)\b)+[\s,.-]+(?=(?P<next>\w+))", re.IGNORECASE
)
_HYPHENED = re.compile(r"\b(\w+)(?:-\1\b){2,}", re.IGNORECASE)  # two may be a word: "pom-pom"
_LONGEST_SYLLABLE, _FEWEST_TRIES = 4, 3
_SAID_AGAIN_ON_PURPOSE = frozenset(("no", "yes", "wait", "stop", "one", "two", "four", "five", "six", "nine"))


def without_stammers(text: str, has_few_words: bool = False, is_a_list: bool = False) -> str:
    """Where keeper expects few words, a syllable need only have the next word's vowel. A list may repeat."""

    def mended(run: re.Match[str]) -> str:
        word, following = bare(run["word"]), bare(run["next"])
        is_its_start = following.startswith(word[:3])
        is_often = len(re.findall(r"\w+", run[0])) >= _FEWEST_TRIES
        has_its_vowel = has_few_words and is_often and word[1:2] == following[1:2]
        is_a_syllable = len(word) <= _LONGEST_SYLLABLE < len(following) and word not in _SAID_AGAIN_ON_PURPOSE
        return "" if is_a_syllable and (is_its_start or has_its_vowel) else run[0]

    text = _RUN.sub(mended, _SPELT.sub("", text))
    return text.replace("-", " ") if is_a_list else _HYPHENED.sub(r"\1", text)


def each_word_once(text: str) -> str:
    return re.sub(r"\b(\w+)(?:[\s,.-]+\1\b)+", r"\1", text, flags=re.IGNORECASE)
