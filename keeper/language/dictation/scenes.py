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
from keeper.language.dictation.worth import disbelief, worth
from keeper.language.judge import Judge

_BEAM = 16
_NEW, _NAMED_TWICE, _MAY_YET_COME = 1.0, 0.9, 0.8
_LACKING = {Slot.THING: 1.9, Slot.PLACE: 0.75, Slot.DETAIL: 0.2}
_TOO_LIKE_TALK, _PLAIN = 3.0, 1.2  # the doubt that a request can bear, if it names an entry and if not
_WORTH_TELLING = 5.0
_EXCUSED = 0.55


@lru_cache(maxsize=8)
def scene_sheet(turn: Turn, judge: Judge) -> Sheet:
    written = Draft(tuple(_as_written(text, judge) for text in turn.written))
    drafts = [replace(written, focus=max(written.standing, default=None))]
    setting, corrects = Setting(judge, turn.together), False
    for piece in turn.pieces:
        drafts = [replace(draft, wrong=(), is_unclear=False, is_understood=False) for draft in drafts]
        if piece == READ_BACK:
            drafts, setting = [_read_back(min(drafts, key=_total))], replace(setting, reviewing=True)
        elif piece.replaces or _is_beyond_reading(piece, judge):
            entry = _tidied(piece.text, judge)
            drafts = [each.changed({(piece.replaces or len(each.entries) + 1) - 1: entry}) for each in drafts]
        else:
            for sentence in sentences(piece.text):
                said, corrects = mentions_in(sentence, judge.lexicon, corrects)
                for each in said:
                    each.doubt *= _share_of_doubt(piece, turn, judge)
                    drafts = _best(after for draft in drafts for after in _ways(draft, each, piece, setting))
        corrects &= not setting.reviewing
    return _sheet(min(drafts, key=_total))


def _share_of_doubt(piece: Piece, turn: Turn, judge: Judge) -> float:
    """Talk is less likely in what is meant for keeper, and a story or a card may sound like talk."""
    return _EXCUSED ** sum((piece.direct, turn.gentle, judge.lexicon.has_sentences))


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
    if isinstance(said, Mention):
        yield _as_talk(draft, said, piece, setting)
        yield from _believed(draft, said, piece, setting)
        return
    done = draft.obeying(said, setting.judge)
    is_precise = said.targets and not done.is_unclear
    if said.doubt >= (_TOO_LIKE_TALK if is_precise else _PLAIN):
        done = draft
    is_idle = done.entries == draft.entries and not done.wrong and said.wish is not Cue.REMOVE
    if is_idle and any(target.entry.is_whole for target in said.targets):
        yield from _ways(draft, said.targets[0], piece, setting)  # "don't forget the map under the tray"
    else:
        yield done


def _as_talk(draft: Draft, mention: Mention, piece: Piece, setting: Setting) -> Draft:
    cost, entry = worth(mention, piece, setting.judge), mention.entry
    is_plain = max(mention.doubt, disbelief(mention, setting.judge)) < _PLAIN
    is_a_mend = setting.reviewing and bool(mention.corrects or mention.numbers) and is_plain
    left_out = (*draft.left_out, str(entry)) if entry.is_whole and cost >= _WORTH_TELLING else draft.left_out
    return replace(draft, cost=draft.cost + cost, left_out=left_out, is_unclear=draft.is_unclear or is_a_mend)


def _believed(draft: Draft, mention: Mention, piece: Piece, setting: Setting) -> Iterator[Draft]:
    doubt = disbelief(mention, setting.judge)
    for cost, at, entry in _places(draft, mention, setting):
        author = draft.entries[at].by if at < len(draft.entries) else piece.by
        if (
            piece.by
            and author not in ("", piece.by)
            and not (mention.entry.has(Slot.THING) or mention.numbers)
        ):
            continue  # phones cannot hear each other, so one does not finish another's sentence
        entry = replace(entry, by=author)
        if draft.entries[at : at + 1] != (entry,):
            entry = replace(entry, unsure=entry.unsure or not piece.sure)
        elif piece.sure and mention.entry.is_whole:
            entry = replace(entry, unsure=False)
        after = draft.changed({at: entry})
        # "Scratch that" takes back all the pieces of a new entry, but only the latest change to an old one.
        is_being_built = at == draft.focus and draft.before and at >= len(draft.before.entries)
        yield replace(
            after, cost=draft.cost + cost + doubt, before=draft.before if is_being_built else after.before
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
    is_only_a_mend = setting.reviewing and mention.corrects and mention.refers and not mention.entry.is_whole
    if mention.words and not (pointed or is_only_a_mend):
        things = (old for entry in draft.entries for old in entry.at(Slot.THING))
        is_there = any(agree(word, old, setting.judge) for old in things for word in mention.words)
        is_another = mention.is_indefinite and mention.entry.is_whole
        is_an_afterthought = (
            not mention.opens and all(word.slot is Slot.DETAIL for word in mention.words) and draft.standing
        )
        yield (
            _NEW + _NAMED_TWICE * bool((is_there and not is_another) or is_an_afterthought),
            len(draft.entries),
            mention.entry,
        )


def _is_beyond_reading(piece: Piece, judge: Judge) -> bool:
    """Typed with so many slips that only the judge's speller will make it out: "velvit ribon ovr windo"."""
    said = _mentions(piece.text, judge) if piece.direct else []
    keys = [word.key for each in said for word in each.words if word.key]
    has_a_slip = any(not (judge.knows(key) or judge.dictionary.pronunciations(key)) for key in keys)
    return has_a_slip and len(keys) > 2 and not any(m.corrects or m.numbers or m.entry.is_whole for m in said)


def _mentions(text: str, judge: Judge) -> list[Mention]:
    said = (each for sentence in sentences(text) for each in mentions_in(sentence, judge.lexicon)[0])
    return [each for each in said if isinstance(each, Mention)]


def _as_written(text: str, judge: Judge) -> Entry:
    """An entry that is on the sheet already keeps its wording."""
    slots: dict[object, Word] = {}
    for word in (word for each in _mentions(text, judge) for word in each.words):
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
