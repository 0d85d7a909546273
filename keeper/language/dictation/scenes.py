"""The Room for Recall sheet that a turn most likely means.

Each mention begins an entry, joins one, or is talk. The cheapest reading of the whole turn wins, so a later
piece can change how an earlier one is read.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from keeper.language.dictation.drafts import Draft
from keeper.language.dictation.entries import Entry, Slot, Word
from keeper.language.dictation.joining import NEVER, Join, Setting, agree, readings
from keeper.language.dictation.mentions import Mention, Request, mentions_in
from keeper.language.dictation.terms import Cue, sentences
from keeper.language.dictation.turn import READ_BACK, Piece, Sheet, Turn
from keeper.language.judge import Judge

_BEAM = 16
_NEW, _NAMED_TWICE, _MAY_YET_COME = 1.0, 0.9, 0.8
_LACKING = {Slot.THING: 1.9, Slot.PLACE: 0.75, Slot.DETAIL: 0.2}
# What it costs to take words for talk.
_ON_A_CARD, _KNOWN, _UNKNOWN, _A_RELATION = 1.6, 0.75, 0.4, 0.3
_INDEFINITE, _BARE, _WHOLE, _DIRECT, _UNSURE, _A_REQUEST = 1.25, 0.5, 0.3, 1.5, 1.2, 2.4
_LIKE_A_LINE, _WORTH_TELLING = 1.0, 5.0
_EACH_STRANGE_WORD = 0.4  # talk is believed the sooner, the fewer of its words are the deck's
_IN_A_STORY = 0.4  # of the doubt that talk casts


@lru_cache(maxsize=8)
def scene_sheet(turn: Turn, judge: Judge) -> Sheet:
    written = Draft(tuple(_as_written(text, judge) for text in turn.written))
    drafts = [replace(written, focus=max(written.standing, default=None))]
    setting, corrects = Setting(judge, turn.together), False
    for piece in turn.pieces:
        drafts = [replace(draft, wrong=(), is_unclear=False, is_understood=False) for draft in drafts]
        if piece is READ_BACK:
            drafts, setting, corrects = (
                [_read_back(min(drafts, key=_total))],
                replace(setting, reviewing=True),
                False,
            )
        elif piece.replaces or _is_beyond_reading(piece, judge):
            entry = _tidied(piece.text, judge)
            drafts = [
                draft.changed({(piece.replaces or len(draft.entries) + 1) - 1: entry}) for draft in drafts
            ]
        else:
            for sentence in sentences(piece.text):
                said = mentions_in(sentence, judge.lexicon, corrects)
                corrects = bool(said) and said[-1] == Mention(corrects=True)
                for each in said[: len(said) - corrects]:
                    each.doubt *= (
                        0
                        if piece.direct and not sentence.endswith("?")
                        else _IN_A_STORY
                        if turn.gentle
                        else 1
                    )
                    drafts = _best(after for draft in drafts for after in _ways(draft, each, piece, setting))
    return _sheet(min(drafts, key=_total))


def _best(drafts: Iterable[Draft]) -> list[Draft]:
    """What the latest entry lacks may yet come, so it counts for less until the end."""

    def promise(draft: Draft) -> float:
        return _total(draft) - (
            0 if draft.focus is None else _lack(draft.entries[draft.focus]) * _MAY_YET_COME
        )

    distinct: dict[object, Draft] = {}
    for draft in sorted(drafts, key=promise):
        distinct.setdefault((draft.entries, draft.focus, draft.wrong), draft)
    return list(distinct.values())[:_BEAM]


def _total(draft: Draft) -> float:
    return draft.cost + sum(map(_lack, draft.entries))


def _lack(entry: Entry) -> float:
    """A speaker who says "something" knows that a part is missing."""
    if entry.removed or entry.written or not entry.words:
        return 0
    return sum(
        cost / (1 + 2 * bool(entry.at(slot))) for slot, cost in _LACKING.items() if not entry.has(slot)
    )


def _ways(draft: Draft, said: Mention | Request, piece: Piece, setting: Setting) -> Iterator[Draft]:
    if isinstance(said, Request):
        done = draft.obeying(said, setting.judge)
        is_new = done.entries == draft.entries and any(target.entry.is_whole for target in said.targets)
        if said.wish is Cue.KEEP and is_new:
            yield from _ways(draft, said.targets[0], piece, setting)  # "don't forget the map under the tray"
        else:
            yield done if said.doubt < _A_REQUEST else draft
        return
    worth, on_cards = _worth(said, piece, setting.judge), setting.judge.lexicon.on_cards
    strangers = sum(
        word.slot is not Slot.RELATION and bool(word.key) and word.key not in on_cards for word in said.words
    )
    believed = replace(draft, cost=draft.cost + said.doubt * (1 + _EACH_STRANGE_WORD * strangers))
    is_a_mend = setting.reviewing and (said.corrects or bool(said.numbers)) and said.doubt < worth
    told = (str(said.entry),) if said.entry.is_whole and worth >= _WORTH_TELLING else ()
    yield replace(
        draft,
        cost=draft.cost + worth,
        left_out=draft.left_out + told,
        is_unclear=draft.is_unclear or is_a_mend,
    )
    for cost, at, entry in _places(draft, said, setting):
        is_news = draft.entries[at : at + 1] != (entry,)
        unsure = (
            (entry.unsure or not piece.sure)
            if is_news
            else (entry.unsure and not (piece.sure and said.entry.is_whole))
        )
        after = believed.changed({at: replace(entry, unsure=unsure)})
        is_the_same_entry = at == draft.focus and draft.before and at >= len(draft.before.entries)
        yield replace(
            after, cost=after.cost + cost, before=draft.before if is_the_same_entry else after.before
        )


def _places(draft: Draft, mention: Mention, setting: Setting) -> Iterator[tuple[float, int, Entry]]:
    """A number means an entry on the sheet, unless the speaker is only counting them off."""
    is_pointing = setting.reviewing or mention.corrects or not mention.entry.has(Slot.THING)
    pointed = draft.numbered(mention)[-1:] if is_pointing else []
    if pointed and mention.entry.is_whole and mention.is_indefinite:
        yield 0, pointed[0], mention.entry
        return
    mention = replace(mention, corrects=True, opens=False) if pointed else replace(mention, numbers=[])
    for cost, said in readings(mention, setting.judge):
        for at in pointed or reversed(draft.standing):
            is_in_focus = at in (draft.focus, *pointed) or (setting.reviewing and draft.standing == [at])
            join = Join(draft.entries[at], mention, said, is_in_focus, setting)
            if (total := cost + join.cost()) < NEVER:
                yield total, at, join.entry()
    if mention.words and not pointed:
        things = (old for entry in draft.entries for old in entry.at(Slot.THING))
        is_there = any(agree(word, old, setting.judge) for old in things for word in mention.words)
        is_another = mention.is_indefinite and mention.entry.is_whole
        yield _NEW + _NAMED_TWICE * (is_there and not is_another), len(draft.entries), mention.entry


def _worth(mention: Mention, piece: Piece, judge: Judge) -> float:
    def worth(word: Word) -> float:
        if word.slot is Slot.RELATION:
            return _A_RELATION
        if not word.key or word.key in judge.lexicon.on_cards:
            return _ON_A_CARD if word.key else _KNOWN
        is_telling = (
            word.slot is not Slot.DETAIL
            or mention.entry.has(Slot.THING)
            or mention.refers
            or mention.corrects
        )
        return _KNOWN if is_telling and judge.knows(word.key) else _UNKNOWN

    entry, is_known = mention.entry, any(judge.knows(word.key) for word in mention.words)
    shape = (
        _INDEFINITE
        if mention.is_indefinite
        else _BARE * ((is_known or entry.is_whole) and entry.has(Slot.THING) and not mention.refers)
    )
    signs = (
        (_WHOLE, entry.is_whole),
        (_LIKE_A_LINE, entry.is_whole and entry.has(Slot.DETAIL) and not mention.refers),
        (_DIRECT, piece.direct and is_known),
        (_UNSURE, not piece.sure and entry.has(Slot.PLACE)),  # its thing may have been lost
        (_A_REQUEST, mention.denied),
        (_BARE, mention.numbers or mention.corrects),
    )
    return sum(map(worth, mention.words)) + shape + sum(extra for extra, applies in signs if applies)


def _is_beyond_reading(piece: Piece, judge: Judge) -> bool:
    """Typed with so many slips that only the judge's speller will make it out: "velvit ribon ovr the windo"."""
    said = (
        [each for each in mentions_in(piece.text, judge.lexicon) if isinstance(each, Mention)]
        if piece.direct
        else []
    )
    words = [word for each in said for word in each.words]
    unknown = [
        word
        for word in words
        if word.key and not (judge.knows(word.key) or judge.dictionary.pronunciations(word.key))
    ]
    is_plain = not any(each.corrects or each.numbers or each.entry.is_whole for each in said)
    return is_plain and bool(unknown) and len(words) > 2


def _as_written(text: str, judge: Judge) -> Entry:
    """An entry that is on the sheet already keeps its wording."""
    said = [each for sentence in sentences(text) for each in mentions_in(sentence, judge.lexicon)]
    slots: dict[object, Word] = {}
    for word in (word for each in said if isinstance(each, Mention) for word in each.words):
        slots.setdefault(word.key if word.slot is Slot.DETAIL else word.slot, word)
    return Entry(tuple(slots.values()), text)


def _tidied(text: str, judge: Judge) -> Entry:
    entries = scene_sheet(Turn(pieces=(Piece(text),)), judge).entries
    is_whole = len(entries) == 1 and _as_written(entries[0], judge).is_whole
    return _as_written(entries[0] if is_whole else text.strip(" .,!?"), judge)


def _read_back(draft: Draft) -> Draft:
    entries = tuple(replace(draft.entries[at], unsure=False) for at in draft.standing)
    gone = tuple(entry for entry in draft.entries if entry.removed)
    return Draft(entries, before=draft.before, gone=draft.gone + gone)


def _sheet(draft: Draft) -> Sheet:
    entries = tuple(map(str, draft.entries))
    latest = None if draft.focus is None else draft.entries[draft.focus]
    return Sheet(
        entries,
        doubtful=tuple(at + 1 for at in draft.standing if draft.entries[at].unsure),
        left_out=tuple(text for text in dict.fromkeys(draft.left_out) if text not in entries),
        is_open=bool(latest and _lack(latest) > _LACKING[Slot.DETAIL]),
        wrong=tuple(at + 1 for at in dict.fromkeys(draft.wrong)),
        is_unclear=draft.is_unclear,
        is_understood=draft.is_understood,
    )
