"""Choosing an imported deck by its name."""

from pathlib import Path

from keeper.games.setup import GameName, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.views import Notice
from keeper.language.expect import Kind
from keeper.language.intents.naming import title_hinted, title_named
from keeper.language.intents.question import Question, worded
from keeper.language.text import written_words
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.decks import chosen_deck, imported_decks

_BUILT_IN = "built-in"
_MOST_NAMED_UNASKED = 3


def deck_paths() -> dict[str, str]:
    """By the name that would be said."""
    return {" ".join(written_words(name)): str(path.resolve()) for name, path in imported_decks().items()}


def deck_name(path: str) -> str:
    return " ".join(written_words(Path(path).stem)) if path else _BUILT_IN


def deck_tip(setup: Setup) -> list[str]:
    names = list(deck_paths())
    if not names or setup.deck or setup.cards:
        return []
    choice = listed(names, "or") if len(names) <= _MOST_NAMED_UNASKED else "choose a deck"
    return [f"For your own cards, say {choice}."]


def choose_deck(talk: Talk, said: str, game: str | None) -> str:
    """The path of the deck that was named, or else asked for. "" is the built-in one."""
    paths = {**deck_paths(), _BUILT_IN: ""}
    if len(paths) == 1:
        raise Problem("I have only my own cards. Say keeper, make our own scene. Or run keeper deck import.")

    def read(reply: Reply) -> str | None:
        return title_named(reply.intent.words, paths) if reply.intent else None

    hint = f"I have {listed(list(paths))}."
    if not (name := title_named(said, paths) or title_hinted(said, paths)):
        talk.table.show(Notice("Which deck?", tuple(paths), asks=True))
        question = Question(Kind.CHOICE, ("wait", "wording"), titles=tuple(paths)).offering(*worded(paths))
        name = talk.ask(f"{hint} Which deck?", question, read, f"{hint} Say one of those, or cancel.")
    deck = chosen_deck(Path(paths[name]) if paths[name] else None)
    if game and not {GameName.RECALL.value: deck.scenes, GameName.SHIFT.value: deck.shifts}.get(game):
        raise Problem(f"The {name} deck has no cards for this game.")
    return paths[name]
