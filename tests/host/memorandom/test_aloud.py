"""One round of MemoRandom through the virtual sound card, with a synthetic player's voice."""

import pytest

from keeper.storage.history import past_games
from tests.support.player import Player
from tests.support.sound_card import SoundCard, available

pytestmark = [
    pytest.mark.slow,
    pytest.mark.live,
    pytest.mark.skipif(not available(), reason="needs PulseAudio"),
]
OVER_TO_YOU = r"^Listening\.$|Ben called, so loses a point"


def test_a_round_is_called_claimed_and_judged_by_voice_alone():
    options = "--players Ana,Ben --tier 1 --rounds 1 --rate 1.4 --voice system"
    conversation = (
        ("explain the rules", "No thanks."),
        ("Ben starts", "Keeper, MemoRandom."),
        ("Who called", "Player two."),
        ("Ben, your claim", "Triangles on the left column."),
        ("Ana, your claim", "I pass."),
        ("every claim right", "That's right."),
        ("Ben claimed triangles on the left column", "Not sure."),
        ("Read me the two cards", "Three blue triangles, two red squares."),
        ("I heard three blue triangles and two red squares", "That's right."),
    )
    with SoundCard() as card:
        card.hiss()
        with Player(card, "play", "memorandom", *options.split()) as player:
            replies, said = dict(conversation), ""
            while "Ben called, so loses a point" not in (heard := player.wait_for(OVER_TO_YOU)):
                # As a person would, the player says it again when asked to.
                said = next((replies.pop(cue) for cue in list(replies) if cue in heard), said)
                player.say(said)
    assert not replies
    assert past_games()[0].game.totals() == {0: 0, 1: -1}
