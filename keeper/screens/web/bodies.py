"""The JSON that pages send."""

from msgspec import Struct


class Tap(Struct):
    question: int
    labels: list[str]
    words: str = ""
    numbers: list[int] = []


class Name(Struct):
    name: str


class Join(Name):
    code: str = ""
    returning: bool = False
    earlier: str = ""


class Busy(Struct):
    busy: bool


class Draft(Struct):
    sheet: int
    boxes: dict[int, str] = {}
    done: bool | None = None


class Say(Struct):
    text: str
    handed: int | None = None  # only a move has it
    question: int = 0
