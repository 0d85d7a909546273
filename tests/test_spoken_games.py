"""Whole games by voice. The player's voice is synthetic, and it knows a card only from keeper's reading."""

import re

import pytest

from keeper.games.setup import Access
from tests.soak.spoken import babble
from tests.support.aloud import PACES, keep_quiet, play_aloud, reply
from tests.support.meaning import plain
from tests.support.player import spoken

pytestmark = pytest.mark.slow
NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}
BRISK = Access(readings=1, gap=4)


def set_up(game):
    assert "what shall we play?" in (yield)
    yield from reply(f"It's just me, I'm Sam, and I'd like {game}", "for Sam")
    return (yield from reply("No, thank you.", "Round 1 of 1"))


def read_back(answer):
    return [plain(entry) for entry in re.findall(r"\b\d, ([^.\n]+)", answer.partition("I heard:")[2])]


def confirm_and_leave():
    ending = yield from reply("Yes, that's right.", "The answers are|Did you say")
    while "The answers are" not in ending:
        ending = yield from reply("No, I didn't.", "The answers are|Did you say")
    yield from keep_quiet("Play again?", ending)
    yield from reply("No, thank you.", "Goodbye")


def recall_player():
    lines = re.findall(r"^An? .*\.$", (yield from set_up("Room for Recall.")), re.M)
    assert len(lines) == 6
    assert lines[3] in (yield from reply("Line four.", "Any other"))
    yield from reply("No, thank you.", "Covered")

    meant = [lines[2], "A purple kite on the roof.", "A green hat on the bed."]
    for entry in meant:
        yield from reply(entry, "^Heard: ")
    heard = read_back((yield from reply("Keeper, finished.", "I heard:")))
    assert len(heard) == len(meant)
    meant[2] = lines[5]
    for number, (entry, taken) in enumerate(zip(meant, heard, strict=True), 1):
        if taken != plain(entry):
            yield from reply(f"Change number {NUMBERS[str(number)]}.", f"Number {number}\\?")
            yield from reply(entry, "sheet right")
    yield from confirm_and_leave()


def shift_log_player():
    said = yield from set_up("Shift Log.")
    shelves, repeated = re.findall(r"^Shelf \d, (\w+)\.$", said, re.M), False
    while "45 seconds" not in said:
        repeated = "The same update again." in said
        asking = spoken("Keeper, repeat.", PACES[said.count("Update") % len(PACES)])
        said += "\n" + (yield asking if "Update" in said and not repeated else None)
    swaps = {n: pair for n, *pair in re.findall(r"Update (\d)\. Swap shelves (\d) and (\d)", said)}
    assert repeated and len(swaps) == 5
    for first, second in ((int(shelf) - 1 for shelf in pair) for pair in swaps.values()):
        shelves[first], shelves[second] = shelves[second], shelves[first]

    yield from reply("Keeper, ready.", "five shelves")
    muddled = [*shelves[:3], shelves[4], shelves[3]]
    said = yield from reply(f"{', '.join(muddled)}.", "^Heard: ")
    heard = read_back((yield from keep_quiet("Is that final", said)))
    for shelf, name in enumerate([*shelves[:4], shelves[3]], 1):
        if heard[shelf - 1] != name:
            yield from reply(f"Change shelf {NUMBERS[str(shelf)]} to {name}.", f"{shelf}, {name}")
    yield from confirm_and_leave()


def memorandom_player():
    yield
    for words, answer in (
        ("No thanks.", "Ben starts"),
        ("Keeper, MemoRandom.", "Who called"),
        ("Player two.", "Ben, your claim"),
        ("Triangles on the left column.", "Ana, your claim"),
        ("I pass.", "every claim right"),
        ("That's right.", "Ben claimed triangles on the left column"),
        ("Not sure.", "Read me the two cards"),
        ("Three blue triangles, two red squares.", "I heard three blue triangles and two red squares"),
        ("That's right.", "Ben called, so loses a point"),
    ):
        yield from reply(words, answer)


def test_room_for_recall_in_babble_with_a_repeat_a_wrong_answer_and_a_correction():
    shown, game = play_aloud(recall_player(), babble(), rounds=1, access=BRISK)
    assert "Final score: Sam, 2 out of 6." in shown and re.search("No point for .*kite", shown)
    assert shown.endswith("Goodbye.") and game.totals() == {0: 2}


def test_shift_log_with_a_repeat_a_wrong_shelf_and_a_correction():
    shown, game = play_aloud(shift_log_player(), rounds=1, access=BRISK)
    assert "Final score: Sam, 4 out of 5." in shown and game.totals() == {0: 4}


def test_memorandom_is_called_claimed_and_judged():
    choices = {"game": "memorandom", "names": ("Ana", "Ben"), "rounds": 1, "house": {"tier": 1}}
    _, game = play_aloud(memorandom_player(), **choices)
    assert game.totals() == {0: 0, 1: -1}
