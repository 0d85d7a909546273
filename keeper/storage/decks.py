"""Decks: the built-in one, and the user's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from keeper import places
from keeper.games.codes import OWN, code_for, content_of
from keeper.games.deck import Card, Deck
from keeper.games.recall import Scene, SceneLine
from keeper.games.shift import ShiftCard
from keeper.problem import Problem
from keeper.storage.deck_files.characters import tidy
from keeper.storage.deck_files.draft import DeckDraft
from keeper.storage.deck_files.reading import read_cards
from keeper.storage.deck_files.toml import as_toml, read_toml
from keeper.storage.files import write_whole

# GRAN-01 was chosen as a code. "3", "A1" and "Card-2" are labels that any other deck might use too.
_CHOSEN_CODE = re.compile(r"(?!card|scene|shift)[a-z]{2,12}(-\d{1,6}){1,2}", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:CARD|SCENE)?\W*0*")


@dataclass(frozen=True)
class DeckFile(Deck):
    """A deck as it was read, with whatever the reader had to guess or found doubtful."""

    notes: tuple[str, ...] = field(default=(), compare=False)
    path: Path = field(default=Path(), compare=False)
    left_out: tuple[str, ...] = field(
        default=(), compare=False
    )  # mistakes, and the cards that they hold back


def load_deck(path: Path) -> DeckFile:
    draft = read_cards(path)
    cards = _with_codes(draft)
    published = {card.code for card in builtin_deck().cards}
    credit = draft.credit or (builtin_deck().credit if all(card.code in published for card in cards) else "")
    name = draft.name or tidy(path.stem)
    return DeckFile(
        name, *_by_game(cards), credit, notes=tuple(draft.notes), path=path, left_out=tuple(draft.left_out)
    )


@cache
def builtin_deck() -> Deck:
    """The published cards of both games."""
    recall, shift = DeckDraft("room-for-recall.toml"), DeckDraft("shift-log.toml")
    for draft in (recall, shift):
        read_toml((places.DECKS / draft.file).read_text(encoding="utf-8"), draft)
        draft.finish()
    return Deck("Built-in cards", *_by_game([*recall.cards, *shift.cards]), recall.credit)


def chosen_deck(path: Path | None) -> Deck:
    """The deck that --deck names, or the built-in one."""
    return load_deck(find_deck(path)) if path else builtin_deck()


def find_deck(path: Path) -> Path:
    """The file itself, or else the imported deck of that name."""
    imported = imported_decks()
    try:
        if path.exists() and not (path.is_dir() and str(path) in imported):
            return path
    except (OSError, ValueError):
        pass  # not a possible name for a file, and so not there
    for name, file in imported.items():
        if str(path).casefold() in (name.casefold(), file.name.casefold()):
            return file
    choice = f", or name an imported deck: {', '.join(map(tidy, imported))}" if imported else ""
    raise Problem(f"There is no deck {tidy(str(path))[:200]}. Check the file's name and folder{choice}.")


def imported_decks() -> dict[str, Path]:
    return {file.stem: file for file in sorted(_own_folder().glob("*.toml"))}


def path_for(name: str) -> Path:
    """Where to keep a deck so that `--deck NAME` finds it."""
    if not re.fullmatch(r'[^\x00-\x1f\x7f/\\:*?"<>|.][^\x00-\x1f\x7f/\\:*?"<>|]{0,79}', name):
        raise Problem(
            f"{tidy(name)[:80]!r} cannot name a deck. Give --name a short one, without punctuation."
        )
    known = {other.casefold(): file for other, file in imported_decks().items()}
    return known.get(name.casefold(), _own_folder() / f"{name}.toml")


def add_scene(name: str, lines: Sequence[SceneLine]) -> tuple[Path, str]:
    """To the imported deck of that name, or to a new one. Gives its file and the scene's code."""
    path = path_for(name)
    deck = load_deck(path) if path.exists() else DeckFile(name)
    if deck.left_out:
        raise Problem(f"The {name} deck has a mistake in it, so I'll leave it alone. Choose another name.")
    scene = Scene("", tuple(lines), name)
    scene = replace(scene, code=code_for(scene, OWN, {card.code for card in deck.cards}))
    write_whole(path, as_toml(replace(deck, scenes=(*deck.scenes, scene))).encode())
    return path.resolve(), scene.code


def _own_folder() -> Path:
    return places.home() / "decks"


def _by_game(cards: Sequence[Card]) -> tuple[tuple[Scene, ...], tuple[ShiftCard, ...]]:
    return (
        tuple(card for card in cards if isinstance(card, Scene)),
        tuple(card for card in cards if isinstance(card, ShiftCard)),
    )


def _for_its_code(card: Card, draft: DeckDraft) -> Card:
    if not isinstance(card, Scene):
        return card
    return replace(card, lines=tuple(draft.for_codes.get(line, line) for line in card.lines))


def _with_codes(draft: DeckDraft) -> list[Card]:
    """Played cards and rulings are remembered by code, so no card may borrow another's."""
    published = {content_of(card): card.code for card in builtin_deck().cards}
    reserved = set(published.values())
    taken: set[str] = set()
    cards = []
    for position, card in enumerate(draft.cards, 1):
        label, own = card.code.upper(), published.get(content_of(card))
        chosen = bool(_CHOSEN_CODE.fullmatch(label))
        if chosen and label not in taken and (label not in reserved or label == own):
            code = label
        else:
            code = own if own and own not in taken else code_for(_for_its_code(card, draft), OWN, taken)
            if chosen:
                owner = "an earlier card" if label in taken else "a different built-in card"
                draft.note(f"card {label}", f"that code belongs to {owner}, so this card is {code}.")
        taken.add(code)
        says_nothing = code == label or _NUMBERING.sub("", label) == str(position)
        cards.append(replace(card, code=code, title=card.title or ("" if says_nothing else card.code)))
    return cards
