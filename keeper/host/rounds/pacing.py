"""Fitting a game into the time that a table has, and timing its writing."""

from statistics import median

from keeper.games.facts import Shortened
from keeper.games.game import Game
from keeper.games.levels import knobs_of
from keeper.games.setup import Setup
from keeper.host.conversation.talk import Talk
from keeper.host.rounds.script import Script
from keeper.host.table import Line
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.prose import counted, length_of_time
from keeper.storage.history import past_games

TIME_UP = "Time's up."
_USUAL_TIMER, _LONGEST_TIMER = 60, 3600
_ROUNDS_REMEMBERED = 12


def rounds_that_fit(kind: type[Script], setup: Setup, seconds: float) -> int:
    """By how long rounds took at the latest tables like this one. Readers get equal turns if they can."""
    timed = [
        each
        for saved in past_games()
        if _terms(saved.game.setup) == _terms(setup)
        for each in _timed(saved.game)
    ]
    rounds = max(
        1, int(seconds / (median(timed[-_ROUNDS_REMEMBERED:]) if timed else kind.seconds_a_round(setup)))
    )
    readers = len(setup.staying) if setup.human_reader and not setup.coop else 1
    return rounds // readers * readers or rounds


def set_deadline(script: Script, request: Intent) -> None:
    session, game = script.session, script.game
    if game.ended or not request.number:
        script.talk.say("The game is over." if game.ended else "Tell me how many minutes you have.")
        return
    session.deadline, session.most_rounds = script.talk.table.clock() + request.number, game.setup.rounds
    number = game.round_in_play or game.next_round
    _plan(script, number, _rounds_left(script))
    more = game.last_round - number
    script.talk.say(
        f"There's time for {counted(more, 'more round')} after this."
        if more
        else "Then this is the last round."
    )


def keep_time(script: Script) -> None:
    """Before a round's first deal, so that the last is known to be the last before it is played."""
    game = script.game
    if script.session.deadline is None or game.round_in_play or not game.scored_rounds:
        return
    number, planned, left = game.next_round, game.last_round, _rounds_left(script)
    if number + left - 1 < planned or (number == planned and script.talk.table.waits):
        _plan(script, number, left)
    if game.last_round == number:
        script.talk.say("Last round.")
    elif game.last_round != planned:
        script.talk.say(f"There's time for {counted(game.last_round - number + 1, 'more round')}.")


def seconds_since(talk: Talk, began: float | None) -> int:
    return 0 if began is None or not talk.table.waits else round(talk.table.clock() - began)


def start_timer(talk: Talk, request: Intent) -> int:
    """Its length in seconds."""
    seconds = min(request.number or _USUAL_TIMER, _LONGEST_TIMER)
    talk.say(f"{length_of_time(seconds)}, from now.")
    return seconds


def run_timer(talk: Talk, request: Intent) -> None:
    """While there is nothing else to wait for."""
    cue, question = Line(TIME_UP, after=start_timer(talk, request)), questions.commands("time-up", "finished")
    talk.wait(cue, lambda reply: reply.says(*question.intents), question.offering("time-up"), timer=True)


def _rounds_left(script: Script) -> int:
    assert script.session.deadline is not None
    left = script.session.deadline - script.talk.table.clock()
    if timed := _timed(script.game):
        return max(1, int(left / median(timed)))
    return rounds_that_fit(type(script), script.setup, left)


def _plan(script: Script, number: int, rounds: int) -> None:
    session, game = script.session, script.game
    last = min(number + rounds - 1, max(session.most_rounds, number), game.cut_to or session.most_rounds)
    if last == game.last_round:
        return
    # Readers who have had unequal turns, and a race that is cut short, are settled as in an early ending.
    if game.setup.human_reader or game.has_a_finish_line or game.cut_to:
        session.record(Shortened(last))
    else:
        session.agree(rounds=last)


def _timed(game: Game) -> list[int]:
    """The seconds of each whole round, which may be several deals."""
    deals = [each for each in game.rounds if each.counts and each.turn.number != game.round_in_play]
    rounds = [
        [each.seconds for each in deals if each.turn.number == number]
        for number in range(1, game.rounds_played + 1)
    ]
    return [sum(seconds) for seconds in rounds if seconds and all(seconds)]


def _terms(setup: Setup) -> tuple[object, ...]:
    ways = sorted(setup.seats[seat].way for seat in setup.staying)
    return setup.game, knobs_of(setup), ways, setup.coop, setup.privacy, setup.human_reader
