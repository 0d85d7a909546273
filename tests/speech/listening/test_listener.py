"""The way from microphone to reply, fed faster than real time."""

import threading
import time
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from keeper.host.table import Heard
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.speech.audio import RATE, Audio
from keeper.speech.devices import chimes
from keeper.speech.devices.microphone import Block
from keeper.speech.devices.speaker import Clip
from keeper.speech.listening.endpointing import find_utterances
from keeper.speech.listening.listener import Listener
from keeper.tables.spoken.transcriber import Transcriber
from tests.support.player import spoken
from tests.support.sound_card import until
from tests.support.spoken_table import ears

pytestmark = pytest.mark.slow
NEWS = (
    "The keeper dived to his left, and the match finished level.",
    "Rain will spread from the west, with a pause around noon.",
    "You can see a repeat of that programme on Sunday.",
)


def room(seconds, *sounds, noise=0.0005):
    """Each sound is a start, some audio and a gain. They ring for 0.4 s, as in a hard room."""
    chance = np.random.default_rng(3)
    ringing = chance.normal(size=6400) * 10 ** (-3 * np.arange(6400) / 6400)
    ringing *= 0.5 / np.linalg.norm(ringing)
    ringing[0] = 1
    mix = chance.normal(0, noise, round(seconds * RATE))
    for start, audio, gain in sounds:
        dry = audio.at_rate(RATE).samples
        size = len(dry) + len(ringing)
        wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(ringing, size), size)
        part = mix[round(start * RATE) :][:size]
        part += gain * wet[: len(part)]
    return mix.astype(np.float32)


def feed(listener, samples, start=0.0, lost_at=None):
    for at in range(0, len(samples), 320):
        listener.take(Block(samples[at : at + 320], start + at / RATE, lost=at == lost_at))


def played(number, audio, start, is_chime=False):
    return Clip(number, audio, is_chime, stream=0, position=0, start=start, seconds=audio.seconds, begun=True)


@pytest.mark.parametrize("word", ["No.", "Six.", "Cup."])
def test_a_soft_short_word_is_found_with_a_lead_in(word):
    (found,) = find_utterances(Audio(room(4, (2, spoken(word), 0.03), noise=0.0001), RATE))
    assert found.start - found.lead_in < 1.9 < found.end < 2.3 + spoken(word).seconds


def test_noise_and_a_murmur_of_voices_are_not_utterances_but_a_player_over_them_is():
    murmur = [(start * 0.45 + start % 2 / 7, spoken(NEWS[start % 3]), 0.04) for start in range(40)]
    samples = room(16, *murmur, (11, spoken("A paper boat."), 1))[3 * RATE :]
    assert [round(each.end) for each in find_utterances(Audio(samples, RATE)) if each.start > 2] == [9]
    assert find_utterances(Audio(room(5, noise=0.05), RATE)) == []


def test_a_player_who_speaks_over_a_distant_voice_is_heard_from_the_first_sound():
    talk = [(1.5 + 0.4 * index, spoken(line), 0.04) for index, line in enumerate(NEWS)]
    samples = room(8, *talk, (3.6, spoken("A paper boat on the table."), 1))
    (found,) = [each for each in find_utterances(Audio(samples, RATE)) if each.start < 4.2 < each.end]
    assert found.start == pytest.approx(3.65, abs=0.15) and found.lead_in > 0.4


@pytest.mark.parametrize("delay", [0.02, 0.35], ids=["built in", "bluetooth"])
def test_a_loud_echo_is_never_speech_yet_a_soft_answer_on_the_chime_is_whole(delay):
    question, answer, found = spoken(NEWS[0], voice="piper"), spoken("Paper boat."), []
    clips = [played(0, question, 1), played(1, chimes.LISTENING, 1.15 + question.seconds, is_chime=True)]
    clips += [played(2, question, 9), played(3, chimes.LISTENING, 9.15 + question.seconds, is_chime=True)]
    listener = Listener(SimpleNamespace(), SimpleNamespace(recent=tuple(clips)), found.append)
    begins = clips[-1].start + delay
    feed(
        listener, room(17, *[(clip.start + delay, clip.audio, 1.5) for clip in clips], (begins, answer, 0.2))
    )
    (utterance,) = [speech.utterance for speech in found if speech.utterance.final]
    assert listener.own_sound.delay == pytest.approx(delay, abs=0.04)
    assert utterance.start - utterance.lead_in <= begins + 0.05
    assert "paper boat" in ears().hear(utterance.audio, Expect(Kind.ENTRY)).text.lower()


def transcriber_for(kind, hear, follow=None):
    hearing = SimpleNamespace(hear=hear, prepare=lambda _: None, streams=bool(follow), follow=follow)
    transcriber = Transcriber(SimpleNamespace(), SimpleNamespace(recent=()), lambda: hearing)
    transcriber.expect(Expect(kind), since=0)
    return transcriber


def test_decoding_starts_before_the_closing_silence_is_over_and_is_not_done_twice():
    decoded, word = [], spoken("Yes please.")
    transcriber = transcriber_for(Kind.YES_NO, lambda audio, *_: decoded.append(audio) or Heard("yes"))
    samples = room(4, (1, word, 1))
    (found,) = find_utterances(Audio(samples, RATE))
    lull = round((found.end + 0.35) * 50) * 320
    feed(transcriber.listener, samples[:lull])
    until(lambda: decoded)
    assert transcriber.take() is None
    feed(transcriber.listener, samples[lull:], lull / RATE)
    assert until(transcriber.take)[0] == Heard("yes")
    assert len(decoded) == 1


def test_an_early_decoding_is_given_up_when_the_speaker_goes_on():
    first = spoken("A paper boat.")
    samples, began = room(6, (1, first, 1), (1.5 + first.seconds, spoken("On the table."), 1)), []

    def hear(audio, _, abandoned):
        began.append(audio)
        return Heard("whole") if len(began) > 1 else until(abandoned) and Heard("part")

    transcriber, lull = transcriber_for(Kind.ROW, hear), round((1.5 + first.seconds) * 50) * 320
    feed(transcriber.listener, samples[:lull])
    until(lambda: began)
    feed(transcriber.listener, samples[lull:], lull / RATE)
    heard, speech = until(transcriber.take)
    assert heard.text == "whole" and speech.utterance.audio.seconds > began[0].seconds + 0.5


def test_a_streaming_recogniser_is_given_the_utterance_as_it_grows():
    parts, wholes, samples = [], [], room(5, (1, spoken(NEWS[0]), 1))
    transcriber = transcriber_for(
        Kind.ENTRY,
        lambda audio, *_: wholes.append(audio) or Heard("it"),
        lambda audio, _: parts.append(audio),
    )
    feed(transcriber.listener, samples[: 2 * RATE])
    part = until(lambda: parts)[0].samples
    feed(transcriber.listener, np.pad(samples[2 * RATE :], (0, RATE)), 2)
    until(transcriber.take)
    assert np.array_equal(wholes[0].samples[: len(part)], part)


@pytest.mark.parametrize(("text", "lost_at"), [("", None), ("yes", 75 * 320)], ids=["no words", "overflow"])
def test_speech_that_was_not_caught_whole_is_unsure(text, lost_at):
    transcriber = transcriber_for(Kind.YES_NO, lambda *_: Heard(text))
    feed(transcriber.listener, room(4, (1, spoken("Yes please."), 1)), lost_at=lost_at)
    assert until(transcriber.take)[0] == Heard(text, sure=False)


def test_ten_minutes_of_television_take_no_memory_and_a_command_is_heard_afterwards():
    programme = room(12, *[(4 * index, spoken(line), 0.5) for index, line in enumerate(NEWS)])
    switched_off = threading.Event()  # until then the recogniser is stuck, which is the worst case for memory
    transcriber = transcriber_for(Kind.COMMAND, lambda *heard: switched_off.wait() and ears().hear(*heard))
    for turn in range(50):
        if turn == 40:
            tracemalloc.start()
        feed(transcriber.listener, programme, 12 * turn)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    feed(transcriber.listener, room(4, (1, spoken("Keeper, finished."), 1)), 600)
    switched_off.set()

    commands = []
    while transcriber.pending_before(700):
        heard, _ = transcriber.take() or (Heard(""), None)
        time.sleep(0.01)
        commands += filter(None, [set_command(heard.text)])
    transcriber.close()
    assert [command.name for command in commands] == ["finished"]
    assert kept < 5 * programme.nbytes  # half of the sound that came in while it was measured
