"""Changing a score by hand."""

from keeper.games.facts import Scored
from keeper.games.game import Round
from keeper.host.script import Script
from keeper.language.commands import Command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import numbers_in, plain, read_number
from keeper.prose import counted


def change_score(script: Script, command: Command) -> None:
    """As in "change a score", or "change Ben's score for round two to five"."""
    session, rounds = script.session, script.game.scored_rounds
    words, _, points = f" {plain(command.rest)}".replace("'s ", " ").partition(" to ")
    words, _, round_words = words.partition("round")
    if wanted := numbers_in(round_words):
        rounds = [round_ for round_ in rounds if round_.turn.number == wanted[0]]
    if not rounds:
        script.talk.say("There is no such score yet.")
        return
    # With a card each, one round is several deals.
    holders = {seat: r for r in rounds if r.turn.number == rounds[-1].turn.number for seat in r.points}
    seat = session.seat_in(words, list(holders))
    seat = session.ask_seat("Which player?", list(holders)) if seat is None else seat
    set_score(script, holders[seat], seat, read_number(points))


def set_score(script: Script, round_: Round, seat: int, points: int | None) -> None:
    """Without `points`, ask for them."""
    talk, who = script.talk, script.setup.scorer_name(seat)
    least, most = script.score_range()
    if points is None or not least <= points <= most:
        points = talk.ask(
            f"{who} has {round_.points[seat]} for round {round_.turn.number}. New score?",
            Expect(Kind.NUMBER, ("minus one", "cancel") if least < 0 else ("cancel",)),
            lambda reply: least if least < 0 and _says_minus_one(reply.text) else reply.score(most),
            f"Say a number from {least} to {most}, or cancel.",
        )
    if points != round_.points[seat]:
        overrules = seat not in script.scores_called_out(round_)
        script.session.record(Scored(seat, points, adjusted=overrules), round_)
    talk.say(f"{who}: {counted(points, 'point')}.")


def _says_minus_one(text: str) -> bool:
    return text.strip(" .") == "-1" or plain(text) in ("minus one", "minus 1", "negative one")
