"""`keeper resume`: pick a game up where its journal ends."""

import argparse

from keeper.cli.arguments import add_table_arguments, table_options
from keeper.host.setup.choices import SetupChoices
from keeper.storage.history import game_to_resume
from keeper.tables.hosting import host_evening


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", help="a game's number in `keeper history` (default: the last)")
    add_table_arguments(parser)


def run(options: argparse.Namespace) -> int:
    saved = game_to_resume(options.id)
    setup = saved.game.setup
    choices = SetupChoices(setup.seed, access=setup.access, deck=setup.deck)
    return host_evening(table_options(options), choices, saved)
