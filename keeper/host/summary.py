"""A set-up in one sentence."""

from keeper.games.setup import Setup
from keeper.host.games import script_for
from keeper.host.setup.choices import is_unnamed
from keeper.host.setup.decks import deck_name
from keeper.prose import counted, length_of_time, listed


def summary(setup: Setup, seconds: int = 0) -> list[str]:
    """The game, who plays it, and how."""
    seats = [setup.seats[seat] for seat in setup.staying]
    names = [f"{seat.name} ({listed(seat.members)})" if seat.members[2:] else seat.name for seat in seats]
    who = (
        counted(len(seats), "team" if setup.teams else "player")
        if all(map(is_unnamed, names))
        else listed(names, "against" if setup.teams and len(names) == 2 else "and")
    )
    parts = [script_for(setup.game).title, who, *script_for(setup.game).summary(setup)]
    parts += [f"in {length_of_time(seconds)}"] if seconds else []
    parts += [f"the {deck_name(setup.deck)} deck"] if setup.deck else []
    return parts + [f"{seat.name} starts on {seat.head_start}" for seat in seats if seat.head_start]


def sentence(parts: list[str]) -> str:
    title, who, *rest = parts
    return f"{title} for {who}: {', '.join(rest)}."
