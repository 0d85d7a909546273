"""What each fact about the table does to its set-up."""

from dataclasses import replace

from keeper.games import facts
from keeper.games.levels import with_knobs
from keeper.games.setup import Setup


def changed(setup: Setup, fact: facts.TableFact) -> Setup:
    seats = setup.seats
    match fact:
        case facts.Agreed(agreed):
            return agreed
        case facts.Joined(player, number):
            return setup.with_seat(len(seats), replace(player, gone_from=1).back_for(number))
        case facts.Left(seat, number):
            return setup.with_seat(seat, replace(seats[seat], gone_from=number))
        case facts.SatOut(seat, number):
            return setup.with_seat(seat, replace(seats[seat], missed=(*seats[seat].missed, number)))
        case facts.Returned(seat, number):
            return setup.with_seat(seat, seats[seat].back_for(number))
        case facts.Switched(seat, way, guest):
            return setup.with_seat(seat, replace(seats[seat], way=way, guest=guest or seats[seat].guest))
        case facts.Levelled(knobs):
            return with_knobs(setup, knobs)
