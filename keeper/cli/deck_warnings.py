"""Telling the user what is doubtful or unfair in their deck."""

import re
import shlex
import sys

from keeper.games.deck import Deck
from keeper.host.deck_check import warnings
from keeper.prose import counted
from keeper.storage.deck_files.characters import tidy
from keeper.storage.decks import DeckFile


def warn_about(deck: Deck) -> None:
    """Only a count, since the warnings quote the cards and the players may be watching."""
    if isinstance(deck, DeckFile) and (found := list(warnings(deck))):
        command = f"keeper deck show {as_argument(tidy(str(deck.path)))}"
        left_out = ", and not all of its cards could be read" * bool(deck.left_out)
        print(
            f"This deck has {counted(len(found), 'warning')}{left_out}.",
            f"Away from the players, run: {command}",
            file=sys.stderr,
        )


def warn_of_cards_left_out(deck: Deck) -> None:
    """The cards after one that is left out have moved up a position."""
    if isinstance(deck, DeckFile):
        sys.stderr.writelines(f"Warning: {mistake}\n" for mistake in deck.left_out)


def list_warnings(deck: Deck, recogniser: str | None = None) -> None:
    if not isinstance(deck, DeckFile):
        return
    knows = None
    if recogniser and deck.scenes:
        from keeper.speech.recognisers.choice import open_recogniser

        knows = open_recogniser(recogniser).knows
    sys.stderr.writelines(f"Warning: {warning}\n" for warning in warnings(deck, recogniser or "", knows))


def as_argument(text: str) -> str:
    """Quoted for pasting into a shell. Windows has no single quotes."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
    return shlex.quote(text)
