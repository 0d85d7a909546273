"""`keeper models`: list the speech models, or fetch some."""

import argparse

from keeper import places
from keeper.speech.models.manifest import known_models, megabytes
from keeper.speech.models.store import state_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show every model and whether it is here (the default)")
    get = actions.add_parser("get", help="download models, or check and mend ones that are here")
    get.add_argument("names", nargs="*", metavar="NAME", help="without a name: all that a game needs")


def run(options: argparse.Namespace) -> int:
    if options.action == "get":
        from keeper.tables.spoken.opening import models_for

        _get(options.names or models_for(voice=None, recogniser=None))
    else:
        _list()
    return 0


def _get(names: list[str]) -> None:
    from keeper.tables.first_run import get_ready

    for name, folder in zip(dict.fromkeys(names), get_ready(names, recheck=True), strict=True):
        print(f"{name} is ready in {folder}")


def _list() -> None:
    models = known_models()
    width = max(map(len, models))
    for model in models.values():
        size, state = megabytes(model.size), state_of(model)
        print(f"{model.name:<{width}} {size:>7}  {state:<14}  {model.about} ({model.licence})")
    print(f"\nModels are kept in {places.models()}. Fetch one with `keeper models get NAME`.")
