"""Rows, claims, cards, names and free wordings have readers of their own. These tell them from talk."""

from dataclasses import replace

from keeper.language.claims import EXACT_CLAIMS, objects, read_claim
from keeper.language.claims.cards import read_cards
from keeper.language.claims.words import Ambiguous, Impossible, Unreadable, is_readable
from keeper.language.intents.intent import Cards, Claiming, Intent, People, Shelves
from keeper.language.intents.question import Question
from keeper.language.intents.rules.names import names_in
from keeper.language.phrasings.remark import Remark
from keeper.language.rows import names_an_object, read_row, read_shelf

_LARGEST_GRID = 4
_LONGEST_BLANK = 5  # words


def read_row_words(remark: Remark, question: Question) -> Intent | None:
    shelf, row = read_shelf(remark.text), read_row(remark.text)
    # "Keeper, we don't know the rules" has the words of a blank, and is about something else.
    is_a_blank = shelf.understood and not (remark.to_keeper and len(remark.words) > _LONGEST_BLANK)
    if not (is_a_blank or names_an_object(remark.text)):
        return None
    one = (shelf.object or "") if shelf.understood else None
    whole = tuple(filter(None, row.row)) if all(row.row) and not row.unsettled else None
    return Shelves("row", one=one, whole=whole)


def read_claim_words(remark: Remark, question: Question) -> Claiming | None:
    text = remark.text
    if not is_readable(lambda: read_claim(text, _LARGEST_GRID)):
        return None
    return Claiming("claim", words=text, objects=objects(text), is_exact=text in EXACT_CLAIMS)


def read_claim_change(remark: Remark, question: Question) -> Intent | None:
    """Once all are made, "that's right" names no column."""
    claim = read_claim_words(remark, question)
    is_a_change = claim and (claim.is_exact or remark.find("disagreeing", "negation", "correction"))
    return replace(claim, name="claim-change") if claim and (is_a_change or claim.objects) else None


def read_card_words(remark: Remark, question: Question) -> Intent | None:
    try:
        return Cards("cards", cards=tuple(read_cards(remark.text)))
    except (Ambiguous, Impossible) as unclear:
        return Cards("cards", trouble=str(unclear))
    except Unreadable:
        return None


def read_newcomers(remark: Remark, question: Question) -> Intent | None:
    names = tuple(dict.fromkeys(name.value for name in names_in(remark, is_asked=True)))
    return (
        People("newcomers", names=names[-1:] if remark.find("misnamed") else names, is_spelt=remark.typed)
        if names
        else None
    )


def read_wording(remark: Remark, question: Question) -> Intent | None:
    if question.topic == "a-part" and (framed := remark.whole(["a-part-of-a-line"])) and framed.free:
        return Intent("wording", words=remark.quote(*framed.free))
    return None if remark.whole(["yes", "no"]) else Intent("wording", words=remark.text)
