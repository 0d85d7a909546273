"""`keeper judge`: mark one sheet, or a file of sheets, rows and claims."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from keeper.cli.arguments import lines_of
from keeper.cli.deck_warnings import warn_of_cards_left_out
from keeper.games.deck import Card, Deck
from keeper.games.recall import Scene
from keeper.games.shift import SHELVES, ShiftCard
from keeper.host.kit import make_judge
from keeper.language.judge import Mark
from keeper.language.rows import read_row
from keeper.problem import Problem
from keeper.prose import printable
from keeper.storage.decks import chosen_deck
from keeper.storage.settings import Settings

_Result = dict[str, Any]
_LONGEST_ECHO = 100
_SHAPES = 'Give {"card", "entries"}, {"said"} or {"tier", "grid", "hand", "claim"}.'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("card", nargs="?", metavar="CARD", help="a card's code, such as RR-01 or SL-03")
    parser.add_argument("answers", nargs="*", metavar="ANSWER", help="each entry in quotes, or a row")
    parser.add_argument("--batch", metavar="FILE", help="judge JSON Lines from a file, or from stdin with -")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="take the cards from your own deck")
    parser.add_argument("--exact-words", action="store_true", help="accept no synonyms")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    if options.batch is not None and options.card:
        raise Problem("Give either a card and its answers, or --batch, but not both.")
    if options.batch is None and not options.answers:
        raise Problem('Give a card and its answers: keeper judge RR-01 "a stripy scarf on the steps"')
    deck = chosen_deck(options.deck)
    warn_of_cards_left_out(deck)
    marker = _Marker(deck, options.exact_words)
    if options.batch is not None:
        for line in lines_of(options.batch):
            print(json.dumps(marker.answer(line)), flush=True)
        return 0
    result = marker.mark(options.card, options.answers)
    print(json.dumps(result) if options.json else _report(result, deck.card(options.card)))
    return 0


class _Marker:
    def __init__(self, deck: Deck, exact: bool) -> None:
        self._deck, self._exact = deck, exact
        self._judge = make_judge(deck, unreadable=None)  # a program would not notice a mere warning
        self._rulings = Settings().rulings

    def answer(self, line: str) -> _Result:
        try:
            return self._answer(_parse(line))
        except Problem as problem:
            return {"error": str(problem)}

    def mark(self, code: str, entries: Sequence[str]) -> _Result:
        card = self._deck.card(code)
        if isinstance(card, Scene):
            marks = self._judge.mark_sheet(card, entries, self._rulings, self._exact)
            points = sum(mark.points for mark in marks)
            return {"card": card.code, "points": points, "marks": [_fields(mark) for mark in marks]}
        return _row(" ".join(entry if entry.strip() else "blank" for entry in entries), card)

    def _answer(self, request: dict[str, Any]) -> _Result:
        if "claim" in request:
            from keeper.cli.claims import settle_claim

            return settle_claim(request)
        code, entries, said = (request.get(name) for name in ("card", "entries", "said"))
        if "entries" in request:
            if not isinstance(entries, list) or not all(isinstance(each, str | None) for each in entries):
                raise Problem('"entries" must be a list of strings.')
            if not isinstance(code, str):
                raise Problem('"card" must be a card\'s code, such as "RR-01".')
            return self.mark(code, [entry or "" for entry in entries])
        if "said" not in request:
            raise Problem(f"There is nothing to judge on this line. {_SHAPES}")
        if not isinstance(said, str):
            raise Problem('"said" must be a string.')
        card = self._deck.card(code) if isinstance(code, str) else None
        return _row(said, card if isinstance(card, ShiftCard) else None)


def _parse(line: str) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Problem(f"This line is not JSON ({str(error)[:80]}). {_SHAPES}") from error
    if not isinstance(request, dict):
        raise Problem(f"This line is not a JSON object. {_SHAPES}")
    return request


def _fields(mark: Mark) -> _Result:
    line = None if mark.line is None else mark.line + 1
    return {"entry": mark.entry, "verdict": mark.verdict.value, "reason": mark.reason, "line": line}


def _row(said: str, card: ShiftCard | None) -> _Result:
    reading = read_row(said)
    result = {"row": [name and name.upper() for name in reading.row], "unsettled": list(reading.unsettled)}
    if card is None:
        return result
    final = [name.upper() for name in card.final]
    return {"card": card.code, "points": card.points(reading.row), **result, "final": final}


def _report(result: _Result, card: Card) -> str:
    if isinstance(card, Scene):
        lines = [
            f"{mark['verdict']:<10}  {_shortened(mark['entry'])}: {printable(mark['reason'])}"
            for mark in result["marks"]
        ]
        return "\n".join([*lines, f"{result['points']} of {len(card.lines)} on {printable(result['card'])}"])
    lines = [
        f"{'right' if said == held else 'wrong':<10}  shelf {shelf}, {(said or 'blank').lower()}"
        + ("" if said == held else f": it was the {held.lower()}")
        for shelf, (said, held) in enumerate(zip(result["row"], result["final"], strict=True), 1)
    ]
    if result["unsettled"]:
        lines.append(f"These words leave in doubt shelf {', '.join(map(str, result['unsettled']))}.")
    return "\n".join([*lines, f"{result['points']} of {SHELVES} on {printable(result['card'])}"])


def _shortened(entry: str) -> str:
    shown = printable(entry) or "(blank)"
    return shown if len(shown) <= _LONGEST_ECHO else f"{shown[:_LONGEST_ECHO]}..."
