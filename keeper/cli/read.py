"""`keeper read`: one card at game pace, aloud or to a file."""

import argparse
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from keeper.cli.arguments import add_voice_arguments
from keeper.games.deck import Deck
from keeper.games.recall import Scene
from keeper.games.setup import ACCESS_LIMITS, Access
from keeper.host.recall.script import scene_readings
from keeper.host.shift.script import whole_reading
from keeper.host.table import Line
from keeper.problem import Problem
from keeper.speech.audio import wav_bytes
from keeper.speech.devices.speaker import Speaker
from keeper.storage.decks import chosen_deck
from keeper.storage.files import write_whole
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.opening import open_voicing
from keeper.tables.spoken.playback import Playback


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("card", metavar="CARD", help="a card's code, such as RR-01 or SL-03")
    parser.add_argument("--out", type=Path, metavar="FILE.wav", help="write a WAV file and play nothing")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="your own cards")
    parser.add_argument("--rate", type=float, default=1.0, help="0.8 is slower, 1.2 is faster")
    parser.add_argument("--readings", type=int, default=2, metavar="N", help="how many times to read it")
    parser.add_argument("--plain", action="store_true", help="plain lines, for a screen reader")
    add_voice_arguments(parser)


def run(options: argparse.Namespace) -> int:
    for name in ("rate", "readings"):
        least, most = ACCESS_LIMITS[name]
        if not least <= getattr(options, name) <= most:
            raise Problem(f"--{name} must be from {least:g} to {most:g}.")
    deck = chosen_deck(options.deck)
    card = deck.card(options.card)
    access = Access(readings=options.readings, rate=options.rate)
    lines = scene_readings(card, access, "Listen") if isinstance(card, Scene) else whole_reading(card, access)
    (_to_file if options.out else _aloud)(lines, deck, options)
    return 0


def _to_file(lines: list[Line], deck: Deck, options: argparse.Namespace) -> None:
    if options.out.suffix.lower() != ".wav":
        raise Problem(
            f"keeper writes only WAV files. Give --out a name that ends in .wav, not {options.out}."
        )
    with open_voicing(options.voice) as voicing:
        voicing.rate, voicing.respellings = options.rate, lambda: deck.respellings
        audio = voicing.recording(lines)
        for news in voicing.narrator.news:
            print(news, file=sys.stderr)
    write_whole(options.out, wav_bytes(audio))
    print(f"Wrote {options.out}: {audio.seconds:.1f} seconds.", file=sys.stderr)


def _aloud(lines: list[Line], deck: Deck, options: argparse.Namespace) -> None:
    from keeper.screens.terminal import open_terminal

    with closing(Speaker(options.speaker)) as speaker:
        try:
            speaker.require()
        except Problem as problem:
            raise Problem(f"{problem} To read to a file instead, add --out FILE.wav.") from problem
        with open_voicing(options.voice) as voicing, open_terminal(options.plain) as screen:
            voicing.rate, voicing.respellings = options.rate, lambda: deck.respellings
            voicing.check()
            playback = Playback(Loop(speaker.clock), voicing, speaker, screen)
            if playback.say(replace(lines[0], after=0), *lines[1:]):
                raise Problem(
                    "The speaker stopped working. Check its plug or its connection, and read again."
                )
