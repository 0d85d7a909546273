"""`keeper doctor`: list the devices, then test the speaker, the microphone and the room."""

import argparse
import sys
from contextlib import closing

from keeper.cli.arguments import add_sound_arguments, table_options
from keeper.host.kit import Kits
from keeper.problem import Problem
from keeper.screens.plain import PlainScreen
from keeper.speech.devices.device import device_names
from keeper.tables.spoken.opening import load_ears, open_sound

_MOST_SEATS = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="only list the microphones and speakers")
    parser.add_argument(
        "--seats", type=int, metavar="N", help="how many seats to test (default: until nobody speaks)"
    )
    add_sound_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.seats is not None and not 1 <= options.seats <= _MOST_SEATS:
        raise Problem(f"--seats must be from 1 to {_MOST_SEATS}.")
    screen = PlainScreen(sys.stdout, erasable=False)
    for title, names in zip(("Microphones (--mic)", "Speakers (--speaker)"), device_names(), strict=True):
        screen.caption(f"{title}:" if names else f"{title}: none found.")
        for index, name in enumerate(names):
            screen.caption(f"  {name}{'' if index else ' (used unless you choose another)'}")
    if options.list:
        return 0
    with open_sound(table_options(options)) as (voicing, speaker, microphone):
        from keeper.tables.spoken.doctor import Doctor

        voicing.check()
        kits = Kits("")
        doctor = Doctor(
            screen,
            voicing,
            speaker,
            microphone,
            lambda: load_ears(lambda: kits.in_use, options.recogniser, screen.caption),
        )
        with closing(doctor):
            return 0 if doctor.examine(options.seats) else 1
