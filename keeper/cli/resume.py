"""`keeper resume`: pick a game up where its journal ends."""

import argparse

from keeper.cli.wiring import add_table_arguments, host_evening
from keeper.host.setup.choices import SetupChoices
from keeper.storage.history import game_to_resume


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", help="a game's number in `keeper history` (default: the last)")
    add_table_arguments(parser)


def run(options: argparse.Namespace) -> int:
    saved = game_to_resume(options.id)
    setup = saved.game.setup
    return host_evening(
        options, SetupChoices(setup.seed, access=setup.access, deck=setup.deck), resumed=saved
    )
