"""Whether what was heard means what was said."""

import re

from keeper.cli.hear import meaning
from keeper.games.deck import Deck
from keeper.host.kit import make_judge
from keeper.language.claims import read_claim
from keeper.language.claims.cards import read_cards
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Piece, Turn
from keeper.language.expect import Kind
from keeper.language.numbers import number_word
from keeper.language.rows import read_row
from keeper.problem import Problem
from scripts.benchlib.sayings import Case

TITLES = {
    "right": "Right entries that score",
    "wrong": "Wrong entries that stay wrong",
    "several": "Several entries in a breath, all scoring",
    "row": "Rows exact",
    "command": "Commands",
    "table-talk": "Table talk left alone",
    "short-reply": "Yes, no and numbers",
    "other-word": "Other words not taken for yes or no",
    "claim": "MemoRandom claims",
    "cards": "MemoRandom cards, all exact",
    "sentence": "Whole sentences",
}


def group_of(case: Case) -> str:
    if "row" in case:
        return "row"
    if "points" in case:
        return {0: "wrong", 1: "right"}.get(case["points"], "several")
    return str(case.get("kind", case["expect"]))


class Marker:
    def __init__(self, deck: Deck) -> None:
        self._deck, self._judge = deck, make_judge(deck)

    def is_right(self, case: Case, heard: str) -> bool:
        if "points" in case:
            entries = (
                scene_sheet(Turn(pieces=(Piece(heard),)), self._judge).answers
                if case["points"] > 1
                else (heard,)
            )
            marks = self._judge.mark_sheet(self._deck.card(case["card"]), entries)  # type: ignore[arg-type]
            return bool(sum(mark.points for mark in marks) == case["points"])
        if "row" in case:
            return list(read_row(heard).row) == [name and name.lower() for name in case["row"]]
        if "phrases" in case:
            return all(_words(phrase) in _words(heard) for phrase in case["phrases"])
        if "value" in case:
            return bool(meaning(heard, Kind(case["expect"])).get("value") == case["value"])
        try:
            if "claim" in case:
                return bool(str(read_claim(heard, case.get("size", 3))) == case["claim"])
            return bool([card.label for card in read_cards(heard)] == case["cards"])
        except Problem:
            return False


def _words(text: str) -> str:
    words = re.findall(r"[a-z]+|\d+", text.lower())
    spelt = (number_word(int(word)) if word.isdigit() else {"oz": "ounce"}.get(word, word) for word in words)
    return f" {' '.join(spelt)} "
