"""Each view as Rich renderables: several layouts, largest first, of which the first to fit is used."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from rich import box
from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from keeper.host import views
from keeper.prose import printable
from keeper.screens.big_letters import big, half_blocks

Layouts = Iterator[RenderableType]

ACCENT = "bold cyan"
_SCALES = (4, 3, 2, 1)
_VERDICTS = {"right": ("✓", "green"), "borderline": ("≈", "yellow"), "wrong": ("✗", "red")}


def layouts(view: views.View, width: int, spotlight: str) -> Layouts:
    match view:
        case views.Notice():
            return _headed(view.title, Group(*map(_centred, view.lines)), width, scales=(2, 1))
        case views.OpenScene():
            return _open_scene(view, width)
        case views.OpenShelves():
            return _open_shelves(view, width)
        case views.Update():
            words = f"Update {view.number}: swap shelves {view.first} and {view.second}"
            return _enlarged(f"{view.first} ↔ {view.second}", _centred(words, "bold"), width, _SCALES)
        case views.Dictation():
            body = _shelves(view.entries) if view.shelves else _numbered(view.entries)
            return _headed(view.who, body, width, scales=(1,))
        case views.SceneReveal() | views.ShelvesReveal() | views.GridReveal():
            return _reveal(view, spotlight)
        case views.Scores():
            return _headed(view.title, standings(view), width, scales=(2, 1))
        case views.Invitation():
            return _invitation(view)
    assert_never(view)


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def standings(scores: views.Scores) -> RenderableType:
    table = Table(box=None, show_header=False)
    for justify in ("left", "right", "left"):
        table.add_column(justify=justify)
    for standing in scores.standings:
        style = "bold yellow" if standing.leading else "bold"
        table.add_row(text(standing.who), str(standing.points), "★" if standing.leading else "", style=style)
    return Group(Align.center(table), *([_centred(scores.note)] if scores.note else []))


def qr_code(link: str) -> Text:
    import segno

    matrix = segno.make_qr(link, error="l").matrix_iter(border=2)
    dots = ["".join("#" if dark else "." for dark in row) for row in matrix]
    dots.append("." * len(dots[0]))
    return Text("\n".join(half_blocks(dots)), "#000000 on #ffffff", no_wrap=True)


def _centred(words: str, style: str = "") -> Text:
    return Text(printable(words), style, justify="center")


def _big(words: str, width: int, scale: int, style: str = ACCENT) -> RenderableType | None:
    rows = big(words, width, scale)
    return None if rows is None else Group(*(Align.center(Text(row, style, no_wrap=True)) for row in rows))


def _enlarged(words: str, below: RenderableType, width: int, scales: Iterable[int]) -> Layouts:
    for scale in scales:
        if letters := _big(words, width, scale):
            yield Group(letters, "", below)
    yield below


def _headed(title: str, body: RenderableType, width: int, scales: Iterable[int]) -> Layouts:
    for scale in scales:
        rows = big(title, width, scale) or []
        # A heading that wraps would dwarf what it heads.
        if len(rows) == 3 * scale:
            yield Group(_big(title, width, scale) or "", _centred(title, "dim"), "", body)
    yield Group(_centred(title, ACCENT), "", body)
    yield Group(_centred(title, ACCENT), body)


def _numbered(lines: Sequence[str], current: int | None = None) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    for index, line in enumerate(lines):
        mark, style = ("▶", ACCENT) if index == current else (" ", "bold")
        table.add_row(f"{mark} {index + 1}", text(line), style=style)
    return Align.center(table)


def _open_scene(scene: views.OpenScene, width: int) -> Layouts:
    title, listed = _centred(scene.title, "dim"), _numbered(scene.lines, scene.current)
    for scale in (2, 1):
        styles = [ACCENT if index == scene.current else "bold" for index in range(len(scene.lines))]
        lines = [_big(line.rstrip("."), width, scale, styles[n]) for n, line in enumerate(scene.lines)]
        if all(lines):
            yield Group(title, *(part for line in lines for part in ("", line or "")))
            yield Group(title, *filter(None, lines))
    if scene.current is not None:
        for scale in (2, 1):
            if letters := _big(scene.lines[scene.current].rstrip("."), width, scale):
                yield Group(title, "", letters, "", listed)
                yield Group(letters, listed)
    yield Group(title, "", listed)
    yield listed


def _open_shelves(view: views.OpenShelves, width: int) -> Layouts:
    title = _centred(view.title, "dim")
    for scale in (2, 1):
        for per_row in (len(view.shelves), 1, 2):
            cells = [big(f"{number} {name}", width, scale) for number, name in enumerate(view.shelves, 1)]
            drawn = [Text("\n".join(cell), ACCENT, no_wrap=True) for cell in cells if cell]
            widest = max((len(cell[0]) for cell in cells if cell), default=width)
            if len(drawn) == len(cells) and (widest + 4) * per_row <= width:
                grid = Table.grid(padding=(0, 4))
                for start in range(0, len(drawn), per_row):
                    grid.add_row(*drawn[start : start + per_row])
                yield Group(title, "", Align.center(grid), _shelves(view.shelves))
    yield Group(title, _shelves(view.shelves))


def _shelves(names: Sequence[str]) -> RenderableType:
    table = Table(*(f"Shelf {number}" for number in range(1, len(names) + 1)), box=box.ROUNDED)
    for column in table.columns:
        column.justify = "center"
    table.add_row(*(text(name or "–", ACCENT) for name in names))
    return Align.center(table)


def _reveal(view: views.SceneReveal | views.ShelvesReveal | views.GridReveal, spotlight: str) -> Layouts:
    title, key = _centred(view.title, ACCENT), _key(view)
    totals = _centred(" · ".join(f"{sheet.who} {sheet.points}" for sheet in view.sheets), "bold")
    sheets = [_sheet(sheet) for sheet in view.sheets]
    every = Align.center(Columns(sheets, padding=(1, 4)))
    yield Group(title, "", key, "", every)
    yield Group(title, key, every)
    if marked := [sheet for sheet in view.sheets if sheet.answers]:
        named = next((sheet for sheet in marked if sheet.who == spotlight), marked[0])
        # Claims are added as they are judged, so the last is the one being spoken of.
        one = _sheet(marked[-1] if isinstance(view, views.GridReveal) else named)
        others = [totals] if len(sheets) > 1 else []
        yield Group(title, key, Align.center(one), *others)
        yield Group(key, Align.center(one), *others)
    yield Group(title, key, totals)


def _key(view: views.SceneReveal | views.ShelvesReveal | views.GridReveal) -> RenderableType:
    if isinstance(view, views.SceneReveal):
        return _numbered(view.lines)
    if isinstance(view, views.ShelvesReveal):
        swaps = ", ".join(f"{first}↔{second}" for first, second in view.swaps)
        return Group(_centred(f"Start: {', '.join(view.start)}. Swaps: {swaps}."), _shelves(view.final))
    table = Table(box=box.ROUNDED, show_header=False, show_lines=len(view.rows) < 4)
    cells = [
        text(f"{number:>2} {card or '░░░░░'}", "reverse bold" if number in view.touched else "bold")
        for number, card in enumerate((card for row in view.rows for card in row), 1)
    ]
    for start in range(0, len(cells), len(view.rows) or 1):
        table.add_row(*cells[start : start + len(view.rows)])
    return Align.center(table)


def _sheet(sheet: views.MarkedSheet) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    table.add_row("", text(f"{sheet.who}: {sheet.points}", "bold underline"))
    for answer in sheet.answers:
        mark, colour = _VERDICTS.get(answer.verdict, ("·", ""))
        echoes = answer.reason.lower().removeprefix("the ") in answer.text.lower()
        reason = "" if echoes else Text(f"  {printable(answer.reason)}", "italic")
        table.add_row(Text(mark, f"bold {colour}"), Text.assemble(text(answer.text or "–", colour), reason))
    return table


def _invitation(view: views.Invitation) -> Layouts:
    words = Group(
        Text("Join on your phone", ACCENT),
        "",
        "Scan the square, or open",
        text(view.address, "bold"),
        Text.assemble("and give the code ", text(view.code, "bold")),
        "",
        "If the browser warns about the\ncertificate, choose Advanced\n(or Show Details) and go on.",
        "",
        text(f"Joined: {', '.join(view.joined) or 'nobody yet'}", "bold green"),
    )
    beside = Table.grid(padding=(0, 3))
    code = qr_code(view.link)
    beside.add_column(min_width=code.plain.index("\n"), no_wrap=True)
    beside.add_column(max_width=44, overflow="fold")
    beside.add_row(code, words)
    yield Align.center(beside)
    yield Align.center(words)
