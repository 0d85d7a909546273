"""Room for Recall: six lines are read, covered and recalled."""

from dataclasses import dataclass

LINES = 6
COOP_TARGET_PER_ROUND = 4


@dataclass(frozen=True)
class SceneLine:
    detail: str
    object: str
    relation: str
    place: str

    def __str__(self) -> str:
        return f"{_article(self.detail)} {self.detail} {self.object} {self.relation} the {self.place}."


@dataclass(frozen=True)
class Scene:
    code: str
    lines: tuple[SceneLine, ...]


@dataclass(frozen=True)
class Ruling:
    """The table's decision on a wording. It binds everyone who uses that wording on that card."""

    card: str
    wording: str
    line: int | None  # the index of the line that it earns, or None if the wording is refused


def _article(word: str) -> str:
    word = word.lower()
    if word.startswith(("uni", "use", "eu", "one")):
        return "A"
    return "An" if word.startswith((*"aeiou", "hour", "honest", "heir")) else "A"
