"""Making fresh cards by chance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from keeper.games.codes import GENERATED, code_for
from keeper.games.recall import LINES, Scene, SceneLine
from keeper.games.shift import SWAPS, ShiftCard, make_card

_SIZES = ("tiny", "small", "large", "long")
_MOST_OF_ONE_RELATION = 2


@dataclass(frozen=True)
class Thing:
    details: tuple[str, ...]
    traits: frozenset[str]

    def fits(self, room: str) -> bool:
        """`room` is the largest size that a place takes, or a trait that it needs."""
        wanted = _SIZES[: _SIZES.index(room) + 1] if room in _SIZES else (room,)
        return not self.traits.isdisjoint(wanted)


@dataclass(frozen=True)
class Theme:
    name: str
    objects: Mapping[str, Thing]
    places: Mapping[str, Mapping[str, str]]  # for each relation, what there is room for
    alike: Mapping[str, frozenset[str]]  # the words that may not share a card with each word


def make_scenes(
    themes: Sequence[Theme], count: int, chance: Random, taken: Iterable[str] = (), lines: int = LINES
) -> tuple[Scene, ...]:
    """Scenes that take the themes in turn. None has a code in `taken`."""
    codes = set(taken)
    scenes = []
    for theme in islice(cycle(chance.sample(themes, len(themes))), count):
        scene = Scene("", _scene_lines(theme, chance, lines), f"Generated, {theme.name.replace('-', ' ')}")
        scenes.append(replace(scene, code=code_for(scene, GENERATED, codes)))
        codes.add(scenes[-1].code)
    return tuple(scenes)


def make_shifts(
    count: int, chance: Random, swaps: int = SWAPS, taken: Iterable[str] = ()
) -> tuple[ShiftCard, ...]:
    codes = set(taken)
    cards = []
    for _ in range(count):
        card = make_card("", chance, swaps)
        cards.append(replace(card, code=code_for(card, GENERATED, codes), title=f"Generated, {swaps} swaps"))
        codes.add(cards[-1].code)
    return tuple(cards)


def _scene_lines(theme: Theme, chance: Random, count: int) -> tuple[SceneLine, ...]:
    while True:
        lines: list[SceneLine] = []
        barred: set[str] = set()
        for name in chance.sample(list(theme.objects), len(theme.objects)):
            line = None if name in barred else _line_about(name, theme, lines, barred, chance)
            if line:
                lines.append(line)
                barred |= _near(theme, line.detail, line.object, line.place)
            if len(lines) == count:
                return tuple(lines)


def _line_about(
    name: str, theme: Theme, lines: Sequence[SceneLine], barred: set[str], chance: Random
) -> SceneLine | None:
    thing = theme.objects[name]
    barred = barred | _near(theme, name)
    details = [detail for detail in thing.details if detail not in barred]
    if not details:
        return None
    detail = chance.choice(details)
    barred |= _near(theme, detail)
    relations = [line.relation for line in lines]
    spots = [
        (relation, place)
        for place, rooms in theme.places.items()
        if place not in barred
        for relation, room in rooms.items()
        if thing.fits(room) and relations.count(relation) < _MOST_OF_ONE_RELATION
    ]
    if not spots:
        return None
    # The relation comes first, or "beside", which suits anything, would crowd out "over" and "in".
    relation = chance.choice(sorted({relation for relation, _ in spots}))
    return SceneLine(detail, name, *chance.choice([spot for spot in spots if spot[0] == relation]))


def _near(theme: Theme, *words: str) -> set[str]:
    return set(words).union(*(theme.alike.get(word, ()) for word in words))
