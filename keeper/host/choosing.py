"""The questions around a game: can you hear me, which game, shall I explain, and play again?"""

from contextlib import suppress
from enum import Enum, auto

from keeper.games.setup import TITLES, GameName
from keeper.host import standings
from keeper.host.manners import stepped
from keeper.host.memorandom.script import MemoRandomScript
from keeper.host.recall import RecallScript
from keeper.host.reply import Reply
from keeper.host.script import Script
from keeper.host.shift import ShiftScript
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.wishes import Wishes
from keeper.language.expect import Expect, Kind
from keeper.language.replies import numbers_in, read_choice
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage import settings
from keeper.storage.history import game_to_resume

SCRIPTS: dict[GameName, type[Script]] = {
    GameName.RECALL: RecallScript,
    GameName.SHIFT: ShiftScript,
    GameName.MEMORANDOM: MemoRandomScript,
}
GENTLE, GENTLE_SHIFT, RESUME, ANOTHER, AGAIN = (
    "gentle",
    "gentle shift log",
    "resume",
    "another game",
    "play again",
)

_GAMES = {name.value: script.spoken_names for name, script in SCRIPTS.items()}
_AFTERWARDS = {
    AGAIN: (AGAIN, "again", "one more", "same again"),
    ANOTHER: (ANOTHER, "a different game", "other game", "something else"),
    **_GAMES,
}


class Opening(Enum):
    PLAY = auto()
    RULES = auto()
    OPTIONS = auto()
    START_AGAIN = auto()


_OPENINGS = {
    Opening.OPTIONS: ("options", "change something", "settings"),
    Opening.START_AGAIN: ("start again", "start over", "go back", "that's wrong"),
    Opening.RULES: ("the rules", "explain", "how do you play"),
}


def sound_check(talk: Talk, wishes: Wishes) -> str | None:
    """Whoever knows the way may name a game straight off, and that choice comes back."""
    choices = _choices()

    def read(reply: Reply) -> bool | str | None:
        return read_choice(reply.text, choices) or reply.yes_no

    talk.table.show(Notice("Keeper is ready", ("Can the far end hear me?", "Say yes")))
    question, hint = "Keeper is ready. Can the far end hear me? Say yes.", "Say yes, or no for louder."
    while (answer := talk.ask(question, Expect.of(Kind.YES_NO, choices), read, hint)) is False:
        louder = stepped(stepped(wishes.access, "louder"), "louder")
        question = "How about now?" if louder != wishes.access else "Turn the laptop up. How about now?"
        wishes.access = louder
        talk.table.adjust_voice(louder.rate, louder.volume)
    return answer if isinstance(answer, str) else None


def ask_game(talk: Talk) -> str:
    """A game's name, a saved set-up's, GENTLE, GENTLE_SHIFT or RESUME."""
    choices = _choices()
    games = [TITLES[name] for name in SCRIPTS]
    others = [name for name in choices if name not in (*_GAMES, GENTLE_SHIFT)]
    shortcuts = [name for name in (RESUME, settings.LAST_TIME) if name in choices]
    question = f"Which game: {listed(games, 'or')}?" + f" Or say {listed(shortcuts, 'or')}." * bool(shortcuts)
    hint = (
        "Room for Recall is remembering a scene. Shift Log is following swaps. MemoRandom is a card game. "
        f"Say one of those, or {listed(others, 'or')}."
    )
    talk.table.show(Notice("Which game?", (*games, *others)))
    return talk.choose(question, choices, hint)


def ask_opening(talk: Talk, insist: bool) -> Opening:
    """A table that gave all its choices beforehand need not answer."""

    def read(reply: Reply) -> Opening | None:
        if reply.says("rules", "ready", "undo"):
            return (
                Opening.RULES
                if reply.says("rules")
                else Opening.PLAY
                if reply.says("ready")
                else Opening.START_AGAIN
            )
        if reply.text.lower().startswith("no") and numbers_in(reply.text):
            return Opening.START_AGAIN  # "No, there are three of us."
        answers = {True: Opening.RULES, False: Opening.PLAY, None: None}
        return answers[reply.yes_no] or read_choice(reply.text, _OPENINGS)

    question, expect = (
        "Shall I explain the rules? Or for changes, say options.",
        Expect.of(Kind.YES_NO, _OPENINGS),
    )
    hint = "Say yes, no, options, or start again."
    if insist:
        return talk.ask(question, expect, read, hint, ["rules", "ready", "undo"])
    return talk.ask_briefly(question, expect, read, hint) or Opening.PLAY


def ask_again(script: Script) -> str | None:
    """AGAIN, ANOTHER, a game's name, or None for goodbye. A score may still be queried meanwhile."""
    talk, told = script.talk, script.game.totals()

    def read(reply: Reply) -> bool | str | None:
        return False if reply.says("quit") else read_choice(reply.text, _AFTERWARDS) or reply.yes_no

    def tell_changes() -> None:
        nonlocal told
        if told != (told := script.game.totals()):
            standings.announce_result(script.session)

    with talk.moment("The game is over."), talk.after_each_command(tell_changes):
        answer = talk.ask(
            "Play again?",
            Expect.of(Kind.YES_NO, _AFTERWARDS),
            read,
            "Say yes, no, or another game.",
            ["quit"],
        )
    return answer if isinstance(answer, str) else AGAIN if answer else None


def _choices() -> dict[str, tuple[str, ...]]:
    choices: dict[str, tuple[str, ...]] = {name: (name,) for name in settings.saved_setups()}
    if settings.LAST_TIME in choices:
        choices[settings.LAST_TIME] += ("same again", "last time", "the same")
    with suppress(Problem):
        game_to_resume()
        choices[RESUME] = (RESUME, "carry on", "continue")
    gentle = {
        GENTLE: (GENTLE, "gentle room for recall", "gentle recall"),
        GENTLE_SHIFT: (GENTLE_SHIFT, "gentle shift"),
    }
    return {**gentle, **choices, **_GAMES}
