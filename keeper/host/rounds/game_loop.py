"""A whole game of any kind: deal, play, void or close each round, then name the winner."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from keeper.games.facts import Closed, Dealt, Ended, Voided
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.games.setup import TEAM, Turn
from keeper.host.conversation.commands import voice_commands
from keeper.host.conversation.replies import SEAT_REQUEST
from keeper.host.conversation.routines import Handler
from keeper.host.rounds import endings, levels, pacing, standings
from keeper.host.rounds.corrections import change_score
from keeper.host.rounds.looking_over import leave_time_to_look
from keeper.host.rounds.overview import GameOverview
from keeper.host.rounds.party import Party
from keeper.host.rounds.phone_guests import PhoneGuests
from keeper.host.rounds.renaming import rename
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.setup.door import settle_requests
from keeper.host.views import Notice

USUAL = "our usual"


@contextmanager
def hosting(script: Script) -> Iterator[None]:
    """The commands that hold from a game's first card until the table leaves it."""
    session, talk, pages = script.session, script.talk, GameOverview(script)
    commands: dict[str, Handler] = {
        **voice_commands(talk, lambda: script.setup.access, lambda access: session.agree(access=access)),
        **endings.commands(script),
        **Party(script).commands(),
        SEAT_REQUEST: lambda _: settle_requests(talk, PhoneGuests(script).see_off),
        **dict.fromkeys(levels.COMMANDS, lambda command: levels.change(script, command)),
        "rename": lambda command: rename(session, command),
        "time-left": lambda command: pacing.set_deadline(script, command),
        "timer": lambda command: pacing.run_timer(talk, command),
        "still-writing": lambda _: talk.say("The answers are out, so the sheets stand."),
        "rules": lambda _: talk.explain(*script.rules(script.setup)),
        "change-score": lambda command: change_score(script, command),
        "save": lambda command: _save_setup(script, command.words or USUAL),
        **script.commands(),
    }
    talk.table.adjust_voice(script.setup.access.rate, script.setup.access.volume)
    with (
        talk.moment("", "", **commands),
        talk.buttons.in_a_game(session.seated_guests, pages.overview, pages.applies),
        talk.after_each_command(pages.redraw),
    ):
        yield


def play_out(script: Script, lesson: bool = False) -> None:
    if (broken_off := script.game.open_round) and not script.survives_a_break(broken_off):
        _void(script, broken_off, RoundVoid("That card was only half read."))
    if round_ := script.game.open_round:
        _tell_those_left_out(script, round_.turn.number)
    if lesson and not script.game.rounds:
        turn = Turn(1, (TEAM,) if script.setup.coop else replace(script.setup, human_reader=False).players(1))
        script.session.record(script.deal_a_lesson(turn))
    with suppress(endings.GameOver):
        _play_rounds(script)
    script.session.record(Ended())
    standings.announce_result(script.session)


def _play_rounds(script: Script) -> None:
    while round_ := script.game.open_round or _deal(script):
        began = None if round_.read else script.talk.table.clock()
        try:
            with script.talk.moment(f"{script.heading(round_)}.", void=lambda _: _void_if_sure(script)):
                script.coach(round_, "begin")
                script.play(round_)
                leave_time_to_look(script, round_)
        except RoundVoid as void:
            _void(script, round_, void)
        else:
            script.session.record(Closed(pacing.seconds_since(script.talk, began)), round_)
            script.coach(round_, "end")
            if round_.counts and (following := script.next_turn()) and following.number != round_.turn.number:
                standings.announce_totals(script.session)
                script.talk.table.check_the_sound()


def _deal(script: Script) -> Round | None:
    if script.next_turn():
        PhoneGuests(script).catch_up()
        pacing.keep_time(script)
    turn = script.next_turn()
    if turn is not None:
        script.session.record(script.deal(turn))
        for seat in range(len(script.setup.seats)):
            script.session.hand(seat, None)
        _tell_those_left_out(script, turn.number)
    return script.game.open_round


def _tell_those_left_out(script: Script, number: int) -> None:
    for index, seat in enumerate(script.setup.seats):
        if not seat.is_in(number):
            script.session.hand(index, Notice("You are not in this round"))


def _void(script: Script, round_: Round, void: RoundVoid) -> None:
    script.session.record(Voided(), round_)
    standings.show_void(script.session, void.why)
    if void.practise:
        card = round_.card
        scene, shift = (card, None) if isinstance(card, Scene) else (None, card)
        script.session.record(Dealt(round_.turn, scene, shift, practice=True))


def _void_if_sure(script: Script) -> None:
    question = "Cancel this round, with no points for anyone, and deal again?"
    if script.session.agrees(question, "void", otherwise="Going on."):
        raise RoundVoid


def _save_setup(script: Script, name: str) -> None:
    with script.session.saving():
        script.session.settings.save_setup(name, script.setup)
        script.talk.say(f"Saved. Next time I ask which game, say {name}.")
