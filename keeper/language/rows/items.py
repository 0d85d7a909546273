"""A sentence about a row, as a few kinds of item."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from keeper.games.shift import OBJECTS
from keeper.language.judge.grammar import PHRASES
from keeper.language.phrasings.remark import Found, Remark
from keeper.language.rows.spelling import respelt

BLANK, SIGH = "blank", "sigh"
UNSURE = "unsure"  # a choice of objects
STRANGE = "strange"  # a word by itself that is none of the objects

_LABELS = ("shelf", "box", "position", "place", "slot", "spot", "number")
_STRAY_WORD, _CALLING, _MOST_DOUBT = 0.6, 2.4, 3.5


class Kind(Enum):
    VALUE = auto()  # an object, or one of the words above
    SHELF = auto()
    CUE = auto()  # see `row-cue` in rows.toml


class Item(NamedTuple):
    kind: Kind
    text: str
    apart: int = (
        0  # from the item before: 0 in one breath, 1 after "and", 2 after a pause, 3 after a full stop
    )
    follows_on: bool = False  # "ON three"
    doubt: float = 0  # how much it sounds like talk
    is_a_guess: bool = False  # "to" or "for", which may be no number at all


@lru_cache(maxsize=512)
def items_in(sentence: str) -> tuple[Item, ...]:
    remark = Remark.of(respelt(sentence))
    names = {"row-value": Kind.VALUE, "row-shelf": Kind.SHELF, "row-cue": Kind.CUE}
    found = remark.find(*names, "sounds-like-a-number", "signing-off")
    strange = [
        Found("row-value", at, at + 1, STRANGE)
        for at in remark.outside(found)
        if _stands_alone(remark, at, found)
    ]
    doubt, items, end, last_sure = _doubt(remark, found + strange), list[Item](), 0, 0
    for each in sorted(found + strange, key=lambda each: each.start):
        kind = Kind.SHELF if each.name == "sounds-like-a-number" else names.get(each.name)
        is_a_guess = each.name == "sounds-like-a-number"
        is_a_link = is_a_guess and items and items[-1].kind is Kind.SHELF and end == each.start  # "four to"
        if kind is None or each.value == "nothing" or is_a_link:
            continue
        between = remark.words[last_sure : each.start]
        is_after_a_pause = any(last_sure <= at <= each.start for at in remark.pauses)
        apart = 2 if is_after_a_pause else int(any(word in ("and", "then", "but") for word in between))
        apart = apart if items else 3
        follows_on = any(any(remark.at("row-on", at)) for at in range(last_sure, each.start + 1))
        text = f"{remark.words[each.end - 1]} {each.value}" if each.value[0] in "+-" else each.value
        for part in [text] if each.value[0] in "+-" else text.split():
            items.append(Item(kind, part, apart, follows_on, doubt, is_a_guess))
            apart = 0
        end, last_sure = each.end, last_sure if is_a_guess else each.end
    return tuple(_with_the_swap_first(_without_denied(_with_choices_joined(items))))


def _stands_alone(remark: Remark, at: int, found: list[Found]) -> bool:
    edges = {0, len(remark.words), *remark.pauses}
    edges |= {
        edge for each in found if each.name in ("row-value", "row-shelf") for edge in (each.start, each.end)
    }
    return len(found) > 1 and {at, at + 1} <= edges and _is_stray(remark.words[at])


def _is_stray(word: str) -> bool:
    return (word,) not in PHRASES and word not in (*_LABELS, "on", "in", "at", "to", "for", "s")


def _doubt(remark: Remark, found: list[Found]) -> float:
    """A sentence is talk if it has more to it than a row needs."""
    free = remark.outside(found)
    talk = [each for each in remark.find("remembering", "talking", "calling") if each.start in free]
    strays = sum(_is_stray(remark.words[at]) for at in remark.outside([*found, *talk]))
    signs = sum(float(each.value or _CALLING) for each in talk if each.name != "remembering")
    parts = sum(each.name in ("row-value", "row-shelf") for each in found)
    return min(_MOST_DOUBT, (_STRAY_WORD * strays + signs) / max(1, parts) ** 2)


def _with_choices_joined(items: list[Item]) -> list[Item]:
    """ "Cup or leaf" settles no shelf, and nor does "two or four"."""
    joined: list[Item] = []
    for item in items:
        if len(joined) > 1 and joined[-1].text == "or" and joined[-2].kind is item.kind is not Kind.CUE:
            del joined[-1 - (item.kind is Kind.SHELF) :]
            if joined and joined[-1].kind is Kind.VALUE and item.text not in (SIGH, BLANK):
                joined[-1] = joined[-1]._replace(text=UNSURE)
        elif item.text == "again":
            earlier = [each.text for each in joined if each.text in OBJECTS]
            joined += [item._replace(text=name) for name in earlier[-1:]]
        else:
            joined.append(item)
    return [item for item in joined if item.text != "or"]


def _with_the_swap_first(items: list[Item]) -> list[Item]:
    """ "The cup and the bell are the other way round"."""
    named = [item for item in items if item.kind is not Kind.CUE and not item.is_a_guess]
    if len(named) == 2 and items[-1].text == "swap":
        return [items[-1], *(item._replace(apart=0) for item in named)]
    return items


def _without_denied(items: list[Item]) -> list[Item]:
    """Drop "not leaf" and "not the star on one". Denying what was just said begins a correction."""
    kept: list[Item] = []
    denied: set[Kind] | None = None
    for item in items:
        if item.text == "deny":
            denied = set()
        elif (
            denied is not None
            and item.kind not in (*denied, Kind.CUE)
            and not item.apart
            and not item.is_a_guess
        ):
            denied.add(item.kind)
            if not kept or item.text in [each.text for each in kept if each.kind is item.kind][-1:]:
                kept.append(Item(Kind.CUE, "correct"))
        else:
            denied = None
            kept.append(item)
    return kept
