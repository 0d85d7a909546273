"""Shift Log cards from plain text: a title, a start line and numbered swaps, with answers anywhere after."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.games.shift import OBJECTS, ShiftCard, Swap
from keeper.storage.deck_files.draft import DeckDraft, Mistake, checked_swap, quoted
from keeper.storage.deck_files.text_lines import TextLine, code_and_title

_ROW = r"\b[^:]{0,30}:((?:\W{0,5}\w{1,20}\b){1,10})\W{0,5}"
_START = re.compile(rf"start{_ROW}", re.IGNORECASE)
_ANSWER = re.compile(rf"(?:final|answer){_ROW}", re.IGNORECASE)
_UPDATE = re.compile(r"(?:update|swap) (\d{1,3}) ?[:.)](.*)|(swap\b.{0,60})", re.IGNORECASE)


@dataclass
class _Card:
    line: TextLine
    heading: str
    start: tuple[str, ...]
    swaps: list[Swap] = field(default_factory=list)
    updates: int = 0
    code: str = ""

    def made(self) -> ShiftCard:
        code, title = code_and_title(self.heading)
        return ShiftCard(code or self.code, self.start, tuple(self.swaps), title)


def read_shifts(lines: Sequence[TextLine], draft: DeckDraft) -> list[TextLine]:
    """Returns the lines that belong to no Shift Log card."""
    starts = sum(1 for line in lines if _row(_START, line))
    if not starts:
        return list(lines)
    draft.limit_cards(starts)
    cards: list[_Card] = []
    answers: list[tuple[TextLine, str | _Card, tuple[str, ...]]] = []
    others: list[TextLine] = []
    in_card = False
    for line in lines:
        update = _UPDATE.fullmatch(line.text)
        if start := _row(_START, line):
            cards.append(_Card(line, "" if in_card else _take_heading(others), start))
            in_card = True
        elif update and (in_card or update[1]):
            with draft.at(line.where):
                _add_update(cards[-1] if in_card else None, update)
        elif answer := _row(_ANSWER, line):
            answers.append((line, cards[-1] if in_card else _take_heading(others), answer))
            in_card = False
        else:
            others.append(line)
            in_card = False
    _check_answers(answers, cards, draft)
    for card in cards:
        with draft.at(card.line.where):
            if len(card.swaps) == card.updates:
                draft.add_shift(card.made())
    return others


def _row(pattern: re.Pattern[str], line: TextLine) -> tuple[str, ...]:
    """The names in a list of shelves. Prose that happens to start the same way names none."""
    found = pattern.fullmatch(line.text)
    names = tuple(re.findall(r"[^\W\d]+", found[1].lower())) if found else ()
    return names if len(set(names) & set(OBJECTS)) >= 2 else ()


def _take_heading(others: list[TextLine]) -> str:
    return others.pop().as_title if others and others[-1].as_title else ""


def _add_update(card: _Card | None, update: re.Match[str]) -> None:
    if card is None:
        raise Mistake('this update follows no start line, such as "Start: bell, key, leaf, cup, star".')
    card.updates += 1
    if update[1] and int(update[1]) != card.updates:
        expected, card.updates = card.updates, int(update[1])
        raise Mistake(
            f"update {update[1]} comes where update {expected} should. Is a line missing or repeated?"
        )
    shelves = re.findall(r"\d{1,9}", update[2] or update[3] or "")
    if len(shelves) != 2:
        raise Mistake(f'{quoted(update[0])} must name two shelves, as in "swap shelves 3 and 1".')
    card.swaps.append(checked_swap(*map(int, shelves)))


def _check_answers(
    answers: Sequence[tuple[TextLine, str | _Card, tuple[str, ...]]], cards: Sequence[_Card], draft: DeckDraft
) -> None:
    by_heading = {name.casefold(): card for card in cards for name in code_and_title(card.heading) if name}
    in_order = len(answers) == len(cards)
    for position, (line, owner, answer) in enumerate(answers):
        card = owner if isinstance(owner, _Card) else by_heading.get(owner.casefold())
        if card is None and isinstance(owner, str):
            card = _card_by_order(owner, cards, position if in_order else None)
        if card is None:
            draft.note(line.where, "cannot tell which card this answer is for, so it was not checked.")
        elif len(card.start) == len(OBJECTS):
            draft.compare_answer(line.where, card.made(), answer)


def _card_by_order(label: str, cards: Sequence[_Card], position: int | None) -> _Card | None:
    """The published cards have titles and their answers have codes, so only the order links them."""
    number = re.search(r"\d{1,5}$", label)
    if number and 1 <= int(number[0]) <= len(cards):
        position = int(number[0]) - 1
    if position is None:
        return None
    cards[position].code = code_and_title(label)[0]
    return cards[position]
