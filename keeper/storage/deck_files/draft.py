"""What a reader has found so far: cards, doubts and mistakes, each with its place in the file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from keeper.games.deck import Card
from keeper.games.recall import FEWEST_LINES, MOST_LINES, Scene, SceneLine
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
        self.for_codes: dict[SceneLine, SceneLine] = {}  # see `line_for_code`
        self.left_out: list[str] = []  # each mistake, with the line or the card that it holds back
        self.used: list[str] = []  # the text that became a line or a title, or that a mistake is about

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Keeps a mistake and goes on, so that the user can mend several in one sitting."""
        try:
            yield
        except Mistake as mistake:
            self.mistake(where, str(mistake))

    def mistake(self, where: str, cause: str) -> None:
        self.left_out.append(f"{self.file}, {where}: {cause}")

    def note(self, where: str, doubt: str) -> None:
        self.notes.append(f"{self.file}, {where}: {doubt}")

    def refusal(self, cause: str, where: str = "") -> Problem:
        return Problem(f"{', '.join(filter(None, (self.file, where)))}: {cause}")

    def limit_cards(self, count: int) -> None:
        if count > MOST_CARDS:
            raise self.refusal(f"a deck holds at most {MOST_CARDS:,} cards. Split it into smaller files.")

    def limit_bytes(self, count: int, state: str = "") -> None:
        if count > MOST_BYTES:
            raise self.refusal(
                f"a deck may be at most {MOST_BYTES // 1_000_000} MB{state}. "
                "Save the cards alone, or split them into smaller files."
            )

    def add_scene(self, label: str, lines: Sequence[SceneLine | None], title: str) -> None:
        """None stands for a line whose mistake has been kept already."""
        card = f"card {quoted(label)}" if label else "the card that starts here"
        kept = tuple(filter(None, lines))
        if not FEWEST_LINES <= len(kept) <= MOST_LINES:
            has = counted(len(kept), "line" if all(lines) else "good line")
            raise Mistake(
                f"{card} has {has}, and a scene needs {FEWEST_LINES} to {MOST_LINES}, so it is left out."
            )
        self._add(Scene(label, kept, title))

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
        """A mistake holds back only its own line or card, so the file is refused only if that leaves none."""
        if self.cards:
            return
        more = ["Stopped here; there are more."] * (len(self.left_out) > _MISTAKES_SHOWN)
        if self.left_out:
            raise Problem("\n".join([*self.left_out[:_MISTAKES_SHOWN], *more]))
        raise self.refusal(
            'there are no cards in it. A card is 3 to 8 lines such as "A striped scarf on the stairs". '
            "A table of parts needs a header row: card, detail, object and place."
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
