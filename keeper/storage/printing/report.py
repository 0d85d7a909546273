"""A keepsake to print about a sitting, or a run of them: who came, the scenes, and what was remembered."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape

from keeper.games.game import Game, Round
from keeper.games.recall import Scene
from keeper.prose import counted, listed, printable
from keeper.storage.history import who_came
from keeper.storage.journal import SavedGame

Sitting = Sequence[SavedGame]
# For each sheet that keeper holds, the indexes of the lines that it earned.
Remembered = Callable[[SavedGame, Round], Mapping[int, set[int]]]

_STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.35 Georgia, serif; max-width: 182mm; margin: auto }
h1 { font-size: 22pt; margin: 0.6em 0 0.2em } h2 { font-size: 14pt; margin: 0.9em 0 0.3em }
h3 { font-size: 1em; margin: 0 } p { margin: 0.25em 0 } ul { margin: 0.2em 0; padding: 0; list-style: none }
table { border-collapse: collapse; width: 100% } tr, section { break-inside: avoid }
th, td { border-bottom: 0.5pt solid #888; padding: 1pt 6pt 1pt 0; text-align: left; vertical-align: top }
th:first-child, td:first-child { white-space: nowrap } body { overflow-wrap: anywhere }
.scenes { display: grid; grid-template-columns: repeat(2, 1fr); gap: 9pt }
section { padding: 7pt 10pt; border: 0.75pt solid #c9b68c; border-radius: 6pt; background: #fffaf0 }
h1, h2 { color: #3b2f7a; break-after: avoid } .offered { font-style: italic }
.run { font-size: 9pt } li { padding-left: 1.2em; text-indent: -1.2em }
footer { margin-top: 1em; font-size: 9pt }
"""


@dataclass(frozen=True)
class Report:
    sittings: Sequence[Sitting]
    titles: Mapping[str, str]  # of the games
    remembered: Remembered

    @property
    def file_name(self) -> str:
        return f"keeper-report-{self.sittings[-1][0].started.astimezone():%Y-%m-%d}.html"

    def html(self) -> str:
        first, last = (_day(sitting[0].started) for sitting in (self.sittings[0], self.sittings[-1]))
        title = f"Memory games, {first}" + f" to {last}" * (last != first)
        body = [
            _tag("h1", title),
            _tag("h2", "Who came"),
            _tag("p", self._who_came()),
            *(self._in_full() if len(self.sittings) == 1 else self._in_brief()),
            _tag(
                "footer",
                "A record of games played. It is not a test, and says nothing about anyone's health.",
            ),
        ]
        head = f'<meta charset="utf-8">{_tag("title", title)}<style>{_STYLE}</style>'
        return "\n".join(["<!doctype html>", '<html lang="en">', head, "<main>", *body, "</main>", ""])

    @property
    def _games(self) -> list[SavedGame]:
        return [saved for sitting in self.sittings for saved in sitting]

    def _who_came(self) -> str:
        visits = Counter(name for sitting in self.sittings for name in _names(sitting))
        if len(self.sittings) == 1:
            return f"{listed(list(visits))}."
        return f"Of {len(self.sittings)} sittings: {', '.join(f'{name} {n}' for name, n in visits.items())}."

    def _in_full(self) -> Iterator[str]:
        for saved in self._games:
            yield _tag("h2", self._title(saved.game))
            yield _tag("p", _result(saved.game))
            yield '<div class="scenes">'
            yield from (self._scene(saved, round_) for round_ in saved.game.scored_rounds if round_.card)
            yield "</div>"
        yield _tag("p", "✓ remembered, – not this time. Lines have no mark where the table gave the score.")

    def _scene(self, saved: SavedGame, round_: Round) -> str:
        heading = _tag("h3", f"Round {round_.turn.number}: {_card_name(round_)}")
        sheets = self.remembered(saved, round_) if isinstance(round_.card, Scene) else {}
        items = []
        for at, line in enumerate(round_.card.lines if isinstance(round_.card, Scene) else ()):
            who = [saved.game.setup.scorer_name(seat) for seat, earned in sheets.items() if at in earned]
            mark = "✓" if who else "–" if sheets.keys() == round_.points.keys() else ""
            by = f" ({listed(who)})" * bool(who and saved.game.is_a_contest)
            items.append(_tag("li", f"{mark} {line}{by}"))
        offers = "".join(
            f'<p class="offered">{escape(printable(offer))}</p>' for offer in _offers(saved.game, round_)
        )
        scores = _tag("p", _scores(saved.game, round_))
        return f"<section>{heading}<ul>{''.join(items)}</ul>{offers}{scores}</section>"

    def _in_brief(self) -> Iterator[str]:
        yield _tag("h2", "What was played")
        headings = ("Day", "Game", "Scenes, and what was remembered", "Result")
        yield f'<table class="run"><tr>{"".join(_tag("th", heading) for heading in headings)}</tr>'
        for saved in self._games:
            cards = "; ".join(self._gist(saved, round_) for round_ in saved.game.scored_rounds if round_.card)
            day = saved.started.astimezone()
            cells = (f"{day.day} {day:%b}", self._title(saved.game), cards, _result(saved.game))
            yield f"<tr>{''.join(_tag('td', cell) for cell in cells)}</tr>"
        yield "</table>"

    def _gist(self, saved: SavedGame, round_: Round) -> str:
        if not isinstance(round_.card, Scene):
            return _card_name(round_)
        earned = set().union(*self.remembered(saved, round_).values())
        things = [line.object for at, line in enumerate(round_.card.lines) if at in earned]
        return _card_name(round_) + f": {', '.join(things)}" * bool(things)

    def _title(self, game: Game) -> str:
        together = ", together" * (game.setup.coop and not game.is_solo)
        return self.titles.get(game.setup.game, game.setup.game) + together


def _offers(game: Game, round_: Round) -> list[str]:
    """In their own words, right or not."""
    if not isinstance(round_.card, Scene):
        return []
    offers = [(game.setup.seats[move.seat].name, move.details) for move in round_.moves if move.details]
    by_name = {entry for _, entries in offers for entry in entries}
    for seat, sheet in round_.sheets.items():
        offers.append((game.setup.scorer_name(seat), tuple(entry for entry in sheet if entry not in by_name)))
    return [f"{name} offered: {'; '.join(entries)}." for name, entries in offers if entries]


def _result(game: Game) -> str:
    totals, notes = game.totals(), [*game.labels(), *["unfinished"] * (not game.ended)]
    if game.setup.unscored:
        result = counted(len(game.scored_rounds), "round")
    elif game.is_a_contest:
        result = ", ".join(_total(game, seat) for seat in game.ranked() if game.rounds_of(seat))
        if winners := game.winners():
            result += f". Won by {listed([game.setup.seats[seat].name for seat in winners])}"
    else:
        result = f"{sum(totals.values())} out of {sum(map(game.maximum, totals))}"
    return f"{result} ({'; '.join(notes)})." if notes else f"{result}."


def _total(game: Game, seat: int) -> str:
    total, rounds = game.totals()[seat], game.rounds_of(seat)
    return f"{game.setup.seats[seat].name} {total}" + (
        f" ({round(total / rounds, 2):g} a round)" if game.is_uneven else ""
    )


def _scores(game: Game, round_: Round) -> str:
    def changed(seat: int) -> str:
        return " (changed by the table)" if seat in round_.adjusted else ""

    if game.setup.unscored:
        return ""
    if not game.is_a_contest:
        return f"{sum(round_.points.values())} out of {game.most(round_)}{changed(min(round_.points))}."
    return ", ".join(
        f"{game.setup.seats[seat].name} {points}{changed(seat)}" for seat, points in round_.points.items()
    )


def _names(sitting: Sitting) -> list[str]:
    return list(dict.fromkeys(name for saved in sitting for name in who_came(saved.game)))


def _card_name(round_: Round) -> str:
    return (round_.card.title or round_.card.code) if round_.card else ""


def _day(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%B %Y}"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"
