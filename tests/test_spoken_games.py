"""Whole games by voice, from launch to goodbye, with the real voice, devices and recogniser.

The speaker is looped back into the room. The player has a synthetic voice, and knows a card only from
what keeper reads out.
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from keeper.speech.models.store import fetch_all
from keeper.speech.recognisers.choice import models_needed
from keeper.speech.voices.voice import DEFAULT_PIPER
from tests.support.meaning import plain
from tests.support.player import PLAYER_VOICE, Player, spoken
from tests.support.sandbox import Sandbox
from tests.support.sound_card import SoundCard
from tests.support.spoken_table import on_the_sound_card

pytestmark = on_the_sound_card
OVER_TO_YOU = r"^(Listening|Goodbye)\.$"
PACES = (1.0, 0.85, 0.7, 1.1)
NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}


def reply(player, words, until):
    """Say it again, a little differently, until keeper's answer shows that it understood."""
    for pace in PACES:
        player.say(words, pace)
        if player.is_answered() and re.search(until, answer := player.wait_for(OVER_TO_YOU), re.M):
            return answer
    raise AssertionError(f"keeper never understood {words!r}")


def set_up(player, game):
    assert "Can the far end hear me?" in player.prompt()
    if game == "Room for Recall.":  # the other player knows the way, and names the game straight off
        reply(player, "Yes, we can.", "Which game")
    reply(player, game, "Together, competing")
    reply(player, "Solo.", "explain the rules")
    return reply(player, "No, thank you.", "Round 1 of 1")


def read_back(answer):
    return [plain(entry) for entry in re.findall(r"\b\d, ([^.\n]+)", answer.partition("I heard:")[2])]


def confirm_and_leave(player):
    ending = reply(player, "Yes, that's right.", "The answers are|Did you say")
    while "The answers are" not in ending:
        ending = reply(player, "No, I didn't.", "The answers are|Did you say")
    while "Play again?" not in ending:
        ending += player.prompt()
    reply(player, "No, thank you.", "Goodbye")
    assert player.exit_status() == 0
    return ending


def play_recall(player):
    lines = re.findall(r"^An? .*\.$", set_up(player, "Room for Recall."), re.M)
    assert len(lines) == 12 and lines[:6] == lines[6:]
    assert lines[3] in reply(player, "Line four.", "Any other")
    reply(player, "No, thank you.", "Covered")

    meant = [lines[2], "A purple kite on the roof.", "A green hat on the bed."]
    for entry in meant:
        reply(player, entry, r"^Heard: .*\nListening")
    heard = read_back(reply(player, "Keeper, finished.", "Is that what you said"))
    assert len(heard) == len(meant)
    meant[2] = lines[5]
    for index, entry in enumerate(meant):
        if heard[index] != plain(entry):
            reply(player, f"Change number {NUMBERS[str(index + 1)]}.", f"Number {index + 1}\\?")
            reply(player, entry, "Is the sheet right")
    return confirm_and_leave(player)


def play_shift_log(player):
    shelves = re.findall(r"^Shelf \d, (\w+)\.$", set_up(player, "Shift Log."), re.M)[:5]
    swaps, repeated = {}, False
    while "45 seconds" not in (said := player.prompt()):
        for number, first, second in re.findall(r"Update (\d)\. Swap shelves (\d) and (\d)", said):
            swaps[number] = int(first) - 1, int(second) - 1
        repeated = repeated or "The same update again." in said
        if not repeated:
            player.say("Keeper, repeat.", PACES[len(swaps) % len(PACES)])
    assert repeated and len(swaps) == 5
    for first, second in swaps.values():
        shelves[first], shelves[second] = shelves[second], shelves[first]

    reply(player, "Keeper, ready.", "five shelves")
    muddled = [*shelves[:3], shelves[4], shelves[3]]
    heard = read_back(reply(player, f"{', '.join(muddled)}.", "Is that final"))
    for index, name in enumerate([*shelves[:4], shelves[3]]):
        if heard[index] != name:
            reply(player, f"Change shelf {NUMBERS[str(index + 1)]} to {name}.", f"{index + 1}, {name}")
    return confirm_and_leave(player)


def evening(play, home):
    with SoundCard(echo_ms=30) as card:
        sandbox = Sandbox(home.parent / f"{home.name}-sandbox")
        card.variables |= {"KEEPER_HOME": str(home), **sandbox.variables}
        card.hiss()
        with Player(card, "--rounds", 1, "--seed", 5, under=sandbox.command) as player:
            ending = play(player)
            print(player.transcript)
        player.trespasses = sandbox.connections() + sandbox.files_left(outside=[home, card.folder])
        history = subprocess.check_output([sys.executable, "-m", "keeper", "history", "--json"], env=card.env)
        return ending, json.loads(history)["totals"], player


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    """The two games are mostly waiting, so they are played side by side, in two rooms."""
    fetch_all([DEFAULT_PIPER, PLAYER_VOICE, *models_needed(None)])
    spoken("Line four.", PACES[0], PLAYER_VOICE)  # its offer lapses in seconds; the cache goes by arguments
    with ThreadPoolExecutor() as pool:
        games = (play_recall, play_shift_log)
        yield {play: pool.submit(evening, play, tmp_path_factory.mktemp("home")) for play in games}


def test_room_for_recall_with_a_repeat_a_wrong_answer_and_a_correction(evenings):
    ending, totals, player = evenings[play_recall].result()
    assert "Final score: 2 out of 6." in ending
    assert re.search("No point for .*kite", ending)
    assert (totals, player.errors) == ({"Player 1": 2}, "")


def test_shift_log_with_a_repeat_a_wrong_shelf_and_a_correction(evenings):
    ending, totals, player = evenings[play_shift_log].result()
    assert "Final score: 4 out of 5." in ending
    assert (totals, player.errors) == ({"Player 1": 4}, "")


@pytest.mark.skipif(not Sandbox.available(), reason="needs strace and a network namespace")
@pytest.mark.parametrize("play", [play_recall, play_shift_log])
def test_a_spoken_game_tries_no_connection_and_leaves_nothing_outside_its_folders(evenings, play):
    *_, player = evenings[play].result()
    assert player.trespasses == []
