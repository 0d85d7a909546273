"""Changing a score that has been given."""

from keeper.games.facts import Scored
from keeper.games.game import Round
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import Cancelled
from keeper.host.rounds.script import Script
from keeper.language.intents import question as questions
from keeper.language.intents.intent import EARLIER, Intent, ScoreChange
from keeper.language.intents.question import Choice
from keeper.prose import counted


def change_score(script: Script, command: ScoreChange) -> None:
    """As in "change a score", or "change Ben's score for round two to five"."""
    session, rounds = script.session, script.game.scored_rounds
    if number := session.ask_round() if command.kind == EARLIER else command.round:
        rounds = [round_ for round_ in rounds if round_.turn.number == number]
    if command.player is not None:
        rounds = [
            round_ for round_ in rounds if command.player in round_.points
        ] or rounds * script.setup.coop
    if not rounds:
        script.talk.say("There is no such score yet.")
        return
    # With a card each, one round is several deals.
    holders = {seat: r for r in rounds if r.turn.number == rounds[-1].turn.number for seat in r.points}
    seat = command.player if command.player in holders else None
    seat = session.ask_seat("Which player?", list(holders)) if seat is None else seat
    round_, (least, most) = holders[seat], script.score_range(holders[seat])
    points = round_.points[seat] + command.gain if command.gain else command.number
    if command.guessed and session.asker() is None and points is not None and least <= points <= most:
        change = f"{script.setup.scorer_name(seat)} from {round_.points[seat]} to {points}"
        if not script.talk.confirm(f"Change {change}, for round {round_.turn.number}?", "changing"):
            raise Cancelled
    set_score(script, round_, seat, points)


def set_score(script: Script, round_: Round, seat: int, points: int | None) -> None:
    """Without `points`, ask for them."""
    talk, who = script.talk, script.setup.scorer_name(seat)
    least, most = script.score_range(round_)

    def read(reply: Reply) -> int | None:
        if reply.says("no"):
            raise Cancelled
        return reply.number(least, most)

    if points is None or not least <= points <= most:
        points = talk.ask(
            f"{who} has {round_.points[seat]} for round {round_.turn.number}. New score?",
            questions.number("no").offering(*questions.numbers(least, most), Choice("Cancel", Intent("no"))),
            read,
            f"Say a number from {least} to {most}, or cancel.",
        )
    if points != round_.points[seat]:
        change = f"Change {who} from {round_.points[seat]} to {points}, for round {round_.turn.number}?"
        if script.session.asker() is not None and not script.session.agrees(change, "changing"):
            raise Cancelled
        overrules = seat not in script.scores_called_out(round_)
        script.session.record(Scored(seat, points, adjusted=overrules), round_)
    talk.say(f"{who}: {counted(points, 'point')}.")
