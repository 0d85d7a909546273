"""Run keeper on Windows Python under Wine, and say of each step whether it passed."""

import argparse
import sys
import tempfile
import traceback
from pathlib import Path

from platformdirs import user_cache_path

from tests.support.sound_card import SoundCard
from tests.wine import spoken, typed
from tests.wine.installation import Installation
from tests.wine.laptop import Laptop

STEPS = {
    step.__name__.replace("_", "-"): step
    for step in (
        *(typed.game, typed.console, typed.deck, typed.resume, typed.screen, typed.history),
        *(spoken.piper, spoken.system_voice, spoken.hear, spoken.devices, spoken.spoken_game),
        typed.bootstrap,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="scripts/wine", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"{', '.join(STEPS)} (default: all)")
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("keeper-wine"),
        metavar="FOLDER",
        help="where Wine's drive and Windows Python are kept (default: %(default)s)",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.steps if name not in STEPS]:
        parser.error(f"there is no step {unknown[0]!r}. Choose from {', '.join(STEPS)}.")
    installation = Installation(options.cache.resolve())
    installation.prepare()
    failed = False
    for name in options.steps or STEPS:
        result = outcome(STEPS[name], installation)
        failed |= result.startswith("failed")
        print(f"{name:14}{result}", flush=True)
    return 1 if failed else 0


def outcome(step, installation):
    # A Windows user's folder is named after them.
    with tempfile.TemporaryDirectory(prefix="Zoë Łucja ") as folder, SoundCard() as card:
        try:
            step(Laptop(installation, card, Path(folder)))
        except spoken.NotPossible as reason:
            return f"not possible: {reason}"
        except Exception as fault:
            traceback.print_exc()
            return f"failed: {str(fault).strip() or type(fault).__name__}"
    return "passed"


sys.exit(main())
