"""What a remark means while a sheet is being taken down."""

from dataclasses import replace
from itertools import zip_longest

from keeper.language.dictation.turn import Ending, Piece, ending_of
from keeper.language.intents.question import HOLD_OFF, Intent
from keeper.language.intents.rules.context import Context
from keeper.language.phrasings.phrasebook import COMMANDS

ABOUT_THE_SHEET = ("undo", "change", "remove", "swap", "skip", "misheard", "cancel")


def read_change(context: Context) -> Intent | None:
    """ "entry" only adds to the sheet, and "edit" is any other change, or a wish for one."""
    question, remark = context.question, context.remark
    is_an_answer = remark.whole({"yes", "no", "read-sheet"} & {*question.intents})
    if question.scribe is None or is_an_answer or _is_a_command(context):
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
    ending = _by_its_words(context)
    return replace(change, also=(ending,) if ending else ())


def _is_a_command(context: Context) -> bool:
    remark = context.remark
    if not remark.to_keeper:
        found = remark.whole(COMMANDS) if context.typed else None
        return bool(found and not found.free and found.name not in ABOUT_THE_SHEET)
    opening = next((clause for clause in remark.clauses() if len(clause.words) > 2), remark)  # not "wait"
    found = remark.whole(COMMANDS) or opening.whole(COMMANDS)
    name = found.name if found else context.guess("play", strong=True)
    return name in COMMANDS and name not in ABOUT_THE_SHEET


def read_ending(context: Context) -> Intent | None:
    """It is `guessed` if more may yet be coming."""
    if context.question.scribe is None or context.question.turn.is_read_back:
        return None
    ending = _by_its_words(context)
    if ending and not (ending.guessed and context.is_direct):
        return ending
    if (guess := context.guess("sheet")) == "read-sheet" and context.guess("sheet", strong=True):
        return Intent(guess, guessed=True)
    return (
        Intent(guess, guessed=True) if guess == "finished" and not context.remark.find("going-on") else None
    )


def _by_its_words(context: Context) -> Intent | None:
    ending = ending_of(context.remark.text)
    if ending is Ending.NONE and not context.question.turn.pieces and context.remark.whole(["no-memory"]):
        ending = Ending.PERHAPS
    return None if ending is Ending.NONE else Intent("finished", guessed=ending is Ending.PERHAPS)
