"""Changing a name during a game, in all of the evening's records."""

from dataclasses import replace

from keeper.games.facts import Agreed
from keeper.games.setup import Setup
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import is_unnamed
from keeper.host.setup.naming import ask_names, seat_to_rename
from keeper.language.intents.intent import UNKNOWN, People
from keeper.language.phrasings.remark import sound_alike
from keeper.storage.history import past_games, sittings, who_came
from keeper.storage.journal import Journal
from keeper.storage.settings import LAST_TIME


def rename(session: Session, request: People) -> None:
    talk, news = session.talk, []
    if not request.names:
        seat = (
            session.ask_seat("Whose name?", session.setup.staying)
            if request.player is None
            else request.player
        )
        answer = ask_names(talk, "What should it be?")
        request = replace(answer, players=(seat,), names=answer.names[-1:])
    nameless = [seat for seat in session.setup.staying if is_unnamed(session.name(seat))]
    is_in_order = UNKNOWN in request.players and 1 < len(request.names) <= len(nameless)
    for seat, heard in zip(nameless if is_in_order else request.players, request.names, strict=False):
        if seat == UNKNOWN and (sender := session.sender(talk.sender)) is not None:
            seat = sender
        seat = seat_to_rename(talk, talk.players, seat, heard)
        news.append(
            _give(session, seat, heard if request.is_spelt else _as_in_the_history(heard, talk.players))
        )
    talk.say(*news)


def _as_in_the_history(heard: str, seated: tuple[str, ...]) -> str:
    regulars = [
        name for saved in reversed(past_games()) for name in who_came(saved.game) if name not in seated
    ]
    return (
        heard if heard in regulars else next((name for name in regulars if sound_alike(name, heard)), heard)
    )


def _give(session: Session, seat: int, name: str) -> str:
    if not 0 <= seat < len(session.setup.seats):
        return f"There is no player {seat + 1}."
    old = session.name(seat)
    if name.casefold() in (other.casefold() for other in session.talk.players if other != old):
        return f"Another player is called {name}. Add an initial."
    if session.setup.seats[seat].guest:
        return f"{old}, change that on your phone, under More."
    session.record(Agreed(_renamed(session.setup, old, name)))
    for game in session.earlier:
        game.setup = _renamed(game.setup, old, name)
    with session.saving():
        session.settings.save_setup(LAST_TIME, session.game.setup_ahead)
        for sitting in sittings(past_games()):
            paths = {saved.path: saved.game for saved in sitting}
            for path, game in paths.items() if paths.pop(session.journal.path, None) else ():
                Journal.reopen(path).append(Agreed(_renamed(game.setup, old, name)), game.next_index)
    return f"Hello, {name}." if session.setup.solo else f"{old} is {name}."


def _renamed(setup: Setup, old: str, name: str) -> Setup:
    if name in (seat.name for seat in setup.seats):
        return setup
    return replace(
        setup, seats=tuple(replace(seat, name=name) if seat.name == old else seat for seat in setup.seats)
    )
