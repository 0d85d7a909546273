"""Rows, claims, cards, names and free wordings have readers of their own. These tell them from talk."""

from contextlib import suppress

from keeper.language.card_words import Ambiguous, Impossible, Unreadable
from keeper.language.cards import read_cards
from keeper.language.claims import read_claim
from keeper.language.intents.context import Context
from keeper.language.intents.counting import amounts
from keeper.language.intents.question import Intent
from keeper.language.intents.remark import Remark
from keeper.language.rows import is_blank, names_an_object

_LARGEST_GRID = 4


def read_row_words(context: Context) -> Intent | None:
    remark = context.remark
    if names_an_object(remark.text):
        corrects = any(any(remark.at("self-correction", at)) for at in remark.starts)
        return Intent("row", words=remark.text, corrects=corrects)
    changes_shelves = bool(amounts(remark) and remark.find("changing", "swap"))
    return Intent("row", words=remark.text) if is_blank(remark.text) or changes_shelves else None


def is_a_row_edit(text: str) -> bool:
    remark = Remark.of(text)
    return bool(remark.find("changing", "removing", "is-wrong"))


def read_claim_words(context: Context) -> Intent | None:
    try:
        with suppress(Ambiguous, Impossible):
            read_claim(context.remark.text, _LARGEST_GRID)
    except Unreadable:
        return None
    return Intent("claim", words=context.remark.text)


def read_card_words(context: Context) -> Intent | None:
    try:
        with suppress(Ambiguous, Impossible):
            read_cards(context.remark.text)
    except Unreadable:
        return None
    return Intent("cards", words=context.remark.text)


def read_names(context: Context) -> Intent | None:
    """Typed, with commas or "and" between."""
    remark = context.remark
    is_a_list = context.typed and ("," in remark.text or " and " in remark.text)
    if not is_a_list or amounts(remark) or remark.find("speaker", "personal", "together", "competing"):
        return None
    return Intent("names", words=remark.text.replace(" and ", ","))


def read_wording(context: Context) -> Intent | None:
    return None if context.remark.whole(["yes", "no"]) else Intent("wording", words=context.remark.text)
