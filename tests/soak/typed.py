"""Whole games in this process, on a virtual clock, with totals held to the players' own count."""

import argparse

from keeper.cli import play
from keeper.host.phones import BlankSheet, Draft
from keeper.host.table import Said
from keeper.storage.decks import builtin_deck
from keeper.storage.journal import journal_paths, read_journal
from tests.soak.games import some_game
from tests.support.table import FakePhones, ScriptedTable, evening_at

_MOST_REPLIES = 20_000


class PeoplesPhones(FakePhones):
    def __init__(self, players, *names):
        super().__init__(*names)
        self.players = players

    def hand(self, guest, view):
        if isinstance(view, BlankSheet):
            name = guest.removeprefix("id-")
            boxes = ["" if box == "blank" else box for box in self.players.meant(name)]
            self.drafts[guest] = Draft(tuple(boxes), done=True)


class PeoplesTable(ScriptedTable):
    def __init__(self, people, phones):
        super().__init__((), phones)
        self.people, self.turns = people, 0

    def listen(self, expect, seconds=None):
        self._now = self._quiet_since = self._now + 1
        heard = self._next() or (Said(self.people.plainly().text) if self.people.last.own else None)
        assert heard or seconds, "a dead end: keeper waits, and nobody knows what to say"
        return heard

    def wait(self, seconds, expect, wanted, then, timer=False):
        while heard := self._next():
            if wanted(heard):
                return heard
        self._speak(then, seconds)
        return None

    def _speak(self, line, after):
        super()._speak(line, after)
        if line.text:
            self.people.hear(line.text)

    def _next(self):
        self.turns += 1
        assert self.turns < _MOST_REPLIES, "the game goes round in circles"
        if saying := self.people.reply():
            self.spoken.append((self._now, self._now, f"> {saying.text}" + " (mumbled)" * saying.mumbled))
            return Said("", sure=False) if saying.mumbled else Said(saying.text)
        return None


def saved_totals():
    saved = read_journal(journal_paths()[-1])
    setup, totals = saved.game.setup, saved.game.totals()
    assert saved.game.ended and not saved.damaged_lines
    return {seat.name: totals[0 if setup.coop else index] for index, seat in enumerate(setup.seats)}


def check_the_result(people):
    assert saved_totals() == people.totals(), f"{saved_totals()} but they counted {people.totals()}"
    if people.party:
        people.party.check_attendance()
        game = read_journal(journal_paths()[-1]).game
        winners = {game.setup.seats[seat].name for seat in game.winners()}
        expected = people.party.winners(is_a_race=game.setup.house.get("five_points"))
        assert winners == expected, f"{winners} won, but they made it {expected}"


def play_typed(seed):
    """Raises AssertionError, with the end of the conversation, if anything is amiss."""
    arguments, people = some_game(seed, eventful=seed % 2 == 0)
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    choices = play.choices_from(parser.parse_args(arguments[1:]), builtin_deck())
    with_phones = arguments[1] != "memorandom" and people.sometimes(0.2)
    table = PeoplesTable(people, PeoplesPhones(people, *people.names[::2]) if with_phones else None)
    try:
        evening_at(table, choices).host()
        check_the_result(people)
    except AssertionError as failure:
        raise AssertionError("\n".join([*table.lines[-40:], f"{arguments}: {failure}"])) from failure
    return people
