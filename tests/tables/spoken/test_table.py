"""Timed silences, readings and typed lines, in virtual time."""

import pytest

from keeper.host.table import Line, Said
from keeper.host.views import Update
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from tests.support.player import spoken
from tests.support.room import HEADPHONES
from tests.support.spoken_table import is_command, virtual_table

pytestmark = pytest.mark.slow
COMMANDS, ENTRY = Expect(Kind.COMMAND), Expect(Kind.ENTRY)
FIRST = Line("A red kite on the roof.", reading=True)
SECOND = Line("A tin drum under the long kitchen table.", Update(2, 1, 4), reading=True)


@pytest.fixture
def room():
    with virtual_table(HEADPHONES, greeting=False) as room:
        yield room


def length_of(room, text, **how):
    return room.voicing.recording([Line(text, **how)]).seconds


@pytest.mark.parametrize("gap", [1.5, 8])
def test_talk_neither_moves_nor_shortens_a_reading(room, gap):
    room.table.say(FIRST)
    room.say(spoken("Is there any more tea in the pot?"), room.now() + gap - 0.8)
    assert room.table.wait(gap, COMMANDS, is_command, SECOND) is None
    (_, ended), (began, finished) = room.sounds(apart=1)[-2:]
    assert began - ended == pytest.approx(gap, abs=0.05)
    assert finished - began == pytest.approx(length_of(room, SECOND.text, reading=True), abs=0.05)
    assert next(at for event, _, at in room.screen.events if event == "show") == pytest.approx(
        began, abs=0.05
    )
    assert room.screen.values("heard") == []


def test_a_slow_voice_does_not_stretch_the_pauses_of_a_reading(room, monkeypatch):
    rendered, ready = room.voicing.narrator.rendered, set()

    def slowly(sentence):
        room.spend(0 if sentence in ready else 5)
        ready.add(sentence)
        return rendered(sentence)

    monkeypatch.setattr(room.voicing.narrator, "rendered", slowly)
    room.table.prepare([FIRST, SECOND])
    room.table.say(FIRST)
    room.table.wait(1.5, COMMANDS, is_command, SECOND)
    (_, ended), (began, _) = room.sounds(apart=1)[-2:]
    assert began - ended == pytest.approx(1.5, abs=0.05)


def test_a_request_begun_between_the_lines_of_a_reading_calls_off_the_next():
    with virtual_table() as room:
        room.table.say(FIRST)
        room.say(spoken("Keeper, repeat."), room.now() + 0.9)
        assert set_command(room.table.wait(1.5, COMMANDS, is_command, SECOND).text).name == "repeat"


@pytest.mark.parametrize(("words", "cuts_in"), [("Keeper, stop.", True), ("Keeper, repeat.", False)])
def test_only_a_pause_cuts_into_a_line_that_is_being_read(words, cuts_in):
    with virtual_table() as room:
        room.table.say(FIRST)
        room.say(spoken(words), room.now() + 1.8)
        assert (room.table.wait(1.5, COMMANDS, is_command, SECOND) is not None) == cuts_in
        assert (room.table.wait(1.5, COMMANDS, is_command, FIRST) is None) == cuts_in


def test_typed_lines_are_kept_through_speech_and_waits(room):
    for text in ("a tin drum on the shelf", "keeper finished"):
        room.inbox.put(Said(text, typed=True))
    assert room.table.say(Line("Go on."), wanted=is_command) is None
    assert room.table.wait(0.5, COMMANDS, is_command, Line("Yes?")) is None
    assert [room.table.listen(ENTRY).text for _ in range(2)] == ["a tin drum on the shelf", "keeper finished"]


def test_a_reply_begun_in_a_silent_wait_is_heard_out():
    with virtual_table() as room:
        room.table.say(Line("Yes?"))
        room.say(spoken("Keeper, say that again."), room.now() + 0.8)
        assert set_command(room.table.wait(1.2, COMMANDS, is_command, Line("")).text).name == "repeat"
