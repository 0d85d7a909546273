"""When speech is decoded, in virtual time and with scripted ears."""

import numpy as np
import pytest

from keeper.host.table import Said
from keeper.language.expect import Expect, Kind
from tests.support.player import spoken
from tests.support.spoken_table import virtual_table

pytestmark = pytest.mark.slow


@pytest.fixture
def room():
    with virtual_table(greeting=False) as room:
        room.sounds_decoded = []
        room.ears.script = lambda audio: room.sounds_decoded.append(audio) or Said("some words")
        yield room


def test_decoding_hides_in_the_closing_silence_and_is_not_done_twice(room):
    ended = room.say(spoken("Yes please."), 1.5, metres=0.3)
    assert room.table.listen(Expect(Kind.ENTRY), 3) == Said("some words")
    assert room.now() < ended + 0.5 + room.ears.seconds and len(room.sounds_decoded) == 1


def test_an_early_decoding_is_thrown_away_when_the_speaker_goes_on(room):
    room.ears.script = lambda audio: Said(f"{audio.seconds}")
    first, second = spoken("Star, bell."), spoken("Leaf, key, cup.")
    room.say(second, room.say(first, 1.5, metres=0.3) + 0.5, metres=0.3)
    assert float(room.table.listen(Expect(Kind.ROW), 3).text) > first.seconds + second.seconds


def test_a_streaming_recogniser_is_given_the_utterance_as_it_grows(room):
    parts = []
    room.ears.streams, room.ears.follow = True, lambda audio, _: parts.append(audio.samples)
    room.say(spoken("A paper boat on the kitchen table."), 1.5)
    room.table.listen(Expect(Kind.ENTRY), 3)
    assert len(parts) > 2 and np.array_equal(room.sounds_decoded[-1].samples[: len(parts[1])], parts[1])


def test_speech_that_the_microphone_lost_part_of_is_unsure(room):
    room.say(spoken("Yes please."), 1.5)
    room.at(1.8, lambda: room.microphone.blocks.add(np.zeros(0, np.float32), 0, lost=True))
    assert room.table.listen(Expect(Kind.YES_NO), 3) == Said("some words", sure=False)


def test_only_the_latest_talk_waits_for_a_recogniser_that_is_stuck(room):
    room.ears.script, room.ears.seconds, at = lambda audio: Said("Yes please"), 32, 1
    for _ in range(12):
        at = room.say(spoken("Yes please."), at) + 1.5
    room.at(at, lambda: setattr(room.ears, "seconds", 0.1))
    replies = list(iter(lambda: room.table.listen(Expect(Kind.ENTRY), 40 - room.now()), None))
    assert [heard.sure for heard in replies] == [False, *[True] * 7]


def test_the_end_of_a_split_command_is_decoded_once_and_with_its_beginning(room):
    words = iter(["Keeper", "Keeper, next"])
    room.ears.script = lambda audio: room.sounds_decoded.append(audio) or Said(next(words))
    room.say(spoken("Next."), room.say(spoken("Well."), 1.5, metres=0.3) + 0.9, metres=0.3)
    assert room.table.listen(Expect(Kind.COMMAND), 5) == Said("Keeper, next")
    first, whole = room.sounds_decoded
    assert np.array_equal(whole.samples[: len(first.samples)], first.samples)
