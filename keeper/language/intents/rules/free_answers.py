"""Rows, claims, cards, names and free wordings have readers of their own. These tell them from talk."""

from keeper.language.claims import read_claim
from keeper.language.claims.cards import read_cards
from keeper.language.claims.words import is_readable
from keeper.language.intents.question import Intent, Question
from keeper.language.intents.rules.counting import amounts
from keeper.language.phrasings.remark import Remark
from keeper.language.rows import names_an_object, read_shelf

_LARGEST_GRID = 4
_LONGEST_BLANK = 5  # words


def read_row_words(remark: Remark, question: Question) -> Intent | None:
    # "Keeper, we don't know the rules" has the words of a blank, and is about something else.
    is_a_blank = read_shelf(remark.text).understood and not (
        remark.to_keeper and len(remark.words) > _LONGEST_BLANK
    )
    return Intent("row", words=remark.text) if is_a_blank or names_an_object(remark.text) else None


def read_claim_words(remark: Remark, question: Question) -> Intent | None:
    return Intent("claim", words=remark.text) if is_a_claim(remark.text) else None


def is_a_claim(text: str) -> bool:
    """Or any part of one."""
    return is_readable(lambda: read_claim(text, _LARGEST_GRID))


def read_card_words(remark: Remark, question: Question) -> Intent | None:
    text = remark.text
    return Intent("cards", words=text) if is_readable(lambda: read_cards(text)) else None


def read_names(remark: Remark, question: Question) -> Intent | None:
    """Typed, with commas or "and" between."""
    is_a_list = remark.typed and ("," in remark.text or " and " in remark.text)
    if not is_a_list or amounts(remark) or remark.find("speaker", "personal", "together", "competing"):
        return None
    return Intent("names", words=remark.text.replace(" and ", ","))


def names_after_a_count(text: str, count: int) -> str:
    """As in "three of us: Ana, Ben and Carla"."""
    remark = Remark.of(text)
    start = max((each.end for each in remark.find("party-of")), default=len(remark.words))
    names = [remark.quote(at, at + 1) for at in range(start, len(remark.words)) if remark.words[at] != "and"]
    return ",".join(names) if len(names) == count > 1 and all(name.istitle() for name in names) else ""


def read_wording(remark: Remark) -> Intent | None:
    return None if remark.whole(["yes", "no"]) else Intent("wording", words=remark.text)
