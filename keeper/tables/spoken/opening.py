"""Opening the voice, the devices and the ears. What is slow to import waits until the voice has started."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from keeper.host.controls import Pages
from keeper.host.kit import Kit
from keeper.host.phones import Phones
from keeper.screens.screen import Screen
from keeper.speech.devices.device import NoSoundDevice
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.models.store import installed
from keeper.speech.recognisers.choice import models_needed
from keeper.speech.voices.narrator import Narrator
from keeper.speech.voices.voice import VoiceFailed, open_voice, voice_model
from keeper.tables.first_run import get_ready
from keeper.tables.inbox import Inbox
from keeper.tables.options import TableOptions
from keeper.tables.spoken.voicing import Voicing
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic, interpreter

if TYPE_CHECKING:
    from keeper.tables.ears import Ears
    from keeper.tables.spoken.table import SpokenTable


def models_for(voice: str | None, recogniser: str | None) -> list[str]:
    """The one that is slowest to prepare comes first."""
    return [ENCODER_MODEL, *filter(None, [voice_model(voice)]), *models_needed(recogniser)]


@contextmanager
def open_voicing(voice: str | None, waits: bool = True) -> Iterator[Voicing]:
    with closing(Narrator(open_voice(voice))) as narrator:
        yield Voicing(narrator, waits)


@contextmanager
def open_sound(options: TableOptions) -> Iterator[tuple[Voicing, Speaker, Microphone]]:
    """Nothing is downloaded for a computer with no sound; when there is no download, all start at once."""
    with ExitStack() as stack:
        speaker = stack.enter_context(closing(Speaker(options.speaker)))
        microphone = stack.enter_context(closing(Microphone(options.mic)))
        models = models_for(options.voice, options.recogniser)
        if not all(map(installed, models)):
            speaker.require()
            microphone.require()
            get_ready(models)
        fit_every_topic()
        voicing = stack.enter_context(open_voicing(options.voice, not options.no_waits))
        speaker.require()
        microphone.require()
        yield voicing, speaker, microphone


@contextmanager
def open_spoken_table(
    options: TableOptions,
    in_use: Callable[[], Kit],
    screen: Screen,
    inbox: Inbox,
    phones: Phones | None,
    pages: Pages | None,
) -> Iterator["SpokenTable"]:
    with open_sound(options) as (voicing, speaker, microphone):
        from keeper.tables.spoken.table import SpokenTable

        try:
            voicing.check()
        except VoiceFailed as failure:
            raise NoSoundDevice(str(failure)) from failure
        voicing.respellings = lambda: in_use().deck.respellings
        table = SpokenTable(
            screen,
            inbox,
            phones,
            pages,
            voicing=voicing,
            speaker=speaker,
            microphone=microphone,
            load_ears=lambda: load_ears(in_use, options.recogniser, voicing.narrator.news.append),
        )
        with closing(table):
            yield table


def load_ears(in_use: Callable[[], Kit], recogniser: str | None, tell: Callable[[str], None]) -> "Ears":
    from keeper.tables.ears import following_ears

    ears = following_ears(in_use, recogniser)
    interpreter().load()
    # Only the count: the words themselves would give the cards away.
    if unknown := len(ears.unknown_words()):
        tell(f"This recogniser cannot hear {unknown} of the words on the cards. Type any that it misses.")
    return ears
