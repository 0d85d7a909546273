"""scripts/bench: how well and how quickly keeper hears, beside stock faster-whisper base."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from keeper.problem import Problem
from keeper.speech.recognisers.choice import DEFAULT, models_needed
from keeper.storage.decks import chosen_deck
from scripts.benchlib import corpus
from scripts.benchlib.trial import STOCK, run_trial, table


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    options.recogniser = options.recogniser or [DEFAULT]
    try:
        for name in options.recogniser:
            models_needed(name)  # a wrong name is refused before the corpus is built
        if options.live:
            from scripts.benchlib.live import live_table

            print(live_table(options.recogniser, options.seed, options.size, options.beside))
            return 0
        if options.babble:
            from scripts.benchlib.quiet_table import quiet_table

            print(quiet_table(options.voice or corpus.VOICES, options.seed, options.size, options.babble))
            return 0
        if options.turns:
            from scripts.benchlib.turns import turns_table

            print(turns_table(options.voice or corpus.VOICES, options.seed, options.size))
            return 0
        if options.whole_turns:
            from scripts.benchlib.whole_turns import KEPT_APART, whole_turns_table

            path = KEPT_APART if options.whole_turns is True else options.whole_turns
            voices = () if options.written else options.voice or corpus.VOICES
            print(
                whole_turns_table(
                    path, chosen_deck(options.deck), voices, options.seed, options.size, options.misses
                )
            )
            return 0
        if options.talk:
            from scripts.benchlib.talk import talk_table

            voices = () if options.written else options.voice or corpus.VOICES
            deck = chosen_deck(options.deck)
            print(talk_table(options.talk, deck, options.recogniser[0], voices, options.seed, options.misses))
            return 0
        with TemporaryDirectory(prefix="keeper-bench-") as scratch:
            _measure(options, options.folder or options.keep or Path(scratch))
    except (Problem, OSError) as problem:
        print(f"bench: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _measure(options: argparse.Namespace, folder: Path) -> None:
    deck = chosen_deck(options.deck)
    if not options.folder:
        if (folder / corpus.MANIFEST).exists():
            raise Problem(
                f"{folder} already holds a corpus. Name it without --keep, or keep this one elsewhere."
            )
        corpus.build(folder, deck, options.seed, options.size, options.voice or corpus.VOICES)
    cases = corpus.read(folder)
    names = [*options.recogniser, *([] if options.no_stock else [STOCK])]
    trials = {name: run_trial(name, folder, cases, deck) for name in names}
    if options.misses:
        for name, outcomes in trials.items():
            for miss in (outcome for outcome in outcomes if not outcome.right):
                print(
                    json.dumps({"recogniser": name, "heard": miss.heard.text, **miss.case}), file=sys.stderr
                )
    print(table(trials))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="labelled recordings (default: build a synthetic corpus)")
    add("--recogniser", action="append", metavar="NAME", help="as for `keeper hear`; may be repeated")
    add("--no-stock", action="store_true", help="leave out stock faster-whisper")
    add("--seed", type=int, default=1, help="for the corpus's words, voices and rooms")
    add("--size", type=_positive, default=60, help="right entries in each room, or replies with --live")
    add("--voice", action="append", metavar="NAME", help="a voice for the corpus; may be repeated")
    add("--keep", type=Path, metavar="FOLDER", help="build the corpus here, to use it again")
    add("--deck", type=Path, metavar="FILE", help="take the cards from your own deck")
    add("--talk", type=Path, metavar="FILE", help="score labelled remarks: see docs/understanding.md")
    add("--turns", action="store_true", help="take turns in simulated rooms: see docs/turns.md")
    add("--babble", type=Path, metavar="FOLDER", help="ask questions in the babble of these recordings")
    add("--whole-turns", nargs="?", const=True, type=Path, metavar="FILE", help="dictate whole turns")
    add("--written", action="store_true", help="with --talk or --whole-turns, do not also speak them")
    add("--misses", action="store_true", help="list each miss on stderr")
    add(
        "--live",
        action="store_true",
        help="time whole replies, the launch and memory on a virtual sound card",
    )
    add("--beside", type=Path, metavar="FOLDER", help="with --live, also time this other checkout of keeper")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
