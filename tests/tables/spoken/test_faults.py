import time
from contextlib import closing

import pytest

from keeper.host.table import InputEnded, Line, Said
from keeper.host.views import Notice
from keeper.language.expect import Expect, Kind
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.tables.inbox import Inbox
from keeper.tables.spoken import faults
from keeper.tables.spoken.table import SpokenTable
from tests.support.meaning import yes_no_in
from tests.support.player import spoken
from tests.support.room import Acoustics
from tests.support.sound_card import until
from tests.support.spoken_table import WatchedScreen, on_the_sound_card, spoken_table, virtual_table
from tests.support.windows_sound import WindowsSound

pytestmark = pytest.mark.slow
YES_NO = Expect(Kind.YES_NO)


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    for name in ("_GRACE_SECONDS", "_SILENT_AT_FIRST", "_SILENT_AFTER_HISS"):
        monkeypatch.setattr(faults, name, 1.0)


def hurried(room):
    room.table.adjust_voice(rate=2.5, volume=1)
    return room


def type_when_told(room, words):
    room.meanwhile(lambda: room.screen.wait_for(words), lambda: room.inbox.put(Said("yes", typed=True)))


@on_the_sound_card
def test_the_game_holds_while_the_sound_server_is_away_and_goes_on_when_it_is_back():
    with spoken_table() as room:
        screen, question = hurried(room).screen, Line("Are we all ready to begin?", Notice("Ready?"))
        room.meanwhile(
            lambda: screen.wait_for(question.text),
            room.card.kill_server,
            lambda: screen.wait_for("on hold"),
            room.card.start_server,
            room.card.hiss,
            lambda: until(lambda: screen.is_listening),
            0.5,
            "Yes please.",
        )
        room.table.say(question)
        assert yes_no_in(room.table.listen(YES_NO, 200).text)
        assert screen.values("caption")[-3:] == [
            "The microphone is back.",
            "The speaker is back.",
            question.text,
        ]
        assert [view.title for view in screen.values("show")][:3] == ["Ready?", "On hold", "Ready?"]
        assert room.table.breaks == 1


@on_the_sound_card
def test_typing_works_while_the_microphone_is_gone_and_the_game_ends_if_nobody_can_answer(monkeypatch):
    with spoken_table(echo_ms=None, hiss=False) as room:
        # The server quietly moves the stream to another input, so the first sign is silence.
        hurried(room).card.unplug_microphone()
        type_when_told(room, "microphone has stopped working")
        assert room.table.listen(YES_NO, 20) == Said("yes", typed=True)
        assert "no sound at all" in room.screen.values("caption")[0]
        assert room.table.breaks == 0
        monkeypatch.setattr(faults, "_ABANDONED_SECONDS", 0)
        room.inbox.end_keyboard()
        with pytest.raises(InputEnded):
            room.table.listen(YES_NO, 20)


def test_a_reply_is_kept_if_the_microphone_goes_silent_while_it_is_decoded():
    with virtual_table(Acoustics(echo=None), decoding=3, greeting=False) as room:
        room.microphone.hisses = True
        ended = room.say(spoken("Yes please."), 0.5)
        room.at(ended + 0.3, lambda: setattr(room, "acoustics", Acoustics(echo=None, noise=-150)))
        assert yes_no_in(room.table.listen(YES_NO, 10).text)
        assert room.screen.values("caption") == []


def test_an_overloaded_microphone_and_a_sleep_are_announced(monkeypatch):
    with virtual_table(greeting=False) as room:
        room.say(spoken("Yes please."), 1.5, level=5)
        room.table.listen(YES_NO, 20)
        assert room.screen.values("caption") == [faults.CLIPPING]

        wall_clock = time.time
        monkeypatch.setattr(time, "time", lambda: wall_clock() + 600)
        room.table.listen(YES_NO, 1)
        assert "The computer was asleep. The scores are safe." in room.screen.values("caption")
        assert room.table.breaks == 1


def test_a_new_default_device_is_followed_unless_one_was_chosen(tmp_path, monkeypatch):
    monkeypatch.setattr(faults, "_REOPENING_SECONDS", 120)
    windows, screen = WindowsSound(tmp_path, monkeypatch), WatchedScreen()
    windows.plug_in(["Array"], ["Speakers"])
    with closing(Microphone("array")) as microphone, closing(Speaker()) as speaker:
        microphone.require()
        speaker.require()
        devices = {"speaker": speaker, "microphone": microphone}
        with closing(SpokenTable(screen, Inbox(), voicing=None, load_ears=None, **devices)) as table:
            table.check_the_sound()
            assert not screen.values("caption")
            windows.plug_in(["Headset", "Array"], ["Boombox", "Speakers"])
            table.check_the_sound()
            assert (microphone.name, speaker.name, speaker.working) == ("Array", "Boombox", True)
    assert screen.values("caption") == ["The speaker is now Boombox."]
