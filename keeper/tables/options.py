"""How a table is to be set: its input, its sound and its screens."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableOptions:
    typed: bool = False
    no_waits: bool = False
    plain: bool = False
    voice: str | None = None
    speaker: str | None = None
    mic: str | None = None
    recogniser: str | None = None
    screen: bool = False
    phones: bool = False
    port: int | None = None
    address: str | None = None
    resumed: str = ""  # the id of a game whose pages are to carry on
