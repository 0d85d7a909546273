"""Asking for what was just read, in ordinary words and without the name."""

from dataclasses import replace

from keeper.language.intents.intent import Intent
from keeper.language.intents.rules.slots import filled
from keeper.language.phrasings.remark import Remark


def read_repeat(remark: Remark) -> Intent | None:
    """One clause must be a phrasing, since "did you hear the doorbell" is very like a request."""
    clauses = remark.clauses()
    if any(clause.whole(["a-player"]) for clause in clauses):
        return None
    for part in (remark, *clauses):
        if found := part.whole(["missed-it"]):
            # The numbers in "was that two and four?" are a guess at the update, and do not name another.
            intent = replace(filled(found, part), name="repeat")
            return intent if intent.kind == "update" else Intent("repeat")
        # One word is not enough in a longer remark: "sorry, that was my foot".
        if (found := part.whole(["repeat"])) and found.end - found.start > 1:
            return filled(found, part)
    return None
