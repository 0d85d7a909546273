"""What a reader has found so far: cards, doubts and mistakes, each with its place in the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from keeper.games.deck import Card
from keeper.games.recall import LINES, Scene, SceneLine
from keeper.games.shift import MOST_SWAPS, OBJECTS, SHELVES, ShiftCard
from keeper.problem import Problem
from keeper.prose import counted

MOST_CARDS = 10_000
MOST_BYTES = 20_000_000
LONGEST_TITLE = 80
_MISTAKES_SHOWN = 10


class Mistake(Exception):
    """Something wrong with one line or card. `DeckDraft.at` adds where it is."""


class DeckDraft:
    def __init__(self, file: str) -> None:
        self.file = file
        self.name = ""
        self.credit = ""
        self.cards: list[Card] = []  # a code is only what the file calls the card, and may be empty
        self.notes: list[str] = []
        self._mistakes: list[str] = []

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Keeps a mistake and goes on, so that the user can mend several in one sitting."""
        try:
            yield
        except Mistake as mistake:
            self.mistake(where, str(mistake))

    def mistake(self, where: str, cause: str) -> None:
        self._mistakes.append(f"{self.file}, {where}: {cause}")
        if len(self._mistakes) == _MISTAKES_SHOWN:
            raise Problem("\n".join([*self._mistakes, "Stopped here; there may be more."]))

    def note(self, where: str, doubt: str) -> None:
        self.notes.append(f"{self.file}, {where}: {doubt}")

    def refusal(self, cause: str) -> Problem:
        return Problem(f"{self.file}: {cause}")

    def limit_cards(self, count: int) -> None:
        if count > MOST_CARDS:
            raise self.refusal(f"a deck holds at most {MOST_CARDS:,} cards. Split it into smaller files.")

    def limit_bytes(self, count: int, state: str = "") -> None:
        if count > MOST_BYTES:
            raise self.refusal(
                f"a deck may be at most {MOST_BYTES // 1_000_000} MB{state}. "
                "Save the cards alone, or split them into smaller files."
            )

    def add_scene(self, label: str, lines: Sequence[SceneLine | None], title: str = "") -> None:
        """None stands for a line whose mistake has been kept already."""
        if len(lines) != LINES:
            card = f"card {quoted(label)}" if label else "the card that starts here"
            raise Mistake(f"{card} has {counted(len(lines), 'line')}, and a scene needs exactly {LINES}.")
        self._add(Scene(label, tuple(line for line in lines if line), title))

    def add_shift(self, card: ShiftCard) -> None:
        check_shelves(card.start)
        if not 1 <= len(card.swaps) <= MOST_SWAPS:
            raise Mistake(f"the card has {len(card.swaps)} swaps. Give it 1 to {MOST_SWAPS}; five is usual.")
        self._add(card)

    def compare_answer(self, where: str, card: ShiftCard, answer: Sequence[str]) -> None:
        if tuple(answer) != card.final:
            name = " ".join(filter(None, (card.code, card.title))) or "this card"
            self.note(
                where,
                f"the answer given for {name} ({', '.join(answer)}) disagrees with its swaps, which end "
                f"with {', '.join(card.final)}. keeper goes by the swaps.",
            )

    def finish(self) -> None:
        if self._mistakes:
            raise Problem("\n".join(self._mistakes))
        if not self.cards:
            raise self.refusal(
                'there are no cards in it. A card is six lines such as "A striped scarf on the stairs", or '
                "six rows under the headings card, detail, object and place."
            )

    def _add(self, card: Card) -> None:
        if max(len(card.code), len(card.title)) > LONGEST_TITLE:
            raise Mistake(f"a card's name may have at most {LONGEST_TITLE} characters.")
        self.cards.append(card)
        self.limit_cards(len(self.cards))


def check_shelves(names: Sequence[str]) -> None:
    if sorted(names) != sorted(OBJECTS):
        raise Mistake(
            f"the shelves must hold {', '.join(OBJECTS)}, once each, not {quoted(', '.join(names))}."
        )


def checked_swap(first: int, second: int) -> tuple[int, int]:
    if first == second or not (1 <= first <= SHELVES and 1 <= second <= SHELVES):
        raise Mistake(f"a swap needs two different shelves from 1 to {SHELVES}.")
    return first, second


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 70 else f'"{text[:67]}..."'
