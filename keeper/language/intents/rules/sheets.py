"""What a remark means while a sheet is being taken down."""

from dataclasses import replace
from itertools import zip_longest

from keeper.language.dictation.turn import Ending, Piece, ending_of
from keeper.language.intents.intent import HOLD_OFF, Intent, SheetChange
from keeper.language.intents.question import Question
from keeper.language.phrasings.phrasebook import COMMANDS
from keeper.language.phrasings.remark import Remark

ABOUT_THE_SHEET = ("undo", "change", "remove", "swap", "skip", "misheard", "cancel")


def read_change(remark: Remark, question: Question) -> Intent | None:
    """ "entry" only adds to the sheet, and "edit" is any other change, or a wish for one."""
    if question.scribe is None or remark.whole({"yes", "no", "read-sheet"} & {*question.intents}):
        return None
    before = question.scribe(question.turn)
    after = question.scribe(question.turn.then(Piece(remark.text, remark.is_direct)))
    pairs = enumerate(zip_longest(before.entries, after.entries, fillvalue=""), 1)
    altered = tuple(number for number, (old, new) in pairs if old and old != new)
    if altered or after.wrong or after.is_unclear:
        change: Intent = SheetChange("edit", altered or after.wrong, sheet=after.answers)
    elif after.entries != before.entries:
        change = SheetChange("entry", sheet=after.answers)
    elif after.is_understood:
        change = Intent(HOLD_OFF)
    else:
        return None
    ending = _ending(remark, question)
    return replace(change, also=(ending,) if ending else ())


def is_a_command(remark: Remark, likely: str) -> bool:
    """`likely` is the request that it is much like, if any."""
    opening = next((clause for clause in remark.clauses() if len(clause.words) > 2), remark)  # not "wait"
    found = remark.whole(COMMANDS) or (opening.whole(COMMANDS) if remark.to_keeper else None)
    is_meant = found and (remark.to_keeper or (remark.typed and not found.free))
    return (found.name if found and is_meant else likely) in {*COMMANDS} - {*ABOUT_THE_SHEET}


def read_ending(remark: Remark, question: Question) -> Intent | None:
    ending = _ending(remark, question) if question.is_for_remembering else None
    return None if ending and ending.guessed and remark.is_direct else ending


def _ending(remark: Remark, question: Question) -> Intent | None:
    """It is `guessed` if more may yet be coming."""
    ending = ending_of(remark.text)
    if ending is Ending.NONE and not question.turn.pieces and remark.whole(["no-memory"]):
        ending = Ending.PERHAPS
    return None if ending is Ending.NONE else Intent("finished", guessed=ending is Ending.PERHAPS)
