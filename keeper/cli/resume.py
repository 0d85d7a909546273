"""`keeper resume`: pick a game up where its journal ends."""

import argparse
from dataclasses import replace

from keeper.cli.arguments import add_table_arguments, table_options
from keeper.host.setup.choices import SetupChoices
from keeper.storage.history import game_to_resume
from keeper.storage.launches import Launch, launch_of
from keeper.tables.hosting import host_evening


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", help="a game's number in `keeper history` (default: the last)")
    parser.add_argument(
        "--no-pages", action="store_true", help="go on without the screen and phones that it had"
    )
    add_table_arguments(parser)


def run(options: argparse.Namespace) -> int:
    saved = game_to_resume(options.id)
    setup = saved.game.setup
    choices = SetupChoices(setup.seed, access=setup.access, deck=setup.deck)
    table, had = table_options(options), Launch() if options.no_pages else launch_of(saved.id)
    table = replace(
        table,
        screen=table.screen or had.screen,
        phones=table.phones or had.phones,
        address=table.address or had.address,
        resumed=saved.id,
    )
    return host_evening(table, choices, saved)
