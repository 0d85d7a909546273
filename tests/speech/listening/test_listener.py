"""keeper's own voice and chimes, as they come back through a simulated room."""

from dataclasses import replace

import pytest

from keeper.speech.devices import chimes
from keeper.speech.listening.listener import Listener
from tests.support.player import spoken
from tests.support.room import Acoustics, Room

pytestmark = pytest.mark.slow
LINES = ("To stop me, say keeper, stop.", "Is that what you said?", "You get a point for each one.")


def talk(room, seconds):
    """Returns the listener, and whatever it took for speech."""
    listener, found, at, turn = Listener(room.microphone, room.speaker), [], 1.2, 0
    while room.now() < seconds:
        if room.now() > at - 0.3:
            at = room.speaker.play(spoken(LINES[turn % 3], voice="piper"), at).end + 0.35
            if (turn := turn + 1) % 3 == 0:
                at = room.speaker.play(chimes.LISTENING, at - 0.2).end + 1
        room.tick()
        found += [speech for speech in listener.catch_up() if speech.utterance.final]
    return listener, found


@pytest.mark.parametrize(("delay", "drift"), [(0.02, 0), (0.35, -1.2e-4)], ids=["built in", "bluetooth"])
def test_a_loud_echo_is_measured_cancelled_and_never_speech(delay, drift):
    listener, found = talk(Room(Acoustics(delay, echo=-16, drift=drift)), 12)
    own = listener.own_sound
    assert own.reference.delay == pytest.approx(delay, abs=0.02)
    assert own.is_cancelling and own.leak.cancelling > 18
    assert found == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"echo": -24}),
        ({}, {"echo": -14}),
        ({}, {"delay": 0.2}),
        ({"echo": None}, {"echo": -22}),
        ({}, None),
    ],
    ids=["a little louder", "much louder", "another speaker", "headphones pulled out", "laptop moved"],
)
def test_its_voice_is_not_taken_for_a_player_when_the_room_changes(before, after):
    room = Room(Acoustics(**before))
    changed = replace(room.acoustics, **after or {})
    room.at(8.5, lambda: setattr(room, "acoustics", changed) if after else room.move_the_laptop())
    listener, found = talk(room, 18)
    assert [speech for speech in found if not speech.lost] == []
    assert listener.own_sound.is_cancelling


def test_it_stays_deaf_under_a_voice_that_it_cannot_cancel():
    room = Room(Acoustics(echo=-16, distortion=0, ringing=3))
    room.say(spoken("A paper boat."), 8.5)
    listener, found = talk(room, 12)
    assert not listener.own_sound.is_cancelling
    assert all(speech.lost for speech in found)
