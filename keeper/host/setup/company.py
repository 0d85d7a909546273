"""Who is at the table, as far as keeper has been told, and the seats that follow from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from keeper.games.setup import Seat, Way
from keeper.host.phones import Guest
from keeper.host.setup.choices import SetupChoices, is_unnamed, unnamed
from keeper.language.intents.intent import UNKNOWN, People, Teams
from keeper.language.intents.naming import likeliest_name
from keeper.language.phrasings.remark import sound_alike
from keeper.problem import Problem

_A_TEAM = 7  # people


@dataclass(eq=False)
class _Person:
    name: str = ""
    way: Way | None = None  # None until it is chosen
    guest: str = ""
    head_start: int | None = 0  # None is a point for each round
    members: tuple[str, ...] = ()
    has_gone: bool = False  # the seat is kept, so that nobody's number changes
    is_anyones: bool = True  # while it has no name, a guest who joins may take it


class Company:
    def __init__(self, choices: SetupChoices, regulars: Sequence[str] = ()) -> None:
        """`regulars` are the names in the history, latest first."""
        self._regulars, self._dictating, self._way = (
            regulars,
            choices.dictating,
            None if choices.dictating is None else Way.PAPER,
        )
        self._people = [_Person("" if is_unnamed(name) else name) for name in choices.names] or [
            _carried(seat, choices) for seat in choices.seats
        ]
        self.teams = len(self._people) if choices.teams else 0
        self._sides = self._people if choices.teams else []
        self._people = [] if choices.teams else self._people
        self.in_pairs = self.wants_teams = False

    @property
    def size(self) -> int:
        return sum(not each.has_gone for each in self._seated)

    @property
    def names(self) -> tuple[str, ...]:
        word = "Team" if self.teams else "Player"
        return tuple(each.name or f"{word} {seat + 1}" for seat, each in enumerate(self._seated))

    @property
    def lacks_names(self) -> int:
        """How many are nameless, once anyone has given a name."""
        nameless = sum(not each.name for each in self._people)
        return 0 if self.teams or nameless == len(self._people) else nameless

    @property
    def usual_teams(self) -> int:
        heads = len(self._people)
        return heads // 2 if self.in_pairs else max(2, -(-heads // _A_TEAM)) if heads else 0

    @property
    def has_chosen_ways(self) -> bool:
        return self._way is not None or all(each.way or each.guest for each in self._seated)

    def seats(self, usual: Way, rounds: int = 0) -> tuple[Seat, ...]:
        seats = []
        for at, (name, each) in enumerate(zip(self.names, self._seated, strict=True)):
            way = Way.VOICE if at in (self._dictating or ()) else self._way or usual
            start = rounds if each.head_start is None else each.head_start
            way = Way.PHONE if each.guest and not each.way else each.way or way
            seats.append(
                Seat(
                    name,
                    way,
                    each.guest,
                    gone_from=1 if each.has_gone else None,
                    head_start=start,
                    members=each.members,
                )
            )
        return tuple(seats)

    def meet(self, people: People) -> None:
        """A whole list that is given again takes the place of the old one. Any other adds to it."""
        names = [self._spelling(name, people) for name in people.names]
        if (
            people.kind == "correction"
            and len(names) == 1
            and (seat := likeliest_name(names[0], self.names)) != UNKNOWN
        ):
            self._seated[seat].name = people.names[0]
            return
        known = {name: self._find(name) for name in names}
        is_again = people.kind == "correction" or (any(known.values()) and len(names) >= self.size)
        if is_again and len(names) > 1 and people.kind != "more":
            self._people = [
                each for each in self._people if not each.name or each.guest or each in known.values()
            ]
        for name in names:
            person = known[name] or self._vacancy()
            person.name, person.has_gone = name, False
        missing = (people.number or 0) - sum(not each.name for each in self._people)
        self._people += [_Person() for _ in range(missing)]

    def count(self, heads: int) -> None:
        here = [each for each in self._people if not each.has_gone]
        nameless, named = [each for each in here if not each.name], [each for each in here if each.name]
        if heads < len(named) or not heads:
            named = [each for each in named if each.guest]
        self._people = [*named, *nameless, *(_Person() for _ in range(heads))][: max(heads, len(named))]

    def add_nameless(self, heads: int) -> None:
        self._people += [_Person(is_anyones=False) for _ in range(heads)]

    def drop(self, names: Iterable[str]) -> None:
        gone = [self._find(name) for name in names]
        self._people = [each for each in self._people if not any(each is other for other in gone)]

    def rename(self, seat: int, name: str) -> None:
        if name.casefold() in (other.casefold() for at, other in enumerate(self.names) if at != seat):
            raise Problem(f"Two players would be called {name}. Add an initial to one of them.")
        if seat >= len(self._seated):
            self.count(seat + 1)
        self._seated[seat].name = name

    def form_teams(self, teams: Teams) -> None:
        self.in_pairs = teams.kind == "pairs"
        named = [each.name for each in self._people if each.name]
        count = len(teams.sides) or teams.number or self.usual_teams
        sides = teams.sides or [tuple(named[at::count]) for at in range(count)]
        self._sides = [_Person(_team_name(side), members=side if side[1:] else ()) for side in sides]
        self.teams, self.wants_teams = count, not count

    def break_up(self) -> None:
        self.teams, self.wants_teams = 0, False

    def set_way(self, way: Way, names: Sequence[str]) -> None:
        """With no names, for everyone."""
        if not names:
            self._way, self._dictating = way, None
        for each in [self._claim(name) for name in names] or self._seated:
            each.way = way if names else None

    def give_head_start(self, names: Sequence[str], points: int | None) -> None:
        for name in names:
            self._claim(name).head_start = points

    def seat_guests(self, guests: Sequence[Guest], most: int) -> None:
        """A guest takes the seat of that name, or else one that is anyone's, or else a new one."""
        here = {guest.id for guest in guests}
        for each in self._seated:
            each.guest = each.guest if each.guest in here else ""
        for guest in sorted(guests, key=lambda guest: self._find(guest.name) is None):
            own = next((each for each in self._seated if each.guest == guest.id), self._find(guest.name))
            free = next((each for each in self._seated if not each.name and each.is_anyones), None)
            if (person := own or free) is None and self.size < most and not self.teams:
                self._people.append(person := _Person())
            if person and person.guest != guest.id:
                person.way = None
            if person:
                person.name, person.guest = guest.name, guest.id

    @property
    def _seated(self) -> list[_Person]:
        return self._sides if self.teams else self._people

    def _find(self, name: str) -> _Person | None:
        numbered = (each for at, each in enumerate(self._seated) if name == unnamed(at))
        spelt = (
            each for each in self._seated if name.casefold() in map(str.casefold, (each.name, *each.members))
        )
        return next(numbered, None) or next(spelt, None)

    def _claim(self, name: str) -> _Person:
        alike = (each for each in self._seated if each.name and sound_alike(each.name, name))
        if not (person := self._find(name) or next(alike, None)):
            (person := self._vacancy()).name = "" if is_unnamed(name) else name
        return person

    def _vacancy(self) -> _Person:
        if not (person := next((each for each in self._seated if not (each.name or each.has_gone)), None)):
            self._people.append(person := _Person())
        return person

    def _spelling(self, name: str, people: People) -> str:
        """A recogniser spells a name its own way. Whoever has played before keeps theirs."""
        known = [each.name for each in self._people if each.name] + [*self._regulars]
        alike = (each for each in known if sound_alike(each, name) and each not in people.names)
        return name if people.is_spelt or name in known else next(alike, name)


def _carried(seat: Seat, choices: SetupChoices) -> _Person:
    is_chosen = choices.keeps_ways and seat.way is not Way.PHONE
    name = "" if is_unnamed(seat.name) else seat.name
    return _Person(
        name,
        seat.way if is_chosen else None,
        seat.guest,
        seat.head_start,
        seat.members,
        seat.gone_from is not None,
        False,
    )


def _team_name(members: Sequence[str]) -> str:
    return " and ".join(members) if len(members) < 3 else f"{members[0]}'s team"
