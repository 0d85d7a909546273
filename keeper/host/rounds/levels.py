"""Going up or down a level while the table plays."""

from keeper.games.facts import Levelled
from keeper.games.levels import knobs_of, next_level, with_knobs
from keeper.host.conversation.routines import Cancelled
from keeper.host.rounds.script import Script
from keeper.host.setup.levels import described, knobs_asked_for
from keeper.language.intents.intent import Intent
from keeper.problem import Problem

COMMANDS = ("harder", "easier", "set-level", "set-lines")
_READY_FOR_MORE, _STRUGGLING = 0.8, 0.4  # shares of the most that could be scored


def change(script: Script, request: Intent) -> None:
    game, setup = script.game, script.game.setup_ahead
    if request.name == "set-level" and request.number is None and knobs_of(setup):
        script.talk.say(f"You are playing {described(setup.game, knobs_of(game.setup))}.")
        return
    try:
        knobs = knobs_asked_for(setup, request)
        script.check_table(with_knobs(setup, knobs))
    except Problem as problem:
        script.talk.say(str(problem))
        return
    if request.guessed and not script.talk.confirm(f"Go to {described(setup.game, knobs)}?", "changing"):
        raise Cancelled
    script.session.record(Levelled(dict(knobs)))
    is_over = game.ended or game.next_round > game.last_round
    script.talk.say(f"From the next {'game' if is_over else 'round'}: {described(setup.game, knobs)}.")


def offer_another(script: Script) -> None:
    """After a game alone that was plainly too easy or too hard."""
    game, talk = script.game, script.talk
    most = sum(map(game.maximum, game.setup.scorers))
    if not (game.is_solo and most and game.knobs() == [knobs_of(game.setup)]) or game.setup.unscored:
        return
    share = sum(game.totals().values()) / most
    word = "harder" if share >= _READY_FOR_MORE else "easier" if share < _STRUGGLING else ""
    if not (word and (knobs := next_level(game.setup, harder=word == "harder"))):
        return
    level = described(game.setup.game, knobs)
    if talk.offer(f"Next time, would you like {level}?", "offer", word):
        change(script, Intent(word))
