"""A whole game, as small as one can be: each player adds two numbers, for two points."""

from keeper.games.facts import Scored
from keeper.games.setup import Setup
from keeper.host.rounds.script import Script

POINTS = 2


class AddUpScript(Script):
    name, title, in_brief = "add-up", "Add Up", "doing sums"

    @classmethod
    def set_up(cls, choices, seats):
        return Setup(cls.name, seats, choices.rounds or 2, house={"points_a_round": POINTS})

    @classmethod
    def rules(cls, setup):
        return ("Add the two numbers that I say.",)

    def play(self, round_):
        number = round_.turn.number
        for seat in round_.turn.seats:
            if seat not in round_.points:
                said = self.talk.ask_number(f"{self.session.name(seat)}, what is {number} and 4?", 0, 20)
                self.session.record(Scored(seat, POINTS * (said == number + 4)), round_)
