"""What one more utterance does to the boxes of a private sheet. "" is an empty box."""

from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.remark import Remark
from keeper.language.judge import Judge
from keeper.language.numbers import numbers_in
from keeper.language.rows import read_row

Boxes = tuple[str, ...]


def entries_after(boxes: Boxes, text: str, judge: Judge, interpreter: Interpreter) -> Boxes:
    """The guest held a button to say it, so whatever could be an answer is one. An edit moves no box."""
    last = _last_filled(boxes)
    intent = interpreter.understand(
        text, questions.sheet(boxes[:last], judge, read_back=False), typed=True
    ).intent
    if intent is None or intent.sheet is None:
        return boxes
    if intent.name != "edit":
        return tuple(filter(None, intent.sheet))
    if intent.action == "remove" and intent.number:
        return (*boxes[: intent.number - 1], "", *boxes[intent.number :])
    return (*intent.sheet, *[""] * (len(boxes) - len(intent.sheet)))


def row_after(boxes: Boxes, text: str) -> Boxes:
    """A few objects with no shelf numbers carry on from the last box that is filled."""
    text, last = Remark.of(text).text, _last_filled(boxes)
    alone = read_row(text)
    named = [name for name in alone.row if name]
    if len(alone.unsettled) == len(boxes) and not numbers_in(text) and 0 < len(named) <= len(boxes) - last:
        return (*boxes[:last], *named)
    base = tuple(box or None for box in boxes) if last else None
    return tuple(name or "" for name in read_row(text, base).row)


def _last_filled(boxes: Boxes) -> int:
    return max((number for number, box in enumerate(boxes, 1) if box), default=0)
