"""A whole game of any kind: deal, play, void or close each round, then name the winner."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from keeper.games.facts import Closed, Dealt, Ended, Scored, Voided
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.host.conversation.commands import quit_if_sure, voice_commands
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Handler
from keeper.host.rounds import standings
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.table import Line
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent
from keeper.prose import counted

USUAL = "our usual"
_DISPUTE_SECONDS = 5
_LONGEST_DISPUTE_SECONDS = 20
_BEYOND_ME = {
    "join": "I can't add a player to this game. They can be in the next, if you ask for another game.",
    "leave": "I can't take a player out of this game. Give them no answers, and a score of zero.",
    "switch-game": "I can't switch in the middle of a game. Play it out, or quit and start me again.",
    "harder": "I can't make this game harder. When you set up another, say options, then one reading.",
    "easier": "I can't make this game easier, but you can say keeper, slower. For another, ask for gentle.",
}


class _ContestOver(Exception):
    pass


@contextmanager
def hosting(script: Script) -> Iterator[None]:
    """The commands that hold from a game's first card until the table leaves it."""
    session, talk = script.session, script.talk
    commands: dict[str, Handler] = {
        **voice_commands(talk, lambda: script.setup.access, lambda access: session.agree(access=access)),
        "score": lambda command: talk.say(
            "I can't compare games. The keeper history command lists them." * bool(command.words),
            standings.totals_so_far(script.game),
        ),
        **dict.fromkeys(("rules", "rule-question"), lambda _: talk.explain(*script.rules(script.setup))),
        **dict.fromkeys(("quit", "end-game"), lambda command: _stop(script, command)),
        **dict.fromkeys(_BEYOND_ME, lambda command: talk.say(_BEYOND_ME[command.name])),
        "change-score": lambda command: _change_score(script, command),
        "stop-scoring": lambda _: _stop_scoring(script),
        "save": lambda command: _save_setup(script, command.words or USUAL),
        **script.commands(),
    }
    talk.table.adjust_voice(script.setup.access.rate, script.setup.access.volume)
    with talk.obeying(commands):
        yield


def play_out(script: Script) -> None:
    with suppress(_ContestOver):
        _play_rounds(script)
    script.session.record(Ended())
    standings.announce_result(script.session)


def _play_rounds(script: Script) -> None:
    if (broken_off := script.game.open_round) and not script.survives_a_break(broken_off):
        _void(script, broken_off, RoundVoid("That card was only half read."))
    while round_ := script.game.open_round or _deal(script):
        try:
            with script.talk.moment(f"{script.heading(round_)}.", void=lambda _: _void_if_sure(script)):
                script.play(round_)
                _leave_time_for_disputes(script, round_)
        except RoundVoid as void:
            _void(script, round_, void)
        else:
            script.session.record(Closed(), round_)
            if round_.counts and (following := script.next_turn()) and following.number != round_.turn.number:
                standings.announce_totals(script.session)


def _deal(script: Script) -> Round | None:
    turn = script.next_turn()
    if turn is not None:
        script.session.record(script.deal(turn))
        for seat in range(len(script.setup.seats)):
            script.session.hand(seat, None)
    return script.game.open_round


def _void(script: Script, round_: Round, void: RoundVoid) -> None:
    script.session.record(Voided(), round_)
    standings.show_void(script.session, void.why)
    if void.practise:
        card = round_.card
        scene, shift = (card, None) if isinstance(card, Scene) else (None, card)
        script.session.record(Dealt(round_.turn, scene, shift, practice=True))


def _void_if_sure(script: Script) -> None:
    question = "Cancel this round, with no points for anyone, and deal again?"
    if script.talk.confirm(question, otherwise="Going on."):
        raise RoundVoid


def _leave_time_for_disputes(script: Script, round_: Round) -> None:
    """The answers stay on view until the table has had its say."""
    talk, most = script.talk, script.score_range()[1]
    called_out = script.scores_called_out(round_)
    waited = 0.0

    def correction(reply: Reply) -> int | None:
        called = reply.says("scores")
        return called.scores[0][1] if called and called.corrects else None

    def is_for_now(reply: Reply) -> bool:
        if reply.says("next", "continue") or (
            called_out and (reply.says("undo") or correction(reply) is not None)
        ):
            return True
        return waited < _LONGEST_DISPUTE_SECONDS and reply.is_table_talk

    question = replace(questions.commands("next", "continue", "undo", "scores"), most=most, just_asked=True)
    if not round_.practice:
        talk.say(talk.instruction(script.how_to_query))
    patience = _DISPUTE_SECONDS / script.setup.access.rate
    with talk.moment(f"{script.heading(round_)} is scored.", f"{script.how_to_query} Or say keeper, next."):
        while reply := talk.wait(Line("", after=waited + patience), is_for_now, question):
            if reply.says("next", "continue"):
                return
            if reply.is_table_talk:
                waited += _DISPUTE_SECONDS  # A table that is still arguing would miss the next card.
            else:
                waited = 0
                with talk.aside():
                    _set_score(script, round_, called_out[-1], correction(reply))


def _stop(script: Script, command: Intent) -> None:
    if command.name == "end-game":
        script.talk.say("I can't cut a game short, but we can stop.", standings.totals_so_far(script.game))
    saved = "is saved" if script.session.is_saved() else "cannot be saved"
    quit_if_sure(script.talk, f"Stop here? The game {saved}.")


def _stop_scoring(script: Script) -> None:
    talk = script.talk
    if not talk.confirm("End the contest, with no winner?", otherwise="Going on."):
        return
    script.session.agree(unscored=True)
    if talk.yes_or_no("Does everyone want to play on, just for fun?"):
        talk.say("On we go, unscored.")
    elif not script.game.ended:
        raise _ContestOver


def _save_setup(script: Script, name: str) -> None:
    with script.session.saving():
        script.session.settings.save_setup(name, script.setup)
        script.talk.say(f"Saved. Next time I ask which game, say {name}.")


def _change_score(script: Script, command: Intent) -> None:
    """As in "change a score", or "change Ben's score for round two to five"."""
    session, rounds = script.session, script.game.scored_rounds
    if command.round:
        rounds = [round_ for round_ in rounds if round_.turn.number == command.round]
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
    round_, (least, most) = holders[seat], script.score_range()
    points = round_.points[seat] + command.gain if command.gain else command.number
    if command.guessed and points is not None and least <= points <= most:
        change = f"{script.setup.scorer_name(seat)} from {round_.points[seat]} to {points}"
        if not script.talk.confirm(f"Change {change}, for round {round_.turn.number}?"):
            script.talk.back_out()
    _set_score(script, round_, seat, points)


def _set_score(script: Script, round_: Round, seat: int, points: int | None) -> None:
    """Without `points`, ask for them."""
    talk, who = script.talk, script.setup.scorer_name(seat)
    least, most = script.score_range()
    if points is None or not least <= points <= most:
        points = talk.ask(
            f"{who} has {round_.points[seat]} for round {round_.turn.number}. New score?",
            questions.number("no"),
            lambda reply: talk.back_out() if reply.says("no") else reply.number(least, most),
            f"Say a number from {least} to {most}, or cancel.",
        )
    if points != round_.points[seat]:
        overrules = seat not in script.scores_called_out(round_)
        script.session.record(Scored(seat, points, adjusted=overrules), round_)
    talk.say(f"{who}: {counted(points, 'point')}.")
