"""Room for Recall: a scene's lines are read, covered and recalled."""

import re
from dataclasses import dataclass, field

LINES = 6
FEWEST_LINES, MOST_LINES = 3, 8
COOP_TARGET_PER_ROUND = 4

_SPELT_OUT = re.compile(r"[A-Z]{1,3}(?![^\W\d])")
_VOWEL_SOUND = re.compile(
    r"(?!uni[^dmnr]|u[bfkrstv][aeiour]|eu|ewe|once|one\b)[aeiouàáâäèéêíóöú]"
    r"|hour|honest|hono|heir|x-|8|1[18](\d\d)?(?!\d)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class SceneLine:
    detail: str  # a user's line may have none
    object: str
    relation: str
    place: str
    article: str = "a"  # "a" becomes "an" by itself; also "some", "a pair of", or "" as in "muddy wellies"
    place_article: str = "the"  # also "my", or "" as in "on Grandma's dresser"
    text: str = ""  # as it was written, if the parts alone would not give that
    sounds: tuple[tuple[str, str], ...] = ()  # a word, and how it is spoken

    @property
    def where(self) -> str:
        """As in "on the stairs"."""
        return " ".join(filter(None, (self.relation, self.place_article, self.place)))

    @property
    def what(self) -> str:
        """As in "the striped scarf", or "three currant buns"."""
        is_afterwards = (
            self.detail
            and self.text.lower().find(self.detail.lower()) > self.text.lower().find(self.object.lower()) >= 0
        )
        is_owned = self.detail.endswith(("'s", "s'")) and not self.article
        article = "" if is_owned else "the" if self.article in ("", "a", "an", "some") else self.article
        return " ".join(
            filter(
                None,
                (article, *((self.object, self.detail) if is_afterwards else (self.detail, self.object))),
            )
        )

    def __str__(self) -> str:
        if self.text:
            return self.text
        article = _article(self.detail or self.object) if self.article == "a" else self.article
        line = " ".join(filter(None, (article, self.detail, self.object, self.where)))
        return f"{line[:1].upper()}{line[1:]}."


@dataclass(frozen=True)
class Scene:
    code: str
    lines: tuple[SceneLine, ...]
    title: str = field(default="", compare=False)

    @property
    def things(self) -> tuple[str, ...]:
        return tuple(line.object for line in self.lines)


@dataclass(frozen=True)
class Ruling:
    """The table's decision on a wording. It binds everyone who uses that wording on that card."""

    card: str
    wording: str
    line: int | None  # the index of the line that it earns, or None if the wording is refused
    things: tuple[str, ...] = ()  # on that card, since two decks may each have a WEEK-1

    def binds(self, scene: Scene) -> bool:
        """A card is still the same card after a line or two of it has been mended."""
        if self.card.casefold() != scene.code.casefold() or not 0 <= (self.line or 0) < len(scene.lines):
            return False
        size = min(len(self.things), len(scene.lines))  # a level may deal only its first lines
        same = [
            at for at, pair in enumerate(zip(self.things, scene.things, strict=False)) if pair[0] == pair[1]
        ]
        return not self.things or (len(same) * 2 > size and self.line in (None, *same))


def coop_target_for(lines: int) -> int:
    return round(lines * COOP_TARGET_PER_ROUND / LINES)


def _article(word: str) -> str:
    if _SPELT_OUT.match(word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(word) else "a"
