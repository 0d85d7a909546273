"""Whether a remark changes or removes an entry of the sheet, and which."""

from dataclasses import replace

from keeper.language.intents.question import HOLD_OFF, LAST, Intent
from keeper.language.intents.remark import Found, Remark, Span
from keeper.language.intents.rules.context import Context
from keeper.language.intents.rules.counting import positions
from keeper.language.intents.rules.entries import (
    is_a_bare_entry,
    is_personal,
    is_to_someone_else,
    verbs,
    without_stumbles,
)
from keeper.language.intents.rules.mending import Mending
from keeper.language.intents.rules.terms import NOUNS, OBJECT, is_whole, terms_of

EDITS = ("undo", "change", "remove", "restore", "start-over")
_REMOVING = ("removing", "disowning", "parted-removing")
_A_SIGN = 0.3  # how much each sign of an edit counts, beside likeness to the examples


def as_edit(intent: Intent, sheet: tuple[str, ...]) -> Intent:
    """One of EDITS, with the sheet that it leaves if nothing more need be asked."""
    number = len(sheet) if intent.number == LAST else intent.number
    edit = replace(intent, name="edit", action=intent.name, numbers=() if number is None else (number,))
    if intent.name in ("undo", "start-over"):
        return replace(edit, sheet=sheet[:-1] if intent.name == "undo" else ())
    if intent.name == "remove" and number is not None and 1 <= number <= len(sheet):
        return replace(edit, sheet=sheet[: number - 1] + sheet[number:])
    return edit


def read_edit(context: Context) -> Intent | None:
    remark = context.remark
    if restoring := [each for each in remark.find("restoring") if each.end in remark.ends and each.free]:
        is_for_keeper = context.is_direct or context.is_read_back or not is_personal(remark)
        return Intent("restore", words=remark.quote(*restoring[0].free or (0, 0))) if is_for_keeper else None
    if not context.question.sheet:
        return None
    if kept := _kept(context):
        rest = f"{remark.quote(0, kept[0])}, {remark.quote(kept[1], len(remark.words))}"
        edit = _Edit(_about(context, rest, context.question.sheet)).intent() if rest != ", " else None
        return edit or Intent(HOLD_OFF)
    return _two_changes(context) or _Edit(context).intent()


def _kept(context: Context) -> Span | None:
    """Words that ask for an entry to stay: "the mug one is fine", "don't take the horse off"."""
    remark = context.remark
    edges = (0, *remark.pauses, len(remark.words))
    spans = [(max(at for at in edges if at <= each.start), each.end) for each in remark.find("approving")]
    denied = filter(remark.is_denied, remark.find("removing", "parted-removing", "changing"))
    spans += [(each.start - 1, min(at for at in edges if at >= each.end)) for each in denied]
    for start, end in spans:
        words = Remark.of(remark.quote(start, end))
        mending = Mending(words, context.question.sheet, context.judge)
        if not is_whole(mending.terms) and (_which(words) or mending.mentioned() is not None):
            return start, end
    return None


def _about(context: Context, words: str, sheet: tuple[str, ...]) -> Context:
    return Context(
        Remark.of(words), replace(context.question, sheet=sheet), context.typed, context.resemblance
    )


def _two_changes(context: Context) -> Intent | None:
    """ "Bell, not belt, and the hat was green"."""
    remark = context.remark
    for joint in remark.find("and-also"):
        first = _change_in(context, remark.quote(0, joint.start), context.question.sheet)
        rest = remark.quote(joint.end, len(remark.words))
        second = first and first.sheet and _change_in(context, rest, first.sheet)
        if first and second and second.numbers != first.numbers:
            return replace(second, numbers=(*first.numbers, *second.numbers))
    return None


def _change_in(context: Context, words: str, sheet: tuple[str, ...]) -> Intent | None:
    edit = _Edit(_about(context, words, sheet)).intent()
    return edit if edit and edit.name == "change" and edit.sheet else None


class _Edit:
    def __init__(self, context: Context) -> None:
        self._context, self._remark, self._sheet = context, context.remark, context.question.sheet
        self._mending = Mending(self._remark, self._sheet, context.judge)
        self._which = _which(self._remark)
        numbers = positions(self._remark.part(self._which.start, self._which.end)) if self._which else ()
        by_number = (len(self._sheet) if numbers[0] == LAST else numbers[0]) - 1 if numbers else None
        self._index = self._mending.mentioned() if by_number is None else by_number

    def intent(self) -> Intent | None:
        context, mending, index = self._context, self._mending, self._index
        if is_a_bare_entry(self._remark, context.judge) and not self._which:
            return self._restatement() or self._completion()
        if unwanted := self._unwanted():
            return Intent("remove", (unwanted[-1] + 1,))
        if not self._is_about_the_sheet() or self._only_counts_it_off():
            return None
        removes = verbs(self._remark, *_REMOVING) or context.guess("sheet") == "remove"
        if index is not None and index not in range(len(self._sheet)):
            return Intent("remove" if removes else "change", (index + 1,))
        brings_a_word = index is not None and any(term.is_a_name for term in mending.new_terms(index))
        brings_a_word = brings_a_word or mending.misheard() is not None
        if removes and (not brings_a_word or context.likeliest("sheet") == "remove"):
            return self._removal()
        return self._change() or self._completion()

    def _unwanted(self) -> list[int]:
        """Entries that are said to be there twice, or are quoted whole after "delete"."""
        remark, sheet = self._remark, self._sheet
        if self._index is not None and remark.find("doubled"):
            return [at for at, entry in enumerate(sheet) if entry in sheet[:at]]
        clauses = [
            remark.part(verb.end, len(remark.words)).clauses()[:1] for verb in verbs(remark, "removing")
        ]
        quoted = [clause.words for first in clauses for clause in first]
        return [at for at, entry in enumerate(sheet) if Remark.of(entry).words in quoted]

    def _is_about_the_sheet(self) -> bool:
        context, remark, mending, index = self._context, self._remark, self._mending, self._index
        is_plain = not (mending.has_strange_words or is_personal(remark) or "?" in remark.source)
        if is_plain or (self._which and context.is_direct and remark.find("correcting", "removing")):
            return True
        is_mentioned = index is not None and index in range(len(self._sheet)) and bool(mending.shares(index))
        respells = context.is_read_back and mending.misheard() is not None and not is_whole(mending.terms)
        signs = (
            mending.rejects_a_word,
            self._which is not None,
            bool(verbs(remark, *_REMOVING)) and mending.quoted() is not None,
            respells,
            respells and is_mentioned,
        )
        scores = dict(context.scores("sheet"))
        mend, remove, entry = (max(scores.pop(label), 0) for label in ("mend", "remove", "entry"))
        return mend + remove + entry * is_mentioned + _A_SIGN * (
            sum(signs) - is_to_someone_else(remark, context.judge)
        ) > max(scores.values())

    def _only_counts_it_off(self) -> bool:
        """ "The last one is a frayed belt on the chair" may be a new entry."""
        context, index = self._context, self._index
        if not (self._which and is_whole(self._mending.terms)) or self._remark.find(
            "correcting", "rejecting"
        ):
            return False
        if index is None or index not in range(len(self._sheet)):
            return True
        is_labelled = "number" in self._remark.words or context.likeliest("sheet") != "entry"
        return not (self._mending.shares(index) or (context.is_read_back and is_labelled))

    def _restatement(self) -> Intent | None:
        """At the read-back, an entry that is said again with one word different is a correction."""
        mending, index = self._mending, self._index
        if not self._context.is_read_back:
            return None
        if index is None:
            index = mending.misheard() if len(mending.terms) == 1 else None
        elif not (len(mending.shares(index)) > 1 or mending.only_respells(index)):
            return None
        return None if index is None else self._replacing(index, mending.mended(index))

    def _completion(self) -> Intent | None:
        """ "A scarf, that's it", after "a striped something on the stairs"."""
        terms = self._mending.terms
        gaps = [index for index, entry in enumerate(self._sheet) if Remark.of(entry).find("placeholder")]
        fills_it = gaps and len(terms) == 1 and terms[0].is_a_name and terms[0].slots & NOUNS
        return self._replacing(gaps[-1], self._mending.mended(gaps[-1])) if fills_it else None

    def _removal(self) -> Intent | None:
        index = self._mending.quoted() if self._index is None else self._index
        if index is not None:
            return Intent("remove", (index + 1,))
        if any(any(self._remark.at("undo", start)) for start in self._remark.starts):
            return None if is_whole(self._mending.terms) else Intent("undo")
        if (
            any(term.is_a_name for term in self._mending.terms)
            or self._context.likeliest("sheet") != "remove"
        ):
            return None
        return Intent("remove" if self._context.is_read_back else "undo")

    def _change(self) -> Intent | None:
        context, remark, mending, index = self._context, self._remark, self._mending, self._index
        is_pointed = bool(self._which or mending.rejects_a_word)
        corrects = (
            is_pointed or bool(remark.find("correcting", "rejecting")) or context.guess("sheet") == "mend"
        )
        if remark.find("start-over") and not mending.rejects_a_word and not is_whole(mending.terms):
            return Intent("start-over")
        if index is None:
            return None if is_whole(mending.terms) else self._change_of_no_named_entry(corrects)
        if not (is_pointed or self._is_about(index, corrects)):
            return None
        is_refused = (is_pointed or remark.find("is-wrong", "changing")) and not is_whole(mending.terms)
        mended = self._replacing(index, self._new_wording(index) or mending.mended(index))
        return mended or (Intent("change", (index + 1,)) if is_refused else None)

    def _change_of_no_named_entry(self, corrects: bool) -> Intent | None:
        mending, is_read_back = self._mending, self._context.is_read_back
        index = mending.misheard() if corrects or is_read_back else None
        is_clear = (
            any(term.is_known for term in mending.terms)
            and not mending.has_strange_words
            and not self._remark.find("adding")
        )
        if index is None and corrects and is_read_back and is_clear:
            if len(self._sheet) > 1:
                return Intent("change", words=self._remark.text)
            index = 0
        return None if index is None else self._replacing(index, mending.mended(index))

    def _is_about(self, index: int, corrects: bool) -> bool:
        """Or is it another entry, that happens to share a word?"""
        mending = self._mending
        if OBJECT in mending.shares(index) or mending.only_respells(index):
            return OBJECT in mending.shares(index) or corrects or self._context.is_read_back
        has_its_own_object = is_whole(mending.terms) or any(term.slots == {OBJECT} for term in mending.terms)
        return (corrects and not self._remark.find("adding")) or not has_its_own_object

    def _new_wording(self, index: int) -> str:
        """All that follows "change two to", if it is an entry in itself."""
        remark, mending, lexicon = self._remark, self._mending, self._context.judge.lexicon
        if self._which is None or mending.rejects_a_word or not mending.terms:
            return ""
        start = [word.start for word in remark.spoken].index(mending.terms[0].token.start)
        start -= start > self._which.end and remark.words[start - 1] in ("a", "an", "the")
        wording = remark.quote(start, min(end for end in remark.ends if end > start))
        is_another = not mending.shares(index) and len(mending.terms) > 1 and mending.misheard() != index
        is_entry = is_whole(terms_of(wording, lexicon)) or (is_another and not mending.terms[0].is_a_relation)
        return without_stumbles(wording, lexicon) if start >= self._which.end and is_entry else ""

    def _replacing(self, index: int, wording: str) -> Intent | None:
        sheet = (*self._sheet[:index], wording, *self._sheet[index + 1 :])
        return Intent("change", (index + 1,), sheet=sheet) if sheet != self._sheet else None


def _which(remark: Remark) -> Found | None:
    """The entry that is picked out by number. A bare number must open a clause or follow a verb."""
    after_verbs = {found.end for found in verbs(remark, "changing", "removing")}
    for found in remark.find("which"):
        words = remark.words[found.start : found.end]
        opens = found.start in (*remark.starts, *remark.pauses) or remark.words[found.start - 1] == "no"
        is_set_off = found.end in (*remark.pauses, *remark.ends) or any(remark.at("becoming", found.end))
        is_labelled = len(words) > 1 and (words[0] != "the" or len(words) > 2 or is_set_off)
        if is_labelled or found.start in after_verbs or (opens and is_set_off):
            return found
    return None
