"""What one more utterance does to the boxes of a private sheet. "" is an empty box."""

from keeper.language.commands import addressed, read_command
from keeper.language.edits import read_edit
from keeper.language.judge import Judge
from keeper.language.replies import numbers_in
from keeper.language.rows import read_row

Boxes = tuple[str, ...]


def entries_after(boxes: Boxes, text: str, judge: Judge) -> Boxes:
    if edit := read_edit(addressed(text) or text, _last_filled(boxes)):
        if not (edit.number and edit.number <= len(boxes) and (edit.remove or edit.wording)):
            return boxes
        return (*boxes[: edit.number - 1], edit.wording, *boxes[edit.number :])
    entries = [box for box in boxes if box]
    gathered = entries if read_command(text) else judge.gather(entries, text)
    return boxes if gathered == entries else tuple(gathered)


def row_after(boxes: Boxes, text: str) -> Boxes:
    """A few objects with no shelf numbers carry on from the last box that is filled."""
    text, last = addressed(text) or text, _last_filled(boxes)
    alone = read_row(text)
    named = [name for name in alone.row if name]
    if len(alone.unsettled) == len(boxes) and not numbers_in(text) and 0 < len(named) <= len(boxes) - last:
        return (*boxes[:last], *named)
    base = tuple(box or None for box in boxes) if last else None
    return tuple(name or "" for name in read_row(text, base).row)


def _last_filled(boxes: Boxes) -> int:
    return max((number for number, box in enumerate(boxes, 1) if box), default=0)
