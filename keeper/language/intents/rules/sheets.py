"""What a remark means while a sheet is being taken down."""

from dataclasses import replace
from itertools import zip_longest

from keeper.language.dictation.turn import Ending, Piece, ending_of
from keeper.language.intents.question import HOLD_OFF, Intent
from keeper.language.intents.rules.context import Context
from keeper.language.phrasings.phrasebook import COMMANDS

_ABOUT_THE_SHEET = ("undo", "change", "remove", "swap", "skip", "misheard", "cancel")


def read_change(context: Context) -> Intent | None:
    """ "entry" only adds to the sheet, and "edit" is any other change, or a wish for one."""
    question, remark = context.question, context.remark
    command = remark.whole(COMMANDS) if context.is_direct else None
    is_a_command = command and command.name not in _ABOUT_THE_SHEET and (remark.to_keeper or not command.free)
    if (
        question.scribe is None
        or is_a_command
        or remark.whole({"yes", "no", "read-sheet"} & {*question.intents})
    ):
        return None
    before = question.scribe(question.turn)
    after = question.scribe(question.turn.then(Piece(remark.text, context.is_direct)))
    pairs = enumerate(zip_longest(before.entries, after.entries, fillvalue=""), 1)
    altered = tuple(number for number, (old, new) in pairs if old and old != new)
    if altered or after.wrong or after.is_unclear:
        change = Intent("edit", altered or after.wrong, sheet=after.answers)
    elif after.entries != before.entries:
        change = Intent("entry", sheet=after.answers)
    elif after.is_understood:
        change = Intent(HOLD_OFF)
    else:
        return None
    ending = _by_its_words(remark.text)
    return replace(change, also=(ending,) if ending else ())


def read_ending(context: Context) -> Intent | None:
    """It is `guessed` if more may yet be coming."""
    if context.question.scribe is None or context.question.turn.is_read_back:
        return None
    ending = _by_its_words(context.remark.text)
    if ending and not (ending.guessed and context.is_direct):
        return ending
    if (guess := context.guess("sheet")) == "read-sheet" and context.guess("sheet", strong=True):
        return Intent(guess, guessed=True)
    return Intent("finished", guessed=True) if guess == "finished" else None


def _by_its_words(text: str) -> Intent | None:
    ending = ending_of(text)
    return None if ending is Ending.NONE else Intent("finished", guessed=ending is Ending.PERHAPS)
