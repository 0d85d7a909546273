"""A whole game of any kind: deal, play, void or close each round, then name the winner."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from keeper.games.facts import Closed, Dealt, Ended, Voided
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.games.setup import TEAM, Turn
from keeper.host.conversation.commands import voice_commands
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Handler
from keeper.host.rounds import endings, levels, progress, standings
from keeper.host.rounds.corrections import change_score, set_score
from keeper.host.rounds.party import Party
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.table import Line
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent

USUAL = "our usual"
_DISPUTE_SECONDS = 5
_LONGEST_DISPUTE_SECONDS = 20


@contextmanager
def hosting(script: Script) -> Iterator[None]:
    """The commands that hold from a game's first card until the table leaves it."""
    session, talk = script.session, script.talk
    commands: dict[str, Handler] = {
        **voice_commands(talk, lambda: script.setup.access, lambda access: session.agree(access=access)),
        **endings.commands(script),
        **Party(script).commands(),
        **dict.fromkeys(levels.COMMANDS, lambda command: levels.change(script, command)),
        "score": lambda command: talk.say(*_scores_asked_for(script, command)),
        "rules": lambda _: talk.explain(*script.rules(script.setup)),
        "change-score": lambda command: change_score(script, command),
        "save": lambda command: _save_setup(script, command.words or USUAL),
        **script.commands(),
    }
    talk.table.adjust_voice(script.setup.access.rate, script.setup.access.volume)
    with talk.obeying(commands):
        yield


def play_out(script: Script, lesson: bool = False) -> None:
    if (broken_off := script.game.open_round) and not script.survives_a_break(broken_off):
        _void(script, broken_off, RoundVoid("That card was only half read."))
    if lesson and not script.game.rounds:
        turn = Turn(1, (TEAM,) if script.setup.coop else replace(script.setup, human_reader=False).players(1))
        script.session.record(script.deal_a_lesson(turn))
    with suppress(endings.GameOver):
        _play_rounds(script)
    script.session.record(Ended())
    standings.announce_result(script.session)


def _play_rounds(script: Script) -> None:
    while round_ := script.game.open_round or _deal(script):
        try:
            with script.talk.moment(f"{script.heading(round_)}.", void=lambda _: _void_if_sure(script)):
                script.coach(round_, "begin")
                script.play(round_)
                _leave_time_for_disputes(script, round_)
        except RoundVoid as void:
            _void(script, round_, void)
        else:
            script.session.record(Closed(), round_)
            script.coach(round_, "end")
            if round_.counts and (following := script.next_turn()) and following.number != round_.turn.number:
                standings.announce_totals(script.session)


def _deal(script: Script) -> Round | None:
    if script.next_turn():
        Party(script).seat_new_phones()
    turn = script.next_turn()
    if turn is not None:
        script.session.record(script.deal(turn))
        for index, seat in enumerate(script.setup.seats):
            script.session.hand(
                index, None if seat.is_in(turn.number) else Notice("You are not in this round")
            )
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
    talk, most = script.talk, script.score_range(round_)[1]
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
    if script.session.afterwards is not None:
        return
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
                    set_score(script, round_, called_out[-1], correction(reply))


def _scores_asked_for(script: Script, command: Intent) -> list[str]:
    if command.action in progress.PERIODS:
        return progress.compared(script.session, command.action)
    games = [*script.session.earlier, script.game]
    tally = standings.tally(games, always=True) if command.action == "evening" else ""
    return [tally, standings.totals_so_far(script.game)]


def _save_setup(script: Script, name: str) -> None:
    with script.session.saving():
        script.session.settings.save_setup(name, script.setup)
        script.talk.say(f"Saved. Next time I ask which game, say {name}.")
