import time

import pytest

from keeper.host.table import Heard, Line
from keeper.host.views import Update
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from tests.support.meaning import plain
from tests.support.player import spoken
from tests.support.sound_card import until
from tests.support.spoken_table import on_the_sound_card, spoken_table

pytestmark = on_the_sound_card
COMMANDS, ENTRY = Expect(Kind.COMMAND), Expect(Kind.ENTRY)


@pytest.fixture(scope="module")
def shared_room():
    with spoken_table() as room:
        yield room


@pytest.fixture
def room(shared_room):
    shared_room.screen.events.clear()
    return shared_room


def is_command(heard):
    return set_command(heard.text) is not None


def ready(room, *lines):
    room.voicing.recording(list(lines))
    return lines


def test_a_long_gap_keeps_its_length_while_table_talk_is_decoded(room):
    first, second = ready(room, Line("One.", reading=True), Line("Two.", Update(2, 1, 4), reading=True))
    talk, recording, decoded = spoken("Is there any more tea?"), room.card.record(), []
    room.table.say(first)
    room.meanwhile(0.5, talk)
    assert room.table.wait(3.5, COMMANDS, decoded.append, second) is None
    time.sleep(0.2)
    assert recording.pauses(1) == [pytest.approx(3.5, abs=0.05)]
    shown = next(at for event, _, at in room.screen.events if event == "show")
    assert shown == pytest.approx(recording.sounds(1)[1][0], abs=0.2)
    assert room.screen.values("heard") == []


def test_a_command_fits_between_the_lines_of_a_reading(room):
    first, second = ready(room, Line("One.", reading=True), Line("Two.", reading=True))
    command = spoken("Keeper, pause.")
    room.table.say(first)
    room.meanwhile(0.3, command)
    assert set_command(room.table.wait(1.5, COMMANDS, is_command, second).text).name == "pause"


def test_keeper_does_not_hear_its_own_voice_or_chimes(room):
    room.table.say(Line("Keeper, finished."))
    room.table.acknowledge()
    assert room.table.listen(ENTRY, 1.2) is None


def test_an_answer_right_on_the_chime_keeps_its_first_word(room):
    answer = spoken("Silver key under the basket.")
    room.table.say(Line("Yes?"))
    room.meanwhile(0.15, answer)
    assert plain(room.table.listen(ENTRY, 5).text) == "silver key under the basket"


def test_a_pause_after_the_name_does_not_split_a_command(room):
    room.meanwhile("Keeper.", 0.6, "Finished.")
    assert set_command(room.table.listen(COMMANDS, 5).text).name == "finished"


def test_keeper_does_not_talk_over_the_rest_of_an_entry(room):
    speaking = room.meanwhile("A paper boat.", 0.6, "Under the table.")
    assert "paper" in room.table.listen(ENTRY, 5).text
    until(lambda: speaking.done() or room.table._transcriber.listener.speaking_since)
    room.table.say(Line("Yes?"))
    assert plain(room.table.listen(ENTRY, 1).text) == "under the table"


def test_typed_lines_are_kept_through_speech_and_waits(room):
    for text in ("a tin drum on the shelf", "keeper finished"):
        room.inbox.put(Heard(text, typed=True))
    assert room.table.wait(0.5, COMMANDS, is_command, Line("Yes?")) is None
    assert [room.table.listen(ENTRY).text for _ in range(2)] == ["a tin drum on the shelf", "keeper finished"]


def test_a_reply_begun_in_a_silent_wait_is_heard_out(room):
    words = spoken("Keeper, say that again.")
    room.table.say(Line("Yes?"))
    room.meanwhile(0.3, words)
    assert set_command(room.table.wait(1.2, COMMANDS, is_command, Line("")).text).name == "repeat"


def test_a_recorded_name_stands_in_for_its_label_until_forgotten(room):
    def length(text):
        return room.voicing.recording([Line(text)]).seconds

    label, longer_label = length("Player 1."), length("Player 12.")
    room.meanwhile("Mary Elizabeth Jones.")
    assert room.table.record_name("Player 1")
    assert length("Player 1.") == pytest.approx(spoken("Mary Elizabeth Jones.").seconds - 0.1, abs=0.3)
    assert (length("Player 12."), room.screen.values("heard")) == (longer_label, [])
    room.table.forget_name("Player 1")
    assert length("Player 1.") == label
