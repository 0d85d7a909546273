"""`keeper deck`: show, import, generate and print cards."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random, randrange

from keeper.cli.arguments import between
from keeper.cli.deck_warnings import as_argument, list_warnings, warn_about
from keeper.games.deck import Card, Deck
from keeper.games.generate import make_scenes, make_shifts
from keeper.games.recall import Scene, SceneLine
from keeper.games.shift import FEWEST_SWAPS, MOST_SWAPS, SWAPS
from keeper.host.kit import make_judge
from keeper.language.judge import Judge
from keeper.language.text import plain_words
from keeper.problem import Problem
from keeper.prose import counted
from keeper.storage.deck_files.characters import tidy
from keeper.storage.deck_files.draft import MOST_CARDS
from keeper.storage.deck_files.grammar import DETERMINERS
from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import DeckFile, chosen_deck, find_deck, imported_decks, path_for
from keeper.storage.files import write_whole
from keeper.storage.vocabulary import themes

_FILE = "a text, Word, OpenDocument, CSV, xlsx or TOML file, or the name of an imported deck"
_JSON_FORMAT = 1
_PARTS = ("cards", "key", "sheets")
_USUAL_SCENES, _USUAL_SHIFTS = 24, 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(
        name: str, summary: str, work: Callable[[argparse.Namespace], None]
    ) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(work=work)
        return command

    show = action("show", "list a deck's cards, and warn of anything unfair", _show)
    _add_deck(show)
    show.add_argument("--json", action="store_true", help="print the cards as JSON")
    show.add_argument("--recogniser", metavar="NAME", help="ask this recogniser which words it cannot hear")
    bring = action("import", "check a deck and keep it, for use with --deck NAME", _import)
    bring.add_argument("file", metavar="FILE", type=Path, help=_FILE)
    _add_destination(bring, "the file's name")
    action("list", "list the imported decks", _list)
    _add_generate_arguments(action("generate", "make fresh cards", _generate))
    _add_print_arguments(action("print", "make a PDF of cards, an answer key and answer sheets", _print))


def run(options: argparse.Namespace) -> int:
    options.work(options)
    return 0


def _add_deck(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help=f"{_FILE} (default: the built-in cards)"
    )


def _add_destination(parser: argparse.ArgumentParser, default: str) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--name", help=f"keep the deck under this name (default: {default})")
    where.add_argument("-o", "--out", metavar="FILE.toml", type=Path, help="write the deck here instead")
    _add_force(parser)


def _add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace what is already there")


def _add_generate_arguments(parser: argparse.ArgumentParser) -> None:
    cards = between(0, MOST_CARDS)
    parser.add_argument(
        "--scenes", metavar="N", type=cards, help=f"Room for Recall cards (default: {_USUAL_SCENES})"
    )
    parser.add_argument(
        "--shifts", metavar="N", type=cards, help=f"Shift Log cards (default: {_USUAL_SHIFTS})"
    )
    parser.epilog = "Give only --scenes or only --shifts to make cards for just that game."
    parser.add_argument(
        "--theme",
        action="append",
        type=str.lower,
        choices=list(themes()),
        help="may be repeated (default: all)",
    )
    parser.add_argument(
        "--swaps",
        metavar="N",
        type=between(FEWEST_SWAPS, MOST_SWAPS),
        default=SWAPS,
        help=f"swaps on a Shift Log card: 3 is easier, 7 is harder (default: {SWAPS})",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same cards")
    _add_destination(parser, "print it")


def _add_print_arguments(parser: argparse.ArgumentParser) -> None:
    _add_deck(parser)
    parser.add_argument(
        "-o", "--out", metavar="FILE.pdf", type=Path, help="(default: the deck's name, in this folder)"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="(default: a4)"
    )
    parser.add_argument("--large-print", action="store_true", help="20-point type in place of 12")
    parser.add_argument("--only", action="append", choices=_PARTS, help="just this part; may be repeated")
    parser.add_argument(
        "--sheets", metavar="N", type=between(1, 100), default=1, help="copies of each answer sheet"
    )
    parser.add_argument("--font", metavar="FILE.ttf", type=Path, help="a font, for letters that others lack")
    _add_force(parser)


def _show(options: argparse.Namespace) -> None:
    deck = chosen_deck(options.file)
    if options.json:
        scenes, shifts = list(map(_as_json, deck.scenes)), list(map(_as_json, deck.shifts))
        print(json.dumps({"format": _JSON_FORMAT, "scenes": scenes, "shifts": shifts}))
    else:
        print(f"{deck.name}: {_contents(deck)}", *filter(None, [deck.credit]), sep="\n")
        judge = make_judge(deck) if isinstance(deck, DeckFile) and deck.scenes else None
        for card in deck.cards:
            print("", ": ".join(filter(None, (card.code, card.title))), *_as_text(card, judge), sep="\n")
    sys.stdout.flush()  # so that the warnings come last, where they are seen
    list_warnings(deck, options.recogniser)


def _as_json(card: Card) -> dict[str, object]:
    names = {"code": card.code, "title": card.title}
    if isinstance(card, Scene):
        lines = [
            {"detail": x.detail, "object": x.object, "relation": x.relation, "place": x.place, "text": str(x)}
            for x in card.lines
        ]
        return {**names, "lines": lines}
    return {**names, "start": card.start, "swaps": card.swaps, "final": card.final}


def _as_understood(line: SceneLine, judge: Judge) -> str:
    parts = f"thing: {line.object}; detail: {_with_its_opening(line) or 'none'}; where: {line.where}"
    needed = judge.needed_for(line)
    is_all_needed = [*map(plain_words, needed)] == [
        *map(plain_words, (_with_its_opening(line), line.object, line.place))
    ]
    enough = "" if is_all_needed else f"; enough to score: {', '.join(filter(None, needed))}"
    return parts + enough + "".join(f'; {word} is said "{sound}"' for word, sound in line.sounds)


def _with_its_opening(line: SceneLine) -> str:
    """A number or an owner is a detail too."""
    is_telling = line.article not in DETERMINERS and not line.article.endswith(" of")
    return " ".join(filter(None, (line.article * is_telling, line.detail)))


def _as_text(card: Card, judge: Judge | None) -> Iterator[str]:
    if isinstance(card, Scene):
        for number, line in enumerate(card.lines, 1):
            yield f"  {number}. {line}"
            yield from [f"       {_as_understood(line, judge)}"] if judge else ()
        return
    yield f"  Start: {', '.join(card.start)}."
    for number, (first, second) in enumerate(card.swaps, 1):
        yield f"  Update {number}: swap shelves {first} and {second}."
    yield f"  Final: {', '.join(card.final)}."


def _import(options: argparse.Namespace) -> None:
    source = find_deck(options.file)
    target = options.out or path_for(source.stem if options.name is None else options.name)
    _refuse_to_overwrite(target, options.force, "--name or --out")
    deck = chosen_deck(source)
    list_warnings(deck)
    _refuse_to_lose_cards(deck, target)
    _keep(deck, target, options)


def _refuse_to_lose_cards(deck: Deck, target: Path) -> None:
    """--force is for a mended file, and not for one in which a new mistake holds a card back."""
    if not (isinstance(deck, DeckFile) and deck.left_out and os.path.lexists(target)):
        return
    with suppress(Problem):
        if len(chosen_deck(target).cards) <= len(deck.cards):
            return
    raise Problem(f"{tidy(str(target))} is left as it was, since it would lose cards. Mend the lines above.")


def _list(_: argparse.Namespace) -> None:
    decks = imported_decks()
    for name, file in decks.items():
        print(f"{tidy(name)}\t{tidy(str(file))}")
    if not decks:
        print("No decks yet. Bring one with `keeper deck import FILE`.", file=sys.stderr)


def _generate(options: argparse.Namespace) -> None:
    scenes, shifts = options.scenes or 0, options.shifts or 0
    if options.scenes is None and options.shifts is None:
        scenes, shifts = _USUAL_SCENES, _USUAL_SHIFTS
    if not 0 < scenes + shifts <= MOST_CARDS:
        raise Problem(f"A deck holds 1 to {MOST_CARDS:,} cards. Change --scenes or --shifts.")
    target = options.out if options.name is None else path_for(options.name)
    if target:
        _refuse_to_overwrite(target, options.force, "--name or --out")
    seed = randrange(1_000_000) if options.seed is None else options.seed
    chance = Random(seed)
    chosen = [theme for name, theme in themes().items() if name in (options.theme or themes())]
    deck = Deck(
        "Generated cards", make_scenes(chosen, scenes, chance), credit=f"Generated by keeper, seed {seed}"
    )
    deck = replace(
        deck, shifts=make_shifts(shifts, chance, options.swaps, [card.code for card in deck.scenes])
    )
    if target:
        _keep(deck, target, options)
    else:
        print(as_toml(deck), end="")


def _print(options: argparse.Namespace) -> None:
    from keeper.storage.printing.fonts import Fonts
    from keeper.storage.printing.kit import deck_pdf

    deck = chosen_deck(options.file)
    target = options.out or Path(f"{options.file.stem if options.file else 'keeper-cards'}.pdf")
    _refuse_to_overwrite(target, options.force, "--out")
    fonts = Fonts(options.font)
    parts = options.only or _PARTS
    write_whole(target, deck_pdf(deck, parts, options.paper, options.large_print, fonts, options.sheets))
    warn_about(deck)
    if fonts.missing:
        letters = " ".join(sorted(fonts.missing)[:20])
        cure = "Name a font that has them with --font; right-to-left writing cannot be printed."
        print(f'Warning: these were printed as "?": {letters}. {cure}', file=sys.stderr)
    print(f"Wrote {tidy(str(target))}: {_contents(deck)}.")


def _refuse_to_overwrite(target: Path, force: bool, other: str) -> None:
    if os.path.lexists(target) and not force:
        raise Problem(
            f"{tidy(str(target))} is already there. Add --force to replace it, or choose another {other}."
        )


def _keep(deck: Deck, target: Path, options: argparse.Namespace) -> None:
    if target.suffix.lower() in (".csv", ".tsv", ".xlsx", ".pdf", ".docx", ".odt", ".ods"):
        raise Problem(
            f"Decks are written as TOML, so {tidy(target.name)} would mislead. End --out with .toml."
        )
    write_whole(target, as_toml(deck).encode())
    name = tidy(str(target) if options.out else target.stem)
    print(f"Saved {_contents(deck)} in {tidy(str(target))}.")
    if isinstance(deck, DeckFile) and deck.left_out:
        print(
            "Not every card could be read: see the warnings. Mend the file, and import it again with --force."
        )
    if isinstance(deck, DeckFile) and deck.scenes:
        print(f"To check how each line was understood: keeper deck show {as_argument(name)}")
    print(f"Play with: keeper play --deck {as_argument(name)}")


def _contents(deck: Deck) -> str:
    kinds = ((deck.scenes, "scene"), (deck.shifts, "Shift Log card"))
    return " and ".join(counted(len(cards), noun) for cards, noun in kinds if cards)
