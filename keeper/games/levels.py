"""Levels: named settings of the knobs that make a game gentler or harder."""

from collections.abc import Mapping
from dataclasses import replace

from keeper.games.fairness import fits_printed_cards
from keeper.games.memorandom import TIERS
from keeper.games.memorandom_house import House
from keeper.games.recall import LINES
from keeper.games.setup import GameName, Setup
from keeper.games.shift import SWAPS

Knobs = Mapping[str, float]

# In both of the games that are read aloud, level 4 is the gentle game and level 5 the published one.
_SCENES = ((3, 3), (4, 3), (5, 3), (6, 3), (6, 2), (7, 2), (8, 2), (8, 1))
_SHIFTS = ((2, 15, 3), (3, 15, 3), (4, 15, 3), (5, 15, 3), (5, 8, 2), (6, 8, 2), (8, 6, 2), (10, 4, 1))
LEVELS: dict[str, list[Knobs]] = {
    GameName.RECALL: [{"lines": lines, "readings": readings} for lines, readings in _SCENES],
    GameName.SHIFT: [{"swaps": swaps, "gap": gap, "readings": readings} for swaps, gap, readings in _SHIFTS],
    GameName.MEMORANDOM: [{"tier": tier} for tier in TIERS],
}
_LARGEST_STEP = 2  # lines or swaps
_HARDER_WHEN_LOWER = ("readings", "gap")


def knobs_of(setup: Setup) -> Knobs:
    every = {
        "lines": setup.lines or LINES,
        "swaps": setup.swaps or SWAPS,
        "readings": setup.access.readings,
        "gap": setup.access.gap,
        "tier": House.of(setup.house).tier if setup.game == GameName.MEMORANDOM else 0,
    }
    return {name: every[name] for name in LEVELS.get(setup.game, [{}])[0]}


def with_knobs(setup: Setup, knobs: Knobs) -> Setup:
    whole = {name: int(value) for name, value in knobs.items()}
    readings, gap = whole.get("readings", setup.access.readings), knobs.get("gap", setup.access.gap)
    return replace(
        setup,
        lines=whole.get("lines", setup.lines),
        swaps=whole.get("swaps", setup.swaps),
        access=replace(setup.access, readings=readings, gap=gap),
        house=setup.house | {"tier": whole["tier"]} if "tier" in whole else setup.house,
    )


def level_of(game: str, knobs: Knobs) -> int | None:
    """None for a mix of the table's own."""
    return next((number for number, level in enumerate(LEVELS.get(game, ()), 1) if level == knobs), None)


def next_level(setup: Setup, harder: bool) -> Knobs | None:
    """The nearest level at which no knob turns the other way."""
    now, levels = knobs_of(setup), LEVELS.get(setup.game, [])

    def turns_the_right_way(name: str, value: float) -> bool:
        return value == now[name] or ((value > now[name]) != (name in _HARDER_WHEN_LOWER)) == harder

    for level in levels if harder else reversed(levels):
        can_be_read = not setup.human_reader or fits_printed_cards(with_knobs(setup, level))
        if level != now and can_be_read and all(turns_the_right_way(*knob) for knob in level.items()):
            return level if abs(_size(level) - _size(now)) <= _LARGEST_STEP else _one_step(now, harder)
    return None


def _size(knobs: Knobs) -> float:
    return next(iter(knobs.values()))


def _one_step(knobs: Knobs, harder: bool) -> Knobs:
    """From a mix of the table's own, which may lie far from any level."""
    return {**knobs, next(iter(knobs)): _size(knobs) + (1 if harder else -1)}
