"""Ending a game before its last round, or leaving it saved."""

from keeper.games.facts import Fact, Shortened
from keeper.host.conversation.commands import quit_if_sure
from keeper.host.conversation.routines import Cancelled, Handler
from keeper.host.rounds.script import Script
from keeper.language.intents.intent import Intent

GOODBYE = ""


class GameOver(Exception):
    """No more of the round in play is wanted."""


def commands(script: Script) -> dict[str, Handler]:
    return {
        "quit": lambda _: _quit(script),
        "end-game": lambda command: _end(script, command),
        "stop-scoring": lambda _: _stop_scoring(script),
    }


def end_now(script: Script, question: str, *cause: Fact, afterwards: str | None = None) -> None:
    """A round whose answers are out is scored first. Any other is dropped."""
    game, round_ = script.game, script.game.open_round
    is_scoring = bool(round_ and round_.revealed and round_.counts)
    dropping = ", without this round" * bool(round_ and round_.counts and not is_scoring)
    if not script.session.agrees(
        f"{question}{dropping}?", "stopping", "finished", "ready", otherwise="Going on."
    ):
        return
    script.session.afterwards = afterwards
    if game.ended:
        return
    script.session.record(Shortened(game.next_round - 1 - bool(dropping)))
    for fact in cause:
        script.session.record(fact)
    if not (round_ and is_scoring):
        raise GameOver
    script.talk.say("We'll score this round first." * bool(set(game.still_in(round_)) - round_.points.keys()))


def _end(script: Script, command: Intent) -> None:
    if command.kind == "in-full":
        if script.game.last_round != script.setup.rounds and not script.game.ended:
            script.session.record(Shortened(script.setup.rounds))
        script.talk.say("The game is over." if script.game.ended else "We'll play every round.")
    elif command.kind.startswith("after"):
        _make_last(script, (script.game.round_in_play or 1) + (command.kind == "after-next"))
    else:
        end_now(script, "End the game now", afterwards=GOODBYE if command.kind == "goodbye" else None)


def _make_last(script: Script, number: int) -> None:
    game = script.game
    if script.session.asker() is not None and not script.session.agrees("End the game early?", "stopping"):
        raise Cancelled
    if (number := min(number, game.setup.rounds)) != game.last_round:
        script.session.record(Shortened(number))
    which = "This" if number == game.round_in_play else "The next"
    script.talk.say(f"{which} round is the last.")


def _quit(script: Script) -> None:
    saved = "is saved" if script.session.is_saved() else "cannot be saved"
    quit_if_sure(script.talk, f"Stop here? The game {saved}.")


def _stop_scoring(script: Script) -> None:
    talk = script.talk
    if not script.session.agrees("End the contest, with no winner?", "stopping", otherwise="Going on."):
        return
    script.session.agree(unscored=True)
    if talk.confirm("Does everyone want to play on, just for fun?", "play-again"):
        talk.say("On we go, unscored.")
    elif not script.game.ended:
        raise GameOver
