"""People who come, go and end the game early, and their own idea of who should then have won."""

import re
from fractions import Fraction
from random import Random

NEWCOMERS = ("Gran", "Mo", "Nia", "Omar")
_DONE = re.compile(
    r"Welcome|Goodbye, |.* (?:sits out|leaves after|is in already|has left already|round is the last)"
    r"|That's the end|Final score|We'll score this round first"
)


class Party:
    """At most one thing happens in a round, at keeper's first question."""

    def __init__(self, people, seed, most_players):
        self.people, self.chance, self.most_players = people, Random(f"party {seed}"), most_players
        self.first, self.gone, self.sitting_out, self.readers = {}, {}, set(), {}
        self.last_round, self.happened, self.request, self.is_due = None, {}, None, False

    def is_in(self, name, number):
        is_here = self.first.get(name, 1) <= number < self.gone.get(name, 1000)
        return is_here and (number, name) not in self.sitting_out

    def present(self, number):
        return [name for name in self.people.names if self.is_in(name, number)]

    def hear(self, line):
        if _DONE.match(line):
            self.request = None
        if found := re.search(r"\. (\w+) reads, and sits", line):
            self.readers[self.people.round] = found[1]
        if found := re.match(
            r"(?:No reactions, please\. |Score for )?(\w+)(?:, your|, take me|\?| claimed)", line
        ):
            name = found[1]
            assert name not in self.people.names or self.is_in(name, self.people.round) or self.request, line

    def sayings(self):
        """A request that a kill cut off is made again."""
        number = self.people.round
        if number not in self.happened:
            self.happened[number], self.request = self._something(number)
            self.is_due = True
        due, self.is_due = self.is_due, False
        return [self.request] if due and self.request else []

    def _something(self, number):
        people = self.people
        kind = self.chance.choice(
            ["arrive", "leave", "leave-later", "sit-out", "last-round", "stop", *[""] * 8]
        )
        staying = [name for name in self.present(number) if self.is_in(name, number + 1)]
        may_go = [name for name in staying if people.may_go(name) and name != self.readers.get(number)]
        unused = [name for name in NEWCOMERS if name not in people.names]
        if kind == "arrive" and unused and len(people.names) < self.most_players:
            name, plain = unused[0], "keeper, can {name} join"
            people.names = (*people.names, name)
            self.first[name] = number + 1
        elif kind in ("leave", "leave-later", "sit-out") and may_go and len(staying) > 2:
            name = self.chance.choice(may_go)
            if kind == "sit-out":
                self.sitting_out.add((number + 1, name))
            else:
                self.gone[name] = number + (kind == "leave-later")
            plain = {
                "leave": "keeper, {name} has to leave",
                "leave-later": "keeper, {name} is leaving after this round",
                "sit-out": "keeper, {name} is sitting the next round out",
            }[kind]
        elif kind in ("last-round", "stop"):
            name, self.last_round = "", number
            plain = "keeper, tell us who won" if kind == "stop" else "keeper, make this the last round"
        else:
            return "", None
        return kind, people.in_own_words(kind, plain.format(name=name), name=name)

    def drop_this_round(self):
        people = self.people
        people.points = {key: points for key, points in people.points.items() if key[0] != people.round}
        self.last_round = people.round - 1

    def check_attendance(self):
        people = self.people
        rounds = {number for number, _ in people.points}
        assert self.last_round in (None, max(rounds, default=0)), (
            f"it should have ended with {self.last_round}"
        )
        for number in rounds if not people.coop else ():
            expected = set(self.present(number)) - {self.readers.get(number)}
            assert {name for played, name in people.points if played == number} == expected, f"round {number}"

    def winners(self, is_a_race):
        points = self.people.points
        scores = {name: [p for (_, who), p in points.items() if who == name] for _, name in points}
        rounds = len({number for number, _ in points})
        if self.people.coop or len({*scores, *self.readers.values()}) < 2:
            return set()
        if is_a_race and self.last_round is None:
            merits = {name: sum(each) for name, each in scores.items()}
        else:
            regulars = {name: each for name, each in scores.items() if 2 * len(each) >= rounds}
            merits = {name: Fraction(sum(each), len(each)) for name, each in regulars.items()}
        return {name for name, merit in merits.items() if merit == max(merits.values())}
