"""`keeper play`: turn the options into choices, and host an evening."""

import argparse
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from keeper.cli.arguments import add_table_arguments, between, table_options
from keeper.cli.deck_warnings import warn_about
from keeper.cli.memorandom import add_memorandom_arguments, house_from
from keeper.games.deck import Card, Deck
from keeper.games.levels import LEVELS
from keeper.games.recall import FEWEST_LINES, MOST_LINES, Scene
from keeper.games.setup import (
    ACCESS_LIMITS,
    GENTLE,
    MOST_PLAYERS,
    MOST_ROUNDS,
    SOLO_ROUNDS,
    Access,
    GameName,
    Privacy,
)
from keeper.games.shift import FEWEST_SWAPS, MOST_SWAPS
from keeper.host.games import GAMES
from keeper.host.setup.choices import SetupChoices, read_names
from keeper.language.intents.intent import Intent
from keeper.problem import Problem
from keeper.storage.decks import chosen_deck, find_deck
from keeper.storage.settings import LAST_TIME, Settings
from keeper.tables.hosting import host_evening

_ACCESS_FLAGS = {
    "readings": ("--readings", int, "how often a card is read"),
    "rate": ("--rate", float, "speech rate, as a factor"),
    "volume": ("--volume", float, "volume, as a factor"),
    "gap": ("--gap", float, "seconds between Shift Log updates"),
    "answer_seconds": ("--answer-time", float, "seconds to answer in Shift Log"),
}
_LEVEL_FLAGS = {
    "level": ("set-level", 1, len(LEVELS[GameName.RECALL]), "5 is the published game"),
    "lines": ("set-lines", FEWEST_LINES, MOST_LINES, "the lines of each scene (default: 6)"),
    "swaps": ("swaps", FEWEST_SWAPS, MOST_SWAPS, "the swaps of each Shift Log card (default: 5)"),
}
_SAVED_FLAGS = (
    "players", "coop", "rounds", "dictate", "privacy", "human_reader", "cards", "deck", "new_cards", "preset",
    "notes", "no_chat", "exact_words", "level", "lines", "swaps", *_ACCESS_FLAGS,
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", choices=[str(game.name) for game in GAMES], help="asked for if left out"
    )
    table = parser.add_argument_group("the table")
    table.add_argument("--players", metavar="NAMES|N", help="Ana,Ben or 4")
    table.add_argument("--coop", action="store_true", help="play together, on one sheet")
    table.add_argument("--rounds", metavar="N", type=between(1, MOST_ROUNDS), help="(default: one a player)")
    table.add_argument(
        "--dictate", metavar="WHO", help="who speaks their answers: names or seat numbers, all, or none"
    )
    table.add_argument(
        "--privacy",
        choices=[way.value for way in Privacy],
        help="how those who dictate avoid being overheard",
    )
    table.add_argument(
        "--human-reader", action="store_true", help="players take turns to read the printed cards"
    )
    table.add_argument("--setup", metavar="NAME", help="start from a saved set-up, or from `last`")
    table.add_argument(
        "--save-setup", metavar="NAME", help="keep this set-up under a name that can be said aloud"
    )
    table.add_argument("--practice", action="store_true", help="begin with a short unscored lesson")
    cards = parser.add_argument_group("the cards")
    for name, (_, fewest, highest, meaning) in _LEVEL_FLAGS.items():
        cards.add_argument(
            f"--{name}", metavar="N", type=between(fewest, highest), help=f"{fewest} to {highest}: {meaning}"
        )
    cards.add_argument("--cards", metavar="CODES", help="deal these first: RR-01,RR-07")
    cards.add_argument(
        "--deck", metavar="FILE", type=Path, help="your own cards: a file, or an imported deck's name"
    )
    cards.add_argument(
        "--new-cards", action="store_true", help="make up fresh cards instead of dealing a deck's"
    )
    cards.add_argument(
        "--seed", metavar="N", type=between(-(2**63), 2**63 - 1), help="makes the deal repeatable"
    )
    access = parser.add_argument_group("access, for the whole table")
    access.add_argument(
        "--preset", choices=["gentle"], help="together, three slow readings, three rounds, more time"
    )
    for name, (flag, kind, meaning) in _ACCESS_FLAGS.items():
        least, most = ACCESS_LIMITS[name]
        explained = f"{meaning}: {least:g} to {most:g} (default: {getattr(Access, name):g})"
        access.add_argument(flag, dest=name, metavar="N", type=between(least, most, kind), help=explained)
    access.add_argument("--notes", action="store_true", help="the relaxed game, labelled so in the scores")
    access.add_argument(
        "--exact-words", action="store_true", help="accept no synonyms, as in a vocabulary lesson"
    )
    access.add_argument("--no-chat", action="store_true", help="leave out the greeting and the kind words")
    add_memorandom_arguments(parser)
    add_table_arguments(parser)


def run(options: argparse.Namespace) -> int:
    deck = chosen_deck(options.deck)
    choices = choices_from(options, deck)
    warn_about(deck)
    if choices.saved:
        choices.deck = Settings().setups[choices.saved].deck
    return host_evening(table_options(options), choices)


def choices_from(options: argparse.Namespace, deck: Deck) -> SetupChoices:
    gentle = options.preset == "gentle"
    names = read_names(options.players) if options.players is not None else ()
    chosen = {name: value for name in _ACCESS_FLAGS if (value := getattr(options, name)) is not None}
    house = house_from(options)
    choices = SetupChoices(
        seed=secrets.randbits(32) if options.seed is None else options.seed,
        game=options.game or (GameName.MEMORANDOM if house else None),
        house=house,
        names=names,
        coop=True if options.coop or gentle else False if names else None,
        rounds=options.rounds or (SOLO_ROUNDS if gentle and not options.cards else None),
        dictating=_dictating(options.dictate, names),
        privacy=Privacy(options.privacy) if options.privacy else None,
        human_reader=options.human_reader,
        access=replace(
            GENTLE if gentle else Access(),
            notes=options.notes,
            exact=options.exact_words,
            chat=not options.no_chat,
            **chosen,
        ),
        deck=str(find_deck(options.deck).resolve()) if options.deck else "",
        generated=options.new_cards,
        levels=tuple(
            Intent(ask, (n,)) for name, (ask, *_) in _LEVEL_FLAGS.items() if (n := getattr(options, name))
        ),
        practice=options.practice,
        saved=_saved_name(options),
        save_as=" ".join((options.save_setup or "").split()),
    )
    _choose_cards(choices, options, deck)
    return choices


def _choose_cards(choices: SetupChoices, options: argparse.Namespace, deck: Deck) -> None:
    if choices.levels and choices.game == GameName.MEMORANDOM:
        raise Problem("MemoRandom has tiers instead of levels, lines or swaps. Use --tier.")
    cards = [deck.card(code) for code in (options.cards or "").split(",") if code.strip()]
    games: set[str] = {GameName.RECALL if isinstance(card, Scene) else GameName.SHIFT for card in cards}
    if len(games | ({choices.game} if choices.game else set())) > 1:
        raise Problem("Those cards are not all for this game. `keeper deck show` lists the codes.")
    if len(cards) > MOST_ROUNDS:
        raise Problem(f"That is {len(cards)} cards, and a game has at most {MOST_ROUNDS} rounds.")
    if cards and choices.generated:
        raise Problem("--cards deals from the deck and --new-cards does not. Choose one.")
    choices.cards, choices.game = tuple(card.code for card in cards), choices.game or next(iter(games), None)
    held: dict[str | None, Sequence[Card]] = {GameName.RECALL: deck.scenes, GameName.SHIFT: deck.shifts}
    if choices.game in held and not held[choices.game] and not choices.generated:
        raise Problem(f"{deck.name} has no cards for that game. Leave out --deck, or play the other game.")


def _dictating(who: str | None, names: tuple[str, ...]) -> tuple[int, ...] | None:
    if who is None:
        return None
    if who.casefold() in ("none", "nobody"):
        return ()
    if who.casefold() in ("all", "everyone"):
        return tuple(range(MOST_PLAYERS))
    seats = {str(seat + 1): seat for seat in range(len(names) or MOST_PLAYERS)}
    seats |= {name.casefold(): seat for seat, name in enumerate(names)}
    wanted = [" ".join(name.casefold().split()) for name in who.split(",")]
    if unknown := [name for name in wanted if name not in seats]:
        raise Problem(
            f"--dictate names {unknown[0]!r}, who is not in --players. Give names, seat numbers, all or none."
        )
    return tuple(seats[name] for name in wanted)


def _saved_name(options: argparse.Namespace) -> str:
    if options.setup is None:
        return ""
    name = " ".join(options.setup.casefold().split())
    name = LAST_TIME if name == "last" else name
    if name not in (saved := Settings().setups):
        raise Problem(f"No set-up is saved as {options.setup!r}. " + (
            f"Choose from: {', '.join(saved)}." if saved else "Save one with --save-setup NAME."
        ))  # fmt: skip
    if any(getattr(options, flag) for flag in _SAVED_FLAGS) or options.game not in (None, saved[name].game):
        raise Problem(
            "--setup brings its own game, players, cards and access. Leave those options out, or --setup."
        )
    return name
