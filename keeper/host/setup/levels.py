"""Choosing a level, before a game or during one."""

from collections.abc import Iterable

from keeper.games.game import Game
from keeper.games.levels import LEVELS, Knobs, knobs_of, level_of, next_level, with_knobs
from keeper.games.recall import FEWEST_LINES, MOST_LINES
from keeper.games.setup import ACCESS_LIMITS, Setup
from keeper.games.shift import FEWEST_SWAPS, MOST_SWAPS
from keeper.language.intents.intent import Intent
from keeper.problem import Problem
from keeper.prose import counted, listed
from keeper.storage.history import games_like, past_games

_ONE_KNOB = {"set-lines": ("lines", FEWEST_LINES, MOST_LINES), "swaps": ("swaps", FEWEST_SWAPS, MOST_SWAPS)}


def knobs_asked_for(setup: Setup, request: Intent) -> Knobs:
    """Or a Problem that says why they cannot be had."""
    if setup.game not in LEVELS:
        raise Problem("This game has only one level.")
    if request.name in _ONE_KNOB:
        knob, least, most = _ONE_KNOB[request.name]
        if knob not in knobs_of(setup):
            raise Problem(f"This game has no {knob}. Say keeper, harder, or easier.")
        return {**knobs_of(setup), knob: number_in(request, least, most, knob)}
    if request.name in ("set-level", "tier"):
        return LEVELS[setup.game][number_in(request, 1, len(LEVELS[setup.game]), "as the level") - 1]
    if knobs := next_level(setup, harder=request.name == "harder"):
        return knobs
    extreme = "hard" if request.name == "harder" else "easy"
    raise Problem(f"That is as {extreme} as it gets{' with printed cards' * setup.human_reader}.")


def with_levels(setup: Setup, requests: Iterable[Intent]) -> Setup:
    for request in requests:
        if request.name == "readings":
            least, most = map(int, ACCESS_LIMITS["readings"])
            setup = with_knobs(setup, {"readings": number_in(request, least, most, "readings")})
        else:
            setup = with_knobs(setup, knobs_asked_for(setup, request))
    return setup


def number_in(intent: Intent, least: int, most: int, what: str) -> int:
    if intent.number is None or not least <= intent.number <= most:
        raise Problem(f"Choose from {least} to {most} {what}.")
    return intent.number


def at_last_level(setup: Setup) -> Setup:
    """Someone who plays alone goes on from the level that they last chose."""
    earlier = games_like(Game(setup), past_games())
    last = earlier[-1].game.setup_ahead if earlier else setup
    return with_knobs(setup, knobs_of(last)) if last.lines or last.swaps else setup


def described(game: str, knobs: Knobs) -> str:
    if "tier" in knobs:
        return f"tier {knobs['tier']:g}"
    parts = [
        f"{value:g} second gaps" if name == "gap" else counted(int(value), name.removesuffix("s"))
        for name, value in knobs.items()
    ]
    level = level_of(game, knobs)
    return f"level {level}, with {listed(parts)}" if level else listed(parts)
