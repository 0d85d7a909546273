"""One picture of the whole window: the view, then the countdown, the captions and the listening light."""

import math

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from keeper.screens.big_letters import big
from keeper.screens.drawing import layouts, text
from keeper.screens.stage import Stage

Rows = list[list[Segment]]


def frame(stage: Stage, console: Console, width: int, height: int, note: str = "") -> list[str]:
    """Exactly `height` rows, with their colours, none wider than `width`."""

    def rows(renderable: RenderableType) -> Rows:
        return console.render_lines(renderable, console.options.update_width(width), pad=False)

    captions = [row for caption in _captions(stage) for row in rows(caption)]
    latest = len(rows(_captions(stage)[-1])) if stage.captions else 0
    caption_rows = min(max(2 if height < 30 else 3, latest), height // 2)
    blank: Rows = [[]]
    foot = [
        *rows(Text(f"{f' {note} ' if note else ''}─".rjust(width, "─")[:width], "dim")),
        *(blank * caption_rows + captions)[len(captions) :],
        *rows(_status(stage))[:1],
    ]
    room = max(0, height - len(foot))
    small_clock, *big_clock = [rows(clock) for clock in _clocks(stage, width)]
    body: Rows = []
    for layout in layouts(stage.view, width, stage.spotlight):
        body = rows(layout)
        if len(body) + len(small_clock) <= room:
            break
    clock = next((clock for clock in big_clock if len(body) + len(clock) <= room), small_clock)
    body = body[: max(0, room - len(clock))]
    spare = max(0, room - len(body) - len(clock))
    whole = [*blank * (spare // 2), *body, *blank * (spare - spare // 2), *clock, *foot]
    return [_coloured(row, console) for row in whole[-height:]]


def _captions(stage: Stage) -> list[Text]:
    last = len(stage.captions) - 1
    return [text(caption, "bold" if index == last else "dim") for index, caption in enumerate(stage.captions)]


def _status(stage: Stage) -> Text:
    light = (
        Text(" ● Listening    ", "bold black on green")
        if stage.listening
        else Text(" ○ Not listening", "dim")
    )
    status = Text.assemble(light, "  ", text(f"Heard: {stage.heard}") if stage.heard else "")
    status.no_wrap, status.overflow = True, "ellipsis"
    return status


def _clocks(stage: Stage, width: int) -> list[RenderableType]:
    """The one-line countdown, then larger ones, largest first."""
    left = stage.seconds_left()
    if left is None:
        return [Segments([])]
    seconds, length = math.ceil(left), max(0, width - 8)
    filled = min(length, round(length * seconds / max(stage.countdown, 1)))
    style = "bold red" if seconds <= 5 else "bold yellow"
    bar = Text.assemble((f"{seconds:>4} s ", style), ("█" * filled, style), ("░" * (length - filled), "dim"))
    digits = [big(str(seconds), width, scale) for scale in (3, 2, 1)]
    large = [
        Text("\n".join(["", *(row.center(width) for row in rows), ""]), style) for rows in digits if rows
    ]
    return [bar, *(number + bar for number in large)]


def _coloured(row: list[Segment], console: Console) -> str:
    with console.capture() as captured:
        console.print(Segments(row), end="", crop=False)
    return captured.get()
