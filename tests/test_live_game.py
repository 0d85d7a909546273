"""One short game in real time, from launch to goodbye, with the default voice, devices and recogniser.

The speaker is looped back into the room, and keeper runs where there is no network.
"""

import re

import pytest

from keeper.speech.models.store import fetch_all
from keeper.storage.history import past_games
from keeper.tables.spoken.opening import models_for
from tests.support.aloud import PACES
from tests.support.player import PLAYER_VOICE, Player
from tests.support.sandbox import Sandbox
from tests.support.sound_card import SoundCard
from tests.support.spoken_table import on_the_sound_card

OPTIONS = "play recall --players Ana --rounds 1 --cards RR-01 --lines 3 --readings 1 --rate 1.4 --no-waits"


def reply(player, words, until):
    """Say it again, a little differently, until keeper's answer shows that it understood."""
    for pace in PACES:
        player.say(words, pace)
        if player.is_answered() and re.search(until, answer := player.wait_for(r"^(Listening|Goodbye)\.$")):
            return answer
    raise AssertionError(f"keeper never understood {words!r}")


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    fetch_all([*models_for(None, None), PLAYER_VOICE])
    home, sandbox = tmp_path_factory.mktemp("home"), Sandbox(tmp_path_factory.mktemp("sandbox"))
    with SoundCard(echo_ms=30) as card:
        card.variables |= {"KEEPER_HOME": str(home), **sandbox.variables}
        card.hiss()
        with Player(card, *OPTIONS.split(), under=sandbox.command) as player:
            assert "A paper crown on the bench." in player.wait_for("Covered")
            player.prompt()
            reply(player, "A paper crown on the bench.", "Heard: ")
            reply(player, "Keeper, finished.", "I heard:")
            said = reply(player, "Yes, that's right.", "The answers are|Did Ana say|Did you say")
            while "Play again?" not in said:
                said = reply(player, "Yes, I did.", "The answers") if "Did " in said else player.prompt()
            reply(player, "No, thank you.", "Goodbye")
            assert player.exit_status() == 0
        return player, home, sandbox.connections() + sandbox.files_left(outside=[home, card.folder])


@on_the_sound_card
def test_a_spoken_answer_scores_and_is_saved(evening, monkeypatch):
    player, home, _ = evening
    monkeypatch.setenv("KEEPER_HOME", str(home))
    assert (past_games()[0].game.totals(), player.errors) == ({0: 1}, ""), player.transcript


@pytest.mark.skipif(not Sandbox.available(), reason="needs strace and a network namespace")
@on_the_sound_card
def test_it_tries_no_connection_and_leaves_nothing_outside_its_folders(evening):
    assert evening[2] == []
